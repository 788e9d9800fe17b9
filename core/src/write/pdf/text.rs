//! A line of text on a page, which a reader can copy and search.

use pdf_writer::{Content, Name, Str, TextStr};

use super::fonts::{NAMES, Subset, own_advance};
use crate::draw::picture::font::{EM, Fonts};
use crate::maze::Xy;
use crate::text::shaping::Glyph;

/// A glyph that is off by less than this is left where it falls, in ems.
const NEAR_ENOUGH: f64 = 1e-4;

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
    let mut pen =
        Pen { content, fonts, subsets, em: size * EM, font: None, x: 0.0, rise: 0.0, codes: Vec::new() };
    for cluster in fonts.line(text).glyphs.chunk_by(|left, right| left.cluster == right.cluster) {
        pen.show_cluster(cluster, &text[cluster[0].cluster.clone()]);
    }
    // The rise would outlast the line.
    pen.rise_to(0.0);
    pen.flush().end_text();
}

/// Shows glyphs from left to right, and knows where a reader would put the next.
struct Pen<'a> {
    content: &'a mut Content,
    fonts: &'a Fonts,
    subsets: &'a mut [Subset],
    /// The length of an em on the page.
    em: f64,
    font: Option<usize>,
    x: f64,
    rise: f64,
    /// The glyphs that wait to be shown as one string.
    codes: Vec<u8>,
}

impl Pen<'_> {
    /// Shows the `glyphs` that together stand for `letters`.
    fn show_cluster(&mut self, glyphs: &[Glyph], letters: &str) {
        // Readers take a line from left to right and then turn its right-to-left parts round, clusters and all.
        let letters: String =
            if glyphs[0].is_right_to_left { letters.chars().rev().collect() } else { letters.into() };
        let subset = &mut self.subsets[glyphs[0].font];
        if let [only] = glyphs
            && subset.spell(only, &letters)
        {
            return self.show(only);
        }
        // The font's table has one text for each glyph, so the page itself tells of any other.
        if letters.chars().count() == glyphs.len() {
            for (glyph, letter) in glyphs.iter().zip(letters.chars()) {
                subset.spell(glyph, &letter.to_string());
            }
        }
        // From right to left, marks come before their letter. A reader would take the letters to start there,
        // and so part the word.
        let (marks, rest) = glyphs.split_at(glyphs.iter().position(|glyph| glyph.advance > 0.0).unwrap_or(0));
        if !marks.is_empty() {
            self.show_as(marks, "");
        }
        self.show_as(rest, &letters);
    }

    /// Shows `glyphs`, and has a reader copy `letters` for them.
    fn show_as(&mut self, glyphs: &[Glyph], letters: &str) {
        let mut span = self.flush().begin_marked_content_with_properties(Name(b"Span"));
        span.properties().actual_text(TextStr(letters));
        drop(span);
        for glyph in glyphs {
            self.show(glyph);
        }
        self.flush().end_marked_content();
    }

    fn show(&mut self, glyph: &Glyph) {
        if self.font.replace(glyph.font) != Some(glyph.font) {
            let em = self.em as f32;
            self.flush().set_font(NAMES[glyph.font], em);
        }
        self.move_to(glyph.x);
        self.rise_to(glyph.rise);
        self.codes.extend(self.subsets[glyph.font].code(glyph).to_be_bytes());
        self.x += own_advance(self.fonts.face(glyph.font), glyph.id);
    }

    fn move_to(&mut self, x: f64) {
        let back = self.x - x;
        if back.abs() > NEAR_ENOUGH {
            self.flush().show_positioned().items().adjust((back * 1000.0) as f32);
            self.x = x;
        }
    }

    fn rise_to(&mut self, rise: f64) {
        if (self.rise - rise).abs() > NEAR_ENOUGH {
            let on_page = (rise * self.em) as f32;
            self.flush().set_rise(on_page);
            self.rise = rise;
        }
    }

    /// Shows the glyphs that wait, so that something else can follow them.
    fn flush(&mut self) -> &mut Content {
        if !self.codes.is_empty() {
            self.content.show(Str(&self.codes));
            self.codes.clear();
        }
        self.content
    }
}
