//! The carving of a wrong maze, up to the step that made it wrong.

use std::collections::HashMap;

use mazehost_plugin_api::DisjointSets;
use mazehost_plugin_api::harness::{Board, Rule, StepLog, Task, Violation};
use mazehost_plugin_api::layout::step;

use crate::maze::{Action, Cells, Point, Step, Tiling, step_of};

/// How a plugin came to break a rule. See [`Factory::take_replay`](super::Factory::take_replay).
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Replay {
    /// The plugin's steps, from a grid with every wall standing.
    pub steps: Vec<Step>,
    /// The cell where the rule is broken.
    pub at: Point,
    /// Whether the steps stop at one that broke it. If not, they are all there, and it is what the
    /// plugin left undone, or did without a step, that is wrong.
    pub ends_at_the_fault: bool,
    /// The grid with no inner wall, in which only the mask is solid.
    pub(crate) open_grid: Cells,
    pub(crate) entry: usize,
}

impl Replay {
    /// Its grid.
    pub fn tiling(&self) -> Tiling {
        self.open_grid.tiling()
    }

    pub(super) fn new(
        tiling: Tiling,
        board: &Board,
        task: Task,
        log: &StepLog,
        violation: Violation,
    ) -> Self {
        let size = board.size();
        let open_grid = Cells::open_grid(tiling, board, task.entry);
        let culprit = match violation.rule {
            Rule::BreachedBorder | Rule::CarvedMask => first_carving_of_solid(board, log),
            Rule::Cycle => first_closing_of_cycle(board, log, &open_grid),
            _ => None,
        };
        let shown = &log.steps[..culprit.map_or(log.steps.len(), |at| at + 1)];
        let (x, y) = culprit.map_or(violation.at, |at| size.position(log.steps[at].cell as usize));
        Self {
            steps: shown.iter().filter_map(|&entry| step_of(entry, &open_grid)).collect(),
            at: Point { x: x.min(size.width - 1), y: y.min(size.height - 1) },
            ends_at_the_fault: culprit.is_some(),
            open_grid,
            entry: task.entry,
        }
    }
}

/// The place in `log` of the first step that carves into the mask or the border.
fn first_carving_of_solid(board: &Board, log: &StepLog) -> Option<usize> {
    log.steps.iter().position(|entry| {
        let cell = entry.cell as usize;
        entry.kind == step::CARVE && !(board.is_open(cell) && board.is_open(board.beyond(cell, entry.dir)))
    })
}

/// The place in `log` of the first step that closes a loop. Only passages that last count, as an algorithm
/// may well open a loop and cut it again.
fn first_closing_of_cycle(board: &Board, log: &StepLog, open_grid: &Cells) -> Option<usize> {
    // For each wall that is open, the place of the step that opened it.
    let mut opened_at = HashMap::new();
    for (at, &entry) in log.steps.iter().enumerate() {
        let Some(step) = step_of(entry, open_grid) else { continue };
        let cell = step.cell().index(open_grid.size());
        // A wall is named by its two cells in order, so that it is the same from either side.
        let wall = |side| {
            let [here, there] =
                [cell, open_grid.beyond(cell, side)].map(|cell| open_grid.size().position(cell));
            (here.min(there), here.max(there))
        };
        match step.action {
            Action::Carve(side) => {
                opened_at.entry(wall(side)).or_insert(at);
            }
            Action::Build(side) => {
                opened_at.remove(&wall(side));
            }
            // No step is to blame for a wall that was never built.
            Action::OpenAll => return None,
            _ => {}
        }
    }
    let mut lasting: Vec<_> = opened_at.into_iter().map(|(wall, at)| (at, wall)).collect();
    lasting.sort_unstable();
    let mut buffer = Vec::new();
    board.reset(&mut buffer);
    board.edit(&mut buffer, 0, None, |grid| {
        let mut sets = DisjointSets::new(grid);
        let mut join = |(x, y), (to_x, to_y)| Some(sets.join(grid.at(x, y)?, grid.at(to_x, to_y)?));
        lasting.into_iter().find(|&(_, (here, there))| join(here, there) == Some(false)).map(|(at, _)| at)
    })
}

#[cfg(test)]
mod tests {
    use mazehost_plugin_api::harness::LogEntry;

    use super::*;
    use crate::maze::Direction::{self, East, North, South};
    use crate::maze::Size;

    /// How many steps are replayed on a 3x2 grid, the marked cell, and whether a step is to blame.
    fn replayed(rule: Rule, steps: &[(u8, usize, usize, Direction)]) -> (usize, (usize, usize), bool) {
        let size = Size { width: 3, height: 2 };
        let mut log = StepLog::new(99);
        for &(kind, x, y, side) in steps {
            log.push(LogEntry { kind, dir: side as u8, cell: size.index(x, y) as u32 });
        }
        let board = Board::from_fn(size, |_, _| true);
        let task = Task { seed: 1, entry: size.index(0, 0), exit: None };
        let replay = Replay::new(size.into(), &board, task, &log, Violation { rule, at: (2, 1) });
        (replay.steps.len(), (replay.at.x, replay.at.y), replay.ends_at_the_fault)
    }

    #[test]
    fn a_replay_stops_at_the_step_that_broke_the_rule() {
        use step::{BUILD, CARVE};
        let room = [(CARVE, 0, 0, East), (CARVE, 0, 0, South), (CARVE, 1, 0, South), (CARVE, 0, 1, East)];
        let then = |more: &[_]| [&room[..], more].concat();
        assert_eq!(replayed(Rule::Cycle, &then(&[(CARVE, 1, 0, East)])), (4, (0, 1), true));
        let mended =
            then(&[(BUILD, 1, 1, North), (CARVE, 1, 0, East), (CARVE, 1, 1, East), (CARVE, 2, 0, South)]);
        assert_eq!(replayed(Rule::Cycle, &mended), (8, (2, 0), true));
        let breached = then(&[(CARVE, 1, 0, North), (CARVE, 1, 0, East)]);
        assert_eq!(replayed(Rule::BreachedBorder, &breached), (4, (1, 0), true));
        assert_eq!(replayed(Rule::Unreached, &room[..3]), (3, (2, 1), false));
    }
}
