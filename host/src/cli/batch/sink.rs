//! The outputs of a data set.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;
use std::ops::Range;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use super::portions::Split;
use crate::cli::destination::Destination;
use crate::cli::output::{self, Claims, Output};
use crate::config::Settings;
use crate::format::{json, npz};
use crate::geometry::Size;
use crate::{Error, Maze, Result};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A file for each maze.
    Files,
    Lines,
    Arrays,
}

/// One `-o`.
pub(super) struct Target<'a> {
    pattern: &'a Path,
    kind: Kind,
    /// The files that hold many mazes: one for each split, or one for all.
    files: Vec<PathBuf>,
    /// An index is padded to this many digits, so that names sort.
    digits: usize,
    settings: &'a Settings,
    size: Size,
}

/// Some mazes, encoded for each file of one target.
pub(super) struct Parcel(Vec<(Vec<u8>, npz::Rows)>);

/// The open files of one target.
pub(super) struct Sink(Vec<(Output, Option<npz::Arrays>)>);

impl<'a> Target<'a> {
    pub fn all(settings: &'a Settings, size: Size, count: u64, split: Option<&Split>) -> Result<Vec<Self>> {
        let stdout = settings.outputs.is_empty().then_some(Path::new("-"));
        let patterns = settings.outputs.iter().map(PathBuf::as_path).chain(stdout);
        patterns.map(|pattern| Self::new(pattern, settings, size, count, split)).collect()
    }

    fn new(
        pattern: &'a Path,
        settings: &'a Settings,
        size: Size,
        count: u64,
        split: Option<&Split>,
    ) -> Result<Self> {
        let has = |blank| pattern.to_string_lossy().contains(blank);
        let refuse = |message| Err(Error::refused(format!("{}: {message}", output::describe(pattern))));
        let known = filled(pattern, &[("{index}", ""), ("{seed}", ""), ("{split}", "")]);
        if known.to_string_lossy().split_once('{').is_some_and(|(_, rest)| rest.contains('}')) {
            return refuse("only {index}, {seed} and {split} can be filled in; write the rest out");
        }
        let extension = pattern.extension().unwrap_or_default().to_ascii_lowercase();
        let is_json = settings.format.map(|format| format.to_string() == "json");
        let kind = match extension.to_str() {
            _ if has("{index}") || has("{seed}") => Kind::Files,
            _ if is_json == Some(false) => {
                return refuse("`--format` is for a file for each maze; put {index} or {seed} in the name");
            }
            Some("npz") => Kind::Arrays,
            Some("jsonl" | "ndjson") => Kind::Lines,
            _ if is_json.unwrap_or(output::is_stream(pattern) && !pattern.is_dir()) => Kind::Lines,
            _ => {
                return refuse(
                    "many mazes need a .jsonl or .npz file, or a name with {index} or {seed} in it",
                );
            }
        };
        let files = match (split, has("{split}")) {
            (None, true) => return refuse("{split} needs `--split`, such as `--split train=0.9,test=0.1`"),
            (Some(_), false) if kind != Kind::Lines => {
                return refuse("put {split} in the name, to keep the splits apart");
            }
            _ if kind == Kind::Files => Vec::new(),
            (Some(split), true) => split.names().map(|name| filled(pattern, &[("{split}", name)])).collect(),
            _ => vec![pattern.into()],
        };
        Ok(Self { pattern, kind, files, digits: (count - 1).to_string().len(), settings, size })
    }

    /// Refuses targets that can't be written, or that would overwrite each other or an input.
    /// Returns what to warn of.
    pub fn claim_all(targets: &[Self], indexes: &Range<u64>, split: Option<&Split>) -> Result<Vec<String>> {
        let Some(Self { settings, digits, .. }) = targets.first() else { return Ok(Vec::new()) };
        let (mut claims, mut warnings) = (Claims::new(&settings.inputs()), Vec::new());
        targets.iter().flat_map(|target| &target.files).try_for_each(|file| claims.add(file))?;

        // There may be billions of names. Two stand for them all, with any that another file spells.
        let spelled = |path: &Path| {
            let numbers = path.as_os_str().as_encoded_bytes().windows(*digits);
            numbers.filter_map(|number| str::from_utf8(number).ok()?.parse().ok()).collect::<Vec<u64>>()
        };
        let named = targets
            .iter()
            .map(|target| target.pattern)
            .chain(settings.inputs().into_iter().map(|(path, _)| path));
        let samples: BTreeSet<_> =
            indexes.clone().take(2).chain(claims.files().chain(named).flat_map(spelled)).collect();
        for target in targets.iter().filter(|target| target.is_per_maze()) {
            for name in split.map_or(vec![""], |split| split.names().collect()) {
                for &index in samples.iter().filter(|index| indexes.contains(index)) {
                    // No maze has this seed, so it spells no other name.
                    target.destination(index, !index, name)?.claim(&mut claims)?;
                }
            }
            let as_typed = Destination::new(target.pattern, target.size, settings)?;
            warnings.extend(as_typed.warnings(settings));
        }
        Ok(warnings)
    }

