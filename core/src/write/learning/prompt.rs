//! A maze as a question for a language model.

use crate::analyse::MOVE_WORDS;
use crate::draw::Style;
use crate::maze::{AnyMaze, Maze, Point};
use crate::problem::{Problem, Result};
use crate::write::format::Format;

/// A question, and a best answer to it. [`AnyMaze::score`] judges any other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prompt {
    /// The maze, the task, and the form of the answer.
    pub question: String,
    /// A shortest path, in that form.
    pub answer: String,
}

fn no_answer() -> Problem {
    Problem::conflict("no exit can be reached in this maze, so it makes no question")
}

impl Maze {
    /// A prompt that shows a drawing, and asks for moves.
    ///
    /// # Errors
    ///
    /// If the maze has no solution.
    #[doc(hidden)]
    pub fn drawing_prompt(&self) -> Result<Prompt> {
        let path = self.solution().ok_or_else(no_answer)?;
        let mut drawing = Vec::new();
        let style = Style { doors: Some(false), ..Style::default() };
        self.write_styled(Format::named("ascii")?, &style, &mut drawing)?;
        let question = format!(
            "This maze has {} columns and {} rows of cells. Its walls are drawn with | and -.\n\n{}\n\
             Find a shortest path from S to E. A move goes to the next cell, and never through a wall.\n\
             Answer with only the moves, each up, down, left or right, with spaces between them.",
            self.width(),
            self.height(),
            String::from_utf8_lossy(&drawing)
        );
        let moves: Vec<_> = path.iter().map(|&side| MOVE_WORDS[side as usize][0]).collect();
        Ok(Prompt { question, answer: moves.join(" ") })
    }
}

impl AnyMaze {
    /// A prompt that lists the passages, and asks for cells.
    ///
    /// # Errors
    ///
    /// If the maze has no solution.
    #[doc(hidden)]
    pub fn passages_prompt(&self) -> Result<Prompt> {
        self.solution().ok_or_else(no_answer)?;
        let name = |cell: Point| format!("({cell})");
        let passages: Vec<_> =
            self.passages().map(|(from, to)| format!("{}-{}", name(from), name(to))).collect();
        let question = format!(
            "The cells of a maze are named (x,y). These pairs are joined by a passage, which leads both ways:\n\n{}\n\n\
             Find a shortest path from {} to {}.\n\
             Answer with only its cells, from the first to the last, with spaces between them.",
            passages.join(" "),
            name(self.entry()),
            name(self.exit())
        );
        Ok(Prompt { question, answer: self.path().map(name).collect::<Vec<_>>().join(" ") })
    }
}
