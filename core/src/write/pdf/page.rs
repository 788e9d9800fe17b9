//! One page of a PDF, as a canvas.

use std::io;

use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Name};

use super::fonts::Subset;
use super::grey_of;
use super::images::Images;
use super::text::show_line;
use crate::draw::picture::Frame;
use crate::draw::picture::canvas::{Canvas, Ink, Inscription, rectangle};
use crate::draw::picture::font::Fonts;
use crate::draw::picture::polyline::{Polyline, straight};
use crate::draw::{ClipArt, Rgb};
use crate::maze::Xy;

/// The thinnest line that a print shop takes, in points. It is a hair over 0.75, so that rounding can't undercut that.
pub(crate) const THINNEST_LINE: f64 = 0.76;

/// A canvas measured in points from the top left.
pub(crate) struct Page<'a> {
    pub(super) content: Content,
    size: Xy,
    pub fonts: &'a Fonts,
    subsets: &'a mut [Subset],
    images: &'a mut Images,
    /// The colour of the page.
    pub ground: Rgb,
    /// The least width of the rim round a patch or a letter, in the present units. A rim is no line to the eye, but
    /// a print shop's check takes it for one.
    thinnest_rim: f64,
}

fn share(channel: u8) -> f32 {
    f32::from(channel) / 255.0
}

impl<'a> Page<'a> {
    pub(super) fn new(size: Xy, fonts: &'a Fonts, subsets: &'a mut [Subset], images: &'a mut Images) -> Self {
        let mut content = Content::new();
        // PDF counts `y` upwards from the bottom, so the page is flipped.
        let (_, height) = size;
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height as f32]);
        Self { content, size, fonts, subsets, images, ground: Rgb([u8::MAX; 3]), thinnest_rim: 0.0 }
    }

    /// Makes it a sheet of paper of this colour, which is meant for a printer.
    pub fn cover(&mut self, colour: Rgb) -> io::Result<()> {
        self.ground = colour;
        self.thinnest_rim = THINNEST_LINE;
        self.path("background", Ink::Fill(colour), &[rectangle((0.0, 0.0), self.size)])
    }

    pub fn width(&self, text: &str, size: f64) -> f64 {
        self.fonts.width(text, size)
    }

    /// The largest size up to `most` at which `text` fits `room`.
    pub fn fitting(&self, text: &str, room: f64, most: f64) -> f64 {
        most.min(room / self.width(text, 1.0).abs())
    }

    /// Writes a line of text whose baseline has its middle at `x, y`.
    pub fn centred(&mut self, text: &str, colour: Rgb, (x, y): Xy, size: f64) -> io::Result<()> {
        self.text(text, colour, (x - self.width(text, size) / 2.0, y), size)
    }

    /// Draws a level line from `x, y`.
    pub fn rule(&mut self, colour: Rgb, (x, y): Xy, length: f64, thickness: f64) -> io::Result<()> {
        self.path("rule", Ink::Fill(colour), &[rectangle((x, y), (x + length, y + thickness))])
    }

    /// Draws a label and a line to write on, which together have this `length`. Returns where that line starts.
    pub fn blank(&mut self, label: &str, colour: Rgb, (x, y): Xy, length: f64) -> io::Result<f64> {
        let size = self.fitting(label, length / 2.0, 12.0);
        let taken = self.width(label, size) + size / 2.0;
        self.text(label, colour, (x, y), size)?;
        self.rule(colour, (x + taken, y + 1.0), length - taken, THINNEST_LINE)?;
        Ok(x + taken)
    }

    /// Lets `draw` work with its origin at `corner`, in units of `scale` points.
    pub fn within(
        &mut self,
        corner: Xy,
        scale: f64,
        draw: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let (left, top) = corner;
        let matrix = [scale, 0.0, 0.0, scale, left, top].map(|number| number as f32);
        self.content.save_state().transform(matrix);
        self.thinnest_rim /= scale;
        draw(self)?;
        self.thinnest_rim *= scale;
        self.content.restore_state();
        Ok(())
    }

    fn fill_with(&mut self, colour: Rgb) -> &mut Content {
        let [red, green, blue] = colour.0.map(share);
        match grey_of(colour) {
            Some(grey) => self.content.set_fill_gray(share(grey)),
            None => self.content.set_fill_rgb(red, green, blue),
        }
    }

    fn stroke_with(&mut self, colour: Rgb, width: f64, cap: LineCapStyle) -> &mut Content {
        let [red, green, blue] = colour.0.map(share);
        match grey_of(colour) {
            Some(grey) => self.content.set_stroke_gray(share(grey)),
            None => self.content.set_stroke_rgb(red, green, blue),
        };
        self.content.set_line_width(width as f32).set_line_cap(cap)
    }
}

