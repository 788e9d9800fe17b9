//! One output of a data set: a file of many mazes, one for each split, or one for each maze.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::{Claims, Output, SaveOptions, commit, describe, failed, is_stream, npz};
use crate::formats::OutputFormat;
use crate::generate::{Dataset, Mix, Record, Split};
use crate::key;
use crate::maze::{AnyMaze, Tiling};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};
use crate::write::json;
use crate::write::learning::Arrays;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A file for each maze.
    Files,
    Lines,
    Arrays,
}

pub(super) struct Target<'a> {
    pub pattern: &'a Path,
    kind: Kind,
    /// The files that hold many mazes: one for each split, or one for all.
    pub files: Vec<PathBuf>,
    /// An index is padded to this many digits, so that names sort.
    pub digits: usize,
    split: Option<&'a Split>,
    options: &'a SaveOptions,
    /// With no mazes in it.
    layout: Arrays,
}

/// Some mazes, encoded for each file of one target.
pub(super) struct Encoded(Vec<(Vec<u8>, Arrays)>);

/// The open files of one target.
pub(super) struct OpenFiles(Vec<(Output, Option<npz::Spools>)>);

/// Whether `pattern` gives each maze a file of its own.
pub(super) fn names_each_maze(pattern: &Path) -> bool {
    ["{index}", "{seed}"].iter().any(|blank| pattern.to_string_lossy().contains(blank))
}

impl<'a> Target<'a> {
    pub fn new(pattern: &'a Path, dataset: &'a Dataset, mix: &Mix, options: &'a SaveOptions) -> Result<Self> {
        let split = dataset.split.as_ref();
        let has = |blank| pattern.to_string_lossy().contains(blank);
        let refuse = |message: &str| Err(Problem::bad_value(message).context(describe(pattern)).into());
        let known = filled(pattern, &[("{index}", ""), ("{seed}", ""), ("{split}", "")]);
        if known.to_string_lossy().split_once('{').is_some_and(|(_, rest)| rest.contains('}')) {
            return refuse("only {index}, {seed} and {split} can be filled in; write the rest out");
        }
        let extension = pattern.extension().unwrap_or_default().to_ascii_lowercase();
        let is_json = options.format.map(|format| format.0 == OutputFormat::Json);
        let kind = match extension.to_str() {
            _ if names_each_maze(pattern) => Kind::Files,
            _ if is_json == Some(false) => {
                return refuse("a format is for a file for each maze; put {index} or {seed} in the name");
            }
            Some("npz") if !mix.tilings().all(Tiling::is_square) => {
                return refuse("an .npz file holds only the square grid; name a .jsonl file");
            }
            Some("npz") => Kind::Arrays,
            Some("jsonl" | "ndjson") => Kind::Lines,
            _ if is_json.unwrap_or(is_stream(pattern) && !pattern.is_dir()) => Kind::Lines,
            _ => {
                return refuse(
                    "many mazes need a .jsonl or .npz file, or a name with {index} or {seed} in it",
                );
            }
        };
        let files = match (split, has("{split}")) {
            (None, true) => {
                let problem = Problem::bad_value("{split} needs a split").context(describe(pattern));
                return Err(problem.remedy(Remedy::set(key::SPLIT, "train=0.9,test=0.1")).into());
            }
            (Some(_), false) if kind != Kind::Lines => {
                return refuse("put {split} in the name, to keep the splits apart");
            }
            _ if kind == Kind::Files => Vec::new(),
            (Some(split), true) => split.names().map(|name| filled(pattern, &[("{split}", name)])).collect(),
            _ => vec![pattern.into()],
        };
        Ok(Self {
            pattern,
            kind,
            files,
            digits: dataset.count.saturating_sub(1).to_string().len(),
            split,
            options,
            layout: Arrays::for_mix(mix),
        })
    }

    pub fn describe(&self) -> String {
        describe(self.pattern)
    }

    pub fn is_per_maze(&self) -> bool {
        self.kind == Kind::Files
    }

