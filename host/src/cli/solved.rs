//! Shows or writes a solved maze, as the user's own text or picture where that can be.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::styling::{AnsiColor, Style};
use mazehost_core::config::Settings;
use mazehost_core::read::{InputFormat, Reader, Traced};
use mazehost_core::text::printable;
use mazehost_core::write::files::{self, Claims, Destinations};
use mazehost_core::{AnyMaze, Format, Notice, Result, Side};

use super::console;
use crate::colours::ColourSupport;

/// The file that is being solved.
pub(super) struct OriginalFile<'a> {
    pub file: &'a Path,
    pub bytes: &'a [u8],
    pub format: InputFormat,
    pub reader: Reader,
}

/// What `solve -o` writes.
pub(super) enum SolvedOutput {
    /// A copy of the original file, with the path drawn into it.
    Copy(PathBuf),
    /// The maze in another format, as `convert --solution` would write it.
    Converted(Box<Destinations>),
}

impl SolvedOutput {
    /// What a user should know of how it will be written.
    pub fn notices(&self, maze: &AnyMaze) -> Vec<Notice> {
        match self {
            Self::Copy(_) => Vec::new(),
            Self::Converted(destinations) => [destinations.notices(), destinations.notices_of(maze)].concat(),
        }
    }

    /// Its size and its narrowest corridor, if it is a model, a cut or a 3D level.
    pub fn dimensions(&self, maze: &AnyMaze) -> Vec<Notice> {
        match self {
            Self::Copy(_) => Vec::new(),
            Self::Converted(destinations) => destinations.dimensions_of(maze),
        }
    }
}

impl OriginalFile<'_> {
    fn is_text_of_tiles(&self) -> bool {
        matches!(self.format, InputFormat::Tiles | InputFormat::Blocks)
    }

    /// Decides what to write to `path`. That is a copy of the original if the name asks for the original's
    /// kind of file, or if the original is a text of tiles and the name asks for no format at all.
    pub fn output(&self, path: &Path, maze: &AnyMaze, settings: &Settings) -> Result<SolvedOutput> {
        let mut options = settings.save_options();
        options.inputs.push((self.file.into(), "the maze being solved"));
        options.style.solution = true;
        let extension = path.extension().map(std::ffi::OsStr::to_ascii_lowercase);
        let has_same_extension = extension == self.file.extension().map(std::ffi::OsStr::to_ascii_lowercase);
        let format = Format::for_path(path).ok();
        // A name that asks for no format gets hex.
        let names_no_format =
            format == Some(Format::HEX) && extension.is_none_or(|extension| extension != "hex");
        let is_picture = self.format == InputFormat::Picture;
        let copies_text = self.is_text_of_tiles() && (names_no_format || has_same_extension);
        let copies_picture = is_picture && format == Some(Format::PNG);
        if copies_text || copies_picture {
            Claims::new(&options.inputs).add(path)?;
            return Ok(SolvedOutput::Copy(path.into()));
        }
        // Someone who has a drawing wants to see the way, which hex would not show.
        if names_no_format && (is_picture || self.format == InputFormat::Drawing) {
            options.format = Some(if maze.is_tile_map() { "blocks" } else { "ascii" }.parse()?);
        }
        let destinations = Destinations::new(&[path.into()], maze.tiling(), &options)?;
        Ok(SolvedOutput::Converted(Box::new(destinations)))
    }

    /// Returns the names of what was written.
    pub fn write(&self, output: &SolvedOutput, maze: &AnyMaze, path: Option<&[Side]>) -> Result<Vec<String>> {
        let file = match output {
            SolvedOutput::Converted(destinations) => return destinations.write(maze),
            SolvedOutput::Copy(file) => file,
        };
        let traced = self.reader.trace(self.bytes, maze, path)?;
        let bytes = traced.as_ref().map_or(self.bytes, Traced::as_bytes);
        Ok(files::save(file, |out| out.write_all(bytes))?.into_iter().collect())
    }

    /// Prints the user's own text with `path` in it, if it is a text of tiles that fits the terminal. Returns
    /// whether it did.
    pub fn show(&self, maze: &AnyMaze, path: Option<&[Side]>) -> Result<bool> {
        let Some(terminal) = console::terminal().filter(|_| self.is_text_of_tiles()) else {
            return Ok(false);
        };
        let (columns, lines) = console::size_of_terminal(&terminal);
        // A drawing taller than the window can be scrolled; a wider one would be garbled.
        if maze.size().width > columns || maze.size().height > 8 * lines {
            return Ok(false);
        }
        let Some(Traced::Text { text, marks }) = self.reader.trace(self.bytes, maze, path)? else {
            return Ok(false);
        };
        if text.lines().any(|line| line.trim_end().chars().count() > columns) {
            return Ok(false);
        }
        let style = if ColourSupport::detect() == ColourSupport::None {
            Style::new()
        } else {
            AnsiColor::Yellow.on_default().bold()
        };
        let safe = |text: &str| {
            text.split('\n')
                .map(|line| printable(&line.replace('\r', "").replace('\t', " ")))
                .collect::<Vec<_>>()
                .join("\n")
        };
        console::with_stdout(|out| {
            let mut done = 0;
            for mark in marks {
                write!(out, "{}{style}{}{style:#}", safe(&text[done..mark.start]), &text[mark.clone()])?;
                done = mark.end;
            }
            writeln!(out, "{}", safe(text[done..].trim_end()))
        })?;
        Ok(true)
    }
}
