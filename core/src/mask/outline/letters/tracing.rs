//! The edge of a glyph as closed lines.

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::mask::outline::shape::curve;
use crate::maze::Xy;

/// The closed lines of `glyph`, in ems, when its origin lies at `origin`.
pub(super) fn trace(face: &Face, glyph: GlyphId, origin: Xy) -> Vec<Vec<Xy>> {
    let em = f64::from(face.units_per_em());
    let mut traced = GlyphLines { lines: Vec::new(), origin, em, at: (0.0, 0.0) };
    face.outline_glyph(glyph, &mut traced);
    traced.lines
}

/// Collects the lines of a glyph, in ems.
struct GlyphLines {
    lines: Vec<Vec<Xy>>,
    /// Where the glyph's origin lies.
    origin: Xy,
    /// The font's own units to an em.
    em: f64,
    /// The last point that was drawn, from which a curve starts.
    at: Xy,
}

impl GlyphLines {
    fn place(&self, x: f32, y: f32) -> Xy {
        (self.origin.0 + f64::from(x) / self.em, self.origin.1 - f64::from(y) / self.em)
    }

    fn draw(&mut self, points: impl IntoIterator<Item = Xy>) {
        if let Some(line) = self.lines.last_mut() {
            line.extend(points);
            self.at = line[line.len() - 1];
        }
    }
}

impl OutlineBuilder for GlyphLines {
    fn move_to(&mut self, x: f32, y: f32) {
        self.lines.push(Vec::new());
        self.line_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.draw([self.place(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.draw(curve([self.at, self.place(x1, y1), self.place(x, y)]));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.draw(curve([self.at, self.place(x1, y1), self.place(x2, y2), self.place(x, y)]));
    }

    fn close(&mut self) {}
}
