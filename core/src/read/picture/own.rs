//! Reads our own PNGs. In a picture of squares, the palette index of a pixel says what kind of tile it is,
//! whatever the colours and sizes. A picture of any other grid names that grid in a text chunk.

use std::io::Cursor;

use super::axis::Axis;
use super::grid::PictureGrid;
use super::plane::Plane;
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

/// How many colours of the palette are for tiles. Any after those are the shades of a title.
fn tile_colours() -> usize {
    raster::palette(&THEMES[0]).len() / 3
}

/// The palette index of each pixel, or `None` if the PNG is not encoded as ours are. The caller must have
/// decoded the picture already, which checks that its size is within the limits.
fn indexes(bytes: &[u8]) -> Option<Plane<u8>> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    let width = info.width as usize;
    let height = info.height as usize;
    let colours = info.palette.as_ref()?.len() / 3;
    let has_4_bits = (info.bit_depth, colours) == (png::BitDepth::Four, raster::STILL_COLOURS);
    let has_8_bits = info.bit_depth == png::BitDepth::Eight
        && [tile_colours(), tile_colours() + TEXT_SHADES].contains(&colours);
    let is_ours = info.color_type == png::ColorType::Indexed
        && (has_4_bits || has_8_bits)
        && !info.interlaced
        && info.exif_metadata.is_none();
    let mut plane = is_ours.then(|| Plane::filled(width, height, 0))?;
    for row in plane.values.chunks_mut(width) {
        let bytes = reader.next_row().ok()??.data();
        if has_4_bits {
            row.iter_mut().enumerate().for_each(|(x, index)| *index = bytes[x / 2] >> (4 - x % 2 * 4) & 15);
        } else {
            row.copy_from_slice(bytes);
        }
    }
    Some(plane)
}

/// Returns `None` unless `bytes` are one of our own pictures of squares.
pub(super) fn read(bytes: &[u8]) -> Option<(PictureGrid, Spots)> {
    let mut picture = indexes(bytes)?;
    let tile_colours = tile_colours();
    // The rows of a title are set aside, and what is found is then moved down by as many.
    let banner = (0..picture.height).find(|&y| usize::from(picture.at(0, y)) < tile_colours)?;
    picture.values.drain(..banner * picture.width);
    picture.height -= banner;
    let margin =
        (0..picture.width.min(picture.height)).find(|&at| picture.at(at, at) != Tile::Floor.number());
    // The margin is half a cell wide, and ends at the corner post. A maze in an outline has no such post, so
    // the usual sizes of a cell are tried too.
    let (mut grid, mut spots) = margin
        .into_iter()
        .flat_map(|margin| [2 * margin, 2 * margin + 1])
        .chain((4..=64).rev())
        .find_map(|cell| with_cells_of(cell, &picture))?;
    grid.axes[1].start += banner as f64;
    spots.starts.iter_mut().chain(&mut spots.goals).for_each(|spot| spot.y += banner);
    Some((grid, spots))
}

/// Reads the picture as cells that lie `cell` pixels apart, or returns `None` if it doesn't fit those
/// exactly.
fn with_cells_of(cell: usize, picture: &Plane<u8>) -> Option<(PictureGrid, Spots)> {
    let margin = cell / 2;
    let [width, height] = [picture.width, picture.height].map(|len| len.saturating_sub(2 * margin));
    let wall = width
        .checked_rem(cell)
        .filter(|&wall| wall > 0 && wall == height % cell && width.min(height) > cell)?;
    let axes @ [across, down] = [width, height].map(|len| Axis {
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
    (has_every_wall && spots.starts.len() == 1)
        .then_some((PictureGrid { axes, floor, has_lines: true }, spots))
}
