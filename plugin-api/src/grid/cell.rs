//! The handle of one cell.

/// A place in a [`Grid`](crate::Grid). Cells compare in the order of [`Grid::cells`](crate::Grid::cells).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell(pub(crate) u32);

impl Cell {
    /// This cell's place in a [`Grid::table`](crate::Grid::table).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
