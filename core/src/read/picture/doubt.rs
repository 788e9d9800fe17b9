//! Why a reading of a picture does not stand.

use crate::key;
use crate::problem::{Problem, Remedy};

/// What the setting `wall` is for a picture whose walls are its darker colour, and for the opposite.
pub(super) const DARK: &str = "dark";
pub(super) const LIGHT: &str = "light";

/// A later variant tells the user more, so it is the one to report if several readings fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    /// The pixels are not walls and floor of this kind at all.
    NoMaze,
    /// There are tiles, but no outer wall and no marks to say which colour is the floor.
    EitherColour,
    /// Some wall is too faint, or some passage too smudged, to be told from the other.
    Blurred,
    /// The floor is in many pieces, as it is where bridges or stairs join them.
    InPieces,
}

impl Doubt {
    pub fn problem(self) -> Problem {
        match self {
            Self::NoMaze => Problem::malformed(
                "no maze is found in this picture; it has no grid of tiles or lines, \
                 nor corridors between long walls of one colour",
            )
            .remedy("crop it to the maze, and use a download or a screenshot, not a photo"),
            Self::EitherColour => Problem::malformed(
                "the picture has tiles, but neither an outer wall nor its marks say which colour is the wall",
            )
            .remedy(Remedy::set(key::WALL, DARK))
            .remedy(Remedy::set(key::WALL, LIGHT)),
            Self::Blurred => Problem::malformed(
                "the maze can't be read for sure; in places the picture is too faint or too blurred \
                 to tell a wall from a passage",
            )
            .remedy("use a larger or sharper copy with no solution drawn in it, and not a photo"),
            Self::InPieces => Problem::malformed(
                "the maze can't be read for sure; its corridors are in many pieces, \
                 and bridges and stairs are never seen in a picture",
            )
            .remedy("use a sharper copy, or read the maze's JSON if it has any"),
        }
    }
}

/// What may be left unexplained in a grid: this many places, for letters and arrows...
const STRAY_PLACES: usize = 2;
/// ...unless it has no more places than this...
const TINY_GRID: usize = 24;
/// ...and one more in each so many.
const PLACES_PER_STRAY: usize = 50;

/// Whether so many of the `places` of a grid are too many to be exceptions, so that the grid is not there.
pub(super) fn is_too_many(strays: usize, places: usize) -> bool {
    let letters = if places > TINY_GRID { STRAY_PLACES } else { 0 };
    strays > letters + places / PLACES_PER_STRAY
}
