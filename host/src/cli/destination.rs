//! Where a command writes its maze, and in which formats.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::output::{self, Output};
use crate::config::Settings;
use crate::draw::STEP_CAP;
use crate::format::{Subject, Writer};
use crate::geometry::Shape;
use crate::{Error, Format, Maze, Result};

pub(super) struct Destination {
    path: PathBuf,
    pub format: Format,
}

impl Destination {
    /// Checks all that can be checked before there is a maze.
    pub fn new(path: &Path, shape: Shape, settings: &Settings) -> Result<Self> {
        // A config's format is for the config's own output, so it gives way to a flag's extension.
        let is_overruled = settings.has_flag("output_file")
            && !settings.has_flag("format")
            && implied_format(path).is_some();
        let chosen = settings.format.filter(|_| !is_overruled);
        let format = chosen.map_or_else(|| Format::for_path(path), Ok).map_err(Error::refused)?;
        format.vet(shape, &settings.style)?;
        if format.is_binary() {
            output::refuse_terminal(path, format)?;
        }
        let destination = Self { path: path.into(), format };
        destination.files().try_for_each(|(path, _)| output::vet(&path, &settings.inputs()))?;
        Ok(destination)
    }

    fn name(&self) -> String {
        let name = self.path.file_name().filter(|_| !output::is_stdout(&self.path));
        name.map_or_else(|| format!("maze.{}", self.format), |name| name.to_string_lossy().into_owned())
    }

    /// The companion, if there is one and it has a folder to go in, and then the file itself.
    fn files(&self) -> impl Iterator<Item = (PathBuf, Writer)> {
        let companion = self.format.companion(&self.name()).filter(|_| !output::is_stream(&self.path));
        let companion = companion.map(|(name, write)| (self.path.with_file_name(name), write));
        companion.into_iter().chain([(self.path.clone(), self.format.writer())])
    }

    /// Writes the files, which have yet to be committed.
    pub fn write(&self, maze: &Maze, settings: &Settings) -> Result<Vec<Output>> {
        let subject = Subject { maze, style: &settings.style, solver: settings.solver, name: &self.name() };
        self.files().map(|(path, write)| Output::with(&path, |out| write(subject, out))).collect()
    }
}

/// The format that the extension of `path` names, if it names one.
fn implied_format(path: &Path) -> Option<Format> {
    Format::named(path.extension()?.to_str()?).ok()
}

pub(super) struct Destinations(pub Vec<Destination>);

impl Destinations {
    /// The outputs of `settings`, or else stdout.
    pub fn new(shape: Shape, settings: &Settings, console: Console) -> Result<Self> {
        let paths = if settings.outputs.is_empty() { &["-".into()][..] } else { &settings.outputs };
        let all: Vec<_> =
            paths.iter().map(|path| Destination::new(path, shape, settings)).collect::<Result<_>>()?;
        for destination in all.iter().filter(|destination| output::is_stream(&destination.path)) {
            if let Some((name, _)) = destination.format.companion(&destination.name()) {
                console.warn_each(&[format!(
                    "{name} is left out, as it can only go beside a file; name one with `-o`"
                )]);
            }
        }
        for Destination { path, format } in &all {
            if implied_format(path).is_some_and(|implied| implied != *format) {
                console.warn_each(&[format!(
                    "{} is written as {format}, since `format` says so",
                    path.display()
                )]);
            }
        }
        let mut files = HashSet::new();
        if let Some((path, _)) = all
            .iter()
            .flat_map(Destination::files)
            .find(|(path, _)| !output::is_stream(path) && !files.insert(path.clone()))
        {
            return Err(Error::refused(format!(
                "two outputs would be written to {}; rename one",
                path.display()
            )));
        }
        Ok(Self(all))
    }

    pub fn includes_stdout(&self) -> bool {
        self.0.iter().any(|destination| output::is_stdout(&destination.path))
    }

    /// How many steps of the carving to record, if any format shows them.
    pub fn step_cap(&self) -> Option<usize> {
        self.0.iter().any(|destination| destination.format.is_animated()).then_some(STEP_CAP)
    }

    pub fn describe(&self) -> String {
        let files = self.0.iter().flat_map(Destination::files);
        files.map(|(path, _)| output::describe(&path)).collect::<Vec<_>>().join(", ")
    }

    /// Writes every file before any of them replaces an earlier one.
    pub fn write(&self, maze: &Maze, settings: &Settings) -> Result<()> {
        let outputs: Vec<_> =
            self.0.iter().map(|destination| destination.write(maze, settings)).collect::<Result<_>>()?;
        outputs.into_iter().flatten().try_for_each(Output::commit)
    }
}
