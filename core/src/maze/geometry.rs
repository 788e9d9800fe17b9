//! Cells, directions and the limit on size.

use std::fmt;

pub use mazehost_plugin_api::harness::Size;
use serde::{Deserialize, Serialize};

use crate::problem::{Problem, Result};

/// The most cells in one maze. With its border, a maze then still has 32-bit indexes.
pub(crate) const MAX_CELLS: usize = 1 << 30;
/// The most columns or rows of a maze in blocks, which is never held whole.
pub(crate) const LONGEST_SIDE: usize = (1 << 31) - 1;

/// A cell's column and row, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(usize, usize)", into = "(usize, usize)")]
pub struct Point {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl Point {
    /// The cell at `index` in the buffer of a maze of this size.
    #[inline]
    pub(crate) fn at(size: Size, index: usize) -> Self {
        size.position(index).into()
    }

    /// Where this cell lies in the buffer of a maze of this size.
    #[inline]
    pub(crate) fn index(self, size: Size) -> usize {
        size.index(self.x, self.y)
    }

    /// Whether this cell lies in a maze of this size.
    #[inline]
    pub fn is_in(self, size: Size) -> bool {
        self.x < size.width && self.y < size.height
    }

    /// The next cell in `direction`. Past the top or the left it wraps, to lie outside any maze.
    #[must_use]
    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.delta();
        Self { x: self.x.wrapping_add_signed(dx), y: self.y.wrapping_add_signed(dy) }
    }

    /// This cell, and then each cell that `path` leads to.
    pub fn along(self, path: &[Direction]) -> impl Iterator<Item = Self> {
        let rest = path.iter().scan(self, |at, &direction| {
            *at = at.step(direction);
            Some(*at)
        });
        std::iter::once(self).chain(rest)
    }
}

impl From<(usize, usize)> for Point {
    fn from((x, y): (usize, usize)) -> Self {
        Self { x, y }
    }
}

impl From<Point> for (usize, usize) {
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A side of a square cell, or a move out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Direction {
    /// Up.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

impl Direction {
    /// All four, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The way back.
    #[must_use]
    #[inline]
    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    /// `N`, `E`, `S` or `W`.
    #[inline]
    pub fn letter(self) -> char {
        char::from(b"NESW"[self as usize])
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase())
    }

    #[inline]
    pub(crate) fn turned(self, quarters_clockwise: usize) -> Self {
        Self::ALL[(self as usize + quarters_clockwise) % 4]
    }

    /// What a move this way adds to the column and to the row.
    #[inline]
    pub fn delta(self) -> (isize, isize) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The neighbour of the cell at `index` in a buffer of this size.
    #[inline]
    pub(crate) fn beyond(self, index: usize, size: Size) -> usize {
        index.wrapping_add_signed(size.offsets()[self as usize])
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["north", "east", "south", "west"][*self as usize])
    }
}

/// A side of a cell on any grid, or a move out of it: one of eight numbered slots.
///
/// Where the cells are squares, the first four are the [directions](Direction).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Side(u8);

impl Side {
    /// Up the stairs, on a grid of floors.
    pub const UP: Self = Self(4);
    /// Down the stairs.
    pub const DOWN: Self = Self(6);

    /// The side with this number, of which only the three lowest bits count.
    #[inline]
    pub(crate) const fn new(number: u8) -> Self {
        Self(number % 8)
    }

    /// The same moves as sides, without a copy.
    pub(super) fn of_directions(path: &[Direction]) -> &[Self] {
        // SAFETY: a `Direction` is `repr(u8)`, and a `Side` is a transparent `u8`, which any byte is
        // valid for.
        unsafe { std::slice::from_raw_parts(path.as_ptr().cast(), path.len()) }
    }

    /// The number of its slot, from 0 to 7.
    #[inline]
    pub fn number(self) -> u8 {
        self.0
    }

    /// The same side, as the neighbour has it.
    #[must_use]
    #[inline]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// Its direction, which means something only where the cells are squares.
    #[inline]
    pub fn compass(self) -> Direction {
        Direction::ALL[usize::from(self.0 % 4)]
    }
}

impl From<Direction> for Side {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self(direction as u8)
    }
}

/// A path through squares, as `N`, `E`, `S` and `W`.
#[expect(clippy::missing_panics_doc, reason = "the letters are ASCII")]
pub fn letters(path: &[impl Into<Side> + Copy]) -> String {
    let bytes = path.iter().map(|&side| side.into().compass().letter() as u8).collect();
    String::from_utf8(bytes).expect("the letters are ASCII")
}

/// The size of a maze with these columns and rows, or why there can be none.
pub(crate) fn checked_size(width: usize, height: usize) -> Result<Size, Problem> {
    let size = Size { width, height };
    match width.checked_mul(height) {
        Some(0 | 1) => Err(Problem::bad_value(format!(
            "a width of {width} and a height of {height} leave no room; a maze needs at least 2 cells"
        ))),
        // Walls are numbered two to a cell, and those numbers must fit 32 bits too.
        Some(2..=MAX_CELLS) if i32::try_from(size.buffer_len()).is_ok() => Ok(size),
        Some(2..=MAX_CELLS) => {
            Err(Problem::past_limit(format!("{size} with its border is past the limit of 2^31 cells"))
                .remedy("make it shorter"))
        }
        _ => Err(Problem::past_limit(format!("{size} is past the limit of 2^30 cells (32768x32768)"))
            .remedy("choose a smaller size")),
    }
}

/// Every cell of a maze of this size, row by row.
pub(crate) fn points(size: Size) -> impl Iterator<Item = Point> {
    (0..size.height).flat_map(move |y| (0..size.width).map(move |x| Point { x, y }))
}
