//! Checks the options that a user gave against those that a plugin declares.

use mazehost_plugin_api::harness::{Info, OptionInfo, OptionKind, OptionValue};
use serde_json::{Map, Value};

use super::Algorithm;
use super::bundled::BUNDLED_ADD_ONS;
use super::option_descriptions::{describe_values, option_json};
use crate::key;
use crate::problem::{Notice, NoticeKind, Problem, ProblemKind, Remedy, Result};
use crate::text::{boolean, fold_name, printable, quoted};

/// One option as it was typed.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct OptionSetting {
    /// The algorithm that it is for, or `None` for whichever runs.
    pub algorithm: Option<String>,
    /// Its name.
    pub key: String,
    /// Its value, which the plugin's declaration is to make sense of.
    pub value: String,
    /// Whether it is an error if the algorithm has no such option.
    pub must_exist: bool,
}

impl OptionSetting {
    /// Whether the plugin that `info` describes has an option of this name.
    pub fn is_declared_in(&self, info: &Info) -> bool {
        self.index_in(info).is_some()
    }

    /// The same for `plugin`, where the key may also be of the form `NAME.KEY`.
    #[doc(hidden)]
    pub fn is_for(&self, plugin: &Algorithm, info: &Info) -> bool {
        self.with_plugin_apart(&[(plugin, info)]).is_declared_in(info)
    }

    /// The bundled add-ons that have an option of this name.
    pub(crate) fn bundled_add_ons(&self) -> impl Iterator<Item = &'static str> {
        let declaring = BUNDLED_ADD_ONS
            .iter()
            .filter(|(_, link)| link().is_ok_and(|add_on| self.is_declared_in(add_on.info())));
        declaring.map(|&(name, _)| name)
    }

    fn index_in(&self, info: &Info) -> Option<usize> {
        info.options.iter().position(|option| fold_name(&option.name) == fold_name(&self.key))
    }

    /// The same, where a key of the form `NAME.KEY` names one of `plugins`. A config has parted those already.
    fn with_plugin_apart(&self, plugins: &[(&Algorithm, &Info)]) -> Self {
        match self.key.rsplit_once('.') {
            Some((name, key)) if plugins.iter().any(|(plugin, _)| plugin.answers_to(name)) => {
                Self { algorithm: Some(name.into()), key: key.into(), ..self.clone() }
            }
            _ => self.clone(),
        }
    }

    /// Its key in a config.
    pub fn label(&self) -> String {
        let scope = self.algorithm.as_ref().map(|algorithm| format!("{algorithm}.")).unwrap_or_default();
        printable(&format!("options.{scope}{}", self.key).to_lowercase())
    }
}

/// The options that no algorithm has declared so far.
///
/// In a run of several algorithms, an option that names none of them need only suit one. This keeps track,
/// so that an option that suits none is reported.
#[derive(Clone, Debug)]
pub struct UnclaimedOptions(Vec<OptionSetting>);

impl UnclaimedOptions {
    /// Starts with those of `options` that must exist and name no algorithm.
    pub fn among(options: &[OptionSetting]) -> Self {
        let unscoped = options.iter().filter(|option| option.must_exist && option.algorithm.is_none());
        Self(unscoped.cloned().collect())
    }

    /// Strikes off the options of the plugin that `info` describes.
    pub fn claim(&mut self, info: &Info) {
        self.0.retain(|option| !option.is_declared_in(info));
    }

    /// Ends the search.
    ///
    /// # Errors
    ///
    /// If any is left.
    pub fn finish(self) -> Result<()> {
        let Some(option) = self.0.first() else { return Ok(()) };
        let message = format!("none of these algorithms has the option {}", quoted(&option.key));
        let problem = Problem::new(ProblemKind::UnknownName, message).about(option.label());
        Err(problem.remedy("leave it out").remedy("choose one that `mazehost algos` lists").into())
    }
}

