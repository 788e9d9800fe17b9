//! Walls up the [blank ground](crate::read::outside) round a maze of tiles that is drawn in an outline.

use super::MarkedMap;
use super::lattice::is_cell_tile;
use super::stretch::Stretch;
use crate::maze::{Direction, FloorMap, Point, points};
use crate::read::outside::{self, Area};

impl MarkedMap {
    /// Turns the ground round the maze and in its holes into wall, and returns whether it did. It does so
    /// only if what is left is a lattice, or a widened one, in which the start reaches a goal.
    pub fn wall_up_outside(&mut self) -> bool {
        if self.starts.len() != 1 || self.goals.is_empty() || self.lattice_misfit().is_none() {
            return false;
        }
        let walled = self.walled_lattice().or_else(|| {
            let stretch = Stretch::of(&self.map)?;
            let lattice = stretch.shrink(self)?.walled_lattice()?;
            Some(stretch.widen(&lattice, &self.map))
        });
        let Some(map) = walled else { return false };
        self.map = map;
        true
    }

    /// The map with wall in place of its ground, if that is a lattice with a way through.
    fn walled_lattice(&self) -> Option<FloorMap> {
        let size = self.map.size();
        let marks = || self.starts.iter().chain(&self.goals);
        if size.width.is_multiple_of(2)
            || size.height.is_multiple_of(2)
            || !marks().all(|&mark| is_cell_tile(mark))
        {
            return None;
        }
        let ends: Vec<_> = marks().map(|&mark| self.cell_of(mark)).collect();
        let mut cells = self.lattice_cells().ok()?;
        let ground = outside::find(&cells, &ends)?;
        outside::wall_up(&mut cells, &ground);
        let reached = Area::reached(&cells, &ends[..1]);
        if !ends[1..].iter().any(|&goal| reached.has(goal)) {
            return None;
        }
        let mut walled =
            Self { map: self.map.clone(), starts: self.starts.clone(), goals: self.goals.clone() };
        for tile in points(size) {
            // A wall lies between two cells, and a post between four.
            let before = tile.step(Direction::North).step(Direction::West);
            let is_ground = |(x, y): (usize, usize)| {
                let cell = Point { x: x / 2, y: y / 2 };
                !cell.is_in(cells.size()) || ground.has(cell)
            };
            let beside = [(tile.x, tile.y), (before.x, tile.y), (tile.x, before.y), (before.x, before.y)];
            if beside.into_iter().any(is_ground) {
                walled.map.row_mut(tile.y)[tile.x] = false;
            }
        }
        walled.lattice_misfit().is_none().then_some(walled.map)
    }
}
