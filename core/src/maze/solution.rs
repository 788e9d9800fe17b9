//! The shortest path of a maze, kept so that it can be lent out as sides or as directions.

use crate::maze::{Direction, Side, Tiling};

#[derive(Clone, Debug)]
pub(crate) enum Solution {
    /// On a grid that has a compass.
    Directions(Vec<Direction>),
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
