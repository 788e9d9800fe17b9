//! The conformance suite, for a plugin in this process or in any other.

use super::drawing::draw;
use super::{CarveError, Carving, Case, Info, Plugin, Size, StepLog, Suite, option_variants, verify_whole};
use crate::layout::VISITED;
use crate::{AddOn, AsGenerator, Generator};

const STEP_CAP: usize = 1 << 20;
/// How far a drawing reaches from the cell that it marks.
const REACH: usize = 12;
/// An example needs this many cells to be convincing, as a tiny forest may be mostly unjoined by chance.
const GOOD_EXAMPLE_CELLS: usize = 60;

/// Runs the plugin on a case, with a log if given its cap.
pub type Carve<'a> = dyn FnMut(&Case, Option<usize>) -> Result<Carving, CarveError> + 'a;

/// The smallest case that a plugin fails.
#[derive(Debug)]
pub struct FailedCase {
    /// The case.
    pub case: Case,
    /// What was wrong.
    pub reason: String,
    /// What the plugin carved, or the bare board if it delivered nothing. Empty unless the cells are squares.
    pub drawing: String,
    /// Whether its maze breaks a rule that the host checks in every run.
    pub is_wrong_maze: bool,
}

/// How much of some mazes is the work of the host, which joins the trees of a forest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Joining {
    /// The walls that the host opened.
    pub opened: usize,
    /// All the open walls of the finished mazes.
    pub passages: usize,
}

impl Joining {
    fn add(&mut self, other: Self) {
        self.opened += other.opened;
        self.passages += other.passages;
    }

    fn is_mostly_hosts(self) -> bool {
        2 * self.opened > self.passages
    }
}

/// What a plugin that failed no case was tried on.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The cases that it carved. With none, it has not been checked at all.
    pub carved: usize,
    /// Each reason for which it declined, with the number of cases, commonest first.
    pub declined: Vec<(String, usize)>,
    /// Of the cases with no mask.
    pub unmasked: Joining,
    /// Of the cases with a mask.
    pub masked: Joining,
    /// The last case with no mask that it carved, or else the last of all, and what it carved.
    pub sample: Option<(Case, Carving)>,
}

/// How much the host joined in the cases with no mask, for one set of options. A mask may cut any
/// algorithm's work to pieces, so only these cases can tell that a plugin leaves the maze to the host.
struct UnmaskedJoining {
    total: Joining,
    /// A case that is mostly the host's work, if there is one.
    example: Example,
}

/// A case to show the plugin's author.
struct Example {
    case: Case,
    /// What the plugin carved, before the host joined it.
    cells: Vec<u8>,
    joining: Joining,
}

/// Tries each case of `suite`, and calls `advance` after each. A case that is alone is carved many
/// times, so that a fault which shows only now and then is repeated too.
///
/// # Errors
///
/// The first case that breaks a maze rule, differs between runs, or has a log that doesn't replay.
/// Failing that, a case of a plugin that leaves most of the carving to the host.
pub fn run_suite(
    info: &Info,
    suite: &Suite,
    carve: &mut Carve,
    advance: &mut dyn FnMut(),
) -> Result<Tally, Box<FailedCase>> {
    let mut tally = Tally::default();
    let mut by_options = Vec::new();
    let is_alone = suite.case_count() == 1;
    for case in suite.cases(info) {
        match carve(&case, None) {
            Err(CarveError::Failed(cause)) => return Err(bare_failure(&case, cause.0)),
            Err(CarveError::Declined(reason)) => {
                match tally.declined.iter_mut().find(|(known, _)| *known == reason) {
                    Some((_, count)) => *count += 1,
                    None => tally.declined.push((reason, 1)),
                }
            }
            Ok(first) => {
                let joining = check_rules(info, &case, &first)?;
                let repeats = if is_alone { many_runs(&case) } else { 1 };
                for _ in 0..repeats {
                    check_repeats(info, &case, &first, carve)?;
                }
                tally.carved += 1;
                if case.is_masked() {
                    tally.masked.add(joining);
                } else {
                    tally.unmasked.add(joining);
                    note_joining(&mut by_options, &case, &first.buffer, joining);
                }
                if !case.is_masked() || tally.unmasked.passages == 0 {
                    tally.sample = Some((case, first));
                }
            }
        }
        advance();
    }
    if let Some(UnmaskedJoining { total, example }) =
        by_options.into_iter().find(|joining| joining.total.is_mostly_hosts())
    {
        let Joining { opened, passages } = total;
        let reason = format!(
            "it leaves most of the maze to the host, which had to open {opened} of the {passages} \
             passages with no mask; carve a tree, and leave only what a mask cuts apart to be joined"
        );
        return Err(failure(&example.case, &example.cells, None, reason));
    }
    tally.declined.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    Ok(tally)
}

