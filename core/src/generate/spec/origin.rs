//! What a maze keeps of its settings, so that it can be made again.

use serde_json::{Map, Value};

use super::MazeSpec;
use crate::backend::{Algorithm, Launch};
use crate::key;
use crate::mask::Outline;
use crate::maze::Origin;

/// The key under which the algorithm's own options are kept.
const OPTIONS: &str = "options";

/// The keys that come first in a file, as they have since release 1.1. Any other follows in the order of
/// its field, so this list never grows.
const LEADING_KEYS: [&str; 12] = [
    key::GRID,
    key::RINGS,
    key::FLOORS,
    key::CROSSINGS,
    key::ALGO,
    OPTIONS,
    key::ENTRY,
    key::EXIT,
    key::PERFECT,
    key::LOOPS,
    key::BRAID,
    key::OUTLINE,
];

impl MazeSpec {
    /// What each maze keeps of these settings. `options` are those of the algorithm that differ from their
    /// defaults.
    pub(in crate::generate) fn origin(
        &self,
        algorithm: &Algorithm,
        options: Map<String, Value>,
        launch: &Launch,
    ) -> Origin {
        let mut stored = self.recorded();
        stored.retain(|(key, _)| !self.is_for_other_grids(key));
        stored.push((key::ALGO, algorithm.as_typed().into()));
        if !options.is_empty() {
            stored.push((OPTIONS, options.into()));
        }
        stored.sort_by_key(|(key, _)| {
            LEADING_KEYS.iter().position(|leading| leading == key).unwrap_or(usize::MAX)
        });
        let stored: Map<_, _> = stored.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();

        let local = [
            (key::MASK, self.mask_in_use().file().map(Into::into)),
            (key::OUTLINE, self.outline.as_ref().and_then(Outline::file).map(Into::into)),
            (key::PLUGINS, algorithm.folder_to_name().map(Into::into)),
            (key::TIMEOUT, launch.timeout.map(|limit| limit.as_secs_f64().to_string().into())),
        ];
        let local = local.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
        Origin { local, ..stored.into() }
    }
}
