//! What each release promised. Their fixtures never change.

use std::path::Path;

use crate::support::{MAZEHOST, Run, Sandbox, build, repository};

#[path = "../fixtures/release-1.0/program.rs"]
mod program;
#[path = "../fixtures/release-1.1/program.rs"]
mod program_1_1;

// It names every public item of that release, and so stops compiling if one disappears or changes.
#[path = "../fixtures/public-api/1.1.rs"]
#[rustfmt::skip]
mod public_api_1_1;

fn with_fixtures(release: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for file in
        repository().join(format!("host/tests/fixtures/release-{release}")).read_dir().unwrap().flatten()
    {
        sandbox.copy(file.path(), file.file_name().to_str().unwrap());
    }
    sandbox
}

#[test]
fn stored_configs_and_mazes_open_whole() {
    let sandbox = with_fixtures("1.0");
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
    let sandbox = with_fixtures("1.0");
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
    for release in ["1.0", "1.1"] {
        assert_flags_and_fields(&with_fixtures(release));
    }
}

fn assert_flags_and_fields(sandbox: &Sandbox) {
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
    assert_eq!(program::run(Path::new(MAZEHOST)).unwrap(), with_fixtures("1.0").read("maze.hex"));
}

#[test]
fn the_json_of_every_grid_is_made_again_and_opens_whole() {
    let sandbox = with_fixtures("1.1");
    for (file, arguments) in sandbox.read("made.txt").lines().map(|line| line.split_once(": ").unwrap()) {
        let stored = sandbox.shell(&format!("cat {file}")).json_lines();
        let read = (stored.len() == 1).then(|| format!("convert {file} --format json"));
        for command in read.iter().map(String::as_str).chain([arguments]) {
            let made = sandbox.run(command).exits(0).json_lines();
            assert_eq!(made.len(), stored.len());
            for (made, stored) in made.iter().zip(&stored) {
                assert!(
                    stored.as_object().unwrap().iter().all(|(field, value)| made[field] == *value),
                    "{command}"
                );
            }
        }
    }
}

/// Its Rust plugin has a frozen copy of the API, and uses all that ABI 1.1 added.
#[test]
fn plugins_of_abi_1_1_still_give_their_mazes() {
    let sandbox = with_fixtures("1.1");
    Run::of(sandbox.program("tar").args(["-xzf", "plugins.tar.gz"])).exits(0);
    sandbox.copy(
        build::outside_crate(&sandbox.path("pinned-rust"), "libmaze_pinned_rust.so"),
        "plugins/pinned-rust.so",
    );
    build::old_c_scaffold(&sandbox, "pinned-c");
    for (arguments, expected) in
        sandbox.read("plugins.txt").lines().map(|line| line.split_once(": ").unwrap())
    {
        assert_eq!(sandbox.run(arguments).exits(0).json()["path"].to_string(), expected, "{arguments}");
    }
    sandbox.run("--algo pinned-rust --opt refuse=never").refuses("declines this maze: never");
    sandbox.run("plugin update pinned-rust").exits(0);
}
