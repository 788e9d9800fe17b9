//! What the prose round a path says of it.

use super::token::{Token, first_word, has_any, is_end, opens_with};
use super::words;
use crate::maze::Direction;

/// The place of the first move that `prose` speaks of.
pub(super) fn first_move_in(prose: &[Token]) -> Option<usize> {
    (0..prose.len()).find(|&at| {
        let follows = |list| prose[..at].last().is_some_and(|before| before.is_among(list));
        match prose[at] {
            Token::Move(_) => !follows(words::BEFORE_NO_MOVE),
            // In prose, small letters are a word such as `see`, and `S` and `E` are the marks of a drawing.
            Token::Letters(letters) => {
                letters.chars().all(char::is_uppercase) && !matches!(letters, "S" | "E")
            }
            // One that points east most often means "then".
            Token::Arrow(direction) => direction != Direction::East,
            Token::Cell(..) => !follows("at exit goal is reached reaches"),
            word => word.is_among(words::VAGUE_MOVES),
        }
    })
}

/// Whether `remarks`, which follow a path, go on with it or offer another. They may only describe it.
pub(super) fn change_the_path(remarks: &[Token]) -> bool {
    let mut is_in_doubt = false;
    let mut is_explaining = false;
    let mut has_named_moves = false;
    for sentence in remarks.split(is_end) {
        is_in_doubt |= has_any(sentence, words::DOUBTS) || is_a_no(sentence);
        is_explaining |= has_any(sentence, words::HEADINGS);
        if first_move_in(sentence).is_none() {
            continue;
        }
        is_explaining |= describes(sentence);
        // A description starts at the entry, so a `then` before any other move goes on from the path's end.
        let goes_on = !has_named_moves && opens_with(sentence, words::LINKS);
        if is_in_doubt || goes_on || !is_explaining {
            return true;
        }
        has_named_moves = true;
    }
    false
}

/// Whether it opens as "No, it is up" does, and not as "No move meets a wall".
fn is_a_no(sentence: &[Token]) -> bool {
    matches!(sentence, [no] | [no, Token::Pause, ..] if no.is_among("no"))
}

/// Whether it opens as "This goes up" or "The path goes up" do.
fn describes(sentence: &[Token]) -> bool {
    let is_about_the_path = sentence
        .windows(2)
        .take(3)
        .any(|pair| pair[0].is_among("the shortest") && pair[1].is_among("path route"));
    is_about_the_path || first_word(sentence).is_some_and(|word| word.is_among(words::DESCRIPTIONS))
}
