//! Questions about the rooms of a floor. A room is all that can be reached from one tile.

use super::plane::{Patch, Plane, STEP};
use super::rect::Rect;
use crate::maze::Point;

/// The middle of a maze is this share of its width and its height.
const MIDDLE: f64 = 0.2;
/// Among pixels, a place is a room if it is clear for this share of a corridor all round. Where corridors
/// meet there is up to 0.71.
const ROOM_RADIUS: f64 = 0.75;
/// On a grid, it must be clear for this many tiles, which takes a missing post.
const ROOM_TILES: f64 = 2.0;
/// A room is bare floor, and no filled area, if this share of it is untinted.
const BARE_SHARE: f64 = 0.5;

/// The rooms that hold `seeds`.
pub(super) fn reached(floor: &Plane<bool>, seeds: &[Point]) -> Plane<bool> {
    let mut rest = floor.clone();
    for &seed in seeds {
        rest.take_patch(floor.index(seed), false, |_| true);
    }
    floor.zip_with(&rest, |is_floor, is_left| is_floor && !is_left)
}

pub(super) fn largest(floor: &Plane<bool>) -> Option<Patch> {
    floor.clone().patches(false).max_by_key(|room| room.pixels)
}

/// Whether the largest room is at least `share` of the floor.
pub(super) fn is_mostly_one(floor: &Plane<bool>, share: f64) -> bool {
    largest(floor).map_or(0, |room| room.pixels) as f64 >= share * floor.count() as f64
}

/// Whether two of the ways out of `area` lead to each other.
pub(super) fn is_on_loop(floor: &Plane<bool>, area: &Rect) -> bool {
    let mut rest = floor.clone();
    let mut taken = Vec::new();
    let is_in_area = |at: usize| area.contains(floor.point(at));
    rest.take_patch_by_rows(floor.index(area.middle()), false, is_in_area, |row| taken.extend(row));
    let mut ways_out = floor.map(|_| false);
    for next in taken.into_iter().flat_map(|at| floor.beside(at)) {
        ways_out.values[next] = rest.values[next];
    }
    // A way whose room has been taken already leads to an earlier one.
    ways_out.patches(area.pixels() > 1).any(|way| rest.take_patch(way.first, false, |_| true).pixels == 0)
}

/// A tile of each room that is mostly not tinted.
pub(super) fn bare_rooms(floor: &Plane<bool>, is_tinted: &Plane<bool>) -> Vec<Point> {
    let mut rest = floor.clone();
    let mut found = Vec::new();
    for first in 0..rest.values.len() {
        if rest.values[first] {
            let mut bare = 0;
            let room = rest.take_patch_by_rows(
                first,
                false,
                |_| true,
                |row| {
                    bare += is_tinted.values[row].iter().filter(|&&is_tinted| !is_tinted).count();
                },
            );
            found.extend((bare as f64 >= BARE_SHARE * room.pixels as f64).then(|| floor.point(first)));
        }
    }
    found
}

/// The centre of an open space in the middle of the maze, if there is one. `corridor` is the width of one in
/// pixels, or `None` on a grid, where the answer is a tile with odd coordinates if it can be.
pub(super) fn middle_room(floor: &Plane<bool>, corridor: Option<usize>) -> Option<Point> {
    let maze = largest(floor)?;
    let centre = maze.area.middle();
    let reach = (MIDDLE * maze.area.shorter_side() as f64 / 2.0).ceil() as usize;
    let middle = Rect::of(centre).grown(reach, &floor.whole());
    let corridors = reached(floor, &[floor.point(maze.first)]);
    let clearance = corridors.map(|is_floor| !is_floor).distances();
    let off_centre = |at: Point| at.x.abs_diff(centre.x) + at.y.abs_diff(centre.y);
    let widest =
        middle.points().max_by_key(|&at| (clearance.at(at.x, at.y), std::cmp::Reverse(off_centre(at))))?;
    let needed = corridor.map_or(ROOM_TILES, |corridor| ROOM_RADIUS * corridor as f64);
    let is_room = f64::from(clearance.at(widest.x, widest.y)) >= needed * f64::from(STEP);
    is_room.then(|| if corridor.is_some() { widest } else { Point { x: widest.x | 1, y: widest.y | 1 } })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn floor(rows: &[&str]) -> Plane<bool> {
        Plane::sketch(rows, |glyph| glyph != '#')
    }

    #[test]
    fn a_crossing_of_corridors_is_no_room() {
        let crossing = ["#######", "###.###", "###.###", "#.....#", "###.###", "###.###", "#######"];
        assert_eq!(middle_room(&floor(&crossing), None), None);
        let room = ["#######", "###.###", "##...##", "#.....#", "##...##", "###.###", "#######"];
        assert_eq!(middle_room(&floor(&room), None), Some(Point { x: 3, y: 3 }));
    }

    #[test]
    fn a_place_is_on_a_loop_only_if_its_ways_meet_again() {
        let middle = Rect::of(Point { x: 1, y: 0 });
        assert!(is_on_loop(&floor(&["...", ".#.", "..."]), &middle));
        assert!(!is_on_loop(&floor(&["...", ".#.", ".#."]), &middle));
    }

    #[test]
    fn a_filled_room_is_not_bare() {
        let rows = ["..t#ttt"];
        assert_eq!(
            bare_rooms(&floor(&rows), &Plane::sketch(&rows, |glyph| glyph == 't')),
            [Point { x: 0, y: 0 }]
        );
    }
}
