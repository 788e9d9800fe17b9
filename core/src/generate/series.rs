//! Mazes that all differ, each from settings of its own.

use std::collections::HashSet;
use std::ops::Range;

use super::advice::all_can_be_laid_out;
use super::sampler::Sampler;
use super::{Factory, Filter, MazeBuilder, MazeSpec, seed};
use crate::key;
use crate::maze::{AnyMaze, Dimensions, Tiling};
use crate::problem::{Notice, Problem, ProblemKind, Remedy, Result};
use crate::text::counted;

impl MazeBuilder {
    /// Makes `count` mazes that all differ, such as the puzzles of a book. Their size grows evenly
    /// from this one's to that of `last`: a [`Size`](crate::Size), or for circles a [`Tiling::circle`].
    ///
    /// # Errors
    ///
    /// As for [`build_any`](Self::build_any), or if there are not so many different mazes.
    pub fn build_series(
        &self,
        count: usize,
        last: impl Into<Tiling>,
        notices: &mut Vec<Notice>,
    ) -> Result<Vec<AnyMaze>> {
        self.build_filtered_series(count, last, Filter::default(), notices)
    }

    /// As [`build_series`](Self::build_series), of mazes that pass `filter`.
    ///
    /// # Errors
    ///
    /// The same, or if too few pass.
    #[doc(hidden)]
    pub fn build_filtered_series(
        &self,
        count: usize,
        last: impl Into<Tiling>,
        filter: Filter,
        notices: &mut Vec<Notice>,
    ) -> Result<Vec<AnyMaze>> {
        let first = self.spec.tiling()?;
        let last = last.into();
        if first.kind().takes(key::RINGS) != last.kind().takes(key::RINGS) {
            let problem = Problem::conflict(format!("a series can't grow from {first} to {last}"));
            return Err(problem
                .remedy("end circles with `Tiling::circle`, and other grids with a `Size`")
                .into());
        }
        let mut series = Series::new(self.spec.seed.unwrap_or_else(seed::fresh), filter, notices);
        let draw = |spec| series.draw(&Self { spec, ..self.clone() }, 1);
        let mazes: Result<_> = growing(&self.spec, first, last, count).map(draw).collect();
        if first.floor_size() == last.floor_size() {
            return mazes;
        }
        mazes.map_err(|error| error.map_problems(|problem| advised_for_all(problem, &self.spec, last, count)))
    }
}

/// The settings of each of `count` mazes whose size grows evenly from `first` to `last`.
fn growing(spec: &MazeSpec, first: Tiling, last: Tiling, count: usize) -> impl Iterator<Item = MazeSpec> {
    let from = first.dimensions();
    let to = last.dimensions();
    (0..count).map(move |index| {
        let between = |from: usize, to: usize| {
            let growth = (to as f64 - from as f64) * index as f64 / (count - 1).max(1) as f64;
            (from as f64 + growth).round() as usize
        };
        let size = Dimensions::of_size(between(from.width, to.width), between(from.height, to.height));
        let mut resized = spec.clone();
        resized.resize_to(Tiling::of(first.kind(), size));
        resized
    })
}

/// Turns the advice for one maze of a growing series into advice that works for all of them.
fn advised_for_all(problem: Problem, spec: &MazeSpec, last: Tiling, count: usize) -> Problem {
    let for_all = |remedy: &Remedy| {
        let Some(changed) = spec.following(remedy) else { return Some(remedy.clone()) };
        let first = changed.tiling().ok()?;
        let works_up_to = |last| all_can_be_laid_out(growing(&changed, first, last, count));
        if works_up_to(last) {
            return Some(remedy.clone());
        }
        // The last maze must grow too. It keeps a side that is longer already, if that works.
        let [own, least] = [last, first].map(Tiling::dimensions);
        let larger = Dimensions::of_size(own.width.max(least.width), own.height.max(least.height));
        let last = [Tiling::of(first.kind(), larger), first].into_iter().find(|&last| works_up_to(last))?;
        let mut settings = match remedy {
            Remedy::Set(key, value) => vec![(*key, value.clone())],
            Remedy::SetAll(all) => all.clone(),
            _ => return None,
        };
        let Remedy::Set(_, size) = last.advise_size() else { return None };
        settings.push((key::RAMP, size));
        Some(Remedy::SetAll(settings))
    };
    let remedies = problem.remedies().iter().filter_map(for_all).collect();
    problem.with_remedies(remedies, "choose another mask, or other sizes")
}

/// A maze that may be chosen. Only its seed is kept, as there may be very many.
#[cfg(feature = "formats")]
pub(crate) struct Candidate {
    pub seed: u64,
    pub difficulty: usize,
    fingerprint: u128,
}

