//! `contest`: who takes part, on which mazes, and what is reported.

use serde_json::{Value, json};

use crate::support::terminal::Terminal;
use crate::support::{Run, Sandbox};

/// The left two columns are a ring, and the shortest path is `EE`.
pub const MAZE: &str = "913\nC6E\n\n0,0\n2,0\nEE\n";
const SOLVER: &str = "mazehost solve -";

/// Runs `contest` with `flags`, which are parted by spaces, and these programs.
pub fn contest(sandbox: &Sandbox, flags: &str, programs: &[&str]) -> Run {
    let mut command = sandbox.command(&format!("contest {flags}"));
    Run::of(command.args(programs.iter().flat_map(|program| ["--program", program])))
}

pub fn with_maze() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", MAZE);
    sandbox
}

/// One field of each run.
pub fn column(run: &Run, field: &str) -> Value {
    run.json_lines().iter().map(|line| line[field].clone()).collect()
}

#[test]
fn each_answer_gets_its_outcome() {
    let programs =
        ["echo EE", "echo 'Answer: (1,0) (2,0)'", "echo SENE", "echo EEE", "echo E", "echo hello", "true"];
    let run = contest(&with_maze(), "--mazes maze.txt --json", &programs).exits(1).says("3 of 7 runs solved");
    assert_eq!(column(&run, "program"), json!(programs));
    assert_eq!(
        column(&run, "outcome"),
        json!(["solved", "solved", "solved", "wrong", "wrong", "wrong", "unsolved"])
    );
    assert_eq!(column(&run, "length"), json!([2, 2, 4, null, null, null, null]));
    let wrong = &run.json_lines()[3];
    assert_eq!((&wrong["maze"], &wrong["shortest"]), (&json!("maze.txt"), &json!(2)));
    assert_eq!(wrong["fault"], "move 3, from 2,0, meets a wall");
    assert!(wrong["seconds"].is_f64() && wrong.get("score").is_none());
}

#[test]
fn remarks_may_stand_round_a_path_unless_they_have_moves() {
    contest(&with_maze(), "--mazes maze.txt", &["echo Path: EE", r"printf 'EE\nDone in 1 s\n'"]).exits(0);
    let programs = ["echo EE or SENE", r"printf 'EE\nvisited 1,0 2,0\n'"];
    contest(&with_maze(), "--mazes maze.txt", &programs)
        .exits(1)
        .prints("it printed `EE or SENE`: `or` is not a move; a solver prints the path alone")
        .prints("it printed lines from `EE` to `visited 1,0 2,0`");
}

#[test]
fn a_failure_comes_with_the_command_that_makes_its_maze() {
    let sandbox = Sandbox::new();
    let run = contest(&sandbox, "--count 1 --size 9x8 --algo prim", &["sh -c 'cat > seen'"]).exits(1);
    let command = run.stderr.lines().find_map(|line| line.split_once("run: ")).unwrap().1;
    assert_eq!(sandbox.shell(&format!("{command} --handout")).stdout, sandbox.read("seen"));
}

#[test]
fn a_name_that_is_pasted_into_a_script_gets_a_warning() {
    let sandbox = with_maze();
    sandbox.write("a(1).sh", "echo EE");
    let flags = "--mazes maze.txt --entrants a(1).sh";
    contest(&sandbox, flags, &["sh -c 'sh {}'"]).exits(1).says("becomes part of the script");
    assert!(!contest(&sandbox, flags, &["sh -c 'sh \"$0\"' {}"]).exits(0).stderr.contains("warning"));
}

#[test]
fn the_table_is_ranked_and_equals_share_a_place() {
    let programs = ["sh -c 'echo oops >&2; exit 3'", "echo SENE", "echo EE", "echo right right"];
    let run = contest(&with_maze(), "--mazes maze.txt", &programs).exits(1);
    let words: Vec<Vec<_>> = run.stdout.lines().map(|line| line.split_whitespace().collect()).collect();
    let place_and_mark = |row: &Vec<&str>| [row[0], row[row.len() - 2]].join(" ");
    assert_eq!(
        words[..5].iter().map(place_and_mark).collect::<Vec<_>>(),
        ["place mark", "1 100.00", "1 100.00", "3 50.00", "4 0.00"]
    );
    run.prints("1 failure, first on maze.txt, crashed: it exited with status 3\n  | oops");
}

