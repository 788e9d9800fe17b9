//! Reads the tiles of a layout, and says what had to be assumed of them.

use std::collections::BTreeSet;

use super::layout::{MapLayout, StatedSize};
use super::legend::Meaning;
use super::spelling::{Spelling, UNREADABLE, spelled};
use crate::key;
use crate::maze::{FloorMap, Point, Size};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};
use crate::read::text_line::TextLine;
use crate::text::{counted, quoted};

/// A map of wall and floor, with the tiles that are marked as a start or a goal.
pub(crate) struct MarkedMap {
    pub map: FloorMap,
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
}

impl MapLayout<'_> {
    /// The tiles, and what had to be assumed of them.
    pub fn read(&self) -> Result<(MarkedMap, Vec<Notice>), Problem> {
        let lens: Vec<_> = self.rows.iter().map(|row| self.spelling.tiles(row.text).count()).collect();
        let width = lens.iter().copied().max().unwrap_or(0).max(self.least_width);
        let mut notices = self.check_shape(&lens, width)?;
        let mut marked =
            MarkedMap { map: FloorMap::open(width, lens.len())?, starts: Vec::new(), goals: Vec::new() };
        let mut unknown = BTreeSet::new();
        for (y, &row) in self.rows.iter().enumerate() {
            let floors = marked.map.row_mut(y);
            for (x, (glyph, piece)) in self.spelling.tiles(row.text).enumerate() {
                match self.legend.meaning(glyph) {
                    Meaning::Wall => floors[x] = false,
                    Meaning::Floor => {}
                    Meaning::Start => marked.starts.push(Point { x, y }),
                    Meaning::Goal => marked.goals.push(Point { x, y }),
                    Meaning::Unknown if glyph == UNREADABLE || glyph.is_control() => {
                        let problem = Problem::malformed_at(
                            row.number,
                            self.column(row, x),
                            format!("{} is not a tile", quoted(piece)),
                        );
                        return Err(problem.remedy("write one character or digit for each"));
                    }
                    Meaning::Unknown => {
                        unknown.insert(glyph);
                    }
                }
            }
        }
        if !unknown.is_empty() {
            let unknown = quoted(&spelled(unknown));
            let walls = quoted(&spelled(self.legend.walls.chars()));
            let message = format!("{walls} is taken for wall, and each of {unknown} for floor");
            notices.push(Notice::guess(message, Remedy::set(key::WALL, "CHARS")));
        }
        Ok((marked, notices))
    }

    /// Finds rows that are missing or cut short, and tells of the lines that are left out.
    fn check_shape(&self, lens: &[usize], width: usize) -> Result<Vec<Notice>, Problem> {
        let height = lens.len();
        let mut notices = Vec::new();
        if let Some(stated @ StatedSize { line, one, other }) = self.stated
            && !stated.fits(Size { width, height })
        {
            let message = format!(
                "its header gives a size of {one} by {other}, and its map is {width} wide and {height} high"
            );
            // Only a MovingAI header is sure to be exact. Others may count cells and not tiles, or only rows.
            if self.is_movingai {
                return Err(Problem::malformed_at(line.number, 1, message).remedy("is the file cut short?"));
            }
            notices.push(assumed(message));
        }
        let has_spaces = |row: &TextLine| self.spelling.tiles(row.text).any(|(glyph, _)| glyph == ' ');
        // Where the floor is spaces, a short row is nothing unusual: an editor has trimmed it.
        let is_padded = |row: &TextLine| self.padding.is_some() && row.text.ends_with(' ');
        let is_short = |&(row, &len): &(&TextLine, &usize)| len < width && !is_padded(row);
        if let Some((&row, &len)) = self.rows.iter().zip(lens).find(is_short)
            && !self.rows.iter().any(has_spaces)
        {
            let is_drawn_freehand = matches!(self.spelling, Spelling::Characters { .. })
                && !self.is_movingai
                && !self.legend.walls.contains('1');
            if !is_drawn_freehand {
                let message = format!("this row has {}, and the longest has {width}", counted(len, "tile"));
                return Err(Problem::malformed_at(row.number, self.column(row, len), message)
                    .remedy("make all rows equally long"));
            }
            notices.push(assumed(format!("line {} is short, so it is taken to end in floor", row.number)));
        }
        if let Some(row) = self.rows.iter().find(|row| row.text.is_empty()) {
            notices.push(assumed(format!("line {} is empty, so it is taken for a row of floor", row.number)));
        }
        // If the map has a visible character for floor, its blank columns can't be floor, and need no notice.
        if self.is_spaced && self.rows.iter().all(|row| !row.text.contains(['.', '-', '0', 'O'])) {
            notices.push(assumed("every second column is blank, so it is taken to part the tiles".into()));
        }
        if self.spelling == Spelling::Fields
            && self.legend.walls == "1"
            && let Some(row) = self.rows.iter().find(|row| has_spaces(row))
        {
            let message = format!("line {} has an empty value, which is taken for floor", row.number);
            notices.push(assumed(message));
        }
        if self.is_double_spaced {
            notices.push(assumed("every second line is empty, so those are taken for no rows".into()));
        }
        if let Some((first, rest)) = self.left_out.split_first() {
            let others = if rest.is_empty() { String::new() } else { format!(", like {} more", rest.len()) };
            let message = format!(
                "line {} is no row of the map, and is ignored{others}: {}",
                first.number,
                quoted(first.text.trim())
            );
            notices.push(Notice::new(NoticeKind::Ignored, message));
        }
        Ok(notices)
    }
}

fn assumed(message: String) -> Notice {
    Notice::new(NoticeKind::Assumed, message)
}
