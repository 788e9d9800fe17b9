//! A contact sheet: mazes of one size side by side, each under its label.

use std::io::{self, Write};

use super::format::Format;
use super::png;
use crate::draw::Style;
use crate::draw::picture::Metrics;
use crate::draw::picture::caption::LABEL_BAND;
use crate::draw::picture::font::Fonts;
use crate::draw::picture::poster::Poster;
use crate::formats::OutputFormat;
use crate::maze::{AnyMaze, Tiling};
use crate::problem::{Problem, Result};

/// The longer side of one maze, in pixels.
const ROOM: usize = 400;
/// The least width of one maze's panel, in pixels, so that its label has room.
const NARROWEST: usize = 220;
const MOST_PIXELS: usize = 1 << 27;

/// Mazes of one size side by side, each under its label.
#[doc(hidden)]
pub struct Sheet<'a> {
    /// A format that can't show several mazes in one picture is written as PNG.
    format: Format,
    style: &'a Style,
    metrics: Metrics,
    columns: usize,
    panels: Vec<(String, AnyMaze)>,
}

impl<'a> Sheet<'a> {
    /// An empty sheet with room for `count` mazes, to be written as SVG, PDF or else PNG.
    ///
    /// # Errors
    ///
    /// If it would be too large, the style leaves no room in a cell, or its font won't do.
    pub fn new(
        format: Format,
        grid: impl Into<Tiling>,
        count: usize,
        style: &'a Style,
    ) -> Result<Self, Problem> {
        let columns = if count <= 3 { count.max(1) } else { (count as f64).sqrt().ceil() as usize };
        // An SVG leaves the font to its reader.
        if format.0 != OutputFormat::Svg {
            Fonts::of(style)?;
        }
        let tiling = grid.into();
        let metrics = Metrics::new(tiling, style, ROOM * tiling.floor_count().min(2))?;
        let sheet = Self { format, style, metrics, columns, panels: Vec::new() };
        let (width, height) = sheet.size_for(count);
        if width.saturating_mul(height) > MOST_PIXELS {
            return Err(Problem::past_limit(format!(
                "a sheet of {width}x{height} pixels is past the limit of 2^27"
            ))
            .remedy("choose a smaller size, or fewer algorithms"));
        }
        Ok(sheet)
    }

    /// Adds a maze of the sheet's size.
    pub fn add(&mut self, label: &str, maze: impl Into<AnyMaze>) {
        self.panels.push((label.into(), maze.into()));
    }

    fn panel_size(&self) -> (usize, usize) {
        let (width, height) = self.metrics.pixels();
        (width.max(NARROWEST), height + LABEL_BAND)
    }

    fn size_for(&self, count: usize) -> (usize, usize) {
        let (width, height) = self.panel_size();
        (width * self.columns, height * count.div_ceil(self.columns))
    }

    /// Writes the sheet.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = self.panel_size();
        let mut poster = Poster::blank(self.style, self.metrics, self.size_for(self.panels.len()));
        for (at, (label, maze)) in self.panels.iter().enumerate() {
            let corner = (at % self.columns * width, at / self.columns * height + LABEL_BAND);
            poster.add(maze, corner, label, width);
        }
        let write_poster = self.format.writer().write_poster.unwrap_or(png::write_poster);
        write_poster(&poster, out)
    }
}
