//! The connected pieces of a carved grid: joining them, or saying why they are not one tree.

use super::{Board, Fault, Order, Rule, StepLog};
use crate::layout::{PASSAGES, SOLID};
use crate::{Cell, Dir, DisjointSets, Grid, Rng};

const JOIN_STREAM: u64 = 0;

/// Opens random walls between different pieces until one piece is left, and returns how many.
pub(super) fn join_forest(board: &Board, cells: &mut [u8], order: Order, log: Option<&mut StepLog>) -> usize {
    restore_solid_bits(board, cells);
    board.edit(cells, order.entry, log, |grid| {
        let (mut pieces, _) = pieces_of(grid);
        let mut seams = Vec::new();
        for cell in grid.cells() {
            let piece = pieces.find(cell);
            for dir in [Dir::EAST, Dir::SOUTH] {
                if grid.neighbour(cell, dir).is_some_and(|other| pieces.find(other) != piece) {
                    seams.push((cell, dir));
                }
            }
        }
        Rng::stream(order.seed, JOIN_STREAM).shuffle(&mut seams);
        seams.retain(|&(cell, dir)| pieces.join(cell, grid.step(cell, dir)));
        for &(cell, dir) in &seams {
            grid.carve(cell, dir);
        }
        seams.len()
    })
}

/// Finds a cycle or an unreached cell in a grid that is known not to be a spanning tree.
#[cold]
pub(super) fn find_flaw(board: &Board, cells: &mut [u8], entry: usize) -> Fault {
    restore_solid_bits(board, cells);
    board.edit(cells, entry, None, |grid| {
        let (rule, cell) = match pieces_of(grid) {
            (_, Some(on_cycle)) => (Rule::Cycle, on_cycle),
            (mut pieces, None) => {
                let reached = pieces.find(grid.entry());
                (
                    Rule::Unreached,
                    grid.cells().find(|&cell| pieces.find(cell) != reached).unwrap_or(grid.entry()),
                )
            }
        };
        Fault { rule, at: grid.position(cell) }
    })
}

/// The pieces that the passages make, and a cell on a cycle if there is one.
fn pieces_of(grid: &Grid) -> (DisjointSets, Option<Cell>) {
    let mut pieces = DisjointSets::new(grid);
    let mut on_cycle = None;
    for cell in grid.cells() {
        for dir in grid.passages(cell) & (Dir::NORTH | Dir::WEST) {
            if !pieces.join(cell, grid.step(cell, dir)) {
                on_cycle.get_or_insert(cell);
            }
        }
    }
    (pieces, on_cycle)
}

fn restore_solid_bits(board: &Board, cells: &mut [u8]) {
    for cell in cells.iter_mut() {
        *cell |= SOLID;
    }
    for run in board.runs() {
        for cell in &mut cells[run] {
            *cell &= PASSAGES;
        }
    }
}
