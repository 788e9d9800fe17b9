//! Writes a data set to its outputs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::target::{DatasetTarget, EncodedMazes, OpenFiles, has_blank, names_each_maze};
use super::{Claims, SaveOptions, save};
use crate::draw::Style;
use crate::generate::{Consumer, Dataset, Mix, Record};
use crate::key;
use crate::maze::{AnyMaze, Tiling};
use crate::problem::{Notice, Problem, Result};
use crate::text::distinct;
use crate::write::Format;
use crate::write::tiled::write_tileset;
use crate::write::unused::unused_settings;

/// The outputs of a data set: `.jsonl` files, `.npz` files, and names with `{index}` or `{seed}` for
/// a file for each maze. `{split}` in a name keeps the splits apart.
pub struct DatasetOutputs<'a> {
    dataset: &'a Dataset,
    targets: Vec<DatasetTarget<'a>>,
    notices: Vec<Notice>,
    /// The tileset that the levels share and the style of its tiles, if it is yet to be written.
    new_tileset: Option<(&'a Path, &'a Style)>,
}

/// What was written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DatasetSummary {
    /// How many mazes each split has, or the whole set if it is not split.
    pub counts: Vec<u64>,
    /// The first notice about any one maze.
    pub notice: Option<Notice>,
    /// That an output has no place for the items of some maze, or for its further exits.
    pub lost_items: Option<Notice>,
    /// The size and the narrowest corridor of its models, cuts and 3D levels. Each size is told once.
    pub dimensions: Vec<Notice>,
    /// What else a format has to say of some maze, such as that a worksheet is too fine. Each thing is told once.
    pub warnings: Vec<Notice>,
    /// The outputs that got every maze.
    pub written: Vec<String>,
}

impl<'a> DatasetOutputs<'a> {
    /// Makes those checks of [`new`](Self::new) that need no [`Mix`], as laying one out takes seconds on a
    /// huge grid.
    ///
    /// # Errors
    ///
    /// If the format of a file for each maze can't hold one of these grids.
    pub fn vet(patterns: &[PathBuf], tilings: &[Tiling], options: &SaveOptions) -> Result<()> {
        for pattern in patterns.iter().filter(|pattern| names_each_maze(pattern)) {
            for &tiling in tilings {
                Destination::new(pattern, tiling, options)?;
            }
        }
        Ok(())
    }

    /// Checks the outputs, before any maze is made. With no `patterns`, JSON lines go to stdout.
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
        let mut targets = Vec::new();
        for pattern in patterns {
            targets.push(DatasetTarget::new(pattern, dataset, mix, options)?);
        }
        if targets.is_empty() {
            targets.push(DatasetTarget::new(Path::new("-"), dataset, mix, options)?);
        }
        claim(&targets, dataset, tilings[0], options)?;
        let mut notices = Vec::new();
        let mut formats = Vec::new();
        for target in targets.iter().filter(|target| target.is_per_maze()) {
            let destination = Destination::new(target.pattern, tilings[0], options)?;
            notices.extend(destination.notices(&options.style));
            formats.push(destination.format);
            // With shards, the files that are there already may well be those of the other shards.
            if dataset.shard.is_none() {
                notices.extend(target.leftovers());
            }
        }
        formats.extend(targets.iter().filter(|target| target.is_json_lines()).map(|_| Format::JSON));
        notices.extend(targets.iter().filter_map(DatasetTarget::given_away));
        let tileset =
            options.style.tileset.as_deref().filter(|_| formats.iter().any(|format| format.has_tileset()));
        if let Some(tileset) = tileset.filter(|tileset| has_blank(tileset)) {
            let problem =
                Problem::bad_value(format!("{} has a blank, which is not filled in", tileset.display()));
            return Err(problem.about(key::TILESET).remedy("name one file for all the levels").into());
        }
        let new_tileset = tileset.filter(|tileset| !tileset.exists()).map(|path| (path, &options.style));
        notices.extend(unused_settings(&options.style, formats));
        Ok(Self { dataset, targets, notices: distinct(notices), new_tileset })
    }

    /// What a user should know of how they will be written.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Whether some files appear as their mazes are made, and so stay if the run then fails.
    pub fn has_file_per_maze(&self) -> bool {
        self.targets.iter().any(DatasetTarget::is_per_maze)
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
        let writer = DatasetWriter { outputs: self, progress };
        self.finish(self.dataset.feed(&writer, self.open()?, mix.into(), jobs)?)
    }

    /// Writes `mazes`, which have been made already, as the whole set.
    ///
    /// # Errors
    ///
    /// If an output fails.
    pub fn write_made(&self, mazes: Vec<AnyMaze>, progress: &(dyn Fn(u64) + Sync)) -> Result<DatasetSummary> {
        let writer = DatasetWriter { outputs: self, progress };
        let mut state = self.open()?;
        for (index, maze) in (0..).zip(mazes) {
            let encoded = writer.encode(&[self.dataset.record(index, maze)])?;
            if !writer.deliver(encoded, &mut state)? {
                break;
            }
        }
        self.finish(state)
    }

    fn open(&self) -> Result<(Vec<OpenFiles>, DatasetSummary)> {
        let open = self.targets.iter().map(DatasetTarget::open).collect::<Result<_>>()?;
        let mut summary = self.empty_summary();
        // The threads then find it in place, and none of them writes it again.
        if let Some((path, style)) = self.new_tileset {
            summary.written.extend(save(path, |out| write_tileset(style, out))?);
        }
        Ok((open, summary))
    }

    fn finish(&self, (open, mut summary): (Vec<OpenFiles>, DatasetSummary)) -> Result<DatasetSummary> {
        let whole = self.targets.iter().zip(&open).filter(|(_, files)| !files.is_closed());
        summary.written.extend(whole.map(|(target, _)| target.describe()));
        OpenFiles::finish(open)?;
        Ok(summary)
    }

    fn empty_summary(&self) -> DatasetSummary {
        let splits = self.dataset.split.as_ref().map_or(1, |split| split.names().count());
        DatasetSummary { counts: vec![0; splits], ..DatasetSummary::default() }
    }
}

