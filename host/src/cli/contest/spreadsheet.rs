//! The table of a contest, as a CSV file that a spreadsheet opens as it is.

use std::io::{self, Write};

use mazehost_core::text::printable;

use super::results::{Results, describe};
use crate::contest::Standing;

pub(super) fn write_csv(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    // Excel takes a file for UTF-8 only if it starts with a byte order mark.
    out.write_all("\u{FEFF}".as_bytes())?;
    let failure_of = |standing: &Standing| standing.first_failure.as_ref().map(describe).unwrap_or_default();
    let failures = ["first failure".into()].into_iter().chain(results.standings.iter().map(failure_of));
    let mut csv = csv::Writer::from_writer(out);
    for (row, failure) in results.rows(spreadsheet_text).into_iter().zip(failures) {
        csv.write_record(row.into_iter().chain([printable(&failure)]))?;
    }
    csv.flush()
}

/// `name`, after an apostrophe if a spreadsheet would take it for a formula, a number, a date or a truth value.
fn spreadsheet_text(name: &str) -> String {
    const CONVERTED_WORDS: &str = "e t am pm true false jan january feb february mar march apr april may jun june \
        jul july aug august sep sept september oct october nov november dec december";
    let name = printable(name);
    let lower = name.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_value = words.all(|word| CONVERTED_WORDS.split(' ').any(|converted| converted == word));
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_value || is_formula { format!("'{name}") } else { name }
}

#[cfg(test)]
mod tests {
    use super::spreadsheet_text;

    #[test]
    fn only_a_name_that_a_spreadsheet_would_change_gets_an_apostrophe() {
        for name in
            ["=1+1.py", " @sum", "+cmd", "-x", "007", "1e5", "3-4", "12:30 pm", "March1", "TRUE", "50%"]
        {
            assert_eq!(spreadsheet_text(name), format!("'{name}"));
        }
        for name in ["solver.py", "./mine", "2026001.py", "may.py", "python3 a=b", "José"] {
            assert_eq!(spreadsheet_text(name), name);
        }
    }
}
