//! Where a command writes its maze, and in which formats.

use std::path::{Path, PathBuf};

use super::output::{self, Output};
use crate::config::Settings;
use crate::draw::Style;
use crate::{Error, Format, Maze, Result};

pub(super) struct Destinations(pub Vec<(PathBuf, Format)>);

impl Destinations {
    /// The outputs of `settings`, or else stdout. They are checked now, before any work is done.
    pub fn new(settings: &Settings) -> Result<Self> {
        let paths = if settings.outputs.is_empty() { &["-".into()][..] } else { &settings.outputs };
        let vetted = paths.iter().map(|path| {
            output::vet(path, &inputs_of(settings))?;
            let format =
                settings.format.map_or_else(|| Format::for_path(path), Ok).map_err(Error::refused)?;
            Ok((path.clone(), format))
        });
        vetted.collect::<Result<_>>().map(Self)
    }

    pub fn includes_stdout(&self) -> bool {
        self.0.iter().any(|(path, _)| output::is_stdout(path))
    }

    pub fn describe(&self) -> String {
        self.0.iter().map(|(path, _)| output::describe(path)).collect::<Vec<_>>().join(", ")
    }

    /// Writes every file before any of them replaces an earlier one.
    pub fn write(&self, maze: &Maze, style: &Style) -> Result<()> {
        let outputs =
            self.0.iter().map(|(path, format)| Output::with(path, |out| format.write(maze, style, out)));
        outputs.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Output::commit)
    }
}

/// The files that a run reads, which it must not write.
pub(super) fn inputs_of(settings: &Settings) -> Vec<(&Path, &'static str)> {
    settings.file.iter().map(|file| (file.as_path(), "the config")).collect()
}
