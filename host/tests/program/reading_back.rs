//! What we write reads back as the same maze.

use mazehost::AnyMaze;
use mazehost_plugin_api::Rng;

use crate::support::Sandbox;

/// How much of a maze a format brings back.
#[derive(Clone, Copy)]
enum Keeps {
    /// Its walls and its endpoints.
    All,
    /// Only its walls.
    Walls,
    /// All, but for the blank rows and columns beside a shape, which its addresses count.
    Drawn,
}

/// Each format of squares that is both written and read, but for GIF.
const FORMATS: [(&str, Keeps); 10] = [
    ("hex", Keeps::All),
    ("json", Keeps::All),
    ("csv", Keeps::All),
    ("num", Keeps::Walls),
    ("ascii", Keeps::All),
    ("unicode", Keeps::All),
    ("micromouse", Keeps::All),
    ("blocks", Keeps::All),
    ("png", Keeps::All),
    ("svg", Keeps::Drawn),
];

const SHAPES: [&str; 13] = [
    "--size 9x7 --mask none",
    "--size 14x11",
    "--size 27x17 --mask text:HI",
    "--size 31x21 --mask text:O --mask-invert",
    "--outline heart",
    "--outline heart --mask 42",
    "--outline ring",
    "--outline star --size 30x40",
    "--outline triangle",
    "--outline circle --size 24x16",
    "--outline text:A",
    "--outline text:U",
    "--outline text:B",
];
const DOORS: [&str; 3] = ["", "--doors", "--doors false"];
const LOOPS: [&str; 4] = ["", "--solution", "--perfect false", "--loops 0.2 --solution"];
const ROUNDS: usize = 3 * SHAPES.len();

/// The flags of a maze. Each shape comes with its own endpoints, random ones, and any two open cells.
fn random_flags(sandbox: &Sandbox, rng: &mut Rng, round: usize) -> String {
    let shape = SHAPES[round % SHAPES.len()];
    let doors = DOORS[rng.below(DOORS.len())];
    let loops = LOOPS[rng.below(LOOPS.len())];
    let flags = format!("--seed {} {shape} {doors} {loops}", rng.below(1000));
    match round / SHAPES.len() {
        0 => flags,
        1 => format!("{flags} --entry random --exit random"),
        _ => {
            let maze = written(sandbox, &flags, "json");
            let mut open: Vec<_> = maze.tiling().cells().filter(|&cell| !maze.is_solid(cell)).collect();
            rng.shuffle(&mut open);
            format!("{flags} --entry {} --exit {}", open[0], open[1])
        }
    }
}

/// The maze of `flags`, as it reads back from `format`.
fn written(sandbox: &Sandbox, flags: &str, format: &str) -> AnyMaze {
    sandbox.run(&format!("{flags} --format {format} -o written")).exits(0);
    AnyMaze::read(&sandbox.bytes("written")[..])
        .unwrap_or_else(|error| panic!("{flags} as {format}: {error}"))
}

/// The walls of a hex file without the solid rows and columns around them, and its path.
fn drawn_part(hex: &str) -> (Vec<&str>, Option<&str>) {
    let rows = hex.lines().take_while(|line| !line.is_empty());
    let rows: Vec<_> = rows.filter(|row| row.contains(|digit| digit != 'F')).collect();
    let left = rows.iter().map(|row| row.len() - row.trim_start_matches('F').len()).min().unwrap();
    (rows.iter().map(|row| row[left..].trim_end_matches('F')).collect(), hex.lines().last())
}

#[track_caller]
fn assert_reads_back(sandbox: &Sandbox, flags: &str) {
    assert_reads_back_from(&FORMATS, sandbox, flags);
}

/// Hex has the size, the walls, the endpoints and the path, so equal hex means equal loops and length too.
#[track_caller]
fn assert_reads_back_from(formats: &[(&str, Keeps)], sandbox: &Sandbox, flags: &str) {
    let hex = sandbox.stdout(flags);
    let ends: Vec<_> = hex.lines().filter(|line| line.contains(',')).collect();
    for &(format, keeps) in formats {
        let named_ends = match keeps {
            Keeps::All | Keeps::Drawn => String::new(),
            Keeps::Walls => format!("--entry {} --exit {}", ends[0], ends[1]),
        };
        sandbox.run(&format!("{flags} --format {format} -o written")).exits(0);
        let read = sandbox.stdout(&format!("convert written --format hex {named_ends}"));
        if matches!(keeps, Keeps::Drawn) {
            assert_eq!(drawn_part(&read), drawn_part(&hex), "{flags} as {format}");
        } else {
            assert_eq!(read, hex, "{flags} as {format}");
        }
    }
}

