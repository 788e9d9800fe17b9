//! The breadth-first search of squares, with no branch that is hard to predict.

use mazehost_plugin_api::layout::PASSAGES;

use super::Cells;

/// The neighbours that lie beyond a set of passages.
#[derive(Clone, Copy, Default)]
struct Ways {
    /// What is added to a cell's index to reach each neighbour. Only the first `len` count.
    offsets: [u32; 4],
    /// A byte for each neighbour. Its high bits hold the side by which it is entered, and its low bits
    /// the other three, by which the search may go on.
    arrivals: [u8; 4],
    len: usize,
}

impl Ways {
    fn new(passages: usize, offsets: [isize; 4]) -> Self {
        let mut ways = Self::default();
        for side in (0..4).filter(|side| passages >> side & 1 == 1) {
            let back = 1 << (side ^ 2);
            ways.offsets[ways.len] = offsets[side] as u32;
            ways.arrivals[ways.len] = (back << 4) | (PASSAGES ^ back);
            ways.len += 1;
        }
        ways
    }
}

/// The cells beyond the last ring, some of them more than once.
#[derive(Default)]
struct Candidates {
    cells: Vec<u32>,
    arrivals: Vec<u8>,
}

/// As [`Routes::flood`](super::Routes::flood). This loop is tuned. It is never inlined, as in a large
/// caller it would run out of registers.
#[inline(never)]
pub(super) fn flood_squares<T>(
    cells: &mut Cells,
    start: usize,
    mut look: impl FnMut(&[u32]) -> Option<T>,
) -> Option<T> {
    let offsets = cells.size().offsets();
    let bytes = &mut cells.bytes[..];
    let table: [Ways; 16] = std::array::from_fn(|passages| Ways::new(passages, offsets));
    bytes[start] &= PASSAGES;
    let mut ring = Candidates { cells: vec![start as u32], arrivals: vec![u8::MAX] };
    let mut next = Candidates::default();
    let mut ring_len = 1;
    loop {
        if next.cells.len() < 4 * ring_len {
            next.cells.resize(8 * ring_len.max(8), 0);
            next.arrivals.resize(next.cells.len(), 0);
        }
        let candidates = &mut ring.cells[..ring_len];
        let arrivals = &ring.arrivals[..ring_len];
        let next_cells = &mut next.cells[..];
        let next_arrivals = &mut next.arrivals[..];
        let mut reached = 0;
        let mut next_len = 0;
        for at in 0..ring_len {
            // Each candidate and all four of its ways are always written, but the lengths only grow for a
            // cell that is new and for a way that is open. What is not counted is overwritten next time.
            let cell = candidates[at];
            let before = bytes[candidates[at] as usize];
            let is_new = before <= PASSAGES;
            let arrival = arrivals[at] & u8::from(is_new).wrapping_neg();
            bytes[cell as usize] = before | (arrival & !PASSAGES);
            candidates[reached] = cell;
            reached += usize::from(is_new);
            let ways = &table[usize::from(before & arrival & PASSAGES)];
            next_cells[next_len..][..4]
                .copy_from_slice(&ways.offsets.map(|offset| cell.wrapping_add(offset)));
            next_arrivals[next_len..][..4].copy_from_slice(&ways.arrivals);
            next_len += ways.len;
        }
        if reached == 0 {
            return None;
        }
        if let Some(found) = look(&candidates[..reached]) {
            return Some(found);
        }
        (ring, next, ring_len) = (next, ring, next_len);
    }
}
