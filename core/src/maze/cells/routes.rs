//! Cells that each know their way back to a start. Every search works on these, in place.

use mazehost_plugin_api::Grid;
use mazehost_plugin_api::harness::{Board, StepLog};
use mazehost_plugin_api::layout::{PASSAGES, SOLID};

use super::flood::flood_squares;
use super::{Cells, Sides};
use crate::maze::{Side, Tiling};

/// [`Cells`] that also know the side by which a search first entered each of them: its way back.
///
/// The way back is stored as a set of sides. It holds one side in a cell that has been reached, every side
/// in the cell where the search started, and none in a cell that has not been reached.
pub(crate) struct Routes {
    cells: Cells,
    ways_back: WaysBack,
}

/// Where the way back of each cell is kept.
enum WaysBack {
    /// In the high four bits of the cell's own byte, which plain squares have to spare. A search of a
    /// huge maze then needs no more memory, and half as many loads.
    InSpareBits,
    /// In a byte for each index.
    Apart(Vec<u8>),
}

impl From<Cells> for Routes {
    fn from(cells: Cells) -> Self {
        let ways_back = match cells.links {
            None => WaysBack::InSpareBits,
            Some(_) => WaysBack::Apart(vec![0; cells.bytes.len()]),
        };
        Self { cells, ways_back }
    }
}

impl Routes {
    /// Takes over a plugin's buffer. Its neighbours must be known to agree on each wall between them.
    /// If it is a tree that has just been verified, each cell then knows its way to the entry.
    pub fn of_plugin(tiling: Tiling, board: &Board, mut buffer: Vec<u8>) -> Self {
        let links = board.links().cloned();
        let (bytes, ways_back) = match links {
            None => (buffer, WaysBack::InSpareBits),
            // A linked buffer has a byte of marks for each cell, and then a byte of passages for each.
            Some(_) => (buffer.split_off(buffer.len() / 2), WaysBack::Apart(buffer)),
        };
        Self { cells: Cells { tiling, links, bytes }, ways_back }
    }

    /// Lets `edit` change the walls as a plugin would. The routes are forgotten.
    pub fn edit<T>(
        &mut self,
        board: &Board,
        entry: usize,
        log: Option<&mut StepLog>,
        edit: impl FnOnce(&mut Grid) -> T,
    ) -> T {
        let bytes = &mut self.cells.bytes;
        let cell_count = bytes.len();
        // Lay the bytes out as a plugin has them, with a mark on each solid cell.
        match self.ways_back {
            WaysBack::InSpareBits => {
                for byte in bytes.iter_mut() {
                    *byte = if *byte & PASSAGES == 0 { SOLID } else { *byte & PASSAGES };
                }
            }
            WaysBack::Apart(_) => {
                let marks = bytes.iter().map(|&byte| if byte == 0 { SOLID } else { 0 });
                *bytes = marks.chain(bytes.iter().copied()).collect();
            }
        }
        let edited = board.edit(bytes, entry, log, edit);
        // Drop the marks that were put in front of the passages, if there are any.
        bytes.drain(..bytes.len() - cell_count);
        self.forget();
        edited
    }

    pub fn into_cells(mut self) -> Cells {
        self.forget();
        self.cells
    }

    /// Makes every cell one that has not been reached.
    pub fn forget(&mut self) {
        match &mut self.ways_back {
            WaysBack::InSpareBits => self.cells.bytes.iter_mut().for_each(|byte| *byte &= PASSAGES),
            WaysBack::Apart(sets) => sets.fill(0),
        }
    }

    #[inline]
    pub fn sides(&self, cell: usize) -> Sides {
        match self.ways_back {
            WaysBack::InSpareBits => Sides(self.cells.bytes[cell] & PASSAGES),
            WaysBack::Apart(_) => Sides(self.cells.bytes[cell]),
        }
    }

    #[inline]
    fn entered_by(&self, cell: usize) -> Sides {
        match &self.ways_back {
            WaysBack::InSpareBits => Sides(self.cells.bytes[cell] >> 4),
            WaysBack::Apart(sets) => Sides(sets[cell]),
        }
    }

    #[inline]
    fn enter(&mut self, cell: usize, by: Sides) {
        match &mut self.ways_back {
            WaysBack::InSpareBits => self.cells.bytes[cell] |= by.0 << 4,
            WaysBack::Apart(sets) => sets[cell] |= by.0,
        }
    }

    #[inline]
    pub fn is_reached(&self, cell: usize) -> bool {
        !self.entered_by(cell).is_empty()
    }

    /// The side that leads towards the start. The start itself has none, nor has a cell that is not reached.
    #[inline]
    pub fn way_back(&self, cell: usize) -> Option<Side> {
        self.entered_by(cell).only()
    }

    /// Whether the cell on that `side` of `cell` was first entered from it.
    #[inline]
    pub fn leads_on(&self, cell: usize, side: Side) -> bool {
        self.entered_by(self.cells.beyond(cell, side)) == Sides::from_iter([side.opposite()])
    }

    #[inline]
    pub fn start_at(&mut self, cell: usize) {
        self.enter(cell, Sides(u8::MAX));
    }

    /// Notes how a cell that has not been reached is entered.
    #[inline]
    pub fn reach(&mut self, cell: usize, way_back: Side) {
        self.enter(cell, Sides::from_iter([way_back]));
    }

    /// Builds a wall from both sides.
    #[inline]
    pub fn close(&mut self, cell: usize, side: Side) {
        self.cells.set_wall(cell, side, false);
    }

