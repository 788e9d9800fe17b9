//! The shape of a whole maze, where that is not the shape of its grid.

mod figures;
mod fitting;
#[cfg(feature = "formats")]
pub(crate) mod handed;
#[cfg(feature = "text-outlines")]
mod letters;
mod shading;
mod shape;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(crate) use self::fitting::OutlineCells;
pub(crate) use self::shading::Shading;
use crate::problem::{Problem, Result, look_up};

/// A shape that a maze fills. Its edge is the outer wall, and nothing is drawn outside it.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{Maze, Outline};
///
/// let maze = Maze::builder().outline(Outline::Heart).fit_outline().build()?;
/// assert!(maze.is_outside((0, maze.height() - 1).into()));
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outline {
    /// A disc.
    Circle,
    /// A heart.
    Heart,
    /// A star with five points.
    Star,
    /// A square that stands on a corner.
    Diamond,
    /// A triangle with equal sides, pointing up.
    Triangle,
    /// A hexagon with a flat top.
    Hexagon,
    /// A disc with a hole.
    Ring,
    /// Lines of text in bold letters, which bridges join.
    #[cfg(feature = "formats")]
    Text(String),
    /// The shape in a PNG, JPEG, GIF, WebP, BMP or SVG, or the `#` of a grid in a text file. A line drawing is
    /// filled.
    #[cfg(feature = "formats")]
    File(std::path::PathBuf),
}

/// What a shape is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The edge of a maze, whose parts are joined by bridges.
    Outline,
    /// A picture that a plugin is given.
    Shading,
}

impl Outline {
    /// The shapes that are built in, with their names.
    pub const NAMED: [(&str, Self); 7] = [
        ("circle", Self::Circle),
        ("heart", Self::Heart),
        ("star", Self::Star),
        ("diamond", Self::Diamond),
        ("triangle", Self::Triangle),
        ("hexagon", Self::Hexagon),
        ("ring", Self::Ring),
    ];

    pub(crate) fn file(&self) -> Option<&Path> {
        match self {
            #[cfg(feature = "formats")]
            Self::File(path) => Some(path),
            _ => None,
        }
    }
}

impl FromStr for Outline {
    type Err = Problem;

    /// Reads the name of a shape that is built in.
    fn from_str(name: &str) -> Result<Self, Problem> {
        look_up("outline", name, &Self::NAMED, |&(name, _)| name).map(|(_, outline)| outline.clone())
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            #[cfg(feature = "formats")]
            Self::Text(words) => write!(f, "text:{}", words.replace('\n', "\\n")),
            #[cfg(feature = "formats")]
            Self::File(path) => path.display().fmt(f),
            _ => {
                let named = Self::NAMED.into_iter().find(|(_, outline)| outline == self);
                f.write_str(named.map_or("", |(name, _)| name))
            }
        }
    }
}
