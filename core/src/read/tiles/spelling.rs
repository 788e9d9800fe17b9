//! How a text spells its tiles: a character for each, or values that something parts.

use std::borrow::Cow;

use crate::read::LEADING_LINES;

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// Stands for a value that is no single tile.
pub(super) const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

/// A stretch of the text that may be a row of tiles.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spelling {
    /// Each tile takes `pitch` characters, after a margin.
    Characters { margin: usize, pitch: usize },
    /// Parted by commas, semicolons or tabs.
    Fields,
    /// Numbers that are parted by spaces.
    Numbers,
}

/// The lines of `text`, or the rows of an array in brackets or braces, wherever its lines end.
pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let opens = |line: &str| {
        line.trim_start().starts_with(['[', '{'])
            || line.trim_end().ends_with(['[', '{'])
            || line.contains("[[")
    };
    let plain = || (1..).zip(text.lines()).map(|(number, text)| Line { number, text }).collect();
    if !text.lines().take(LEADING_LINES).any(opens) {
        return plain();
    }
    match innermost(text, 1, &['[', '{'], &[']', '}'])[..] {
        [only] => Some(innermost(only.text, only.number, &['"', '\''], &['"', '\'']))
            .filter(|strings| strings.len() > 1)
            .unwrap_or_else(plain),
        // In source code, the array's dimensions come first.
        ref rows => {
            rows.iter().copied().skip_while(|row| !row.text.contains([',', ' ', '\t', ';'])).collect()
        }
    }
}

/// What lies between each opening mark and the closing one that follows it at once.
fn innermost<'a>(text: &'a str, mut number: usize, open: &[char], close: &[char]) -> Vec<Line<'a>> {
    let mut found = Vec::new();
    let mut opened = None;
    for (at, c) in text.char_indices() {
        number += usize::from(c == '\n');
        match opened.take_if(|_| close.contains(&c)) {
            Some((number, start)) => found.push(Line { number, text: &text[start..at] }),
            None if open.contains(&c) => opened = Some((number, at + 1)),
            None => {}
        }
    }
    found
}

/// The tile that a value stands for. Spreadsheets and `NumPy` write `1` as `1.0` or `TRUE`.
fn glyph_of(value: &str) -> char {
    let value = value.trim().trim_matches(['"', '\'']);
    let mut chars = value.chars();
    match (chars.next(), chars.next()) {
        (None, _) => ' ',
        (Some(wide @ '０'..='９'), None) => char::from(b'0' + (wide as u32 - '０' as u32) as u8),
        (Some(only), None) => only,
        _ if value.eq_ignore_ascii_case("true") => '1',
        _ if value.eq_ignore_ascii_case("false") => '0',
        _ => {
            let digit = value
                .parse::<f64>()
                .ok()
                .filter(|number| value.contains(['.', '+']) && number.fract() == 0.0 && *number >= 0.0);
            digit.and_then(|number| char::from_digit(number as u32, 10)).unwrap_or(UNREADABLE)
        }
    }
}

impl Spelling {
    pub const PLAIN: Self = Self::Characters { margin: 0, pitch: 1 };

    /// Goes by most of the first lines.
    pub fn of(lines: &[Line]) -> Self {
        let sample: Vec<_> = lines
            .iter()
            .map(|line| line.text.trim())
            .filter(|text| !text.is_empty())
            .take(LEADING_LINES)
            .collect();
        let mostly =
            |holds: fn(&str) -> bool| 2 * sample.iter().filter(|text| holds(text)).count() > sample.len();
        let are_numbers = |text: &str| {
            let glyphs = || text.split_whitespace().map(glyph_of);
            glyphs().count() > 1
                && glyphs().all(|glyph| glyph.is_ascii_alphanumeric())
                && glyphs().any(|glyph| glyph.is_ascii_digit())
        };
        // A wall of digits may have spaces in it too, but somewhere it runs on unbroken.
        let runs_on = |text: &&str| {
            !text.contains('.')
                && (text.contains("000") || text.contains("111"))
                && text.split_whitespace().count() != 2
        };
        if mostly(|text| text.contains(SEPARATORS)) {
            Self::Fields
        } else if mostly(are_numbers)
            && !sample.iter().any(runs_on)
            && sample.iter().any(|text| text.contains('0'))
        {
            Self::Numbers
        } else {
            Self::PLAIN
        }
    }

    /// Each tile of a row, with the piece of `text` that spells it. Floor at the end may be left out.
    pub fn tiles(self, text: &str) -> Box<dyn Iterator<Item = (char, &str)> + '_> {
        match self {
            Self::Fields => {
                let text = text.trim();
                let text = text.strip_suffix(SEPARATORS).unwrap_or(text);
                let fields = text.split(SEPARATORS).filter(move |_| !text.is_empty());
                Box::new(fields.map(|field| {
                    (glyph_of(field), if field.trim().is_empty() { field } else { field.trim() })
                }))
            }
            Self::Numbers => Box::new(text.split_whitespace().map(|word| (glyph_of(word), word))),
            Self::Characters { margin, pitch } => {
                let text = text.trim_end();
                let mut chars = text.char_indices().skip(margin);
                Box::new(std::iter::from_fn(move || {
                    let (start, first) = chars.next()?;
                    // Of two characters, either may hold a mark.
                    let second = (pitch > 1)
                        .then(|| chars.next())
                        .flatten()
                        .filter(|&(_, second)| first == ' ' && second != ' ');
                    let (start, glyph) = second.unwrap_or((start, first));
                    Some((
                        if glyph.is_whitespace() { ' ' } else { glyph },
                        &text[start..start + glyph.len_utf8()],
                    ))
                }))
            }
        }
    }
}

/// `text` with spaces in place of each IN and OUT, which label the gaps of a map.
pub(super) fn without_labels(text: &str) -> Cow<'_, str> {
    let mut plain = Cow::from(text);
    for (at, _) in text.match_indices(['N', 'n', 'U', 'u']) {
        let Some(start) = at.checked_sub(1).filter(|&start| text.is_char_boundary(start)) else { continue };
        let letters = text[start..].bytes().take(4).take_while(u8::is_ascii_alphanumeric).count();
        let word = &text[start..start + letters];
        let is_label = ["in", "out"].iter().any(|label| word.eq_ignore_ascii_case(label));
        if is_label && !text[..start].ends_with(char::is_alphanumeric) {
            plain.to_mut().replace_range(start..start + word.len(), &" ".repeat(word.len()));
        }
    }
    plain
}
