//! The long lists of JSON version 2: the cells, their centres, the passages and the path.
//!
//! They take some hundred bytes a cell, so they are written as they are made. They bypass `serde`, which takes
//! several times as long.

use std::io::{self, Write};
use std::ops::Range;

use mazehost_plugin_api::harness::in_parallel;

use super::digits::{Snippet, append};
use crate::maze::{Answers, AnyMaze, Point, Size, Xy};

/// The entries of about so many cells are made at a time. If there are more, a second thread makes the next as many.
const CELLS_IN_PART: usize = 1 << 15;

/// Writes these fields of an object that already has one, and closes it.
pub(super) fn write_passages(maze: &AnyMaze, answers: Answers, out: &mut dyn Write) -> io::Result<()> {
    let tiling = maze.tiling();
    let size = maze.size();
    let cells_in = |rows: Range<usize>| {
        let cells = rows.flat_map(move |y| (0..tiling.row_len(y)).map(move |x| Point { x, y }));
        cells.filter(move |&cell| !maze.cells[cell.index(size)].is_empty())
    };
    let address = |Point { x, y }| [x as u64, y as u64];
    let mut extent = b",\"extent\":".to_vec();
    append(&mut extent, |text| tiling.extent().write(text));
    out.write_all(&extent)?;

    let mut lists = Lists { out, size, parts: Default::default(), is_empty: true };
    lists.write_by_rows("cells", |rows| cells_in(rows).map(address))?;
    lists.write_by_rows("centres", |rows| cells_in(rows).map(move |cell| tiling.centre(cell)))?;
    let mut numbers = vec![0; size.buffer_len()];
    for (number, cell) in (0u32..).zip(cells_in(0..size.height)) {
        numbers[cell.index(size)] = number;
    }
    let numbered = |ends: [usize; 2]| ends.map(|index| u64::from(numbers[index]));
    lists.write_by_rows("passages", |rows| rows.flat_map(|y| maze.cells.onward_passages(y)).map(numbered))?;
    if answers == Answers::Given {
        if let Some(path) = maze.solution() {
            write!(lists.out, r#","length":{}"#, path.len())?;
            lists.write("path", maze.path().map(address))?;
        } else {
            write!(lists.out, r#","length":null,"path":null"#)?;
        }
    }
    out.write_all(b"}\n")
}

/// Two numbers, which are written as a list.
trait Pair {
    fn write(self, text: &mut Snippet);
}

#[expect(clippy::inline_always, reason = "the length of the snippet must stay in a register")]
impl Pair for [u64; 2] {
    #[inline(always)]
    fn write(self, text: &mut Snippet) {
        text.byte(b'[');
        text.whole(self[0]);
        text.byte(b',');
        text.whole(self[1]);
        text.byte(b']');
    }
}

#[expect(clippy::inline_always, reason = "the length of the snippet must stay in a register")]
impl Pair for Xy {
    #[inline(always)]
    fn write(self, text: &mut Snippet) {
        text.byte(b'[');
        text.decimal::<3, 1>(self.0);
        text.byte(b',');
        text.decimal::<3, 1>(self.1);
        text.byte(b']');
    }
}

struct Lists<'a> {
    out: &'a mut dyn Write,
    size: Size,
    /// The text that each thread has made, in which each entry follows a comma.
    parts: [Vec<u8>; 2],
    /// Whether the present list has no entry yet.
    is_empty: bool,
}

fn append_each(text: &mut Vec<u8>, pairs: impl Iterator<Item: Pair>) {
    pairs.for_each(|pair| {
        append(text, |text| {
            text.byte(b',');
            pair.write(text);
        });
    });
}

impl Lists<'_> {
    fn write(&mut self, name: &str, mut pairs: impl Iterator<Item: Pair>) -> io::Result<()> {
        self.open(name)?;
        loop {
            append_each(&mut self.parts[0], pairs.by_ref().take(CELLS_IN_PART));
            if self.parts[0].is_empty() {
                return self.out.write_all(b"]");
            }
            self.flush()?;
        }
    }

    /// `pairs_in` gives the entries of some rows of the maze.
    fn write_by_rows<Pairs: Iterator<Item: Pair>>(
        &mut self,
        name: &str,
        pairs_in: impl Fn(Range<usize>) -> Pairs + Sync,
    ) -> io::Result<()> {
        let Size { width, height } = self.size;
        let rows_in_part = CELLS_IN_PART.div_ceil(width);
        self.open(name)?;
        for start in (0..height).step_by(2 * rows_in_part) {
            let middle = height.min(start + rows_in_part);
            let end = height.min(middle + rows_in_part);
            let [first, second] = &mut self.parts;
            // Each thread takes its text away for the while, or the two lengths would share a line of the cache.
            let fill = |part: &mut Vec<u8>, rows| {
                let mut text = std::mem::take(part);
                append_each(&mut text, pairs_in(rows));
                *part = text;
            };
            if middle == end {
                fill(first, start..end);
            } else {
                in_parallel(|| fill(first, start..middle), || fill(second, middle..end));
            }
            self.flush()?;
        }
        self.out.write_all(b"]")
    }

    fn open(&mut self, name: &str) -> io::Result<()> {
        self.is_empty = true;
        write!(self.out, ",\"{name}\":[")
    }

    fn flush(&mut self) -> io::Result<()> {
        for part in self.parts.iter_mut().filter(|part| !part.is_empty()) {
            self.out.write_all(&part[usize::from(self.is_empty)..])?;
            self.is_empty = false;
            part.clear();
        }
        Ok(())
    }
}
