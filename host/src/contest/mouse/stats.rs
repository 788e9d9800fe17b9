//! The figures that the simulator keeps of a mouse, and its score.
//!
//! A run, here, is one way from the start to the goal. Distances are in half cells. The sums have single
//! precision and are shown with six digits, as that decides what a mouse is told.

/// The score of a mouse that has not reached the goal.
pub(crate) const NO_SCORE: f32 = 2000.0;
/// What the next run is charged after a mouse has had itself put back at the start.
const RESET_PENALTY: f32 = 15.0;

/// A figure that a mouse can ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stat {
    Score,
    Of(Span, Measure),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Span {
    Total,
    BestRun,
    CurrentRun,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Distance,
    Turns,
    EffectiveDistance,
}

impl Stat {
    pub fn named(name: &str) -> Option<Self> {
        if name == "score" {
            return Some(Self::Score);
        }
        let spans =
            [("total-", Span::Total), ("best-run-", Span::BestRun), ("current-run-", Span::CurrentRun)];
        let (rest, span) =
            spans.into_iter().find_map(|(start, span)| Some((name.strip_prefix(start)?, span)))?;
        let measure = match rest {
            "distance" => Measure::Distance,
            "turns" => Measure::Turns,
            "effective-distance" => Measure::EffectiveDistance,
            _ => return None,
        };
        Some(Self::Of(span, measure))
    }
}

/// What a mouse has done over some span.
#[derive(Clone, Copy, Default)]
struct Effort {
    distance: f32,
    turns: f32,
    /// The distance, in which a long straight counts for less.
    effective_distance: f32,
    /// How often it has gone from one cell to the next. The simulator has no such figure.
    moves: usize,
}

impl Effort {
    fn cost(self) -> f32 {
        self.turns + self.effective_distance
    }
}

#[derive(Default)]
pub(super) struct Stats {
    total: Effort,
    current: Effort,
    best: Option<Effort>,
    is_running: bool,
    penalty: f32,
    /// The lowest score at any moment in the goal.
    lowest_score: Option<f32>,
}

impl Stats {
    pub fn start_run(&mut self) {
        self.current = Effort { effective_distance: self.penalty, ..Effort::default() };
        self.total.effective_distance += self.penalty;
        self.penalty = 0.0;
        self.is_running = true;
    }

    /// Returns whether the run is the best so far.
    pub fn finish_run(&mut self) -> bool {
        self.is_running = false;
        let is_best = self.best.is_none_or(|best| self.current.cost() < best.cost());
        if is_best {
            self.best = Some(self.current);
        }
        let score = self.score();
        self.lowest_score = Some(self.lowest_score.map_or(score, |lowest| lowest.min(score)));
        is_best
    }

    pub fn abandon_run(&mut self) {
        self.is_running = false;
    }

    pub fn reset(&mut self) {
        self.penalty = RESET_PENALTY;
        self.abandon_run();
    }

    /// A mouse is charged for all the half steps that it asked for, even if it hit a wall before their end.
    pub fn add_move(&mut self, half_steps: i32, moves: usize) {
        let distance = half_steps as f32;
        let effective_distance =
            if half_steps > 2 { (f64::from(half_steps) / 2.0 + 1.0) as f32 } else { distance };
        self.add(|effort| {
            effort.distance += distance;
            effort.effective_distance += effective_distance;
            effort.moves += moves;
        });
    }

    pub fn add_turn(&mut self) {
        self.add(|effort| effort.turns += 1.0);
    }

    fn add(&mut self, change: impl Fn(&mut Effort)) {
        change(&mut self.total);
        if self.is_running {
            change(&mut self.current);
        }
    }

    pub fn score(&self) -> f32 {
        self.best
            .map_or(NO_SCORE, |best| (f64::from(best.cost()) + 0.1 * f64::from(self.total.cost())) as f32)
    }

    /// The lowest score that it has had since it reached the goal.
    pub fn lowest_score(&self) -> f32 {
        self.lowest_score.unwrap_or(NO_SCORE)
    }

    /// The moves from cell to cell of its best run, if it has reached the goal.
    pub fn best_length(&self) -> Option<usize> {
        self.best.map(|best| best.moves)
    }

    /// The reply to `getStat`.
    pub fn reply(&self, stat: Stat) -> String {
        let Stat::Of(span, measure) = stat else { return shown(self.score()) };
        let effort = match span {
            Span::Total => Some(self.total),
            Span::BestRun => self.best,
            Span::CurrentRun => Some(self.current),
        };
        // The simulator reads a whole number back from the text that it shows, and fails if that has an exponent.
        let whole = |value| Some(shown(value)).filter(|text| !text.contains('e'));
        let text = effort.and_then(|effort| match measure {
            Measure::Distance => whole(effort.distance),
            Measure::Turns => whole(effort.turns),
            Measure::EffectiveDistance => Some(shown(effort.effective_distance)),
        });
        text.unwrap_or_else(|| "-1".into())
    }
}

/// `value` to the six digits that the simulator shows.
pub(super) fn rounded(value: f32) -> f64 {
    format!("{value:.5e}").parse().unwrap_or_default()
}

/// `value` as the simulator writes it, which is with an exponent from a million up.
fn shown(value: f32) -> String {
    let value = rounded(value);
    match format!("{value:e}").split_once('e') {
        Some((digits, exponent)) if value >= 1e6 => format!("{digits}e+{exponent:0>2}"),
        _ => value.to_string(),
    }
}
