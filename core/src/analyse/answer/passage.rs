//! Picks the path of an answer from among its prose.
//!
//! The choice never looks at the walls, so offering several paths gains nothing. Where a part of a path might
//! be taken for the whole, nothing is picked.

use super::candidate::{Candidate, candidates, without_closing_sentences};
use super::legs::Legs;
use super::remarks::{first_move_in, vet_remarks};
use super::steps::{Step, steps_of};
use super::token::{Token, has_any, is_end, step_count};
use crate::maze::AnyMaze;
use crate::text::quoted;

/// The steps of the path in `all`, or why none can be told.
pub(super) fn path_in(all: &[Token], maze: &AnyMaze) -> Result<Vec<Step>, String> {
    let marked = after_last_marker(all);
    let tokens = marked.unwrap_or(all);
    if !tokens.iter().any(Token::is_prose) {
        return steps_of(without_closing_sentences(tokens), maze);
    }
    let first_move = first_move_in(tokens).unwrap_or(usize::MAX);
    let is_first_mention = |candidate: &Candidate| candidate.place.start <= first_move;
    let chosen = if marked.is_some() {
        candidates(tokens).next().filter(is_first_mention)
    } else {
        candidates(tokens).filter(|each| is_first_mention(each) || each.is_set_apart(tokens)).last()
    };
    let Some(Candidate { place, .. }) = chosen else { return Err(explain_lack(tokens)) };
    let steps = steps_of(&tokens[place.clone()], maze)?;
    vet_remarks(&without_repeats(tokens, place.end, &Legs::of(&steps, maze), maze)?)?;
    Ok(steps)
}

/// The tokens from `start` on, without any that give the `chosen` path again. Fails if they give another.
fn without_repeats<'text>(
    tokens: &[Token<'text>],
    mut start: usize,
    chosen: &Legs,
    maze: &AnyMaze,
) -> Result<Vec<Token<'text>>, String> {
    let mut remarks = Vec::new();
    for Candidate { place, is_announced } in candidates(tokens) {
        if place.start < start {
            continue;
        }
        let Ok(steps) = steps_of(&tokens[place.clone()], maze) else { continue };
        let other = Legs::of(&steps, maze);
        if other == *chosen {
            remarks.extend(&tokens[start..place.start]);
            start = place.end;
        } else if other.move_count() > 1 && (is_announced || !other.may_be_part_of(chosen)) {
            return Err("a different path follows its first, so it is not clear which it proposes".into());
        }
    }
    remarks.extend(&tokens[start..]);
    Ok(remarks)
}

/// What follows the last `Answer:`, `the answer is` or `\boxed`.
fn after_last_marker<'a, 'text>(tokens: &'a [Token<'text>]) -> Option<&'a [Token<'text>]> {
    let mut marked = None;
    let mut sentence_has_box = false;
    for (at, token) in tokens.iter().enumerate() {
        let rest = &tokens[at + 1..];
        match token {
            // A second box may be more of the path, or another path. It doesn't replace the first.
            Token::Box if !sentence_has_box => {
                sentence_has_box = true;
                marked = Some(rest);
            }
            Token::End => sentence_has_box = false,
            // "Let me check my answer:" announces no other.
            _ if token.is_among("answer") && !has_any(&tokens[at.saturating_sub(2)..at], "check verify") => {
                marked = after_the_word_answer(rest).or(marked);
            }
            _ => {}
        }
    }
    marked
}

/// What `rest` gives as the answer, if the word `answer` before it announces one.
fn after_the_word_answer<'a, 'text>(rest: &'a [Token<'text>]) -> Option<&'a [Token<'text>]> {
    let (next, given) = rest.split_first()?;
    if *next == Token::Colon {
        return Some(given);
    }
    if let (true, [Token::Colon, given @ ..]) = (next.is_among("is"), given) {
        return Some(given);
    }
    // Two steps are asked for, as "this answer is right" announces nothing.
    let path = given.split(Token::is_prose).next()?;
    (step_count(path) > 1 && (is_end(next) || next.is_among("is"))).then_some(given)
}

/// Why `tokens`, which have prose, have no path. The word that breaks off the first moves is the likeliest cause.
fn explain_lack(tokens: &[Token]) -> String {
    let from_first_step = &tokens[tokens.iter().position(Token::is_step).unwrap_or(0)..];
    match from_first_step.iter().chain(tokens).find(|token| token.is_prose()) {
        Some(Token::Word(word)) => format!("{} is not a move", quoted(word)),
        _ => "it has no path".into(),
    }
}
