//! A maze of squares as rows of indexed pixels, straight from its tiles.
//!
//! This is the twin of painting the [scene](super::scene). It is many times as quick, and every wall lies
//! on whole pixels, so that the picture can be read back exactly.

use std::io;

use super::Metrics;
use super::metrics::MarkSizes;
use crate::draw::{Rgb, Theme, Tile, Tiles};
use crate::maze::{Direction, Sides};

/// The shades from the background to the entry or the exit, which smooth their edges.
const RIM_SHADES: usize = 4;
const MARKS: [Tile; 2] = [Tile::Entry, Tile::Exit];
/// A smaller floor can't show a shape, so a mark fills it.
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
/// Few enough for four bits.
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
    let skipped = (Tile::all().count() - STILL_TILES.len()) as u8;
    let short = |index: u8| if index < skipped { index } else { index - skipped };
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

/// Hands `put` each row of pixels, top to bottom.
pub(crate) fn paint(
    tiles: &Tiles,
    metrics: Metrics,
    mut put: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let blank = vec![Tile::Floor.number(); metrics.pixels().0];
    let mut ground = blank.clone();
    let mut row = blank.clone();
    let mut figures = Vec::new();
    // For each pixel of a row, the column of tiles that it lies in.
    let columns: Vec<_> =
        (0..tiles.lattice().0).flat_map(|x| metrics.span(x).map(move |_| x as u32)).collect();
    let mut numbers = Vec::new();
    (0..metrics.margin).try_for_each(|_| put(&blank))?;
    for y in 0..tiles.lattice().1 {
        tiles.ground_row(y, &mut numbers);
        figures.clear();
        for x in (0..tiles.lattice().0).take(if tiles.may_have_figures(y) { usize::MAX } else { 0 }) {
            let mark = tiles.mark(x, y);
            let path = tiles.path_sides(x, y);
            match mark.filter(|&mark| mark == Tile::Head || metrics.inside() < SMALLEST_SHAPE) {
                Some(filling) => numbers[x] = filling.number(),
                None if mark.is_some() || !path.is_empty() => figures.push((x, mark, path)),
                None => {}
            }
        }
        for (pixel, &x) in ground[metrics.margin..].iter_mut().zip(&columns) {
            *pixel = numbers[x as usize];
        }
        for line in 0..metrics.span(y).len() {
            row.copy_from_slice(&ground);
            for &(x, mark, path) in &figures {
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

/// One line of a tile that the path crosses on `sides`.
fn paint_path(
    pixels: &mut [u8],
    line: usize,
    sides: Sides,
    (is_wide, is_tall): (bool, bool),
    metrics: Metrics,
) {
    let has = |side: Direction| sides.has(side);
    let near = (metrics.inside() - metrics.path_pixels()) / 2;
    let far = near + metrics.path_pixels();
    let run = match line {
        _ if !is_tall => (near..far).into(),
        _ if line < near => has(Direction::North).then_some(near..far),
        _ if line >= far => has(Direction::South).then_some(near..far),
        _ if !is_wide => (0..pixels.len()).into(),
        _ => {
            let start = if has(Direction::West) { 0 } else { near };
            (!sides.is_empty()).then_some(start..if has(Direction::East) { pixels.len() } else { far })
        }
    };
    pixels[run.unwrap_or_default()].fill(Tile::Path.number());
}

/// One line of the entry's disc or the exit's diamond.
pub(crate) fn paint_mark(pixels: &mut [u8], line: usize, mark: Tile, metrics: Metrics) {
    const SAMPLES: usize = 4;
    let MarkSizes { entry_radius: disc, exit_radius: diamond, .. } = metrics.mark_sizes();
    let offset = |pixel: usize, sample: usize| {
        (pixel as f64 + (sample as f64 + 0.5) / SAMPLES as f64 - metrics.inside() as f64 / 2.0).abs()
    };
    let first_rim = Tile::all().count() + usize::from(mark == Tile::Exit) * (RIM_SHADES - 1);
    // How far the shape reaches from its middle, on each line of samples.
    let reaches: [f64; SAMPLES] = std::array::from_fn(|sample| match offset(line, sample) {
        y if mark == Tile::Entry => (disc * disc - y * y).sqrt(),
        y => diamond - y,
    });
    for (column, pixel) in pixels.iter_mut().enumerate() {
        let offsets: [f64; SAMPLES] = std::array::from_fn(|sample| offset(column, sample));
        let covered: usize = offsets.iter().map(|x| reaches.iter().filter(|&reach| x <= reach).count()).sum();
        *pixel = match (covered * RIM_SHADES + SAMPLES * SAMPLES / 2) / (SAMPLES * SAMPLES) {
            0 => continue,
            // A rim is a blend with the background, and would be a pale fringe on anything else.
            shade @ ..RIM_SHADES if *pixel == Tile::Floor.number() => (first_rim + shade - 1) as u8,
            shade if 2 * shade < RIM_SHADES => continue,
            _ => mark.number(),
        };
    }
}