/// Adds a case with no mask to the entry for its options.
fn note_joining(by_options: &mut Vec<UnmaskedJoining>, case: &Case, cells: &[u8], joining: Joining) {
    let example = || Example { case: case.clone(), cells: cells.to_vec(), joining };
    let Some(known) = by_options.iter_mut().find(|known| known.example.case.options == case.options) else {
        by_options.push(UnmaskedJoining { total: joining, example: example() });
        return;
    };
    known.total.add(joining);
    let has_good_example = known.example.joining.is_mostly_hosts()
        && known.example.case.board.cell_count() >= GOOD_EXAMPLE_CELLS;
    if joining.is_mostly_hosts() && !has_good_example {
        known.example = example();
    }
}

/// How often to repeat a case, so that unseeded randomness shows. A small case has few possible mazes,
/// so its runs often agree by chance, and it needs the most.
fn many_runs(case: &Case) -> usize {
    ((1 << 15) / case.board.cell_count()).clamp(4, 500)
}

fn failure(case: &Case, cells: &[u8], at: Option<(usize, usize)>, reason: String) -> Box<FailedCase> {
    let is_square = case.board.links().is_none();
    let drawing = if is_square { draw(case.board.size(), cells, at, REACH) } else { String::new() };
    Box::new(FailedCase { case: case.clone(), reason, drawing, is_wrong_maze: false })
}

/// For a case in which the plugin delivered nothing to draw, so that no cell is to blame.
fn bare_failure(case: &Case, reason: String) -> Box<FailedCase> {
    let mut bare = Vec::new();
    case.board.reset(&mut bare);
    #[expect(
        clippy::redundant_closure_for_method_calls,
        reason = "the method alone is tied to one lifetime"
    )]
    case.board.edit(&mut bare, case.task.entry, None, |grid| grid.open_all());
    failure(case, &bare, None, reason)
}

fn check_rules(info: &Info, case: &Case, carved: &Carving) -> Result<Joining, Box<FailedCase>> {
    let mut joined = carved.clone();
    let verified =
        verify_whole(&case.board, &mut joined, case.task, &case.brief, info).map_err(|violation| {
            let mut failed = failure(case, &carved.buffer, Some(violation.at), violation.to_string());
            failed.is_wrong_maze = true;
            failed
        })?;
    let sides: usize = case.board.passages(&joined.buffer).map(|bits| bits.count_ones() as usize).sum();
    Ok(Joining { opened: verified.opened, passages: sides / 2 })
}

/// `first` is what the plugin carved when it was first given the case.
fn check_repeats(
    info: &Info,
    case: &Case,
    first: &Carving,
    carve: &mut Carve,
) -> Result<(), Box<FailedCase>> {
    check_same(info, case, first, carve)?;
    let recorded = carve_again(case, Some(STEP_CAP.max(4 * first.buffer.len())), carve)?;
    if let Some((x, y)) = first_difference(info, case, first, &recorded) {
        // Two runs can agree by chance, and then the animation is not to blame.
        (0..many_runs(case)).try_for_each(|_| check_same(info, case, first, carve))?;
        let reason = format!(
            "its maze is different when it is animated, first at {x},{y}; \
             draw no random number, and change no wall, for the sake of a hint"
        );
        return Err(failure(case, &first.buffer, Some((x, y)), reason));
    }
    let replayed = recorded.log.filter(|log| !log.cut_short).map(|log| log.replay(&case.board, &case.brief));
    let other_wall = replayed.and_then(|replayed| first_other_wall(case, &first.buffer, &replayed));
    other_wall.map(|index| case.board.size().position(index)).map_or(Ok(()), |(x, y)| {
        let reason = format!(
            "its step log replays to a different maze, first at {x},{y}; \
             change walls only with the functions that carve and build"
        );
        Err(failure(case, &first.buffer, Some((x, y)), reason))
    })
}

