//! Reads our own PNGs of squares. The palette index of a pixel says what kind of tile it is,
//! whatever the colours and sizes.

use std::io::Cursor;
use std::ops::RangeInclusive;

use super::axis::Axis;
use super::grid::Grid;
use super::plane::Plane;
use super::reading::{Layout, Reading};
use crate::draw::picture::indexed::TEXT_SHADES;
use crate::draw::picture::raster;
use crate::draw::{THEMES, Tile};
use crate::maze::Point;
use crate::read::PicturedItems;

/// The sizes of a cell, in pixels, that are tried if the margin does not give it.
const USUAL_CELLS: RangeInclusive<usize> = 4..=64;

/// How many colours of the palette are for tiles. Any after those are the shades of a title, and of items.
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
    // Many programs write palettes of this length, so the file must also say that it has items.
    let has_item_colours =
        colours == usize::from(Tile::Room.number()) + 1 && PicturedItems::in_picture(bytes).is_some();
    let has_8_bits = info.bit_depth == png::BitDepth::Eight
        && ([tile_colours(), tile_colours() + TEXT_SHADES].contains(&colours) || has_item_colours);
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
pub(super) fn read(bytes: &[u8]) -> Option<Reading> {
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
    margin
        .into_iter()
        .flat_map(|margin| [2 * margin, 2 * margin + 1])
        .chain(USUAL_CELLS.rev())
        .find_map(|cell| with_cells_of(cell, &picture, banner))
}

/// Reads the picture as cells that lie `cell` pixels apart, or returns `None` if it doesn't fit those
/// exactly. `banner` rows have been cut off its top.
fn with_cells_of(cell: usize, picture: &Plane<u8>, banner: usize) -> Option<Reading> {
    let margin = cell / 2;
    let [width, height] = [picture.width, picture.height].map(|len| len.saturating_sub(2 * margin));
    let wall = width
        .checked_rem(cell)
        .filter(|&wall| wall > 0 && wall == height % cell && width.min(height) > cell)?;
    let [across, down] = [width, height].map(|len| Axis {
        start: margin as f64,
        period: cell as f64,
        wall: wall as f64,
        count: len / cell * 2 + 1,
    });
    let edge = |tile: usize| margin + tile / 2 * cell + tile % 2 * wall;
    let is_wall = |x, y| picture.at(x, y) == Tile::Wall.number();
    let mut floor = Plane::filled(across.count, down.count, false);
    let mut starts = Vec::new();
    let mut goals = Vec::new();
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
        starts.extend((index == Tile::Entry.number()).then_some(Point { x, y }));
        goals.extend((index == Tile::Exit.number()).then_some(Point { x, y }));
    }
    // Cells that are too large may fit as well, and leave walls unseen.
    let has_every_wall =
        picture.values.iter().map(|&index| usize::from(index == Tile::Wall.number())).sum::<usize>()
            == walled;
    let down = Axis { start: down.start + banner as f64, ..down };
    let grid = Grid { axes: [across, down], has_lines: true };
    (has_every_wall && starts.len() == 1).then(|| Reading {
        starts,
        goals,
        ..Reading::new(Layout::Grid(grid), floor)
    })
}
