//! The middle of every passage, in straight pieces that meet only at their ends.

use super::Corner;
use super::layout::Layout;
use super::shapes::{Shapes, arc_between};
use crate::maze::{Edge, Point, Tiling, Xy};

/// The cells of a ring narrow inwards, so a line that ran straight in from an opening off their centre would
/// come too near a wall. It meets the ring at this share of the way from the centre to that opening.
const SHORT_OF_OPENING: f64 = 0.8;

/// Where the way to one neighbour leaves the middle line of a cell. That line is just the centre, unless
/// the cell is part of a ring.
#[derive(Clone, Copy)]
struct Fork {
    at: Xy,
    /// The angle of the arc that leads there from the centre of the cell.
    turn: f64,
}

impl Fork {
    fn centre(tiling: Tiling, cell: Point) -> Self {
        Self { at: tiling.centre(cell), turn: 0.0 }
    }

    /// That of the way out of `cell` by `edge`.
    fn towards(tiling: Tiling, cell: Point, edge: Edge) -> Self {
        let waypoints = tiling.geometry().waypoints(tiling.bounds(), None, cell, edge.neighbour);
        let (at, turn) = waypoints[waypoints.len() - 1];
        if edge.curve.is_none() || turn == 0.0 {
            return Self { at, turn };
        }
        let ring = arc_between(tiling.centre(cell), at, turn);
        let turn = turn * SHORT_OF_OPENING;
        Self { at: ring.at(ring.start + turn), turn }
    }
}

pub(super) fn pieces(layout: &Layout, shapes: Shapes) -> Vec<[Corner; 2]> {
    let tiling = shapes.tiling;
    let mut pieces = Vec::new();
    let mut add = |line: &[Corner]| {
        pieces.extend(line.windows(2).map(|pair| [pair[0], pair[1]]).filter(|[from, to]| from != to));
    };
    for cell in layout.cells() {
        let mut forks = Vec::new();
        for edge in tiling.edges(cell).filter(|edge| layout.is_open(cell, edge.side)) {
            let fork = Fork::towards(tiling, cell, edge);
            forks.push(fork);
            if let Some(next) = edge.neighbour.filter(|next| (cell.y, cell.x) < (next.y, next.x)) {
                let opposite = Fork::towards(tiling, next, Edge { neighbour: Some(cell), ..edge });
                add(&[shapes.corner(fork.at), shapes.middle(edge), shapes.corner(opposite.at)]);
            }
        }
        for doorway in layout.doorways(cell) {
            let fork = Fork::towards(tiling, cell, doorway);
            forks.push(fork);
            add(&[shapes.corner(fork.at), shapes.middle(doorway), shapes.way_out(doorway)]);
        }
        // A dead end runs on to the centre of its cell. Any other way turns at its forks, and leaves no stub.
        if forks.len() == 1 {
            forks.push(Fork::centre(tiling, cell));
        }
        forks.sort_by(|one, other| one.turn.total_cmp(&other.turn));
        for pair in forks.windows(2) {
            add(&shapes.arc(pair[0].at, pair[1].at, pair[1].turn - pair[0].turn));
        }
    }
    pieces
}
