//! This crate's own files, which `mazehost plugin new` and `plugin update` write out beside a plugin.

/// The version of this crate, and so of the ABI.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The C header.
pub const C_HEADER: &str = include_str!("../include/mazehost_plugin.h");

/// The C file that makes a plugin into a `.wasm`.
pub const C_WASM: &str = include_str!("../include/mazehost_wasm.c");

macro_rules! sources {
    ($($path:literal)*) => {
        &[
            ("Cargo.toml", MANIFEST),
            // An author's `cargo fmt` would otherwise make every file look edited to `plugin update`.
            ("rustfmt.toml", "disable_all_formatting = true\n"),
            $((concat!("src/", $path), include_str!($path))),*
        ]
    };
}

/// Each path in an author's copy of the crate, and its contents. The copy has no unit tests, and
/// no trace of this module, whose missing file would stop `cargo fmt`.
pub fn crate_files() -> impl Iterator<Item = (&'static str, String)> {
    const THIS_MODULE: &str = "#[cfg(feature = \"source\")]\n#[doc(hidden)]\npub mod source;\n";
    CRATE.iter().map(|&(path, text)| {
        let code = text.split_once("\n#[cfg(test)]\nmod tests {").map_or(text, |(code, _)| code);
        (path, code.replace(THIS_MODULE, ""))
    })
}

const CRATE: &[(&str, &str)] = sources! {
    "abi.rs" "add_on.rs" "dir.rs" "exchange.rs" "export.rs" "extras.rs" "generator.rs" "item.rs" "job.rs"
    "layout.rs" "lib.rs" "macros.rs" "memory.rs" "options.rs" "rng.rs" "run.rs" "sets.rs" "stop.rs"
    "union_find.rs" "wasm/guest.rs" "wasm/incoming.rs" "wasm/mod.rs" "wasm/outgoing.rs"
    "grid/bits.rs" "grid/captions.rs" "grid/cell.rs" "grid/ends.rs" "grid/floor.rs" "grid/hints.rs"
    "grid/items.rs" "grid/linked.rs" "grid/marks.rs" "grid/mod.rs" "grid/rows.rs" "grid/scan.rs"
    "grid/walk.rs" "grid/walls.rs"
    "harness/board.rs" "harness/brief.rs" "harness/cases.rs" "harness/conformance.rs" "harness/drawing.rs"
    "harness/graft.rs" "harness/info.rs" "harness/item_rules.rs" "harness/join.rs" "harness/linked.rs"
    "harness/links.rs" "harness/locks.rs" "harness/log.rs" "harness/malformed.rs" "harness/mod.rs"
    "harness/passages.rs" "harness/pieces.rs" "harness/plugin.rs" "harness/prune.rs" "harness/replay.rs"
    "harness/rooms.rs" "harness/samples.rs" "harness/size.rs" "harness/threads.rs" "harness/tile_map.rs"
    "harness/tree.rs" "harness/trial.rs" "harness/trial_ends.rs" "harness/verify.rs" "harness/violation.rs" "harness/whole.rs"
};

/// The real manifest leans on the workspace, and is rewritten when the crate is packaged.
const MANIFEST: &str = concat!(
    "[package]\nname = \"mazehost-plugin-api\"\nversion = \"",
    env!("CARGO_PKG_VERSION"),
    r#""
edition = "2024"
rust-version = "1.95"
license = "MIT OR Apache-2.0"

[features]
check = []

[dependencies]
rand_core = "0.10"

[target.'cfg(not(target_family = "wasm"))'.dependencies]
abi_stable = { version = "0.11.3", default-features = false }

[lints.rust]
unexpected_cfgs = "allow"
"#
);

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use super::*;

    fn files_below(path: PathBuf) -> Vec<PathBuf> {
        match path.read_dir() {
            Ok(entries) => entries.flat_map(|entry| files_below(entry.unwrap().path())).collect(),
            Err(_) => vec![path],
        }
    }

    #[test]
    fn every_source_file_but_this_one_is_listed() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut unlisted = files_below(root.join("src"));
        unlisted.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
        unlisted.retain(|file| CRATE.iter().all(|(listed, _)| root.join(listed) != *file));
        assert_eq!(unlisted, [root.join("src/source.rs")]);
    }
}
