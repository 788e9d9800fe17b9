//! A contact sheet: mazes of one size side by side, each under its label.

use std::convert::Infallible;
use std::io::{self, Write};

use embedded_graphics::mono_font::{MonoTextStyle, iso_8859_1::FONT_10X20};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size as Extent};
use embedded_graphics::text::Text;

use super::{Format, pdf, png, svg};
use crate::draw::canvas::{Canvas, Ink, Shifted, rectangle, text_size};
use crate::draw::font::Fonts;
use crate::draw::poster::draw_maze;
use crate::draw::{Metrics, Style, Tile, raster};
use crate::maze::{AnyMaze, Tiling};
use crate::problem::{Problem, Result};

/// All in pixels: the longer side of one maze, the band for its label, and the least width of both.
const ROOM: usize = 400;
const LABEL: usize = 26;
const NARROWEST: usize = 220;
const MOST_PIXELS: usize = 1 << 27;

/// Mazes of one size side by side, each under its label.
pub struct Sheet<'a> {
    /// `png`, `svg` or `pdf`.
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
        if format.0.name != "svg" {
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
        (width.max(NARROWEST), height + LABEL)
    }

    fn size_for(&self, count: usize) -> (usize, usize) {
        let (width, height) = self.panel_size();
        (width * self.columns, height * count.div_ceil(self.columns))
    }

    /// Each label and maze, with the top left corner of the maze.
    fn placed(&self) -> impl Iterator<Item = (&str, &AnyMaze, (usize, usize))> {
        let (width, height) = self.panel_size();
        let corner = move |at: usize| (at % self.columns * width, at / self.columns * height + LABEL);
        self.panels.iter().enumerate().map(move |(at, (label, maze))| (label.as_str(), maze, corner(at)))
    }

    /// Writes the sheet.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = self.size_for(self.panels.len());
        let frame = ((0.0, 0.0), (width as f64, height as f64));
        let title = self.style.title.as_deref();
        match self.format.0.name {
            "svg" => svg::document(frame, title, out, |canvas| self.draw(canvas, frame.1)),
            "pdf" => pdf::document(frame, self.style, out, |canvas| self.draw(canvas, frame.1)),
            _ if !self.metrics.tiling.is_square() => {
                png::document(frame, self.metrics.tiling, self.style, out, |canvas| {
                    self.draw(canvas, frame.1)
                })
            }
            _ => png::encode((width, height), self.style, out, |out| {
                out.write_all(&self.paint(width, height)?.pixels)
            }),
        }
    }

    fn draw(&self, canvas: &mut dyn Canvas, extent: (f64, f64)) -> io::Result<()> {
        let theme = &self.style.theme;
        let margin = self.metrics.margin as f64;
        canvas.path("background", Ink::Fill(theme.background), &[rectangle((0.0, 0.0), extent)])?;
        self.placed().try_for_each(|(label, maze, (left, top))| {
            let mut panel = Shifted(&mut *canvas, (left as f64, top as f64));
            let size = text_size(label, self.panel_size().0 as f64 - margin, 17.0);
            panel.text(label, theme.wall, (margin, -3.0), size)?;
            draw_maze(&mut panel, maze, self.style, self.metrics)
        })
    }

    fn paint(&self, width: usize, height: usize) -> io::Result<Bitmap> {
        let mut bitmap = Bitmap { width, pixels: vec![Tile::Floor.number(); width * height] };
        for (label, maze, (left, top)) in self.placed() {
            let mut start = top * width + left;
            raster::paint(&self.style.tiles(maze), self.metrics, |row| {
                bitmap.pixels[start..][..row.len()].copy_from_slice(row);
                start += width;
                Ok(())
            })?;
            let baseline = Point::new((left + self.metrics.margin) as i32, top as i32 - 5);
            let Ok(_) = Text::new(label, baseline, MonoTextStyle::new(&FONT_10X20, BinaryColor::On))
                .draw(&mut bitmap);
        }
        Ok(bitmap)
    }
}

/// Indexed pixels, on which text is drawn in the colour of walls.
struct Bitmap {
    width: usize,
    pixels: Vec<u8>,
}

impl OriginDimensions for Bitmap {
    fn size(&self) -> Extent {
        Extent::new(self.width as u32, (self.pixels.len() / self.width) as u32)
    }
}

impl DrawTarget for Bitmap {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, dots: I) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, _) in dots.into_iter().filter(|dot| (dot.0.x as usize) < self.width) {
            if let Some(pixel) = self.pixels.get_mut(y as usize * self.width + x as usize) {
                *pixel = Tile::Wall.number();
            }
        }
        Ok(())
    }
}
