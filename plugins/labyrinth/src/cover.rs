//! The search for the path: cover the grid with a path and rings, then splice them into one.
//!
//! With a mask the problem is NP-complete, so the search is bounded, and can miss a path that exists.

use std::hint::select_unpredictable;
use std::ops::Range;

use mazehost_plugin_api::{Cell, Dir, Dirs, DisjointSets, Grid, Rng};

/// How often the rings of one cover are shaken before a new cover is tried.
const SHAKES: usize = 40;
/// The search starts afresh until it has covered about this many cells.
const EFFORT: usize = 20_000;

/// Links that cover the grid with one path and some rings, and in the end with the path alone. A cell
/// has at most two, and the entry and a named exit have one.
pub struct Cover<'a> {
    grid: &'a Grid<'a>,
    spots: Vec<Spot>,
}

/// All that is known of one cell. It is kept together, as the search jumps from row to row.
#[derive(Clone, Copy, Default)]
struct Spot {
    neighbours: Dirs,
    links: Dirs,
    /// The one way by which the present search has reached it, if it has.
    way_back: Dirs,
    /// How many more links it must get.
    lacks: i8,
}

impl<'a> Cover<'a> {
    /// The links of each cell, for a path from the entry through them all, to the exit if there is one.
    pub fn search(grid: &'a Grid, rng: &mut Rng) -> Option<Vec<Dirs>> {
        for _ in 0..(EFFORT / grid.cell_count()).clamp(3, 100) {
            let mut cover = Self::unlinked(grid);
            // This finds a cover if there is any, so after one failure there is no use in trying again.
            cover.link_all(rng)?;
            if cover.join_rings(rng) {
                return Some(cover.spots.iter().map(|spot| spot.links).collect());
            }
        }
        None
    }

    fn unlinked(grid: &'a Grid) -> Self {
        let mut spots = grid.table(Spot::default());
        for cell in grid.cells() {
            spots[cell.index()] = Spot { neighbours: grid.neighbours(cell), lacks: 2, ..Spot::default() };
        }
        for end in grid.exit().into_iter().chain([grid.entry()]) {
            spots[end.index()].lacks = 1;
        }
        Self { grid, spots }
    }

    fn links(&self, cell: Cell) -> Dirs {
        self.spots[cell.index()].links
    }

    fn wants_link(&self, cell: Cell) -> bool {
        self.spots[cell.index()].lacks > 0
    }

    /// Adds a link, or removes it if it is there.
    fn toggle(&mut self, cell: Cell, dir: Dir) {
        for (cell, dir) in [(cell, dir), (self.grid.step(cell, dir), dir.opposite())] {
            let spot = &mut self.spots[cell.index()];
            let is_there = spot.links.contains(dir);
            spot.links = if is_there { spot.links - dir } else { spot.links | dir };
            spot.lacks += if is_there { 1 } else { -1 };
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
        let mut reached = grid.table(grid.entry());
        let mut has_end = grid.exit().is_some();
        while let Some(cell) = rng.take(&mut short) {
            while self.wants_link(cell) && self.add_link(cell, &mut reached) {}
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
    fn add_link(&mut self, start: Cell, reached: &mut [Cell]) -> bool {
        // No way leads back from the start, but it must count as reached.
        self.spots[start.index()].way_back = Dir::NORTH.into();
        reached[0] = start;
        let mut ring = 0..1;
        let mut goal = None;
        while goal.is_none() && !ring.is_empty() {
            ring = self.next_ring(reached, ring, |spot| spot.neighbours - spot.links);
            goal = reached[ring.clone()].iter().copied().find(|&cell| self.wants_link(cell));
            if goal.is_none() {
                ring = self.next_ring(reached, ring, |spot| spot.links);
            }
        }

        let mut cell = goal.unwrap_or(start);
        while cell != start
            && let Some(dir) = self.spots[cell.index()].way_back.into_iter().next()
        {
            self.toggle(cell, dir);
            cell = self.grid.step(cell, dir);
        }
        for cell in &reached[..ring.end] {
            self.spots[cell.index()].way_back = Dirs::default();
        }
        goal.is_some()
    }

    /// Adds to `reached` each new cell that the `ways` of its last `ring` lead to, and returns where those are.
    ///
    /// Nearly all of the time goes into this loop, so it has no branch. Each neighbour is written, and only a
    /// new one is counted.
    fn next_ring(
        &mut self,
        reached: &mut [Cell],
        ring: Range<usize>,
        ways: impl Fn(Spot) -> Dirs,
    ) -> Range<usize> {
        let spots = &mut self.spots[..];
        let mut end = ring.end;
        for at in ring.clone() {
            let cell = reached[at];
            let ways = ways(spots[cell.index()]);
            for dir in [Dir::NORTH, Dir::EAST, Dir::SOUTH, Dir::WEST] {
                let next = self.grid.step(cell, dir);
                let way_back = &mut spots[next.index()].way_back;
                let is_new = ways.contains(dir) & way_back.is_empty();
                *way_back = select_unpredictable(is_new, dir.opposite().into(), *way_back);
                reached[end] = next;
                end += usize::from(is_new);
            }
        }
        ring.end..end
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
