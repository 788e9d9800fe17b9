//! Applies what was given to the settings: a flag beats the config, which beats the default.

use std::collections::HashMap;
use std::path::Path;

use super::keys::{KEYS, Key};
use super::{BadLine, Given, Settings, values};
use crate::error::Problem;
use crate::plugin::OptionSetting;
use crate::text::{boolean, closest, fold, printable, quoted};

/// The keys of the two flags that have no key in a config.
pub(crate) const SIZE_FLAG: &str = "--size";
pub(crate) const OPTION_FLAG: &str = "--opt";

pub(super) struct Merger<'a> {
    settings: Settings,
    problems: Vec<Problem>,
    warnings: &'a mut Vec<String>,
    /// How each key was first given.
    seen: HashMap<String, Given>,
}

impl<'a> Merger<'a> {
    pub fn new(settings: Settings, warnings: &'a mut Vec<String>) -> Self {
        Self { settings, problems: Vec::new(), warnings, seen: HashMap::new() }
    }

    pub fn merge(
        mut self,
        file: Vec<Given>,
        bad_lines: Vec<BadLine>,
        flags: Vec<Given>,
    ) -> (Settings, Vec<Problem>) {
        let is_whole = bad_lines.is_empty();
        for (line, message) in bad_lines {
            self.problems.push(Problem { key: String::new(), place: self.place(Some(line)), message });
        }
        let flags: Vec<_> = flags.into_iter().flat_map(|flag| self.expand_size(flag)).collect();
        let overruled = overruled_by(&flags);
        let mut file: Vec<_> = file
            .into_iter()
            .filter(|given| Key::named(&given.key).is_none_or(|key| !overruled.contains(&key.name)))
            .collect();
        if flags.iter().any(asks_for_loops) {
            file.retain(|given| !asks_for_perfect(given));
        }
        // The theme comes first, as single colours change it, and so do the plugins, which give names meaning.
        let mut all: Vec<_> = file.into_iter().chain(flags).collect();
        all.sort_by_key(|given| !["theme", "plugins"].contains(&fold(&given.key).as_str()));
        for given in all {
            self.take(&self.without_comment(given));
        }
        if let Some(file) =
            self.settings.file.as_ref().filter(|_| is_whole && !self.settings.is_size_optional)
        {
            for key in ["width", "height"].into_iter().filter(|key| !self.settings.has(key)) {
                let message = format!("missing; add a line such as `{key} = 20`, or pass `--size WxH`");
                self.problems.push(Problem {
                    key: key.into(),
                    place: Some(file.display().to_string()),
                    message,
                });
            }
        }
        (self.settings, self.problems)
    }

    fn place(&self, line: Option<usize>) -> Option<String> {
        Some(format!("{}:{}", self.settings.file.as_ref()?.display(), line?))
    }

    fn problem(&self, key: &str, given: &Given, message: String) -> Problem {
        Problem { key: key.into(), place: self.place(given.line), message }
    }

    fn expand_size(&mut self, flag: Given) -> Vec<Given> {
        if flag.key != SIZE_FLAG {
            return vec![flag];
        }
        let (width, height) = values::size(&flag.value.to_string_lossy()).unwrap_or_else(|message| {
            self.problems.push(Problem::new("size", message));
            (self.settings.maze.width, self.settings.maze.height)
        });
        [("width", width), ("height", height)]
            .map(|(key, cells)| Given { key: key.into(), value: cells.to_string().into(), line: None })
            .into()
    }

    /// In a config, a `#` with no space before it starts a comment if the value makes no sense with it.
    fn without_comment(&self, given: Given) -> Given {
        let text = given.value.to_string_lossy();
        let comment =
            text.match_indices('#').find(|&(at, _)| at > 0 || !fold(&given.key).starts_with("colo"));
        let (Some(key), Some((at, _)), Some(_)) = (Key::named(&given.key), comment, given.line) else {
            return given;
        };
        let makes_sense = |text: &str| {
            let mut alone = Settings::default();
            text.is_empty()
                || (key.apply)(&mut alone, text.trim(), text.as_ref()).is_ok()
                    && alone.maze.mask.file().is_none_or(Path::exists)
                    && (key.name != "algo"
                        || self.settings.maze.catalog.find(text.trim(), &mut Vec::new()).is_ok())
        };
        if makes_sense(&text) || !makes_sense(&text[..at]) {
            given
        } else {
            Given { value: text[..at].into(), ..given }
        }
    }

