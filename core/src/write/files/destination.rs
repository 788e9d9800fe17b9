//! Where one maze is written, and in which formats.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::companion::CompanionFile;
use super::{Claims, OpenOutput, commit, describe, is_stdout, is_stream, refuse_terminal};
use crate::draw::Style;
use crate::key;
use crate::maze::{AnyMaze, Tiling};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};
use crate::text::distinct;
use crate::write::format::Format;
use crate::write::losses::lost_contents;
use crate::write::reports::{closed_doors, closed_gaps, dimensions, own_ends_of_window};
use crate::write::subject::Subject;
use crate::write::unused::unused_settings;

/// How mazes are saved.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SaveOptions {
    /// `None` goes by each file's extension.
    pub format: Option<Format>,
    /// Whether `format` gives way to an extension that names one.
    pub extension_wins: bool,
    /// How pictures look.
    pub style: Style,
    /// Files that must not be overwritten, each with its role, such as "the config".
    pub inputs: Vec<(PathBuf, &'static str)>,
}

/// One output of one maze: a path, and the format to write there.
pub(super) struct Destination {
    pub path: PathBuf,
    pub format: Format,
    /// Whether it is hex only because nothing names a format, though the path has an extension.
    has_unknown_extension: bool,
    /// The file that goes with it, if its format has one and that has a place to go.
    companion: Option<CompanionFile>,
}

impl Destination {
    /// Checks all that can be checked before there is a maze, short of claiming its files.
    pub fn new(path: &Path, tiling: Tiling, options: &SaveOptions) -> Result<Self> {
        let format = format_for(path, tiling, options)?;
        format.vet(tiling, &options.style)?;
        if format.is_binary() {
            refuse_terminal(path, format)?;
        }
        let has_unknown_extension = options.format.is_none() && has_unknown_extension(path);
        let companion = CompanionFile::of(path, &name_of(path, format), format, &options.style)?;
        Ok(Self { path: path.into(), format, has_unknown_extension, companion })
    }

    pub fn claim(&self, claims: &mut Claims) -> Result<()> {
        if let Some(companion) = &self.companion {
            companion.claim(claims)?;
        }
        claims.add(&self.path)
    }

    /// Refuses to overwrite an input. It is the part of [`claim`](Self::claim) that is cheap enough for each
    /// of a great many files.
    pub fn refuse_inputs(&self, claims: &Claims) -> Result<()> {
        let mut paths = self.new_companion().map(|companion| &companion.path).into_iter().chain([&self.path]);
        paths.try_for_each(|path| claims.refuse_input(path))
    }

    /// What a user should know of how the output will be written.
    pub fn notices(&self, style: &Style) -> Vec<Notice> {
        let Self { path, format, .. } = self;
        let mut notices = Vec::new();
        let notice = |message| Notice::new(NoticeKind::Output, message);
        if let Some(companion) = &self.companion {
            notices.extend(companion.notice());
        } else if let Some(companion) = format.writer().companion {
            let name = (companion.name)(&name_of(path, *format));
            let message = format!("{name} is left out, as it can only go beside a file");
            notices.push(notice(message).remedy(Remedy::set(key::OUTPUT_FILE, "FILE")));
        }
        if Format::implied_by(path).is_some_and(|implied| implied != Ok(*format)) {
            let message = format!("{} is written as {format}, since `format` says so", path.display());
            notices.push(notice(message));
        }
        if self.has_unknown_extension && !is_stream(path) {
            notices.push(hex_for_extension(path));
        }
        if style.handout && format.is_animated() {
            let message = format!("{} shows the solution, as an animation is no handout", describe(path));
            notices.push(notice(message));
        }
        if let Some(reason) = format.facts().omits_solution.filter(|_| style.solution) {
            notices.push(notice(format!("{format} is written without the solution, {reason}")));
        }
        notices.extend(closed_doors(format.0, style));
        notices
    }

    /// What a user should know of how the output shows `maze`.
    pub fn notices_of(&self, maze: &AnyMaze, style: &Style) -> Vec<Notice> {
        let mut notices = lost_contents(self.format.0, maze, style.making.cut);
        notices.extend((self.format.writer().notices)(maze, style));
        notices.extend(closed_gaps(self.format.0, maze, style));
        notices.extend(own_ends_of_window(self.format.0, maze, style));
        notices
    }

    /// The companion, unless a file of the user's is in its place.
    fn new_companion(&self) -> Option<&CompanionFile> {
        self.companion.as_ref().filter(|companion| !companion.is_kept)
    }

    /// Writes the files, which have yet to be committed. A companion is left out if it is among those that are
    /// `written`, and is added to them if not.
    pub fn write(
        &self,
        maze: &AnyMaze,
        style: &Style,
        written: &mut HashSet<PathBuf>,
    ) -> Result<Vec<OpenOutput>> {
        let name = &name_of(&self.path, self.format);
        let tileset = self.companion.as_ref().and_then(|companion| companion.reference.as_deref());
        let subject = Subject { maze, style, name, tileset };
        let mut outputs = Vec::new();
        if let Some(companion) =
            self.new_companion().filter(|companion| written.insert(companion.place.clone()))
        {
            outputs.push(OpenOutput::with(&companion.path, |out| (companion.write)(subject, out))?);
        }
        outputs.push(OpenOutput::with(&self.path, |out| (self.format.writer().write)(subject, out))?);
        Ok(outputs)
    }
}

