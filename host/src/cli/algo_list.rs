//! The algorithms of a command that runs several, and what there is to say about them.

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
    /// The settings for each algorithm that is to run. `usual` names those to run if `--algos` is not given.
    pub fn settings(&self, base: &Settings, usual: &[&str], console: Console) -> Result<Vec<Settings>> {
        let catalog = &base.maze.catalog;
        let mut warnings = Vec::new();
        let names = if self.algos.is_empty() {
            default_names(base, usual, &mut warnings)?
        } else {
            self.typed_names(base)
        };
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

    /// The names of `--algos`, after that of `--algo` if it was given too.
    fn typed_names(&self, base: &Settings) -> Vec<String> {
        let mut names: Vec<_> = self.algos.iter().map(|name| name.trim().to_owned()).collect();
        if base.has_override(key::ALGO) {
            names.insert(0, base.maze.spec.algorithm.clone());
        }
        names
    }
}

/// Those of `usual` that can be found, or every algorithm if none can. The one that the setting `algo` names
/// comes first.
fn default_names(base: &Settings, usual: &[&str], warnings: &mut Vec<Notice>) -> Result<Vec<String>> {
    let listed = base.maze.catalog.list(warnings)?.into_iter().filter(|(_, clash)| clash.is_none());
    let all: Vec<_> = listed.map(|(algorithm, _)| algorithm.name).collect();
    let usual: Vec<_> = usual.iter().map(ToString::to_string).filter(|name| all.contains(name)).collect();
    let mut names = if usual.is_empty() { all } else { usual };
    if base.has(key::ALGO) || names.is_empty() {
        names.insert(0, base.maze.spec.algorithm.clone());
    }
    Ok(names)
}

/// Gathers what the factories of a list have to say, so that each thing is said once.
pub(super) struct SharedNotices {
    notices: Vec<Notice>,
    unclaimed: UnclaimedOptions,
    /// For each algorithm that declined, the notice that says so, and the error in case that all do.
    skipped: Vec<(Notice, Error)>,
}

impl SharedNotices {
    pub fn new(base: &Settings) -> Self {
        let unclaimed = UnclaimedOptions::among(&base.maze.spec.options);
        Self { notices: Vec::new(), unclaimed, skipped: Vec::new() }
    }

    pub fn gather(&mut self, factory: &Factory) {
        factory.plugins().for_each(|(_, info)| self.unclaimed.claim(info));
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

    /// Prints the notices. Fails if all of the `tried` algorithms were skipped, or if an option was set that
    /// none of them has.
    pub fn report(mut self, tried: usize, console: Console) -> Result<()> {
        // If no algorithm is left, the last one's refusal is an error, and not a notice.
        let fatal = if self.skipped.len() == tried { self.skipped.pop() } else { None };
        console.note_each(self.notices.iter().chain(self.skipped.iter().map(|(notice, _)| notice)));
        if let Some((_, error)) = fatal {
            return Err(error);
        }
        self.unclaimed.finish()
    }
}