impl Canvas for Page<'_> {
    fn path(&mut self, _: &str, ink: Ink, shapes: &[Polyline]) -> io::Result<()> {
        let content = match ink {
            Ink::Fill(colour) => self.fill_with(colour),
            Ink::Patch(colour, width) => {
                self.fill_with(colour);
                self.stroke_with(colour, width.max(self.thinnest_rim), LineCapStyle::RoundCap)
                    .set_line_join(LineJoinStyle::RoundJoin)
            }
            Ink::Square(colour, width) => self
                .stroke_with(colour, width, LineCapStyle::ProjectingSquareCap)
                .set_line_join(LineJoinStyle::MiterJoin),
            Ink::Round(colour, width) => self
                .stroke_with(colour, width, LineCapStyle::RoundCap)
                .set_line_join(LineJoinStyle::RoundJoin),
        };
        // Walls of an odd width lie on half pixels. Whole numbers are far quicker to write, so the half is
        // taken off each number and put into a transform.
        let is_shifted = matches!(ink, Ink::Square(_, width) if width % 2.0 > 0.5)
            && !shapes.iter().flatten().any(|node| node.is_arc());
        let shift = if is_shifted { 0.5 } else { 0.0 };
        if is_shifted {
            content.save_state().transform([1.0, 0.0, 0.0, 1.0, 0.5, 0.5]);
        }
        for outline in shapes {
            content.move_to((outline[0].at.0 - shift) as f32, (outline[0].at.1 - shift) as f32);
            for (from, to) in outline.iter().zip(&outline[1..]) {
                if to.is_arc() {
                    for [x1, y1, x2, y2, x, y] in to.beziers(from.at) {
                        content.cubic_to(x1, y1, x2, y2, x, y);
                    }
                } else {
                    content.line_to((to.at.0 - shift) as f32, (to.at.1 - shift) as f32);
                }
            }
            if matches!(ink, Ink::Patch(..)) {
                content.close_path();
            }
        }
        match ink {
            Ink::Fill(_) => content.fill_nonzero(),
            Ink::Patch(..) => content.fill_nonzero_and_stroke(),
            Ink::Square(..) | Ink::Round(..) => content.stroke(),
        };
        if is_shifted {
            content.restore_state();
        }
        Ok(())
    }

    fn disc(&mut self, part: &str, colour: Rgb, (x, y): Xy, radius: f64) -> io::Result<()> {
        const CORNERS: u8 = 64;
        let angles =
            (0..CORNERS).map(|corner| f64::from(corner) * std::f64::consts::TAU / f64::from(CORNERS));
        self.path(
            part,
            Ink::Fill(colour),
            &[straight(angles.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin())))],
        )
    }

    fn text(&mut self, text: &str, colour: Rgb, start: Xy, size: f64) -> io::Result<()> {
        self.fonts.vet("the text", text).map_err(io::Error::other)?;
        self.fill_with(colour);
        show_line(&mut self.content, self.fonts, self.subsets, text, start, size);
        Ok(())
    }

    fn inscribe(&mut self, _: &str, colour: Rgb, inscription: Inscription) -> io::Result<()> {
        let (at, size) = self.fonts.fit(inscription)?;
        self.content.save_state();
        // A rim that is wide enough to print would clog a small letter, so that stays plain.
        let rim = size * Inscription::BOLDNESS;
        if rim >= self.thinnest_rim {
            self.stroke_with(colour, rim, LineCapStyle::RoundCap)
                .set_line_join(LineJoinStyle::RoundJoin)
                .set_text_rendering_mode(TextRenderingMode::FillStroke);
        }
        self.text(inscription.text, colour, at, size)?;
        self.content.restore_state();
        Ok(())
    }

    fn clip_art(&mut self, _: &str, art: &ClipArt, frame: Frame) -> io::Result<()> {
        let name = self.images.name(art, self.ground);
        // An image fills the unit square with its first row at the top, where `y` grows upwards.
        let matrix = [frame.width(), 0.0, 0.0, -frame.height(), frame.left, frame.bottom];
        self.content.save_state().transform(matrix.map(|number| number as f32));
        self.content.x_object(Name(name.as_bytes())).restore_state();
        Ok(())
    }
}
