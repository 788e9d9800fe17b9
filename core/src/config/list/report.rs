//! All that is wrong with a list, as one error.

use std::collections::HashMap;

use super::location;
use crate::problem::{Error, Location, Problem, Remedy};
use crate::text::listed;

/// A fault of the flags is one of every row. After so many rows with the same problem, the others are only listed.
const MOST_ALIKE: usize = 3;
const MOST_LINES_LISTED: usize = 40;

/// One error for `problems`, each of which has the number of its line in the list called `name`.
pub(super) fn as_error(name: &str, mut problems: Vec<(usize, Problem)>) -> Error {
    problems.sort_by_key(|&(line, _)| line);
    let mut lines_by_text = HashMap::<_, Vec<_>>::new();
    for (line, problem) in &problems {
        lines_by_text.entry(problem.to_string()).or_default().push(*line);
    }
    let mut reported = Vec::new();
    for (line, problem) in problems {
        let lines = &lines_by_text[&problem.to_string()];
        match lines.partition_point(|&earlier| earlier < line) {
            place if place < MOST_ALIKE || lines.len() == MOST_ALIKE + 1 => {
                reported.push(in_row(problem, name, line));
            }
            MOST_ALIKE => {
                let rest = &lines[MOST_ALIKE + 1..];
                let more = rest.len().checked_sub(MOST_LINES_LISTED).filter(|&more| more > 0);
                let shown = rest.iter().take(MOST_LINES_LISTED).map(ToString::to_string);
                let others = listed(shown.chain(more.map(|more| format!("{more} more"))), "and");
                let noun = if rest.len() == 1 { "line" } else { "lines" };
                reported.push(in_row(problem.context(format!("here and on {noun} {others}")), name, line));
            }
            _ => {}
        }
    }
    Error::settings(reported)
}

/// `problem` at its line.
fn in_row(problem: Problem, name: &str, line: usize) -> Problem {
    let problem = match problem.location().cloned() {
        Some(config @ Location::File { .. }) => problem.context(format!("with {config}")),
        _ => problem,
    };
    problem.map_remedies(for_cells).at(location(name, line))
}

/// `remedy` in the terms of a list. A front end would spell it as a setting of its own, which a cell beats.
pub(super) fn for_cells(remedy: Remedy) -> Remedy {
    let in_column = |(key, value): &(&str, String)| format!("{value} in the column `{key}`");
    Remedy::Other(match remedy {
        Remedy::Set(key, value) => format!("put {}", in_column(&(key, value))),
        Remedy::SetAll(all) => format!("put {}", listed(all.iter().map(in_column), "and")),
        other => other.to_string(),
    })
}
