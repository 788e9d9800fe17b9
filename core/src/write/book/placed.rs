//! One maze, as large as its share of a page allows.

use std::io;

use super::layout::Slot;
use crate::draw::picture::canvas::{Canvas, Ink, rectangle};
use crate::draw::picture::scene::{draw_maze, inked_frame};
use crate::draw::picture::{Frame, Metrics};
use crate::draw::{Rgb, Style, Theme};
use crate::maze::{AnyMaze, Item, Walls, Xy};
use crate::write::pdf::{Page, THINNEST_LINE};

/// The height of the line above a maze. This and the lengths below are in points.
const LABEL: f64 = 14.0;
/// The length of the longest arrow at a door.
const ARROW: f64 = 22.0;
/// About the thickness of the thickest upright wall.
const WALL: f64 = 2.0;
/// The same for walls that slant. Thin ones round large cells read as scattered strokes, and not as corridors.
const SLANTED_WALL: f64 = 3.6;
/// A cell is drawn no larger, however few there are.
const LARGEST_CELL: f64 = 72.0;
/// The shorter side of the slot that those three limits are for. They grow with a larger one, as on a poster.
const USUAL_SLOT: f64 = 540.0;
/// The room for a picture at the start or the goal, as a share of the slot's shorter side.
const CLIP_ART_SHARE: f64 = 0.15;

pub(super) struct PlacedMaze<'a> {
    maze: &'a AnyMaze,
    /// Its doors are open unless they were set to be closed.
    style: Style,
    metrics: Metrics,
    /// What is drawn, in the pixels of `metrics`.
    frame: Frame,
    /// How many points one of those pixels takes.
    scale: f64,
    slot: Slot,
}

/// Where the label of a maze goes.
pub(super) struct LabelLine {
    /// The left edge of the maze's walls.
    pub left: f64,
    /// Their right edge.
    pub right: f64,
    pub baseline: f64,
}

/// What a slot of this size leaves for the walls of a maze, beside its label, its arrows and its clip art.
pub(super) fn room_for_walls((width, height): Xy, style: &Style) -> Xy {
    let pictures = [&style.start_picture, &style.goal_picture].into_iter().flatten().count();
    // Most grids have their doors at the top and the bottom.
    let clip_art = pictures as f64 * CLIP_ART_SHARE * width.min(height);
    (width - 2.0 * ARROW, height - 2.0 * ARROW - LABEL - clip_art)
}

impl<'a> PlacedMaze<'a> {
    /// Places `maze` in the middle of `slot`, with room above it for a label.
    pub fn new(maze: &'a AnyMaze, style: &Style, slot: Slot) -> Self {
        let style = Style { doors: style.doors.or(Some(true)), ..style.clone() };
        let metrics = metrics_for(maze, &style, slot);
        let placed = Self::with_metrics(maze, style, metrics, slot);
        if placed.style.wall_width.is_some() || placed.in_points(metrics.wall as f64) >= THINNEST_LINE {
            return placed;
        }
        // Thicker walls shrink the whole a little, so this aims a little higher.
        let printable = (1.02 * THINNEST_LINE / placed.scale).ceil() as usize;
        let half_a_corridor = (metrics.clearance() as usize).midpoint(metrics.wall);
        let wall = printable.min(half_a_corridor).max(metrics.wall);
        Self::with_metrics(maze, placed.style, Metrics { wall, ..metrics }, slot)
    }

    fn with_metrics(maze: &'a AnyMaze, style: Style, metrics: Metrics, slot: Slot) -> Self {
        let frame = inked_frame(maze, &style, metrics);
        let scale = fitting_scale((frame.width(), frame.height()), metrics.cell, slot);
        Self { maze, style, metrics, frame, scale, slot }
    }

    fn in_points(&self, pixels: f64) -> f64 {
        pixels * self.scale
    }

    /// The distance from the middle of one wall to the middle of the next, in the narrowest cell and in points.
    pub fn pitch(&self) -> f64 {
        self.in_points(self.metrics.clearance() + self.metrics.wall as f64)
    }

