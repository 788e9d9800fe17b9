//! Walkers, each in a maze of its own, who all step at once. The Gymnasium environments are built on them.

mod course;
mod source;
mod walker;

use std::sync::Arc;

use mazehost::{AnyMaze, Direction, Point, Size};
use numpy::{PyArray1, PyArray3, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use self::course::Window;
use self::source::Source;
use self::walker::{Episode, Rules, Walker};
use crate::errors::ensure_room;
use crate::maze::{CellTuple, Maze};
use crate::settings::Settings;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// All that a walker has done in its episode: its trail and its steps.
type Progress = (Vec<CellTuple>, usize);

#[pyclass(module = "_mazehost.native")]
#[derive(Clone)]
pub struct Walkers {
    source: Arc<Source>,
    /// The cells that the full view shows. A smaller maze lies in the top left corner.
    frame: Size,
    /// How many cells a walker sees each way, or `None` if it has the full view.
    radius: Option<usize>,
    rules: Rules,
    all: Vec<Walker>,
}

/// The settings that make the mazes, or else a function that chooses them and the frame that holds them all.
#[derive(FromPyObject)]
enum Mazes {
    Made(Py<Settings>),
    Given(Py<PyAny>, CellTuple),
}

/// The keywords that are about the environment, and not about its mazes.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Keywords {
    count: usize,
    radius: Option<usize>,
    max_steps: Option<usize>,
    max_episode_steps: Option<usize>,
    random_start: bool,
}

impl Walkers {
    fn walker(&self, index: usize) -> PyResult<&Walker> {
        self.all.get(index).ok_or_else(|| PyRuntimeError::new_err("there is no maze yet; call `reset` first"))
    }

    fn set_out(&self, py: Python, mazes: Vec<Arc<AnyMaze>>, episodes: &[Episode]) -> Vec<Walker> {
        let rules = self.rules;
        let walker = |(maze, &episode)| Walker::new(maze, episode, rules);
        py.detach(|| mazes.into_iter().zip(episodes).map(walker).collect())
    }

    fn window_of(&self, cell: Point) -> Window {
        self.radius.map_or(Window::over(self.frame), |radius| Window::around(cell, radius))
    }

