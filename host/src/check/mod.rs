//! Says exactly what is wrong with a maze file.

mod expect;
mod forty_two;
mod grading;
mod rules;

use std::collections::HashMap;

use serde::Serialize;

pub(crate) use self::expect::Expect;
pub(crate) use self::grading::Assignment;
use crate::Point;
use crate::read::ParsedMaze;

/// A maze in another bit order breaks a rule at nearly every cell.
const MOST_FAULTS_A_RULE: usize = 100;

#[derive(Serialize)]
pub(crate) struct Violation {
    pub rule: &'static str,
    /// `None` if it is a fault of the whole maze.
    pub at: Option<Point>,
    pub message: String,
}

#[derive(Default)]
pub(crate) struct Report {
    /// The first faults of each rule.
    pub faults: Vec<Violation>,
    /// How often each rule is broken.
    pub counts: HashMap<&'static str, usize>,
    /// The rules that were tried, whether or not they are kept.
    pub checked: Vec<&'static str>,
    /// Likely causes.
    pub hints: Vec<String>,
    pub warnings: Vec<String>,
}

impl Report {
    fn fault(&mut self, rule: &'static str, at: impl Into<Option<Point>>, message: impl FnOnce() -> String) {
        let count = self.counts.entry(rule).or_default();
        *count += 1;
        if *count <= MOST_FAULTS_A_RULE {
            self.faults.push(Violation { rule, at: at.into(), message: message() });
        }
    }

    fn checks(&mut self, rules: &[&'static str]) {
        let new: Vec<_> = rules.iter().filter(|rule| !self.checked.contains(rule)).collect();
        self.checked.extend(new);
    }
}

/// Checks `sketch`. A gap in the border is right at any of `doors`, except in a hex file.
/// `submission` is an assignment to grade it against, with the file's own bytes.
pub(crate) fn check(
    parsed: &ParsedMaze,
    doors: &[Point],
    expect: Option<Expect>,
    submission: Option<(&Assignment, &[u8])>,
) -> Report {
    let mut report = Report { warnings: parsed.warnings.clone(), ..Report::default() };
    rules::walls(parsed, doors, &mut report);
    let mut closed = parsed.clone();
    closed.close_walls();
    rules::open_areas(&closed, &mut report);
    let regions = rules::reach(&closed, &mut report);
    rules::path(&closed, &mut report);
    let assignment = submission.map(|(assignment, _)| assignment);
    let assigned = assignment.and_then(|assignment| assignment.expect);
    if assignment.is_some() && expect.or(assigned).is_none() {
        report
            .warnings
            .push("the config has no `PERFECT` key, so a maze with or without loops is accepted".into());
    }
    for each in expect.into_iter().chain(assigned.filter(|&own| Some(own) != expect)) {
        each.check(&closed, &regions, assignment, &mut report);
    }
    if let Some((assignment, bytes)) = submission {
        assignment.grade(parsed, bytes, &mut report);
    }
    report.hints = parsed.likely_causes();
    report
}
