//! What the outermost tiles of a grid say: whether they are an outer wall, and where it has gaps.

use super::plane::Plane;
use super::reading::Reading;
use super::rect::Rect;
use super::rooms;
use crate::maze::{Direction, Point};

/// No side of an outer wall is open for this share of its length...
const MOST_OPEN_SIDE: f64 = 0.5;
/// ...nor all of it for more than this share.
const MOST_OPEN: f64 = 0.25;

/// The middle tile of each gap in the outer wall, or `None` if the border is too open to be a wall.
pub(super) fn gaps(floor: &Plane<bool>) -> Option<Vec<Point>> {
    let is_mostly_open = |side: &Rect| floor.share(side, |is_floor| is_floor) >= MOST_OPEN_SIDE;
    let is_floor = |tile: &Point| floor.at(tile.x, tile.y);
    let mut rim: Vec<_> = floor.whole().rim().collect();
    let open = rim.iter().filter(|tile| is_floor(tile)).count();
    // Each corner counts for both of its sides.
    if floor.whole().sides().iter().any(is_mostly_open) || open as f64 > MOST_OPEN * (rim.len() + 4) as f64 {
        return None;
    }
    // The ring is made to start at a wall, so that its two ends don't cut a gap in two.
    let first_wall = rim.iter().position(|tile| !is_floor(tile))?;
    rim.rotate_left(first_wall);
    let gaps = rim.split(|tile| !is_floor(tile)).filter(|gap| !gap.is_empty());
    Some(gaps.map(|gap| gap[gap.len() / 2]).collect())
}

/// Whether the marks stand in two doors of a maze with a ragged outer wall, so that the floor at the border
/// is the ground around it, and would be a false short cut.
pub(super) fn has_way_round(reading: &Reading) -> bool {
    let (&[start], &[goal]) = (&reading.starts[..], &reading.goals[..]) else { return false };
    let mut floor = reading.floor.clone();
    floor.set(start, false);
    floor.set(goal, false);
    let ground = rooms::reached(&floor, &floor.whole().rim().collect::<Vec<_>>());
    let inside = floor.zip_with(&ground, |is_floor, is_ground| is_floor && !is_ground);
    let beside = |mark: Point| {
        let tiles = Direction::ALL.map(|side| mark.step(side)).into_iter();
        tiles.filter(|&tile| floor.whole().contains(tile)).collect::<Vec<_>>()
    };
    let joins_marks = |part: &Plane<bool>| {
        let reached = rooms::reached(part, &beside(start));
        beside(goal).iter().any(|tile| reached.at(tile.x, tile.y))
    };
    joins_marks(&inside) && joins_marks(&ground)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gaps_of(rows: &[&str]) -> Option<Vec<Point>> {
        gaps(&Plane::sketch(rows, |glyph| glyph != '#'))
    }

    #[test]
    fn a_gap_round_a_corner_is_one_and_an_open_side_is_none() {
        assert_eq!(gaps_of(&["..###", "....#", "#...#", "#...#", "#####"]), Some(vec![Point { x: 0, y: 0 }]));
        assert_eq!(gaps_of(&["#...#", "#...#", "#...#", "#...#", "#####"]), None);
    }
}
