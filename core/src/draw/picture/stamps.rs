//! The emblems of items, stamped on the rows of the [raster](super::raster) as those go by.
//!
//! A stamp is what the scene draws in one cell. It covers no wall and uses no index that a reader looks for,
//! so the picture stays as quick to paint and as exact to read back as one with no items.

use std::collections::HashMap;
use std::io;
use std::rc::Rc;

use super::font::Fonts;
use super::scene::{AlsoInCell, Spot};
use super::smooth::{BlendPalette, Painting};
use super::{Metrics, raster};
use crate::draw::{Emblem, Theme, Tile, Tiles};
use crate::maze::{AnyMaze, tile_of};

/// The most pixels of stamps that are kept for use in other cells.
const MOST_KEPT: usize = 1 << 22;
/// The tiles by which a reader knows the maze.
const TELLING: [Tile; 4] = [Tile::Wall, Tile::Solid, Tile::Entry, Tile::Exit];

/// The pixels of one cell, row by row. Each is red, green and blue, already weighted by the opacity after them.
type Stamp = Rc<[[u8; 4]]>;

pub(super) struct Stamper<'a> {
    theme: &'a Theme,
    metrics: Metrics,
    fonts: Fonts,
    palette: BlendPalette,
    kept: HashMap<(Vec<Emblem>, AlsoInCell), Stamp>,
}

impl<'a> Stamper<'a> {
    /// Adds the colours of items to `palette`, which holds those of the raster and of text.
    pub fn new(theme: &'a Theme, metrics: Metrics, fonts: Fonts, palette: &mut Vec<u8>) -> Self {
        let barred = TELLING.map(Tile::number).into();
        let blends = BlendPalette::after(palette, theme, barred);
        *palette = blends.bytes();
        Self { theme, metrics, fonts, palette: blends, kept: HashMap::new() }
    }

    /// As [`raster::paint`], with the emblems of `maze` if `tiles` show them.
    pub fn paint(
        &mut self,
        maze: &AnyMaze,
        tiles: &Tiles,
        mut put: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let metrics = self.metrics;
        let side = metrics.inside();
        let emblems = if tiles.shows_items() { Emblem::by_cell(maze) } else { Vec::new() };
        let mut rows_of_cells = emblems.chunk_by(|(one, _), (other, _)| one.y == other.y).peekable();
        // The stamps of the current row of cells, each with its columns of pixels.
        let mut stamps = Vec::new();
        let mut stamped = Vec::new();
        let mut next_y: usize = 0;
        raster::paint(tiles, metrics, |row| {
            let y = next_y;
            next_y += 1;
            let Some(&cells) = rows_of_cells.peek() else { return put(row) };
            let Some(line) = y.checked_sub(metrics.span(tile_of(cells[0].0).y).start) else {
                return put(row);
            };
            if line == 0 {
                stamps.clear();
                for (cell, emblems) in cells {
                    let stamp = self.stamp(emblems, AlsoInCell::of(*cell, tiles))?;
                    stamps.push((metrics.span(tile_of(*cell).x), stamp));
                }
            }
            if line + 1 == side {
                rows_of_cells.next();
            }
            row.clone_into(&mut stamped);
            for (columns, stamp) in &stamps {
                self.press(&stamp[line * side..][..side], &mut stamped[columns.clone()], line == side / 2);
            }
            put(&stamped)
        })
    }

    fn stamp(&mut self, emblems: &[Emblem], also_in_cell: AlsoInCell) -> io::Result<Stamp> {
        let look = (emblems.to_vec(), also_in_cell);
        if let Some(stamp) = self.kept.get(&look) {
            return Ok(stamp.clone());
        }
        let side = self.metrics.inside() as f64;
        let mut painting = Painting::new(((0.0, 0.0), (side, side)), &self.fonts);
        Spot { centre: (side / 2.0, side / 2.0), side, also_in_cell }.draw(
            &mut painting,
            emblems,
            self.theme,
        )?;
        let stamp = Stamp::from(painting.on_glass()?);
        if self.kept.len() * stamp.len() > MOST_KEPT {
            self.kept.clear();
        }
        self.kept.insert(look, stamp.clone());
        Ok(stamp)
    }

    /// Lays one line of a stamp on the `pixels` of its cell.
    fn press(&mut self, line: &[[u8; 4]], pixels: &mut [u8], is_middle_line: bool) {
        let last = pixels.len() - 1;
        for (x, (pixel, &[red, green, blue, opacity])) in pixels.iter_mut().zip(line).enumerate() {
            // A reader looks at the middle of a cell, and counts every pixel of wall.
            let is_middle = is_middle_line && x == last.div_ceil(2);
            let is_telling = TELLING.iter().any(|tile| tile.number() == *pixel);
            if opacity == 0 || *pixel == Tile::Wall.number() || (is_middle && is_telling) {
                continue;
            }
            let under = self.palette.colour(*pixel).0;
            let showing = |channel: usize| u16::from(under[channel]) * u16::from(u8::MAX - opacity) / 255;
            let own = [red, green, blue];
            *pixel =
                self.palette.nearest(std::array::from_fn(|at| own[at].saturating_add(showing(at) as u8)));
        }
    }
}
