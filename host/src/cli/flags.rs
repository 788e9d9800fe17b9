//! The flags of the settings, made from the table of keys.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, ValueHint, value_parser};
use mazehost_core::backend::{Catalog, PluginOutput};
use mazehost_core::config::{ConfigFile, KEYS, Key, RawSetting, Settings, Topic, ValueKind};
use mazehost_core::{Isolation, Result};

use super::console::{self, Console};

pub(super) const BLOCKS_HEADING: &str = "Huge mazes";
const IN_PROCESS: &str = "in-process";
/// The settings that `--help` lists first under each heading, in its order.
const COMMON: &str = "size algo add seed perfect loops entry exit grid mask outline plugins opt output_file format \
                      solution theme title paper";

/// Sets of [topics](Topic), which say what flags a command has. A set has a bit for each topic, so that it
/// can be the const parameter of [`Flags`].
pub(super) mod group {
    use super::Topic;

    pub const fn of(topic: Topic) -> u16 {
        1 << topic as u16
    }

    pub const NONE: u16 = 0;
    pub const MAZE: u16 = of(Topic::Maze);
    pub const PLUGINS: u16 = of(Topic::Plugins);
    pub const PAPER: u16 = of(Topic::Paper);
    /// Where to write and in which format, and the sizes of pages, models and game levels.
    pub const OUTPUT: u16 = of(Topic::Output) | PAPER | of(Topic::Making);
    pub const THEME: u16 = of(Topic::Theme);
    pub const SOLUTION: u16 = of(Topic::Solution);
    pub const EXTRAS: u16 = of(Topic::Extras);
    pub const CLIP_ART: u16 = of(Topic::ClipArt);
    pub const BLOCKS: u16 = of(Topic::Blocks);
    pub const SOLVER: u16 = of(Topic::Solver);
    pub const ANIMATE: u16 = of(Topic::Animate);
    /// `--opt`, which has no key of its own.
    pub const OPTIONS: u16 = 1 << 15;
    /// All that decides which maze is generated.
    pub const GENERATION: u16 = MAZE | PLUGINS | OPTIONS;
    /// All that decides how a picture looks.
    pub const LOOKS: u16 = THEME | of(Topic::Pixels) | SOLUTION | EXTRAS | CLIP_ART;
    /// Every topic but the single colours, which are set only in a config.
    pub const ALL: u16 = !of(Topic::Colours);
}

/// The flags of some [groups](group) of keys.
#[derive(Clone, Default)]
pub(super) struct Flags<const GROUPS: u16> {
    /// The flags that were typed, with their values still as text.
    pub given: Vec<RawSetting>,
    in_process: bool,
}

// The config, named either way. A doc comment here would become the summary of each command that has it.
#[derive(clap::Args, Clone, Default)]
pub(super) struct ConfigArg {
    /// A config file: TOML if it ends in .toml, else KEY=VALUE lines
    #[arg(value_name = "CONFIG")]
    first: Option<PathBuf>,

    /// The config file, as a flag
    #[arg(long, value_name = "FILE", conflicts_with = "first")]
    config: Option<PathBuf>,
}

impl ConfigArg {
    pub fn path(&self) -> Option<&Path> {
        self.first.as_deref().or(self.config.as_deref())
    }
}

impl<const GROUPS: u16> Flags<GROUPS> {
    pub fn of(given: Vec<RawSetting>) -> Self {
        Self { given, in_process: false }
    }

    /// The settings that these flags and `config` give. Warnings are printed.
    pub fn settings(&self, config: Option<&Path>, console: Console) -> Result<Settings> {
        self.settings_over(Settings::default(), config, console)
    }

    /// As [`settings`](Self::settings), for a command with defaults of its own.
    pub fn settings_over(
        &self,
        mut base: Settings,
        config: Option<&Path>,
        console: Console,
    ) -> Result<Settings> {
        if self.in_process {
            console::reserve_stdout()?;
        } else {
            base.maze.launch.isolation = match super::WORKER.get() {
                Some(worker) => worker.clone(),
                None => Isolation::own_program()?,
            };
        }
        if !console.quiet {
            base.maze.launch.output = PluginOutput::to(console::print_to_stderr);
        }
        base.maze.catalog = Catalog::usual();
        let config = config.map(ConfigFile::read).transpose()?;
        let mut draft = base.merge(config.as_ref(), self.given.clone());
        console.warn_each(draft.notices());
        // Looking for these problems may open the plugin, which only a command that makes mazes should do.
        if GROUPS & group::MAZE != 0 {
            draft.add_factory_problems();
        }
        draft.finish()
    }
}

