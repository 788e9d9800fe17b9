//! `mazehost contest`

mod mazes;
mod outputs;
mod results;
mod spreadsheet;

use clap::builder::NonEmptyStringValueParser;
use std::path::PathBuf;
use std::time::Duration;

use mazehost_core::config::{RawSetting, Settings, values};
use mazehost_core::generate::usable_jobs;
use mazehost_core::read::InputFormat;
use mazehost_core::text::counted;
use mazehost_core::write::files::Claims;
use mazehost_core::{Error, ErrorKind, Format, Location, Problem, Result, key};

use self::outputs::Outputs;
use self::results::Results;
use super::console::{self, Console};
use super::flags::{ConfigArg, Flags, group};
use super::{Status, progress};
use crate::contest::{self, Contest, Entrant, MOST_COMMANDS, Protocol, USUAL_COMMANDS};
use crate::system::expand_wildcards;
use crate::wording::usage;

const USUAL_TIMEOUT: Duration = Duration::from_secs(10);
const MOST_JOBS: usize = 256;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazehost contest --program 'mazehost solve -' --count 20 --size 15x15 --seed 1 -o marks.csv
  mazehost contest --program 'mazehost solve --solver astar -' --mazes maze.txt --json

For a class:   mazehost contest --program 'python3 {}' --entrants submissions/*.py -o marks.csv
For two mice:  mazehost contest --protocol mms --program ./mine --program ./theirs -o report.html

The programs are not sandboxed.")]
#[command(mut_arg(key::TIMEOUT, |flag| {
    flag.help("Time for each run; 0 is no limit [default: 10]").help_heading(None)
}))]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArg,

    /// A command, split into words as a shell would; {} stands for each entrant; may repeat
    #[arg(long = "program", value_name = "COMMAND", required_unless_present = "entrants")]
    programs: Vec<String>,

    /// The files to put in place of {}; with no --program, each is run itself
    #[arg(long, value_name = "FILE", num_args = 1..)]
    entrants: Vec<PathBuf>,

    /// How a program learns of its maze
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    protocol: ProtocolName,

    /// The format in which a solver reads its maze [default: hex; json for other grids than squares]
    #[arg(long, value_name = "FORMAT", value_parser = str::parse::<Format>)]
    format: Option<Format>,

    #[arg(help = format!("The commands after which a mouse is stopped [default: {USUAL_COMMANDS}, more for a large maze]"))]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=MOST_COMMANDS as usize))]
    max_commands: Option<usize>,

    /// Maze files or .jsonl data sets, in place of new mazes
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = key::COUNT)]
    mazes: Vec<PathBuf>,

    /// The format of those files [default: told from the content]
    #[arg(long, value_name = "FORMAT", value_parser = str::parse::<InputFormat>)]
    #[arg(requires = "mazes")]
    from: Option<InputFormat>,

    /// The characters that are walls in a map of tiles
    #[arg(long, value_name = "CHARS", value_parser = NonEmptyStringValueParser::new(), allow_hyphen_values = true, requires = "mazes")]
    wall: Option<String>,

    /// How many mazes to make
    #[arg(long, value_name = "N", default_value = "10")]
    #[arg(value_parser = |text: &str| values::whole(text, 1..=mazes::MOST_MAZES))]
    count: usize,

    /// How many runs are held at once
    #[arg(short, long, value_name = "N", default_value = "1")]
    #[arg(value_parser = |text: &str| values::whole(text, 1..=MOST_JOBS))]
    jobs: usize,

    /// Print one JSON object for each run, in place of the table
    #[arg(long)]
    json: bool,

    /// Also write a .csv with a row for each program, or an .html that replays each run; may repeat
    #[arg(short, long = "output-file", alias = "output", value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    flags: Flags<{ group::GENERATION | group::THEME }>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ProtocolName {
    /// It reads the maze on stdin, and prints a path
    Text,
    /// It is a mouse for the mms simulator
    Mms,
}

impl Args {
    pub fn with_wildcards_expanded(mut self) -> Self {
        expand_wildcards(&mut self.entrants);
        expand_wildcards(&mut self.mazes);
        self
    }

    fn protocol(&self) -> Result<Protocol> {
        match self.protocol {
            ProtocolName::Text if self.max_commands.is_some() => {
                Err(usage("`--max-commands` is for a mouse; drop it, or pass `--protocol mms`"))
            }
            ProtocolName::Mms if self.format.is_some() => {
                Err(usage("a mouse is never given the maze; drop `--format`, or use `--from` for your files"))
            }
            ProtocolName::Text => match self.format {
                Some(format) if format.is_animated() => {
                    Err(usage(format!("{format} always shows the solution; choose another `--format`")))
                }
                format => Ok(Protocol::Text { format }),
            },
            ProtocolName::Mms => {
                Ok(Protocol::Mms { most_commands: self.max_commands.map(|most| most as u64) })
            }
        }
    }

    /// The time for each run, and the other settings. Here the flag `--timeout` is not the plugin's.
    fn timeout_and_flags(&self) -> Result<(Option<Duration>, Flags<{ group::GENERATION | group::THEME }>)> {
        let mut flags = self.flags.clone();
        let mut timeout = USUAL_TIMEOUT;
        for RawSetting { value, .. } in flags.given.extract_if(.., |given| given.key == key::TIMEOUT) {
            let seconds = values::seconds(value.to_string_lossy().trim());
            timeout = Duration::from_secs_f64(seconds.map_err(|problem| problem.about(key::TIMEOUT))?);
        }
        Ok((Some(timeout).filter(|timeout| !timeout.is_zero()), flags))
    }

    /// In `--program python3 solver.py`, the last word is taken for a config. This is the better error for that,
    /// if `error` is about what the file holds.
    fn forgotten_quotes(&self, error: &Error) -> Option<Error> {
        let config = self.config.path()?;
        let is_in_config = |problem: &Problem| matches!(problem.location(), Some(Location::File { .. }));
        if error.kind() != ErrorKind::Io && !error.problems().iter().any(is_in_config) {
            return None;
        }
        let extension = config.extension()?.to_ascii_lowercase();
        let is_usual = ["toml", "txt", "cfg", "conf", "ini"].iter().any(|usual| extension == *usual);
        let is_one_word = |program: &String| !program.contains(' ');
        (!is_usual && self.programs.iter().any(is_one_word)).then(|| {
            let remedy = "if it is part of a `--program`, put quotes round that whole command";
            usage(format!("{} is taken for a config, and is no valid one; {remedy}", config.display()))
        })
    }

    /// The files that no output may replace.
    fn claims(&self, settings: &Settings, entrants: &[Entrant]) -> Claims {
        let mut inputs = settings.save_options().inputs;
        inputs.extend(self.mazes.iter().map(|file| (file.clone(), "a maze of the contest")));
        inputs
            .extend(entrants.iter().flat_map(Entrant::files).map(|file| (file.into(), "part of an entrant")));
        Claims::new(&inputs)
    }
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let protocol = args.protocol()?;
    let (timeout, flags) = args.timeout_and_flags()?;
    let programs = if args.programs.is_empty() { &["{}".into()][..] } else { &args.programs };
    let entrants = contest::entrants(programs, &args.entrants)?;
    if let Some(warning) = contest::pasted_name(programs, &args.entrants) {
        console.warn(warning);
    }
    let source = mazes::Source::new(args, flags, protocol, console);
    let source = source.map_err(|error| args.forgotten_quotes(&error).unwrap_or(error))?;
    let outputs = Outputs::new(&args.output, args.claims(&source.settings, &entrants))?;
    let tasks = source.tasks(protocol, console)?;
    let replay_room = outputs.replay_room(&tasks, entrants.len())?;
    let contest = Contest { entrants: &entrants, tasks: &tasks, protocol, timeout, replay_room };

    let mut results = Results::new(&contest);
    let bar = progress::counting(contest.run_count() as u64, "runs", console);
    contest.hold(usable_jobs(Some(args.jobs)), &|| bar.inc(1), |entrant, run| {
        if args.json {
            bar.suspend(|| console::print_json(&run))?;
        }
        results.add(entrant, run);
        Ok(())
    })?;
    drop(bar);

    results.rank();
    if !args.json {
        console::print(&results.table())?;
    }
    results.remark(console);
    let written = outputs.write(&results, &source.settings.style)?;
    let mut summary = vec![format!("{} of {} solved", results.solved(), counted(contest.run_count(), "run"))];
    summary.extend(source.describe());
    summary.extend((!written.is_empty()).then(|| format!("written to {}", written.join(", "))));
    console.say(&summary.join(", "));
    Ok(if results.solved() == contest.run_count() { Status::Done } else { Status::No })
}
