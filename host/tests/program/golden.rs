//! The same seed gives the same bytes, in every release. A released golden file never changes.

use crate::support::hex::Hex;
use crate::support::{Sandbox, build, repository, shipped_plugins};

/// A golden file is made of `$ ARGUMENTS` lines, each followed by what it prints.
fn check(name: &str, sandbox: &Sandbox) {
    let golden = std::fs::read_to_string(repository().join(format!("host/tests/golden/{name}.txt"))).unwrap();
    let cases: Vec<_> = golden.split("$ ").skip(1).map(|case| case.split_once('\n').unwrap()).collect();
    assert!(cases.len() > 1);
    for (arguments, expected) in cases {
        let assert_rules = if name == "dungeon" { Hex::assert_rules_with_rooms } else { Hex::assert_rules };
        // Items, several exits and tile maps need JSON.
        if expected.starts_with('{') {
            sandbox.run_with_stdin("check -", expected).exits(0);
        } else {
            assert_rules(&Hex::parse(expected));
        }
        for place in ["", "--in-process"] {
            assert_eq!(sandbox.stdout(&format!("{arguments} {place}")), expected, "{arguments} {place}");
        }
    }
}

#[test]
fn bundled_algorithms_and_the_hosts_own_choices_are_pinned() {
    for name in shipped_plugins().iter().map(String::as_str).chain(["host", "outlines", "blocks"]) {
        check(name, &Sandbox::new());
    }
}

#[test]
fn plugin_files_give_the_same_bytes() {
    for name in shipped_plugins() {
        let sandbox = Sandbox::new();
        sandbox.copy(build::plugin(&name), &format!("plugins/{name}.so"));
        sandbox.run("algos").prints(&format!("plugins/{name}.so"));
        check(&name, &sandbox);
    }
}

#[test]
fn windows_are_pinned() {
    let golden = include_str!("../golden/windows.txt");
    for (arguments, expected) in golden.split("$ ").skip(1).map(|case| case.split_once('\n').unwrap()) {
        assert_eq!(Sandbox::new().stdout(arguments), expected, "{arguments}");
    }
}

/// Each case of this file has the entry, the exit and the passages of its JSON.
#[test]
fn the_mazes_of_other_grids_are_pinned() {
    let golden = include_str!("../golden/grids.txt");
    let sandbox = Sandbox::new();
    for (arguments, expected) in golden.split("$ ").skip(1).map(|case| case.split_once('\n').unwrap()) {
        let maze = sandbox.run(arguments).json();
        let pinned = serde_json::json!([maze["entry"], maze["exit"], maze["passages"]]);
        assert_eq!(pinned.to_string(), expected.trim(), "{arguments}");
    }
}