    /// A warning if the folder of a file for each maze has files of that type from an earlier run.
    pub fn leftovers(&self) -> Option<Notice> {
        let names = self.split.into_iter().flat_map(Split::names).chain([""]);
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
            Notice::new(
                NoticeKind::Output,
                format!(
                    "{}: such files exist already, and those that \
                 this run doesn't replace stay among the new ones",
                    self.describe()
                ),
            )
        })
    }

    pub fn open(&self) -> Result<OpenFiles> {
        let open = |file: &PathBuf| {
            let output = Output::create(file)?;
            let folder = output.scratch_folder();
            let arrays = (self.kind == Kind::Arrays).then(|| npz::Spools::new(&self.layout, &folder));
            Ok((output, arrays.transpose().map_err(|error| failed(file, error))?))
        };
        self.files.iter().map(open).collect::<Result<_>>().map(OpenFiles)
    }

    pub fn nothing_yet(&self) -> Encoded {
        Encoded(self.files.iter().map(|_| (Vec::new(), self.layout.clone())).collect())
    }

    /// Adds a maze to `encoded`, or writes its own file at once.
    pub fn encode(&self, Record { index, split, maze }: &Record, encoded: &mut Encoded) -> Result<()> {
        let name = self.split.zip(*split).and_then(|(split, number)| split.names().nth(number));
        let file = split.filter(|_| self.files.len() > 1).unwrap_or(0);
        let added = match self.kind {
            Kind::Lines => json::append(maze, Some((*index, name)), &mut encoded.0[file].0),
            Kind::Arrays => {
                encoded.0[file].1.push(maze.as_square().expect("the grid was vetted"));
                Ok(())
            }
            Kind::Files => return self.write_file(*index, maze, name.unwrap_or_default()),
        };
        added.map_err(|error| failed(self.pattern, error))
    }

    pub fn destination(&self, index: u64, seed: u64, split: &str, tiling: Tiling) -> Result<Destination> {
        let index = format!("{index:00$}", self.digits);
        let seed = seed.to_string();
        let path = filled(self.pattern, &[("{index}", &index), ("{seed}", &seed), ("{split}", split)]);
        Destination::new(&path, tiling, self.options)
    }

    fn write_file(&self, index: u64, maze: &AnyMaze, split: &str) -> Result<()> {
        let destination = self.destination(index, maze.seed().unwrap_or_default(), split, maze.tiling())?;
        destination.spare_inputs(&Claims::new(&self.options.inputs))?;
        commit(destination.write(maze, &self.options.style)?).map(drop)
    }
}

/// Works on bytes, as a path need not be UTF-8.
fn filled(pattern: &Path, blanks: &[(&str, &str)]) -> PathBuf {
    let mut rest = pattern.as_os_str().as_encoded_bytes();
    let mut path = Vec::new();
    while !rest.is_empty() {
        let found = blanks.iter().find(|(blank, _)| rest.starts_with(blank.as_bytes()));
        let (used, text) = found.map_or((1, &rest[..1]), |(blank, text)| (blank.len(), text.as_bytes()));
        path.extend_from_slice(text);
        rest = &rest[used..];
    }
    // SAFETY: only whole runs of ASCII were replaced, and by UTF-8.
    unsafe { OsString::from_encoded_bytes_unchecked(path) }.into()
}

impl OpenFiles {
    pub fn append(&mut self, encoded: &Encoded) -> Result<()> {
        self.0.iter_mut().zip(&encoded.0).try_for_each(|((output, arrays), (lines, rows))| {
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
    pub fn finish(all: Vec<Self>) -> Result<()> {
        let complete = |(mut output, arrays): (Output, Option<npz::Spools>)| {
            arrays.map_or(Ok(()), |arrays| output.append_seeking(|file| arrays.write(file))).map(|()| output)
        };
        let outputs: Vec<_> = all.into_iter().flat_map(|open| open.0).map(complete).collect::<Result<_>>()?;
        commit(outputs).map(drop)
    }
}
