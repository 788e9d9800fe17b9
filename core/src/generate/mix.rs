//! Several sizes and algorithms in one data set.

use std::sync::Arc;

use super::Factory;
use super::setup::Setup;
use crate::backend::Algorithm;
use crate::maze::Tiling;
use crate::problem::{Notice, Problem, Result};
use crate::text::distinct;

/// Factories that take turns: of `n`, number `i % n` makes maze `i` of a [`Dataset`](super::Dataset).
/// One [`Factory`] converts into a mix of itself alone.
#[doc(hidden)]
pub struct Mix {
    /// One for each algorithm with its add-ons, so that many sizes need only one worker.
    factories: Vec<Factory>,
    /// For each turn, the place in `factories` of the one that runs its algorithm, and its own settings.
    turns: Vec<(usize, Arc<Setup>)>,
    chunk_len: u64,
}

impl From<Factory> for Mix {
    fn from(factory: Factory) -> Self {
        let turns = vec![(0, Arc::clone(&factory.setup))];
        let chunk_len = factory.chunk_len();
        Self { factories: vec![factory], turns, chunk_len }
    }
}

impl Mix {
    /// The factories in the order of their turns.
    ///
    /// # Errors
    ///
    /// If there is no factory, or one of them is an error.
    pub fn new(factories: impl IntoIterator<Item = Result<Factory>>) -> Result<Self> {
        let mut factories = factories.into_iter();
        let first = factories.next().ok_or_else(|| Problem::bad_value("a mix needs a factory"))?;
        let mut mix = Self::from(first?);
        for factory in factories {
            let factory = factory?;
            let same = mix.factories.iter().position(|earlier| earlier.plugins().eq(factory.plugins()));
            mix.turns.push((same.unwrap_or(mix.factories.len()), Arc::clone(&factory.setup)));
            mix.chunk_len = mix.chunk_len.min(factory.chunk_len());
            if same.is_none() {
                mix.factories.push(factory);
            }
        }
        Ok(mix)
    }

    /// Another mix of the same mazes, for another thread.
    ///
    /// # Errors
    ///
    /// If a plugin won't load again.
    pub fn try_clone(&self) -> Result<Self> {
        let factories = self.factories.iter().map(Factory::try_clone).collect::<Result<_>>()?;
        Ok(Self { factories, turns: self.turns.clone(), ..*self })
    }

    /// The name that [`try_clone`](Self::try_clone) had in release 1.1.
    #[doc(hidden)]
    pub fn twin(&self) -> Result<Self> {
        self.try_clone()
    }

    /// The grid of each turn.
    pub fn tilings(&self) -> impl Iterator<Item = Tiling> {
        self.turns.iter().map(|(_, setup)| setup.tiling)
    }

    /// As [`Factory::credit`], with each algorithm once.
    pub fn credit(&self) -> String {
        let algorithms: Vec<_> =
            self.factories.iter().map(|factory| factory.algorithm().credit(factory.info())).collect();
        let mut parts = vec![algorithms.join(", ")];
        parts.extend(self.factories[0].plugins().skip(1).map(|(add_on, info)| add_on.credit(info)));
        parts.join(" + ")
    }

    /// Whether each of its algorithms has the 42 unless a mask is set.
    pub fn takes_default_mask(&self) -> bool {
        self.factories.iter().all(|factory| !factory.info().has_no_default_mask)
    }

    /// Whether each of its algorithms makes tile maps.
    pub fn makes_only_tile_maps(&self) -> bool {
        self.factories.iter().all(|factory| factory.info().makes_tile_map)
    }

    /// Each algorithm once.
    pub fn algorithms(&self) -> impl Iterator<Item = &Algorithm> {
        self.factories.iter().map(Factory::algorithm)
    }

    /// The [notices](Factory::typed_notices) of all turns, each once.
    pub fn notices(&self) -> Vec<Notice> {
        distinct(self.turns.iter().flat_map(|(_, setup)| &setup.notices.typed).cloned())
    }

    /// The factory whose turn it is at `index`.
    pub fn factory(&mut self, index: u64) -> &mut Factory {
        let (place, setup) = &self.turns[self.turn(index)];
        let factory = &mut self.factories[*place];
        // Several turns may share this factory, so it is given the settings of this one.
        factory.setup.clone_from(setup);
        factory
    }

    /// How many mazes to ask for at once: enough to pay for the request, and few enough to hold.
    pub fn chunk_len(&self) -> u64 {
        self.chunk_len
    }

    fn turn(&self, index: u64) -> usize {
        (index % self.turns.len() as u64) as usize
    }

    /// What `make` gives for each of `indexes`, in their order. It is called once for each turn.
    pub(super) fn by_turns<T>(
        &mut self,
        indexes: &[u64],
        mut make: impl FnMut(&mut Factory, &[u64]) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        if self.turns.len() == 1 {
            return make(&mut self.factories[0], indexes);
        }
        let mut shares = vec![Vec::new(); self.turns.len()];
        for &index in indexes {
            shares[self.turn(index)].push(index);
        }
        let mut made = Vec::with_capacity(shares.len());
        for share in &shares {
            let of_turn = match share.first() {
                Some(&first) => make(self.factory(first), share)?,
                None => Vec::new(),
            };
            made.push(of_turn.into_iter());
        }
        Ok(indexes.iter().filter_map(|&index| made[self.turn(index)].next()).collect())
    }
}
