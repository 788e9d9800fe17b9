//! The steps of a solver, in words.

use std::collections::HashMap;
use std::fmt::Write;

use mazehost_core::solve::Attempt;
use mazehost_core::{Action, AnyMaze, Point, Step};

/// The number of `cell`, where cells are counted from 1, row by row.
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

/// The story of an attempt, with a line for each run of steps of the same kind.
pub(super) fn narrate(maze: &AnyMaze, attempt: &Attempt) -> Vec<String> {
    let has_boxes = maze.tiling().has_compass();
    let name = |cell: Point| if has_boxes { box_number(maze, cell).to_string() } else { cell.to_string() };
    let noun = if has_boxes { "box" } else { "cell" };
    let mut lines = vec![format!("Start at {noun} {}", name(maze.entry()))];
    // The turning points on the way from the entry to where the solver is.
    let mut turning_points = Vec::new();
    for run in attempt.steps.chunk_by(|a, b| a.action == b.action) {
        let places = space_separated(run.iter().map(|step| name(step.cell())));
        let line = match run[0].action {
            Action::DeadEnd => format!("Dead end (DE) at {places}"),
            Action::TurningPoint => {
                turning_points.push(run[0].cell());
                format!("Turning point (TP) at {places}")
            }
            Action::Discard => {
                for step in run {
                    turning_points.pop_if(|last| *last == step.cell());
                }
                match turning_points.last() {
                    Some(&last) => format!("Back through {places} to the turning point at {}", name(last)),
                    None => format!("Rule out {places}"),
                }
            }
            _ => format!("Visit {places}"),
        };
        lines.push(line);
    }
    lines.push(match attempt.path() {
        Some(path) => format!("Path: {}", space_separated(maze.along(maze.entry(), path).map(name))),
        None => "No exit was reached".into(),
    });
    lines
}

pub(super) fn space_separated(items: impl Iterator<Item = impl std::fmt::Display>) -> String {
    let mut text = String::new();
    for item in items {
        if !text.is_empty() {
            text.push(' ');
        }
        let _ = write!(text, "{item}");
    }
    text
}
