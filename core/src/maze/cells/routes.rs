//! Cells that each know their way back to a start. Every search works on these, in place.

use mazehost_plugin_api::Grid;
use mazehost_plugin_api::harness::{Board, Info, StepLog, Task, Violation, verify};
use mazehost_plugin_api::layout::{PASSAGES, SOLID};

use super::{Cells, Sides};
use crate::maze::{Direction, Size};
use crate::problem::Result;

/// [`Cells`] whose high four bits hold the side by which each was first entered. They are all set
/// in the start of a search, and clear in a cell that has not been reached.
pub(crate) struct Routes {
    size: Size,
    bytes: Vec<u8>,
}

impl From<Cells> for Routes {
    fn from(Cells { size, bytes }: Cells) -> Self {
        Self { size, bytes }
    }
}

impl Routes {
    /// Checks what a plugin left in `buffer`. If it promises a tree, each cell then knows its way to
    /// the entry.
    pub fn verified(
        board: &Board,
        mut buffer: Vec<u8>,
        task: Task,
        info: &Info,
        log: Option<&mut StepLog>,
    ) -> Result<Self, Violation> {
        verify(board, &mut buffer, task, info, log)?;
        Ok(Self::of_plugin(board.size(), buffer))
    }

    /// A plugin's buffer, whose walls must be known to agree.
    pub fn of_plugin(size: Size, bytes: Vec<u8>) -> Self {
        Self { size, bytes }
    }

    /// Lets `edit` change the walls as a plugin would. The routes are forgotten.
    pub fn edit<T>(
        &mut self,
        board: &Board,
        entry: usize,
        log: Option<&mut StepLog>,
        edit: impl FnOnce(&mut Grid) -> T,
    ) -> T {
        for byte in &mut self.bytes {
            *byte = if *byte & PASSAGES == 0 { SOLID } else { *byte & PASSAGES };
        }
        let edited = board.edit(&mut self.bytes, entry, log, edit);
        self.forget();
        edited
    }

    pub fn into_cells(mut self) -> Cells {
        self.forget();
        Cells { size: self.size, bytes: self.bytes }
    }

    pub fn forget(&mut self) {
        for byte in &mut self.bytes {
            *byte &= PASSAGES;
        }
    }

    #[inline]
    pub fn sides(&self, cell: usize) -> Sides {
        Sides(self.bytes[cell] & PASSAGES)
    }

    #[inline]
    pub fn is_reached(&self, cell: usize) -> bool {
        self.bytes[cell] > PASSAGES
    }

    /// `None` in the start, and in a cell that has not been reached.
    #[inline]
    pub fn way_back(&self, cell: usize) -> Option<Direction> {
        Sides(self.bytes[cell] >> 4).only()
    }

    /// Whether the cell on that `side` of `cell` was first entered from it.
    #[inline]
    pub fn leads_on(&self, cell: usize, side: Direction) -> bool {
        self.bytes[side.beyond(cell, self.size)] >> 4 == 1 << side.opposite() as u8
    }

    #[inline]
    pub fn start_at(&mut self, cell: usize) {
        self.bytes[cell] |= !PASSAGES;
    }

    /// Notes how a cell that has not been reached is entered.
    #[inline]
    pub fn reach(&mut self, cell: usize, way_back: Direction) {
        self.bytes[cell] |= 0x10 << way_back as u8;
    }

    /// Builds a wall from both sides.
    #[inline]
    pub fn close(&mut self, cell: usize, side: Direction) {
        self.bytes[cell] &= !(1 << side as u8);
        self.bytes[side.beyond(cell, self.size)] &= !(1 << side.opposite() as u8);
    }