#[test]
fn new_mazes_are_those_of_batch_without_their_solutions() {
    let sandbox = Sandbox::new();
    let settings = "--count 3 --size 9x8 --seed 5 --perfect false";
    sandbox.run(&format!("batch {settings} --handout -o {{index}}.txt -o {{seed}}.hex")).exits(0);
    let copier = "sh -c 'tee -a seen | mazehost solve -'";
    let run = contest(&sandbox, &format!("{settings} --json"), &[copier]).exits(0).says("seed 5");
    assert_eq!(sandbox.read("seen"), ["0.txt", "1.txt", "2.txt"].map(|file| sandbox.read(file)).concat());
    for line in run.json_lines() {
        let seed = line["maze"].as_str().unwrap().strip_prefix("seed ").unwrap();
        assert!(sandbox.path(format!("{seed}.hex")).exists());
    }
}

#[test]
fn the_runs_come_in_order_with_any_jobs() {
    let sandbox = Sandbox::new();
    let slow = "sh -c 'sleep 0.1; mazehost solve -'";
    let runs = |jobs| {
        let run = contest(&sandbox, &format!("--count 3 --seed 1 --json -j {jobs}"), &[slow, "true", SOLVER])
            .exits(1);
        ["program", "maze", "outcome", "length"].map(|field| column(&run, field))
    };
    assert_eq!(runs(1), runs(5));
}

