//! The choices for the entry and the exit.

use std::fmt;

use crate::maze::Point;
#[cfg(feature = "config")]
use crate::problem::Problem;
#[cfg(feature = "config")]
use crate::setting::values::refuse;
#[cfg(feature = "config")]
use crate::text::number_pair;

/// Where to put the entry or the exit.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{Maze, Place};
///
/// let maze = Maze::builder().entry((0, 7)).exit(Place::Farthest).build()?;
/// assert_eq!(maze.entry(), (0, 7).into());
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// The open cell nearest the top left for the entry, and the bottom right for the exit. In a
    /// circle, the top of the rim and the centre. In an outline, two cells far apart on its edge.
    Corner,
    /// This address: a column and a row, or a place in a ring and that ring.
    At(i64, i64),
    /// An open cell drawn from the seed.
    Random,
    /// The cell with the longest way from the entry, once loops are added. For the exit only.
    Farthest,
}

impl Place {
    /// The address that it names, unless it names none or a negative one.
    pub(super) fn address(self) -> Option<Point> {
        let Self::At(x, y) = self else { return None };
        Some(Point { x: x.try_into().ok()?, y: y.try_into().ok()? })
    }
}

impl From<Point> for Place {
    fn from(Point { x, y }: Point) -> Self {
        Self::At(x.try_into().unwrap_or(i64::MAX), y.try_into().unwrap_or(i64::MAX))
    }
}

impl From<(usize, usize)> for Place {
    fn from(point: (usize, usize)) -> Self {
        Point::from(point).into()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Corner => f.write_str("corner"),
            Self::At(x, y) => write!(f, "{x},{y}"),
            Self::Random => f.write_str("random"),
            Self::Farthest => f.write_str("farthest"),
        }
    }
}

#[cfg(feature = "config")]
impl Place {
    pub(crate) fn parse(text: &str) -> Result<Self, Problem> {
        match text.to_lowercase().as_str() {
            "auto" => Ok(Self::Corner),
            "random" => Ok(Self::Random),
            "farthest" | "furthest" => Ok(Self::Farthest),
            _ => number_pair(text).map(|(x, y)| Self::At(x, y)).ok_or_else(|| {
                refuse(
                    text,
                    "is not a cell",
                    "write `x,y` such as 3,4, or `random`, `auto`, or for the exit `farthest`",
                )
            }),
        }
    }
}
