//! Keywords, merged through the table of keys, and the single mazes that they make and save.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use mazehost::backend::PluginOutput;
use mazehost::config::{self, ConfigFile, Key, RawSetting, Topic};
use mazehost::generate::{MOST_STEPS, seed};
use mazehost::write::files::Destinations;
use mazehost::{AnyMaze, Format, Isolation, Size, key};
use pyo3::prelude::*;

use crate::algorithm::Algorithm;
use crate::errors::{raise, refuse, warn};
use crate::maze::Maze;
use crate::waiting::{FEW_CELLS, Interrupt, keep_printed_line};

/// A larger maze may take long, so even a bundled algorithm carves it in a worker, which can be killed.
const MOST_CELLS_IN_PROCESS: usize = 1 << 18;

#[pyclass(frozen, module = "_mazehost.native")]
pub struct Settings {
    pub merged: config::Settings,
    /// Whether an algorithm or an add-on in Python may run.
    calls_python: bool,
    notices: Vec<mazehost::Notice>,
}

/// Settings that are ready for one piece of work.
pub struct ReadySettings {
    pub settings: config::Settings,
    pub interrupt: Interrupt,
    /// Whether one maze may take long.
    pub is_slow: bool,
    pub calls_python: bool,
}

impl ReadySettings {
    /// Runs `work`, on a thread of its own if it may take long: see [`Interrupt::run`].
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        is_many_mazes: bool,
        work: impl FnOnce() -> mazehost::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        // An algorithm in Python must stay on this thread, where the interpreter sees Ctrl-C.
        let is_long = (self.is_slow || is_many_mazes) && !self.calls_python;
        self.interrupt.run(py, is_long, work)
    }

    /// The most threads that may carve blocks, given what the user has `wanted`. `None` is one for each core.
    pub fn most_jobs(&self, wanted: Option<usize>) -> Option<usize> {
        if self.calls_python { Some(1) } else { wanted }
    }
}

/// How to start a worker process, which is this same Python running the `mazehost` program.
pub fn worker(py: Python) -> PyResult<Isolation> {
    let (program, arguments) = py.import("_mazehost.command")?.call_method0("worker")?.extract()?;
    Ok(Isolation::WorkerWith(program, arguments))
}

/// The text of a config file.
#[pyfunction]
pub fn read_config(path: PathBuf) -> PyResult<String> {
    ConfigFile::read(&path).map(|config| config.text).map_err(raise)
}

/// The seed that the digits of a number of any size stand for, as they do in a config.
#[pyfunction]
pub fn seed_of(digits: &str) -> u64 {
    seed::parse(digits).unwrap_or_else(seed::fresh)
}

/// Whether `key` leaves the maze itself as it is. An unknown key does, and is refused later.
#[pyfunction]
pub fn is_about_looks(key: &str) -> bool {
    let has_no_key = key == RawSetting::SIZE || key == RawSetting::OPTION;
    !has_no_key
        && Key::named(key)
            .is_none_or(|key| ![Topic::Maze, Topic::Blocks, Topic::Plugins].contains(&key.topic))
}

impl Settings {
    /// Decides whether the plugins run in a worker, for mazes of these `sizes` from these `algorithms`. An
    /// empty list stands for the one in these settings.
    pub fn make_ready(&self, py: Python, sizes: &[Size], algorithms: &[String]) -> PyResult<ReadySettings> {
        let mut settings = self.merged.clone();
        let interrupt = Interrupt::default();
        let builder = &mut settings.maze;
        let own_cells = builder.spec.tiling().map_or(0, mazehost::Tiling::cell_count);
        let cells =
            sizes.iter().map(|size| size.width.saturating_mul(size.height)).max().unwrap_or(own_cells);
        let is_file = |name: &String| {
            builder.catalog.find(name, &mut Vec::new()).is_ok_and(|found| found.file.is_some())
        };
        let has_file =
            is_file(&builder.spec.algorithm) || algorithms.iter().chain(&builder.spec.add_ons).any(is_file);
        let has_worker = cells > MOST_CELLS_IN_PROCESS || has_file;
        // The cells don't tell how long an add-on takes, nor an algorithm that chooses its ends, which may take
        // a larger size or try maze after maze.
        let chooses_ends = |name: &String| {
            let found = builder.catalog.find(name, &mut Vec::new());
            found.is_ok_and(|found| found.info(&builder.launch).is_ok_and(|info| info.chooses_ends))
        };
        // A file must not be opened here, so the test for a worker comes first.
        let is_slow = has_worker
            || cells > FEW_CELLS
            || !builder.spec.add_ons.is_empty()
            || algorithms.iter().chain([&builder.spec.algorithm]).any(chooses_ends);
        if has_worker {
            builder.launch.isolation = worker(py)?;
            builder.launch.output = PluginOutput::to(keep_printed_line);
            builder.launch.stopper = interrupt.stopper.clone();
        }
        Ok(ReadySettings { settings, interrupt, is_slow, calls_python: self.calls_python })
    }

