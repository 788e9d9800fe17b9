//! Judges a path that someone proposes, such as a language model.

use serde::Serialize;

use super::answer::{Move, moves_in};
use crate::maze::{AnyMaze, Point};

/// How good a proposed path is. See [`AnyMaze::score`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Score {
    /// For a path that is solved, the shortest length divided by its own. For any other, 0.
    pub reward: f64,
    /// Whether it breaks no rule, and ends at an exit.
    pub solved: bool,
    /// Whether it is solved, and no path is shorter.
    pub shortest: bool,
    /// How many moves it makes before its end or its first fault.
    pub moves: usize,
    /// The fewest moves from there to an exit, if one can be reached.
    pub remaining: Option<usize>,
    /// Why it is not solved.
    pub fault: Option<String>,
}

/// Where a proposed path leads. See [`AnyMaze::follow`].
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Walk {
    /// The entry, and each cell after it up to the end of the path or its first fault.
    pub cells: Vec<Point>,
    /// The x and y that the faulty move was for. They may lie outside the maze.
    pub refused: Option<(i64, i64)>,
    /// Whether the answer could be read as a path at all.
    pub is_understood: bool,
    /// How good the path is.
    pub score: Score,
}

impl AnyMaze {
    /// Judges `answer`, which holds either moves or cells.
    ///
    /// Moves are words such as `up` and `north`, or their first letters. Cells are `x,y`, with or
    /// without the entry, but after `<PATH_START>` they are a row and a column. If the text has
    /// `<answer>` or `answer:`, only what follows the last of those counts.
    #[doc(hidden)]
    pub fn score(&self, answer: &str) -> Score {
        self.follow(answer).score
    }

    /// As [`score`](Self::score), with the cells that the answer leads through.
    #[doc(hidden)]
    pub fn follow(&self, answer: &str) -> Walk {
        let mut cell = self.entry();
        let mut keyring = self.keyring(cell);
        let mut cells = vec![cell];
        let mut refused = None;
        let steps = moves_in(answer, self);
        let is_understood = steps.is_ok();
        let walked = steps.and_then(|steps| {
            for step in &steps {
                let next = self.cell_after(cell, step).and_then(|next| {
                    if keyring.enter(next) { Ok(next) } else { Err("meets a lock before its key".into()) }
                });
                refused = next.is_err().then(|| step.aim_from(cell));
                cell = next.map_err(|fault| format!("move {}, from {cell}, {fault}", cells.len()))?;
                cells.push(cell);
            }
            Ok(())
        });
        let moves = cells.len() - 1;
        let remaining = keyring.way_out(self, cell).map(|path| path.len());
        let fault = match walked {
            Err(fault) => Some(fault),
            Ok(()) if remaining == Some(0) => None,
            Ok(()) => Some(format!("it ends at {cell}, which is no exit")),
        };
        let solved = fault.is_none();
        let fewest = self.solution().map_or(0, <[_]>::len);
        let shortest = solved && moves == fewest;
        let reward = if shortest {
            1.0
        } else if solved {
            fewest as f64 / moves as f64
        } else {
            0.0
        };
        Walk {
            cells,
            refused,
            is_understood,
            score: Score { reward, solved, shortest, moves, remaining, fault },
        }
    }

    /// The cell that `step` leads to from `cell`, or why it can't be taken.
    fn cell_after(&self, cell: Point, step: &Move) -> Result<Point, String> {
        let mut ways = self.ways_from(cell);
        let (_, next) = match *step {
            Move::Towards(direction) => {
                ways.find(|&(side, _)| side == direction.into()).ok_or("meets a wall")?
            }
            Move::To(x, y) => ways
                .find(|(_, next)| (next.x as i64, next.y as i64) == (x, y))
                .ok_or_else(|| format!("has no passage to {x},{y}"))?,
        };
        Ok(next)
    }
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
    fn a_walk_ends_where_a_move_is_refused() {
        for (answer, last, refused) in
            [("EE", (2, 0), None), ("SW", (0, 1), Some((-1, 1))), ("1,0 5,5", (1, 0), Some((5, 5)))]
        {
            let walk = maze().follow(answer);
            assert_eq!((walk.cells.last(), walk.refused), (Some(&last.into()), refused), "{answer}");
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
