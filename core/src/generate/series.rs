//! Mazes that all differ, each from settings of its own.

use std::collections::HashSet;

use super::sampler::Sampler;
use super::{Factory, Filter, MazeBuilder, seed};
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
        let from = first.dimensions();
        let to = last.dimensions();
        let tiling_of = |index: usize| {
            let between = |from: usize, to: usize| {
                let growth = (to as f64 - from as f64) * index as f64 / (count - 1).max(1) as f64;
                (from as f64 + growth).round() as usize
            };
            let size = Dimensions::of_size(between(from.width, to.width), between(from.height, to.height));
            Tiling::of(first.kind(), size)
        };
        let mut series = Series::new(self.spec.seed.unwrap_or_else(seed::fresh), filter, notices);
        let draw = |tiling| {
            let mut resized = self.clone();
            resized.spec.resize_to(tiling);
            series.draw(resized, 1)
        };
        (0..count).map(tiling_of).map(draw).collect()
    }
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
    pub fn draw(&mut self, builder: MazeBuilder, draws: u64) -> Result<AnyMaze> {
        let mut factory = match self.last.take() {
            Some((last, factory)) if last.spec == builder.spec => factory,
            _ => builder.factory()?,
        };
        let sampler = Sampler::new(self.seed, self.filter, factory.tiling());
        let first = self.used.len() as u64 * draws;
        let mut mazes = Vec::new();
        for sample in sampler.first(&mut factory, first..first + draws)? {
            let is_new = |maze: &AnyMaze| !self.used.contains(&maze.cells.fingerprint());
            match sampler.settle(&mut factory, sample, is_new)? {
                Some(kept) => mazes.push(kept.maze),
                None if mazes.is_empty() => return Err(self.too_few(&factory).into()),
                None => break,
            }
        }
        mazes.sort_by_cached_key(AnyMaze::difficulty);
        let maze = mazes.swap_remove(mazes.len() / 2);
        self.used.insert(maze.cells.fingerprint());
        for notice in factory.typed_notices() {
            self.note(notice.clone());
        }
        self.last = Some((builder, factory));
        Ok(maze)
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
        remedies.into_iter().flatten().fold(problem(message), Problem::remedy).remedy("choose larger puzzles")
    }
}