    fn make(&self, py: Python, seed: u64, is_recorded: bool) -> PyResult<(AnyMaze, Vec<mazehost::Notice>)> {
        let ready = self.make_ready(py, &[], &[])?;
        let mut settings = ready.settings.clone();
        if settings.window.is_some() {
            return Err(refuse(
                key::WINDOW,
                "a window is no whole maze; make a `World`, and call its method `window`",
            ));
        }
        let jobs = ready.most_jobs(None);
        ready.run(py, false, move || {
            if settings.is_in_blocks() {
                settings.maze.spec.seed = Some(seed);
                let mut world = settings.world()?;
                if let Some(jobs) = jobs {
                    world.set_jobs(jobs);
                }
                return Ok((world.maze()?.into(), world.notices()));
            }
            let mut factory = settings.factory()?;
            let maze =
                if is_recorded { factory.make_recorded(seed, MOST_STEPS) } else { factory.make_any(seed) }?;
            Ok((maze, factory.typed_notices().to_vec()))
        })
    }
}

#[pymethods]
impl Settings {
    #[new]
    fn new(
        config: Option<(PathBuf, String)>,
        values: Vec<(String, OsString)>,
        algorithms: Vec<(String, PyRef<Algorithm>)>,
        needs_size: bool,
    ) -> PyResult<Self> {
        let mut base = if needs_size { config::Settings::default() } else { config::Settings::sizeless() };
        for (name, algorithm) in &algorithms {
            base.maze.catalog.register(name, algorithm.0.clone());
        }
        let config = config.map(|(path, text)| ConfigFile { path, text });
        let draft = base.merge(
            config.as_ref(),
            values.into_iter().map(|(key, value)| RawSetting::new(key, value)).collect(),
        );
        let notices = draft.notices().to_vec();
        let mut merged = draft.finish().map_err(raise)?;
        merged.drop_outputs_of_config();
        Ok(Self { merged, calls_python: !algorithms.is_empty(), notices })
    }

    /// The name of the algorithm, as it was typed.
    fn algorithm(&self) -> &str {
        &self.merged.maze.spec.algorithm
    }

    /// The names of the add-ons, likewise.
    fn add_ons(&self) -> Vec<String> {
        self.merged.maze.spec.add_ons.clone()
    }

    /// The seed that was set, or else a fresh one.
    pub fn draw_seed(&self) -> u64 {
        self.merged.maze.spec.seed.unwrap_or_else(seed::fresh)
    }

    /// Warns of what was ignored in merging.
    pub fn warn(&self, py: Python) -> PyResult<()> {
        warn(py, &self.notices)
    }

    fn generate(&self, py: Python) -> PyResult<Maze> {
        self.warn(py)?;
        let (maze, notices) = self.make(py, self.draw_seed(), false)?;
        warn(py, notices.iter().chain(maze.typed_notices()))?;
        Ok(maze.into())
    }

    /// Whether `format`, or else one of the outputs, shows how a maze was carved.
    fn is_animated(&self) -> bool {
        match self.merged.format {
            Some(format) => format.is_animated(),
            None => {
                self.merged.outputs.iter().any(|path| Format::for_path(path).is_ok_and(Format::is_animated))
            }
        }
    }

    /// `maze` with the steps of its carving. These settings must be those that made it.
    fn recorded(&self, py: Python, maze: &Maze) -> PyResult<Maze> {
        let (again, _) = self.make(py, maze.maze.seed().unwrap_or_default(), true)?;
        maze.carved_again(again)
    }

    /// Writes `maze` to the outputs, all or none.
    fn save(&self, py: Python, maze: &Maze) -> PyResult<()> {
        let settings = &self.merged;
        let maze = Arc::clone(&maze.maze);
        let destinations =
            Destinations::new(&settings.outputs, maze.tiling(), &settings.save_options()).map_err(raise)?;
        warn(py, destinations.notices().iter().chain(&destinations.notices_of(&maze)))?;
        Interrupt::default().run(py, true, move || destinations.write(&maze).map(drop))
    }

    /// `maze` in the format that is set, or else as hex.
    fn write(&self, py: Python, maze: &Maze) -> PyResult<Vec<u8>> {
        let format = match self.merged.format {
            Some(format) => format,
            None => "hex".parse::<Format>().map_err(raise)?,
        };
        let style = self.merged.style.clone();
        let maze = Arc::clone(&maze.maze);
        let lost_items = format.lost_items(&maze, &style).filter(|_| !crate::learning::has_only_rooms(&maze));
        let is_long = format.is_binary() || maze.tiling().cell_count() > FEW_CELLS;
        let bytes = Interrupt::default().run(py, is_long, move || {
            let mut bytes = Vec::new();
            maze.write_styled(format, &style, &mut bytes).map(|()| bytes)
        })?;
        warn(py, &lost_items)?;
        Ok(bytes)
    }
}
