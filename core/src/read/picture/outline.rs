//! Finds the doors of a lattice that is drawn in an outline, such as a heart, and walls up the ground round it.

use super::doubt::is_too_many;
use super::grid::is_post;
use super::plane::{Plane, TILES_PER_CELL};
use super::reading::{Guess, Reading, nearest_within};
use super::rect::Rect;
use super::rooms;
use crate::maze::{Direction, Point};
use crate::read::tiles::is_cell_tile;

/// A mark on the ground belongs to a door whose cell is within this many tiles.
const DOOR_REACH: usize = 4;

/// Returns whether `reading` is such a maze. If not, it is left as it was.
pub(super) fn wall_up(reading: &mut Reading) -> bool {
    let floor = &reading.floor;
    if floor.width.is_multiple_of(2) || floor.height.is_multiple_of(2) {
        return false;
    }
    let ground = open_ground(floor);
    if ground.count() == 0 {
        return false;
    }
    let Ok(mut marked) = reading.marked_map() else { return false };
    let mut doors = cells_with_doors(floor, &ground);
    for mark in marked.starts.iter_mut().chain(&mut marked.goals) {
        if ground.at(mark.x, mark.y) {
            *mark = nearest_within(doors.iter().copied(), *mark, DOOR_REACH).unwrap_or(*mark);
        }
        doors.retain(|door| door != mark);
    }
    // Doors with no mark stand in for the endpoints that are missing, if there are just as many.
    let missing = usize::from(marked.starts.is_empty()) + usize::from(marked.goals.is_empty());
    let is_start_a_guess = missing == 2;
    if doors.len() == missing {
        let mut doors = doors.into_iter();
        for marks in [&mut marked.starts, &mut marked.goals].into_iter().filter(|marks| marks.is_empty()) {
            marks.extend(doors.next());
        }
    }
    if !marked.wall_up_outside() {
        return false;
    }
    let whole = floor.whole();
    // Walls that stand out on the ground belong to a larger maze, of which this is only a part.
    let is_lost = |at: usize| floor.values[at] && !marked.map.is_floor(floor.point(at));
    let is_side = |at: usize| (floor.point(at).x + floor.point(at).y) % 2 == 1;
    let is_left_out = |&at: &usize| {
        is_side(at) && !floor.values[at] && floor.beside(at).filter(|&next| is_lost(next)).count() == 2
    };
    if is_too_many((0..floor.values.len()).filter(is_left_out).count(), floor.values.len() / TILES_PER_CELL) {
        return false;
    }
    reading.floor.paste(&whole, whole.ys.clone().map(|y| marked.map.row(y)));
    reading.starts = marked.starts;
    reading.goals = marked.goals;
    reading.gaps = Some(Vec::new());
    reading.has_stray_mark = false;
    reading.guesses.extend(is_start_a_guess.then_some(Guess::Start));
    true
}

/// The floor that is too wide to be a corridor, as its posts are missing, and that reaches the border.
fn open_ground(floor: &Plane<bool>) -> Plane<bool> {
    let whole = floor.whole();
    let is_missing_post = |tile: &Point| is_post(*tile) && floor.at(tile.x, tile.y);
    let mut wide = floor.map(|_| false);
    for post in whole.points().filter(is_missing_post) {
        for tile in Rect::of(post).grown(1, &whole).points() {
            wide.set(tile, floor.at(tile.x, tile.y));
        }
    }
    rooms::reached(&wide, &whole.rim().filter(is_missing_post).collect::<Vec<_>>())
}

/// The cells of the maze that open onto the ground or past the border, in reading order.
fn cells_with_doors(floor: &Plane<bool>, ground: &Plane<bool>) -> Vec<Point> {
    let inside = floor.zip_with(ground, |is_floor, is_ground| is_floor && !is_ground);
    let Some(largest) = rooms::largest(&inside) else {
        return Vec::new();
    };
    let maze = rooms::reached(&inside, &[inside.point(largest.first)]);
    let has_door = |cell: &Point| {
        Direction::ALL.into_iter().any(|way| {
            let side = cell.step(way);
            let beyond = side.step(way);
            floor.at(side.x, side.y) && (!floor.whole().contains(beyond) || ground.at(beyond.x, beyond.y))
        })
    };
    let cells = floor.whole().points().filter(|&tile| is_cell_tile(tile) && maze.at(tile.x, tile.y));
    cells.filter(has_door).collect()
}
