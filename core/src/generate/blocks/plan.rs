//! The smaller mazes, which decide the doors of each block and whether the solution passes through it.
//!
//! The host carves these itself, by Kruskal's algorithm. So no plugin is handed a grid of two cells, and the
//! solution passes through few blocks whatever the plugin is.

use std::sync::Arc;

use mazehost_plugin_api::{DisjointSets, Rng};

use super::block::{Block, End, Order};
use super::layout::{Draw, Layout};
use super::recent::RecentBlocks;
use super::shape::Shape;
use crate::maze::{Area, Point, Routes, Sides, Size};

/// The side of a block of the smaller mazes. A window needs a few such blocks of each, so they are kept small.
const UPPER_BLOCK_SIDE: usize = 32;
/// Enough for three rows of blocks of a smaller maze, unless the maze is many thousands of blocks wide.
const ROOM_FOR_UPPER_BLOCKS: usize = 4 << 20;

/// How one maze is made of blocks.
pub(super) struct Plan {
    pub layout: Layout,
    pub entry: Point,
    pub exit: Point,
    /// The maze whose cells are these blocks, unless there is only one.
    upper: Option<Box<UpperMaze>>,
}

/// A maze whose cells are the blocks of a larger one.
struct UpperMaze {
    plan: Plan,
    recent: RecentBlocks,
}

impl Plan {
    /// `keys` gives the random key of this maze, and then that of each smaller one.
    pub fn new(size: Size, block_side: usize, [entry, exit]: [Point; 2], keys: &mut Rng) -> Self {
        let layout = Layout::new(size, block_side, keys.bits());
        let upper = (Area::from(layout.blocks()).cell_count() > 1).then(|| {
            let ends = [entry, exit].map(|cell| layout.place_of(cell));
            let plan = Self::new(layout.blocks(), UPPER_BLOCK_SIDE, ends, keys);
            Box::new(UpperMaze { plan, recent: RecentBlocks::new(ROOM_FOR_UPPER_BLOCKS) })
        });
        Self { layout, entry, exit, upper }
    }

    pub fn order(&mut self, place: Point) -> Order {
        let entry = End::Cell(self.entry);
        let exit = End::Cell(self.exit);
        let Some(upper) = &mut self.upper else {
            return Order { place, doors: Sides::NONE, ends: Some([entry, exit]) };
        };
        let (block, doors) = upper.block_with(place);
        let visit = block.visits().find(|visit| visit.cell == place);
        let ends =
            visit.map(|visit| [visit.way_in.map_or(entry, End::Door), visit.way_out.map_or(exit, End::Door)]);
        Order { place, doors, ends }
    }

    /// The orders of the blocks that the solution passes through, from the entry to the exit.
    pub fn orders_on_path(&mut self) -> impl Iterator<Item = Order> + Send {
        let first = self.order(self.layout.place_of(self.entry));
        std::iter::successors(Some(first), |order| {
            let [_, way_out] = order.ends?;
            Some(self.order(order.place.step(way_out.door()?)))
        })
    }
}

impl UpperMaze {
    /// The block that has `cell`, and the open sides of that cell.
    fn block_with(&mut self, cell: Point) -> (Arc<Block>, Sides) {
        let places = self.plan.layout.places_near(Area::of_cell(cell));
        let mut blocks = places.points().map(|place| self.block(place));
        blocks
            .find_map(|block| block.sides_of(cell).map(|sides| (block, sides)))
            .expect("each cell is in a block")
    }

    fn block(&mut self, place: Point) -> Arc<Block> {
        if let Some(block) = self.recent.get(place) {
            return block;
        }
        let shape = self.plan.layout.shape(place);
        let routes = random_tree(&shape, &mut self.plan.layout.stream(Draw::Carving, place));
        let block = Arc::new(Block::new(self.plan.order(place), shape, routes));
        self.recent.keep(Arc::clone(&block));
        block
    }
}

fn random_tree(Shape { board, area, .. }: &Shape, rng: &mut Rng) -> Routes {
    let mut buffer = Vec::new();
    board.reset(&mut buffer);
    let first_cell = board.runs().flatten().next().expect("a block has cells");
    board.edit(&mut buffer, first_cell, None, |grid| {
        let mut sets = DisjointSets::new(grid);
        for (cell, dir) in grid.shuffled_walls(rng) {
            if sets.join(cell, grid.step(cell, dir)) {
                grid.carve(cell, dir);
            }
        }
    });
    Routes::of_plugin(area.size.into(), board, buffer)
}
