//! Which cells of a maze lie outside its outer wall: those beyond its outline, or round an inverted mask.

use crate::key;
use crate::maze::{AnyMaze, Outside, Point};

impl AnyMaze {
    /// Whether it has the shape of an outline, and not that of its grid.
    pub fn has_outline(&self) -> bool {
        self.annotations.outline.is_some()
    }

    /// Whether `cell` lies outside the outer wall: beyond the grid or the outline, or round an
    /// inverted mask. A picture shows that last kind as a mask, unless it has doors.
    pub fn is_outside(&self, cell: Point) -> bool {
        if !self.tiling().has(cell) {
            return true;
        }
        // A maze may have been changed, so a cell with a passage or an endpoint counts as inside.
        self.is_solid(cell)
            && self.outside().is_some_and(|outside| outside.has(cell))
            && cell != self.entry
            && !self.exits.contains(&cell)
    }

    fn outside(&self) -> Option<&Outside> {
        match &self.annotations.outline {
            Some(beyond_outline) => Some(beyond_outline),
            None => self.surround.get_or_init(|| self.find_surround()).as_ref(),
        }
    }

    /// The solid cells round an inverted mask, if the maze has one.
    fn find_surround(&self) -> Option<Outside> {
        if self.is_tile_map() {
            return None;
        }
        let solid_from_border = || Outside::flooded(self.tiling(), |cell| self.is_solid(cell));
        if let Some((origin, _)) = &self.annotations.origin {
            return origin.keys.contains_key(key::MASK_INVERT).then(solid_from_border);
        }
        // With no settings to say so, the sign of an inverted mask is an endpoint that is not on the border
        // of the grid, but touches solid cells that reach it.
        let surround = solid_from_border();
        let is_off_border = |cell| self.tiling().around(cell).all(|(_, next)| next.is_some());
        let is_sign = |cell| surround.touches(cell) && is_off_border(cell);
        (is_sign(self.entry) || is_sign(self.exit())).then_some(surround)
    }
}
