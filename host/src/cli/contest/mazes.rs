//! The mazes of a contest. All are made or read, and checked, before any program runs.

use std::path::{Path, PathBuf};

use mazehost_core::config::Settings;
use mazehost_core::generate::seed;
use mazehost_core::read::ParsedMaze;
use mazehost_core::{AnyMaze, Format, Mask, MouseEnds, Notice, Result, key};

use super::Args;
use crate::cli::console::Console;
use crate::cli::flags::{Flags, group};
use crate::cli::input::{Input, MissingEndpoints, name_of};
use crate::contest::{ContestMaze, Protocol, handout_format, handout_style};
use crate::wording::usage;

pub(super) const MOST_MAZES: usize = 100_000;
const MOST_CELLS: usize = 1 << 26;
const MOUSE_ALGORITHM: &str = "micromouse";
const MOUSE_SIDE: usize = 16;

/// Where the mazes come from.
pub(super) struct Source<'a> {
    pub settings: Settings,
    origin: Origin<'a>,
}

enum Origin<'a> {
    Files(&'a [PathBuf], Input),
    /// The same mazes as `batch` makes from this seed.
    Made {
        count: usize,
        seed: u64,
    },
}

impl<'a> Source<'a> {
    pub fn new(
        args: &'a Args,
        flags: Flags<{ group::GENERATION | group::THEME }>,
        protocol: Protocol,
        console: Console,
    ) -> Result<Self> {
        let config = args.config.path();
        if !args.mazes.is_empty() {
            let mut input = Input { from: args.from, wall: args.wall.clone(), ..Input::default() };
            let looks = Flags::<{ group::THEME }>::of(input.take_own(flags.given)?);
            let settings = looks.settings_over(Settings::sizeless(), config, console)?;
            return Ok(Self { settings, origin: Origin::Files(&args.mazes, input) });
        }
        let defaults = match protocol {
            Protocol::Text { .. } => Settings::default(),
            Protocol::Mms { .. } => mouse_defaults(),
        };
        let settings = flags.settings_over(defaults, config, console)?;
        let seed = settings.maze.spec.seed.unwrap_or_else(seed::fresh);
        Ok(Self { settings, origin: Origin::Made { count: args.count, seed } })
    }

    /// What makes the same mazes again, if they were made.
    pub fn describe(&self) -> Option<String> {
        match self.origin {
            Origin::Files(..) => None,
            Origin::Made { seed, .. } => Some(format!("seed {seed}")),
        }
    }

    pub fn tasks(&self, protocol: Protocol, console: Console) -> Result<Vec<ContestMaze>> {
        let mut list = MazeList { protocol, console, tasks: Vec::new(), cells: 0, notices: Vec::new() };
        match &self.origin {
            Origin::Files(files, input) => files.iter().try_for_each(|file| list.read(file, input))?,
            &Origin::Made { count, seed } => list.make(&self.settings, count, seed)?,
        }
        console.warn_each(&list.notices);
        Ok(list.tasks)
    }
}

fn mouse_defaults() -> Settings {
    let mut settings = Settings::sizeless();
    let spec = &mut settings.maze.spec;
    spec.algorithm = MOUSE_ALGORITHM.into();
    spec.width = MOUSE_SIDE;
    spec.height = MOUSE_SIDE;
    // The 42 would lie on the goal.
    spec.mask = Some(Mask::None);
    settings
}

struct MazeList {
    protocol: Protocol,
    console: Console,
    tasks: Vec<ContestMaze>,
    cells: usize,
    /// What is worth saying once, however many mazes it is true of.
    notices: Vec<Notice>,
}

impl MazeList {
    fn make(&mut self, settings: &Settings, count: usize, seed: u64) -> Result<()> {
        let mut factory = settings.factory()?;
        self.console.note_each(factory.typed_notices());
        check_room(count, count * factory.tiling().cell_count())?;
        if matches!(self.protocol, Protocol::Mms { .. })
            && (settings.has(key::ENTRY) || settings.has(key::EXIT))
        {
            self.console.warn(
                "`entry` and `exit` have no effect, as a mouse runs from the bottom left to the centre",
            );
        }
        for index in 0..count as u64 {
            let seed = seed::derived(seed, index, 0);
            self.add(format!("seed {seed}"), factory.make_any(seed)?)?;
        }
        Ok(())
    }

    fn read(&mut self, file: &Path, input: &Input) -> Result<()> {
        let name = name_of(file);
        let bytes = input.bytes(file)?;
        let add_line = |line, parsed: Result<_>| self.add_parsed(format!("{name}:{line}"), parsed?, input);
        if !input.reader().each_in_data_set(&bytes, &name, add_line)? {
            self.add_parsed(name, input.parse_cells(&bytes, file)?, input)?;
        }
        Ok(())
    }

    fn add_parsed(&mut self, name: String, mut parsed: ParsedMaze, input: &Input) -> Result<()> {
        let is_for_mice = matches!(self.protocol, Protocol::Mms { .. });
        if is_for_mice && parsed.tiling().is_square() {
            parsed.assume_mouse_ends();
        }
        let maze = input.complete(parsed, MissingEndpoints::Refuse, &name, self.console)?;
        if is_for_mice && maze.as_square().is_some() && !MouseEnds::of(maze.size()).are_those_of(&maze) {
            self.console
                .warn(format!("{name}: a mouse runs from the bottom left to the centre, whatever is marked"));
        }
        self.add(name, maze)
    }

    fn add(&mut self, name: String, mut maze: AnyMaze) -> Result<()> {
        self.cells += maze.tiling().cell_count();
        check_room(self.tasks.len() + 1, self.cells)?;
        let command = maze.command();
        let fitted = match self.protocol {
            Protocol::Text { format } => self.fit_for_solvers(&mut maze, format),
            Protocol::Mms { .. } => fit_for_mice(&mut maze),
        };
        fitted.map_err(|error| error.context(&name))?;
        if maze.solution().is_none() {
            self.console.warn(format!("{name} has no way through, so no program can solve it"));
        }
        self.tasks.push(ContestMaze { name, maze, command });
        Ok(())
    }

    /// A program is judged by what it was shown, so a lock that its format leaves out doesn't count.
    fn fit_for_solvers(&mut self, maze: &mut AnyMaze, format: Option<Format>) -> Result<()> {
        let format = handout_format(format, maze);
        let style = handout_style();
        format.vet(maze.tiling(), &style)?;
        let lost_items = format.lost_items(maze, &style);
        if lost_items.is_some() {
            maze.set_items([])?;
        }
        for notice in lost_items.into_iter().chain(format.lost_endpoints(maze)) {
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
        Ok(())
    }
}

fn fit_for_mice(maze: &mut AnyMaze) -> Result<()> {
    if maze.as_square().is_none() || maze.is_tile_map() {
        return Err(usage(
            "a mouse needs squares with walls between them; choose another maze, or `--protocol text`",
        ));
    }
    let MouseEnds { start, goal } = MouseEnds::of(maze.size());
    if goal.contains(&start) {
        return Err(usage("the start would lie in the centre, which is the goal; take a larger maze"));
    }
    maze.set_items([])?;
    maze.set_entry(start)?;
    maze.set_exits(goal)
}

fn check_room(mazes: usize, cells: usize) -> Result<()> {
    if mazes > MOST_MAZES || cells > MOST_CELLS {
        return Err(usage(format!(
            "a contest has at most {MOST_MAZES} mazes, and 2^26 cells in all; take fewer mazes, or smaller ones"
        )));
    }
    Ok(())
}
