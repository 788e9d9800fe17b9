//! `--handout` leaves out whatever gives the answer away.

use mazehost::AnyMaze;

use crate::support::Sandbox;

#[track_caller]
fn assert_is_handout(json: &str) {
    let fields: serde_json::Value = serde_json::from_str(json).unwrap();
    for field in ["seed", "settings", "solution", "path", "length"] {
        assert!(fields.get(field).is_none(), "{field} in {json}");
    }
}

#[test]
fn hex_ends_after_the_exit() {
    let sandbox = Sandbox::new();
    for settings in ["--seed 1", "--seed 1 --add keys"] {
        let whole = sandbox.stdout(settings);
        let (without_path, _) = whole.trim_end().rsplit_once('\n').unwrap();
        assert_eq!(sandbox.stdout(&format!("{settings} --handout")), format!("{without_path}\n"));
    }
}

#[test]
fn json_is_the_same_maze_on_every_grid() {
    let sandbox = Sandbox::new();
    for settings in ["--grid square", "--grid circle", "--grid weave", "--algo cave", "--add letters"] {
        let whole = sandbox.stdout(&format!("--seed 1 --format json {settings}"));
        let handout = sandbox.stdout(&format!("--seed 1 --format json {settings} --handout"));
        assert_is_handout(&handout);
        assert_eq!(AnyMaze::read(handout.as_bytes()).unwrap(), AnyMaze::read(whole.as_bytes()).unwrap());
    }
}

#[test]
fn every_command_that_writes_them_obeys() {
    let sandbox = Sandbox::new();
    sandbox.write("config.toml", "width = 9\nheight = 9\nhandout = true\n").run("-o whole.json").exits(0);
    for command in [
        "config.toml --format json",
        "convert whole.json --format json --handout",
        "batch --count 1 --handout",
    ] {
        let run = sandbox.run(command).exits(0);
        assert_is_handout(&run.stdout);
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    }
    sandbox.run("batch --count 1 --handout -o set.jsonl -o {index}.json").exits(0);
    assert_is_handout(&sandbox.read("set.jsonl"));
    assert_is_handout(&sandbox.read("0.json"));
    sandbox.run("check set.jsonl").exits(0);
    assert!(!sandbox.run("convert whole.json --handout").exits(0).stderr.contains("warning"));
}

#[test]
fn an_output_that_cannot_be_one_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.run("--handout -o maze.txt -o maze.html").exits(0).says("maze.html shows the solution");
    sandbox.run("batch --count 1 --handout -o {seed}.txt").exits(0).says("has each seed in a file's name");
    sandbox
        .run("--handout -o maze.svg")
        .exits(0)
        .says("`handout` has no effect, as it is only for hex and json");
    sandbox
        .run("batch --count 1 --handout -o a.jsonl -o a.npz")
        .exits(0)
        .says("a.npz has the solutions and the seeds");
}
