//! Text as outlines, in a font that is built in.

use std::io;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};

use crate::maze::Xy;

/// The font is wider than Helvetica, for which text is laid out.
const SHRINK: f64 = 0.9;

/// A line of text whose baseline starts at `x, y`, unless it is blank.
pub(super) fn outlines(text: &str, (x, y): Xy, size: f64) -> io::Result<Option<Path>> {
    let face = Face::parse(dejavu::sans::regular(), 0).map_err(io::Error::other)?;
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    for glyph in text.chars().map(|letter| face.glyph_index(letter).unwrap_or_default()) {
        face.outline_glyph(glyph, &mut pen);
        pen.left += f32::from(face.glyph_hor_advance(glyph).unwrap_or(0));
    }
    let scale = (size * SHRINK / f64::from(face.units_per_em())) as f32;
    let placed = Transform::from_row(scale, 0.0, 0.0, -scale, x as f32, y as f32);
    Ok(pen.path.finish().and_then(|path| path.transform(placed)))
}

/// Sets glyphs one after another, in the font's own units.
struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
