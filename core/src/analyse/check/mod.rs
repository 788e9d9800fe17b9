//! Says exactly what is wrong with a maze file.

mod basics;
mod expect;
mod forty_two;
mod grading;
mod micromouse;
mod rule;

use std::collections::HashMap;

use serde::Serialize;

pub use self::expect::Expect;
use self::expect::Leeway;
pub(crate) use self::expect::PLAYABLE_LOOPS;
pub use self::grading::{Assignment, Submission};
pub use self::rule::Rule;
use crate::formats::InputFormat;
use crate::key;
use crate::maze::{AnyMaze, ParsedMaze, Point};
use crate::problem::{Notice, NoticeKind, Remedy};

/// A report lists only so many, as a hex file with its wall bits in another order breaks a rule at nearly
/// every cell.
const MOST_VIOLATIONS_PER_RULE: usize = 100;

/// One place where a rule is broken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Violation {
    /// The rule.
    pub rule: Rule,
    /// The cell, or `None` if the rule is broken by the maze as a whole.
    pub at: Option<Point>,
    /// What is wrong there.
    pub message: String,
}

/// What [`check`] found.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::Maze;
/// use mazehost::analyse::{Expect, Rule};
///
/// let report = Maze::builder().loops(0.1).build()?.check(Some(Expect::Perfect));
/// assert!(!report.is_valid());
/// assert_eq!(report.violations[0].rule, Rule::Loop);
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The first hundred violations of each rule.
    pub violations: Vec<Violation>,
    /// How often each rule is broken.
    pub counts: HashMap<Rule, usize>,
    /// The rules that were tried, whether or not they are kept.
    pub checked: Vec<Rule>,
    /// The mistake that would explain the violations.
    pub likely_cause: Option<Notice>,
    /// What is worth knowing, and breaks no rule.
    pub notices: Vec<Notice>,
}

impl Report {
    /// Whether no rule is broken.
    pub fn is_valid(&self) -> bool {
        self.violations.is_empty()
    }

    /// Counts a violation. `message` is called only if the violation is among those that are listed.
    fn add_violation(&mut self, rule: Rule, at: impl Into<Option<Point>>, message: impl FnOnce() -> String) {
        let count = self.counts.entry(rule).or_default();
        *count += 1;
        if *count <= MOST_VIOLATIONS_PER_RULE {
            self.violations.push(Violation { rule, at: at.into(), message: message() });
        }
    }

    /// Records that these rules were tried.
    fn note_checked(&mut self, rules: &[Rule]) {
        for &rule in rules {
            if !self.checked.contains(&rule) {
                self.checked.push(rule);
            }
        }
    }

    fn add_notice(&mut self, kind: NoticeKind, message: impl Into<String>) {
        self.notices.push(Notice::new(kind, message));
    }
}

/// Checks the rules that every maze keeps, then what is `expect`ed, and then any `submission`.
pub fn check(parsed: &ParsedMaze, expect: Option<Expect>, submission: Option<Submission>) -> Report {
    let mut report =
        Report { notices: parsed.notices.clone(), likely_cause: parsed.likely_cause(), ..Report::default() };
    basics::check_walls(parsed, &mut report);
    // The other rules see a copy in which gaps and one-sided walls are closed, so those are reported once.
    let mut closed = parsed.clone();
    closed.close_walls();
    let assignment = submission.map(|submission| submission.assignment);
    let has_rooms = assignment.map_or(parsed.annotations.has_rooms, |assignment| assignment.has_rooms);
    if !has_rooms && Rule::OpenArea.applies_to(parsed.tiling()) && !parsed.is_tile_map() {
        basics::check_open_areas(&closed, &mut report);
        if assignment.is_none() {
            report.notices.extend(unmarked_rooms(parsed, &report));
        }
    }
    let regions = basics::check_reach(&closed, &mut report);
    basics::check_path(&closed, &mut report);
    let assigned = assignment.and_then(|assignment| assignment.expect);
    if assignment.is_some() && !has_rooms && expect.or(assigned).is_none() {
        report.add_notice(
            NoticeKind::Assumed,
            "the config has no `PERFECT` key, so a maze with or without loops is accepted",
        );
    }
    let also_assigned = assigned.filter(|&assigned| Some(assigned) != expect);
    for expected in expect.into_iter().chain(also_assigned) {
        let leeway = Leeway {
            loops_need_room: assigned == Some(expected),
            landmarks_may_be_solid: assignment.is_some_and(|assignment| assignment.has_own_mask),
        };
        expected.check(parsed, &closed, &regions, leeway, &mut report);
    }
    if let Some(Submission { assignment, file }) = submission {
        assignment.grade(parsed, file, &mut report);
    }
    report
}

/// A notice for a maze whose only faults are open areas, as it may be a sound dungeon. Only JSON can say that
/// rooms are meant.
fn unmarked_rooms(parsed: &ParsedMaze, report: &Report) -> Option<Notice> {
    let has_only_rooms = report.counts.keys().eq([&Rule::OpenArea]);
    (has_only_rooms && parsed.format() != InputFormat::Json).then(|| {
        Notice::new(NoticeKind::Assumed, "its format can't say that rooms are meant, so they count as faults")
            .remedy("if they are, have it written as JSON")
            .remedy(Remedy::set(key::CONFIG, "FILE"))
    })
}

impl AnyMaze {
    /// Checks the rules that every maze keeps, and what is `expect`ed. See also [`check`].
    pub fn check(&self, expect: Option<Expect>) -> Report {
        check(&self.into(), expect, None)
    }
}
