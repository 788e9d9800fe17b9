//! The connected parts of a maze.

use super::{Cells, Routes};

/// Cells that are connected to each other, and to no others.
#[derive(Debug, PartialEq)]
pub(crate) struct Region {
    /// The index of the cell by which it was found.
    pub first: usize,
    /// How many cells it has.
    pub len: usize,
    /// How many passages could be closed without parting it.
    pub loops: usize,
}

impl Cells {
    /// The region of `start`, then each other one that isn't a solid cell.
    pub fn regions(&self, start: Option<usize>) -> Vec<Region> {
        let mut routes = Routes::from(self.clone());
        let mut regions = Vec::new();
        for first in start.into_iter().chain(self.indexes()) {
            if !routes.is_reached(first) && (!self[first].is_empty() || Some(first) == start) {
                let mut len = 0;
                let mut passage_ends = 0;
                routes.flood(first, |ring| {
                    len += ring.len();
                    passage_ends += ring.iter().map(|&cell| self[cell as usize].len()).sum::<usize>();
                    None::<()>
                });
                regions.push(Region { first, len, loops: passage_ends / 2 + 1 - len });
            }
        }
        regions
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Direction::{East, South};
    use crate::maze::Size;

    #[test]
    fn each_region_has_its_cells_and_loops_and_the_start_comes_first() {
        let size = Size { width: 4, height: 2 };
        let mut cells = Cells::closed(size);
        for (x, y, side) in [(0, 0, East), (0, 0, South), (1, 0, South), (0, 1, East), (3, 0, South)] {
            cells.set_wall(size.index(x, y), side, true);
        }
        let region = |x, y, len, loops| Region { first: size.index(x, y), len, loops };
        assert_eq!(cells.regions(Some(size.index(3, 1))), [region(3, 1, 2, 0), region(0, 0, 4, 1)]);
    }
}
