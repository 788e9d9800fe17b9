//! How a grid is cut into blocks. A block is named by its place: its column and its row among the blocks.

use std::ops::{Range, RangeInclusive};

use mazehost_plugin_api::Rng;

use super::seam::{Post, Seam};
use super::shape::Shape;
use crate::maze::{Area, Point, Size};

/// What is drawn at random for each place. The numbers must never change.
#[derive(Clone, Copy)]
pub(super) enum Draw {
    Corner = 0,
    NorthSeam = 1,
    WestSeam = 2,
    Carving = 3,
}

/// The blocks of one grid. They start as a table, whose corners are then moved and joined by ragged seams.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    columns: Ruler,
    rows: Ruler,
    /// How far a corner may lie from its place in the table, in either direction.
    corner_play: usize,
    /// How far a seam may lie from its line of the table.
    seam_play: usize,
    key: u64,
}

/// The lines of the table in one direction, which are evenly spaced. The first and the last are the border.
#[derive(Clone, Copy)]
struct Ruler {
    cells: usize,
    blocks: usize,
}

impl Ruler {
    fn new(cells: usize, block_side: usize) -> Self {
        Self { cells, blocks: ((cells + block_side / 2) / block_side).max(1) }
    }

    fn line(self, number: usize) -> usize {
        (number as u64 * self.cells as u64 / self.blocks as u64) as usize
    }

    /// Where something may lie that has this much `play` round a line. The border has none.
    fn around_line(self, number: usize, play: usize) -> RangeInclusive<usize> {
        let play = if number == 0 || number == self.blocks { 0 } else { play };
        self.line(number) - play..=self.line(number) + play
    }

    /// The blocks that may have one of these `cells`, if their edges have this much `play`.
    fn blocks_near(self, cells: Range<usize>, play: usize) -> Range<usize> {
        let in_table =
            |cell: usize| (((cell as u64 + 1) * self.blocks as u64 - 1) / self.cells as u64) as usize;
        in_table(cells.start.saturating_sub(play))..in_table((cells.end + play).min(self.cells) - 1) + 1
    }
}

impl Layout {
    pub fn new(size: Size, block_side: usize, key: u64) -> Self {
        let columns = Ruler::new(size.width, block_side);
        let rows = Ruler::new(size.height, block_side);
        let narrowest = columns.line(1).min(rows.line(1));
        // The second bound keeps the two ends of a seam within the slope that it can take.
        let corner_play = (narrowest / 8).min(narrowest.saturating_sub(4) / 6);
        Self { columns, rows, corner_play, seam_play: narrowest / 4, key }
    }

    /// The columns and the rows of cells.
    pub fn size(&self) -> Size {
        Size { width: self.columns.cells, height: self.rows.cells }
    }

    /// The columns and the rows of blocks.
    pub fn blocks(&self) -> Size {
        Size { width: self.columns.blocks, height: self.rows.blocks }
    }

    /// About how many cells a block has.
    pub fn cells_in_block(&self) -> usize {
        self.columns.line(1) * self.rows.line(1)
    }

    /// The first row of cells that a block in this row of blocks, or in a later one, may have.
    pub fn top_of_row(&self, row: usize) -> usize {
        *self.rows.around_line(row, self.seam_play).start()
    }

    /// The most rows of cells that one row of blocks has a part of.
    pub fn tallest_row(&self) -> usize {
        self.rows.cells.div_ceil(self.rows.blocks) + 2 * self.seam_play
    }

    /// The places of the blocks that may have a cell of `area`, which must lie in the grid.
    pub fn places_near(&self, area: Area) -> Area {
        let columns = self.columns.blocks_near(area.columns(), self.seam_play);
        let rows = self.rows.blocks_near(area.rows(), self.seam_play);
        Area {
            corner: Point { x: columns.start, y: rows.start },
            size: Size { width: columns.len(), height: rows.len() },
        }
    }

    /// The place of the block that has `cell`.
    pub fn place_of(&self, cell: Point) -> Point {
        let mut places = self.places_near(Area::of_cell(cell)).points();
        places.find(|&place| self.shape(place).index_of(cell).is_some()).expect("each cell is in a block")
    }