    pub fn describe(&self) -> String {
        output::describe(self.pattern)
    }

    pub fn is_per_maze(&self) -> bool {
        self.kind == Kind::Files
    }

    /// A warning if the folder of a file for each maze has files of that type from an earlier run.
    pub fn leftovers(&self, split: Option<&Split>) -> Option<String> {
        let names = split.into_iter().flat_map(Split::names).chain([""]);
        let mut folders = names
            .map(|name| Path::new(".").join(filled(self.pattern, &[("{split}", name)])).with_file_name(""));
        let is_alike = |file: PathBuf| {
            file.extension() == self.pattern.extension()
                && file.file_stem().is_some_and(|stem| stem.as_encoded_bytes().iter().any(u8::is_ascii_digit))
        };
        let has_some = |folder: PathBuf| {
            folder.read_dir().into_iter().flatten().flatten().any(|entry| is_alike(entry.path()))
        };
        (self.is_per_maze() && folders.any(has_some)).then(|| {
            format!(
                "{}: such files exist already, and those that \
                 this run doesn't replace stay among the new ones",
                self.describe()
            )
        })
    }

    pub fn open(&self) -> Result<Sink> {
        let open = |file: &PathBuf| {
            let output = Output::create(file)?;
            let folder = output.scratch_folder();
            let arrays = (self.kind == Kind::Arrays).then(|| npz::Arrays::new(self.size, &folder));
            Ok((output, arrays.transpose().map_err(|error| output::failed(file, error))?))
        };
        self.files.iter().map(open).collect::<Result<_>>().map(Sink)
    }

    pub fn parcel(&self) -> Parcel {
        Parcel(self.files.iter().map(|_| Default::default()).collect())
    }

    /// Adds a maze to `parcel`, or writes its own file at once.
    pub fn pack(
        &self,
        index: u64,
        maze: &Maze,
        split: Option<(usize, &str)>,
        parcel: &mut Parcel,
    ) -> Result<()> {
        let (number, name) = split.unzip();
        let file = number.filter(|_| self.files.len() > 1).unwrap_or(0);
        let packed = match self.kind {
            Kind::Lines => json::append(maze, Some((index, name)), &mut parcel.0[file].0),
            Kind::Arrays => parcel.0[file].1.push(maze),
            Kind::Files => return self.write_file(index, maze, name.unwrap_or_default()),
        };
        packed.map_err(|error| output::failed(self.pattern, error))
    }

    fn destination(&self, index: u64, seed: u64, split: &str) -> Result<Destination> {
        let (index, seed) = (format!("{index:00$}", self.digits), seed.to_string());
        let path = filled(self.pattern, &[("{index}", &index), ("{seed}", &seed), ("{split}", split)]);
        Destination::new(&path, self.size, self.settings)
    }

    fn write_file(&self, index: u64, maze: &Maze, split: &str) -> Result<()> {
        let destination = self.destination(index, maze.seed().unwrap_or_default(), split)?;
        destination.spare_inputs(&Claims::new(&self.settings.inputs()))?;
        output::commit(destination.write(maze, self.settings)?).map(drop)
    }
}

/// Works on bytes, as a path need not be UTF-8.
fn filled(pattern: &Path, blanks: &[(&str, &str)]) -> PathBuf {
    let (mut rest, mut path) = (pattern.as_os_str().as_encoded_bytes(), Vec::new());
    while !rest.is_empty() {
        let found = blanks.iter().find(|(blank, _)| rest.starts_with(blank.as_bytes()));
        let (used, text) = found.map_or((1, &rest[..1]), |(blank, text)| (blank.len(), text.as_bytes()));
        path.extend_from_slice(text);
        rest = &rest[used..];
    }
    OsString::from_vec(path).into()
}

impl Sink {
    pub fn append(&mut self, parcel: &Parcel) -> Result<()> {
        self.0.iter_mut().zip(&parcel.0).try_for_each(|((output, arrays), (lines, rows))| {
            output.append(|out: &mut dyn io::Write| {
                arrays.as_mut().map_or_else(|| out.write_all(lines), |arrays| arrays.append(rows))
            })
        })
    }

    /// Whether all that it is given goes into a closed pipe.
    pub fn is_closed(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|(output, _)| output.is_closed())
    }

    /// Completes every file before any of them replaces an earlier one.
    pub fn finish(sinks: Vec<Self>) -> Result<()> {
        let complete = |(mut output, arrays): (Output, Option<npz::Arrays>)| {
            arrays.map_or(Ok(()), |arrays| output.append_seeking(|file| arrays.write(file))).map(|()| output)
        };
        let outputs: Vec<_> =
            sinks.into_iter().flat_map(|sink| sink.0).map(complete).collect::<Result<_>>()?;
        output::commit(outputs).map(drop)
    }
}
