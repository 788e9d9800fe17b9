//! File formats. Each is one file here, and one row of the table.

pub(crate) mod hex;
pub(crate) mod json;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use crate::draw::Style;
use crate::text::look_up;
use crate::{Error, Maze, Result};

type Writer = fn(&Maze, &Style, &mut dyn Write) -> io::Result<()>;

struct Row {
    name: &'static str,
    write: Writer,
}

static TABLE: &[Row] = &[Row { name: "hex", write: hex::write }, Row { name: "json", write: json::write }];

/// A way to write a maze. Get one from its name: `"hex".parse::<Format>()`.
#[derive(Clone, Copy)]
pub struct Format(&'static Row);

impl Format {
    /// The format that a file's name calls for.
    pub(crate) fn for_path(_: &Path) -> Result<Self, String> {
        Ok(Self(&TABLE[0]))
    }

    pub(crate) fn write(self, maze: &Maze, style: &Style, out: &mut dyn Write) -> io::Result<()> {
        (self.0.write)(maze, style, out)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        look_up("format", name, TABLE, |row| row.name).map(Self).map_err(Error::refused)
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name)
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name
    }
}

impl Maze {
    /// The maze as a hex file: a digit for each cell, then the entry, the exit and the solution.
    pub fn to_hex(&self) -> String {
        let mut bytes = Vec::new();
        let _ = hex::write(self, &Style::default(), &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
