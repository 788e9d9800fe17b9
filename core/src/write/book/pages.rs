//! Where things lie on a page, in points from its top left corner.

use crate::maze::Xy;

/// The bands for the heading and the page number, and the space between two mazes.
const HEADER: f64 = 30.0;
const FOOTER: f64 = 16.0;
const GAP: f64 = 14.0;

#[derive(Clone, Copy)]
pub(super) struct Pages {
    pub size: Xy,
    pub margin: f64,
    /// What the margin at the spine has more than the others.
    pub gutter: f64,
}

impl Pages {
    /// The left and the right margin's edge. An odd page has the spine on its left.
    pub fn edges(self, number: usize) -> (f64, f64) {
        let left = self.margin + if number % 2 == 1 { self.gutter } else { 0.0 };
        (left, left + self.width())
    }

    /// Between the margins.
    pub fn width(self) -> f64 {
        self.size.0 - 2.0 * self.margin - self.gutter
    }

    /// The top left corner and the size of one maze's share of page `number`.
    pub fn slot(self, number: usize, slot: usize, per_page: usize) -> (Xy, Xy) {
        let short = if per_page > 2 { 2 } else { 1 };
        let columns = if self.size.0 > self.size.1 { per_page / short } else { short };
        let across = (self.width() + GAP) / columns as f64;
        let down = (self.size.1 - 2.0 * self.margin - HEADER - FOOTER + GAP) / (per_page / columns) as f64;
        let corner = (
            self.edges(number).0 + (slot % columns) as f64 * across,
            self.margin + HEADER + (slot / columns) as f64 * down,
        );
        (corner, (across - GAP, down - GAP))
    }
}