    fn take(&mut self, given: &Given) {
        let text = given.value.to_string_lossy();
        let option_path = given.key.split_once('.').filter(|(first, _)| fold(first) == "options");
        match (Key::named(&given.key), option_path, text.split_once('=')) {
            (Some(key), ..) => self.set(key, given, text.trim()),
            (_, Some((_, path)), _) => self.set_option(path, &text, given),
            (.., Some((path, value))) if given.key == OPTION_FLAG => {
                self.set_option(path.trim(), value, given);
            }
            _ if given.line.is_none() => self
                .problems
                .push(Problem::new("opt", format!("{} is not an option; write KEY=VALUE", quoted(&text)))),
            _ => {
                let guess = closest(&given.key, KEYS.iter().map(|key| key.name))
                    .map(|name| format!("; did you mean `{name}`?"));
                let message =
                    format!("unknown key {} is ignored{}", quoted(&given.key), guess.unwrap_or_default());
                self.warnings.push(self.problem("", given, message).to_string());
            }
        }
    }

    fn set(&mut self, key: &Key, given: &Given, text: &str) {
        if text.is_empty() {
            return;
        }
        let meaning = |given: &Given| {
            let mut alone = Settings::default();
            (key.apply)(&mut alone, given.value.to_string_lossy().trim(), &given.value).ok().map(|()| alone)
        };
        // Several outputs are given by repeating the flag, or in one TOML list.
        let earlier =
            self.seen.get(key.name).filter(|earlier| key.name != "output_file" || earlier.line != given.line);
        if let Some(earlier) = earlier.cloned() {
            if meaning(&earlier) != meaning(given) {
                self.report_clash(key.name, &earlier, given);
            }
            return;
        }
        self.seen.insert(key.name.into(), given.clone());
        self.settings.places.insert(key.name.into(), self.place(given.line));
        if let Err(message) = (key.apply)(&mut self.settings, text, &given.value) {
            let problem = self.problem(key.name, given, message);
            if key.looks_only && given.line.is_some() {
                self.warnings.push(format!("{problem}; the default is used"));
            } else {
                self.problems.push(problem);
            }
        }
    }

    /// `path` is `KEY` or `ALGO.KEY`.
    fn set_option(&mut self, path: &str, value: &str, given: &Given) {
        let (algorithm, key) =
            path.rsplit_once('.').map_or((None, path), |(algorithm, key)| (Some(algorithm.to_owned()), key));
        let setting = OptionSetting {
            algorithm,
            key: printable(key),
            value: value.into(),
            must_exist: given.line.is_none(),
        };
        let (label, given) = (setting.label(), Given { value: value.into(), ..given.clone() });
        let earlier = self
            .seen
            .insert(label.clone(), given.clone())
            .filter(|earlier| earlier.line.is_some() == given.line.is_some());
        match earlier {
            Some(earlier) if !earlier.value.eq_ignore_ascii_case(value) => {
                self.report_clash(&label, &earlier, &given);
            }
            _ => {
                self.settings.places.insert(label, self.place(given.line));
                self.settings.maze.options.push(setting);
            }
        }
    }

    fn report_clash(&mut self, key: &str, earlier: &Given, given: &Given) {
        let line = earlier.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        let [first, second] = [earlier, given].map(|given| quoted(&given.value.to_string_lossy()));
        self.problems.push(self.problem(
            key,
            given,
            format!("given twice, as {first}{line} and as {second}; keep only one"),
        ));
    }
}

/// The keys whose lines in the config are set aside because of these flags.
fn overruled_by(flags: &[Given]) -> Vec<&'static str> {
    let mut keys: Vec<_> = flags.iter().filter_map(|flag| Some(Key::named(&flag.key)?.name)).collect();
    if flags.iter().any(asks_for_perfect) {
        keys.extend(["loops", "braid"]);
    }
    keys
}

fn asks_for_perfect(given: &Given) -> bool {
    fold(&given.key) == "perfect"
        && boolean(given.value.to_string_lossy().split('#').next().unwrap_or_default().trim()) == Ok(true)
}

fn asks_for_loops(given: &Given) -> bool {
    ["loops", "braid"].contains(&given.key.as_str())
        && values::fraction(given.value.to_string_lossy().trim()).is_ok_and(|share| share > 0.0)
}
