//! Box CSV: a row `left, top, right, bottom, start, end` for each cell, as spreadsheets save it.

use super::LEADING_LINES;
use crate::key;
use crate::maze::{Direction, ParsedMaze, Point, Sides};
use crate::problem::{Problem, Remedy, Result};
use crate::text::{boolean, quoted};

const COLUMNS: [&str; 6] = ["left", "top", "right", "bottom", "start", "end"];
/// The sides that the first of the [`COLUMNS`] stand for.
const SIDES: [Direction; 4] = [Direction::West, Direction::North, Direction::East, Direction::South];
/// The places of `start` and `end` among the [`COLUMNS`].
const START: usize = 4;
const END: usize = 5;
const HEADER: &str = "left, top, right, bottom, start, end";

/// Whether `line` has a delimiter, and names at least four of the columns.
fn is_header(line: &str) -> bool {
    let words = || line.split(|c: char| !c.is_alphanumeric());
    line.len() < 4096
        && line.contains([',', ';', '\t', '|'])
        && COLUMNS.iter().filter(|column| words().any(|word| word.eq_ignore_ascii_case(column))).count() >= 4
}

/// Whether these lines have a header or start with a box. Boxes with no header are recognised only so that
/// the reader can ask for one, and only if they can't be a matrix of tiles.
pub(super) fn recognises(lines: &[&str]) -> bool {
    let fields: Vec<_> = lines[0].split([',', ';']).take(COLUMNS.len() + 1).map(str::trim).collect();
    // The walls are digits and the endpoints are words, which no matrix mixes.
    let is_box = fields.len() == COLUMNS.len()
        && fields.iter().all(|field| boolean(field).is_some())
        && fields[0].len() == 1
        && fields[COLUMNS.len() - 1].starts_with(char::is_alphabetic);
    is_box || lines.iter().any(|line| is_header(line))
}

pub(super) fn read(text: &str, width: Option<usize>) -> Result<ParsedMaze, Problem> {
    let header = text
        .lines()
        .enumerate()
        .filter(|(_, line)| !line.trim().is_empty())
        .take(LEADING_LINES)
        .find(|(_, line)| is_header(line));
    let (skipped, header) = header.ok_or_else(|| {
        Problem::malformed_at(1, 1, format!("the header is missing; start the file with `{HEADER}`"))
    })?;
    let delimiter = [b',', b';', b'\t', b'|']
        .into_iter()
        .max_by_key(|&delimiter| header.matches(char::from(delimiter)).count())
        .unwrap_or(b',');
    let table = &text[header.as_ptr().addr() - text.as_ptr().addr()..];
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(table.as_bytes());

    let mut record = csv::StringRecord::new();
    let mut columns = None;
    let mut cells = Vec::new();
    let mut starts = Vec::new();
    let mut ends = Vec::new();
    while reader.read_record(&mut record).map_err(|error| Problem::malformed(error.to_string()))? {
        let malformed = |field: usize, message: String| {
            // The CSV reader miscounts lines at CRLF and at empty lines, so they are counted here.
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let rest = table[start..].trim_start_matches(['\r', '\n']);
            let number = skipped + table[..table.len() - rest.len()].matches('\n').count() + 1;
            let line = rest.lines().next().unwrap_or_default();
            let fields_before = line.split(char::from(delimiter)).take(field);
            let column = fields_before.map(|field| field.chars().count() + 1).sum::<usize>() + 1;
            Problem::malformed_at(number, column, message)
        };
        let Some(columns) = columns else {
            columns = Some(find_columns(&record, |message| malformed(0, message))?);
            continue;
        };
        if record.iter().all(|field| bare(field).is_empty()) {
            continue;
        }
        let values = read_values(&record, &columns, malformed)?;
        if values[START] {
            starts.push(cells.len());
        }
        if values[END] {
            ends.push(cells.len());
        }
        let open_sides = SIDES.iter().zip(values).filter_map(|(&side, is_wall)| (!is_wall).then_some(side));
        cells.push(open_sides.collect::<Sides>());
    }

    arrange(&cells, width, &starts, &ends)
}

/// The values of one box, in the order of [`COLUMNS`]. `malformed` is told which field is wrong.
fn read_values(
    record: &csv::StringRecord,
    columns: &[Option<usize>; 6],
    malformed: impl Fn(usize, String) -> Problem,
) -> Result<[bool; 6], Problem> {
    let mut values = [false; 6];
    for (at, name) in COLUMNS.into_iter().enumerate() {
        let Some(column) = columns[at] else { continue };
        let Some(field) = record.get(column).map(bare) else {
            let message = format!("this row ends before its `{name}`; each row needs `{HEADER}`");
            return Err(malformed(record.len(), message));
        };
        let is_wall = at < SIDES.len();
        if field.is_empty() && !is_wall {
            continue;
        }
        values[at] = spreadsheet_boolean(field).ok_or_else(|| {
            malformed(column, format!("{} won't do for `{name}`; use 1 or 0, true or false", quoted(field)))
        })?;
    }
    Ok(values)
}

