//! Breadth-first search in place: the high four bits of each cell hold the way back to the start.

use mazehost_plugin_api::layout::PASSAGES;

use crate::Direction;
use crate::geometry::Size;

/// Floods from `start`, showing `look` each ring of equally distant cells until it finds something.
pub(crate) fn until<T>(
    cells: &mut [u8],
    size: Size,
    start: usize,
    look: impl FnMut(&[u32]) -> Option<T>,
) -> Option<T> {
    clear(cells);
    spread(cells, size, start, look)
}

/// As [`until`], but it leaves what earlier floods have marked.
fn spread<T>(
    cells: &mut [u8],
    size: Size,
    start: usize,
    mut look: impl FnMut(&[u32]) -> Option<T>,
) -> Option<T> {
    cells[start] |= !PASSAGES;
    let offsets = size.offsets();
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
            let passages = cells[cell as usize];
            // Every neighbour is written and only the new ones are counted, which needs no branch.
            for (dir, offset) in offsets.into_iter().enumerate() {
                let neighbour = (cell as usize).wrapping_add_signed(offset);
                let is_new = passages >> dir & u8::from(cells[neighbour] <= PASSAGES);
                cells[neighbour] |= is_new << (4 + (dir ^ 2));
                next[next_len] = neighbour as u32;
                next_len += usize::from(is_new);
            }
        }
        (ring, next, ring_len) = (next, ring, next_len);
    }
    None
}

/// Floods everything that `start` reaches, and returns a most distant cell and its distance.
pub(crate) fn farthest(cells: &mut [u8], size: Size, start: usize) -> (usize, usize) {
    let (mut last, mut rings) = (start, 0);
    until(cells, size, start, |ring| {
        (last, rings) = (ring[0] as usize, rings + 1);
        None::<()>
    });
    (last, rings - 1)
}

/// The moves from `start` to `end`, given that each cell between them holds its way back.
pub(crate) fn path(cells: &[u8], size: Size, start: usize, end: usize) -> Vec<Direction> {
    let mut path = Vec::new();
    let mut cell = end;
    while cell != start {
        let back = Direction::from_bit(cells[cell] >> 4);
        path.push(back.opposite());
        cell = back.beyond(cell, size);
    }
    path.reverse();
    path
}

/// Leaves only the passages.
pub(crate) fn clear(cells: &mut [u8]) {
    for cell in cells {
        *cell &= PASSAGES;
    }
}

/// Each cell's distance from `start`, `u32::MAX` where there is no way, and the greatest distance.
pub(crate) fn distances(cells: &mut [u8], size: Size, start: usize) -> (Vec<u32>, u32) {
    let (mut distances, mut rings) = (vec![u32::MAX; cells.len()], 0);
    until(cells, size, start, |ring| {
        for &cell in ring {
            distances[cell as usize] = rings;
        }
        rings += 1;
        None::<()>
    });
    (distances, rings - 1)
}

/// Cells that are connected to each other, and to no others.
pub(crate) struct Region {
    pub first: usize,
    pub size: usize,
    /// How many passages could be closed without parting it.
    pub loops: usize,
}

/// The region of `start`, then each other one that isn't a solid cell.
pub(crate) fn regions(original: &[u8], size: Size, start: Option<usize>) -> Vec<Region> {
    let mut cells = original.to_vec();
    let mut regions = Vec::new();
    for first in start.into_iter().chain(0..cells.len()) {
        if cells[first] <= PASSAGES && (cells[first] != 0 || Some(first) == start) {
            let (mut count, mut passage_ends) = (0, 0);
            spread(&mut cells, size, first, |ring| {
                count += ring.len();
                passage_ends +=
                    ring.iter().map(|&cell| original[cell as usize].count_ones() as usize).sum::<usize>();
                None::<()>
            });
            regions.push(Region { first, size: count, loops: passage_ends / 2 + 1 - count });
        }
    }
    regions
}
