//! Applies what was given to the settings: an override beats the config, which beats the default.

use std::collections::HashMap;
use std::path::Path;

use super::keys::{KEYS, Key};
use super::precedence::drop_overruled;
use super::{BadLine, ConfigFile, RawSetting, Settings, sandbox, values};
use crate::backend::OptionSetting;
use crate::generate::Place;
use crate::key;
use crate::maze::Size;
use crate::problem::{Error, Location, Notice, NoticeKind, Problem, ProblemKind, Remedy, Result};
use crate::setting::ValueKind;
use crate::text::{closest, fold_name, printable, quoted};

/// Settings that have been merged, with all that was found wrong or odd on the way.
#[derive(Debug)]
#[must_use]
#[doc(hidden)]
pub struct Draft {
    settings: Settings,
    problems: Vec<Problem>,
    notices: Vec<Notice>,
    /// How each key was first given.
    seen: HashMap<String, RawSetting>,
}

impl Settings {
    /// The settings of a config file. [`merge`](Self::merge) also gives its notices, and takes overrides.
    ///
    /// # Errors
    ///
    /// If it can't be read, or with every wrong line.
    pub fn load(config: impl AsRef<Path>) -> Result<Self> {
        let config = ConfigFile::read(config.as_ref())?;
        Self::default().merge(Some(&config), Vec::new()).finish()
    }

    /// Applies a config over these settings, and `overrides` over that. No plugin is opened.
    #[doc(hidden)]
    pub fn merge(self, config: Option<&ConfigFile>, overrides: Vec<RawSetting>) -> Draft {
        self.merge_adapted(config, overrides, Some)
    }

    /// As [`merge`](Self::merge), but `adapt` may first change or drop each line of the config, and then each override.
    pub(super) fn merge_adapted(
        mut self,
        config: Option<&ConfigFile>,
        overrides: Vec<RawSetting>,
        mut adapt: impl FnMut(RawSetting) -> Option<RawSetting>,
    ) -> Draft {
        self.file = config.map(|config| config.path.clone());
        let mut draft =
            Draft { settings: self, problems: Vec::new(), notices: Vec::new(), seen: HashMap::new() };
        let (lines, bad_lines) = config.map(ConfigFile::parse).unwrap_or_default();
        let lines = lines.into_iter().filter_map(&mut adapt).collect();
        let overrides = overrides
            .into_iter()
            .filter_map(adapt)
            .filter(|given| !sandbox::is_empty_override(given))
            .collect();
        draft.apply(lines, bad_lines, overrides);
        // Wrong settings still open the plugin, to report its problems too. One that was to forbid that must hold.
        if draft.problems.iter().any(|problem| sandbox::is_subject_of(problem, config)) {
            draft.settings.maze.catalog.sandbox();
        }
        let settings = &mut draft.settings;
        // A plugin that is chosen over the config may make loops, though the config says `perfect`.
        let has_other_plugin = settings.has_override(key::ALGO) || settings.has_override(key::ADD);
        settings.maze.spec.perfect_gives_way |= has_other_plugin && !settings.has_override(key::PERFECT);
        settings.note_whether_size_is_chosen();
        if let Some(config) = config
            && config.is_maze(!draft.problems.is_empty())
        {
            let message =
                format!("{} is a maze and not a config", printable(&config.path.display().to_string()));
            draft.problems = vec![Problem::new(ProblemKind::NotAConfig, message)];
        }
        draft
    }
}

impl Draft {
    /// What was ignored, such as an unknown key.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// If there are problems already, adds those that making a maze would bring up, so that all
    /// come at once. That opens the plugin.
    pub fn add_factory_problems(&mut self) {
        // This is also true if there are no problems.
        if self.problems.iter().all(|problem| problem.kind() == ProblemKind::NotAConfig) {
            return;
        }
        let error = if self.settings.is_in_blocks() {
            self.settings.world().err()
        } else {
            self.settings.factory().err()
        };
        let Some(error) = error else { return };
        // A setting with a bad value keeps its default. If that changed the grid, then whatever the factory
        // says of places on the grid is about one that the user never asked for.
        let is_grid_unknown = self.problems.iter().any(|problem| problem.key().is_none_or(decides_grid));
        for problem in error.problems() {
            let Some(key) = problem.key() else { continue };
            if !(is_grid_unknown && depends_on_grid(key)) {
                self.problems.push(problem.clone());
            }
        }
    }

