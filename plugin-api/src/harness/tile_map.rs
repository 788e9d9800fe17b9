//! Checks a tile map, whose walls are solid cells and some of whose floor may be out of reach.

use super::passages::count_passages;
use super::pieces::Pieces;
use super::{Board, Rule, Violation};
use crate::layout::{PASSAGES, VISITED};

/// Leaves in `cells` only the passages, one between any two floor tiles that lie side by side. Returns the
/// floor tiles that have none.
///
/// A generator need only say which tiles are floor. But if the map `was_finished`, a wall between two floor
/// tiles is the work of an add-on that counts on it, and so is a fault.
pub(super) fn verify_tiles(
    board: &Board,
    cells: &mut [u8],
    entry: usize,
    exits: &[usize],
    was_finished: bool,
) -> Result<Vec<usize>, Violation> {
    count_passages(board, cells)?;
    let size = board.size();
    let broken = |rule, index| Violation { rule, at: size.position(index) };
    let mut is_floor = vec![false; cells.len()];
    for index in board.runs().flatten() {
        is_floor[index] = cells[index] & VISITED != 0;
    }

    let mut passages = vec![0; cells.len()];
    let mut lone_floor = Vec::new();
    for index in board.runs().flatten() {
        for (dir, offset) in size.offsets().into_iter().enumerate() {
            passages[index] |=
                u8::from(is_floor[index] && is_floor[index.wrapping_add_signed(offset)]) << dir;
        }
        if was_finished && passages[index] != cells[index] & PASSAGES {
            return Err(broken(Rule::WallBetweenTiles, index));
        }
        if is_floor[index] && passages[index] == 0 {
            lone_floor.push(index);
        }
    }
    cells.copy_from_slice(&passages);

    if let Some(&end) = [entry].iter().chain(exits).find(|&&end| cells[end] == 0) {
        return Err(broken(Rule::SolidEndpoint, end));
    }
    let pieces = Pieces::of(board, cells).labels;
    match exits.iter().find(|&&exit| pieces[exit] != pieces[entry]) {
        Some(&exit) => Err(broken(Rule::Unreached, exit)),
        None => Ok(lone_floor),
    }
}
