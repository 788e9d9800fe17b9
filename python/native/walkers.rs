//! Walkers, each in a maze of its own, who all step at once. The Gymnasium environments are built on them.

use std::sync::Arc;

use mazehost::generate::seed;
use mazehost::write::learning::{Pixels, Shown};
use mazehost::{AnyMaze, Direction, Factory, Point, Problem, ProblemKind, Size, key};
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::errors::{ensure_room, warn};
use crate::learning;
use crate::maze::Maze;
use crate::settings::Settings;
use crate::waiting::{Spares, run_on_this_thread};

#[pyclass(module = "_mazehost.native")]
pub struct Walkers {
    settings: Py<Settings>,
    factories: Spares<Factory>,
    size: Size,
    /// How many cells a walker sees each way, or `None` if it sees the whole maze.
    radius: Option<usize>,
    most_steps: usize,
    all: Vec<Walker>,
}

struct Walker {
    /// Its mazes are those of the data set of this seed, in order.
    seed: u64,
    /// The index of its current maze in that data set.
    episode: u64,
    maze: Arc<AnyMaze>,
    pixels: Pixels,
    cell: Point,
    steps: usize,
}

/// The picture of `maze`. A walker may leave by any exit, so all are shown, and not only the nearest.
fn with_every_exit(maze: &mazehost::Maze) -> Pixels {
    let mut pixels = Pixels::new(maze.size());
    pixels.push(maze, Shown::Endpoints);
    let width = pixels.size().width;
    let place = |cell: Point| (2 * cell.y + 1) * width + 2 * cell.x + 1;
    let colour = pixels.rgb[place(maze.exit())];
    for &exit in maze.exits() {
        pixels.rgb[place(exit)] = colour;
    }
    pixels
}

impl Walker {
    fn new(factory: &mut Factory, seed: u64, episode: u64) -> mazehost::Result<Self> {
        let maze = factory.make(seed::derived(seed, episode, 0))?;
        if learning::has_locks(&maze) {
            let message = "this maze has locks, and the environment's walker would pass them without a key";
            let problem = Problem::new(ProblemKind::Conflict, message).about(key::ADD);
            return Err(problem.remedy("leave out the plugin that places them").into());
        }
        let pixels = with_every_exit(&maze);
        Ok(Self { seed, episode, pixels, cell: maze.entry(), maze: Arc::new(maze.into()), steps: 0 })
    }

    fn has_arrived(&self) -> bool {
        self.maze.exits().contains(&self.cell)
    }

    /// Moves one cell. A step into a wall counts, but leaves the walker where it is.
    fn step(&mut self, direction: Direction) {
        let way = self.maze.ways_from(self.cell).find(|&(side, _)| side == direction.into());
        self.pixels.show_walker(self.cell, false);
        self.cell = way.map_or(self.cell, |(_, next)| next);
        self.pixels.show_walker(self.cell, true);
        self.steps += 1;
    }

    /// Adds to `seen` the square of pixels within `reach` of the walker's own. Those beyond the maze are
    /// wall.
    fn look(&self, reach: usize, seen: &mut Vec<[u8; 3]>) {
        let Size { width, height } = self.pixels.size();
        // The coordinates of those pixels along one axis, with `None` for any beyond the maze.
        let around = |cell: usize, len| {
            (0..=2 * reach).map(move |at| (2 * cell + 1 + at).checked_sub(reach).filter(|&at| at < len))
        };
        for y in around(self.cell.y, height) {
            let pixel = |x: Option<usize>| x.zip(y).map_or([0; 3], |(x, y)| self.pixels.rgb[y * width + x]);
            seen.extend(around(self.cell.x, width).map(pixel));
        }
    }
}

impl Walkers {
    fn with_factory(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut Vec<Walker>, &mut Factory) -> mazehost::Result<()> + Send,
    ) -> PyResult<()> {
        let mut factory = match self.factories.take() {
            Some(factory) => factory,
            None => new_factory(py, self.settings.get())?,
        };
        let walkers = &mut self.all;
        let outcome = run_on_this_thread(py, || work(walkers, &mut factory));
        self.factories.put(factory);
        outcome
    }

    fn walker(&self, index: usize) -> PyResult<&Walker> {
        self.all.get(index).ok_or_else(|| PyRuntimeError::new_err("there is no maze yet; call `reset` first"))
    }

    /// An array with one `value` for each walker.
    fn column<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Walker) -> T,
    ) -> Column<'py, T> {
        PyArray1::from_iter(py, self.all.iter().map(value))
    }
}

type Column<'py, T> = Bound<'py, PyArray1<T>>;

fn new_factory(py: Python, settings: &Settings) -> PyResult<Factory> {
    let ready = settings.make_ready(py, &[], &[])?;
    run_on_this_thread(py, || ready.settings.factory())
}