    fn is_over(&self, walker: &Walker) -> bool {
        walker.has_arrived || walker.is_cut_off(self.rules)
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

#[pymethods]
impl Walkers {
    #[new]
    fn new(py: Python, mazes: Mazes, keywords: Keywords) -> PyResult<Self> {
        let Keywords { count, radius, max_steps, max_episode_steps, random_start } = keywords;
        let (source, frame) = match mazes {
            Mazes::Made(settings) => Source::making(py, settings)?,
            Mazes::Given(choose, (width, height)) => (Source::Given(choose), Size { width, height }),
        };
        // This is a generous guess at the memory that a walker takes, with its maze and its view.
        let seen = radius.map_or(0, |radius| radius.saturating_add(1).saturating_pow(2).saturating_mul(4));
        ensure_room(count, (frame.width * frame.height).saturating_add(seen).saturating_mul(32))?;
        let rules =
            Rules { most_steps: max_steps, time_limit: max_episode_steps, has_random_start: random_start };
        Ok(Self { source: Arc::new(source), frame, radius, rules, all: Vec::new() })
    }

    /// Walkers that go on from here by themselves. They share the mazes, so a copy is quick to make.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The columns and the rows of cells that the full view shows.
    fn frame(&self) -> CellTuple {
        (self.frame.width, self.frame.height)
    }

    /// The rows and the columns of pixels that one walker sees.
    fn view_size(&self) -> (usize, usize) {
        let Size { width, height } = self.window_of(Point { x: 0, y: 0 }).size;
        (height, width)
    }

    /// Starts a walker for each of `episodes`, in these `mazes` or else in the episodes' own.
    fn start(&mut self, py: Python, episodes: Vec<Episode>, mazes: Option<Vec<Py<Maze>>>) -> PyResult<()> {
        let mazes = match mazes {
            Some(mazes) => mazes.iter().map(|maze| Arc::clone(&maze.get().maze)).collect(),
            None => self.source.mazes(py, &episodes)?,
        };
        self.all = self.set_out(py, mazes, &episodes);
        Ok(())
    }

    /// Moves each walker. If `renews`, one whose episode is over starts its next instead.
    fn step(&mut self, py: Python, actions: PyReadonlyArray1<i64>, renews: bool) -> PyResult<()> {
        // This fails if `reset` has not been called yet.
        self.walker(0)?;
        let actions = actions.as_array();
        if actions.len() != self.all.len() || actions.iter().any(|action| !(0..4).contains(action)) {
            return Err(PyValueError::new_err(
                "each environment needs one action: 0, 1, 2 or 3, for north, east, south or west",
            ));
        }
        // The new mazes come first, so that no walker has moved if making one fails.
        let ended: Vec<_> = (0..self.all.len()).filter(|&at| renews && self.is_over(&self.all[at])).collect();
        let mut successors = Vec::new();
        if !ended.is_empty() {
            let episodes: Vec<_> =
                ended.iter().map(|&at| self.all[at].episode).map(|(seed, last)| (seed, last + 1)).collect();
            successors = self.set_out(py, self.source.mazes(py, &episodes)?, &episodes);
        }
        for (at, &action) in actions.iter().enumerate() {
            if !self.is_over(&self.all[at]) {
                self.all[at].step(Direction::ALL[action as usize]);
            }
        }
        for (at, successor) in ended.into_iter().zip(successors) {
            self.all[at] = successor;
        }
        Ok(())
    }

    /// What each walker sees.
    fn views<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let window = self.window_of(self.walker(0)?.cell);
        let mut views = Vec::with_capacity(3 * self.all.len() * window.pixel_count());
        py.detach(|| {
            for walker in &self.all {
                // Each view is cleared just before it is drawn, so that it passes through the cache only once.
                let start = views.len();
                views.resize(start + 3 * window.pixel_count(), 0);
                walker.draw(self.window_of(walker.cell), views[start..].as_chunks_mut().0);
            }
        });
        PyArray1::from_vec(py, views).reshape([self.all.len(), window.size.height, window.size.width, 3])
    }

    /// The whole maze of one walker. It fills the frame at least, so that the pictures of a film have one size.
    fn picture<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let walker = self.walker(index)?;
        let Size { width, height } = walker.maze.size();
        let window =
            Window::over(Size { width: width.max(self.frame.width), height: height.max(self.frame.height) });
        let mut picture = vec![[0; 3]; window.pixel_count()];
        walker.draw(window, &mut picture);
        PyArray1::from_vec(py, picture.into_flattened()).reshape([window.size.height, window.size.width, 3])
    }

    /// For each walker: its reward, whether it has arrived, and whether it has run out of steps.
    fn outcomes<'py>(&self, py: Python<'py>) -> (Column<'py, f64>, Column<'py, bool>, Column<'py, bool>) {
        (
            self.column(py, Walker::reward),
            self.column(py, |walker| walker.has_arrived),
            self.column(py, |walker| walker.is_cut_off(self.rules)),
        )
    }

    /// For each walker: its `x`, its `y`, and the fewest moves from where it set out.
    fn places<'py>(&self, py: Python<'py>) -> (Column<'py, i64>, Column<'py, i64>, Column<'py, i64>) {
        (
            self.column(py, |walker| walker.cell.x as i64),
            self.column(py, |walker| walker.cell.y as i64),
            self.column(py, |walker| walker.shortest_length as i64),
        )
    }

    /// The episode of each walker, or none before the first.
    fn episodes(&self) -> Vec<Episode> {
        self.all.iter().map(|walker| walker.episode).collect()
    }

    fn maze(&self, index: usize) -> PyResult<Maze> {
        Ok(Arc::clone(&self.walker(index)?.maze).into())
    }

    fn progress(&self) -> Vec<Progress> {
        self.all.iter().map(|walker| (walker.trail().map(Into::into).collect(), walker.steps)).collect()
    }

    /// Takes walkers that have just started to where others had got in the same episodes.
    fn resume(&mut self, progress: Vec<Progress>) {
        for (walker, (trail, steps)) in self.all.iter_mut().zip(progress) {
            walker.resume(trail.into_iter().map(Into::into), steps);
        }
    }
}
