//! The full-screen viewer and game.
//!
//! [`Viewer`] is plain state, which `keys` changes and `screen` draws. `session` connects it to the
//! terminal, the clock, signals and plugins.

mod camera;
mod canvas;
mod event;
mod game;
mod hints;
mod keys;
mod maker;
mod playback;
mod pockets;
mod printed;
mod screen;
mod session;
mod signposts;
pub(crate) mod signs;
mod state;
pub(crate) mod still;
#[cfg(all(test, feature = "bundled"))]
mod tests;
mod watch;
mod wrong_maze;

pub(crate) use self::session::{ViewerExit, run};
pub(crate) use self::state::Viewer;
