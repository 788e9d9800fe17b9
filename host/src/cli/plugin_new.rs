//! `mazehost plugin new`

use std::fs;
use std::path::PathBuf;

use mazehost_core::text::{quoted, shell_flag, shell_word};
use mazehost_core::{Error, Result};

use super::Status;
use super::api_copy::Language;
use super::console::Console;
use crate::wording::usage;

/// Write a small working plugin, in a new folder, to start from
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazehost plugin new spiral\n  mazehost plugin new spiral --lang c\n  mazehost plugin new coins --add-on"
)]
pub(super) struct Args {
    /// The name of the plugin, and of the folder
    name: PathBuf,

    /// The language to write it in
    #[arg(long, value_enum, ignore_case = true, default_value = "rust")]
    lang: Language,

    /// Start an add-on, which is handed a finished maze, in place of an algorithm
    #[arg(long)]
    add_on: bool,
}

pub(super) fn run(Args { name: folder, lang, add_on }: &Args, console: Console) -> Result<Status> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    if !name.starts_with(|c: char| c.is_ascii_alphanumeric())
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    {
        return Err(usage(format!("{} won't do as a name; use letters, digits, `-` and `_`", quoted(&name))));
    }
    if folder.symlink_metadata().is_ok() {
        return Err(usage(format!("{} already exists; choose another name, or remove it", folder.display())));
    }
    for (path, contents) in files(&name, *lang, *add_on) {
        let path = folder.join(path);
        let written =
            fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, contents));
        written.map_err(|error| {
            let _ = fs::remove_dir_all(folder);
            Error::io(format!("write {}", path.display()), error)
        })?;
    }
    console.say(&format!("Created {}. Next:", folder.display()));
    let plugins = shell_flag("--plugins", folder);
    let flag = if *add_on { "--add" } else { "--algo" };
    for step in [
        format!("make -C {}", shell_word(folder)),
        format!("mazehost plugin check {name} {plugins}"),
        format!("mazehost view {flag} {name} {plugins}"),
    ] {
        console.say(&format!("  {step}"));
    }
    if cfg!(windows) && which::which("make").is_err() {
        console.note("make is not on the PATH; the manual's docs/systems.md says how to build without it");
    }
    Ok(Status::Done)
}

/// The path and the contents of each file of a new plugin.
fn files(name: &str, language: Language, is_add_on: bool) -> Vec<(PathBuf, String)> {
    let snake_name = name.replace('-', "_");
    let c_file = format!("{snake_name}.c");
    let [rust, c, readme] = if is_add_on {
        [
            include_str!("../../templates/rust/add_on.rs"),
            include_str!("../../templates/c/add_on.c"),
            include_str!("../../templates/README-add-on.md.in"),
        ]
    } else {
        [
            include_str!("../../templates/rust/lib.rs"),
            include_str!("../../templates/c/plugin.c"),
            include_str!("../../templates/README.md.in"),
        ]
    };
    let (templates, reference) = match language {
        Language::Rust => (
            vec![
                ("src/lib.rs", rust),
                ("Cargo.toml", include_str!("../../templates/rust/Cargo.toml.in")),
                ("Makefile", include_str!("../../templates/rust/Makefile")),
            ],
            "`cargo doc --open -p mazehost-plugin-api` shows all that `Grid` and `Rng` offer.",
        ),
        Language::C => (
            vec![(c_file.as_str(), c), ("Makefile", include_str!("../../templates/c/Makefile"))],
            "`mazehost_plugin.h` describes the grid and its helpers.",
        ),
    };
    let (source_file, _) = templates[0];
    let blanks = [
        ("{{name}}", name),
        ("{{snake_name}}", &snake_name),
        ("{{extension}}", std::env::consts::DLL_EXTENSION),
        ("{{source}}", source_file),
        ("{{reference}}", reference),
    ];
    let fill = |template: &str| {
        blanks.iter().fold(template.to_owned(), |text, (blank, value)| text.replace(blank, value))
    };
    let common = [("README.md", readme), (".gitignore", "/target\n*.so\n*.dylib\n*.dll\n*.wasm\n")];
    let mut files = Vec::new();
    for (path, template) in templates.into_iter().chain(common) {
        files.push((path.into(), fill(template)));
    }
    for (path, text) in language.api_files() {
        files.push((path.into(), text));
    }
    files
}