fn heading(topic: Topic) -> &'static str {
    match topic {
        Topic::Maze => "Maze",
        Topic::Plugins => "Plugins",
        Topic::Output => "Output",
        Topic::Making => "Models and levels",
        Topic::Animate | Topic::Delay => "Viewer",
        Topic::Solver => "Solver",
        Topic::Blocks => BLOCKS_HEADING,
        _ => "Looks",
    }
}

fn setting_arg(id: &'static str, placeholder: &'static str, help: &'static str, topic: Topic) -> Arg {
    let mut names = COMMON.split(' ').chain(KEYS.iter().map(|key| key.name));
    Arg::new(id)
        .long(id.replace('_', "-"))
        .value_name(placeholder)
        .help(help)
        .help_heading(heading(topic))
        .display_order(names.position(|name| name == id))
        .action(ArgAction::Append)
        .value_parser(value_parser!(OsString))
}

fn arg_of(key: &Key) -> Arg {
    let arg = setting_arg(key.name, key.placeholder, key.help, key.topic)
        .aliases(key.aliases.iter().map(|alias| alias.replace('_', "-")));
    match key.kind {
        // `switches::attach_values` has already joined a value that followed as a word of its own.
        ValueKind::Switch => arg.num_args(0..=1).require_equals(true).default_missing_value("true"),
        ValueKind::Files => arg.short('o').value_hint(ValueHint::FilePath),
        ValueKind::Folder => arg.value_hint(ValueHint::DirPath),
        ValueKind::Cell => arg.allow_hyphen_values(true),
        _ => arg.allow_negative_numbers(true),
    }
}

fn keys_of(groups: u16) -> impl Iterator<Item = &'static Key> {
    KEYS.iter().filter(move |key| group::of(key.topic) & groups != 0)
}

fn add_flags(mut command: Command, groups: u16) -> Command {
    for key in keys_of(groups) {
        command = command.arg(arg_of(key));
        // Two flags have no key of their own. Each is added after the key that it belongs with.
        command = match key.name {
            "height" => {
                command.arg(setting_arg(RawSetting::SIZE, "WxH", "Width and height together", key.topic))
            }
            "timeout" => command.arg(
                Arg::new(IN_PROCESS)
                    .long(IN_PROCESS)
                    .action(ArgAction::SetTrue)
                    .help("Run the plugin with no worker, for debuggers and profilers")
                    .help_heading(heading(key.topic)),
            ),
            _ => command,
        };
    }
    if groups & group::OPTIONS != 0 {
        let help = "An option of the algorithm or of an add-on; may repeat";
        command = command.arg(setting_arg(RawSetting::OPTION, "KEY=VALUE", help, Topic::Plugins));
    }
    command
}

/// Each value that was typed for a flag of `groups`.
fn given_in(matches: &ArgMatches, groups: u16) -> Vec<RawSetting> {
    let mut ids: Vec<_> = keys_of(groups).map(|key| key.name).collect();
    if groups & group::MAZE != 0 {
        ids.push(RawSetting::SIZE);
    }
    if groups & group::OPTIONS != 0 {
        ids.push(RawSetting::OPTION);
    }
    let mut given = Vec::new();
    for id in ids {
        let values = matches.get_many::<OsString>(id).into_iter().flatten();
        given.extend(values.map(|value| RawSetting::new(id, value)));
    }
    given
}

impl<const GROUPS: u16> clap::Args for Flags<GROUPS> {
    fn augment_args(command: Command) -> Command {
        add_flags(command, GROUPS)
    }

    fn augment_args_for_update(command: Command) -> Command {
        add_flags(command, GROUPS)
    }
}

impl<const GROUPS: u16> FromArgMatches for Flags<GROUPS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self {
            given: given_in(matches, GROUPS),
            in_process: GROUPS & group::PLUGINS != 0 && matches.get_flag(IN_PROCESS),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
