//! How a text spells its tiles: a character for each, or values with separators between them.

use std::borrow::Cow;

use crate::read::LEADING_LINES;
use crate::read::text_line::{TextLine, numbered_lines};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// The glyph of a value that is no single tile.
pub(super) const UNREADABLE: char = char::REPLACEMENT_CHARACTER;
/// The glyph of the value -1. It is a character for private use, so no map has it for anything else.
pub(super) const MINUS_ONE: char = '\u{E001}';

/// `glyphs` as a file spells them.
pub(super) fn spelled(glyphs: impl IntoIterator<Item = char>) -> String {
    String::from_iter(glyphs).replace(MINUS_ONE, "-1")
}

/// How a row is cut into tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spelling {
    /// Each tile takes `pitch` characters, after a margin.
    Characters { margin: usize, pitch: usize },
    /// The tiles are values with commas, semicolons or tabs between them.
    Fields,
    /// The tiles are numbers with spaces between them.
    Numbers,
}

/// The lines of `text`, or the rows of an array in brackets or braces, wherever its lines end.
pub(super) fn lines(text: &str) -> Vec<TextLine<'_>> {
    const QUOTES: [char; 2] = ['"', '\''];

    let opens_array = |line: &str| {
        line.trim_start().starts_with(['[', '{'])
            || line.trim_end().ends_with(['[', '{'])
            || line.contains("[[")
    };
    if !text.lines().take(LEADING_LINES).any(opens_array) {
        return numbered_lines(text).collect();
    }
    let arrays = innermost(text, 1, &['[', '{'], &[']', '}']);
    if let [only] = arrays[..] {
        // A single array is a map only if it holds a string for each row.
        let strings = innermost(only.text, only.number, &QUOTES, &QUOTES);
        return if strings.len() > 1 { strings } else { numbered_lines(text).collect() };
    }
    // In source code the dimensions come first, as in `int maze[5][7]`, and those are no rows.
    arrays.into_iter().skip_while(|row| !row.text.contains([',', ' ', '\t', ';'])).collect()
}

/// Each stretch of `text` between an opening character and a closing one that has no other of either in it.
/// `number` is the number of the first line of `text`.
fn innermost<'a>(text: &'a str, mut number: usize, open: &[char], close: &[char]) -> Vec<TextLine<'a>> {
    let mut found = Vec::new();
    let mut opened = None;
    for (at, c) in text.char_indices() {
        number += usize::from(c == '\n');
        if close.contains(&c)
            && let Some((number, start)) = opened.take()
        {
            found.push(TextLine { number, text: &text[start..at] });
        } else if open.contains(&c) {
            opened = Some((number, at + 1));
        }
    }
    found
}

/// The glyph that a value stands for. Spreadsheets and `NumPy` write `1` as `1.0` or `TRUE`.
fn glyph_of(value: &str) -> char {
    let value = value.trim().trim_matches(['"', '\'']);
    let mut chars = value.chars();
    match (chars.next(), chars.next()) {
        (None, _) => ' ',
        (Some(wide @ '０'..='９'), None) => char::from(b'0' + (wide as u32 - '０' as u32) as u8),
        (Some(only), None) => only,
        _ if value.eq_ignore_ascii_case("true") => '1',
        _ if value.eq_ignore_ascii_case("false") => '0',
        _ if is_minus_one(value) => MINUS_ONE,
        _ => {
            let digit = value
                .parse::<f64>()
                .ok()
                .filter(|number| value.contains(['.', '+']) && number.fract() == 0.0 && *number >= 0.0);
            digit.and_then(|number| char::from_digit(number as u32, 10)).unwrap_or(UNREADABLE)
        }
    }
}

fn is_minus_one(value: &str) -> bool {
    let magnitude = value.strip_prefix(['-', '−']).filter(|digits| digits.starts_with('1'));
    magnitude.is_some_and(|digits| digits.parse() == Ok(1.0))
}

impl Spelling {
    /// Each character is a tile.
    pub const PLAIN: Self = Self::Characters { margin: 0, pitch: 1 };

    /// The spelling that most of the first lines have.
    pub fn of(lines: &[TextLine]) -> Self {
        let sample: Vec<_> = lines
            .iter()
            .map(|line| line.text.trim())
            .filter(|text| !text.is_empty())
            .take(LEADING_LINES)
            .collect();
        let mostly =
            |holds: fn(&str) -> bool| 2 * sample.iter().filter(|text| holds(text)).count() > sample.len();
        let are_numbers = |text: &str| {
            let words = || text.split_whitespace();
            let is_negative =
                |word: &str| word.starts_with(['-', '−']) && word.replace('−', "-").parse::<f64>().is_ok();
            words().count() > 1
                && words().all(|word| glyph_of(word).is_ascii_alphanumeric() || is_negative(word))
                && words().any(|word| glyph_of(word).is_ascii_digit() || is_negative(word))
        };
        // A map drawn with digits for walls and spaces for floor looks like numbers too. It is told from
        // them by a longer run of one digit.
        let runs_on = |text: &&str| {
            !text.contains('.')
                && (text.contains("000") || text.contains("111"))
                && text.split_whitespace().count() != 2
        };
        if mostly(|text| text.contains(SEPARATORS)) {
            Self::Fields
        } else if mostly(are_numbers)
            && !sample.iter().any(runs_on)
            && sample.iter().any(|text| text.contains(['0', '-', '−']))
        {
            Self::Numbers
        } else {
            Self::PLAIN
        }
    }

    /// The glyph of each tile of a row, with the piece of `text` that spells it. Floor at the end may be
    /// left out.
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
                    let (mut start, mut glyph) = chars.next()?;
                    // Of two characters, either may hold a mark.
                    if pitch > 1
                        && let Some((second_start, second)) = chars.next()
                        && glyph == ' '
                        && second != ' '
                    {
                        start = second_start;
                        glyph = second;
                    }
                    let piece = &text[start..start + glyph.len_utf8()];
                    Some((if glyph.is_whitespace() { ' ' } else { glyph }, piece))
                }))
            }
        }
    }
}

/// `text` with spaces in place of each IN and OUT, which label the gaps of a map.
pub(super) fn without_labels(text: &str) -> Cow<'_, str> {
    let mut plain = Cow::from(text);
    // The search is for the second letter of each word, as a map may be full of `O` for floor.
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
