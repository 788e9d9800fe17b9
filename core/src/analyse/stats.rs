//! Measures of a maze.

use mazehost_plugin_api::harness::prefer_huge_pages;
use serde::Serialize;

use crate::maze::{AnyMaze, Routes, Side, Sides, Tiling};

/// The most floods spent on the diameter of a large maze with loops.
const DIAMETER_FLOODS: usize = 24;
/// A smaller maze may use this many visits of cells, which always settles up to 8,192 cells.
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
    /// Its cells with a choice of ways on.
    pub decisions: Option<usize>,
    /// The longest of all shortest paths.
    pub diameter: usize,
    /// If not, the diameter is a lower bound.
    pub diameter_exact: bool,
    /// See [`AnyMaze::difficulty`].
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

impl AnyMaze {
    /// Counts the cells of each form.
    pub fn cell_counts(&self) -> CellCounts {
        let mut by_form = [0; 256];
        let tiling = self.tiling();
        for sides in self.cells.all() {
            by_form[usize::from(sides.bits())] += 1;
        }
        let mut counts =
            CellCounts { solid: tiling.cell_count(), dead_ends: 0, straights: 0, turns: 0, junctions: 0 };
        for (bits, &count) in (0..=u8::MAX).zip(&by_form).skip(1).filter(|&(_, &count)| count > 0) {
            let mut sides = Sides::from_bits(bits).iter();
            *match (sides.next(), sides.next(), sides.next()) {
                (_, None, _) => &mut counts.dead_ends,
                (Some(one), Some(other), None) if tiling.geometry().are_in_line(one, other) => {
                    &mut counts.straights
                }
                (.., None) => &mut counts.turns,
                _ => &mut counts.junctions,
            } += count;
            counts.solid -= count;
        }
        counts
    }

    /// Measures the maze.
    pub fn stats(&self) -> Stats {
        let regions = self.cells.regions(Some(self.entry.index(self.size())));
        let (diameter, diameter_exact) = diameter(self, regions[0].loops > 0);
        let choices = |path: &[Side]| {
            let cells = self.cells.along(self.entry.index(self.size()), path).take(path.len()).enumerate();
            cells.filter(|&(at, cell)| self.cells[cell].len() - usize::from(at > 0) > 1).count()
        };
        Stats {
            tiling: self.tiling(),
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
        let path = self.solution()?;
        let size = self.size();
        let mut routes = Routes::from(self.cells.clone());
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

/// The longest of all shortest paths among the cells that the entry reaches, and whether it is exact.
fn diameter(maze: &AnyMaze, has_loops: bool) -> (usize, bool) {
    let size = maze.size();
    let mut routes = Routes::from(maze.cells.clone());
    let (end, _) = routes.farthest(maze.entry.index(size));
    if !has_loops {
        return (routes.farthest(end).1, true);
    }
    // Each flood bounds every cell's greatest distance, until no cell could beat the best found.
    let mut bounds = vec![(0, u32::MAX); size.buffer_len()];
    let mut best = 0;
    let mut source = end;
    let mut distances = Vec::with_capacity(bounds.len());
    prefer_huge_pages(&mut distances);
    distances.resize(bounds.len(), u32::MAX);
    for round in 0..DIAMETER_FLOODS.max(DIAMETER_VISITS / (size.width * size.height)) {
        let note =
            |ring: &[u32], distance| ring.iter().for_each(|&cell| distances[cell as usize] = distance as u32);
        let reach = routes.flood_all(source, note).1 as u32;
        best = best.max(reach);
        // Of the cells that are unsettled: the last with the highest upper bound, and the first with the lowest lower.
        let mut remote = (0, 0);
        let mut central = (u32::MAX, 0);
        for (cell, ((lower, upper), &distance)) in bounds.iter_mut().zip(&distances).enumerate() {
            if distance <= reach {
                (*lower, *upper) =
                    (distance.max(reach - distance).max(*lower), (reach + distance).min(*upper));
                if *upper >= remote.0 && *lower < *upper {
                    remote = (*upper, cell);
                }
                if *lower < central.0 && *lower < *upper {
                    central = (*lower, cell);
                }
            }
        }
        if remote.0 <= best {
            return (best as usize, true);
        }
        // Remote cells raise the best, and central ones lower the bounds, so they take turns.
        source = if round % 2 == 0 { remote.1 } else { central.1 };
    }
    (best as usize, false)
}
