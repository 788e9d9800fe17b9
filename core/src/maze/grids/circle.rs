//! Rings round a centre. A cell's `y` is its ring, and its `x` counts clockwise from the top.

use std::cmp::Ordering;
use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use super::bounds::Bounds;
use super::definition::{
    DOWNWARDS, GridDefinition, Look, MaskFit, MaskSquares, Model, PictureFit, Silhouette, Trial, WallEnds,
    Walls,
};
use super::geometry::{Around, Corners, Geometry, Waypoints, through_centre};
use super::lines::{Curve, Xy};
use super::overpasses::Overpasses;
use super::sizing::{Dimensions, Sizing};
use crate::key;
use crate::maze::{Point, Side};
use crate::problem::{Problem, Remedy, Result};
use crate::text::counted;

const MOST_RINGS: usize = 1000;

const CLOCKWISE: Side = Side::new(1);
const ANTICLOCKWISE: Side = Side::new(3);
/// The slots by which the centre leads to the six cells round it. They are all but the two above.
const OF_CENTRE: [u8; 6] = [0, 2, 4, 6, 5, 7];

pub(super) struct Rings;

/// The number of cells in a ring. It doubles wherever a cell would be over one and a half units wide.
fn ring_len(ring: usize) -> usize {
    if ring == 0 {
        return 1;
    }
    // Whole numbers give the same rings on every system. 88 / 63 is 2π / 4.5, with 22 / 7 for π.
    let doublings = (ring.saturating_mul(88) / 63).ilog2();
    6usize.saturating_mul(1 << doublings)
}

/// The number of rings round the centre, which is row 0.
fn rings(bounds: Bounds) -> usize {
    bounds.size.height - 1
}

/// The slots that lead outwards from `cell`, clockwise.
fn outward(cell: Point) -> &'static [u8] {
    let slots: &[u8] = match cell.y {
        0 => &OF_CENTRE,
        // This cell leads to the centre by slot 2 or 4, so it needs two others to lead outwards.
        1 if [2, 4].contains(&(OF_CENTRE[cell.x] ^ 2)) => &[5, 7],
        _ => &[2, 4],
    };
    &slots[..ring_len(cell.y + 1) / ring_len(cell.y)]
}

/// The curve at `radius` between two places in `ring`, which are counted in cells.
fn curve(bounds: Bounds, radius: f64, ring: usize, start: f64, end: f64) -> Curve {
    let middle = bounds.size.height as f64;
    let angle_of_cell = TAU / ring_len(ring) as f64;
    Curve { centre: (middle, middle), radius, start: start * angle_of_cell, end: end * angle_of_cell }
}

/// The width of a ring, or of the narrowest opening from one ring to the next if that is less. An opening
/// is measured from one of its ends to a wall that runs inwards from the other.
fn narrowest_opening(bounds: Bounds) -> f64 {
    let opening = |ring: usize| ring as f64 * (TAU / ring_len(ring) as f64).sin();
    (2..=rings(bounds)).map(opening).fold(1.0, f64::min)
}

impl GridDefinition for Rings {
    fn geometry(&self) -> &'static dyn Geometry {
        &Self
    }

    fn sizing(&self) -> &'static dyn Sizing {
        &Self
    }

    fn settings(&self) -> &'static [&'static str] {
        &[key::RINGS]
    }

    fn vet_size(&self, _: Bounds) -> Result<(), Problem> {
        Ok(())
    }

    fn overpasses(&self) -> Option<&'static dyn Overpasses> {
        None
    }

    fn has_compass(&self) -> bool {
        false
    }

    fn masks(&self) -> MaskFit {
        MaskFit {
            silhouette: Silhouette::Disc,
            drawn_mask: MaskSquares::InDisc(2.0),
            symbols: MaskSquares::InDisc(5.0),
            pictures: PictureFit::ToDrawing(FRAC_1_SQRT_2),
            outline_coarseness: 1.0,
            fewest_neighbours_in_outline: 0,
        }
    }

    fn look(&self) -> Look {
        Look {
            walls: Walls::RoundLines,
            narrowest: 0.86,
            cell_pixels: 4..=24,
            unit_to_wall: 8,
            unit_to_wall_on_paper: 10,
            terminal_dots: 6.0,
            way_through: DOWNWARDS,
            labels_floors: false,
            page_sizes: [(13, 9), (24, 16), (40, 28)],
        }
    }

    fn model(&self) -> Option<Model> {
        Some(Model { narrowest: narrowest_opening, wall_ends: WallEnds::Faceted(6) })
    }

    fn trial(&self) -> Trial {
        Trial::Briefly
    }
}

impl Sizing for Rings {
    fn bounds(&self, Dimensions { rings, .. }: Dimensions) -> Bounds {
        Bounds::flat(ring_len(rings), rings.saturating_add(1))
    }

    fn dimensions(&self, bounds: Bounds) -> Dimensions {
        Dimensions::of_size(rings(bounds), rings(bounds))
    }

    fn row_lengths(&self) -> Option<fn(usize) -> usize> {
        Some(ring_len)
    }

    fn vet(&self, name: &str, bounds: Bounds) -> Result<(), Problem> {
        let problem = match rings(bounds) {
            1..=MOST_RINGS => return Ok(()),
            0 => Problem::bad_value("a circle needs a ring").remedy(Remedy::Raise(key::RINGS)),
            _ => {
                let circle = self.describe(name, bounds);
                Problem::past_limit(format!("a {circle} is past the limit of {MOST_RINGS} rings"))
                    .remedy(Remedy::Lower(key::RINGS))
            }
        };
        Err(problem.about(key::RINGS))
    }

