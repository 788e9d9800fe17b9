//! Grows the rest of the maze from the solution, so that the walls look the same all over.

use mazehost_plugin_api::{Cell, Rng};

use crate::tree::{Tree, neighbours};

/// How often a wrong turn leaves the picture where one could. With few, a wall would trace its outline.
const LEAVES_PICTURE: f64 = 0.5;
/// How often a wrong turn that could bulge grows at its tip instead.
const GROWS_AT_TIP: f64 = 0.5;
/// After so many cells with no wrong turn, the solution gives up a few of its cells to make one.
const LONGEST_PLAIN_STRETCH: usize = 16;
/// The most cells that it gives up at once. More would show as a hole in the picture.
const LONGEST_DEAD_END: usize = 4;
/// How often a cell outside the picture makes such a dead end, to match those inside.
const DEAD_END_OUTSIDE: f64 = 0.08;

pub fn grow(tree: &mut Tree, rng: &mut Rng, is_dark: &[bool], exit: Cell) {
    let first_cells = branch_off(tree, rng, is_dark, exit);
    for cell in spread(tree, rng, first_cells) {
        if rng.chance(DEAD_END_OUTSIDE) {
            cut_short(tree, cell, |_| true);
        }
    }
    take_leftovers(tree, rng);
}

/// Starts wrong turns all along the solution, and returns the first cell of those that may grow.
fn branch_off(tree: &mut Tree, rng: &mut Rng, is_dark: &[bool], exit: Cell) -> Vec<Cell> {
    let grid = tree.grid;
    let is_inside = |cell: Cell| neighbours(grid, cell).all(|next| is_dark[next.index()]);
    let mut first_cells = Vec::new();
    let mut plain_stretch = 0;
    let mut cell = exit;
    while let Some(before) = tree.parent(cell) {
        plain_stretch += 1;
        let is_due = plain_stretch >= LONGEST_PLAIN_STRETCH;
        let has_room = |&next: &Cell| neighbours(grid, next).any(|beyond| !tree.has(beyond));
        let way_off = tree.free_beside(cell, rng).into_iter().find(has_room);
        match way_off.filter(|_| cell != exit && (is_due || rng.chance(LEAVES_PICTURE))) {
            Some(first) => {
                let second = tree.free_beside(first, rng)[0];
                tree.hang(cell, [first, second]);
                first_cells.extend([first, second]);
                plain_stretch = 0;
            }
            None if is_due => {
                // The edge of the picture is spared, unless the wait grows long.
                let may_give_up = |cell| is_inside(cell) || plain_stretch >= 2 * LONGEST_PLAIN_STRETCH;
                if let Some(fork) = cut_short(tree, cell, may_give_up) {
                    plain_stretch = 0;
                    cell = fork;
                    continue;
                }
            }
            None => {}
        }
        cell = before;
    }
    first_cells
}

/// Hangs `cell` from a neighbour that lies a little earlier on its way, so that the cells between become a dead
/// end. `may_give_up` must accept each of those. Returns that neighbour.
fn cut_short(tree: &mut Tree, cell: Cell, may_give_up: impl Fn(Cell) -> bool) -> Option<Cell> {
    let earlier: Vec<_> = tree.way_back(cell).skip(1).take(LONGEST_DEAD_END + 1).collect();
    let is_fork = |&at: &usize| {
        neighbours(tree.grid, cell).any(|next| next == earlier[at])
            && earlier[..at].iter().all(|&cell| may_give_up(cell))
    };
    let fork = earlier[(2..earlier.len()).rev().find(is_fork)?];
    tree.hang(fork, [cell]);
    Some(fork)
}

/// Lets the wrong turns bulge, and grow at their tips, for as long as there is room. Returns all their cells.
fn spread(tree: &mut Tree, rng: &mut Rng, mut waiting: Vec<Cell>) -> Vec<Cell> {
    let mut all = waiting.clone();
    while let Some(cell) = rng.take(&mut waiting) {
        let tip = tree.free_beside(cell, rng).pop().filter(|_| tree.is_leaf(cell));
        let mut added = Vec::new();
        if tip.is_none() || !rng.chance(GROWS_AT_TIP) {
            added = tree.bulge(cell, rng, &|_| true);
        }
        if added.is_empty() {
            added.extend(tip);
            tree.hang(cell, tip);
        }
        if !added.is_empty() {
            waiting.push(cell);
            waiting.extend(&added);
            all.extend(added);
        }
    }
    all
}

/// Hangs each cell that is still free from a neighbour.
fn take_leftovers(tree: &mut Tree, rng: &mut Rng) {
    let mut waiting: Vec<_> = tree.grid.cells().filter(|&cell| tree.has(cell)).collect();
    rng.shuffle(&mut waiting);
    while let Some(&cell) = waiting.last() {
        if let Some(next) = tree.free_beside(cell, rng).pop() {
            tree.hang(cell, [next]);
            waiting.push(next);
        } else {
            waiting.pop();
        }
    }
}
