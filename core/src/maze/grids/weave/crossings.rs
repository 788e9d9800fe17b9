//! Where the crossings of a weave lie, and how they are opened. The random draws of both must never change,
//! or a seed would give another maze.

use mazehost_plugin_api::harness::{Board, Task, UnionFind, prefer_huge_pages};
use mazehost_plugin_api::{Cell, Dir, Grid, Rng, StepKind};

use crate::maze::{Direction, Feature};

/// Makes up to `wanted` cells of a board of squares into crossings. Returns a feature for each index.
pub(super) fn place(board: &Board, task: Task, wanted: usize, rng: &mut Rng) -> Vec<Option<Feature>> {
    let size = board.size();
    let around = |cell: usize| Direction::ALL.map(|side| side.beyond(cell, size));
    let is_open = board.open_table();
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
        let is_free = |next: usize| is_open[next] && features[next].is_none();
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
    let is_plain = |cell: usize| is_open[cell] & features[cell].is_none();
    for cell in board.runs().flatten().filter(|&cell| is_plain(cell)) {
        let [_, east, south, west] = around(cell);
        if is_plain(east) {
            strands.join(cell, east);
        }
        // Where the two cells to the west are plain too, they join the same strands.
        if is_plain(south) && !(is_plain(west) && is_plain(south - 1)) {
            strands.join(cell, south);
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
    let [crossing_walls, ordinary_passages] = sort_out(grid, features, rng);
    let mut sets = UnionFind::new(features.len());
    join_each(&mut sets, &crossing_walls, |_| {});

    grid.explain(StepKind::Carve, "The algorithm has ended. mazehost opens both passages of each crossing.");
    grid.explain(StepKind::Build, "The crossings have made a loop, so mazehost closes a passage of it.");

    // Opening one crossing may reach another, so this goes on until none is left that touches the maze.
    let is_dug = |grid: &Grid, cell| !grid.passages(cell).is_empty();
    loop {
        let is_due = |wall: &&Wall| {
            !grid.passages(wall.cell).contains(wall.dir)
                && (is_dug(grid, wall.cell) || is_dug(grid, wall.next))
        };
        let due: Vec<_> = crossing_walls.iter().filter(is_due).collect();
        if due.is_empty() {
            break;
        }
        for wall in due {
            grid.carve(wall.cell, wall.dir);
        }
    }

    // As in Kruskal's algorithm, a passage between cells that are joined already is one too many.
    if keep_tree {
        join_each(&mut sets, &ordinary_passages, |passage| grid.build(passage.cell, passage.dir));
    }
}

/// A wall or a passage, with the cells on both sides.
#[derive(Clone, Copy)]
struct Wall {
    cell: Cell,
    next: Cell,
    dir: Dir,
}

/// The walls of the crossings, open or not, and the passages elsewhere, both in random order.
///
/// Each wall is added to both lists, and taken off again where it doesn't belong. With no branch to foresee, the
/// processor waits for the cells of many walls at once.
fn sort_out(grid: &Grid, features: &[Option<Feature>], rng: &mut Rng) -> [Vec<Wall>; 2] {
    let stride = grid.width() + 1;
    let mut lists = [(); 2].map(|()| Vec::with_capacity(grid.cell_count()));
    lists.iter_mut().for_each(prefer_huge_pages);
    for (cell, dir) in grid.shuffled_walls(rng) {
        let next = grid.step(cell, dir);
        let distance = cell.index().abs_diff(next.index());
        let passes_under = distance != 1 && distance != stride;
        let is_crossing = passes_under | features[cell.index()].is_some() | features[next.index()].is_some();
        let is_ordinary_passage = !is_crossing & grid.passages(cell).contains(dir);
        for (list, belongs) in lists.iter_mut().zip([is_crossing, is_ordinary_passage]) {
            list.push(Wall { cell, next, dir });
            list.truncate(list.len() - usize::from(!belongs));
        }
    }
    lists
}

/// Joins the sets on both sides of each wall, and shows `closes_loop` those that were one set already.
fn join_each(sets: &mut UnionFind, walls: &[Wall], mut closes_loop: impl FnMut(&Wall)) {
    /// So many walls ahead, the sets are fetched into the cache.
    const AHEAD: usize = 24;
    for (at, wall) in walls.iter().enumerate() {
        if let Some(upcoming) = walls.get(at + AHEAD) {
            sets.prefetch(upcoming.cell.index());
            sets.prefetch(upcoming.next.index());
        }
        if !sets.join(wall.cell.index(), wall.next.index()) {
            closes_loop(wall);
        }
    }
}
