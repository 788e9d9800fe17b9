//! One maze.

use std::path::PathBuf;
use std::sync::Arc;

use mazehost::analyse::{Expect, check};
use mazehost::read::{InputFormat, ParsedMaze, Reader};
use mazehost::solve::Outcome;
use mazehost::write::learning::{Arrays, Pixels, TileCodes};
use mazehost::{AnyMaze, Point, Solver, key};
use numpy::{PyArray1, PyArray2, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyList};
use serde_json::json;

use crate::errors::{PluginError, raise, refuse, warn};
use crate::item::Item;
use crate::learning;
use crate::waiting::{FEW_CELLS, Interrupt};

/// A cell as Python has it: `(x, y)`.
pub type CellTuple = (usize, usize);

#[pyclass(frozen, eq, module = "_mazehost.native")]
pub struct Maze {
    pub maze: Arc<AnyMaze>,
    /// The maze as its file has it, before any wall was mended, which is what `check` must judge.
    parsed: Option<Arc<ParsedMaze>>,
}

impl From<AnyMaze> for Maze {
    fn from(maze: AnyMaze) -> Self {
        Arc::new(maze).into()
    }
}

impl From<Arc<AnyMaze>> for Maze {
    fn from(maze: Arc<AnyMaze>) -> Self {
        Self { maze, parsed: None }
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        self.maze == other.maze
    }
}

#[derive(FromPyObject)]
pub enum Source {
    Contents(PyBackedBytes),
    File(PathBuf),
}

#[pyfunction]
pub fn read(
    py: Python,
    source: Source,
    format: Option<&str>,
    wall: Option<String>,
    width: Option<usize>,
    entry: Option<CellTuple>,
    exits: Vec<CellTuple>,
) -> PyResult<Maze> {
    let mut reader = Reader::default();
    let format =
        format.map(str::parse::<InputFormat>).transpose().map_err(|problem| refuse("format", problem))?;
    reader.format = format;
    reader.width = width;
    reader.walls = wall;
    let (maze, parsed) = Interrupt::default().run(py, true, move || {
        let as_written = match source {
            Source::Contents(bytes) => reader.parse(&bytes, "the maze"),
            Source::File(path) => reader.parse(&reader.file_bytes(&path)?, &path.display().to_string()),
        }?;
        let mut parsed = as_written.clone();
        parsed.interpret();
        let exits: Vec<_> = exits.into_iter().map(Point::from).collect();
        parsed.set_endpoints(entry.map(Point::from), &exits);
        Ok((parsed.into_maze()?, as_written))
    })?;
    warn(py, maze.typed_notices())?;
    Ok(Maze { maze: Arc::new(maze), parsed: Some(Arc::new(parsed)) })
}

impl Maze {
    /// Returns `again`, which was made from the same seed in order to record its steps. Fails if it is
    /// another maze than this one.
    pub fn carved_again(&self, again: AnyMaze) -> PyResult<Self> {
        if again != *self.maze {
            return Err(PluginError::new_err(
                "carving it again for the animation gave another maze; an algorithm must draw only from its `rng`",
            ));
        }
        Ok(again.into())
    }

    pub fn squares(&self) -> PyResult<&mazehost::Maze> {
        self.maze.as_square().ok_or_else(|| learning::needs_squares(self.maze.tiling()))
    }

    /// Runs `work` on the maze without the GIL, and so that Ctrl-C is obeyed if the maze is large.
    fn work<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&AnyMaze) -> T + Send + 'static,
    ) -> PyResult<T> {
        let maze = Arc::clone(&self.maze);
        Interrupt::default().run(py, maze.tiling().cell_count() > FEW_CELLS, move || Ok(work(&maze)))
    }
}

