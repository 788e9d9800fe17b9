//! One output of a data set: a file of many mazes, one for each split, or one for each maze.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::destination::{Destination, format_for};
use super::{Claims, OpenOutput, SaveOptions, commit, describe, failed, is_stream, npz};
use crate::generate::{Dataset, Mix, Record, Split};
use crate::key;
use crate::maze::{AnyMaze, Tiling};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};
use crate::write::format::Format;
use crate::write::json::{self, DatasetPlace};
use crate::write::learning::Arrays;
use crate::write::losses::lost_contents;
use crate::write::reports::dimensions;

/// How a target stores its mazes.
#[derive(Clone, Copy, PartialEq)]
enum Storage {
    FilePerMaze,
    JsonLines,
    Npz,
}

/// One output of a data set, as a user named it. It may stand for many files.
pub(super) struct DatasetTarget<'a> {
    /// The name, with any `{index}`, `{seed}` and `{split}` still in it.
    pub pattern: &'a Path,
    storage: Storage,
    /// The files that hold many mazes: one for each split, or one for all.
    pub files: Vec<PathBuf>,
    /// An index is padded to this many digits, so that names sort.
    pub digits: usize,
    split: Option<&'a Split>,
    options: &'a SaveOptions,
    /// Arrays with no mazes in them, which give the names, types and shapes in an `.npz`.
    layout: Arrays,
}

/// Some mazes, encoded for each file of one target.
pub(super) struct EncodedMazes {
    for_files: Vec<EncodedForFile>,
}

/// What is to be added to one file. Only the field that suits its [`Storage`] is filled.
struct EncodedForFile {
    lines: Vec<u8>,
    arrays: Arrays,
}

/// The open files of one target.
pub(super) struct OpenFiles {
    files: Vec<OpenFile>,
}

struct OpenFile {
    output: OpenOutput,
    /// Where the arrays of an `.npz` wait until the end.
    spools: Option<npz::Spools>,
}

/// Whether `pattern` gives each maze a file of its own.
pub(super) fn names_each_maze(pattern: &Path) -> bool {
    ["{index}", "{seed}"].iter().any(|blank| pattern.to_string_lossy().contains(blank))
}

/// Whether `path` has something in braces.
pub(super) fn has_blank(path: &Path) -> bool {
    path.to_string_lossy().split_once('{').is_some_and(|(_, rest)| rest.contains('}'))
}

impl Storage {
    /// The storage that `pattern` asks for, or why it won't do.
    fn of(pattern: &Path, mix: &Mix, options: &SaveOptions) -> Result<Self, &'static str> {
        if names_each_maze(pattern) {
            return Ok(Self::FilePerMaze);
        }
        if options.format.is_some_and(|format| format != Format::JSON) {
            return Err("a format is for a file for each maze; put {index} or {seed} in the name");
        }
        let extension = pattern.extension().unwrap_or_default().to_ascii_lowercase();
        if extension == "npz" {
            if !mix.tilings().all(Tiling::is_square) {
                return Err("an .npz file holds only the square grid; name a .jsonl file");
            }
            return Ok(Self::Npz);
        }
        let asks_for_json = extension == "jsonl" || extension == "ndjson" || options.format.is_some();
        if asks_for_json || (is_stream(pattern) && !pattern.is_dir()) {
            return Ok(Self::JsonLines);
        }
        Err("many mazes need a .jsonl or .npz file, or a name with {index} or {seed} in it")
    }
}

