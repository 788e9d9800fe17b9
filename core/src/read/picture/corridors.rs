//! Finds the corridors among pixels, once the walls are known: what is inside, its gaps, and its marks.

use super::doubt::Doubt;
use super::drawing::Drawing;
use super::plane::{Patch, Plane};
use super::reading::{Layout, Reading, nearest_within};
use super::rect::Rect;
use super::rooms;
use super::spots::Spots;
use super::walls::Sheet;
use crate::maze::{Point, nearest};

/// The floor of a maze is at least this many squares of corridor.
const FEWEST_SQUARES: usize = 10;
/// The floor takes at least this many pixels for each of ink.
const FLOOR_TO_INK: f64 = 0.4;
/// The outside gets in at no door that is narrower than twice this many corridors.
const HALF_OF_WIDEST_DOOR: f64 = 1.25;
/// A rough wall would keep a thread of floor along its outer face, of up to this many pixels.
const ROUGHNESS: usize = 2;
/// A room is one of the corridors if it is this share of the floor. A smaller one that touches the outside is
/// only a notch in the outer wall.
const LARGE_ROOM: f64 = 0.1;
/// A door is wider than this share of a corridor.
const NARROWEST_DOOR: f64 = 1.0 / 3.0;
/// Only one or two gaps can show the endpoints, so there is no need to find more than this many.
const MOST_GAPS: usize = 100;
/// A mark, or a place that the user names, belongs to a gap that is within this many corridors.
pub(super) const GAP_REACH: usize = 3;

pub(super) struct Corridors<'a> {
    drawing: &'a Drawing<'a>,
    spots: &'a Spots,
    pub sheet: Sheet,
    /// How far the outside keeps from the walls as it slides around them, in pixels.
    reach: usize,
}

impl<'a> Corridors<'a> {
    pub fn new(drawing: &'a Drawing<'a>, spots: &'a Spots) -> Self {
        let reach = (HALF_OF_WIDEST_DOOR * drawing.corridor as f64) as usize;
        Self { drawing, spots, sheet: Sheet::new(drawing, reach + ROUGHNESS), reach }
    }

    /// Fails unless `walls`, which lie on the sheet, enclose corridors that are mostly connected.
    pub fn read(&self, walls: &Plane<bool>) -> Result<Reading, Doubt> {
        let corridor = self.drawing.corridor;
        // An arrow at a door would keep the outside away from it, and make two gaps of one.
        let mut bounds = self.sheet.without_signs(walls);
        // The blur of a mark may have swallowed the outer wall beside it.
        for mark in self.spots.all().filter(|_| self.spots.may_hide_walls) {
            self.on_sheet(mark).for_each(|at| bounds.set(at, true));
        }
        let outside = outside(&bounds, self.reach);
        let inside = walls.zip_with(&outside, |is_wall, is_outside| !is_wall && !is_outside);
        let all = inside.count();
        let is_large = |room: &Patch| room.pixels as f64 > LARGE_ROOM * all as f64;
        let large: Vec<_> =
            inside.clone().patches(false).filter(is_large).map(|room| inside.point(room.first)).collect();
        let corridors = rooms::reached(&inside, &large);
        if (all as f64) < FLOOR_TO_INK * walls.count() as f64
            || corridors.count() < FEWEST_SQUARES * corridor.pow(2)
        {
            return Err(Doubt::NoMaze);
        }

        let mut edge = outside.clone();
        edge.spread(1, &inside);
        let doors = edge.zip_with(&corridors, |is_edge, is_corridor| is_edge && is_corridor);
        let is_notch_edge = |at: usize| edge.values[at] && inside.values[at] && !corridors.values[at];
        let notch_edges: Vec<_> =
            (0..edge.values.len()).filter(|&at| is_notch_edge(at)).map(|at| edge.point(at)).collect();
        let notches = rooms::reached(&inside, &notch_edges);
        let floor = self.on_picture(&inside.zip_with(&notches, |is_inside, is_notch| is_inside && !is_notch));
        let mut reading = Reading::new(Layout::Pixels { corridor }, floor);
        reading.gaps = Some(self.gaps(&self.on_picture(&doors)));
        reading.starts = self.place(&self.spots.starts, &mut reading);
        reading.goals = self.place(&self.spots.goals, &mut reading);
        reading.settle_ends(self.spots.is_guess);

        if reading.has_stray_mark && self.spots.is_whole() && !self.spots.is_guess {
            return Err(Doubt::NoMaze);
        }
        // Where the outer wall has gaps to spare, it may be only the edge of the outside that leaves no way.
        let has_spare_gaps = reading.unmarked_gaps().len() + reading.marks().count() > 2;
        if has_spare_gaps && reading.has_ends() && !reading.has_way() {
            return Err(Doubt::NoMaze);
        }
        reading.fill_masks(&self.drawing.ink.tinted());
        reading.check_smudges(self.spots)?.check_pieces()
    }

