//! `mazehost [CONFIG] [settings]`

use mazehost::Maze;

use crate::support::hex::Hex;
use crate::support::{Sandbox, repository};

#[test]
fn the_shipped_config_writes_maze_txt() {
    let sandbox = Sandbox::new();
    let run = sandbox.copy(repository().join("config.toml"), "config.toml").run("config.toml").exits(0);
    let maze = Hex::parse(&sandbox.read("maze.txt"));
    maze.assert_rules();
    assert_eq!(run.stdout, "");
    assert_eq!(run.stderr, format!("dfs, seed 42, path length {}, written to maze.txt\n", maze.path.len()));
}

#[test]
fn a_config_is_read_only_when_named() {
    let sandbox = Sandbox::new();
    let maze = Hex::parse(&sandbox.write("config.toml", "width = 3\nheight = 3").stdout(""));
    assert_eq!((maze.size(), maze.entry, maze.exit), ((20, 15), (0, 0), (19, 14)));
    assert_eq!(Hex::parse(&sandbox.stdout("--config config.toml")).size(), (3, 3));
}

#[test]
fn a_fresh_seed_is_printed_and_makes_the_maze_again() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("--entry random --exit random");
    let seed: u64 = run.stderr.split("seed ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
    assert!(seed < 1 << 53);
    assert_eq!(sandbox.stdout(&format!("--entry random --exit random --seed {seed}")), run.stdout);
    assert_ne!(sandbox.stdout("--entry random --exit random"), run.stdout);
}

#[test]
fn the_library_and_the_program_agree() {
    let maze = Maze::builder()
        .size(12, 9)
        .entry((1, 0))
        .exit((11, 3))
        .algorithm("kruskal")
        .seed(5)
        .perfect(false)
        .build()
        .unwrap();
    assert_eq!(
        Sandbox::new().stdout("--size 12x9 --entry 1,0 --exit 11,3 --algo kruskal --seed 5 --perfect false"),
        maze.to_hex()
    );
}

#[test]
fn quiet_leaves_only_errors() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 3x3").says("the 42 needs at least 9x7");
    assert_eq!(sandbox.run("--size 3x3 --quiet").exits(0).stderr, "");
    sandbox.run("--size 1x1 --quiet").refuses("at least 2 cells");
}

#[test]
fn bad_settings_are_refused_and_leave_the_earlier_output() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "earlier");
    for (arguments, words) in [
        ("--width 0", "width: `0` won't do"),
        ("--height -3", "height: `-3` won't do"),
        ("--size 20", "WIDTHxHEIGHT"),
        ("--size 40000x40000", "limit of 2^30 cells"),
        ("--size 4294967296x4294967296", "limit of 2^30 cells"),
        ("--width 99999999999999999999999", "limit of 2^30 cells"),
        (
            "--entry 20,3",
            "outside the 20x15 grid: cells are counted from 0, so it runs from 0,0 to 19,14; the nearest cell that would do is 19,3",
        ),
        ("--entry -1,3", "the nearest cell that would do is 0,3"),
        ("--exit 6,5", "exit: 6,5 is on the mask; the nearest cell that would do is 6,4"),
        ("--entry 2,2 --exit 2,2", "must differ; the nearest cell that would do is 2,1"),
        ("--entry farthest", "only the exit"),
        ("--entry 1;2", "write `x,y`"),
        ("--algo kruksal", "did you mean `kruskal`?"),
        ("--algo ./nothing.so", "no plugin file"),
        ("--loops 2", "from 0 to 1"),
        ("--braid NaN", "from 0 to 1"),
        ("--perfect --loops 0.1", "a perfect maze has no loops"),
        ("--perfect maybe", "neither true nor false"),
        ("--opt depth=3", "dfs has no options"),
        ("--opt depth", "KEY=VALUE"),
        ("--format jpeg", "unknown format"),
        ("--timeout soon", "number of seconds"),
        ("--plugins nowhere", "cannot read the folder nowhere"),
        ("missing.toml", "cannot read the config missing.toml"),
        ("--no-such-flag", "unexpected argument"),
    ] {
        let run = sandbox.run(&format!("{arguments} -o maze.txt")).refuses(words);
        assert!(!run.stderr.contains("panicked"));
        assert_eq!(sandbox.read("maze.txt"), "earlier");
    }
}

#[test]
fn a_mistyped_or_misplaced_command_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.run("algo").refuses("did you mean `mazehost algos`?");
    sandbox.run("--width 5 algos").refuses("arguments go after the command");
}

#[test]
fn a_default_endpoint_gives_way_to_a_named_one() {
    let sandbox = Sandbox::new();
    assert_eq!(Hex::parse(&sandbox.stdout("--entry 19,14")).exit, (19, 13));
    assert_eq!(Hex::parse(&sandbox.stdout("--exit 0,0")).entry, (1, 0));
}
