//! The flags of the settings, made from the table of keys.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, ValueHint, value_parser};

use super::console::{self, Console};
use crate::config::keys::{BOOL, KEYS, Key, group};
use crate::config::{Given, OPTION_FLAG, SIZE_FLAG, Settings};
use crate::text::boolean;
use crate::{Error, Isolation, Result};

const IN_PROCESS: &str = "in-process";

/// The flags of some [groups](group) of keys.
#[derive(Clone, Default)]
pub(super) struct Flags<const GROUPS: u16> {
    pub given: Vec<Given>,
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
    pub fn of(given: Vec<Given>) -> Self {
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
            base.maze.launch.isolation = Isolation::Worker(own_program()?);
        }
        base.generates = GROUPS & group::MAZE != 0;
        base.maze.launch.silent = console.quiet;
        let mut warnings = Vec::new();
        let settings = Settings::load(base, config, self.given.clone(), &mut warnings);
        console.warn_each(&warnings);
        settings
    }
}

fn own_program() -> Result<PathBuf> {
    // This link still works after the program's file has been replaced by a rebuild.
    let link = Path::new("/proc/self/exe");
    if link.exists() {
        Ok(link.into())
    } else {
        std::env::current_exe().map_err(|error| Error::io("find this program, to start a worker", error))
    }
}

fn heading(group: u16) -> &'static str {
    match group {
        group::MAZE => "Maze",
        group::PLUGINS => "Plugins",
        group::OUTPUT => "Output",
        group::ANIMATE | group::DELAY => "Viewer",
        group::SOLVER => "Solver",
        _ => "Looks",
    }
}

fn setting(id: &'static str, value_name: &'static str, help: &'static str, group: u16) -> Arg {
    let long = id.trim_start_matches('-').replace('_', "-");
    let arg = Arg::new(id).long(long).value_name(value_name).help(help).help_heading(heading(group));
    arg.action(ArgAction::Append).value_parser(value_parser!(OsString))
}

fn flag_of(key: &Key) -> Arg {
    let arg = setting(key.name, key.value_name, key.help, key.group)
        .aliases(key.aliases.iter().map(|alias| alias.replace('_', "-")));
    match key.value_name {
        BOOL => arg.num_args(0..=1).require_equals(true).default_missing_value("true"),
        "FILE" => arg.short('o').value_hint(ValueHint::FilePath),
        "DIR" => arg.value_hint(ValueHint::DirPath),
        "X,Y" => arg.allow_hyphen_values(true),
        _ => arg.allow_negative_numbers(true),
    }
}

impl<const GROUPS: u16> clap::Args for Flags<GROUPS> {
    fn augment_args(mut command: Command) -> Command {
        for key in KEYS.iter().filter(|key| key.group & GROUPS != 0) {
            command = command.arg(flag_of(key));
            command = match key.name {
                "height" => command.arg(setting(SIZE_FLAG, "WxH", "Width and height together", key.group)),

                "timeout" => command.arg(
                    Arg::new(IN_PROCESS)
                        .long(IN_PROCESS)
                        .action(ArgAction::SetTrue)
                        .help("Run the plugin with no worker, for debuggers and profilers")
                        .help_heading(heading(key.group)),
                ),
                _ => command,
            };
        }
        let option =
            setting(OPTION_FLAG, "KEY=VALUE", "An option of the algorithm; may repeat", group::PLUGINS);
        command.args((GROUPS & group::OPTIONS != 0).then_some(option))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const GROUPS: u16> FromArgMatches for Flags<GROUPS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let keyless = [(SIZE_FLAG, group::MAZE), (OPTION_FLAG, group::OPTIONS)];
        let ids = KEYS
            .iter()
            .map(|key| (key.name, key.group))
            .chain(keyless)
            .filter(|(_, group)| group & GROUPS != 0)
            .map(|(id, _)| id);
        let values = |id: &'static str| {
            matches.get_many::<OsString>(id).into_iter().flatten().map(move |value| Given {
                key: id.into(),
                value: value.clone(),
                line: None,
            })
        };
        Ok(Self {
            given: ids.flat_map(values).collect(),
            in_process: GROUPS & group::PLUGINS != 0 && matches.get_flag(IN_PROCESS),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// Turns `--perfect false` into `--perfect=false`, and leaves `--perfect config.toml` alone.
pub(super) fn attach_booleans(arguments: Vec<OsString>) -> Vec<OsString> {
    let takes_boolean = |flag: &OsString| {
        flag.to_str()
            .and_then(|flag| Key::named(flag.strip_prefix("--")?))
            .is_some_and(|key| key.value_name == BOOL)
    };
    let mut attached: Vec<OsString> = Vec::new();
    for word in arguments {
        let is_value = word.to_str().is_some_and(|word| {
            boolean(word).is_ok() || !(word.contains(['-', '.', '/']) || Path::new(word).exists())
        });
        match attached.last_mut() {
            Some(flag) if is_value && takes_boolean(flag) => flag.extend(["=".into(), word]),
            _ => attached.push(word),
        }
    }
    attached
}
