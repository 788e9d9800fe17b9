//! One carved block, with its doors and its part of the solution.

use super::shape::Shape;
use crate::maze::{Area, Cells, Direction, Point, Routes, Side, Sides, Visit};

/// All that the maze of blocks decides about one of them.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub place: Point,
    /// The seams in which it has a door.
    pub doors: Sides,
    /// Where the solution comes in and where it leaves, if it passes through this block.
    pub ends: Option<[End; 2]>,
}

/// One end of the part of the solution that lies in a block.
#[derive(Clone, Copy)]
pub(super) enum End {
    Door(Direction),
    /// The entry or the exit.
    Cell(Point),
}

impl End {
    pub fn door(self) -> Option<Direction> {
        if let Self::Door(side) = self { Some(side) } else { None }
    }
}

pub(super) struct Block {
    pub place: Point,
    pub shape: Shape,
    /// The open sides of each cell of the shape's board, doors included.
    cells: Cells,
    pub route: Option<Route>,
}

/// The part of the solution that lies in one block.
pub(super) struct Route {
    start: Point,
    /// The side of `start` by which it comes in, unless that is the entry.
    way_in: Option<Direction>,
    /// The last leads through a door, unless it leads to the exit.
    pub moves: Vec<Direction>,
}

impl Block {
    /// Solves the carved `routes` of `shape` if `order` asks for that, and opens its doors.
    pub fn new(order: Order, shape: Shape, mut routes: Routes) -> Self {
        let route = order.ends.map(|ends| Route::find(ends, &shape, &mut routes));
        let mut cells = routes.into_cells();
        for side in order.doors.iter().map(Side::compass) {
            let door = shape.index_of(shape.door(side)).expect("a door is in its block");
            cells[door].set(side, true);
        }
        Self { place: order.place, shape, cells, route }
    }

    /// The open sides of a cell of the maze, if it is in this block.
    pub fn sides_of(&self, cell: Point) -> Option<Sides> {
        self.shape.index_of(cell).map(|index| self.cells[index])
    }

    /// Each run of its cells in a row of `area`, with the first of them as it is counted from that area's corner.
    pub fn runs_in(&self, area: Area) -> impl Iterator<Item = (Point, &[Sides])> {
        let columns = area.columns();
        self.shape.board.runs().filter_map(move |run| {
            let first = self.shape.cell_at(run.start);
            let skipped = columns.start.saturating_sub(first.x);
            let start = area.local(Point { x: first.x + skipped, ..first })?;
            let len = run.len().min(columns.end - first.x);
            Some((start, self.cells.all()[run].get(skipped..len)?))
        })
    }

    /// Copies its part of `area` into the `cells` of that area, and returns how many cells that is.
    pub fn paste(&self, area: Area, cells: &mut Cells) -> u64 {
        let mut count = 0;
        for (first, run) in self.runs_in(area) {
            cells.row_mut(first.y)[first.x..][..run.len()].copy_from_slice(run);
            count += run.len() as u64;
        }
        count
    }

    /// How the solution passes each of its cells in this block, in order.
    pub fn visits(&self) -> impl Iterator<Item = Visit> {
        let visits = self.route.iter().flat_map(|Route { start, way_in, moves }| {
            let ways_in = [*way_in].into_iter().chain(moves.iter().map(|step| Some(step.opposite())));
            let ways_out = moves.iter().copied().map(Some).chain([None]);
            let ways = ways_in.zip(ways_out);
            start.along(moves).zip(ways).map(|(cell, (way_in, way_out))| Visit { cell, way_in, way_out })
        });
        // If the route leads through a door, its last cell is in the next block.
        visits.filter(|visit| visit.way_out.is_some() || self.shape.index_of(visit.cell).is_some())
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let moves = self.route.as_ref().map_or(0, |route| route.moves.len());
        size_of::<Self>() + self.cells.all().len() + 8 * self.shape.board.runs().len() + moves
    }
}

impl Route {
    fn find([way_in, way_out]: [End; 2], shape: &Shape, routes: &mut Routes) -> Self {
        let [from, to] = [way_in, way_out].map(|end| {
            let cell = match end {
                End::Door(side) => shape.door(side),
                End::Cell(cell) => cell,
            };
            shape.index_of(cell).expect("the ends of a route are in its block")
        });
        routes.forget();
        routes.flood(from, |ring| ring.contains(&(to as u32)).then_some(()));
        let moves = routes.path(from, to).into_iter().map(Side::compass).chain(way_out.door()).collect();
        Self { start: shape.cell_at(from), way_in: way_in.door(), moves }
    }
}
