//! Makes puzzles whose order is fixed, so that each is as hard as its place asks.
//!
//! Such puzzles can't be sorted once they are made. So many are drawn for each place, and of those the one is kept
//! that lies nearest to a curve that rises steadily through all of them.

use std::ops::Range;

use crate::generate::{Candidate, MazeBuilder, Series};
use crate::maze::AnyMaze;
use crate::problem::{Error, ErrorKind, Notice, NoticeKind, ProblemKind, Result};

/// How many mazes are drawn for one place in one round.
const DRAWS: u64 = 16;
/// A place gets further rounds while its best maze is a little easier than the puzzle before it.
const MOST_ROUNDS: u64 = 32;
/// In a book of thousands, most places would want further rounds, for a gain that nobody could notice.
const SPARE_ROUNDS_IN_ALL: usize = 1000;
/// A maze that is easier than the one before counts as this much farther from its target, as a share of that.
const COST_OF_FALLING: f64 = 0.2;

/// What one puzzle is to be.
pub(crate) struct PuzzleRequest {
    /// Its settings, and those to try in turn if an algorithm declines. There is at least one.
    pub builders: Vec<MazeBuilder>,
    pub aim: Aim,
}

#[derive(Clone, Copy)]
pub(crate) enum Aim {
    /// Any maze that differs from the others.
    Any,
    /// The maze of this seed.
    Seed(u64),
    /// A maze that is as hard as this place among the levels asks.
    Position(f64),
}

/// The index of each order that failed, and why.
pub(crate) type Failures = Vec<(usize, Error)>;

/// The mazes that were drawn for one order.
struct Draws<'a> {
    index: usize,
    position: f64,
    builder: &'a MazeBuilder,
    /// Those of the first round run from the easiest to the hardest.
    candidates: Vec<Candidate>,
}

pub(super) fn is_declined(error: &Error) -> bool {
    error.problems().iter().all(|problem| problem.kind() == ProblemKind::Declined)
}

/// What `attempt` gives for the first of `builders` whose algorithm doesn't decline.
pub(super) fn with_first_willing<'a, T>(
    builders: &'a [MazeBuilder],
    series: &mut Series,
    attempt: impl Fn(&mut Series, &'a MazeBuilder) -> Result<T>,
) -> Result<T> {
    let (last, others) = builders.split_last().expect("a puzzle has settings");
    for builder in others {
        match attempt(series, builder) {
            Err(error) if is_declined(&error) => {
                let spec = &builder.spec;
                let message = format!(
                    "{} declines {} puzzles, so another algorithm makes them",
                    spec.algorithm, spec.grid
                );
                series.note(Notice::new(NoticeKind::Skipped, message));
            }
            outcome => return outcome,
        }
    }
    attempt(series, last)
}

/// A puzzle for each order. It goes on until `most_failures` have failed, unless a failure is slow or is no
/// fault of the settings.
pub(crate) fn make_all(
    orders: &[PuzzleRequest],
    series: &mut Series,
    most_failures: usize,
) -> Result<Vec<AnyMaze>, Failures> {
    let mut puzzles = vec![None; orders.len()];
    let mut all_draws = Vec::new();
    let mut failures = Vec::new();
    for (index, PuzzleRequest { builders, aim }) in orders.iter().enumerate() {
        let outcome = match *aim {
            Aim::Any => series.draw(&builders[0], 1).map(|maze| puzzles[index] = Some(maze)),
            Aim::Seed(seed) => series.make(&builders[0], seed).map(|maze| puzzles[index] = Some(maze)),
            Aim::Position(position) => with_first_willing(builders, series, |series, builder| {
                let candidates = series.candidates(builder, numbers_of_round(index, 0))?;
                Ok(Draws { index, position, builder, candidates })
            })
            .map(|draws| all_draws.push(draws)),
        };
        if let Err(error) = outcome {
            let was_slow = error.problems().iter().any(|problem| problem.kind() == ProblemKind::NoMazeFound);
            let is_final = was_slow || error.kind() != ErrorKind::Settings;
            failures.push((index, error));
            if is_final || failures.len() == most_failures {
                break;
            }
        }
    }
    if !failures.is_empty() {
        return Err(failures);
    }
    for (index, maze) in keep_one_of_each(all_draws, series)? {
        puzzles[index] = Some(maze);
    }
    Ok(puzzles.into_iter().flatten().collect())
}

