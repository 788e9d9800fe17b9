//! The invariants of `docs/architecture.md` that can be read off the source.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The files of the module at `path`.
fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// The text of `file`, without its comments.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.split_inclusive('\n').filter(|line| !line.trim().starts_with("//")).collect()
}

/// Each file of the library by its path under `src`, with its code up to its tests.
fn library() -> Vec<(PathBuf, String)> {
    let without_tests = |file: &Path| code(file).split("mod tests {").next().unwrap().to_owned();
    let sources = files(&root()).into_iter().filter(|file| !file.ends_with("tests.rs"));
    sources.map(|file| (file.strip_prefix(root()).unwrap().to_owned(), without_tests(&file))).collect()
}

/// Each line that has one of `words`, after the name of its file. Files under `except` are left out.
fn lines_with(words: &[&str], except: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for (file, code) in library() {
        if !except.iter().any(|allowed| file.starts_with(allowed)) {
            let lines = code.lines().filter(|line| words.iter().any(|word| line.contains(word)));
            found.extend(lines.map(|line| format!("{}: {}", file.display(), line.trim())));
        }
    }
    found
}

#[track_caller]
fn assert_nowhere(words: &[&str], except: &[&str]) {
    assert_eq!(lines_with(words, except), [""; 0]);
}

#[test]
fn each_module_names_only_those_above_it() {
    let lib = code(&root().join("lib.rs"));
    let modules: Vec<_> = lib
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert!(modules.len() > 10);
    for (place, module) in modules.iter().enumerate() {
        for file in files(&root().join(module)) {
            for rest in code(&file).split("crate::").skip(1) {
                let named = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(modules[..=place].contains(&named), "{} names `{named}`", file.display());
            }
        }
    }
}

#[test]
fn the_library_prints_nothing() {
    assert_nowhere(&["println!", "print!", "clap::"], &[]);
}

#[test]
fn few_places_outside_the_grids_test_which_grid_it_is() {
    let variants: Vec<_> =
        mazehost_core::GridKind::ALL.iter().map(|kind| format!("GridKind::{kind:?}")).collect();
    let mut words = vec!["is_square", ".as_square()", ".rings()"];
    words.extend(variants.iter().map(String::as_str));
    let tests = lines_with(&words, &["maze/grids"]);
    assert!(tests.len() < 25, "ask the grid instead: {tests:#?}");
    // What is left is for squares: their quick twins, and the formats that hold nothing else.
    assert_nowhere(&variants[1..].iter().map(String::as_str).collect::<Vec<_>>(), &["maze/grids"]);
}

#[test]
fn settings_are_named_by_their_constants() {
    let by_string = ["set", "Set", "Unset", "Raise", "Lower"].map(|name| format!("Remedy::{name}(\""));
    assert_nowhere(&by_string.each_ref().map(String::as_str), &[]);
    assert_nowhere(&[".about(\""], &[]);
}

#[test]
fn only_help_and_commands_for_a_shell_name_flags() {
    assert_nowhere(
        &["\"--{", "\"--grid", " --", "`--"],
        &["config/keys.rs", "write/command.rs", "backend/trial_boards.rs"],
    );
}

#[test]
fn only_the_list_of_bundled_algorithms_names_one() {
    let plugins = root().join("../../plugins").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let crates = plugins.filter(|plugin| plugin.join("Cargo.toml").exists());
    let names: Vec<_> =
        crates.map(|plugin| format!("{:?}", plugin.file_name().unwrap().to_str().unwrap())).collect();
    assert!(names.len() > 10);
    // A solver is called `bfs` too, a kind of item `treasure`, a format `micromouse`, and a type of option `picture`.
    assert_nowhere(
        &names.iter().map(String::as_str).collect::<Vec<_>>(),
        &[
            "backend/bundled.rs",
            "solve/solver.rs",
            "draw/emblem.rs",
            "formats",
            "backend/option_descriptions.rs",
        ],
    );
}
