//! Judges a path that someone proposes, such as a language model.

use serde::Serialize;

use crate::maze::{AnyMaze, Direction, Point};
use crate::text::quoted;

/// The words for each direction, in the order of [`Direction::ALL`]. Their first letters do too.
pub(crate) const MOVE_WORDS: [[&str; 2]; 4] =
    [["up", "north"], ["right", "east"], ["down", "south"], ["left", "west"]];

/// How good a proposed path is. See [`AnyMaze::score`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Score {
    /// For a path that is solved, the shortest length divided by its own. For any other, 0.
    pub reward: f64,
    /// Whether it breaks no rule, and ends at an exit.
    pub solved: bool,
    /// Whether no path is shorter, too.
    pub shortest: bool,
    /// How many moves it makes before its end or its first fault.
    pub moves: usize,
    /// The fewest moves from there to an exit, if one can be reached.
    pub remaining: Option<usize>,
    /// Why it is not solved.
    pub fault: Option<String>,
}

/// One step of a proposal. A cell may lie outside any maze.
enum Move {
    Towards(Direction),
    To(i64, i64),
}

impl AnyMaze {
    /// Judges `answer`, which holds either moves or cells.
    ///
    /// Moves are words such as `up` and `north`, or their first letters. Cells are `x,y`, with or
    /// without the entry, but after `<PATH_START>` they are a row and a column. If the text has
    /// `<answer>` or `answer:`, only what follows the last of those counts.
    #[doc(hidden)]
    pub fn score(&self, answer: &str) -> Score {
        let mut cell = self.entry();
        let mut moves = 0;
        let walked = self.moves_in(answer).and_then(|all| {
            all.iter().try_for_each(|step| {
                cell = self
                    .after(cell, step)
                    .map_err(|fault| format!("move {}, from {cell}, {fault}", moves + 1))?;
                moves += 1;
                Ok(())
            })
        });
        let remaining = self.way_out_from(cell).map(|path| path.len());
        let fault = walked
            .err()
            .or_else(|| (remaining != Some(0)).then(|| format!("it ends at {cell}, which is no exit")));
        let solved = fault.is_none();
        let fewest = self.solution().map_or(0, <[_]>::len);
        let shortest = solved && moves == fewest;
        let reward = if solved && !shortest { fewest as f64 / moves as f64 } else { f64::from(shortest) };
        Score { reward, solved, shortest, moves, remaining, fault }
    }

    fn after(&self, cell: Point, step: &Move) -> Result<Point, String> {
        let mut ways = self.ways_from(cell);
        match *step {
            Move::Towards(direction) => {
                ways.find(|&(side, _)| side == direction.into()).ok_or_else(|| "meets a wall".into())
            }
            Move::To(x, y) => ways
                .find(|(_, next)| (next.x as i64, next.y as i64) == (x, y))
                .ok_or_else(|| format!("has no passage to {x},{y}")),
        }
        .map(|(_, next)| next)
    }

    fn moves_in(&self, answer: &str) -> Result<Vec<Move>, String> {
        let answer = answer.to_lowercase();
        let after = |text, start| str::rsplit(text, start).next().unwrap_or_default();
        let before = |text, end| str::split(text, end).next().unwrap_or_default();
        let answer = after(before(after(&answer, "<answer>"), "</answer>"), "answer:");
        let is_tokens = answer.contains("<path_start>");
        let answer = before(after(answer, "<path_start>"), "<path_end>");
        let words = answer.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        if !answer.contains(|c: char| c.is_ascii_digit()) {
            if !self.tiling().has_compass() {
                return Err("this grid has no compass, so a path must list its cells".into());
            }
            return Ok(words
                .map(directions)
                .collect::<Result<Vec<_>, _>>()?
                .concat()
                .into_iter()
                .map(Move::Towards)
                .collect());
        }
        let numbers = numbers_in(answer)?;
        let (pairs, []) = numbers.as_chunks() else { return Err("its last cell has only one number".into()) };
        let mut cells = pairs.iter().map(|&[x, y]| if is_tokens { (y, x) } else { (x, y) }).peekable();
        cells.next_if_eq(&(self.entry().x as i64, self.entry().y as i64));
        Ok(cells.map(|(x, y)| Move::To(x, y)).collect())
    }
}

/// One word for a direction, or a run of their letters.
fn directions(word: &str) -> Result<Vec<Direction>, String> {
    let find = |is_it: &dyn Fn(&str) -> bool| {
        Direction::ALL
            .into_iter()
            .zip(MOVE_WORDS)
            .find(|(_, names)| names.iter().any(|name| is_it(name)))
            .map(|row| row.0)
    };
    let letters = || word.chars().map(|letter| find(&|name| name.starts_with(letter))).collect();
    find(&|name| name == word)
        .map(|only| vec![only])
        .or_else(letters)
        .ok_or_else(|| format!("{} is not a move", quoted(word)))
}

/// A dash just before a number is its minus, unless it comes just after one and so joins two cells.
fn numbers_in(text: &str) -> Result<Vec<i64>, String> {
    let mut numbers = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric() && c != '-') {
        let mut sign = if word.starts_with('-') { -1 } else { 1 };
        for digits in word.split('-').filter(|digits| !digits.is_empty()) {
            let number: i64 = digits.parse().map_err(|_| format!("{} is not a number", quoted(digits)))?;
            numbers.push(std::mem::replace(&mut sign, 1) * number);
        }
    }
    Ok(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The left two columns are a ring. The exit is 2,0, and 2,1 is a dead end below it.
    fn maze() -> AnyMaze {
        AnyMaze::read("913\nC6E\n\n0,0\n2,0\nEE\n".as_bytes()).unwrap()
    }

    #[test]
    fn a_shortest_path_scores_one_in_every_spelling() {
        for answer in [
            "EE",
            "r, r",
            "Right -> right.",
            "I could go down, but no.\nAnswer: east east",
            "left <answer>RR</answer> up",
            "(0,0) (1,0) (2,0)",
            "[[1, 0], [2, 0]]",
            "0,0-1,0 -> 2,0",
            "<ORIGIN_START> (0,0) <PATH_START> (0,0) (0,1) (0,2) <PATH_END> (5,5)",
        ] {
            assert!(maze().score(answer).shortest, "{answer}");
        }
    }

    #[test]
    fn a_detour_scores_less() {
        let score = maze().score("down right up right");
        assert_eq!((score.reward, score.solved, score.shortest, score.moves), (0.5, true, false, 4));
    }

    #[test]
    fn a_wrong_path_scores_nothing_and_says_why() {
        for (answer, moves, remaining, fault) in [
            ("", 0, 2, "it ends at 0,0, which is no exit"),
            ("EES", 3, 1, "it ends at 2,1, which is no exit"),
            ("EEE", 2, 0, "move 3, from 2,0, meets a wall"),
            ("(0,0) (2,0)", 0, 2, "move 1, from 0,0, has no passage to 2,0"),
            ("(-1,0) (2,0)", 0, 2, "move 1, from 0,0, has no passage to -1,0"),
            ("right, then right", 0, 2, "`then` is not a move"),
            ("1,0 2", 0, 2, "its last cell has only one number"),
        ] {
            let score = maze().score(answer);
            assert_eq!(
                (score.reward, score.moves, score.remaining),
                (0.0, moves, Some(remaining)),
                "{answer}"
            );
            assert_eq!(score.fault.unwrap(), fault);
        }
    }
}
