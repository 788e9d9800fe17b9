//! Leads the solution through all of the picture. Until that is done, the tree is the solution alone.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use mazehost_plugin_api::{Cell, Rng};

use crate::tree::{Tree, neighbours};

/// A step in a light cell costs as much as so many in dark ones, since it shows as a stray line.
const LIGHT_COST: usize = 6;
/// A patch of fewer dark cells may stay off the solution.
const SMALLEST_PATCH: usize = 3;
/// An excursion rejoins the solution within so many cells of where it left.
const REJOINS_WITHIN: usize = 6;
/// Each round goes about half of the way along a thin line, such as a whisker.
const MOST_ROUNDS: usize = 16;

/// Lays the first, short solution, which keeps to the picture where it can.
pub fn lead_across(tree: &mut Tree, rng: &mut Rng, is_dark: &[bool], exit: Cell) {
    let entry = tree.grid.entry();
    let search = Search { tree, is_dark, avoid: &[], most_cost: usize::MAX };
    let (way, _) =
        search.cheapest_way(exit, rng, |cell| cell == entry).expect("the open cells are connected");
    tree.hang(entry, way);
}

/// Bulges the solution into every dark cell that it can get to, and makes excursions to the rest.
pub fn fill_picture(tree: &mut Tree, rng: &mut Rng, is_dark: &[bool], exit: Cell) {
    let solution = tree.way_back(exit).collect();
    swell(tree, rng, is_dark, solution);
    for _ in 0..MOST_ROUNDS {
        for patch in patches_left_out(tree, is_dark) {
            let target = patch[rng.below(patch.len())];
            if !tree.has(target) {
                let added = make_excursion(tree, rng, is_dark, target, patch.len());
                swell(tree, rng, is_dark, added.unwrap_or_default());
            }
        }
    }
}

/// Bulges the way to each of `waiting`, and to each cell that this adds, for as long as there is room.
fn swell(tree: &mut Tree, rng: &mut Rng, is_dark: &[bool], mut waiting: Vec<Cell>) {
    while let Some(cell) = rng.take(&mut waiting) {
        let added = tree.bulge(cell, rng, &|next| is_dark[next.index()]);
        if !added.is_empty() {
            waiting.push(cell);
            waiting.extend(added);
        }
    }
}

/// The connected groups of dark cells that are not on the solution.
fn patches_left_out(tree: &Tree, is_dark: &[bool]) -> Vec<Vec<Cell>> {
    let mut is_seen = tree.grid.table(false);
    let mut is_new = |cell: &Cell| {
        is_dark[cell.index()] && !tree.has(*cell) && !std::mem::replace(&mut is_seen[cell.index()], true)
    };
    let mut patches = Vec::new();
    for first in tree.grid.cells() {
        let mut patch = Vec::from_iter(Some(first).filter(&mut is_new));
        let mut done = 0;
        while let Some(&cell) = patch.get(done) {
            patch.extend(neighbours(tree.grid, cell).filter(&mut is_new));
            done += 1;
        }
        if patch.len() >= SMALLEST_PATCH {
            patches.push(patch);
        }
    }
    patches
}

/// Leads the solution out to `target` and back by another way, if a patch of this size is worth the light
/// cells that it would cross. Returns the cells that have a new parent.
fn make_excursion(
    tree: &mut Tree,
    rng: &mut Rng,
    is_dark: &[bool],
    target: Cell,
    patch_len: usize,
) -> Option<Vec<Cell>> {
    let most_cost = 3 * LIGHT_COST * patch_len;
    let search = Search { tree, is_dark, avoid: &[], most_cost };
    let (out, left_at) = search.cheapest_way(target, rng, |cell| tree.has(cell))?;
    let comes_after = |later: Cell, earlier: Cell| {
        tree.way_back(later).skip(1).take(REJOINS_WITHIN).any(|cell| cell == earlier)
    };
    let mut avoid = out.clone();
    avoid.sort_unstable();
    let search = Search {
        avoid: &avoid,
        most_cost: most_cost.min(3 * LIGHT_COST * (out.len() + REJOINS_WITHIN)),
        ..search
    };
    let is_near = |cell| tree.has(cell) && (comes_after(cell, left_at) || comes_after(left_at, cell));
    let (back, rejoined_at) = search.cheapest_way(target, rng, is_near)?;

    // Both ways end in the target, so one of them is turned round and loses it.
    let mut excursion: Vec<_> =
        [left_at].into_iter().chain(out).chain(back.into_iter().rev().skip(1)).chain([rejoined_at]).collect();
    if comes_after(left_at, rejoined_at) {
        excursion.reverse();
    }
    let first = excursion.remove(0);
    let last = excursion[excursion.len() - 1];
    let skipped: Vec<_> = tree.way_back(last).skip(1).take_while(|&cell| cell != first).collect();
    let count = |cells: &[Cell], dark| cells.iter().filter(|cell| is_dark[cell.index()] == dark).count();
    if count(&skipped, true) >= patch_len || count(&excursion, false) > 2 * patch_len {
        return None;
    }
    for cell in skipped {
        tree.remove(cell);
    }
    tree.hang(first, excursion.iter().copied());
    Some(excursion)
}

/// Dijkstra's search through the cells that are not in the tree.
#[derive(Clone, Copy)]
struct Search<'a> {
    tree: &'a Tree<'a>,
    is_dark: &'a [bool],
    /// Cells to keep out of, in order.
    avoid: &'a [Cell],
    most_cost: usize,
}

impl Search<'_> {
    /// The cheapest way to `target` from a cell that `is_start` accepts: its cells after that one, and that one.
    fn cheapest_way(
        self,
        target: Cell,
        rng: &mut Rng,
        is_start: impl Fn(Cell) -> bool,
    ) -> Option<(Vec<Cell>, Cell)> {
        let mut onward = HashMap::from([(target, None)]);
        let mut queue = BinaryHeap::from([Reverse((0, target))]);
        while let Some(Reverse((cost, cell))) =
            queue.pop().filter(|Reverse((cost, _))| *cost <= self.most_cost)
        {
            for next in neighbours(self.tree.grid, cell) {
                if is_start(next) {
                    return Some((std::iter::successors(Some(cell), |cell| onward[cell]).collect(), next));
                }
                if !self.tree.has(next)
                    && !onward.contains_key(&next)
                    && self.avoid.binary_search(&next).is_err()
                {
                    onward.insert(next, Some(cell));
                    // A little chance keeps the way from running straight.
                    let step = rng.below(2) + if self.is_dark[next.index()] { 1 } else { LIGHT_COST };
                    queue.push(Reverse((cost + step, next)));
                }
            }
        }
        None
    }
}
