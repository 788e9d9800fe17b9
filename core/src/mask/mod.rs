//! Which cells are solid.

mod bridges;
#[cfg(feature = "formats")]
mod figure;
#[cfg(feature = "formats")]
mod file;
mod frame;
mod layout;
#[cfg(feature = "formats")]
mod lettering;
mod outline;
#[cfg(feature = "formats")]
mod picture;
mod regions;
mod stencil;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) use self::layout::{MaskLayout, Masking, has_room_for_42};
pub use self::outline::Outline;
pub(crate) use self::outline::Shading;
#[cfg(feature = "formats")]
pub(crate) use self::outline::handed;
#[cfg(feature = "formats")]
pub(crate) use self::picture::{Picture, Undecodable};

/// A shape of solid cells. It is centred in the maze unless it is told where to lie.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{Mask, Maze};
///
/// let maze = Maze::builder().size(7, 5).mask(Mask::Grid("###/.#.".into())).mask_at((2, 1)).build()?;
/// assert!(maze.is_solid((2, 1)) && !maze.is_solid((2, 2)));
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mask {
    /// The digits "42", seven cells by five. It is left out of a maze smaller than 9x7.
    #[default]
    FortyTwo,
    /// No solid cells.
    None,
    /// Rows of `#` (solid) and `.` (open), parted by `/` or by newlines.
    Grid(String),
    /// Lines of Latin, Greek or Cyrillic text, about six cells to a letter.
    #[cfg(feature = "formats")]
    Text(String),
    /// A grid in a text file, or a PNG, JPEG, GIF, WebP, BMP or SVG whose dark parts are solid. A picture
    /// fills the maze.
    #[cfg(feature = "formats")]
    File(std::path::PathBuf),
}

/// How far a mask is enlarged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MaskScale {
    /// Each dot of the mask is this many cells wide and high.
    Times(usize),
    /// As far as it fits.
    Auto,
}

impl Mask {
    pub(crate) fn file(&self) -> Option<&std::path::Path> {
        match self {
            #[cfg(feature = "formats")]
            Self::File(path) => Some(path),
            _ => None,
        }
    }
}

impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::FortyTwo => f.write_str("42"),
            Self::None => f.write_str("none"),
            // Only newlines are trimmed from the start, as a space there is an open cell.
            Self::Grid(rows) => {
                write!(f, "grid:{}", rows.trim_end().trim_start_matches('\n').replace('\n', "/"))
            }
            #[cfg(feature = "formats")]
            Self::Text(words) => write!(f, "text:{}", words.replace('\n', "\\n")),
            #[cfg(feature = "formats")]
            Self::File(path) => path.display().fmt(f),
        }
    }
}

impl fmt::Display for MaskScale {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Times(times) => times.fmt(f),
            Self::Auto => f.write_str("auto"),
        }
    }
}
