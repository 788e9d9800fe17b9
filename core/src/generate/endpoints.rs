//! Where the entry and the exit lie.

use mazehost_plugin_api::Rng;
use mazehost_plugin_api::harness::{Board, Task};

use super::seed::{self, Purpose};
use super::{Place, outline_ends};
use crate::key;
use crate::mask::MaskLayout;
use crate::maze::Point;
use crate::problem::{Problem, Remedy, Result};

/// The indexes of the entry and the exit of every maze on one board. One that is `None` is chosen anew
/// for each maze.
#[derive(Clone, Debug)]
pub(super) struct Endpoints {
    entry: Option<usize>,
    exit: Option<usize>,
    exit_is_farthest: bool,
    /// The exits after the first.
    pub more_exits: Vec<usize>,
}

impl Endpoints {
    pub fn new(
        layout: &MaskLayout,
        entry: Place,
        exit: Place,
        more_exits: &[Place],
    ) -> Result<Self, Vec<Problem>> {
        let mut endpoints = Self::with_one_exit(layout, entry, exit)?;
        if more_exits.is_empty() {
            return Ok(endpoints);
        }
        if let Some(other) = [exit].iter().chain(more_exits).find(|place| !matches!(place, Place::At(..))) {
            let word = if *other == Place::Corner { "auto".into() } else { other.to_string() };
            let problem = Problem::conflict(format!("`{word}` can't be one of several exits"));
            return Err(vec![problem.about(key::EXIT).remedy("write each as `x,y`")]);
        }
        let named_entry = endpoints.entry.filter(|_| entry != Place::Corner);
        let cells: Vec<_> = more_exits.iter().map(|&exit| named_cell(layout, exit, named_entry)).collect();
        let problems: Vec<_> =
            cells.iter().filter_map(|cell| Some(cell.clone().err()?.about(key::EXIT))).collect();
        if !problems.is_empty() {
            return Err(problems);
        }
        endpoints.more_exits = cells.into_iter().flatten().flatten().collect();

        let mut spare = layout.board.runs().flatten().filter(|&cell| !endpoints.is_exit(cell));
        let Some(first_spare) = spare.next() else {
            let problem = Problem::conflict("every cell is an exit, which leaves none for the entry");
            return Err(vec![problem.about(key::EXIT).remedy("name fewer")]);
        };
        drop(spare);
        // The default entry has kept clear only of the first exit.
        if endpoints.entry.is_some_and(|entry| endpoints.is_exit(entry)) {
            endpoints.entry = Some(first_spare);
        }
        Ok(endpoints)
    }

    fn is_exit(&self, cell: usize) -> bool {
        self.exit == Some(cell) || self.more_exits.contains(&cell)
    }

    fn with_one_exit(layout: &MaskLayout, entry: Place, exit: Place) -> Result<Self, Vec<Problem>> {
        let board = &layout.board;
        // A default keeps clear of an endpoint that is named. Faults in those are reported further down.
        let named_entry = named_cell(layout, entry, None).ok().flatten();
        let named_exit = named_cell(layout, exit, None).ok().flatten();
        let usual = outline_ends::far_apart(layout, named_entry, named_exit);
        let [usual_entry, usual_exit] = usual.unwrap_or_else(|| layout.tiling.corners());
        let open_near = |cell: Point, taken| Some(nearest_open(board, (cell.x as i64, cell.y as i64), taken));

        let fixed_entry = match entry {
            Place::Corner => Ok(open_near(usual_entry, named_exit)),
            Place::Farthest => Err(entry_cannot_be_farthest()),
            // If both name the same cell, it is the exit that is refused.
            _ if entry == exit => named_cell(layout, entry, None),
            _ => named_cell(layout, entry, named_exit),
        };
        let taken = fixed_entry.clone().ok().flatten();
        let fixed_exit = match exit {
            Place::Corner => Ok(open_near(usual_exit, taken)),
            _ => named_cell(layout, exit, taken),
        };
        if let (&Ok(fixed_entry), &Ok(fixed_exit)) = (&fixed_entry, &fixed_exit) {
            return Ok(Self {
                entry: fixed_entry,
                exit: fixed_exit,
                exit_is_farthest: exit == Place::Farthest,
                more_exits: Vec::new(),
            });
        }
        let mut problems = Vec::new();
        for (key, result) in [(key::ENTRY, fixed_entry), (key::EXIT, fixed_exit)] {
            if let Err(problem) = result {
                problems.push(problem.about(key).remedy(Remedy::set(key, "auto")));
            }
        }
        Err(problems)
    }

    /// The entry for `seed`, and the exit unless it is to be the farthest cell.
    pub fn task(&self, board: &Board, seed: u64) -> Task {
        let mut rng = seed::stream(seed, Purpose::Endpoints);
        let entry = self.entry.unwrap_or_else(|| random_open(board, &mut rng, |cell| self.is_exit(cell)));
        let exit = || self.exit.unwrap_or_else(|| random_open(board, &mut rng, |cell| cell == entry));
        Task { seed, entry, exit: (!self.exit_is_farthest).then(exit) }
    }
}

/// The index of the cell that `place` names, if it names one. That cell must be open, and not `taken`.
fn named_cell(layout: &MaskLayout, place: Place, taken: Option<usize>) -> Result<Option<usize>, Problem> {
    let Place::At(x, y) = place else { return Ok(None) };
    let board = &layout.board;
    let size = layout.board.size();
    let reason = match place.address().filter(|&cell| layout.tiling.has(cell)) {
        None => layout.tiling.explain_outside(y),
        Some(cell) => {
            let index = cell.index(size);
            if layout.pockets.is_open(index) {
                "is in a pocket that the mask cuts off from the largest open region".into()
            } else if layout.outside.as_ref().is_some_and(|outside| outside.has(cell)) {
                "is outside the outline".into()
            } else if !board.is_open(index) {
                "is on the mask".into()
            } else if Some(index) == taken {
                "is the entry too, and the two must differ".into()
            } else {
                return Ok(Some(index));
            }
        }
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
    // Only the best cell of each run can win, or one beside it if that is taken.
    let candidates = board.runs().flat_map(|run| {
        let (_, row) = size.position(run.start);
        let best = size.index(x, row).clamp(run.start, run.end - 1);
        (best - 1..=best + 1).filter(move |index| run.contains(index) && Some(*index) != taken)
    });
    let distance = |&index: &usize| {
        let cell = Point::at(size, index);
        cell.x.abs_diff(x) + cell.y.abs_diff(y)
    };
    candidates.min_by_key(distance).expect("a board has two open cells")
}

pub(super) fn random_open(board: &Board, rng: &mut Rng, is_taken: impl Fn(usize) -> bool) -> usize {
    loop {
        let cell = board.runs().flatten().nth(rng.below(board.cell_count()));
        if let Some(cell) = cell.filter(|&cell| !is_taken(cell)) {
            return cell;
        }
    }
}

pub(super) fn entry_cannot_be_farthest() -> Problem {
    Problem::bad_value("only the exit can be `farthest`").remedy("use `x,y` or `random`")
}
