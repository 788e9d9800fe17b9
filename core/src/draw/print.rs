//! What only a picture on paper has.

use std::path::PathBuf;
use std::str::FromStr;

use crate::problem::{Problem, Result};
use crate::text::quoted;

/// The name of each unit, and how many micrometres it is.
const UNITS: [(&str, f64); 4] = [("mm", 1e3), ("cm", 1e4), ("in", 25_400.0), ("pt", 25_400.0 / 72.0)];

/// How a picture is printed.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Print {
    /// The size of the page. If it is set, a PDF of one maze is a worksheet.
    pub paper: Option<Paper>,
    /// The font of all text. The one that is built in supplies the letters that it lacks.
    pub font: Option<PathBuf>,
    /// Whether a worksheet leaves out the lines for the name and the date.
    pub is_poster: bool,
    /// Who made the book or the worksheet.
    pub author: Option<String>,
    /// The paragraphs that say how to play. Unless they are set, they are written to suit the mazes.
    pub rules: Option<Vec<String>>,
}

impl Print {
    /// The paper of the PDF of one maze, if that is a worksheet or a poster and not just its picture.
    #[cfg(feature = "formats")]
    pub(crate) fn sheet(&self) -> Option<Paper> {
        let has_rules = self.rules.as_ref().is_some_and(|rules| !rules.is_empty());
        self.paper.or((self.is_poster || has_rules).then_some(Paper::A4))
    }
}

/// A length on paper. Get one from text, in `mm`, `cm`, `in` or `pt`: `"0.5in".parse::<Length>()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length {
    micrometres: u32,
}

impl Length {
    /// In points, of which an inch has 72.
    pub fn points(self) -> f64 {
        f64::from(self.micrometres) * 72.0 / 25_400.0
    }

    fn of(number: &str, unit: f64) -> Option<Self> {
        let number: f64 = number.trim().parse().ok()?;
        (number >= 0.0 && number.is_finite()).then(|| Self { micrometres: (number * unit).round() as u32 })
    }
}

/// What stands before the unit that `text` ends in, and that unit.
fn split_unit(text: &str) -> Option<(&str, f64)> {
    UNITS.iter().find_map(|&(name, unit)| Some((text.trim().strip_suffix(name)?, unit)))
}

impl FromStr for Length {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let lower = text.to_lowercase();
        // Zero is the same in every unit, so it may be written without one.
        if lower == "0" {
            return Ok(Self { micrometres: 0 });
        }
        split_unit(&lower).and_then(|(number, unit)| Self::of(number, unit)).ok_or_else(|| {
            Problem::bad_value(format!("{} is not a length", quoted(text)))
                .remedy("write a number and its unit, such as 0.5in or 12mm")
        })
    }
}

/// The size of a page. Get one from text too: `"6x9in".parse::<Paper>()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 841 by 1189 mm.
    A0,
    /// 594 by 841 mm.
    A1,
    /// 420 by 594 mm.
    A2,
    /// 297 by 420 mm.
    A3,
    /// 210 by 297 mm.
    A4,
    /// 148 by 210 mm.
    A5,
    /// 105 by 148 mm.
    A6,
    /// 8.5 by 11 inches.
    Letter,
    /// The width and the height to which a printer trims a bound book.
    Trim(Length, Length),
}

impl Paper {
    /// The width and the height, in points.
    pub fn size(self) -> (f64, f64) {
        match self {
            Self::A0 => (2383.937, 3370.394),
            Self::A1 => (1683.78, 2383.937),
            Self::A2 => (1190.551, 1683.78),
            Self::A3 => (841.89, 1190.551),
            Self::A4 => (595.276, 841.89),
            Self::A5 => (419.528, 595.276),
            Self::A6 => (297.638, 419.528),
            Self::Letter => (612.0, 792.0),
            Self::Trim(width, height) => (width.points(), height.points()),
        }
    }
}

impl FromStr for Paper {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let trim = |text: &str| {
            let (sides, unit) = split_unit(text)?;
            let (width, height) = sides.split_once(['x', '×'])?;
            // The width may have a unit of its own, and else shares that of the height.
            let (width, own_unit) = split_unit(width).unwrap_or((width, unit));
            Some([Length::of(width, own_unit)?, Length::of(height, unit)?])
        };
        let is_sensible = |side: &Length| (75_000..=1_200_000).contains(&side.micrometres);
        match text.to_lowercase().as_str() {
            "a0" => Ok(Self::A0),
            "a1" => Ok(Self::A1),
            "a2" => Ok(Self::A2),
            "a3" => Ok(Self::A3),
            "a4" => Ok(Self::A4),
            "a5" => Ok(Self::A5),
            "a6" => Ok(Self::A6),
            "letter" => Ok(Self::Letter),
            other => match trim(other) {
                Some(sides) if sides.iter().all(is_sensible) => Ok(Self::Trim(sides[0], sides[1])),
                Some(_) => Err(Problem::bad_value(format!("a page of {} won't do", quoted(text)))
                    .remedy("keep each side from 75 to 1200 mm, or 3 to 47 inches")),
                None => Err(Problem::bad_value(format!("{} is not a paper size", quoted(text)))
                    .remedy("use a0 to a6, letter, or a trim size such as 6x9in or 148x210mm")),
            },
        }
    }
}