/// The name of an output without its folder, for a companion to go by.
fn name_of(path: &Path, format: Format) -> String {
    let name = path.file_name().filter(|_| !is_stdout(path));
    name.map_or_else(|| format!("maze.{format}"), |name| name.to_string_lossy().into_owned())
}

/// Whether `path` has an extension that names no format, and is not the `.txt` that hex usually has.
fn has_unknown_extension(path: &Path) -> bool {
    let is_telling = |extension: &OsStr| !extension.is_empty() && !extension.eq_ignore_ascii_case("txt");
    path.extension().is_some_and(is_telling) && Format::implied_by(path).is_none()
}

/// The notice for a file that is hex only because its extension doesn't choose a format.
fn hex_for_extension(path: &Path) -> Notice {
    let notice = |reason| {
        Notice::new(NoticeKind::Output, format!("{} is written as hex, since {reason}", path.display()))
    };
    match path.extension().and_then(OsStr::to_str).map(Format::named) {
        Some(Ok(format)) => notice(format!("its extension alone doesn't choose {format}"))
            .remedy(Remedy::set(key::FORMAT, format.to_string())),
        _ => notice("its extension names no format that is written".into())
            .remedy("use .txt for hex, or another format's extension, such as .json or .png"),
    }
}

/// The format that `options` ask for, or else the one that suits `path`.
pub(super) fn format_for(path: &Path, tiling: Tiling, options: &SaveOptions) -> Result<Format, Problem> {
    let extension_names_format = Format::implied_by(path).is_some();
    if let Some(chosen) = options.format
        && !(options.extension_wins && extension_names_format)
    {
        return Ok(chosen);
    }
    // Hex holds only squares, so the other grids go to a stream as JSON.
    if !extension_names_format && !Format::HEX.holds(tiling) && is_stream(path) {
        return Ok(Format::JSON);
    }
    Format::for_path(path)
}

/// The outputs of one maze. They are checked before it is made, and written all or none.
pub struct Destinations {
    pub(super) all: Vec<Destination>,
    pub(super) style: Style,
}

impl Destinations {
    /// Checks the outputs, before the maze is made. With no `paths`, it goes to stdout.
    ///
    /// # Errors
    ///
    /// If an output could not be written, is past its format's limits, or clashes with another file.
    pub fn new(paths: &[PathBuf], tiling: Tiling, options: &SaveOptions) -> Result<Self> {
        let paths = if paths.is_empty() { &["-".into()][..] } else { paths };
        let all: Vec<_> =
            paths.iter().map(|path| Destination::new(path, tiling, options)).collect::<Result<_>>()?;
        let mut claims = Claims::new(&options.inputs);
        all.iter().try_for_each(|destination| destination.claim(&mut claims))?;
        Ok(Self { all, style: options.style.clone() })
    }

    /// What a user should know of how they will be written.
    pub fn notices(&self) -> Vec<Notice> {
        let unused = unused_settings(&self.style, self.formats());
        distinct(self.all.iter().flat_map(|destination| destination.notices(&self.style)).chain(unused))
    }

    /// What a user should know of how they will show `maze`.
    pub fn notices_of(&self, maze: &AnyMaze) -> Vec<Notice> {
        let of_each = self.all.iter().flat_map(|destination| destination.notices_of(maze, &self.style));
        distinct(self.style.missing_doors(maze).into_iter().chain(of_each))
    }

    /// The size and the narrowest corridor of each model, cut and 3D level of `maze`. They are no warnings.
    pub fn dimensions_of(&self, maze: &AnyMaze) -> Vec<Notice> {
        distinct(self.formats().filter_map(|format| dimensions(format.0, maze, &self.style)))
    }

    /// The format of each.
    pub fn formats(&self) -> impl Iterator<Item = Format> {
        self.all.iter().map(|destination| destination.format)
    }

    /// Whether one of them is stdout.
    pub fn includes_stdout(&self) -> bool {
        self.all.iter().any(|destination| is_stdout(&destination.path))
    }

    /// Writes `maze` to each, and returns the names of those that got all of it.
    ///
    /// # Errors
    ///
    /// If one fails. No file changes then.
    pub fn write(&self, maze: &AnyMaze) -> Result<Vec<String>> {
        let mut companions = HashSet::new();
        let mut outputs = Vec::new();
        for destination in &self.all {
            outputs.extend(destination.write(maze, &self.style, &mut companions)?);
        }
        commit(outputs)
    }
}

impl AnyMaze {
    /// Writes a file in the format of its extension, with any file that goes beside it. An unknown extension
    /// gets hex, which [`Destinations::notices`] would tell of.
    ///
    /// # Errors
    ///
    /// If it can't be written. An earlier file then stays as it was.
    pub fn save(&self, path: impl AsRef<Path>, style: &Style) -> Result<()> {
        let options = SaveOptions { style: style.clone(), ..SaveOptions::default() };
        Destinations::new(&[path.as_ref().into()], self.tiling(), &options)?.write(self).map(drop)
    }
}
