//! Notices plugin files that appear or change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::SystemTime;

use mazehost_core::backend::{Algorithm, Catalog};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::event::Event;

/// How many folders to try when a folder of plugins is missing: that one, and the two above it.
const FOLDERS_TRIED: usize = 3;

/// An algorithm as one scan found it.
#[derive(PartialEq)]
struct Sighting {
    name: String,
    file: Option<PathBuf>,
    version: Option<FileVersion>,
}

/// What tells one version of a file from the next.
#[derive(PartialEq)]
struct FileVersion {
    len: u64,
    created: Option<SystemTime>,
    modified: Option<SystemTime>,
}

impl Sighting {
    fn of(algorithm: Algorithm) -> Self {
        let metadata = algorithm.file.as_ref().and_then(|file| file.metadata().ok());
        let version = metadata.map(|metadata| FileVersion {
            len: metadata.len(),
            created: metadata.created().ok(),
            modified: metadata.modified().ok(),
        });
        Self { name: algorithm.as_typed(), file: algorithm.file, version }
    }
}

/// The names of the algorithms that a scan found.
pub(super) struct PluginScan {
    pub all: Vec<String>,
    /// Those whose files are new or changed since the scan before. The first scan has none.
    pub changed: Vec<String>,
}

pub(super) struct PluginWatch {
    catalog: Catalog,
    /// The algorithm that the viewer started with, which may lie outside every folder.
    initial: Option<Algorithm>,
    /// It is `None` if the system has no watcher to spare.
    watcher: Option<RecommendedWatcher>,
    last_scan: Option<Vec<Sighting>>,
}

impl PluginWatch {
    pub fn new(catalog: Catalog, initial: Option<Algorithm>, events: Sender<Event>) -> Self {
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // A scan reads the folders, so an event for each access would make it ask for another scan.
            if event.is_ok_and(|event| !event.kind.is_access()) {
                events.send(Event::FolderChanged).ok();
            }
        });
        Self { catalog, initial, watcher: watcher.ok(), last_scan: None }
    }

    /// Lists the algorithms, and watches any of their folders that has appeared since the last scan.
    pub fn scan(&mut self) -> PluginScan {
        self.watch_folders();
        let sightings: Vec<_> = self.algorithms().into_iter().map(Sighting::of).collect();
        let mut scan = PluginScan { all: Vec::new(), changed: Vec::new() };
        for sighting in &sightings {
            scan.all.push(sighting.name.clone());
            if self.last_scan.as_ref().is_some_and(|last| !last.contains(sighting)) {
                scan.changed.push(sighting.name.clone());
            }
        }
        self.last_scan = Some(sightings);
        scan
    }

    fn watch_folders(&mut self) {
        let Some(watcher) = &mut self.watcher else { return };
        let initial_folder = self.initial.as_ref().and_then(|initial| initial.file.as_deref()?.parent());
        for folder in self.catalog.folders().chain(initial_folder) {
            // With `./` in front, the folders above a relative path include the current one.
            let folder = Path::new(".").join(folder);
            // A missing folder can't be watched, but one above it sees it being made.
            if let Some(existing) = folder.ancestors().take(FOLDERS_TRIED).find(|folder| folder.is_dir()) {
                watcher.watch(existing, RecursiveMode::NonRecursive).ok();
            }
        }
    }

    fn algorithms(&self) -> Vec<Algorithm> {
        let listed = self.catalog.list(&mut Vec::new()).unwrap_or_default();
        let mut algorithms: Vec<_> = listed.into_iter().map(|(algorithm, _)| algorithm).collect();
        // The catalog does not list a plugin that was named by its path.
        if let Some(initial) = &self.initial
            && initial.as_typed() != initial.name
        {
            algorithms.push(initial.clone());
        }
        algorithms
    }
}
