//! The settings of one run of the program.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::keys::Key;
use super::merge::Merger;
use super::{Given, key_value, toml_file};
use crate::draw::Style;
use crate::error::{Cause, Problem};
use crate::plugin::Catalog;
use crate::read::Reader;
use crate::solve::Solver;
use crate::text::{decode, read_at_most};
use crate::{Error, Factory, Format, MazeBuilder, Place, Result};

const CONFIG_LIMIT: u64 = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub maze: MazeBuilder,
    pub outputs: Vec<PathBuf>,
    pub format: Option<Format>,
    pub style: Style,
    pub solver: &'static Solver,
    pub animate: bool,
    /// Seconds a step, or `None` to fit the animation into a few seconds.
    pub render_delay: Option<f64>,
    /// Whether the command makes mazes. If not, no plugin may be opened.
    pub generates: bool,
    /// Whether a config need not give the size, as the command has it from elsewhere.
    pub is_size_optional: bool,
    /// The config file, if one was read.
    pub file: Option<PathBuf>,
    /// Where each key that was given came from: a line of the config, or `None` for a flag.
    pub(super) places: HashMap<String, Option<String>>,
}

impl Settings {
    /// The defaults of a command that needs no size from a config.
    pub fn sizeless() -> Self {
        Self { is_size_optional: true, ..Self::default() }
    }

    /// Merges `flags` over the config over `base`.
    pub fn load(
        mut base: Self,
        config: Option<&Path>,
        flags: Vec<Given>,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        base.maze.catalog = Catalog::usual();
        let text = config.map(read_config).transpose()?;
        Self::parse(base, config.zip(text.as_deref()), flags, warnings)
    }

    /// As [`load`](Self::load), given the config's name and its text.
    pub fn parse(
        mut base: Self,
        config: Option<(&Path, &str)>,
        flags: Vec<Given>,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let (given, bad_lines) = match config {
            Some((path, text))
                if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) =>
            {
                toml_file::parse(text)
            }
            Some((_, text)) => key_value::parse(text),
            None => Default::default(),
        };
        base.file = config.map(|(path, _)| path.into());
        let (settings, mut problems) = Merger::new(base, warnings).merge(given, bad_lines, flags);
        if problems.is_empty() {
            return Ok(settings);
        }
        if let Some((path, _)) = config.filter(|(_, text)| holds_maze(text)) {
            return Err(Error::refused(format!(
                "{} is a maze and not a config; pass it to `mazehost view`, `solve` or `convert`",
                path.display()
            )));
        }
        // Errors come all at once, so those that need the settings as a whole are sought too.
        let is_grid_unknown = problems.iter().any(|problem| {
            ["", "width", "height", "size"].contains(&problem.key.as_str()) || problem.key.starts_with("mask")
        });
        if settings.generates
            && let Err(Cause::Settings(more)) = settings.factory().map(drop).map_err(|error| *error.0)
        {
            let needs_grid = |problem: &Problem| {
                ["width", "height", "entry", "exit", "mask"].contains(&problem.key.as_str())
            };
            problems.extend(more.into_iter().filter(|problem| !(is_grid_unknown && needs_grid(problem))));
        }
        problems.sort_by_key(|problem| problem.place.as_ref()?.rsplit(':').next()?.parse::<usize>().ok());
        Err(Cause::Settings(problems).into())
    }

    /// Whether the user set `key`, in a flag or in the config.
    pub fn has(&self, key: &str) -> bool {
        self.places.contains_key(key)
    }

    pub fn has_flag(&self, key: &str) -> bool {
        self.places.get(key).is_some_and(Option::is_none)
    }

    /// The files that a run reads, and so must not write, each with its role.
    pub fn inputs(&self) -> Vec<(&Path, &'static str)> {
        let mask = self.maze.mask.file().map(|file| (file, "the mask"));
        self.file.iter().map(|file| (file.as_path(), "the config")).chain(mask).collect()
    }

    /// For a command that writes something other than the config's own maze.
    pub fn drop_outputs_of_config(&mut self) {
        if !self.has_flag("output_file") {
            self.outputs.clear();
        }
        if !self.has_flag("format") {
            self.format = None;
        }
    }

    /// These settings at another size. An exit that was named as the far corner stays in the corner.
    pub fn resized(&self, (width, height): (usize, usize)) -> Self {
        let mut settings = self.clone();
        let corner = Place::At(self.maze.width as i64 - 1, self.maze.height as i64 - 1);
        if self.maze.exit == corner && (width, height) != (self.maze.width, self.maze.height) {
            settings.maze.exit = Place::Corner;
        }
        (settings.maze.width, settings.maze.height) = (width, height);
        settings
    }

    pub fn factory(&self) -> Result<Factory> {
        self.maze.factory().map_err(|error| self.locate(error))
    }

    /// Adds to each problem the line of the config that caused it.
    pub fn locate(&self, mut error: Error) -> Error {
        if let Cause::Settings(problems) = &mut *error.0 {
            for problem in problems {
                problem.place = self.places.get(&problem.key).cloned().flatten();
            }
        }
        error
    }
}

/// Whether `text` is a maze and not a config, whose comments might hold a drawing.
pub(crate) fn holds_maze(text: &str) -> bool {
    let sets_a_key =
        |line: &str| line.split_once(['=', ':']).is_some_and(|(key, _)| Key::named(key.trim()).is_some());
    !text.lines().any(sets_a_key) && Reader::detect(text).is_some()
}

fn read_config(path: &Path) -> Result<String> {
    let bytes = File::open(path)
        .and_then(|file| read_at_most(file, CONFIG_LIMIT))
        .map_err(|error| Error::io(format!("read the config {}", path.display()), error))?;
    let bytes = bytes.ok_or_else(|| {
        Error::refused(format!(
            "{} is past the limit of 1 MiB for a config; is it the right file?",
            path.display()
        ))
    })?;
    let text = decode(&bytes);
    if text.contains('\0') || text.starts_with("{\\rtf") {
        return Err(Error::refused(format!(
            "{} is not plain text; save the config as a plain text file",
            path.display()
        )));
    }
    Ok(text.into_owned())
}
