//! Mazes in blocks, and their windows.

use crate::support::hex::Hex;
use crate::support::system::SEGFAULT;
use crate::support::terminal::Terminal;
use crate::support::{Sandbox, build, shipped_for_any_board};

const MAZE: &str = "--size 150x110 --block 32 --seed 4";
const LARGEST: &str = "--size 2147483647x2147483647 --block 64 --seed 1";

/// The digits of `whole` that lie in a window, as its hex file.
fn cut_out(whole: &str, [x, y, width, height]: [usize; 4]) -> String {
    whole.lines().skip(y).take(height).map(|row| [&row[x..x + width], "\n"].concat()).collect()
}

fn with_faulty() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("faulty"), "plugins/faulty.so");
    sandbox
}

#[test]
fn every_algorithm_that_makes_a_tree_makes_one_perfect_maze_with_no_42() {
    let sandbox = Sandbox::new();
    for algorithm in shipped_for_any_board() {
        let maze =
            Hex::parse(&sandbox.stdout(&format!("--size 70x50 --block 16 --seed 1 --algo {algorithm}")));
        maze.assert_rules();
        let passages = maze.cells().map(|cell| (1..=2).filter(|&side| maze.is_open(cell, side)).count());
        assert_eq!(passages.sum::<usize>(), 70 * 50 - 1, "{algorithm}");
    }
}

