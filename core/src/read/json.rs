//! Our own JSON.

use std::sync::Arc;

use serde::Deserialize;

use super::{hex, json_grids};
use crate::maze::{Direction, FloorMap, Origin, Outside, ParsedMaze, Point, SourceTiles};
use crate::problem::{Problem, Result};
use crate::text::printable;

pub(crate) const FORMAT: &str = "mazehost";
/// Raised only when a reader of the last version would misread a file. New fields don't raise it.
pub(crate) const VERSION: u64 = 1;
/// The version of every grid but the square one.
pub(crate) const GRIDS_VERSION: u64 = 2;

/// Read first, so that another version is named and not reported as a wrong field.
#[derive(Deserialize)]
struct Stamp {
    format: Option<String>,
    version: Option<u64>,
}

/// Fields that aren't known are ignored, so later releases can add some.
#[derive(Deserialize)]
struct Document {
    width: usize,
    height: usize,
    walls: Vec<String>,
    entry: Option<Point>,
    exit: Option<Point>,
    #[serde(default)]
    more_exits: Vec<Point>,
    solution: Option<String>,
    #[serde(default)]
    rooms: bool,
    #[serde(default)]
    tiles: bool,
    outside: Option<Vec<[usize; 3]>>,
    seed: Option<u64>,
    settings: Option<Arc<Origin>>,
}

pub(super) fn recognises(lines: &[&str]) -> bool {
    // A matrix may start with a brace too.
    lines[0]
        .strip_prefix('{')
        .is_some_and(|rest| !rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || "{'".contains(c)))
        && !(lines[0] == "{" && lines.get(1).is_some_and(|next| next.starts_with('{')))
}

fn malformed(error: &serde_json::Error) -> Problem {
    let message = error.to_string();
    let message = match message.split(" at line ").next().unwrap_or_default() {
        "trailing characters" => {
            "more follows the maze; only `stats` and `check` take a whole data set, so take one line of it"
                .into()
        }
        message => format!("this is not valid maze JSON: {}", printable(message)),
    };
    Problem::malformed_at(error.line(), error.column(), message)
}

/// Whether `text` has several lines, and a whole maze on the first or, as that may be damaged, the second.
pub(super) fn is_data_set(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_record = |line: &str| line.starts_with('{') && line.ends_with('}') && line.contains(FORMAT);
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    is_record(first) || first.starts_with('{') && is_record(second)
}

pub(super) fn read(text: &str, _: Option<usize>) -> Result<ParsedMaze, Problem> {
    match serde_json::from_str(text).map_err(|error| malformed(&error))? {
        Stamp { format: Some(format), version: Some(VERSION) } if format == FORMAT => {}
        Stamp { format: Some(format), version: Some(GRIDS_VERSION) } if format == FORMAT => {
            let document: json_grids::Document =
                serde_json::from_str(text).map_err(|error| malformed(&error))?;
            return document.into_parsed();
        }
        Stamp { format: Some(format), version: Some(version) } if format == FORMAT => {
            return Err(Problem::malformed(format!(
                "it is version {version} of the format, \
                 and this release reads versions {VERSION} and {GRIDS_VERSION}; upgrade mazehost"
            )));
        }
        _ => {
            return Err(Problem::malformed(format!(
                "this JSON is not a maze; it lacks \"format\": \"{FORMAT}\" and a \"version\""
            )));
        }
    }
    let document: Document = serde_json::from_str(text).map_err(|error| malformed(&error))?;
    let malformed_in = |field: &str, value: &str, offset: usize, message: String| {
        let field_at = text.find(&format!("\"{field}\"")).unwrap_or(0);
        let before =
            &text[..field_at + text[field_at..].find(&format!("\"{value}\"")).map_or(0, |at| at + 1)];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1 + offset;
        Problem::malformed_at(before.matches('\n').count() + 1, column, message)
    };
    if document.walls.len() != document.height {
        return Err(malformed_in(
            "walls",
            "walls",
            0,
            format!("`walls` has {} rows, and `height` is {}", document.walls.len(), document.height),
        ));
    }
    if let Some(row) = document.walls.iter().find(|row| row.len() != document.width) {
        return Err(malformed_in(
            "walls",
            row,
            0,
            format!("this row has {} digits, and `width` is {}", row.len(), document.width),
        ));
    }
    let mut parsed = ParsedMaze::new(document.width, document.height)?;
    for (y, row) in document.walls.iter().enumerate() {
        hex::decode_row(row, parsed.cells.row_mut(y), |at, message| malformed_in("walls", row, at, message))?;
    }
    if let Some(letters) = document.solution.filter(|letters| !letters.is_empty()) {
        let moves = letters.chars().enumerate().map(|(at, letter)| Direction::from_letter(letter).ok_or(at));
        parsed.path = Some(moves.collect::<Result<_, _>>().map_err(|at| {
            malformed_in("solution", &letters, at, "a path holds only N, E, S and W".into())
        })?);
    }
    if document.tiles {
        let mut map = FloorMap::open(document.width, document.height)?;
        for (y, row) in parsed.cells.rows().enumerate() {
            map.row_mut(y).iter_mut().zip(row).for_each(|(is_floor, sides)| *is_floor = !sides.is_empty());
        }
        for end in document
            .entry
            .iter()
            .chain(&document.exit)
            .chain(&document.more_exits)
            .filter(|end| end.is_in(parsed.size()))
        {
            map.row_mut(end.y)[end.x] = true;
        }
        // Its walls may have been edited, and are then no map any more.
        parsed.annotations.source_tiles = (map.cells() == parsed.cells).then(|| SourceTiles::Map(map.into()));
    }
    parsed.annotations.outline =
        document.outside.map(|runs| Outside::from_runs(parsed.tiling(), &runs)).transpose()?;
    parsed.annotations.has_rooms = document.rooms;
    parsed.entry = document.entry;
    parsed.exits = document.exit.into_iter().chain(document.more_exits).collect();
    parsed.annotations.origin = document.settings.zip(document.seed);
    Ok(parsed)
}
