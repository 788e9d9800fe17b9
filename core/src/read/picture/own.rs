//! Our own PNGs. In one of squares, the palette numbers each kind of tile, whatever the colours and sizes.
//! Any other names its grid.

use std::io::Cursor;

use super::grid::Grid;
use super::plane::Plane;
use super::ruling::Ruling;
use super::spots::Spots;
use crate::draw::picture::indexed::TEXT_SHADES;
use crate::draw::picture::raster;
use crate::draw::{THEMES, Tile};
use crate::maze::{GridKind, Point};

/// The keyword of the text chunk that names the grid.
pub(crate) const GRID_KEYWORD: &str = "mazehost grid";

/// The grid that a PNG says it shows.
pub(super) fn named_grid(bytes: &[u8]) -> Option<GridKind> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let mut texts = reader.info().uncompressed_latin1_text.iter();
    texts.find(|text| text.keyword == GRID_KEYWORD)?.text.parse().ok()
}

/// The colours that are not a title's.
fn tile_colours() -> usize {
    raster::palette(&THEMES[0]).len() / 3
}

/// The palette index of each pixel. The size must have been checked.
fn indexes(bytes: &[u8]) -> Option<Plane<u8>> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    let width = info.width as usize;
    let height = info.height as usize;
    let colours = info.palette.as_ref()?.len() / 3;
    let is_halved = (info.bit_depth, colours) == (png::BitDepth::Four, raster::STILL_COLOURS);
    let is_whole = info.bit_depth == png::BitDepth::Eight
        && [tile_colours(), tile_colours() + TEXT_SHADES].contains(&colours);
    let is_ours = info.color_type == png::ColorType::Indexed
        && (is_halved || is_whole)
        && !info.interlaced
        && info.exif_metadata.is_none();
    let mut plane = is_ours.then(|| Plane::filled(width, height, 0))?;
    for row in plane.values.chunks_mut(width) {
        let bytes = reader.next_row().ok()??.data();
        if is_halved {
            row.iter_mut().enumerate().for_each(|(x, index)| *index = bytes[x / 2] >> (4 - x % 2 * 4) & 15);
        } else {
            row.copy_from_slice(bytes);
        }
    }
    Some(plane)
}

pub(super) fn read(bytes: &[u8]) -> Option<(Grid, Spots)> {
    let mut picture = indexes(bytes)?;
    let tile_colours = tile_colours();
    // The rows of a title are set aside, and what is found is then moved down by as many.
    let banner = (0..picture.height).find(|&y| usize::from(picture.at(0, y)) < tile_colours)?;
    picture.values.drain(..banner * picture.width);
    picture.height -= banner;
    let margin =
        (0..picture.width.min(picture.height)).find(|&at| picture.at(at, at) != Tile::Floor.number());
    // An outline has no corner post to show the margin, so the usual sizes of a cell are tried too.
    let (mut grid, mut spots) = margin
        .into_iter()
        .flat_map(|margin| [2 * margin, 2 * margin + 1])
        .chain((4..=64).rev())
        .find_map(|cell| with_cells_of(cell, &picture))?;
    grid.rulings[1].start += banner as f64;
    spots.starts.iter_mut().chain(&mut spots.goals).for_each(|spot| spot.y += banner);
    Some((grid, spots))
}

fn with_cells_of(cell: usize, picture: &Plane<u8>) -> Option<(Grid, Spots)> {
    let margin = cell / 2;
    let [width, height] = [picture.width, picture.height].map(|len| len.saturating_sub(2 * margin));
    let wall = width
        .checked_rem(cell)
        .filter(|&wall| wall > 0 && wall == height % cell && width.min(height) > cell)?;
    let rulings @ [across, down] = [width, height].map(|len| Ruling {
        start: margin as f64,
        period: cell as f64,
        wall: wall as f64,
        count: len / cell * 2 + 1,
    });
    let edge = |tile: usize| margin + tile / 2 * cell + tile % 2 * wall;
    let is_wall = |x, y| picture.at(x, y) == Tile::Wall.number();
    let mut floor = Plane::filled(across.count, down.count, false);
    let mut spots = Spots::default();
    let mut walled = 0;
    for at in 0..floor.values.len() {
        let Point { x, y } = floor.point(at);
        let middle = Point { x: across.middle(x) as usize, y: down.middle(y) as usize };
        let is_floor = !is_wall(middle.x, middle.y);
        let corners = [(edge(x), edge(y)), (edge(x + 1) - 1, edge(y + 1) - 1)];
        if corners.into_iter().any(|(x, y)| is_wall(x, y) == is_floor) {
            return None;
        }
        walled += if is_floor { 0 } else { (edge(x + 1) - edge(x)) * (edge(y + 1) - edge(y)) };
        let index = picture.at(middle.x, middle.y);
        floor.values[at] = is_floor && index != Tile::Solid.number();
        spots.starts.extend((index == Tile::Entry.number()).then_some(middle));
        spots.goals.extend((index == Tile::Exit.number()).then_some(middle));
    }
    // Cells that are too large may fit as well, and leave walls unseen.
    let has_every_wall =
        picture.values.iter().map(|&index| usize::from(index == Tile::Wall.number())).sum::<usize>()
            == walled;
    (has_every_wall && spots.starts.len() == 1).then_some((Grid { rulings, floor, has_lines: true }, spots))
}
