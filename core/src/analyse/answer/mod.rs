//! Finds the path in the free text of an answer, such as a language model gives.
//!
//! This module keeps the part between any tags. [`scan`] cuts that into tokens, [`passage`] picks those of the
//! path, and [`steps`] reads them.

mod passage;
mod remarks;
mod scan;
mod steps;
#[cfg(test)]
mod tests;
mod token;
mod words;

pub(crate) use self::steps::Step;
use self::token::Token;
#[cfg(feature = "formats")]
pub(crate) use self::words::MOVE_WORDS;
use crate::maze::AnyMaze;

/// The tags between which a model thinks aloud.
const THINKING: [&str; 4] = ["think", "thinking", "reasoning", "scratchpad"];

/// The steps that `answer` proposes, or why it can't be understood. [`AnyMaze::score`] lists the spellings.
pub(super) fn steps_in(answer: &str, maze: &AnyMaze) -> Result<Vec<Step>, String> {
    let answer = THINKING.iter().fold(answer.replace('’', "'"), |text, tag| without_thoughts(&text, tag));
    let answer = between(&answer, "<answer>", "</answer>");
    let is_row_first = find_last(answer, "<path_start>").is_some();
    let mut tokens = scan::tokens(between(answer, "<path_start>", "<path_end>"));
    if is_row_first {
        put_columns_first(&mut tokens);
    }
    steps::steps_of(passage::path_in(&tokens)?, maze)
}

/// `text` without what stands between `<tag>` and `</tag>`. A chat template may have written the opening tag,
/// and a model that was cut off writes no closing one, so either alone will do.
fn without_thoughts(text: &str, tag: &str) -> String {
    let closing = format!("</{tag}>");
    let opening = text.to_ascii_lowercase().find(&format!("<{tag}>"));
    let end = find_last(text, &closing).map(|at| at + closing.len());
    match (opening, end) {
        (None, None) => text.into(),
        (Some(start), Some(end)) if start < end => {
            format!("{}\n\n{}", &text[..start], without_unclosed(&text[end..], tag))
        }
        (_, Some(end)) => without_unclosed(&text[end..], tag).into(),
        (Some(_), None) => without_unclosed(text, tag).into(),
    }
}

/// `text` up to any `<tag>`. If a model forgot to close that and went on to an `<answer>`, it is that answer.
fn without_unclosed<'a>(text: &'a str, tag: &str) -> &'a str {
    let Some(start) = text.to_ascii_lowercase().find(&format!("<{tag}>")) else { return text };
    find_last(&text[start..], "<answer>").map_or(&text[..start], |answer| &text[start + answer..])
}

/// What follows the last `opening`, up to the first `closing`. Either may be missing.
fn between<'a>(text: &'a str, opening: &str, closing: &str) -> &'a str {
    let rest = find_last(text, opening).map_or(text, |at| &text[at + opening.len()..]);
    rest.to_ascii_lowercase().find(closing).map_or(rest, |end| &rest[..end])
}

/// Where `text` last has `tag`, in any letter case.
fn find_last(text: &str, tag: &str) -> Option<usize> {
    text.to_ascii_lowercase().rfind(tag)
}

/// The tokens of maze-dataset give a cell as a row and a column.
fn put_columns_first(tokens: &mut [Token]) {
    let mut row = None;
    for token in tokens {
        match token {
            Token::Cell(first, second) => std::mem::swap(first, second),
            Token::Number(number) => match row.take() {
                Some(row) => std::mem::swap(row, number),
                None => row = Some(number),
            },
            _ => {}
        }
    }
}
