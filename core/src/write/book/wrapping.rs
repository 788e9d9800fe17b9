//! Breaks text into lines. All lengths are in points.

use crate::draw::picture::font::Fonts;

/// As many lines as [`wrapped`] gives, but as even as they can be, so that no short word stands alone.
pub(super) fn balanced(fonts: &Fonts, text: &str, room: f64, size: f64) -> Vec<String> {
    let loose = wrapped(fonts, text, room, size);
    if loose.len() == 1 {
        return loose;
    }
    let tighter = (1..20).map(|step| wrapped(fonts, text, room * (1.0 - f64::from(step) / 30.0), size));
    tighter.take_while(|lines| lines.len() == loose.len()).last().unwrap_or(loose)
}

/// `text`, broken at spaces into lines that fit `room`. A word that is wider is broken too, as it may be a whole
/// sentence in a script that has no spaces.
pub(super) fn wrapped(fonts: &Fonts, text: &str, room: f64, size: f64) -> Vec<String> {
    const LONGEST_WORD: usize = 30;
    let fits = |line: &str| fonts.width(line, size) <= room;
    let mut lines: Vec<String> = Vec::new();
    let mut add = |gap: &str, piece: &str| match lines.last_mut() {
        Some(line) if fits(&format!("{line}{gap}{piece}")) => line.extend([gap, piece]),
        _ => lines.push(piece.into()),
    };
    for word in text.split(' ') {
        if word.chars().count() <= LONGEST_WORD || fits(word) {
            add(" ", word);
            continue;
        }
        for (at, letter) in word.char_indices() {
            add(if at == 0 { " " } else { "" }, letter.encode_utf8(&mut [0; 4]));
        }
    }
    lines
}

/// The lines of `paragraphs` at the largest size up to `most` at which they fit `room`, and that size.
/// `height_of` gives the height that such lines take at a size of 1.
pub(super) fn fitted(
    fonts: &Fonts,
    paragraphs: &[String],
    (width, height): (f64, f64),
    most: f64,
    height_of: fn(&[Vec<String>]) -> f64,
) -> (Vec<Vec<String>>, f64) {
    let fits = |size: f64| {
        let lines: Vec<_> = paragraphs.iter().map(|text| wrapped(fonts, text, width, size)).collect();
        height_of(&lines) * size <= height
            && lines.iter().flatten().all(|line| fonts.width(line, size) <= width)
    };
    let mut size = most;
    while size >= 1.0 && !fits(size) {
        size *= 0.9;
    }
    (paragraphs.iter().map(|text| balanced(fonts, text, width, size)).collect(), size)
}