    /// The free width between those walls.
    pub fn corridor(&self) -> f64 {
        self.in_points(self.metrics.clearance())
    }

    /// Whether it has labels, which must be read to solve it.
    pub fn has_labels(&self) -> bool {
        self.maze.items().iter().any(|item| item.kind == Item::LABEL)
    }

    /// The thickness of its walls or of its solution, whichever is less, in points.
    pub fn thinnest_line(&self) -> f64 {
        let path = if self.style.solution { self.metrics.mark_sizes().path_width } else { f64::INFINITY };
        self.in_points(path.min(self.metrics.wall as f64))
    }

    /// The place on the page of the pixel at 0, 0.
    fn origin(&self) -> Xy {
        let (left, top) = self.slot.corner;
        let (width, height) = self.slot.size;
        let spare_width = width - self.in_points(self.frame.width());
        let spare_height = height - LABEL - self.in_points(self.frame.height());
        (
            left + spare_width / 2.0 - self.in_points(self.frame.left),
            top + LABEL + spare_height / 2.0 - self.in_points(self.frame.top),
        )
    }

    pub fn label_line(&self) -> LabelLine {
        let (left, top) = self.origin();
        let (width, _) = self.metrics.pixels();
        let margin = self.metrics.margin as f64;
        LabelLine {
            left: left + self.in_points(margin),
            right: left + self.in_points(width as f64 - margin),
            baseline: top + self.in_points(self.frame.top) - 5.0,
        }
    }

    pub fn draw(&self, page: &mut Page) -> io::Result<()> {
        page.within(self.origin(), self.scale, |page| {
            // A row of a list may have other colours than the page.
            let background = self.style.theme.background;
            if background != page.ground {
                let Frame { left, top, right, bottom } = self.frame;
                page.path("background", Ink::Fill(background), &[rectangle((left, top), (right, bottom))])?;
            }
            draw_maze(page, self.maze, &self.style, self.metrics)
        })
    }
}

/// How many times its usual size a limit is in this slot.
fn zoom(slot: Slot) -> f64 {
    let (width, height) = slot.size;
    (width.min(height) / USUAL_SLOT).max(1.0)
}

/// The points to a pixel at which a picture of this size, with cells of `cell` pixels, fills the slot.
fn fitting_scale((width, height): Xy, cell: usize, slot: Slot) -> f64 {
    let (room_width, room_height) = slot.size;
    let fitting = (room_width / width).min((room_height - LABEL) / height);
    fitting.min(zoom(slot) * LARGEST_CELL / cell as f64)
}

fn metrics_for(maze: &AnyMaze, style: &Style, slot: Slot) -> Metrics {
    let tiling = maze.tiling();
    let look = tiling.look();
    let cell = style.cell_size.unwrap_or(24);
    let (across, down) = tiling.extent();
    let wall = cell.div_ceil(look.unit_to_wall_on_paper);
    let arrow = cell.max(cell * across.max(down) as usize / 30);
    // A first guess gives the scale, which is needed to turn the limits in points into pixels.
    let (width, height) = Metrics { wall, margin: arrow, ..Metrics::bare(tiling, cell) }.pixels();
    let rough_scale = fitting_scale((width as f64, height as f64), cell, slot);
    let pixels = |points: f64| (points / rough_scale).ceil() as usize;
    // Arrows and walls stop growing with the cells, or an easy maze would be mostly those.
    let thickest = if look.walls == Walls::RoundLines { SLANTED_WALL } else { WALL };
    let wall = style.wall_width.unwrap_or(wall.min(pixels(zoom(slot) * thickest))).min(cell - 1);
    let arrow = arrow.min(pixels(zoom(slot) * ARROW));
    let (room_width, room_height) = slot.size;
    let clip_art =
        if style.has_clip_art() { pixels(CLIP_ART_SHARE * room_width.min(room_height)) } else { 0 };
    Metrics { tiling, cell, wall, margin: arrow + clip_art, clip_art }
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
