//! Ground and walls that follow the outline of each cell, which is right on any grid.

use std::collections::BTreeMap;
use std::io;

use super::runs::{self, Piece};
use super::{Scene, part_of};
use crate::draw::picture::canvas::{Canvas, Ink, in_parts};
use crate::draw::picture::polyline::{Node, Polyline};
use crate::draw::{Rgb, Tile};
use crate::maze::{Edge, Point};

impl Scene<'_> {
    /// `ink` makes the ink of the walls from their colour and their width.
    pub(super) fn draw_outlines(&self, canvas: &mut dyn Canvas, ink: fn(Rgb, f64) -> Ink) -> io::Result<()> {
        self.draw_grounds(canvas, |ground| ground != Tile::Floor, |cell| self.outline(cell))?;
        let ink = ink(self.theme.wall, self.metrics.wall as f64);
        runs::draw_walls(canvas, ink, self.tiling, |cell, pieces| self.add_walls(cell, pieces))
    }

    /// Fills the `shape` of each cell whose ground `is_drawn`, one colour after the other. The mask comes
    /// last, so that its edge is the sharp one.
    pub(super) fn draw_grounds(
        &self,
        canvas: &mut dyn Canvas,
        is_drawn: impl Fn(Tile) -> bool,
        shape: impl Fn(Point) -> Polyline,
    ) -> io::Result<()> {
        let mut by_colour: BTreeMap<_, (Tile, Vec<Point>)> = BTreeMap::new();
        for cell in self.tiling.cells() {
            let ground = self.ground(cell);
            if ground != Tile::Outside && is_drawn(ground) {
                let order = (ground == Tile::Solid, ground.number());
                let (_, cells) = by_colour.entry(order).or_insert((ground, Vec::new()));
                cells.push(cell);
            }
        }
        for (ground, cells) in by_colour.into_values() {
            let ink = Ink::Patch(ground.colour(self.theme), 1.0);
            in_parts(canvas, part_of(ground), ink, cells.into_iter().map(&shape))?;
        }
        Ok(())
    }

    pub(super) fn outline(&self, cell: Point) -> Polyline {
        let mut outline = Polyline::new();
        for (from, to) in self.tiling.edges(cell).map(|edge| self.piece(edge)) {
            if outline.is_empty() {
                outline.push(from.into());
            }
            outline.push(to);
        }
        outline
    }

    /// Adds the walls of `cell` to `pieces`, but for those that an earlier cell has drawn.
    fn add_walls(&self, cell: Point, pieces: &mut Vec<Piece>) {
        let is_solid = |cell| self.ground(cell) == Tile::Solid;
        let is_outside = |cell| self.ground(cell) == Tile::Outside;
        let is_due = move |next: Point| {
            // A wall is drawn by the earlier of its two cells, and not at all inside the mask.
            is_outside(next) || (self.index(next) > self.index(cell) && !(is_solid(cell) && is_solid(next)))
        };
        if !is_outside(cell) {
            for edge in self.tiling.edges(cell) {
                if edge.neighbour.is_none_or(is_due) && !self.is_open(cell, edge.side) {
                    pieces.push(self.piece(edge));
                }
            }
        }
    }

    fn piece(&self, edge: Edge) -> Piece {
        let turn = edge.curve.map_or(0.0, |curve| curve.end - curve.start);
        (self.pixel(edge.from), Node { at: self.pixel(edge.to), turn })
    }
}
