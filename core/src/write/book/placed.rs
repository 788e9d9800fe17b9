//! One maze, as large as its share of a page allows.

use std::io;

use super::layout::Slot;
use crate::draw::picture::Metrics;
use crate::draw::picture::scene::draw_maze;
use crate::draw::{Rgb, Style, Theme};
use crate::maze::{AnyMaze, Xy};
use crate::write::pdf::Page;

/// The height of the line above a maze. This and the lengths below are in points.
pub(super) const LABEL: f64 = 14.0;
/// The length of the longest arrow at a door.
pub(super) const ARROW: f64 = 22.0;
/// About the thickness of the thickest wall.
const WALL: f64 = 2.0;
/// A cell is drawn no larger, however few there are.
const LARGEST_CELL: f64 = 72.0;

pub(super) struct PlacedMaze<'a> {
    maze: &'a AnyMaze,
    style: &'a Style,
    metrics: Metrics,
    /// How many points one pixel of `metrics` takes.
    scale: f64,
    /// The top left corner, outside the margin for the arrows.
    corner: Xy,
}

/// Where the label of a maze goes.
pub(super) struct LabelLine {
    /// The left edge of the maze's walls.
    pub left: f64,
    /// Their right edge.
    pub right: f64,
    pub baseline: f64,
}

impl<'a> PlacedMaze<'a> {
    /// Places `maze` in the middle of `slot`, with room above it for a label.
    pub fn new(maze: &'a AnyMaze, style: &'a Style, slot: Slot) -> Self {
        let (left, top) = slot.corner;
        let (room_width, room_height) = slot.size;
        let cell = style.cell_size.unwrap_or(24);
        let tiling = maze.tiling();
        let scale_of = |metrics: Metrics| {
            let (width, height) = metrics.pixels();
            let fitting = (room_width / width as f64).min((room_height - LABEL) / height as f64);
            fitting.min(LARGEST_CELL / cell as f64)
        };
        let (across, down) = tiling.extent();
        let wall = cell.div_ceil(tiling.look().unit_to_wall_on_paper);
        // A first guess gives the scale, which is needed to turn the limits in points into pixels.
        let rough = Metrics { tiling, cell, wall, margin: cell.max(cell * across.max(down) as usize / 30) };
        // Arrows and walls stop growing with the cells, or an easy maze would be mostly those.
        let pixels = |points: f64| (points / scale_of(rough)).ceil() as usize;
        let wall = style.wall_width.unwrap_or(wall.min(pixels(WALL))).min(cell - 1);
        let metrics = Metrics { wall, margin: rough.margin.min(pixels(ARROW)), ..rough };
        let scale = scale_of(metrics);
        let (width, height) = metrics.pixels();
        let spare_width = room_width - width as f64 * scale;
        let spare_height = room_height - LABEL - height as f64 * scale;
        let corner = (left + spare_width / 2.0, top + LABEL + spare_height / 2.0);
        Self { maze, style, metrics, scale, corner }
    }

    /// The distance from wall to wall in the narrowest cell, in points.
    pub fn corridor(&self) -> f64 {
        (self.metrics.clearance() + self.metrics.wall as f64) * self.scale
    }

    pub fn label_line(&self) -> LabelLine {
        let (left, top) = self.corner;
        let (width, _) = self.metrics.pixels();
        let margin = self.metrics.margin as f64;
        LabelLine {
            left: left + margin * self.scale,
            right: left + (width as f64 - margin) * self.scale,
            baseline: top - 4.0,
        }
    }

    pub fn draw(&self, page: &mut Page) -> io::Result<()> {
        let style = Style { doors: self.style.doors.or(Some(true)), ..self.style.clone() };
        page.within(self.corner, self.scale, |page| draw_maze(page, self.maze, &style, self.metrics))
    }
}

/// The colours of an answer. In black and white, the path is black and the walls are grey, so that the
/// path stands out.
pub(super) fn for_answers(theme: Theme) -> Theme {
    if theme.wall == Theme::PRINT.wall && theme.path == Theme::PRINT.path {
        Theme { wall: Rgb([0x99; 3]), path: theme.wall, ..theme }
    } else {
        theme
    }
}
