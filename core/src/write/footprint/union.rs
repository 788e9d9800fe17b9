//! Overlapping shapes, merged into islands whose contours neither cross nor touch.

use std::collections::HashSet;

use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::overlay::{IntOverlayOptions, Overlay};
use i_triangle::i_overlay::core::overlay_rule::OverlayRule;
use i_triangle::i_overlay::core::simplify::Simplify;

use super::{Contour, Corner, Island};
use crate::maze::distance_to_line;

/// How far rounding moves a corner, in steps.
const NOISE: f64 = 1.5;
/// Half the side, in steps, of the square that is laid over a place where contours touch.
const PATCH: i32 = 4;

/// All that any of `shapes` covers.
pub(super) fn of(mut shapes: Vec<Contour>) -> Vec<Island> {
    let merged = shapes.simplify(FillRule::NonZero, IntOverlayOptions::default());
    shapes = merged
        .iter()
        .flatten()
        .map(|contour| smoothed(contour))
        .filter(|contour| contour.len() > 2)
        .collect();
    // Where contours touch, four faces of a solid would share an edge, so such places are patched over.
    // Each round adds area, so the loop ends.
    loop {
        let islands = shapes.simplify(FillRule::NonZero, IntOverlayOptions::keep_all_points());
        let mut seen = HashSet::new();
        let corners = islands.iter().flatten().flatten();
        let patches: Vec<_> =
            corners.filter(|&&corner| !seen.insert(corner)).map(|&corner| patch(corner)).collect();
        if patches.is_empty() {
            return islands;
        }
        shapes = islands.into_iter().flatten().chain(patches).collect();
    }
}

/// What is left of `whole` around `parts`, which lie clear of its edge. It has just the corners of both.
pub(in crate::write) fn without(whole: &[Island], parts: &[Island]) -> Vec<Island> {
    let contours: Vec<Contour> = whole.iter().chain(parts).flatten().cloned().collect();
    contours.simplify(FillRule::EvenOdd, IntOverlayOptions::keep_all_points())
}

/// All that `whole` covers and `parts` don't, wherever they lie.
pub(in crate::write) fn difference(whole: &[Island], parts: &[Island]) -> Vec<Island> {
    let rest = Overlay::from_subj_and_clip(whole, parts).overlay(OverlayRule::Difference, FillRule::NonZero);
    of(rest.into_iter().flatten().collect())
}

fn patch(Corner { x, y }: Corner) -> Contour {
    [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|(dx, dy)| Corner::new(x + dx * PATCH, y + dy * PATCH)).into()
}

/// `contour` without the corners that only rounding made, at each of which a cutter would slow down.
fn smoothed(contour: &[Corner]) -> Contour {
    let mut kept = Contour::new();
    for (at, &corner) in contour.iter().enumerate() {
        let before = kept.last().copied().unwrap_or(contour[contour.len() - 1]);
        let after = contour.get(at + 1).or(kept.first()).copied().unwrap_or(corner);
        if is_bend(before, corner, after) {
            kept.push(corner);
        }
    }
    kept
}

/// The same for a line that is not closed, and so keeps both its ends.
pub(super) fn straightened(line: &[Corner]) -> Vec<Corner> {
    let mut kept = Vec::new();
    for (at, &corner) in line.iter().enumerate() {
        let neighbours = kept.last().zip(line.get(at + 1));
        if neighbours.is_none_or(|(&before, &after)| is_bend(before, corner, after)) {
            kept.push(corner);
        }
    }
    kept
}

fn is_bend(before: Corner, corner: Corner, after: Corner) -> bool {
    let place = |corner: Corner| (f64::from(corner.x), f64::from(corner.y));
    distance_to_line(place(corner), place(before), place(after)) > NOISE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_that_touch_at_a_point_become_one() {
        let contour = |corners: [(i32, i32); 4]| corners.map(|(x, y)| Corner::new(x * 100, y * 100)).to_vec();
        let square = contour([(0, 0), (2, 0), (2, 2), (0, 2)]);
        for other in [[(2, 2), (4, 2), (4, 4), (2, 4)], [(2, 1), (3, 0), (4, 1), (3, 2)]] {
            let islands = of(vec![square.clone(), contour(other)]);
            assert_eq!((islands.len(), islands[0].len()), (1, 1));
            assert_eq!(islands[0][0].iter().collect::<HashSet<_>>().len(), islands[0][0].len());
        }
    }
}
