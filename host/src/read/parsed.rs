//! A maze as a file has it, right or wrong.

use std::sync::Arc;

use super::Flaw;
use crate::generate::Origin;
use crate::geometry::{Size, checked_size};
use crate::text::counted;
use crate::{Direction, Maze, Point, Result};

#[derive(Clone, Debug)]
pub(crate) struct ParsedMaze {
    /// The file's name, for messages.
    pub name: String,
    /// The name of the reader that read it.
    pub format: &'static str,
    pub size: Size,
    /// Each cell's own open sides, whatever its neighbours say, and even into the border.
    pub cells: Vec<u8>,
    /// These may lie outside the grid.
    pub entry: Option<Point>,
    pub exits: Vec<Point>,
    /// Why the entry or the exits are missing, if the file is ambiguous about them.
    pub doubt: Option<String>,
    /// The path that the file claims.
    pub path: Option<Vec<Direction>>,
    pub origin: Option<(Arc<Origin>, u64)>,
    pub warnings: Vec<String>,
}

impl ParsedMaze {
    /// A sketch with every wall standing.
    pub(super) fn new(width: usize, height: usize) -> Result<Self, Flaw> {
        let size = checked_size(width, height)?;
        Ok(Self {
            name: String::new(),
            format: "",
            size,
            cells: vec![0; size.buffer_len()],
            entry: None,
            exits: Vec::new(),
            doubt: None,
            path: None,
            origin: None,
            warnings: Vec::new(),
        })
    }

    /// Opens the north or west side of `cell` from both sides. It may lie just past the grid.
    pub(super) fn open(&mut self, cell: Point, side: Direction) {
        for (cell, side) in [(cell, side), (cell.step(side), side.opposite())] {
            if cell.is_in(self.size) {
                self.cells[cell.index(self.size)] |= side.bit();
            }
        }
    }

    /// The openings in the outer wall, in reading order.
    pub fn gaps(&self) -> Vec<(Point, Direction)> {
        let Size { width, height } = self.size;
        let across = |y, side| (0..width).map(move |x| (Point { x, y }, side));
        let down = (0..height).flat_map(|y| {
            [(Point { x: 0, y }, Direction::West), (Point { x: width - 1, y }, Direction::East)]
        });
        let border = across(0, Direction::North).chain(down).chain(across(height - 1, Direction::South));
        border.filter(|(cell, side)| self.cells[cell.index(self.size)] & side.bit() != 0).collect()
    }

    /// The walls that only one side has, each as an east or a south side.
    pub fn one_sided_walls(&self) -> impl Iterator<Item = (Point, Direction)> {
        let Size { width, height } = self.size;
        (0..height).flat_map(move |y| {
            let row = &self.cells[self.size.row(y)];
            let below = if y + 1 < height { &self.cells[self.size.row(y + 1)] } else { &[] };
            let east = row.iter().zip(&row[1..]).map(|(here, east)| (here ^ east >> 2) & 2 != 0);
            let south = row.iter().zip(below).map(|(here, south)| (here >> 2 ^ south) & 1 != 0);
            // Most rows have none, and this first pass compiles to vector code.
            let has_any = east.clone().fold(false, |any, wrong| any | wrong)
                | south.clone().fold(false, |any, wrong| any | wrong);
            let len = if has_any { width } else { 0 };
            let located =
                move |side| move |(x, wrong): (usize, bool)| wrong.then_some((Point { x, y }, side));
            east.take(len)
                .enumerate()
                .filter_map(located(Direction::East))
                .chain(south.take(len).enumerate().filter_map(located(Direction::South)))
        })
    }

    /// Closes the gaps, and each wall that only one side has. Returns the first of those and their number.
    pub fn close_walls(&mut self) -> Option<(Point, usize)> {
        let one_sided: Vec<_> =
            self.one_sided_walls().map(|(cell, side)| (cell.index(self.size) as u32, side)).collect();
        for (cell, side) in self.gaps() {
            self.cells[cell.index(self.size)] &= !side.bit();
        }
        for &(index, side) in &one_sided {
            self.cells[index as usize] &= !side.bit();
            self.cells[side.beyond(index as usize, self.size)] &= !side.opposite().bit();
        }
        one_sided.first().map(|&(index, _)| (Point::at(self.size, index as usize), one_sided.len()))
    }

