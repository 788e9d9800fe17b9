//! Finds where a second map starts in a text. Two maps that were read as one would give a wrong way through.

use super::layout::MapLayout;
use super::legend::Meaning;
use super::spelling::Spelling;
use crate::maze::Size;
use crate::problem::{Notice, NoticeKind, Problem, Result};
use crate::read::text_line::TextLine;

/// Fewer rows than this are no map of their own.
const FEWEST_ROWS: usize = 2;
/// A line among the rows is a title if it has a word of this many letters that are no tiles.
const SHORTEST_WORD: usize = 3;
/// A line among the rows of a matrix may give the size of the next one if it has at most this many values.
const MOST_SIZE_VALUES: usize = 2;

impl<'a> MapLayout<'a> {
    /// Refuses `text` if it holds more than one map. If that is only possible, it returns a notice.
    pub fn check_single(&self, text: &str) -> Result<Option<Notice>, Problem> {
        if self.is_movingai {
            return Ok(None);
        }
        if let Some(row) = self.second_array(text) {
            return Err(second_map(row, "").remedy("put each in a file of its own"));
        }
        let parts = self.parts();
        let [first, second, ..] = &parts[..] else { return Ok(None) };
        if first.len().min(second.len()) < FEWEST_ROWS || self.is_surely_one(&parts) {
            return Ok(None);
        }
        let is_between =
            |line: &&TextLine| (first[first.len() - 1].number + 1..second[0].number).contains(&line.number);
        let has_heading = self.span.iter().filter(is_between).any(|line| !line.is_blank());
        if has_heading || self.look_separate(first, second) {
            let remedy = "put each in a file of its own, or remove what parts them if they are one";
            return Err(second_map(second[0], ", by the look of it").remedy(remedy));
        }
        let message =
            format!("the rows from line {} on are taken for more of the same map", second[0].number);
        Ok((!self.has_floor_of_spaces()).then(|| Notice::new(NoticeKind::Assumed, message)))
    }

    /// The first row of a second array of rows. Between two rows of one array, only the first is closed.
    fn second_array(&self, text: &str) -> Option<TextLine<'a>> {
        let offset = |row: &TextLine| row.text.as_ptr().addr() - text.as_ptr().addr();
        let is_in_two = |pair: &&[TextLine]| {
            let between = &text[offset(&pair[0]) + pair[0].text.len()..offset(&pair[1])];
            between.matches([']', '}']).count() > 1 && between.matches(['[', '{']).count() > 1
        };
        self.rows.windows(2).find(is_in_two).map(|pair| pair[1])
    }

    /// The runs of rows between empty lines, titles and sizes.
    fn parts(&self) -> Vec<Vec<TextLine<'a>>> {
        let width = self.rows.first().map_or(0, |row| self.width_of(row));
        let is_break = |line: &TextLine| {
            let is_empty = if self.has_floor_of_spaces() { line.text.is_empty() } else { line.is_blank() };
            let is_unknown = |c: char| c.is_alphabetic() && self.legend.meaning(c) != Meaning::Wall;
            let is_title = || {
                self.walls_in(line) <= 1
                    && line.text.split(|c| !is_unknown(c)).any(|word| word.len() >= SHORTEST_WORD)
                    && self.width_of(line) != width
            };
            let is_size = || {
                line.text.trim().starts_with(|c: char| c.is_ascii_digit() && c != '0')
                    && line.text.split([' ', ',']).count() <= MOST_SIZE_VALUES
                    && self.width_of(line) + 1 < width
                    && !self.is_drawn_in_digits()
            };
            is_empty || is_title() || is_size()
        };
        self.span.split(is_break).filter(|part| !part.is_empty()).map(Vec::from).collect()
    }

    /// Whether a header gives the size of all `parts` together, or only they together have both marks.
    fn is_surely_one(&self, parts: &[Vec<TextLine>]) -> bool {
        let size = Size { width: self.width_of(&parts[0][0]), height: parts.iter().map(Vec::len).sum() };
        let parts_with = |meaning| {
            let has_it = |row: &TextLine| self.count_in(row, meaning) > 0;
            (0..parts.len()).filter(|&at| parts[at].iter().any(has_it)).collect::<Vec<_>>()
        };
        let are_marks_apart = matches!(
            (&parts_with(Meaning::Start)[..], &parts_with(Meaning::Goal)[..]),
            ([start], [goal]) if start != goal
        );
        are_marks_apart || self.stated.is_some_and(|stated| stated.fits(size))
    }

    /// Tells two maps from one that has a stray empty line.
    fn look_separate(&self, first: &[TextLine], second: &[TextLine]) -> bool {
        let last = &first[first.len() - 1];
        // A border has no more than a door in it.
        let is_border =
            |row: &TextLine| self.walls_in(row) > 1 && self.walls_in(row) + 1 >= self.width_of(row);
        let has_room = |part: &[TextLine]| !part.iter().all(is_border);
        let are_both_walled = is_border(last) && is_border(&second[0]) && has_room(first) && has_room(second);
        if self.has_floor_of_spaces() {
            // There an empty line may be a row of floor that an editor has trimmed.
            return are_both_walled;
        }
        let has_start = |part: &[TextLine]| part.iter().any(|row| self.count_in(row, Meaning::Start) > 0);
        let is_cut_open = is_border(&first[0]) && !is_border(last);
        // Some files have one matrix for the walls that run across and one for the others, a row apart.
        let are_alike = first.len().abs_diff(second.len()) <= 1 && !is_cut_open;
        let is_matrix =
            !matches!(self.spelling, Spelling::Characters { .. }) || self.legend.has_number_walls();
        are_both_walled
            || are_alike
            || has_start(first) && has_start(second)
            || is_matrix && self.width_of(last) != self.width_of(&second[0])
    }

    /// Whether its walls are digits and its rows may be trimmed, so that a row can look like a number.
    fn is_drawn_in_digits(&self) -> bool {
        self.has_floor_of_spaces() && self.legend.has_number_walls()
    }

    fn has_floor_of_spaces(&self) -> bool {
        self.padding.is_some()
    }

    fn width_of(&self, row: &TextLine) -> usize {
        self.spelling.tiles(row.text).count()
    }

    fn walls_in(&self, row: &TextLine) -> usize {
        self.count_in(row, Meaning::Wall)
    }

    fn count_in(&self, row: &TextLine, meaning: Meaning) -> usize {
        self.spelling.tiles(row.text).filter(|&(glyph, _)| self.legend.meaning(glyph) == meaning).count()
    }
}

fn second_map(row: TextLine, doubt: &str) -> Problem {
    Problem::malformed_at(
        row.number,
        1,
        format!("a second map starts here{doubt}, and a file may hold only one"),
    )
}
