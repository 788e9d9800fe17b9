//! The modules of the library import one way.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn each_module_names_only_those_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(root.join("lib.rs")).unwrap();
    let modules: Vec<_> = lib
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert!(modules.len() > 10);
    for (place, module) in modules.iter().enumerate() {
        for file in sources(&root.join(module)) {
            let text = fs::read_to_string(&file).unwrap();
            let code: String = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
            for rest in code.split("crate::").skip(1) {
                let named = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(modules[..=place].contains(&named), "{} names `{named}`", file.display());
            }
            let prints = ["println!", "print!", "clap::"].into_iter().find(|word| code.contains(word));
            assert_eq!(prints, None, "{}", file.display());
        }
    }
}
