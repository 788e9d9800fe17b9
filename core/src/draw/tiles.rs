//! The maze as a lattice of (2w+1) by (2h+1) tiles: cells at odd places, walls and posts between.
//! Other grids than squares have a [finer lattice](super::dots).

use super::{Rgb, Theme, dots};
use crate::maze::{AnyMaze, Cells, Direction, Exits, Point, Routes, Side, Sides, Size, Tiling};

/// How many shades a heat map has.
pub(crate) const HEAT_LEVELS: u8 = 128;

/// What a place in a drawing shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Open ground.
    Floor,
    /// A wall, or a post.
    Wall,
    /// A masked cell, or a wall or a post with only masked cells around it.
    Solid,
    /// Beyond the outer wall, where nothing is drawn.
    Outside,
    /// The way through.
    Path,
    /// The entry.
    Entry,
    /// An exit.
    Exit,
    /// Where an algorithm or a solver is at work.
    Head,
    /// A cell that the algorithm has yet to reach.
    Uncarved,
    /// A cell that waits for its turn, or that a solver has looked at.
    Searched,
    /// A cell that a solver has ruled out.
    Discarded,
    /// A cell on the algorithm's trail.
    Trail,
    /// Where a plugin broke a rule.
    Fault,
    /// Stairs to the next floor.
    StairsUp,
    /// Stairs to the floor before.
    StairsDown,
    /// Floor at some distance from the entry, from 0 to 127.
    Heat(u8),
}

impl Tile {
    /// Every tile that a file may hold, but the shades of heat.
    #[cfg(feature = "formats")]
    const PLAIN: [Self; 11] = [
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
        Self::Trail,
    ];

    /// Every tile, in the order of [`number`](Self::number).
    #[cfg(feature = "formats")]
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::PLAIN.into_iter().chain((0..HEAT_LEVELS).map(Self::Heat))
    }

    /// Its place in a palette or a tileset. The outside has that of the floor, which is as blank.
    #[inline]
    #[cfg(feature = "formats")]
    pub(crate) fn number(self) -> u8 {
        match self {
            Self::Heat(level) => Self::PLAIN.len() as u8 + level,
            plain => Self::PLAIN.iter().position(|&tile| tile == plain).unwrap_or(0) as u8,
        }
    }

    /// Whether nobody can walk here.
    pub fn is_blocked(self) -> bool {
        matches!(self, Self::Wall | Self::Solid | Self::Outside)
    }

    /// Its colour in `theme`.
    pub fn colour(self, theme: &Theme) -> Rgb {
        match self {
            Self::Floor | Self::Outside => theme.background,
            Self::Wall | Self::StairsUp | Self::StairsDown => theme.wall,
            Self::Solid => theme.mask,
            Self::Path => theme.path,
            Self::Entry => theme.entry,
            Self::Exit => theme.exit,
            Self::Head => theme.head,
            Self::Uncarved => theme.background.mix(theme.wall, 0.6),
            Self::Searched => theme.search,
            Self::Discarded => theme.background.mix(theme.wall, 0.16),
            Self::Trail => theme.background.mix(theme.head, 0.3),
            Self::Fault => Rgb([0xe0, 0x10, 0x30]),
            Self::Heat(level) => {
                let place = 2.0 * f32::from(level.min(HEAT_LEVELS - 1)) / f32::from(HEAT_LEVELS);
                theme.heat[place as usize].mix(theme.heat[place as usize + 1], place.fract())
            }
        }
    }
}

/// A maze as it is drawn at one moment. On squares, cell `x,y` is the tile at `2x+1,2y+1`,
/// but in a [tile map](AnyMaze::is_tile_map) it is the tile `x,y`.
#[derive(Clone)]
pub struct Tiles {
    pub(super) size: Size,
    /// With the gaps in the border.
    pub(super) cells: Cells,
    /// The sides of each cell that the path crosses.
    pub(super) path: Cells,
    /// The colour under each cell's path and marks.
    pub(super) floors: Vec<Tile>,
    /// The sides of the outer wall that are drawn open.
    pub(super) doors: Vec<(Point, Side)>,
    entry: usize,
    exits: Exits,
    pub(super) head: Option<usize>,
    /// Whether each cell is a whole tile, with nothing between them.
    is_map: bool,
}

