//! Measures of a maze.

use mazehost_plugin_api::layout::PASSAGES;
use serde::Serialize;

use crate::solve::flood;
use crate::{Direction, Maze};

/// The most floods spent on the diameter of a large maze with loops.
const DIAMETER_FLOODS: usize = 24;
/// A smaller maze may use this many visits of cells, which always settles up to 8,192 cells.
const DIAMETER_VISITS: usize = 1 << 26;

#[derive(Serialize)]
pub(crate) struct Stats {
    pub width: usize,
    pub height: usize,
    #[serde(flatten)]
    pub counts: CellCounts,
    pub reachable: usize,
    pub loops: usize,
    pub solution_length: Option<usize>,
    pub decisions: Option<usize>,
    pub diameter: usize,
    /// If not, the diameter is a lower bound.
    pub diameter_exact: bool,
    pub difficulty: Option<usize>,
}

/// How many cells there are of each form.
#[derive(Serialize)]
pub(crate) struct CellCounts {
    pub solid: usize,
    pub dead_ends: usize,
    pub straights: usize,
    pub turns: usize,
    pub junctions: usize,
}

impl CellCounts {
    pub fn of(maze: &Maze) -> Self {
        let mut counts = [0; 16];
        for &cell in maze.rows().flatten() {
            counts[usize::from(cell & PASSAGES)] += 1;
        }
        let with = |ways: std::ops::RangeInclusive<u32>| {
            (0..16usize).filter(|cell| ways.contains(&cell.count_ones())).map(|cell| counts[cell]).sum()
        };
        let straights = counts[0b0101] + counts[0b1010];
        Self {
            solid: counts[0],
            dead_ends: with(1..=1),
            straights,
            turns: with(2..=2) - straights,
            junctions: with(3..=4),
        }
    }
}

impl Stats {
    /// Measures a solved maze.
    pub fn of(maze: &Maze) -> Self {
        let regions = flood::regions(&maze.cells, maze.size, Some(maze.entry.index(maze.size)));
        let (diameter, diameter_exact) = diameter(maze, regions[0].loops > 0);
        let choices = |path: &[Direction]| {
            let ways_on = maze
                .entry
                .along(path)
                .take(path.len())
                .enumerate()
                .map(|(at, cell)| maze.passages(cell).count_ones() - u32::from(at > 0));
            ways_on.filter(|&ways| ways > 1).count()
        };
        Self {
            width: maze.width(),
            height: maze.height(),
            counts: CellCounts::of(maze),
            reachable: regions[0].size,
            loops: regions.iter().map(|region| region.loops).sum(),
            solution_length: maze.solution().map(<[_]>::len),
            decisions: maze.solution().map(choices),
            diameter,
            diameter_exact,
            difficulty: difficulty(maze),
        }
    }
}

/// The solution's length, plus the depth of each wrong turn along it.
///
/// That is the expected number of moves of a solver who tries the ways at each junction of the
/// solution in random order, and follows a wrong one to its farthest cell and back.
pub(crate) fn difficulty(maze: &Maze) -> Option<usize> {
    let (path, size) = (maze.solution()?, maze.size);
    let mut cells = maze.cells.clone();
    flood::farthest(&mut cells, size, maze.entry.index(size));
    let cells = &cells;
    let children = |cell: usize| {
        let is_child = move |side: &Direction| cells[side.beyond(cell, size)] >> 4 == side.opposite().bit();
        Direction::ALL.into_iter().filter(is_child).map(move |side| side.beyond(cell, size))
    };
    let (mut total, mut stack) = (path.len(), Vec::new());
    for (cell, onward) in maze.entry.along(path).map(|cell| cell.index(size)).zip(path) {
        for wrong_turn in children(cell).filter(|&child| child != onward.beyond(cell, size)) {
            let mut deepest = 0;
            stack.push((wrong_turn, 1));
            while let Some((cell, depth)) = stack.pop() {
                deepest = deepest.max(depth);
                stack.extend(children(cell).map(|child| (child, depth + 1)));
            }
            total += deepest;
        }
    }
    Some(total)
}

/// The longest of all shortest paths among the cells that the entry reaches, and whether it is exact.
fn diameter(maze: &Maze, has_loops: bool) -> (usize, bool) {
    let (size, mut cells) = (maze.size, maze.cells.clone());
    let (end, _) = flood::farthest(&mut cells, size, maze.entry.index(size));
    if !has_loops {
        return (flood::farthest(&mut cells, size, end).1, true);
    }
    // Each flood bounds every cell's greatest distance, until no cell could beat the best found.
    let (mut bounds, mut best, mut source) = (vec![(0, u32::MAX); cells.len()], 0, end);
    for round in 0..DIAMETER_FLOODS.max(DIAMETER_VISITS / (size.width * size.height)) {
        let (distances, reach) = flood::distances(&mut cells, size, source);
        best = best.max(reach);
        for ((lower, upper), &distance) in bounds.iter_mut().zip(&distances) {
            (*lower, *upper) = if distance > reach {
                (0, 0)
            } else {
                (distance.max(reach - distance).max(*lower), (reach + distance).min(*upper))
            };
        }
        // Remote cells raise the best, and central ones lower the bounds, so they take turns.
        let unsettled = (0..bounds.len()).filter(|&cell| bounds[cell].0 < bounds[cell].1);
        source = match unsettled
            .clone()
            .filter(|&cell| bounds[cell].1 > best)
            .max_by_key(|&cell| bounds[cell].1)
        {
            None => return (best as usize, true),
            Some(remote) if round % 2 == 0 => remote,
            Some(remote) => unsettled.min_by_key(|&cell| bounds[cell].0).unwrap_or(remote),
        };
    }
    (best as usize, false)
}
