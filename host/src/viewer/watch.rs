//! Notices plugin files that appear or change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::SystemTime;

use mazehost_core::backend::{Algorithm, Catalog};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::event::Event;

/// An algorithm's name, its file, and what tells one version of the file from the next.
type Sighting = (String, Option<PathBuf>, Option<(u64, Option<SystemTime>, Option<SystemTime>)>);

pub(super) struct Watch {
    catalog: Catalog,
    /// The algorithm that the viewer started with, which may lie outside every folder.
    first: Option<Algorithm>,
    /// `None` if the system has no watcher to spare.
    watcher: Option<RecommendedWatcher>,
    seen: Option<Vec<Sighting>>,
}

impl Watch {
    pub fn new(catalog: Catalog, first: Option<Algorithm>, events: Sender<Event>) -> Self {
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Looking at the folders is an access too, and must not ask for another look.
            if event.is_ok_and(|event| !event.kind.is_access()) {
                events.send(Event::FolderChanged).ok();
            }
        });
        Self { catalog, first, watcher: watcher.ok(), seen: None }
    }

    /// Every algorithm, and those whose files are new or changed since the last look.
    pub fn look(&mut self) -> (Vec<String>, Vec<String>) {
        let own_folder = self.first.iter().filter_map(|algorithm| algorithm.file.as_deref()?.parent());
        for folder in self.catalog.folders().chain(own_folder) {
            // A missing folder is awaited from the one above it.
            let folder = Path::new(".").join(folder);
            if let Some((watcher, folder)) =
                self.watcher.as_mut().zip(folder.ancestors().take(3).find(|folder| folder.is_dir()))
            {
                watcher.watch(folder, RecursiveMode::NonRecursive).ok();
            }
        }
        let mut all: Vec<_> = self
            .catalog
            .list(&mut Vec::new())
            .into_iter()
            .flatten()
            .map(|(algorithm, _)| algorithm)
            .collect();
        all.extend(self.first.clone().filter(|first| first.as_typed() != first.name));
        let sight = |algorithm: Algorithm| {
            let file = algorithm.file.as_ref().and_then(|file| file.metadata().ok());
            (
                algorithm.as_typed(),
                algorithm.file,
                file.map(|file| (file.len(), file.created().ok(), file.modified().ok())),
            )
        };
        let now: Vec<Sighting> = all.into_iter().map(sight).collect();
        let is_new = |sighting: &&Sighting| self.seen.as_ref().is_some_and(|seen| !seen.contains(sighting));
        let names = (
            now.iter().map(|now| now.0.clone()).collect(),
            now.iter().filter(is_new).map(|now| now.0.clone()).collect(),
        );
        self.seen = Some(now);
        names
    }
}
