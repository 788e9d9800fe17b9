//! A plain, slow reading of the hex file and the maze rules, sharing no code with the product.

use std::collections::{HashMap, VecDeque};

pub type Cell = (usize, usize);

#[derive(Clone, Debug, PartialEq)]
pub struct Hex {
    pub rows: Vec<Vec<u8>>,
    pub entry: Cell,
    pub exit: Cell,
    pub path: String,
}

pub fn step((x, y): Cell, side: usize) -> Cell {
    [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)][side]
}

impl Hex {
    /// Accepts only the exact layout.
    pub fn parse(text: &str) -> Self {
        let (grid, footer) = text.strip_suffix('\n').unwrap().split_once("\n\n").unwrap();
        let digit = |c| "0123456789ABCDEF".find(c).unwrap() as u8;
        let cell =
            |line: &str| line.split_once(',').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).unwrap();
        let [entry, exit, path] = footer.split('\n').collect::<Vec<_>>()[..] else {
            panic!("bad footer: {footer:?}")
        };
        Self {
            rows: grid.split('\n').map(|row| row.chars().map(digit).collect()).collect(),
            entry: cell(entry),
            exit: cell(exit),
            path: path.into(),
        }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows[0].len(), self.rows.len())
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = self.size();
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    fn walls(&self, (x, y): Cell) -> u8 {
        *self.rows.get(y).and_then(|row| row.get(x)).unwrap_or(&15)
    }

    pub fn is_open(&self, cell: Cell, side: usize) -> bool {
        self.walls(cell) >> side & 1 == 0
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        self.walls(cell) == 15
    }

    /// The solid cells as rows of `#` and `.`.
    pub fn mask(&self) -> Vec<String> {
        self.rows
            .iter()
            .map(|row| row.iter().map(|&walls| if walls == 15 { '#' } else { '.' }).collect())
            .collect()
    }

    pub fn distances(&self) -> HashMap<Cell, usize> {
        let mut distances = HashMap::from([(self.entry, 0)]);
        let mut queue = VecDeque::from([self.entry]);
        while let Some(cell) = queue.pop_front() {
            for next in (0..4).filter(|&side| self.is_open(cell, side)).map(|side| step(cell, side)) {
                if !distances.contains_key(&next) {
                    distances.insert(next, distances[&cell] + 1);
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// Where `path` leads from the entry. It must not cross a wall.
    pub fn walk(&self, path: &str) -> Cell {
        path.chars().map(|letter| "NESW".find(letter).unwrap()).fold(self.entry, |cell, side| {
            assert!(self.is_open(cell, side), "the path crosses a wall at {cell:?}");
            step(cell, side)
        })
    }

    pub fn passages(&self) -> usize {
        self.cells().map(|cell| 4 - self.walls(cell).count_ones() as usize).sum::<usize>() / 2
    }

    pub fn loops(&self) -> usize {
        self.passages() + 1 - self.cells().filter(|&cell| !self.is_solid(cell)).count()
    }

    pub fn dead_ends(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.walls(cell).count_ones() == 3)
    }

    /// The walls of `cell` that have an open cell behind them.
    pub fn spare_walls(&self, cell: Cell) -> impl Iterator<Item = usize> {
        (0..4).filter(move |&side| {
            !self.is_solid(cell) && !self.is_open(cell, side) && !self.is_solid(step(cell, side))
        })
    }

    pub fn has_open_block(&self) -> bool {
        let is_open_from = |(x, y): Cell| {
            (0..3).all(|a| (0..2).all(|b| self.is_open((x + b, y + a), 1) && self.is_open((x + a, y + b), 2)))
        };
        self.cells().any(is_open_from)
    }

    /// Whether this wall could go without breaking the rule on 3x3 blocks.
    pub fn could_open(&self, cell: Cell, side: usize) -> bool {
        let mut opened = self.clone();
        let other = step(cell, side);
        opened.rows[cell.1][cell.0] &= !(1 << side);
        opened.rows[other.1][other.0] &= !(1 << (side ^ 2));
        !opened.has_open_block()
    }

    #[track_caller]
    pub fn assert_rules(&self) {
        self.assert_rules_with_rooms();
        assert!(!self.has_open_block(), "a 3x3 block is open");
    }

    /// Every rule but the one on 3x3 blocks.
    #[track_caller]
    pub fn assert_rules_with_rooms(&self) {
        let distances = self.distances();
        for cell in self.cells() {
            for side in 0..4 {
                assert_eq!(
                    self.is_open(cell, side),
                    self.is_open(step(cell, side), side ^ 2),
                    "wall or border at {cell:?}"
                );
            }
            assert!(self.is_solid(cell) || distances.contains_key(&cell), "{cell:?} is unreachable");
        }
        assert_ne!(self.entry, self.exit);
        assert_eq!(self.walk(&self.path), self.exit);
        assert_eq!(self.path.len(), distances[&self.exit], "the path is not a shortest one");
    }
}
