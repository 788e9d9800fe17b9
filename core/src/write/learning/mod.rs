//! Mazes as what a model learns from: arrays, pixels, tokens, tile codes and prompts.
//!
//! The first three keep the conventions of the Python package maze-dataset, so their cells are a
//! row and then a column.

mod arrays;
mod pixels;
mod prompt;
mod tile_codes;
mod tokens;

pub use self::arrays::{Array, Arrays};
pub use self::pixels::{Pixels, Shown};
pub use self::prompt::Prompt;
pub use self::tile_codes::TileCodes;
pub use self::tokens::Token;