/// The settings that each of `plugins` is to be given. One that names no plugin goes to the plugin that
/// declares it, and it is a problem if several do.
pub(crate) fn share_out(
    settings: &[OptionSetting],
    plugins: &[(&Algorithm, &Info)],
    problems: &mut Vec<Problem>,
) -> Vec<Vec<OptionSetting>> {
    let settings: Vec<_> = settings.iter().map(|setting| setting.with_plugin_apart(plugins)).collect();
    if plugins.len() == 1 {
        return vec![settings];
    }
    let mut shares = vec![Vec::new(); plugins.len()];
    for setting in &settings {
        let is_for = |info: &Info| setting.algorithm.is_some() || setting.is_declared_in(info);
        let owners: Vec<_> =
            plugins.iter().filter(|(_, info)| is_for(info)).map(|(plugin, _)| &plugin.name).collect();
        let Some(first) = owners.first() else {
            if setting.must_exist {
                problems.push(unknown_option(plugins, setting));
            }
            continue;
        };
        if let Some(second) =
            owners.iter().find(|name| *name != first).filter(|_| setting.algorithm.is_none())
        {
            let key = printable(&setting.key);
            let problem = Problem::conflict(format!("{first} and {second} both have this option"));
            problems.push(
                problem.about(setting.label()).remedy(format!("write `{first}.{key}` or `{second}.{key}`")),
            );
            continue;
        }
        for (share, _) in shares.iter_mut().zip(plugins).filter(|(_, (_, info))| is_for(info)) {
            share.push(setting.clone());
        }
    }
    shares
}

/// The value of each declared option, and then, by name, those values that differ from their default.
type OptionValues = (Vec<OptionValue>, Map<String, Value>);

/// Applies those `settings` that are meant for `algorithm` over the defaults of its options.
pub(crate) fn option_values(
    algorithm: &Algorithm,
    info: &Info,
    settings: &[OptionSetting],
    notices: &mut Vec<Notice>,
) -> Result<OptionValues, Vec<Problem>> {
    let mut values = info.defaults();
    let mut problems = Vec::new();
    for setting in settings {
        let is_for_another = setting.algorithm.as_ref().is_some_and(|name| !algorithm.answers_to(name));
        if is_for_another {
            continue;
        }
        let Some(index) = setting.index_in(info) else {
            let problem = unknown_option(&[(algorithm, info)], setting);
            if setting.must_exist {
                problems.push(problem);
            } else if setting.algorithm.is_some() {
                notices.push(problem.into_notice(NoticeKind::Ignored));
            }
            continue;
        };
        match value_of(setting, &info.options[index]) {
            Ok(value) => values[index] = value,
            Err(problem) => problems.push(problem),
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    let mut changed = Map::new();
    for (option, value) in info.options.iter().zip(&values) {
        if option.default != *value {
            changed.insert(option.name.clone(), option_json(&option.kind, value));
        }
    }
    Ok((values, changed))
}

fn unknown_option(plugins: &[(&Algorithm, &Info)], setting: &OptionSetting) -> Problem {
    let options = plugins.iter().flat_map(|(_, info)| &info.options);
    let names: Vec<_> = options.map(|option| printable(&option.name)).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let mut problem = if names.is_empty() {
        let (algorithm, _) = plugins[0];
        Problem::new(ProblemKind::UnknownName, format!("{} has no options", algorithm.name))
    } else {
        Problem::unknown("option", &setting.key, &names)
    };
    for name in setting.bundled_add_ons().filter(|_| setting.algorithm.is_none()) {
        problem = problem.remedy(Remedy::set(key::ADD, name));
    }
    problem.about(setting.label())
}

/// The value that `setting` gives to `option`.
fn value_of(setting: &OptionSetting, option: &OptionInfo) -> Result<OptionValue, Problem> {
    if let Some(value) = parse(option, setting.value.trim()) {
        return Ok(value);
    }
    // A setting that need not exist may be from a config, where a comment may follow a value with no space.
    if !setting.must_exist
        && let Some((before_comment, _)) = setting.value.split_once('#')
        && let Some(value) = parse(option, before_comment.trim())
    {
        return Ok(value);
    }
    let problem = Problem::bad_value(format!("{} won't do", quoted(&setting.value)));
    Err(problem.about(setting.label()).remedy(format!("use {}", printable(&describe_values(&option.kind)))))
}

fn parse(option: &OptionInfo, text: &str) -> Option<OptionValue> {
    if text.is_empty() {
        return Some(option.default.clone());
    }
    let number = match &option.kind {
        OptionKind::Text => {
            return (!text.contains(char::is_control)).then(|| OptionValue::Text(text.into()));
        }
        OptionKind::Flag => boolean(text).map(f64::from),
        OptionKind::Integer(min, max) => {
            text.parse::<i32>().ok().map(f64::from).filter(|value| (min..=max).contains(&value))
        }
        OptionKind::Number(min, max) => text.parse().ok().filter(|value| (min..=max).contains(&value)),
        OptionKind::Choice(words) => {
            words.iter().position(|word| fold_name(word) == fold_name(text)).map(|at| at as f64)
        }
    };
    number.map(OptionValue::Number)
}
