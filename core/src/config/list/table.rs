//! The cells of a CSV file, as a spreadsheet saves it in any country.

use std::fs::File;
use std::path::Path;

use super::columns::is_column;
use crate::problem::{Error, Problem, Result};
use crate::text::{decode, read_at_most};

const MOST_BYTES: u64 = 4 << 20;
const MOST_LINES_ABOVE: usize = 8;
/// The first wins a tie, as in a file of one column.
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// A line that has something in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Without the spaces round them.
    pub cells: Vec<String>,
}

#[derive(Debug, Default)]
pub(super) struct Table {
    /// What stands above the header, such as a title.
    pub above: Vec<Line>,
    pub header: Line,
    pub rows: Vec<Line>,
    /// Whether a comma in a number is its decimal point, as in the countries whose files have no other use for it.
    pub has_decimal_commas: bool,
}

impl Table {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = File::open(path)
            .and_then(|file| read_at_most(file, MOST_BYTES))
            .map_err(|error| Error::io(format!("read the list {name}"), error))?;
        let too_large = || {
            Problem::past_limit("it is past the limit of 4 MiB for a list").remedy("is it the right file?")
        };
        let table = bytes.ok_or_else(too_large).and_then(|bytes| Self::parse(&decode(&bytes)));
        table.map_err(|problem| problem.in_file(&name).into())
    }

    pub fn parse(text: &str) -> Result<Self, Problem> {
        if text.contains('\0') || text.starts_with("{\\rtf") {
            return Err(
                Problem::bad_value("it is not plain text").remedy("have your spreadsheet save it as CSV")
            );
        }
        let names_a_column =
            |line: &str| line.split(DELIMITERS).any(|cell| is_column(cell.trim().trim_matches('"')));
        let header_at = text.lines().take(MOST_LINES_ABOVE + 1).position(names_a_column);
        let header =
            text.lines().skip(header_at.unwrap_or(0)).find(|line| line.contains(char::is_alphanumeric));
        let count_in_header = |&delimiter: &char| header.unwrap_or_default().matches(delimiter).count();
        let delimiter = DELIMITERS.into_iter().rev().max_by_key(count_in_header).unwrap_or(',');

        let mut lines = lines_of(text, delimiter)?.into_iter().peekable();
        let is_above = |line: &Line| header_at.is_some_and(|at| line.number <= at);
        let mut above: Vec<_> = std::iter::from_fn(|| lines.next_if(is_above)).collect();
        // Excel reads a first line such as `sep=;`, so some programs write one.
        above.retain(|line| !line.cells[0].to_lowercase().starts_with("sep="));
        let header = lines.next().unwrap_or_default();
        let rows: Vec<_> = lines.collect();
        if rows.is_empty() {
            return Err(Problem::bad_value("the list has no puzzle").remedy(
                "name the columns in its first row, such as `name,level`, and add a row for each puzzle",
            ));
        }
        Ok(Self { above, header, rows, has_decimal_commas: delimiter != ',' })
    }
}

fn lines_of(text: &str, delimiter: char) -> Result<Vec<Line>, Problem> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut lines = Vec::new();
    // The reader miscounts lines at CRLF and at empty lines, so they are counted here.
    let mut next_number = 1;
    let mut start = 0;
    while reader.read_record(&mut record).map_err(|error| Problem::bad_value(error.to_string()))? {
        let end = reader.position().byte() as usize;
        let typed = &text[start..end];
        let without_gap = typed.trim_start_matches(['\r', '\n']);
        let number = next_number + typed[..typed.len() - without_gap.len()].matches('\n').count();
        // The reader takes all that follows such a quote for one cell.
        if typed.matches('"').count() % 2 == 1 && record.as_slice().contains(['\r', '\n']) {
            let problem = Problem::bad_value("a cell opens with a quote that is never closed");
            return Err(problem.at(super::location("", number)).remedy("close it, or remove it"));
        }
        let cells: Vec<_> = record.iter().map(tidy).collect();
        if !cells.iter().all(|cell| cell.is_empty() || is_markdown(cell)) {
            lines.push(Line { number, cells });
        }
        next_number += typed.matches('\n').count();
        start = end;
    }
    Ok(lines)
}

/// Whether a cell is a code fence, or part of the rule under a table's header. Both come along when a list is
/// pasted from Markdown, and would be taken for pupils.
fn is_markdown(cell: &str) -> bool {
    let rule = cell.trim_matches(':');
    cell.starts_with("```") || (rule.len() >= 3 && rule.chars().all(|letter| letter == '-'))
}

/// A cell without the spaces round it. The reader leaves the quotes on a cell that was typed with a space before them.
fn tidy(cell: &str) -> String {
    let trimmed = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}'));
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed).into()
}

#[cfg(test)]
mod tests {
    use super::Table;

    fn numbered_cells(text: &str) -> Vec<(usize, Vec<String>)> {
        let table = Table::parse(text).unwrap();
        [table.header].into_iter().chain(table.rows).map(|line| (line.number, line.cells)).collect()
    }

    #[test]
    fn every_way_to_save_a_table_gives_its_cells() {
        let cells = |text| numbered_cells(text).into_iter().map(|(_, cells)| cells).collect::<Vec<_>>();
        for text in [
            "name,level\nO'Neil,easy\n",
            "name;level\r\nO'Neil;easy\r\n;\r\n",
            "sep=;\r\nname;level\r\nO'Neil;easy",
            "\n,\n\"name\",\"level\"\n\n\"O'Neil\",\"easy\"",
            "Class 3b, spring\n\nname;level\nO'Neil;easy",
            "name\tlevel\nO'Neil\u{A0}\t easy\n",
            "name, \"level\"\nO'Neil , \"easy\"\n",
            "```csv\nname,level\nO'Neil,easy\n```\n",
            "name | level\n:--- | ---:\nO'Neil | easy\n",
        ] {
            assert_eq!(cells(text), [["name", "level"], ["O'Neil", "easy"]], "{text:?}");
        }
    }

    #[test]
    fn a_row_has_the_number_of_its_first_line() {
        for end in ["\n", "\r\n"] {
            let text = ["", "rules", "\"a", "b\"", "", "", "c", "d"].join(end);
            let numbers: Vec<_> = numbered_cells(&text).into_iter().map(|(number, _)| number).collect();
            assert_eq!(numbers, [2, 3, 7, 8]);
        }
    }

    #[test]
    fn a_quote_that_would_swallow_rows_is_refused() {
        let problem = Table::parse("name\nAl\n\"Bo\nCy\n").unwrap_err();
        assert_eq!(problem.location().unwrap().line(), Some(3));
        assert_eq!(numbered_cells("title\nA 7\" maze\nB\n").len(), 3);
    }
}