/// Refuses targets that can't be written, or that would overwrite each other or an input.
fn claim(targets: &[DatasetTarget], dataset: &Dataset, tiling: Tiling, options: &SaveOptions) -> Result<()> {
    let mut claims = Claims::new(&options.inputs);
    let indexes = dataset.indexes();
    targets.iter().flat_map(|target| &target.files).try_for_each(|file| claims.add(file))?;

    // A file for each maze may mean billions of names, so only some are claimed: the first two, and any whose
    // index appears in the name of another output or an input, as only those could clash with it.
    let digits = targets[0].digits;
    let patterns = targets.iter().map(|target| target.pattern);
    let inputs = options.inputs.iter().map(|(path, _)| path.as_path());
    let mut samples: BTreeSet<_> = indexes.clone().take(2).collect();
    for path in claims.files().chain(patterns).chain(inputs) {
        samples.extend(numbers_in(path, digits));
    }
    samples.retain(|index| indexes.contains(index));

    let split_names = dataset.split.as_ref().map_or(vec![""], |split| split.names().collect());
    for target in targets.iter().filter(|target| target.is_per_maze()) {
        for name in &split_names {
            for &index in &samples {
                // The real seed is not known yet. This one differs for each index, and clashes with nothing.
                let stand_in_seed = !index;
                target.destination(index, stand_in_seed, name, tiling)?.claim(&mut claims)?;
            }
        }
    }
    Ok(())
}

/// Each number that a run of so many `digits` in `path` spells.
fn numbers_in(path: &Path, digits: usize) -> impl Iterator<Item = u64> {
    let runs = path.as_os_str().as_encoded_bytes().windows(digits);
    runs.filter_map(|run| str::from_utf8(run).ok()?.parse().ok())
}

/// Encodes the mazes on the threads that make them, and appends them to the files in order.
struct DatasetWriter<'a> {
    outputs: &'a DatasetOutputs<'a>,
    progress: &'a (dyn Fn(u64) + Sync),
}

impl Consumer for DatasetWriter<'_> {
    type Encoded = (Vec<EncodedMazes>, DatasetSummary);
    type State = (Vec<OpenFiles>, DatasetSummary);

    fn encode(&self, records: &[Record]) -> Result<Self::Encoded> {
        let targets = &self.outputs.targets;
        let mut summary = self.outputs.empty_summary();
        let mut encoded: Vec<_> = targets.iter().map(DatasetTarget::empty_encoding).collect();
        for record in records {
            for (target, encoded) in targets.iter().zip(&mut encoded) {
                target.encode(record, encoded)?;
                summary.dimensions.extend(target.dimensions(&record.maze));
                summary.warnings.extend(target.warnings(&record.maze));
            }
            if summary.lost_items.is_none() {
                summary.lost_items = targets.iter().find_map(|target| target.lost_contents(record));
            }
            summary.counts[record.split.unwrap_or(0)] += 1;
            if summary.notice.is_none()
                && let Some(notice) = record.maze.typed_notices().first()
            {
                summary.notice = Some(notice.clone().context(format!("index {}", record.index)));
            }
        }
        Ok((encoded, summary))
    }

    fn deliver(&self, (encoded, part): Self::Encoded, (open, summary): &mut Self::State) -> Result<bool> {
        for (files, encoded) in open.iter_mut().zip(&encoded) {
            files.append(encoded)?;
        }
        for (total, count) in summary.counts.iter_mut().zip(&part.counts) {
            *total += count;
        }
        summary.notice = summary.notice.take().or(part.notice);
        summary.lost_items = summary.lost_items.take().or(part.lost_items);
        summary.dimensions = distinct(summary.dimensions.drain(..).chain(part.dimensions));
        summary.warnings = distinct(summary.warnings.drain(..).chain(part.warnings));
        (self.progress)(part.counts.iter().sum());
        Ok(!open.iter().all(OpenFiles::is_closed))
    }
}