#[pymethods]
impl Walkers {
    #[new]
    fn new(
        py: Python,
        settings: Py<Settings>,
        count: usize,
        radius: Option<usize>,
        most_steps: Option<usize>,
    ) -> PyResult<Self> {
        let factory = new_factory(py, settings.get())?;
        let tiling = factory.tiling();
        if !tiling.is_square() {
            return Err(learning::needs_squares(tiling));
        }
        // This is a generous guess at the memory that a walker takes, with its maze and its view.
        let seen = radius.map_or(0, |radius| radius.saturating_add(1).saturating_pow(2).saturating_mul(4));
        ensure_room(count, tiling.cell_count().saturating_add(seen).saturating_mul(32))?;
        settings.get().warn(py)?;
        warn(py, factory.typed_notices())?;
        let factories = Spares::new();
        let most_steps = most_steps.unwrap_or(4 * tiling.cell_count());
        factories.put(factory);
        Ok(Self { settings, factories, size: tiling.size(), radius, most_steps, all: Vec::new() })
    }

    /// The rows and the columns of pixels that one walker sees.
    fn view_size(&self) -> (usize, usize) {
        let whole = Pixels::new(self.size).size();
        self.radius.map_or((whole.height, whole.width), |radius| (4 * radius + 3, 4 * radius + 3))
    }

    fn cell_count(&self) -> usize {
        self.size.width * self.size.height
    }

    /// Starts a walker for each of `seeds`. Where the seed is `None`, the walker goes on to its next maze.
    fn reset(&mut self, py: Python, seeds: Vec<Option<u64>>) -> PyResult<()> {
        self.with_factory(py, |walkers, factory| {
            let start = |(index, seed): (usize, Option<u64>)| match (seed, walkers.get(index)) {
                (None, Some(last)) => Walker::new(factory, last.seed, last.episode + 1),
                _ => Walker::new(factory, seed.unwrap_or_else(seed::fresh), 0),
            };
            *walkers = seeds.into_iter().enumerate().map(start).collect::<Result<_, _>>()?;
            Ok(())
        })
    }

    /// Moves each walker. If `renews`, one whose episode is over starts its next maze instead.
    fn step(&mut self, py: Python, actions: Vec<i64>, renews: bool) -> PyResult<()> {
        // This fails if `reset` has not been called yet.
        self.walker(0)?;
        let direction = |&action: &i64| Direction::ALL.get(usize::try_from(action).ok()?).copied();
        let directions: Option<Vec<_>> = actions.iter().map(direction).collect();
        let directions = directions.filter(|all| all.len() == self.all.len()).ok_or_else(|| {
            PyValueError::new_err(
                "each environment needs one action: 0, 1, 2 or 3, for north, east, south or west",
            )
        })?;
        let most_steps = self.most_steps;
        self.with_factory(py, |walkers, factory| {
            for (walker, direction) in walkers.iter_mut().zip(directions) {
                if !walker.has_arrived() && walker.steps < most_steps {
                    walker.step(direction);
                } else if renews {
                    *walker = Walker::new(factory, walker.seed, walker.episode + 1)?;
                }
            }
            Ok(())
        })
    }

    /// What each walker sees, or with `whole` its whole maze.
    fn views<'py>(&self, py: Python<'py>, whole: bool) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let size = self.walker(0)?.pixels.size();
        let (rows, columns) = if whole { (size.height, size.width) } else { self.view_size() };
        let mut seen = Vec::with_capacity(self.all.len() * rows * columns);
        for walker in &self.all {
            match self.radius.filter(|_| !whole) {
                Some(radius) => walker.look(2 * radius + 1, &mut seen),
                None => seen.extend_from_slice(&walker.pixels.rgb),
            }
        }
        PyArray1::from_vec(py, seen.into_flattened()).reshape(vec![self.all.len(), rows, columns, 3])
    }

    /// For each walker: whether it has moved yet, whether it has arrived, and whether it has run out of
    /// steps.
    fn states<'py>(&self, py: Python<'py>) -> (Column<'py, bool>, Column<'py, bool>, Column<'py, bool>) {
        let is_late = |walker: &Walker| walker.steps >= self.most_steps && !walker.has_arrived();
        (
            self.column(py, |walker| walker.steps > 0),
            self.column(py, Walker::has_arrived),
            self.column(py, is_late),
        )
    }

    /// For each walker: its `x`, its `y`, and the length of its maze's shortest path.
    fn places<'py>(&self, py: Python<'py>) -> (Column<'py, i64>, Column<'py, i64>, Column<'py, i64>) {
        let shortest = |walker: &Walker| walker.maze.solution().map_or(0, <[_]>::len) as i64;
        (
            self.column(py, |walker| walker.cell.x as i64),
            self.column(py, |walker| walker.cell.y as i64),
            self.column(py, shortest),
        )
    }

    fn maze(&self, index: usize) -> PyResult<Maze> {
        Ok(AnyMaze::clone(&self.walker(index)?.maze).into())
    }
}
