//! Our own JSON. Version 1 holds squares and is read here, and version 2 is read in `json_grids`.

use std::sync::Arc;

use serde::Deserialize;

use super::{foreign, hex, json_grids};
use crate::maze::{Direction, Item, Origin, Outside, ParsedMaze, Point, SourceTiles, vet_items};
use crate::problem::{Notice, NoticeKind, Problem, Result};
use crate::text::{printable, quoted};

pub(crate) const FORMAT: &str = "mazehost";
/// Raised only when a reader of the last version would misread a file. New fields don't raise it.
pub(crate) const VERSION: u64 = 1;
/// The version of every grid but the square one.
pub(crate) const GRIDS_VERSION: u64 = 2;

/// The fields that are read first, so that a file of a later version is reported as that, and not as having
/// a wrong field.
#[derive(Deserialize)]
struct VersionStamp {
    format: Option<String>,
    version: Option<u64>,
}

/// A file of version 1. Fields that aren't known are ignored, so later releases can add some.
#[derive(Deserialize)]
struct SquaresDocument {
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
    /// The floor tiles of a tile map that have no floor beside them, and so look like walls in `walls`.
    #[serde(default)]
    lone_floor: Vec<Point>,
    /// The runs of cells that lie outside an outline.
    outside: Option<Vec<[usize; 3]>>,
    #[serde(default)]
    items: Vec<Item>,
    /// Where a window lies in the whole maze. Release 1.1 ignored this field, so a user's own may hold anything.
    corner: Option<serde_json::Value>,
    seed: Option<u64>,
    settings: Option<Arc<Origin>>,
}

pub(super) fn recognises(lines: &[&str]) -> bool {
    let Some(rest) = lines[0].strip_prefix('{') else { return false };
    // A matrix in source code starts with a brace too, but goes on with a value or with another brace.
    let is_matrix = rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || "{'".contains(c))
        || rest.is_empty() && lines.get(1).is_some_and(|next| next.starts_with('{'));
    !is_matrix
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

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Problem> {
    serde_json::from_str(text).map_err(|error| malformed(&error))
}

pub(super) fn read(text: &str, _width: Option<usize>) -> Result<ParsedMaze, Problem> {
    // Another program's JSON may have a `format` or a `version` of any type, so it is named before those are
    // read. A file with our own fields is only told what it lacks.
    if !text.contains(FORMAT)
        && parse::<SquaresDocument>(text).is_err()
        && let Some(problem) = foreign::json::problem(text)
    {
        return Err(problem);
    }
    let stamp: VersionStamp = parse(text)?;
    let is_ours = stamp.format.as_deref() == Some(FORMAT);
    let mut parsed = match stamp.version.filter(|_| is_ours) {
        Some(VERSION) => parse::<SquaresDocument>(text)?.into_parsed(text),
        Some(GRIDS_VERSION) => parse::<json_grids::GridDocument>(text)?.into_parsed(),
        Some(version) => Err(Problem::malformed(format!(
            "it is version {version} of the format, \
             and this release reads versions {VERSION} and {GRIDS_VERSION}; upgrade mazehost"
        ))),
        None => Err(Problem::malformed(format!(
            "this JSON is not a maze; it lacks \"format\": \"{FORMAT}\" and a \"version\""
        ))),
    }?;
    parsed.notices.extend(misspelt_kind(&parsed.annotations.items));
    Ok(parsed)
}

/// Any word is a kind of item, so one that was meant to be a key or a lock would quietly be neither.
fn misspelt_kind(items: &[Item]) -> Option<Notice> {
    items.iter().find_map(|Item { kind, .. }| {
        let meant = [Item::KEY, Item::LOCK]
            .into_iter()
            .find(|meant| kind != meant && kind.trim().eq_ignore_ascii_case(meant))?;
        let message = format!("an item of the kind {} is no {meant}, and so changes no way", quoted(kind));
        Some(Notice::new(NoticeKind::Unusual, message).remedy(format!("write exactly `{meant}`")))
    })
}

