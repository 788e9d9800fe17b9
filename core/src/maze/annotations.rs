//! What is known of a maze beyond its walls and its endpoints.

use std::sync::Arc;

use super::Item;
use super::excerpt::Excerpt;
use super::floor_map::SourceTiles;
use super::origin::Origin;
use super::outside::Outside;

/// What a file or a generator says about a maze. A [`ParsedMaze`](super::ParsedMaze) hands it on unchanged.
#[derive(Clone, Debug, Default)]
pub(crate) struct Annotations {
    /// The settings and the seed that make the maze again.
    pub origin: Option<(Arc<Origin>, u64)>,
    /// The cells beyond its outline, if it has one.
    pub outline: Option<Arc<Outside>>,
    /// Whether loops and rooms are meant, so that a wide open area is no mistake.
    pub has_rooms: bool,
    /// The tiles that it was made from, if any.
    pub source_tiles: Option<SourceTiles>,
    /// The things in its cells. They have been [vetted](super::vet_items).
    pub items: Vec<Item>,
    /// What it shows of a larger maze, if it is only a window of one.
    pub excerpt: Option<Arc<Excerpt>>,
}
