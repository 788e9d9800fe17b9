//! Where the outer wall opens, in a picture that has doors.

use crate::maze::{AnyMaze, Edge, Point, Side, Xy};

impl AnyMaze {
    /// The sides of the outer wall that would let one in at the entry, and out at the exit. A door in
    /// a circle may be two sides wide, and an endpoint that is not on that wall has none.
    #[doc(hidden)]
    pub fn doors(&self) -> Vec<(Point, Side)> {
        if self.is_tile_map() {
            return Vec::new();
        }
        let entry = self.entry();
        let exit = self.exit();
        let from = self.tiling().centre(entry);
        let to = self.tiling().centre(exit);
        let (x, y) = if self.has_outline() {
            (to.0 - from.0, to.1 - from.1)
        } else {
            self.tiling().look().way_through
        };
        [self.door(entry, (-x, -y)), self.door(exit, (x, y))].concat()
    }

    /// The door of `cell` that faces most nearly `towards`, unless its file has a gap there already.
    fn door(&self, cell: Point, towards: Xy) -> Vec<(Point, Side)> {
        if let Some(&(_, side)) = self.gaps.iter().find(|gap| gap.0 == cell) {
            return vec![(cell, side.into())];
        }
        let is_outer = |edge: &Edge| edge.neighbour.is_none_or(|next| self.is_outside(next));
        let outer: Vec<_> = self.tiling().edges(cell).filter(is_outer).collect();
        let facing = |door: &[Edge]| {
            let from = door[0].from;
            let to = door[door.len() - 1].to;
            let x = to.1 - from.1;
            let y = from.0 - to.0;
            (x * towards.0 + y * towards.1) / (x * x + y * y).sqrt()
        };
        // The rim of a circle's cell may be in two parts, each too narrow for a door.
        let is_one_arc =
            |a: &Edge, b: &Edge| a.curve.zip(b.curve).is_some_and(|(a, b)| (a.radius - b.radius).abs() < 0.5);
        let best = outer.chunk_by(is_one_arc).max_by(|a, b| facing(a).total_cmp(&facing(b)));
        best.unwrap_or_default().iter().map(|edge| (cell, edge.side)).collect()
    }
}
