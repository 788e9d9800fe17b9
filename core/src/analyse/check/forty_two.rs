//! Finds the "42" among the solid cells of a maze. Each student draws the digits in their own way.

use std::collections::HashSet;

use crate::maze::{ParsedMaze, Point, points};

/// No fewer cells can show a 2.
const LEAST_WIDTH: usize = 2;
const LEAST_HEIGHT: usize = 5;

/// The box around some solid cells that touch, if only at their corners.
#[derive(Clone, Copy)]
struct Blot {
    first: Point,
    last: Point,
    cells: usize,
}

impl Blot {
    fn could_be_digit(&self) -> bool {
        let width = self.last.x - self.first.x + 1;
        let height = self.last.y - self.first.y + 1;
        width >= LEAST_WIDTH && height >= LEAST_HEIGHT && self.cells < width * height
    }

    fn is_level_with(&self, other: &Self) -> bool {
        self.first.y.max(other.first.y) + LEAST_HEIGHT <= self.last.y.min(other.last.y) + 1
    }
}

fn is_solid(parsed: &ParsedMaze, cell: Point) -> bool {
    cell.is_in(parsed.size()) && parsed.cells.at(cell).is_empty()
}

/// The solid shapes that could be digits, by their top rows.
fn digits(parsed: &ParsedMaze) -> Vec<Blot> {
    let mut seen = HashSet::new();
    let mut digits = Vec::new();
    for start in points(parsed.size()) {
        let mut blot = Blot { first: start, last: start, cells: 0 };
        let mut waiting = Vec::new();
        waiting.extend(Some(start).filter(|&cell| is_solid(parsed, cell) && seen.insert(cell)));
        while let Some(Point { x, y }) = waiting.pop() {
            blot.first.x = blot.first.x.min(x);
            blot.last = Point { x: blot.last.x.max(x), y: blot.last.y.max(y) };
            blot.cells += 1;
            let around =
                (0..9).map(|at| Point { x: (x + at % 3).wrapping_sub(1), y: (y + at / 3).wrapping_sub(1) });
            waiting.extend(around.filter(|&cell| is_solid(parsed, cell) && seen.insert(cell)));
        }
        digits.extend(Some(blot).filter(Blot::could_be_digit));
    }
    digits
}

/// Whether two solid shapes, each large enough for a digit and no mere block, stand side by side.
pub(super) fn is_drawn(parsed: &ParsedMaze) -> bool {
    digits(parsed).array_windows().any(|[a, b]| a.is_level_with(b))
}

/// The nearest top left corner for the 42 at which `cell` is open, with a corridor still all round it.
pub(super) fn corner_that_frees(parsed: &ParsedMaze, cell: Point) -> Option<Point> {
    let [a, b] = digits(parsed)[..] else { return None };
    let first = Point { x: a.first.x.min(b.first.x), y: a.first.y.min(b.first.y) };
    let last = Point { x: a.last.x.max(b.last.x), y: a.last.y.max(b.last.y) };
    let moved =
        |Point { x, y }: Point, dx, dy| Point { x: x.wrapping_add_signed(dx), y: y.wrapping_add_signed(dy) };
    let is_inner = |Point { x, y }| {
        (1..parsed.size().width - 1).contains(&x) && (1..parsed.size().height - 1).contains(&y)
    };
    let reach = (last.x - first.x).cast_signed().min(100);
    let shifts = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy)));
    let frees = |&(dx, dy): &(isize, isize)| {
        is_inner(moved(first, dx, dy))
            && is_inner(moved(last, dx, dy))
            && !is_solid(parsed, moved(cell, -dx, -dy))
    };
    let (dx, dy) = shifts.filter(frees).min_by_key(|(dx, dy)| (dx.abs() + dy.abs(), dy.abs(), -dx))?;
    Some(moved(first, dx, dy))
}
