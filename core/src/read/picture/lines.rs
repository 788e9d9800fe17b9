//! Reads a square grid whose walls are lines between its cells, and checks it against the pixels.

use super::axis::{Axis, pixels_around};
use super::cells::{CORE, Cell, has_walls_between, read_cells, slack};
use super::doubt::{Doubt, is_too_many};
use super::grid::is_post;
use super::ink::{Ink, SURELY_WALL, TINTED};
use super::plane::{Plane, TILES_PER_CELL, median, quantile};
use super::rect::Rect;
use crate::maze::{Direction, Point};

/// A side is judged by the pixels that are not of a third colour, if at least this share of them are left.
const LEAST_UNCOLOURED: f64 = 1.0 / 3.0;
/// A passage is clear along at least this share of its side. A solution may be drawn through the rest.
const CLEAR_LENGTH: f64 = 0.3;
/// A wall is drawn along all but this share of its side.
const FLAWED_LENGTH: f64 = 0.1;
/// In any maze, more than this share of the inner sides are open.
const SURELY_OPEN: f64 = 0.15;
/// A line across every passage is the ruling of graph paper, but a darker one than this would be a wall.
const DARKEST_RULING: u8 = 100;
/// On a scale from the usual passage to the usual wall, a passage lies below this...
const MOST_FOR_PASSAGE: f64 = 0.22;
/// ...and all of a wall above this. A side that is neither puts the whole reading in doubt.
const LEAST_FOR_WALL: f64 = 0.4;
/// This share of the middle of a thick wall is looked at...
const THICK_CORE: f64 = 0.6;
/// ...and no more than this share of that may be floor. The same goes for wall in a passage.
const MISDRAWN: f64 = 0.2;
/// Compression alone may put this many shades across a passage.
const NOISE: f64 = 15.0;

/// How dark a line lies along a side of a cell, above the ground of the cells beside it.
#[derive(Clone, Copy)]
struct Line {
    /// Along the clear part of the side.
    clear: u8,
    /// Along all of the side, but for flaws.
    weakest: u8,
    /// Whether a third colour covers the whole side.
    is_coloured: bool,
}

impl Line {
    /// Measures the line that may run the length of `strip`, between cells whose shade is `ground`. It should lie
    /// in the column or the row `middle`.
    fn measure(ink: &Ink, strip: &Rect, is_upright: bool, middle: usize, ground: u8) -> Self {
        let (along, across) = if is_upright { (&strip.ys, &strip.xs) } else { (&strip.xs, &strip.ys) };
        let pixel = |a, b| if is_upright { (b, a) } else { (a, b) };
        let shade = |a, b| {
            let (x, y) = pixel(a, b);
            ink.shades.at(x, y)
        };
        // Scaling shares a thin line out between two pixels, so two together are equally dark wherever it lies.
        let darkest = |a| {
            let pairs = (across.start + 1..across.end).map(|b| shade(a, b - 1).midpoint(shade(a, b)));
            pairs.max().unwrap_or_else(|| shade(a, across.start))
        };
        let is_uncoloured = |&a: &usize| {
            let (x, y) = pixel(a, middle);
            !ink.coloured.at(x, y)
        };
        let mut shades: Vec<_> = along.clone().filter(is_uncoloured).map(darkest).collect();
        let is_coloured = shades.is_empty();
        if (shades.len() as f64) < LEAST_UNCOLOURED * along.len() as f64 {
            shades = along.clone().map(darkest).collect();
        }
        let mut above_ground = |share| {
            let shade = quantile(&mut shades, share).unwrap_or(0);
            (u32::from(shade.saturating_sub(ground)) * 255 / (256 - u32::from(ground))) as u8
        };
        Self { clear: above_ground(CLEAR_LENGTH), weakest: above_ground(FLAWED_LENGTH), is_coloured }
    }
}

/// Whether each post, side and cell is floor.
pub(super) fn read(ink: &Ink, axes: [Axis; 2]) -> Result<Plane<bool>, Doubt> {
    let cells = read_cells(ink, axes)?;
    let mut floor = Plane::filled(axes[0].count, axes[1].count, false);
    let mut sides = Vec::new();
    for tile in floor.whole().points() {
        match (tile.x % 2, tile.y % 2) {
            (1, 1) => floor.set(tile, !cells.at(tile.x / 2, tile.y / 2).is_filled()),
            (0, 0) => {}
            _ => sides.extend(measure_side(ink, axes, &cells, tile).map(|line| (tile, line))),
        }
    }

    let inner = floor.whole().shrunk(1);
    let inner_sides = sides.iter().filter(|(tile, _)| inner.contains(*tile));
    let mut shades: Vec<_> = inner_sides.map(|(_, line)| line.clear).collect();
    let passage =
        quantile(&mut shades, SURELY_OPEN).filter(|&shade| shade <= DARKEST_RULING).ok_or(Doubt::NoMaze)?;
    shades.retain(|&shade| shade.saturating_sub(passage) > TINTED);
    let wall = median(&mut shades).ok_or(Doubt::NoMaze)?;
    let range = f64::from(wall - passage);
    let most_for_passage = f64::from(passage) + (MOST_FOR_PASSAGE * range).max(NOISE);
    let least_for_wall = (f64::from(passage) + LEAST_FOR_WALL * range).max(most_for_passage);

    let mut unclear = 0;
    for &(tile, line) in &sides {
        let is_open = f64::from(line.clear) <= most_for_passage;
        unclear += usize::from(!is_open && f64::from(line.weakest) < least_for_wall);
        floor.set(tile, is_open);
    }
    if unclear > 0 {
        return Err(if is_too_many(unclear - 1, sides.len()) { Doubt::NoMaze } else { Doubt::Blurred });
    }
    open_bare_posts(&mut floor);
    if has_misdrawn_walls(ink, axes, &floor) || has_walls_between(ink, axes, &cells, &floor) {
        return Err(Doubt::NoMaze);
    }
    Ok(floor)
}