#[test]
fn a_streamed_file_is_the_same_with_any_jobs_and_beside_other_formats() {
    let sandbox = Sandbox::new();
    let maze = "--size 900x700 --block 48 --seed 2 --algo kruskal";
    let alone = sandbox.run(&format!("{maze} --jobs 1")).exits(0);
    assert!(alone.stderr.contains(&format!("path length {}", Hex::parse(&alone.stdout).path.len())));
    sandbox.run(&format!("{maze} --jobs 5 -o a.txt -o b.txt")).exits(0);
    sandbox.run(&format!("{maze} --in-process -o c.txt -o c.json")).exits(0);
    assert!(["a.txt", "b.txt", "c.txt"].iter().all(|name| sandbox.read(name) == alone.stdout));
    assert!(sandbox.stdout(&format!("{maze} -o - -o -")) == alone.stdout.repeat(2));
    sandbox.run("check a.txt c.json --expect perfect").exits(0);
    let handout = sandbox.stdout(&format!("{maze} --handout"));
    assert!(handout.ends_with("\n\n0,0\n899,699\n") && alone.stdout.starts_with(&handout));
    for window @ [x, y, width, height] in
        [[0, 0, 900, 700], [101, 333, 640, 300], [899, 0, 1, 700], [7, 9, 20, 10]]
    {
        let part = sandbox.stdout(&format!("{maze} --window {x},{y},{width}x{height}"));
        assert!(part == cut_out(&alone.stdout, window), "{window:?}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's ulimit")]
fn a_maze_larger_than_the_memory_is_written_and_a_closed_pipe_ends_it() {
    let sandbox = Sandbox::new();
    let huge = "mazehost --size 20000x2000000000 --block 64 --seed 1";
    let run = sandbox.shell(&format!("ulimit -d 150000; {huge} | head -n 2; {huge} --window 0,0,20000x2"));
    let lines: Vec<_> = run.exits(0).stdout.lines().map(String::from).collect();
    assert!(lines.len() == 4 && lines[0].len() == 20000 && lines[..2] == lines[2..]);
}

#[test]
fn each_format_that_is_read_back_has_the_walls_of_the_window_and_no_ends() {
    let sandbox = Sandbox::new();
    let window = format!("{LARGEST} --window 1000000,2000000000,16x16");
    let rows = sandbox.stdout(&window);
    let walls: Vec<_> = rows.lines().collect();
    assert_eq!(walls.len(), 16);
    for format in ["hex", "ascii", "unicode", "blocks", "micromouse", "csv", "num", "maz", "json"] {
        sandbox.run(&format!("{window} --format {format} -o view")).exits(0);
        // Only a closed border tells a .maz from any other bytes.
        let from = if format == "maz" { "--from maz" } else { "" };
        let read =
            sandbox.run(&format!("convert view {from} --entry 0,0 --exit 1,1 --format json")).exits(0).json();
        assert_eq!(read["walls"], serde_json::json!(walls), "{format}");
    }
    let json = sandbox.run(&format!("{window} --format json")).json();
    assert_eq!(json["corner"], serde_json::json!([1_000_000, 2_000_000_000]));
    assert!(["entry", "exit", "solution"].iter().all(|field| json[field].is_null()));
    for (format, mark) in
        [("ascii", "S"), ("csv", "true"), ("svg", "\"entry\""), ("tmx", "entry_x"), ("tmj", "entry_x")]
    {
        let has_mark = |corner| {
            sandbox.stdout(&format!("{LARGEST} --window {corner},9x9 --format {format}")).contains(mark)
        };
        assert!(has_mark("0,0") && !has_mark("1,0"), "{format}");
    }
}

#[test]
fn a_window_of_any_size_is_written_in_every_other_format() {
    let sandbox = Sandbox::new();
    for size in ["1x1", "1x7", "12x9"] {
        let names = ["svg", "png", "gif", "pdf", "html", "tmx", "tmj", "npy", "stl", "dxf", "glb", "map"]
            .map(|end| format!("w{size}.{end}"));
        let run =
            sandbox.run(&format!("{LARGEST} --window 5000,7000,{size} --solution -o {}", names.join(" -o ")));
        run.exits(0)
            .says("gif shows the window as a puzzle")
            .says(&format!("window 5000,7000,{size}, written"));
        assert!(names.iter().all(|name| sandbox.bytes(name).len() > 40));
    }
}

#[test]
fn a_window_shows_its_part_of_the_solution() {
    let sandbox = Sandbox::new();
    let whole = sandbox.stdout(&format!("{MAZE} --solution --format blocks"));
    let part = sandbox.stdout(&format!("{MAZE} --solution --format blocks --window 3,2,140x100"));
    assert!(part.contains('.'));
    for (row, whole_row) in part.lines().zip(whole.lines().skip(4)) {
        assert_eq!(row, whole_row.chars().skip(6).take(281).collect::<String>());
    }
    let svg = |flag| sandbox.stdout(&format!("{MAZE} --window 3,2,140x100 --format svg {flag}"));
    assert!(svg("--solution").contains("\"solution\"") && !svg("").contains("\"solution\""));
}

#[test]
fn a_config_holds_blocks_and_a_window_and_json_tells_how_to_make_them_again() {
    let sandbox = Sandbox::new();
    let wanted = sandbox.stdout(&format!("{MAZE} --window 10,20,30x5"));
    sandbox.write("a.toml", "width = 150\nheight = 110\nseed = 4\nblock = 32\nwindow = [10, 20, 30, 5]\n");
    sandbox.write("a.txt", "WIDTH=150\nHEIGHT=110\nSEED=4\nBLOCK=32\nWINDOW=10, 20, 30x5 # view\n");
    assert_eq!([sandbox.stdout("a.toml"), sandbox.stdout("a.txt")], [wanted.clone(), wanted]);
    sandbox.run("a.toml --window none -o whole.txt").exits(0);
    sandbox.run("check whole.txt --config a.toml").exits(0);
    for arguments in ["a.toml --window 10,20,30x5 --entry 11,21 --exit 39,24", "a.toml --window none"] {
        let json = sandbox.stdout(&format!("{arguments} --format json"));
        let command = mazehost::AnyMaze::read(json.as_bytes()).unwrap().command().unwrap();
        assert_eq!(sandbox.shell(&format!("{command} --format json")).exits(0).stdout, json);
    }
    // Configs of other programs have these keys too, for their pictures.
    sandbox.write("old.txt", "WIDTH=20\nHEIGHT=15\nSEED=4\nWINDOW=800x600\nBLOCK=#\n");
    assert_eq!(sandbox.run("old.txt").exits(0).says("is not a window").stdout, sandbox.stdout("--seed 4"));
}

#[test]
fn what_needs_the_whole_maze_is_refused_with_advice_that_works() {
    let sandbox = Sandbox::new();
    for (flags, words, mended) in [
        ("--mask 42", "mask: a mask needs the whole maze at once", "--mask none"),
        ("--mask-scale 2", "drop `--mask-scale`", ""),
        ("--outline heart", "drop `--outline`", ""),
        ("--exit farthest", "pass `--exit auto`", "--exit auto"),
        ("--exit 3,3 --exit 4,4", "name only one", "--exit 4,4"),
        ("--exit 150,0", "runs from 0,0 to 149,109", "--exit 149,0"),
        ("--entry 3,3 --exit 3,3", "must differ", "--entry 3,3 --exit auto"),
        ("--add keys", "drop `--add`", ""),
        ("--grid hexagon", "made of squares", ""),
        ("--algo dungeon", "makes loops or rooms", "--algo prim"),
        ("--algo cave", "makes a tile map", "--algo prim"),
        ("--algo picture", "follows a picture", "--algo prim"),
        ("--algo labyrinth", "declines blocks", "--algo prim"),
        ("--window 140,0,20x200", "the nearest that fits is 130,0,20x110", "--window 130,0,20x110"),
        ("--window 5,5", "X,Y,WxH", "--window 5,5,1x1"),
        ("--window 0,0,9x9 --heatmap -o a.png", "a heat map needs the whole maze", "--heatmap -o a.png"),
    ] {
        sandbox.run(&format!("{MAZE} {flags}")).refuses(words);
        sandbox.run(&format!("{MAZE} {mended}")).exits(0);
    }
    sandbox.run("--window 0,0,5x5").refuses("pass `--block 64`");
    sandbox.run("--block 15").refuses("from 16 to 1024");
    sandbox.run("--size 40000x40000").refuses("pass `--block 256`");
    sandbox.run("--size 2147483648x1 --block 16").refuses("2^31 - 1");
    sandbox.run("--jobs 2").exits(0).says("`--jobs` is ignored");
    sandbox.write("a.toml", "width = 50\nheight = 50\nblock = 16\n");
    sandbox.run("a.toml --mask 42").refuses("or pass `--block none`");
    sandbox.run("a.toml --mask 42 --block none").exits(0);
    sandbox.write("typo.toml", "window = \"5,5,10\"\nwidth = 50\nheight = 50\nblock = 16\n");
    sandbox.run("typo.toml").refuses("typo.toml:1: window: ");
    for seed in 1..5 {
        sandbox
            .run(&format!("--size 10x10 --block 16 --algo labyrinth --seed {seed}"))
            .refuses("declines blocks");
    }
    sandbox.run("batch a.toml --count 2").refuses("a.toml:3: block: only `mazehost` with no command");
}

#[test]
fn what_no_disk_or_memory_could_hold_is_refused_at_once() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LARGEST} -o a.txt")).refuses("no disk could hold; pass `--window X,Y,WxH`");
    sandbox.run(LARGEST).refuses("no disk could hold");
    sandbox
        .run("--size 9000000x9000000 --block 64 -o a.txt")
        .refuses("would take 81000.0 GB, and its disk has");
    sandbox.run("--size 2000000000x2000 --block 1024").refuses("not enough memory for a row of blocks");
    sandbox.run("--size 40000x40000 --block 64 -o a.png").refuses("cannot write a.png: 40000x40000 is past");
    sandbox.run(&format!("{LARGEST} --window 0,0,9000000x9000000 -o a.txt")).refuses("take a smaller window");
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[test]
fn a_plugin_that_fails_on_one_block_is_blamed_for_it_and_leaves_no_file() {
    let sandbox = with_faulty();
    let maze = "--size 1500x900 --block 32 --seed 1 --algo faulty --opt odds=700 --timeout 2 -o a.txt";
    for (fault, words) in [
        ("cycle", "a cycle at"),
        ("mask", "mask"),
        ("segfault", SEGFAULT),
        ("panic", "minotaur"),
        ("hang", "timed out"),
    ] {
        let [one, several] = [1, 3].map(|jobs| {
            let run = sandbox.run(&format!("{maze} --opt fault={fault} --jobs {jobs} -q"));
            run.exits(3).says("failed on seed 1: in the ").says(words).stderr
        });
        assert_eq!(one, several);
    }
    assert_eq!(sandbox.list("."), ["plugins"]);
}

