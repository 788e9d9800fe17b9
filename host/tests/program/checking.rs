//! `mazehost check`

use serde_json::Value;

use crate::reading::HEX;
use crate::support::Sandbox;
use crate::support::hex::Hex;

fn check(maze: &str, arguments: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("config.txt", "WIDTH=10\nHEIGHT=8\nENTRY=1,0\nEXIT=9,7\nPERFECT=True\nALGO=their-own\n");
    let run = sandbox.run_with_stdin(&format!("check - --json {arguments}"), maze);
    assert_eq!(run.status, Some((run.json()["valid"] == false).into()));
    run.json()
}

/// Each fault as `rule@[x,y]`.
fn faults(maze: &str, arguments: &str) -> Vec<String> {
    check(maze, arguments)["faults"]
        .as_array()
        .unwrap()
        .iter()
        .map(|fault| format!("{}@{}", fault["rule"].as_str().unwrap(), fault["at"]))
        .collect()
}

fn generated(arguments: &str) -> String {
    Sandbox::new().stdout(&format!("--size 10x8 --entry 1,0 --seed 1 {arguments}"))
}

#[test]
fn each_rule_is_named_with_its_cell() {
    for (maze, expected) in [
        (HEX, &[][..]),
        ("D53\nD56\n\n0,0\n0,1\n", &[]),
        ("D13\nD56\n\n0,0\n0,1\nEESWW\n", &["wall-mismatch@[1,0]"]),
        ("553\nD56\n\n0,0\n0,1\nEESWW\n", &["border-gap@[0,0]"]),
        ("D57\nD57\n\n0,0\n0,1\n", &["unreachable@[0,1]", "exit-unreachable@[0,1]"]),
        ("913\n802\nC46\n\n0,0\n2,2\nEESS\n", &["open-area@[1,1]"]),
        ("D53\nD56\n\n0,0\n0,1\nES\n", &["path-blocked@[1,0]"]),
        ("D53\nD56\n\n0,0\n0,1\nEES\n", &["path-astray@[2,1]"]),
        ("953\nC56\n\n0,0\n0,1\nEESWW\n", &["path-not-shortest@[0,0]"]),
        ("D53\nD56\n\n0,0\n0,2\n", &["endpoint@[0,2]"]),
        ("D53\nFD6\n\n0,0\n1,1\nEESW\n", &[]),
    ] {
        assert_eq!(faults(maze, ""), expected, "{maze}");
    }
}

#[test]
fn a_gap_at_an_endpoint_is_right_in_a_drawing() {
    assert!(faults("+  +--+--+\n|S     E  \n+--+--+--+\n", "").is_empty());
    assert_eq!(faults("+--+  +--+\n|S     E |\n+--+--+--+\n", ""), ["border-gap@[1,0]"]);
}

#[test]
fn expectations_add_to_the_rules() {
    let (perfect, playable) = (generated(""), generated("--perfect false"));
    assert!(
        faults(&perfect, "--expect perfect").is_empty() && faults(&playable, "--expect playable").is_empty()
    );
    assert!(faults(&playable, "--expect perfect")[0].starts_with("loop@["));
    let unplayable = faults(&perfect, "--expect playable");
    assert!(
        unplayable[0] == "too-few-loops@null" && unplayable[1].starts_with("dead-end@["),
        "{unplayable:?}"
    );
    assert_eq!(faults("913F\nC447\n\n0,0\n3,1\n", "--expect playable"), ["landmark@[3,0]"]);
}

#[test]
fn the_usual_causes_are_named() {
    let text = generated("");
    let hint = |maze: &str| check(maze, "")["hints"][0].as_str().unwrap_or_default().to_owned();
    let recoded = |code: fn(u8) -> u8| {
        let rows: Vec<String> = Hex::parse(&text)
            .rows
            .iter()
            .map(|row| row.iter().map(|&walls| char::from_digit(code(walls).into(), 16).unwrap()).collect())
            .collect();
        rows.join("\n")
    };
    assert!(
        hint(&recoded(|walls| (walls << 1 | walls >> 3) & 15))
            .contains("another order, north 2, east 4, south 8, west 1")
    );
    assert!(hint(&recoded(|walls| !walls & 15)).contains("a set bit means an open side"));
    assert!(hint(&text.replace("1,0\n9,7", "0,1\n7,9")).contains("x and y are swapped"));
    assert!(hint(&text.replace("1,0\n9,7", "9,7\n1,0")).contains("from the exit to the entry"));
    assert_eq!(hint(&text), "");
}

#[test]
fn a_submission_is_graded_against_its_config() {
    let (good, graded) = (generated(""), |maze: &str| faults(maze, "--config config.txt"));
    let (grid, footer) = good.split_once("\n\n").unwrap();
    assert!(graded(&good).is_empty() && graded(&format!("{}\n\n{footer}", grid.to_lowercase())).is_empty());
    assert_eq!(graded(&generated("--mask none")), ["config-mask@null"]);
    assert_eq!(graded(&generated("--exit 8,7")), ["config-endpoint@[8,7]"]);
    assert!(graded(&generated("--loops 0.1"))[0].starts_with("loop@"));
    assert_eq!(graded(HEX)[0], "config-size@null");
    assert_eq!(graded(&format!("{grid}\n\n1,0\n9,7\n")), ["path-missing@null"]);
    for sloppy in [
        good.replace('\n', "\r\n"),
        good.trim_end().into(),
        good.replace("9,7", "(9, 7)"),
        format!("{good}\n"),
        good.replace("\n\n", "\n"),
    ] {
        assert_eq!(graded(&sloppy), ["layout@null"], "{sloppy}");
    }
}

#[test]
fn several_files_each_get_a_verdict_and_a_fault_is_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write("good", HEX).write("bad", HEX.replace("D53", "D13"));
    sandbox
        .run("check good bad")
        .exits(1)
        .prints("good: valid")
        .prints("bad: 1 fault")
        .prints("+---+???+   +");
    let run = sandbox.run("check missing good --json").exits(2).says("cannot read missing");
    assert_eq!(run.json_lines().iter().map(|line| line["valid"] == true).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn commands_that_only_read_open_no_plugin() {
    let sandbox = Sandbox::new();
    crate::support::build::c_plugin("TATTLE_ON_LOAD", &sandbox.path("plugins/dfs.so"));
    sandbox.write("maze", HEX).write("config", "WIDTH=3\nHEIGHT=2\nPERFECT=perhaps");
    for (arguments, status) in [("solve maze", 0), ("stats maze", 0), ("check maze --config config", 2)] {
        sandbox.run(arguments).exits(status);
    }
    assert!(!sandbox.path("opened").exists());
}