impl Tiles {
    /// The tiles of `maze`, with `path` laid from its entry. Only an outline has [doors](Self::with_doors).
    pub fn new(maze: &AnyMaze, path: &[Side]) -> Self {
        let mut tiles =
            Self::of(maze.cells_with_gaps().into_owned(), maze.entry.index(maze.size()), Exits::of(maze));
        if let Some(map) = maze.tile_map() {
            tiles.is_map = true;
            for cell in maze.tiling().cells() {
                tiles.paint(cell, if map.is_floor(cell) { Tile::Floor } else { Tile::Wall });
            }
        }
        for &cell in maze.exits.iter().chain([&maze.entry]) {
            tiles.paint(cell, Tile::Floor);
        }
        if maze.has_outline() {
            tiles.clear_outside(maze);
            tiles.doors = maze.doors();
        }
        tiles.toggle_path(maze.entry, path);
        tiles
    }

    pub(super) fn of(cells: Cells, entry: usize, exits: Exits) -> Self {
        let size = cells.size();
        let floors = cells
            .all()
            .iter()
            .map(|sides| if sides.is_empty() { Tile::Solid } else { Tile::Floor })
            .collect();
        Self {
            size,
            path: cells.blank(),
            cells,
            floors,
            doors: Vec::new(),
            entry,
            exits,
            head: None,
            is_map: false,
        }
    }

    /// The same with walls between the cells, even if they are those of a tile map.
    #[must_use]
    pub fn into_lattice(mut self) -> Self {
        self.floors.iter_mut().filter(|floor| **floor == Tile::Wall).for_each(|floor| *floor = Tile::Solid);
        Self { is_map: false, ..self }
    }

    /// Draws `path` from `start`, or rubs it out if it is drawn. It must stay inside the maze.
    pub fn toggle_path(&mut self, start: Point, path: &[Side]) {
        for (cell, &side) in self.cells.along(start.index(self.size), path).zip(path) {
            self.path.set_wall(cell, side, !self.path[cell].has(side));
        }
    }

    /// Shades each cell by its distance from the entry of `maze`.
    pub fn heat(&mut self, maze: &AnyMaze) {
        let (mut routes, entry) = (Routes::from(maze.cells.clone()), maze.entry.index(self.size));
        let farthest = routes.farthest(entry).1.max(1) as u64;
        routes.flood_all(entry, |ring, distance| {
            let shade = Tile::Heat((distance as u64 * u64::from(HEAT_LEVELS - 1) / farthest) as u8);
            for &cell in ring {
                self.floors[cell as usize] = shade;
            }
        });
    }

    /// Changes what lies under the path and the marks of `cell`, which must be inside the maze.
    pub fn paint(&mut self, cell: Point, floor: Tile) {
        self.floors[cell.index(self.size)] = floor;
    }

    /// Shows the walker at `cell`, or nowhere.
    pub fn set_head(&mut self, cell: Option<Point>) {
        self.head = cell.map(|cell| cell.index(self.size));
    }

    /// Its grid.
    #[inline]
    pub fn tiling(&self) -> Tiling {
        self.cells.tiling()
    }

    /// The tiles across and down.
    #[inline]
    pub fn extent(&self) -> (usize, usize) {
        match self.tiling().is_square() {
            _ if self.is_map => (self.size.width, self.size.height),
            true => self.lattice(),
            false => dots::extent(self.tiling()),
        }
    }

    /// The cells, walls and posts of squares, across and down.
    #[inline]
    pub(super) fn lattice(&self) -> (usize, usize) {
        (2 * self.size.width + 1, 2 * self.size.height + 1)
    }

    /// The tile at the centre of `cell`.
    pub fn centre(&self, cell: Point) -> (usize, usize) {
        if self.is_map {
            cell.into()
        } else if self.tiling().is_square() {
            (2 * cell.x + 1, 2 * cell.y + 1)
        } else {
            dots::centre(self.tiling(), cell)
        }
    }

