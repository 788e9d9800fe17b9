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
/// Of so many walks, the one that is slowest to come near the goal is carved.
const WALKS: usize = 8;
/// All the shortcuts together leave the shortest route at least this share of its length.
const KEPT_LENGTH: f64 = 0.7;
/// Distances are measured anew after each shortcut. In a maze of more cells than this, that is done less often.
const MEASURED_CELLS: usize = 1024;

impl Generator for Micromouse {
    const SUMMARY: &str = "Micromouse: a contest maze, from the bottom left to the centre";
    const DESCRIPTION: &str = "A walk from the bottom left corner carves every cell round the goal, which is \
        the four cells in the centre. Then the goal's walls are cut loose from the outer wall, so that a mouse \
        that follows a wall never gets there. The goal gets its one entrance. A few more walls go, but never \
        the last at a post, nor one that keeps the route long.";
    const OPTIONS: &[OptionSpec] = &[OptionSpec::number(
        "shortcuts",
        "how often a wall that the route can spare is removed",
        0.12,
        0.0,
        1.0,
    )];
    const MAY_MAKE_LOOPS: bool = true;
    const NEEDS_SQUARES: bool = true;
    const CHOOSES_ENDS: bool = true;
    const WALLS_ARE_FINAL: bool = true;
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
        for cell in goal {
            grid.choose_exit(cell);
        }

        grid.explain(StepKind::Carve, "Opens the goal: four cells with no wall between them.");
        for (cell, dir) in goal.into_iter().zip([Dir::EAST, Dir::SOUTH, Dir::WEST, Dir::NORTH]) {
            grid.carve(cell, dir);
        }
        grid.explain(StepKind::Carve, "Walks on into a new cell, and likes to go straight.");
        let first = grid.carve(start, Dir::NORTH);
        let walks = (0..WALKS).map(|_| Walk::plan(grid, rng, first, &goal));
        for (cell, dir) in
            walks.max_by_key(|walk| walk.moves_to_goal).map(|walk| walk.steps).unwrap_or_default()
        {
            grid.carve(cell, dir);
        }
        grid.explain(
            StepKind::Carve,
            "Cuts the goal's walls loose from the outer wall, to beat a wall follower.",
        );
        posts::cut_goal_loose(grid, start);
        grid.explain(
            StepKind::Carve,
            "Gives the goal its one entrance, on the side that is hardest to reach.",
        );
        open_entrance(grid, start, &goal);
        grid.explain(
            StepKind::Carve,
            "Removes a wall, so that there is a choice of routes. Every post keeps one.",
        );
        open_shortcuts(grid, rng, start, &goal, options.number("shortcuts"));
    }
}

/// A depth-first walk over every cell that is not yet visited, which is planned and not yet carved.
struct Walk {
    steps: Vec<(Cell, Dir)>,
    /// The fewest moves that it takes to a cell beside the goal.
    moves_to_goal: usize,
}

impl Walk {
    fn plan(grid: &Grid, rng: &mut Rng, first: Cell, goal: &[Cell]) -> Self {
        let mut walk = Self { steps: Vec::new(), moves_to_goal: usize::MAX };
        let mut is_passed = grid.table(false);
        let mut trail = vec![first];
        let mut heading = Some(Dir::NORTH);
        while let Some(&cell) = trail.last() {
            is_passed[cell.index()] = true;
            if grid.neighbours(cell).into_iter().any(|dir| goal.contains(&grid.step(cell, dir))) {
                walk.moves_to_goal = walk.moves_to_goal.min(trail.len());
            }
            let mut ways = grid.unvisited(cell);
            for dir in ways.into_iter().filter(|&dir| is_passed[grid.step(cell, dir).index()]) {
                ways = ways - dir;
            }
            heading =
                heading.filter(|&dir| ways.contains(dir) && rng.chance(STRAIGHT)).or_else(|| rng.pick(ways));
            if let Some(dir) = heading {
                walk.steps.push((cell, dir));
                trail.push(grid.step(cell, dir));
            } else {
                trail.pop();
            }
        }
        walk
    }
}

fn open_entrance(grid: &mut Grid, start: Cell, goal: &[Cell]) {
    let distances = grid.distances(&[start]);
    let walls = goal.iter().flat_map(|&cell| grid.neighbours(cell).into_iter().map(move |dir| (cell, dir)));
    if let Some((cell, dir)) = walls.max_by_key(|&(cell, dir)| distances[grid.step(cell, dir).index()]) {
        grid.carve(cell, dir);
    }
}

fn open_shortcuts(grid: &mut Grid, rng: &mut Rng, start: Cell, goal: &[Cell], chance: f64) {
    let measure = |grid: &Grid| [grid.distances(&[start]), grid.distances(goal)];
    let [mut from_start, mut to_goal] = measure(grid);
    let least = to_goal[start.index()].map(|moves| (f64::from(moves) * KEPT_LENGTH) as u32);
    let mut opened: usize = 0;
    for (cell, dir) in grid.shuffled_walls(rng) {
        let next = grid.step(cell, dir);
        let is_fixed = [cell, next].iter().any(|side| *side == start || goal.contains(side));
        let by_way_of = |near: Cell, far: Cell| Some(from_start[near.index()]? + 1 + to_goal[far.index()]?);
        let keeps_length = by_way_of(cell, next).min(by_way_of(next, cell)) >= least;
        let is_standing = !grid.passages(cell).contains(dir);
        if is_standing && !is_fixed && keeps_length && posts::can_spare(grid, cell, dir) && rng.chance(chance)
        {
            grid.carve(cell, dir);
            opened += 1;
            if opened.is_multiple_of(grid.cell_count().div_ceil(MEASURED_CELLS)) {
                [from_start, to_goal] = measure(grid);
            }
        }
    }
}
