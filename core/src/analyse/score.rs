//! Judges a path that someone proposes, such as a language model.

use serde::Serialize;

use super::answer::{Step, steps_in};
use crate::maze::{AnyMaze, Direction, Keyring, Point};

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
    /// Whether the answer has a path at all, be it right or wrong.
    pub found: bool,
}

/// Where a proposed path leads. See [`AnyMaze::follow`].
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Walk {
    /// The entry, and each cell after it up to the end of the path or its first fault.
    pub cells: Vec<Point>,
    /// The x and y that the faulty move was for. They may lie outside the maze.
    pub refused: Option<(i64, i64)>,
    /// How good the path is.
    pub score: Score,
}

/// With counts, a short answer can ask for any number of moves. It is followed for one move for each of its
/// bytes, and this many for each cell. That is more than a shortest walk takes to fetch every key.
const MOST_MOVES_PER_CELL: usize = 32;

impl AnyMaze {
    /// Judges the path in `answer`, which is either moves or cells.
    ///
    /// Moves are words such as `up` and `north`, their first letters, or arrows, and each may have a count.
    /// Cells are `x,y`, with or without the entry, but after `<PATH_START>` they are a row and a column.
    /// The path may be a list, and have prose round it. What stands in `<think>` doesn't count. If the text has
    /// `<answer>`, `Answer:`, `the answer is` or `\boxed`, the path is the one after the last of those.
    #[doc(hidden)]
    pub fn score(&self, answer: &str) -> Score {
        self.follow(answer).score
    }

    /// As [`score`](Self::score), with the cells that the answer leads through.
    #[doc(hidden)]
    pub fn follow(&self, answer: &str) -> Walk {
        let mut walker = Walker::new(self);
        walker.most_moves = answer.len() + MOST_MOVES_PER_CELL * self.tiling().cell_count();
        match steps_in(answer, self) {
            Ok(steps) => {
                let fault = steps.into_iter().try_for_each(|step| walker.take(step)).err();
                walker.finish(fault)
            }
            // Where the entry is an exit, the path has no moves, and there is nothing to write.
            Err(_) if answer.trim().is_empty() && self.exits().contains(&self.entry()) => walker.finish(None),
            Err(fault) => {
                let mut walk = walker.finish(Some(fault));
                walk.score.found = false;
                walk
            }
        }
    }

    /// Judges a path that leads from the entry through `cells`, and then ends or has this `fault`.
    #[cfg(feature = "formats")]
    pub(crate) fn score_cells(&self, cells: &[Point], fault: Option<String>) -> Score {
        let mut walker = Walker::new(self);
        let walked = cells.iter().try_for_each(|cell| walker.take(Step::To(cell.x as i64, cell.y as i64)));
        walker.finish(walked.err().or(fault)).score
    }
}

/// Someone who follows a proposed path from the entry.
struct Walker<'a> {
    maze: &'a AnyMaze,
    keyring: Keyring,
    cell: Point,
    /// The entry, and each cell since.
    cells: Vec<Point>,
    refused: Option<(i64, i64)>,
    most_moves: usize,
}

impl<'a> Walker<'a> {
    fn new(maze: &'a AnyMaze) -> Self {
        let cell = maze.entry();
        Self {
            maze,
            keyring: maze.keyring(cell),
            cell,
            cells: vec![cell],
            refused: None,
            most_moves: usize::MAX,
        }
    }

    fn position(&self) -> (i64, i64) {
        (self.cell.x as i64, self.cell.y as i64)
    }

    fn take(&mut self, step: Step) -> Result<(), String> {
        match step {
            Step::Towards(direction, count) => (0..count).try_for_each(|_| self.move_towards(direction)),
            Step::To(x, y) => {
                let mut neighbours = self.maze.ways_from(self.cell).map(|(_, next)| next);
                let next = neighbours.find(|next| (next.x as i64, next.y as i64) == (x, y));
                self.enter(next.ok_or_else(|| format!("has no passage to {x},{y}")), (x, y))
            }
            // A drawing has no coordinates, so a model may as well put the row first.
            Step::At(x, y) if [(x, y), (y, x)].contains(&self.position()) => Ok(()),
            Step::At(x, y) => Err(format!("it names {x},{y} where its moves have led to {}", self.cell)),
        }
    }

    fn move_towards(&mut self, direction: Direction) -> Result<(), String> {
        if self.cells.len() > self.most_moves {
            return Err(format!("it has over {} moves, which no path here needs", self.most_moves));
        }
        let way = self.maze.ways_from(self.cell).find(|&(side, _)| side == direction.into());
        let (across, down) = direction.delta();
        let (x, y) = self.position();
        let next = way.map(|(_, next)| next).ok_or_else(|| "meets a wall".into());
        self.enter(next, (x + across as i64, y + down as i64))
    }

    /// Makes a move to `next`, or says why it can't be made. `aim` is the x and the y that it is for.
    fn enter(&mut self, next: Result<Point, String>, aim: (i64, i64)) -> Result<(), String> {
        let fault = match next {
            Ok(next) if self.keyring.enter(next) => {
                self.cell = next;
                self.cells.push(next);
                return Ok(());
            }
            Ok(_) => "meets a lock before its key".into(),
            Err(fault) => fault,
        };
        self.refused = Some(aim);
        Err(format!("move {}, from {}, {fault}", self.cells.len(), self.cell))
    }

    fn finish(self, fault: Option<String>) -> Walk {
        let Self { maze, keyring, cell, cells, refused, .. } = self;
        let moves = cells.len() - 1;
        let remaining = keyring.way_out(maze, cell).map(|path| path.len());
        let falls_short = || (remaining != Some(0)).then(|| format!("it ends at {cell}, which is no exit"));
        let fault = fault.or_else(falls_short);
        let solved = fault.is_none();
        let fewest = maze.solution().map_or(0, <[_]>::len);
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
            score: Score { reward, solved, shortest, moves, remaining, fault, found: true },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Maze;

    /// The left two columns are a ring. The exit is 2,0, and 2,1 is a dead end below it.
    fn maze() -> AnyMaze {
        AnyMaze::read("913\nC6E\n\n0,0\n2,0\nEE\n".as_bytes()).unwrap()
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
            ("", 0, 2, "it has no moves and no cells"),
            ("EES", 3, 1, "it ends at 2,1, which is no exit"),
            ("EEE", 2, 0, "move 3, from 2,0, meets a wall"),
            ("(0,0) (2,0)", 0, 2, "move 1, from 0,0, has no passage to 2,0"),
            ("(-1,0) (2,0)", 0, 2, "move 1, from 0,0, has no passage to -1,0"),
            ("right, jump, right", 0, 2, "`jump` is not a move"),
            ("R99999999999999999999", 2, 0, "move 3, from 2,0, meets a wall"),
            ("right to (1,1), right", 1, 1, "it names 1,1 where its moves have led to 1,0"),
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

    #[test]
    fn counts_can_not_make_a_walk_without_end() {
        let corridor = Maze::builder().size(500, 1).build().unwrap();
        let score = corridor.score(&"R499 L499 ".repeat(1000));
        assert_eq!(score.fault.unwrap(), "it has over 26000 moves, which no path here needs");
    }
}
