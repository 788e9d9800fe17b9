//! Deals with the blank ground around a maze that is drawn in an outline, such as a heart. If that were read
//! as floor, it would be a short cut from one door to the other.

use super::MarkedMap;
use super::lattice::is_cell_tile;
use crate::maze::{Direction, Point, Size, points};

impl MarkedMap {
    /// Turns the ground around the maze into wall. It does so only if the start and the goal each stand in a
    /// door to that ground, and if the map becomes a lattice by it.
    pub fn wall_up_outside(&mut self) {
        let size @ Size { width, height } = self.map.size();
        let (&[start], &[goal]) = (&self.starts[..], &self.goals[..]) else { return };
        let is_border =
            |tile: &Point| tile.x == 0 || tile.y == 0 || tile.x == width - 1 || tile.y == height - 1;
        let are_in_cells = [start, goal].iter().all(|mark| is_cell_tile(*mark));
        if !are_in_cells || self.lattice_misfit().is_none() {
            return;
        }
        let flood = |mut waiting: Vec<Point>, is_barred: &dyn Fn(Point) -> bool| {
            let mut is_reached = vec![false; size.buffer_len()];
            while let Some(tile) = waiting.pop() {
                if self.map.is_floor(tile)
                    && !is_barred(tile)
                    && !std::mem::replace(&mut is_reached[tile.index(size)], true)
                {
                    waiting.extend(Direction::ALL.map(|side| tile.step(side)));
                }
            }
            is_reached
        };
        // The ground is flooded from the edge of the map. The marks keep the flood out of the doors.
        let is_around =
            flood(points(size).filter(is_border).collect(), &|tile| tile == start || tile == goal);
        let has_door = |mark: Point| {
            let beside = Direction::ALL.map(|side| mark.step(side));
            beside.iter().filter(|tile| tile.is_in(size) && is_around[tile.index(size)]).count() == 1
        };
        let is_inside = flood(vec![start], &|tile| is_around[tile.index(size)]);
        if !(has_door(start) && has_door(goal) && is_inside[goal.index(size)]) {
            return;
        }
        let mut shut = Self { map: self.map.clone(), starts: vec![start], goals: vec![goal] };
        for tile in points(size) {
            shut.map.row_mut(tile.y)[tile.x] = is_inside[tile.index(size)];
        }
        if shut.lattice_misfit().is_none() {
            *self = shut;
        }
    }
}