#[test]
fn a_plugin_that_draws_from_elsewhere_is_refused() {
    for fault in ["unseeded", "hash-order"] {
        let run = with_faulty().run(&format!("{MAZE} --algo faulty --opt fault={fault} --window 0,0,5x5"));
        run.exits(3).says("one seed gave two different blocks");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn a_large_maze_has_a_progress_bar_on_a_terminal() {
    let sandbox = Sandbox::new();
    Terminal::start(&sandbox, "mazehost --size 2000x2000000000 --block 64 -o /dev/null")
        .shows(" of 4,000,000,000,000 cells");
}

#[test]
fn a_window_is_converted_as_a_window() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 99x99 --block 16 --seed 1 --window 30,40,8x6 -o a.json -o a.txt").exits(0);
    let run = sandbox.run("convert a.json --format json").exits(0);
    assert_eq!(run.stdout, sandbox.read("a.json"));
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    assert_eq!(sandbox.stdout("convert a.json"), sandbox.read("a.txt"));
}

#[test]
fn a_corner_of_the_users_own_makes_no_window() {
    let sandbox = Sandbox::new();
    let mut maze = sandbox.run("--seed 1 --format json").json();
    for corner in [serde_json::json!("top left"), serde_json::json!([0, 0])] {
        maze["corner"] = corner;
        assert_eq!(
            sandbox.run_with_stdin("convert -", maze.to_string()).exits(0).stdout,
            sandbox.stdout("--seed 1")
        );
    }
}

#[test]
fn the_advice_on_a_farthest_entry_is_that_of_a_whole_maze() {
    Sandbox::new().run("--block 16 --entry farthest").refuses("only the exit can be `farthest`");
}
