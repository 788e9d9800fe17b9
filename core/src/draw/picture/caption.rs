//! A line of text above a maze: the title of a picture, or a label on a sheet of several.

use std::io;

use super::Metrics;
use super::canvas::Canvas;
use super::font::Fonts;
use crate::draw::Rgb;

/// The height of the band that holds a label, in pixels.
pub(crate) const LABEL_BAND: usize = 26;
/// The most pixels that a title takes across, in a picture that is painted in rows. Such a picture may be
/// huge, and the rows of its title are all held in memory.
const WIDEST_IN_ROWS: f64 = 4096.0;

/// A line of text, and where it stands above its maze. All its lengths are in pixels.
#[derive(Clone, Copy)]
pub(super) struct Caption<'a> {
    text: &'a str,
    size: f64,
    /// What stays blank to its left.
    margin: f64,
    /// The width that the text may take.
    room: f64,
    /// From the top of the maze's picture up to the baseline.
    rise: f64,
    /// The height of the band that it takes above the maze's picture.
    pub band: f64,
}

impl<'a> Caption<'a> {
    /// The title of one maze. It grows with the picture.
    pub fn title(text: &'a str, metrics: Metrics) -> Self {
        let (width, _) = metrics.pixels();
        let room = (width - 2 * metrics.margin) as f64;
        Self::title_within(text, metrics.margin as f64, room, f64::INFINITY)
    }

    fn title_within(text: &'a str, margin: f64, room: f64, largest: f64) -> Self {
        let size = fitting_size(text, room, (room / 20.0).max(14.0)).min(largest);
        Self { text, size, margin, room, rise: 0.3 * size, band: (1.7 * size).ceil() }
    }

    /// This title for a picture that is painted in rows. Text that is too wide would be cut off there, so
    /// it is measured in the `fonts` that it is painted in.
    pub fn for_rows(self, fonts: &Fonts) -> Self {
        let room = self.room.min(WIDEST_IN_ROWS);
        let largest = room / fonts.width(self.text, 1.0);
        let title = Self::title_within(self.text, self.margin, room, largest);
        let band = title.band.max(1.0);
        Self { band, rise: band - 1.4 * title.size, ..title }
    }

    /// The label of one of several mazes, each of which has a place of this `width`.
    pub fn label(text: &'a str, metrics: Metrics, width: usize) -> Self {
        let margin = metrics.margin as f64;
        let room = width as f64 - margin;
        Self { text, size: fitting_size(text, room, 17.0), margin, room, rise: 3.0, band: LABEL_BAND as f64 }
    }

    /// The width of its band, with a margin on both sides.
    pub fn width(self) -> f64 {
        self.room + 2.0 * self.margin
    }

    /// Draws it on a canvas whose origin is the top left of the maze's picture.
    pub fn draw(self, canvas: &mut dyn Canvas, colour: Rgb) -> io::Result<()> {
        canvas.text(self.text, colour, (self.margin, -self.rise), self.size)
    }
}

/// The largest size up to `most` at which `text` surely fits `room`, in a font like Helvetica.
fn fitting_size(text: &str, room: f64, most: f64) -> f64 {
    most.min(room / guessed_width(text))
}

/// The width of `text` at a size of 1. An SVG is shown in whatever font its reader has, so this can only be
/// a generous guess.
pub(crate) fn guessed_width(text: &str) -> f64 {
    let width = |c: char| match c {
        'M' | 'W' | 'm' | 'w' | '@' | '%' => 1.02,
        _ if c.is_ascii_lowercase() || c.is_ascii_digit() || c == ' ' => 0.62,
        _ if c.is_ascii() => 0.8,
        _ => 1.0,
    };
    text.chars().map(width).sum()
}
