//! The sizes that a ball needs, to roll through a model and to stay in it.

use super::measures::{Measures, rounded};
use crate::key;
use crate::problem::{Problem, Remedy, Result};

/// The diameters that can be printed for, in millimetres.
const DIAMETERS: std::ops::RangeInclusive<f64> = 1.0..=100.0;
/// A corridor that the user has sized must be at least this many times as wide as the ball.
const TIGHTEST_FIT: f64 = 1.05;
/// The cups of a ball that is smaller than this share of a cell would be too fine for the footprint.
const SMALLEST_SHARE: f64 = 0.1;
/// Three lines of a common nozzle, in millimetres.
const STURDY: f64 = 1.2;
/// The least that may be left of the base under a cup, in millimetres. It is two common layers.
const THINNEST_BOTTOM: f64 = 0.4;

/// A ball, by its diameter in millimetres.
#[derive(Clone, Copy)]
pub(in crate::write) struct Ball(pub f64);

impl Ball {
    /// The width of a corridor that it rolls along freely, though a printer lays walls a little too thick.
    /// The walls are as high as this too, so that a lid can lie on them.
    pub fn room(self) -> f64 {
        self.0 + (self.0 / 5.0).max(0.5)
    }

    pub fn wall(self) -> f64 {
        (self.0 / 4.0).max(STURDY)
    }

    pub fn base(self) -> f64 {
        (self.goal_depth() + STURDY).max(2.0)
    }

    /// The cup at the start is shallow, so that a tilt gets the ball out.
    pub fn start_depth(self) -> f64 {
        self.0 / 8.0
    }

    /// The cup at a goal is deep enough to catch it.
    pub fn goal_depth(self) -> f64 {
        self.0 / 3.0
    }

    /// Refuses `measures` in which it would stick, or from which it would escape.
    pub(super) fn vet(self, measures: Measures) -> Result<(), Problem> {
        let Self(ball) = self;
        let Measures { cell, height, base, .. } = measures;
        let corridor = measures.corridor();
        let conflict = |key, fault: String| {
            Problem::conflict(format!("a ball of {ball} mm {fault}")).about(key).remedy(Remedy::Unset(key))
        };
        if !DIAMETERS.contains(&ball) {
            let remedy = format!("use millimetres from {} to {}", DIAMETERS.start(), DIAMETERS.end());
            let problem = Problem::past_limit(format!("a ball of {ball} mm is out of range"));
            return Err(problem.about(key::BALL_MM).remedy(remedy));
        }
        if corridor < ball * TIGHTEST_FIT {
            let width = rounded(corridor.max(0.0));
            let fault = format!("would stick in the narrowest corridor, which is {width} mm wide");
            return Err(conflict(key::CELL_MM, fault).remedy(Remedy::Lower(key::BALL_MM)));
        }
        if ball < cell * SMALLEST_SHARE {
            let fault = format!("is under a tenth of a cell of {cell} mm");
            let problem = Problem::conflict(format!("a ball of {ball} mm {fault}"));
            return Err(problem.remedy(Remedy::Unset(key::CELL_MM)).remedy(Remedy::Lower(key::WALL_MM)));
        }
        if height <= ball / 2.0 {
            return Err(conflict(key::HEIGHT_MM, format!("would roll over walls of {height} mm")));
        }
        if base < self.goal_depth() + THINNEST_BOTTOM {
            let depth = rounded(self.goal_depth());
            let fault = format!("has a cup {depth} mm deep, which leaves too little of a base of {base} mm");
            return Err(conflict(key::BASE_MM, fault));
        }
        Ok(())
    }
}
