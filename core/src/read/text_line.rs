//! The lines of a text, each with its number for messages.

/// A line of a text, or a part of one that holds a row of a maze.
#[derive(Clone, Copy)]
pub(super) struct TextLine<'a> {
    /// The number of the line, counted from 1.
    pub number: usize,
    pub text: &'a str,
}

pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    (1..).zip(text.lines()).map(|(number, text)| TextLine { number, text })
}

impl TextLine<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Which of `rows` this line is. Any line above them is row -1, and any line below them is the row
    /// after the last. `rows` must be in order, and not empty.
    pub fn row_among(&self, rows: &[TextLine]) -> isize {
        if self.number < rows[0].number {
            return -1;
        }
        rows.partition_point(|row| row.number < self.number).cast_signed()
    }
}
