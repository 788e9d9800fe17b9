//! Finding plugins, and running them here or in a worker process.

mod bundled;
mod catalog;
mod engine;
mod file;
mod options;
pub(crate) mod worker;

pub(crate) use bundled::{CLASSICS, DEFAULT_ALGORITHM};
pub(crate) use catalog::{Algorithm, Catalog, is_library};
pub use engine::Isolation;
pub(crate) use engine::{Carving, Engine, Launch};
pub(crate) use options::{OptionSetting, describe_values, option_json, option_values};
