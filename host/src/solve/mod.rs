//! Finding the way through a maze.

pub(crate) mod flood;