impl<'a> DatasetTarget<'a> {
    pub fn new(pattern: &'a Path, dataset: &'a Dataset, mix: &Mix, options: &'a SaveOptions) -> Result<Self> {
        let refusal = |message: &str| Problem::bad_value(message).context(describe(pattern));
        let without_blanks = filled(pattern, &[("{index}", ""), ("{seed}", ""), ("{split}", "")]);
        if has_blank(&without_blanks) {
            return Err(
                refusal("only {index}, {seed} and {split} can be filled in; write the rest out").into()
            );
        }
        let storage = Storage::of(pattern, mix, options).map_err(refusal)?;

        let split = dataset.split.as_ref();
        let names_split = pattern.to_string_lossy().contains("{split}");
        if names_split && split.is_none() {
            let problem = refusal("{split} needs a split");
            return Err(problem.remedy(Remedy::set(key::SPLIT, "train=0.9,test=0.1")).into());
        }
        // A line of JSON says which split it is in, so those alone can share a file.
        if !names_split && split.is_some() && storage != Storage::JsonLines {
            return Err(refusal("put {split} in the name, to keep the splits apart").into());
        }
        let files = if storage == Storage::FilePerMaze {
            Vec::new()
        } else if names_split && let Some(split) = split {
            split.names().map(|name| filled(pattern, &[("{split}", name)])).collect()
        } else {
            vec![pattern.into()]
        };
        Ok(Self {
            pattern,
            storage,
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
        self.storage == Storage::FilePerMaze
    }

    /// Whether it is a file of JSON lines.
    pub fn is_json_lines(&self) -> bool {
        self.storage == Storage::JsonLines
    }

    /// A warning if a handout is asked for, and this target can't be one.
    pub fn given_away(&self) -> Option<Notice> {
        let (given, remedy) = if self.storage == Storage::Npz {
            ("has the solutions and the seeds", "hand out a .jsonl file")
        } else if self.pattern.to_string_lossy().contains("{seed}") {
            ("has each seed in a file's name", "use {index}")
        } else {
            return None;
        };
        let message = format!("{} {given}, and so is no handout", self.describe());
        self.options.style.handout.then(|| Notice::new(NoticeKind::Output, message).remedy(remedy))
    }

    /// A warning if `record` has something that this target has no place for, such as items.
    pub fn lost_contents(&self, Record { maze, .. }: &Record) -> Option<Notice> {
        match self.storage {
            Storage::JsonLines => None,
            Storage::Npz => {
                let what = match (maze.items(), maze.exits()) {
                    ([], [_]) if maze.lone_floor().next().is_some() => {
                        "floor tiles that have no floor beside them"
                    }
                    ([], [_]) => return None,
                    ([], _) => "all exits but the nearest",
                    _ => "items",
                };
                let message = format!("an .npz file has no place for {what}");
                Some(Notice::new(NoticeKind::Output, message).remedy("write a .jsonl file to keep them"))
            }
            Storage::FilePerMaze => {
                let format = self.format_of_each(maze)?;
                lost_contents(format.0, maze, self.options.style.making.cut).into_iter().next()
            }
        }
    }

    /// The size and the narrowest corridor of `maze`, if this target makes a model, a cut or a 3D level of it.
    pub fn dimensions(&self, maze: &AnyMaze) -> Option<Notice> {
        dimensions(self.format_of_each(maze)?.0, maze, &self.options.style)
    }

    /// What the format of this target has to say of `maze`.
    pub fn warnings(&self, maze: &AnyMaze) -> Vec<Notice> {
        self.format_of_each(maze)
            .map_or_else(Vec::new, |format| (format.writer().notices)(maze, &self.options.style))
    }

    /// The format of the file of `maze`, where each maze has its own.
    fn format_of_each(&self, maze: &AnyMaze) -> Option<Format> {
        self.is_per_maze().then(|| format_for(self.pattern, maze.tiling(), self.options).ok())?
    }

    /// A warning if the folder of a file for each maze has files of that type from an earlier run.
    pub fn leftovers(&self) -> Option<Notice> {
        if !self.is_per_maze() {
            return None;
        }
        let split_names = self.split.into_iter().flat_map(Split::names).chain([""]);
        let folder_of =
            |name| Path::new(".").join(filled(self.pattern, &[("{split}", name)])).with_file_name("");
        let is_alike = |file: PathBuf| {
            file.extension() == self.pattern.extension()
                && file.file_stem().is_some_and(|stem| stem.as_encoded_bytes().iter().any(u8::is_ascii_digit))
        };
        let has_some = |folder: PathBuf| {
            folder.read_dir().is_ok_and(|entries| entries.flatten().any(|entry| is_alike(entry.path())))
        };
        if !split_names.map(folder_of).any(has_some) {
            return None;
        }
        let message = format!(
            "{}: such files exist already, and those that this run doesn't replace stay among the new ones",
            self.describe()
        );
        Some(Notice::new(NoticeKind::Output, message))
    }

    pub fn open(&self) -> Result<OpenFiles> {
        let mut files = Vec::new();
        for path in &self.files {
            let output = OpenOutput::create(path)?;
            let spools = if self.storage == Storage::Npz {
                let spools = npz::Spools::new(&self.layout, &output.scratch_folder());
                Some(spools.map_err(|error| failed(path, error))?)
            } else {
                None
            };
            files.push(OpenFile { output, spools });
        }
        Ok(OpenFiles { files })
    }

    /// An encoding of no mazes, for [`encode`](Self::encode) to add to.
    pub fn empty_encoding(&self) -> EncodedMazes {
        let empty = |_| EncodedForFile { lines: Vec::new(), arrays: self.layout.clone() };
        EncodedMazes { for_files: self.files.iter().map(empty).collect() }
    }

    /// Adds a maze to `encoded`, or writes its own file at once.
    pub fn encode(&self, Record { index, split, maze }: &Record, encoded: &mut EncodedMazes) -> Result<()> {
        let split_name = self.split.zip(*split).and_then(|(split, number)| split.names().nth(number));
        let file = if self.files.len() > 1 { split.unwrap_or(0) } else { 0 };
        match self.storage {
            Storage::JsonLines => {
                let place = DatasetPlace { index: *index, split: split_name };
                let answers = self.options.style.answers();
                let appended = json::append(maze, Some(place), answers, &mut encoded.for_files[file].lines);
                appended.map_err(|error| failed(self.pattern, error))
            }
            Storage::Npz => {
                encoded.for_files[file].arrays.push(maze.as_square().expect("the grid was vetted"));
                Ok(())
            }
            Storage::FilePerMaze => self.write_file(*index, maze, split_name.unwrap_or_default()),
        }
    }

    /// The file of one maze, where each maze has its own.
    pub fn destination(&self, index: u64, seed: u64, split: &str, tiling: Tiling) -> Result<Destination> {
        let index = format!("{index:0digits$}", digits = self.digits);
        let seed = seed.to_string();
        let path = filled(self.pattern, &[("{index}", &index), ("{seed}", &seed), ("{split}", split)]);
        Destination::new(&path, tiling, self.options)
    }

    fn write_file(&self, index: u64, maze: &AnyMaze, split: &str) -> Result<()> {
        let destination = self.destination(index, maze.seed().unwrap_or_default(), split, maze.tiling())?;
        destination.refuse_inputs(&Claims::new(&self.options.inputs))?;
        commit(destination.write(maze, &self.options.style, &mut HashSet::new())?).map(drop)
    }
}

/// `pattern` with each of the `blanks` replaced by its text. It works on bytes, as a path need not be UTF-8.
fn filled(pattern: &Path, blanks: &[(&str, &str)]) -> PathBuf {
    let mut rest = pattern.as_os_str().as_encoded_bytes();
    let mut path = Vec::new();
    while !rest.is_empty() {
        if let Some((blank, text)) = blanks.iter().find(|(blank, _)| rest.starts_with(blank.as_bytes())) {
            path.extend_from_slice(text.as_bytes());
            rest = &rest[blank.len()..];
        } else {
            path.push(rest[0]);
            rest = &rest[1..];
        }
    }
    // SAFETY: the bytes are those of an `OsStr`, in which only whole ASCII blanks were replaced, by UTF-8.
    unsafe { OsString::from_encoded_bytes_unchecked(path) }.into()
}

impl OpenFiles {
    pub fn append(&mut self, encoded: &EncodedMazes) -> Result<()> {
        for (OpenFile { output, spools }, encoded) in self.files.iter_mut().zip(&encoded.for_files) {
            output.append(|out| match spools {
                Some(spools) => spools.append(&encoded.arrays),
                None => out.write_all(&encoded.lines),
            })?;
        }
        Ok(())
    }

    /// Whether all its files are pipes that their readers have closed.
    pub fn is_closed(&self) -> bool {
        !self.files.is_empty() && self.files.iter().all(|file| file.output.is_closed())
    }

    /// Completes every file before any of them replaces an earlier one.
    pub fn finish(all: Vec<Self>) -> Result<()> {
        let mut outputs = Vec::new();
        for OpenFile { mut output, spools } in all.into_iter().flat_map(|open| open.files) {
            if let Some(spools) = spools {
                output.append_seeking(|file| spools.write(file))?;
            }
            outputs.push(output);
        }
        commit(outputs).map(drop)
    }
}
