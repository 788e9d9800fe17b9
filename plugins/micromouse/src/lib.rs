//! A maze that keeps the rules of a micromouse contest.

mod posts;
#[cfg(test)]
mod tests;

use mazehost_plugin_api::{Cell, Dir, Generator, Grid, OptionSpec, Options, Rng, StepKind};

/// Carves round a goal in the centre, and opens loops so that no wall leads there.
pub struct Micromouse;

/// In a smaller maze, the start leaves no room for a way all round the goal.
const SMALLEST_SIDE: usize = 6;
/// How often the walk goes straight on. Contest mazes reward a mouse that is fast on a straight.
const STRAIGHT: f64 = 0.4;
/// A wall is removed only if the ways to its two sides differ by a number of moves in this range. So the
/// mouse has routes of much the same length to choose from, and none that cuts the whole maze short.
const SAVED_MOVES: std::ops::RangeInclusive<u32> = 3..=15;

impl Generator for Micromouse {
    const SUMMARY: &str = "Micromouse: a contest maze, from the bottom left to the centre";
    const DESCRIPTION: &str = "A walk from the bottom left corner carves every cell round the goal, which is \
        the four cells in the centre. Then the goal's walls are cut loose from the outer wall, so that a mouse \
        that follows a wall never gets there. A few more walls go, but never the last at a post. Last, the \
        goal gets its one entrance.";
    const OPTIONS: &[OptionSpec] = &[OptionSpec::number(
        "shortcuts",
        "how often a wall between two routes of like length is removed",
        0.2,
        0.0,
        1.0,
    )];
    const MAY_MAKE_LOOPS: bool = true;
    const NEEDS_SQUARES: bool = true;
    const CHOOSES_ENDS: bool = true;
    const NO_DEFAULT_MASK: bool = true;
    const USUAL_SIZE: Option<(usize, usize)> = Some((16, 16));

    fn decline(grid: &Grid, _: &Options) -> Option<String> {
        if [grid.width(), grid.height()].iter().any(|side| side % 2 == 1 || *side < SMALLEST_SIDE) {
            return Some(format!(
                "its goal needs an even width and height, from {SMALLEST_SIDE} up; set the size to 16x16 or 32x32"
            ));
        }
        let is_masked = grid.cell_count() < grid.width() * grid.height();
        is_masked.then(|| "a contest maze has no solid cells; set the mask and the outline to `none`".into())
    }

    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        let cell = |x, y| grid.at(x, y).expect("a mask is declined");
        let start = cell(0, grid.height() - 1);
        let right = grid.width() / 2;
        let below = grid.height() / 2;
        let goal =
            [cell(right - 1, below - 1), cell(right, below - 1), cell(right, below), cell(right - 1, below)];
        grid.choose_entry(start);
        goal.into_iter().for_each(|cell| grid.choose_exit(cell));

        grid.explain(StepKind::Carve, "Opens the goal: four cells with no wall between them.");
        for (cell, dir) in goal.into_iter().zip([Dir::EAST, Dir::SOUTH, Dir::WEST, Dir::NORTH]) {
            grid.carve(cell, dir);
        }
        grid.explain(StepKind::Carve, "Walks on into a new cell, and likes to go straight.");
        let first = grid.carve(start, Dir::NORTH);
        walk(grid, rng, first);
        grid.explain(
            StepKind::Carve,
            "Cuts the goal's walls loose from the outer wall, to beat a wall follower.",
        );
        posts::cut_goal_loose(grid, rng, start);
        grid.explain(
            StepKind::Carve,
            "Removes a wall, so that there is a choice of routes. Every post keeps one.",
        );
        open_shortcuts(grid, rng, start, &goal, options.number("shortcuts"));
        grid.explain(
            StepKind::Carve,
            "Gives the goal its one entrance, on the side that is hardest to reach.",
        );
        open_entrance(grid, start, &goal);
    }
}

/// A depth-first walk over every cell that is not yet visited.
fn walk(grid: &mut Grid, rng: &mut Rng, first: Cell) {
    let mut trail = vec![first];
    let mut heading = Some(Dir::NORTH);
    while let Some(&cell) = trail.last() {
        let ways = grid.unvisited(cell);
        heading =
            heading.filter(|&dir| ways.contains(dir) && rng.chance(STRAIGHT)).or_else(|| rng.pick(ways));
        if let Some(dir) = heading {
            trail.push(grid.carve(cell, dir));
        } else {
            grid.show_cursor(cell);
            trail.pop();
        }
    }
}

fn open_shortcuts(grid: &mut Grid, rng: &mut Rng, start: Cell, goal: &[Cell], chance: f64) {
    let distances = grid.distances(&[start]);
    for (cell, dir) in grid.shuffled_walls(rng) {
        let sides = [cell, grid.step(cell, dir)];
        let [here, there] = sides.map(|side| distances[side.index()].unwrap_or(0));
        let is_fixed = sides.iter().any(|side| *side == start || goal.contains(side));
        let is_standing = !grid.passages(cell).contains(dir);
        if is_standing
            && !is_fixed
            && SAVED_MOVES.contains(&here.abs_diff(there))
            && posts::can_spare(grid, cell, dir)
            && rng.chance(chance)
        {
            grid.carve(cell, dir);
        }
    }
}

fn open_entrance(grid: &mut Grid, start: Cell, goal: &[Cell]) {
    let distances = grid.distances(&[start]);
    let walls = goal.iter().flat_map(|&cell| grid.neighbours(cell).into_iter().map(move |dir| (cell, dir)));
    if let Some((cell, dir)) = walls.max_by_key(|&(cell, dir)| distances[grid.step(cell, dir).index()]) {
        grid.carve(cell, dir);
    }
}
