//! The maze as a drawing of lines, in text.

use std::collections::HashMap;
use std::io;

use super::{Tile, Tiles};
use crate::maze::{Point, Size};

/// The characters of one kind of drawing. All that lie between two posts are equally wide.
#[derive(Debug)]
pub struct Pen {
    /// For each set of walls that meet (north 1, east 2, south 4, west 8), or one for all.
    posts: &'static [&'static str],
    /// A wall that runs east and west.
    across: &'static str,
    /// A wall that runs north and south.
    down: &'static str,
    floor: &'static str,
    entry: &'static str,
    exit: &'static str,
    /// The path in a cell, or between two cells of a column.
    wide_path: &'static str,
    /// The path between two cells of a row.
    narrow_path: &'static str,
    solid: &'static str,
    /// What replaces the walls between solid cells, in a drawing that merges them.
    solid_seam: Option<&'static str>,
}

impl Pen {
    /// `+--+`, with `S` and `E`.
    pub const ASCII: Self = Self {
        posts: &["+"],
        across: "--",
        down: "|",
        floor: "  ",
        entry: "S ",
        exit: "E ",
        wide_path: "..",
        narrow_path: ".",
        solid: "##",
        solid_seam: None,
    };

    /// `o---o`, with `S` and `G`.
    pub const MICROMOUSE: Self = Self {
        posts: &["o"],
        across: "---",
        floor: "   ",
        entry: " S ",
        exit: " G ",
        solid: "   ",
        ..Self::ASCII
    };

    /// Box-drawing characters.
    pub const UNICODE: Self = Self {
        posts: &[" ", "╵", "╶", "└", "╷", "│", "┌", "├", "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"],
        across: "───",
        down: "│",
        floor: "   ",
        entry: " S ",
        exit: " E ",
        wide_path: " • ",
        narrow_path: "•",
        solid: "███",
        solid_seam: Some("█"),
    };

    /// The columns and the lines that a drawing takes.
    pub fn extent(&self, size: Size) -> (usize, usize) {
        (size.width * (self.floor.len() + 1) + 1, 2 * size.height + 1)
    }

    /// Hands `put` each piece of the drawing in turn, line ends included, with what it shows.
    ///
    /// # Errors
    ///
    /// If `put` fails.
    pub fn draw(
        &self,
        tiles: &Tiles,
        labels: &HashMap<Point, &str>,
        mut put: impl FnMut(Tile, &str) -> io::Result<()>,
    ) -> io::Result<()> {
        for y in 0..tiles.height() {
            for (x, tile) in tiles.row(y).enumerate() {
                let is_unmarked_cell = x % 2 == 1 && y % 2 == 1 && !matches!(tile, Tile::Entry | Tile::Exit);
                match labels.get(&(x / 2, y / 2).into()).filter(|_| is_unmarked_cell) {
                    // A label is shown in the colour of an exit.
                    Some(label) => put(Tile::Exit, &format!("{label:^0$}", self.floor.len()))?,
                    None => put(tile, self.glyph(tiles, tile, x, y))?,
                }
            }
            put(Tile::Floor, "\n")?;
        }
        Ok(())
    }

    fn glyph(&self, tiles: &Tiles, tile: Tile, x: usize, y: usize) -> &'static str {
        let is_wide = x % 2 == 1;
        let is_cell_row = y % 2 == 1;
        match (tile, self.solid_seam) {
            (Tile::Solid, seam) if is_wide && (is_cell_row || seam.is_some()) => self.solid,
            (Tile::Solid, Some(seam)) => seam,
            (Tile::Outside, _) if !is_wide => " ",
            _ if !is_wide && !is_cell_row => self.post(tiles, x, y),
            (Tile::Wall | Tile::Solid, _) if is_wide => self.across,
            (Tile::Wall | Tile::Solid, _) => self.down,
            (Tile::Path, _) if is_wide => self.wide_path,
            (Tile::Path, _) => self.narrow_path,
            (Tile::Entry, _) => self.entry,
            (Tile::Exit, _) => self.exit,
            _ if is_wide => self.floor,
            _ => " ",
        }
    }

    /// The post at a place, with an arm towards each wall that meets it.
    fn post(&self, tiles: &Tiles, x: usize, y: usize) -> &'static str {
        let is_wall = |x, y| usize::from(tiles.at(x, y) == Tile::Wall);
        let north = is_wall(x, y.wrapping_sub(1));
        let east = is_wall(x + 1, y);
        let south = is_wall(x, y + 1);
        let west = is_wall(x.wrapping_sub(1), y);
        let walls = north + 2 * east + 4 * south + 8 * west;
        // A post between two gaps must still show where the border runs.
        let walls = if walls == 0 && tiles.is_border(x, y) { 0b1111 } else { walls };
        self.posts[walls % self.posts.len()]
    }
}
