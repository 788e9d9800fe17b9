//! Which cells are neighbours, on a grid that is not square.

use super::{Malformed, Size};

/// Up to eight neighbours for each cell, in [numbered slots](crate::layout).
///
/// Every link leads to a byte of the buffer. Plugins follow links with no bounds check, so that is
/// checked when the links are made, and they can't be changed afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Links {
    size: Size,
    shapes: Vec<u32>,
    offsets: Vec<[i32; 8]>,
}

const HASH_BITS: u32 = 12;

#[inline]
fn hash_of(offsets: [i32; 8]) -> usize {
    let folded =
        offsets.iter().fold(0u64, |hash, &offset| hash.rotate_left(8) ^ u64::from(offset.cast_unsigned()));
    (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - HASH_BITS)) as usize
}

impl Links {
    /// `neighbours` gives the address in each slot of the cell at an address.
    ///
    /// # Panics
    ///
    /// If the size is too large, or a neighbour lies outside the buffer.
    pub fn from_fn(
        size: Size,
        mut neighbours: impl FnMut(usize, usize) -> [Option<(usize, usize)>; 8],
    ) -> Self {
        Self::from_offsets(size, |x, y| {
            let offset_to = |(next_x, next_y)| size.index(next_x, next_y) as i32 - size.index(x, y) as i32;
            neighbours(x, y).map(|neighbour| neighbour.map_or(0, offset_to))
        })
    }

    /// `offsets_of` gives the [offset](Self::offsets) in each slot of the cell at an address.
    ///
    /// # Panics
    ///
    /// As [`from_fn`](Self::from_fn) does.
    pub fn from_offsets(size: Size, mut offsets_of: impl FnMut(usize, usize) -> [i32; 8]) -> Self {
        let len = size.checked_buffer_len().unwrap_or_else(|error| panic!("{error}"));
        // Shape 0 has no links, and the border keeps it.
        let mut shapes = vec![0; len];
        let mut offsets = vec![[0; 8]];
        // Few shapes keep the table in the cache. A shape that is not found by its hash is only stored twice.
        let mut by_hash = [0; 1 << HASH_BITS];
        for y in 0..size.height {
            for (x, index) in size.row(y).enumerate() {
                let own = offsets_of(x, y);
                // A regular grid repeats itself after two cells.
                if offsets[shapes[index - 2] as usize] == own {
                    shapes[index] = shapes[index - 2];
                    continue;
                }
                let shape = &mut by_hash[hash_of(own)];
                if offsets[*shape as usize] != own {
                    *shape = offsets.len() as u32;
                    offsets.push(own);
                }
                shapes[index] = *shape;
            }
        }
        Self::try_from_tables(size, shapes, offsets).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The links that have these [`shapes`](Self::shapes) and [`offsets`](Self::offsets).
    ///
    /// # Errors
    ///
    /// Unless each byte of the buffer has a shape, whose offsets all lead to bytes of the buffer.
    pub fn try_from_tables(size: Size, shapes: Vec<u32>, offsets: Vec<[i32; 8]>) -> Result<Self, Malformed> {
        let len = size.checked_buffer_len()?;
        if shapes.len() != len {
            return Err(Malformed::WrongShapeCount);
        }
        let highest_shape = shapes.iter().copied().fold(0, u32::max);
        if highest_shape as usize >= offsets.len() {
            return Err(Malformed::UnknownShape);
        }

        // Only a cell that is within the longest link of an end of the buffer can lead past that end.
        let longest = offsets.as_flattened().iter().map(|offset| offset.unsigned_abs()).fold(0, u32::max);
        let reach = len.min(longest as usize);
        for index in (0..reach).chain(len - reach..len) {
            let own = &offsets[shapes[index] as usize];
            // Most of these are border, with no links to check.
            if *own == [0; 8] {
                continue;
            }
            // A target before the start wraps round, so it too is past the end.
            let strays = |&offset: &i32| (index as u32).wrapping_add_signed(offset) >= len as u32;
            if own.iter().any(strays) {
                return Err(Malformed::StrayLink);
            }
        }
        Ok(Self { size, shapes, offsets })
    }

    /// The size of the grid that they were made for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Each cell's place in [`offsets`](Self::offsets), by the cell's index. Most cells share theirs.
    pub fn shapes(&self) -> &[u32] {
        &self.shapes
    }

    /// For each shape and each slot, the neighbour's index less the cell's, or 0 if there is none.
    pub fn offsets(&self) -> &[[i32; 8]] {
        &self.offsets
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
