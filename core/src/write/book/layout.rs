//! Where things lie on a page, in points from its top left corner.

use crate::maze::Xy;

/// The height of the band for the heading.
const HEADER: f64 = 30.0;
/// The height of the band for the page number.
const FOOTER: f64 = 16.0;
/// The space between two mazes.
const GAP: f64 = 14.0;

/// The paper and the margins that all pages of a book share.
#[derive(Clone, Copy)]
pub(super) struct PageLayout {
    pub paper_width: f64,
    pub paper_height: f64,
    pub margin: f64,
    /// How much wider the margin at the spine is than the others.
    pub gutter: f64,
}

/// One maze's share of a page.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// Its top left corner.
    pub corner: Xy,
    pub size: Xy,
}

/// How mazes share a page.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Arrangement {
    pub columns: usize,
    pub rows: usize,
}

impl Arrangement {
    pub fn count(self) -> usize {
        self.columns * self.rows
    }
}

impl PageLayout {
    /// Where the left margin of page `number` ends. An odd page has the spine on its left.
    pub fn left(self, number: usize) -> f64 {
        let gutter = if number % 2 == 1 { self.gutter } else { 0.0 };
        self.margin + gutter
    }

    /// The width between the margins.
    pub fn width(self) -> f64 {
        self.paper_width - 2.0 * self.margin - self.gutter
    }

    /// The height between the margins.
    pub fn height(self) -> f64 {
        self.paper_height - 2.0 * self.margin
    }

    /// Halfway between the margins of page `number`.
    pub fn middle(self, number: usize) -> f64 {
        self.left(number) + self.width() / 2.0
    }

    /// The usual way for 1, 2, 4 or 6 mazes to share a page.
    pub fn arrangement(self, per_page: usize) -> Arrangement {
        let along_short_side = if per_page > 2 { 2 } else { 1 };
        let is_landscape = self.paper_width > self.paper_height;
        let columns = if is_landscape { per_page / along_short_side } else { along_short_side };
        Arrangement { columns, rows: per_page / columns }
    }

    /// The slot of the maze at `index` on page `number`, counted in reading order.
    pub fn slot(self, number: usize, index: usize, Arrangement { columns, rows }: Arrangement) -> Slot {
        let across = (self.width() + GAP) / columns as f64;
        let down = (self.height() - HEADER - FOOTER + GAP) / rows as f64;
        let left = self.left(number) + (index % columns) as f64 * across;
        let top = self.margin + HEADER + (index / columns) as f64 * down;
        Slot { corner: (left, top), size: (across - GAP, down - GAP) }
    }
}
