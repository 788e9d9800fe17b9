//! Finds the path in the free text of an answer, such as a language model gives.
//!
//! This module keeps the part between any tags. [`scan`] cuts that into tokens, [`passage`] picks the path from
//! each [`candidate`], and [`steps`] reads it. [`remarks`] checks that nothing after it goes on with it.

mod candidate;
mod legs;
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
const THINKING: [(&str, &str); 7] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<scratchpad>", "</scratchpad>"),
    ("[think]", "[/think]"),
    ("<|channel|>analysis", "<|channel|>final"),
];

/// The steps that `answer` proposes, or why it can't be understood. [`AnyMaze::score`] lists the spellings.
pub(super) fn steps_in(answer: &str, maze: &AnyMaze) -> Result<Vec<Step>, String> {
    let answer = THINKING.into_iter().fold(answer.replace('’', "'"), without_thoughts);
    let answer = between(&answer, "<answer>", "</answer>");
    let is_row_first = find_last(answer, "<path_start>").is_some();
    let mut tokens = scan::tokens(between(answer, "<path_start>", "<path_end>"));
    if is_row_first {
        put_columns_first(&mut tokens);
    }
    remarks::drop_remarks_on_items(&mut tokens);
    passage::path_in(&tokens, maze)
}

/// `text` without what stands between the two tags. A chat template may have written the opening one, and a
/// model that was cut off writes no closing one, so either alone will do.
fn without_thoughts(mut text: String, (opening, closing): (&str, &str)) -> String {
    if let Some(end) = find_last(&text, closing) {
        let start = find_first(&text[..end], opening).unwrap_or(0);
        text.replace_range(start..end + closing.len(), "\n\n");
    }
    if let Some(start) = find_first(&text, opening) {
        // A model may forget the closing tag, and still go on to its answer.
        let answer = find_last(&text[start..], "<answer>").or_else(|| find_last(&text[start..], "answer:"));
        text.replace_range(start..answer.map_or(text.len(), |at| start + at), "\n\n");
    }
    text
}

/// What follows the last `opening`, up to the first `closing`. Either may be missing.
fn between<'a>(text: &'a str, opening: &str, closing: &str) -> &'a str {
    let rest = find_last(text, opening).map_or(text, |at| &text[at + opening.len()..]);
    find_first(rest, closing).map_or(rest, |end| &rest[..end])
}

/// Where `text` first has `tag`, in any letter case.
fn find_first(text: &str, tag: &str) -> Option<usize> {
    text.to_ascii_lowercase().find(tag)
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