    /// The top of the rim, and the centre.
    fn ends(&self, bounds: Bounds) -> [Point; 2] {
        [Point { x: 0, y: rings(bounds) }, Point::default()]
    }

    fn describe(&self, name: &str, bounds: Bounds) -> String {
        format!("{name} of {}", self.describe_size(bounds))
    }

    fn describe_size(&self, bounds: Bounds) -> String {
        counted(rings(bounds), "ring")
    }

    fn explain_outside(&self, name: &str, bounds: Bounds, y: i64) -> String {
        let rings = rings(bounds);
        match usize::try_from(y) {
            Ok(ring) if ring <= rings => {
                format!("is outside the {name}: in ring {ring}, x runs from 0 to {}", ring_len(ring) - 1)
            }
            _ => format!("is outside the {name}: y is the ring, from 0 at the centre to {rings}"),
        }
    }

    fn advise_size(&self, bounds: Bounds) -> Remedy {
        Remedy::set(key::RINGS, rings(bounds))
    }

    fn advise_growth(&self, bounds: Bounds) -> Remedy {
        Remedy::set(key::RINGS, super::sizing::grown(rings(bounds)))
    }
}

impl Geometry for Rings {
    fn extent(&self, bounds: Bounds) -> Xy {
        (2.0 * bounds.size.height as f64, 2.0 * bounds.size.height as f64)
    }

    fn centre(&self, bounds: Bounds, Point { x, y }: Point) -> Xy {
        let radius = if y == 0 { 0.0 } else { y as f64 + 0.5 };
        let middle = curve(bounds, radius, y, x as f64 + 0.5, 0.0);
        middle.at(middle.start)
    }

    fn near(&self, bounds: Bounds, place: Xy) -> Point {
        let (angle, radius) = curve(bounds, 0.0, 0, 0.0, 0.0).polar(place);
        let ring = (radius as usize).min(bounds.size.height - 1);
        Point { x: (angle / TAU * ring_len(ring) as f64) as usize, y: ring }
    }

    fn around(&self, cell @ Point { x, y }: Point) -> Around {
        let slots = outward(cell);
        let len = ring_len(y);
        let beyond = (x * slots.len()..).map(|x| Point { x, y: y + 1 });
        let mut around: Around = slots.iter().map(|&slot| Side::new(slot)).zip(beyond).collect();
        if y > 0 {
            // This many cells of this ring lie against one cell of the ring inside it.
            let split = len / ring_len(y - 1);
            let inner = Point { x: x / split, y: y - 1 };
            around.push((CLOCKWISE, Point { x: (x + 1) % len, y }));
            around.push((Side::new(outward(inner)[x % split]).opposite(), inner));
            around.push((ANTICLOCKWISE, Point { x: (x + len - 1) % len, y }));
        }
        around
    }

    fn corners(&self, bounds: Bounds, cell: Point) -> Corners {
        let x = cell.x as f64;
        let radius = cell.y as f64;
        let parts = outward(cell).len();
        let place = |part: usize| x + part as f64 / parts as f64;
        let outer = (0..parts).map(|part| curve(bounds, radius + 1.0, cell.y, place(part), place(part + 1)));
        let mut corners: Corners = outer.map(|outer| (outer.at(outer.start), Some(outer))).collect();
        if cell.y > 0 {
            let inner = curve(bounds, radius, cell.y, x + 1.0, x);
            corners.push((Curve { radius: radius + 1.0, ..inner }.at(inner.start), None));
            corners.push((inner.at(inner.start), Some(inner)));
            corners.push((inner.at(inner.end), None));
        }
        corners
    }

    fn are_in_line(&self, one: Side, other: Side) -> bool {
        let is_along_ring = |side| side == CLOCKWISE || side == ANTICLOCKWISE;
        is_along_ring(one) == is_along_ring(other)
    }

    /// A route follows the middle of a ring, from where it comes in to where it leaves.
    fn waypoints(&self, bounds: Bounds, from: Option<Point>, cell: Point, to: Option<Point>) -> Waypoints {
        if cell.y == 0 {
            return through_centre(self.centre(bounds, cell));
        }
        let radius = cell.y as f64 + 0.5;
        let arc = curve(bounds, radius, cell.y, place_facing(cell, from), place_facing(cell, to));
        Waypoints::from([(arc.at(arc.start), 0.0), (arc.at(arc.end), arc.end - arc.start)])
    }
}

/// Where a route to `neighbour` leaves the middle line of `cell`, counted in cells along its ring.
fn place_facing(cell: Point, neighbour: Option<Point>) -> f64 {
    let len = ring_len(cell.y);
    let middle = cell.x as f64 + 0.5;
    let Some(next) = neighbour else { return middle };
    match next.y.cmp(&cell.y) {
        Ordering::Greater => (next.x as f64 + 0.5) * len as f64 / ring_len(next.y) as f64,
        Ordering::Less => middle,
        Ordering::Equal if next.x == (cell.x + 1) % len => middle + 0.5,
        Ordering::Equal => middle - 0.5,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cells_are_of_about_one_size() {
        for ring in 1..=MOST_RINGS {
            let width = TAU * (ring as f64 + 0.5) / ring_len(ring) as f64;
            assert!((0.75..1.6).contains(&width), "ring {ring}: {width}");
        }
    }
}
