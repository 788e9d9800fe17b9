//! What stands for each item in a drawing: a figure, a text and a colour. Pictures and terminals share this.

use std::collections::BTreeSet;

use super::{Rgb, Theme};
use crate::maze::{AnyMaze, Item, Point};

/// The kind that is drawn only as a tint on its cells.
pub(super) const ROOM: &str = "room";

/// The colours of keys and their locks, in the order of their texts. Each is dark enough for a white letter.
const KEY_COLOURS: [Rgb; 8] = [
    Rgb([0x1c, 0x64, 0xd8]),
    Rgb([0xc0, 0x1f, 0x8f]),
    Rgb([0x00, 0x80, 0x7a]),
    Rgb([0xa8, 0x68, 0x00]),
    Rgb([0x70, 0x3c, 0xd0]),
    Rgb([0xc8, 0x34, 0x14]),
    Rgb([0x4a, 0x7d, 0x10]),
    Rgb([0x55, 0x5f, 0x70]),
];
const GOLD: Rgb = Rgb([0xf2, 0xbe, 0x22]);
const GHOST: Rgb = Rgb([0x7a, 0x4f, 0x9e]);
const BLACK: Rgb = Rgb([0; 3]);
const WHITE: Rgb = Rgb([u8::MAX; 3]);

/// The shape that an item is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Figure {
    /// A key.
    Key,
    /// A padlock.
    Lock,
    /// No shape, but only the text.
    Label,
    /// A chest.
    Treasure,
    /// A ghost.
    Spawn,
    /// A ring, for a kind that has no shape of its own.
    Other,
}

/// How one item is shown in its cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Emblem {
    /// Its shape.
    pub figure: Figure,
    /// What is written on it, which may be nothing.
    pub text: String,
    /// Which of the colours of keys it has, if it is a key or a lock.
    hue: usize,
}

impl Emblem {
    /// Each cell of `maze` that has emblems, with those, row by row.
    pub fn by_cell(maze: &AnyMaze) -> Vec<(Point, Vec<Self>)> {
        let is_paired = |item: &&Item| matches!(item.kind.as_str(), Item::KEY | Item::LOCK);
        let texts: BTreeSet<_> = maze.items().iter().filter(is_paired).map(Item::words).collect();
        let texts = Vec::from_iter(texts);
        let mut items: Vec<_> = maze.items().iter().collect();
        items.sort_by_key(|item| (item.at.y, item.at.x));
        let emblem = |item: &&Item| {
            let figure = figure_of(item)?;
            let hue = texts.binary_search(&item.words()).unwrap_or(0) % KEY_COLOURS.len();
            Some(Self { figure, text: text_of(item, figure), hue })
        };
        items
            .chunk_by(|one, other| one.at == other.at)
            .map(|in_cell| (in_cell[0].at, in_cell.iter().filter_map(emblem).collect::<Vec<_>>()))
            .filter(|(_, emblems)| !emblems.is_empty())
            .collect()
    }

    /// Whether `maze` has any. A room with no text has none.
    pub fn any_in(maze: &AnyMaze) -> bool {
        maze.items().iter().any(|item| figure_of(item).is_some())
    }

    /// Its colour, which shows well on the background of `theme`. A key has the colour of its lock.
    pub fn colour(&self, theme: &Theme) -> Rgb {
        let own = match self.figure {
            _ if !theme.is_for_screens() => return ink(theme),
            Figure::Label | Figure::Other => return ink(theme),
            Figure::Treasure => return GOLD,
            Figure::Key | Figure::Lock => KEY_COLOURS[self.hue],
            Figure::Spawn => GHOST,
        };
        if theme.background.is_dark() { own.mix(WHITE, 0.45) } else { own }
    }

    /// Every colour that an emblem may have in `theme`, for a palette.
    #[cfg(feature = "formats")]
    pub(super) fn colours(theme: &Theme) -> impl Iterator<Item = Rgb> {
        let keys = (0..KEY_COLOURS.len()).map(|hue| (Figure::Key, hue));
        let others = [Figure::Label, Figure::Treasure, Figure::Spawn].map(|figure| (figure, 0));
        keys.chain(others).map(move |(figure, hue)| Self { figure, text: String::new(), hue }.colour(theme))
    }
}

/// The colour of labels. Thin strokes need more contrast than walls, which are even grey in a printed answer.
pub(super) fn ink(theme: &Theme) -> Rgb {
    let strongest = if theme.background.is_dark() { WHITE } else { BLACK };
    if theme.is_for_screens() { theme.wall.mix(strongest, 0.6) } else { strongest }
}

fn figure_of(item: &Item) -> Option<Figure> {
    match item.kind.as_str() {
        Item::KEY => Some(Figure::Key),
        Item::LOCK => Some(Figure::Lock),
        Item::LABEL | ROOM => (!item.words().trim().is_empty()).then_some(Figure::Label),
        "treasure" => Some(Figure::Treasure),
        "spawn" => Some(Figure::Spawn),
        _ => Some(Figure::Other),
    }
}

/// The item's own text. A ring with none would say nothing, so it gets the initial of its kind.
fn text_of(item: &Item, figure: Figure) -> String {
    match item.words().trim() {
        "" if figure == Figure::Other => {
            item.kind.trim().chars().take(1).flat_map(char::to_uppercase).collect()
        }
        text => text.into(),
    }
}
