//! The TOML config.

use toml::de::{DeTable, DeValue};

use super::{BadLine, RawSetting};
use crate::key;
use crate::problem::Problem;
use crate::text::{boolean, number_pair, printable, quoted};

pub(super) fn parse(text: &str) -> (Vec<RawSetting>, Vec<BadLine>) {
    let line_starts: Vec<_> =
        std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let line_at = |offset| line_starts.partition_point(|&start| start <= offset);
    let (table, errors) = DeTable::parse_recoverable(text);

    let mut bad_lines: Vec<BadLine> = Vec::new();
    let mut located: Vec<_> = errors
        .iter()
        .map(|error| (line_at(error.span().map_or(0, |span| span.start)), error.message()))
        .collect();
    located.sort_by_key(|&(line, _)| line);
    located.dedup_by_key(|&mut (line, _)| line);
    for (line, message) in located {
        let typed = text[line_starts[line - 1]..].lines().next().unwrap_or_default();
        bad_lines.push((line, invalid_toml(typed, message)));
    }

    let mut given = Vec::new();
    flatten(table.get_ref(), "", &line_at, &mut given);
    // The parser recovers something from a bad line, but that is only a guess.
    let is_on_bad_line =
        |given: &RawSetting| bad_lines.binary_search_by_key(&given.line, |&(line, _)| Some(line)).is_ok();
    given.retain(|given| !is_on_bad_line(given));
    given.sort_by_key(|given| given.line);
    (given, bad_lines)
}

/// The problem of the line `typed`, of which the parser said `message`.
fn invalid_toml(typed: &str, message: &str) -> Problem {
    let advice = if message.contains("duplicate") {
        "keep only one".into()
    } else {
        respell(typed).unwrap_or_else(|| printable(message))
    };
    let key = match typed.split_once('=') {
        Some((key, _)) => format!("{}: ", quoted(key.trim()).trim_matches('`')),
        None => String::new(),
    };
    Problem::bad_value(format!("{key}this is not valid TOML")).remedy(advice)
}

/// Adds each value of `table` to `given`. The keys of inner tables are joined to theirs by dots.
fn flatten(table: &DeTable, prefix: &str, line_at: &dyn Fn(usize) -> usize, given: &mut Vec<RawSetting>) {
    for (key, value) in table {
        let line = Some(line_at(key.span().start));
        let key = format!("{prefix}{}", key.get_ref());
        let is_exit = |item: &DeValue| item.is_array() && key.eq_ignore_ascii_case(key::EXIT);
        match value.get_ref() {
            DeValue::Table(inner) => flatten(inner, &format!("{key}."), line_at, given),
            // A list of words, or of exits, gives the key several times, as a repeated flag does.
            DeValue::Array(items)
                if items.iter().all(|item| is_word(item.get_ref()) || is_exit(item.get_ref())) =>
            {
                given.extend(items.iter().map(|item| RawSetting {
                    key: key.clone(),
                    value: as_text(item.get_ref()).into(),
                    line,
                }));
            }
            value => given.push(RawSetting { key, value: as_text(value).into(), line }),
        }
    }
}

/// Whether `value` is a string, and not a whole number in quotes, as in the cell `["3", "4"]`.
fn is_word(value: &DeValue) -> bool {
    value.as_str().is_some_and(|text| text.parse::<i64>().is_err())
}

/// The value as a `KEY=VALUE` config would spell it.
fn as_text(value: &DeValue) -> String {
    match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.to_string(), |number| number.to_string()),
        DeValue::Float(number) => number.as_str().into(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(time) => time.to_string(),
        DeValue::Array(items) => {
            format!("[{}]", items.iter().map(|item| as_text(item.get_ref())).collect::<Vec<_>>().join(", "))
        }
        DeValue::Table(_) => "{...}".into(),
    }
}

/// Advice that shows how to write a `key = value` line in TOML.
fn respell(line: &str) -> Option<String> {
    let (key, value) = line.split_once('=').or_else(|| line.split_once(':'))?;
    let key = key.trim();
    let value = value.split(" #").next()?.trim();
    // A line too long to read is not worth showing.
    if key.len() + value.len() > 200 || !key.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) {
        return None;
    }
    let spelled = if let Ok(number) = value.parse::<i64>() {
        number.to_string()
    } else if let Some(flag) = boolean(value) {
        flag.to_string()
    } else if let Some((x, y)) = number_pair(value) {
        format!("[{x}, {y}]")
    } else if let Ok(number) = value.parse::<f64>() {
        format!("{number:?}")
    } else {
        format!("{:?}", value.trim_matches(['"', '\'', '“', '”']))
    };
    Some(printable(&format!("write `{key} = {spelled}`")))
}
