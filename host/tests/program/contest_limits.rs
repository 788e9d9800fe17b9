//! `contest` with programs that misbehave. Each is one result, and nothing of it stays.

use std::process::Stdio;

use serde_json::json;

use crate::contests::{column, contest, with_maze};
use crate::support::{Run, Sandbox, eventually};

/// Whether the process whose number is in `file` has ended.
fn has_ended(sandbox: &Sandbox, file: &str) -> bool {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", sandbox.read(file).trim()));
    stat.map_or(true, |stat| stat.contains(") Z "))
}

fn await_file(sandbox: &Sandbox, file: &str) {
    eventually("the program has started", || sandbox.path(file).metadata().is_ok_and(|file| file.len() > 0));
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn a_right_answer_does_not_excuse_a_crash_or_a_hang() {
    let programs = ["sh -c 'echo EE; exit 3'", "sh -c 'echo EE; kill -SEGV $$'", "echo EE"];
    let run = contest(&with_maze(), "--mazes maze.txt --json", &programs).exits(1);
    assert_eq!(column(&run, "outcome"), json!(["crashed", "crashed", "solved"]));
    assert_eq!(column(&run, "length"), json!([null, null, 2]));
    run.prints("it exited with status 3").prints("it was killed by signal 11 (SIGSEGV)");

    let programs = [
        "sh -c 'echo EE; sleep 600'",
        "sh -c 'trap \"\" TERM; exec >&- 2>&-; sleep 600'",
        "sh -c 'kill -STOP $$'",
    ];
    let run = contest(&with_maze(), "--mazes maze.txt --json --timeout 0.2", &programs).exits(1);
    assert_eq!(column(&run, "outcome"), json!(["timed-out", "timed-out", "timed-out"]));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's ulimit")]
fn a_flood_takes_no_memory() {
    let sandbox = with_maze();
    let floods = "--program yes --program 'cat /dev/zero' --program 'sh -c \"seq 30000000 >&2; echo EE\"'";
    let run = sandbox
        .shell(&format!("ulimit -d 100000; mazehost contest --mazes maze.txt --json --timeout 0 {floods}"));
    assert_eq!(column(&run, "outcome"), json!(["wrong", "wrong", "solved"]));
    let stderr = run.json_lines()[2]["stderr"].as_str().unwrap().to_owned();
    assert!(stderr.len() < 1000 && stderr.starts_with("2999") && stderr.ends_with("\n30000000"), "{stderr}");
    run.exits(1).prints("it printed more than 1048768 bytes");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix's sleep and yes")]
fn a_program_need_not_read_a_maze_that_fills_the_pipe() {
    let run = contest(
        &Sandbox::new(),
        "--size 600x600 --count 1 --json --timeout 2",
        &["true", "sleep 600", "yes"],
    )
    .exits(1);
    assert_eq!(column(&run, "outcome")[0], "unsolved");
    assert_eq!(column(&run, "outcome")[1], "timed-out");
}

#[test]
fn bytes_that_are_no_text_stay_harmless() {
    let program = r"sh -c 'printf \\377\\033[2J >&2; printf \\377\\033[2J'";
    let run = contest(&with_maze(), "--mazes maze.txt", &[program]).exits(1).prints("wrong");
    assert!(!run.stdout.contains('\u{1b}'));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix's file modes")]
fn an_entrant_that_cannot_start_is_one_result() {
    let sandbox = with_maze();
    sandbox
        .write("good", "#!/bin/sh\necho EE")
        .write("windows", "#!/bin/sh\r\necho EE\r\n")
        .write("plain", "");
    let run = sandbox.shell(
        "chmod +x good windows; mazehost contest --mazes maze.txt --json --entrants windows plain good",
    );
    assert_eq!(column(&run, "outcome"), json!(["crashed", "crashed", "solved"]));
    run.exits(1).prints("Windows line end").prints("not an executable file");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's setsid")]
fn children_and_daemons_end_with_their_run() {
    let sandbox = with_maze();
    sandbox.write("daemon", "sleep 600 & echo $! > grandchild; echo $$ > $1; wait");
    sandbox.write(
        "parent",
        "sleep 600 & echo $! > child
        setsid sh daemon holds-pipes &
        setsid sh daemon silent > /dev/null 2>&1 < /dev/null &
        until test -s holds-pipes -a -s silent; do sleep 0.01; done
        echo EE",
    );
    contest(&sandbox, "--mazes maze.txt --timeout 0", &["sh parent"]).exits(0);
    for file in ["child", "holds-pipes", "silent", "grandchild"] {
        eventually(file, || has_ended(&sandbox, file));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's setsid")]
fn a_daemon_lives_as_long_as_its_own_run() {
    let sandbox = with_maze();
    sandbox.write(
        "needs-daemon",
        "(setsid sh -c 'sleep 1; echo EE > answer' &); until test -s answer; do sleep 0.01; done; cat answer",
    );
    contest(&sandbox, "--mazes maze.txt --jobs 2 --timeout 60", &["sh needs-daemon", "echo EE"]).exits(0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs signals, and GNU env to reset them")]
fn a_signal_ends_the_programs_too() {
    for (signal, number, files) in
        [("INT", 2, &["head", "child"][..]), ("TERM", 15, &["head", "child"]), ("KILL", 9, &["head"])]
    {
        let sandbox = with_maze();
        sandbox.write("hangs", "sleep 60 & echo $! > child; echo $$ > head; wait");
        // A job in the background of a script ignores SIGINT, and these tests may be one.
        let mut command = sandbox.program("env");
        command.args(
            "--default-signal mazehost contest --mazes maze.txt --timeout 0 -o marks.csv --program"
                .split(' '),
        );
        let mut host = command.arg("sh hangs").stdout(Stdio::null()).spawn().unwrap();
        await_file(&sandbox, "head");
        sandbox.shell(&format!("kill -{signal} {}", host.id())).exits(0);
        assert!(host.wait().unwrap().to_string().starts_with(&format!("signal: {number} ")));
        for file in files {
            eventually(file, || has_ended(&sandbox, file));
        }
        assert!(!sandbox.path("marks.csv").exists());
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn a_contest_under_nohup_survives_a_hang_up() {
    let sandbox = with_maze();
    let mut command = sandbox.program("nohup");
    command.args("mazehost contest --mazes maze.txt --program".split(' '));
    Run::of(command.arg("sh -c 'kill -HUP $PPID; sleep 0.2; echo EE'")).exits(0);
}
