//! What release 1.0 promised. Its fixtures never change.

use std::path::Path;

use crate::support::{MAZEHOST, Sandbox, repository};

#[path = "../fixtures/release-1.0/program.rs"]
mod program;

fn with_fixtures() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in repository().join("host/tests/fixtures/release-1.0").read_dir().unwrap().flatten() {
        sandbox.copy(file.path(), file.file_name().to_str().unwrap());
    }
    sandbox
}

#[test]
fn stored_configs_and_mazes_open_whole() {
    let sandbox = with_fixtures();
    let hex = sandbox.read("maze.hex");
    for config in ["config.toml", "config.txt"] {
        let run = sandbox.run(config).exits(0);
        assert_eq!((run.stdout.as_str(), run.stderr.lines().count()), (hex.as_str(), 1), "{}", run.stderr);
    }
    for format in
        ["hex", "json", "csv", "ascii", "unicode", "micromouse", "blocks", "num --entry 1,0 --exit 9,6"]
    {
        assert_eq!(sandbox.stdout(&format!("convert maze.{format}")), hex, "{format}");
    }
    assert_eq!(sandbox.run("convert maze.json --format json").json(), sandbox.shell("cat maze.json").json());
}

#[test]
fn a_data_set_is_made_again() {
    let sandbox = with_fixtures();
    let made = sandbox
        .run("batch --size 5x4 --seed 1 --count 12 --min-length 9 --unique --split a=0.5,b=0.5")
        .json_lines();
    for (index, stored) in sandbox.shell("cat data.jsonl").json_lines().iter().enumerate() {
        for (field, value) in stored.as_object().unwrap() {
            assert_eq!(made[index][field], *value);
        }
    }
}

#[test]
fn every_flag_and_json_field_is_still_there() {
    let sandbox = with_fixtures();
    for (command, flags) in sandbox.read("flags.txt").lines().map(|line| line.split_once(": ").unwrap()) {
        let help = sandbox.stdout(&format!("{command} --help"));
        for flag in flags.split(' ') {
            assert!(help.split([' ', ',', '[', '\n']).any(|word| word == flag), "{command} {flag}");
        }
    }
    for (command, fields) in sandbox.read("fields.txt").lines().map(|line| line.split_once(": ").unwrap()) {
        let object = &sandbox.run(command).json_lines()[0];
        assert!(fields.split(' ').all(|field| object.get(field).is_some()), "{command}");
    }
}

#[test]
fn a_program_on_the_public_api_still_works() {
    assert_eq!(program::run(Path::new(MAZEHOST)).unwrap(), with_fixtures().read("maze.hex"));
}
