//! How long a plugin may take over one maze, if the user sets no limit.

use std::ops::Range;
use std::time::Duration;

use mazehost_plugin_api::harness::Board;

use super::Algorithm;
use super::file_kind::FileKind;
use crate::problem::{Problem, ProblemKind};

/// The time for loading a plugin, and for the smallest maze.
const LEAST_SECONDS: f64 = 10.0;

/// How fast a plugin's code runs.
#[derive(Clone, Copy)]
pub(super) enum Pace {
    Native,
    Interpreted,
}

impl Pace {
    pub fn of(algorithm: &Algorithm) -> Self {
        if algorithm.file_kind() == Some(FileKind::Wasm) { Self::Interpreted } else { Self::Native }
    }

    fn slowdown(self) -> f64 {
        match self {
            Self::Native => 1.0,
            Self::Interpreted => 10.0,
        }
    }
}

/// The problem of a plugin that has run past `limit`.
pub(super) fn timed_out(limit: Duration) -> Problem {
    let message = format!("it timed out, still running after {} s", limit.as_secs_f64());
    Problem::new(ProblemKind::PluginTimedOut, message)
}

/// The limit for one maze on `board`, or for loading if there is no board.
pub(super) fn default_time_limit(board: Option<&Board>, pace: Pace) -> Duration {
    let seconds = LEAST_SECONDS + pace.slowdown() * board.map_or(0.0, walking_seconds);
    Duration::from_secs_f64(seconds.round())
}

/// Ample time for a random walk to reach every cell, which is the slowest sound way to carve.
///
/// The steps of a walk grow with the number of cells times the length of the longest corridor among them.
/// A thin maze is one long corridor, and a corridor in a mask is at most half as long as the mask's edge.
fn walking_seconds(board: &Board) -> f64 {
    let size = board.size();
    let open = board.cell_count() as f64;
    let cells = (size.width * size.height) as f64;
    let length = size.width.max(size.height) as f64;
    let corridor_steps = length * length + open * mask_edge(board) as f64 / 2.0;
    // Other grids are slower, as each step looks up a table of links, and a triangle has few ways out.
    let slowdown = if board.links().is_some() { 5.0 } else { 1.0 };
    slowdown * (20e-6 * cells + 0.1e-6 * corridor_steps)
}

/// How many walls lie between an open cell and a masked one.
///
/// This counts the walls round each run of open cells, apart from those on the border, and then takes
/// away those that lie between a run and another run in the row below it.
fn mask_edge(board: &Board) -> usize {
    let size = board.size();
    let mut walls_round_runs = 0;
    let mut walls_between_runs = 0;
    let mut later_runs = board.runs().peekable();
    for run in board.runs() {
        let (x, y) = size.position(run.start);
        let at_the_ends = usize::from(x > 0) + usize::from(x + run.len() < size.width);
        let above_and_below = run.len() * (usize::from(y > 0) + usize::from(y + 1 < size.height));
        walls_round_runs += at_the_ends + above_and_below;

        let below = run.start + size.stride()..run.end + size.stride();
        while later_runs.next_if(|other| other.end <= below.start).is_some() {}
        let touching = later_runs.clone().take_while(|other| other.start < below.end);
        let overlap = |other: Range<usize>| other.end.min(below.end) - other.start.max(below.start);
        walls_between_runs += touching.map(overlap).sum::<usize>();
    }
    // Each wall between two runs was counted once for each of them.
    walls_round_runs - 2 * walls_between_runs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Size;

    fn seconds(side: usize, is_open: impl FnMut(usize, usize) -> bool) -> u64 {
        let board = Board::from_fn(Size { width: side, height: side }, is_open);
        default_time_limit(Some(&board), Pace::Native).as_secs()
    }

    #[test]
    fn the_default_time_limit_grows_with_the_corridors_of_a_mask() {
        assert_eq!(seconds(300, |_, _| true), 12);
        assert_eq!(seconds(300, |x, y| (x, y) != (9, 9)), 12);
        // One corridor of 45,150 cells, which a walk covers in some four billion steps.
        let winds =
            |along: usize, across: usize| across.is_multiple_of(2) || along == [299, 0][across / 2 % 2];
        assert_eq!([seconds(300, winds), seconds(300, |x, y| winds(y, x))], [214, 214]);
    }
}
