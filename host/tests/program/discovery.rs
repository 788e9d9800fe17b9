//! How a name finds its plugin file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use mazehost::{Isolation, Maze};

use crate::support::hex::Hex;
use crate::support::system::native;
use crate::support::{ADD_ONS, MAZEHOST, Run, Sandbox, build, repository, shipped};

#[test]
fn a_plugin_built_outside_the_workspace_runs_in_the_unchanged_binary() {
    let sandbox = Sandbox::new();
    sandbox
        .write("comb/Cargo.toml", build::plugin_manifest("outside_comb", &repository().join("plugin-api")))
        .write(
            "comb/src/lib.rs",
            r#"use mazehost_plugin_api::*;
        struct Comb;
        impl Generator for Comb {
            const SUMMARY: &str = "A comb";
            fn carve(grid: &mut Grid, _: &mut Rng, _: &Options) {
                for cell in grid.cells().skip(1) {
                    grid.carve(cell, grid.neighbours(cell).earliest().unwrap());
                }
            }
        }
        export!(Comb);"#,
        );
    sandbox.run("--algo comb").refuses("unknown algorithm");
    sandbox.copy(build::outside_crate(&sandbox.path("comb"), "liboutside_comb.so"), "plugins/libcomb.so");
    assert_eq!(sandbox.stdout("--algo comb --size 3x2"), "913\nEEE\n\n0,0\n2,1\nEES\n");
}

#[test]
fn one_process_loads_many_plugins_and_keeps_them_apart() {
    let folder = build::plugin("dfs").parent().unwrap().to_owned();
    let mut mazes = HashSet::new();
    for name in shipped() {
        let bundled = Maze::builder().algorithm(&name).seed(1);
        let maze = bundled.clone().plugins(&folder).build().unwrap();
        assert_eq!(maze, bundled.build().unwrap());
        assert_eq!(
            maze,
            bundled.plugins(&folder).isolation(Isolation::Worker(MAZEHOST.into())).build().unwrap()
        );
        assert!(mazes.insert(maze.to_hex()), "{name} gave another plugin's maze");
    }
}

