//! Text as outlines.

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::OutlineBuilder;

use crate::draw::picture::font::{EM, Fonts};
use crate::maze::Xy;

/// A line of text whose baseline starts at `x, y`, unless it is blank.
pub(super) fn outlines(fonts: &Fonts, text: &str, (left, baseline): Xy, size: f64) -> Option<Path> {
    let em = size * EM;
    let mut line = PathBuilder::new();
    for glyph in &fonts.line(text).glyphs {
        let face = fonts.face(glyph.font);
        let mut traced = GlyphPath::default();
        face.outline_glyph(glyph.id, &mut traced);
        let scale = (em / f64::from(face.units_per_em())) as f32;
        let x = left + glyph.x * em;
        let y = baseline - glyph.rise * em;
        let placed = Transform::from_row(scale, 0.0, 0.0, -scale, x as f32, y as f32);
        if let Some(letter) = traced.path.finish().and_then(|path| path.transform(placed)) {
            line.push_path(&letter);
        }
    }
    line.finish()
}

/// Traces a glyph, in the font's own units.
#[derive(Default)]
pub(in crate::draw::picture) struct GlyphPath {
    path: PathBuilder,
}

impl OutlineBuilder for GlyphPath {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
