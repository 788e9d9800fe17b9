//! Turns the tokens of a path into its steps.

use std::borrow::Cow;

use super::legs::Legs;
use super::token::{Token, has_any, step_count};
use super::words::{self, direction_of_letter};
use crate::maze::{AnyMaze, Direction};

/// One part of a proposed path. An x and a y may lie outside the maze.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    /// So many moves in one direction.
    Towards(Direction, u64),
    /// A move to the cell with this x and y.
    To(i64, i64),
    /// No move, but a claim to be in this cell.
    At(i64, i64),
}

/// The steps of `path`. It may be written twice, as in "RRD (right, right, down)".
pub(super) fn steps_of(path: &[Token], maze: &AnyMaze) -> Result<Vec<Step>, String> {
    let first_step = path.iter().position(Token::is_step).unwrap_or(0);
    if let Some(bracket) = path[first_step..].iter().position(|token| *token == Token::OpeningBracket) {
        let (one, other) = path.split_at(first_step + bracket);
        if step_count(one) > 1
            && let (Ok(steps), Ok(again)) = (read(one, maze), read(other, maze))
            && Legs::of(&steps, maze) == Legs::of(&again, maze)
        {
            return Ok(steps);
        }
    }
    read(path, maze)
}

fn read(path: &[Token], maze: &AnyMaze) -> Result<Vec<Step>, String> {
    let path = &without_marks(path);
    let has_words = path.iter().any(Token::is_spelled_move);
    let has_arrows = path.iter().any(|token| matches!(token, Token::Arrow(_)));
    // Between cells, an arrow only means "then".
    if !has_words && (!has_arrows || has_cells(path)) {
        return steps_to_cells(path, maze);
    }
    if !maze.tiling().has_compass() {
        return Err("this grid has no compass, so a path must list its cells".into());
    }
    if has_words && has_arrows {
        vet_arrows_among_words(path)?;
    }
    steps_by_compass(path, has_words)
}

/// Whether `path` has a cell, if only as two bare numbers.
fn has_cells(path: &[Token]) -> bool {
    let words = || path.iter().filter(|token| !token.is_punctuation());
    words().any(|token| matches!(token, Token::Cell(..)))
        || words().zip(words().skip(1)).any(|(one, next)| one.is_number() && next.is_number())
}

/// `path` without the marks of a drawing, if it is written as `S -> up -> left -> E` or `S (0,0) ... E (4,4)`.
fn without_marks<'a, 'text>(path: &'a [Token<'text>]) -> Cow<'a, [Token<'text>]> {
    let is_letters = |token: &Token| matches!(token, Token::Letters(_));
    let has_both_marks =
        path.iter().filter(|token| is_letters(token)).eq(&[Token::Letters("S"), Token::Letters("E")]);
    let moves = || path.iter().filter(|token| token.is_spelled_move());
    let are_at_the_ends =
        moves().next().is_some_and(is_letters) && moves().next_back().is_some_and(is_letters);
    // Two moves south and east have no words between them, and at most the two cells that they lead to.
    let has_a_path_between = moves().count() > 2 || step_count(path) > 4;
    if has_both_marks && are_at_the_ends && has_a_path_between {
        path.iter().copied().filter(|token| !is_letters(token)).collect()
    } else {
        path.into()
    }
}

fn steps_to_cells(path: &[Token], maze: &AnyMaze) -> Result<Vec<Step>, String> {
    let mut numbers = Vec::new();
    for (at, token) in path.iter().enumerate() {
        let is_a_total = path.get(at + 1).is_some_and(|next| next.is_among(words::UNITS));
        match *token {
            Token::Cell(x, y) => numbers.extend([x, y]),
            Token::Number(number) if !is_a_total => numbers.push(number),
            _ => {}
        }
    }
    let (cells, []) = numbers.as_chunks() else { return Err("its last cell has only one number".into()) };
    if cells.is_empty() {
        return Err("it has no moves and no cells".into());
    }
    let entry = [maze.entry().x as i64, maze.entry().y as i64];
    // The list may start with the entry, which is no move.
    Ok(cells.strip_prefix(&[entry]).unwrap_or(cells).iter().map(|&[x, y]| Step::To(x, y)).collect())
}

