//! The maze as a lattice of (2w+1) by (2h+1) tiles: cells at odd places, walls and posts between.

use mazehost_plugin_api::layout::PASSAGES;

use super::{Rgb, Theme};
use crate::geometry::Size;
use crate::solve::flood;
use crate::{Direction, Maze};

/// How many shades a heat map has.
pub(crate) const HEAT_LEVELS: u8 = 128;

/// What a place in a drawing shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Floor,
    Wall,
    /// A masked cell, or a wall or a post with only masked cells around it.
    Solid,
    Path,
    Entry,
    Exit,
    /// Where an algorithm or a solver is at work.
    Head,
    /// A cell that the algorithm has yet to reach.
    Uncarved,
    /// A cell that waits for its turn, or that a solver has looked at.
    Searched,
    /// A cell that a solver has ruled out.
    Discarded,
    /// Floor at some distance from the entry, below [`HEAT_LEVELS`].
    Heat(u8),
}

impl Tile {
    /// Every tile but the shades of heat.
    const PLAIN: [Self; 10] = [
        Self::Floor,
        Self::Wall,
        Self::Solid,
        Self::Path,
        Self::Entry,
        Self::Exit,
        Self::Head,
        Self::Uncarved,
        Self::Searched,
        Self::Discarded,
    ];

    /// Every tile, in the order of [`number`](Self::number).
    pub fn all() -> impl Iterator<Item = Self> {
        Self::PLAIN.into_iter().chain((0..HEAT_LEVELS).map(Self::Heat))
    }

    /// Its place in a palette or a tileset.
    #[inline]
    pub fn number(self) -> u8 {
        match self {
            Self::Heat(level) => Self::PLAIN.len() as u8 + level,
            plain => Self::PLAIN.iter().position(|&tile| tile == plain).unwrap_or(0) as u8,
        }
    }

    pub fn is_blocked(self) -> bool {
        matches!(self, Self::Wall | Self::Solid)
    }

    pub fn colour(self, theme: &Theme) -> Rgb {
        match self {
            Self::Floor => theme.background,
            Self::Wall => theme.wall,
            Self::Solid => theme.mask,
            Self::Path => theme.path,
            Self::Entry => theme.entry,
            Self::Exit => theme.exit,
            Self::Head => theme.head,
            Self::Uncarved => theme.background.mix(theme.wall, 0.6),
            Self::Searched => theme.search,
            Self::Discarded => theme.background.mix(theme.wall, 0.16),
            Self::Heat(level) => {
                let place = 2.0 * f32::from(level) / f32::from(HEAT_LEVELS);
                theme.heat[place as usize].mix(theme.heat[place as usize + 1], place.fract())
            }
        }
    }
}

/// A maze as it is drawn at one moment.
#[derive(Clone)]
pub(crate) struct Tiles {
    pub size: Size,
    /// The low four bits of a cell are its passages, gaps included; the high four, where the path crosses.
    pub(super) sides: Vec<u8>,
    /// The colour under each cell's path and marks.
    pub(super) floors: Vec<Tile>,
    entry: usize,
    /// In order.
    exits: Vec<usize>,
    pub head: Option<usize>,
}

impl Tiles {
    /// The tiles of `maze`, with `path` laid from its entry.
    pub fn new(maze: &Maze, path: &[Direction]) -> Self {
        let (size, sides) = (maze.size, maze.cells_with_gaps().into_owned());
        let mut floors: Vec<_> =
            sides.iter().map(|&cell| if cell == 0 { Tile::Solid } else { Tile::Floor }).collect();
        let (entry, mut exits) =
            (maze.entry.index(size), maze.exits.iter().map(|exit| exit.index(size)).collect::<Vec<_>>());
        exits.sort_unstable();
        for &cell in exits.iter().chain([&entry]) {
            floors[cell] = Tile::Floor;
        }
        let mut tiles = Self { size, sides, floors, entry, exits, head: None };
        tiles.toggle_path(entry, path);
        tiles
    }

    /// Sampler `path` from the cell at `start`, or rubs it out if it is drawn.
    pub fn toggle_path(&mut self, mut start: usize, path: &[Direction]) {
        for &direction in path {
            self.sides[start] ^= direction.bit() << 4;
            start = direction.beyond(start, self.size);
            self.sides[start] ^= direction.opposite().bit() << 4;
        }
    }

