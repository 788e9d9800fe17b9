//! Which cells are solid.

mod regions;
mod stencil;

use std::fmt;

use mazehost_plugin_api::host::Board;

use self::regions::Regions;
use self::stencil::Stencil;
use crate::MazeBuilder;
use crate::geometry::Shape;
use crate::text::counted;

const FORTY_TWO: &str = "#...###/#.....#/###.###/..#.#../..#.###";

/// The 42 needs a corridor all around it.
pub(crate) fn has_room_for_42(shape: Shape) -> bool {
    shape.width >= 9 && shape.height >= 7
}

/// A shape of solid cells, centred in the maze.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mask {
    /// The digits "42", seven cells by five. It is left out of a maze smaller than 9x7.
    #[default]
    FortyTwo,
    /// No solid cells.
    None,
    /// Rows of `#` (solid) and `.` (open), parted by `/` or by newlines.
    Grid(String),
}

impl Mask {
    /// Reads the value of the `mask` setting.
    pub(crate) fn parse(text: &str) -> Self {
        match text.split_once(':') {
            Some((_, rest)) => Self::Grid(rest.into()),
            _ if text == "42" => Self::FortyTwo,
            _ => Self::None,
        }
    }
}

impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::FortyTwo => f.write_str("42"),
            Self::None => f.write_str("none"),
            Self::Grid(rows) => write!(f, "grid:{}", rows.trim().replace('\n', "/")),
        }
    }
}

/// A grid with a mask applied.
pub(crate) struct Terrain {
    /// The largest open region, which becomes the maze.
    pub board: Board,
    /// The other open cells, which become solid.
    pub pockets: Board,
}

impl Terrain {
    pub fn new(shape: Shape, settings: &MazeBuilder, notices: &mut Vec<String>) -> Result<Self, String> {
        let stencil = match &settings.mask {
            Mask::FortyTwo if has_room_for_42(shape) => Stencil::parse(FORTY_TWO)?,
            Mask::FortyTwo => {
                notices.push(format!(
                    "the 42 needs at least 9x7 cells, so it is left out of this {}x{} maze",
                    shape.width, shape.height
                ));
                Stencil::default()
            }
            Mask::None => Stencil::default(),
            Mask::Grid(rows) => Stencil::parse(rows)?,
        };
        let open = stencil.centred(shape, 1, false);
        let (board, pockets) = Regions::of(&open).split_off_largest(settings.entry);
        if pockets.cell_count() > 0 {
            notices.push(format!(
                "the mask cuts {} off from the maze; they are solid too",
                counted(pockets.cell_count(), "cell")
            ));
        }
        Ok(Self { board, pockets })
    }
}
