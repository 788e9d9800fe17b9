//! Says what another program's JSON holds, so that it is refused by name and never taken for tiles.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::REWRITE;
use crate::problem::Problem;
use crate::text::{listed, quoted};

/// The start of a text shows its kind, so only this many bytes are parsed.
const SAMPLE_LEN: usize = 1 << 16;
/// A message names this many keys of an object at most.
const MOST_KEYS: usize = 6;
/// An array of pairs is a list of edges or of cells from this length on. A shorter one may be a tiny map.
const FEWEST_PAIRS: usize = 3;
/// The values that are wall, floor or a mark in a matrix.
const TILE_VALUES: std::ops::RangeInclusive<f64> = -1.0..=3.0;
/// A matrix of tiles may hold other values, but no more than one in this many.
const VALUES_PER_STRANGER: usize = 5;

/// The problem of a text that is JSON, unless it is an array that may be a matrix of tiles.
pub(in crate::read) fn problem(text: &str) -> Option<Problem> {
    let (kind, remedy) = match sample(text)? {
        Value::Object(object) => {
            let kind = format!("an object with {}", keys_of(&object));
            let is_matrix = |value: &Value| value.as_array().is_some_and(|rows| is_like_map(rows));
            let remedy = object.iter().find(|(_, value)| is_matrix(value)).map(|(key, _)| {
                format!("if {} is a map of wall and floor, save that array alone and read it", quoted(key))
            });
            (kind, remedy)
        }
        Value::Array(items) => (kind_of_array(&items)?, None),
        _ => return None,
    };
    let message = format!("this is JSON of a kind that is not read: {kind}");
    Some(Problem::malformed(message).remedy(remedy.unwrap_or_else(|| REWRITE.into())))
}

/// The first value of `text`. If that is long, it is cut after an item, and closed there.
fn sample(text: &str) -> Option<Value> {
    let text = text.trim_start();
    if !text.starts_with(['[', '{']) {
        return None;
    }
    let mut closers = Vec::new();
    let mut is_in_string = false;
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' if is_in_string => is_escaped = true,
            b'"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            b'[' => closers.push(']'),
            b'{' => closers.push('}'),
            b']' | b'}' => {
                closers.pop();
                if closers.is_empty() {
                    // An array that more follows may be one row of a matrix.
                    let is_whole = byte == b'}' || text[at + 1..].trim().is_empty();
                    return serde_json::from_str(&text[..=at]).ok().filter(|_| is_whole);
                }
            }
            b',' if at >= SAMPLE_LEN => {
                let closed: String = text[..at].chars().chain(closers.into_iter().rev()).collect();
                return serde_json::from_str(&closed).ok();
            }
            _ => {}
        }
    }
    None
}

fn keys_of(object: &Map<String, Value>) -> String {
    let mut keys: Vec<_> = object.keys().take(MOST_KEYS).map(|key| quoted(key)).collect();
    if object.len() > MOST_KEYS {
        keys.push("more".into());
    }
    match keys.len() {
        0 => "no keys".into(),
        1 => format!("the key {}", keys[0]),
        _ => format!("the keys {}", listed(keys, "and")),
    }
}

fn is_like_map(rows: &[Value]) -> bool {
    let is_row =
        |row: &Value| row.is_array() || row.as_str().is_some_and(|row| !row.chars().all(char::is_alphabetic));
    rows.len() > 1 && rows.iter().all(is_row) && kind_of_array(rows).is_none()
}

/// What to call an array, or `None` if it may be a map.
fn kind_of_array(items: &[Value]) -> Option<String> {
    if let Some(object) = items.iter().find_map(Value::as_object) {
        return Some(format!("an array of objects with {}", keys_of(object)));
    }
    let rows: Vec<_> = items.iter().filter_map(Value::as_array).collect();
    let values = || rows.iter().copied().flatten();
    if rows.is_empty() {
        return (!items.iter().any(Value::is_string)).then(|| "one flat array, with no rows".into());
    }
    if let Some(object) = values().find_map(Value::as_object) {
        return Some(format!("rows of objects with {}", keys_of(object)));
    }
    // One matrix in a spare pair of brackets is still a matrix.
    if let [only] = rows[..]
        && only.iter().any(Value::is_array)
    {
        return kind_of_array(only);
    }
    if values().any(Value::is_array) {
        return Some("arrays three deep, such as several maps or a list of walls for each cell".into());
    }
    // The last row is left out, as the sample may end in it.
    let is_ragged = rows[..rows.len() - 1].iter().any(|row| row.len() != rows[0].len());
    let has_repeats = |row: &&Vec<Value>| row.iter().collect::<HashSet<_>>().len() < row.len();
    if is_ragged && !rows.iter().any(has_repeats) {
        return Some("lists of unequal length, such as the neighbours of each cell".into());
    }
    let strangers: Vec<_> = values().filter(|value| !is_tile(value)).collect();
    let example = quoted(&strangers.first()?.to_string());
    if rows.len() >= FEWEST_PAIRS && rows.iter().all(|row| row.len() == 2) {
        return Some("a list of pairs, such as edges or coordinates".into());
    }
    (VALUES_PER_STRANGER * strangers.len() > values().count())
        .then(|| format!("a matrix of values such as {example}, which are no tiles of wall or floor"))
}

fn is_tile(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_f64().is_some_and(|number| TILE_VALUES.contains(&number)),
        Value::String(text) => text.chars().count() <= 1 || text.parse::<f64>().is_ok(),
        Value::Bool(_) => true,
        Value::Null | Value::Array(_) | Value::Object(_) => false,
    }
}
