//! Carves a board again from a log of steps.

use super::{Board, Brief, StepLog};
use crate::Cell;
use crate::layout::step;

impl StepLog {
    /// The buffer that these steps give, from where `brief` starts. Steps on solid cells are skipped.
    pub fn replay(&self, board: &Board, brief: &Brief) -> Vec<u8> {
        let mut cells = Vec::new();
        brief.lay(board, &mut cells);
        board.edit(&mut cells, 0, None, |grid| {
            for step in &self.steps {
                let cell = Cell(step.cell);
                let dir = board.dir(step.dir);
                match step.kind {
                    step::OPEN_ALL => grid.open_all(),
                    step::CARVE if board.is_open(cell.index()) => drop(grid.carve(cell, dir)),
                    step::BUILD if board.is_open(cell.index()) => grid.build(cell, dir),
                    _ => {}
                }
            }
        });
        cells
    }
}
