//! Describes a plugin's options to a user, in words and in JSON.

use mazehost_plugin_api::harness::{Info, OptionInfo, OptionKind, OptionValue};
use serde_json::{Value, json};

/// An option with its type, its default and its limits, as `mazehost algos --json` gives it.
pub fn declaration_json(OptionInfo { name, help, kind, default }: &OptionInfo) -> Value {
    let mut object = json!({ "name": name, "help": help, "default": option_json(kind, default) });
    match kind {
        OptionKind::Integer(min, max) | OptionKind::Number(min, max) => {
            object["min"] = option_json(kind, &OptionValue::Number(*min));
            object["max"] = option_json(kind, &OptionValue::Number(*max));
        }
        OptionKind::Choice(words) => object["choices"] = words.clone().into(),
        OptionKind::Flag | OptionKind::Text => {}
    }
    let type_name = match kind {
        OptionKind::Flag => "bool",
        OptionKind::Integer(..) => "integer",
        OptionKind::Number(..) => "number",
        OptionKind::Text => "text",
        OptionKind::Choice(_) => "choice",
    };
    object["type"] = type_name.into();
    object
}

/// The [`declaration_json`] of each option of a plugin. Only its `info` knows which are pictures.
pub fn declarations_json(info: &Info) -> Vec<Value> {
    let declaration = |option: &OptionInfo| {
        let mut object = declaration_json(option);
        if info.pictures.contains(&option.name) {
            object["type"] = "picture".into();
        }
        object
    };
    info.options.iter().map(declaration).collect()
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
