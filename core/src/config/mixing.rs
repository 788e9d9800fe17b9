//! Applies one set of settings to each of several sizes and algorithms, which a data set takes by turns.

use super::Settings;
use crate::backend::UnclaimedOptions;
use crate::generate::Mix;
use crate::key;
use crate::maze::{Dimensions, Size, Tiling};
use crate::problem::{Error, Problem, Remedy, Result};

/// The most pairs of a size and an algorithm. Each is checked with its plugin before any maze is made.
const MOST_TURNS: usize = 4096;

impl Settings {
    /// A turn for each of `sizes` with each of `algorithms`: all the algorithms at one size, then the next.
    /// An empty list stands for the one in these settings. A circle of N rings has the size N by N.
    ///
    /// # Errors
    ///
    /// As for [`factory`](Self::factory), for any of them.
    #[doc(hidden)]
    pub fn mix(&self, sizes: &[Size], algorithms: &[String]) -> Result<Mix> {
        self.turns(sizes, algorithms).map_err(|error| if sizes.is_empty() { error } else { error.of_sizes() })
    }

    /// The grids of such a [`mix`](Self::mix), without laying them out. A size that it would refuse is
    /// left out.
    #[doc(hidden)]
    pub fn tilings(&self, sizes: &[Size]) -> Vec<Tiling> {
        if sizes.is_empty() {
            return self.maze.spec.tiling().into_iter().collect();
        }
        sizes.iter().filter_map(|&size| self.for_size(size).ok()?.maze.spec.tiling().ok()).collect()
    }

    fn turns(&self, sizes: &[Size], algorithms: &[String]) -> Result<Mix> {
        if sizes.len().max(1).saturating_mul(algorithms.len().max(1)) > MOST_TURNS {
            let message = format!("there are more than {MOST_TURNS} pairs of a size and an algorithm");
            return Err(Problem::past_limit(message).about(key::SIZES).remedy("name fewer").into());
        }
        let sized = sizes.iter().map(|&size| self.for_size(size)).collect::<Result<Vec<_>, _>>()?;
        let sized = if sizes.is_empty() { std::slice::from_ref(self) } else { &sized };
        if algorithms.is_empty() {
            return Mix::new(sized.iter().map(Self::factory));
        }
        let mut unclaimed = UnclaimedOptions::among(&self.maze.spec.options);
        let turn = |sized: &Self, name: &String| {
            let mut turn = sized.for_algorithm(name.trim());
            // A data set may mix sizes, so an algorithm can have its own where none is set.
            turn.maze.spec.is_size_chosen = sized.maze.spec.is_size_chosen;
            turn
        };
        let turns = sized.iter().flat_map(|sized| algorithms.iter().map(move |name| turn(sized, name)));
        let factories = turns.map(|turn| {
            turn.factory().inspect(|factory| factory.plugins().for_each(|(_, info)| unclaimed.claim(info)))
        });
        let mix = Mix::new(factories)?;
        unclaimed.finish()?;
        Ok(mix)
    }

    fn for_size(&self, size: Size) -> Result<Self, Problem> {
        let mut settings = self.clone();
        let grid = self.maze.spec.grid;
        if grid.takes(key::RINGS) && size.width != size.height {
            let problem = Problem::conflict(format!("a {grid} has rings, and no width or height"));
            return Err(problem.about(key::SIZES).remedy(Remedy::set(key::SIZES, size.height)));
        }
        settings.maze.spec.resize_to(Tiling::of(grid, Dimensions::of_size(size.width, size.height)));
        Ok(settings)
    }
}

impl Error {
    /// The same error for a run that was given a list of `sizes`: it names that list in place of the size.
    #[must_use]
    #[doc(hidden)]
    pub fn of_sizes(self) -> Self {
        let is_size = |key: &str| [key::SIZE, key::WIDTH, key::HEIGHT, key::RINGS].contains(&key);
        let renamed = |key| if is_size(key) { key::SIZES } else { key };
        self.map_problems(|problem| {
            let problem = problem.map_remedies(|remedy| match remedy {
                Remedy::Set(key, value) => Remedy::Set(renamed(key), value),
                Remedy::SetAll(all) => {
                    Remedy::SetAll(all.into_iter().map(|(key, value)| (renamed(key), value)).collect())
                }
                Remedy::Raise(key) => Remedy::Raise(renamed(key)),
                Remedy::Lower(key) => Remedy::Lower(renamed(key)),
                other => other,
            });
            if problem.key().is_some_and(is_size) { problem.about(key::SIZES).at(None) } else { problem }
        })
    }
}
