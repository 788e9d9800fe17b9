//! Where the crossings of a weave lie, and how they are opened. The random draws of both must never change,
//! or a seed would give another maze.

use mazehost_plugin_api::harness::{Board, Task, UnionFind};
use mazehost_plugin_api::{Cell, DisjointSets, Grid, Rng, StepKind};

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
        if placed.len() == wanted {
            break;
        }
        let is_endpoint = cell == task.entry || Some(cell) == task.exit;
        let is_free = |next: usize| board.is_open(next) && features[next].is_none();
        if is_endpoint || !around(cell).into_iter().all(is_free) {
            continue;
        }
        let [north, east, south, west] = around(cell).map(|next| strands.find(next));
        let one_way_closes_loop = north == south || east == west;
        let both_join_same_strands = (north == east && south == west) || (north == west && south == east);
        if one_way_closes_loop || both_join_same_strands {
            continue;
        }
        let feature = if rng.coin() { Feature::BridgeAcross } else { Feature::BridgeDown };
        // The cell itself belongs to the way that leads over the top.
        let over = if feature == Feature::BridgeAcross { east } else { north };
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
        // If the two ways through it are still on different strands, an ordinary cell here joins them.
        let [north, east, ..] = around(cell);
        if strands.join(north, east) {
            features[cell] = None;
        }
    }
    features
}

/// Opens both ways through each crossing.
///
/// That makes loops. With `keep_tree`, each is cut again by building an ordinary wall. A plugin that makes
/// no tree may have left cells solid, so only the crossings that it has reached are opened.
pub(super) fn open(grid: &mut Grid, features: &[Option<Feature>], keep_tree: bool, rng: &mut Rng) {
    let is_crossing = |grid: &Grid, cell: Cell, dir| {
        let next = grid.step(cell, dir);
        let (x, y) = grid.position(cell);
        let (next_x, next_y) = grid.position(next);
        features[cell.index()].or(features[next.index()]).is_some()
            || x.abs_diff(next_x) + y.abs_diff(next_y) > 1
    };
    let (crossing_walls, ordinary_walls): (Vec<_>, Vec<_>) =
        grid.shuffled_walls(rng).partition(|&(cell, dir)| is_crossing(grid, cell, dir));
    let mut sets = DisjointSets::new(grid);
    for &(cell, dir) in &crossing_walls {
        sets.join(cell, grid.step(cell, dir));
    }

    grid.explain(StepKind::Carve, "The algorithm has ended. mazehost opens both passages of each crossing.");
    grid.explain(StepKind::Build, "The crossings have made a loop, so mazehost closes a passage of it.");

    // Opening one crossing may reach another, so this goes on until none is left that touches the maze.
    let is_dug = |grid: &Grid, cell| !grid.passages(cell).is_empty();
    loop {
        let is_due = |&&(cell, dir): &&(Cell, _)| {
            !grid.passages(cell).contains(dir) && (is_dug(grid, cell) || is_dug(grid, grid.step(cell, dir)))
        };
        let due: Vec<_> = crossing_walls.iter().filter(is_due).collect();
        if due.is_empty() {
            break;
        }
        for &(cell, dir) in due {
            grid.carve(cell, dir);
        }
    }

    // As in Kruskal's algorithm, a passage between cells that are joined already is one too many.
    for &(cell, dir) in &ordinary_walls {
        let closes_loop = grid.passages(cell).contains(dir) && !sets.join(cell, grid.step(cell, dir));
        if closes_loop && keep_tree {
            grid.build(cell, dir);
        }
    }
}
