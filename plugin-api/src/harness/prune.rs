//! Cuts the leaves off a grid of squares, which leaves each cell pointing at the root.

use std::ops::Range;

use super::{Size, both};
use crate::layout::PASSAGES;

/// How many cells are scanned before their leaves are cut, while they are still in the cache.
const BLOCK: usize = 1024;
/// A queue this short waits for the next block, so that the processor always has enough to do.
const LOW_WATER: usize = 32;
/// A buffer so long is worth a second thread.
const LONG: usize = 1 << 20;
/// 1 for the sets that hold exactly one passage.
const IS_LEAF: [u8; 16] = [0, 1, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0];
/// For a set of one passage, the same passage as the neighbour holds it.
const FAR_END: [u8; 16] = [0, 0x40, 0x80, 0, 0x10, 0, 0, 0, 0x20, 0, 0, 0, 0, 0, 0, 0];

/// Cuts off leaves until none is left but the root, and returns how many passages that removed.
///
/// A graph is a forest exactly when this removes every passage. Unlike a flood fill it has many
/// independent leaves in hand at once and needs no unpredictable branch. The high bits of a cell hold
/// its passages that are not cut yet, and at last the one by which it was cut off.
pub(super) fn prune_leaves(size: Size, cells: &mut [u8], root: usize) -> usize {
    if cells.len() < LONG || size.height < 16 {
        let all = 0..cells.len();
        return prune_band(size, cells, all, root);
    }
    prune_halves(size, cells, root)
}

/// Each half has a thread, and leaves its row beside the other half for afterwards.
pub(super) fn prune_halves(size: Size, cells: &mut [u8], root: usize) -> usize {
    let (stride, middle) = (size.stride(), size.index(0, size.height / 2));
    let (top, bottom) = cells.split_at_mut(middle);
    let (upper, lower) = (0..middle - stride, stride..bottom.len());
    let (above, below) = both(
        || prune_band(size, top, upper, root),
        || prune_band(size, bottom, lower, root.wrapping_sub(middle)),
    );
    // No cell of the seam is cut off yet, and no other is a leaf that is still to be cut.
    let (offsets, mut removed) = (offsets(size), above + below);
    let is_leaf = |cells: &[u8], cell: usize| IS_LEAF[usize::from(cells[cell] >> 4)] == 1 && cell != root;
    let mut leaves: Vec<_> =
        (middle - stride..middle + stride).filter(|&cell| is_leaf(cells, cell)).collect();
    while !leaves.is_empty() {
        leaves.retain_mut(|leaf| {
            let passage = usize::from(cells[*leaf] >> 4);
            *leaf = leaf.wrapping_add_signed(offsets[passage]);
            cells[*leaf] &= !FAR_END[passage];
            removed += usize::from(passage != 0);
            is_leaf(cells, *leaf)
        });
    }
    removed
}

/// For a set of one passage, the way to the neighbour.
fn offsets(size: Size) -> [isize; 16] {
    let mut offsets = [0; 16];
    for (dir, offset) in size.offsets().into_iter().enumerate() {
        offsets[1 << dir] = offset;
    }
    offsets
}

/// Cuts off only cells of `band`, whose neighbours must all be among `cells`.
fn prune_band(size: Size, cells: &mut [u8], band: Range<usize>, root: usize) -> usize {
    let offsets = offsets(size);
    for cell in cells.iter_mut() {
        *cell = *cell & PASSAGES | *cell << 4;
    }
    let mut queue = [0u32; 2 * BLOCK];
    let (mut head, mut tail, mut removed) = (0, 0, 0);
    for start in band.clone().step_by(BLOCK) {
        let scanned = band.end.min(start + BLOCK);
        for (index, &cell) in (start..).zip(&cells[start..scanned]) {
            queue[tail % (2 * BLOCK)] = index as u32;
            tail += usize::from(IS_LEAF[usize::from(cell >> 4)] & u8::from(index != root));
        }
        let reserve = if scanned == band.end { 0 } else { LOW_WATER };
        while tail - head > reserve {
            // The end is fixed first, so that the loop's exit doesn't wait for any load.
            let waiting = std::mem::replace(&mut head, tail)..tail;
            for slot in waiting {
                let leaf = queue[slot % (2 * BLOCK)] as usize;
                let passage = usize::from(cells[leaf] >> 4);
                let parent = leaf.wrapping_add_signed(offsets[passage]);
                let left = cells[parent] & !FAR_END[passage];
                cells[parent] = left;
                removed += usize::from(passage != 0);
                queue[tail % (2 * BLOCK)] = parent as u32;
                let is_scanned = parent.wrapping_sub(band.start) < scanned - band.start;
                tail += usize::from(
                    IS_LEAF[usize::from(left >> 4)] & u8::from(is_scanned) & u8::from(parent != root),
                );
            }
        }
    }
    removed
}
