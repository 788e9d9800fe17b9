//! Finds marks in the colour of the walls: a disc for the start, and a diamond for a goal.
//!
//! Such a mark may touch a wall, so it is found by being much thicker than one.

use std::f64::consts::FRAC_1_SQRT_2;
use std::ops::Range;

use super::drawing::Drawing;
use super::ink::{HALF, SURELY_WALL};
use super::plane::{Plane, STEP};
use super::rect::Rect;
use super::spots::Spots;
use crate::maze::{Point, Xy, distance};

/// Marks stand out by their thickness only if a corridor is this many times as wide as a wall.
const THIN_WALLS: usize = 3;
/// From the middle of a mark to its edge is at least this many widths of a wall, and one pixel more. The
/// place where walls meet is not as thick.
const LEAST_RADIUS_IN_WALLS: f64 = 0.75;
/// It is also at least this share of a corridor.
const LEAST_RADIUS_IN_CORRIDORS: f64 = 0.12;
/// The two diagonals of a disc or a diamond differ by less than this factor.
const EVEN_DIAGONALS: f64 = 1.2;
/// How much farther a disc reaches along the axes than along the diagonals, which is 1 for a perfect one.
const DISC: Range<f64> = 0.88..1.13;
/// The same for a diamond. It is √2 for a perfect one, and blur rounds the tips off.
const DIAMOND: Range<f64> = 1.13..1.7;
/// More shapes than this are a decoration, such as a knob on each post.
const MOST_SHAPES: usize = 8;
/// Each mark is at least this share as wide as the largest of its shape.
const SAME_SIZE: f64 = 0.75;
/// Blur spreads a shape by up to this many pixels.
const HALO: f64 = 3.0;
/// A ray is followed in steps of this many pixels.
const RAY_STEP: f64 = 0.125;

struct Shape {
    middle: Xy,
    /// From the middle to the nearest edge.
    radius: f64,
    is_diamond: bool,
}

/// Finds the marks, and rubs them out of `drawing`, so that they are not read as walls.
pub(super) fn take(drawing: &mut Drawing) -> Option<Spots> {
    if drawing.corridor < THIN_WALLS * drawing.wall {
        return None;
    }
    let least_radius = (LEAST_RADIUS_IN_WALLS * drawing.wall as f64 + 1.0)
        .max(LEAST_RADIUS_IN_CORRIDORS * drawing.corridor as f64);
    let shades = &drawing.ink.shades;
    let is_no_ink = shades.zip_with(&drawing.ink.coloured, |shade, is_coloured| shade <= HALF || is_coloured);
    let cores = is_no_ink.distances().map(|far| f64::from(far) >= least_radius * f64::from(STEP));
    let mut shapes: Vec<_> = cores
        .patches(true)
        .filter(|core| {
            core.area.longer_side() <= drawing.corridor
                && drawing.area.shrunk(1).union(&core.area) == drawing.area.shrunk(1)
        })
        .filter_map(|core| Shape::measure(&core.area, shades, drawing.corridor))
        .take(MOST_SHAPES + 1)
        .collect();
    if !(1..=MOST_SHAPES).contains(&shapes.len()) {
        return None;
    }
    drop_false_ones(&mut shapes);
    let mut spots = Spots { are_smudged: true, ..Spots::default() };
    for shape in &shapes {
        let area = shape.rub_out(&mut drawing.ink.shades);
        if shape.is_diamond { &mut spots.goals } else { &mut spots.starts }.push(area);
    }
    // Two dots are the start and the goal, in some order.
    if spots.starts.len() == 2 && spots.goals.is_empty() {
        spots.goals.extend(spots.starts.pop());
    }
    spots.is_guess = shapes.iter().all(|shape| shape.is_diamond == shapes[0].is_diamond);
    Some(spots)
}

/// A shape that touches a wall may be found twice, and a blurred corner may pass for a small one.
fn drop_false_ones(shapes: &mut Vec<Shape>) {
    shapes.dedup_by(|one, other| distance(one.middle, other.middle) < one.radius);
    let [disc, diamond] = [false, true].map(|is_diamond| {
        let of_kind = shapes.iter().filter(|shape| shape.is_diamond == is_diamond);
        of_kind.map(|shape| shape.radius).fold(0.0, f64::max)
    });
    shapes.retain(|shape| shape.radius >= SAME_SIZE * if shape.is_diamond { diamond } else { disc });
}

