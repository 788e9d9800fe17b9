//! What the prose round a path says of it.

use super::token::{Token, has_any, is_end, opens_with};
use super::words;
use crate::maze::Direction;

/// In prose, fewer small letters than this are taken for a word such as `see`.
const LEAST_SMALL_LETTERS: usize = 5;

/// The place of the first move that `prose` speaks of.
pub(super) fn first_move_in(prose: &[Token]) -> Option<usize> {
    (0..prose.len()).find(|&at| {
        let has_before = |reach, list| has_any(&prose[at.saturating_sub(reach)..at], list);
        match prose[at] {
            Token::Move(_) => !has_before(1, words::BEFORE_NO_MOVE),
            // These two are the marks of a drawing.
            Token::Letters("S" | "E") => false,
            Token::Letters(letters) => {
                letters.len() >= LEAST_SMALL_LETTERS || letters.chars().all(char::is_uppercase)
            }
            // One that points east most often means "then".
            Token::Arrow(direction) => direction != Direction::East,
            Token::Cell(..) => {
                let is_a_place = has_before(1, words::BEFORE_A_PLACE) || has_before(1, "is");
                !is_a_place || has_before(2, words::VERBS) || has_before(2, words::LINKS)
            }
            word => {
                word.is_among(words::VAGUE_MOVES)
                    || word.is_among("more") && prose[..at].last().is_some_and(Token::is_number)
            }
        }
    })
}

/// Drops what an item of a list says after its move, as in `1. up (no wall)` and `2. left to row 3`.
pub(super) fn drop_remarks_on_items(tokens: &mut Vec<Token>) {
    let mut kept = Vec::with_capacity(tokens.len());
    for sentence in tokens.split_inclusive(is_end) {
        match remark_on_item(sentence) {
            Some(start) => kept.extend(sentence[..start].iter().chain([&Token::End])),
            None => kept.extend(sentence),
        }
    }
    *tokens = kept;
}

/// Where the remark in `sentence` starts, if it is an item with a move and a remark that adds no other.
fn remark_on_item(sentence: &[Token]) -> Option<usize> {
    let start = sentence.iter().rposition(|token| matches!(token, Token::Item(_)))?;
    let item = &sentence[start..];
    let (path, remark) = item.split_at(item.iter().position(Token::is_prose)?);
    let is_set_off = matches!(path, [Token::Item(_), .., last]
        if matches!(last, Token::Pause | Token::OpeningBracket) || last.is_among("to at"));
    let has_count = remark.windows(2).any(|pair| pair[1].is_number() && !pair[0].is_among("row column col"));
    let adds_nothing = !has_count && first_move_in(remark).is_none() && !has_any(remark, words::FAILURES);
    (is_set_off && path.iter().any(Token::is_step) && adds_nothing).then_some(start + path.len())
}

/// Fails if `remarks`, which follow a path, go on with it or take it back. They may only describe it.
pub(super) fn vet_remarks(remarks: &[Token]) -> Result<(), String> {
    let mut is_in_doubt = false;
    let mut is_explaining = false;
    let mut has_named_moves = false;
    for sentence in remarks.split(is_end) {
        let has_doubt = has_any(sentence, words::DOUBTS) || is_a_no(sentence);
        if has_doubt && has_any(sentence, words::FAILURES) || denies_any_path(sentence) {
            return Err("it takes its path back".into());
        }
        is_in_doubt |= has_doubt;
        is_explaining |= has_any(sentence, words::HEADINGS);
        let has_count = is_sequel(sentence) && sentence.iter().any(Token::is_number);
        if first_move_in(sentence).is_none() && !has_count {
            continue;
        }
        is_explaining |= describes(sentence);
        // A description starts at the entry, so a sequel before any other move goes on from the path's end.
        let goes_on = !has_named_moves && is_sequel(sentence);
        if is_in_doubt || goes_on || !is_explaining {
            return Err("more moves follow its path, so it is not clear what it proposes".into());
        }
        has_named_moves = true;
    }
    Ok(())
}

/// Whether it opens as "then up" or "5. up" do.
pub(super) fn is_sequel(tokens: &[Token]) -> bool {
    opens_with(tokens, words::LINKS) || matches!(tokens, [Token::Item(Some(2..)), ..])
}

/// Whether it ends as "There is no path" does.
fn denies_any_path(sentence: &[Token]) -> bool {
    matches!(sentence, [.., no, path] if no.is_among("no") && path.is_among("path solution"))
        || sentence.last().is_some_and(|word| word.is_among("unsolvable"))
}

/// Whether it opens as "No, it is up" does, and not as "No move meets a wall".
fn is_a_no(sentence: &[Token]) -> bool {
    matches!(sentence, [no] | [no, Token::Pause, ..] if no.is_among("no"))
}

/// Whether it opens as "This goes up" or "The path goes up" do, or tells of a dead end.
fn describes(sentence: &[Token]) -> bool {
    let is_about_the_path = sentence
        .windows(2)
        .take(3)
        .any(|pair| pair[0].is_among("the shortest") && pair[1].is_among("path route"));
    is_about_the_path || has_any(sentence, "dead") || opens_with(sentence, words::DESCRIPTIONS)
}
