//! Measures of a maze.

use serde::Serialize;

use crate::maze::{Direction, Maze, Routes, Sides};

/// The most floods spent on the diameter of a large maze with loops.
const DIAMETER_FLOODS: usize = 24;
/// A smaller maze may use this many visits of cells, which always settles up to 8,192 cells.
const DIAMETER_VISITS: usize = 1 << 26;

/// Measures of a maze, from [`Maze::stats`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// How many cells there are of each form.
    #[serde(flatten)]
    pub counts: CellCounts,
    /// The cells that the entry reaches.
    pub reachable: usize,
    /// The passages that could be closed without cutting any cell off.
    pub loops: usize,
    /// The moves of a shortest path, if there is one.
    pub solution_length: Option<usize>,
    /// Its cells with a choice of ways on.
    pub decisions: Option<usize>,
    /// The longest of all shortest paths.
    pub diameter: usize,
    /// If not, the diameter is a lower bound.
    pub diameter_exact: bool,
    /// See [`Maze::difficulty`].
    pub difficulty: Option<usize>,
}

/// How many cells there are of each form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CellCounts {
    /// With no way out.
    pub solid: usize,
    /// With one.
    pub dead_ends: usize,
    /// With two that lie opposite.
    pub straights: usize,
    /// With two that don't.
    pub turns: usize,
    /// With more.
    pub junctions: usize,
}

impl Maze {
    /// Counts the cells of each form.
    pub fn cell_counts(&self) -> CellCounts {
        let mut by_walls = [0; 16];
        for sides in self.cells.rows().flatten() {
            by_walls[usize::from(sides.walls())] += 1;
        }
        let with = |ways: std::ops::RangeInclusive<usize>| {
            let forms = (0..16).filter(|&walls| ways.contains(&Sides::from_walls(walls).len()));
            forms.map(|walls| by_walls[usize::from(walls)]).sum()
        };
        let straights = by_walls[0b0101] + by_walls[0b1010];
        CellCounts {
            solid: with(0..=0),
            dead_ends: with(1..=1),
            straights,
            turns: with(2..=2) - straights,
            junctions: with(3..=4),
        }
    }

    /// Measures the maze.
    pub fn stats(&self) -> Stats {
        let regions = self.cells.regions(Some(self.entry.index(self.size())));
        let (diameter, diameter_exact) = diameter(self, regions[0].loops > 0);
        let choices = |path: &[Direction]| {
            let cells = self.entry.along(path).take(path.len()).enumerate();
            cells.filter(|&(at, cell)| self.cells.at(cell).len() - usize::from(at > 0) > 1).count()
        };
        Stats {
            width: self.width(),
            height: self.height(),
            counts: self.cell_counts(),
            reachable: regions[0].len,
            loops: regions.iter().map(|region| region.loops).sum(),
            solution_length: self.solution().map(<[_]>::len),
            decisions: self.solution().map(choices),
            diameter,
            diameter_exact,
            difficulty: self.difficulty(),
        }
    }

    /// The solution's length, plus the depth of each wrong turn along it.
    ///
    /// That is the expected number of moves of a solver who tries the ways at each junction of the
    /// solution in random order, and follows a wrong one to its farthest cell and back.
    pub fn difficulty(&self) -> Option<usize> {
        let (path, size) = (self.solution()?, self.size());
        let mut routes = Routes::from(self.cells.clone());
        routes.farthest(self.entry.index(size));
        let routes = &routes;
        let children = |cell: usize| {
            Direction::ALL
                .into_iter()
                .filter(move |&side| routes.leads_on(cell, side))
                .map(move |side| side.beyond(cell, size))
        };
        let (mut total, mut stack) = (path.len(), Vec::new());
        for (cell, onward) in self.entry.along(path).map(|cell| cell.index(size)).zip(path) {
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
}

/// The longest of all shortest paths among the cells that the entry reaches, and whether it is exact.
fn diameter(maze: &Maze, has_loops: bool) -> (usize, bool) {
    let (size, mut routes) = (maze.size(), Routes::from(maze.cells.clone()));
    let (end, _) = routes.farthest(maze.entry.index(size));
    if !has_loops {
        return (routes.farthest(end).1, true);
    }
    // Each flood bounds every cell's greatest distance, until no cell could beat the best found.
    let (mut bounds, mut best, mut source) = (vec![(0, u32::MAX); size.buffer_len()], 0, end);
    for round in 0..DIAMETER_FLOODS.max(DIAMETER_VISITS / (size.width * size.height)) {
        let mut distances = vec![u32::MAX; bounds.len()];
        let note =
            |ring: &[u32], distance| ring.iter().for_each(|&cell| distances[cell as usize] = distance as u32);
        let reach = routes.flood_all(source, note).1 as u32;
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
