//! Progress bars. They show only on a terminal, and leave nothing behind.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mazehost_core::Tiling;
use mazehost_core::generate::Stage;

use super::console::{self, Console};

/// A smaller maze is done before a bar could be read.
const FEWEST_CELLS: usize = 1 << 22;

/// Each [`Stage`], and then what the program does with the maze.
const STAGES: [&str; 5] = ["carving", "verifying", "opening loops", "solving", "writing"];

fn bar(len: u64, template: &str, is_shown: bool) -> ProgressBar {
    if !is_shown {
        return ProgressBar::hidden();
    }
    let style =
        ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("━╸ ");
    let bar = ProgressBar::new(len).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

/// A bar that counts up to `count` of these `things`, such as mazes.
pub(super) fn counting(count: u64, things: &'static str, console: Console) -> ProgressBar {
    let template = "{spinner} {wide_bar} {human_pos} of {human_len} {msg}, {eta} left";
    bar(count, template, !console.quiet).with_message(things)
}

/// A bar for the cells of a large maze in blocks. It must not be drawn into one that goes to the same terminal.
pub(super) fn of_cells(count: u64, is_for_stdout: bool, console: Console) -> ProgressBar {
    let is_in_the_way = is_for_stdout && console::terminal().is_some();
    counting(count, "cells", Console { quiet: console.quiet || count < FEWEST_CELLS as u64 || is_in_the_way })
}

/// Once all cells are done, the path or the files may still take a while, so the bar gives way to a spinner.
pub(super) fn add_cells(bar: &ProgressBar, cells: u64) {
    bar.inc(cells);
    if Some(bar.position()) == bar.length() {
        bar.set_style(
            ProgressStyle::with_template("{spinner} finishing {elapsed}").expect("the template is valid"),
        );
    }
}

/// A bar for the [stages](Stage) of one maze. It is shown only for a large maze.
pub(super) fn staged(tiling: Tiling, console: Console) -> ProgressBar {
    let is_shown = !console.quiet && tiling.cell_count() >= FEWEST_CELLS;
    bar(STAGES.len() as u64, "{spinner} {wide_bar} {msg:13} {elapsed}", is_shown)
}

pub(super) fn reach(bar: &ProgressBar, stage: Stage) {
    show(bar, stage as usize);
}

pub(super) fn reach_writing(bar: &ProgressBar) {
    show(bar, STAGES.len() - 1);
}

fn show(bar: &ProgressBar, stage: usize) {
    bar.set_position(stage as u64);
    bar.set_message(STAGES[stage]);
}
