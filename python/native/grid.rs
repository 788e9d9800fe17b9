//! The plugins' `Grid`, lent to a function in Python. Each method calls the one of the same name there.

use std::panic::{self, AssertUnwindSafe};
use std::ptr::NonNull;
use std::sync::{Mutex, Once};

use mazehost_plugin_api as api;
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::Declined;
use crate::places::{Cell, Dir, Dirs};
use crate::random::Rng;
use crate::waiting::lock;

/// The names by which `explain` knows the kinds of step.
const STEP_KINDS: [(&str, api::StepKind); 10] = [
    ("carve", api::StepKind::Carve),
    ("build", api::StepKind::Build),
    ("cursor", api::StepKind::Cursor),
    ("frontier", api::StepKind::Frontier),
    ("rejected", api::StepKind::Rejected),
    ("scan", api::StepKind::Scan),
    ("trail", api::StepKind::Trail),
    ("erased", api::StepKind::Erased),
    ("popped", api::StepKind::Popped),
    ("group", api::StepKind::Group),
];

/// What an algorithm carves. It lasts only until the algorithm returns.
#[pyclass(frozen, module = "mazehost")]
pub struct Grid(Mutex<Option<Loan>>);

struct Loan {
    grid: NonNull<api::Grid<'static>>,
    /// Whether some cell is known to be visited. That stays true, so `explore` need not look again.
    has_visited: bool,
    /// A cell that was unvisited when `wander` last looked, which it tries first the next time.
    unvisited: Option<api::Cell>,
}

// SAFETY: the grid is used only under the lock, and only while its lender waits.
unsafe impl Send for Loan {}

thread_local! {
    /// Whether a panic would become an exception, and so need not be printed.
    static IS_CATCHING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Keeps a panic that becomes an exception from being printed as well.
fn silence_caught_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_CATCHING.get() {
                print(info);
            }
        }));
    });
}

impl Grid {
    /// Lets `borrower` use `grid` from Python. Python may keep the object for longer, but it then only raises.
    pub fn lend<T>(
        py: Python,
        grid: &mut api::Grid,
        borrower: impl FnOnce(Py<Self>) -> PyResult<T>,
    ) -> PyResult<T> {
        /// Ends the loan when it is dropped, even by a panic.
        struct EndOfLoan<'a>(&'a Mutex<Option<Loan>>);
        impl Drop for EndOfLoan<'_> {
            fn drop(&mut self) {
                *lock(self.0) = None;
            }
        }
        silence_caught_panics();
        let loan = Loan { grid: NonNull::from(grid).cast(), has_visited: false, unvisited: None };
        let lent = Py::new(py, Self(Mutex::new(Some(loan))))?;
        let _end_of_loan = EndOfLoan(&lent.get().0);
        borrower(lent.clone_ref(py))
    }

    /// Runs `work` on the grid, and turns a panic into an exception.
    pub fn with<T>(&self, work: impl FnOnce(&mut api::Grid) -> T) -> PyResult<T> {
        self.with_loan(|grid, _| work(grid))
    }

    fn with_loan<T>(&self, work: impl FnOnce(&mut api::Grid, &mut Loan) -> T) -> PyResult<T> {
        let mut loan = lock(&self.0);
        let loan = loan
            .as_mut()
            .ok_or_else(|| PyRuntimeError::new_err("a grid lasts only until its algorithm returns"))?;
        // SAFETY: `lend` holds the only other reference, and ends the loan before it lets go of that.
        let grid = unsafe { loan.grid.as_mut() };
        IS_CATCHING.set(true);
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(grid, loan)));
        IS_CATCHING.set(false);
        // A grid panics with a message when it is given a stray cell, and with none when it is asked for a
        // direction that it lacks.
        outcome.map_err(|payload| {
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let literal = payload.downcast_ref::<&str>().copied();
            match formatted.or(literal) {
                Some(message) => PyIndexError::new_err(message.to_owned()),
                None => Declined::new_err("it names a direction or a row, so it needs square cells"),
            }
        })
    }
}

#[pymethods]
impl Grid {
    /// Whether the cells are squares in rows, so that the compass means something.
    fn is_square(&self) -> PyResult<bool> {
        self.with(|grid| grid.is_square())
    }

    /// The columns.
    fn width(&self) -> PyResult<usize> {
        self.with(|grid| grid.width())
    }

    /// The rows.
    fn height(&self) -> PyResult<usize> {
        self.with(|grid| grid.height())
    }

    /// Where the maze is entered.
    fn entry(&self) -> PyResult<Cell> {
        self.with(|grid| Cell(grid.entry()))
    }