    /// The pixels of the sheet that `area` of the picture covers.
    fn on_sheet(&self, area: &Rect) -> impl Iterator<Item = Point> {
        let Rect { xs, ys } = &self.drawing.area;
        let pad = self.sheet.area.xs.start;
        let drawn = area.points().filter(|&at| self.drawing.area.contains(at));
        drawn.map(move |at| Point { x: at.x - xs.start + pad, y: at.y - ys.start + pad })
    }

    /// A plane of the sheet, put back where the drawing lies in the picture.
    fn on_picture(&self, plane: &Plane<bool>) -> Plane<bool> {
        let mut placed = self.drawing.ink.coloured.map(|_| false);
        placed.paste(&self.drawing.area, plane.rows(&self.sheet.area));
        placed
    }

    /// The pixel in the middle of each patch of `doors`, which is where a corridor touches the outside.
    fn gaps(&self, doors: &Plane<bool>) -> Vec<Point> {
        let is_wide =
            |door: &Patch| door.area.longer_side() as f64 > NARROWEST_DOOR * self.drawing.corridor as f64;
        let middle = |door: Patch| {
            let pixels = door.area.points().filter(|at| doors.at(at.x, at.y));
            nearest(pixels, door.area.middle())
        };
        doors.clone().patches(true).filter(is_wide).take(MOST_GAPS).filter_map(middle).collect()
    }

    /// The floor under each of these marks. If none is on the floor, the gap that each stands outside of.
    fn place(&self, marks: &[Rect], reading: &mut Reading) -> Vec<Point> {
        let reach = GAP_REACH * self.drawing.corridor;
        let is_floor = |at: &Point| reading.floor.at(at.x, at.y);
        let on_floor: Vec<_> = marks.iter().map(Rect::middle).filter(is_floor).collect();
        if !on_floor.is_empty() {
            return on_floor;
        }
        let place = |mark: &Rect| {
            let gap = nearest_within(reading.gaps.iter().flatten().copied(), mark.middle(), reach);
            gap.or_else(|| nearest_within(mark.points().filter(is_floor), mark.middle(), reach))
        };
        let placed: Vec<_> = marks.iter().filter_map(place).collect();
        reading.has_stray_mark |= placed.len() < marks.len();
        placed
    }
}

/// Finds the outside of the maze: all that a square covers as it slides around the walls. The square reaches
/// `reach` pixels from its middle, which makes it too large to get in at a door.
fn outside(walls: &Plane<bool>, reach: usize) -> Plane<bool> {
    let roomy = walls.square_distances().map(|far| usize::from(far) > reach);
    let middles = rooms::reached(&roomy, &[Point { x: 0, y: 0 }]);
    let mut outside = middles.square_distances().map(|far| usize::from(far) <= reach);
    outside.spread(ROUGHNESS, &walls.map(|is_wall| !is_wall));
    outside
}