    /// The settings.
    ///
    /// # Errors
    ///
    /// With every problem, in the order of their lines.
    pub fn finish(mut self) -> Result<Settings> {
        self.problems.sort_by_key(|problem| problem.location()?.line());
        if self.problems.is_empty() { Ok(self.settings) } else { Err(Error::settings(self.problems)) }
    }

    fn apply(&mut self, mut file: Vec<RawSetting>, bad_lines: Vec<BadLine>, overrides: Vec<RawSetting>) {
        let has_bad_lines = !bad_lines.is_empty();
        for (line, problem) in bad_lines {
            self.problems.push(problem.at(self.location(Some(line))));
        }
        let is_side = |given: &RawSetting| [key::WIDTH, key::HEIGHT].contains(&given.key.as_str());
        self.settings.has_sides_apart = overrides.iter().any(is_side);
        let overrides: Vec<_> = overrides.into_iter().flat_map(|given| self.expand_size(given)).collect();
        drop_overruled(&mut file, &overrides);
        // The theme goes first, as single colours are set over it. So do the folders of plugins, which are
        // needed to tell whether a word names an algorithm, and the blocks, which decide whether a window matters.
        let goes_first = |given: &RawSetting| {
            [key::THEME, key::PLUGINS, key::BLOCK].contains(&fold_name(&given.key).as_str())
        };
        let mut all: Vec<_> = file.into_iter().chain(overrides).flat_map(split_exits).collect();
        all.sort_by_key(|given| !goes_first(given));
        for given in all {
            let given = self.without_comment(given);
            self.apply_one(&given);
        }
        self.settings.fit_size_to_outline();
        self.check_size(has_bad_lines);
    }

    /// Reports a size that the grid has no use for, or one that the config lacks. It is not called missing
    /// if the config `has_bad_lines`, as one of those may have held it.
    fn check_size(&mut self, has_bad_lines: bool) {
        let grid = self.settings.maze.spec.grid;
        if !grid.takes(key::WIDTH) {
            if self.settings.has(key::WIDTH) || self.settings.has(key::HEIGHT) {
                let message = format!("a {grid} has no width or height, so the size is ignored");
                self.notices
                    .push(Notice::new(NoticeKind::Ignored, message).remedy(Remedy::set(key::RINGS, "N")));
            }
            return;
        }
        let Some(file) = &self.settings.file else { return };
        if has_bad_lines || self.settings.is_size_optional || self.settings.maze.spec.outline.is_some() {
            return;
        }
        for key in [key::WIDTH, key::HEIGHT] {
            if !self.settings.has(key) {
                let problem = Problem::new(ProblemKind::Missing, "missing")
                    .about(key)
                    .in_file(&file.display().to_string())
                    .remedy(format!("add a line such as `{key} = 20`"))
                    .remedy(Remedy::set(key::SIZE, "WxH"));
                self.problems.push(problem);
            }
        }
    }

    fn location(&self, line: Option<usize>) -> Option<Location> {
        Some(Location::File {
            name: self.settings.file.as_ref()?.display().to_string(),
            line: Some(line?),
            column: None,
        })
    }

    /// Turns a `WIDTHxHEIGHT` into a width and a height. Any other setting is left as it is.
    fn expand_size(&mut self, given: RawSetting) -> Vec<RawSetting> {
        if given.key != RawSetting::SIZE {
            return vec![given];
        }
        let Size { width, height } = values::size(&given.value.to_string_lossy()).unwrap_or_else(|problem| {
            self.problems.push(problem.about(RawSetting::SIZE));
            Size { width: self.settings.maze.spec.width, height: self.settings.maze.spec.height }
        });
        vec![RawSetting::new(key::WIDTH, width.to_string()), RawSetting::new(key::HEIGHT, height.to_string())]
    }