/// The line at the side `tile`, or `None` if that is surely a wall.
fn measure_side(ink: &Ink, [across, down]: [Axis; 2], cells: &Plane<Cell>, tile: Point) -> Option<Line> {
    let Plane { width, height, .. } = ink.shades;
    let is_upright = tile.x.is_multiple_of(2);
    let ways =
        if is_upright { [Direction::West, Direction::East] } else { [Direction::North, Direction::South] };
    let beside = ways.map(|way| tile.step(way)).map(|tile| Point { x: tile.x / 2, y: tile.y / 2 });
    let beside = || beside.iter().filter(|&&at| cells.whole().contains(at)).map(|at| cells.at(at.x, at.y));
    let (axis, band, len) = if is_upright { (across, tile.x, width) } else { (down, tile.y, height) };
    // A canvas often ends just before its last wall.
    let is_cropped = axis.edge(band + 1).round() <= 0.0 || axis.edge(band).round() >= len as f64;
    if is_cropped || beside().any(Cell::is_filled) {
        return None;
    }
    let around = pixels_around(axis.middle(band), axis.wall / 2.0 + slack(axis), len);
    let strip = if is_upright {
        Rect { xs: around, ys: down.core(tile.y, CORE, height) }
    } else {
        Rect { xs: across.core(tile.x, CORE, width), ys: around }
    };
    let middle = axis.core(band, 0.0, len).start;
    let line = Line::measure(ink, &strip, is_upright, middle, beside().map(|cell| cell.ground).max()?);
    // A bar of colour between two bare cells is a wall of another colour, and not a solution passing through.
    let is_coloured_wall =
        line.is_coloured && beside().count() == 2 && !beside().any(|cell| cell.is_coloured);
    (!is_coloured_wall).then_some(line)
}

/// Whether the sides and the posts are not wall or floor through all their thickness. A line across a side
/// shows that a thin wall is there, but says little of a thick one.
fn has_misdrawn_walls(ink: &Ink, [across, down]: [Axis; 2], floor: &Plane<bool>) -> bool {
    let Plane { width, height, .. } = ink.shades;
    if !across.has_thick_walls() && !down.has_thick_walls() {
        return false;
    }
    let is_misdrawn = |tile: &Point| {
        let core =
            Rect { xs: across.core(tile.x, THICK_CORE, width), ys: down.core(tile.y, THICK_CORE, height) };
        let is_floor = floor.at(tile.x, tile.y);
        // A post may stand alone.
        let is_unlike = |shade: u8| {
            if is_floor { shade > SURELY_WALL && !is_post(*tile) } else { shade <= DARKEST_RULING }
        };
        ink.shades.share(&core, is_unlike) > MISDRAWN
    };
    is_too_many(floor.whole().points().filter(is_misdrawn).count(), floor.values.len() / TILES_PER_CELL)
}

/// Makes floor of each post that no wall touches, as in a room or outside an outline.
fn open_bare_posts(floor: &mut Plane<bool>) {
    for post in floor.whole().points().filter(|&tile| is_post(tile)) {
        let is_bare = floor.beside(floor.index(post)).all(|side| floor.values[side]);
        floor.set(post, is_bare);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three by two cells, in which `glyph` is drawn between the first two.
    fn is_open(glyph: char) -> Result<bool, Doubt> {
        let upper = format!("#....{glyph}.........#");
        let lower = "#.........#....#";
        let mut rows = vec!["################"];
        rows.extend([upper.as_str(); 4]);
        rows.push("#....######....#");
        rows.extend([lower; 4]);
        rows.push("################");
        let axis = |count| Axis { start: 0.0, period: 5.0, wall: 1.0, count };
        read(&Ink::sketch(&rows), [axis(7), axis(5)]).map(|floor| floor.at(2, 1))
    }

    #[test]
    fn a_side_is_a_passage_or_a_wall_only_if_it_plainly_is() {
        assert_eq!(is_open('.'), Ok(true));
        assert_eq!(is_open('1'), Ok(true));
        assert_eq!(is_open('3'), Err(Doubt::Blurred));
        assert_eq!(is_open('6'), Ok(false));
        assert_eq!(is_open('#'), Ok(false));
    }

    #[test]
    fn a_wall_may_be_of_another_colour() {
        assert_eq!(is_open('r'), Ok(false));
    }
}
