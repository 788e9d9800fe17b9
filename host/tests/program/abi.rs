//! The ABI can grow, and refuses what it cannot call.

use std::fs;
use std::path::{Path, PathBuf};

use mazehost_plugin_api::source;

use crate::containment::assert_contained;
use crate::plugin_grids::assert_only_squares;
use crate::support::{Run, Sandbox, build, repository};

#[track_caller]
fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} to replace");
    text.replacen(from, to, 1)
}

/// Builds the plugin that has a frozen copy of the 1.0 definitions, with one edit to one file.
fn frozen(sandbox: &Sandbox, name: &str, edit: Option<(&str, &str, &str)>) -> PathBuf {
    for file in ["Cargo.toml", "src/lib.rs", "src/abi.rs"] {
        let text = fs::read_to_string(repository().join("host/tests/fixtures/abi-1.0").join(file))
            .unwrap()
            .replace("\"frozen\"", &format!("\"{name}\""));
        let text = edit
            .filter(|edit| edit.0 == file)
            .map_or_else(|| text.clone(), |(_, from, to)| edited(&text, from, to));
        sandbox.write(&format!("{name}/{file}"), text);
    }
    build::outside_crate(&sandbox.path(name), &format!("lib{name}.so"))
}

/// Writes today's plugin API with a method appended and its minor version raised.
fn write_later_api(sandbox: &Sandbox) {
    for (path, text) in source::crate_files() {
        let text = match path {
            "Cargo.toml" => edited(&text, "version = \"1.", "version = \"1.10"),
            "src/abi.rs" => edited(
                &text,
                "}\n\npub type BoxedAlgorithm",
                "fn lucky_number(&self) -> u32 { 7 }\n}\n\npub type BoxedAlgorithm",
            ),
            _ => text,
        };
        sandbox.write(&format!("api/{path}"), text);
    }
}

#[test]
fn a_plugin_of_the_first_release_runs_in_todays_host_and_in_a_later_one() {
    let sandbox = Sandbox::new();
    sandbox.copy(frozen(&sandbox, "frozen", None), "plugins/old.so");
    assert_eq!(sandbox.stdout("--algo old --size 3x2 --opt teeth=west"), "957\nC57\n\n0,0\n2,1\nSEE\n");
    assert_only_squares(&sandbox, "old", "it was built for square cells only");

    write_later_api(&sandbox);
    let manifest = "[package]\nname = 'later_host'\nedition = '2024'\n[dependencies]\nmazehost-plugin-api.path = '../api'\nabi_stable = { version = '0.11', default-features = false }";
    sandbox.write("host/Cargo.toml", manifest).write(
        "host/src/main.rs",
        r#"use abi_stable::{StableAbi, abi_stability::abi_checking::check_layout_compatibility};
        use mazehost_plugin_api::abi::ModuleRef;
        fn main() {
            let header = abi_stable::library::lib_header_from_path(std::env::args().nth(1).unwrap().as_ref()).unwrap();
            assert!(check_layout_compatibility(header.layout().unwrap(), ModuleRef::LAYOUT).is_ok());
            let algorithm = unsafe { header.unchecked_layout::<ModuleRef>() }.unwrap().algorithm()();
            print!("{}, {}", algorithm.summary(), algorithm.lucky_number());
        }"#,
    );
    let later_host = build::outside_crate(&sandbox.path("host"), "later_host");
    let run = Run::of(sandbox.program(later_host).arg(sandbox.path("plugins/old.so")));
    assert_eq!(run.exits(0).stdout, "Frozen at 1.0, 7");
}

#[test]
fn a_plugin_of_a_later_release_runs_in_todays_host() {
    let sandbox = Sandbox::new();
    write_later_api(&sandbox);
    sandbox.write("new/Cargo.toml", build::plugin_manifest("later_plugin", &sandbox.path("api")));
    sandbox.copy(repository().join("host/templates/rust/lib.rs"), "new/src/lib.rs");
    sandbox.copy(build::outside_crate(&sandbox.path("new"), "liblater_plugin.so"), "plugins/new.so");
    sandbox.run("plugin check new").exits(0);
}

