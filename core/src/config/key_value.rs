//! The `KEY=VALUE` config of the A-Maze-ing exercise.

use super::{BadLine, RawSetting};
use crate::problem::Problem;
use crate::text::quoted;

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

pub(super) fn parse(text: &str) -> (Vec<RawSetting>, Vec<BadLine>) {
    let mut given = Vec::new();
    let mut bad_lines = Vec::new();
    let mut table = String::new();
    for (line, text) in (1..).zip(text.lines()) {
        let text =
            text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}'));
        let bare = without_comment(text);
        if bare.is_empty() || text.starts_with('#') {
            continue;
        }
        // A TOML file saved under another name must not lose its options.
        if let Some(name) = bare.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            table = if name.to_lowercase().starts_with("options") {
                format!("{}.", name.trim())
            } else {
                String::new()
            };
            continue;
        }
        match text.split_once('=').filter(|(key, _)| !key.is_empty() && key.len() < bare.len()) {
            None => bad_lines.push((
                line,
                Problem::bad_value(format!("{} is not a setting", quoted(bare)))
                    .remedy("write KEY=VALUE")
                    .remedy("start a comment with #"),
            )),
            Some((key, value)) => {
                let key = key.trim().trim_matches(['"', '\'']);
                match unquote(value, key.to_lowercase().contains("colo")) {
                    Some(value) => given.push(RawSetting {
                        key: format!("{table}{key}"),
                        value: value.into(),
                        line: Some(line),
                    }),
                    None => bad_lines.push((
                        line,
                        Problem::bad_value(format!("the quotes in {} don't pair up", quoted(text)))
                            .remedy("close them")
                            .remedy("drop them"),
                    )),
                }
            }
        }
    }
    (given, bad_lines)
}

/// A `#` after a space starts a comment. Anywhere else it is part of the value.
fn without_comment(text: &str) -> &str {
    let comment = text.match_indices('#').find(|&(at, _)| text[..at].ends_with(char::is_whitespace));
    text[..comment.map_or(text.len(), |(at, _)| at)].trim()
}

fn unquote(value: &str, is_colour: bool) -> Option<&str> {
    let trimmed = value.trim_start();
    let Some((rest, close)) =
        QUOTES.into_iter().find_map(|(open, close)| Some((trimmed.strip_prefix(open)?, close)))
    else {
        return Some(without_comment(if is_colour { trimmed } else { value }));
    };
    let (inside, after) = rest.split_once(close)?;
    (after.trim().is_empty() || after.trim_start().starts_with('#')).then_some(inside)
}
