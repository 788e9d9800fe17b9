//! Which part of the maze is on screen, and how large.

use mazehost_core::Direction;
use mazehost_core::draw::Tiles;

/// Only a terminal that is wider than this enlarges a maze.
const USUAL_COLUMNS: usize = 80;
/// The most columns that an enlarged tile takes. A tiny maze would only look odd with more.
const LARGEST_TILE: usize = 6;

/// A place or a size, counted in tiles or in characters: `x` across, and `y` down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pair {
    pub x: usize,
    pub y: usize,
}

impl From<(usize, usize)> for Pair {
    fn from((x, y): (usize, usize)) -> Self {
        Self { x, y }
    }
}

/// The tiles that are on screen.
#[derive(Clone, Copy)]
pub(super) struct VisibleTiles {
    /// The top left tile.
    pub corner: Pair,
    pub size: Pair,
}

/// The characters that tiles are drawn with, from the largest tiles to the smallest. Each kind makes a tile
/// as wide as it is high on a usual terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Zoom {
    Blocks,
    HalfBlocks,
    Braille,
}

impl Zoom {
    const ALL: [Self; 3] = [Self::Blocks, Self::HalfBlocks, Self::Braille];

    /// How many tiles a window of characters shows.
    fn tiles_in(self, window: Pair) -> Pair {
        match self {
            Self::Blocks => Pair { x: window.x / 2, y: window.y },
            Self::HalfBlocks => Pair { x: window.x, y: 2 * window.y },
            Self::Braille => Pair { x: 2 * window.x, y: 4 * window.y },
        }
    }

    /// How many characters these tiles take.
    pub fn characters_for(self, tiles: Pair) -> Pair {
        match self {
            Self::Blocks => Pair { x: 2 * tiles.x, y: tiles.y },
            Self::HalfBlocks => Pair { x: tiles.x, y: tiles.y.div_ceil(2) },
            Self::Braille => Pair { x: tiles.x.div_ceil(2), y: tiles.y.div_ceil(4) },
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Camera {
    /// How many characters the maze may take.
    pub window: Pair,
    /// How many tiles the whole maze has.
    extent: Pair,
    /// The top left tile that is wanted. It is kept in range only when used, as the window may change.
    corner: Pair,
    /// It is `None` until the user chooses a zoom.
    chosen_zoom: Option<Zoom>,
    /// Whether a cell takes many tiles, as it does on most grids but squares.
    pub has_large_cells: bool,
    /// Whether to avoid braille. It is set in a game, as a player needs to see single cells.
    pub stays_close: bool,
    /// Whether the maze has signs. A game then avoids half blocks too, in which a sign shares its character
    /// with a wall.
    pub has_signs: bool,
}

impl Camera {
    pub fn set_maze(&mut self, tiles: &Tiles) {
        self.extent = tiles.extent().into();
        // A maze of squares has a tile for each cell, and one for each wall above or below a cell.
        let height_as_squares = 2 * tiles.tiling().size().height + 1;
        self.has_large_cells = self.extent.y > height_as_squares;
    }

    /// The zoom that the user chose, or else the largest that shows the whole maze, if any does.
    pub fn zoom(&self) -> Zoom {
        if let Some(chosen) = self.chosen_zoom {
            return chosen;
        }
        for zoom in Zoom::ALL {
            let room = zoom.tiles_in(self.window);
            let shows_all = self.extent.x <= room.x && self.extent.y <= room.y;
            let is_too_small =
                self.stays_close && (zoom == Zoom::Braille || (zoom == Zoom::HalfBlocks && self.has_signs));
            if shows_all && !is_too_small {
                return zoom;
            }
        }
        if self.stays_close {
            Zoom::Blocks
        } else if self.has_large_cells {
            Zoom::Braille
        } else {
            Zoom::HalfBlocks
        }
    }

    /// How many columns a tile takes, if the window has room for tiles larger than [`Zoom::Blocks`] gives.
    /// A tile then takes half as many lines.
    pub fn enlargement(&self) -> Option<usize> {
        if self.window.x <= USUAL_COLUMNS || self.chosen_zoom.is_some() {
            return None;
        }
        let by_width = self.window.x / self.extent.x.max(1);
        let by_height = 2 * self.window.y / self.extent.y.max(1);
        let columns = by_width.min(by_height).min(LARGEST_TILE);
        (columns > 2).then_some(columns)
    }

    /// How many columns and lines a tile takes, each in quarters.
    pub fn quarters_to_a_tile(&self) -> Pair {
        match (self.enlargement(), self.zoom()) {
            (Some(size), _) => Pair { x: 4 * size, y: 2 * size },
            (None, Zoom::Blocks) => Pair { x: 8, y: 4 },
            (None, Zoom::HalfBlocks) => Pair { x: 4, y: 2 },
            (None, Zoom::Braille) => Pair { x: 2, y: 1 },
        }
    }

    /// Whether some of the maze is out of sight.
    pub fn is_cropped(&self) -> bool {
        self.view().size != self.extent
    }

    pub fn view(&self) -> VisibleTiles {
        let room = self.zoom().tiles_in(self.window);
        let size = Pair { x: room.x.min(self.extent.x), y: room.y.min(self.extent.y) };
        let corner = Pair {
            x: self.corner.x.min(self.extent.x - size.x),
            y: self.corner.y.min(self.extent.y - size.y),
        };
        VisibleTiles { corner, size }
    }

    /// Changes the zoom, and keeps the same tile in the middle.
    pub fn next_zoom(&mut self) {
        let VisibleTiles { corner, size } = self.view();
        self.chosen_zoom = Some(Zoom::ALL[(self.zoom() as usize + 1) % Zoom::ALL.len()]);
        self.centre_on(Pair { x: corner.x + size.x / 2, y: corner.y + size.y / 2 });
    }

    /// Moves the view by an eighth of its size.
    pub fn pan(&mut self, direction: Direction) {
        let VisibleTiles { corner, size } = self.view();
        let (dx, dy) = direction.delta();
        let moved = |start: usize, sign: isize, length: usize| {
            let distance = (length / 8).max(1);
            start.saturating_add_signed(sign * distance.cast_signed())
        };
        self.corner = Pair { x: moved(corner.x, dx, size.x), y: moved(corner.y, dy, size.y) };
    }

    pub fn centre_on(&mut self, tile: Pair) {
        let size = self.view().size;
        self.corner = Pair { x: tile.x.saturating_sub(size.x / 2), y: tile.y.saturating_sub(size.y / 2) };
    }

    /// Scrolls just enough to keep `tile` in the middle third of the view.
    pub fn follow(&mut self, tile: Pair) {
        let VisibleTiles { corner, size } = self.view();
        let scrolled = |start: usize, target: usize, length: usize| {
            let margin = length / 3;
            let earliest_start = (target + margin + 1).saturating_sub(length);
            let latest_start = target.saturating_sub(margin);
            start.max(earliest_start).min(latest_start)
        };
        self.corner = Pair { x: scrolled(corner.x, tile.x, size.x), y: scrolled(corner.y, tile.y, size.y) };
    }
}
