//! Where the entry and the exit lie.

use mazehost_plugin_api::Rng;
use mazehost_plugin_api::harness::{Board, Task};

use super::seed::{self, Purpose};
use super::{Place, edge};
use crate::key;
use crate::mask::MaskLayout;
use crate::maze::Point;
use crate::problem::{Problem, Remedy, Result};

/// The entry and the exit of every maze on one board. `None` leaves one to each maze.
#[derive(Clone, Copy, Debug)]
pub(super) struct Endpoints {
    entry: Option<usize>,
    exit: Option<usize>,
    exit_is_farthest: bool,
}

impl Endpoints {
    pub fn new(layout: &MaskLayout, entry: Place, exit: Place) -> Result<Self, Vec<Problem>> {
        let named @ [_, exit_if_open] =
            [entry, exit].map(|place| checked(layout, place, None).ok().flatten());
        let usual = edge::far_apart(layout, named).unwrap_or_else(|| layout.tiling.corners());
        let board = &layout.board;
        let [first, last] = usual.map(|cell| (cell.x as i64, cell.y as i64));
        let fixed_entry = match entry {
            Place::Corner => Ok(Some(nearest_open(board, first, exit_if_open))),
            Place::Farthest => {
                Err(Problem::bad_value("only the exit can be `farthest`").remedy("use `x,y` or `random`"))
            }
            _ => checked(layout, entry, exit_if_open.filter(|_| entry != exit)),
        };
        let taken = fixed_entry.clone().ok().flatten();
        let fixed_exit = match exit {
            Place::Corner => Ok(Some(nearest_open(board, last, taken))),
            _ => checked(layout, exit, taken),
        };
        match (fixed_entry, fixed_exit) {
            (Ok(fixed_entry), Ok(fixed_exit)) => {
                Ok(Self { entry: fixed_entry, exit: fixed_exit, exit_is_farthest: exit == Place::Farthest })
            }
            (entry, exit) => Err([(key::ENTRY, entry), (key::EXIT, exit)]
                .into_iter()
                .filter_map(|(key, found)| Some(found.err()?.about(key).remedy(Remedy::set(key, "auto"))))
                .collect()),
        }
    }

    /// The entry for `seed`, and the exit unless it is to be the farthest cell.
    pub fn task(self, board: &Board, seed: u64) -> Task {
        let mut rng = seed::stream(seed, Purpose::Endpoints);
        let entry = self.entry.unwrap_or_else(|| random_open(board, &mut rng, self.exit));
        let exit = || self.exit.unwrap_or_else(|| random_open(board, &mut rng, Some(entry)));
        Task { seed, entry, exit: (!self.exit_is_farthest).then(exit) }
    }
}

/// A named cell belongs to one size, so advice to change the size frees the endpoints too.
pub(super) fn free_with_size(remedy: Remedy, entry: Place, exit: Place) -> Remedy {
    let named = [(key::ENTRY, entry), (key::EXIT, exit)]
        .into_iter()
        .filter(|(_, place)| matches!(place, Place::At(..)));
    let freed: Vec<_> = named.map(|(key, _)| (key, "auto".into())).collect();
    match remedy {
        Remedy::Set(key @ (key::SIZE | key::RINGS), size) if !freed.is_empty() => {
            Remedy::SetAll([vec![(key, size)], freed].concat())
        }
        other => other,
    }
}

/// The cell that `place` names, if it names one.
fn checked(layout: &MaskLayout, place: Place, taken: Option<usize>) -> Result<Option<usize>, Problem> {
    let Place::At(x, y) = place else { return Ok(None) };
    let board = &layout.board;
    let size = layout.board.size();
    let is_inside =
        usize::try_from(x).is_ok_and(|x| usize::try_from(y).is_ok_and(|y| layout.tiling.has(Point { x, y })));
    let reason = match is_inside.then(|| size.index(x as usize, y as usize)) {
        None => layout.tiling.explain_outside(y),
        Some(index) if layout.pockets.is_open(index) => {
            "is in a pocket that the mask cuts off from the largest open region".into()
        }
        Some(index) if layout.outside.as_ref().is_some_and(|outside| outside.has(Point::at(size, index))) => {
            "is outside the outline".into()
        }
        Some(index) if !board.is_open(index) => "is on the mask".into(),
        Some(index) if Some(index) == taken => "is the entry too, and the two must differ".into(),
        index => return Ok(index),
    };
    // Where rows differ in length, the advice stays in the row that was named if it can.
    let row = y.clamp(0, size.height as i64 - 1) as usize;
    let column = x.min(layout.tiling.row_len(row) as i64 - 1);
    let nearest = Point::at(size, nearest_open(board, (column, y), taken));
    Err(Problem::bad_value(format!("{x},{y} {reason}"))
        .remedy(format!("the nearest cell that would do is {nearest}")))
}

/// The open cell, other than `taken`, with the fewest moves to `(x, y)`. Ties go to the first.
fn nearest_open(board: &Board, (x, y): (i64, i64), taken: Option<usize>) -> usize {
    let size = board.size();
    let x = x.clamp(0, size.width as i64 - 1) as usize;
    let y = y.clamp(0, size.height as i64 - 1) as usize;
    let candidates = board.runs().flat_map(|run| {
        let best = size.index(x, size.position(run.start).1).clamp(run.start, run.end - 1);
        (best - 1..=best + 1).filter(move |index| run.contains(index) && Some(*index) != taken)
    });
    let distance = |&index: &usize| {
        let cell = Point::at(size, index);
        cell.x.abs_diff(x) + cell.y.abs_diff(y)
    };
    candidates.min_by_key(distance).expect("a board has two open cells")
}

fn random_open(board: &Board, rng: &mut Rng, taken: Option<usize>) -> usize {
    loop {
        let cell = board.runs().flatten().nth(rng.below(board.cell_count()));
        if let Some(cell) = cell.filter(|&cell| Some(cell) != taken) {
            return cell;
        }
    }
}
