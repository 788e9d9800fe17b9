//! Where the outer wall opens, in a picture that has doors.

use crate::maze::{AnyMaze, Edge, Point, Side, Xy};

impl AnyMaze {
    /// The sides of the outer wall that would let one in at the entry, and out at the exit. A door in
    /// a circle may be two sides wide, and an endpoint that is not on that wall has none.
    #[doc(hidden)]
    pub fn doors(&self) -> Vec<(Point, Side)> {
        if self.is_tile_map() || self.excerpt().is_some() {
            return Vec::new();
        }
        let entry = self.entry();
        let exit = self.exit();
        // The way in which one crosses the maze. The exit's door faces it, and the entry's faces away.
        let (x, y) = if self.has_outline() {
            let (entry_x, entry_y) = self.tiling().centre(entry);
            let (exit_x, exit_y) = self.tiling().centre(exit);
            (exit_x - entry_x, exit_y - entry_y)
        } else {
            self.tiling().look().way_through
        };
        [self.door(entry, (-x, -y)), self.door(exit, (x, y))].concat()
    }

    /// The door of `cell` that faces most nearly in the given direction. If the outer wall has a gap at that
    /// cell already, the gap is its door.
    fn door(&self, cell: Point, (towards_x, towards_y): Xy) -> Vec<(Point, Side)> {
        if let Some(&(_, side)) = self.gaps.iter().find(|&&(at, _)| at == cell) {
            return vec![(cell, side.into())];
        }
        let is_outer = |edge: &Edge| edge.neighbour.is_none_or(|next| self.is_outside(next));
        let outer: Vec<_> = self.tiling().edges(cell).filter(is_outer).collect();
        let facing = |door: &[Edge]| {
            let (from_x, from_y) = door[0].from;
            let (to_x, to_y) = door[door.len() - 1].to;
            // Edges run clockwise, so a quarter turn of the door's own direction points out of the cell.
            let out_x = to_y - from_y;
            let out_y = from_x - to_x;
            (out_x * towards_x + out_y * towards_y) / (out_x * out_x + out_y * out_y).sqrt()
        };
        // The rim of a circle's cell may be in two parts, each too narrow for a door.
        let is_one_arc =
            |a: &Edge, b: &Edge| a.curve.zip(b.curve).is_some_and(|(a, b)| (a.radius - b.radius).abs() < 0.5);
        let best = outer.chunk_by(is_one_arc).max_by(|a, b| facing(a).total_cmp(&facing(b)));
        best.unwrap_or_default().iter().map(|edge| (cell, edge.side)).collect()
    }
}
