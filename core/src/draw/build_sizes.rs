//! The measures of a maze that is built, in a workshop or in a game.

use crate::problem::{Problem, Result};
use crate::text::{boolean, quoted};

/// The sizes of a maze that is printed in 3D, cut from a sheet, or made into a game level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BuildSizes {
    /// Millimetres from one wall to the next.
    pub cell_mm: Option<f64>,
    /// How thick a wall is.
    pub wall_mm: Option<f64>,
    /// How high a wall stands on the base.
    pub height_mm: Option<f64>,
    /// How thick the base is.
    pub base_mm: Option<f64>,
    /// The diameter of a ball that is to roll through it. The sizes above that are not set then suit that ball,
    /// the outer wall stays closed, and an STL has a cup at each endpoint.
    pub ball_mm: Option<f64>,
    /// Whether an SVG holds the lines for a cutter, as a DXF always does.
    pub cut: bool,
    /// Which lines those are.
    pub cut_lines: CutLines,
    /// The tiles across a passage.
    pub passage_tiles: Option<usize>,
    /// The tiles across a wall.
    pub wall_tiles: Option<usize>,
}

/// What the lines of a cut follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CutLines {
    /// The outlines of the walls, to cut them from a sheet.
    #[default]
    Walls,
    /// The outlines of the passages, to hollow them out of a board.
    Passages,
    /// The middle of the passages, for a bit that is as wide as they should be.
    Centre,
}

impl CutLines {
    /// Each word that the setting `cut` takes for one of these.
    #[doc(hidden)]
    pub const WORDS: [(&str, Self); 4] = [
        (Self::Walls.name(), Self::Walls),
        (Self::Passages.name(), Self::Passages),
        (Self::Centre.name(), Self::Centre),
        ("center", Self::Centre),
    ];

    /// What a value of the setting `cut` asks for, or `None` for no cut. A plain yes is the walls.
    ///
    /// # Errors
    ///
    /// If it is none of the [words](Self::WORDS), nor yes or no.
    #[doc(hidden)]
    pub fn of_setting(text: &str) -> Result<Option<Self>, Problem> {
        if let Some(is_on) = boolean(text) {
            return Ok(is_on.then_some(Self::Walls));
        }
        let named = Self::WORDS.into_iter().find(|(word, _)| text.eq_ignore_ascii_case(word));
        named.map(|(_, lines)| Some(lines)).ok_or_else(|| {
            Problem::bad_value(format!("{} is no kind of cut", quoted(text)))
                .remedy("use walls, passages or centre, or true or false")
        })
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Walls => "walls",
            Self::Passages => "passages",
            Self::Centre => "centre",
        }
    }
}
