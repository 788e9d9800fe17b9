//! A*: always takes the move that promises the shortest path to an exit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Search;
use crate::maze::{AnyMaze, Point};

pub(super) fn run(search: &mut Search) -> Option<usize> {
    let estimate = estimator(search.maze);
    let mut cell = search.begin();
    let mut distance = 0;
    let mut frontier = BinaryHeap::new();
    while !search.is_exit(cell) {
        for side in search.routes.sides(cell).iter().filter(|&side| search.leads_to_new(cell, side)) {
            let travelled = distance + 1;
            let total = travelled + estimate(search.beyond(cell, side));
            // The least total goes first, and among equal totals the move that has come farthest.
            frontier.push((Reverse(total), travelled, cell as u32, side));
        }
        // A move is stale if its cell has been reached in another way since it was pushed.
        let (_, travelled, from, side) = std::iter::from_fn(|| frontier.pop())
            .find(|&(.., from, side)| search.leads_to_new(from as usize, side))?;
        cell = search.walk(from as usize, side);
        distance = travelled;
    }
    Some(cell)
}

/// Returns a function that gives a lower bound on the moves from a cell to an exit. It measures to the box
/// around the exits, which costs the same for any number of them.
fn estimator(maze: &AnyMaze) -> impl Fn(usize) -> u32 + use<> {
    let tiling = maze.tiling();
    let floor_width = tiling.floor_size().width;
    let has_compass = tiling.has_compass();
    // Floors have their addresses side by side. Here they are stacked, so that stairs cover no distance.
    let place = move |cell: Point| tiling.centre(Point { x: cell.x % floor_width, ..cell });
    let mut left = f64::MAX;
    let mut top = f64::MAX;
    let mut right = 0.0_f64;
    let mut bottom = 0.0_f64;
    for &exit in &maze.exits {
        let (x, y) = place(exit);
        left = left.min(x);
        top = top.min(y);
        right = right.max(x);
        bottom = bottom.max(y);
    }
    let length = |(cell, next)| {
        let (x, y) = place(cell);
        let (next_x, next_y) = place(next);
        (x - next_x).hypot(y - next_y)
    };
    // A little is added, so that rounding never makes an estimate too high.
    let longest_move = if has_compass { 1.0 } else { maze.passages().map(length).fold(1.0, f64::max) + 1e-6 };
    move |cell| {
        let (x, y) = place(Point::at(tiling.size(), cell));
        let across = (x - x.clamp(left, right)).abs();
        let down = (y - y.clamp(top, bottom)).abs();
        (if has_compass { across + down } else { across.hypot(down) / longest_move }) as u32
    }
}
