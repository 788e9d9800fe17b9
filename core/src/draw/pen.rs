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
    across: &'static str,
    down: &'static str,
    floor: &'static str,
    entry: &'static str,
    exit: &'static str,
    /// Inside a cell, and in the gap between two cells of a row.
    path: [&'static str; 2],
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
        path: ["..", "."],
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
        path: [" • ", "•"],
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
                let is_cell = x % 2 == 1 && y % 2 == 1 && !matches!(tile, Tile::Entry | Tile::Exit);
                match labels.get(&(x / 2, y / 2).into()).filter(|_| is_cell) {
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
            _ if !is_wide && !is_cell_row => {
                let arms = [(x.wrapping_sub(1), y), (x, y + 1), (x + 1, y), (x, y.wrapping_sub(1))];
                let walls = arms
                    .into_iter()
                    .fold(0, |walls, (x, y)| 2 * walls + usize::from(tiles.at(x, y) == Tile::Wall));
                // A post between two gaps must still show where the border runs.
                let walls = if walls == 0 && tiles.is_border(x, y) { 0b1111 } else { walls };
                self.posts[walls % self.posts.len()]
            }
            (Tile::Wall | Tile::Solid, _) if is_wide => self.across,
            (Tile::Wall | Tile::Solid, _) => self.down,
            (Tile::Path, _) => self.path[usize::from(!is_wide)],
            (Tile::Entry, _) => self.entry,
            (Tile::Exit, _) => self.exit,
            _ if is_wide => self.floor,
            _ => " ",
        }
    }
}
