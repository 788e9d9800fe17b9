//! The `KEY=VALUE` config of the A-Maze-ing exercise.

use super::{BadLine, RawSetting};
use crate::problem::Problem;
use crate::text::quoted;

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
/// What editors leave at the ends of lines: a byte order mark, a zero-width space and DOS's end of file.
const INVISIBLE: [char; 3] = ['\u{FEFF}', '\u{200B}', '\u{1A}'];

pub(super) fn parse(text: &str) -> (Vec<RawSetting>, Vec<BadLine>) {
    let mut given = Vec::new();
    let mut bad_lines = Vec::new();
    let mut key_prefix = String::new();
    for (line, text) in (1..).zip(text.lines()) {
        let text = text.trim_matches(|c: char| c.is_whitespace() || INVISIBLE.contains(&c));
        let bare = without_comment(text);
        if bare.is_empty() || text.starts_with('#') {
            continue;
        }
        // A TOML file saved under another name must not lose its options, so their tables are understood.
        if let Some(table) = bare.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            key_prefix = if table.to_lowercase().starts_with("options") {
                format!("{}.", table.trim())
            } else {
                String::new()
            };
            continue;
        }
        match key_and_value(text, bare) {
            Ok((key, value)) => given.push(RawSetting {
                key: format!("{key_prefix}{key}"),
                value: value.into(),
                line: Some(line),
            }),
            Err(problem) => bad_lines.push((line, problem)),
        }
    }
    (given, bad_lines)
}

/// Splits the line `text`, which is `bare` without its comment.
fn key_and_value<'a>(text: &'a str, bare: &str) -> Result<(&'a str, &'a str), Problem> {
    // If the key is as long as the bare line, the `=` lies in the comment.
    let split = text.split_once('=').filter(|(key, _)| !key.is_empty() && key.len() < bare.len());
    let Some((key, value)) = split else {
        let problem = Problem::bad_value(format!("{} is not a setting", quoted(bare)));
        return Err(problem.remedy("write KEY=VALUE").remedy("start a comment with #"));
    };
    let key = key.trim().trim_matches(['"', '\'']);
    let is_colour = key.to_lowercase().contains("colo");
    let Some(value) = unquote(value, is_colour) else {
        let problem = Problem::bad_value(format!("the quotes in {} don't pair up", quoted(text)));
        return Err(problem.remedy("close them").remedy("drop them"));
    };
    Ok((key, value))
}

/// A `#` after a space starts a comment. Anywhere else it is part of the value.
fn without_comment(text: &str) -> &str {
    let comment = text.match_indices('#').find(|&(at, _)| text[..at].ends_with(char::is_whitespace));
    text[..comment.map_or(text.len(), |(at, _)| at)].trim()
}

/// The value without its quotes and its comment, or `None` if the quotes don't pair up.
fn unquote(value: &str, is_colour: bool) -> Option<&str> {
    let trimmed = value.trim_start();
    for (open, close) in QUOTES {
        if let Some(rest) = trimmed.strip_prefix(open) {
            let (inside, after) = rest.split_once(close)?;
            let after = after.trim();
            return (after.is_empty() || after.starts_with('#')).then_some(inside);
        }
    }
    // The `#` in `colors.wall = #ff0000` follows a space, but starts no comment.
    Some(without_comment(if is_colour { trimmed } else { value }))
}
