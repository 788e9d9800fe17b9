//! A maze as a sequence of tokens: its passages, its entry, its exit and its path.

use std::fmt;

use mazehost_plugin_api::Rng;

use crate::maze::{Direction, Maze, Point};

/// One token of [`Maze::tokens`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    /// The mark at this index of [`MARKS`](Self::MARKS).
    Mark(u8),
    /// A cell, which is written `(row,column)`.
    Cell(Point),
}

impl Token {
    /// Every token that is not a cell.
    pub const MARKS: [&str; 10] = [
        "<ADJLIST_START>",
        "<ADJLIST_END>",
        "<ORIGIN_START>",
        "<ORIGIN_END>",
        "<TARGET_START>",
        "<TARGET_END>",
        "<PATH_START>",
        "<PATH_END>",
        "<-->",
        ";",
    ];
    const ADJLIST_START: Self = Self::Mark(0);
    const ADJLIST_END: Self = Self::Mark(1);
    const ORIGIN_START: Self = Self::Mark(2);
    const ORIGIN_END: Self = Self::Mark(3);
    const TARGET_START: Self = Self::Mark(4);
    const TARGET_END: Self = Self::Mark(5);
    const PATH_START: Self = Self::Mark(6);
    const PATH_END: Self = Self::Mark(7);
    const JOINED: Self = Self::Mark(8);
    const NEXT: Self = Self::Mark(9);
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Mark(place) => f.write_str(Self::MARKS[usize::from(place)]),
            Self::Cell(Point { x, y }) => write!(f, "({y},{x})"),
        }
    }
}

impl Maze {
    /// Its tokens. If `shuffled`, the passages and their two ends are in a random order, which
    /// depends only on the walls. If not, they are in reading order.
    #[doc(hidden)]
    pub fn tokens(&self, shuffled: bool) -> Vec<Token> {
        let mut passages = Vec::with_capacity(self.width() * self.height());
        for (y, row) in self.cells.rows().enumerate() {
            for (x, sides) in row.iter().enumerate() {
                let cell = Point { x, y };
                let onward = [Direction::East, Direction::South];
                passages.extend(
                    onward.into_iter().filter(|&side| sides.has(side)).map(|side| [cell, cell.step(side)]),
                );
            }
        }
        if shuffled {
            let mut rng = Rng::new(self.cells.fingerprint() as u64);
            rng.shuffle(&mut passages);
            for ends in &mut passages {
                ends.swap(0, rng.coin().into());
            }
        }
        let mut tokens = Vec::with_capacity(5 * passages.len() + 12);
        tokens.push(Token::ADJLIST_START);
        for [from, to] in passages {
            tokens.extend([Token::Cell(from), Token::JOINED, Token::Cell(to), Token::NEXT]);
        }
        tokens.push(Token::ADJLIST_END);
        tokens.extend([Token::ORIGIN_START, Token::Cell(self.entry()), Token::ORIGIN_END]);
        tokens.extend([Token::TARGET_START, Token::Cell(self.exit()), Token::TARGET_END]);
        tokens.push(Token::PATH_START);
        tokens.extend(self.path().map(Token::Cell));
        tokens.push(Token::PATH_END);
        tokens
    }
}
