//! Every grid as cells with outlines. Each kind is one short file, which says where its cells lie.
//!
//! Lengths are in units of about one corridor. `x` grows to the right, and `y` downwards.

mod circle;
mod hexagon;
mod kind;
mod links;
mod octagon;
mod square;
mod tiling;
mod triangle;

use arrayvec::ArrayVec;

pub use self::kind::GridKind;
pub use self::links::Feature;
pub use self::tiling::Tiling;
use crate::maze::{Point, Side};

/// A place in a drawing.
pub type Xy = (f64, f64);

/// One side of a cell's outline, which runs clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// Which side it is.
    pub side: Side,
    /// The cell that touches it, or `None` on the border.
    pub neighbour: Option<Point>,
    /// Where it starts.
    pub from: Xy,
    /// Where it ends.
    pub to: Xy,
    /// How it bends, unless it is straight.
    pub curve: Option<Curve>,
}

/// Part of a circle. Its angles are in radians, clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    /// The centre of the circle.
    pub centre: Xy,
    /// Its radius.
    pub radius: f64,
    /// The angle at which it starts.
    pub start: f64,
    /// The angle at which it ends, which is the smaller if it runs anticlockwise.
    pub end: f64,
}

impl Edge {
    /// How far `place` is from it.
    pub fn distance(self, place: Xy) -> f64 {
        let Some(curve) = self.curve else { return distance_to_line(place, self.from, self.to) };
        let (angle, radius) = curve.polar(place);
        if (curve.start.min(curve.end)..=curve.start.max(curve.end)).contains(&angle) {
            (radius - curve.radius).abs()
        } else {
            distance_to_line(place, self.from, self.from).min(distance_to_line(place, self.to, self.to))
        }
    }
}

/// Unlike `hypot`, this is the same on every system, so it may decide a maze.
pub(crate) fn distance(from: Xy, to: Xy) -> f64 {
    let across = to.0 - from.0;
    let down = to.1 - from.1;
    (across * across + down * down).sqrt()
}

/// How far `place` is from the straight line between two others.
pub(crate) fn distance_to_line(place: Xy, from: Xy, to: Xy) -> f64 {
    let (x, y) = (place.0 - from.0, place.1 - from.1);
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (x - along * dx).hypot(y - along * dy)
}

impl Curve {
    /// The angle of `place` round the centre, and its distance from it.
    fn polar(self, place: Xy) -> (f64, f64) {
        let right = place.0 - self.centre.0;
        let up = self.centre.1 - place.1;
        (right.atan2(up).rem_euclid(std::f64::consts::TAU), right.hypot(up))
    }

    /// The point of the circle at `angle`.
    pub fn at(self, angle: f64) -> Xy {
        (self.centre.0 + self.radius * angle.sin(), self.centre.1 - self.radius * angle.cos())
    }
}

/// The sides of a cell, clockwise, each with the address beyond it, which may lie outside the grid.
type Around = ArrayVec<(Side, Point), 8>;

/// What a kind of grid must say of itself.
trait Geometry {
    /// The width and the height of the whole.
    fn extent(&self, tiling: Tiling) -> Xy;

    fn centre(&self, tiling: Tiling, cell: Point) -> Xy;

    /// The cell that holds `place`, or one that touches that cell. It may lie outside the grid.
    fn near(&self, tiling: Tiling, place: Xy) -> Point;

    fn around(&self, tiling: Tiling, cell: Point) -> Around;

    /// Where each side of [`around`](Self::around) starts, and how it bends.
    fn corners(&self, tiling: Tiling, cell: Point) -> ArrayVec<(Xy, Option<Curve>), 8>;
}

/// The sides of `cell`, from the slot of each and what it adds to the address.
fn by_steps(cell: Point, steps: &[(u8, isize, isize)]) -> Around {
    let beyond = |dx, dy| Point { x: cell.x.wrapping_add_signed(dx), y: cell.y.wrapping_add_signed(dy) };
    steps.iter().map(|&(slot, dx, dy)| (Side::new(slot), beyond(dx, dy))).collect()
}

/// The corners of a cell with straight sides, from where each lies beside its `centre`.
fn polygon((x, y): Xy, corners: &[Xy]) -> ArrayVec<(Xy, Option<Curve>), 8> {
    corners.iter().map(|(dx, dy)| ((x + dx, y + dy), None)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples() -> impl Iterator<Item = Tiling> {
        let sizes = [(2, 1), (2, 3), (5, 4), (6, 13)];
        GridKind::ALL
            .iter()
            .flat_map(move |&kind| sizes.map(|(width, height)| Tiling::of(kind, width, height, height, 2)))
    }

    fn are_close(a: Xy, b: Xy) -> bool {
        (a.0 - b.0).hypot(a.1 - b.1) < 1e-9
    }

    #[test]
    fn neighbours_share_an_edge_in_opposite_slots() {
        for (tiling, cell) in samples().flat_map(|tiling| tiling.cells().map(move |cell| (tiling, cell))) {
            let edges: Vec<_> = tiling.edges(cell).collect();
            for (at, edge) in edges.iter().enumerate() {
                assert!(edges[..at].iter().all(|other| other.side != edge.side), "{tiling} {cell}");
                let Some(neighbour) = edge.neighbour else { continue };
                let back = tiling.edges(neighbour).find(|back| back.side == edge.side.opposite()).unwrap();
                assert_eq!(back.neighbour, Some(cell), "{tiling}");
                assert!(are_close(edge.from, back.to) && are_close(edge.to, back.from), "{tiling} {cell}");
            }
        }
    }

    #[test]
    fn cells_lie_inside_the_extent_and_go_clockwise_round_their_centres() {
        for tiling in samples() {
            let (width, height) = tiling.extent();
            assert_eq!(tiling.cells().count(), tiling.cell_count());
            for cell in tiling.cells() {
                let (x, y) = tiling.centre(cell);
                for Edge { from, to, .. } in tiling.edges(cell) {
                    assert!(
                        (-1e-9..width + 1e-9).contains(&from.0) && (-1e-9..height + 1e-9).contains(&from.1)
                    );
                    assert!((from.0 - x) * (to.1 - y) > (from.1 - y) * (to.0 - x), "{tiling} {cell}");
                }
            }
        }
    }

    #[test]
    fn each_place_is_found_in_its_cell() {
        for (tiling, cell) in samples().flat_map(|tiling| tiling.cells().map(move |cell| (tiling, cell))) {
            let (x, y) = tiling.centre(cell);
            for Edge { from, .. } in tiling.edges(cell) {
                let inside = (from.0 + (x - from.0) * 0.1, from.1 + (y - from.1) * 0.1);
                assert_eq!(
                    tiling.cells_near(inside).filter(|&near| tiling.holds(near, inside)).collect::<Vec<_>>(),
                    [cell],
                    "{tiling}"
                );
            }
        }
    }

    #[test]
    fn the_cells_of_a_circle_are_of_about_one_size() {
        let tiling = Tiling::circle(1000).unwrap();
        for ring in 1..=1000 {
            let width = std::f64::consts::TAU * (ring as f64 + 0.5) / tiling.row_len(ring) as f64;
            assert!((0.75..1.6).contains(&width), "ring {ring}: {width}");
        }
    }
}
