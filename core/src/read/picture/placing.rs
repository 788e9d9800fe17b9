//! Finds the tile of a grid that each mark stands on, or points to.

use super::axis::Axis;
use super::grid::{Grid, is_post};
use super::plane::Plane;
use super::reading::{Reading, nearest_within};
use super::rect::Rect;
use super::spots::{MARK_REACH, Spots};
use crate::maze::{Direction, Point};

/// A mark is an arrow if it is this many times as long as wide...
const ARROW_STRETCH: f64 = 1.2;
/// ...and it is at a door if it lies this share of a period from the middle of its cell.
const ARROW_OFFSET: f64 = 0.12;

/// Whether `mark` lies on an inner wall or a post that is thick enough to be a corridor, if the colours are swapped.
pub(super) fn is_on_thick_wall(grid: Grid, mark: &Rect, floor: &Plane<bool>) -> bool {
    let Point { x, y } = mark.middle();
    let tile = Point { x: grid.axes[0].band_at(x, false), y: grid.axes[1].band_at(y, false) };
    grid.has_lines
        && grid.axes.iter().all(|axis| axis.has_thick_walls())
        && (floor.whole().shrunk(1).contains(tile) || is_post(tile) && grid.holds(mark.middle()))
        && !floor.at(tile.x, tile.y)
}

/// Gives `reading` its starts and its goals.
pub(super) fn place_marks(grid: Grid, spots: &Spots, reading: &mut Reading) {
    // A spot outside is a decoration if there is a mark of its kind inside.
    let mut place_all = |marks: &[Rect]| {
        let has_one_inside = marks.iter().any(|mark| grid.holds(mark.middle()));
        let meant = marks.iter().filter(|mark| grid.holds(mark.middle()) || !has_one_inside);
        meant.map(|mark| place(grid, mark, reading)).collect()
    };
    let starts = place_all(&spots.starts);
    let goals = place_all(&spots.goals);
    reading.starts = starts;
    reading.goals = goals;
}

/// The tile that `mark` stands on or points to, which is made floor.
fn place(grid: Grid, mark: &Rect, reading: &mut Reading) -> Point {
    let [across, down] = grid.axes;
    let Point { x, y } = mark.middle();
    let mut tile = Point { x: across.band_at(x, grid.has_lines), y: down.band_at(y, grid.has_lines) };
    if !grid.holds(mark.middle()) {
        let gap = nearest_within(reading.gaps.iter().flatten().copied(), tile, MARK_REACH);
        reading.has_stray_mark |= gap.is_none() && reading.gaps.is_some();
        tile = gap.map_or(tile, |gap| cell_at(grid, gap));
    } else if !reading.is_walled() && grid.has_lines {
        tile = behind_door(grid, mark, tile, &reading.floor).unwrap_or(tile);
    }
    reading.floor.set(tile, true);
    tile
}

/// In a maze of lines, the cell that the tile of a gap leads into. Any other tile stands for itself.
fn cell_at(grid: Grid, gap: Point) -> Point {
    let cell = |band: usize, axis: Axis| if grid.has_lines { (band | 1).min(axis.count - 2) } else { band };
    Point { x: cell(gap.x, grid.axes[0]), y: cell(gap.y, grid.axes[1]) }
}

/// If `mark` is an arrow that stands at an open side of `cell`, the cell behind that side. Outside an
/// outline, that is how a door is marked.
fn behind_door(grid: Grid, mark: &Rect, cell: Point, floor: &Plane<bool>) -> Option<Point> {
    let (axis, span, band, [back, on]) = if mark.xs.len() > mark.ys.len() {
        (grid.axes[0], &mark.xs, cell.x, [Direction::West, Direction::East])
    } else {
        (grid.axes[1], &mark.ys, cell.y, [Direction::North, Direction::South])
    };
    let offset = (span.start + span.end) as f64 / 2.0 - axis.middle(band);
    let way = if offset < 0.0 { back } else { on };
    let door = cell.step(way);
    let behind = door.step(way);
    let is_arrow = mark.longer_side() as f64 >= ARROW_STRETCH * mark.shorter_side() as f64;
    let is_at_door = offset.abs() >= ARROW_OFFSET * axis.period && floor.at(door.x, door.y);
    (is_arrow && is_at_door && floor.whole().contains(behind)).then_some(behind)
}