    pub fn stream(&self, draw: Draw, place: Point) -> Rng {
        let key = Rng::stream(self.key, draw as u64).bits();
        Rng::stream(key, (place.y as u64) << 32 | place.x as u64)
    }

    pub fn shape(&self, place: Point) -> Shape {
        let east = Point { x: place.x + 1, ..place };
        let south = Point { y: place.y + 1, ..place };
        Shape::within([
            self.north_seam(place),
            self.west_seam(east),
            self.north_seam(south),
            self.west_seam(place),
        ])
    }

    /// The post at the top left of the block at `place`.
    fn corner(&self, place: Point) -> Point {
        let mut rng = self.stream(Draw::Corner, place);
        let mut anywhere_in =
            |room: RangeInclusive<usize>| room.start() + rng.below(room.end() - room.start() + 1);
        let x = anywhere_in(self.columns.around_line(place.x, self.corner_play));
        let y = anywhere_in(self.rows.around_line(place.y, self.corner_play));
        Point { x, y }
    }

    fn north_seam(&self, place: Point) -> Seam {
        let ends = [place, Point { x: place.x + 1, ..place }].map(|place| self.corner(place));
        let [from, to] = ends.map(|Point { x, y }| Post { along: x, across: y });
        let room = self.rows.around_line(place.y, self.seam_play);
        Seam::new(from, to, &room, &mut self.stream(Draw::NorthSeam, place))
    }

    fn west_seam(&self, place: Point) -> Seam {
        let ends = [place, Point { y: place.y + 1, ..place }].map(|place| self.corner(place));
        let [from, to] = ends.map(|Point { x, y }| Post { along: y, across: x });
        let room = self.columns.around_line(place.x, self.seam_play);
        Seam::new(from, to, &room, &mut self.stream(Draw::WestSeam, place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Cells, Direction, points};

    fn random_layouts() -> impl Iterator<Item = Layout> {
        let mut rng = Rng::new(1);
        (0..300).map(move |round| {
            let longest = if round % 3 == 0 { 14 } else { 130 };
            let size = Size { width: 2 + rng.below(130), height: 1 + rng.below(longest) };
            let size = if rng.coin() { size } else { Size { width: size.height, height: size.width } };
            Layout::new(size, 16 + rng.below(30), rng.bits())
        })
    }

    #[test]
    fn each_cell_is_in_one_block_which_is_among_those_near_it() {
        for layout in random_layouts() {
            let size = layout.size();
            let mut owners = vec![0; size.buffer_len()];
            for place in points(layout.blocks()) {
                let shape = layout.shape(place);
                for cell in shape.board.runs().flatten().map(|index| shape.cell_at(index)) {
                    owners[cell.index(size)] += 1;
                    assert!(layout.places_near(Area::of_cell(cell)).local(place).is_some());
                    let top = layout.top_of_row(place.y);
                    assert!((top..top + layout.tallest_row()).contains(&cell.y));
                }
            }
            assert!(points(size).all(|cell| owners[cell.index(size)] == 1), "{size}");
        }
    }

    #[test]
    fn a_block_is_one_piece_and_forces_no_dead_end() {
        for layout in random_layouts() {
            let is_thin = layout.size().width.min(layout.size().height) == 1;
            for shape in points(layout.blocks()).map(|place| layout.shape(place)) {
                let first = shape.board.runs().flatten().next().unwrap();
                let cells = Cells::open_grid(shape.area.size.into(), &shape.board, first);
                assert_eq!(cells.regions(Some(first))[0].len, shape.board.cell_count());
                assert!(is_thin || shape.board.runs().flatten().all(|cell| cells[cell].len() >= 2));
            }
        }
    }

    #[test]
    fn the_doors_of_neighbours_face_each_other() {
        for layout in random_layouts() {
            for (place, side) in
                points(layout.blocks()).flat_map(|place| Direction::ALL.map(|side| (place, side)))
            {
                if place.step(side).is_in(layout.blocks()) {
                    let [here, there] = [place, place.step(side)].map(|place| layout.shape(place));
                    assert!(here.index_of(here.door(side)).is_some());
                    assert_eq!(here.door(side).step(side), there.door(side.opposite()));
                }
            }
        }
    }
}
