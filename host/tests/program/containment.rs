//! No plugin can take the host down.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use mazehost::{ErrorKind, Isolation, Maze};

use crate::support::hex::Hex;
use crate::support::system::{SEGFAULT, is_deserted, native, processes_in};
use crate::support::{MAZEHOST, Run, Sandbox, build, eventually};

/// Running `plugins/bad.so` must end in exit 3 and `cause`, and leave no trace.
#[track_caller]
pub fn assert_contained(sandbox: &Sandbox, arguments: &str, cause: &str) -> Run {
    let run = sandbox
        .write("maze.txt", "earlier")
        .run(&format!("--algo bad -o maze.txt {arguments}"))
        .exits(3)
        .says("plugins/bad.so")
        .says(cause);
    let own_lines = run.stderr.lines().filter(|&line| line != "hanging").count();
    assert!((2..=3).contains(&own_lines), "{}", run.stderr);
    assert_eq!((run.stdout.as_str(), sandbox.read("maze.txt").as_str()), ("", "earlier"));
    eventually("no process is left", || is_deserted(&sandbox.path("")));
    run
}

fn with_faulty() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("faulty"), "plugins/bad.so");
    sandbox
}

/// Starts the program, and returns once the plugin has printed its first line.
fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    // A shell that runs the tests in the background hands down an ignored SIGINT.
    let mut command = sandbox.program(if cfg!(target_os = "linux") { "env" } else { MAZEHOST });
    if cfg!(target_os = "linux") {
        command.args(["--default-signal=INT", MAZEHOST]);
    }
    let mut child = command
        .args(native(arguments).split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

#[test]
fn files_that_are_no_whole_library() {
    let sandbox = Sandbox::new();
    let library = fs::read(build::plugin("dfs")).unwrap();
    // A DLL may end in its symbols, which Windows doesn't miss.
    let nearly_all = if cfg!(windows) { library.len() / 4 } else { library.len() - 1 };
    let (foreign, system): (&[u8], _) =
        if cfg!(windows) { (b"\x7FELF", "for Linux") } else { (b"MZ", "for Windows") };
    let cases: [(&[u8], _); 6] = [
        (foreign, system),
        (b"#!/bin/sh", "not a shared library"),
        (b"", "empty"),
        (&library[..20], "truncated"),
        (&library[..5000], "truncated"),
        (&library[..nearly_all], "truncated"),
    ];
    for (bytes, cause) in cases {
        assert_contained(sandbox.write("plugins/bad.so", bytes), "", cause);
        assert_contained(&sandbox, "--in-process", cause);
    }
}

#[test]
fn faults_of_a_c_plugin() {
    let sandbox = Sandbox::new();
    let crash_on_load = if cfg!(windows) { "it crashed while loading" } else { "(SIGSEGV) while loading" };
    for (fault, arguments, cause) in [
        ("NO_ENTRY", "", "no plugin entry symbol"),
        ("MAJOR=2", "", "built for plugin ABI 2"),
        ("LAYOUT=2", "", "grid layout 2"),
        ("SIZE=16", "", "only 16 bytes"),
        ("CRASH_ON_LOAD", "", crash_on_load),
        ("HANG_ON_LOAD", "--timeout 0.3", "timed out"),
        ("SPIN", "--timeout 0.3", "--timeout SECONDS"),
        ("GIVE_UP", "", "no string left"),
        ("ONE_SIDED", "", "a one-sided wall at 1,1"),
    ] {
        build::c_plugin(fault, &sandbox.path("plugins/bad.so"));
        assert_contained(&sandbox, arguments, cause);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only the linker of Linux lets a symbol be missing")]
fn a_missing_symbol_is_named() {
    let sandbox = Sandbox::new();
    build::c_plugin("MISSING_SYMBOL", &sandbox.path("plugins/bad.so"));
    assert_contained(&sandbox, "", "undefined symbol: no_such_function");
}

#[test]
fn faults_of_a_rust_plugin() {
    let sandbox = with_faulty();
    for (fault, cause) in [
        ("panic", "faulty.rs"),
        ("panic --in-process", "the minotaur got me"),
        ("abort", "aborted"),
        ("segfault", SEGFAULT),
        ("overflow", "overflowed its stack"),
        ("exit", "called exit(0)"),
        ("hang --timeout 0.3", "timed out"),
        ("fork --timeout 0.3", "timed out"),
        ("cycle", "a cycle at"),
        ("unreached", "an unreached cell at 1,0"),
        ("border", "a breached border at 19,0"),
        ("mask", "a carved mask cell at 6,5"),
    ] {
        assert_contained(&sandbox, &format!("--seed 9 --opt fault={fault}"), cause).says("failed");
    }
}

#[test]
fn the_timeout_is_a_config_key_too() {
    let config = "WIDTH=9\nHEIGHT=9\nTIMEOUT=0.3\nOPTIONS.BAD.FAULT=hang";
    assert_contained(with_faulty().write("config.txt", config), "config.txt", "after 0.3 s");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs signals, and GNU env to reset them")]
fn ctrl_c_or_a_kill_takes_the_worker_and_its_children_along() {
    for (name, number) in [("INT", 2), ("KILL", 9)] {
        let sandbox = with_faulty();
        let mut host = start(&sandbox, "--algo bad --opt fault=fork --timeout 0 -o maze.txt");
        assert_eq!(processes_in(&sandbox.path("")), 3);
        sandbox.shell(&format!("kill -{name} {}", host.id())).exits(0);
        eventually("the host ends", || host.try_wait().unwrap().is_some());
        assert!(host.wait().unwrap().to_string().starts_with(&format!("signal: {number} ")));
        eventually("no process is left", || is_deserted(&sandbox.path("")));
        assert_eq!(sandbox.list("."), ["plugins"]);
    }
}

#[test]
fn what_a_plugin_prints_goes_to_stderr_and_is_made_safe() {
    let sandbox = with_faulty();
    build::c_plugin("PRINT", &sandbox.path("plugins/c.so"));
    for (arguments, chatter) in
        [("--algo bad --opt fault=print", r"chatter \u{1b}[2J on stdout"), ("--algo c", "chatter from C")]
    {
        Hex::parse(&sandbox.run(arguments).exits(0).says(chatter).stdout).assert_rules();
        Hex::parse(&sandbox.run(&format!("{arguments} --in-process")).exits(0).says("chatter").stdout)
            .assert_rules();
    }
}

#[test]
fn what_c_printed_just_before_a_crash_or_a_hang_is_kept() {
    let sandbox = Sandbox::new();
    build::c_plugin("PRINT_AND_CRASH", &sandbox.path("crash.so"));
    sandbox.run("--algo crash.so").exits(3).says("a whole line\nand half a line\nerror:");
    sandbox.run("--algo crash.so --in-process").says("a whole line\nand half a line");
    build::c_plugin("PRINT_AND_HANG", &sandbox.path("hang.so"));
    sandbox.run("--algo hang.so --timeout 1").exits(3).says("half a line\nerror:");
    // With no time limit, the unfinished line must come while the plugin still hangs.
    let mut host = start(&sandbox, "--algo hang.so --timeout 0");
    assert!(host.try_wait().unwrap().is_none());
    host.kill().unwrap();
    host.wait().unwrap();
}

#[test]
fn all_that_was_printed_comes_before_the_report_of_a_crash() {
    let sandbox = Sandbox::new();
    build::c_plugin("FLOOD_AND_CRASH", &sandbox.path("bad.so"));
    let run = sandbox.run("--algo bad.so --timeout 0").exits(3).says("line 20000\nerror:");
    assert_eq!(run.stderr.lines().filter(|line| line.starts_with("line ")).count(), 20000);
}

#[test]
fn an_unfinished_line_of_rust_comes_when_the_plugin_returns_or_panics() {
    let sandbox = with_faulty();
    sandbox.run("--algo bad --opt fault=mumble").exits(0).says("half a line");
    sandbox.run("--algo bad --opt fault=mumble-and-panic").exits(3).says("half a line\nerror:");
}

#[test]
fn overwriting_the_file_during_a_run_does_no_harm() {
    let sandbox = with_faulty();
    let host = start(&sandbox, "--algo bad --opt fault=slow --timeout 0");
    let overwritten = fs::write(sandbox.path("plugins/bad.so"), "gone");
    sandbox.write("go", "");
    assert_eq!(overwritten.is_err(), cfg!(windows), "Windows locks the file, and only Windows");
    Hex::parse(&Run::from(host.wait_with_output().unwrap()).exits(0).stdout).assert_rules();
}

#[test]
fn a_plugin_file_leaves_no_copy_behind() {
    let sandbox = with_faulty();
    fs::create_dir(sandbox.path("temporary")).unwrap();
    for (arguments, status) in
        [("", 0), ("--in-process", 0), ("--opt fault=segfault", 3), ("--opt fault=hang --timeout 1", 3)]
    {
        let mut command = sandbox.command(&format!("--algo bad {arguments}"));
        Run::of(command.envs(["TMPDIR", "TMP"].map(|name| (name, sandbox.path("temporary"))))).exits(status);
    }
    assert_eq!(sandbox.list("temporary"), [""; 0]);
}

#[test]
fn a_plugin_that_reads_stdin_finds_it_empty() {
    let run = with_faulty().run_with_stdin("--algo bad --opt fault=read", "").exits(0).says("read 0 bytes");
    Hex::parse(&run.stdout).assert_rules();
}

#[test]
fn a_run_opens_only_the_file_it_was_asked_for() {
    let sandbox = Sandbox::new();
    build::c_plugin("TATTLE_ON_LOAD", &sandbox.path("plugins/other.so"));
    build::c_plugin("CRASH_ON_LOAD", &sandbox.path("plugins/crash.so"));
    sandbox.run("--algo dfs").exits(0);
    sandbox.run("--algo unknown").exits(2);
    assert!(!sandbox.path("opened").exists());
    sandbox.run("algos").exits(0).prints("ERROR: it crashed").prints("A comb");
    assert!(sandbox.path("opened").exists());
}

#[test]
fn the_library_survives_a_crash_and_carries_on() {
    let builder = Maze::builder()
        .algorithm(build::plugin("faulty").to_str().unwrap())
        .option("fault", "abort")
        .option("odds", 2);
    let mut factory = builder.isolation(Isolation::Worker(MAZEHOST.into())).factory().unwrap();
    let outcomes: Vec<_> =
        (0..12).map(|seed| factory.make(seed).map(drop).map_err(|error| error.kind())).collect();
    assert!(outcomes.windows(2).any(|pair| pair == [Err(ErrorKind::Plugin), Ok(())]), "{outcomes:?}");
}
