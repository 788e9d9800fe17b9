//! Says what a table or a list holds, if that is not tiles.

use std::collections::HashSet;

use super::{REWRITE, Sample};
use crate::formats::InputFormat;
use crate::problem::Problem;
use crate::text::quoted;

/// A table has at least this many lines.
const FEWEST_ROWS: usize = 3;
/// A header names at least this many columns.
const FEWEST_COLUMNS: usize = 3;
/// A matrix has up to this many different values: wall, floor and two marks. A graph has one for each cell.
const MOST_TILE_VALUES: usize = 4;
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The problem of a text that is such a table. `format` is what it would be taken for otherwise.
pub(super) fn problem(text: &str, format: Option<InputFormat>) -> Option<Problem> {
    let table = Sample::of(text).without(|line| line.starts_with('#'));
    if table.lines.len() < FEWEST_ROWS {
        return None;
    }
    // A line of numbers with spaces between them passes for hex with a typo.
    let is_unknown =
        format.is_none() || format == Some(InputFormat::Hex) && table.lines[0].contains([' ', '\t']);
    let kind = if (is_unknown || format == Some(InputFormat::Tiles)) && table.is_graph() {
        "its numbers are no tiles, and may be edges, neighbours or wall bits".into()
    } else if !is_unknown {
        return None;
    } else if table.has_header() {
        format!("its columns are {}", quoted(table.lines[0]))
    } else if table.mostly(|line| line.contains('{') && line.contains([':', '='])) {
        "it has a record in braces for each cell or row".into()
    } else if table.mostly(is_numbers)
        && table.lines[1..].iter().flat_map(|line| values(line)).any(|value| value.len() > 1)
    {
        "its numbers are no tiles, and may be wall bits, costs or colours".into()
    } else {
        return None;
    };
    Some(Problem::malformed(format!("this is a table of a kind that is not read: {kind}")).remedy(REWRITE))
}

fn values(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| " \t,;:()[]{}".contains(c)).filter(|value| !["", "->"].contains(value))
}

fn is_numbers(line: &str) -> bool {
    values(line).count() > 1 && values(line).all(|value| value.parse::<f64>().is_ok())
}

impl Sample<'_> {
    /// Whether the lines name cells, of which none comes twice in one line. Tiles come again and again.
    fn is_graph(&self) -> bool {
        let has_repeats = |line: &str| values(line).collect::<HashSet<_>>().len() < values(line).count();
        let digits: HashSet<_> = self.chars().filter(char::is_ascii_digit).collect();
        // The first line may be a size.
        self.mostly(is_numbers)
            && !self.lines[1..].iter().any(|line| has_repeats(line))
            && (digits.len() > MOST_TILE_VALUES || self.mostly(|line| line.contains([':', '>'])))
    }

    fn has_header(&self) -> bool {
        let columns = |line: &str| line.split(SEPARATORS).count();
        let [header, rows @ ..] = &self.lines[..] else { return false };
        let is_name = |name: &str| name.trim().trim_matches('"').starts_with(char::is_alphabetic);
        columns(header) >= FEWEST_COLUMNS
            && header.split(SEPARATORS).all(is_name)
            && rows
                .iter()
                .all(|row| columns(row) == columns(header) && row.contains(|c: char| c.is_ascii_digit()))
    }
}
