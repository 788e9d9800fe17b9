//! An upright rectangle in a picture.

use crate::maze::Xy;

/// A rectangle, by its four edges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Frame {
    /// The rectangle of this size that has its middle at `x, y`.
    pub fn around((x, y): Xy, (width, height): Xy) -> Self {
        Self {
            left: x - width / 2.0,
            top: y - height / 2.0,
            right: x + width / 2.0,
            bottom: y + height / 2.0,
        }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn holds(self, (x, y): Xy) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// With each edge moved outwards by `length`.
    pub fn grown(self, length: f64) -> Self {
        Self {
            left: self.left - length,
            top: self.top - length,
            right: self.right + length,
            bottom: self.bottom + length,
        }
    }

    pub fn moved(self, (right, down): Xy) -> Self {
        Self {
            left: self.left + right,
            top: self.top + down,
            right: self.right + right,
            bottom: self.bottom + down,
        }
    }

    /// Moved as little as keeps it in a picture of this size.
    pub fn kept_within(self, (width, height): Xy) -> Self {
        let right = (-self.left).max(0.0) - (self.right - width).max(0.0);
        let down = (-self.top).max(0.0) - (self.bottom - height).max(0.0);
        self.moved((right, down))
    }
}
