//! Reads the cells of a grid of lines, and checks that they hold no walls that the grid has missed.

use std::ops::Range;

use super::axis::Axis;
use super::doubt::{Doubt, is_too_many};
use super::ink::{HALF, Ink, SURELY_WALL};
use super::plane::{Plane, quantile};
use super::rect::Rect;
use crate::maze::{Direction, Point, tile_of};

/// Only this share of the middle of a cell or of a side is looked at, as the walls blur into the rest.
pub(super) const CORE: f64 = 0.7;
/// The ground of a cell is the shade that this share of it falls short of. A letter or a line may cover the
/// rest.
const BARE_GROUND: f64 = 0.2;
/// A cell has ink that the grid does not explain if more than this share of it is solid.
const STRAY_INK: f64 = 0.04;
/// A line may lie beside its place by this share of a corridor, within [`SLACK_PIXELS`].
const SLACK: f64 = 1.0 / 8.0;
const SLACK_PIXELS: Range<f64> = 0.5..1.25;
/// A wall between the lines of the grid is looked for in this share of the middle of a cell...
const MIDDLE_OF_CELL: f64 = 0.4;
/// ...where it is more than this many shades darker than the ground.
const FAINT_WALL: u8 = 25;

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    /// The shade of its bare floor.
    pub ground: u8,
    /// Whether it holds any third colour.
    pub is_coloured: bool,
}

impl Cell {
    pub fn is_filled(self) -> bool {
        self.ground > SURELY_WALL
    }
}

/// Fails if the cells hold ink, as they do if the walls don't keep to this grid.
pub(super) fn read_cells(ink: &Ink, [across, down]: [Axis; 2]) -> Result<Plane<Cell>, Doubt> {
    let Plane { width, height, .. } = ink.shades;
    let mut cells = Plane::filled(across.count / 2, down.count / 2, Cell::default());
    let mut strays = 0;
    let mut shades = Vec::new();
    for at in cells.whole().points() {
        let part = |share| Rect {
            xs: across.core(2 * at.x + 1, share, width),
            ys: down.core(2 * at.y + 1, share, height),
        };
        let core = part(CORE);
        shades.clear();
        shades.extend(ink.shades.rows(&core).flatten());
        let ground = quantile(&mut shades, BARE_GROUND).unwrap_or(0);
        let is_coloured = core.points().any(|at| ink.coloured.at(at.x, at.y));
        let cell = Cell { ground, is_coloured };
        cells.set(at, cell);
        let is_stray = |shade: u8| shade.saturating_sub(ground / 2) > HALF;
        let inside = Rect { xs: inside(across, 2 * at.x + 1, width), ys: inside(down, 2 * at.y + 1, height) };
        if cell.is_filled() || ink.shades.share(&inside, is_stray) <= STRAY_INK {
            continue;
        }
        strays += 1;
        if is_too_many(strays, cells.values.len()) || is_barred(ink, &part(1.0), &core) {
            return Err(Doubt::NoMaze);
        }
    }
    Ok(cells)
}

/// How far a line may lie beside its place, in pixels.
pub(super) fn slack(axis: Axis) -> f64 {
    (SLACK * axis.corridor()).clamp(SLACK_PIXELS.start, SLACK_PIXELS.end)
}

/// The pixels of a band of floor that no line may lie in. The outer wall may be thicker than the others, so
/// it is given more room.
fn inside(axis: Axis, band: usize, len: usize) -> Range<usize> {
    let is_outer = band == 1 || band == axis.count - 2;
    let share = 1.0 - 2.0 * (slack(axis) + 0.5) / axis.corridor();
    axis.core(band, if is_outer { share.min(CORE) } else { share }, len)
}

/// Whether ink, however faint, runs from the middle of many cells to one of their walls. Then there are walls
/// between the lines of this grid. A solution may run through a cell too, but only to its passages.
pub(super) fn has_walls_between(
    ink: &Ink,
    [across, down]: [Axis; 2],
    cells: &Plane<Cell>,
    floor: &Plane<bool>,
) -> bool {
    let Plane { width, height, .. } = ink.shades;
    let has_spur = |at: &Point| {
        let cell = cells.at(at.x, at.y);
        let tile = tile_of(*at);
        let xs = inside(across, tile.x, width);
        let ys = inside(down, tile.y, height);
        let middle = Rect { xs: xs.clone(), ys: ys.clone() }.middle();
        let is_inked = |x, y| ink.shades.at(x, y).saturating_sub(cell.ground) > FAINT_WALL;
        // The blur of a wall runs along it, so only the middle rows and columns are looked at.
        let rows = down.core(tile.y, MIDDLE_OF_CELL, height);
        let columns = across.core(tile.x, MIDDLE_OF_CELL, width);
        let along_row = |half: Range<usize>| rows.clone().any(|y| half.clone().all(|x| is_inked(x, y)));
        let along_column = |half: Range<usize>| columns.clone().any(|x| half.clone().all(|y| is_inked(x, y)));
        let is_wall = |way: Direction| !floor.values[floor.index(tile.step(way))];
        let runs_to = |way: Direction| match way {
            Direction::North => along_column(ys.start..middle.y + 1),
            Direction::East => along_row(middle.x..xs.end),
            Direction::South => along_column(middle.y..ys.end),
            Direction::West => along_row(xs.start..middle.x + 1),
        };
        !cell.is_filled()
            && !cell.is_coloured
            && Direction::ALL.into_iter().any(|way| is_wall(way) && runs_to(way))
    };
    is_too_many(cells.whole().points().filter(has_spur).count(), cells.values.len())
}

/// Whether ink runs through the `core` of a cell from one side of `inside` to the other.
fn is_barred(ink: &Ink, inside: &Rect, core: &Rect) -> bool {
    let rows = core.ys.clone().map(|y| Rect { xs: inside.xs.clone(), ys: y..y + 1 });
    let columns = core.xs.clone().map(|x| Rect { xs: x..x + 1, ys: inside.ys.clone() });
    rows.chain(columns).any(|line| line.points().all(|at| ink.shades.at(at.x, at.y) > HALF))
}
