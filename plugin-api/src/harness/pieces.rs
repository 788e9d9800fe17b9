//! Finds the connected pieces of a carved grid of squares.

use std::hint::select_unpredictable;

use super::{Board, UnionFind};
use crate::Dir;

const NORTH: u8 = Dir::NORTH.bit();
const WEST: u8 = Dir::WEST.bit();

/// The connected pieces of a grid.
pub(super) struct Pieces {
    /// The label of each index. Two cells have the same label exactly when they are in one piece.
    pub labels: Vec<u32>,
    /// A set for each piece, over the labels, for a caller that goes on to join pieces.
    pub sets: UnionFind,
    /// The first cell, in scan order, that closes a cycle.
    pub on_cycle: Option<usize>,
}

impl Pieces {
    /// The label of the border and the mask.
    pub const SOLID: u32 = 0;

    /// The walls in `cells` must be known to agree.
    ///
    /// One scan gives each cell the label of the cell that it opens onto to the west or the north, or
    /// else a new label. Where a cell opens both ways, the two labels are noted to be one piece. A second
    /// scan then gives all the cells of a piece the same label.
    pub fn of(board: &Board, cells: &[u8]) -> Self {
        let stride = board.size().stride();
        let needs_new_label = |&cell: &u8| u32::from(cell & (NORTH | WEST) == 0);
        let new_labels: u32 =
            board.runs().map(|run| cells[run].iter().map(needs_new_label).sum::<u32>()).sum();
        let label_count = new_labels as usize + 1;

        let mut sets = UnionFind::new(label_count);
        let mut labels = vec![Self::SOLID; cells.len()];
        let mut on_cycle = None;
        let mut next_label = Self::SOLID + 1;
        for run in board.runs() {
            let (earlier, own) = labels[..run.end].split_at_mut(run.start);
            let above = &earlier[run.start - stride..run.end - stride];
            let mut label = Self::SOLID;
            for (at, ((own, &above), cell)) in own.iter_mut().zip(above).zip(&cells[run.clone()]).enumerate()
            {
                let unless_west = select_unpredictable(cell & NORTH != 0, above, next_label);
                label = select_unpredictable(cell & WEST != 0, label, unless_west);
                next_label += needs_new_label(cell);
                *own = label;
                let opens_both_ways = cell & (NORTH | WEST) == NORTH | WEST;
                if opens_both_ways && !sets.join(label as usize, above as usize) {
                    on_cycle.get_or_insert(run.start + at);
                }
            }
        }

        let roots: Vec<_> = (0..label_count).map(|label| sets.find(label) as u32).collect();
        for label in &mut labels {
            *label = roots[*label as usize];
        }
        Self { labels, sets, on_cycle }
    }
}