#[test]
fn jobs_run_at_once() {
    // Each waits until the other has started, so that neither could end alone.
    let waiter =
        |own, other| format!("sh -c 'touch {own}; until test -e {other}; do sleep 0.01; done; echo EE'");
    contest(&with_maze(), "--mazes maze.txt --jobs 2 --timeout 60", &[&waiter("a", "b"), &waiter("b", "a")])
        .exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn a_terminal_shows_the_progress() {
    let sandbox = with_maze();
    sandbox.write("waits", "until test -e go; do sleep 0.01; done; echo EE");
    let line = "mazehost contest --mazes maze.txt --timeout 0 --program 'echo EE' --program 'sh waits'";
    let mut terminal = Terminal::start(&sandbox, line);
    terminal.shows("1 of 2 runs");
    sandbox.write("go", "");
    assert!(terminal.ends().success());
}

#[test]
fn every_format_that_is_read_back_can_be_solved() {
    let sandbox = Sandbox::new();
    for format in ["hex", "json", "ascii", "unicode", "blocks", "micromouse", "csv", "png"] {
        contest(&sandbox, &format!("--count 1 --seed 1 --size 9x7 --format {format}"), &[SOLVER]).exits(0);
    }
    for settings in ["--grid hexagon", "--grid circle", "--algo cave", "--add keys --format json"] {
        contest(&sandbox, &format!("--count 1 --seed 1 {settings}"), &[SOLVER]).exits(0);
    }
    contest(&sandbox, "--count 1 --add keys", &[SOLVER]).exits(0).says("hex has no place for items");
    contest(&sandbox, "--count 1 --format num", &["true"])
        .exits(1)
        .says("no place for the entry and the exit");
}

#[test]
fn a_path_through_blocks_may_count_cells_or_characters() {
    let programs =
        ["echo EE", "echo EEEE", "echo '1,1 2,1 3,1 4,1 5,1'", "echo SSEENNEE", "echo SSEEE", "echo EES"];
    let run = contest(&with_maze(), "--mazes maze.txt --format blocks --json", &programs).exits(1);
    assert_eq!(column(&run, "length"), json!([2, 2, 2, 4, null, null]));
    assert_eq!(run.json_lines()[4]["fault"], "counted in characters, move 5, from 3,3, meets a wall");
    assert_eq!(run.json_lines()[5]["fault"], "it ends at 2,1, which is no exit");
}

#[test]
fn a_data_set_gives_a_maze_for_each_line() {
    let sandbox = with_maze();
    sandbox.run("batch --count 2 -o set.jsonl").exits(0);
    let run = contest(&sandbox, "--json --mazes set.jsonl maze.txt", &[SOLVER]).exits(0);
    assert_eq!(column(&run, "maze"), json!(["set.jsonl:1", "set.jsonl:2", "maze.txt"]));
    let moved = contest(&sandbox, "--json --mazes maze.txt --exit 2,1", &[SOLVER]).exits(0);
    assert_eq!(moved.json()["shortest"], 3);
}

#[test]
fn a_maze_with_no_way_through_is_solved_by_nobody() {
    let sandbox = Sandbox::new();
    sandbox.write("shut.txt", "BB\nEE\n\n0,0\n1,1\n");
    let run =
        contest(&sandbox, "--json --mazes shut.txt", &["true"]).exits(1).says("shut.txt has no way through");
    assert_eq!(run.json()["shortest"], Value::Null);
}

#[test]
#[cfg_attr(windows, ignore = "Windows allows no such names")]
fn the_name_of_an_entrant_stays_one_word_and_stays_text() {
    let sandbox = with_maze();
    let names = ["a b; touch c.sh", "=1+1", "007", "-x", "<b>\u{1b}[31m\"é\",.sh"];
    let mut command = sandbox.command("contest --mazes maze.txt -o marks.csv -o report.html --program");
    command.arg("sh {}");
    for name in names {
        sandbox.write(name, "echo EE");
        command.arg(format!("--entrants={name}"));
    }
    let run = Run::of(&mut command).exits(0).says("written to marks.csv, report.html");
    assert!(!run.stdout.contains('\u{1b}') && !sandbox.path("c.sh").exists());
    assert!(!sandbox.read("report.html").contains("<b>\\u001b"));

    let marks = sandbox.read("marks.csv");
    let mut marks = csv::Reader::from_reader(marks.strip_prefix('\u{FEFF}').unwrap().as_bytes());
    assert_eq!(&marks.headers().unwrap()[1], "program");
    let shown: Vec<_> = marks.records().map(|row| row.unwrap()[1].to_owned()).collect();
    assert_eq!(shown, ["a b; touch c.sh", "'=1+1", "'007", "'-x", "<b>\\u{1b}[31m\"é\",.sh"]);
}

#[test]
fn programs_and_entrants_mix() {
    let sandbox = with_maze();
    sandbox.write("one", "echo EE");
    let run = contest(
        &sandbox,
        "--json --mazes maze.txt --entrants one",
        &["sh {}", "bash {}", "echo EE", "echo EE"],
    );
    assert_eq!(column(&run.exits(0), "program"), json!(["sh one", "bash one", "echo EE", "echo EE (2)"]));
}

#[test]
fn a_mistake_of_the_user_is_refused_before_any_run() {
    let sandbox = with_maze();
    sandbox
        .write("marks.csv", "echo EE")
        .write("bad.txt", "913\nC6\n")
        .write("ok.config", "WIDTH=9\nHEIGHT=9\n");
    for (flags, program, words) in [
        ("", "pyhton3 a.py", "`pyhton3` is not found"),
        ("", "maze.txt", if cfg!(windows) { "name its interpreter" } else { "write ./maze.txt" }),
        ("", "./maze.txt", if cfg!(windows) { "name its interpreter" } else { "chmod +x" }),
        ("", "A=1 true", "put `env` before it"),
        ("", "echo 'EE", "quote that is not closed"),
        ("", " ", "is empty"),
        ("", "true | true", "no shell runs it"),
        ("", "sh {}", "name the files with `--entrants`"),
        ("marks.csv", "sh", "put quotes round that whole command"),
        ("ok.config --size bad", "true", "`bad`"),
        ("--entrants maze.txt", "true", "put {} there"),
        ("--entrants *.py", "sh {}", "cannot find the entrant *.py"),
        ("--entrants marks.csv -o marks.csv", "sh {}", "is part of an entrant"),
        ("--mazes maze.txt bad.txt", "true", "bad.txt"),
        ("--mazes maze.txt --size 9x9", "true", "`--size` is for making a maze"),
        ("--mazes maze.txt --count 2", "true", "cannot be used with"),
        ("--mazes maze.txt --format maz", "true", "maze.txt: cannot write maz"),
        ("--format html", "true", "always shows the solution"),
        ("--timeout soon", "true", "is not a time"),
        ("--max-commands 5", "true", "is for a mouse"),
        ("--protocol mms --format hex", "true", "never given the maze"),
        ("--protocol mms --algo dfs --grid hexagon", "true", "a mouse needs squares"),
        ("-o marks.xlsx", "true", "ends in .csv or .html"),
        ("--count 100000 --size 100x100", "true", "2^26 cells"),
        ("--size 600x600 --count 1 -o a.html", "true", "past its limit"),
    ] {
        contest(&sandbox, flags, &["sh -c 'touch ran'", program]).refuses(words);
    }
    assert!(!sandbox.path("ran").exists());
}

#[test]
#[cfg_attr(windows, ignore = "needs cat")]
fn a_path_may_be_in_colour_and_a_mouse_is_known_for_one() {
    let sandbox = with_maze();
    sandbox.write("green", "\x1b[32mEE\x1b[0m\n").write("mouse", "mazeWidth\n");
    let run = contest(&sandbox, "--mazes maze.txt --json", &["cat green", "cat mouse"]);
    assert_eq!(column(&run, "outcome"), json!(["solved", "wrong"]));
    run.prints("pass `--protocol mms`");
}

#[test]
#[cfg_attr(windows, ignore = "needs ulimit")]
fn many_jobs_keep_within_a_limit_on_memory() {
    let script =
        "ulimit -v 1000000; mazehost contest --program 'mazehost solve -' --jobs 256 --count 256 --size 3x3";
    Sandbox::new().shell(script).exits(0);
}
