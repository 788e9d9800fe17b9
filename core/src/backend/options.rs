//! Checks the options that a user gave against those that a plugin declares.

use mazehost_plugin_api::harness::{Info, OptionInfo, OptionKind, OptionValue};
use serde_json::{Map, Value, json};

use super::Algorithm;
use crate::problem::{Notice, NoticeKind, Problem, ProblemKind, Result};
use crate::text::{boolean, fold, printable, quoted};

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
    /// Whether a plugin that says this of itself has such an option.
    pub fn is_declared_in(&self, info: &Info) -> bool {
        self.place_in(info).is_some()
    }

    fn place_in(&self, info: &Info) -> Option<usize> {
        info.options.iter().position(|option| fold(&option.name) == fold(&self.key))
    }

    /// Its key in a config.
    pub fn label(&self) -> String {
        let scope = self.algorithm.as_ref().map(|algorithm| format!("{algorithm}.")).unwrap_or_default();
        printable(&format!("options.{scope}{}", self.key).to_lowercase())
    }
}

/// Of the options for whichever of several algorithms runs, those that none has declared so far.
#[derive(Clone, Debug)]
pub struct UnclaimedOptions(Vec<OptionSetting>);

impl UnclaimedOptions {
    /// Those of `options` that some algorithm must have.
    pub fn among(options: &[OptionSetting]) -> Self {
        Self(
            options
                .iter()
                .filter(|option| option.must_exist && option.algorithm.is_none())
                .cloned()
                .collect(),
        )
    }

    /// Strikes off those of a plugin that says this of itself.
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

/// An option with its type, its default and its limits, as `mazehost algos --json` gives it.
pub fn declaration_json(OptionInfo { name, help, kind, default }: &OptionInfo) -> Value {
    let mut object = json!({ "name": name, "help": help, "default": option_json(kind, default) });
    if let OptionKind::Integer(min, max) | OptionKind::Number(min, max) = kind {
        (object["min"], object["max"]) =
            [*min, *max].map(|end| option_json(kind, &OptionValue::Number(end))).into();
    }
    object["type"] = match kind {
        OptionKind::Flag => "bool",
        OptionKind::Integer(..) => "integer",
        OptionKind::Number(..) => "number",
        OptionKind::Text => "text",
        OptionKind::Choice(words) => {
            object["choices"] = words.clone().into();
            "choice"
        }
    }
    .into();
    object
}

/// The value of each declared option, and by name those that differ from their default.
type Values = (Vec<OptionValue>, Map<String, Value>);

pub(crate) fn option_values(
    algorithm: &Algorithm,
    info: &Info,
    settings: &[OptionSetting],
    notices: &mut Vec<Notice>,
) -> Result<Values, Vec<Problem>> {
    let mut values = info.defaults();
    let mut problems = Vec::new();
    for setting in settings
        .iter()
        .filter(|setting| setting.algorithm.as_ref().is_none_or(|name| algorithm.answers_to(name)))
    {
        let Some(at) = setting.place_in(info) else {
            let names: Vec<_> = info.options.iter().map(|option| option.name.as_str()).collect();
            let problem = if names.is_empty() {
                Problem::new(ProblemKind::UnknownName, format!("{} has no options", algorithm.name))
            } else {
                Problem::unknown("option", &setting.key, &names)
            };
            let problem = problem.about(setting.label());
            if setting.must_exist {
                problems.push(problem);
            } else if setting.algorithm.is_some() {
                notices.push(problem.into_notice(NoticeKind::Ignored));
            }
            continue;
        };
        // In a config, a comment may follow a value with no space between them.
        let uncommented = setting.value.split('#').next().filter(|_| !setting.must_exist);
        match std::iter::once(&*setting.value)
            .chain(uncommented)
            .find_map(|text| parse(&info.options[at], text.trim()))
        {
            Some(value) => values[at] = value,
            None => problems.push(
                Problem::bad_value(format!("{} won't do", quoted(&setting.value)))
                    .about(setting.label())
                    .remedy(format!("use {}", describe_values(&info.options[at].kind))),
            ),
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    let changed = info.options.iter().zip(&values).filter(|(option, value)| option.default != **value);
    let changed =
        changed.map(|(option, value)| (option.name.clone(), option_json(&option.kind, value))).collect();
    Ok((values, changed))
}

fn parse(option: &OptionInfo, text: &str) -> Option<OptionValue> {
    let number = match &option.kind {
        _ if text.is_empty() => return Some(option.default.clone()),
        OptionKind::Text => {
            return (!text.contains(char::is_control)).then(|| OptionValue::Text(text.into()));
        }
        OptionKind::Flag => boolean(text).map(f64::from),
        OptionKind::Integer(min, max) => {
            text.parse::<i32>().ok().map(f64::from).filter(|value| (min..=max).contains(&value))
        }
        OptionKind::Number(min, max) => text.parse().ok().filter(|value| (min..=max).contains(&value)),
        OptionKind::Choice(words) => {
            words.iter().position(|word| fold(word) == fold(text)).map(|at| at as f64)
        }
    };
    number.map(OptionValue::Number)
}

/// The values that an option takes, in words.
pub fn describe_values(kind: &OptionKind) -> String {
    match kind {
        OptionKind::Flag => "true or false".into(),
        OptionKind::Integer(min, max) => format!("a whole number from {min} to {max}"),
        OptionKind::Number(min, max) => format!("a number from {min:?} to {max:?}"),
        OptionKind::Choice(words) => format!("one of {}", words.join(", ")),
        OptionKind::Text => "one line of text".into(),
    }
}

/// A value as a user would write it, and not as it crosses the ABI.
pub fn option_json(kind: &OptionKind, value: &OptionValue) -> Value {
    match (kind, value) {
        (_, OptionValue::Text(text)) => text.as_str().into(),
        (OptionKind::Flag, &OptionValue::Number(flag)) => (flag != 0.0).into(),
        (OptionKind::Integer(..), &OptionValue::Number(whole)) => (whole as i64).into(),
        (OptionKind::Choice(words), &OptionValue::Number(at)) => words.get(at as usize).cloned().into(),
        (_, &OptionValue::Number(number)) => number.into(),
    }
}
