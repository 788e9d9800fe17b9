//! Where the maze is entered and left, and the way between.

use std::collections::VecDeque;

use super::{Cell, Grid};
use crate::layout::{state, traits};
use crate::stop::demand_newer_host;

impl Grid<'_> {
    /// The cell where the maze is entered.
    #[inline]
    pub fn entry(&self) -> Cell {
        self.entry
    }

    /// The first of the [exits](Self::exits), or `None` if it is to be the farthest cell after carving.
    pub fn exit(&self) -> Option<Cell> {
        self.exits().first().copied()
    }

    /// The cells where the maze may be left. If there are none, the exit will be the farthest cell.
    pub fn exits(&self) -> &[Cell] {
        if !self.knows_exits {
            demand_newer_host();
        }
        &self.exchange.exits
    }

    /// Whether [`choose_entry`](Self::choose_entry) has its way, as the user has named no entry.
    pub fn is_entry_free(&self) -> bool {
        self.exchange.state & state::ENTRY_IS_FREE != 0
    }

    /// Whether [`choose_exit`](Self::choose_exit) has its way, as the user has named no exit. There is then
    /// none until one is chosen.
    pub fn is_exit_free(&self) -> bool {
        self.exchange.state & state::EXIT_IS_FREE != 0
    }

    /// Makes `cell` the entry, unless the user has named one.
    ///
    /// # Panics
    ///
    /// Unless the generator sets [`CHOOSES_ENDS`](crate::Generator::CHOOSES_ENDS).
    #[track_caller]
    pub fn choose_entry(&mut self, cell: Cell) {
        self.assert_chooses_ends();
        if self.is_entry_free() {
            self.entry = cell;
            self.exchange.chosen_entry = Some(cell);
        }
    }

    /// Adds `cell` to the exits, unless the user has named any.
    ///
    /// # Panics
    ///
    /// Unless the generator sets [`CHOOSES_ENDS`](crate::Generator::CHOOSES_ENDS).
    #[track_caller]
    pub fn choose_exit(&mut self, cell: Cell) {
        self.assert_chooses_ends();
        if self.is_exit_free() {
            self.exchange.exits.push(cell);
        }
    }

    #[track_caller]
    fn assert_chooses_ends(&self) {
        let is_declared = self.exchange.traits & traits::CHOOSES_ENDS != 0;
        assert!(is_declared, "only a generator that sets `CHOOSES_ENDS` may choose the entry or an exit");
    }

    /// For an [add-on](crate::AddOn), the cells of the solution as it was handed over, from the entry to an
    /// exit. Where there are locks it fetches their keys, and so passes some cells twice.
    pub fn solution(&self) -> &[Cell] {
        &self.exchange.solution
    }

    /// A [table](Self::table) of the fewest moves to each cell from the nearest of `starts`, along the
    /// passages and whatever locks there are. A cell that no passage leads to has `None`.
    pub fn distances(&self, starts: &[Cell]) -> Vec<Option<u32>> {
        let mut distances = self.table(None);
        for start in starts {
            distances[start.index()] = Some(0);
        }
        let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
        while let Some((cell, distance)) = queue.pop_front() {
            for next in self.passages(cell).into_iter().map(|dir| self.step(cell, dir)) {
                if distances[next.index()].is_none() {
                    distances[next.index()] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    }
}
