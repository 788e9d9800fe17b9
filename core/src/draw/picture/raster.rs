//! A maze of squares as rows of indexed pixels, straight from its tiles.
//!
//! Painting the [scene](super::scene) would give much the same picture. This is many times as quick, and
//! every wall lies on whole pixels, so that the picture can be read back exactly.

use std::io;

use super::Metrics;
use super::metrics::MarkSizes;
use crate::draw::{Rgb, Theme, Tile, Tiles};
use crate::maze::{Direction, Sides};

/// The shades from the background to the entry or the exit, which smooth their edges.
const RIM_SHADES: usize = 4;
const MARKS: [Tile; 2] = [Tile::Entry, Tile::Exit];
/// A cell with fewer pixels across than this can't show a disc or a diamond, so a mark fills it.
const SMALLEST_SHAPE: usize = 3;

/// Red, green and blue for each index that [`paint`] uses.
pub(crate) fn palette(theme: &Theme) -> Vec<u8> {
    Tile::all().map(|tile| tile.colour(theme)).chain(rims(theme)).flat_map(|colour| colour.0).collect()
}

fn rims(theme: &Theme) -> impl Iterator<Item = Rgb> {
    MARKS.into_iter().flat_map(move |mark| {
        (1..RIM_SHADES)
            .map(move |shade| theme.background.mix(mark.colour(theme), shade as f32 / RIM_SHADES as f32))
    })
}

/// The first tiles, which are all that a picture with no heat and no animation has.
const STILL_TILES: [Tile; 6] = [Tile::Floor, Tile::Wall, Tile::Solid, Tile::Path, Tile::Entry, Tile::Exit];
const RIMS: usize = MARKS.len() * (RIM_SHADES - 1);
/// The colours of a still picture with no heat. They are few enough for four bits.
pub(crate) const STILL_COLOURS: usize = STILL_TILES.len() + RIMS;

/// The part of the [`palette`] that [`paint_still`] uses.
pub(crate) fn still_palette(theme: &Theme) -> Vec<u8> {
    STILL_TILES.iter().map(|tile| tile.colour(theme)).chain(rims(theme)).flat_map(|colour| colour.0).collect()
}

/// As [`paint`], for tiles with no heat, with two pixels in a byte.
pub(crate) fn paint_still(
    tiles: &Tiles,
    metrics: Metrics,
    mut put: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    // The still palette lacks the tiles between its own and the rims, so the indexes of the rims move down.
    let skipped = (Tile::all().count() - STILL_TILES.len()) as u8;
    let short = |index: u8| if index < skipped { index } else { index - skipped };
    // Most rows repeat the last one, and need not be packed again.
    let mut last = Vec::new();
    let mut packed = Vec::new();
    paint(tiles, metrics, |row| {
        if last != row {
            row.clone_into(&mut last);
            let (pairs, odd) = row.as_chunks();
            packed.clear();
            packed.extend(pairs.iter().map(|&[left, right]| short(left) << 4 | short(right)));
            packed.extend(odd.iter().map(|&left| short(left) << 4));
        }
        put(&packed)
    })
}

/// A tile that is not of one colour, as a mark or the path is drawn on its ground.
#[derive(Clone, Copy)]
struct Overlay {
    /// Its column in the lattice.
    x: usize,
    mark: Option<Tile>,
    /// The sides that the path crosses.
    path: Sides,
}

