//! Where the crossings of a weave lie, and how they are opened. The random draws of both are frozen.

use mazehost_plugin_api::harness::{Board, Task, UnionFind};
use mazehost_plugin_api::{Cell, DisjointSets, Grid, Rng};

use crate::maze::{Direction, Feature};

/// Makes up to `wanted` cells of a board of squares into crossings. Returns a feature for each index.
pub(super) fn place(board: &Board, task: Task, wanted: usize, rng: &mut Rng) -> Vec<Option<Feature>> {
    let size = board.size();
    let around = |cell: usize| Direction::ALL.map(|side| side.beyond(cell, size));
    let mut features = vec![None; size.buffer_len()];
    let mut cells: Vec<_> = board.runs().flatten().map(|cell| cell as u32).collect();
    rng.shuffle(&mut cells);

    // Both ways through every crossing will be opened, so together they must make no loop.
    // A strand is a group of cells that those passages join.
    let mut strands = UnionFind::new(features.len());
    let mut placed = Vec::new();
    for cell in cells.into_iter().map(|cell| cell as usize) {
        let is_free = |next: usize| board.is_open(next) && features[next].is_none();
        if placed.len() == wanted {
            break;
        } else if [Some(task.entry), task.exit].contains(&Some(cell))
            || !around(cell).into_iter().all(is_free)
        {
            continue;
        }
        let [north, east, south, west] = around(cell).map(|next| strands.find(next));
        let closes_one_loop = north == south || east == west;
        if closes_one_loop || [(east, west), (west, east)].contains(&(north, south)) {
            continue;
        }
        let (feature, over) =
            if rng.coin() { (Feature::BridgeAcross, east) } else { (Feature::BridgeDown, north) };
        for (one, other) in [(north, south), (east, west), (cell, over)] {
            strands.join(one, other);
        }
        features[cell] = Some(feature);
        placed.push(cell);
    }

    // Nobody can turn in a crossing, so in a narrow part of a mask one may cut the board in two.
    // Join all that ordinary passages could join, and then take out each crossing that still parts it.
    for cell in board.runs().flatten() {
        for next in [cell + 1, cell + size.stride()].into_iter().filter(|&next| board.is_open(next)) {
            if features[cell].or(features[next]).is_none() {
                strands.join(cell, next);
            }
        }
    }
    for cell in placed {
        let [north, east, ..] = around(cell);
        if strands.join(north, east) {
            features[cell] = None;
        }
    }
    features
}

/// Opens both ways through each crossing. With `keep_tree`, it builds a wall for each loop that makes.
/// Without, the plugin may have left cells solid, so only the crossings that it has reached are opened.
pub(super) fn open(grid: &mut Grid, features: &[Option<Feature>], keep_tree: bool, rng: &mut Rng) {
    let is_crossing = |grid: &Grid, cell: Cell, dir| {
        let next = grid.step(cell, dir);
        let (x, y) = grid.position(cell);
        let (next_x, next_y) = grid.position(next);
        features[cell.index()].or(features[next.index()]).is_some()
            || x.abs_diff(next_x) + y.abs_diff(next_y) > 1
    };
    let (forced, free): (Vec<_>, Vec<_>) =
        grid.shuffled_walls(rng).partition(|&(cell, dir)| is_crossing(grid, cell, dir));
    let mut sets = DisjointSets::new(grid);
    for &(cell, dir) in &forced {
        sets.join(cell, grid.step(cell, dir));
    }
    let is_dug = |grid: &Grid, cell| !grid.passages(cell).is_empty();
    loop {
        let is_due = |&&(cell, dir): &&(Cell, _)| {
            !grid.passages(cell).contains(dir) && (is_dug(grid, cell) || is_dug(grid, grid.step(cell, dir)))
        };
        let due: Vec<_> = forced.iter().filter(is_due).collect();
        if due.is_empty() {
            break;
        }
        for &(cell, dir) in due {
            grid.carve(cell, dir);
        }
    }
    for &(cell, dir) in &free {
        if grid.passages(cell).contains(dir) && !sets.join(cell, grid.step(cell, dir)) && keep_tree {
            grid.build(cell, dir);
        }
    }
}
