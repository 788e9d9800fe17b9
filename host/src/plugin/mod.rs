//! Finding plugins, and running them here or in a worker process.

mod bundled;
mod catalog;
mod file;
mod options;
mod runner;
pub(crate) mod worker;

pub(crate) use bundled::{CLASSICS, DEFAULT_ALGORITHM};
pub(crate) use catalog::{Algorithm, Catalog, is_library};
pub(crate) use options::{OptionSetting, describe_values, option_json, option_values};
pub use runner::Isolation;
pub(crate) use runner::{Carving, Launch, Runner};
