//! The kinds of value that settings take. Each error says what would work.

use std::ffi::OsStr;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use crate::text::{boolean, pair, quoted};
use crate::{Mask, Place, Point};

pub(crate) fn whole(text: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!("{} won't do; use a whole number from {} to {}", quoted(text), range.start(), range.end())
    })
}

pub(crate) fn side(text: &str) -> Result<usize, String> {
    whole(text, 1..=crate::geometry::MAX_CELLS).map_err(|message| message + ", the limit of 2^30 cells")
}

pub(crate) fn size(text: &str) -> Result<(usize, usize), String> {
    let (width, height) = text
        .split_once(['x', 'X', '×'])
        .ok_or_else(|| format!("{} is not a size; write WIDTHxHEIGHT, such as 20x15", quoted(text)))?;
    Ok((
        side(width.trim()).map_err(|message| format!("width {message}"))?,
        side(height.trim()).map_err(|message| format!("height {message}"))?,
    ))
}

pub(crate) fn fraction(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or_else(|| format!("{} is not a fraction from 0 to 1; for 10% write 0.1", quoted(text)))
}

pub(crate) fn seconds(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (0.0..=1e9).contains(number));
    number
        .ok_or_else(|| format!("{} is not a time; use a number of seconds, such as 0.5 or 30", quoted(text)))
}

pub(crate) fn place(text: &str) -> Result<Place, String> {
    match text.to_lowercase().as_str() {
        "random" => Ok(Place::Random),
        "farthest" | "furthest" => Ok(Place::Farthest),
        _ => pair(text).map(|(x, y)| Place::At(x, y)).ok_or_else(|| {
            format!(
                "{} is not a cell; write `x,y` such as 3,4, or `random`, or for the exit `farthest`",
                quoted(text)
            )
        }),
    }
}

pub(crate) fn point(text: &str) -> Result<Point, String> {
    let point = pair(text).and_then(|(x, y)| Some(Point { x: x.try_into().ok()?, y: y.try_into().ok()? }));
    point.ok_or_else(|| format!("{} is not a cell; write `x,y`, counted from 0, such as 3,4", quoted(text)))
}

/// `None` for the word `auto`.
pub(crate) fn auto_or<T>(text: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
    if text.eq_ignore_ascii_case("auto") {
        Ok(None)
    } else {
        parse(text).map(Some).map_err(|message| message + ", or `auto`")
    }
}

pub(crate) fn mask(text: &str, raw: &OsStr) -> Mask {
    match text.split_once(':') {
        Some((kind, words)) if kind.eq_ignore_ascii_case("text") => Mask::Text(words.replace("\\n", "\n")),
        Some((kind, rows)) if kind.eq_ignore_ascii_case("grid") => Mask::Grid(rows.into()),
        _ if text == "42" || boolean(text) == Ok(true) => Mask::FortyTwo,
        _ if text.eq_ignore_ascii_case("none") || boolean(text) == Ok(false) => Mask::None,
        _ => Mask::File(raw.into()),
    }
}

/// XML has no way to hold most control codes, nor the two characters after U+FFFD.
pub(crate) fn title(text: &str) -> Result<String, String> {
    const LONGEST: usize = 200;
    if text.chars().count() > LONGEST
        || text.contains(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'))
    {
        return Err(format!(
            "{} won't do; use one line of at most {LONGEST} printable characters",
            quoted(text)
        ));
    }
    Ok(text.nfc().collect())
}
