//! A path in a form that is the same however it was spelled.

use super::steps::Step;
use crate::maze::AnyMaze;

/// The straight stretches of a path: how far each move of one goes across and down, and how many moves it has.
#[derive(PartialEq)]
pub(super) struct Legs(Vec<((i64, i64), u64)>);

impl Legs {
    pub fn of(steps: &[Step], maze: &AnyMaze) -> Self {
        let mut legs: Vec<((i64, i64), u64)> = Vec::new();
        let mut last_cell = (maze.entry().x as i64, maze.entry().y as i64);
        for step in steps {
            let (offset, count) = match *step {
                Step::Towards(direction, count) => {
                    let (across, down) = direction.delta();
                    ((across as i64, down as i64), count)
                }
                Step::To(x, y) => {
                    let (from_x, from_y) = std::mem::replace(&mut last_cell, (x, y));
                    ((x.saturating_sub(from_x), y.saturating_sub(from_y)), 1)
                }
                Step::At(..) => continue,
            };
            match legs.last_mut() {
                Some((last, moves)) if *last == offset => *moves = moves.saturating_add(count),
                _ => legs.push((offset, count)),
            }
        }
        Self(legs)
    }

    pub fn move_count(&self) -> u64 {
        self.0.iter().map(|(_, moves)| *moves).fold(0, u64::saturating_add)
    }

    /// Whether these are the start of `whole`, or too few to be offered in its place.
    pub fn may_be_part_of(&self, whole: &Self) -> bool {
        let Some((&(offset, moves), earlier)) = self.0.split_last() else { return true };
        let is_start = whole.0.starts_with(earlier)
            && whole.0.get(earlier.len()).is_some_and(|leg| leg.0 == offset && leg.1 >= moves);
        is_start || self.0.len() <= whole.0.len() / 2
    }
}
