//! A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Search;
use crate::maze::{AnyMaze, Point, Xy};

pub(super) fn run(search: &mut Search) -> Option<usize> {
    let estimate = estimator(search.maze);
    let mut cell = search.begin();
    let mut distance = 0;
    let mut frontier = BinaryHeap::new();
    while !search.is_exit(cell) {
        for side in search.routes.sides(cell).iter().filter(|&side| search.leads_to_new(cell, side)) {
            // Among equal totals, the move that has come farthest goes first.
            frontier.push((
                Reverse(distance + 1 + estimate(search.beyond(cell, side))),
                distance + 1,
                cell as u32,
                side,
            ));
        }
        let (_, travelled, from, side) = std::iter::from_fn(|| frontier.pop())
            .find(|&(.., from, side)| search.leads_to_new(from as usize, side))?;
        (cell, distance) = (search.walk(from as usize, side), travelled);
    }
    Some(cell)
}

/// The moves that a cell needs at least. It measures to the box around the exits, which costs the same
/// for any number of them.
fn estimator(maze: &AnyMaze) -> impl Fn(usize) -> u32 + use<> {
    let tiling = maze.tiling();
    let floor_width = tiling.floor_size().width;
    let has_compass = tiling.has_compass();
    // Stairs lead to the same place, so floors are laid on top of each other.
    let place = move |cell: Point| tiling.centre(Point { x: cell.x % floor_width, ..cell });
    let (least, most) = maze
        .exits
        .iter()
        .map(|&exit| place(exit))
        .fold(((f64::MAX, f64::MAX), (0.0, 0.0)), |(least, most): (Xy, Xy), (x, y)| {
            ((least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y)))
        });
    let length = |(cell, next)| (place(cell).0 - place(next).0).hypot(place(cell).1 - place(next).1);
    // A little more, so that rounding never makes an estimate too high.
    let longest_move = if has_compass { 1.0 } else { maze.passages().map(length).fold(1.0, f64::max) + 1e-6 };
    move |cell| {
        let (x, y) = place(Point::at(tiling.size(), cell));
        let across = (x - x.clamp(least.0, most.0)).abs();
        let down = (y - y.clamp(least.1, most.1)).abs();
        (if has_compass { across + down } else { across.hypot(down) / longest_move }) as u32
    }
}
