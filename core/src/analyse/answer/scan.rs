//! Cuts the text of an answer into tokens. Signs that mean nothing, such as those of Markdown, are dropped.

use super::token::{Token, is_end};
use super::words::{self, is_among};
use crate::maze::Direction;

pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut scanner = Scanner { rest: "", tokens: Vec::new(), last_item: None, has_latex_brackets: false };
    for line in text.lines().map(str::trim) {
        scanner.scan_line(line);
    }
    scanner.tokens
}

struct Scanner<'a> {
    /// What is left of the line.
    rest: &'a str,
    tokens: Vec<Token<'a>>,
    /// The number of the last item of a list on this line.
    last_item: Option<i64>,
    /// Whether LaTeX's `\left(` has come. Only then is `\right` no move.
    has_latex_brackets: bool,
}

impl<'a> Scanner<'a> {
    fn scan_line(&mut self, line: &'a str) {
        let before = self.tokens.len();
        let line = if is_part_of_a_drawing(line) { "" } else { without_quote_sign(line) };
        self.rest = line;
        self.last_item = None;
        if let Some(item) = ["- ", "* ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)) {
            self.tokens.push(Token::Item(None));
            self.rest = item;
        }
        while let Some(first) = self.rest.chars().next() {
            if self.take_cell() || self.take_item_number() || self.take_tag() {
                continue;
            }
            if first.is_alphanumeric() || self.has_minus_sign() {
                self.take_word();
            } else {
                self.rest = &self.rest[first.len_utf8()..];
                self.add_sign(first);
            }
        }
        if self.tokens.len() == before && !self.tokens.ends_with(&[Token::End, Token::End]) {
            self.tokens.push(Token::End);
        }
        self.end_sentence();
    }

    fn end_sentence(&mut self) {
        if !self.tokens.last().is_some_and(is_end) {
            self.tokens.push(Token::End);
        }
    }

    /// Adds `token`, unless it would only repeat the last. That keeps a text of signs from filling memory.
    fn add_once(&mut self, token: Token<'a>) {
        if self.tokens.last() != Some(&token) {
            self.tokens.push(token);
        }
    }

    fn add_sign(&mut self, sign: char) {
        let next = self.rest.chars().next();
        match sign {
            '.' | '!' | '?' if !next.is_some_and(char::is_alphanumeric) => self.end_sentence(),
            '(' | '[' => self.add_once(Token::OpeningBracket),
            '-' | '=' if next == Some('>') => {
                self.rest = &self.rest[1..];
                self.add_once(Token::Pause);
            }
            '<' if next == Some('-') && self.tokens.last().is_some_and(Token::is_spelled_move) => {}
            ':' | '：' | '=' => self.add_colon(),
            '-' | '—' | '–' if self.tokens.last().is_some_and(is_name_of_a_path) => self.add_colon(),
            '-' if next == Some(' ') && self.rest[1..].starts_with(char::is_alphabetic) => {
                self.add_once(Token::Pause);
            }
            ',' | ';' | '|' | ')' | ']' | '}' | '—' | '–' => self.add_once(Token::Pause),
            '"' | '\'' if self.is_at_key_of_json(sign) => self.end_sentence(),
            '\\' => self.take_latex_command(),
            // This one opens a token such as `<up>`.
            '<' if next.is_some_and(|next| next.is_alphanumeric() && !matches!(next, 'v' | 'V')) => {}
            _ => self.tokens.extend(words::direction_of_arrow(sign).map(Token::Arrow)),
        }
    }

    /// Whether the `quote` that was just taken opens the name of a field, which is then a sentence of its own.
    fn is_at_key_of_json(&self, quote: char) -> bool {
        let (name, rest) = split_while(self.rest, |c| c.is_alphabetic() || c == '_');
        !name.is_empty() && rest.strip_prefix(quote).is_some_and(|rest| rest.starts_with(':'))
    }

    fn add_colon(&mut self) {
        // In "Moves: up" and "5 steps: up", the word is a heading and no part of a path.
        if let Some(word) = self.tokens.last_mut().filter(|word| word.is_among("moves steps cells")) {
            *word = Token::Word("path");
        }
        self.add_once(Token::Colon);
    }

