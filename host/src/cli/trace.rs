//! The steps of a solver, in words.

use std::collections::HashMap;
use std::fmt::Write;

use mazehost_core::solve::Attempt;
use mazehost_core::{Action, AnyMaze, Point, Step};

/// Cells are counted from 1, row by row.
pub(super) fn box_number(maze: &AnyMaze, cell: Point) -> usize {
    cell.y * maze.size().width + cell.x + 1
}

/// What a drawing says in the cells where a solver turned or was stuck.
pub(super) fn labels(steps: &[Step]) -> HashMap<Point, &'static str> {
    let label = |step: &Step| match step.action {
        Action::TurningPoint => Some((step.cell(), "TP")),
        Action::DeadEnd => Some((step.cell(), "DE")),
        _ => None,
    };
    steps.iter().filter_map(label).collect()
}

/// The story of an attempt, with a line for each run of like steps.
pub(super) fn tell(maze: &AnyMaze, attempt: &Attempt) -> Vec<String> {
    let has_boxes = maze.tiling().has_compass();
    let name = |cell: Point| if has_boxes { box_number(maze, cell).to_string() } else { cell.to_string() };
    let number = |step: &Step| name(step.cell());
    let mut lines =
        vec![format!("Start at {} {}", if has_boxes { "box" } else { "cell" }, name(maze.entry()))];
    let mut turning_points = Vec::new();
    for run in attempt.steps.chunk_by(|a, b| a.action == b.action) {
        let boxes = listed(run.iter().map(number));
        lines.push(match run[0].action {
            Action::DeadEnd => format!("Dead end (DE) at {boxes}"),
            Action::TurningPoint => {
                turning_points.push(number(&run[0]));
                format!("Turning point (TP) at {boxes}")
            }
            Action::Discard => {
                for left in run.iter().map(number) {
                    turning_points.pop_if(|last| *last == left);
                }
                turning_points.last().map_or_else(
                    || format!("Rule out {boxes}"),
                    |last| format!("Back through {boxes} to the turning point at {last}"),
                )
            }
            _ => format!("Visit {boxes}"),
        });
    }
    lines.push(attempt.path().map_or_else(
        || "No exit was reached".into(),
        |path| format!("Path: {}", listed(maze.along(maze.entry(), path).map(name))),
    ));
    lines
}

pub(super) fn listed(numbers: impl Iterator<Item = impl std::fmt::Display>) -> String {
    numbers.fold(String::new(), |mut text, number| {
        let _ = write!(text, "{}{number}", if text.is_empty() { "" } else { " " });
        text
    })
}
