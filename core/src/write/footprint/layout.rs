//! Which cells of one floor are filled in, and which of their edges are walls.

use std::collections::HashSet;

use crate::maze::{AnyMaze, Curve, Edge, Feature, Point, Side};

/// What becomes of the outer wall.
pub(in crate::write) enum Rim {
    /// It is open at these doors, and at the maze's own gaps.
    WithDoors(Vec<(Point, Side)>),
    /// It runs all the way round, even a tile map.
    Closed,
}

/// The walls of one floor of a maze.
pub(in crate::write) struct Layout<'a> {
    pub maze: &'a AnyMaze,
    floor: usize,
    /// The open sides of the outer wall.
    openings: HashSet<(Point, Side)>,
    /// Whether the floor tiles of a tile map get a wall where they reach its border.
    frames_tiles: bool,
}

impl<'a> Layout<'a> {
    pub fn new(maze: &'a AnyMaze, floor: usize, rim: Rim) -> Self {
        let frames_tiles = matches!(rim, Rim::Closed);
        let gaps = maze.gaps.iter().map(|&(cell, side)| (cell, side.into()));
        let openings = match rim {
            Rim::WithDoors(doors) => doors.into_iter().chain(gaps).collect(),
            Rim::Closed => HashSet::new(),
        };
        Self { maze, floor, openings, frames_tiles }
    }

    /// The cells inside the outer wall.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        let tiling = self.maze.tiling();
        let row = move |y| {
            let len = tiling.row_len(y) / tiling.floor_count();
            (self.floor * len..(self.floor + 1) * len).map(move |x| Point { x, y })
        };
        (0..tiling.size().height).flat_map(row).filter(|&cell| !self.maze.is_outside(cell))
    }

    /// The edges that are walls.
    pub fn walls(&self) -> impl Iterator<Item = Edge> {
        self.edges().filter(|&(cell, edge)| self.is_wall(cell, edge)).map(|(_, edge)| edge)
    }

    /// The edges along the outside, whether they are walls or open.
    pub fn border(&self) -> impl Iterator<Item = Edge> {
        self.edges().map(|(_, edge)| edge).filter(|&edge| self.beyond(edge).is_none())
    }

    /// The openings of `cell` in the outer wall. One that takes several sides of an arc is a single edge.
    pub fn doorways(&self, cell: Point) -> Vec<Edge> {
        let edges = self.maze.tiling().edges(cell);
        let open: Vec<_> = edges.filter(|edge| self.openings.contains(&(cell, edge.side))).collect();
        let is_one_arc = |a: &Edge, b: &Edge| a.curve.is_some() && b.curve.is_some() && a.to == b.from;
        let joined = |one: Edge, next: Edge| {
            let curve = one.curve.zip(next.curve).map(|(one, next)| Curve { end: next.end, ..one });
            Edge { neighbour: None, to: next.to, curve, ..one }
        };
        open.chunk_by(is_one_arc).filter_map(|sides| sides.iter().copied().reduce(joined)).collect()
    }

    /// Whether `cell` is filled in. A solid cell is, unless it is an endpoint, has a door or a gap, or has a
    /// passage under it.
    pub fn is_block(&self, cell: Point) -> bool {
        let maze = self.maze;
        let is_solid = maze.tile_map().map_or(maze.is_solid(cell), |map| !map.is_floor(cell));
        let is_endpoint = || cell == maze.entry() || maze.exits().contains(&cell);
        let has_opening =
            || maze.tiling().around(cell).any(|(side, _)| self.openings.contains(&(cell, side)));
        is_solid && !is_endpoint() && !has_opening() && self.crossing(cell).is_none()
    }

    /// The bridge in `cell`, if the passage under it is open.
    pub fn crossing(&self, cell: Point) -> Option<Feature> {
        let bridge = self.maze.feature(cell).filter(|&feature| feature != Feature::Stairs)?;
        let passes_under = |(side, next): (Side, Option<Point>)| {
            bridge.is_above(side.compass()) && next.is_some_and(|next| self.is_open(next, side.opposite()))
        };
        self.maze.tiling().around(cell).any(passes_under).then_some(bridge)
    }

    /// Each edge once, with a cell that has it.
    fn edges(&self) -> impl Iterator<Item = (Point, Edge)> {
        self.cells()
            .flat_map(|cell| self.maze.tiling().edges(cell).map(move |edge| (cell, edge)))
            .filter(|&(cell, edge)| self.beyond(edge).is_none_or(|next| (cell.y, cell.x) < (next.y, next.x)))
    }

    /// The cell across `edge`, unless that is part of the outer wall.
    fn beyond(&self, edge: Edge) -> Option<Point> {
        edge.neighbour.filter(|&next| !self.maze.is_outside(next))
    }

    pub fn is_open(&self, cell: Point, side: Side) -> bool {
        self.maze.ways_from(cell).any(|(open, _)| open == side)
    }

    fn is_wall(&self, cell: Point, edge: Edge) -> bool {
        match self.beyond(edge) {
            Some(next) if self.is_block(cell) && self.is_block(next) => false,
            // A passage that leads under a bridge is open on only one side of the edge.
            Some(next) => !self.is_open(cell, edge.side) && !self.is_open(next, edge.side.opposite()),
            // A tile map has no outer wall, apart from its own tiles.
            None if self.maze.is_tile_map() => self.frames_tiles || self.is_block(cell),
            None => !self.openings.contains(&(cell, edge.side)),
        }
    }
}
