//! Why some parts make no board.

use std::fmt;

/// What is wrong with the parts of a [`Board`](super::Board) or of its [`Links`](super::Links).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    /// The buffer would have 2^31 bytes or more.
    TooLarge,
    /// A run starts before the end of the one before it, or does not lie within one row.
    MisplacedRun,
    /// The links have more or fewer shapes than the buffer has bytes.
    WrongShapeCount,
    /// A shape names a row of offsets that does not exist.
    UnknownShape,
    /// A link leads out of the buffer.
    StrayLink,
    /// The links were made for a grid of another size than the board's.
    OtherSize,
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::TooLarge => "the grid is too large",
            Self::MisplacedRun => "a run of open cells is out of order, or leaves its row",
            Self::WrongShapeCount => "the links don't have one shape for each byte of the buffer",
            Self::UnknownShape => "a shape of the links has no offsets",
            Self::StrayLink => "a link leads out of the buffer",
            Self::OtherSize => "the links are for a grid of another size",
        })
    }
}

impl std::error::Error for Malformed {}
