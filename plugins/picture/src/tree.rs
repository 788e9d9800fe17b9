//! The plan of the maze: a tree of cells, which can bulge and take short cuts before any wall is carved.

use mazehost_plugin_api::{Cell, Grid, Rng};

/// The most cells in one bulge. Hexagons need one, squares two, and triangles four.
const LONGEST_BULGE: usize = 4;

pub struct Tree<'a> {
    pub grid: &'a Grid<'a>,
    /// For each cell of the tree but the entry, the next cell on its way to the entry.
    parents: Vec<Option<Cell>>,
}

pub fn neighbours(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    grid.neighbours(cell).into_iter().map(move |dir| grid.step(cell, dir))
}

impl<'a> Tree<'a> {
    /// A tree of the entry alone.
    pub fn new(grid: &'a Grid<'a>) -> Self {
        Self { grid, parents: grid.table(None) }
    }

    pub fn into_parents(self) -> Vec<Option<Cell>> {
        self.parents
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.parents[cell.index()].is_some() || cell == self.grid.entry()
    }

    pub fn parent(&self, cell: Cell) -> Option<Cell> {
        self.parents[cell.index()]
    }

    /// `cell`, and then each cell on its way to the entry.
    pub fn way_back(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |cell| self.parents[cell.index()])
    }

    pub fn is_leaf(&self, cell: Cell) -> bool {
        neighbours(self.grid, cell).all(|next| self.parents[next.index()] != Some(cell))
    }

    /// The neighbours of `cell` that are not in the tree, in random order.
    pub fn free_beside(&self, cell: Cell, rng: &mut Rng) -> Vec<Cell> {
        let mut free: Vec<_> = neighbours(self.grid, cell).filter(|&next| !self.has(next)).collect();
        rng.shuffle(&mut free);
        free
    }

    /// Hangs the first of `cells` from `parent`, and each of the others from the one before it.
    pub fn hang(&mut self, mut parent: Cell, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            self.parents[cell.index()] = Some(parent);
            parent = cell;
        }
    }

    pub fn remove(&mut self, cell: Cell) {
        self.parents[cell.index()] = None;
    }

    /// Leads the way from its parent to `cell` through a few more cells, all of which `may_enter` accepts.
    /// Returns them, or nothing if there is no room.
    pub fn bulge(&mut self, cell: Cell, rng: &mut Rng, may_enter: &impl Fn(Cell) -> bool) -> Vec<Cell> {
        let Some(parent) = self.parents[cell.index()] else { return Vec::new() };
        let mut detour = Vec::new();
        if [LONGEST_BULGE / 2, LONGEST_BULGE]
            .into_iter()
            .any(|most| self.find_detour(&mut detour, [parent, cell], most, rng, may_enter))
        {
            self.hang(parent, detour.iter().copied().chain([cell]));
        }
        detour
    }

    /// Lengthens `detour`, which has got as far as `from`, to a cell beside `to`. Returns whether it could.
    fn find_detour(
        &self,
        detour: &mut Vec<Cell>,
        [from, to]: [Cell; 2],
        most: usize,
        rng: &mut Rng,
        may_enter: &impl Fn(Cell) -> bool,
    ) -> bool {
        if detour.len() == most {
            return false;
        }
        for next in self.free_beside(from, rng) {
            if may_enter(next) && !detour.contains(&next) {
                detour.push(next);
                if neighbours(self.grid, next).any(|beside| beside == to)
                    || self.find_detour(detour, [next, to], most, rng, may_enter)
                {
                    return true;
                }
                detour.pop();
            }
        }
        false
    }
}
