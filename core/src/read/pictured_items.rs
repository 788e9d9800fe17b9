//! The items that one of our own pictures says it shows. They are never read, and must not pass for walls
//! or for the marks of the ends.
//!
//! As with [its grid](super::named_grid), a PNG says so in a text chunk, a GIF in a comment, and an SVG in
//! an attribute of its outermost element.

use std::borrow::Cow;
use std::io::Cursor;

use crate::draw::Emblem;
use crate::formats::{PictureKind, head_of, svg_root};
use crate::maze::AnyMaze;
use crate::text::decode;

/// The keyword of a PNG's text chunk.
pub(crate) const ITEMS_KEYWORD: &str = "mazehost items";
/// What the word follows in a GIF's comment.
pub(crate) const ITEMS_COMMENT: &str = "mazehost items: ";
/// The attribute of an SVG.
pub(crate) const ITEMS_ATTRIBUTE: &str = "data-mazehost-items";

/// How much of a picture its items take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PicturedItems {
    /// Only a faint tint on the floor.
    Rooms,
    /// Shapes or texts too.
    Emblems,
}

impl PicturedItems {
    /// What a picture of `maze` shows, if that has any items.
    pub(crate) fn of(maze: &AnyMaze) -> Option<Self> {
        (!maze.items().is_empty()).then(|| if Emblem::any_in(maze) { Self::Emblems } else { Self::Rooms })
    }

    /// How a picture says it.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Rooms => "rooms",
            Self::Emblems => "emblems",
        }
    }

    /// What a PNG, a GIF or an SVG says.
    pub(super) fn in_picture(bytes: &[u8]) -> Option<Self> {
        let kind = PictureKind::of(bytes)?;
        let says = |items: &Self| match kind {
            PictureKind::Png => png::Decoder::new(Cursor::new(bytes)).read_info().is_ok_and(|reader| {
                let mut texts = reader.info().uncompressed_latin1_text.iter();
                texts.any(|text| text.keyword == ITEMS_KEYWORD && text.text == items.word())
            }),
            PictureKind::Gif => {
                String::from_utf8_lossy(head_of(bytes)).contains(&format!("{ITEMS_COMMENT}{}", items.word()))
            }
            PictureKind::Svg => svg_root(&decode(head_of(bytes)))
                .and_then(|root| root.split_once('>'))
                .is_some_and(|(tag, _)| tag.contains(&format!(r#"{ITEMS_ATTRIBUTE}="{}""#, items.word()))),
            PictureKind::Jpeg | PictureKind::WebP | PictureKind::Bmp => false,
        };
        [Self::Rooms, Self::Emblems].into_iter().find(says)
    }
}

/// Our own SVG with a style that hides its items, and any other picture as it is.
pub(super) fn with_items_hidden(bytes: &[u8]) -> Cow<'_, [u8]> {
    if PictureKind::of(bytes) != Some(PictureKind::Svg) || PicturedItems::in_picture(bytes).is_none() {
        return bytes.into();
    }
    let text = decode(bytes);
    let Some((drawing, end)) = text.rsplit_once("</svg>") else { return bytes.into() };
    format!("{drawing}<style>.item {{ display: none }}</style></svg>{end}").into_bytes().into()
}
