//! The labels of floors, and the marks on their stairs.

use std::collections::HashSet;
use std::io;

use super::Scene;
use crate::draw::Rgb;
use crate::draw::picture::canvas::{Canvas, Ink, in_parts};
use crate::draw::picture::polyline::{Polyline, straight};
use crate::maze::{Point, Side, Xy};

/// The mark of stairs that lead up, measured in shares of the free width of a cell.
const TRIANGLE: [Xy; 3] = [(0.0, -0.33), (0.34, 0.27), (-0.34, 0.27)];
/// The larger mark of stairs that the route takes, which has room for a number.
const BADGE: [Xy; 5] = [(0.0, -0.62), (0.5, -0.14), (0.5, 0.46), (-0.5, 0.46), (-0.5, -0.14)];
/// The width of a digit in a font like Helvetica, at a size of 1.
const DIGIT_WIDTH: f64 = 0.56;
/// The same for "Floor ".
const FLOOR_WORD_WIDTH: f64 = 2.55;

impl Scene<'_> {
    /// A triangle on each end of open stairs. Those that the route takes get a number, the same at both ends.
    pub(super) fn draw_stairs(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        if self.tiling.stairs().is_empty() {
            return Ok(());
        }
        for &side in self.tiling.stairs() {
            let part = if side == Side::UP { "stairs-up" } else { "stairs-down" };
            let open = self.tiling.cells().filter(|&cell| self.is_open(cell, side));
            let marks = open.map(|cell| self.pointing(cell, side, &TRIANGLE));
            in_parts(canvas, part, Ink::Fill(self.theme.wall), marks)?;
        }
        let room = self.metrics.clearance();
        let ink = self.ink_on_path();
        for (number, (from, side, to)) in (1..).zip(self.climbs()) {
            let number = format!("{number}");
            let size = room * (1.5 / number.len() as f64).min(0.78);
            for (cell, side) in [(from, side), (to, side.opposite())] {
                canvas.path("climb", Ink::Fill(self.theme.path), &[self.pointing(cell, side, &BADGE)])?;
                let (x, y) = self.centre(cell);
                let shift = if side == Side::UP { 0.06 } else { -0.06 };
                let left = x - size * DIGIT_WIDTH * number.len() as f64 / 2.0;
                let baseline = y + room * shift + size * 0.35;
                canvas.text(&number, ink, (left, baseline), size)?;
            }
        }
        Ok(())
    }

    pub(super) fn draw_floor_labels(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let size = self.metrics.label_size();
        let width = self.tiling.floor_size().width;
        let (_, top) = self.origin;
        let baseline = top - self.metrics.wall as f64 / 2.0 - 0.5 * size;
        for floor in 0..self.tiling.floor_count() {
            let number = (floor + 1).to_string();
            let (first_x, _) = self.centre(Point { x: floor * width, y: 0 });
            let (last_x, _) = self.centre(Point { x: floor * width + width - 1, y: 0 });
            let half_width = size * (FLOOR_WORD_WIDTH + DIGIT_WIDTH * number.len() as f64) / 2.0;
            let left = first_x.midpoint(last_x) - half_width;
            canvas.text(&format!("Floor {number}"), self.theme.wall, (left, baseline), size)?;
        }
        Ok(())
    }

    /// `shape` in `cell`, upside down unless `side` leads up.
    fn pointing(&self, cell: Point, side: Side, shape: &[Xy]) -> Polyline {
        let (x, y) = self.centre(cell);
        let room = self.metrics.clearance();
        let flip = if side == Side::UP { 1.0 } else { -1.0 };
        straight(shape.iter().map(|(right, down)| (x + right * room, y + down * room * flip)))
    }

    /// The stairs that the drawn path takes, in order: from where, which way, and to where. Stairs
    /// that it takes again, as after fetching a key, are listed only the first time.
    fn climbs(&self) -> impl Iterator<Item = (Point, Side, Point)> {
        let cells = || self.maze.along(self.maze.entry(), self.route);
        let moves = cells().zip(self.route).zip(cells().skip(1));
        let mut taken = HashSet::new();
        moves
            .map(|((from, &side), to)| (from, side, to))
            .filter(|(_, side, _)| self.tiling.stairs().contains(side))
            .filter(move |&(from, side, to)| taken.insert(if side == Side::UP { from } else { to }))
    }

    /// The colour of walls or of the background, whichever shows better on the path.
    fn ink_on_path(&self) -> Rgb {
        let contrast = |colour: &Rgb| colour.brightness().abs_diff(self.theme.path.brightness());
        std::cmp::max_by_key(self.theme.background, self.theme.wall, contrast)
    }
}
