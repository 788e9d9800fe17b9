//! The formats that are read.

use std::fmt;

/// A format that is read. Get one from its name: `"csv".parse::<InputFormat>()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// mazehost's own JSON.
    Json,
    /// A row for each cell, with its walls.
    Csv,
    /// The micromouse `.num` format.
    Num,
    /// Lines in ASCII or Unicode.
    Drawing,
    /// Tiles that are 2w+1 by 2h+1, and stand for cells with their walls between them.
    Blocks,
    /// Tiles, each of which is a cell: a text map, a matrix, or a `MovingAI` map.
    Tiles,
    /// A hex digit for each cell.
    Hex,
    /// The binary micromouse `.maz` format.
    Maz,
    /// A PNG or a JPEG.
    Picture,
}

impl InputFormat {
    pub(crate) const ALL: [Self; 9] = [
        Self::Json,
        Self::Csv,
        Self::Num,
        Self::Drawing,
        Self::Blocks,
        Self::Tiles,
        Self::Hex,
        Self::Maz,
        Self::Picture,
    ];

    pub(crate) fn name(self) -> &'static str {
        ["json", "csv", "num", "drawing", "blocks", "tiles", "hex", "maz", "picture"][self as usize]
    }
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
