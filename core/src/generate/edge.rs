//! The default endpoints of an outline, which lie far apart on its outer edge.

use crate::mask::MaskLayout;
use crate::maze::{Outside, Point, Xy, distance};

/// The ways across that are tried. Of two that are about as long, the earlier is taken.
const WAYS: [Xy; 6] =
    [(0.0, 1.0), (1.0, 0.0), (0.447, 0.894), (0.894, 0.447), (0.707, 0.707), (0.894, -0.447)];
const CLEARLY_LONGER: f64 = 1.1;

/// The entry and the exit, or `None` if there is no outline or no edge. One that is `named` stays.
pub(super) fn far_apart(layout: &MaskLayout, named: [Option<usize>; 2]) -> Option<[Point; 2]> {
    let outside = layout.outside.as_ref()?;
    let tiling = layout.tiling;
    let size = layout.board.size();
    // A hole is outside too, but nobody could come in from there.
    let around = Outside::flooded(tiling, |cell| outside.has(cell));
    let cells = layout.board.runs().flatten().map(|index| Point::at(size, index));
    let edge: Vec<_> = cells.filter(|&cell| around.touches(cell)).collect();
    // Rounded, so that cells that tie do so on every system.
    let best = |score: &dyn Fn(Xy) -> f64| {
        edge.iter().copied().min_by_key(|&cell| (-1e4 * score(tiling.centre(cell))).round() as i64)
    };
    let apart = |place: Xy, cell| distance(place, tiling.centre(cell));
    match named.map(|index| index.map(|index| Point::at(size, index))) {
        [Some(entry), _] => return Some([entry, best(&|place| apart(place, entry))?]),
        [_, Some(exit)] => return Some([best(&|place| apart(place, exit))?, exit]),
        _ => {}
    }
    let (width, height) = tiling.extent();
    // Along a flat side, the cell in the middle wins.
    let farthest = |(dx, dy): Xy| {
        best(&|(x, y)| x * dx + y * dy - 0.01 * ((x - width / 2.0) * dy - (y - height / 2.0) * dx).abs())
    };
    let length = |[entry, exit]: [Point; 2]| apart(tiling.centre(entry), exit);
    let pairs = WAYS.into_iter().filter_map(|(x, y)| Some([farthest((-x, -y))?, farthest((x, y))?]));
    pairs.reduce(|kept, pair| if length(pair) > CLEARLY_LONGER * length(kept) { pair } else { kept })
}
