//! Text as a stencil, in a bitmap font.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self, MonoFont};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};
use unicode_normalization::UnicodeNormalization;

use super::stencil::Stencil;
use crate::problem::{Problem, Result};
use crate::text::quoted;

const MOST_CHARACTERS: usize = 1000;
const GLYPH_WIDTH: usize = 6;
const GLYPH_HEIGHT: usize = 10;

/// One typeface, in enough character sets to cover Europe.
const FONTS: [&MonoFont; 8] = [
    &mono_font::iso_8859_1::FONT_6X10,
    &mono_font::iso_8859_2::FONT_6X10,
    &mono_font::iso_8859_3::FONT_6X10,
    &mono_font::iso_8859_4::FONT_6X10,
    &mono_font::iso_8859_5::FONT_6X10,
    &mono_font::iso_8859_7::FONT_6X10,
    &mono_font::iso_8859_14::FONT_6X10,
    &mono_font::iso_8859_16::FONT_6X10,
];

/// The lines of `text`, each centred, with no blank margin around them.
pub(super) fn stencil(text: &str) -> Result<Stencil, Problem> {
    if text.chars().count() > MOST_CHARACTERS {
        return Err(Problem::past_limit(format!(
            "the text is past the limit of {MOST_CHARACTERS} characters"
        ))
        .remedy("shorten it"));
    }
    let lines: Vec<Vec<char>> = text.lines().map(|line| line.trim().nfc().collect()).collect();
    let longest = lines.iter().map(Vec::len).max().unwrap_or(0);
    let mut dots = Vec::new();
    for (row, line) in lines.iter().enumerate() {
        let indent = (longest - line.len()) * GLYPH_WIDTH / 2;
        let top = row * GLYPH_HEIGHT;
        for (column, &character) in line.iter().enumerate() {
            dots.extend(glyph(character)?.map(|(x, y)| (indent + column * GLYPH_WIDTH + x, top + y)));
        }
    }
    let columns = span(dots.iter().map(|&(x, _)| x));
    let rows = span(dots.iter().map(|&(_, y)| y));
    let (Some((left, right)), Some((top, bottom))) = (columns, rows) else {
        return Err(
            Problem::bad_value("the text is empty").remedy("write it after the colon, as in `text:HELLO`")
        );
    };
    let width = right - left + 1;
    let height = bottom - top + 1;
    let mut solid = vec![false; width * height];
    for (x, y) in dots {
        solid[(y - top) * width + x - left] = true;
    }
    Ok(Stencil { width, height, solid, has_slopes: true })
}

/// The least and the greatest of `numbers`, if there are any.
fn span(numbers: impl Iterator<Item = usize> + Clone) -> Option<(usize, usize)> {
    Some((numbers.clone().min()?, numbers.max()?))
}

/// The dots of one character.
fn glyph(character: char) -> Result<impl Iterator<Item = (usize, usize)>, Problem> {
    // A font shows a question mark for what it lacks.
    let has_it = |font: &&MonoFont| {
        character == '?' || font.glyph_mapping.index(character) != font.glyph_mapping.index('?')
    };
    let font = FONTS.into_iter().find(has_it).filter(|_| !character.is_control()).ok_or_else(|| {
        let shown = quoted(&character.to_string());
        let number = u32::from(character);
        Problem::bad_value(format!("the font has no {shown} (U+{number:04X})"))
            .remedy("use Latin, Greek or Cyrillic text, or a picture of it as the mask")
    })?;
    // The font is one image, with its glyphs in rows.
    let index = font.glyph_mapping.index(character);
    let in_a_row = font.image.size().width as usize / GLYPH_WIDTH;
    let left = index % in_a_row * GLYPH_WIDTH;
    let top = index / in_a_row * GLYPH_HEIGHT;
    let places = (0..GLYPH_HEIGHT).flat_map(|y| (0..GLYPH_WIDTH).map(move |x| (x, y)));
    Ok(places.filter(move |(x, y)| {
        font.image.pixel(Point::new((left + x) as i32, (top + y) as i32)) == Some(BinaryColor::On)
    }))
}