/// Lays the boxes out in rows. `starts` and `ends` are indexes into `cells`.
fn arrange(
    cells: &[Sides],
    width: Option<usize>,
    starts: &[usize],
    ends: &[usize],
) -> Result<ParsedMaze, Problem> {
    if cells.len() < 2 {
        let message = format!("it has {} rows under its header; a maze needs at least 2 cells", cells.len());
        return Err(Problem::malformed(message));
    }
    let width = match width {
        Some(width) if !cells.len().is_multiple_of(width) => {
            return Err(Problem::malformed(format!(
                "its {} boxes don't make whole rows of {width}",
                cells.len()
            ))
            .remedy(Remedy::set(key::WIDTH, "CELLS")));
        }
        Some(width) => width,
        None => infer_width(cells)?,
    };
    let mut parsed = ParsedMaze::new(width, cells.len() / width)?;
    for (y, row) in cells.chunks(width).enumerate() {
        parsed.cells.row_mut(y).copy_from_slice(row);
    }
    let point = |&number: &usize| Point { x: number % width, y: number / width };
    parsed.exits = ends.iter().map(point).collect();
    match *starts {
        [first, second, ..] => {
            parsed.ambiguity =
                Some(format!("boxes {} and {} are both marked as the start", first + 1, second + 1));
        }
        _ => parsed.entry = starts.first().map(point),
    }
    Ok(parsed)
}

/// Reads yes or no, in the spellings of spreadsheets too, which may write 1 as `1.0` or `1E+00`.
fn spreadsheet_boolean(field: &str) -> Option<bool> {
    boolean(field).or_else(|| boolean(&field.parse::<f64>().ok()?.to_string()))
}

/// A field without the spaces and quotes around it. The CSV reader keeps a quote that follows a space.
fn bare(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{200B}'))
}

/// Where each of [`COLUMNS`] is. Only `start` and `end` may be absent.
fn find_columns(
    header: &csv::StringRecord,
    malformed: impl Fn(String) -> Problem,
) -> Result<[Option<usize>; 6], Problem> {
    let mut columns = [None; 6];
    for (at, name) in COLUMNS.into_iter().enumerate() {
        let mut places = (0..header.len()).filter(|&place| bare(&header[place]).eq_ignore_ascii_case(name));
        columns[at] = match (places.next(), places.next()) {
            (_, Some(_)) => {
                return Err(malformed(format!("the header has two columns named `{name}`; keep only one")));
            }
            (None, _) if at < SIDES.len() => {
                return Err(malformed(format!(
                    "the header has no column `{name}`; it should read `{HEADER}`"
                )));
            }
            (place, None) => place,
        };
    }
    Ok(columns)
}

/// Finds the width at which the boxes have the fewest faults. It fails unless that width clearly wins.
fn infer_width(cells: &[Sides]) -> Result<usize, Problem> {
    let divisors = (1..=cells.len().isqrt())
        .filter(|&width| cells.len().is_multiple_of(width))
        .flat_map(|width| [width, cells.len() / width]);
    let mut scored: Vec<_> = divisors.map(|width| (faults_at(cells, width), width)).collect();
    scored.sort_unstable();
    scored.dedup();
    // There are at least two boxes, so there are at least two widths.
    let (best, width) = scored[0];
    let (second, runner_up) = scored[1];
    let is_well_ahead = second > 2 * best && (best == 0 || second >= best + 4);
    let is_mostly_sound = best <= 4 + cells.len() / 5;
    let is_clear = is_well_ahead && is_mostly_sound;
    is_clear.then_some(width).ok_or_else(|| {
        Problem::malformed(format!(
            "the width of its {} boxes is unclear: {width} leaves {best} walls wrong, \
             and {runner_up} leaves {second}",
            cells.len()
        ))
        .remedy("check that no row is missing")
        .remedy(Remedy::set(key::WIDTH, "CELLS"))
    })
}

/// Counts the one-sided walls and the gaps in the border that there would be in rows of `width`.
fn faults_at(cells: &[Sides], width: usize) -> usize {
    let open = |cells: &[Sides], side: Direction| cells.iter().filter(|cell| cell.has(side)).count();
    let differing = |near: &[Sides], far: &[Sides], side: Direction| {
        near.iter().zip(far).filter(|&(near, far)| near.has(side) != far.has(side.opposite())).count()
    };
    let in_rows = cells.chunks(width).map(|row| {
        open(&row[..1], Direction::West)
            + differing(row, &row[1..], Direction::East)
            + open(&row[width - 1..], Direction::East)
    });
    in_rows.sum::<usize>()
        + open(&cells[..width], Direction::North)
        + differing(cells, &cells[width..], Direction::South)
        + open(&cells[cells.len() - width..], Direction::South)
}
