//! A poster as rows of pixels, for the formats that hold those. Only this chooses how they are painted:
//! plain squares straight from their tiles, and every other grid as its scene, with smooth edges.

use std::io::{self, Write};

use super::font::Fonts;
use super::indexed::Indexed;
use super::poster::Poster;
use super::raster;
use super::scene::Moment;
use super::smooth::{BlendPalette, Painting, Survey};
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
    /// Any other grid, or a poster with clip art. It is painted in full colour, unless it is a film.
    Smooth(Fonts, Option<Box<Film>>),
}

/// The frames of an animation with smooth edges. Each is painted only where it differs from the last.
struct Film {
    palette: BlendPalette,
    last_survey: Option<Survey>,
    /// The index of each pixel of the last frame.
    pixels: Vec<u8>,
}

impl Film {
    fn paint(&mut self, poster: &Poster, fonts: &Fonts, moment: Option<Moment>) -> io::Result<&[u8]> {
        let mut survey = Survey::new(poster.frame());
        poster.draw_at(&mut survey, moment)?;
        let changes = survey.changes_since(self.last_survey.as_ref());
        self.last_survey = Some(survey);

        let mut painting = Painting::new(poster.frame(), fonts).limited_to(changes);
        let (width, height) = painting.size();
        self.pixels.resize(width * height, 0);
        poster.draw_at(&mut painting, moment)?;
        painting.paint_changes(poster.style.theme.background, |x, y, run| {
            self.palette.index(run, &mut self.pixels[y * width + x..]);
        })?;
        Ok(&self.pixels)
    }
}

impl<'a> Painter<'a> {
    /// A painter of a still picture, in whichever [format](Self::pixel_format) suits it.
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
            let film = smooth_palette
                .map(|palette| Box::new(Film { palette, last_survey: None, pixels: Vec::new() }));
            Method::Smooth(Fonts::of(poster.style).map_err(io::Error::other)?, film)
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
            Method::Smooth(_, Some(film)) => PixelFormat::EightBit(film.palette.bytes()),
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
            Method::Smooth(fonts, Some(film)) => out.write_all(film.paint(self.poster, fonts, moment)?),
            Method::Smooth(fonts, None) => {
                let mut painting = Painting::new(self.poster.frame(), fonts);
                self.poster.draw_at(&mut painting, moment)?;
                painting.paint(style.theme.background, |row| out.write_all(row.as_flattened()))
            }
        }
    }
}

#[cfg(all(test, feature = "bundled"))]
mod tests {
    use super::*;
    use crate::draw::{Tiles, Timeline};
    use crate::maze::{GridKind, Maze};

    #[test]
    fn a_frame_that_is_painted_where_it_changed_looks_like_one_that_is_painted_whole() {
        let style = Style { title: Some("A film".into()), cell_size: Some(14), ..Style::default() };
        for &grid in GridKind::ALL.iter().filter(|&&grid| grid != GridKind::default()) {
            let builder = Maze::builder().grid(grid).size(6, 5).rings(3).floors(2).algorithm("wilson");
            let maze = builder.factory().unwrap().make_recorded(1, 10_000).unwrap();
            let poster = Poster::of_maze(&maze, &style, 720).unwrap();
            let mut running = Painter::for_animation(&poster).unwrap();
            let palette = running.pixel_format().palette().to_vec();
            let mut tiles = Tiles::at_start(&maze);
            for steps in Timeline::new(&maze, style.solver).steps.chunks(12) {
                for &step in steps {
                    tiles.apply(step);
                }
                let [changed, whole] =
                    [&mut running, &mut Painter::for_animation(&poster).unwrap()].map(|painter| {
                        let mut pixels = Vec::new();
                        painter.paint(Some(Moment { tiles: &tiles, route: &[] }), &mut pixels).unwrap();
                        pixels
                    });
                let green = |index: &u8| palette[3 * usize::from(*index) + 1];
                let worst = changed.iter().zip(&whole).map(|(a, b)| green(a).abs_diff(green(b))).max();
                // Lines that are joined in another way differ a little along their edges.
                assert!(worst < Some(80), "{grid}: {worst:?}");
            }
        }
    }
}
