//! Reads the tiles of a layout, and says what had to be assumed of them.

use std::collections::BTreeSet;

use super::layout::Layout;
use super::legend::Meaning;
use super::spelling::{Line, Spelling, UNREADABLE};
use crate::key;
use crate::maze::{FloorMap, Point};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};
use crate::text::{counted, quoted};

/// A map, with its marks.
pub(crate) struct MarkedMap {
    pub map: FloorMap,
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
}

impl Layout<'_> {
    /// The tiles, and what had to be assumed of them.
    pub fn read(&self) -> Result<(MarkedMap, Vec<Notice>), Problem> {
        let lens: Vec<_> = self.rows.iter().map(|row| self.spelling.tiles(row.text).count()).collect();
        let width = lens.iter().copied().max().unwrap_or(0);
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
                    Meaning::Unknown => _ = unknown.insert(glyph),
                }
            }
        }
        if !unknown.is_empty() {
            let unknown = quoted(&unknown.iter().collect::<String>());
            let walls = quoted(&self.legend.walls);
            let message = format!("{walls} is taken for wall, and each of {unknown} for floor");
            notices.push(Notice::guess(message, Remedy::set(key::WALL, "CHARS")));
        }
        Ok((marked, notices))
    }

    /// Finds rows that are missing or cut short, and tells of the lines that are left out.
    fn check_shape(&self, lens: &[usize], width: usize) -> Result<Vec<Notice>, Problem> {
        let height = lens.len();
        let mut notices = Vec::new();
        if let Some((line, one, other)) =
            self.stated.filter(|&(_, a, b)| ![(a, b), (b, a)].contains(&(width, height)))
        {
            let message = format!(
                "its header gives a size of {one} by {other}, and its map is {width} wide and {height} high"
            );
            // Some headers count cells and not tiles, or only the rows.
            if self.is_movingai {
                return Err(Problem::malformed_at(line.number, 1, message).remedy("is the file cut short?"));
            }
            notices.push(assumed(message));
        }
        if let Some((&row, &len)) = self.rows.iter().zip(lens).find(|&(_, &len)| len < width) {
            let has_spaces = |row: &Line| self.spelling.tiles(row.text).any(|(glyph, _)| glyph == ' ');
            let message = format!("this row has {}, and the longest has {width}", counted(len, "tile"));
            match self.spelling {
                _ if self.rows.iter().any(has_spaces) => {}
                Spelling::Characters { .. } if !self.is_movingai && !self.legend.walls.contains('1') => {
                    notices.push(assumed(format!(
                        "line {} is short, so it is taken to end in floor",
                        row.number
                    )));
                }
                _ => {
                    return Err(Problem::malformed_at(row.number, self.column(row, len), message)
                        .remedy("make all rows equally long"));
                }
            }
        }
        if let Some(row) = self.rows.iter().find(|row| row.text.is_empty()) {
            notices.push(assumed(format!("line {} is empty, so it is taken for a row of floor", row.number)));
        }
        if self.is_spaced && self.rows.iter().all(|row| !row.text.contains(['.', '-', '0', 'O'])) {
            notices.push(assumed("every second column is blank, so it is taken to part the tiles".into()));
        }
        let has_empty_value = |row: &&Line| self.spelling.tiles(row.text).any(|(glyph, _)| glyph == ' ');
        if self.spelling == Spelling::Fields && self.legend.walls == "1" {
            let empty = self.rows.iter().find(has_empty_value);
            notices.extend(empty.map(|row| {
                assumed(format!("line {} has an empty value, which is taken for floor", row.number))
            }));
        }
        if self.is_double_spaced {
            notices.push(assumed("every second line is empty, so those are taken for no rows".into()));
        }
        if let Some(first) = self.left_out.first() {
            let others = Some(self.left_out.len() - 1).filter(|&others| others > 0);
            let others = others.map(|others| format!(", like {others} more")).unwrap_or_default();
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
