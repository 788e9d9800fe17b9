//! A maze and what it is made of: sizes, cells, directions and steps.

mod annotations;
mod any_maze;
mod area;
mod assemble;
mod bit_order;
mod causes;
mod cells;
mod doors;
mod edit;
mod excerpt;
mod exits;
mod floor_map;
mod geometry;
mod grids;
mod hex;
mod history;
mod item;
mod keyring;
mod mouse_ends;
mod narration;
mod origin;
mod outside;
mod parsed;
mod pixel_gaps;
mod solution;
mod square;
mod steps;
mod surround;
mod tile_map;

pub(crate) use self::annotations::Annotations;
pub use self::any_maze::AnyMaze;
pub use self::area::Area;
pub(crate) use self::cells::{Cells, Region, Routes, Sides};
pub(crate) use self::excerpt::{Excerpt, Visit};
pub(crate) use self::exits::Exits;
pub(crate) use self::floor_map::{FloorMap, SourceTiles, tile_of};
pub use self::geometry::{Direction, Point, Side, Size, letters};
pub(crate) use self::geometry::{LONGEST_SIDE, MAX_CELLS, checked_size, points};
pub use self::grids::{Curve, Edge, Feature, GridKind, Tiling, Xy};
pub(crate) use self::grids::{
    Dimensions, MaskSquares, Overpasses, PlacedFeatures, Silhouette, Trial, Walls, distance, distance_to_line,
};
#[cfg(feature = "formats")]
pub(crate) use self::grids::{Model, PictureFit, WallEnds};
pub(crate) use self::hex::Answers;
pub use self::history::History;
pub(crate) use self::history::Logs;
pub use self::item::Item;
pub(crate) use self::item::vet_items;
pub use self::keyring::Keyring;
pub use self::mouse_ends::MouseEnds;
#[cfg(feature = "formats")]
pub(crate) use self::narration::Caption;
pub(crate) use self::origin::Origin;
pub(crate) use self::outside::Outside;
pub use self::parsed::ParsedMaze;
pub(crate) use self::pixel_gaps::PixelGaps;
#[cfg(feature = "formats")]
pub(crate) use self::pixel_gaps::nearest;
pub use self::square::Maze;
pub(crate) use self::steps::step_of;
pub use self::steps::{Action, Step};
