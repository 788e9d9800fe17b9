//! The kinds of value that settings take. Each error says what would work.
#![allow(clippy::missing_errors_doc, reason = "each fails if the text is not such a value")]

use std::ffi::OsStr;
use std::num::{IntErrorKind, NonZero, ParseIntError};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::formats::PictureKind;
use crate::mask::handed::was_handed_over;
use crate::mask::{Mask, Outline};
use crate::maze::{Area, LONGEST_SIDE, Point, Size};
use crate::problem::{Problem, Remedy, Result};
use crate::text::{boolean, number_pair, quoted};

/// The problem of a bad value: the quoted `text`, followed by the `complaint`.
pub(crate) fn refuse(text: &str, complaint: &str, remedy: impl Into<Remedy>) -> Problem {
    Problem::bad_value(format!("{} {complaint}", quoted(text))).remedy(remedy)
}

/// Yes or no, in any of the usual spellings.
pub fn switch(text: &str) -> Result<bool, Problem> {
    boolean(text)
        .ok_or_else(|| refuse(text, "is neither true nor false", "use true/false, yes/no, on/off or 1/0"))
}

/// A whole number in `range`.
pub fn whole(text: &str, range: RangeInclusive<usize>) -> Result<usize, Problem> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        refuse(text, "won't do", format!("use a whole number from {} to {}", range.start(), range.end()))
    })
}

/// A width or a height.
pub fn side(text: &str) -> Result<usize, Problem> {
    let remedy = "use a whole number from 1, within the limit of 2^30 cells, or 2^24 on other grids than squares; \
                  in blocks, a side may be up to 2^31 - 1";
    whole(text, 1..=LONGEST_SIDE).map_err(|_| refuse(text, "won't do", remedy))
}

/// A number from 1 whose limit depends on other settings, and so is checked with them.
pub(crate) fn count(text: &str) -> Result<usize, Problem> {
    text.parse().map(NonZero::get).map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => refuse(text, "is far too large", "use a smaller number"),
        _ => refuse(text, "won't do", "use a whole number from 1"),
    })
}

/// `WIDTHxHEIGHT`.
pub fn size(text: &str) -> Result<Size, Problem> {
    let (width, height) = text
        .split_once(['x', 'X', '×'])
        .ok_or_else(|| refuse(text, "is not a size", "write WIDTHxHEIGHT, such as 20x15"))?;
    Ok(Size {
        width: side(width.trim()).map_err(|problem| problem.context("width"))?,
        height: side(height.trim()).map_err(|problem| problem.context("height"))?,
    })
}

/// `WIDTHxHEIGHT`, or one number for both.
pub fn size_or_side(text: &str) -> Result<Size, Problem> {
    match text.trim().parse::<i128>() {
        Ok(_) => count(text.trim()).map(|side| Size { width: side, height: side }),
        Err(_) => size(text),
    }
}

/// `x,y`.
pub fn point(text: &str) -> Result<Point, Problem> {
    let point =
        number_pair(text).and_then(|(x, y)| Some(Point { x: x.try_into().ok()?, y: y.try_into().ok()? }));
    point.ok_or_else(|| refuse(text, "is not a cell", "write `x,y`, counted from 0, such as 3,4"))
}

/// `X,Y,WIDTHxHEIGHT`. A comma will do for the `x`, so that a list of four numbers is taken too.
pub(crate) fn area(text: &str) -> Result<Area, Problem> {
    let numbers: Vec<_> = text.trim_matches(['(', ')', '[', ']']).splitn(3, ',').collect();
    let area = match numbers[..] {
        [x, y, sides] => point(&format!("{x},{y}")).ok().zip(size(&sides.replace(',', "x")).ok()),
        _ => None,
    };
    area.map(|(corner, size)| Area { corner, size }).ok_or_else(|| {
        refuse(
            text,
            "is not a window",
            "write its top left cell and its size as X,Y,WxH, such as 1000,2000,80x50",
        )
    })
}

/// A time that is not negative.
pub fn seconds(text: &str) -> Result<f64, Problem> {
    let number = text.parse().ok().filter(|number| (0.0..=1e9).contains(number));
    number.ok_or_else(|| refuse(text, "is not a time", "use a number of seconds, such as 0.5 or 30"))
}

