//! The flags of the settings, made from the table of keys.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, ValueHint, value_parser};
use mazehost_core::backend::{Catalog, PluginOutput};
use mazehost_core::config::{ConfigFile, KEYS, Key, RawSetting, Settings, Topic, ValueKind};
use mazehost_core::text::{boolean, closest};
use mazehost_core::{Isolation, Result};

use super::console::{self, Console};
use crate::wording::flag_of;

const IN_PROCESS: &str = "in-process";
/// The settings that `-h` shows, in its order. `--help` has these first, and then the rest.
const COMMON: [&str; 18] = [
    "size",
    "algo",
    "seed",
    "perfect",
    "loops",
    "entry",
    "exit",
    "grid",
    "mask",
    "outline",
    "plugins",
    "opt",
    "output_file",
    "format",
    "solution",
    "theme",
    "title",
    "paper",
];

/// Sets of [topics](Topic), which say what flags a command has.
pub(super) mod group {
    use super::Topic;

    pub const fn of(topic: Topic) -> u16 {
        1 << topic as u16
    }

    pub const MAZE: u16 = of(Topic::Maze);
    pub const PLUGINS: u16 = of(Topic::Plugins);
    pub const PAPER: u16 = of(Topic::Paper);
    pub const OUTPUT: u16 = of(Topic::Output) | PAPER | of(Topic::Making);
    pub const THEME: u16 = of(Topic::Theme);
    pub const SOLUTION: u16 = of(Topic::Solution);
    pub const EXTRAS: u16 = of(Topic::Extras);
    pub const SOLVER: u16 = of(Topic::Solver);
    pub const ANIMATE: u16 = of(Topic::Animate);
    /// `--opt`, which has no key of its own.
    pub const OPTIONS: u16 = 1 << 15;
    /// All that decides a maze.
    pub const MAKING: u16 = MAZE | PLUGINS | OPTIONS;
    /// All that decides how a picture looks.
    pub const LOOKS: u16 = THEME | of(Topic::Pixels) | SOLUTION | EXTRAS;
    /// Single colours are set only in a config.
    pub const ALL: u16 = !of(Topic::Colours);
}

/// The flags of some [groups](group) of keys.
#[derive(Clone, Default)]
pub(super) struct Flags<const GROUPS: u16> {
    pub given: Vec<RawSetting>,
    in_process: bool,
}

/// The config, named either way.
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
            base.maze.launch.isolation =
                super::WORKER.get().cloned().map_or_else(Isolation::own_program, Ok)?;
        }
        if !console.quiet {
            base.maze.launch.output = PluginOutput::to(console::print_to_stderr);
        }
        base.maze.catalog = Catalog::usual();
        let mut draft = base.merge(config.map(ConfigFile::read).transpose()?.as_ref(), self.given.clone());
        console.warn_each(draft.notices());
        // A command that makes no maze opens no plugin.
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
        _ => "Looks",
    }
}

fn setting(id: &'static str, placeholder: &'static str, help: &'static str, topic: Topic) -> Arg {
    let arg = Arg::new(id)
        .long(flag_of(id)[2..].to_owned())
        .value_name(placeholder)
        .help(help)
        .help_heading(heading(topic));
    let arg = match COMMON.iter().position(|&common| common == id) {
        Some(place) => arg.display_order(place),
        // A command that can choose a solver is often there for that.
        None => arg
            .display_order(COMMON.len() + KEYS.iter().position(|key| key.name == id).unwrap_or(0))
            .hide_short_help(id != "solver"),
    };
    arg.action(ArgAction::Append).value_parser(value_parser!(OsString))
}

fn arg_of(key: &Key) -> Arg {
    let arg = setting(key.name, key.placeholder, key.help, key.topic)
        .aliases(key.aliases.iter().map(|alias| alias.replace('_', "-")));
    match key.kind {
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
        command = match key.name {
            "height" => command.arg(setting(RawSetting::SIZE, "WxH", "Width and height together", key.topic)),
            "timeout" => command.arg(
                Arg::new(IN_PROCESS)
                    .long(IN_PROCESS)
                    .action(ArgAction::SetTrue)
                    .hide_short_help(true)
                    .help("Run the plugin with no worker, for debuggers and profilers")
                    .help_heading(heading(key.topic)),
            ),
            _ => command,
        };
    }
    let option =
        setting(RawSetting::OPTION, "KEY=VALUE", "An option of the algorithm; may repeat", Topic::Plugins);
    command.args((groups & group::OPTIONS != 0).then_some(option))
}

fn given_in(matches: &ArgMatches, groups: u16) -> Vec<RawSetting> {
    let keyless = [(RawSetting::SIZE, group::MAZE), (RawSetting::OPTION, group::OPTIONS)];
    let keyless = keyless.into_iter().filter_map(|(id, group)| (group & groups != 0).then_some(id));
    let values = |id| {
        matches.get_many::<OsString>(id).into_iter().flatten().map(move |value| RawSetting::new(id, value))
    };
    keys_of(groups).map(|key| key.name).chain(keyless).flat_map(values).collect()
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

/// The key of `flag`, if it takes true or false.
pub(super) fn switch_of(flag: &OsStr) -> Option<&'static Key> {
    Key::named(flag.to_str()?.strip_prefix("--")?).filter(|key| key.kind == ValueKind::Switch)
}

/// Turns `--perfect false` into `--perfect=false`, and leaves `--perfect config` alone. The word
/// alone decides: it is a value if it is true or false, or a slip for one of them.
pub(super) fn attach_switch_values(arguments: Vec<OsString>) -> Vec<OsString> {
    let is_slip = |word: &str| {
        word.chars().all(char::is_alphabetic) && closest(word, ["true", "false", "yes", "off"]).is_some()
    };
    let mut attached: Vec<OsString> = Vec::new();
    for word in arguments {
        let is_value = word.to_str().is_some_and(|word| boolean(word).is_some() || is_slip(word));
        match attached.last_mut() {
            Some(flag) if is_value && switch_of(flag).is_some() => flag.extend(["=".into(), word]),
            _ => attached.push(word),
        }
    }
    attached
}
