//! `mazehost plugin update`, and what a scaffold holds.

use std::collections::BTreeMap;

use crate::plugin_grids::assert_alike_on_other_grids;
use crate::support::{Run, Sandbox, build};

const API: &str = "old-rust/mazehost-plugin-api";

/// Each file below `folder` with its text, and each folder with none.
fn tree(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for name in sandbox.list(folder) {
        let path = format!("{folder}/{name}");
        if sandbox.path(&path).is_dir() {
            files.extend(
                tree(sandbox, &path).into_iter().map(|(below, text)| (format!("{name}/{below}"), text)),
            );
            files.insert(name, String::new());
        } else {
            files.insert(name, sandbox.read(&path));
        }
    }
    files
}

fn with_scaffolds() -> Sandbox {
    let sandbox = Sandbox::new();
    build::unpack_old_scaffolds(&sandbox);
    sandbox.run("plugin new new-rust").exits(0);
    sandbox.run("plugin new new-c --lang c").exits(0);
    sandbox
}

#[test]
fn a_scaffold_of_the_first_release_gets_todays_api_and_nothing_else() {
    let sandbox = with_scaffolds();
    for (language, ours, tests_say) in
        [("rust", "mazehost-plugin-api", "conforms ... ok"), ("c", "mazehost_", "PASSED")]
    {
        let old = format!("old-{language}");
        let mut expected = tree(&sandbox, &old);
        expected.retain(|path, _| !path.starts_with(ours));
        expected.extend(
            tree(&sandbox, &format!("new-{language}")).into_iter().filter(|(path, _)| path.starts_with(ours)),
        );

        let run = sandbox.run(&format!("plugin update {old}")).exits(0).says("from plugin API 1.0.0 to 1.");
        assert_eq!(run.stderr.contains("removed 12 files"), language == "rust", "{}", run.stderr);
        assert!(tree(&sandbox, &old) == expected, "{:?}", tree(&sandbox, &old).keys());
        sandbox.run(&format!("plugin update {old}")).exits(0).says("is up to date");

        build::lend_lock_file(&sandbox.path(&old));
        let mut make = sandbox.program("make");
        // MinGW has no `cc`, and an update leaves the Makefile alone.
        if cfg!(windows) {
            make.arg("CC=gcc");
        }
        let run = Run::of(build::sharing_target(&mut make).args(["-C", &old, "test"]));
        assert!(!run.exits(0).prints(tests_say).stderr.contains("warning"));
    }

    // Neither source names a direction, so the update alone has given them the other grids.
    sandbox
        .copy(build::outside_crate(&sandbox.path("old-rust"), "libmaze_old_rust.so"), "plugins/old-rust.so");
    sandbox.shell("cp old-c/lib* plugins/old-c.so").exits(0);
    assert_alike_on_other_grids(&sandbox, ["old-rust", "old-c"]);
}

#[test]
fn edits_to_the_api_are_kept_aside_and_the_authors_files_stay() {
    let sandbox = with_scaffolds();
    sandbox.write(&format!("{API}/src/host/mine.rs"), "mine").write(&format!("{API}/NOTES"), "notes");
    sandbox.write(&format!("{API}/src/rng.rs"), "edited").write(&format!("{API}/src/host/log.rs"), "stale");
    sandbox.write(&format!("{API}/src/job.rs"), "in the way").write("old-rust/before-update/x", "earlier");
    sandbox.write(
        &format!("{API}/src/dir.rs"),
        sandbox.read(&format!("{API}/src/dir.rs")).replace('\n', "\r\n"),
    );
    sandbox.run("plugin update old-rust").exits(0).says("src/rng.rs was edited");
    let mut kept = tree(&sandbox, "old-rust/before-update-2/mazehost-plugin-api/src");
    kept.remove("host");
    let expected = [("host/log.rs", "stale"), ("job.rs", "in the way"), ("rng.rs", "edited")];
    assert_eq!(kept, expected.map(|(path, text)| (path.into(), text.into())).into());
    assert_eq!(sandbox.list(&format!("{API}/src/host")), ["mine.rs"]);
    assert_eq!(sandbox.read(&format!("{API}/NOTES")), "notes");

    let header = sandbox.read("new-c/mazehost_plugin.h");
    for (edited, backups) in [
        (format!("/* mine */\n{header}"), "before-update"),
        (format!("{header}/* mine */\n"), "before-update-2"),
    ] {
        sandbox.write("new-c/mazehost_plugin.h", &edited).run("plugin update new-c").exits(0);
        assert_eq!(sandbox.read(&format!("new-c/{backups}/mazehost_plugin.h")), edited);
        assert_eq!(sandbox.read("new-c/mazehost_plugin.h"), header);
    }
    // Only its stamp shows that this one, which differs from today's, has nothing to keep.
    sandbox
        .write("new-c/mazehost_plugin.h", header.replace('\n', "\r\n"))
        .run("plugin update new-c")
        .exits(0)
        .says("wrote 1 file");
    assert!(!sandbox.path("new-c/before-update-3").exists());
}

#[test]
fn update_refuses_what_is_no_scaffold_or_is_newer_and_changes_nothing() {
    let sandbox = with_scaffolds();
    let raise =
        |path: &str, from: &str, to: &str| sandbox.write(path, sandbox.read(path).replacen(from, to, 1));
    raise("new-rust/mazehost-plugin-api/Cargo.toml", "version = \"1.", "version = \"1.10");
    raise("new-c/mazehost_plugin.h", "ABI 1.", "ABI 2.");
    sandbox.write("other/Cargo.toml", "[package]").write("odd/mazehost_plugin.h", "int mine;");
    let before = tree(&sandbox, ".");
    for (folder, words) in [
        ("new-rust", "newer than this program's"),
        ("new-c", "newer than this program's"),
        ("other", "name a folder that `mazehost plugin new` made"),
        ("odd", "does not say which plugin API it is"),
        ("missing", "cannot open the folder missing"),
        ("maze.hex", "cannot open the folder maze.hex"),
    ] {
        sandbox.run(&format!("plugin update {folder}")).refuses(words);
    }
    assert!(tree(&sandbox, ".") == before);
}

#[test]
fn a_scaffold_holds_only_what_its_author_needs() {
    let sandbox = with_scaffolds();
    for (path, text) in tree(&sandbox, "new-rust/mazehost-plugin-api") {
        assert!(
            !path.contains("mazehost_plugin.h") && !text.contains("#[test]") && !text.contains("mod source"),
            "{path}"
        );
    }
    assert_eq!(
        sandbox.list("new-c"),
        [".gitignore", "Makefile", "README.md", "mazehost_plugin.h", "mazehost_wasm.c", "new_c.c"]
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs symlinks")]
fn update_refuses_a_link_and_changes_nothing() {
    let sandbox = Sandbox::new();
    build::unpack_old_scaffolds(&sandbox);
    sandbox.shell(&format!("mkdir linked; ln -s ../{API} linked/mazehost-plugin-api")).exits(0);
    let before = tree(&sandbox, ".");
    sandbox.run("plugin update linked").refuses("is a link");
    assert!(tree(&sandbox, ".") == before);
}
