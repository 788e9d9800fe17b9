//! A maze as a game level, whose passages and walls may be several tiles across.

use std::ops::Range;

use crate::draw::{Style, Tile, Tiles};
use crate::key;
use crate::maze::{AnyMaze, Direction, Point, Size, Tiling};
use crate::problem::{Problem, Remedy, Result};

/// The most tiles in a level whose passages or walls are widened. Any other has only its format's limit.
const MOST_TILES: usize = 1 << 26;

/// How many tiles lie across a passage, and how many across a wall.
fn widths(style: &Style) -> (usize, usize) {
    (style.making.passage_tiles.unwrap_or(1), style.making.wall_tiles.unwrap_or(1))
}

pub(super) fn vet(tiling: Tiling, style: &Style) -> Result<(), Problem> {
    let (passage, wall) = widths(style);
    let Size { width, height } = tiling.size();
    let [across, down] =
        [width, height].map(|cells| cells.saturating_mul(passage.saturating_add(wall)).saturating_add(wall));
    if passage == 0 || wall == 0 {
        Err(Problem::bad_value("a passage or a wall has no tiles").remedy("give each at least one"))
    } else if (passage, wall) != (1, 1) && across.saturating_mul(down) > MOST_TILES {
        Err(Problem::past_limit(format!("{across}x{down} tiles are past its limit of {MOST_TILES}"))
            .remedy(Remedy::Lower(if passage >= wall { key::PASSAGE_TILES } else { key::WALL_TILES }))
            .remedy("choose a smaller maze"))
    } else {
        Ok(())
    }
}

/// [`Tiles`], with each stretched to a block. The path stays one tile wide, and a mark one tile.
pub(super) struct GameLevel {
    tiles: Tiles,
    /// Whether the maze is a tile map, in which each cell is one of `tiles`.
    is_map: bool,
    /// How many tiles an odd row or column of `tiles` is stretched to.
    passage: usize,
    /// How many an even one is stretched to.
    wall: usize,
}

impl GameLevel {
    pub fn new(maze: &AnyMaze, style: &Style) -> Self {
        let (passage, wall) = widths(style);
        let is_map = maze.is_tile_map();
        // Any row of a tile map may hold both walls and floor, so all grow alike.
        Self { tiles: style.tiles(maze), is_map, passage, wall: if is_map { passage } else { wall } }
    }

    /// How many tiles there are across and down.
    pub fn extent(&self) -> (usize, usize) {
        let (width, height) = self.tiles.extent();
        (self.span(width).start, self.span(height).start)
    }

    /// The columns and the rows that `cell` covers.
    pub fn room(&self, cell: Point) -> (Range<usize>, Range<usize>) {
        let (x, y) = self.tiles.centre(cell);
        (self.span(x), self.span(y))
    }

    /// The tile that holds the mark of `cell`.
    pub fn centre(&self, cell: Point) -> (usize, usize) {
        let (columns, rows) = self.room(cell);
        (middle(&columns), middle(&rows))
    }

    pub fn row(&self, y: usize) -> impl Iterator<Item = Tile> {
        let mut tiles = Vec::with_capacity(self.extent().0);
        for (column, tile) in self.tiles.row(self.source(y)).enumerate() {
            if matches!(tile, Tile::Path | Tile::Entry | Tile::Exit) {
                tiles.extend(self.span(column).map(|x| self.part_of_path(tile, x, y)));
            } else {
                tiles.resize(self.span(column).end, tile);
            }
        }
        tiles.into_iter()
    }

    /// What lies at `x, y`, in a block that `tile` of the path is stretched to.
    fn part_of_path(&self, tile: Tile, x: usize, y: usize) -> Tile {
        use std::cmp::Ordering::{Equal, Greater, Less};

        let column = self.source(x);
        let row = self.source(y);
        // In a block, the path is the middle tile, and an arm from there towards each side that it crosses.
        let middle_x = middle(&self.span(column));
        let middle_y = middle(&self.span(row));
        let arm = match (x.cmp(&middle_x), y.cmp(&middle_y)) {
            (Equal, Equal) => return tile,
            (Equal, Less) => Direction::North,
            (Greater, Equal) => Direction::East,
            (Equal, Greater) => Direction::South,
            (Less, Equal) => Direction::West,
            _ => return Tile::Floor,
        };
        // `path_sides` counts walls and posts too, which a tile map doesn't have.
        let (column, row) = if self.is_map { (2 * column + 1, 2 * row + 1) } else { (column, row) };
        if self.tiles.path_sides(column, row).has(arm) { Tile::Path } else { Tile::Floor }
    }

    /// The rows or the columns of the level that one of `tiles` is stretched to.
    fn span(&self, source: usize) -> Range<usize> {
        let start = |source: usize| source / 2 * self.passage + source.div_ceil(2) * self.wall;
        start(source)..start(source + 1)
    }

    /// The row or the column of `tiles` that one of the level comes from.
    fn source(&self, place: usize) -> usize {
        let period = self.passage + self.wall;
        place / period * 2 + usize::from(place % period >= self.wall)
    }
}

fn middle(span: &Range<usize>) -> usize {
    span.start + (span.len() - 1) / 2
}