    /// Shades each cell by its distance from the entry of `maze`.
    pub fn heat(&mut self, maze: &Maze) {
        let (mut cells, entry) = (maze.cells.clone(), maze.entry.index(self.size));
        let (farthest, mut distance) = (flood::farthest(&mut cells, self.size, entry).1.max(1), 0);
        flood::until(&mut cells, self.size, entry, |ring| {
            let shade = Tile::Heat((distance * usize::from(HEAT_LEVELS - 1) / farthest) as u8);
            for &cell in ring {
                self.floors[cell as usize] = shade;
            }
            distance += 1;
            None::<()>
        });
    }

    pub fn paint(&mut self, cell: usize, floor: Tile) {
        self.floors[cell] = floor;
    }

    pub fn width(&self) -> usize {
        2 * self.size.width + 1
    }

    pub fn height(&self) -> usize {
        2 * self.size.height + 1
    }

    pub fn row(&self, y: usize) -> impl Iterator<Item = Tile> {
        (0..self.width()).map(move |x| self.at(x, y))
    }

    /// What shows at a place, where a path or a mark fills its whole tile.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> Tile {
        self.mark(x, y)
            .unwrap_or_else(|| if self.path_sides(x, y) == 0 { self.ground(x, y) } else { Tile::Path })
    }

    /// The entry, an exit or the head, if one stands at a place.
    #[inline]
    pub fn mark(&self, x: usize, y: usize) -> Option<Tile> {
        let cell = self.cell_at(x, y).filter(|_| x & y & 1 == 1)?;
        match cell {
            _ if self.head == Some(cell) => Some(Tile::Head),
            _ if self.entry == cell => Some(Tile::Entry),
            _ => self.exits.binary_search(&cell).is_ok().then_some(Tile::Exit),
        }
    }

    /// The sides of a place's tile that the path crosses.
    #[inline]
    pub fn path_sides(&self, x: usize, y: usize) -> u8 {
        let crossed = self.cell_at(x, y).map_or(0, |cell| self.sides[cell] >> 4);
        let through =
            |side: Direction| if crossed & side.bit() == 0 { 0 } else { side.bit() | side.opposite().bit() };
        match (x % 2, y % 2) {
            (1, 1) => crossed,
            (1, _) => through(Direction::North),
            (_, 1) => through(Direction::West),
            _ => 0,
        }
    }

    #[inline]
    pub fn is_border(&self, x: usize, y: usize) -> bool {
        let (right, bottom) = (self.width() - 1, self.height() - 1);
        x <= right && y <= bottom && (x == 0 || y == 0 || x == right || y == bottom)
    }

    /// What lies under the path and the marks. Outside the lattice lies floor.
    #[inline]
    pub fn ground(&self, x: usize, y: usize) -> Tile {
        if x >= self.width() || y >= self.height() {
            return Tile::Floor;
        }
        // Past the last row or column, this is a cell of the border.
        let cell = self.size.index(x / 2, y / 2);
        let is_border = self.is_border(x, y);
        match (x % 2, y % 2) {
            (1, 1) => self.floors[cell],
            (1, _) => self.side(cell, Direction::North, is_border),
            (_, 1) => self.side(cell, Direction::West, is_border),
            _ if is_border => Tile::Wall,
            _ => self.post(cell),
        }
    }

    #[inline]
    fn cell_at(&self, x: usize, y: usize) -> Option<usize> {
        (x / 2 < self.size.width && y / 2 < self.size.height).then(|| self.size.index(x / 2, y / 2))
    }

    #[inline]
    fn side(&self, cell: usize, side: Direction, is_border: bool) -> Tile {
        let other = side.beyond(cell, self.size);
        let is_open = self.sides[cell] & side.bit() | self.sides[other] & side.opposite().bit() != 0;
        match (is_open, self.floors[cell], self.floors[other]) {
            (true, ..) if is_border => Tile::Floor,
            (true, here @ Tile::Heat(_), _) => here,
            (true, here, there) if here == there => here,
            (true, Tile::Discarded, Tile::Searched) | (true, Tile::Searched, Tile::Discarded) => {
                Tile::Discarded
            }
            (true, ..) => Tile::Floor,
            (false, Tile::Solid, Tile::Solid) if !is_border => Tile::Solid,
            (false, ..) => Tile::Wall,
        }
    }

    /// The post at the top left of `cell`.
    #[inline]
    fn post(&self, cell: usize) -> Tile {
        let opposite = cell - self.size.stride() - 1;
        let inward = Direction::North.bit() | Direction::West.bit();
        if self.sides[cell] & inward == inward
            && self.sides[opposite] & PASSAGES & !inward == PASSAGES & !inward
        {
            self.side(cell, Direction::North, false)
        } else if [opposite, opposite + 1, cell - 1, cell]
            .iter()
            .all(|&around| self.floors[around] == Tile::Solid)
        {
            Tile::Solid
        } else {
            Tile::Wall
        }
    }
}