fn copy_of_program(sandbox: &Sandbox, folder: &str) -> PathBuf {
    // Had this process written it, a child that another test starts might hold it open, and it couldn't run.
    let mut copy = sandbox.program("bash");
    Run::of(copy.args(["-c", r#"mkdir -p "$1" && cp "$0" "$1""#, MAZEHOST, folder])).exits(0);
    sandbox.path(folder).join(Path::new(MAZEHOST).file_name().unwrap())
}

#[test]
fn the_first_folder_with_the_name_wins() {
    let sandbox = Sandbox::new();
    let mut folders = vec!["named", "listed", "plugins"];
    // Only on Linux can a variable move the user's data folder.
    if cfg!(target_os = "linux") {
        folders.push("data/mazehost/plugins");
    }
    folders.extend(["prefix/bin/plugins", "prefix/lib/mazehost/plugins"]);
    for folder in &folders {
        sandbox.copy(build::plugin("kruskal"), &format!("{folder}/libdfs.so"));
    }
    let program = copy_of_program(&sandbox, "prefix/bin");
    let listed = std::env::join_paths(["absent", "listed"]).unwrap();
    let run =
        || Run::of(sandbox.program(&program).args(["--plugins", "named"]).env("MAZEHOST_PLUGINS", &listed));
    for folder in folders {
        run().exits(0).says(&format!("{folder}/libdfs.so)"));
        std::fs::remove_file(sandbox.path(format!("{folder}/libdfs.so"))).unwrap();
    }
    run().exits(0).says("dfs, seed");
}

#[test]
fn a_line_of_success_has_a_path_only_for_a_plugin_that_is_not_shipped() {
    let sandbox = Sandbox::new();
    for folder in ["plugins", "mine"] {
        sandbox.copy(build::plugin("prim"), &format!("{folder}/libprim.so"));
    }
    sandbox.copy(build::plugin("keys"), "plugins/libkeys.so").copy(build::plugin("prim"), "plugins/own.so");
    for (arguments, line) in [
        ("--algo prim --add keys", "prim + keys, seed 1"),
        ("--algo prim --block 16", "prim, seed 1"),
        ("batch --count 2 --algos prim,own,dfs --add keys", "prim, own (plugins/own.so), dfs + keys, seed 1"),
        ("--algo own --block 16", "own (plugins/own.so), seed 1"),
        ("--algo prim --plugins mine", "prim (mine/libprim.so), seed 1"),
    ] {
        sandbox.run(&format!("{arguments} --seed 1")).exits(0).says(line);
    }
}

#[test]
fn names_ignore_case_spaces_and_dashes() {
    let sandbox = Sandbox::new();
    sandbox
        .copy(build::plugin("kruskal"), "plugins/libMy_Own.so")
        .copy(build::plugin("kruskal"), "plugins/library.so");
    let expected = sandbox.stdout("--seed 1 --algo kruskal");
    for name in ["my-own", "MYOWN", "my own", "library", "plugins/libMy_Own.so"] {
        assert_eq!(
            Run::of(sandbox.command("--seed 1 --algo").arg(native(name))).exits(0).stdout,
            expected,
            "{name}"
        );
    }
    sandbox.run("--algo Backtracker").says("dfs, seed");
    sandbox
        .copy(build::plugin("dfs"), "plugins/my-own.so")
        .run("--algo myown")
        .refuses("plugins/libMy_Own.so and plugins/my-own.so are both");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix's file modes")]
fn a_world_writable_file_nearby_is_skipped_until_trusted() {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("kruskal"), "plugins/dfs.so");
    sandbox.shell("chmod 666 plugins/dfs.so").exits(0);
    sandbox.run("").exits(0).says("`--plugins plugins` would trust it").says("dfs, seed");
    sandbox.run("--plugins plugins").exits(0).says("dfs (plugins/dfs.so)");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix's file modes")]
fn a_file_beside_the_program_is_trusted_as_far_as_the_program_is() {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("kruskal"), "my download/plugins/dfs.so");
    copy_of_program(&sandbox, "my download");
    sandbox.shell("ln -s 'my download/mazehost' link; ./link").exits(0).says("my download/plugins/dfs.so)");

    sandbox
        .shell("chmod 666 my*/plugins/*; ./link")
        .says("my download/plugins'` would trust it")
        .says("dfs, seed");
    sandbox.shell("cd my*; ./mazehost").says("`--plugins plugins` would trust it").says("dfs, seed");
    // So are all the files on a memory stick.
    sandbox.shell("chmod 777 my*/mazehost; ./link").says("my download/plugins/dfs.so)");
    let run = sandbox.shell("cd my*; ./mazehost").says("dfs (plugins/dfs.so)");
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
}

#[test]
fn a_library_of_another_system_is_called_that() {
    let sandbox = Sandbox::new();
    let (file, signature, system) = if cfg!(windows) {
        ("libmine.dylib", &b"\xCF\xFA\xED\xFE"[..], "macOS")
    } else {
        ("mine.dll", &b"MZ"[..], "Windows")
    };
    sandbox.write(&format!("plugins/{file}"), signature).write(file, signature);
    sandbox.run("--algo mine").refuses(&format!("plugins/{file} is for another system")).says(".wasm");
    sandbox.run(&format!("--algo {file}")).exits(3).says(&format!("it was built for {system}"));
}

#[test]
fn one_bad_file_stops_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("plugins/bad.so", "not a library").copy(build::plugin("faulty"), "plugins/good.so");
    Hex::parse(&sandbox.stdout("--algo good")).assert_rules();
    let listed = sandbox.run("algos --json").exits(0).json_lines();
    let entry = |name: &str| listed.iter().find(|entry| entry["name"] == name).unwrap();
    assert_eq!(listed.len(), shipped().len() + ADD_ONS.len() + 2);
    assert_eq!(
        entry("bad"),
        &serde_json::json!({ "name": "bad", "source": Path::new("plugins").join(native("bad.so")), "error": "it is not a shared library" })
    );
    assert_eq!(
        (&entry("dfs")["source"], &entry("good")["options"][1]["max"]),
        (&"bundled".into(), &1000.into())
    );
    let table =
        sandbox.run("algos").prints("ERROR: it is not a shared library").prints("--opt odds=1").stdout;
    assert!(!table.contains('\x1b'));
}

#[test]
fn a_folder_in_place_of_a_plugin_is_called_that() {
    let sandbox = Sandbox::new();
    sandbox
        .copy(build::plugin("dfs"), "river/libriver.so")
        .run("plugin check river/")
        .refuses("name the file, as in river/libriver.so");
}
