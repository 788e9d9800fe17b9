//! A canvas of pixels with smooth edges. It is painted a band at a time, so that memory stays small.

mod changes;
mod lettering;
mod palette;
mod pasted;

use std::io;
use std::ops::Range;

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PremultipliedColorU8, Stroke, Transform,
};

use self::changes::Changes;
pub(super) use self::changes::Survey;
pub(super) use self::lettering::GlyphPath;
pub(crate) use self::palette::BlendPalette;
use self::pasted::Pasted;
use super::Frame;
use super::canvas::{Canvas, Ink, Inscription};
use super::font::Fonts;
use super::polyline::{Node, Polyline};
use crate::draw::{ClipArt, Rgb};
use crate::maze::{Xy, distance};

/// The rows of a band.
const BAND: usize = 128;
/// Rows painted above and below a band and then dropped, since thin lines smear where they are clipped.
const SPARE: usize = 4;

/// What has been drawn, sorted into the bands that it touches.
pub(crate) struct Painting<'a> {
    fonts: &'a Fonts,
    corner: Xy,
    size: (usize, usize),
    bands: Vec<Vec<Layer>>,
    /// The clip art, which lies over all else.
    pasted: Vec<Pasted>,
    /// Counts the calls that draw. Each has at most one layer in a band.
    calls: usize,
    /// In a frame of an animation, what has changed. Whatever lies elsewhere is left out.
    changes: Option<Changes>,
}

/// What one call that draws has added to one band.
struct Layer {
    call: usize,
    ink: Ink,
    path: PathBuilder,
}

impl<'a> Painting<'a> {
    /// A blank painting, with this top left corner and size.
    pub fn new((corner, (width, height)): (Xy, Xy), fonts: &'a Fonts) -> Self {
        let size = (width.ceil() as usize, height.ceil() as usize);
        Self {
            fonts,
            corner,
            size,
            bands: (0..size.1.div_ceil(BAND)).map(|_| Vec::new()).collect(),
            pasted: Vec::new(),
            calls: 0,
            changes: None,
        }
    }

    /// The same painting, of which only the `changes` are wanted.
    pub fn limited_to(self, changes: Changes) -> Self {
        Self { changes: Some(changes), ..self }
    }

    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// Hands `put` each row of pixels, top to bottom.
    pub fn paint(self, background: Rgb, mut put: impl FnMut(&[[u8; 3]]) -> io::Result<()>) -> io::Result<()> {
        let mut row = Vec::new();
        self.paint_on(colour(background), |pixels| {
            row.clear();
            row.extend(pixels.iter().map(without_opacity));
            put(&row)
        })
    }

    /// Hands `put` each run of pixels that has changed, with the column and the row at which it starts.
    pub fn paint_changes(
        mut self,
        background: Rgb,
        mut put: impl FnMut(usize, usize, &[[u8; 3]]),
    ) -> io::Result<()> {
        let Some(changes) = self.changes.take() else { return Ok(()) };
        let mut run = Vec::new();
        let mut y = 0;
        self.paint_on(colour(background), |pixels| {
            for columns in changes.in_row(y) {
                run.clear();
                run.extend(pixels[columns.start..].iter().take(columns.len()).map(without_opacity));
                put(columns.start, y, &run);
            }
            y += 1;
            Ok(())
        })
    }

    /// All its pixels, with no background. Each is red, green and blue, weighted by the opacity after them.
    pub fn on_glass(self) -> io::Result<Vec<[u8; 4]>> {
        let mut all = Vec::new();
        self.paint_on(Color::TRANSPARENT, |pixels| {
            all.extend(pixels.iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]));
            Ok(())
        })?;
        Ok(all)
    }

    fn paint_on(
        self,
        background: Color,
        mut put: impl FnMut(&[PremultipliedColorU8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let (width, height) = self.size;
        let mut pixmap = Pixmap::new(width as u32, (BAND.min(height) + 2 * SPARE) as u32)
            .ok_or_else(|| io::Error::other("the picture is too wide to paint"))?;
        for (top, layers) in (0..height).step_by(BAND).zip(self.bands) {
            pixmap.fill(background);
            let shift = Transform::from_translate(
                -self.corner.0 as f32,
                (SPARE as f64 - self.corner.1 - top as f64) as f32,
            );
            for layer in layers {
                layer.paint(&mut pixmap, shift);
            }
            for pasted in &self.pasted {
                pasted.paint(&mut pixmap, shift);
            }
            for pixels in pixmap.pixels().chunks(width).skip(SPARE).take(BAND.min(height - top)) {
                put(pixels)?;
            }
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str, ink: Ink, at: Xy, size: f64) {
        self.calls += 1;
        if let Some(letters) = lettering::outlines(self.fonts, text, at, size) {
            let rim = if let Ink::Patch(_, width) = ink { 1.0 + width } else { 1.0 };
            let rows = f64::from(letters.bounds().top()) - rim..f64::from(letters.bounds().bottom()) + rim;
            self.add(ink, rows, |path| path.push_path(&letters));
        }
    }

    /// Lets `trace` add to this call's path in each band that the `rows` touch.
    fn add(&mut self, ink: Ink, rows: Range<f64>, trace: impl Fn(&mut PathBuilder)) {
        let [first, last] = [rows.start, rows.end].map(|y| (y - self.corner.1) as usize / BAND);
        for layers in self.bands.iter_mut().take(last + 1).skip(first) {
            if layers.last().is_none_or(|layer| layer.call != self.calls) {
                layers.push(Layer { call: self.calls, ink, path: PathBuilder::new() });
            }
            if let Some(layer) = layers.last_mut() {
                trace(&mut layer.path);
            }
        }
    }
}

impl Layer {
    fn paint(self, pixmap: &mut Pixmap, shift: Transform) {
        let Some(path) = self.path.finish() else { return };
        let mut paint = Paint::default();
        paint.set_color(colour(self.ink.colour()));
        if self.ink.is_fill() {
            pixmap.fill_path(&path, &paint, FillRule::Winding, shift, None);
        }
        let (width, line_cap, line_join) = match self.ink {
            Ink::Fill(_) => return,
            Ink::Patch(_, width) => (width, LineCap::Butt, LineJoin::Round),
            Ink::Square(_, width) => (width, LineCap::Square, LineJoin::Miter),
            Ink::Round(_, width) => (width, LineCap::Round, LineJoin::Round),
        };
        let stroke = Stroke { width: width as f32, line_cap, line_join, ..Stroke::default() };
        pixmap.stroke_path(&path, &paint, &stroke, shift, None);
    }
}

fn colour(Rgb([red, green, blue]): Rgb) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "it is mapped over slices")]
fn without_opacity(pixel: &PremultipliedColorU8) -> [u8; 3] {
    [pixel.red(), pixel.green(), pixel.blue()]
}

