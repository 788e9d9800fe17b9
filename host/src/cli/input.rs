//! How commands are told to read a maze file.

use std::path::Path;

use clap::builder::NonEmptyStringValueParser;
use mazehost_core::config::{Key, RawSetting, values};
use mazehost_core::read::{InputFormat, ParsedMaze, Reader};
use mazehost_core::text::printable;
use mazehost_core::{AnyMaze, Point, Problem, ProblemKind, Result, key};

use super::console::Console;
use super::flags::group;
use crate::wording::{flag_of, usage};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Input")]
pub(super) struct Input {
    #[arg(help = format!("{} [default: told from the content]", InputFormat::CHOICES))]
    #[arg(long, value_name = "FORMAT", value_parser = str::parse::<InputFormat>)]
    pub from: Option<InputFormat>,

    /// The characters that are walls in a map of tiles [default: the commonest of # █ % @ X x 1]; in a picture, dark or light
    #[arg(long, value_name = "CHARS", value_parser = NonEmptyStringValueParser::new(), allow_hyphen_values = true)]
    pub wall: Option<String>,

    /// The columns, where the file doesn't make them clear
    #[arg(long, value_name = "CELLS", value_parser = values::side)]
    pub width: Option<usize>,

    /// The start, in place of the file's
    #[arg(long, value_name = "X,Y", value_parser = values::point, allow_hyphen_values = true)]
    pub entry: Option<Point>,

    /// An end, in place of the file's; may repeat
    #[arg(long, value_name = "X,Y", value_parser = values::point, allow_hyphen_values = true)]
    pub exit: Vec<Point>,
}

/// What to do about an entry or an exit that neither the file nor the user gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MissingEndpoints {
    AssumeCorners,
    Refuse,
}

/// How to name an input in a message.
pub(super) fn name_of(file: &Path) -> String {
    if file.as_os_str() == "-" { "stdin".into() } else { file.display().to_string() }
}

/// The flags that have no key, `--size` and `--opt`, are for generating too.
fn is_for_generating(name: &str) -> bool {
    Key::named(name).is_none_or(|key| group::of(key.topic) & group::GENERATION != 0)
}

impl Input {
    /// For a command that can make mazes, and reads them this time. Takes `--width`, `--entry` and `--exit` out
    /// of its `flags`, refuses those that only make a maze, and returns the rest.
    pub fn take_own(&mut self, flags: Vec<RawSetting>) -> Result<Vec<RawSetting>> {
        let mut others = Vec::new();
        for flag in flags {
            let text = flag.value.to_string_lossy();
            match flag.key.as_str() {
                key::WIDTH => self.width = Some(values::side(&text)?),
                key::ENTRY => self.entry = Some(values::point(&text)?),
                key::EXIT => self.exit.push(values::point(&text)?),
                name if is_for_generating(name) => {
                    let name = flag_of(name);
                    return Err(usage(format!("`{name}` is for making a maze; drop it, or drop the file")));
                }
                _ => others.push(flag),
            }
        }
        Ok(others)
    }

    pub fn reader(&self) -> Reader {
        let mut reader = Reader::default();
        reader.format = self.from;
        reader.width = self.width;
        reader.walls.clone_from(&self.wall);
        reader
    }

    pub fn bytes(&self, file: &Path) -> Result<Vec<u8>> {
        if file.as_os_str() == "-" {
            self.reader().bytes(&mut std::io::stdin().lock(), &name_of(file))
        } else {
            self.reader().file_bytes(file)
        }
    }

    /// The file's contents, with the file's own endpoints.
    pub fn parse(&self, bytes: &[u8], file: &Path) -> Result<ParsedMaze> {
        self.reader().parse(bytes, &name_of(file))
    }

    /// As [`parse`](Self::parse), for a command that counts or judges cells. It refuses a picture in which no
    /// cells were found.
    pub fn parse_cells(&self, bytes: &[u8], file: &Path) -> Result<ParsedMaze> {
        let parsed = self.parse(bytes, file)?;
        if parsed.is_pixel_map() {
            let message = "the picture has no square grid, so its cells are not known";
            let problem = Problem::new(ProblemKind::Malformed, message).in_file(&name_of(file));
            return Err(problem
                .remedy("read the maze's JSON")
                .remedy("find its way with `mazehost solve`")
                .into());
        }
        Ok(parsed)
    }

    /// The maze in `file`, with corners standing in for missing endpoints.
    pub fn maze(&self, file: &Path, console: Console) -> Result<AnyMaze> {
        let parsed = self.parse(&self.bytes(file)?, file)?;
        self.complete(parsed, MissingEndpoints::AssumeCorners, &name_of(file), console)
    }

    /// Makes a maze of `parsed`, with the user's endpoints in place of the file's. Warnings are printed.
    pub fn complete(
        &self,
        mut parsed: ParsedMaze,
        missing: MissingEndpoints,
        name: &str,
        console: Console,
    ) -> Result<AnyMaze> {
        parsed.interpret();
        parsed.set_endpoints(self.entry, &self.exit);
        if missing == MissingEndpoints::AssumeCorners {
            parsed.assume_endpoints();
        }
        // The notices are printed on failure too, as a guess about the file may be why an endpoint is missing.
        let notices = parsed.notices().to_vec();
        let is_picture = parsed.format() == InputFormat::Picture;
        let maze = parsed.into_maze().inspect_err(|_| console.warn_about(name, &notices))?;
        console.warn_about(name, maze.typed_notices());
        if is_picture && maze.solution().is_none() {
            console.warn(format!(
                "{}: no way through is seen, but bridges and stairs never are in a picture; \
                 if it has any, read the maze's JSON",
                printable(name)
            ));
        }
        Ok(maze)
    }
}
