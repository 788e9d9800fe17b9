//! A maze as the benchmark Maze-Hard has it: a number for each tile.

use std::collections::VecDeque;

use crate::analyse::Score;
use crate::maze::{Direction, Maze, Point, Size};

const WALL: u8 = 1;
const FLOOR: u8 = 2;
const START: u8 = 3;
const GOAL: u8 = 4;
const PATH: u8 = 5;

/// Of several shortest paths, Maze-Hard is reported to have the one that a breadth-first search finds in this
/// order. Its scorer takes no other, so a model must be able to learn which one it is.
const SEARCH_ORDER: [Direction; 4] = [Direction::South, Direction::West, Direction::East, Direction::North];

/// The tiles of one maze. Those of a tile map are its cells. Any other maze also has one for each wall and post.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TileCodes {
    /// The columns and the rows of tiles.
    pub size: Size,
    /// Row by row: wall 1, floor 2, start 3, goal 4 and path 5.
    pub codes: Vec<u8>,
    /// How many tiles apart two neighbouring cells lie.
    spacing: usize,
}

impl TileCodes {
    /// The tiles of `maze`. Of several exits, they have the nearest.
    pub fn of(maze: &Maze, with_path: bool) -> Self {
        let spacing = if maze.is_tile_map() { 1 } else { 2 };
        let tiles_along = |cells: usize| spacing * cells + spacing - 1;
        let size = Size { width: tiles_along(maze.width()), height: tiles_along(maze.height()) };
        let mut tiles = Self { size, codes: vec![WALL; size.width * size.height], spacing };
        for cell in maze.tiling().cells() {
            let is_floor = maze.tile_map().map_or(!maze.is_solid(cell), |map| map.is_floor(cell));
            if is_floor {
                tiles.mark(cell, cell, FLOOR);
            }
            for side in [Direction::East, Direction::South] {
                if !maze.has_wall(cell, side) {
                    tiles.mark(cell, cell.step(side), FLOOR);
                }
            }
        }
        if with_path {
            for pair in labelled_path(maze).windows(2) {
                tiles.mark(pair[0], pair[1], PATH);
            }
        }
        tiles.mark(maze.entry(), maze.entry(), START);
        tiles.mark(maze.exit(), maze.exit(), GOAL);
        tiles
    }

    /// The place of the tile of `cell` among the codes.
    fn place(&self, cell: Point) -> usize {
        let tile = |cell: usize| self.spacing * cell + self.spacing - 1;
        tile(cell.y) * self.size.width + tile(cell.x)
    }

    /// The place of the tile on the way from a cell to its neighbour. In a tile map, it is the neighbour's own.
    fn place_between(&self, from: Point, to: Point) -> usize {
        if self.spacing == 1 { self.place(to) } else { self.place(from).midpoint(self.place(to)) }
    }

    /// Gives `code` to the tiles after `from`, up to its neighbour `to`.
    fn mark(&mut self, from: Point, to: Point, code: u8) {
        for place in [self.place_between(from, to), self.place(to)] {
            self.codes[place] = code;
        }
    }

    /// Judges `answer`, which should be the codes of `maze` with a path. Any shortest path will do.
    pub fn score(maze: &Maze, answer: &[u8]) -> Score {
        let question = Self::of(maze, false);
        let mut score = match question.first_change_in(answer) {
            Some(fault) => maze.score_cells(&[], Some(fault)),
            None => question.follow(maze, answer),
        };
        score.found = score.solved || answer.contains(&PATH);
        score
    }

    /// What `answer` changes in these tiles, other than making a path of floor.
    fn first_change_in(&self, answer: &[u8]) -> Option<String> {
        if answer.len() != self.codes.len() {
            return Some(format!("it has {} tiles, and the maze {}", answer.len(), self.codes.len()));
        }
        let is_changed = |(&asked, &given): (&u8, &u8)| given != asked && (asked, given) != (FLOOR, PATH);
        let place = self.codes.iter().zip(answer).position(is_changed)?;
        let name = |code| match code {
            WALL => "wall",
            FLOOR => "floor",
            START => "the start",
            GOAL => "the goal",
            PATH => "path",
            _ => "no code",
        };
        let tile = self.tile_at(place);
        Some(format!("it has {} on tile {tile}, which is {}", name(answer[place]), name(self.codes[place])))
    }

    /// Follows the path of `answer` from the start. Tiles have no order, so there must be one way on from each.
    fn follow(&self, maze: &Maze, answer: &[u8]) -> Score {
        let mut is_ahead: Vec<_> = answer.iter().map(|code| [PATH, GOAL].contains(code)).collect();
        let mut cells = Vec::new();
        let mut cell = maze.entry();
        while cell != maze.exit() {
            let places = |next| [self.place_between(cell, next), self.place(next)];
            let neighbours = maze.ways_from(cell).map(|(_, next)| next);
            let onward: Vec<_> =
                neighbours.filter(|&next| places(next).iter().all(|&at| is_ahead[at])).collect();
            let [next] = onward[..] else {
                let how = if onward.is_empty() { "breaks off" } else { "forks" };
                let fault = format!("its path {how} at tile {}", self.tile_at(self.place(cell)));
                return maze.score_cells(&cells, Some(fault));
            };
            for place in places(next) {
                is_ahead[place] = false;
            }
            cells.push(next);
            cell = next;
        }
        let stray = answer.iter().zip(is_ahead).position(|(&code, is_ahead)| code == PATH && is_ahead);
        let fault =
            stray.map(|place| format!("it marks tile {}, which is off its path", self.tile_at(place)));
        maze.score_cells(&cells, fault)
    }

    fn tile_at(&self, place: usize) -> Point {
        Point { x: place % self.size.width, y: place / self.size.width }
    }
}

/// The cells of the shortest path that [`SEARCH_ORDER`] gives, or none.
fn labelled_path(maze: &Maze) -> Vec<Point> {
    if maze.has_locks() {
        return maze.path().collect();
    }
    let (entry, exit) = (maze.entry(), maze.exit());
    let place = |cell: Point| cell.y * maze.width() + cell.x;
    let mut way_back = vec![None; maze.width() * maze.height()];
    let mut queue = VecDeque::from([entry]);
    while let Some(cell) = queue.pop_front().filter(|&cell| cell != exit) {
        for side in SEARCH_ORDER.into_iter().filter(|&side| !maze.has_wall(cell, side)) {
            let next = cell.step(side);
            if next != entry && way_back[place(next)].is_none() {
                way_back[place(next)] = Some(side.opposite());
                queue.push_back(next);
            }
        }
    }
    let back_from = |&cell: &Point| way_back[place(cell)].map(|side| cell.step(side));
    let mut path: Vec<_> = std::iter::successors(Some(exit), back_from).collect();
    path.reverse();
    path
}
