//! A plugin that is ready to run in this process.

use serde::{Deserialize, Serialize};

use super::c_entry::{self, CarveFn};
use super::{Board, Info, LoadError, StepLog};
use crate::abi::BoxedAlgorithm;
use crate::{Generator, Rng, export};

/// What differs between two mazes on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// The seed of the random stream.
    pub seed: u64,
    /// The index of the entry in the buffer.
    pub entry: usize,
}

/// An algorithm from a shared library, or linked in. Both are called through the same ABI.
pub struct Plugin {
    entry: Entry,
    info: Info,
}

enum Entry {
    Rust(BoxedAlgorithm),
    C(CarveFn),
}

impl Plugin {
    /// The plugin of a generator that is linked into this program.
    ///
    /// # Errors
    ///
    /// If the generator declares an impossible option.
    pub fn linked<G: Generator>() -> Result<Self, LoadError> {
        Self::from_rust(export::boxed::<G>())
    }

    pub(super) fn from_rust(algorithm: BoxedAlgorithm) -> Result<Self, LoadError> {
        Ok(Self {
            info: Info::of(&algorithm).map_err(LoadError::Declaration)?,
            entry: Entry::Rust(algorithm),
        })
    }

    pub(super) fn from_c((carve, info): (CarveFn, Info)) -> Self {
        Self { entry: Entry::C(carve), info }
    }

    /// What the plugin says about itself.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// Carves one maze into `cells`, replacing what was there. The result is not yet checked.
    ///
    /// # Errors
    ///
    /// The plugin's reason, if it panics or refuses the job.
    pub fn carve(
        &self,
        board: &Board,
        options: &[f64],
        task: Task,
        cells: &mut Vec<u8>,
        log: Option<&mut StepLog>,
    ) -> Result<(), String> {
        board.reset(cells);
        let mut job = board.job(cells, task.entry, log);
        job.options = options.as_ptr();
        job.option_count = options.len() as u32;
        job.random = Rng::new(task.seed).state;
        assert_eq!(options.len(), self.info.options.len(), "each option needs a value");
        match &self.entry {
            // SAFETY: the job points into borrows that last for this whole call.
            Entry::Rust(algorithm) => unsafe { algorithm.carve(&job) }.into_result().map_err(String::from),
            // SAFETY: as above, and the header promises null or a static string in return.
            Entry::C(carve) => unsafe { c_entry::text(carve(&raw mut job)) }
                .map_or(Ok(()), |reason| Err(format!("it gave up: {reason}"))),
        }
    }
}