    fn take_latex_command(&mut self) {
        let (command, rest) = split_while(self.rest, |c| c.is_ascii_alphabetic());
        if let Some(direction) = words::direction_of_latex(command) {
            self.tokens.push(Token::Arrow(direction));
        } else if self.is_line_break(command) {
            self.rest = &self.rest[1..];
            return self.end_sentence();
        } else if is_among(command, "boxed fbox") {
            self.tokens.push(Token::Box);
        } else if is_among(command, "begin end") && rest.starts_with('{') {
            self.rest = split_while(rest, |c| c != '}').1;
            return;
        } else if command == "left" && (rest.starts_with(['(', '[']) || rest.starts_with("\\{")) {
            self.has_latex_brackets = true;
        } else if !(is_among(command, words::LATEX_LAYOUT) || command == "right" && self.has_latex_brackets) {
            // It is no command that we know, so it is read as any other word.
            return;
        }
        self.rest = rest;
    }

    /// Whether `word`, after its backslash, starts with a line break as JSON writes one. In `east\north` and
    /// `e\n`, the backslash only parts two moves.
    fn is_line_break(&self, word: &str) -> bool {
        let follows_a_letter = matches!(self.tokens.last(), Some(Token::Letters("n" | "e" | "s" | "w")));
        word.starts_with('n') && words::direction_of_word(word).is_none() && !follows_a_letter
    }

    /// Takes a tag such as `<path>` or `</s>`, which parts sentences.
    fn take_tag(&mut self) -> bool {
        let Some(inside) = self.rest.strip_prefix('<') else { return false };
        let after_sign = inside.strip_prefix(['/', '|']);
        let (name, rest) = split_while(after_sign.unwrap_or(inside), |c| c.is_ascii_alphabetic() || c == '_');
        let Some(rest) = rest.strip_prefix('>').or(rest.strip_prefix("|>")) else { return false };
        let is_moves = name.split('_').all(|word| is_downward_arrows(word) || word_token(word).is_step());
        if is_moves && after_sign.is_none() {
            return false;
        }
        self.rest = rest;
        self.end_sentence();
        true
    }

    /// Takes `(x, y)` or `[x, y]`.
    fn take_cell(&mut self) -> bool {
        let cell = || {
            let (x, rest) = leading_number(self.rest.strip_prefix(['(', '['])?.trim_start())?;
            let (y, rest) = leading_number(rest.trim_start().strip_prefix(',')?.trim_start())?;
            Some((Token::Cell(x, y), rest.trim_start().strip_prefix([')', ']'])?))
        };
        let Some((cell, rest)) = cell() else { return false };
        self.tokens.push(cell);
        self.rest = rest;
        true
    }

    /// Takes the number of `1. up`, `(2) up` or `Step 3: up`. It must open a sentence, or go on with a list.
    fn take_item_number(&mut self) -> bool {
        let Some((number, rest)) = leading_number(self.rest) else { return false };
        let rest = rest.trim_start_matches(['*', ' ']);
        let Some(item) = rest.strip_prefix(['.', ')', ':', '|']).or(rest.strip_prefix("- ")) else {
            return false;
        };
        if item.is_empty() || item.starts_with(|c: char| c.is_ascii_digit()) {
            return false;
        }
        let is_lead = |token: &&Token| {
            matches!(token, Token::OpeningBracket | Token::Pause | Token::Item(None))
                || token.is_among("step move")
        };
        let lead_len = self.tokens.iter().rev().take(3).take_while(is_lead).count();
        let start = self.tokens.len() - lead_len;
        let opens_list = match &self.tokens[..start] {
            [] | [.., Token::End] => true,
            [.., Token::Word(_), Token::Colon] | [.., Token::Box] => number == 1,
            [.., word] => number == 1 && word.is_among("is are"),
        };
        // In `0 0 | 1 0` and `0 - 0`, no number is that of an item.
        let is_among_numbers =
            !rest.starts_with(['.', ')', ':']) && leading_number(item.trim_start()).is_some();
        if is_among_numbers || !opens_list && self.last_item != number.checked_sub(1) {
            return false;
        }
        self.tokens.truncate(start);
        self.tokens.push(Token::Item(Some(number)));
        self.last_item = Some(number);
        self.rest = item;
        true
    }

    /// A dash before a number is its minus sign, unless it joins two things, as in `0,0-1,0` and `up-2`. Such a
    /// dash is taken with the word before it.
    fn has_minus_sign(&self) -> bool {
        self.rest.starts_with('-') && leading_number(self.rest).is_some()
    }

