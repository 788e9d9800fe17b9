//! The pieces that an answer is made of.

use super::words::{self, is_among};
use crate::maze::Direction;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A word for a direction.
    Move(Direction),
    /// The first letters of one move or more, such as `NNE`.
    Letters(&'a str),
    Arrow(Direction),
    Cell(i64, i64),
    Number(i64),
    /// Any other word.
    Word(&'a str),
    /// The start of an item of a list, with its number unless it has a bullet.
    Item(Option<i64>),
    /// The start of LaTeX's `\boxed`.
    Box,
    Colon,
    OpeningBracket,
    /// A comma, a closing bracket or the like, across which no count belongs to a move.
    Pause,
    /// The end of a sentence or a line. An empty line makes it two.
    End,
}

impl Token<'_> {
    /// Whether it is one of the words in `list`.
    pub fn is_among(&self, list: &str) -> bool {
        matches!(self, Self::Word(word) if is_among(word, list))
    }

    /// Whether it is a word that has no place in a path.
    pub fn is_prose(&self) -> bool {
        let allowed = [words::LINKS, words::VERBS, words::UNITS, words::FILLERS];
        matches!(self, Self::Word(_)) && !allowed.iter().any(|list| self.is_among(list))
    }

    pub fn is_punctuation(&self) -> bool {
        matches!(
            self,
            Self::Item(_) | Self::Box | Self::Colon | Self::OpeningBracket | Self::Pause | Self::End
        )
    }

    /// How many moves or cells it is.
    pub fn step_count(&self) -> usize {
        match self {
            Self::Move(_) | Self::Arrow(_) | Self::Cell(..) => 1,
            Self::Letters(letters) => letters.len(),
            _ => 0,
        }
    }

    /// Whether it is a move in a word or in letters.
    pub fn is_spelled_move(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Letters(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    pub fn is_step(&self) -> bool {
        self.step_count() > 0
    }
}

pub(super) fn is_end(token: &Token) -> bool {
    *token == Token::End
}

pub(super) fn step_count(tokens: &[Token]) -> usize {
    tokens.iter().map(Token::step_count).sum()
}

/// The first of `tokens` that is no punctuation.
pub(super) fn first_word<'a, 'text>(tokens: &'a [Token<'text>]) -> Option<&'a Token<'text>> {
    tokens.iter().find(|token| !token.is_punctuation())
}

pub(super) fn has_any(tokens: &[Token], list: &str) -> bool {
    tokens.iter().any(|token| token.is_among(list))
}

pub(super) fn opens_with(tokens: &[Token], list: &str) -> bool {
    first_word(tokens).is_some_and(|word| word.is_among(list))
}

/// The tokens up to the first end of a sentence.
pub(super) fn first_sentence<'a, 'text>(tokens: &'a [Token<'text>]) -> &'a [Token<'text>] {
    tokens.split(is_end).next().unwrap_or_default()
}

/// The tokens after the last end of a sentence.
pub(super) fn last_sentence<'a, 'text>(tokens: &'a [Token<'text>]) -> &'a [Token<'text>] {
    tokens.rsplit(is_end).next().unwrap_or_default()
}
