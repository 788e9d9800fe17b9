//! What each release promised. Their fixtures never change.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{MAZEHOST, Run, Sandbox, build, repository};

#[path = "../fixtures/release-1.0/program.rs"]
mod program;
#[path = "../fixtures/release-1.1/program.rs"]
mod program_1_1;
#[path = "../fixtures/release-1.2/program.rs"]
#[rustfmt::skip]
mod program_1_2;

// Each names every public item of its release, and so stops compiling if one disappears or changes.
#[path = "../fixtures/public-api/1.1.rs"]
#[rustfmt::skip]
mod public_api_1_1;
#[path = "../fixtures/public-api/1.2.rs"]
#[rustfmt::skip]
mod public_api_1_2;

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
    for release in ["1.0", "1.1", "1.2"] {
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
fn stored_json_is_made_again_and_opens_whole() {
    for release in ["1.1", "1.2"] {
        assert_json_is_made_again(&with_fixtures(release));
    }
}

fn assert_json_is_made_again(sandbox: &Sandbox) {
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

#[test]
fn the_handout_and_the_contest_maze_of_1_2_are_made_again_and_open_whole() {
    let sandbox = with_fixtures("1.2");
    assert_eq!(sandbox.stdout("convert handout.json --handout"), sandbox.read("handout.hex"));
    assert_eq!(
        sandbox.run("convert handout.hex --handout --format json").json(),
        sandbox.shell("cat handout.json").json()
    );
    assert_eq!(sandbox.stdout("convert contest.maz"), sandbox.read("contest.hex"));
    sandbox.run("--algo micromouse --seed 1 --format maz -o again.maz").exits(0);
    assert_eq!(sandbox.bytes("again.maz"), sandbox.bytes("contest.maz"));
}

/// Each line has the seed and the length of each puzzle.
#[test]
fn the_books_of_1_2_have_the_same_puzzles() {
    let sandbox = with_fixtures("1.2");
    for (arguments, expected) in sandbox.read("books.txt").lines().map(|line| line.split_once(": ").unwrap())
    {
        let puzzles = sandbox.run(&format!("book {arguments} --seed 1 --json")).exits(0).json_lines();
        let pinned: Value = puzzles.iter().map(|puzzle| json!([puzzle["seed"], puzzle["length"]])).collect();
        assert_eq!(pinned.to_string(), expected, "{arguments}");
    }
}

/// `pond` chooses its ends, takes a picture, makes a tile map and places an item, and `sign` is an add-on.
fn assert_mazes_of_1_2(sandbox: &Sandbox, pond: &str, sign: &str) {
    for (arguments, expected) in
        sandbox.read("plugins.txt").lines().map(|line| line.split_once(": ").unwrap())
    {
        let arguments = format!("{} --add {sign} --seed 1 --format json", arguments.replace("POND", pond));
        let maze = sandbox.run(&arguments).exits(0).json();
        let walls = maze.get("walls").unwrap_or(&maze["passages"]);
        let pinned = json!([maze["entry"], maze["exit"], walls, maze["items"]]);
        assert_eq!(pinned, serde_json::from_str::<Value>(expected).unwrap(), "{arguments}");
    }
}

#[test]
fn modules_that_were_built_on_1_2_still_give_their_mazes() {
    assert_mazes_of_1_2(&with_fixtures("1.2"), "pond.wasm", "sign.wasm");
}

/// Each folder has a frozen copy of the API or of the header.
#[test]
fn plugins_of_abi_1_2_still_give_their_mazes_and_can_be_updated() {
    let sandbox = with_fixtures("1.2");
    Run::of(sandbox.program("tar").args(["-xzf", "plugins.tar.gz"])).exits(0);
    for name in ["pond", "sign"] {
        // Cargo would take a build of today's API for this copy, if both have one version and one profile.
        let manifest = format!("{name}-rust/Cargo.toml");
        let own_profile = "\n[profile.dev.package.mazehost-plugin-api]\ncodegen-units = 1\n";
        sandbox.write(&manifest, sandbox.read(&manifest) + own_profile);
        let built =
            build::outside_crate(&sandbox.path(format!("{name}-rust")), &format!("libmaze_{name}_rust.so"));
        sandbox.copy(built, &format!("plugins/{name}-rust.so"));
        build::old_c_scaffold(&sandbox, &format!("{name}-c"));
    }
    for language in ["rust", "c"] {
        assert_mazes_of_1_2(&sandbox, &format!("pond-{language}"), &format!("sign-{language}"));
        sandbox.run(&format!("plugin update pond-{language}")).exits(0);
    }
}
