//! A path drawn into the user's own file.

use std::ops::Range;

use super::{Reader, tiles, trimmed};
use crate::formats::InputFormat;
use crate::maze::{AnyMaze, Side};
use crate::problem::Result;
use crate::text::decode;

/// A maze file with a path drawn into it. See [`Reader::trace`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Traced {
    /// The text of a map.
    Text {
        /// All of it, with a mark on each tile of the path.
        text: String,
        /// Where those marks are, in order.
        marks: Vec<Range<usize>>,
    },
    /// A picture, as a PNG.
    Png(Vec<u8>),
}

impl Traced {
    /// The contents of its file.
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Text { text, .. } => text.as_bytes(),
            Self::Png(bytes) => bytes,
        }
    }
}

impl Reader {
    /// Draws `path` into `bytes`, which `maze` must have been read from. `None` if that file is
    /// neither a text of tiles nor a picture.
    ///
    /// # Errors
    ///
    /// If the file can't be read as that maze was.
    #[doc(hidden)]
    pub fn trace(&self, bytes: &[u8], maze: &AnyMaze, path: Option<&[Side]>) -> Result<Option<Traced>> {
        #[cfg(feature = "formats")]
        if self.binary_format(bytes) == Some(InputFormat::Picture) {
            let png = super::picture::trace(bytes, self, maze, path);
            return png
                .map(|png| Some(Traced::Png(png)))
                .map_err(|why| crate::problem::Error::input("the picture", why));
        }
        if self.binary_format(bytes).is_some() {
            return Ok(None);
        }
        let decoded = decode(bytes);
        let original = trimmed(&decoded);
        if !matches!(self.text_format(original), Some(InputFormat::Tiles | InputFormat::Blocks)) {
            return Ok(None);
        }
        let covered = path.map(|path| maze.tiles_along(path)).unwrap_or_default();
        let mark = if original.contains('*') { '•' } else { '*' };
        let mut text = String::new();
        let mut marks = Vec::new();
        let mut copied = 0;
        for slot in tiles::slots_for_path(original, self.format, self.walls.as_deref(), &covered)? {
            text += &original[copied..slot.replaced.start];
            text.extend(std::iter::repeat_n(' ', slot.padding));
            marks.push(text.len()..text.len() + mark.len_utf8());
            text.push(mark);
            copied = slot.replaced.end;
        }
        text += &original[copied..];
        Ok(Some(Traced::Text { text, marks }))
    }
}
