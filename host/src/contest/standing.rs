//! How each entrant has done over all the mazes, and its place among the others.

use std::cmp::{Ordering, Reverse};

use serde::Serialize;

use super::mouse::NO_SCORE;
use super::{Outcome, Run};

/// The sums of one entrant's runs. The page of a report reads its fields.
#[derive(Default, Serialize)]
pub(crate) struct Standing {
    /// Counted from 1. Those that did equally well share one.
    pub place: usize,
    pub program: String,
    pub runs: usize,
    pub solved: usize,
    /// How many it solved by a shortest path.
    pub shortest: usize,
    pub wrong: usize,
    pub unsolved: usize,
    pub crashed: usize,
    pub timed_out: usize,
    #[serde(flatten)]
    pub grade: Grade,
    pub seconds: f64,
    #[serde(skip)]
    pub first_failure: Option<Run>,
    /// The sum of which the grade is the mean.
    #[serde(skip)]
    points: f64,
}

/// The mean over an entrant's runs, to the two decimals that are shown.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grade {
    /// Of a solver. A shortest path earns 100, a path twice as long 50, and any other run nothing.
    Mark(f64),
    /// Of a mouse, where less is better. A run that is not solved counts as one that never reached the goal.
    Score(f64),
}

impl Default for Grade {
    fn default() -> Self {
        Self::Mark(0.0)
    }
}

impl Grade {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mark(_) => "mark",
            Self::Score(_) => "score",
        }
    }

    pub fn value(self) -> f64 {
        let (Self::Mark(value) | Self::Score(value)) = self;
        value
    }

    /// A number that is the smaller the better the grade is.
    fn shortfall(self) -> f64 {
        match self {
            Self::Mark(mark) => 100.0 - mark,
            Self::Score(score) => score,
        }
    }
}

impl Standing {
    pub fn of(program: &str) -> Self {
        Self { program: program.into(), ..Self::default() }
    }

    pub fn add(&mut self, run: &Run) {
        self.runs += 1;
        self.seconds += run.seconds;
        *match run.outcome {
            Outcome::Solved => &mut self.solved,
            Outcome::Wrong => &mut self.wrong,
            Outcome::Unsolved => &mut self.unsolved,
            Outcome::Crashed => &mut self.crashed,
            Outcome::TimedOut => &mut self.timed_out,
        } += 1;
        let is_solved = run.outcome == Outcome::Solved;
        let is_shortest = is_solved && run.length == run.shortest;
        self.shortest += usize::from(is_shortest);
        if !is_solved && self.first_failure.is_none() {
            self.first_failure = Some(run.clone());
        }

        self.points += match (run.mouse, run.length.zip(run.shortest)) {
            (Some(mouse), _) if is_solved => mouse.score,
            (Some(_), _) => NO_SCORE.into(),
            (None, _) if is_shortest => 100.0,
            (None, Some((length, shortest))) => 100.0 * shortest as f64 / length as f64,
            (None, None) => 0.0,
        };
        let mean = (self.points / self.runs as f64 * 100.0).round() / 100.0;
        self.grade = if run.mouse.is_some() { Grade::Score(mean) } else { Grade::Mark(mean) };
    }

    /// The better one comes first. The seconds don't count, as they differ from one contest to the next.
    fn compare(&self, other: &Self) -> Ordering {
        let by_solved = Reverse(self.solved).cmp(&Reverse(other.solved));
        by_solved.then(self.grade.shortfall().total_cmp(&other.grade.shortfall()))
    }
}

/// Puts the best first, and gives each its place.
pub(crate) fn rank(standings: &mut [Standing]) {
    standings.sort_by(Standing::compare);
    let mut ahead = 0;
    for equals in standings.chunk_by_mut(|one, other| one.compare(other).is_eq()) {
        for standing in equals.iter_mut() {
            standing.place = ahead + 1;
        }
        ahead += equals.len();
    }
}
