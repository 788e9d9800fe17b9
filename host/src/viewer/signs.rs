//! Items as a few characters each, for a terminal.

use mazehost_core::draw::{Emblem, Figure, Tiles};
use mazehost_core::text::printable;
use mazehost_core::{AnyMaze, Point};
use ratatui::style::Style;
use ratatui::text::Span;

use super::camera::{Pair, VisibleTiles};

/// The one item that a cell shows.
pub(crate) struct Sign {
    pub(super) cell: Point,
    /// The tile in the middle of its cell.
    pub(super) tile: Pair,
    pub emblem: Emblem,
}

/// The signs of one maze, row by row.
#[derive(Default)]
pub(crate) struct Signs {
    all: Vec<Sign>,
    /// How many halves of a tile a sign may take across.
    pub(super) half_tiles: usize,
}

impl Signs {
    pub fn new(maze: &AnyMaze, tiles: &Tiles) -> Self {
        let sign = |(cell, emblems): (_, Vec<Emblem>)| {
            // There is room for one, so it is the one that matters most to the way through.
            let rank = |emblem: &Emblem| (emblem.figure != Figure::Lock, emblem.figure != Figure::Key);
            Some(Sign {
                cell,
                tile: tiles.centre(cell).into(),
                emblem: emblems.into_iter().min_by_key(rank)?,
            })
        };
        let mut all: Vec<_> = Emblem::by_cell(maze).into_iter().filter_map(sign).collect();
        all.sort_by_key(|sign| (sign.tile.y, sign.tile.x));
        // A sign may cover half of the next wall, but in a tile map that would be another cell.
        let half_tiles = match tiles.height().div_ceil(maze.size().height) {
            1 => 2,
            2 | 3 => 3,
            _ => 8,
        };
        Self { all, half_tiles }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn at(&self, x: usize, y: usize) -> Option<&Sign> {
        let found = self.all.binary_search_by_key(&(y, x), |sign| (sign.tile.y, sign.tile.x));
        self.all.get(found.ok()?)
    }

    pub(super) fn within(&self, VisibleTiles { corner, size }: VisibleTiles) -> impl Iterator<Item = &Sign> {
        let [first, end] =
            [corner.y, corner.y + size.y].map(|y| self.all.partition_point(|sign| sign.tile.y < y));
        self.all[first..end].iter().filter(move |sign| (corner.x..corner.x + size.x).contains(&sign.tile.x))
    }
}

impl Sign {
    /// What it says in at most so many `columns`. That is safe to print.
    pub fn text(&self, columns: usize) -> String {
        let text = printable(&self.emblem.text);
        let symbol = match self.emblem.figure {
            // With no room for a symbol, a small letter is the key to the same capital.
            Figure::Key if columns == 1 && width(&text) == 1 => return cut(&text.to_lowercase(), 1),
            Figure::Lock if columns == 1 && width(&text) == 1 => return cut(&text.to_uppercase(), 1),
            Figure::Key => "⌐",
            Figure::Lock => "#",
            Figure::Treasure => "$",
            Figure::Spawn => "&",
            Figure::Label | Figure::Other => return cut(&text, columns),
        };
        let rest = cut(&text, columns.saturating_sub(1));
        cut(&format!("{symbol}{rest}"), columns)
    }
}

/// The columns that `text` takes. Some characters take two, and some none.
pub(crate) fn width(text: &str) -> usize {
    Span::raw(text).width()
}

/// `text` if it fits `columns`, and else its start and an ellipsis.
fn cut(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.into();
    }
    let mut start = String::new();
    for letter in Span::raw(text).styled_graphemes(Style::new()) {
        if width(&start) + width(letter.symbol) >= columns {
            break;
        }
        start += letter.symbol;
    }
    if columns == 0 { start } else { start + "…" }
}
