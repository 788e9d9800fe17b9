//! One maze, as large as its share of a page allows.

use std::io;

use crate::draw::picture::Metrics;
use crate::draw::picture::scene::draw_maze;
use crate::draw::{Rgb, Style, Theme};
use crate::maze::{AnyMaze, Xy};
use crate::write::pdf::Page;

/// All in points: the line above a maze, the longest arrow, and about the thickest wall.
pub(super) const LABEL: f64 = 14.0;
pub(super) const ARROW: f64 = 22.0;
const WALL: f64 = 2.0;
/// A cell is drawn no larger, however few there are.
const LARGEST_CELL: f64 = 72.0;

pub(super) struct PlacedMaze<'a> {
    maze: &'a AnyMaze,
    style: &'a Style,
    metrics: Metrics,
    /// Points a pixel.
    scale: f64,
    /// The top left corner, outside the margin for the arrows.
    corner: Xy,
}

impl<'a> PlacedMaze<'a> {
    /// In the middle of the box with this corner and size, with room for a label.
    pub fn new(maze: &'a AnyMaze, style: &'a Style, (corner, room): (Xy, Xy)) -> Self {
        let cell = style.cell_size.unwrap_or(24);
        let tiling = maze.tiling();
        let scale_of = |metrics: Metrics| {
            let (width, height) = metrics.pixels();
            (room.0 / width as f64).min((room.1 - LABEL) / height as f64).min(LARGEST_CELL / cell as f64)
        };
        let (across, down) = tiling.extent();
        let wall = cell.div_ceil(tiling.look().unit_to_wall_on_paper);
        let rough = Metrics { tiling, cell, wall, margin: cell.max(cell * across.max(down) as usize / 30) };
        // Arrows and walls stop growing with the cells, or an easy maze would be mostly those.
        let pixels = |points: f64| (points / scale_of(rough)).ceil() as usize;
        let wall = style.wall_width.unwrap_or(wall.min(pixels(WALL))).min(cell - 1);
        let metrics = Metrics { wall, margin: rough.margin.min(pixels(ARROW)), ..rough };
        let scale = scale_of(metrics);
        let (width, height) = metrics.pixels();
        let spare = (room.0 - width as f64 * scale, room.1 - LABEL - height as f64 * scale);
        let corner = (corner.0 + spare.0 / 2.0, corner.1 + LABEL + spare.1 / 2.0);
        Self { maze, style, metrics, scale, corner }
    }

    /// From wall to wall in the narrowest cell, in points.
    pub fn corridor(&self) -> f64 {
        (self.metrics.clearance() + self.metrics.wall as f64) * self.scale
    }

    /// The left and the right edge of the walls, and the baseline of a label above them.
    pub fn label_line(&self) -> (f64, f64, f64) {
        let margin = self.metrics.margin as f64;
        let width = self.metrics.pixels().0 as f64;
        let [left, right] = [margin, width - margin].map(|x| self.corner.0 + x * self.scale);
        (left, right, self.corner.1 - 4.0)
    }

    pub fn draw(&self, page: &mut Page) -> io::Result<()> {
        let style = Style { doors: self.style.doors.or(Some(true)), ..self.style.clone() };
        page.within(self.corner, self.scale, |page| draw_maze(page, self.maze, &style, self.metrics))
    }
}

/// The colours of an answer. Without colour, the line is what is black, and the walls step back.
pub(super) fn for_answers(theme: Theme) -> Theme {
    if (theme.wall, theme.path) == (Theme::PRINT.wall, Theme::PRINT.path) {
        Theme { wall: Rgb([0x99; 3]), path: theme.wall, ..theme }
    } else {
        theme
    }
}
