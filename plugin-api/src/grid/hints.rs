//! Hints, which show in an animation why an algorithm does what it does. They change no wall, and
//! cost next to nothing unless the host is animating.

use super::{Cell, Grid};
use crate::Dir;
use crate::layout::step;

/// A step has three bits for its group, and 0 stands for none.
const GROUP_COLOURS: usize = 7;

impl Grid<'_> {
    /// Whether the host wants hints. Ask before work that is done only for their sake. The maze must
    /// be the same either way.
    #[inline]
    pub fn is_animated(&self) -> bool {
        self.log.is_some()
    }

    /// A hint for animations: the walker is now at `cell`. Carving moves the walker too.
    #[inline]
    pub fn show_cursor(&mut self, cell: Cell) {
        self.record(step::CURSOR, cell, Dir::NORTH);
    }

    /// A hint for animations: `cell` is waiting for its turn.
    #[inline]
    pub fn show_frontier(&mut self, cell: Cell) {
        self.record(step::FRONTIER, cell, Dir::NORTH);
    }

    /// A hint for animations: this wall of `cell` was tried, and stays.
    #[inline]
    pub fn show_rejected(&mut self, cell: Cell, dir: Dir) {
        self.record(step::REJECTED, cell, dir);
    }

    /// A hint for animations: a scan looks at `cell`.
    #[inline]
    pub fn show_scan(&mut self, cell: Cell) {
        self.record(step::SCAN, cell, Dir::NORTH);
    }

    /// A hint for animations: the walker's trail grows to `cell`. It stays on the trail until it is
    /// [erased](Self::show_erased) or [popped](Self::show_popped).
    #[inline]
    pub fn show_trail(&mut self, cell: Cell) {
        self.record(step::TRAIL, cell, Dir::NORTH);
    }

    /// A hint for animations: `cell` was part of a loop in the trail, and is as if never reached.
    #[inline]
    pub fn show_erased(&mut self, cell: Cell) {
        self.record(step::ERASED, cell, Dir::NORTH);
    }

    /// A hint for animations: `cell` leaves the trail, as the algorithm is done with it.
    #[inline]
    pub fn show_popped(&mut self, cell: Cell) {
        self.record(step::POPPED, cell, Dir::NORTH);
    }

    /// A hint for animations: `cell` takes the colour of this group, or with `None` loses it. The colours
    /// repeat after seven groups. [`name_groups`](Self::name_groups) says what they stand for.
    #[inline]
    pub fn show_group(&mut self, cell: Cell, group: Option<usize>) {
        if self.is_animated() {
            let number = group.map_or(0, |group| group % GROUP_COLOURS + 1);
            self.record_numbers(step::GROUP, cell.0, number as u8);
        }
    }
}
