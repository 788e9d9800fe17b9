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
    let good = generated("");
    let graded = |maze: &str| faults(maze, "--config config.txt");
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

#[test]
fn a_file_that_counts_from_one_is_solved_as_it_was_meant() {
    let sandbox = Sandbox::new();
    let maze = "D513\nD56A\nD556\n\n1,1\n3,2\nEES\n";
    let run = sandbox.run_with_stdin("solve -", maze).exits(0).says("counted from 1");
    assert_eq!(run.stdout, "EES\n");
    assert_eq!(mazehost::Maze::read(maze.as_bytes()).unwrap().exit(), (2, 1).into());
    assert!(check(maze, "")["hints"][0].as_str().unwrap().contains("counted from 1"));
    // A path that fits as it is written is left alone, even if it would fit shifted too.
    let run = sandbox.run_with_stdin("convert -", "9553\n8552\nC556\n\n1,1\n2,1\nE\n").exits(0);
    assert!(run.stdout.ends_with("1,1\n2,1\nE\n") && !run.stderr.contains("warning"));
    sandbox.run_with_stdin("solve -", "D53\nD56\n\n1,1\n3,2\n").refuses("counted from 0");
}

#[test]
fn solve_passes_on_the_likely_cause() {
    let sandbox = Sandbox::new();
    let text = generated("");
    let (grid, footer) = text.split_once("\n\n").unwrap();
    let rotate = |walls: u32| char::from_digit((walls << 1 | walls >> 3) & 15, 16);
    let rotated: String =
        grid.chars().map(|digit| digit.to_digit(16).and_then(rotate).unwrap_or(digit)).collect();
    sandbox.run_with_stdin("solve -", format!("{rotated}\n\n{footer}")).says("another order");
    sandbox
        .run_with_stdin("solve -", text.replace("1,0\n9,7", "9,7\n1,0"))
        .says("from the exit to the entry");
}

#[test]
fn solid_cells_must_draw_two_digits() {
    let graded = |mask: &str| faults(&generated(&format!("--mask grid:{mask}")), "--config config.txt");
    for mask in ["#", "#../#../###/..#/..#", "#######/#######/#######/#######/#######", "#.#/#.#/#.#/#.#/#.#"]
    {
        assert_eq!(graded(mask), ["config-mask@null"], "{mask}");
    }
    for mask in ["#.#.###/#.#...#/###.###/..#.#../..#.###", "#.#.##/#.#..#/###.##/..#.#./..#.##"] {
        assert!(graded(mask).is_empty(), "{mask}");
    }
}

#[test]
fn our_own_mazes_pass_their_own_configs() {
    let sandbox = Sandbox::new();
    for (width, height) in [(2, 1), (1, 9), (2, 2), (3, 2), (3, 3), (9, 7), (10, 8), (20, 15)] {
        let masks = ["", "MASK_INVERT=yes", "MASK_AT=0,0", "MASK=grid:###/###/###", "EXIT=0,0"];
        for rest in masks.iter().filter(|mask| width >= 9 || !mask.contains("MASK")) {
            for mode in ["PERFECT=True", "PERFECT=False", "LOOPS=0.2", "BRAID=1"] {
                sandbox.write("c", format!("WIDTH={width}\nHEIGHT={height}\nSEED=1\n{mode}\n{rest}"));
                let run = sandbox.run_with_stdin("check - --config c", sandbox.stdout("c"));
                assert_eq!(run.status, Some(0), "{}\n{}", sandbox.read("c"), run.stdout);
            }
        }
    }
}

#[test]
fn a_config_with_no_mode_accepts_either_and_a_pass_lists_its_rules() {
    let sandbox = Sandbox::new();
    sandbox.write("c", "WIDTH=10\nHEIGHT=8\nENTRY=1,0");
    for mode in ["", "--perfect false"] {
        let run =
            sandbox.run_with_stdin("check - --config c", generated(mode)).exits(0).says("no `PERFECT` key");
        assert!(!run.prints("checked: wall-mismatch, ").prints("config-mask").stdout.contains("loop"));
    }
    assert_eq!(
        check("D53\nD56\n", "--expect perfect")["checked"],
        serde_json::json!(["wall-mismatch", "border-gap", "open-area", "unreachable", "loop"])
    );
}

#[test]
fn the_mask_at_that_a_warning_gives_frees_the_centre() {
    let sandbox = Sandbox::new();
    for (width, height) in [(10, 7), (10, 8), (20, 15), (20, 20), (31, 20)] {
        let board = |more: &str| sandbox.stdout(&format!("--size {width}x{height} --perfect false {more}"));
        let warnings = |maze: &str| check(maze, "--expect playable")["warnings"].clone();
        let warned = warnings(&board(""));
        assert_eq!(warned.as_array().unwrap().len(), 1 - width % 2);
        let Some(warning) = warned[0].as_str() else { continue };
        let corner = warning.split_once("mask_at = ").unwrap().1.split_once('`').unwrap().0;
        let moved = board(&format!("--mask-at {corner}"));
        assert!(!Hex::parse(&moved).is_solid((width / 2, height / 2)));
        assert_eq!(warnings(&moved), serde_json::json!([]));
    }
}

#[test]
fn walls_that_are_opened_on_one_side_only_are_named_as_the_cause() {
    let run = Sandbox::new().run_with_stdin("check -", "DDB\nF77\n\n0,0\n2,1\n");
    run.exits(1).prints("likely cause: each wall is opened in one cell, and not in its neighbour");
}

#[test]
fn a_config_among_the_mazes_is_called_that() {
    let sandbox = Sandbox::new();
    sandbox
        .write("config.txt", "WIDTH=5\nHEIGHT=5\n")
        .run("check config.txt")
        .refuses("pass it as `--config config.txt`");
}

#[test]
fn the_layout_of_hex_is_not_listed_as_checked_on_another_grid() {
    let sandbox = Sandbox::new();
    sandbox.write("c.txt", "WIDTH=5\nHEIGHT=5\nGRID=hexagon\n").run("c.txt -o a.json").exits(0);
    let checked = &sandbox.run("check a.json --config c.txt --json").exits(0).json()["checked"];
    assert!(checked.to_string().contains("config-size") && !checked.to_string().contains("layout"));
}
