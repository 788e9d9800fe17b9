//! Runs a plugin in a child process, so that its crashes and hangs become errors.
//!
//! This contains accidents. It is not a sandbox: the plugin still has the user's rights.

mod child;
mod parent;
mod relay;
mod wire;

pub(crate) use child::serve;
pub(crate) use parent::{Stopper, Worker};

/// The first argument that makes the program a worker. It names the protocol's version, so that
/// a library and a program of different releases never misread each other.
pub(crate) const WORKER_FLAG: &str = "--worker-2";
