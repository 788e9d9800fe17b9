//! A poster of squares as indexed pixels: the [raster](super::raster) of each maze, its items and its captions.

use std::io::{self, Write};

use super::caption::Caption;
use super::font::Fonts;
use super::poster::{Panel, Poster};
use super::raster;
use super::smooth::Painting;
use super::stamps::Stamper;
use crate::draw::{Rgb, Tile, Tiles};
use crate::maze::AnyMaze;

/// The shades of text, from the background to the ink. They follow the tiles in the palette. The rows of
/// a title use no other index, so a reader can tell where the maze begins.
pub(crate) const TEXT_SHADES: usize = 8;

pub(super) struct Indexed<'a> {
    poster: &'a Poster<'a>,
    /// Red, green and blue for each index.
    pub palette: Vec<u8>,
    /// The index of the palest shade of text, which is the colour of the background.
    first_shade: u8,
    /// The rows of the title. They may be shorter than those of the picture.
    title: Vec<Vec<u8>>,
    labels: Vec<PaintedLabel>,
    /// It is there only if some maze has items.
    stamper: Option<Stamper<'a>>,
}

/// The band of one panel's label, and the pixel at its top left.
struct PaintedLabel {
    left: usize,
    top: usize,
    rows: Vec<Vec<u8>>,
}

impl<'a> Indexed<'a> {
    pub fn new(poster: &'a Poster<'a>) -> io::Result<Self> {
        let theme = &poster.style.theme;
        let palette = raster::palette(theme);
        let first_shade = (palette.len() / 3) as u8;
        let mut indexed =
            Self { poster, palette, first_shade, title: Vec::new(), labels: Vec::new(), stamper: None };
        if !poster.has_text() && !poster.has_items() {
            return Ok(indexed);
        }
        let shade = |at: usize| theme.background.mix(theme.wall, at as f32 / (TEXT_SHADES - 1) as f32);
        indexed.palette.extend((0..TEXT_SHADES).flat_map(|at| shade(at).0));
        let fonts = Fonts::of(poster.style).map_err(io::Error::other)?;
        if let Some(title) = poster.title {
            indexed.title = indexed.rows_of(title.for_rows(&fonts), &fonts)?;
        }
        for &Panel { corner: (x, y), label, .. } in &poster.panels {
            if let Some(label) = label {
                let rows = indexed.rows_of(label, &fonts)?;
                indexed.labels.push(PaintedLabel { left: x, top: y - rows.len(), rows });
            }
        }
        if poster.has_items() {
            indexed.stamper = Some(Stamper::new(theme, poster.metrics, fonts, &mut indexed.palette));
        }
        Ok(indexed)
    }

    /// The band of `caption`, in the shades of text.
    fn rows_of(&self, caption: Caption, fonts: &Fonts) -> io::Result<Vec<Vec<u8>>> {
        let mut painting = Painting::new(((0.0, -caption.band), (caption.width(), caption.band)), fonts);
        // It is painted white on black, so that any channel of a pixel tells how much of it is ink.
        caption.draw(&mut painting, Rgb([u8::MAX; 3]))?;
        let index = |&[ink, ..]: &[u8; 3]| {
            self.first_shade + ((usize::from(ink) * (TEXT_SHADES - 1) + 127) / 255) as u8
        };
        let mut rows = Vec::new();
        painting.paint(Rgb([0; 3]), |row| {
            rows.push(row.iter().map(index).collect());
            Ok(())
        })?;
        Ok(rows)
    }

    pub fn size(&self) -> (usize, usize) {
        let (width, height) = self.poster.size;
        (width, height + self.title.len())
    }

    /// Writes each row, top to bottom. `moment` is the tiles to show in place of the only maze's own.
    pub fn paint(&mut self, moment: Option<&Tiles>, out: &mut dyn Write) -> io::Result<()> {
        let poster = self.poster;
        let Poster { style, size: (width, _), .. } = *poster;
        for row in &self.title {
            out.write_all(row)?;
            out.write_all(&vec![self.first_shade; width - row.len()])?;
        }
        // One maze may be huge, so its rows are written as they are painted.
        match (moment, &poster.panels[..]) {
            (Some(tiles), [only]) => self.paint_maze(only.maze, tiles, |row| out.write_all(row)),
            (None, [Panel { maze, label: None, .. }]) => {
                self.paint_maze(maze, &style.pictured_tiles(maze), |row| out.write_all(row))
            }
            _ => out.write_all(&self.side_by_side()?),
        }
    }

    fn paint_maze(
        &mut self,
        maze: &AnyMaze,
        tiles: &Tiles,
        put: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        match &mut self.stamper {
            Some(stamper) => stamper.paint(maze, tiles, put),
            None => raster::paint(tiles, self.poster.metrics, put),
        }
    }

    /// All the pixels of a poster of labelled mazes.
    fn side_by_side(&mut self) -> io::Result<Vec<u8>> {
        let Poster { style, size: (width, height), .. } = *self.poster;
        let mut pixels = vec![Tile::Floor.number(); width * height];
        for &Panel { maze, corner: (left, top), .. } in &self.poster.panels {
            let mut start = top * width + left;
            self.paint_maze(maze, &style.pictured_tiles(maze), |row| {
                pixels[start..][..row.len()].copy_from_slice(row);
                start += width;
                Ok(())
            })?;
        }
        for PaintedLabel { left, top, rows } in &self.labels {
            for (line, row) in pixels.chunks_mut(width).skip(*top).zip(rows) {
                for (pixel, &shade) in line[*left..].iter_mut().zip(row) {
                    if shade != self.first_shade {
                        *pixel = shade;
                    }
                }
            }
        }
        Ok(pixels)
    }
}