/// Among words, an arrow means "then" if it points east or stands between each two. Any other must show the
/// move beside it.
fn vet_arrows_among_words(path: &[Token]) -> Result<(), String> {
    let steps: Vec<_> = path.iter().filter(|token| token.is_step()).collect();
    if !steps.windows(2).any(|pair| pair.iter().all(|step| step.is_spelled_move())) {
        return Ok(());
    }
    for (at, step) in steps.iter().enumerate() {
        let Token::Arrow(direction) = **step else { continue };
        let is_same_move = |token: &&Token| match **token {
            Token::Move(named) => named == direction,
            Token::Letters(letters) => letters.chars().all(|c| direction_of_letter(c) == Some(direction)),
            _ => false,
        };
        let beside = &steps[at.saturating_sub(1)..steps.len().min(at + 2)];
        if direction != Direction::East && !beside.iter().any(is_same_move) {
            return Err("it has both words and arrows, which disagree".into());
        }
    }
    Ok(())
}

fn steps_by_compass(path: &[Token], has_words: bool) -> Result<Vec<Step>, String> {
    let (path, total) = split_off_total(path);
    let parts_clauses = |token: &Token| match token {
        Token::Pause | Token::End | Token::Item(_) => true,
        Token::Arrow(direction) => has_words && *direction == Direction::East,
        _ => token.is_among(words::LINKS),
    };
    let mut steps = Vec::new();
    for clause in path.split(parts_clauses) {
        add_clause(&mut steps, clause, has_words)?;
    }
    let count = |step: &Step| if let Step::Towards(_, count) = *step { count } else { 0 };
    let moves = steps.iter().map(count).fold(0, u64::saturating_add);
    match total {
        // It may then be meant as the count of the last move.
        Some(total) if u64::try_from(total) != Ok(moves) => {
            Err(format!("it has {moves} moves and ends with the number {total}, whose meaning is not clear"))
        }
        _ => Ok(steps),
    }
}

/// Takes off a length such as "(12 moves)", which would pass for the count of the last move.
fn split_off_total<'a, 'text>(path: &'a [Token<'text>]) -> (&'a [Token<'text>], Option<i64>) {
    let last_step = path.iter().rposition(Token::is_step).unwrap_or(0);
    let (moves, rest) = path.split_at(last_step + 1);
    let has_counts = moves.iter().any(Token::is_number);
    let is_opening = |token: &Token| *token == Token::Pause || *token == Token::OpeningBracket && !has_counts;
    let opening = rest.iter().position(is_opening).filter(|_| step_count(moves) > 1);
    let Some((counts, closing)) = opening.map(|at| rest.split_at(at)) else { return (path, None) };
    let mut numbers = closing.iter().filter(|token| token.is_number());
    match (numbers.next(), numbers.next()) {
        (Some(&Token::Number(total)), None) if has_any(closing, words::UNITS) => {
            (&path[..moves.len() + counts.len()], Some(total))
        }
        _ => (path, None),
    }
}

/// Adds the steps of a clause. If it opens with a count, as "2 up 3 left" does, each count is for the move after
/// it. In any other, each is for the move before it.
fn add_clause(steps: &mut Vec<Step>, clause: &[Token], has_words: bool) -> Result<(), String> {
    let is_move = |token: &Token| match token {
        Token::Arrow(_) => !has_words,
        _ => token.is_spelled_move(),
    };
    let counts_lead =
        clause.iter().find(|token| is_move(token) || token.is_number()).is_some_and(Token::is_number);
    let unattached = |count| format!("the number {count} counts no move");
    let mut waiting_count = None;
    let mut has_uncounted_move = false;
    for token in clause {
        let mut add = |direction| steps.push(Step::Towards(direction, waiting_count.take().unwrap_or(1)));
        match *token {
            Token::Move(direction) => add(direction),
            Token::Arrow(direction) if !has_words => add(direction),
            Token::Letters(letters) => letters.chars().filter_map(direction_of_letter).for_each(add),
            Token::Cell(x, y) => steps.push(Step::At(x, y)),
            Token::Number(number) => {
                let count = u64::try_from(number).map_err(|_| unattached(number))?;
                match steps.last_mut() {
                    _ if counts_lead && waiting_count.is_none() => waiting_count = Some(count),
                    Some(Step::Towards(_, last)) if !counts_lead && has_uncounted_move => *last = count,
                    _ => return Err(unattached(number)),
                }
            }
            _ => continue,
        }
        has_uncounted_move = is_move(token);
    }
    waiting_count.map_or(Ok(()), |count| Err(unattached(count as i64)))
}