/// The parts in which `shapes` are painted. A line may wander over the whole picture, so each of its pieces is
/// a part. A shape that is filled stays whole.
fn strokes(ink: Ink, shapes: &[Polyline]) -> impl Iterator<Item = &[Node]> {
    shapes.iter().flat_map(move |shape| shape.windows(if ink.is_fill() { shape.len() } else { 2 }))
}

/// All that `line` may touch, if it is drawn in `ink`.
fn frame_of(line: &[Node], ink: Ink) -> Frame {
    let width = match ink {
        Ink::Fill(_) => 1.0,
        Ink::Patch(_, width) => width.max(1.0),
        Ink::Square(_, width) | Ink::Round(_, width) => width,
    };
    let point = |node: &Node| Frame::around(node.at, (0.0, 0.0));
    let pieces = line.iter().zip(&line[1..]).map(|(from, to)| {
        // An arc bulges out from its chord by less than this.
        let bulge = if to.is_arc() { distance(from.at, to.at) * to.turn.abs() / 6.0 } else { 0.0 };
        point(from).union(point(to)).grown(bulge + width + 1.0)
    });
    pieces.fold(point(&line[0]), Frame::union)
}

/// Adds `line` to `path`. If it `may_continue` the last line, and starts where that ends, the two become one.
fn trace(path: &mut PathBuilder, line: &[Node], may_continue: bool) {
    let start = tiny_skia::Point::from_xy(line[0].at.0 as f32, line[0].at.1 as f32);
    if !may_continue || path.last_point().is_none_or(|last| last.distance(start) > 0.01) {
        path.move_to(start.x, start.y);
    }
    for (from, to) in line.iter().zip(&line[1..]) {
        if to.is_arc() {
            to.beziers(from.at).for_each(|[x1, y1, x2, y2, x, y]| path.cubic_to(x1, y1, x2, y2, x, y));
        } else {
            path.line_to(to.at.0 as f32, to.at.1 as f32);
        }
    }
}

impl Canvas for Painting<'_> {
    fn path(&mut self, _: &str, ink: Ink, shapes: &[Polyline]) -> io::Result<()> {
        self.calls += 1;
        for nodes in strokes(ink, shapes) {
            let frame = frame_of(nodes, ink);
            if self.changes.as_ref().is_none_or(|changes| changes.touch(frame)) {
                self.add(ink, frame.top..frame.bottom, |path| {
                    trace(path, nodes, !ink.is_fill());
                    if ink.is_fill() {
                        path.close();
                    }
                });
            }
        }
        Ok(())
    }

    fn disc(&mut self, _: &str, colour: Rgb, (x, y): Xy, radius: f64) -> io::Result<()> {
        self.calls += 1;
        let rows = y - radius - 1.0..y + radius + 1.0;
        self.add(Ink::Fill(colour), rows, |path| path.push_circle(x as f32, y as f32, radius as f32));
        Ok(())
    }

    fn text(&mut self, text: &str, colour: Rgb, at: Xy, size: f64) -> io::Result<()> {
        self.add_text(text, Ink::Fill(colour), at, size);
        Ok(())
    }

    fn inscribe(&mut self, _: &str, colour: Rgb, inscription: Inscription) -> io::Result<()> {
        let (at, size) = self.fonts.fit(inscription)?;
        self.add_text(inscription.text, Ink::Patch(colour, size * Inscription::BOLDNESS), at, size);
        Ok(())
    }

    fn clip_art(&mut self, _: &str, art: &ClipArt, frame: Frame) -> io::Result<()> {
        self.pasted.extend(Pasted::new(art, frame));
        Ok(())
    }
}
