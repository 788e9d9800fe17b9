//! Writes a data set to its outputs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::target::{Encoded, OpenFiles, Target, names_each_maze};
use super::{Claims, SaveOptions};
use crate::generate::{Consumer, Dataset, Mix, Record};
use crate::maze::Tiling;
use crate::problem::{Notice, Result};
use crate::write::unused::unused_settings;

/// The outputs of a data set: `.jsonl` files, `.npz` files, and names with `{index}` or `{seed}` for
/// a file for each maze. `{split}` in a name keeps the splits apart.
pub struct DatasetOutputs<'a> {
    dataset: &'a Dataset,
    targets: Vec<Target<'a>>,
    notices: Vec<Notice>,
}

/// What was written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DatasetSummary {
    /// How many mazes each split has, or the whole set if it is not split.
    pub counts: Vec<u64>,
    /// The first notice about any one maze.
    pub notice: Option<Notice>,
    /// The outputs that got every maze.
    pub written: Vec<String>,
}

impl<'a> DatasetOutputs<'a> {
    /// The part of [`new`](Self::new) that needs no [`Mix`], which takes seconds to lay out on a huge grid.
    ///
    /// # Errors
    ///
    /// If the format of a file for each maze can't hold one of these grids.
    pub fn vet(patterns: &[PathBuf], tilings: &[Tiling], options: &SaveOptions) -> Result<()> {
        patterns.iter().filter(|pattern| names_each_maze(pattern)).try_for_each(|pattern| {
            tilings.iter().try_for_each(|&tiling| Destination::new(pattern, tiling, options).map(drop))
        })
    }

    /// With no `patterns`, JSON lines go to stdout.
    ///
    /// # Errors
    ///
    /// If an output can't hold a data set, could not be written, or clashes with another file.
    pub fn new(
        patterns: &'a [PathBuf],
        dataset: &'a Dataset,
        mix: &Mix,
        options: &'a SaveOptions,
    ) -> Result<Self> {
        let tilings: Vec<_> = mix.tilings().collect();
        Self::vet(patterns, &tilings, options)?;
        let patterns =
            patterns.iter().map(PathBuf::as_path).chain(patterns.is_empty().then_some(Path::new("-")));
        let targets: Vec<_> =
            patterns.map(|pattern| Target::new(pattern, dataset, mix, options)).collect::<Result<_>>()?;
        claim(&targets, dataset, tilings[0], options)?;
        let mut notices = Vec::new();
        let mut formats = Vec::new();
        for target in targets.iter().filter(|target| target.is_per_maze()) {
            let destination = Destination::new(target.pattern, tilings[0], options)?;
            notices.extend(destination.notices(&options.style));
            formats.push(destination.format);
            // The files of other shards are no leftovers.
            notices.extend(dataset.shard.is_none().then(|| target.leftovers()).flatten());
        }
        notices.extend(unused_settings(&options.style, formats));
        Ok(Self { dataset, targets, notices })
    }

    /// What a user should know of how they will be written.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Whether some files appear as their mazes are made, and so stay if the run then fails.
    pub fn has_file_per_maze(&self) -> bool {
        self.targets.iter().any(Target::is_per_maze)
    }

    /// Makes the mazes on up to `jobs` threads, and tells `progress` how many more are done.
    ///
    /// # Errors
    ///
    /// If the plugin or an output fails, or a maze can't be found.
    pub fn write(
        &self,
        mix: impl Into<Mix>,
        jobs: usize,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<DatasetSummary> {
        let writing = Writing { outputs: self, progress };
        let open = self.targets.iter().map(Target::open).collect::<Result<_>>()?;
        let (open, mut summary) =
            self.dataset.feed(&writing, (open, self.empty_summary()), mix.into(), jobs)?;
        let whole = self.targets.iter().zip(&open).filter(|(_, files)| !files.is_closed());
        summary.written = whole.map(|(target, _)| target.describe()).collect();
        OpenFiles::finish(open).map(|()| summary)
    }

    fn empty_summary(&self) -> DatasetSummary {
        let splits = self.dataset.split.as_ref().map_or(1, |split| split.names().count());
        DatasetSummary { counts: vec![0; splits], ..DatasetSummary::default() }
    }
}

/// Refuses targets that can't be written, or that would overwrite each other or an input.
fn claim(targets: &[Target], dataset: &Dataset, tiling: Tiling, options: &SaveOptions) -> Result<()> {
    let mut claims = Claims::new(&options.inputs);
    let indexes = dataset.indexes();
    targets.iter().flat_map(|target| &target.files).try_for_each(|file| claims.add(file))?;

    // There may be billions of names. Two stand for them all, with any that another file spells.
    let spelled = |path: &Path| {
        let numbers = path.as_os_str().as_encoded_bytes().windows(targets[0].digits);
        numbers.filter_map(|number| str::from_utf8(number).ok()?.parse().ok()).collect::<Vec<u64>>()
    };
    let named = targets
        .iter()
        .map(|target| target.pattern)
        .chain(options.inputs.iter().map(|(path, _)| path.as_path()));
    let samples: BTreeSet<_> =
        indexes.clone().take(2).chain(claims.files().chain(named).flat_map(spelled)).collect();
    for target in targets.iter().filter(|target| target.is_per_maze()) {
        for name in dataset.split.as_ref().map_or(vec![""], |split| split.names().collect()) {
            for &index in samples.iter().filter(|index| indexes.contains(index)) {
                // No maze has this seed, so it spells no other name.
                target.destination(index, !index, name, tiling)?.claim(&mut claims)?;
            }
        }
    }
    Ok(())
}

struct Writing<'a> {
    outputs: &'a DatasetOutputs<'a>,
    progress: &'a (dyn Fn(u64) + Sync),
}

impl Consumer for Writing<'_> {
    type Encoded = (Vec<Encoded>, DatasetSummary);
    type State = (Vec<OpenFiles>, DatasetSummary);

    fn encode(&self, records: &[Record]) -> Result<Self::Encoded> {
        let targets = &self.outputs.targets;
        let mut summary = self.outputs.empty_summary();
        let mut encoded: Vec<_> = targets.iter().map(Target::nothing_yet).collect();
        for record in records {
            targets
                .iter()
                .zip(&mut encoded)
                .try_for_each(|(target, encoded)| target.encode(record, encoded))?;
            summary.counts[record.split.unwrap_or(0)] += 1;
            let notice = || {
                Some(record.maze.typed_notices().first()?.clone().context(format!("index {}", record.index)))
            };
            summary.notice = summary.notice.or_else(notice);
        }
        Ok((encoded, summary))
    }

    fn deliver(&self, (encoded, part): Self::Encoded, (open, summary): &mut Self::State) -> Result<bool> {
        open.iter_mut().zip(&encoded).try_for_each(|(files, encoded)| files.append(encoded))?;
        summary.counts.iter_mut().zip(&part.counts).for_each(|(total, count)| *total += count);
        summary.notice = summary.notice.take().or(part.notice);
        (self.progress)(part.counts.iter().sum());
        Ok(!open.iter().all(OpenFiles::is_closed))
    }
}
