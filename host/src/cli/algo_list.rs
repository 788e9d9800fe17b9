//! The algorithms of a command that runs several.

use mazehost_core::backend::{Algorithm, UnclaimedOptions};
use mazehost_core::config::Settings;
use mazehost_core::{Error, Factory, Notice, Result, key};

use super::console::Console;
use crate::wording::usage;

#[derive(clap::Args)]
pub(super) struct AlgoList {
    /// The algorithms, by name or by file; --algo adds one in front
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    algos: Vec<String>,
}

impl AlgoList {
    /// The settings for each algorithm of `--algos`. Without that, for the one that `algo` names
    /// and for those of `usual` that can be found, or all if `usual` is empty.
    pub fn settings(&self, base: &Settings, usual: &[&str], console: Console) -> Result<Vec<Settings>> {
        let catalog = &base.maze.catalog;
        let mut warnings = Vec::new();
        let mut names: Vec<_> = self.algos.iter().map(|name| name.trim().to_owned()).collect();
        if !names.is_empty() && base.has_override(key::ALGO) {
            names.insert(0, base.maze.spec.algorithm.clone());
        } else if names.is_empty() {
            let listed = catalog.list(&mut warnings)?.into_iter().filter(|(_, clash)| clash.is_none());
            let mut others: Vec<_> = listed.map(|(algorithm, _)| algorithm.name).collect();
            if usual.iter().any(|&name| others.iter().any(|other| other == name)) {
                others = usual.iter().map(ToString::to_string).filter(|name| others.contains(name)).collect();
            }
            names
                .extend((base.has(key::ALGO) || others.is_empty()).then(|| base.maze.spec.algorithm.clone()));
            names.append(&mut others);
        }
        let mut found = Vec::new();
        for name in &names {
            let algorithm = catalog.find(name, &mut Vec::new())?;
            match found.iter().find(|earlier: &&Algorithm| earlier.name == algorithm.name) {
                Some(earlier) if earlier.file != algorithm.file && !self.algos.is_empty() => {
                    return Err(usage(format!("{earlier} and {algorithm} have one name; rename a file")));
                }
                Some(_) => {}
                None => found.push(algorithm),
            }
        }
        console.warn_each(&warnings);
        let settings_for = |algorithm: &Algorithm| base.for_algorithm(&algorithm.as_typed());
        Ok(found.iter().map(settings_for).collect())
    }
}

/// Gathers what the factories of a list have to say, so that each thing is said once.
pub(super) struct SharedNotices {
    notices: Vec<Notice>,
    unclaimed: UnclaimedOptions,
    skipped: Vec<(Notice, Error)>,
}

impl SharedNotices {
    pub fn new(base: &Settings) -> Self {
        let unclaimed = UnclaimedOptions::among(&base.maze.spec.options);
        Self { notices: Vec::new(), unclaimed, skipped: Vec::new() }
    }

    pub fn hear(&mut self, factory: &Factory) {
        self.unclaimed.claim(factory.info());
        for notice in factory.typed_notices() {
            if !self.notices.contains(notice) {
                self.notices.push(notice.clone());
            }
        }
    }

    /// Passes over an algorithm that declined. Any other error is given back.
    pub fn skip(&mut self, error: Error) -> Result<()> {
        let Some(notice) = error.as_skipped() else { return Err(error) };
        self.skipped.push((notice, error));
        Ok(())
    }

    /// Fails if all of the `tried` algorithms were skipped.
    pub fn tell(mut self, tried: usize, console: Console) -> Result<()> {
        let is_none_left = self.skipped.len() == tried;
        let last = self.skipped.pop_if(|_| is_none_left);
        console.note_each(self.notices.iter().chain(self.skipped.iter().map(|(notice, _)| notice)));
        last.map_or(Ok(()), |(_, error)| Err(error))?;
        self.unclaimed.finish()
    }
}
