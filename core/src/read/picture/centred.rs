//! Moves a way through pixels to the middle of its corridors, for drawing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::plane::{Plane, STEP};
use crate::maze::{Point, Xy};

/// The way may move by this many corridors.
const LEEWAY: usize = 2;
/// A pixel that is this many corridors from a wall costs twice as much as one in the open.
const WALL_SHYNESS: u64 = 2;

/// `path`, moved from the walls that a shortest way hugs to the middle of its corridors.
pub(super) fn centred(path: &[Point], floor: &Plane<bool>, corridor: usize) -> Vec<Xy> {
    let index = |at: &Point| floor.index(*at);
    let (Some(start), Some(goal)) = (path.first().map(index), path.last().map(index)) else {
        return Vec::new();
    };
    let mut allowed = floor.map(|_| false);
    for at in path {
        allowed.values[index(at)] = true;
    }
    allowed.spread(LEEWAY * corridor, floor);
    // The path is searched again, near itself, with a cost that is higher the nearer a pixel is to a
    // wall.
    let room = floor.map(|is_floor| !is_floor).distances();
    let cost = |at: usize| {
        1 + (WALL_SHYNESS * u64::from(STEP) * corridor as u64 / u64::from(room.values[at].max(1))).pow(2)
    };
    let mut before = floor.map(|_| 0_u32);
    let mut waiting = BinaryHeap::from([Reverse((0, goal))]);
    allowed.values[goal] = false;
    // A pixel costs the same from any side, so the first way to it is the cheapest.
    while let Some(Reverse((so_far, at))) = waiting.pop() {
        for next in allowed.beside(at) {
            if std::mem::take(&mut allowed.values[next]) {
                before.values[next] = at as u32;
                waiting.push(Reverse((so_far + cost(next), next)));
            }
        }
    }
    let next = |&at: &usize| (at != goal).then(|| before.values[at] as usize);
    let way: Vec<_> = std::iter::successors(Some(start), next).collect();
    // Each point is averaged with as many neighbours as keep it clear of the walls.
    let smooth = |at: usize| {
        let reach = usize::from(room.values[way[at]] / STEP).min(at).min(way.len() - 1 - at);
        let near = way[at - reach..=at + reach].iter().map(|&at| room.point(at));
        let (x, y) = near.fold((0, 0), |(x, y), at| (x + at.x, y + at.y));
        (x as f64 / (2 * reach + 1) as f64 + 0.5, y as f64 / (2 * reach + 1) as f64 + 0.5)
    };
    (0..way.len()).map(smooth).collect()
}
