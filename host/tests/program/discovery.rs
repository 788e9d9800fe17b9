//! How a name finds its plugin file.

use std::collections::HashSet;
use std::os::unix::fs::PermissionsExt;

use mazehost::{Isolation, Maze};

use crate::support::hex::Hex;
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

#[test]
fn the_first_folder_with_the_name_wins() {
    let sandbox = Sandbox::new();
    let folders = ["named", "listed", "plugins", "data/mazehost/plugins", "prefix/lib/mazehost/plugins"];
    for folder in folders {
        sandbox.copy(build::plugin("kruskal"), &format!("{folder}/libdfs.so"));
    }
    sandbox.shell(&format!("mkdir prefix/bin; cp '{MAZEHOST}' prefix/bin")).exits(0);
    let run = || {
        Run::of(
            sandbox
                .program(sandbox.path("prefix/bin/mazehost"))
                .args(["--plugins", "named"])
                .env("MAZEHOST_PLUGINS", "absent:listed"),
        )
    };
    for folder in folders {
        run().exits(0).says(&format!("{folder}/libdfs.so)"));
        std::fs::remove_file(sandbox.path(folder).join("libdfs.so")).unwrap();
    }
    run().exits(0).says("dfs (bundled)");
}

#[test]
fn names_ignore_case_spaces_and_dashes() {
    let sandbox = Sandbox::new();
    sandbox
        .copy(build::plugin("kruskal"), "plugins/libMy_Own.so")
        .copy(build::plugin("kruskal"), "plugins/library.so");
    let expected = sandbox.stdout("--seed 1 --algo kruskal");
    for name in ["my-own", "MYOWN", "my own", "library", "plugins/libMy_Own.so"] {
        assert_eq!(Run::of(sandbox.command("--seed 1 --algo").arg(name)).exits(0).stdout, expected, "{name}");
    }
    sandbox.run("--algo Backtracker").says("dfs (bundled)");
    sandbox
        .copy(build::plugin("dfs"), "plugins/my-own.so")
        .run("--algo myown")
        .refuses("plugins/libMy_Own.so and plugins/my-own.so are both");
}

#[test]
fn a_world_writable_file_nearby_is_skipped_until_trusted() {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("kruskal"), "plugins/dfs.so");
    std::fs::set_permissions(sandbox.path("plugins/dfs.so"), PermissionsExt::from_mode(0o666)).unwrap();
    sandbox.run("").exits(0).says("`--plugins plugins` would trust it").says("dfs (bundled)");
    sandbox.run("--plugins plugins").exits(0).says("dfs (plugins/dfs.so)");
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
        &serde_json::json!({ "name": "bad", "source": "plugins/bad.so", "error": "it is not a shared library" })
    );
    assert_eq!(
        (&entry("dfs")["source"], &entry("good")["options"][1]["max"]),
        (&"bundled".into(), &1000.into())
    );
    let table =
        sandbox.run("algos").prints("ERROR: it is not a shared library").prints("--opt odds=1").stdout;
    assert!(!table.contains('\x1b'));
}