/// The index of each order, with the maze that is kept for it.
fn keep_one_of_each(
    mut all_draws: Vec<Draws>,
    series: &mut Series,
) -> Result<Vec<(usize, AnyMaze)>, Failures> {
    all_draws.sort_by(|one, other| one.position.total_cmp(&other.position));
    // What a difficulty means depends on the algorithm, so the curve is not fixed. It is that of the middling draws.
    let mut curve: Vec<_> = all_draws.iter().map(Draws::middling_difficulty).collect();
    curve.sort_unstable();
    let mut curve = curve.into_iter();
    let mut spare_rounds = SPARE_ROUNDS_IN_ALL;
    let mut kept = Vec::new();
    let mut hardest = 0;
    for equals in all_draws.chunk_by_mut(|one, next| one.position.total_cmp(&next.position).is_eq()) {
        let difficulty = curve.by_ref().take(equals.len()).sum::<usize>() as f64 / equals.len() as f64;
        let target = Target { difficulty, least: std::mem::take(&mut hardest) };
        for draws in equals {
            let maze =
                draws.keep(target, series, &mut spare_rounds).map_err(|error| vec![(draws.index, error)])?;
            hardest = hardest.max(maze.difficulty().unwrap_or(0));
            kept.push((draws.index, maze));
        }
    }
    Ok(kept)
}

/// How hard one puzzle should be.
#[derive(Clone, Copy)]
struct Target {
    difficulty: f64,
    /// That of the puzzle before it.
    least: usize,
}

impl Target {
    fn cost(self, candidate: &Candidate) -> f64 {
        let falling = if candidate.difficulty < self.least { COST_OF_FALLING } else { 0.0 };
        (candidate.difficulty as f64 - self.difficulty).abs() / self.difficulty.max(1.0) + falling
    }

    /// Whether `candidate` is too easy, but by so little that more draws may well do better.
    fn is_narrowly_missed_by(self, candidate: &Candidate) -> bool {
        candidate.difficulty < self.least
            && candidate.difficulty as f64 > (1.0 - COST_OF_FALLING) * self.least as f64
    }
}

impl Draws<'_> {
    fn middling_difficulty(&self) -> usize {
        self.candidates[self.candidates.len() / 2].difficulty
    }

    /// Makes the maze that suits `target` best.
    fn keep(&mut self, target: Target, series: &mut Series, spare_rounds: &mut usize) -> Result<AnyMaze> {
        let mut round = 1;
        loop {
            let unused = self.candidates.iter().filter(|candidate| series.is_new(candidate));
            // A tiny grid has few mazes, and earlier puzzles may have taken all that were drawn.
            let Some(best) = unused.min_by(|one, other| target.cost(one).total_cmp(&target.cost(other)))
            else {
                return series.draw(self.builder, 1);
            };
            if !target.is_narrowly_missed_by(best) || round == MOST_ROUNDS || *spare_rounds == 0 {
                return series.make(self.builder, best.seed);
            }
            self.candidates.extend(series.candidates(self.builder, numbers_of_round(self.index, round))?);
            *spare_rounds -= 1;
            round += 1;
        }
    }
}

/// The numbers of one round of draws for order `index`, which no other round has.
fn numbers_of_round(index: usize, round: u64) -> Range<u64> {
    let first = (index as u64 * MOST_ROUNDS + round) * DRAWS;
    first..first + DRAWS
}