pub(crate) fn millimetres(text: &str) -> Result<f64, Problem> {
    let number =
        text.trim_end_matches("mm").trim().parse().ok().filter(|number| (0.05..=1000.0).contains(number));
    number.ok_or_else(|| refuse(text, "won't do", "use a number of millimetres from 0.05 to 1000"))
}

pub(crate) fn font(path: &OsStr) -> Result<PathBuf, Problem> {
    if !Path::new(path).is_file() {
        return Err(refuse(&path.to_string_lossy(), "is no file", "name a .ttf or .otf file"));
    }
    Ok(path.into())
}

/// `None` for the word `auto`, and otherwise what `parse` makes of the text.
pub(crate) fn auto_or<T>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, Problem>,
) -> Result<Option<T>, Problem> {
    if text.eq_ignore_ascii_case("auto") {
        Ok(None)
    } else {
        parse(text).map(Some).map_err(|problem| problem.remedy("`auto`"))
    }
}

/// `None` for the word `none`, by which a flag overrules a config, and otherwise what `parse` makes of the text.
pub(crate) fn none_or<T>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, Problem>,
) -> Result<Option<T>, Problem> {
    if text.eq_ignore_ascii_case("none") { Ok(None) } else { parse(text).map(Some) }
}

/// `text:WORDS`, `grid:ROWS`, `42`, `none`, yes or no. Anything else is the path of a file.
pub(crate) fn mask(text: &str, raw: &OsStr) -> Mask {
    if let Some((kind, rest)) = text.split_once(':') {
        if kind.eq_ignore_ascii_case("text") {
            return Mask::Text(rest.replace("\\n", "\n"));
        }
        if kind.eq_ignore_ascii_case("grid") {
            return Mask::Grid(rest.into());
        }
    }
    if text == "42" || boolean(text) == Some(true) {
        Mask::FortyTwo
    } else if text.eq_ignore_ascii_case("none") || boolean(text) == Some(false) {
        Mask::None
    } else {
        Mask::File(raw.into())
    }
}

/// The name of a shape, `text:WORDS`, `none`, or the path of a picture.
///
/// Any other word is taken for a misspelt shape, unless such a file exists or it is named like a picture.
pub fn outline(text: &str, raw: &OsStr) -> Result<Option<Outline>, Problem> {
    let unknown_shape = match text.parse::<Outline>() {
        Ok(named) => return Ok(Some(named)),
        Err(problem) => problem,
    };
    let path = Path::new(raw);
    let is_picture =
        |end: &OsStr| PictureKind::EXTENSIONS.iter().any(|known| end.eq_ignore_ascii_case(known));
    match mask(text, raw) {
        Mask::None => Ok(None),
        Mask::Text(words) => Ok(Some(Outline::Text(words))),
        _ if path.is_file() || was_handed_over(path) || path.extension().is_some_and(is_picture) => {
            Ok(Some(Outline::File(path.into())))
        }
        _ => Err(unknown_shape.remedy("give `text:WORDS` or the path of a picture")),
    }
}

/// The names or the files of add-ons, with commas between them.
pub(crate) fn add_ons(text: &str) -> Result<Vec<String>, Problem> {
    if boolean(text).is_some() || text.parse::<f64>().is_ok() {
        return Err(refuse(text, "is no add-on", "name one that `mazehost algos` lists"));
    }
    Ok(text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(Into::into).collect())
}

/// One line of text. It goes into XML, which can't hold most control codes, nor U+FFFE and U+FFFF.
pub(crate) fn title(text: &str) -> Result<String, Problem> {
    const LONGEST: usize = 200;
    if text.chars().count() > LONGEST
        || text.contains(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'))
    {
        return Err(refuse(
            text,
            "won't do",
            format!("use one line of at most {LONGEST} printable characters"),
        ));
    }
    Ok(text.nfc().collect())
}

/// Text that is parted by line breaks or by `\n`, or `none`.
pub(crate) fn paragraphs(text: &str) -> Result<Vec<String>, Problem> {
    const LONGEST: usize = 2000;
    if text.eq_ignore_ascii_case("none") {
        return Ok(Vec::new());
    }
    if text.chars().count() > LONGEST || text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
        return Err(refuse(text, "won't do", format!("use at most {LONGEST} printable characters")));
    }
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect::<String>();
    Ok(text.replace("\\n", "\n").lines().map(tidy).filter(|line| !line.is_empty()).collect())
}