    /// Where it is left, or `None` if that is chosen after carving.
    fn exit(&self) -> PyResult<Option<Cell>> {
        self.with(|grid| grid.exit().map(Cell))
    }

    /// How many cells are open.
    fn cell_count(&self) -> PyResult<usize> {
        self.with(|grid| grid.cell_count())
    }

    /// Every open cell, in reading order.
    fn cells(&self) -> PyResult<Vec<Cell>> {
        self.with(|grid| grid.cells().map(Cell).collect())
    }

    /// An open cell near the middle.
    fn central_cell(&self) -> PyResult<Cell> {
        self.with(|grid| Cell(grid.central_cell()))
    }

    /// The open cells from `first` to `last`.
    fn cells_between(&self, first: Cell, last: Cell) -> PyResult<Vec<Cell>> {
        self.with(|grid| grid.cells_between(first.0, last.0).map(Cell).collect())
    }

    /// The next unvisited cell from `start` on that has a visited neighbour.
    fn next_beside_visited(&self, start: Cell) -> PyResult<Option<Cell>> {
        self.with(|grid| grid.next_beside_visited(start.0).map(Cell))
    }

    /// The open cell at `x,y`, if there is one.
    fn at(&self, x: i64, y: i64) -> PyResult<Option<Cell>> {
        self.with(|grid| {
            grid.at(x.try_into().unwrap_or(usize::MAX), y.try_into().unwrap_or(usize::MAX)).map(Cell)
        })
    }

    /// The `x,y` of `cell`.
    fn position(&self, cell: Cell) -> PyResult<(usize, usize)> {
        self.with(|grid| grid.position(cell.0))
    }

    /// The directions in which `cell` has an open neighbour.
    fn neighbours(&self, cell: Cell) -> PyResult<Dirs> {
        self.with(|grid| Dirs(grid.neighbours(cell.0)))
    }

    /// The directions in which the neighbour of `cell` is not yet visited.
    fn unvisited(&self, cell: Cell) -> PyResult<Dirs> {
        self.with(|grid| Dirs(grid.unvisited(cell.0)))
    }

    /// The directions in which the neighbour of `cell` is visited.
    fn visited(&self, cell: Cell) -> PyResult<Dirs> {
        self.with(|grid| Dirs(grid.visited(cell.0)))
    }

    /// The directions in which `cell` has no wall.
    fn passages(&self, cell: Cell) -> PyResult<Dirs> {
        self.with(|grid| Dirs(grid.passages(cell.0)))
    }

    /// The open cell that way, if there is one.
    fn neighbour(&self, cell: Cell, dir: Dir) -> PyResult<Option<Cell>> {
        self.with(|grid| grid.neighbour(cell.0, dir.0).map(Cell))
    }

    /// The cell that way, for a direction that the grid gave.
    fn step(&self, cell: Cell, dir: Dir) -> PyResult<Cell> {
        self.with(|grid| Cell(grid.step(cell.0, dir.0)))
    }

    /// Removes a wall, visits both of its cells, and returns the far one.
    fn carve(&self, cell: Cell, dir: Dir) -> PyResult<Cell> {
        self.with(|grid| Cell(grid.carve(cell.0, dir.0)))
    }

    /// Builds a wall.
    fn build(&self, cell: Cell, dir: Dir) -> PyResult<()> {
        self.with(|grid| grid.build(cell.0, dir.0))
    }

    /// Removes every wall between two open cells.
    #[expect(clippy::redundant_closure_for_method_calls, reason = "the path would fix the lifetime")]
    fn open_all(&self) -> PyResult<()> {
        self.with(|grid| grid.open_all())
    }

