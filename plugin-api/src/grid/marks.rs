//! What an algorithm can note in a cell. A cell holds a mark or a heading, but not both at once.

use super::bits::MARKED;
use super::{Cell, Grid, Square};
use crate::layout::{SOLID, SPARE_SHIFT, VISITED, step};
use crate::{Dir, Dirs};

impl Grid<'_> {
    /// Notes that the algorithm has reached `cell`, which an animation then shows as part of the maze.
    /// [`carve`](Self::carve) does this too.
    #[inline]
    #[track_caller]
    pub fn visit(&mut self, cell: Cell) {
        if self.is_animated() && !self.is_visited(cell) {
            self.record(step::REACHED, cell, Dir::NORTH);
        }
        self.byte(cell).update(|byte| byte | VISITED);
    }

    /// Whether `cell` was visited, or carved into or out of.
    #[inline]
    #[track_caller]
    pub fn is_visited(&self, cell: Cell) -> bool {
        self.byte(cell).get() & VISITED != 0
    }

    /// Sets or clears the mark of `cell`, which means whatever the algorithm likes.
    #[inline]
    #[track_caller]
    pub fn set_mark(&mut self, cell: Cell, marked: bool) {
        self.byte(cell).update(|byte| byte & !MARKED | u8::from(marked) << SPARE_SHIFT);
    }

    /// Whether `cell` is marked.
    #[inline]
    #[track_caller]
    pub fn is_marked(&self, cell: Cell) -> bool {
        self.byte(cell).get() & MARKED != 0
    }

    /// Remembers a direction in `cell`, in place of its mark.
    #[inline]
    #[track_caller]
    pub fn set_heading(&mut self, cell: Cell, dir: Dir) {
        let Some(square) = self.square(cell) else { return self.linked.set_heading(cell, dir) };
        square.byte().update(|byte| byte & (MARKED - 1) | (dir.index() as u8) << SPARE_SHIFT);
    }

    /// The direction last remembered in `cell`.
    #[inline]
    #[track_caller]
    pub fn heading(&self, cell: Cell) -> Dir {
        let Some(square) = self.square(cell) else { return self.linked.heading(cell) };
        Dir::from_bits((square.byte().get() >> SPARE_SHIFT).into())
    }

    /// Marks each neighbour that is neither visited nor marked, and adds it to `frontier`.
    #[inline]
    #[track_caller]
    pub fn extend_frontier(&mut self, cell: Cell, frontier: &mut Vec<Cell>) {
        let known = frontier.len();
        match self.square(cell) {
            Some(square) => square.extend_frontier(frontier),
            None => self.linked.extend_frontier(cell, frontier),
        }
        if self.log.is_some() {
            for &cell in &frontier[known..] {
                self.show_frontier(cell);
            }
        }
    }
}

impl Square<'_> {
    #[inline]
    fn extend_frontier(self, frontier: &mut Vec<Cell>) {
        let known = frontier.len();
        let cell = Cell(self.index as u32);
        // Each neighbour is written and only the new ones are kept, which needs no branch.
        frontier.extend_from_slice(&[cell; 4]);
        let slots = &mut frontier[known..known + 4];
        let mut added = 0;
        for dir in Dirs::COMPASS {
            let byte = self.beside(dir);
            let is_new = byte.get() & (SOLID | VISITED | MARKED) == 0;
            byte.update(|byte| byte | u8::from(is_new) << SPARE_SHIFT);
            slots[added] = self.grid.step(cell, dir);
            added += usize::from(is_new);
        }
        frontier.truncate(known + added);
    }
}
