//! Reads the walls of a picture that keeps to a square grid.

use super::axis::{Axis, find_axes};
use super::ink::InkMap;
use super::plane::{PixelRect, Plane};
use crate::maze::Point;

/// The tiles of a picture, and where they lie in it.
pub(super) struct PictureGrid {
    /// The columns and the rows.
    pub axes: [Axis; 2],
    /// Whether each tile is floor. In a maze of lines, each wall, post and cell is a tile.
    pub floor: Plane<bool>,
    /// Whether the walls are lines between cells, and not tiles as large as those of the floor.
    pub has_lines: bool,
}

impl PictureGrid {
    /// Returns `None` unless nearly all tiles are plainly wall or floor, within an outer wall.
    pub fn find(ink: &InkMap) -> Option<Self> {
        let axes @ [across, down] = find_axes(ink).filter(|axes| axes.iter().all(|own| own.count >= 3))?;
        let has_lines =
            !(across.has_equal_bands() && down.has_equal_bands()) && across.count & down.count & 1 == 1;
        let mut floor = Plane::filled(across.count, down.count, false);
        let columns: Vec<_> = (0..across.count).map(|x| across.core(x)).collect();
        let mut unclear = 0;
        for y in 0..down.count {
            let ys = down.core(y);
            for (x, xs) in columns.iter().enumerate() {
                let core = PixelRect { xs: xs.clone(), ys: ys.clone() };
                // This is the share of the tile that is wall. Between lines, every post counts as wall.
                let wall = match (has_lines, x % 2, y % 2) {
                    (true, 0, 0) => 1.0,
                    (true, 0, 1) => {
                        line_cover(ink, &PixelRect { xs: across.around(x, ink.solid.width), ..core }, true)
                    }
                    (true, 1, 0) => {
                        line_cover(ink, &PixelRect { ys: down.around(y, ink.solid.height), ..core }, false)
                    }
                    _ if core.pixels() == 1 => f64::from(u8::from(ink.solid.at(xs.start, ys.start))),
                    _ => ink.solid.share(&core, |is_solid| is_solid),
                };
                unclear += usize::from((0.25..0.75).contains(&wall));
                floor.values[y * across.count + x] = wall < 0.5;
            }
        }
        let grid = Self { axes, floor, has_lines }.without_grid_lines();
        let Plane { width, height, .. } = &grid.floor;
        let sides = grid.sides();
        let open = |side: &Vec<bool>| side.iter().filter(|&&is_floor| is_floor).count();
        let inner = PixelRect { xs: 1..width - 1, ys: 1..height - 1 };
        let is_maze = 50 * unclear <= width * height
            && sides.iter().all(|side| 2 * open(side) < side.len())
            && 2 * sides.iter().map(open).sum::<usize>() <= width + height
            && (0.2..1.0).contains(&grid.floor.share(&inner, |is_floor| is_floor));
        is_maze.then_some(grid)
    }

    /// If no line at all is missing, the lines are not walls but the borders of tiles, as on graph paper. The
    /// tiles are then what lies between them.
    fn without_grid_lines(self) -> Self {
        let width = self.floor.width / 2;
        let height = self.floor.height / 2;
        let is_open_line = |at| {
            let Point { x, y } = self.floor.point(at);
            self.floor.values[at] && x & y & 1 == 0
        };
        if !self.has_lines || width.min(height) < 3 || (0..self.floor.values.len()).any(is_open_line) {
            return self;
        }
        let values =
            (0..width * height).map(|at| self.floor.at(at % width * 2 + 1, at / width * 2 + 1)).collect();
        let axes = self.axes.map(|Axis { start, period, wall, count }| Axis {
            start: start + wall / 2.0,
            period: 2.0 * period,
            wall: period,
            count: count / 2,
        });
        Self { axes, floor: Plane { width, height, values }, has_lines: false }
    }

    /// Whether each tile is floor, along the top, the bottom, the left and the right edge.
    fn sides(&self) -> [Vec<bool>; 4] {
        let width = self.floor.width;
        let height = self.floor.height;
        let row = |y| (0..width).map(|x| self.floor.at(x, y)).collect();
        let column = |x| (0..height).map(|y| self.floor.at(x, y)).collect();
        [row(0), row(height - 1), column(0), column(width - 1)]
    }

    /// How many gaps the outer wall has.
    pub fn gaps(&self) -> usize {
        self.sides().iter().map(|side| side.chunk_by(PartialEq::eq).filter(|run| run[0]).count()).sum()
    }

    /// Whether what was taken for walls is more likely the floor of a closed maze that has no margin.
    pub fn seems_swapped(&self, ink: &InkMap) -> bool {
        let Axis { start, wall, period, .. } = self.axes[0];
        let is_margin_a_tile =
            !self.has_lines && self.axes.iter().all(|own| (own.start - wall).abs() <= wall / 4.0);
        match self.gaps() {
            0 => false,
            2 if !ink.coloured.values.contains(&true) => false,
            1..=4 => ink.is_paper_dark && (is_margin_a_tile || wall > 0.6 * period && start < wall),
            _ => true,
        }
    }

    /// The tile under a mark, or the nearest. In a maze of lines it is always a cell, and never a wall.
    pub fn tile_at(&self, Point { x, y }: Point) -> Point {
        let [across, down] = self.axes;
        Point { x: across.band_at(x, self.has_lines), y: down.band_at(y, self.has_lines) }
    }
}

/// The share of the length of `area` that a line runs through. Scaling may have left it pale.
fn line_cover(ink: &InkMap, area: &PixelRect, is_upright: bool) -> f64 {
    let (along, across) = if is_upright { (&area.ys, &area.xs) } else { (&area.xs, &area.ys) };
    let shade = |a, b| u32::from(if is_upright { ink.shades.at(b, a) } else { ink.shades.at(a, b) });
    let is_drawn = |&a: &usize| across.clone().any(|b| shade(a, b) > 95);
    along.clone().filter(is_drawn).count() as f64 / along.len() as f64
}
