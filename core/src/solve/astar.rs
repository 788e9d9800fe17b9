//! A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Search;
use crate::maze::Direction;

pub(super) fn run(search: &mut Search) -> Option<usize> {
    // The distance to the box around the exits never overestimates, and costs the same for any number.
    let size = search.maze.size();
    let exits = search.maze.exits.iter().map(|exit| (exit.x, exit.y));
    let (left, top, right, bottom) = exits
        .fold((usize::MAX, usize::MAX, 0, 0), |(left, top, right, bottom), (x, y)| {
            (left.min(x), top.min(y), right.max(x), bottom.max(y))
        });
    let estimate = |cell| {
        let (x, y) = size.position(cell);
        (x.abs_diff(x.clamp(left, right)) + y.abs_diff(y.clamp(top, bottom))) as u32
    };

    let (mut cell, mut distance) = (search.begin(), 0);
    let mut frontier = BinaryHeap::new();
    while !search.is_exit(cell) {
        for side in Direction::ALL.into_iter().filter(|&side| search.leads_to_new(cell, side)) {
            // Among equal totals, the move that has come farthest goes first.
            frontier.push((
                Reverse(distance + 1 + estimate(side.beyond(cell, size))),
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
