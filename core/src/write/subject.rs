//! What the writer of a format is given.

use std::io::{self, Write};

use crate::draw::Style;
use crate::maze::{AnyMaze, Maze};

/// What a format is asked to write.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub maze: &'a AnyMaze,
    pub style: &'a Style,
    /// The name of the file, without its folder, for a companion file to go by.
    pub name: &'a str,
    /// The way from the file's folder to the tileset that the user has named.
    pub tileset: Option<&'a str>,
}

impl<'a> Subject<'a> {
    /// The maze, for a format that holds only squares. Vetting has already refused any other grid.
    pub fn squares(self) -> io::Result<&'a Maze> {
        self.maze.as_square().ok_or_else(|| io::Error::other("this format holds only squares"))
    }
}

pub(crate) type WriteFile = fn(Subject, &mut dyn Write) -> io::Result<()>;

/// A file that goes beside the main one.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only a file has a folder to go in"))]
pub(super) struct Companion {
    /// Gives its name, from that of the main file.
    pub name: fn(&str) -> String,
    /// The characters that can't stand in a name, where one file refers to the other.
    pub forbids: fn(char) -> bool,
    pub write: WriteFile,
}
