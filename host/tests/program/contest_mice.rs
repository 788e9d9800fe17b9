//! `contest --protocol mms`, with real processes. The simulator's own rules are tested beside it.

use serde_json::json;

use crate::contests::{column, contest};
use crate::support::Sandbox;

/// It has no marks, as the files of mms have none. The centre is two cells north and one east.
const MAZE: &str = "\
+---+---+---+---+
|               |
+   +---+---+   +
|           |   |
+   +   +   +   +
|   |       |   |
+   +---+---+   +
|   |           |
+---+---+---+---+
";
const MOUSE: &str = "ask() { echo \"$@\"; read -r reply; }\n";
const TO_GOAL: &str = "ask moveForward 2; ask turnRight; ask moveForward\n";

fn run_mouse(script: &str, flags: &str) -> serde_json::Value {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", MAZE).write("mouse", format!("{MOUSE}{script}"));
    let run = contest(&sandbox, &format!("--protocol mms --mazes maze.txt --json {flags}"), &["sh mouse"]);
    let line = run.json();
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    run.exits(i32::from(line["outcome"] != "solved"));
    line
}

#[test]
#[cfg_attr(windows, ignore = "its mouse is a Unix shell")]
fn a_mouse_that_reaches_the_centre_gets_the_simulators_score() {
    let line = run_mouse(&format!("{TO_GOAL}ask getStat score; echo $reply >&2"), "");
    let fields =
        ["outcome", "length", "shortest", "score", "commands", "stderr", "fault"].map(|field| &line[field]);
    assert_eq!(json!(fields), json!(["solved", 3, 3, 6.6, 4, "6.6", null]));
}

#[test]
#[cfg_attr(windows, ignore = "its mouse is a Unix shell")]
fn a_mouse_that_never_exits_keeps_its_score() {
    for (rest, flags) in [
        ("while :; do ask wasReset; done", "--max-commands 200"),
        ("while :; do ask turnLeft; done", "--max-commands 200"),
        ("yes clearAllText", "--max-commands 200"),
        ("sleep 600", "--timeout 2"),
    ] {
        let line = run_mouse(&format!("{TO_GOAL}{rest}"), flags);
        assert_eq!(json!([line["outcome"], line["score"]]), json!(["solved", 6.6]), "{rest}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "its mouse is a Unix shell")]
fn a_mouse_that_is_stopped_on_the_move_is_marked_so() {
    let turning = format!("{TO_GOAL}while :; do ask turnLeft; done");
    let line = run_mouse(&turning, "--max-commands 200");
    assert_eq!(json!([line["stopped_by"], line["still_moving"]]), json!(["max-commands", true]));
    let line = run_mouse(TO_GOAL, "");
    assert_eq!(json!([line["stopped_by"], line["still_moving"]]), json!([null, false]));

    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", MAZE).write("mouse", format!("{MOUSE}{turning}"));
    let flags = "--protocol mms --mazes maze.txt --timeout 6 --max-commands 10000000";
    contest(&sandbox, flags, &["sh mouse"]).exits(0).says("still moving at the time limit");
}

#[test]
#[cfg_attr(windows, ignore = "its mouse is a Unix shell")]
fn a_mouse_that_fails_says_how() {
    for (script, flags, outcome, fault) in [
        ("ask moveForward", "", "unsolved", "before it had stopped in the centre"),
        ("yes wallFront", "--timeout 0", "unsolved", "after 100000 commands"),
        ("yes", "--max-commands 10", "unsolved", "after 1000 lines"),
        ("ask moveForward 9; exit 1", "", "crashed", "status 1; its last move hit a wall in cell 0,3"),
        ("read -r never", "--timeout 0.2", "timed-out", "may not flush"),
        ("cat /dev/zero", "--timeout 0.2", "timed-out", "still running after 0.2 s"),
    ] {
        let line = run_mouse(script, flags);
        assert_eq!(json!([line["outcome"], line["score"]]), json!([outcome, 2000.0]), "{script}");
        assert!(line["fault"].as_str().unwrap().contains(fault), "{line}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "its mouse is a Unix shell")]
fn a_crash_after_the_goal_earns_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .write("maze.txt", MAZE)
        .write("good", format!("{MOUSE}{TO_GOAL}"))
        .write("bad", format!("{MOUSE}{TO_GOAL}false"));
    let run = contest(&sandbox, "--protocol mms --mazes maze.txt --entrants bad good", &["sh {}"]).exits(1);
    let rows: Vec<Vec<_>> =
        run.stdout.lines().take(3).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(
        rows.iter().map(|row| [row[1], row[9]]).collect::<Vec<_>>(),
        [["program", "score"], ["good", "6.60"], ["bad", "2000.00"]]
    );
}

#[test]
#[cfg_attr(windows, ignore = "its mouse is a Unix shell")]
fn new_mazes_are_contest_mazes_unless_set() {
    let sandbox = Sandbox::new();
    sandbox.write("mouse", format!("{MOUSE}ask mazeWidth; echo $reply >&2; ask mazeHeight; echo $reply >&2"));
    let run = |flags: &str| {
        contest(&sandbox, &format!("--protocol mms --json --count 3 --seed 1 {flags}"), &["sh mouse"])
            .exits(1)
    };
    let made = sandbox.run("batch --algo micromouse --count 3 --seed 1");
    assert_eq!(column(&run(""), "shortest"), column(&made, "length"));
    for (flags, size) in [
        ("", "16\n16"),
        ("--algo wilson", "16\n16"),
        ("--size 8x6", "8\n6"),
        ("--algo dfs --size 9x7", "9\n7"),
    ] {
        let first = &run(flags).json_lines()[0];
        assert!(first["stderr"] == size && first["shortest"].is_u64(), "{first}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "its mouse is a Unix shell")]
fn the_marks_of_a_file_give_way_to_the_simulators() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 6x6 -o maze.txt").exits(0);
    contest(&sandbox, "--protocol mms --mazes maze.txt", &["true"])
        .exits(1)
        .says("from the bottom left to the centre");
}

#[test]
#[cfg_attr(windows, ignore = "its mouse is a Unix shell")]
fn a_byte_order_mark_is_no_part_of_a_command() {
    assert_eq!(run_mouse(&format!("printf '\\357\\273\\277'; {TO_GOAL}"), "")["outcome"], "solved");
}

#[test]
fn a_maze_whose_start_is_in_the_goal_is_refused() {
    contest(&Sandbox::new(), "--protocol mms --algo dfs --size 2x2", &["mazehost"])
        .refuses("take a larger maze");
}
