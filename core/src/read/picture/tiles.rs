//! Reads a square grid whose walls are tiles as large as those of its floor, and checks it against the pixels.

use super::axis::Axis;
use super::doubt::{Doubt, is_too_many};
use super::grid::is_post;
use super::ink::{HALF, Ink, SURELY_WALL};
use super::plane::{Plane, median};
use super::rect::Rect;
use crate::maze::Point;

/// Only this share of the middle of a tile is looked at, which neither blur nor an outline reaches.
const CORE: f64 = 0.5;
/// A tile is floor up to this shade...
const MOST_FOR_FLOOR: u8 = 100;
/// ...and wall from this one. A tile between the two puts the whole reading in doubt.
const LEAST_FOR_WALL: u8 = 145;
/// This share of the middle of a tile must be of one kind, for the grid to explain it...
const INSIDE: f64 = 0.7;
/// ...but for this share of those pixels.
const STRAY_PIXELS: f64 = 0.15;
/// A post stands out from the floor beside it by more than this many shades...
const FAINT_POST: u8 = 12;
/// ...and any other tile that may be a wall by more than this many.
const FAINT_WALL: u8 = 45;

/// Whether each tile is floor.
pub(super) fn read(ink: &Ink, [across, down]: [Axis; 2]) -> Result<Plane<bool>, Doubt> {
    let Plane { width, height, .. } = ink.shades;
    let bands =
        |axis: Axis, share, len| (0..axis.count).map(|band| axis.core(band, share, len)).collect::<Vec<_>>();
    let [columns, inside_columns] = [CORE, INSIDE].map(|share| bands(across, share, width));
    let [rows, inside_rows] = [CORE, INSIDE].map(|share| bands(down, share, height));
    let core_of = |tile: Point| Rect { xs: columns[tile.x].clone(), ys: rows[tile.y].clone() };
    let mut floor = Plane::filled(across.count, down.count, false);
    let mut tile_shades = floor.map(|_| None);
    let mut unclear = 0;
    let mut strays = 0;
    let mut shades = Vec::new();
    for tile in floor.whole().points() {
        let core = core_of(tile);
        shades.clear();
        shades.extend(ink.shades.rows(&core).flatten());
        let shade = median(&mut shades).unwrap_or(0);
        let middle = core.middle();
        let is_coloured_floor = ink.coloured.at(middle.x, middle.y) && shade <= SURELY_WALL;
        let is_floor = is_coloured_floor || shade <= MOST_FOR_FLOOR;
        floor.set(tile, is_floor);
        tile_shades.set(tile, (is_floor && !is_coloured_floor).then_some(shade));
        unclear += usize::from(!is_floor && shade < LEAST_FOR_WALL);
        let inside = Rect { xs: inside_columns[tile.x].clone(), ys: inside_rows[tile.y].clone() };
        strays += usize::from(ink.shades.share(&inside, |own| own.abs_diff(shade) > HALF) > STRAY_PIXELS);
        if is_too_many(strays + unclear.saturating_sub(1), floor.values.len()) {
            return Err(Doubt::NoMaze);
        }
    }
    if unclear > 0 {
        return Err(Doubt::Blurred);
    }
    settle_faint_tiles(&tile_shades, &mut floor)?;
    Ok(floor)
}

/// Deals with each tile that is pale, yet darker than all the floor beside it. Where a lattice has its posts,
/// that is a post. Anywhere else, it may be a wall that the way would cross. `shades` has those of the floor.
fn settle_faint_tiles(shades: &Plane<Option<u8>>, floor: &mut Plane<bool>) -> Result<(), Doubt> {
    let has_posts = floor.width % 2 == 1 && floor.height % 2 == 1;
    for (at, shade) in shades.values.iter().enumerate().filter_map(|(at, shade)| Some((at, (*shade)?))) {
        if shade <= FAINT_POST {
            continue;
        }
        let beside = || shades.beside(at).filter_map(|next| shades.values[next]);
        // Blur darkens a dead end, and no way leads through one.
        let Some(darkest) = beside().max().filter(|_| beside().count() > 1) else { continue };
        let darker_by = shade.saturating_sub(darkest);
        if has_posts && is_post(shades.point(at)) && darker_by > FAINT_POST {
            floor.values[at] = false;
        } else if darker_by > FAINT_WALL {
            return Err(Doubt::Blurred);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_row(row: &str, size: usize) -> Result<Vec<bool>, Doubt> {
        let axis = |count| Axis { start: 0.0, period: 2.0 * size as f64, wall: size as f64, count };
        read(&Ink::sketch(&vec![row; size]), [axis(row.len() / size), axis(1)]).map(|floor| floor.values)
    }

    #[test]
    fn pale_and_coloured_tiles_are_floor_and_half_grey_ones_are_in_doubt() {
        assert_eq!(read_row("#7.1r", 1), Ok(vec![false, false, true, true, true]));
        assert_eq!(read_row("#5...", 1), Err(Doubt::Blurred));
    }
}
