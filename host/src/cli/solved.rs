//! Shows or writes a solved maze, as the user's own text or picture where that can be.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::styling::{AnsiColor, Style};
use mazehost_core::config::Settings;
use mazehost_core::read::{InputFormat, Reader, Traced};
use mazehost_core::text::printable;
use mazehost_core::write::files::{self, Claims, Destinations};
use mazehost_core::{AnyMaze, Format, Result, Side};
use terminal_size::{Height, Width, terminal_size_of};

use super::console;
use crate::colours::Colours;

/// The file that is being solved.
pub(super) struct Original<'a> {
    pub file: &'a Path,
    pub bytes: &'a [u8],
    pub format: InputFormat,
    pub reader: Reader,
}

pub(super) enum Output {
    /// The file itself, with the path drawn into it.
    Copy(PathBuf),
    /// As `convert --solution` would write it.
    Converted(Box<Destinations>),
}

impl Original<'_> {
    fn is_text_of_tiles(&self) -> bool {
        matches!(self.format, InputFormat::Tiles | InputFormat::Blocks)
    }

    /// What `path` is to hold. A name with no format of its own, or with the file's, gets the file's kind.
    pub fn output(&self, path: &Path, maze: &AnyMaze, settings: &Settings) -> Result<Output> {
        let mut options = settings.save_options();
        options.inputs.push((self.file.into(), "the maze being solved"));
        options.style.solution = true;
        let extension = path.extension().map(std::ffi::OsStr::to_ascii_lowercase);
        let is_like_file = extension == self.file.extension().map(std::ffi::OsStr::to_ascii_lowercase);
        let named = Format::for_path(path).map(|format| format.to_string());
        let is_plain = named.as_deref() == Ok("hex") && extension.is_none_or(|extension| extension != "hex");
        let is_picture = self.format == InputFormat::Picture;
        if self.is_text_of_tiles() && (is_plain || is_like_file)
            || is_picture && named.as_deref() == Ok("png")
        {
            Claims::new(&options.inputs).add(path)?;
            return Ok(Output::Copy(path.into()));
        }
        // Hex would not show the way to someone who has a drawing.
        if is_plain && (is_picture || self.format == InputFormat::Drawing) {
            options.format = Some(if maze.is_tile_map() { "blocks" } else { "ascii" }.parse()?);
        }
        Destinations::new(&[path.into()], maze.tiling(), &options).map(Box::new).map(Output::Converted)
    }

    /// Returns the names of what was written.
    pub fn write(&self, output: &Output, maze: &AnyMaze, path: Option<&[Side]>) -> Result<Vec<String>> {
        let file = match output {
            Output::Converted(destinations) => return destinations.write(maze),
            Output::Copy(file) => file,
        };
        let traced = self.reader.trace(self.bytes, maze, path)?;
        let bytes = traced.as_ref().map_or(self.bytes, Traced::as_bytes);
        Ok(files::save(file, |out| out.write_all(bytes))?.into_iter().collect())
    }

    /// Prints the user's own text with `path` in it, if it is a text of tiles that fits the terminal.
    pub fn show(&self, maze: &AnyMaze, path: Option<&[Side]>) -> Result<bool> {
        let Some(terminal) = console::terminal().filter(|_| self.is_text_of_tiles()) else {
            return Ok(false);
        };
        let (columns, lines): (usize, usize) = terminal_size_of(terminal)
            .map_or((80, 24), |(Width(columns), Height(lines))| (columns.into(), lines.into()));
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
        let style = if Colours::detect() == Colours::None {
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
