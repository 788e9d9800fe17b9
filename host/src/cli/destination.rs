//! Where a command writes its maze, and in which formats.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::output::{self, Claims, Output};
use crate::config::Settings;
use crate::draw::STEP_CAP;
use crate::format::{Subject, Writer};
use crate::geometry::Size;
use crate::{Error, Format, Maze, Result};

pub(super) struct Destination {
    path: PathBuf,
    pub format: Format,
}

impl Destination {
    /// Checks all that can be checked before there is a maze.
    pub fn new(path: &Path, size: Size, settings: &Settings) -> Result<Self> {
        // A config's format is for the config's own output, so it gives way to a flag's extension.
        let is_overruled = settings.has_flag("output_file")
            && !settings.has_flag("format")
            && Format::implied_by(path).is_some();
        let chosen = settings.format.filter(|_| !is_overruled);
        let format = chosen.map_or_else(|| Format::for_path(path), Ok).map_err(Error::refused)?;
        format.vet(size, &settings.style)?;
        if format.is_binary() {
            output::refuse_terminal(path, format)?;
        }
        let destination = Self { path: path.into(), format };
        format.vet_name(&destination.name())?;
        Ok(destination)
    }

    pub fn claim(&self, claims: &mut Claims) -> Result<()> {
        self.files().try_for_each(|(path, _)| claims.add(&path))
    }

    /// The part of [`claim`](Self::claim) that is cheap enough for each of a great many files.
    pub fn spare_inputs(&self, claims: &Claims) -> Result<()> {
        self.files().try_for_each(|(path, _)| claims.spare_inputs(&path, path.metadata()).map(drop))
    }

    /// What a user should know of how the output will be written.
    pub fn warnings(&self, settings: &Settings) -> Vec<String> {
        let (Self { path, format }, mut warnings) = (self, Vec::new());
        if let Some((name, _)) = format.companion(&self.name()).filter(|_| output::is_stream(path)) {
            warnings.push(format!("{name} is left out, as it can only go beside a file; name one with `-o`"));
        }
        if Format::implied_by(path).is_some_and(|implied| implied != Ok(*format)) {
            warnings.push(format!("{} is written as {format}, since `format` says so", path.display()));
        }
        if settings.style.solution && format.misreads_solution() {
            warnings
                .push(format!("{format} is written without the solution, which mms would take for walls"));
        }
        warnings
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

pub(super) struct Destinations(pub Vec<Destination>);

impl Destinations {
    /// The outputs of `settings`, or else stdout. `maze_file` is an input besides those of the settings.
    pub fn new(
        size: Size,
        settings: &Settings,
        maze_file: Option<(&Path, &'static str)>,
        console: Console,
    ) -> Result<Self> {
        let paths = if settings.outputs.is_empty() { &["-".into()][..] } else { &settings.outputs };
        let all: Vec<_> =
            paths.iter().map(|path| Destination::new(path, size, settings)).collect::<Result<_>>()?;
        let mut claims = Claims::new(&settings.inputs().into_iter().chain(maze_file).collect::<Vec<_>>());
        all.iter().try_for_each(|destination| destination.claim(&mut claims))?;
        all.iter().for_each(|destination| console.warn_each(&destination.warnings(settings)));
        Ok(Self(all))
    }

    pub fn includes_stdout(&self) -> bool {
        self.0.iter().any(|destination| output::is_stdout(&destination.path))
    }

    /// How many steps of the carving to record, if any format shows them.
    pub fn step_cap(&self) -> Option<usize> {
        self.0.iter().any(|destination| destination.format.is_animated()).then_some(STEP_CAP)
    }

    /// Writes every file before any of them replaces an earlier one, and returns their names.
    pub fn write(&self, maze: &Maze, settings: &Settings) -> Result<Vec<String>> {
        let outputs: Vec<_> =
            self.0.iter().map(|destination| destination.write(maze, settings)).collect::<Result<_>>()?;
        output::commit(outputs.into_iter().flatten())
    }
}