/// A widened level is read as tiles. Its `map` has wall for all that is outside, and so has the true length.
#[track_caller]
fn assert_level_reads_back(sandbox: &Sandbox, flags: &str) {
    let blocks = written(sandbox, flags, "blocks");
    sandbox.run(&format!("{flags} -o level.map")).exits(0);
    let scenario = sandbox.read("level.map.scen");
    let fields: Vec<_> = scenario.lines().nth(1).unwrap().split('\t').collect();
    let [entry, exit] = [4, 6].map(|at| fields[at..at + 2].join(","));
    let map = sandbox.run(&format!("solve level.map --json --entry {entry} --exit {exit}")).exits(0).json();
    assert_eq!(map["tile_length"], blocks.tile_length().unwrap(), "{flags}");
    if blocks.is_tile_map() {
        assert_eq!([blocks.entry(), blocks.exit()].map(|tile| tile.to_string()), [entry, exit], "{flags}");
    }
}

#[test]
fn every_shape_reads_back_from_every_format() {
    let sandbox = Sandbox::new();
    let mut rng = Rng::new(1);
    for round in 0..ROUNDS {
        assert_reads_back(&sandbox, &random_flags(&sandbox, &mut rng, round));
    }
}

/// Each frame must be decoded, which is slow in a build for tests, so only some rounds are played.
#[test]
fn an_animation_reads_back_from_its_last_frame() {
    let sandbox = Sandbox::new();
    let mut rng = Rng::new(3);
    for round in (0..ROUNDS).step_by(10) {
        assert_reads_back_from(&[("gif", Keeps::Drawn)], &sandbox, &random_flags(&sandbox, &mut rng, round));
    }
}

#[test]
fn a_widened_level_is_never_solved_round_the_outside() {
    let sandbox = Sandbox::new();
    let mut rng = Rng::new(2);
    for round in 0..ROUNDS {
        let flags = random_flags(&sandbox, &mut rng, round);
        let widths = format!("--passage-tiles {} --wall-tiles {}", 1 + rng.below(4), 1 + rng.below(3));
        assert_level_reads_back(&sandbox, &format!("{flags} {widths}"));
    }
    assert_level_reads_back(
        &sandbox,
        "--seed 41 --outline text:U --entry 13,10 --exit 5,7 --passage-tiles 2",
    );
}

#[test]
fn an_inner_exit_leaves_the_outside_outside() {
    let sandbox = Sandbox::new();
    let flags = "--seed 1 --outline heart --exit 16,15";
    assert_reads_back(&sandbox, flags);
    for format in ["png", "blocks"] {
        let stats = written(&sandbox, flags, format).stats();
        assert_eq!((stats.loops, stats.solution_length), (0, Some(109)));
    }
}

#[test]
fn a_door_may_open_into_a_hole_and_a_room_is_no_hole() {
    let sandbox = Sandbox::new();
    assert_reads_back(&sandbox, "--seed 4 --outline text:A --exit random");
    assert_reads_back(&sandbox, "--seed 8152 --outline text:O --loops 1 --algo dungeon --exit random");
    assert_reads_back(&sandbox, "--seed 2812 --outline text:U --algo dungeon --entry 13,13 --exit 6,17");
    assert_reads_back(&sandbox, "--seed 6441 --outline text:L --doors false --algo dungeon --exit random");
}

#[test]
fn lone_floor_tiles_come_back_through_json() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "S..#.\n##.##\nG..#.\n").run("convert map.txt -o map.json").exits(0);
    let json = sandbox.read("map.json");
    let lone = ",\"lone_floor\":[[4,0],[4,2]]";
    assert!(json.contains(lone) && json.contains("\"version\":1,"), "{json}");
    assert_eq!(sandbox.stdout("convert map.json --format blocks"), "S  █ \n██ ██\nE  █ \n");
    assert_eq!(sandbox.stdout("convert map.json --format json"), json);

    sandbox.write("older.json", json.replace(lone, ""));
    assert_eq!(sandbox.stdout("convert older.json --format blocks"), "S  ██\n██ ██\nE  ██\n");
    sandbox.write("bad.json", json.replace("[4,2]", "[5,2]"));
    sandbox.run("solve bad.json").refuses("5,2 in `lone_floor` is outside the 5x3 map");
}

#[test]
fn a_drawing_of_an_outline_is_read_at_any_size_and_with_empty_lines_after_it() {
    let sandbox = Sandbox::new();
    // The second is longer than the part of a file that is looked at first.
    for width in [21, 451] {
        sandbox.run(&format!("--outline heart --width {width} --seed 1 -o a.json")).exits(0);
        sandbox.write("a.txt", sandbox.stdout("convert a.json --format ascii") + "\n\n");
        let [read, own] =
            ["a.txt", "a.json"].map(|file| sandbox.run(&format!("solve {file} --json")).exits(0).json());
        assert_eq!(read["path"], own["path"]);
    }
}
