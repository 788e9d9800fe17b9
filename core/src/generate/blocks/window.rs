//! A part of a maze in blocks.

use std::sync::Arc;

use super::block::Block;
use super::vet::{vet_held_size, vet_window};
use super::world::World;
use crate::key;
use crate::maze::{Annotations, AnyMaze, Area, Cells, Direction, Excerpt, Maze, Origin, Point, Size, Visit};
use crate::problem::Result;

/// A rectangle of a [`World`]. Its walls are exactly those of the whole maze, so passages run out through its
/// edge. Its cells have the same addresses as in the whole maze.
#[derive(Clone, Debug)]
pub struct Window {
    area: Area,
    /// Its cells are counted from the window's own corner.
    pub(crate) maze: Maze,
}

impl World {
    /// The part of the maze that has its top left cell at `corner`, and these columns and rows.
    ///
    /// # Errors
    ///
    /// If it reaches past the edge of the maze or has more than 2^30 cells, or if the plugin fails.
    pub fn window(&mut self, corner: impl Into<Point>, width: usize, height: usize) -> Result<Window> {
        let area = Area { corner: corner.into(), size: Size { width, height } };
        vet_window(area, self.size())?;
        vet_held_size(area)?;
        let mut cells = Cells::closed(area.size);
        let mut stretches = Vec::new();
        let progress = Arc::clone(&self.progress);
        self.recall_or_carve(area, |block| {
            progress(block.paste(area, &mut cells));
            let in_view =
                block.visits().filter_map(|visit| Some(Visit { cell: area.local(visit.cell)?, ..visit }));
            if block.route.is_some() {
                stretches.push((block.place, in_view.collect::<Vec<_>>()));
            }
        })?;
        // Blocks that were at hand came first, and a file must not depend on that.
        stretches.sort_by_key(|(place, _)| (place.y, place.x));
        let excerpt = Excerpt {
            corner: area.corner,
            entry: area.local(self.entry()),
            exit: area.local(self.exit()),
            path: stretches.into_iter().flat_map(|(_, visits)| visits).collect(),
        };
        let annotations =
            Annotations { origin: Some((self.origin_of(area), self.seed())), ..Annotations::default() };
        let maze = AnyMaze::of_window(cells, excerpt, annotations).try_into()?;
        Ok(Window { area, maze })
    }

    /// Shows `take` each block that reaches into `area`, in any order, and keeps them for the next window.
    fn recall_or_carve(&mut self, area: Area, mut take: impl FnMut(&Block) + Send) -> Result<()> {
        let mut missing = Vec::new();
        for place in self.plan.layout.places_near(area).points() {
            match self.recent.get(place) {
                Some(block) => take(&block),
                None => missing.push(place),
            }
        }
        let orders = missing.iter().map(|&place| self.plan.order(place));
        let carved = self.crew.work(
            orders,
            missing.len() as u64,
            |carver, orders| carver.carve(orders, area),
            |blocks| {
                for block in blocks {
                    take(&block);
                    self.recent.keep(Arc::new(block));
                }
                Ok(true)
            },
        );
        carved.map(drop)
    }

    /// The settings that make a window again. Its own size is not that of the maze, so both are among them.
    fn origin_of(&self, area: Area) -> Arc<Origin> {
        let mut keys = serde_json::Map::from_iter([(key::SIZE.into(), self.size().to_string().into())]);
        keys.extend(self.origin.keys.clone());
        keys.insert(key::WINDOW.into(), area.to_string().into());
        Arc::new(Origin { local: self.origin.local.clone(), ..keys.into() })
    }
}

impl Window {
    /// Its top left cell.
    pub fn corner(&self) -> Point {
        self.area.corner
    }

    /// Its columns and rows.
    pub fn size(&self) -> Size {
        self.area.size
    }

    /// Whether a wall stops a move from `cell` towards `side`. A cell outside the window has all four.
    pub fn has_wall(&self, cell: impl Into<Point>, side: Direction) -> bool {
        self.area
            .local(cell.into())
            .is_none_or(|cell| self.maze.has_wall(cell, side) && !self.maze.runs_out(cell, side))
    }

    /// The walls of every cell, row by row, as in [`Maze::walls`].
    pub fn walls(&self) -> Vec<u8> {
        self.maze.walls()
    }

    /// The cells in view that lie on the solution of the whole maze, in no fixed order.
    pub fn path(&self) -> impl Iterator<Item = Point> {
        let visits = self.maze.excerpt().into_iter().flat_map(|excerpt| &excerpt.path);
        visits.map(|visit| self.area.global(visit.cell))
    }

    /// Its rows of a hex file, with no footer.
    pub fn to_hex(&self) -> String {
        self.maze.to_hex()
    }

    /// The window as a maze, to be drawn or written. Its solution and its ends mean nothing.
    #[doc(hidden)]
    pub fn into_maze(self) -> AnyMaze {
        self.maze.into()
    }
}