    /// Searches breadth first over the cells not yet reached. `look` is shown each ring of equally
    /// distant cells, until it finds something.
    pub fn flood<T>(&mut self, start: usize, look: impl FnMut(&[u32]) -> Option<T>) -> Option<T> {
        self.start_at(start);
        match self.ways_back {
            WaysBack::InSpareBits => flood_squares(&mut self.cells, start, look),
            WaysBack::Apart(_) => self.flood_any(start, look),
        }
    }

    fn flood_any<T>(&mut self, start: usize, mut look: impl FnMut(&[u32]) -> Option<T>) -> Option<T> {
        let mut ring = vec![start as u32];
        let mut next = Vec::new();
        while !ring.is_empty() {
            if let Some(found) = look(&ring) {
                return Some(found);
            }
            for cell in ring.drain(..).map(|cell| cell as usize) {
                for side in self.sides(cell).iter() {
                    let neighbour = self.cells.beyond(cell, side);
                    if !self.is_reached(neighbour) {
                        self.reach(neighbour, side.opposite());
                        next.push(neighbour as u32);
                    }
                }
            }
            std::mem::swap(&mut ring, &mut next);
        }
        None
    }

    /// Floods afresh all that `start` reaches, and shows `look` each ring with its distance.
    /// Returns a most distant cell, and its distance.
    pub fn flood_all(&mut self, start: usize, mut look: impl FnMut(&[u32], usize)) -> (usize, usize) {
        let mut last = start;
        let mut rings = 0;
        self.forget();
        self.flood(start, |ring| {
            look(ring, rings);
            last = ring[0] as usize;
            rings += 1;
            None::<()>
        });
        (last, rings - 1)
    }

    /// Floods afresh all that `start` reaches, and returns a most distant cell and its distance.
    pub fn farthest(&mut self, start: usize) -> (usize, usize) {
        self.flood_all(start, |_, _| {})
    }

    /// The moves from `start` to `end`, which must have been reached from it.
    pub fn path(&self, start: usize, end: usize) -> Vec<Side> {
        let mut path = Vec::with_capacity(256);
        let mut cell = end;
        while cell != start {
            let back = Side::new(self.entered_by(cell).0.trailing_zeros() as u8);
            path.push(back.opposite());
            cell = self.cells.beyond(cell, back);
        }
        path.reverse();
        path
    }
}

#[cfg(test)]
mod tests {
    use mazehost_plugin_api::Rng;

    use super::*;
    use crate::maze::{Direction, Size, points};

    /// Cells with each inner wall open by chance.
    fn random_cells(rng: &mut Rng) -> Cells {
        let mut cells = Cells::closed(Size { width: 2 + rng.below(9), height: 1 + rng.below(9) });
        for (cell, side) in
            points(cells.size()).flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)])
        {
            if cell.step(side).is_in(cells.size()) {
                cells.set_wall(cell.index(cells.size()), side, rng.chance(0.6));
            }
        }
        cells
    }

    /// Relaxes every passage until nothing changes.
    fn plain_distances(cells: &Cells, start: usize) -> Vec<Option<usize>> {
        let mut distances: Vec<_> = cells.indexes().map(|cell| (cell == start).then_some(0)).collect();
        for cell in cells.indexes().flat_map(|_| cells.indexes()) {
            let open = Direction::ALL.into_iter().filter(|&side| cells[cell].has(side));
            let through = open.filter_map(|side| Some(distances[side.beyond(cell, cells.size())]? + 1));
            distances[cell] = through.chain(distances[cell]).min();
        }
        distances
    }

    #[test]
    fn the_flood_of_squares_is_the_general_flood() {
        let mut rng = Rng::new(2);
        for cells in std::iter::repeat_with(|| random_cells(&mut rng)).take(200) {
            let start = cells.size().index(1, 0);
            let [tuned, general] = [true, false].map(|is_tuned| {
                let mut routes = Routes::from(cells.clone());
                let mut rings = Vec::new();
                let look = |ring: &[u32]| {
                    rings.push(ring.to_vec());
                    None::<()>
                };
                routes.start_at(start);
                _ = if is_tuned {
                    flood_squares(&mut routes.cells, start, look)
                } else {
                    routes.flood_any(start, look)
                };
                (rings, routes.cells.bytes)
            });
            assert_eq!(tuned, general);
        }
    }

    #[test]
    fn a_flood_gives_each_cell_its_distance_and_a_path_of_that_length() {
        let mut rng = Rng::new(1);
        for cells in std::iter::repeat_with(|| random_cells(&mut rng)).take(200) {
            let start = cells.size().index(1, 0);
            let mut routes = Routes::from(cells.clone());
            let mut found = vec![None; cells.bytes.len()];
            let (_, farthest) = routes.flood_all(start, |ring, distance| {
                for &cell in ring {
                    found[cell as usize] = Some(distance);
                }
            });
            assert_eq!(found, plain_distances(&cells, start));
            assert_eq!(Some(farthest), found.iter().copied().flatten().max());
            for (cell, distance) in
                found.iter().enumerate().filter_map(|(cell, distance)| Some((cell, (*distance)?)))
            {
                let path = routes.path(start, cell);
                let end = path
                    .iter()
                    .try_fold(start, |at, &side| cells[at].has(side).then(|| cells.beyond(at, side)));
                assert_eq!((path.len(), end), (distance, Some(cell)));
            }
            assert_eq!(routes.into_cells(), cells);
        }
    }
}
