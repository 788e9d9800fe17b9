//! A plugin that is ready to run in this process.

use super::{Board, Info, Job, PluginError, StepLog};
use crate::run::run;
use crate::{Generator, Rng};

/// What differs between two mazes on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Task {
    /// The seed of the random stream.
    pub seed: u64,
    /// The index of the entry in the buffer.
    pub entry: usize,
}

type Call = dyn Fn(&mut Job) -> Result<(), PluginError> + Send + Sync;

/// An algorithm that is linked in, or that was loaded from a shared library.
pub struct Plugin {
    info: Info,
    call: Box<Call>,
}

impl Plugin {
    /// The plugin of a generator that is linked into this program.
    ///
    /// # Errors
    ///
    /// If the generator declares an impossible option.
    pub fn linked<G: Generator>() -> Result<Self, PluginError> {
        // SAFETY: `carve` makes only jobs that keep their promises.
        Ok(Self::new(Info::of::<G>()?, |job| unsafe { run::<G>(job) }))
    }

    /// `call` is only ever given a job that keeps the promises on its fields.
    pub fn new(
        info: Info,
        call: impl Fn(&mut Job) -> Result<(), PluginError> + Send + Sync + 'static,
    ) -> Self {
        Self { info, call: Box::new(call) }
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
    ) -> Result<(), PluginError> {
        board.reset(cells);
        let mut job = board.job(cells, task.entry, log);
        job.options = options.as_ptr();
        job.option_count = options.len() as u32;
        job.random = Rng::new(task.seed).state;
        assert_eq!(options.len(), self.info.options.len(), "each option needs a value");
        (self.call)(&mut job)
    }
}
