//! Which part of the maze is on screen, and how large.

use mazehost_core::Direction;
use mazehost_core::draw::Tiles;

/// A column and a row, of tiles or of characters.
pub(super) type Pair = (usize, usize);

/// Only a wider terminal enlarges a maze.
const USUAL_COLUMNS: usize = 80;
/// In columns. A tiny maze would only look odd beyond this.
const LARGEST_TILE: usize = 6;

/// In each, a tile is as wide as it is high on a usual terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Zoom {
    Blocks,
    HalfBlocks,
    Braille,
}

impl Zoom {
    const ALL: [Self; 3] = [Self::Blocks, Self::HalfBlocks, Self::Braille];

    /// How many tiles a window of characters shows.
    fn tiles_in(self, (columns, lines): Pair) -> Pair {
        match self {
            Self::Blocks => (columns / 2, lines),
            Self::HalfBlocks => (columns, 2 * lines),
            Self::Braille => (2 * columns, 4 * lines),
        }
    }

    /// How many characters these tiles take.
    pub fn characters_for(self, (across, down): Pair) -> Pair {
        match self {
            Self::Blocks => (2 * across, down),
            Self::HalfBlocks => (across, down.div_ceil(2)),
            Self::Braille => (across.div_ceil(2), down.div_ceil(4)),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Camera {
    /// The characters that the maze may take.
    pub window: Pair,
    /// The tiles of the maze.
    lattice: Pair,
    /// The top left tile that is wanted. It is kept in range only when used, as the window may change.
    corner: Pair,
    /// `None` until the user chooses.
    chosen: Option<Zoom>,
    /// Whether a cell takes many tiles, as it does on most grids but squares.
    pub prefers_dots: bool,
    /// A player needs to see single cells.
    pub stays_close: bool,
}

impl Camera {
    pub fn frame(&mut self, tiles: &Tiles) {
        self.lattice = tiles.extent();
        self.prefers_dots = self.lattice.1 > 2 * tiles.tiling().size().height + 1;
    }

    pub fn zoom(&self) -> Zoom {
        let fits = |zoom: &Zoom| {
            let (across, down) = zoom.tiles_in(self.window);
            self.lattice.0 <= across
                && self.lattice.1 <= down
                && !(self.stays_close && *zoom == Zoom::Braille)
        };
        let partial = match self {
            Self { stays_close: true, .. } => Zoom::Blocks,
            Self { prefers_dots: true, .. } => Zoom::Braille,
            _ => Zoom::HalfBlocks,
        };
        self.chosen.or_else(|| Zoom::ALL.into_iter().find(fits)).unwrap_or(partial)
    }

    /// How many columns a tile takes, and half as many lines, where the window has room for more than blocks.
    pub fn enlargement(&self) -> Option<usize> {
        let most = (self.window.0 / self.lattice.0.max(1)).min(2 * self.window.1 / self.lattice.1.max(1));
        Some(most.min(LARGEST_TILE))
            .filter(|&columns| columns > 2 && self.window.0 > USUAL_COLUMNS && self.chosen.is_none())
    }

    /// Whether some of the maze is out of sight.
    pub fn is_cropped(&self) -> bool {
        self.view().1 != self.lattice
    }

    /// The top left tile on screen, and how many tiles are shown.
    pub fn view(&self) -> (Pair, Pair) {
        let room = self.zoom().tiles_in(self.window);
        let shown = (room.0.min(self.lattice.0), room.1.min(self.lattice.1));
        ((self.corner.0.min(self.lattice.0 - shown.0), self.corner.1.min(self.lattice.1 - shown.1)), shown)
    }

    pub fn next_zoom(&mut self) {
        let (corner, shown) = self.view();
        self.chosen = Some(Zoom::ALL[(self.zoom() as usize + 1) % Zoom::ALL.len()]);
        self.centre_on((corner.0 + shown.0 / 2, corner.1 + shown.1 / 2));
    }

    pub fn pan(&mut self, direction: Direction) {
        let (corner, shown) = self.view();
        let (dx, dy) = direction.delta();
        let moved = |from: usize, sign: isize, shown: usize| {
            from.saturating_add_signed(sign * (shown / 8).max(1).cast_signed())
        };
        self.corner = (moved(corner.0, dx, shown.0), moved(corner.1, dy, shown.1));
    }

    pub fn centre_on(&mut self, (x, y): Pair) {
        let shown = self.view().1;
        self.corner = (x.saturating_sub(shown.0 / 2), y.saturating_sub(shown.1 / 2));
    }

    /// Scrolls just enough to keep a tile well away from the edges.
    pub fn follow(&mut self, (x, y): Pair) {
        let (corner, shown) = self.view();
        let kept = |corner: usize, at: usize, shown: usize| {
            corner.max((at + shown / 3 + 1).saturating_sub(shown)).min(at.saturating_sub(shown / 3))
        };
        self.corner = (kept(corner.0, x, shown.0), kept(corner.1, y, shown.1));
    }
}
