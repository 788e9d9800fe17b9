//! Makes puzzles whose order is fixed, so that each is as hard as its place asks.
//!
//! Such puzzles can't be sorted once they are made. So many are drawn for each place, and of those the one is kept
//! that lies nearest to a curve that rises steadily through all of them.

use crate::generate::{Candidate, MazeBuilder, Series};
use crate::maze::AnyMaze;
use crate::problem::{Error, ErrorKind, Notice, NoticeKind, ProblemKind, Result};

/// How many mazes are drawn for one place.
const DRAWS: u64 = 16;
/// A maze that is easier than the one before counts as this much farther from its target, as a share of that.
const COST_OF_FALLING: f64 = 0.2;

/// What one puzzle is to be.
pub(crate) struct Order {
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
    /// From the easiest to the hardest.
    candidates: Vec<Candidate>,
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
            Err(error) if error.problems().iter().all(|problem| problem.kind() == ProblemKind::Declined) => {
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
    orders: &[Order],
    series: &mut Series,
    most_failures: usize,
) -> Result<Vec<AnyMaze>, Failures> {
    let mut puzzles = vec![None; orders.len()];
    let mut all_draws = Vec::new();
    let mut failures = Vec::new();
    for (index, Order { builders, aim }) in orders.iter().enumerate() {
        let first_draw = index as u64 * DRAWS;
        let outcome = match *aim {
            Aim::Any => series.draw(&builders[0], 1).map(|maze| puzzles[index] = Some(maze)),
            Aim::Seed(seed) => series.make(&builders[0], seed).map(|maze| puzzles[index] = Some(maze)),
            Aim::Position(position) => with_first_willing(builders, series, |series, builder| {
                let candidates = series.candidates(builder, first_draw..first_draw + DRAWS)?;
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
    let mut curve: Vec<_> =
        all_draws.iter().map(|draws| draws.candidates[draws.candidates.len() / 2].difficulty).collect();
    curve.sort_unstable();
    let mut curve = curve.into_iter();
    let mut kept = Vec::new();
    let mut hardest_before = 0;
    for equals in all_draws.chunk_by(|one, next| one.position.total_cmp(&next.position).is_eq()) {
        let target = curve.by_ref().take(equals.len()).sum::<usize>() as f64 / equals.len() as f64;
        let before = std::mem::take(&mut hardest_before);
        let cost = |candidate: &&Candidate| {
            let falling = if candidate.difficulty < before { COST_OF_FALLING } else { 0.0 };
            (candidate.difficulty as f64 - target).abs() / target.max(1.0) + falling
        };
        for Draws { index, builder, candidates, .. } in equals {
            let unused = candidates.iter().filter(|candidate| series.is_new(candidate));
            let maze = match unused.min_by(|one, other| cost(one).total_cmp(&cost(other))) {
                Some(best) => {
                    hardest_before = hardest_before.max(best.difficulty);
                    series.make(builder, best.seed)
                }
                // A tiny grid has few mazes, and earlier puzzles may have taken all that were drawn.
                None => series.draw(builder, 1),
            };
            kept.push((*index, maze.map_err(|error| vec![(*index, error)])?));
        }
    }
    Ok(kept)
}
