//! The lines that a mouse may print.

use mazehost_core::Direction;

use super::course::Turn;
use super::stats::Stat;

/// The letters that name a colour. A capital is the dark shade.
const COLOURS: &str = "kbacgorwyBCAGORVY";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command<'a> {
    Width,
    Height,
    /// Whether there is a wall within so many half steps, if the mouse were turned so.
    Wall(Turn, i32),
    /// A move of so many half steps.
    Forward(i32),
    Turn(Turn),
    WasReset,
    AckReset,
    Stat(Stat),
    /// Shows a text on a layer of the cell at x and y, or with none clears that.
    Show(Layer, (i32, i32), Option<&'a str>),
    ClearAll(Layer),
}

/// What a mouse can show in a cell. None of it changes the maze or the score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layer {
    Colour,
    Text,
    /// A wall that the mouse believes in.
    Wall(Direction),
}

impl<'a> Command<'a> {
    /// `None` for a line that the simulator ignores.
    pub fn parse(line: &'a str) -> Option<Self> {
        if let Some(rest) = line.strip_prefix("setText ") {
            // The text is all the rest of the line, with any spaces in it.
            let mut words = rest.splitn(3, ' ');
            let cell = cell(words.next()?, words.next()?)?;
            return Some(Self::Show(Layer::Text, cell, Some(words.next().unwrap_or_default())));
        }
        let mut words = line.split(' ').filter(|word| !word.is_empty());
        let name = words.next()?;
        let command = match (name, [(); 4].map(|()| words.next())) {
            (_, [None, ..]) => Self::plain(name).or_else(|| Self::counted(name, 1))?,
            ("getStat", [Some(stat), None, ..]) => Self::Stat(Stat::named(stat)?),
            // The simulator takes a count that is no number for 0.
            (_, [Some(count), None, ..]) => Self::counted(name, number(count).unwrap_or(0))?,
            (_, [Some(x), Some(y), last, None]) => Self::for_cell(name, cell(x, y)?, last)?,
            _ => return None,
        };
        Some(command)
    }

    pub fn is_motion(self) -> bool {
        matches!(self, Self::Forward(_) | Self::Turn(_))
    }

    fn plain(name: &str) -> Option<Self> {
        Some(match name {
            "mazeWidth" => Self::Width,
            "mazeHeight" => Self::Height,
            "turnRight" | "turnRight90" => Self::Turn(2),
            "turnLeft" | "turnLeft90" => Self::Turn(-2),
            "turnRight45" => Self::Turn(1),
            "turnLeft45" => Self::Turn(-1),
            "wasReset" => Self::WasReset,
            "ackReset" => Self::AckReset,
            "clearAllColor" => Self::ClearAll(Layer::Colour),
            "clearAllText" => Self::ClearAll(Layer::Text),
            _ => return None,
        })
    }

    fn counted(name: &str, count: i32) -> Option<Self> {
        Some(match name {
            "moveForward" => Self::Forward(count.wrapping_mul(2)),
            "moveForwardHalf" => Self::Forward(count),
            "wallFront" => Self::Wall(0, count),
            "wallFrontRight" => Self::Wall(1, count),
            "wallRight" => Self::Wall(2, count),
            "wallBackRight" => Self::Wall(3, count),
            "wallBack" => Self::Wall(4, count),
            "wallBackLeft" => Self::Wall(-3, count),
            "wallLeft" => Self::Wall(-2, count),
            "wallFrontLeft" => Self::Wall(-1, count),
            _ => return None,
        })
    }

    fn for_cell(name: &str, cell: (i32, i32), last: Option<&'a str>) -> Option<Self> {
        let (layer, shown) = match (name, last) {
            ("setColor", Some(colour)) if colour.len() == 1 && COLOURS.contains(colour) => {
                (Layer::Colour, last)
            }
            ("clearColor", None) => (Layer::Colour, None),
            ("clearText", None) => (Layer::Text, None),
            ("setWall", Some(side)) => (wall(side)?, Some("")),
            ("clearWall", Some(side)) => (wall(side)?, None),
            _ => return None,
        };
        Some(Self::Show(layer, cell, shown))
    }
}

fn number(word: &str) -> Option<i32> {
    word.trim().parse().ok()
}

fn cell(x: &str, y: &str) -> Option<(i32, i32)> {
    number(x).zip(number(y))
}

fn wall(side: &str) -> Option<Layer> {
    let direction = match side {
        "n" => Direction::North,
        "e" => Direction::East,
        "s" => Direction::South,
        "w" => Direction::West,
        _ => return None,
    };
    Some(Layer::Wall(direction))
}
