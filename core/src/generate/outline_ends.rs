//! The default endpoints of an outline, which lie far apart on its outer edge.

use crate::mask::MaskLayout;
use crate::maze::{Outside, Point, Xy, distance};

/// The directions in which an outline may be crossed, from the most liked to the least.
const WAYS: [Xy; 6] =
    [(0.0, 1.0), (1.0, 0.0), (0.447, 0.894), (0.894, 0.447), (0.707, 0.707), (0.894, -0.447)];
/// A later direction is only taken if its endpoints are this many times as far apart.
const CLEARLY_LONGER: f64 = 1.1;

/// The entry and the exit, or `None` if there is no outline or no edge. If the user has named the index of
/// one, it stays, and the other is the cell of the edge that is farthest from it.
pub(super) fn far_apart(
    layout: &MaskLayout,
    entry: Option<usize>,
    exit: Option<usize>,
) -> Option<[Point; 2]> {
    let outside = layout.outside.as_ref()?;
    let tiling = layout.tiling;
    let size = layout.board.size();
    // A hole is outside too, but nobody could come in from there.
    let around = Outside::flooded(tiling, |cell| outside.has(cell));
    // An end between two letters would leave one of them out of the puzzle.
    let indexes = layout.board.runs().flatten().filter(|index| !layout.ties.contains(index));
    let cells = indexes.map(|index| Point::at(size, index));
    let edge: Vec<_> = cells.filter(|&cell| around.touches(cell)).collect();
    // The cell of the edge with the highest score. That is rounded, so that cells tie alike on every system.
    let best = |score: &dyn Fn(Xy) -> f64| {
        edge.iter().copied().min_by_key(|&cell| (-1e4 * score(tiling.centre(cell))).round() as i64)
    };
    let apart = |place: Xy, cell| distance(place, tiling.centre(cell));
    if let Some(entry) = entry.map(|index| Point::at(size, index)) {
        return Some([entry, best(&|place| apart(place, entry))?]);
    }
    if let Some(exit) = exit.map(|index| Point::at(size, index)) {
        return Some([best(&|place| apart(place, exit))?, exit]);
    }
    let (width, height) = tiling.extent();
    let farthest = |(dx, dy): Xy| {
        best(&|(x, y)| {
            let ahead = x * dx + y * dy;
            let off_centre = ((x - width / 2.0) * dy - (y - height / 2.0) * dx).abs();
            // The cells of a flat side are equally far ahead, and the one in its middle should win.
            ahead - 0.01 * off_centre
        })
    };
    let length = |[entry, exit]: [Point; 2]| apart(tiling.centre(entry), exit);
    let pairs = WAYS.into_iter().filter_map(|(x, y)| Some([farthest((-x, -y))?, farthest((x, y))?]));
    pairs.reduce(|kept, pair| if length(pair) > CLEARLY_LONGER * length(kept) { pair } else { kept })
}