    /// In a config, a `#` with no space before it starts a comment if the value makes no sense with it.
    fn without_comment(&self, given: RawSetting) -> RawSetting {
        let is_from_config = given.line.is_some();
        let Some(key) = Key::named(&given.key).filter(|_| is_from_config) else { return given };
        let text = given.value.to_string_lossy();
        // A colour may start with a `#` of its own.
        let is_colour = fold_name(&given.key).starts_with("colo");
        let comment = text.match_indices('#').find(|&(at, _)| at > 0 || !is_colour);
        let Some((at, _)) = comment else { return given };
        if self.makes_sense(key, &text) || !self.makes_sense(key, &text[..at]) {
            given
        } else {
            RawSetting { value: text[..at].into(), ..given }
        }
    }

    /// Whether `key` takes the value `text`, and any mask file or plugin that it names exists.
    fn makes_sense(&self, key: &Key, text: &str) -> bool {
        if text.is_empty() {
            return true;
        }
        let mut alone = Settings::default();
        if key.apply(&mut alone, text.trim(), text.as_ref()).is_err() {
            return false;
        }
        if alone.maze.spec.mask_in_use().file().is_some_and(|file| !file.exists()) {
            return false;
        }
        let exists = |name: &str| self.settings.maze.catalog.find(name, &mut Vec::new()).is_ok();
        alone.maze.spec.add_ons.iter().all(|name| exists(name))
            && (key.name != key::ALGO || exists(text.trim()))
    }

    /// Applies a key or an option. An unknown key is a notice in a config, and a problem in an override.
    fn apply_one(&mut self, given: &RawSetting) {
        let text = given.value.to_string_lossy();
        if let Some(key) = Key::named(&given.key) {
            self.set(key, given, text.trim());
        } else if let Some((table, path)) = given.key.split_once('.')
            && fold_name(table) == "options"
        {
            if given.line.is_some() && sandbox::is_asked_for_as_option(given) {
                self.ignore_unknown_key(given);
            } else {
                self.set_option(path, &text, given);
            }
        } else if given.line.is_some() {
            self.ignore_unknown_key(given);
        } else if given.key != RawSetting::OPTION {
            let names: Vec<_> = KEYS.iter().map(|key| key.name).collect();
            self.problems.push(
                Problem::unknown("key", &given.key, &names)
                    .remedy("put an option of a plugin among the `options`"),
            );
        } else if let Some((path, value)) = text.split_once('=') {
            self.set_option(path.trim(), value, given);
        } else {
            let problem = Problem::bad_value(format!("{} is not an option", quoted(&text)));
            self.problems.push(problem.about(RawSetting::OPTION).remedy("write KEY=VALUE"));
        }
    }

    fn ignore_unknown_key(&mut self, given: &RawSetting) {
        let message = format!("unknown key {} is ignored", quoted(&given.key));
        let mut notice = Notice::new(NoticeKind::Ignored, message).at(self.location(given.line));
        if let Some(name) = closest(&given.key, KEYS.iter().map(|key| key.name)) {
            notice = notice.remedy(format!("did you mean `{name}`?"));
        }
        if sandbox::seems_asked_for(given) {
            self.settings.maze.catalog.sandbox();
            notice = notice.remedy("leave it, and the sandbox is on");
        }
        self.notices.push(notice);
    }