impl Shape {
    /// The shape around the thick pixels in `core`, if it is a disc or a diamond.
    fn measure(core: &Rect, shades: &Plane<u8>, corridor: usize) -> Option<Self> {
        let ray = |from: Xy, heading: Xy| reach(shades, from, heading, corridor as f64);
        let middle_of = |range: &Range<usize>| (range.start + range.end) as f64 / 2.0;
        let mut middle = (middle_of(&core.xs), middle_of(&core.ys));
        // The diagonals lead to the corners of the cell, so they never run into a wall.
        let [falling, rising] = [FRAC_1_SQRT_2, -FRAC_1_SQRT_2].map(|down| {
            let forwards = ray(middle, (FRAC_1_SQRT_2, down));
            let backwards = ray(middle, (-FRAC_1_SQRT_2, -down));
            let shift = (forwards - backwards) / 2.0;
            middle = (middle.0 + shift * FRAC_1_SQRT_2, middle.1 + shift * down);
            forwards.midpoint(backwards)
        });
        let radius = falling.midpoint(rising);
        // A tip may run into a wall, but one of the four points into the open.
        let axes = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];
        let tip = axes.into_iter().map(|heading| ray(middle, heading)).fold(f64::MAX, f64::min);
        let is_even = falling.max(rising) < EVEN_DIAGONALS * falling.min(rising);
        let is_diamond = DIAMOND.contains(&(tip / radius));
        let is_disc = DISC.contains(&(tip / radius));
        (is_even && (is_disc || is_diamond)).then_some(Self { middle, radius, is_diamond })
    }

    /// Clears the shape and the blur around it, but no wall beside it. Returns where it was.
    fn rub_out(&self, shades: &mut Plane<u8>) -> Rect {
        let (x, y) = self.middle;
        let centre = Rect::of(Point { x: x as usize, y: y as usize });
        let tip = if self.is_diamond { self.radius / FRAC_1_SQRT_2 } else { self.radius };
        let around = centre.grown((tip + HALO).ceil() as usize, &shades.whole());
        let is_of_shape = |at: &Point| {
            let dx = at.x as f64 + 0.5 - x;
            let dy = at.y as f64 + 0.5 - y;
            let far = dx.hypot(dy);
            let from_middle = if self.is_diamond { (dx.abs() + dy.abs()) * FRAC_1_SQRT_2 } else { far };
            if from_middle <= self.radius {
                return true;
            }
            // The blur fades away from the shape, whereas that of a wall grows towards the wall.
            let shade = shades.at(at.x, at.y);
            let nearer = shade_at(shades, (x + dx - dx / far, y + dy - dy / far));
            from_middle <= self.radius + HALO && f64::from(shade) < nearer && shade <= SURELY_WALL
        };
        let cleared: Vec<_> = around.points().filter(is_of_shape).collect();
        for at in cleared {
            shades.set(at, 0);
        }
        centre.grown(self.radius as usize, &shades.whole())
    }
}

/// How far the ink goes from `from` along `heading`, up to `limit`.
fn reach(shades: &Plane<u8>, from: Xy, heading: Xy, limit: f64) -> f64 {
    let mut far = 0.0;
    while far < limit && shade_at(shades, (from.0 + far * heading.0, from.1 + far * heading.1)) > HALF.into()
    {
        far += RAY_STEP;
    }
    far
}

/// The shade at any place, blended from the four pixels around it.
fn shade_at(shades: &Plane<u8>, (x, y): Xy) -> f64 {
    let between = |place: f64, len: usize| {
        let place = (place - 0.5).clamp(0.0, (len - 1) as f64);
        [(place as usize, 1.0 - place.fract()), ((place as usize + 1).min(len - 1), place.fract())]
    };
    let mut sum = 0.0;
    for (x, across) in between(x, shades.width) {
        for (y, down) in between(y, shades.height) {
            sum += f64::from(shades.at(x, y)) * across * down;
        }
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measure(is_ink: fn(f64, f64) -> bool) -> Option<bool> {
        let mut shades = Plane::filled(31, 31, 0);
        for at in shades.whole().points().filter(|at| is_ink(at.x as f64 - 15.0, at.y as f64 - 15.0)) {
            shades.set(at, u8::MAX);
        }
        Shape::measure(&Rect { xs: 14..17, ys: 14..17 }, &shades, 20).map(|shape| shape.is_diamond)
    }

    #[test]
    fn a_diamond_is_known_though_its_tips_touch_the_walls() {
        assert_eq!(measure(|x, y| x.abs() + y.abs() <= 10.0 || x.abs() >= 10.0), Some(true));
        assert_eq!(measure(|x, y| x.hypot(y) <= 8.0 || x.abs() >= 10.0), Some(false));
    }

    #[test]
    fn a_square_and_a_crossing_of_walls_are_no_marks() {
        assert_eq!(measure(|x, y| x.abs().max(y.abs()) <= 7.0), None);
        assert_eq!(measure(|x, y| x.abs().min(y.abs()) <= 3.0), None);
    }
}
