//! What a maze keeps of its settings, so that it can be made again.

use serde_json::{Map, Value};

use super::MazeSpec;
use crate::backend::{Algorithm, Catalog, Info, Launch};
use crate::key;
use crate::mask::{Mask, Outline};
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
    /// What each maze keeps of these settings. `plugins` are the algorithm, which says `info` of itself, and
    /// the add-ons. `options` are those of theirs that differ from their defaults.
    pub(in crate::generate) fn origin(
        &self,
        plugins: &[&Algorithm],
        info: &Info,
        options: Map<String, Value>,
        catalog: &Catalog,
        launch: &Launch,
    ) -> Origin {
        let mut stored = self.recorded();
        stored.retain(|(key, _)| !self.is_for_other_grids(key));
        stored.push((key::ALGO, plugins[0].as_typed().into()));
        if plugins.len() > 1 {
            stored.push((key::ADD, plugins[1..].iter().map(|add_on| add_on.as_typed()).collect()));
        }
        stored.extend(self.block.map(|side| (key::BLOCK, side.into())));
        if !options.is_empty() {
            stored.push((OPTIONS, options.into()));
        }
        stored.sort_by_key(|(key, _)| {
            LEADING_KEYS.iter().position(|leading| leading == key).unwrap_or(usize::MAX)
        });
        let mut stored: Map<_, _> = stored.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        if info.has_no_default_mask && *self.mask_in_use() == Mask::FortyTwo {
            // A command leaves a mask of `42` out, as the default. So here it gets its other spelling.
            stored[key::MASK] = "yes".into();
        }

        let local = [
            (key::MASK, self.mask_in_use().file().map(Into::into)),
            (key::OUTLINE, self.outline.as_ref().and_then(Outline::file).map(Into::into)),
        ];
        let mut local: Vec<_> = local.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
        for folder in plugins.iter().filter_map(|plugin| plugin.folder_to_name()) {
            let setting = (key::PLUGINS, folder.into());
            if !local.contains(&setting) {
                local.push(setting);
            }
        }
        // Without it, a shared library of the same name might be found.
        local.extend(catalog.is_sandboxed().then(|| (key::SANDBOX, "true".into())));
        local.extend(launch.timeout.map(|limit| (key::TIMEOUT, limit.as_secs_f64().to_string().into())));
        Origin { local, ..stored.into() }
    }
}