    /// The tiles in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.extent().0
    }

    /// The rows of tiles.
    #[inline]
    pub fn height(&self) -> usize {
        self.extent().1
    }

    /// The tiles of one row.
    pub fn row(&self, y: usize) -> impl Iterator<Item = Tile> {
        (0..self.width()).map(move |x| self.at(x, y))
    }

    /// What shows at a place, where a path or a mark fills its whole tile.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> Tile {
        if !self.tiling().is_square() {
            return dots::at(self, x, y);
        }
        let (x, y) = if self.is_map { (2 * x + 1, 2 * y + 1) } else { (x, y) };
        self.mark(x, y)
            .unwrap_or_else(|| if self.path_sides(x, y).is_empty() { self.ground(x, y) } else { Tile::Path })
    }

    /// The entry, an exit or the head, if one stands at a place.
    #[inline]
    pub(crate) fn mark(&self, x: usize, y: usize) -> Option<Tile> {
        self.mark_of(self.cell_at(x, y).filter(|_| x & y & 1 == 1)?)
    }

    #[inline]
    pub(super) fn mark_of(&self, cell: usize) -> Option<Tile> {
        match cell {
            _ if self.head == Some(cell) => Some(Tile::Head),
            _ if self.entry == cell => Some(Tile::Entry),
            _ => self.exits.contains(cell).then_some(Tile::Exit),
        }
    }

    /// Whether a mark or the path may lie in row `y` of the lattice.
    #[cfg(feature = "formats")]
    pub(super) fn may_have_figures(&self, y: usize) -> bool {
        let row = (y / 2).min(self.size.height - 1);
        let cells = self.size.row(row);
        !self.doors.is_empty()
            || [self.entry].into_iter().chain(self.head).any(|cell| cells.contains(&cell))
            || self.exits.has_any_in(&cells)
            || self.path.row(row).iter().fold(false, |any, sides| any | !sides.is_empty())
    }

    /// The sides of a place's tile that the path crosses.
    #[inline]
    pub(crate) fn path_sides(&self, x: usize, y: usize) -> Sides {
        let crossed = self.cell_at(x, y).map_or(Sides::NONE, |cell| self.path[cell]);
        let through = |side: Direction| {
            if crossed.has(side) { Sides::from_iter([side, side.opposite()]) } else { Sides::NONE }
        };
        let sides = match (x % 2, y % 2) {
            (1, 1) => crossed,
            (1, _) => through(Direction::North),
            (_, 1) => through(Direction::West),
            _ => Sides::NONE,
        };
        if self.doors.is_empty() {
            sides
        } else {
            sides.iter().chain(self.way_out(x, y).map(Side::from)).collect()
        }
    }

    #[inline]
    pub(crate) fn is_border(&self, x: usize, y: usize) -> bool {
        let (right, bottom) = (2 * self.size.width, 2 * self.size.height);
        x <= right && y <= bottom && (x == 0 || y == 0 || x == right || y == bottom)
    }

    /// What lies under the path and the marks. Outside the lattice lies floor.
    #[inline]
    pub(crate) fn ground(&self, x: usize, y: usize) -> Tile {
        if x > 2 * self.size.width || y > 2 * self.size.height {
            return Tile::Floor;
        }
        // Past the last row or column, this is a cell of the border.
        let cell = self.size.index(x / 2, y / 2);
        let is_border = self.is_border(x, y);
        match (x % 2, y % 2) {
            // A map has no frame, so its edge is what lies just inside.
            _ if is_border && self.is_map => {
                self.ground(x.clamp(1, 2 * self.size.width - 1), y.clamp(1, 2 * self.size.height - 1))
            }
            (1, 1) => self.floors[cell],
            _ if self.is_door(x, y) => Tile::Floor,
            (1, _) => self.side(cell, Direction::North, is_border),
            (_, 1) => self.side(cell, Direction::West, is_border),
            _ if self.is_among(cell, Tile::Outside) => Tile::Outside,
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
        let is_open = self.cells[cell].has(side) | self.cells[other].has(side.opposite());
        match (is_open, self.floors[cell], self.floors[other]) {
            (true, ..) if is_border => Tile::Floor,
            (true, here @ Tile::Heat(_), _) => here,
            (true, here, there) if here == there => here,
            (true, Tile::Discarded, Tile::Searched) | (true, Tile::Searched, Tile::Discarded) => {
                Tile::Discarded
            }
            (true, ..) => Tile::Floor,
            (false, Tile::Solid, Tile::Solid) if !is_border => Tile::Solid,
            (false, Tile::Outside, Tile::Outside) => Tile::Outside,
            (false, ..) => Tile::Wall,
        }
    }

    /// Whether all four cells round the post at the top left of `cell` have this `floor`.
    #[inline]
    fn is_among(&self, cell: usize, floor: Tile) -> bool {
        let above = cell - self.size.stride();
        [cell, cell - 1, above, above - 1].iter().all(|&around| self.floors[around] == floor)
    }

    /// The post at the top left of `cell`.
    #[inline]
    fn post(&self, cell: usize) -> Tile {
        let opposite = cell - self.size.stride() - 1;
        let (near, far) = (self.cells[cell], self.cells[opposite]);
        if near.has(Direction::North)
            & near.has(Direction::West)
            & far.has(Direction::South)
            & far.has(Direction::East)
        {
            self.side(cell, Direction::North, false)
        } else if self.is_among(cell, Tile::Solid) {
            Tile::Solid
        } else {
            Tile::Wall
        }
    }
}
