//! `mazehost plugin update`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use mazehost_core::text::{counted, shell_word};
use mazehost_core::write::files;
use mazehost_core::{Error, Result};
use mazehost_plugin_api::source;

use super::Status;
use super::api_copy::{Authorship, C_WASM, CRATE_FOLDER, HEADER, Language, authorship};
use super::console::Console;
use crate::wording::usage;

/// Refresh a plugin's copy of the API, or its C header, and leave your own files alone
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazehost plugin update spiral")]
pub(super) struct Args {
    /// A folder that `mazehost plugin new` made
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

/// What an update has to do. Paths start from the plugin's folder.
struct Update {
    /// The API crate's folder, or the header.
    copy: &'static str,
    /// The version of the API before the update.
    from: [u32; 3],
    /// The version of the API after it.
    to: [u32; 3],
    /// The path and the new text of each file to write.
    write: Vec<(String, String)>,
    remove: Vec<String>,
    /// The files among `write` and `remove` that hold something of the author's.
    back_up: Vec<String>,
}

pub(super) fn run(Args { folder }: &Args, console: Console) -> Result<Status> {
    let is_there = |language: &Language| folder.join(language.version_file()).symlink_metadata().is_ok();
    fs::read_dir(folder).map_err(failed("open the folder", folder))?;
    let languages = [Language::Rust, Language::C].into_iter().filter(is_there);
    let updates = languages.map(|language| Update::new(folder, language)).collect::<Result<Vec<_>>>()?;
    if updates.is_empty() {
        return Err(usage(format!(
            "{} has neither {} nor {HEADER}; name a folder that `mazehost plugin new` made",
            folder.display(),
            Language::Rust.version_file(),
        )));
    }
    for update in &updates {
        update.carry_out(folder, console)?;
        console.say(&update.summary(folder));
    }
    if !updates.iter().all(Update::is_empty) {
        console.say(&format!("Next: make -C {}", shell_word(folder)));
    }
    Ok(Status::Done)
}

impl Update {
    fn new(folder: &Path, language: Language) -> Result<Self> {
        let copy = match language {
            Language::Rust => CRATE_FOLDER,
            Language::C => HEADER,
        };
        let wanted = language.api_files();
        let mut found = BTreeMap::new();
        read_all(folder, copy, &mut found)?;
        if copy == HEADER && folder.join(C_WASM).symlink_metadata().is_ok() {
            read_all(folder, C_WASM, &mut found)?;
        }

        let version_file = language.version_file();
        let (_, ours) = wanted.iter().find(|(path, _)| *path == version_file).expect("each copy has one");
        let to = language.version_in(ours).expect("it states its version");
        let from = found.get(&version_file).and_then(|text| language.version_in(text)).ok_or_else(|| {
            usage(format!(
                "{} does not say which plugin API it is; restore it, or take it from a new `mazehost plugin new`",
                folder.join(&version_file).display()
            ))
        })?;
        if from > to {
            return Err(usage(format!(
                "{} is plugin API {}, which is newer than this program's {}; upgrade mazehost",
                folder.join(copy).display(),
                dotted(from),
                source::VERSION
            )));
        }

        let mut write = Vec::new();
        let mut back_up = Vec::new();
        for (path, text) in wanted {
            match found.remove(&path) {
                Some(old) if old == text => continue,
                Some(old) if authorship(&path, &old) != Authorship::Mazehost => back_up.push(path.clone()),
                _ => {}
            }
            write.push((path, text));
        }
        // What is left is no part of the new API. It is removed, unless it is the author's own.
        found.retain(|path, text| authorship(path, text) != Authorship::Author);
        let edited = found.iter().filter(|(path, text)| authorship(path, text) == Authorship::Edited);
        back_up.extend(edited.map(|(path, _)| path.clone()));
        Ok(Self { copy, from, to, write, remove: found.into_keys().collect(), back_up })
    }

    fn is_empty(&self) -> bool {
        self.write.is_empty() && self.remove.is_empty()
    }

    /// Changes the files. Each changes whole, so running the command again finishes an update that was cut
    /// short.
    fn carry_out(&self, folder: &Path, console: Console) -> Result<()> {
        let backups = unused_backup_folder(folder);
        for path in &self.back_up {
            let file = folder.join(path);
            let backup = backups.join(path);
            let bytes = fs::read(&file).map_err(failed("read", &file))?;
            files::save(&backup, |out| out.write_all(&bytes))?;
            console.warn(format!(
                "{} was edited, so your version is kept as {}",
                file.display(),
                backup.display()
            ));
        }
        for (path, text) in &self.write {
            files::save(&folder.join(path), |out| out.write_all(text.as_bytes()))?;
        }
        for path in &self.remove {
            let file = folder.join(path);
            fs::remove_file(&file).map_err(failed("remove", &file))?;
            // Folders that are now empty go too. This stops at the first that still holds something.
            let _ = file.ancestors().skip(1).try_for_each(fs::remove_dir);
        }
        Ok(())
    }

    fn summary(&self, folder: &Path) -> String {
        let copy = folder.join(self.copy);
        let from = dotted(self.from);
        let to = dotted(self.to);
        if self.is_empty() {
            return format!("{} is up to date, at plugin API {to}", copy.display());
        }
        let count = |files| counted(files, "file");
        let versions = if from == to {
            format!("to plugin API {to}")
        } else {
            format!("from plugin API {from} to {to}")
        };
        let removed = match self.remove.len() {
            0 => String::new(),
            stale => format!(", and removed {} that it no longer has", count(stale)),
        };
        format!("Updated {} {versions}: wrote {}{removed}", copy.display(), count(self.write.len()))
    }
}

/// A folder for backups that does not exist yet, so that those of an earlier update are kept.
fn unused_backup_folder(folder: &Path) -> PathBuf {
    let mut backups = folder.join("before-update");
    let mut number = 1;
    while backups.symlink_metadata().is_ok() {
        number += 1;
        backups = folder.join(format!("before-update-{number}"));
    }
    backups
}

/// Adds the text of the file at `path`, or of each file below it that could be part of the API.
fn read_all(folder: &Path, path: &str, found: &mut BTreeMap<String, String>) -> Result<()> {
    let place = folder.join(path);
    let kind = place.symlink_metadata().map_err(failed("read", &place))?.file_type();
    if kind.is_symlink() {
        return Err(usage(format!(
            "{} is a link, and an update would change what it leads to; put a copy in its place",
            place.display()
        )));
    }
    if kind.is_dir() {
        for entry in fs::read_dir(&place).map_err(failed("read", &place))? {
            let name = entry.map_err(failed("read", &place))?.file_name();
            let belongs = |name: &&str| match path {
                CRATE_FOLDER => ["Cargo.toml", "rustfmt.toml", "src"].contains(name),
                // Hidden files are passed over, as an editor's lock file may be a link, which is refused.
                _ => !name.starts_with('.'),
            };
            if let Some(name) = name.to_str().filter(belongs) {
                read_all(folder, &format!("{path}/{name}"), found)?;
            }
        }
    } else if kind.is_file() {
        let bytes = fs::read(&place).map_err(failed("read", &place))?;
        found.insert(path.into(), String::from_utf8_lossy(&bytes).into_owned());
    }
    Ok(())
}

fn failed(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::io(format!("{action} {}", path.display()), error)
}

fn dotted([major, minor, patch]: [u32; 3]) -> String {
    format!("{major}.{minor}.{patch}")
}
