//! What only a picture on paper has.

use std::path::PathBuf;
use std::str::FromStr;

use crate::maze::Xy;
use crate::problem::{Problem, Result, look_up};

/// How a picture is printed.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Print {
    /// With one, a PDF of one maze is a worksheet.
    pub paper: Option<Paper>,
    /// The font of all text, in place of the one that is built in.
    pub font: Option<PathBuf>,
}

/// The size of a book's pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    pub(crate) fn size(self) -> Xy {
        match self {
            Self::A4 => (595.276, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

impl FromStr for Paper {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        look_up("paper", name, &[("a4", Self::A4), ("letter", Self::Letter)], |row| row.0).map(|row| row.1)
    }
}
