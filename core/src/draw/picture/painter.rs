//! A poster as rows of pixels, for the formats that hold those. Only this chooses how they are painted:
//! plain squares straight from their tiles, and every other grid as its scene, with smooth edges.

use std::io::{self, Write};

use super::font::Fonts;
use super::indexed::Indexed;
use super::poster::Poster;
use super::raster;
use super::scene::Moment;
use super::smooth::{BlendPalette, Painting};
use crate::draw::Style;
use crate::maze::{AnyMaze, Tiling, Walls};

/// Whether this picture is painted straight from its tiles, which is quick enough for far larger ones.
pub(crate) fn is_quick_to_paint(tiling: Tiling, style: &Style) -> bool {
    tiling.look().walls == Walls::Lattice && !style.has_clip_art()
}

/// What the bytes of a row stand for. A palette has red, green and blue for each index.
pub(crate) enum PixelFormat {
    /// Each byte holds the indexes of two pixels.
    FourBit(Vec<u8>),
    /// Each byte is the index of one pixel.
    EightBit(Vec<u8>),
    /// Each pixel is three bytes.
    Full,
}

impl PixelFormat {
    /// The palette, which is empty for full colour.
    pub fn palette(&self) -> &[u8] {
        match self {
            Self::FourBit(palette) | Self::EightBit(palette) => palette,
            Self::Full => &[],
        }
    }
}

pub(crate) struct Painter<'a> {
    poster: &'a Poster<'a>,
    method: Method<'a>,
}

enum Method<'a> {
    /// One maze of squares with no heat, text or items, which takes only a dozen colours.
    FewColours(&'a AnyMaze),
    /// Any other poster of squares.
    Indexed(Box<Indexed<'a>>),
    /// Any other grid, or a poster with clip art. It is painted in full colour, unless there is a palette.
    Smooth(Fonts, Option<BlendPalette>),
}

impl<'a> Painter<'a> {
    /// A painter of a still picture, in whichever [format](Self::pixel_format) suit it.
    pub fn for_still(poster: &'a Poster<'a>) -> io::Result<Self> {
        let has_few_colours = !poster.style.heatmap && !poster.has_text() && !poster.has_items();
        match &poster.panels[..] {
            [only] if has_few_colours && is_quick_to_paint(poster.metrics.tiling, poster.style) => {
                Ok(Self { poster, method: Method::FewColours(only.maze) })
            }
            _ => Self::new(poster, None),
        }
    }

    /// A painter of the frames of an animation, which are always in [eight bits](PixelFormat::EightBit).
    pub fn for_animation(poster: &'a Poster<'a>) -> io::Result<Self> {
        Self::new(poster, Some(BlendPalette::new(poster.style, poster.has_items())))
    }

    fn new(poster: &'a Poster<'a>, smooth_palette: Option<BlendPalette>) -> io::Result<Self> {
        let method = if is_quick_to_paint(poster.metrics.tiling, poster.style) {
            Method::Indexed(Box::new(Indexed::new(poster)?))
        } else {
            Method::Smooth(Fonts::of(poster.style).map_err(io::Error::other)?, smooth_palette)
        };
        Ok(Self { poster, method })
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> (usize, usize) {
        match &self.method {
            Method::FewColours(_) => self.poster.size,
            Method::Indexed(indexed) => indexed.size(),
            Method::Smooth(fonts, _) => Painting::new(self.poster.frame(), fonts).size(),
        }
    }

    pub fn pixel_format(&self) -> PixelFormat {
        match &self.method {
            Method::FewColours(_) => PixelFormat::FourBit(raster::still_palette(&self.poster.style.theme)),
            Method::Indexed(indexed) => PixelFormat::EightBit(indexed.palette.clone()),
            Method::Smooth(_, Some(palette)) => PixelFormat::EightBit(palette.bytes()),
            Method::Smooth(_, None) => PixelFormat::Full,
        }
    }

    /// Writes each row of the picture, top to bottom: of one `moment` of an animation, or else finished.
    pub fn paint(&mut self, moment: Option<Moment>, out: &mut dyn Write) -> io::Result<()> {
        let Poster { style, metrics, .. } = *self.poster;
        match &mut self.method {
            Method::FewColours(maze) => {
                raster::paint_still(&style.tiles(maze), metrics, |row| out.write_all(row))
            }
            Method::Indexed(indexed) => indexed.paint(moment.map(|moment| moment.tiles), out),
            Method::Smooth(fonts, palette) => {
                let mut painting = Painting::new(self.poster.frame(), fonts);
                self.poster.draw_at(&mut painting, moment)?;
                let mut indexes = Vec::new();
                painting.paint(style.theme.background, |row| {
                    let Some(palette) = palette else { return out.write_all(row.as_flattened()) };
                    indexes.clear();
                    palette.index(row, &mut indexes);
                    out.write_all(&indexes)
                })
            }
        }
    }
}