    /// Searches breadth first over the cells not yet reached. `look` is shown each ring of equally
    /// distant cells, until it finds something.
    pub fn flood<T>(&mut self, start: usize, mut look: impl FnMut(&[u32]) -> Option<T>) -> Option<T> {
        self.start_at(start);
        let (bytes, offsets) = (&mut self.bytes[..], self.size.offsets());
        let (mut ring, mut next, mut ring_len) = (vec![start as u32], Vec::new(), 1);
        while ring_len > 0 {
            if let Some(found) = look(&ring[..ring_len]) {
                return Some(found);
            }
            if next.len() <= 4 * ring_len {
                next.resize(8 * ring_len, 0);
            }
            let mut next_len = 0;
            for &cell in &ring[..ring_len] {
                let passages = bytes[cell as usize];
                // Every neighbour is written and only the new ones are counted, which needs no branch.
                for (side, offset) in offsets.into_iter().enumerate() {
                    let neighbour = (cell as usize).wrapping_add_signed(offset);
                    let is_new = passages >> side & u8::from(bytes[neighbour] <= PASSAGES);
                    bytes[neighbour] |= is_new << (4 + (side ^ 2));
                    next[next_len] = neighbour as u32;
                    next_len += usize::from(is_new);
                }
            }
            (ring, next, ring_len) = (next, ring, next_len);
        }
        None
    }

    /// Floods afresh all that `start` reaches, and shows `look` each ring with its distance.
    /// Returns a most distant cell, and its distance.
    pub fn flood_all(&mut self, start: usize, mut look: impl FnMut(&[u32], usize)) -> (usize, usize) {
        let (mut last, mut rings) = (start, 0);
        self.forget();
        self.flood(start, |ring| {
            look(ring, rings);
            (last, rings) = (ring[0] as usize, rings + 1);
            None::<()>
        });
        (last, rings - 1)
    }

    /// Floods afresh all that `start` reaches, and returns a most distant cell and its distance.
    pub fn farthest(&mut self, start: usize) -> (usize, usize) {
        self.flood_all(start, |_, _| {})
    }

    /// The moves from `start` to `end`, which must have been reached from it.
    pub fn path(&self, start: usize, end: usize) -> Vec<Direction> {
        let (mut path, mut cell) = (Vec::new(), end);
        while cell != start {
            let back = Direction::ALL[(self.bytes[cell] >> 4).trailing_zeros() as usize % 4];
            path.push(back.opposite());
            cell = back.beyond(cell, self.size);
        }
        path.reverse();
        path
    }
}

#[cfg(test)]
mod tests {
    use mazehost_plugin_api::Rng;

    use super::*;
    use crate::maze::points;

    /// Cells with each inner wall open by chance.
    fn random_cells(rng: &mut Rng) -> Cells {
        let mut cells = Cells::closed(Size { width: 2 + rng.below(9), height: 1 + rng.below(9) });
        for (cell, side) in
            points(cells.size).flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)])
        {
            if cell.step(side).is_in(cells.size) {
                cells.set_wall(cell.index(cells.size), side, rng.chance(0.6));
            }
        }
        cells
    }

    /// Relaxes every passage until nothing changes.
    fn plain_distances(cells: &Cells, start: usize) -> Vec<Option<usize>> {
        let mut distances: Vec<_> = cells.indexes().map(|cell| (cell == start).then_some(0)).collect();
        for cell in cells.indexes().flat_map(|_| cells.indexes()) {
            let open = Direction::ALL.into_iter().filter(|&side| cells[cell].has(side));
            let through = open.filter_map(|side| Some(distances[side.beyond(cell, cells.size)]? + 1));
            distances[cell] = through.chain(distances[cell]).min();
        }
        distances
    }

    #[test]
    fn a_flood_gives_each_cell_its_distance_and_a_path_of_that_length() {
        let mut rng = Rng::new(1);
        for cells in std::iter::repeat_with(|| random_cells(&mut rng)).take(200) {
            let (start, mut routes) = (cells.size.index(1, 0), Routes::from(cells.clone()));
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
                    .try_fold(start, |at, &side| cells[at].has(side).then(|| side.beyond(at, cells.size)));
                assert_eq!((path.len(), end), (distance, Some(cell)));
            }
            assert_eq!(routes.into_cells(), cells);
        }
    }
}
