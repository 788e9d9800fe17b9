//! Measures of a maze.

use mazehost_plugin_api::harness::prefer_huge_pages;
use serde::Serialize;

use crate::maze::{AnyMaze, Routes, Side, Sides, Tiling};

/// The diameter of a maze with loops takes many floods to find. A maze of any size is allowed this many.
const DIAMETER_FLOODS: usize = 24;
/// A smaller maze is allowed more floods, until they have visited this many cells in all. That is enough for
/// an exact answer on any maze of up to 8,192 cells, since it can then be flooded from every cell.
const DIAMETER_VISITS: usize = 1 << 26;

/// Measures of a maze, from [`AnyMaze::stats`].
///
/// ```
/// # use mazehost_core as mazehost;
/// let stats = mazehost::Maze::builder().perfect(false).build()?.stats();
/// assert!(stats.loops > 0 && stats.reachable == stats.tiling.cell_count() - stats.counts.solid);
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The grid.
    #[serde(flatten)]
    pub tiling: Tiling,
    /// How many cells there are of each form.
    #[serde(flatten)]
    pub counts: CellCounts,
    /// The cells that the entry reaches.
    pub reachable: usize,
    /// The passages that could be closed without cutting any cell off.
    pub loops: usize,
    /// The moves of a shortest path, if there is one.
    pub solution_length: Option<usize>,
    /// How many cells of that path offer more than one way on.
    pub decisions: Option<usize>,
    /// The longest of all shortest paths.
    pub diameter: usize,
    /// Whether the diameter is exact. If not, it is a lower bound.
    pub diameter_exact: bool,
    /// See [`AnyMaze::difficulty`].
    pub difficulty: Option<usize>,
}

/// How many cells there are of each form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CellCounts {
    /// Cells with no open side.
    pub solid: usize,
    /// Cells with one open side.
    pub dead_ends: usize,
    /// Cells with two open sides that lie opposite each other.
    pub straights: usize,
    /// Cells with two open sides that don't lie opposite each other.
    pub turns: usize,
    /// Cells with three open sides or more.
    pub junctions: usize,
}

impl AnyMaze {
    /// Counts the cells of each form.
    pub fn cell_counts(&self) -> CellCounts {
        // A form is a set of open sides, which fits in a byte.
        let mut by_form = [0; 256];
        let tiling = self.tiling();
        for sides in self.cells.all() {
            by_form[usize::from(sides.bits())] += 1;
        }
        // The buffer has empty bytes that are no cells, so the solid cells are counted as all that is left.
        let mut counts =
            CellCounts { solid: tiling.cell_count(), dead_ends: 0, straights: 0, turns: 0, junctions: 0 };
        for (bits, &count) in (0..=u8::MAX).zip(&by_form).skip(1).filter(|&(_, &count)| count > 0) {
            let mut sides = Sides::from_bits(bits).iter();
            let counter = match (sides.next(), sides.next(), sides.next()) {
                (_, None, _) => &mut counts.dead_ends,
                (Some(one), Some(other), None) if tiling.geometry().are_in_line(one, other) => {
                    &mut counts.straights
                }
                (.., None) => &mut counts.turns,
                _ => &mut counts.junctions,
            };
            *counter += count;
            counts.solid -= count;
        }
        counts
    }

    /// Measures the maze.
    pub fn stats(&self) -> Stats {
        let entry = self.entry.index(self.size());
        let regions = self.cells.regions(Some(entry));
        let reached = &regions[0];
        let (diameter, diameter_exact) = diameter(self, reached.loops > 0);
        let choices = |path: &[Side]| {
            let before_exit = self.cells.along(entry, path).take(path.len());
            // The side that a cell was entered by is no way on, but the entry has no such side.
            let ways_on = |at: usize, cell: usize| self.cells[cell].len() - usize::from(at > 0);
            before_exit.enumerate().filter(|&(at, cell)| ways_on(at, cell) > 1).count()
        };
        Stats {
            tiling: self.tiling(),
            counts: self.cell_counts(),
            reachable: reached.len,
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
        let path = self.solution()?;
        let size = self.size();
        let mut routes = Routes::from(self.cells.clone());
        // The flood makes a tree of shortest paths from the entry, in which each wrong turn is a branch.
        routes.farthest(self.entry.index(size));
        let routes = &routes;
        let children = |cell: usize| {
            let onward = self.cells[cell].iter().filter(move |&side| routes.leads_on(cell, side));
            onward.map(move |side| self.cells.beyond(cell, side))
        };
        let mut total = path.len();
        let mut stack = Vec::new();
        for (cell, &onward) in self.cells.along(self.entry.index(size), path).zip(path) {
            for wrong_turn in children(cell).filter(|&child| child != self.cells.beyond(cell, onward)) {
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

/// A cell to flood from next, with the bound that it was chosen for.
struct NextSource {
    cell: usize,
    bound: u32,
}

/// The longest of all shortest paths among the cells that the entry reaches, and whether it is exact.
fn diameter(maze: &AnyMaze, has_loops: bool) -> (usize, bool) {
    let size = maze.size();
    let mut routes = Routes::from(maze.cells.clone());
    let (end, _) = routes.farthest(maze.entry.index(size));
    if !has_loops {
        // In a tree, the cell that is farthest from any cell is one end of a longest path.
        let (_, length) = routes.farthest(end);
        return (length, true);
    }
    // The diameter is the greatest eccentricity, which is the distance from a cell to the one farthest from
    // it. Each flood narrows a lower and an upper bound on the eccentricity of every cell, until no cell
    // could beat the best that has been found.
    let mut bounds = vec![(0, u32::MAX); size.buffer_len()];
    let mut best = 0;
    let mut source = end;
    let mut distances = Vec::with_capacity(bounds.len());
    prefer_huge_pages(&mut distances);
    distances.resize(bounds.len(), u32::MAX);
    for round in 0..DIAMETER_FLOODS.max(DIAMETER_VISITS / (size.width * size.height)) {
        let note =
            |ring: &[u32], distance| ring.iter().for_each(|&cell| distances[cell as usize] = distance as u32);
        let (_, reach) = routes.flood_all(source, note);
        let reach = reach as u32;
        best = best.max(reach);
        // Among the cells whose bounds still differ, `remote` is the last with the highest upper bound, and
        // `central` is the first with the lowest lower bound.
        let mut remote = NextSource { cell: 0, bound: 0 };
        let mut central = NextSource { cell: 0, bound: u32::MAX };
        for (cell, ((lower, upper), &distance)) in bounds.iter_mut().zip(&distances).enumerate() {
            // A cell that the flood did not reach still has the distance `u32::MAX`.
            if distance <= reach {
                *lower = distance.max(reach - distance).max(*lower);
                *upper = (reach + distance).min(*upper);
                if *upper >= remote.bound && *lower < *upper {
                    remote = NextSource { cell, bound: *upper };
                }
                if *lower < central.bound && *lower < *upper {
                    central = NextSource { cell, bound: *lower };
                }
            }
        }
        if remote.bound <= best {
            return (best as usize, true);
        }
        // Remote cells raise the best, and central ones lower the upper bounds, so they take turns.
        source = if round % 2 == 0 { remote.cell } else { central.cell };
    }
    (best as usize, false)
}
