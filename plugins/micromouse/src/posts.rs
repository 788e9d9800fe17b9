//! The posts at the corners of the cells, and the walls that run between them.

use std::collections::HashMap;

use mazehost_plugin_api::{Cell, Dir, Grid};

/// The post at the top left corner of the cell in this column and row.
type Post = (usize, usize);

/// A wall, as a cell and the side of it that the wall is on.
type Wall = (Cell, Dir);

fn is_on_border(grid: &Grid, (x, y): Post) -> bool {
    x == 0 || y == 0 || x == grid.width() || y == grid.height()
}

/// The walls that stand at a post inside the maze, each with the post at its other end.
fn walls_at(grid: &Grid, (x, y): Post) -> impl Iterator<Item = (Wall, Post)> {
    let all = [
        ((x, y - 1), Dir::WEST, (x, y - 1)),
        ((x, y), Dir::NORTH, (x + 1, y)),
        ((x, y), Dir::WEST, (x, y + 1)),
        ((x - 1, y), Dir::NORTH, (x - 1, y)),
    ];
    all.into_iter().filter_map(|((x, y), dir, far_end)| {
        let cell = grid.at(x, y)?;
        (!grid.passages(cell).contains(dir)).then_some(((cell, dir), far_end))
    })
}

/// Whether the posts at both ends of this wall have another.
pub fn can_spare(grid: &Grid, cell: Cell, dir: Dir) -> bool {
    let (x, y) = grid.position(cell);
    let ends = match dir {
        Dir::NORTH => [(x, y), (x + 1, y)],
        Dir::EAST => [(x + 1, y), (x + 1, y + 1)],
        Dir::SOUTH => [(x, y + 1), (x + 1, y + 1)],
        _ => [(x, y), (x, y + 1)],
    };
    ends.into_iter().all(|post| is_on_border(grid, post) || walls_at(grid, post).count() > 1)
}

/// Removes one wall of the chain that joins the goal's walls to the outer wall. While the cells round the goal
/// form a tree there is only one such chain, and each of its posts has a wall to spare.
pub fn cut_goal_loose(grid: &mut Grid, start: Cell) {
    let centre = (grid.width() / 2, grid.height() / 2);
    let mut waiting: Vec<Post> = (0..9).map(|at| (centre.0 + at % 3 - 1, centre.1 + at / 3 - 1)).collect();
    // For each post that is found: the wall that led to it, and the post before. The goal's own have none.
    let mut came_by: HashMap<Post, Option<(Wall, Post)>> = waiting.iter().map(|&post| (post, None)).collect();
    let on_border = loop {
        let post = waiting.pop().expect("the walls of a tree all join the outer wall");
        if is_on_border(grid, post) {
            break post;
        }
        for (wall, far_end) in walls_at(grid, post) {
            came_by.entry(far_end).or_insert_with(|| {
                waiting.push(far_end);
                Some((wall, post))
            });
        }
    };

    let chain = std::iter::successors(came_by[&on_border], |(_, before)| came_by[before]);
    let is_of_start = |&(cell, dir): &Wall| cell == start || grid.step(cell, dir) == start;
    let distances = grid.distances(&[start]);
    let moves_saved = |&(cell, dir): &Wall| {
        let [here, there] = [cell, grid.step(cell, dir)].map(|side| distances[side.index()].unwrap_or(0));
        here.abs_diff(there)
    };
    let walls = chain.map(|(wall, _)| wall).filter(|wall| !is_of_start(wall));
    let (cell, dir) = walls.min_by_key(moves_saved).expect("the chain has two walls at least");
    grid.carve(cell, dir);
}
