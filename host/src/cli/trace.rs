//! The steps of a solver, in words.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use mazehost_core::solve::Attempt;
use mazehost_core::text::printable;
use mazehost_core::{Action, AnyMaze, Item, Point, Side, Step};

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
    let mut steps = &attempt.steps[..];
    // A solver seeks one key at a time, and sets out afresh from each.
    for key in keys_along(maze, attempt.path().unwrap_or_default()) {
        let finds_key = |step: &Step| step.action == Action::Visit && step.cell() == key.at;
        let Some(last) = steps.iter().position(finds_key) else { continue };
        let (leg, rest) = steps.split_at(last + 1);
        lines.extend(narrate_leg(leg, name));
        let text = key.text.as_deref().map(|text| printable(text) + " ").unwrap_or_default();
        lines.push(format!("Take the key {text}at {}", name(key.at)));
        steps = rest;
    }
    lines.extend(narrate_leg(steps, name));
    lines.push(match attempt.path() {
        Some(path) => format!("Path: {}", space_separated(maze.along(maze.entry(), path).map(name))),
        None => "No exit was reached".into(),
    });
    lines
}

/// The keys that `path` picks up and that open some lock, in order.
fn keys_along<'a>(maze: &'a AnyMaze, path: &[Side]) -> Vec<&'a Item> {
    let of_kind = |kind: &'static str| maze.items().iter().filter(move |item| item.kind == kind);
    let mut wanted: HashSet<_> = of_kind(Item::LOCK).map(|lock| &lock.text).collect();
    let keys: Vec<_> = of_kind(Item::KEY).filter(|key| wanted.contains(&key.text)).collect();
    let met = maze
        .along(maze.entry(), path)
        .flat_map(|cell| keys.iter().copied().filter(move |key| key.at == cell));
    met.filter(|key| wanted.remove(&key.text)).collect()
}

fn narrate_leg(steps: &[Step], name: impl Fn(Point) -> String) -> Vec<String> {
    let mut lines = Vec::new();
    // The turning points on the way from the start to where the solver is.
    let mut turning_points = Vec::new();
    for run in steps.chunk_by(|a, b| a.action == b.action) {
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