    /// Where `path` ends, or the number of the move that a wall stops and the cell that it starts from.
    pub fn follow(
        &self,
        start: Point,
        path: impl Iterator<Item = Direction>,
    ) -> Result<Point, (usize, Point)> {
        let is_open = |cell: Point, side: Direction| {
            cell.is_in(self.size) && self.cells[cell.index(self.size)] & side.bit() != 0
        };
        path.enumerate().try_fold(start, |cell, (at, side)| {
            let next = cell.step(side);
            if is_open(cell, side) && is_open(next, side.opposite()) { Ok(next) } else { Err((at, cell)) }
        })
    }

    /// Makes the best of the file, for a command that uses the maze and doesn't judge it.
    pub fn interpret(&mut self) {
        self.count_from_zero();
        let causes = self.likely_causes();
        self.warnings.extend(causes.iter().map(|cause| format!("it looks wrong; likely cause: {cause}")));
    }

    /// Stands in the corners for missing endpoints, for commands that can do without the real ones.
    pub fn assume_endpoints(&mut self) {
        let open = |index: &usize| self.cells[*index] != 0;
        let (first, last) = (self.size.index(0, 0), self.cells.len() - self.size.stride() - 2);
        let [entry, exit] =
            [(first..=last).find(open).unwrap_or(first), (first..=last).rfind(open).unwrap_or(last)]
                .map(|index| Point::at(self.size, index));
        let reason = self.doubt.as_ref().map(|doubt| format!(" ({doubt})")).unwrap_or_default();
        if self.entry.is_none() {
            self.warnings
                .push(format!("it has no entry{reason}, so {entry} is used; `--entry X,Y` sets another"));
            self.entry = Some(entry);
        }
        if self.exits.is_empty() {
            self.warnings
                .push(format!("it has no exit{reason}, so {exit} is used; `--exit X,Y` sets another"));
            self.exits.push(exit);
        }
    }

    /// The maze, not yet [solved](Maze::solved).
    pub fn into_maze(mut self) -> Result<Maze> {
        let refuse = |message: String| Err(Flaw::from(message).in_file(&self.name));
        let (Some(entry), false) = (self.entry, self.exits.is_empty()) else {
            let (missing, flags) = match (self.entry, self.exits.first()) {
                (None, None) => ("entry or exit", "`--entry X,Y` and `--exit X,Y`"),
                (None, _) => ("entry", "`--entry X,Y`"),
                _ => ("exit", "`--exit X,Y`"),
            };
            return refuse(format!(
                "{}; pass {flags}",
                self.doubt.clone().unwrap_or_else(|| format!("it has no {missing}"))
            ));
        };
        if let Some((role, cell)) = self.endpoints().find(|(_, cell)| !cell.is_in(self.size)) {
            let swapped = if Point::from((cell.y, cell.x)).is_in(self.size) {
                ", so x and y may be swapped"
            } else {
                ", which is counted from 0"
            };
            return refuse(format!(
                "the {role} {cell} is outside the {}x{} grid{swapped}; pass `--{role} X,Y`",
                self.size.width, self.size.height
            ));
        }
        let gaps = self.gaps();
        if let Some((first, count)) = self.close_walls() {
            self.warnings.push(format!(
                "{} that only one side has, the first at {first}, counted as closed",
                counted(count, "wall")
            ));
        }
        let Self { size, cells, exits, origin, warnings, .. } = self;
        Ok(Maze { size, cells, entry, exits, solution: None, gaps, origin, history: None, notices: warnings })
    }

    pub fn endpoints(&self) -> impl Iterator<Item = (&'static str, Point)> {
        self.entry.iter().map(|&cell| ("entry", cell)).chain(self.exits.iter().map(|&cell| ("exit", cell)))
    }
}
