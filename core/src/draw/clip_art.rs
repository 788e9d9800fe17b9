//! A user's picture that stands at one end of a maze.
#![cfg_attr(not(feature = "formats"), allow(dead_code, reason = "only a format can draw it"))]

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

/// A small picture for the start or the goal of a maze, such as a mouse or its cheese.
#[derive(Clone, PartialEq, Eq)]
pub struct ClipArt {
    pub(crate) file: PathBuf,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Row by row. Each is red, green and blue, weighted by the opacity after them.
    pub(crate) pixels: Arc<[[u8; 4]]>,
}

impl fmt::Debug for ClipArt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("ClipArt").field(&self.file).finish()
    }
}
