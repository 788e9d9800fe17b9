//! The items that one of our own pictures says it shows. They are never read, and must not pass for walls
//! or for the marks of the ends.

use std::borrow::Cow;

use super::PictureNote;
use crate::draw::Emblem;
use crate::formats::PictureKind;
use crate::maze::AnyMaze;
use crate::text::decode;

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
        let word = PictureNote::ITEMS.read(bytes)?;
        [Self::Rooms, Self::Emblems].into_iter().find(|items| items.word() == word)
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
