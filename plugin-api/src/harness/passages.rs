//! Checks each passage of a grid of squares on its own, whatever maze they make together.

use super::{Board, Rule, Violation};
use crate::layout::PASSAGES;

/// Counts the passages, if each has two sides and none touches a solid cell.
pub(super) fn count_passages(board: &Board, cells: &[u8]) -> Result<usize, Violation> {
    let stride = board.size().stride();
    let mut passages = 0;
    let mut wrong = 0;
    let mut solid_from = 0;
    // Short blocks let the sums stay in bytes, which the compiler turns into vector code.
    for ((here, east), south) in cells.chunks(96).zip(cells[1..].chunks(96)).zip(cells[stride..].chunks(96)) {
        let mut in_block = 0u8;
        for ((&here, &east), &south) in here.iter().zip(east).zip(south) {
            // Each shift lines a passage's bit up with that of its other end, which must be the same.
            let east_differs = (here ^ east >> 2) & 2;
            let south_differs = (here >> 2 ^ south) & 1;
            wrong |= east_differs | south_differs;
            in_block = in_block.wrapping_add((here >> 1 & 1) + (here >> 2 & 1));
        }
        passages += usize::from(in_block);
    }
    // The plugin could have changed the solid bits, so only the board is believed.
    for run in board.runs().chain(std::iter::once(cells.len()..cells.len())) {
        wrong |= cells[solid_from..run.start].iter().fold(0, |all, cell| all | cell) & PASSAGES;
        solid_from = run.end;
    }
    if wrong == 0 { Ok(passages) } else { Err(find_bad_wall(board, cells)) }
}

/// Says where [`count_passages`] found fault, by a slower search.
#[cold]
fn find_bad_wall(board: &Board, cells: &[u8]) -> Violation {
    let size = board.size();
    let is_border = |index| {
        let (x, y) = size.position(index);
        size.index(x, y) != index
    };
    let blame_solid =
        |solid, from| if is_border(solid) { (Rule::BreachedBorder, from) } else { (Rule::CarvedMask, solid) };
    let from_open_cell = board.runs().flatten().find_map(|index| {
        (0..4).filter(|dir| cells[index] >> dir & 1 != 0).find_map(|dir| {
            let other = index.wrapping_add_signed(size.offsets()[dir]);
            if !board.is_open(other) {
                return Some(blame_solid(other, index));
            }
            (cells[other] >> (dir ^ 2) & 1 == 0).then_some((Rule::OneSidedWall, index))
        })
    });
    let (rule, index) = from_open_cell.unwrap_or_else(|| {
        let solid = (0..cells.len())
            .find(|&index| cells[index] & PASSAGES != 0 && !board.is_open(index))
            .unwrap_or(0);
        blame_solid(solid, solid)
    });
    Violation { rule, at: size.position(index) }
}
