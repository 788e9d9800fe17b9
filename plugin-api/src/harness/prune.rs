//! Cuts the leaves off a grid of squares, which leaves each cell pointing at the root.

use super::{Size, in_parallel};
use crate::layout::PASSAGES;
use crate::memory::prefetch;

/// How many cells are scanned before their leaves are cut, while they are still in the cache.
const BLOCK: usize = 1024;
/// Once this few leaves are left, they wait for those of the next block. The processor can overlap the
/// cutting of many leaves, but not of a few.
const LOW_WATER: usize = 64;
/// A buffer of at least this many bytes is worth a second thread.
const TWO_THREADS_FROM: usize = 1 << 20;
/// Indexed by a leaf's one passage: the mask that clears the other end of that passage from the high
/// bits of the neighbour.
const ALL_BUT_FAR_END: [u8; 16] = {
    let mut masks = [u8::MAX; 16];
    let mut dir = 0;
    while dir < 4 {
        masks[1 << dir] = !(0x10 << (dir ^ 2));
        dir += 1;
    }
    masks
};
/// Whether a cell has just one passage that is not cut yet. A [held](hold) cell has no passages at all.
static IS_LEAF: [bool; 256] = {
    let mut leaves = [false; 256];
    let mut cell = 0usize;
    while cell < 256 {
        leaves[cell] = (cell >> 4 & cell).is_power_of_two();
        cell += 1;
    }
    leaves
};

/// Cuts off leaves until none is left but the root, and returns how many passages that removed.
///
/// A graph is a forest exactly when this removes every passage. Unlike a flood fill it has many
/// independent leaves in hand at once and needs no unpredictable branch. The high bits of a cell hold
/// its passages that are not cut yet, and at last the one by which it was cut off.
pub(super) fn prune_leaves(size: Size, cells: &mut [u8], root: usize) -> usize {
    prune(size, cells, root, cells.len() >= TWO_THREADS_FROM && size.height >= 16)
}

pub(super) fn prune(size: Size, cells: &mut [u8], root: usize, in_halves: bool) -> usize {
    for cell in cells.iter_mut() {
        *cell = *cell & PASSAGES | *cell << 4;
    }
    // From a cell to its neighbour, indexed by the bit of the passage between them.
    let mut offsets = [0; 16];
    for (dir, offset) in size.offsets().into_iter().enumerate() {
        offsets[1 << dir] = offset as i32;
    }
    let passages = hold(&mut cells[root]);
    let removed = if in_halves { prune_halves(size, cells, &offsets) } else { prune_band(cells, &offsets) };
    release(&mut cells[root], passages);
    removed
}

/// Keeps a cell from being cut off, by taking its passages away until it is [released](release).
fn hold(cell: &mut u8) -> u8 {
    std::mem::replace(cell, *cell & !PASSAGES) & PASSAGES
}

fn release(cell: &mut u8, passages: u8) {
    *cell |= passages;
}

/// Each half has a thread, and the two rows where they meet are left for afterwards.
fn prune_halves(size: Size, cells: &mut [u8], offsets: &[i32; 16]) -> usize {
    let middle = size.index(0, size.height / 2);
    let seam = middle - size.stride()..middle + size.stride();
    let held: Vec<_> = cells[seam.clone()].iter_mut().map(hold).collect();
    let (top, bottom) = cells.split_at_mut(middle);
    let (above, below) = in_parallel(|| prune_band(top, offsets), || prune_band(bottom, offsets));
    cells[seam.clone()].iter_mut().zip(held).for_each(|(cell, passages)| release(cell, passages));
    let mut leaves: Vec<_> =
        seam.filter(|&cell| IS_LEAF[usize::from(cells[cell])]).map(|cell| cell as u32).collect();
    let (at_seam, _) = cut(cells, offsets, &mut leaves, 0);
    above + below + at_seam
}

/// Cuts off all the leaves in some whole rows, and returns how many passages that removed.
fn prune_band(cells: &mut [u8], offsets: &[i32; 16]) -> usize {
    let mut leaves = [0; LOW_WATER + BLOCK];
    let mut waiting = 0;
    let mut removed = 0;
    for start in (0..cells.len()).step_by(BLOCK) {
        let block = start..cells.len().min(start + BLOCK);
        for (index, &cell) in (start as u32..).zip(&cells[block.clone()]) {
            // Any cell that was no leaf at first joins the list when its last child is cut off.
            leaves[waiting] = index;
            waiting += usize::from(IS_LEAF[usize::from(cell | !PASSAGES)]);
        }
        let reserve = if block.end == cells.len() { 0 } else { LOW_WATER };
        let (newly_removed, left) = cut(cells, offsets, &mut leaves[..waiting], reserve);
        removed += newly_removed;
        waiting = left;
    }
    removed
}

/// Cuts off `leaves`, and the new leaves that this makes, until at most `reserve` are left at their
/// front. Returns how many passages that removed, and how many leaves are left.
#[inline]
fn cut(cells: &mut [u8], offsets: &[i32; 16], mut leaves: &mut [u32], reserve: usize) -> (usize, usize) {
    let mut removed = 0;
    while leaves.len() > reserve {
        let mut kept = 0;
        for at in 0..leaves.len() {
            let passage = usize::from(cells[leaves[at] as usize] >> 4);
            let parent = leaves[at].wrapping_add_signed(offsets[passage]);
            let left = cells[parent as usize] & ALL_BUT_FAR_END[passage];
            cells[parent as usize] = left;
            // When the last two cells of a piece are both leaves, cutting one leaves the other no passage.
            removed += usize::from(passage != 0);
            let grandparent = parent.wrapping_add_signed(offsets[usize::from(left >> 4)]);
            prefetch(cells.as_ptr().wrapping_add(grandparent as usize));
            leaves[kept] = parent;
            kept += usize::from(IS_LEAF[usize::from(left)]);
        }
        leaves = &mut leaves[..kept];
    }
    (removed, leaves.len())
}
