//! Which cells are neighbours, on a grid that is not square.

use super::Size;

/// Up to eight neighbours for each cell, in [numbered slots](crate::layout).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Links {
    /// Each cell's place in `offsets`, by the cell's index. Most cells share their row with others.
    pub shapes: Vec<u32>,
    /// For each slot, the neighbour's index less the cell's, or 0 if there is none.
    pub offsets: Vec<[i32; 8]>,
}

impl Links {
    /// `neighbours` gives the address in each slot of the cell at an address.
    pub fn from_fn(
        size: Size,
        mut neighbours: impl FnMut(usize, usize) -> [Option<(usize, usize)>; 8],
    ) -> Self {
        let mut shapes = vec![0; size.buffer_len()];
        let mut offsets = vec![[0; 8]];
        for y in 0..size.height {
            for (x, index) in size.row(y).enumerate() {
                let own = neighbours(x, y)
                    .map(|next| next.map_or(0, |(x, y)| size.index(x, y) as i32 - index as i32));
                // A regular grid repeats itself after one cell or two.
                let earlier = [shapes[index - 1], shapes[index - 2]];
                shapes[index] =
                    earlier.into_iter().find(|&shape| offsets[shape as usize] == own).unwrap_or_else(|| {
                        offsets.push(own);
                        offsets.len() as u32 - 1
                    });
            }
        }
        Self { shapes, offsets }
    }

    /// The index of the cell in a slot of the cell at `index`, or 0, which is in the border.
    #[inline]
    pub fn beyond(&self, index: usize, slot: u8) -> usize {
        match self.offsets[self.shapes[index] as usize][usize::from(slot % 8)] {
            0 => 0,
            offset => index.wrapping_add_signed(offset as isize),
        }
    }
}
