//! The grid that one of our own pictures says it shows. Its pixels alone don't tell of bridges and stairs.
//!
//! A PNG names the grid in a text chunk, a GIF in a comment, and an SVG in an attribute of its outermost
//! element. A picture of plain squares names none.

use std::io::Cursor;

use crate::formats::{PictureKind, head_of, svg_root};
use crate::maze::GridKind;
use crate::text::decode;

/// The keyword of a PNG's text chunk.
pub(crate) const GRID_KEYWORD: &str = "mazehost grid";
/// What the name follows in a GIF's comment.
pub(crate) const GRID_COMMENT: &str = "mazehost grid: ";
/// The attribute of an SVG.
pub(crate) const GRID_ATTRIBUTE: &str = "data-mazehost-grid";

/// The grid that a PNG, a GIF or an SVG names.
pub(super) fn named_grid(bytes: &[u8]) -> Option<GridKind> {
    match PictureKind::of(bytes)? {
        PictureKind::Png => in_png(bytes),
        PictureKind::Gif => in_gif(head_of(bytes)),
        PictureKind::Svg => in_svg(&decode(head_of(bytes))),
        PictureKind::Jpeg | PictureKind::WebP | PictureKind::Bmp => None,
    }
}

fn in_png(bytes: &[u8]) -> Option<GridKind> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let mut texts = reader.info().uncompressed_latin1_text.iter();
    texts.find(|text| text.keyword == GRID_KEYWORD)?.text.parse().ok()
}

/// The decoder skips comments, so the bytes are searched. A zero byte ends the comment.
fn in_gif(head: &[u8]) -> Option<GridKind> {
    let text = String::from_utf8_lossy(head);
    let (_, rest) = text.split_once(GRID_COMMENT)?;
    let (name, _) = rest.split_once('\0')?;
    name.parse().ok()
}

fn in_svg(head: &str) -> Option<GridKind> {
    let (tag, _) = svg_root(head)?.split_once('>')?;
    let (_, rest) = tag.split_once(GRID_ATTRIBUTE)?;
    rest.split(['"', '\'']).nth(1)?.parse().ok()
}

#[cfg(all(test, feature = "bundled"))]
mod tests {
    use super::*;
    use crate::maze::Maze;

    #[test]
    fn each_of_our_pictures_names_its_grid() {
        for &kind in GridKind::ALL {
            let maze = Maze::builder().grid(kind).size(4, 4).rings(2).seed(1).build_any().unwrap();
            for format in ["png", "gif", "svg"] {
                let mut bytes = Vec::new();
                maze.write(format.parse().unwrap(), &mut bytes).unwrap();
                assert_eq!(named_grid(&bytes).map(GridKind::name), kind.as_setting(), "{format}");
            }
        }
    }
}
