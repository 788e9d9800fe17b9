//! The maze as rows of indexed pixels, one row at a time.

use std::io;

use super::{Metrics, Theme, Tile, Tiles};
use crate::maze::{Direction, Sides};

/// The shades from the background to the entry or the exit, which smooth their edges.
const RIM_SHADES: usize = 4;
const MARKS: [Tile; 2] = [Tile::Entry, Tile::Exit];
/// A smaller floor can't show a shape, so a mark fills it.
const SMALLEST_SHAPE: usize = 3;

/// Red, green and blue for each index that [`paint`] uses.
pub(crate) fn palette(theme: &Theme) -> Vec<u8> {
    let rims = MARKS.into_iter().flat_map(|mark| {
        (1..RIM_SHADES)
            .map(move |shade| theme.background.mix(mark.colour(theme), shade as f32 / RIM_SHADES as f32))
    });
    Tile::all().map(|tile| tile.colour(theme)).chain(rims).flat_map(|colour| colour.0).collect()
}

/// Hands `put` each row of pixels, top to bottom.
pub(crate) fn paint(
    tiles: &Tiles,
    metrics: Metrics,
    mut put: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let blank = vec![Tile::Floor.number(); metrics.pixels().0];
    let (mut ground, mut row, mut figures) = (blank.clone(), blank.clone(), Vec::new());
    (0..metrics.margin).try_for_each(|_| put(&blank))?;
    for y in 0..tiles.lattice().1 {
        figures.clear();
        for x in 0..tiles.lattice().0 {
            let (mark, path) = (tiles.mark(x, y), tiles.path_sides(x, y));
            let filling = mark.filter(|&mark| mark == Tile::Head || metrics.inside() < SMALLEST_SHAPE);
            ground[metrics.span(x)].fill(filling.unwrap_or_else(|| tiles.ground(x, y)).number());
            if filling.is_none() && (mark.is_some() || !path.is_empty()) {
                figures.push((x, mark, path));
            }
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
    let near = (metrics.inside() - metrics.path_width()) / 2;
    let far = near + metrics.path_width();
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
    let (disc, diamond) = metrics.mark_radii();
    let offset = |pixel: usize, sample: usize| {
        (pixel as f64 + (sample as f64 + 0.5) / SAMPLES as f64 - metrics.inside() as f64 / 2.0).abs()
    };
    let first_rim = Tile::all().count() + usize::from(mark == Tile::Exit) * (RIM_SHADES - 1);
    for (column, pixel) in pixels.iter_mut().enumerate() {
        let samples =
            (0..SAMPLES * SAMPLES).map(|at| (offset(column, at % SAMPLES), offset(line, at / SAMPLES)));
        let covered = samples
            .filter(|&(x, y)| if mark == Tile::Entry { x.hypot(y) <= disc } else { x + y <= diamond })
            .count();
        *pixel = match (covered * RIM_SHADES + SAMPLES * SAMPLES / 2) / (SAMPLES * SAMPLES) {
            0 => continue,
            // A rim is a blend with the background, and would be a pale fringe on anything else.
            shade @ ..RIM_SHADES if *pixel == Tile::Floor.number() => (first_rim + shade - 1) as u8,
            shade if 2 * shade < RIM_SHADES => continue,
            _ => mark.number(),
        };
    }
}
