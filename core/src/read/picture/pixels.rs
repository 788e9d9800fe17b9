//! Reads a maze with no square grid, as the pixels of its floor.

use std::ops::Range;

use super::corridors::Corridors;
use super::doubt::Doubt;
use super::drawing::{Drawing, LONG_PATCH};
use super::ink::HALF;
use super::plane::{Plane, STEP};
use super::reading::Reading;
use super::spots::Spots;
use super::walls::darkest_floor;

/// Corridors of fewer pixels than this are lost in the blur of their walls.
const NARROWEST_CORRIDOR: usize = 2;
/// A maze is at least this many corridors across.
const FEWEST_CORRIDORS: usize = 4;
/// It is a photo, and no drawing, if more than this share of it is halfway between wall and floor.
const MOST_BLENDS: f64 = 0.35;
const BLENDS: Range<u8> = 64..192;
/// Where corridors are fewer pixels wide than this, blur wipes whole walls out...
const ROOMY_CORRIDOR: usize = 4;
/// ...so only this share may be blends there.
const MOST_NARROW_BLENDS: f64 = 0.15;
/// At least this share of the ink is in long walls, where a page of text has none.
const LONG_WALLS: f64 = 0.1;
/// At least this share of it is in pieces that are...
const MOSTLY_WALLS: f64 = 0.5;
/// ...this many corridors long, which a letter is not.
const LONGER_THAN_LETTERS: usize = 3;
/// At most this share of it lies deeper in than a wall is wide, where a cartoon has much.
const MOST_IN_BLOTS: f64 = 0.1;

/// The reading at the palest level of wall that is steady, and that leaves the corridors joined.
pub(super) fn read(drawing: &Drawing, spots: &Spots) -> Result<Reading, Doubt> {
    let Drawing { ink, area, corridor, .. } = drawing;
    let is_blend = |shade, is_coloured: bool| BLENDS.contains(&shade) && !is_coloured;
    let blends = ink.shades.zip_with(&ink.coloured, is_blend).share(area, |is_blend| is_blend);
    if *corridor < NARROWEST_CORRIDOR
        || area.shorter_side() < FEWEST_CORRIDORS * corridor
        || blends > MOST_BLENDS
    {
        return Err(Doubt::NoMaze);
    }
    let corridors = Corridors::new(drawing, spots);
    let sheet = &corridors.sheet;
    if !are_long_lines(drawing, &sheet.above(drawing.level)) {
        return Err(Doubt::NoMaze);
    }
    if *corridor < ROOMY_CORRIDOR && blends > MOST_NARROW_BLENDS {
        return Err(Doubt::Blurred);
    }
    let mut doubt = None;
    let darkest_floor = darkest_floor(ink, area, *corridor);
    for level in sheet.steady_levels(darkest_floor) {
        if sheet.leaves_out_walls(level, darkest_floor) {
            break;
        }
        match read_at(&corridors, level) {
            // A faint line is believed to be a wall, but not to be the one that leaves no way through.
            Ok(reading)
                if reading.has_ends()
                    && !reading.has_way()
                    && sheet.structure_at(level) != sheet.structure_at(HALF) =>
            {
                return Err(Doubt::Blurred);
            }
            Ok(reading) => return Ok(reading),
            Err(why) => doubt = doubt.max(Some(why)),
        }
    }
    // If no level is steady, any of them shows whether it is a maze at all.
    Err(doubt.unwrap_or_else(|| match corridors.read(&sheet.walls(drawing.level)) {
        Err(Doubt::NoMaze) => Doubt::NoMaze,
        _ => Doubt::Blurred,
    }))
}

/// A third colour that joins up the walls is wall too, unless it blocks the way between the ends, as a
/// solution does.
fn read_at(corridors: &Corridors, level: u8) -> Result<Reading, Doubt> {
    let walls = corridors.sheet.walls(level);
    match corridors.sheet.with_coloured_walls(&walls).and_then(|walls| corridors.read(&walls).ok()) {
        Some(reading) if reading.has_way() => Ok(reading),
        Some(reading) => corridors.read(&walls).map(|bare| if bare.has_ends() { bare } else { reading }),
        None => corridors.read(&walls),
    }
}

/// Whether the ink is mostly long lines of an even width.
fn are_long_lines(drawing: &Drawing, walls: &Plane<bool>) -> bool {
    let inked = walls.count() as f64;
    let patches: Vec<_> = walls.clone().patches(true).collect();
    let share_longer_than = |least: f64| {
        let long = patches.iter().filter(|patch| patch.area.longer_side() as f64 >= least);
        long.map(|patch| patch.pixels).sum::<usize>() as f64 / inked
    };
    let in_long_walls = share_longer_than(LONG_PATCH * drawing.area.longer_side() as f64);
    let in_walls = share_longer_than((LONGER_THAN_LETTERS * drawing.corridor) as f64);
    let depths = walls.map(|is_wall| !is_wall).distances();
    let deepest = (drawing.wall + 1) * usize::from(STEP);
    let in_blots = depths.values.iter().filter(|&&depth| usize::from(depth) > deepest).count();
    in_long_walls >= LONG_WALLS && in_walls >= MOSTLY_WALLS && in_blots as f64 <= MOST_IN_BLOTS * inked
}
