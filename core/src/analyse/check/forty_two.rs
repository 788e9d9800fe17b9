//! Finds the "42" among the solid cells of a maze. Each student draws the digits in their own way.

use std::collections::HashSet;

use crate::maze::{ParsedMaze, Point, points};

/// These are the columns and the rows of the smallest shape that can be read as a digit.
const LEAST_WIDTH: usize = 2;
const LEAST_HEIGHT: usize = 5;

/// The box around some solid cells that touch, if only at their corners.
#[derive(Clone, Copy)]
struct SolidShape {
    top_left: Point,
    bottom_right: Point,
    /// How many cells of the box belong to the shape.
    cells: usize,
}

impl SolidShape {
    /// Whether it is large enough for a digit, and is not just a filled rectangle.
    fn could_be_digit(&self) -> bool {
        let width = self.bottom_right.x - self.top_left.x + 1;
        let height = self.bottom_right.y - self.top_left.y + 1;
        width >= LEAST_WIDTH && height >= LEAST_HEIGHT && self.cells < width * height
    }

    /// Whether the two share as many rows as a digit needs.
    fn is_level_with(&self, other: &Self) -> bool {
        let top = self.top_left.y.max(other.top_left.y);
        let bottom = self.bottom_right.y.min(other.bottom_right.y);
        top + LEAST_HEIGHT <= bottom + 1
    }
}

fn is_solid(parsed: &ParsedMaze, cell: Point) -> bool {
    cell.is_in(parsed.size()) && parsed.cells.at(cell).is_empty()
}

/// The solid shapes that could be digits, in the order of their top rows.
fn digits(parsed: &ParsedMaze) -> Vec<SolidShape> {
    let mut seen = HashSet::new();
    let mut digits = Vec::new();
    for start in points(parsed.size()) {
        if !is_solid(parsed, start) || !seen.insert(start) {
            continue;
        }
        // Cells are scanned row by row, so `start` is in the top row of its shape.
        let mut shape = SolidShape { top_left: start, bottom_right: start, cells: 0 };
        let mut waiting = vec![start];
        while let Some(Point { x, y }) = waiting.pop() {
            shape.top_left.x = shape.top_left.x.min(x);
            shape.bottom_right.x = shape.bottom_right.x.max(x);
            shape.bottom_right.y = shape.bottom_right.y.max(y);
            shape.cells += 1;
            // These are the 3x3 cells around this one. A coordinate below 0 wraps, and so lies outside.
            let around =
                (0..9).map(|at| Point { x: (x + at % 3).wrapping_sub(1), y: (y + at / 3).wrapping_sub(1) });
            waiting.extend(around.filter(|&cell| is_solid(parsed, cell) && seen.insert(cell)));
        }
        if shape.could_be_digit() {
            digits.push(shape);
        }
    }
    digits
}

/// Whether two solid shapes, each large enough for a digit and no mere block, stand side by side.
pub(super) fn is_drawn(parsed: &ParsedMaze) -> bool {
    digits(parsed).array_windows().any(|[a, b]| a.is_level_with(b))
}

/// Where to move the top left corner of the 42 so that `cell` is open. It is moved as little as possible,
/// and keeps a corridor all round it.
pub(super) fn corner_that_frees(parsed: &ParsedMaze, cell: Point) -> Option<Point> {
    let [a, b] = digits(parsed)[..] else { return None };
    let top_left = Point { x: a.top_left.x.min(b.top_left.x), y: a.top_left.y.min(b.top_left.y) };
    let bottom_right =
        Point { x: a.bottom_right.x.max(b.bottom_right.x), y: a.bottom_right.y.max(b.bottom_right.y) };
    let moved =
        |Point { x, y }: Point, dx, dy| Point { x: x.wrapping_add_signed(dx), y: y.wrapping_add_signed(dy) };
    let is_inner = |Point { x, y }| {
        (1..parsed.size().width - 1).contains(&x) && (1..parsed.size().height - 1).contains(&y)
    };
    let reach = (bottom_right.x - top_left.x).cast_signed().min(100);
    let shifts = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy)));
    let frees = |&(dx, dy): &(isize, isize)| {
        is_inner(moved(top_left, dx, dy))
            && is_inner(moved(bottom_right, dx, dy))
            && !is_solid(parsed, moved(cell, -dx, -dy))
    };
    // Among equally short shifts, a sideways one is preferred, and then one to the right.
    let (dx, dy) = shifts.filter(frees).min_by_key(|(dx, dy)| (dx.abs() + dy.abs(), dy.abs(), -dx))?;
    Some(moved(top_left, dx, dy))
}
