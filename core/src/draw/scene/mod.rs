//! A maze on any grid as lines and shapes. Every picture of a grid that is not square is drawn from this.

mod doors;
mod route;
mod runs;
mod stairs;
mod weave;

use std::collections::BTreeMap;
use std::io;

use arrayvec::ArrayVec;

use self::doors::Door;
use self::runs::Piece;
use super::canvas::{Canvas, Ink, in_parts};
use super::outline::{Node, Outline, diamond};
use super::{Metrics, Theme, Tile, Tiles};
use crate::maze::{AnyMaze, Edge, GridKind, Point, Side, Tiling, Xy};

/// A maze at one moment, with no background. What it hands a canvas is in pixels.
pub(super) struct Scene<'a> {
    maze: &'a AnyMaze,
    tiles: &'a Tiles,
    theme: &'a Theme,
    metrics: Metrics,
    tiling: Tiling,
    /// Those of the entry and the exit.
    doors: [Option<Door>; 2],
}

impl<'a> Scene<'a> {
    pub fn new(maze: &'a AnyMaze, tiles: &'a Tiles, theme: &'a Theme, metrics: Metrics) -> Self {
        let scene = Self { maze, tiles, theme, metrics, tiling: maze.tiling(), doors: [None; 2] };
        Self { doors: [maze.entry(), maze.exit()].map(|cell| scene.door(cell)), ..scene }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        if self.is_weave() {
            self.draw_gaps(canvas)?;
        }
        self.draw_floors(canvas)?;
        self.draw_walls(canvas)?;
        let route = runs::join(
            self.tiling
                .cells()
                .filter(|&cell| !self.tiles.path[self.index(cell)].is_empty())
                .flat_map(|cell| self.route(cell)),
        );
        in_parts(canvas, "solution", Ink::Round(self.theme.path, self.path_width()), route)?;
        self.draw_marks(canvas)?;
        if self.tiling.kind() == GridKind::Floors {
            self.draw_stairs(canvas)?;
            self.draw_floor_labels(canvas)?;
        }
        Ok(())
    }

    fn is_weave(&self) -> bool {
        self.tiling.kind() == GridKind::Weave
    }

    fn index(&self, cell: Point) -> usize {
        cell.index(self.tiles.size)
    }

    fn floor(&self, cell: Point) -> Tile {
        self.tiles.floors[self.index(cell)]
    }

    fn is_open(&self, cell: Point, side: Side) -> bool {
        self.tiles.cells[self.index(cell)].has(side)
            || self.doors.iter().flatten().any(|door| door.opens(cell, side))
    }

    fn centre(&self, cell: Point) -> Xy {
        self.metrics.pixel(self.tiling.centre(cell))
    }

    /// In tenths of a pixel, so that it is short to write.
    fn path_width(&self) -> f64 {
        ((self.metrics.clearance() * 3.6).round() / 10.0).max(1.0)
    }

    fn piece(&self, edge: Edge) -> Piece {
        let turn = edge.curve.map_or(0.0, |curve| curve.end - curve.start);
        (self.metrics.pixel(edge.from), Node { at: self.metrics.pixel(edge.to), turn })
    }

    fn outline(&self, cell: Point) -> Outline {
        let mut outline = Outline::new();
        for (from, to) in self.tiling.edges(cell).map(|edge| self.piece(edge)) {
            outline.extend(outline.is_empty().then(|| Node::from(from)));
            outline.push(to);
        }
        outline
    }

    /// The cells of each colour. The mask comes last, so that its edge is the sharp one.
    fn draw_floors(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let mut groups: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
        for (cell, tile) in self.tiling.cells().map(|cell| (cell, self.floor(cell))) {
            if tile != Tile::Outside && (tile != Tile::Floor || self.is_weave()) {
                groups.entry((tile == Tile::Solid, tile.number())).or_insert((tile, Vec::new())).1.push(cell);
            }
        }
        groups.into_values().try_for_each(|(tile, cells)| {
            let part = match tile {
                Tile::Solid => "mask",
                Tile::Heat(_) => "heat",
                _ => "floor",
            };
            let is_inset = self.is_weave() && tile != Tile::Solid;
            let shapes =
                cells.into_iter().map(|cell| if is_inset { self.corridor(cell) } else { self.outline(cell) });
            in_parts(canvas, part, Ink::Patch(tile.colour(self.theme), 1.0), shapes)
        })
    }

    fn draw_walls(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let colour = self.theme.wall;
        let width = self.metrics.wall as f64;
        let cells = self.tiling.cells();
        if self.is_weave() {
            let walls = runs::join(cells.flat_map(|cell| self.corridor_walls(cell)));
            return in_parts(canvas, "walls", Ink::Square(colour, width), walls);
        }
        let ink = if self.tiling.kind() == GridKind::Floors { Ink::Square } else { Ink::Round };
        in_parts(canvas, "walls", ink(colour, width), runs::join(cells.flat_map(|cell| self.walls(cell))))
    }

    /// The walls of `cell`, but for those that an earlier cell has too.
    fn walls(&self, cell: Point) -> impl Iterator<Item = Piece> {
        let is_solid = |cell| self.floor(cell) == Tile::Solid;
        let is_outside = |cell| self.floor(cell) == Tile::Outside;
        let is_due = move |next: Point| {
            is_outside(next) || self.index(next) > self.index(cell) && !(is_solid(cell) && is_solid(next))
        };
        // The edges are a large iterator, which is slow to move about.
        let mut walls = ArrayVec::<_, 8>::new();
        if !is_outside(cell) {
            for edge in self.tiling.edges(cell) {
                if !self.is_open(cell, edge.side) && edge.neighbour.is_none_or(is_due) {
                    walls.push(self.piece(edge));
                }
            }
        }
        walls.into_iter()
    }

    /// The entry, the exits, and where an algorithm is at work.
    fn draw_marks(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let theme = self.theme;
        let room = self.metrics.clearance().max(3.0);
        match self.doors[0] {
            Some(door) => canvas.path("entry", Ink::Fill(theme.entry), &[self.arrow(door, -1.0)])?,
            None => canvas.disc("entry", theme.entry, self.centre(self.maze.entry()), room * 0.4)?,
        }
        let exits = self.maze.exits().iter().map(|&exit| match self.doors[1] {
            Some(door) if door.cell == exit => self.arrow(door, 1.0),
            _ => diamond(self.centre(exit), room * 0.5),
        });
        in_parts(canvas, "exit", Ink::Fill(theme.exit), exits)?;
        self.tiles.head.map_or(Ok(()), |head| {
            canvas.disc("head", theme.head, self.centre(Point::at(self.tiles.size, head)), room * 0.5)
        })
    }
}
