//! The search for the path: cover the grid with a path and rings, then splice them into one.
//!
//! With a mask the problem is NP-complete, so the search is bounded, and can miss a path that exists.

use mazehost_plugin_api::{Cell, Dir, Dirs, DisjointSets, Grid, Rng};

/// How often the rings of one cover are shaken before a new cover is tried.
const SHAKES: usize = 40;
/// The search starts afresh until it has covered about this many cells.
const EFFORT: usize = 20_000;

/// Links that cover the grid with one path and some rings, and in the end with the path alone. A cell
/// has at most two, and the entry and a named exit have one.
pub struct Cover<'a> {
    grid: &'a Grid<'a>,
    links: Vec<Dirs>,
}

impl<'a> Cover<'a> {
    /// The links of each cell, for a path from the entry through them all, to the exit if there is one.
    pub fn search(grid: &'a Grid, rng: &mut Rng) -> Option<Vec<Dirs>> {
        for _ in 0..(EFFORT / grid.cell_count()).clamp(3, 100) {
            let mut cover = Self { grid, links: grid.table(Dirs::default()) };
            // This finds a cover if there is any, so after one failure there is no use in trying again.
            cover.link_all(rng)?;
            if cover.join_rings(rng) {
                return Some(cover.links);
            }
        }
        None
    }

    fn links(&self, cell: Cell) -> Dirs {
        self.links[cell.index()]
    }

    fn wants_link(&self, cell: Cell) -> bool {
        let is_end = cell == self.grid.entry() || Some(cell) == self.grid.exit();
        self.links(cell).len() < if is_end { 1 } else { 2 }
    }

    /// Adds a link, or removes it if it is there.
    fn toggle(&mut self, cell: Cell, dir: Dir) {
        for (cell, dir) in [(cell, dir), (self.grid.step(cell, dir), dir.opposite())] {
            let links = &mut self.links[cell.index()];
            *links = if links.contains(dir) { *links - dir } else { *links | dir };
        }
    }

    /// Gives every cell all of its links. This is a bipartite matching: greedy, then augmented.
    fn link_all(&mut self, rng: &mut Rng) -> Option<()> {
        let grid = self.grid;
        // The entry is linked first. No later step lowers a cell's number of links, so it keeps one.
        self.toggle(grid.entry(), rng.pick(grid.neighbours(grid.entry()))?);
        for (cell, dir) in grid.shuffled_walls(rng) {
            if self.wants_link(cell)
                && self.wants_link(grid.step(cell, dir))
                && !self.links(cell).contains(dir)
            {
                self.toggle(cell, dir);
            }
        }

        let mut short: Vec<_> = grid.cells().filter(|&cell| self.wants_link(cell)).collect();
        let mut way_back = grid.table(None);
        let mut has_end = grid.exit().is_some();
        while let Some(cell) = rng.take(&mut short) {
            while self.wants_link(cell) && self.add_link(cell, &mut way_back) {}
            if self.wants_link(cell) {
                // One cell may stay a link short, to be the exit.
                if has_end || self.links(cell).is_empty() {
                    return None;
                }
                has_end = true;
            }
        }
        Some(())
    }

    /// Gives `start` one more link, if it can. It finds the nearest other cell that wants one, by a way
    /// that crosses a wall and follows a link in turn. Along that way each wall becomes a link and each
    /// link a wall, so both ends gain a link, and the cells between keep their number.
    fn add_link(&mut self, start: Cell, way_back: &mut [Option<Dir>]) -> bool {
        let grid = self.grid;
        let mut reached = vec![(start, true)];
        let mut at = 0;
        let mut goal = None;
        while let Some(&(cell, crosses_wall)) = reached.get(at) {
            if !crosses_wall && self.wants_link(cell) {
                goal = Some(cell);
                break;
            }
            let ways = if crosses_wall { grid.neighbours(cell) - self.links(cell) } else { self.links(cell) };
            for dir in ways {
                let next = grid.step(cell, dir);
                if next != start && way_back[next.index()].is_none() {
                    way_back[next.index()] = Some(dir.opposite());
                    reached.push((next, !crosses_wall));
                }
            }
            at += 1;
        }

        let mut cell = goal.unwrap_or(start);
        while let Some(dir) = way_back[cell.index()] {
            self.toggle(cell, dir);
            cell = grid.step(cell, dir);
        }
        for (cell, _) in reached {
            way_back[cell.index()] = None;
        }
        goal.is_some()
    }

    /// Splices the rings into the path. Returns whether none is left.
    fn join_rings(&mut self, rng: &mut Rng) -> bool {
        let grid = self.grid;
        for _ in 0..SHAKES {
            let mut pieces = DisjointSets::new(grid);
            for cell in grid.cells() {
                for dir in self.links(cell) & (Dir::EAST | Dir::SOUTH) {
                    pieces.join(cell, grid.step(cell, dir));
                }
            }
            for cell in grid.cells() {
                if self.opposite_corner(cell).is_some_and(|opposite| pieces.join(cell, opposite)) {
                    self.splice(cell);
                }
            }

            let mut is_on_seam = |cell| {
                let onward = grid.neighbours(cell) & (Dir::EAST | Dir::SOUTH);
                onward.into_iter().any(|dir| pieces.find(cell) != pieces.find(grid.step(cell, dir)))
            };
            let seams: Vec<_> = grid.cells().filter(|&cell| is_on_seam(cell)).collect();
            if seams.is_empty() {
                return true;
            }
            for cell in seams {
                self.shake(cell, rng);
            }
        }
        false
    }

    /// Splices at random near `cell`, so that pieces which only touch may come to run side by side.
    fn shake(&mut self, mut cell: Cell, rng: &mut Rng) {
        for _ in 0..8 {
            cell = rng.pick(self.grid.neighbours(cell)).map_or(cell, |dir| self.grid.step(cell, dir));
            if self.opposite_corner(cell).is_some() {
                self.splice(cell);
            }
        }
    }

    /// The far corner of the 2x2 square south-east of `cell`, if its only links are two parallel ones.
    fn opposite_corner(&self, cell: Cell) -> Option<Cell> {
        let opposite = self.grid.neighbour(self.grid.neighbour(cell, Dir::EAST)?, Dir::SOUTH)?;
        let near = self.links(cell) & (Dir::EAST | Dir::SOUTH);
        let far = self.links(opposite) & (Dir::WEST | Dir::NORTH);
        let is_pair = |dir: Dir| near == dir.into() && far == dir.opposite().into();
        (is_pair(Dir::EAST) || is_pair(Dir::SOUTH)).then_some(opposite)
    }

    /// Swaps the two parallel links of that square for the other two.
    fn splice(&mut self, mut cell: Cell) {
        for dir in [Dir::EAST, Dir::SOUTH, Dir::WEST, Dir::NORTH] {
            self.toggle(cell, dir);
            cell = self.grid.step(cell, dir);
        }
    }
}
