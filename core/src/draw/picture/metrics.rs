//! Where things lie in a picture, in pixels. Raster and vector pictures share this.

use std::ops::Range;

use crate::draw::Style;
use crate::key;
use crate::maze::{Tiling, Walls, Xy};
use crate::problem::{Problem, Remedy, Result};

/// The pixels from wall to wall of a cell in which an emblem is easy to read.
const EMBLEM_CELL: f64 = 36.0;
/// The room for a picture at the start or the goal, as a share of the maze's longer side.
const CLIP_ART_SHARE: f64 = 0.17;

/// The sizes of what is drawn inside the cells, in pixels.
#[derive(Clone, Copy)]
pub(crate) struct MarkSizes {
    pub path_width: f64,
    /// From the middle of the entry's disc to its rim.
    pub entry_radius: f64,
    /// From the middle of an exit's diamond to a tip.
    pub exit_radius: f64,
    /// Between a door and the room for its arrow.
    pub arrow_gap: f64,
}

/// The scale of one picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metrics {
    pub tiling: Tiling,
    /// From one wall to the next, which is one unit of the grid.
    pub cell: usize,
    /// How thick a wall is.
    pub wall: usize,
    /// What stays blank on each side of the maze.
    pub margin: usize,
    /// The part of the margin that is for the pictures at the start and the goal. The rest is for arrows.
    pub clip_art: usize,
}

impl Metrics {
    /// The scale that `style` asks for. Unless it gives sizes, the longer side is kept near `room` pixels.
    pub fn new(tiling: Tiling, style: &Style, room: usize) -> Result<Self, Problem> {
        Self::with_cells_up_to(*tiling.look().cell_pixels.end(), tiling, style, room)
    }

    /// As [`new`](Self::new), but with larger cells where there is room, so that a letter on a key can be read.
    pub fn for_emblems(tiling: Tiling, style: &Style, room: usize) -> Result<Self, Problem> {
        let most = (EMBLEM_CELL / tiling.look().narrowest) as usize;
        Self::with_cells_up_to(most, tiling, style, room)
    }

    fn with_cells_up_to(most: usize, tiling: Tiling, style: &Style, room: usize) -> Result<Self, Problem> {
        let look = tiling.look();
        let least = *look.cell_pixels.start();
        let (width, height) = tiling.extent();
        let fitting = (room / width.max(height).ceil() as usize).clamp(least, most);
        let cell = style.cell_size.unwrap_or_else(|| fitting.max(least * style.wall_width.unwrap_or(0)));
        let wall = style.wall_width.unwrap_or((cell / look.unit_to_wall).max(1));
        if wall as f64 >= cell as f64 * look.narrowest {
            return Err(Problem::conflict(format!(
                "a wall of {wall} pixels leaves no room in a cell of {cell}"
            ))
            .remedy(Remedy::Lower(key::WALL_WIDTH))
            .remedy(Remedy::Raise(key::CELL_SIZE)));
        }
        if !style.has_clip_art() {
            return Ok(Self { margin: cell / 2, wall, ..Self::bare(tiling, cell) });
        }
        let clip_art = (cell as f64 * (width.max(height) * CLIP_ART_SHARE).max(2.5)) as usize;
        let arrow = cell.max(clip_art / 4);
        Ok(Self { tiling, cell, wall, margin: arrow + clip_art, clip_art })
    }

    /// The scale of the cells alone, with walls of no thickness and no margin.
    pub fn bare(tiling: Tiling, cell: usize) -> Self {
        Self { tiling, cell, wall: 0, margin: 0, clip_art: 0 }
    }

    /// The width and the height of the picture.
    pub fn pixels(self) -> (usize, usize) {
        let side = |units: f64| (units * self.cell as f64).ceil() as usize + self.wall + 2 * self.margin;
        let (width, height) = self.tiling.extent();
        (side(width), side(height) + self.label_band())
    }

    /// The size of the label over each floor, or 0 on a flat grid.
    pub fn label_size(self) -> f64 {
        if !self.tiling.look().labels_floors {
            return 0.0;
        }
        let floor = self.tiling.floor_size();
        let cell = self.cell as f64;
        // A label grows with its floor, but has a least size at which it can be read.
        let legible = (0.75 * cell).clamp(11.0, 18.0);
        let size = (cell * floor.width.min(floor.height) as f64 / 18.0).max(legible);
        // A label must not be wider than its floor.
        size.min(cell * (floor.width + 1) as f64 / 4.0)
    }

    fn label_band(self) -> usize {
        (1.4 * self.label_size()).ceil() as usize
    }

    /// The pixel at a place of the grid.
    pub fn pixel(self, (x, y): Xy) -> Xy {
        let corner = self.margin as f64 + self.wall as f64 / 2.0;
        let cell = self.cell as f64;
        (corner + x * cell, corner + self.label_band() as f64 + y * cell)
    }

    /// The free width between the walls of the grid's narrowest cell.
    pub fn clearance(self) -> f64 {
        (self.cell as f64 * self.tiling.look().narrowest - self.wall as f64).max(0.0)
    }

    /// The pixels of one column, or one row, of [tiles](crate::draw::Tiles).
    #[inline]
    pub fn span(self, tile: usize) -> Range<usize> {
        let start = |tile: usize| self.margin + tile / 2 * self.cell + tile % 2 * self.wall;
        start(tile)..start(tile + 1)
    }

    /// The free width between two walls of a square.
    pub fn inside(self) -> usize {
        self.cell - self.wall
    }

    /// The width of the path on a lattice: about a third of the floor, and such that it lies exactly in
    /// the middle on whole pixels.
    pub fn path_pixels(self) -> usize {
        self.inside() - 2 * (self.inside() / 3)
    }

    pub fn mark_sizes(self) -> MarkSizes {
        match self.tiling.look().walls {
            Walls::Lattice => MarkSizes {
                path_width: self.path_pixels() as f64,
                entry_radius: self.inside() as f64 * 0.38,
                exit_radius: self.inside() as f64 * 0.48,
                arrow_gap: 0.0,
            },
            Walls::RoundLines | Walls::SquareLines | Walls::Corridors(_) => {
                // The path takes 36% of the free width. That is rounded to a tenth, so that it is short
                // to write.
                let path_width = ((self.clearance() * 3.6).round() / 10.0).max(1.0);
                let room = self.clearance().max(3.0);
                MarkSizes {
                    path_width,
                    entry_radius: room * 0.4,
                    exit_radius: room * 0.5,
                    arrow_gap: path_width / 2.0,
                }
            }
        }
    }
}
