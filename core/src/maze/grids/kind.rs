//! The kinds of grid, by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::problem::{Problem, Result, look_up};

/// What a maze's cells are, and how they lie. Get one from its name too: `"circle".parse::<GridKind>()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GridKind {
    /// Squares in rows.
    #[default]
    Square,
    /// Hexagons in rows, with each odd row half a cell to the right.
    Hexagon,
    /// Triangles in rows, which point up and down by turns.
    Triangle,
    /// Octagons, with small squares between them.
    Octagon,
    /// Rings round a centre.
    Circle,
    /// Squares, where passages cross over and under.
    Weave,
    /// Square levels, joined by stairs.
    Floors,
}

impl GridKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Square,
        Self::Hexagon,
        Self::Triangle,
        Self::Octagon,
        Self::Circle,
        Self::Weave,
        Self::Floors,
    ];

    /// The name that it is chosen by.
    pub fn name(self) -> &'static str {
        ["square", "hexagon", "triangle", "octagon", "circle", "weave", "floors"][self as usize]
    }
}

impl FromStr for GridKind {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        look_up("grid", name, Self::ALL, |kind| kind.name()).copied()
    }
}

impl fmt::Display for GridKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
