//! `mazehost plugin new` and `mazehost plugin check`

use crate::support::hex::Hex;
use crate::support::{Run, Sandbox, build, shipped};

#[test]
fn both_scaffolds_build_pass_their_tests_and_give_the_same_maze() {
    let sandbox = Sandbox::new();
    sandbox.run("plugin new in-rust").exits(0).says("make -C in-rust");
    sandbox.run("plugin new in-c --lang c").exits(0);
    build::lend_lock_file(&sandbox.path("in-rust"));
    for folder in ["in-rust", "in-c"] {
        for (goals, words) in
            [(&[][..], ".so"), (&["test"], if folder == "in-c" { "PASSED" } else { "conforms ... ok" })]
        {
            let mut make = sandbox.program("make");
            build::sharing_target(&mut make)
                .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
                .args(["-C", folder])
                .args(goals);
            let run = Run::of(&mut make).exits(0).prints(words);
            assert!(!run.stderr.contains("warning"), "{}", run.stderr);
        }
    }
    sandbox
        .copy(sandbox.path("in-rust/libin_rust.so"), "plugins/libin_rust.so")
        .copy(sandbox.path("in-c/libin_c.so"), "plugins/libin_c.so");
    let maze = sandbox.stdout("--algo in-rust --seed 3 --opt straight=0.8");
    Hex::parse(&maze).assert_rules();
    assert_eq!(sandbox.stdout("--algo in-c --seed 3 --opt straight=0.8"), maze);
    assert_ne!(sandbox.stdout("--algo in-c --seed 3"), maze);
}

#[test]
fn new_refuses_a_bad_name_and_an_existing_folder() {
    let sandbox = Sandbox::new();
    sandbox.run("plugin new what?").refuses("use letters, digits");
    sandbox.write("mine/notes", "keep").run("plugin new mine").refuses("already exists");
    assert_eq!(sandbox.list("mine"), ["notes"]);
}

#[test]
fn every_shipped_algorithm_passes_the_check() {
    for name in shipped() {
        Sandbox::new()
            .run(&format!("plugin check {name}"))
            .exits(0)
            .prints("PASSED")
            .prints("dead ends: 0.")
            .prints("ns a cell")
            .prints("growth:");
    }
}

#[test]
fn a_failure_is_the_smallest_case_drawn_and_as_a_command() {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("faulty"), "bad.so");
    for (fault, size, reason) in [
        ("cycle", "2x2", "a cycle"),
        ("mask", "3x1", "a carved mask cell"),
        ("segfault", "2x1", "segmentation fault"),
    ] {
        let run = sandbox
            .run(&format!("plugin check bad.so --opt fault={fault}"))
            .exits(1)
            .prints(reason)
            .prints("+---+")
            .prints("!!!");
        let command = run.stdout.lines().find(|line| line.starts_with("  mazehost")).unwrap();
        assert!(command.contains(&format!("--size {size}")), "{command}");
        sandbox.shell(command).exits(3).says(reason);
    }
}

#[test]
fn the_check_catches_stray_randomness_and_a_log_that_does_not_replay() {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("faulty"), "bad.so").write("empty.so", "");
    build::c_plugin("UNLOGGED", &sandbox.path("unlogged.so"));
    sandbox.run("plugin check bad.so --opt fault=unseeded").exits(1).prints("two different mazes");
    sandbox.run("plugin check unlogged.so").exits(1).prints("step log replays to a different maze");
    sandbox.run("plugin check empty.so").exits(1).prints("the file is empty");
    sandbox.run("plugin check nothing").refuses("unknown algorithm");
}

#[test]
fn options_are_checked_against_their_declarations() {
    let sandbox = Sandbox::new();
    let weighted = sandbox.stdout("--size 9x9 --seed 1 --algo prim --opt Weighted=yes");
    sandbox.write("c.toml", "width = 9\nheight = 9\nseed = 1\nalgo = 'prims'\n[options.prim]\nweighted = true\nwieghted = 1\n[options.other]\nx = 1");
    assert_eq!(sandbox.run("c.toml").exits(0).says("did you mean `weighted`?").stdout, weighted);
    assert_ne!(sandbox.stdout("c.toml --opt weighted=false"), weighted);
    sandbox
        .run("--algo growing-tree --opt pick=best --opt mix=2")
        .refuses("use one of mixed, newest")
        .says("a number from 0.0 to 1.0");
    sandbox
        .write("c.txt", "WIDTH=9\nHEIGHT=9\nALGO=prim\nOPTIONS.PRIM.WEIGHTED=maybe")
        .run("c.txt")
        .refuses("c.txt:4: options.prim.weighted");
}
