//! The backend of a plugin in this process, which is linked in or loaded from a file.

use std::sync::Arc;

use mazehost_plugin_api::harness::{CarveError, Plugin, PluginError};

use super::bundled::link_of;
use super::file_kind::FileKind;
use super::{Accept, Algorithm, Backend, Batch, Launch, unusable};
use crate::problem::{Problem, ProblemKind, Result};

/// Whether to load a private copy of the file, so that overwriting the file does no harm.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Copying {
    Never,
    /// The file itself is loaded if no copy can be made.
    WherePossible,
    /// It is an error if no copy can be made.
    Always,
}

/// The problem to report when a plugin delivers no maze.
pub(super) fn failed(error: CarveError) -> Problem {
    match error {
        CarveError::Failed(PluginError(cause)) => Problem::new(ProblemKind::PluginFailed, cause),
        CarveError::Declined(reason) => Problem::new(ProblemKind::Declined, reason),
    }
}

/// The plugin of `algorithm`, and the backend that runs it in this process.
pub(super) fn open(
    algorithm: &Algorithm,
    copying: Copying,
    launch: &Launch,
) -> Result<(Arc<Plugin>, Box<dyn Backend>), Problem> {
    if let Some(file) = algorithm.file.as_deref().filter(|file| FileKind::of(file) == FileKind::Wasm) {
        return cfg_select! {
            feature = "wasm" => super::wasm::sandbox::Sandbox::open(file, launch)
                .map(|sandbox| (Arc::clone(&sandbox.plugin), Box::new(sandbox) as _)),
            _ => {{
                let _ = (file, launch);
                Err(unusable("it is a .wasm, and this build of mazehost lacks the feature `wasm`"))
            }}
        };
    }
    let plugin = open_native(algorithm, copying)?;
    Ok((Arc::clone(&plugin), Box::new(plugin)))
}

/// The plugin of a registered function, a shared library or a bundled crate.
fn open_native(algorithm: &Algorithm, copying: Copying) -> Result<Arc<Plugin>, Problem> {
    if let Some(function) = &algorithm.function {
        return Ok(function.plugin());
    }
    let Some(file) = &algorithm.file else {
        let link =
            link_of(&algorithm.name).ok_or_else(|| unusable("it is not bundled in the worker program"))?;
        return link().map(Arc::new).map_err(|PluginError(cause)| unusable(cause));
    };
    cfg_select! {
        target_family = "wasm" => {
            let _ = (file, copying);
            Err(unusable("a page can't load a plugin file"))
        }
        _ => match copying {
            Copying::Never => super::load::load_plugin(file),
            Copying::WherePossible => super::load::load_private_copy(file, |_| super::load::load_plugin(file)),
            Copying::Always => super::load::load_private_copy(file, Err),
        }
    }
}

impl Backend for Arc<Plugin> {
    fn carve(&mut self, batch: Batch, accept: &mut Accept) -> Result<(), (usize, Problem)> {
        let mut carve = |task| {
            let mut carving = batch.empty_carving()?;
            let Batch { board, options, brief, .. } = batch;
            let answer = self.run(board, options, task, brief, &mut carving.buffer, carving.log.as_mut());
            carving.answer = answer.map_err(failed)?;
            accept(task, carving)
        };
        for (at, &task) in batch.tasks.iter().enumerate() {
            carve(task).map_err(|problem| (at, problem))?;
        }
        Ok(())
    }
}