    /// Notes that the algorithm has reached `cell`.
    fn visit(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.visit(cell.0))
    }

    /// Whether `cell` was visited, or carved into or out of.
    fn is_visited(&self, cell: Cell) -> PyResult<bool> {
        self.with(|grid| grid.is_visited(cell.0))
    }

    /// Sets or clears a mark, which means whatever the algorithm likes.
    fn set_mark(&self, cell: Cell, marked: bool) -> PyResult<()> {
        self.with(|grid| grid.set_mark(cell.0, marked))
    }

    /// Whether `cell` is marked.
    fn is_marked(&self, cell: Cell) -> PyResult<bool> {
        self.with(|grid| grid.is_marked(cell.0))
    }

    /// Remembers a direction in `cell`, in place of its mark.
    fn set_heading(&self, cell: Cell, dir: Dir) -> PyResult<()> {
        self.with(|grid| grid.set_heading(cell.0, dir.0))
    }

    /// The direction last remembered in `cell`.
    fn heading(&self, cell: Cell) -> PyResult<Dir> {
        self.with(|grid| Dir(grid.heading(cell.0)))
    }

    /// Each boundary between two open cells, in random order.
    fn shuffled_walls(&self, rng: &mut Rng) -> PyResult<Vec<(Cell, Dir)>> {
        self.with(|grid| grid.shuffled_walls(&mut rng.0).map(|(cell, dir)| (Cell(cell), Dir(dir))).collect())
    }

    /// Whether the hints that start with `show_` are wanted.
    fn is_animated(&self) -> PyResult<bool> {
        self.with(|grid| grid.is_animated())
    }

    /// A hint: this wall was tried, and stays.
    fn show_rejected(&self, cell: Cell, dir: Dir) -> PyResult<()> {
        self.with(|grid| grid.show_rejected(cell.0, dir.0))
    }

    /// A hint: the walker is at `cell`.
    fn show_cursor(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.show_cursor(cell.0))
    }

    /// A hint: `cell` waits for its turn.
    fn show_frontier(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.show_frontier(cell.0))
    }

    /// A hint: a scan looks at `cell`.
    fn show_scan(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.show_scan(cell.0))
    }

    /// A hint: the trail grows to `cell`.
    fn show_trail(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.show_trail(cell.0))
    }

    /// A hint: `cell` was in a loop of the trail.
    fn show_erased(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.show_erased(cell.0))
    }

    /// A hint: `cell` leaves the trail.
    fn show_popped(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.show_popped(cell.0))
    }

    /// A hint: `cell` takes the colour of this group, or with `None` loses it.
    fn show_group(&self, cell: Cell, group: Option<usize>) -> PyResult<()> {
        self.with(|grid| grid.show_group(cell.0, group))
    }

    /// What the web page's legend calls the colours of `show_group`.
    fn name_groups(&self, name: &str) -> PyResult<()> {
        self.with(|grid| grid.name_groups(name))
    }

    /// Gives the web page a caption for the steps of this `kind` from now on. A kind is "carve", "build", or
    /// the name of a hint without its `show_`.
    fn explain(&self, kind: &str, caption: &str) -> PyResult<()> {
        let Some(&(_, kind)) = STEP_KINDS.iter().find(|(name, _)| *name == kind) else {
            let names = STEP_KINDS.map(|(name, _)| name).join(", ");
            return Err(PyValueError::new_err(format!("{kind:?} is no kind of step; choose from: {names}")));
        };
        self.with(|grid| grid.explain(kind, caption))
    }

    /// The open cells that are not visited by the time that each is reached.
    fn unvisited_cells<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let filter = this.py().import("itertools")?.getattr("filterfalse")?;
        filter.call1((this.getattr("is_visited")?, this.get().cells()?))
    }

    /// A list with `value` for each cell, to be indexed by cells.
    fn table<'py>(&self, value: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let len = self.with(|grid| grid.table(()).len())?;
        PyList::new(value.py(), std::iter::repeat_n(&value, len))
    }

    /// Marks each neighbour that is neither visited nor marked, and appends it to `frontier`.
    fn extend_frontier(&self, cell: Cell, frontier: &Bound<PyList>) -> PyResult<()> {
        let mut added = Vec::new();
        self.with(|grid| grid.extend_frontier(cell.0, &mut added))?;
        added.into_iter().try_for_each(|cell| frontier.append(Cell(cell)))
    }

    // A walk with no end could not be interrupted, so these two refuse to start one.

    /// Walks at random to a visited cell, which it returns. Each cell on the way keeps its heading.
    fn explore(&self, start: Cell, rng: &mut Rng) -> PyResult<Cell> {
        let end = self.with_loan(|grid, loan| {
            loan.has_visited = loan.has_visited || grid.cells().any(|cell| grid.is_visited(cell));
            loan.has_visited.then(|| Cell(grid.explore(start.0, &mut rng.0)))
        })?;
        end.ok_or_else(|| {
            PyValueError::new_err("no cell is visited, so the walk would never end; `visit` one first")
        })
    }

    /// Walks at random until the next step would reach an unvisited cell, and returns that step.
    fn wander(&self, start: Cell, rng: &mut Rng) -> PyResult<(Cell, Dir)> {
        let end = self.with_loan(|grid, loan| {
            if loan.unvisited.is_none_or(|cell| grid.is_visited(cell)) {
                loan.unvisited = grid.unvisited_cells().next();
            }
            loan.unvisited.map(|_| grid.wander(start.0, &mut rng.0))
        })?;
        let (cell, dir) =
            end.ok_or_else(|| PyValueError::new_err("every cell is visited, so the walk would never end"))?;
        Ok((Cell(cell), Dir(dir)))
    }
}
