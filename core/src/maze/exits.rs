//! The exits of a maze, in a form that a search can test quickly.

use crate::maze::{Point, Size};

/// The indexes of a maze's exits, sorted to be found quickly.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Exits(Vec<u32>);

impl Exits {
    pub fn new(exits: &[Point], size: Size) -> Self {
        Self::of_indexes(exits.iter().map(|exit| exit.index(size)))
    }

    pub fn of_indexes(exits: impl Iterator<Item = usize>) -> Self {
        let mut exits: Vec<_> = exits.map(|exit| exit as u32).collect();
        exits.sort_unstable();
        Self(exits)
    }

    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        self.0.binary_search(&(cell as u32)).is_ok()
    }

    /// Whether any of these indexes is an exit.
    #[cfg(feature = "formats")]
    pub fn has_any_in(&self, cells: &std::ops::Range<usize>) -> bool {
        let first = self.0.partition_point(|&exit| (exit as usize) < cells.start);
        self.0.get(first).is_some_and(|&exit| cells.contains(&(exit as usize)))
    }

    /// The place in `cells` of the first that is an exit.
    #[inline]
    pub fn first_among(&self, cells: &[u32]) -> Option<usize> {
        match self.0[..] {
            [only] => cells.iter().position(|&cell| cell == only),
            _ => cells.iter().position(|&cell| self.contains(cell as usize)),
        }
    }
}
