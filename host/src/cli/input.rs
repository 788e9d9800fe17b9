//! How commands are told to read a maze file.

use std::fs::File;
use std::path::Path;

use super::console::Console;
use crate::config::values::{self, point};
use crate::read::{self, Hints, INPUT_LIMIT, ParsedMaze, Reader};
use crate::{Error, Maze, Point, Result};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Input")]
pub(super) struct Input {
    /// hex, csv, drawing, blocks, num or json [default: told from the content]
    #[arg(long, value_name = "FORMAT", value_parser = Reader::named)]
    pub from: Option<&'static Reader>,

    /// The columns, where the file doesn't make them clear
    #[arg(long, value_name = "CELLS", value_parser = values::side)]
    pub width: Option<usize>,

    /// The start, in place of the file's
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub entry: Option<Point>,

    /// An end, in place of the file's; may repeat
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub exit: Vec<Point>,
}

/// How to name an input in a message.
pub(super) fn name_of(file: &Path) -> String {
    if file.as_os_str() == "-" { "stdin".into() } else { file.display().to_string() }
}

impl Input {
    /// Takes `--width`, `--entry` or `--exit` from a command that has them as settings.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        match key {
            "width" => self.width = Some(values::side(text)?),
            "entry" => self.entry = Some(point(text)?),
            _ => self.exit.push(point(text)?),
        }
        Ok(())
    }

    fn hints(&self) -> Hints {
        Hints { reader: self.from, width: self.width }
    }

    pub fn bytes(&self, file: &Path) -> Result<Vec<u8>> {
        let name = name_of(file);
        if file.as_os_str() == "-" {
            return read::slurp(std::io::stdin().lock(), &name, self.hints());
        }
        let file = File::open(file).map_err(|error| Error::io(format!("read {name}"), error))?;
        if file.metadata().is_ok_and(|file| file.len() > INPUT_LIMIT) {
            return Err(read::too_long(&name));
        }
        read::slurp(file, &name, self.hints())
    }

    /// The file's contents, with the file's own endpoints.
    pub fn parse(&self, bytes: &[u8], file: &Path) -> Result<ParsedMaze> {
        read::parse(bytes, &name_of(file), self.hints())
    }

    pub fn override_endpoints(&self, parsed: &mut ParsedMaze) {
        let before: Vec<_> = parsed.endpoints().collect();
        parsed.entry = self.entry.or(parsed.entry);
        if !self.exit.is_empty() {
            parsed.exits.clone_from(&self.exit);
        }
        // The file's path and settings are for the file's endpoints.
        if !before.is_empty() && !parsed.endpoints().eq(before) {
            (parsed.path, parsed.origin) = (None, None);
        }
    }

    /// The maze in `file`, which must have its endpoints. It is not solved yet.
    pub fn strict_maze(&self, file: &Path, console: Console) -> Result<Maze> {
        self.read(file, console, |_| {})
    }

    /// The maze in `file`, solved, with corners standing in for missing endpoints.
    pub fn maze(&self, file: &Path, console: Console) -> Result<Maze> {
        self.read(file, console, ParsedMaze::assume_endpoints).map(Maze::solved)
    }

    fn read(&self, file: &Path, console: Console, complete: fn(&mut ParsedMaze)) -> Result<Maze> {
        let mut parsed = self.parse(&self.bytes(file)?, file)?;
        parsed.interpret();
        self.override_endpoints(&mut parsed);
        complete(&mut parsed);
        let maze = parsed.into_maze()?;
        console.warn_about(&name_of(file), maze.notices());
        Ok(maze)
    }
}
