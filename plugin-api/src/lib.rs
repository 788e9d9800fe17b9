//! Everything that a mazehost plugin needs: implement [`Generator`], then [`export!`] it. A plugin that
//! works on a finished maze is an [`AddOn`].
//!
//! ```
//! use mazehost_plugin_api::{Generator, Grid, Options, Rng, export};
//!
//! struct Backtracker;
//!
//! impl Generator for Backtracker {
//!     const SUMMARY: &str = "Walks at random and backs up at dead ends";
//!
//!     fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
//!         let mut trail = vec![grid.entry()];
//!         while let Some(&cell) = trail.last() {
//!             match rng.pick(grid.unvisited(cell)) {
//!                 Some(dir) => trail.push(grid.carve(cell, dir)),
//!                 None => drop(trail.pop()),
//!             }
//!         }
//!     }
//! }
//!
//! export!(Backtracker);
//! ```

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod abi;
mod add_on;
mod dir;
mod exchange;
#[cfg(not(target_family = "wasm"))]
mod export;
mod extras;
mod generator;
mod grid;
#[cfg(feature = "check")]
#[doc(hidden)]
pub mod harness;
mod item;
mod job;
pub mod layout;
mod macros;
mod memory;
mod options;
mod rng;
mod run;
mod sets;
#[cfg(feature = "source")]
#[doc(hidden)]
pub mod source;
mod stop;
mod union_find;
#[doc(hidden)]
pub mod wasm;

pub use add_on::AddOn;
#[doc(hidden)]
pub use add_on::AsGenerator;
pub use dir::{Dir, Dirs, DirsIter};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use export::header;
pub use generator::Generator;
pub use grid::captions::StepKind;
pub use grid::{Cell, Grid, Row, ShuffledWalls};
#[cfg(feature = "check")]
pub use harness::{assert_add_on_conforms, assert_conforms};
pub use item::Item;
pub use options::{OptionSpec, Options};
pub use rng::Rng;
pub use sets::DisjointSets;