#[pymethods]
impl Maze {
    fn grid(&self) -> &'static str {
        self.maze.tiling().kind().name()
    }

    fn size(&self) -> (usize, usize) {
        (self.maze.size().width, self.maze.size().height)
    }

    /// The rings of a circle, or the floors of a maze that has several. Its size doesn't tell those.
    fn rings_and_floors(&self) -> (Option<usize>, Option<usize>) {
        let tiling = self.maze.tiling();
        (tiling.rings(), tiling.kind().takes(key::FLOORS).then(|| tiling.floor_count()))
    }

    fn ends(&self) -> (CellTuple, CellTuple) {
        (self.maze.entry().into(), self.maze.exit().into())
    }

    /// The nearest comes first, as in JSON, so that pickling keeps the order.
    fn exits(&self) -> Vec<CellTuple> {
        let nearest = self.maze.exit();
        let others = self.maze.exits().iter().copied().filter(|&exit| exit != nearest);
        [nearest].into_iter().chain(others).map(Into::into).collect()
    }

    fn items<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.maze.items().iter().map(|item| Item::in_maze(item).into_python(py)).collect()
    }

    fn is_tile_map(&self) -> bool {
        self.maze.is_tile_map()
    }

    fn has_locks(&self) -> bool {
        self.maze.has_locks()
    }

    /// Warns if it has items, for which `forms`, such as "arrays", have no place.
    fn warn_of_lost_items(&self, py: Python, forms: &str) -> PyResult<()> {
        warn(py, &learning::lost_items(&self.maze, forms))
    }

    fn seed(&self) -> Option<u64> {
        self.maze.seed()
    }

    fn command(&self) -> Option<String> {
        self.maze.command()
    }

    fn length(&self) -> Option<usize> {
        self.maze.solution().map(<[_]>::len)
    }

    fn path(&self) -> Vec<CellTuple> {
        self.maze.path().map(Into::into).collect()
    }

    fn passages(&self) -> Vec<(CellTuple, CellTuple)> {
        self.maze.passages().map(|(from, to)| (from.into(), to.into())).collect()
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let maze = self.squares()?;
        PyArray1::from_vec(py, py.detach(|| maze.walls())).reshape([maze.height(), maze.width()])
    }

    /// The stats, as JSON.
    fn stats(&self, py: Python) -> PyResult<String> {
        self.work(py, |maze| json!(maze.stats()).to_string())
    }

    /// The violations, as JSON.
    fn check(&self, py: Python, expect: Option<&str>) -> PyResult<String> {
        let expect = expect.map(|name| match name {
            "perfect" => Ok(Expect::Perfect),
            "loops" => Ok(Expect::Loops),
            "playable" => Ok(Expect::Playable),
            "micromouse" => Ok(Expect::Micromouse),
            _ => Err(refuse(
                "expect",
                format!("{name:?} is unknown; choose from: perfect, loops, playable, micromouse"),
            )),
        });
        let expect = expect.transpose()?;
        let parsed = self.parsed.clone();
        self.work(py, move |maze| {
            let report = parsed.map_or_else(|| maze.check(expect), |parsed| check(&parsed, expect, None));
            json!(report.violations).to_string()
        })
    }

    /// The score of `answer`, as JSON.
    fn score(&self, py: Python, answer: String) -> PyResult<String> {
        self.work(py, move |maze| json!(maze.score(&answer)).to_string())
    }

    /// The score of the codes of `tiles`, as JSON.
    fn score_tiles(&self, py: Python, tiles: &[u8]) -> PyResult<String> {
        let maze = self.squares()?;
        Ok(py.detach(|| json!(TileCodes::score(maze, tiles)).to_string()))
    }

    /// The cells of the path that was found, how many were visited, and whether the solver gave up.
    fn solve(&self, py: Python, solver: &str) -> PyResult<(Vec<CellTuple>, usize, bool)> {
        let solver: Solver = solver.parse().map_err(|problem| refuse("solver", problem))?;
        self.work(py, move |maze| {
            let attempt = solver.solve(maze);
            let cells = attempt.path().into_iter().flat_map(|path| maze.along(maze.entry(), path));
            (cells.map(Into::into).collect(), attempt.visited, attempt.outcome == Outcome::GaveUp)
        })
    }

    fn arrays<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let mut arrays = Arrays::new(self.maze.size());
        arrays.push(self.squares()?);
        learning::arrays(py, arrays)
    }

    fn pixels<'py>(
        &self,
        py: Python<'py>,
        endpoints: bool,
        solution: bool,
    ) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let mut pixels = Pixels::new(self.maze.size());
        let shown = learning::shown(endpoints, solution)?;
        let maze = self.squares()?;
        py.detach(|| pixels.push(maze, shown));
        learning::pixels(py, pixels, None)
    }

    fn tiles<'py>(&self, py: Python<'py>, solution: bool) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let maze = self.squares()?;
        let TileCodes { size, codes, .. } = py.detach(|| TileCodes::of(maze, solution));
        PyArray1::from_vec(py, codes).reshape([size.height, size.width])
    }

    fn tokens<'py>(&self, py: Python<'py>, shuffle: bool) -> PyResult<Bound<'py, PyList>> {
        let maze = self.squares()?;
        learning::tokens(py, &py.detach(|| maze.tokens(shuffle)))
    }

    fn prompt(&self, is_drawn: bool) -> PyResult<(String, String)> {
        if self.maze.has_locks() {
            let message = "a prompt doesn't tell of keys and locks, so its answer would be wrong; make a maze with none";
            return Err(refuse(key::ADD, message));
        }
        let prompt = if is_drawn { self.squares()?.drawing_prompt() } else { self.maze.passages_prompt() };
        prompt.map(|prompt| (prompt.question, prompt.answer)).map_err(raise)
    }
}
