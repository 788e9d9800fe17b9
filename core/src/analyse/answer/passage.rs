//! Picks the tokens that are the path from among the prose.
//!
//! The choice never looks at the maze, so offering several paths gains nothing. Where a part of a path might
//! be taken for the whole, nothing is picked.

use std::ops::Range;

use super::remarks::{change_the_path, first_move_in};
use super::token::{Token, first_sentence, has_any, is_end, last_sentence, opens_with, step_count};
use super::words;
use crate::text::quoted;

/// The tokens of the path in `all`, or why none can be told.
pub(super) fn path_in<'a, 'text>(all: &'a [Token<'text>]) -> Result<&'a [Token<'text>], String> {
    let marked = after_last_marker(all);
    let tokens = marked.unwrap_or(all);
    if !tokens.iter().any(Token::is_prose) {
        return Ok(without_closing_sentences(tokens));
    }
    let first_move = first_move_in(tokens).unwrap_or(usize::MAX);
    let mut candidates = runs(tokens).filter_map(|run| Candidate::within(tokens, run));
    let is_first_mention = |candidate: &Candidate| candidate.place.start <= first_move;
    let chosen = if marked.is_some() {
        candidates.next().filter(is_first_mention)
    } else {
        candidates.filter(|candidate| is_first_mention(candidate) || candidate.is_set_apart(tokens)).last()
    };
    let Some(Candidate { place, .. }) = chosen else { return Err(explain_lack(tokens)) };
    if change_the_path(&tokens[place.end..]) {
        return Err("more moves follow its path, so it is not clear what it proposes".into());
    }
    Ok(&tokens[place])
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
            _ if token.is_among("answer") => marked = after_the_word_answer(rest).or(marked),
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
    // Two steps are asked for, as "this answer is right" announces nothing.
    let path = given.split(Token::is_prose).next()?;
    (step_count(path) > 1 && (is_end(next) || next.is_among("is"))).then_some(given)
}

/// Each longest stretch of `tokens` that has a move or a cell, and no prose.
fn runs<'a>(tokens: &'a [Token]) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut start = 0;
    tokens.split(Token::is_prose).filter_map(move |run| {
        let place = start..start + run.len();
        start = place.end + 1;
        run.iter().any(Token::is_step).then_some(place)
    })
}

/// `path` without any last sentences that have no step, such as "12 moves".
fn without_closing_sentences<'a, 'text>(mut path: &'a [Token<'text>]) -> &'a [Token<'text>] {
    while let Some(end) = path.iter().rposition(is_end) {
        let sentence = &path[end + 1..];
        let has_number = sentence.iter().any(|token| matches!(token, Token::Number(_)));
        let is_a_total = has_any(sentence, words::UNITS) && !has_any(sentence, words::LINKS);
        if step_count(sentence) > 0 || has_number && !is_a_total {
            break;
        }
        path = &path[..end];
    }
    path
}

/// A stretch of an answer that reads as a whole path.
struct Candidate {
    place: Range<usize>,
    /// Whether words such as "the path is" lead up to it.
    is_announced: bool,
}

/// How many tokens of the prose before or after a path can bear on it.
const NEARBY: usize = 64;

impl Candidate {
    /// The part of `run` that is a path, without what belongs to the sentences of prose at its two ends.
    fn within(tokens: &[Token], run: Range<usize>) -> Option<Self> {
        let (start, is_announced) = start_in(tokens, &run)?;
        let end = end_in(tokens, &(start..run.end))?;
        let path = without_closing_sentences(&tokens[start..end]);
        (step_count(path) > 0).then_some(Self { place: start..start + path.len(), is_announced })
    }

    /// Whether it is plainly no sequel to the moves that were named before it.
    fn is_set_apart(&self, tokens: &[Token]) -> bool {
        let path = &tokens[self.place.clone()];
        let lead = path.iter().take_while(|token| is_end(token)).count();
        let (before, path) = (&tokens[..self.place.start + lead], &path[lead..]);
        let is_sequel = opens_with(path, words::LINKS) || matches!(path[0], Token::Item(Some(2..)));
        let is_own_paragraph = before.ends_with(&[Token::End, Token::End]);
        let is_own_line = before.ends_with(&[Token::End])
            && path[0] != Token::Item(None)
            && (step_count(first_sentence(path)) > 1 || path[0] == Token::Item(Some(1)));
        step_count(path) > 1 && !is_sequel && (self.is_announced || is_own_paragraph || is_own_line)
    }
}

/// Where the path in `run` starts, and whether it is announced.
fn start_in(tokens: &[Token], run: &Range<usize>) -> Option<(usize, bool)> {
    let Some(prose) = tokens[..run.start].last() else { return Some((0, false)) };
    // This much of the run is in one sentence with the prose.
    let head = first_sentence(&tokens[run.clone()]);
    let first_move = head.iter().position(|token| token.is_step() && !matches!(token, Token::Cell(..)));
    let lead = &head[..first_move.unwrap_or(head.len())];
    let after_colon = lead.iter().rposition(|token| *token == Token::Colon).map(|colon| colon + 1);
    let after_copula = prose.is_among(words::COPULAS).then_some(0);
    let at_verb = lead.iter().position(|token| token.is_among(words::VERBS));
    let next_sentence = (head.len() < run.len()).then_some((run.start + head.len(), false));
    let Some(opening) = after_colon.or(after_copula).or(at_verb) else { return next_sentence };

    let start = run.start + opening;
    let sentence = last_sentence(&tokens[start.saturating_sub(NEARBY)..start]);
    let clause = sentence.rsplit(|token| *token == Token::Pause).next().unwrap_or_default();
    if has_any(clause, words::DENIALS) {
        return None;
    }
    let is_announced = after_colon.or(after_copula).is_some() && has_any(sentence, words::NAMES_OF_A_PATH);
    // One step is most often a part of the prose, as in "the exit is (2,0)".
    if !is_announced && step_count(&head[opening..]) == 1 {
        return next_sentence;
    }
    Some((start, is_announced))
}

/// Where the path in `run` ends.
fn end_in(tokens: &[Token], run: &Range<usize>) -> Option<usize> {
    let Some(prose) = tokens.get(run.end) else { return Some(run.end) };
    // This much of the run is in one sentence with the prose.
    let tail = last_sentence(&tokens[run.clone()]);
    let before_tail = run.end - tail.len();
    let is_whole_path = step_count(&tokens[run.start..before_tail]) == 0;
    let aside = first_sentence(&tokens[run.end..tokens.len().min(run.end + NEARBY)]);
    let is_aside = (prose.is_among(words::ASIDES) || is_whole_path && prose.is_among("is"))
        && !has_any(aside, words::DENIALS)
        && first_move_in(aside).is_none();
    if is_aside && step_count(tail) > 0 {
        return Some(run.end);
    }
    (!is_whole_path).then_some(before_tail)
}

/// Why `tokens`, which have prose, have no path. The word that breaks off the first moves is the likeliest cause.
fn explain_lack(tokens: &[Token]) -> String {
    let from_first_step = &tokens[tokens.iter().position(Token::is_step).unwrap_or(0)..];
    match from_first_step.iter().chain(tokens).find(|token| token.is_prose()) {
        Some(Token::Word(word)) => format!("{} is not a move", quoted(word)),
        _ => "it has no path".into(),
    }
}
