//! A line of text on a page.

use pdf_writer::{Content, Str};

use super::fonts::{NAMES, Subset};
use crate::draw::picture::font::{EM, Fonts};
use crate::maze::Xy;

/// Shows `text` in the current colour, on a baseline that starts at `x, y`. Its glyphs join the `subsets`.
pub(super) fn show_line(
    content: &mut Content,
    fonts: &Fonts,
    subsets: &mut [Subset],
    text: &str,
    (x, y): Xy,
    size: f64,
) {
    content.begin_text().set_text_matrix([1.0, 0.0, 0.0, -1.0, x as f32, y as f32]);
    for run in fonts.glyphs(text).chunk_by(|a, b| a.font == b.font) {
        let font = run[0].font;
        let codes: Vec<_> = run.iter().flat_map(|&glyph| subsets[font].code(glyph)).collect();
        content.set_font(NAMES[font], (size * EM) as f32).show(Str(&codes));
    }
    content.end_text();
}
