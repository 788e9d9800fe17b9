//! Places the entry and the exit of a maze in blocks, which has no board to look at.

use super::vet::needs_whole_maze;
use crate::generate::endpoints::entry_cannot_be_farthest;
use crate::generate::seed::{self, Purpose};
use crate::generate::{MazeSpec, Place};
use crate::key;
use crate::maze::{Direction, Point, Size, Tiling};
use crate::problem::{Problem, Remedy, Result};

/// The entry and the exit of the maze of `seed`.
pub(super) fn place(spec: &MazeSpec, size: Size, seed: u64) -> Result<[Point; 2], Vec<Problem>> {
    let named =
        [(key::ENTRY, spec.entry), (key::EXIT, spec.exit)].map(|(key, place)| named_cell(key, place, size));
    let [Ok(named_entry), Ok(named_exit)] = named else {
        return Err(named.into_iter().filter_map(Result::err).collect());
    };
    if let Some(cell) = named_entry.filter(|_| named_entry == named_exit) {
        let problem = Problem::bad_value(format!("{cell} is the entry too, and the two must differ"));
        return Err(vec![problem.about(key::EXIT).remedy(Remedy::set(key::EXIT, "auto"))]);
    }
    let mut rng = seed::stream(seed, Purpose::Endpoints);
    let mut choose = |place: Place, corner: Point, taken: Option<Point>| {
        let is_free = |cell: &Point| cell.is_in(size) && Some(*cell) != taken;
        let free_cell = if place == Place::Random {
            std::iter::repeat_with(|| Point { x: rng.below(size.width), y: rng.below(size.height) })
                .find(is_free)
        } else {
            [corner].into_iter().chain(Direction::ALL.map(|side| corner.step(side))).find(is_free)
        };
        free_cell.expect("a maze has two cells")
    };
    let [top_left, bottom_right] = Tiling::from(size).corners();
    let entry = named_entry.unwrap_or_else(|| choose(spec.entry, top_left, named_exit));
    let exit = named_exit.unwrap_or_else(|| choose(spec.exit, bottom_right, Some(entry)));
    Ok([entry, exit])
}

/// The cell that `place` names, if it names one. `key` says which end it is.
fn named_cell(key: &'static str, place: Place, size: Size) -> Result<Option<Point>, Problem> {
    match place {
        Place::Corner | Place::Random => Ok(None),
        Place::Farthest if key == key::ENTRY => Err(entry_cannot_be_farthest().about(key)),
        Place::Farthest => Err(needs_whole_maze(key, "`farthest`", Remedy::set(key, "auto"))),
        Place::At(_, y) => place.address().filter(|cell| cell.is_in(size)).map(Some).ok_or_else(|| {
            let problem = Problem::bad_value(format!("{place} {}", Tiling::from(size).explain_outside(y)));
            problem.about(key).remedy(Remedy::set(key, "auto"))
        }),
    }
}
