//! Says exactly what is wrong with a maze file.

mod causes;
mod expect;
mod grading;
mod rules;

use std::collections::HashMap;

use serde::Serialize;

pub(crate) use self::expect::Expect;
pub(crate) use self::grading::Assignment;
use crate::Point;
use crate::read::Sketch;

/// A maze in another bit order breaks a rule at nearly every cell.
const MOST_FAULTS_A_RULE: usize = 100;

#[derive(Serialize)]
pub(crate) struct Fault {
    pub rule: &'static str,
    /// `None` if it is a fault of the whole maze.
    pub at: Option<Point>,
    pub message: String,
}

#[derive(Default)]
pub(crate) struct Report {
    /// The first faults of each rule.
    pub faults: Vec<Fault>,
    /// How often each rule is broken.
    pub counts: HashMap<&'static str, usize>,
    /// Likely causes.
    pub hints: Vec<String>,
    pub warnings: Vec<String>,
}

impl Report {
    fn fault(&mut self, rule: &'static str, at: impl Into<Option<Point>>, message: impl FnOnce() -> String) {
        let count = self.counts.entry(rule).or_default();
        *count += 1;
        if *count <= MOST_FAULTS_A_RULE {
            self.faults.push(Fault { rule, at: at.into(), message: message() });
        }
    }

    fn breaks(&self, rule: &str) -> bool {
        self.counts.contains_key(rule)
    }
}

/// Checks `sketch`. A gap in the border is right at any of `doors`, except in a hex file.
/// `submission` is an assignment to grade it against, with the file's own bytes.
pub(crate) fn check(
    sketch: &Sketch,
    doors: &[Point],
    expect: Option<Expect>,
    submission: Option<(&Assignment, &[u8])>,
) -> Report {
    let mut report = Report { warnings: sketch.warnings.clone(), ..Report::default() };
    rules::walls(sketch, doors, &mut report);
    let mut closed = sketch.clone();
    closed.close_walls();
    rules::open_areas(&closed, &mut report);
    let regions = rules::reach(&closed, &mut report);
    rules::path(&closed, &mut report);
    for expect in expect
        .into_iter()
        .chain(submission.map(|(assignment, _)| assignment.expect).filter(|&own| Some(own) != expect))
    {
        expect.check(&closed, &regions, &mut report);
    }
    if let Some((assignment, bytes)) = submission {
        assignment.grade(sketch, bytes, &mut report);
    }
    report.hints = causes::guess(sketch, &closed, &report);
    report
}
