//! The title of an indexed picture, as rows that go above the maze.

use std::io;

use super::Painting;
use crate::draw::canvas::{Canvas, text_size};
use crate::draw::font::Fonts;
use crate::draw::{Metrics, Rgb, Style, raster};

/// The shades from the background to the ink. They follow the tiles in the palette, and a banner
/// uses no other index, so a reader can tell where the maze begins.
pub(crate) const BANNER_SHADES: usize = 8;
/// In pixels. A title grows no further with its picture.
const WIDEST: usize = 4096;

/// It has no rows unless there is a title.
pub(crate) struct Banner {
    /// That of the whole picture.
    pub palette: Vec<u8>,
    /// They end where the text does, and are blank from there on.
    rows: Vec<Vec<u8>>,
    blank: Vec<u8>,
}

impl Banner {
    pub fn new(style: &Style, metrics: Metrics) -> io::Result<Self> {
        let theme = &style.theme;
        let width = metrics.pixels().0;
        let mut palette = raster::palette(theme);
        let mut rows = Vec::new();
        let Some(title) = &style.title else { return Ok(Self { palette, rows, blank: Vec::new() }) };
        let first = palette.len() / 3;
        let last = BANNER_SHADES - 1;
        palette.extend((0..=last).flat_map(|at| theme.background.mix(theme.wall, at as f32 / last as f32).0));

        let fonts = Fonts::of(style).map_err(io::Error::other)?;
        let room = (width - 2 * metrics.margin).min(WIDEST) as f64;
        let size = text_size(title, room, (room / 20.0).max(14.0)).min(room / fonts.width(title, 1.0));
        let extent = (room + 2.0 * metrics.margin as f64, (size * 1.7).ceil().max(1.0));
        let mut painting = Painting::new(((0.0, 0.0), extent), &fonts);
        painting.text(title, Rgb([u8::MAX; 3]), (metrics.margin as f64, 1.4 * size), size)?;
        painting.paint(Rgb([0; 3]), |row| {
            let index = |pixel: &[u8; 3]| (first + (usize::from(pixel[0]) * last + 127) / 255) as u8;
            rows.push(row.iter().map(index).collect());
            Ok(())
        })?;
        Ok(Self { palette, rows, blank: vec![first as u8; width] })
    }

    /// The size of a picture of `size` with this above it.
    pub fn above(&self, (width, height): (usize, usize)) -> (usize, usize) {
        (width, height + self.rows.len())
    }

    pub fn write(&self, pixels: &mut dyn io::Write) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| {
            pixels.write_all(row)?;
            pixels.write_all(&self.blank[row.len()..])
        })
    }
}