/// Hands `put` each row of pixels, top to bottom.
pub(crate) fn paint(
    tiles: &Tiles,
    metrics: Metrics,
    mut put: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let (tiles_across, tiles_down) = tiles.lattice();
    let (pixels_across, _) = metrics.pixels();
    let blank = vec![Tile::Floor.number(); pixels_across];
    let mut ground = blank.clone();
    let mut row = blank.clone();
    let mut overlays = Vec::new();
    // For each pixel of a row, the column of tiles that it lies in.
    let columns: Vec<_> = (0..tiles_across).flat_map(|x| metrics.span(x).map(move |_| x as u32)).collect();
    let mut numbers = Vec::new();
    (0..metrics.margin).try_for_each(|_| put(&blank))?;
    for y in 0..tiles_down {
        tiles.ground_row(y, &mut numbers);
        overlays.clear();
        if tiles.may_have_mark_or_path(y) {
            for (x, number) in numbers.iter_mut().enumerate() {
                let mark = tiles.mark(x, y);
                let path = tiles.path_sides(x, y);
                let filling = mark.filter(|&mark| mark == Tile::Head || metrics.inside() < SMALLEST_SHAPE);
                if let Some(filling) = filling {
                    *number = filling.number();
                } else if mark.is_some() || !path.is_empty() {
                    overlays.push(Overlay { x, mark, path });
                }
            }
        }
        for (pixel, &x) in ground[metrics.margin..].iter_mut().zip(&columns) {
            *pixel = numbers[x as usize];
        }
        for line in 0..metrics.span(y).len() {
            row.copy_from_slice(&ground);
            for &Overlay { x, mark, path } in &overlays {
                let pixels = &mut row[metrics.span(x)];
                paint_path(pixels, line, path, (x % 2 == 1, y % 2 == 1), metrics);
                if let Some(mark) = mark {
                    paint_mark(pixels, line, mark, metrics);
                }
            }
            put(&row)?;
        }
    }
    (0..metrics.margin).try_for_each(|_| put(&blank))
}

/// Paints one line of a tile that the path crosses on `sides`. A cell is both wide and tall, a passage
/// between two rows is only wide, and one between two columns is only tall.
fn paint_path(
    pixels: &mut [u8],
    line: usize,
    sides: Sides,
    (is_wide, is_tall): (bool, bool),
    metrics: Metrics,
) {
    let has = |side: Direction| sides.has(side);
    // The path runs from `near` to `far`, across the tile or down it.
    let near = (metrics.inside() - metrics.path_pixels()) / 2;
    let far = near + metrics.path_pixels();
    let run = if !is_tall {
        Some(near..far)
    } else if line < near {
        has(Direction::North).then_some(near..far)
    } else if line >= far {
        has(Direction::South).then_some(near..far)
    } else if !is_wide {
        Some(0..pixels.len())
    } else {
        let start = if has(Direction::West) { 0 } else { near };
        let end = if has(Direction::East) { pixels.len() } else { far };
        (!sides.is_empty()).then_some(start..end)
    };
    if let Some(run) = run {
        pixels[run].fill(Tile::Path.number());
    }
}

/// Paints one line of the entry's disc or the exit's diamond.
pub(crate) fn paint_mark(pixels: &mut [u8], line: usize, mark: Tile, metrics: Metrics) {
    /// Each pixel is tested at so many places across and down, to tell how much of it the shape covers.
    const SAMPLES: usize = 4;
    let MarkSizes { entry_radius: disc, exit_radius: diamond, .. } = metrics.mark_sizes();
    let offset = |pixel: usize, sample: usize| {
        (pixel as f64 + (sample as f64 + 0.5) / SAMPLES as f64 - metrics.inside() as f64 / 2.0).abs()
    };
    let first_rim = Tile::all().count() + usize::from(mark == Tile::Exit) * (RIM_SHADES - 1);
    // How far the shape reaches from its middle, on each line of samples.
    let reaches: [f64; SAMPLES] = std::array::from_fn(|sample| {
        let y = offset(line, sample);
        if mark == Tile::Entry { (disc * disc - y * y).sqrt() } else { diamond - y }
    });
    for (column, pixel) in pixels.iter_mut().enumerate() {
        let offsets: [f64; SAMPLES] = std::array::from_fn(|sample| offset(column, sample));
        let covered: usize = offsets.iter().map(|x| reaches.iter().filter(|&reach| x <= reach).count()).sum();
        let nearest_shade = (covered * RIM_SHADES + SAMPLES * SAMPLES / 2) / (SAMPLES * SAMPLES);
        *pixel = match nearest_shade {
            0 => continue,
            // A rim is a blend with the background, and would be a pale fringe on anything else.
            shade @ ..RIM_SHADES if *pixel == Tile::Floor.number() => (first_rim + shade - 1) as u8,
            shade if 2 * shade < RIM_SHADES => continue,
            _ => mark.number(),
        };
    }
}