/// Hands out one maze after another.
pub(crate) struct Series<'a> {
    seed: u64,
    filter: Filter,
    notices: &'a mut Vec<Notice>,
    /// The last settings, whose plugin is still loaded.
    last: Option<(MazeBuilder, Factory)>,
    /// The fingerprint of each maze that has been handed out.
    used: HashSet<u128>,
}

impl<'a> Series<'a> {
    pub fn new(seed: u64, filter: Filter, notices: &'a mut Vec<Notice>) -> Self {
        Self { seed, filter, notices, last: None, used: HashSet::new() }
    }

    /// Adds a notice, unless it has been given.
    pub fn note(&mut self, notice: Notice) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// The next maze: of so many `draws`, the one of middling difficulty.
    pub fn draw(&mut self, builder: &MazeBuilder, draws: u64) -> Result<AnyMaze> {
        let first = self.used.len() as u64 * draws;
        let mut mazes = self.draw_all(builder, first..first + draws)?;
        mazes.sort_by_cached_key(AnyMaze::difficulty);
        let maze = mazes.swap_remove(mazes.len() / 2);
        self.used.insert(maze.cells.fingerprint());
        Ok(maze)
    }

    /// What it takes to choose among the draws with these `numbers`, from the easiest to the hardest. There is at
    /// least one, and none is handed out yet.
    #[cfg(feature = "formats")]
    pub fn candidates(&mut self, builder: &MazeBuilder, numbers: Range<u64>) -> Result<Vec<Candidate>> {
        let candidate = |maze: &AnyMaze| Candidate {
            seed: maze.seed().unwrap_or_default(),
            difficulty: maze.difficulty().unwrap_or_default(),
            fingerprint: maze.cells.fingerprint(),
        };
        let mut candidates: Vec<_> = self.draw_all(builder, numbers)?.iter().map(candidate).collect();
        candidates.sort_by_key(|candidate| candidate.difficulty);
        Ok(candidates)
    }

    /// Whether no maze with its walls has been handed out.
    #[cfg(feature = "formats")]
    pub fn is_new(&self, candidate: &Candidate) -> bool {
        !self.used.contains(&candidate.fingerprint)
    }

    /// Hands out the maze of this very `seed`.
    #[cfg(feature = "formats")]
    pub fn make(&mut self, builder: &MazeBuilder, seed: u64) -> Result<AnyMaze> {
        let maze = self.with_factory(builder, |_, factory| factory.make_any(seed))?;
        self.used.insert(maze.cells.fingerprint());
        Ok(maze)
    }

    /// A new maze that passes the filter for each of these `numbers`, or for as many as have one.
    fn draw_all(&mut self, builder: &MazeBuilder, numbers: Range<u64>) -> Result<Vec<AnyMaze>> {
        self.with_factory(builder, |series, factory| {
            let sampler = Sampler::new(series.seed, series.filter, factory.tiling());
            let mut mazes = Vec::new();
            for sample in sampler.first(factory, numbers)? {
                let is_new = |maze: &AnyMaze| !series.used.contains(&maze.cells.fingerprint());
                match sampler.settle(factory, sample, is_new)? {
                    Some(kept) => mazes.push(kept.maze),
                    None if mazes.is_empty() => return Err(series.too_few(factory).into()),
                    None => break,
                }
            }
            Ok(mazes)
        })
    }

    /// Lets `work` use the factory of `builder`, which is kept for the next maze of the same settings.
    fn with_factory<T>(
        &mut self,
        builder: &MazeBuilder,
        work: impl FnOnce(&Self, &mut Factory) -> Result<T>,
    ) -> Result<T> {
        let mut factory = match self.last.take() {
            Some((last, factory)) if last == *builder => factory,
            _ => builder.factory()?,
        };
        let made = work(self, &mut factory)?;
        for notice in factory.typed_notices() {
            self.note(notice.clone());
        }
        self.last = Some((builder.clone(), factory));
        Ok(made)
    }

    fn too_few(&self, factory: &Factory) -> Problem {
        let found = counted(self.used.len(), "different puzzle");
        let problem = |message| Problem::new(ProblemKind::NoMazeFound, message);
        if self.filter == Filter::default() {
            return problem(format!("these settings gave only {found}"))
                .remedy("choose a larger size")
                .remedy(Remedy::Lower(key::COUNT));
        }
        let remedies = [
            self.filter.min_length.map(|_| Remedy::Lower(key::MIN_LENGTH)),
            self.filter.max_length.map(|_| Remedy::Raise(key::MAX_LENGTH)),
            self.filter.min_difficulty.map(|_| Remedy::Lower(key::MIN_DIFFICULTY)),
        ];
        let message = format!("after {found}, no new maze of {} passed the filters", factory.tiling());
        let size =
            if self.filter.max_length.is_some() { "choose smaller puzzles" } else { "choose larger puzzles" };
        remedies.into_iter().flatten().fold(problem(message), Problem::remedy).remedy(size)
    }
}
