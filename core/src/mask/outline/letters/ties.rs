//! Corridors that hang under a line of text, from each letter to the next. Between the letters, a corridor at
//! any height would look like a stroke: two stems become a gate, an H or a U.

use super::row::{Piece, Row, heights, top_of_letter};
use crate::mask::outline::shape::{crossings, span};
use crate::maze::Xy;

/// How far under the baseline a tie runs, in ems.
const DEPTH: f64 = 0.12;
/// How far inside a letter it ends.
const INSET: f64 = 0.04;

/// Where a letter takes the ties to its neighbours.
struct Feet {
    left: Xy,
    right: Xy,
}

/// The corners of each tie of `row`. What doesn't reach the baseline, such as a hyphen, is left to a bridge.
pub(super) fn ties(row: &Row) -> Vec<Vec<Xy>> {
    // There, the room under the line holds bowls and dots.
    if row.is_cursive {
        return Vec::new();
    }
    let depth = row.baseline + DEPTH;
    // A letter with a tail is in the way of the tie, and needs nothing more.
    let feet_of = |piece| feet_at(piece, depth).or_else(|| feet_at(piece, row.baseline - INSET));
    let feet: Vec<_> = row.pieces.iter().filter_map(feet_of).collect();
    let tie = |[Feet { right: from, .. }, Feet { left: to, .. }]: &[Feet; 2]| {
        vec![*from, (from.0, depth), (to.0, depth), *to]
    };
    let stalks = row.pieces.iter().flat_map(|piece| stalks(piece, row.baseline));
    feet.array_windows().map(tie).chain(stalks).collect()
}

/// A tie from each dot or accent of `piece` down to its own letter. A bridge might lead to the next.
fn stalks(piece: &Piece, baseline: f64) -> impl Iterator<Item = Vec<Xy>> {
    let top_of_letter = top_of_letter(piece, baseline);
    piece.iter().filter_map(move |edge| {
        let (top, bottom) = heights(edge);
        let end = top_of_letter.filter(|&letter| bottom < letter)? + INSET;
        let (left, right) = span(edge.iter().map(|&(x, _)| x));
        let middle = left.midpoint(right);
        Some(vec![(middle, top.midpoint(bottom)), (middle, end)])
    })
}

/// `None` if `piece` has no ink at the height `y`.
fn feet_at(piece: &Piece, y: f64) -> Option<Feet> {
    let (left, right) = span(piece.iter().flat_map(|edge| crossings(edge, y)).map(|(x, _)| x));
    (left < right).then_some(Feet { left: (left + INSET, y), right: (right - INSET, y) })
}
