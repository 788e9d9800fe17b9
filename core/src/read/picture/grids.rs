//! Tries the square grids that a drawing may keep to, until one explains its pixels.

use super::axis::Axis;
use super::doubt::Doubt;
use super::drawing::Drawing;
use super::grid::{Grid, TINY_TILE, open_area};
use super::reading::Reading;
use super::rect::Rect;
use super::rhythm::{self, Rhythm};
use super::spots::Spots;

/// Any picture is a grid of tiles of one pixel.
const EACH_PIXEL: Rhythm = Rhythm { period: 1.0, phase: 0.0, wall: 0.0, is_straight: true };
/// Walls that take less than this share of a period are likelier lines than tiles.
const LINE_SHARE: f64 = 0.6;
/// A grid splits the cells if a corridor is this many of its periods wide.
const SPLIT_CELLS: f64 = 1.5;
/// One period is a multiple of another if it is within this much of a whole number of times as long.
const NEARLY_WHOLE: f64 = 0.1;
/// A grid has at least this many bands each way.
const FEWEST_BANDS: usize = 3;
/// Tiny tiles that lie between the pixels may fit by chance, unless there are this many each way.
const BEYOND_CHANCE: usize = 15;
/// A cell is at most this many times as long as wide...
const STRETCHED_CELL: f64 = 2.5;
/// ...and a tile this many.
const STRETCHED_TILE: f64 = 1.8;

/// The first grid that explains the pixels and is a maze. If `is_wall_known`, the user has named its colour.
pub(super) fn read(drawing: &Drawing, spots: &Spots, is_wall_known: bool) -> Result<Reading, Doubt> {
    let [across, down] = rhythm::candidates(drawing, &drawing.area);
    let mut rhythms: Vec<_> =
        across.iter().flat_map(|&x| down.iter().map(move |&y| evened([x, y]))).collect();
    rhythms.sort_by(|[a, b], [c, d]| (c.period * d.period).total_cmp(&(a.period * b.period)));
    rhythms.push([EACH_PIXEL; 2]);

    let mut doubt = Doubt::NoMaze;
    let mut has_tried_lines = false;
    for rhythms in rhythms {
        let mut with_stray_mark = None;
        let mut grids = with_rhythms(drawing, spots, rhythms);
        // Where lines have failed, finer ones may fit only because they split each cell into several.
        let splits_cells =
            |grid: &Grid| grid.has_lines && drawing.corridor as f64 > SPLIT_CELLS * grid.axes[0].period;
        grids.retain(|grid| !(has_tried_lines && splits_cells(grid)));
        has_tried_lines |= grids.iter().any(|grid| grid.has_lines);
        for grid in grids {
            match grid.read(drawing, spots, is_wall_known) {
                // A mark far outside may stand in a larger grid, which is tried later.
                Ok(reading) if reading.has_stray_mark => with_stray_mark = with_stray_mark.or(Some(reading)),
                Ok(reading) => return Ok(reading),
                // These are the maze's cells, if all but a few walls are clear. A finer grid would split them.
                Err(Doubt::Blurred) if grid.has_lines => return Err(doubt.max(Doubt::Blurred)),
                // Single pixels are unclear in any smooth drawing, which tells the user nothing.
                Err(Doubt::Blurred) if rhythms == [EACH_PIXEL; 2] => {}
                Err(why) => doubt = doubt.max(why),
            }
        }
        if let Some(reading) = with_stray_mark {
            return Ok(reading);
        }
    }
    Err(doubt)
}

/// One axis may happen to use only every second line of its grid. It then takes the period of the other.
fn evened(rhythms: [Rhythm; 2]) -> [Rhythm; 2] {
    let least = rhythms[0].period.min(rhythms[1].period);
    rhythms.map(|own| {
        let times = (own.period / least).round();
        let period =
            if (own.period / least - times).abs() < NEARLY_WHOLE { own.period / times } else { own.period };
        Rhythm { period, wall: own.wall % period, ..own }
    })
}

/// The grids of these rhythms, the likeliest first.
fn with_rhythms(drawing: &Drawing, spots: &Spots, [across, down]: [Rhythm; 2]) -> Vec<Grid> {
    let on = |area: &Rect, has_lines| {
        let axis = if has_lines { Axis::of_lines } else { Axis::of_tiles };
        Grid { axes: [axis(&area.xs, across), axis(&area.ys, down)], has_lines }
    };
    let areas = [drawing.bare_area.clone(), drawing.area.clone(), open_area(drawing, spots)];
    let of_tiles: Vec<_> = areas.iter().map(|area| on(area, false)).collect();
    let do_tiles_alternate =
        of_tiles[0].axes[0].wall < across.period && of_tiles[0].axes[1].wall < down.period;
    let suits_lines =
        |own: &Rhythm| own.is_straight && own.wall.round() >= 1.0 && (own.period - own.wall).round() >= 1.0;
    let may_have_lines = !do_tiles_alternate && suits_lines(&across) && suits_lines(&down);
    let of_lines = areas[..2].iter().filter(|_| may_have_lines).map(|area| on(area, true)).collect();
    let are_walls_thin = (drawing.wall as f64) < LINE_SHARE * across.period.min(down.period);
    let mut grids = if are_walls_thin { [of_lines, of_tiles] } else { [of_tiles, of_lines] }.concat();
    grids.retain(is_worth_reading);
    grids.dedup();
    grids
}

fn is_worth_reading(grid: &Grid) -> bool {
    let [across, down] = grid.axes;
    let fits_by_chance = |axis: Axis| {
        axis.period < 2.0 * TINY_TILE && axis.period.fract() != 0.0 && axis.count < BEYOND_CHANCE
    };
    let most_stretch = if grid.has_lines { STRETCHED_CELL } else { STRETCHED_TILE };
    across.count.min(down.count) >= FEWEST_BANDS
        && across.period.max(down.period) <= most_stretch * across.period.min(down.period)
        && !grid.axes.into_iter().any(fits_by_chance)
}