#[test]
fn the_scaffolds_of_the_first_release_give_the_maze_that_they_gave_then() {
    let sandbox = Sandbox::new();
    build::unpack_old_scaffolds(&sandbox);
    // The scaffold's own manifest has test dependencies that this workspace may not have downloaded.
    let api = sandbox.path("old-rust/mazehost-plugin-api");
    sandbox.write("rust/Cargo.toml", build::plugin_manifest("old_scaffold", &api));
    sandbox.copy(sandbox.path("old-rust/src/lib.rs"), "rust/src/lib.rs");
    sandbox.copy(build::outside_crate(&sandbox.path("rust"), "libold_scaffold.so"), "plugins/old-rust.so");
    build::old_c_scaffold(&sandbox, "old-c");
    for name in ["old-rust", "old-c"] {
        assert_eq!(sandbox.stdout(&format!("--algo {name} {}", build::OLD_MAZE)), sandbox.read("maze.hex"));
        assert_only_squares(&sandbox, name, "`mazehost plugin update` and a rebuild");
    }
}

/// Builds a host that knows only the frozen 1.0 definitions.
fn old_host(sandbox: &Sandbox) -> PathBuf {
    for file in ["abi-1.0/src/abi.rs", "old-host/Cargo.toml", "old-host/main.rs"] {
        sandbox.write(file, build::fixture(file));
    }
    build::outside_crate(&sandbox.path("old-host"), "old_host")
}

#[test]
fn a_host_of_the_first_release_runs_todays_plugins_unless_they_need_more() {
    let sandbox = Sandbox::new();
    let host = old_host(&sandbox);
    let run = |plugin: &Path| Run::of(sandbox.program(&host).arg(plugin).args(["9", "7", "3"]));
    let template = |path: &str| fs::read_to_string(repository().join("host/templates").join(path)).unwrap();
    let rust = template("rust/lib.rs");

    let hinting = edited(&rust, "grid.show_cursor(cell)", "grid.show_popped(cell)");
    sandbox.copy(build::rust_source(&sandbox, "hinting", &hinting), "plugins/in-rust.so");
    build::c_source(&sandbox, "cc", "in-c", &edited(&template("c/plugin.c"), "MH_CURSOR", "MH_POPPED"));
    for name in ["in-rust", "in-c"] {
        let today = sandbox.stdout(&format!("--algo {name} --size 9x7 --seed 3 --mask none"));
        let then = run(&sandbox.path(format!("plugins/{name}.so"))).exits(0).stdout;
        assert_eq!(then, today[..=today.find("\n\n").unwrap()]);
    }

    let refusal = "it needs plugin ABI 1.1, and this host has 1.0; upgrade mazehost";
    for (name, from, to) in [
        ("needs_exit", "let mut heading", "grid.exit(); let mut heading"),
        ("needs_loops", "const SUMMARY", "const MAY_MAKE_LOOPS: bool = true; const SUMMARY"),
        ("needs_farthest", "const SUMMARY", "const EXIT_IS_FARTHEST: bool = true; const SUMMARY"),
        ("needs_text", "&[OptionSpec::", r#"&[OptionSpec::text("a", "b", "c"), OptionSpec::"#),
    ] {
        run(&build::rust_source(&sandbox, name, &edited(&rust, from, to))).exits(3).says(refusal);
    }
    run(&build::plugin("cave"))
        .exits(3)
        .says("needs plugin ABI 1.2 to make a tile map, and this host has 1.0");
    build::c_source(&sandbox, "cc", "coins", &template("c/add_on.c"));
    run(&sandbox.path("plugins/coins.so"))
        .exits(3)
        .says("needs plugin ABI 1.2 to be an add-on, and this host has 1.0");
    build::c_source(&sandbox, "cc", "twin", &build::fixture("twin.c"));
    run(&sandbox.path("plugins/twin.so")).exits(3).says(refusal);
}

#[test]
fn another_major_or_a_changed_layout_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.copy(frozen(&sandbox, "major_two", Some(("Cargo.toml", "1.0.0", "2.0.0"))), "plugins/bad.so");
    assert_contained(&sandbox, "", "built for plugin ABI 2.0.0");
    sandbox
        .copy(frozen(&sandbox, "wider", Some(("src/abi.rs", "entry: u32", "entry: u64"))), "plugins/bad.so");
    assert_contained(&sandbox, "", "its ABI layout differs").says("entry");
}
