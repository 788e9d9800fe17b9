//! What one of our own pictures says of itself, as its pixels don't tell everything.
//!
//! A PNG has a note in a text chunk, a GIF in a comment, and an SVG in an attribute of its outermost element.

use std::io::Cursor;

use crate::formats::{PictureKind, head_of, svg_root};
use crate::text::decode;

/// One kind of note.
#[derive(Clone, Copy)]
pub(crate) struct PictureNote {
    /// The keyword of a PNG's text chunk. A GIF's comment starts with it too.
    pub keyword: &'static str,
    attribute: &'static str,
}

impl PictureNote {
    /// The grid, unless it is plain squares. Pixels alone don't tell of bridges and stairs.
    pub const GRID: Self = Self { keyword: "mazehost grid", attribute: "data-mazehost-grid" };
    /// That it shows [items](super::PicturedItems).
    pub const ITEMS: Self = Self { keyword: "mazehost items", attribute: "data-mazehost-items" };

    pub fn as_gif_comment(self, word: &str) -> String {
        format!("{}: {word}", self.keyword)
    }

    /// It starts with a space.
    pub fn as_svg_attribute(self, word: &str) -> String {
        format!(r#" {}="{word}""#, self.attribute)
    }

    /// The word of this note in a picture, if it has one.
    pub(super) fn read(self, bytes: &[u8]) -> Option<String> {
        match PictureKind::of(bytes)? {
            PictureKind::Png => self.in_png(bytes),
            PictureKind::Gif => self.in_gif(head_of(bytes)),
            PictureKind::Svg => self.in_svg(&decode(head_of(bytes))),
            PictureKind::Jpeg | PictureKind::WebP | PictureKind::Bmp => None,
        }
    }

    fn in_png(self, bytes: &[u8]) -> Option<String> {
        let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
        let mut texts = reader.info().uncompressed_latin1_text.iter();
        Some(texts.find(|text| text.keyword == self.keyword)?.text.clone())
    }

    /// The decoder skips comments, so the bytes are searched. A zero byte ends the comment.
    fn in_gif(self, head: &[u8]) -> Option<String> {
        let text = String::from_utf8_lossy(head);
        let (_, rest) = text.split_once(&self.as_gif_comment(""))?;
        let (word, _) = rest.split_once('\0')?;
        Some(word.into())
    }

    fn in_svg(self, head: &str) -> Option<String> {
        let (tag, _) = svg_root(head)?.split_once('>')?;
        let (_, rest) = tag.split_once(self.attribute)?;
        rest.split(['"', '\'']).nth(1).map(String::from)
    }
}

#[cfg(all(test, feature = "bundled"))]
mod tests {
    use super::*;
    use crate::maze::{GridKind, Maze};

    #[test]
    fn each_of_our_pictures_names_its_grid() {
        for &kind in GridKind::ALL {
            let maze = Maze::builder().grid(kind).size(4, 4).rings(2).seed(1).build_any().unwrap();
            for format in ["png", "gif", "svg"] {
                let mut bytes = Vec::new();
                maze.write(format.parse().unwrap(), &mut bytes).unwrap();
                assert_eq!(PictureNote::GRID.read(&bytes).as_deref(), kind.as_setting(), "{format}");
            }
        }
    }
}
