//! The formats that are read.

use std::fmt;
use std::str::FromStr;

use super::output::{OutputFormat, ReadBack};
use super::table::enum_with_facts;
use crate::problem::{Problem, Result, look_up};
use crate::text::fold_name;

pub(crate) struct InputFacts {
    /// What the setting `from` calls it.
    pub name: &'static str,
    /// What a sentence calls it.
    pub in_words: &'static str,
}

enum_with_facts! {
    /// A format that is read. Get one from its name: `"csv".parse::<InputFormat>()`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum InputFormat: InputFacts {
        /// mazehost's own JSON.
        Json => InputFacts { name: "json", in_words: "mazehost's JSON" },
        /// A row for each cell, with its walls.
        Csv => InputFacts { name: "csv", in_words: "box CSV" },
        /// The micromouse `.num` format.
        Num => InputFacts { name: "num", in_words: ".num" },
        /// Lines in ASCII or Unicode.
        Drawing => InputFacts { name: "drawing", in_words: "a line drawing" },
        /// Tiles that are 2w+1 by 2h+1, and stand for cells with their walls between them.
        Blocks => InputFacts { name: "blocks", in_words: "a drawing in blocks" },
        /// Tiles, each of which is a cell: a text map, a matrix, or a `MovingAI` map.
        Tiles => InputFacts { name: "tiles", in_words: "a map of tiles, a matrix" },
        /// A hex digit for each cell.
        Hex => InputFacts { name: "hex", in_words: "hex" },
        /// The binary micromouse `.maz` format.
        Maz => InputFacts { name: "maz", in_words: ".maz" },
        /// A PNG, JPEG, GIF, WebP, BMP or SVG.
        Picture => InputFacts { name: "picture", in_words: "a picture" },
    }
}

impl InputFormat {
    /// All their names, as help lists them.
    #[cfg(feature = "config")]
    #[doc(hidden)]
    pub const CHOICES: &str = crate::text::choices!(InputFormat::NAMES);
}

impl FromStr for InputFormat {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        // A drawing may also go by the name of any format that writes one.
        let mut written = OutputFormat::ALL.iter().map(|format| format.facts());
        if written
            .any(|facts| matches!(facts.read_back, ReadBack::AsDrawing) && facts.name == fold_name(name))
        {
            return Ok(Self::Drawing);
        }
        look_up("input format", name, Self::ALL, |format| format.facts().name).copied()
    }
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.facts().name)
    }
}
