//! Finds out which grids a plugin takes, by trying it on each.
//!
//! A plugin that names a compass direction can only carve squares, but it need not have declared that.

use std::time::Duration;

use mazehost_plugin_api::harness::{Board, Case, Task, verify_whole};

use super::{Algorithm, Batch, Info, Launch, OptionValue, PluginOutput, Runner, trial_boards};
use crate::maze::{GridKind, Size};
use crate::problem::{ErrorKind, Problem, ProblemKind, Result};

/// The side of each board to try, and whether its exit is named. A plugin may decline an even or an odd
/// side, and a task with or without an exit, for reasons that have nothing to do with the grid.
const TRIALS: [(usize, bool); 4] = [(8, true), (9, true), (8, false), (9, false)];
/// The time limit of a trial. It is ample for so few cells, and a plugin that hangs doesn't hold up a list.
const PATIENCE: Duration = Duration::from_secs(3);

impl Algorithm {
    /// The grids that it carves. `info` is what it [says of itself](Self::info). A plugin file that
    /// claims them all is tried on a small maze of each, with its default options.
    ///
    /// # Errors
    ///
    /// If it won't load, or the host has trouble of its own.
    pub fn grids(&self, info: &Info, launch: &Launch) -> Result<Vec<GridKind>> {
        // Every plugin takes the default grid, which is the first.
        let (usual, others) = GridKind::ALL.split_at(1);
        let mut grids = usual.to_vec();
        if info.squares_only().is_some() {
            return Ok(grids);
        }
        // A bundled or registered algorithm is taken at its word.
        if self.file.is_none() {
            return Ok(GridKind::ALL.into());
        }
        let timeout = launch.timeout.or(Some(PATIENCE));
        let launch = Launch { timeout, output: PluginOutput::default(), ..launch.clone() };
        let (mut runner, _) = Runner::start(self.clone(), launch)?;
        for &grid in others {
            match refusal(&mut runner, info, &info.defaults(), grid) {
                Ok(None) => grids.push(grid),
                Err(error) if error.kind() != ErrorKind::Plugin => return Err(error),
                Err(error) if error.problems()[0].kind() == ProblemKind::PluginTimedOut => break,
                Ok(Some(_)) | Err(_) => {}
            }
        }
        Ok(grids)
    }
}

/// Why the plugin declines `grid` as such. It is `None` if the plugin carves some trial on that grid, and
/// also if it declines the same trials on squares, as the grid may then not be the reason.
pub(super) fn refusal(
    runner: &mut Runner,
    info: &Info,
    options: &[OptionValue],
    grid: GridKind,
) -> Result<Option<String>> {
    let Some(reason) = declines_all(runner, info, options, grid)? else { return Ok(None) };
    let also_declines_squares = declines_all(runner, info, options, GridKind::default())?.is_some();
    Ok(if also_declines_squares { None } else { Some(reason) })
}

/// The first reason that the plugin gives, if it declines every trial. A wrong maze is an error.
fn declines_all(
    runner: &mut Runner,
    info: &Info,
    options: &[OptionValue],
    grid: GridKind,
) -> Result<Option<String>> {
    let mut reason = None;
    for (side, has_exit) in TRIALS {
        let size = Size { width: side, height: side };
        let board = trial_boards::lay(grid, size, &|size| Board::from_fn(size, |_, _| true));
        let [entry, exit] = trial_boards::tiling(grid, size).corners().map(|cell| cell.index(board.size()));
        let Case { board, mut task, brief, .. } = Case::new(info, size, board, 1);
        if !info.is_add_on && !info.chooses_ends {
            task = Task { seed: 1, entry, exit: has_exit.then_some(exit) };
        }
        let batch = Batch { board: &board, options, tasks: &[task], brief: &brief, most_steps: None };
        let carved = runner.carve(batch, |task, mut carving| {
            let verified = verify_whole(&board, &mut carving, task, &brief, info);
            verified
                .map(drop)
                .map_err(|violation| Problem::new(ProblemKind::WrongMaze, violation.to_string()))
        });
        match carved {
            Err(error) if error.problems()[0].kind() == ProblemKind::Declined => {
                reason.get_or_insert_with(|| error.problems()[0].message().to_owned());
            }
            carved => return carved.map(|()| None),
        }
    }
    Ok(reason)
}
