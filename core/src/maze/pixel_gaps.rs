//! The gaps of a maze that is searched as pixels. Its floor ends somewhere in each doorway, and nobody can see
//! just where, so a place that the user names there is moved onto the floor.

use crate::maze::{FloorMap, ParsedMaze, Point, SourceTiles, distance};
use crate::problem::{Notice, NoticeKind, Problem, Remedy};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "formats"), allow(dead_code, reason = "only the reader of pictures makes one"))]
pub(crate) struct PixelGaps {
    /// A pixel of floor in the middle of each gap.
    pub middles: Vec<Point>,
    /// The usual width of a corridor.
    pub corridor: usize,
    /// A place belongs to a gap that is within this many pixels.
    pub reach: usize,
}

fn apart(one: Point, other: Point) -> f64 {
    distance((one.x as f64, one.y as f64), (other.x as f64, other.y as f64))
}

/// Which of `places` is nearest to `place` as the crow flies. The first wins a tie.
pub(crate) fn nearest(places: impl Iterator<Item = Point>, place: Point) -> Option<Point> {
    places.min_by(|&one, &other| apart(one, place).total_cmp(&apart(other, place)))
}

impl PixelGaps {
    /// The floor that is nearest to `place`, in a gap that is within reach. Only the gap's own floor counts,
    /// since nearer floor may lie behind the outer wall.
    fn floor_near(&self, place: Point, map: &FloorMap) -> Option<Point> {
        let gap = nearest(self.middles.iter().copied(), place)?;
        let half = self.corridor / 4;
        let around = |at: usize| at.saturating_sub(half)..=at + half;
        let in_gap = around(gap.y).flat_map(|y| around(gap.x).map(move |x| Point { x, y }));
        nearest(in_gap.filter(|&at| map.is_floor(at)), place)
            .filter(|_| apart(gap, place) <= self.reach as f64)
    }

    /// The problem of an endpoint that is on no floor, and at no gap.
    pub(super) fn off_the_floor(&self, role: &'static str, place: Point) -> Problem {
        let message =
            format!("the {role} {place} is a wall, or outside the maze; the column comes first, from 0");
        let problem = Problem::malformed(message).remedy(Remedy::set(role, "X,Y"));
        match nearest(self.middles.iter().copied(), place) {
            Some(gap) => problem.remedy(format!("its nearest gap is at {gap}")),
            None => problem,
        }
    }
}

impl ParsedMaze {
    /// `place`, or with a notice the floor nearest to it, if it lies in or before a doorway among pixels.
    pub(super) fn moved_into_gap(&mut self, role: &str, place: Point) -> Point {
        let Some(SourceTiles::Map(map)) = &self.annotations.source_tiles else { return place };
        let gaps = map.pixel_gaps.as_ref().filter(|_| !map.is_floor(place));
        let Some(floor) = gaps.and_then(|gaps| gaps.floor_near(place, map)) else { return place };
        let message = format!("the {role} {place} is moved to the nearest floor of a gap, at {floor}");
        self.notices.push(Notice::new(NoticeKind::Assumed, message));
        floor
    }
}
