//! The plugins' `Grid`, lent to a function in Python.
//!
//! This file keeps the loan safe. The methods are in the others, and each calls the one of the same name in Rust.

mod cells;
mod ends;
mod floor;
mod hints;
mod items;
mod marks;
mod walks;
mod walls;

use std::panic::{self, AssertUnwindSafe};
use std::ptr::NonNull;
use std::sync::{Mutex, Once};

use mazehost_plugin_api as api;
use pyo3::exceptions::{PyIndexError, PyRuntimeError};
use pyo3::prelude::*;

use crate::errors::Declined;
use crate::places::Cell;
use crate::waiting::lock;

/// What an algorithm carves, or an add-on changes. It lasts only until that returns.
#[pyclass(frozen, module = "mazehost")]
pub struct Grid(Mutex<Option<Loan>>);

struct Loan {
    grid: NonNull<api::Grid<'static>>,
    /// Whether the algorithm has declared that it chooses the entry and the exits.
    chooses_ends: bool,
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
        chooses_ends: bool,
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
        let loan =
            Loan { grid: NonNull::from(grid).cast(), chooses_ends, has_visited: false, unvisited: None };
        let lent = Py::new(py, Self(Mutex::new(Some(loan))))?;
        let _end_of_loan = EndOfLoan(&lent.get().0);
        borrower(lent.clone_ref(py))
    }

    /// Runs `work` on the grid, and turns a panic into an exception.
    pub fn with<T>(&self, work: impl FnOnce(&mut api::Grid) -> T) -> PyResult<T> {
        self.with_loan(|grid, _| work(grid))
    }

    /// Refuses a cell that is masked or lies outside the grid. The host would too, but only after the
    /// algorithm has returned, when no traceback shows the line.
    fn vet_open(&self, cell: Cell) -> PyResult<()> {
        if self.with(|grid| grid.cells_between(cell.0, cell.0).next().is_some())? {
            return Ok(());
        }
        Err(PyIndexError::new_err(
            "this cell is masked or outside the grid; take only cells that the grid gave",
        ))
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
