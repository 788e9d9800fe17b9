//! Something to draw lines, shapes and text on. SVG, PDF and smooth pixels are each one of these.

use std::io;

use super::Frame;
use super::polyline::{Node, Polyline, straight};
use crate::draw::{ClipArt, Rgb};
use crate::maze::Xy;

/// Some readers refuse a path that is very long, so it is drawn in parts.
pub(super) const POINTS_IN_A_LINE: usize = 2000;

/// How a path is painted.
#[derive(Clone, Copy)]
pub(crate) enum Ink {
    /// A fill of what the path encloses.
    Fill(Rgb),
    /// A fill with a rim of some width, so that no seam shows between it and the next.
    Patch(Rgb, f64),
    /// A line of some width, with square ends and corners.
    Square(Rgb, f64),
    /// A line of some width, with round ends and corners.
    Round(Rgb, f64),
}

impl Ink {
    pub fn colour(self) -> Rgb {
        let (Self::Fill(colour) | Self::Patch(colour, _) | Self::Square(colour, _) | Self::Round(colour, _)) =
            self;
        colour
    }

    /// Whether it fills what a path encloses.
    pub fn is_fill(self) -> bool {
        matches!(self, Self::Fill(_) | Self::Patch(..))
    }
}

/// A few bold letters that must fit a place, such as those on a key.
#[derive(Clone, Copy)]
pub(crate) struct Inscription<'a> {
    pub text: &'a str,
    /// The middle of its capitals.
    pub middle: Xy,
    /// The width that it may take.
    pub room: f64,
    /// Its size, unless it must shrink to fit.
    pub size: f64,
}

impl Inscription<'_> {
    /// The rim that makes a plain font bold, as a share of its size.
    pub const BOLDNESS: f64 = 0.045;

    /// Where its baseline starts, and its size, in a font in which it has this `width` at a size of 1.
    pub fn fitted(self, width: f64) -> (Xy, f64) {
        const HALF_A_CAPITAL: f64 = 0.335;
        let size = self.size.min(self.room / width);
        let (x, y) = self.middle;
        ((x - width * size / 2.0, y + HALF_A_CAPITAL * size), size)
    }
}

/// Something to draw on. `y` grows downwards, and `part` says what is drawn, such as "walls".
pub(crate) trait Canvas {
    /// Draws lines, or fills what they enclose.
    fn path(&mut self, part: &str, ink: Ink, shapes: &[Polyline]) -> io::Result<()>;
    fn disc(&mut self, part: &str, colour: Rgb, centre: Xy, radius: f64) -> io::Result<()>;
    /// Writes a line of text whose baseline starts at `at`.
    fn text(&mut self, text: &str, colour: Rgb, at: Xy, size: f64) -> io::Result<()>;
    /// Writes the text of an item. Fails if the canvas has fonts of its own, and those lack a letter.
    fn inscribe(&mut self, part: &str, colour: Rgb, inscription: Inscription) -> io::Result<()>;
    /// Draws a user's picture so that it fills `frame`.
    fn clip_art(&mut self, part: &str, art: &ClipArt, frame: Frame) -> io::Result<()>;
}

/// A canvas whose origin lies at some point of another.
pub(super) struct Shifted<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub origin: Xy,
}

impl Shifted<'_> {
    fn moved(&self, (x, y): Xy) -> Xy {
        let (left, top) = self.origin;
        (x + left, y + top)
    }
}

impl Canvas for Shifted<'_> {
    fn path(&mut self, part: &str, ink: Ink, shapes: &[Polyline]) -> io::Result<()> {
        let shapes: Vec<_> = shapes
            .iter()
            .map(|outline| outline.iter().map(|&node| Node { at: self.moved(node.at), ..node }).collect())
            .collect();
        self.canvas.path(part, ink, &shapes)
    }

    fn disc(&mut self, part: &str, colour: Rgb, centre: Xy, radius: f64) -> io::Result<()> {
        self.canvas.disc(part, colour, self.moved(centre), radius)
    }

    fn text(&mut self, text: &str, colour: Rgb, at: Xy, size: f64) -> io::Result<()> {
        self.canvas.text(text, colour, self.moved(at), size)
    }

    fn inscribe(&mut self, part: &str, colour: Rgb, inscription: Inscription) -> io::Result<()> {
        self.canvas.inscribe(
            part,
            colour,
            Inscription { middle: self.moved(inscription.middle), ..inscription },
        )
    }

    fn clip_art(&mut self, part: &str, art: &ClipArt, frame: Frame) -> io::Result<()> {
        self.canvas.clip_art(part, art, frame.moved(self.origin))
    }
}

pub(crate) fn rectangle((left, top): Xy, (right, bottom): Xy) -> Polyline {
    straight([(left, top), (right, top), (right, bottom), (left, bottom)])
}

/// Draws `shapes`, a few thousand points at a time.
pub(super) fn in_parts(
    canvas: &mut dyn Canvas,
    part: &str,
    ink: Ink,
    mut shapes: impl Iterator<Item = Polyline>,
) -> io::Result<()> {
    let mut some = Vec::new();
    loop {
        let mut points = 0;
        some.clear();
        while points < 2 * POINTS_IN_A_LINE
            && let Some(outline) = shapes.next()
        {
            points += outline.len();
            some.push(outline);
        }
        if some.is_empty() {
            return Ok(());
        }
        canvas.path(part, ink, &some)?;
    }
}
