//! A config file.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::{BadLine, Key, RawSetting, key_value, toml_file};
use crate::formats::InputFormat;
use crate::maze::AnyMaze;
use crate::problem::{Error, Problem, Result};
use crate::text::{decode, printable, read_at_most};

const MOST_BYTES: u64 = 1 << 20;

/// The text of a config: TOML if its name ends in `.toml`, and else `KEY=VALUE` lines.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct ConfigFile {
    /// Its name, which chooses the syntax and stands in messages.
    pub path: PathBuf,
    /// What it says.
    pub text: String,
}

impl ConfigFile {
    /// Reads a file in UTF-8, UTF-16 or Windows-1252.
    ///
    /// # Errors
    ///
    /// If it can't be read, is past 1 MiB, or is not plain text.
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let shown = printable(&name.to_string());
        let bytes = File::open(path)
            .and_then(|file| read_at_most(file, MOST_BYTES))
            .map_err(|error| Error::io(format!("read the config {name}"), error))?
            .ok_or_else(|| {
                Problem::past_limit(format!("{shown} is past the limit of 1 MiB for a config"))
                    .remedy("is it the right file?")
            })?;
        let text = decode(&bytes).into_owned();
        if text.contains('\0') || text.starts_with("{\\rtf") {
            return Err(Problem::bad_value(format!("{shown} is not plain text"))
                .remedy("save the config as a plain text file")
                .into());
        }
        Ok(Self { path: path.into(), text })
    }

    /// Whether this file is a maze that was given in place of a config. Reading a maze as a config mostly
    /// raises problems, but not if each of its rows starts with `#`, and so passes for a comment.
    pub(super) fn is_maze(&self, has_problems: bool) -> bool {
        holds_maze(&self.text) && (has_problems || is_solvable_map(&self.text))
    }

    pub(super) fn parse(&self) -> (Vec<RawSetting>, Vec<BadLine>) {
        let is_toml = self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        if is_toml { toml_file::parse(&self.text) } else { key_value::parse(&self.text) }
    }
}

/// Whether `text` is a maze and not a config. One that sets any key is a config, even if its comments hold
/// a drawing.
pub fn holds_maze(text: &str) -> bool {
    !holds_settings(text) && InputFormat::detect(text).is_some()
}

/// Whether a line of `text` sets a key of a config.
pub fn holds_settings(text: &str) -> bool {
    let sets_a_key =
        |line: &str| line.split_once(['=', ':']).is_some_and(|(key, _)| Key::named(key.trim()).is_some());
    text.lines().any(sets_a_key)
}

/// Whether `text` is a maze with a solution, and has no words. A config of mere comments is not.
fn is_solvable_map(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).all(|word| word.chars().count() < 2)
        && AnyMaze::read(text.as_bytes()).is_ok_and(|maze| maze.solution().is_some())
}