    /// Takes letters and digits up to the next sign or space.
    fn take_word(&mut self) {
        let start = self.tokens.len();
        loop {
            if let Some((number, rest)) = leading_number(self.rest) {
                let second = rest.strip_prefix(',').and_then(leading_number);
                let cell = second.filter(|(_, rest)| !rest.starts_with(char::is_alphabetic));
                let cell = cell.filter(|_| self.tokens.len() == start);
                self.tokens.push(cell.map_or(Token::Number(number), |(y, _)| Token::Cell(number, y)));
                self.rest = cell.map_or(rest, |(_, rest)| rest);
            } else {
                let (letters, rest) = leading_letters(self.rest);
                self.rest = rest;
                self.add_letters(letters);
            }
            if !self.rest.starts_with(char::is_alphanumeric) {
                break;
            }
        }
        // The counts in `R2` and `3D` belong to those moves, and to none beside them.
        let word = &self.tokens[start..];
        if word.iter().any(Token::is_step) && word.iter().any(Token::is_number) {
            self.tokens.insert(start, Token::Pause);
            self.tokens.push(Token::Pause);
        }
        if self.has_minus_sign() {
            self.rest = &self.rest[1..];
        }
    }

    fn add_letters(&mut self, letters: &'a str) {
        let is_end_of_link =
            is_among(letters, "that this") && self.tokens.last().is_some_and(|word| word.is_among("after"));
        if is_downward_arrows(letters) {
            self.tokens.extend(letters.chars().map(|_| Token::Arrow(Direction::South)));
        } else if matches!(letters, "S" | "E") && self.is_after_place_word() {
            self.tokens.push(Token::Word("cell"));
        } else if !is_end_of_link {
            self.tokens.push(word_token(letters));
        }
    }

    /// Whether what comes next is named as in `from S` or `the exit (E)`.
    fn is_after_place_word(&self) -> bool {
        let before = self.tokens.strip_suffix(&[Token::OpeningBracket]).unwrap_or(&self.tokens);
        before.last().is_some_and(|word| word.is_among(words::BEFORE_A_PLACE))
    }
}

/// Whether `line` is a row of the maze, which a model may draw again. Its `S` and `E` are no moves.
fn is_part_of_a_drawing(line: &str) -> bool {
    let has_room = line.contains("  ") || line.contains('#');
    line.starts_with(['+', '|', '#']) && has_room && line.chars().all(|c| "+-|#SE *.<>^v".contains(c))
}

/// `line` without the `>` of a quotation in Markdown. Among arrows of its own kind, that is a move.
fn without_quote_sign(line: &str) -> &str {
    line.strip_prefix("> ").filter(|rest| !rest.chars().all(|c| "<>^vV ,".contains(c))).unwrap_or(line)
}

fn is_name_of_a_path(token: &Token) -> bool {
    token.is_among("answer solution path route")
}

fn word_token(word: &str) -> Token<'_> {
    let is_run = word.chars().all(|letter| words::direction_of_letter(letter).is_some());
    let is_capitals = word.chars().all(char::is_uppercase);
    if is_run && (is_capitals || !is_among(word, words::NO_RUNS_OF_LETTERS)) {
        Token::Letters(word)
    } else if let Some(direction) = words::direction_of_word(word) {
        Token::Move(direction)
    } else {
        words::count_of_word(word).map_or(Token::Word(word), Token::Number)
    }
}

/// Whether `word` is the `v` that goes with `^`, `>` and `<`, once or more.
fn is_downward_arrows(word: &str) -> bool {
    word.chars().all(|c| matches!(c, 'v' | 'V'))
}

fn split_while(text: &str, is_wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !is_wanted(c)).unwrap_or(text.len()))
}

/// The whole number that `text` starts with, and the rest. One that is too large is as good as the largest.
fn leading_number(text: &str) -> Option<(i64, &str)> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (digits, rest) = split_while(unsigned, |c| c.is_ascii_digit());
    let sign = if unsigned.len() < text.len() { -1 } else { 1 };
    (!digits.is_empty()).then(|| (sign * digits.parse().unwrap_or(i64::MAX), rest))
}

/// The letters that `text` starts with, with any ending such as that of `don't`, and the rest.
fn leading_letters(text: &str) -> (&str, &str) {
    let is_letter = |c: char| c.is_alphanumeric() && !c.is_ascii_digit();
    let (letters, rest) = split_while(text, is_letter);
    let (ending, after) = split_while(rest.strip_prefix('\'').unwrap_or_default(), is_letter);
    if !ending.is_empty() && !word_token(letters).is_step() {
        text.split_at(text.len() - after.len())
    } else {
        (letters, rest)
    }
}