/// Carves `case` once more.
///
/// # Errors
///
/// Unless that gives `first` again.
pub fn check_same(
    info: &Info,
    case: &Case,
    first: &Carving,
    carve: &mut Carve,
) -> Result<(), Box<FailedCase>> {
    first_difference(info, case, first, &carve_again(case, None, carve)?).map_or(Ok(()), |(x, y)| {
        let reason = format!(
            "it uses unseeded randomness: the same seed gave two different mazes, first at {x},{y}; \
             draw only from the stream that it is given, and not on rand(), the clock, the order of a \
             hash table, or what an earlier maze left in a static"
        );
        Err(failure(case, &first.buffer, Some((x, y)), reason))
    })
}

fn carve_again(
    case: &Case,
    most_steps: Option<usize>,
    carve: &mut Carve,
) -> Result<Carving, Box<FailedCase>> {
    carve(case, most_steps).map_err(|error| match error {
        CarveError::Failed(cause) => bare_failure(case, cause.0),
        CarveError::Declined(reason) => {
            bare_failure(case, format!("it carved this case once, and then declined it: {reason}"))
        }
    })
}

fn first_other_wall(case: &Case, one: &[u8], other: &[u8]) -> Option<usize> {
    case.board.passages(one).zip(case.board.passages(other)).position(|(a, b)| a != b)
}

/// A cell whose walls, floor, ends or items differ between two mazes.
fn first_difference(info: &Info, case: &Case, one: &Carving, other: &Carving) -> Option<(usize, usize)> {
    let other_floor = || {
        let differs = |(a, b): (&u8, &u8)| (a ^ b) & VISITED != 0;
        let is_tile_map = case.brief.is_tile_map(info.makes_tile_map);
        one.buffer.iter().zip(&other.buffer).position(differs).filter(|_| is_tile_map)
    };
    let other_answer = || {
        let other_item = one.answer.items.iter().zip(&other.answer.items).find(|(a, b)| a != b);
        let entry = one.answer.entry.unwrap_or(case.task.entry);
        (one.answer != other.answer).then(|| other_item.map_or(entry, |(item, _)| item.cell.index()))
    };
    let index =
        first_other_wall(case, &one.buffer, &other.buffer).or_else(other_floor).or_else(other_answer)?;
    Some(case.board.size().position(index))
}

/// Runs the checks of `mazehost plugin check` on `G`, on squares only, from the plugin's own tests.
///
/// # Panics
///
/// If a check fails, with the smallest failing case and a drawing of it, or if `G` declines every case.
#[track_caller]
pub fn assert_conforms<G: Generator>() {
    let plugin = Plugin::linked::<G>().unwrap_or_else(|error| panic!("{error}"));
    let mut carve = |case: &Case, step_cap: Option<usize>| {
        let mut buffer = Vec::new();
        let mut log = step_cap.map(StepLog::new);
        let answer =
            plugin.run(&case.board, &case.options, case.task, &case.brief, &mut buffer, log.as_mut())?;
        Ok(Carving { buffer, answer, log })
    };
    let info = plugin.info();
    let suite = |sizes: &[Size]| Suite::new(sizes, option_variants(info));
    let mut verdict = run_suite(info, &suite(&Suite::usual_sizes(info)), &mut carve, &mut || {});
    if verdict.as_ref().is_ok_and(|tally| tally.carved == 0) {
        verdict = run_suite(info, &suite(&Suite::more_sizes()).with_other_ends(), &mut carve, &mut || {});
    }
    match verdict {
        Ok(tally) => assert!(tally.carved > 0, "it declines every case: {}", tally.declined[0].0),
        Err(failed) => {
            // No flags give the maze that an add-on was handed, but the check can make it again.
            let arguments =
                if info.is_add_on { failed.case.check_arguments(info) } else { failed.case.arguments(info) };
            panic!("{}\nwith {arguments}\n{}", failed.reason, failed.drawing);
        }
    }
}

/// As [`assert_conforms`], for an add-on. It is handed perfect mazes, mazes with loops, solid cells, locks or
/// two exits, and tile maps.
///
/// # Panics
///
/// The same.
#[track_caller]
pub fn assert_add_on_conforms<A: AddOn>() {
    assert_conforms::<AsGenerator<A>>();
}
