//! The shortest path of a maze, kept so that it can be lent out as sides or as directions.

use crate::maze::{Direction, Side, Tiling};

#[derive(Clone, Debug)]
pub(crate) enum Solution {
    /// The moves on a grid that has a compass. Any direction is a side too, but not the other way round.
    Directions(Vec<Direction>),
    /// The moves on any other grid.
    Sides(Vec<Side>),
}

impl Solution {
    pub fn new(path: Vec<Side>, tiling: Tiling) -> Self {
        if tiling.has_compass() {
            Self::Directions(path.into_iter().map(Side::compass).collect())
        } else {
            Self::Sides(path)
        }
    }

    pub fn sides(&self) -> &[Side] {
        match self {
            Self::Directions(path) => Side::of_directions(path),
            Self::Sides(path) => path,
        }
    }

    pub fn directions(&self) -> Option<&[Direction]> {
        match self {
            Self::Directions(path) => Some(path),
            Self::Sides(_) => None,
        }
    }
}