    fn set(&mut self, key: &Key, given: &RawSetting, text: &str) {
        if text.is_empty() {
            return;
        }
        // Two spellings of one value, such as `yes` and `true`, are no clash.
        let meaning = |given: &RawSetting| {
            let mut alone = Settings::default();
            key.apply(&mut alone, given.value.to_string_lossy().trim(), &given.value).ok().map(|()| alone)
        };
        // Several outputs or folders are given by repeating the flag, or in one TOML list.
        let takes_several = matches!(key.kind, ValueKind::Files | ValueKind::Folder);
        let earlier = self.seen.get(key.name).filter(|earlier| !takes_several || earlier.line != given.line);
        if let Some(earlier) = earlier.filter(|_| key.kind != ValueKind::Names).cloned() {
            if meaning(&earlier) == meaning(given) {
                return;
            }
            // Exits are given in the same way. Two lines of a config are more likely a slip.
            if key.name == key::EXIT && earlier.line == given.line {
                self.add_exit(text, given);
            } else {
                self.report_clash(key.name, &earlier, given);
            }
            return;
        }
        self.seen.insert(key.name.into(), given.clone());
        self.settings.locations.insert(key.name.into(), self.location(given.line));
        if let Err(problem) = key.apply(&mut self.settings, text, &given.value) {
            let problem = problem.about(key.name).at(self.location(given.line));
            // Beside blocks, a window is surely ours, and to go on without it could fill a disk.
            let is_surely_meant = key.name == key::WINDOW && self.settings.maze.spec.block.is_some();
            if (key.forgives)(text) && given.line.is_some() && !is_surely_meant {
                let outcome =
                    if key.name == key::SANDBOX { "the sandbox is on" } else { "the default is used" };
                self.notices.push(
                    problem.into_notice(NoticeKind::Ignored).remedy(format!("leave it, and {outcome}")),
                );
            } else {
                self.problems.push(problem);
            }
        }
    }

    fn add_exit(&mut self, text: &str, given: &RawSetting) {
        match Place::parse(text) {
            Ok(exit) => self.settings.maze.spec.more_exits.push(exit),
            Err(problem) => self.problems.push(problem.about(key::EXIT).at(self.location(given.line))),
        }
    }

    /// Sets an option of a plugin. `path` is `KEY` or `ALGO.KEY`.
    fn set_option(&mut self, path: &str, value: &str, given: &RawSetting) {
        let (algorithm, key) = match path.rsplit_once('.') {
            Some((algorithm, key)) => (Some(algorithm.to_owned()), key),
            None => (None, path),
        };
        let setting = OptionSetting {
            algorithm,
            key: printable(key),
            value: value.into(),
            must_exist: given.line.is_none(),
        };
        let label = setting.label();
        let given = RawSetting { value: value.into(), ..given.clone() };
        // An override beats the config, so only two values from the same source can clash.
        if let Some(earlier) = self.seen.insert(label.clone(), given.clone())
            && earlier.line.is_some() == given.line.is_some()
            && !earlier.value.eq_ignore_ascii_case(value)
        {
            self.report_clash(&label, &earlier, &given);
            return;
        }
        self.settings.locations.insert(label, self.location(given.line));
        self.settings.maze.spec.options.push(setting);
    }

    fn report_clash(&mut self, key: &str, earlier: &RawSetting, given: &RawSetting) {
        let line = earlier.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        let first = quoted(&earlier.value.to_string_lossy());
        let second = quoted(&given.value.to_string_lossy());
        let mut problem = Problem::conflict(format!("given twice, as {first}{line} and as {second}"))
            .remedy("keep only one");
        if key == key::EXIT {
            problem = problem.remedy("put several on one line, as in `3,4; 5,6`");
        }
        self.problems.push(problem.about(key).at(self.location(given.line)));
    }
}

/// A config with no lists of its own gives several exits with semicolons between them.
fn split_exits(given: RawSetting) -> Vec<RawSetting> {
    let text = given.value.to_string_lossy();
    let is_list = text.contains(';') && text.split(';').all(|exit| Place::parse(exit.trim()).is_ok());
    if !is_list || fold_name(&given.key) != key::EXIT {
        return vec![given];
    }
    text.split(';').map(|exit| RawSetting { value: exit.into(), ..given.clone() }).collect()
}

/// Whether the setting `key` has a say in which cells there are.
fn decides_grid(key: &str) -> bool {
    [key::WIDTH, key::HEIGHT, key::SIZE, key::GRID, key::RINGS, key::FLOORS, key::OUTLINE].contains(&key)
        || key.starts_with("mask")
}

/// Whether the setting `key` can only be judged once the grid is known.
fn depends_on_grid(key: &str) -> bool {
    [key::WIDTH, key::HEIGHT, key::ENTRY, key::EXIT, key::MASK, key::OUTLINE, key::WINDOW].contains(&key)
}
