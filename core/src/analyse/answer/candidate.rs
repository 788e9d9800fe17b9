//! The stretches of an answer that could be its path.

use std::ops::Range;

use super::remarks::{first_move_in, is_sequel};
use super::token::{Token, first_sentence, has_any, is_end, last_sentence, opens_with, step_count};
use super::words;

/// How many tokens of the prose before or after a path can bear on it.
const NEARBY: usize = 64;

/// Each candidate in `tokens`, in order.
pub(super) fn candidates<'a>(tokens: &'a [Token]) -> impl Iterator<Item = Candidate> + 'a {
    runs(tokens).filter_map(|run| Candidate::within(tokens, run))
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
pub(super) fn without_closing_sentences<'a, 'text>(mut path: &'a [Token<'text>]) -> &'a [Token<'text>] {
    while let Some(end) = path.iter().rposition(is_end) {
        let sentence = &path[end + 1..];
        let has_number = sentence.iter().any(Token::is_number);
        let is_a_total = has_any(sentence, words::UNITS) && !has_any(sentence, words::LINKS);
        if step_count(sentence) > 0 || has_number && !is_a_total {
            break;
        }
        path = &path[..end];
    }
    path
}

/// A stretch of an answer that reads as a whole path.
pub(super) struct Candidate {
    pub place: Range<usize>,
    /// Whether words such as "the path is" lead up to it.
    pub is_announced: bool,
}

impl Candidate {
    /// The part of `run` that is a path, without what belongs to the sentences of prose at its two ends.
    fn within(tokens: &[Token], run: Range<usize>) -> Option<Self> {
        let (start, is_announced) = start_in(tokens, &run)?;
        let end = end_in(tokens, &(start..run.end))?;
        let path = without_closing_sentences(&tokens[start..end]);
        (step_count(path) > 0).then_some(Self { place: start..start + path.len(), is_announced })
    }

    /// Whether it is plainly no sequel to the moves that were named before it.
    pub fn is_set_apart(&self, tokens: &[Token]) -> bool {
        let path = &tokens[self.place.clone()];
        let lead = path.iter().take_while(|token| is_end(token)).count();
        let (before, path) = (&tokens[..self.place.start + lead], &path[lead..]);
        let is_own_paragraph = before.ends_with(&[Token::End, Token::End]);
        let is_own_line = before.ends_with(&[Token::End])
            && path[0] != Token::Item(None)
            && (step_count(first_sentence(path)) > 1 || path[0] == Token::Item(Some(1)));
        step_count(path) > 1 && !is_sequel(path) && (self.is_announced || is_own_paragraph || is_own_line)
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
    let after_opener = prose.is_among(words::OPENERS).then_some(0);
    let at_verb = lead.iter().position(|token| token.is_among(words::VERBS));
    let next_sentence = (head.len() < run.len()).then_some((run.start + head.len(), false));
    let Some(opening) = after_colon.or(after_opener).or(at_verb) else { return next_sentence };

    let start = run.start + opening;
    let sentence = last_sentence(&tokens[start.saturating_sub(NEARBY)..start]);
    let clause =
        sentence.rsplit(|token| *token == Token::Pause || token.is_among("so")).next().unwrap_or_default();
    let is_introduced = after_colon.or(after_opener).is_some();
    if has_any(clause, words::DENIALS) || is_introduced && has_any(clause, words::PARTS) {
        return None;
    }
    let is_announced = is_introduced
        && (has_any(sentence, words::NAMES_OF_A_PATH) || opens_with(sentence, words::CONCLUSIONS));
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