/// A problem `offset` characters into the string `value`, which stands in `field`. Parsing keeps no
/// positions, so `text` is searched for the two.
fn malformed_in(text: &str, field: &str, value: &str, offset: usize, message: String) -> Problem {
    let field_at = text.find(&format!("\"{field}\"")).unwrap_or(0);
    let value_at = field_at + text[field_at..].find(&format!("\"{value}\"")).map_or(0, |quote| quote + 1);
    let before = &text[..value_at];
    let line = before.matches('\n').count() + 1;
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1 + offset;
    Problem::malformed_at(line, column, message)
}

impl SquaresDocument {
    /// `text` is what this was parsed from, and is used only to say where a problem is.
    fn into_parsed(self, text: &str) -> Result<ParsedMaze, Problem> {
        let mut parsed = self.read_walls(text)?;
        if let Some(letters) = self.solution.filter(|letters| !letters.is_empty()) {
            let not_a_move =
                |at| malformed_in(text, "solution", &letters, at, "a path holds only N, E, S and W".into());
            let moves =
                letters.chars().enumerate().map(|(at, letter)| Direction::from_letter(letter).ok_or(at));
            parsed.path = Some(moves.collect::<Result<_, _>>().map_err(not_a_move)?);
        }
        // A window has no solution.
        let corner = self.corner.filter(|_| parsed.path.is_none());
        parsed.corner = corner.and_then(|corner| serde_json::from_value(corner).ok());
        parsed.entry = self.entry;
        parsed.exits = self.exit.into_iter().chain(self.more_exits).collect();
        if self.tiles {
            parsed.annotations.source_tiles = as_tile_map(&parsed, &self.lone_floor)?;
        }
        parsed.annotations.outline =
            self.outside.map(|runs| Outside::from_runs(parsed.tiling(), &runs)).transpose()?;
        vet_items(&self.items, parsed.tiling())?;
        parsed.annotations.items = self.items;
        parsed.annotations.has_rooms = self.rooms;
        parsed.annotations.origin = self.settings.zip(self.seed);
        Ok(parsed)
    }

    /// A maze that has the walls, and nothing else yet.
    fn read_walls(&self, text: &str) -> Result<ParsedMaze, Problem> {
        if self.walls.len() != self.height {
            let message = format!("`walls` has {} rows, and `height` is {}", self.walls.len(), self.height);
            return Err(malformed_in(text, "walls", "walls", 0, message));
        }
        if let Some(row) = self.walls.iter().find(|row| row.len() != self.width) {
            let message = format!("this row has {} digits, and `width` is {}", row.len(), self.width);
            return Err(malformed_in(text, "walls", row, 0, message));
        }
        let mut parsed = ParsedMaze::new(self.width, self.height)?;
        for (y, row) in self.walls.iter().enumerate() {
            let malformed = |at, message| malformed_in(text, "walls", row, at, message);
            hex::decode_row(row, parsed.cells.row_mut(y), malformed)?;
        }
        Ok(parsed)
    }
}

/// The map whose floor is each open cell and each endpoint of `parsed`, and `lone_floor`. It is `None` if
/// that map has other walls than `parsed`, which happens when someone has edited the file.
fn as_tile_map(parsed: &ParsedMaze, lone_floor: &[Point]) -> Result<Option<SourceTiles>, Problem> {
    let size = parsed.size();
    if let Some(tile) = lone_floor.iter().find(|tile| !tile.is_in(size)) {
        return Err(Problem::malformed(format!("{tile} in `lone_floor` is outside the {size} map"))
            .remedy("take it out of that list"));
    }
    let floor = parsed.entry.iter().chain(&parsed.exits).chain(lone_floor).filter(|tile| tile.is_in(size));
    let tiles = parsed.cells.as_tile_map(&floor.map(|tile| tile.index(size)).collect::<Vec<_>>());
    Ok(matches!(&tiles, SourceTiles::Map(map) if map.cells() == parsed.cells).then_some(tiles))
}
