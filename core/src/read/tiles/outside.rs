//! The blank ground round a maze in an outline, which would pass for a short cut from door to door.

use super::MarkedMap;
use crate::maze::{Direction, Point, Size, points};

impl MarkedMap {
    /// Walls up that ground, if the marks stand in the only two doors of a maze with no frame.
    pub fn shut_out(&mut self) {
        let size @ Size { width, height } = self.map.size();
        let (&[start], &[goal]) = (&self.starts[..], &self.goals[..]) else { return };
        let is_border =
            |tile: &Point| tile.x == 0 || tile.y == 0 || tile.x == width - 1 || tile.y == height - 1;
        let are_in_cells = [start, goal].iter().all(|mark| mark.x & mark.y & 1 == 1);
        if !are_in_cells || self.misfit().is_none() {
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
        points(size).for_each(|tile| shut.map.row_mut(tile.y)[tile.x] = is_inside[tile.index(size)]);
        if shut.misfit().is_none() {
            *self = shut;
        }
    }
}
