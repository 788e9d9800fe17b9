//! The TOML config.

use toml::de::{DeTable, DeValue};

use super::{BadLine, RawSetting};
use crate::problem::Problem;
use crate::text::{boolean, pair, printable, quoted};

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
        let advice =
            if message.contains("duplicate") { Some("keep only one".into()) } else { respell(typed) };
        let key = typed
            .split_once('=')
            .map(|(key, _)| format!("{}: ", quoted(key.trim()).trim_matches('`')))
            .unwrap_or_default();
        bad_lines.push((
            line,
            Problem::bad_value(format!("{key}this is not valid TOML"))
                .remedy(advice.unwrap_or_else(|| printable(message))),
        ));
    }

    let mut given = Vec::new();
    flatten(table.get_ref(), "", &line_at, &mut given);
    given.retain(|given| bad_lines.binary_search_by_key(&given.line, |&(line, _)| Some(line)).is_err());
    given.sort_by_key(|given| given.line);
    (given, bad_lines)
}

fn flatten(table: &DeTable, prefix: &str, line_at: &dyn Fn(usize) -> usize, given: &mut Vec<RawSetting>) {
    for (key, value) in table {
        let line = Some(line_at(key.span().start));
        let key = format!("{prefix}{}", key.get_ref());
        match value.get_ref() {
            DeValue::Table(inner) => flatten(inner, &format!("{key}."), line_at, given),
            // A list of strings gives the key several times, as a repeated flag does.
            DeValue::Array(items)
                if items
                    .iter()
                    .all(|item| item.get_ref().as_str().is_some_and(|text| text.parse::<i64>().is_err())) =>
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

/// The value as the other syntax would spell it.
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

/// Shows a `key = value` line as TOML wants it.
fn respell(line: &str) -> Option<String> {
    let (key, value) = line.split_once('=').or_else(|| line.split_once(':'))?;
    let key = key.trim();
    let value = value.split(" #").next()?.trim();
    // A line too long to read is not worth showing.
    if key.len() + value.len() > 200 || !key.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) {
        return None;
    }
    let spelled = match (value.parse::<i64>(), boolean(value), pair(value)) {
        (Ok(number), ..) => number.to_string(),
        (_, Some(flag), _) => flag.to_string(),
        (.., Some((x, y))) => format!("[{x}, {y}]"),
        _ => value.parse::<f64>().map_or_else(
            |_| format!("{:?}", value.trim_matches(['"', '\'', '“', '”'])),
            |number| format!("{number:?}"),
        ),
    };
    Some(printable(&format!("write `{key} = {spelled}`")))
}
