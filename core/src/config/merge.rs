//! Applies what was given to the settings: an override beats the config, which beats the default.

use std::collections::HashMap;
use std::path::Path;

use super::keys::{KEYS, Key};
use super::precedence::drop_overruled;
use super::{BadLine, ConfigFile, RawSetting, Settings, values};
use crate::backend::OptionSetting;
use crate::key;
use crate::maze::Size;
use crate::problem::{Error, Location, Notice, NoticeKind, Problem, ProblemKind, Remedy, Result};
use crate::setting::ValueKind;
use crate::text::{closest, fold, printable, quoted};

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
    /// Applies a config over these settings, and `overrides` over that. No plugin is opened.
    #[doc(hidden)]
    pub fn merge(mut self, config: Option<&ConfigFile>, overrides: Vec<RawSetting>) -> Draft {
        self.file = config.map(|config| config.path.clone());
        let mut draft =
            Draft { settings: self, problems: Vec::new(), notices: Vec::new(), seen: HashMap::new() };
        let (lines, bad_lines) = config.map(ConfigFile::parse).unwrap_or_default();
        draft.apply(lines, bad_lines, overrides);
        let settings = &mut draft.settings;
        settings.maze.spec.perfect_gives_way |=
            settings.has_override(key::ALGO) && !settings.has_override(key::PERFECT);
        if let Some(config) = config.filter(|config| config.is_maze(!draft.problems.is_empty())) {
            let message = format!("{} is a maze and not a config", config.path.display());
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
        if self.problems.iter().all(|problem| problem.kind() == ProblemKind::NotAConfig) {
            return;
        }
        let is_grid_unknown = self.problems.iter().any(|problem| {
            problem.key().is_none_or(|key| {
                [key::WIDTH, key::HEIGHT, key::SIZE, key::GRID, key::RINGS, key::FLOORS, key::OUTLINE]
                    .contains(&key)
                    || key.starts_with("mask")
            })
        });
        let needs_grid = |key: &str| {
            [key::WIDTH, key::HEIGHT, key::ENTRY, key::EXIT, key::MASK, key::OUTLINE].contains(&key)
        };
        if let Err(error) = self.settings.factory() {
            let is_sound =
                |problem: &&Problem| problem.key().is_some_and(|key| !(is_grid_unknown && needs_grid(key)));
            self.problems.extend(error.problems().iter().filter(is_sound).cloned());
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
        let is_whole = bad_lines.is_empty();
        for (line, problem) in bad_lines {
            self.problems.push(problem.at(self.location(Some(line))));
        }
        let overrides: Vec<_> = overrides.into_iter().flat_map(|given| self.expand_size(given)).collect();
        drop_overruled(&mut file, &overrides);
        // The theme comes first, as single colours change it, and so do the plugins, which give names meaning.
        let mut all: Vec<_> = file.into_iter().chain(overrides).collect();
        all.sort_by_key(|given| ![key::THEME, key::PLUGINS].contains(&fold(&given.key).as_str()));
        for given in all {
            self.take(&self.without_comment(given));
        }
        self.settings.suit_outline();
        self.check_size(is_whole);
    }

    /// A size is missed only in a config that `is_whole`, as a bad line may have held it.
    fn check_size(&mut self, is_whole: bool) {
        let needs_size = !self.settings.is_size_optional && self.settings.maze.spec.outline.is_none();
        let grid = self.settings.maze.spec.grid;
        if !grid.takes(key::WIDTH) {
            let notice = Notice::new(
                NoticeKind::Ignored,
                format!("a {grid} has no width or height, so the size is ignored"),
            );
            let has_size = self.settings.has(key::WIDTH) || self.settings.has(key::HEIGHT);
            self.notices.extend(has_size.then(|| notice.remedy(Remedy::set(key::RINGS, "N"))));
        } else if let Some(file) = self.settings.file.as_ref().filter(|_| is_whole && needs_size) {
            for key in [key::WIDTH, key::HEIGHT].into_iter().filter(|key| !self.settings.has(key)) {
                let problem = Problem::new(ProblemKind::Missing, "missing")
                    .about(key)
                    .in_file(&file.display().to_string());
                self.problems.push(
                    problem
                        .remedy(format!("add a line such as `{key} = 20`"))
                        .remedy(Remedy::set(key::SIZE, "WxH")),
                );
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
        let text = given.value.to_string_lossy();
        let comment =
            text.match_indices('#').find(|&(at, _)| at > 0 || !fold(&given.key).starts_with("colo"));
        let (Some(key), Some((at, _)), Some(_)) = (Key::named(&given.key), comment, given.line) else {
            return given;
        };
        let makes_sense = |text: &str| {
            let mut alone = Settings::default();
            text.is_empty()
                || key.apply(&mut alone, text.trim(), text.as_ref()).is_ok()
                    && alone.maze.spec.mask_in_use().file().is_none_or(Path::exists)
                    && (key.name != key::ALGO
                        || self.settings.maze.catalog.find(text.trim(), &mut Vec::new()).is_ok())
        };
        if makes_sense(&text) || !makes_sense(&text[..at]) {
            given
        } else {
            RawSetting { value: text[..at].into(), ..given }
        }
    }

    fn take(&mut self, given: &RawSetting) {
        let text = given.value.to_string_lossy();
        let is_option = given.line.is_none() && given.key == RawSetting::OPTION;
        let option_path = given.key.split_once('.').filter(|(first, _)| fold(first) == "options");
        match (Key::named(&given.key), option_path, text.split_once('=')) {
            (Some(key), ..) => self.set(key, given, text.trim()),
            (_, Some((_, path)), _) => self.set_option(path, &text, given),
            (.., Some((path, value))) if is_option => self.set_option(path.trim(), value, given),
            _ if is_option => {
                let problem = Problem::bad_value(format!("{} is not an option", quoted(&text)));
                self.problems.push(problem.about(RawSetting::OPTION).remedy("write KEY=VALUE"));
            }
            _ if given.line.is_none() => {
                self.problems.push(Problem::unknown(
                    "key",
                    &given.key,
                    &KEYS.iter().map(|key| key.name).collect::<Vec<_>>(),
                ));
            }
            _ => {
                let notice = Notice::new(
                    NoticeKind::Ignored,
                    format!("unknown key {} is ignored", quoted(&given.key)),
                );
                let guess = closest(&given.key, KEYS.iter().map(|key| key.name))
                    .map(|name| format!("did you mean `{name}`?"));
                self.notices
                    .push(guess.into_iter().fold(notice.at(self.location(given.line)), Notice::remedy));
            }
        }
    }

    fn set(&mut self, key: &Key, given: &RawSetting, text: &str) {
        if text.is_empty() {
            return;
        }
        let meaning = |given: &RawSetting| {
            let mut alone = Settings::default();
            key.apply(&mut alone, given.value.to_string_lossy().trim(), &given.value).ok().map(|()| alone)
        };
        // Several outputs or folders are given by repeating the flag, or in one TOML list.
        let earlier = self.seen.get(key.name).filter(|earlier| {
            !matches!(key.kind, ValueKind::Files | ValueKind::Folder) || earlier.line != given.line
        });
        if let Some(earlier) = earlier.cloned() {
            if meaning(&earlier) != meaning(given) {
                self.report_clash(key.name, &earlier, given);
            }
            return;
        }
        self.seen.insert(key.name.into(), given.clone());
        self.settings.locations.insert(key.name.into(), self.location(given.line));
        if let Err(problem) = key.apply(&mut self.settings, text, &given.value) {
            let problem = problem.about(key.name).at(self.location(given.line));
            if (key.forgives)(text) && given.line.is_some() {
                self.notices.push(
                    problem.into_notice(NoticeKind::Ignored).remedy("leave it, and the default is used"),
                );
            } else {
                self.problems.push(problem);
            }
        }
    }

    /// `path` is `KEY` or `ALGO.KEY`.
    fn set_option(&mut self, path: &str, value: &str, given: &RawSetting) {
        let (algorithm, key) =
            path.rsplit_once('.').map_or((None, path), |(algorithm, key)| (Some(algorithm.to_owned()), key));
        let setting = OptionSetting {
            algorithm,
            key: printable(key),
            value: value.into(),
            must_exist: given.line.is_none(),
        };
        let label = setting.label();
        let given = RawSetting { value: value.into(), ..given.clone() };
        let earlier = self
            .seen
            .insert(label.clone(), given.clone())
            .filter(|earlier| earlier.line.is_some() == given.line.is_some());
        match earlier {
            Some(earlier) if !earlier.value.eq_ignore_ascii_case(value) => {
                self.report_clash(&label, &earlier, &given);
            }
            _ => {
                self.settings.locations.insert(label, self.location(given.line));
                self.settings.maze.spec.options.push(setting);
            }
        }
    }

    fn report_clash(&mut self, key: &str, earlier: &RawSetting, given: &RawSetting) {
        let line = earlier.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        let [first, second] = [earlier, given].map(|given| quoted(&given.value.to_string_lossy()));
        let problem = Problem::conflict(format!("given twice, as {first}{line} and as {second}"))
            .remedy("keep only one");
        self.problems.push(problem.about(key).at(self.location(given.line)));
    }
}
