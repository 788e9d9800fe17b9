//! Finds the moves in the free text of an answer, such as a language model gives.

use crate::maze::{AnyMaze, Direction, Point};
use crate::text::quoted;

/// The words for each direction, in the order of [`Direction::ALL`]. The first letter of each is accepted
/// too.
pub(crate) const MOVE_WORDS: [[&str; 2]; 4] =
    [["up", "north"], ["right", "east"], ["down", "south"], ["left", "west"]];

/// One step of a proposed path.
pub(super) enum Move {
    Towards(Direction),
    /// A step to the cell with this x and y, which may lie outside the maze.
    To(i64, i64),
}

impl Move {
    /// The x and y that it is for, if it is made from `cell`.
    pub fn aim_from(&self, cell: Point) -> (i64, i64) {
        match *self {
            Self::Towards(direction) => {
                let (across, down) = direction.delta();
                (cell.x as i64 + across as i64, cell.y as i64 + down as i64)
            }
            Self::To(x, y) => (x, y),
        }
    }
}

/// The moves that `answer` proposes, or why it can't be understood. [`AnyMaze::score`] lists the spellings.
pub(super) fn moves_in(answer: &str, maze: &AnyMaze) -> Result<Vec<Move>, String> {
    let answer = answer.to_lowercase();
    let answer = before_first(after_last(&answer, "<answer>"), "</answer>");
    let answer = after_last(answer, "answer:");
    let is_row_first = answer.contains("<path_start>");
    let answer = before_first(after_last(answer, "<path_start>"), "<path_end>");

    if answer.contains(|c: char| c.is_ascii_digit()) {
        moves_to_cells(answer, is_row_first, maze)
    } else if maze.tiling().has_compass() {
        moves_in_words(answer)
    } else {
        Err("this grid has no compass, so a path must list its cells".into())
    }
}

/// What follows the last `marker`, or all of `text` if it has none.
fn after_last<'a>(text: &'a str, marker: &str) -> &'a str {
    text.rsplit_once(marker).map_or(text, |(_, after)| after)
}

/// What comes before the first `marker`, or all of `text` if it has none.
fn before_first<'a>(text: &'a str, marker: &str) -> &'a str {
    text.split_once(marker).map_or(text, |(before, _)| before)
}

fn moves_in_words(text: &str) -> Result<Vec<Move>, String> {
    let mut moves = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        moves.extend(directions(word)?.into_iter().map(Move::Towards));
    }
    Ok(moves)
}

fn moves_to_cells(text: &str, is_row_first: bool, maze: &AnyMaze) -> Result<Vec<Move>, String> {
    let numbers = numbers_in(text)?;
    let (pairs, []) = numbers.as_chunks() else { return Err("its last cell has only one number".into()) };
    let mut cells = pairs.iter().map(|&[x, y]| if is_row_first { (y, x) } else { (x, y) }).peekable();
    // The list may start with the entry, which is no move.
    cells.next_if_eq(&(maze.entry().x as i64, maze.entry().y as i64));
    Ok(cells.map(|(x, y)| Move::To(x, y)).collect())
}

/// Reads one word for a direction, such as `north`, or a run of first letters, such as `nne`.
fn directions(word: &str) -> Result<Vec<Direction>, String> {
    if let Some(direction) = direction_named(|name| name == word) {
        return Ok(vec![direction]);
    }
    let by_letter: Option<Vec<_>> =
        word.chars().map(|letter| direction_named(|name| name.starts_with(letter))).collect();
    by_letter.ok_or_else(|| format!("{} is not a move", quoted(word)))
}

/// The first direction that has a word which `fits`.
fn direction_named(fits: impl Fn(&str) -> bool) -> Option<Direction> {
    let at = MOVE_WORDS.iter().position(|names| names.iter().copied().any(&fits))?;
    Some(Direction::ALL[at])
}

/// The numbers in `text`. A dash before a number is its minus sign, unless it also follows a number, as it
/// does where it joins two cells in `0,0-1,0`.
fn numbers_in(text: &str) -> Result<Vec<i64>, String> {
    let mut numbers = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric() && c != '-') {
        for (at, digits) in word.split('-').filter(|digits| !digits.is_empty()).enumerate() {
            let number: i64 = digits.parse().map_err(|_| format!("{} is not a number", quoted(digits)))?;
            let is_negative = at == 0 && word.starts_with('-');
            numbers.push(if is_negative { -number } else { number });
        }
    }
    Ok(numbers)
}
