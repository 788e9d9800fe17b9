//! The kinds of tile, and their colours.

use super::{Rgb, Theme};

/// How many shades a heat map has.
pub(super) const HEAT_LEVELS: u8 = 128;
/// Only the palette of a picture with items has a place for rooms. It is the last that a GIF has to spare.
#[cfg(feature = "formats")]
const ROOM_NUMBER: u8 = u8::MAX - 1;

/// What one place in a drawing shows, such as a wall or the path. A whole drawing is a
/// [`Tiles`](super::Tiles).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Tile {
    /// Open ground.
    Floor,
    /// A wall, or a post.
    Wall,
    /// A masked cell, or a wall or a post with only masked cells around it.
    Solid,
    /// Beyond the outer wall, where nothing is drawn.
    Outside,
    /// The way through.
    Path,
    /// The entry.
    Entry,
    /// An exit.
    Exit,
    /// Where an algorithm or a solver is at work.
    Head,
    /// A cell that the algorithm has yet to reach.
    Uncarved,
    /// A cell that waits for its turn, or that a solver has looked at.
    Searched,
    /// A cell that a solver has ruled out.
    Discarded,
    /// A cell on the algorithm's trail.
    Trail,
    /// Where a plugin broke a rule.
    Fault,
    /// Stairs to the next floor.
    StairsUp,
    /// Stairs to the floor before.
    StairsDown,
    /// Floor at some distance from the entry, from 0 to 127.
    Heat(u8),
    /// Floor that an item covers, as a room does.
    Room,
}

impl Tile {
    /// Every tile that a file may hold, but the shades of heat.
    #[cfg(feature = "formats")]
    const PLAIN: [Self; 11] = [
        Self::Floor,
        Self::Wall,
        Self::Solid,
        Self::Path,
        Self::Entry,
        Self::Exit,
        Self::Head,
        Self::Uncarved,
        Self::Searched,
        Self::Discarded,
        Self::Trail,
    ];

    /// Every tile that each palette has, in the order of [`number`](Self::number).
    #[cfg(feature = "formats")]
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::PLAIN.into_iter().chain((0..HEAT_LEVELS).map(Self::Heat))
    }

    /// Its place in a palette or a tileset. A tile that has none, such as the outside, gets that of the
    /// floor.
    #[inline]
    #[cfg(feature = "formats")]
    pub(crate) fn number(self) -> u8 {
        match self {
            Self::Heat(level) => Self::PLAIN.len() as u8 + level,
            Self::Room => ROOM_NUMBER,
            plain => Self::PLAIN.iter().position(|&tile| tile == plain).unwrap_or(0) as u8,
        }
    }

    /// Whether nobody can walk here.
    pub fn is_blocked(self) -> bool {
        matches!(self, Self::Wall | Self::Solid | Self::Outside)
    }

    /// Its colour in `theme`.
    pub fn colour(self, theme: &Theme) -> Rgb {
        match self {
            Self::Floor | Self::Outside => theme.background,
            Self::Wall | Self::StairsUp | Self::StairsDown => theme.wall,
            Self::Solid => theme.mask,
            Self::Path => theme.path,
            Self::Entry => theme.entry,
            Self::Exit => theme.exit,
            Self::Head => theme.head,
            Self::Uncarved => theme.background.mix(theme.wall, 0.6),
            Self::Searched => theme.search,
            Self::Discarded => theme.background.mix(theme.wall, 0.16),
            Self::Trail => theme.background.mix(theme.head, 0.3),
            Self::Room => {
                theme.background.mix(theme.wall, if theme.background.is_dark() { 0.18 } else { 0.1 })
            }
            Self::Fault => Rgb([0xe0, 0x10, 0x30]),
            Self::Heat(level) => {
                // The theme's three colours of heat stand at 0, 1 and 2.
                let place = 2.0 * f32::from(level.min(HEAT_LEVELS - 1)) / f32::from(HEAT_LEVELS);
                theme.heat[place as usize].mix(theme.heat[place as usize + 1], place.fract())
            }
        }
    }
}
