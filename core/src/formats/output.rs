//! The formats that are written.
#![cfg_attr(not(feature = "files"), allow(dead_code, reason = "a reader needs only a few of these facts"))]

use super::table::enum_with_facts;
use crate::key;

/// Bit flags for what a format has a place for, beyond the walls.
pub(crate) mod keeps {
    pub const ENDPOINTS: u8 = 1;
    /// More exits than one.
    pub const EXITS: u8 = 2;
    /// An exit in the entry's own cell.
    pub const SHARED_CELL: u8 = 4;
    /// Gaps in the border.
    pub const GAPS: u8 = 8;
    /// The seed and the settings that made the maze.
    pub const SETTINGS: u8 = 16;
    /// The things in the cells.
    pub const ITEMS: u8 = 32;
    /// What a drawing in text keeps.
    pub const DRAWING: u8 = ENDPOINTS | EXITS | GAPS;
    /// A picture counts as keeping all, since nobody expects it to hold more than it shows.
    pub const ALL: u8 = u8::MAX;
}

/// The grids that a format holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holds {
    Squares,
    /// The grids that have no passage above another, so that a model of them can be made.
    Models,
    AnyGrid,
}

/// What becomes of a file in this format if it is given back as a maze.
#[derive(Clone, Copy)]
pub(crate) enum ReadBack {
    /// It is read.
    Yes,
    /// It is read, as a line drawing.
    AsDrawing,
    /// It is refused as a kind of picture that is not read, but a screenshot of it would do.
    AsScreenshot,
    /// It is refused. `is_one` knows such a file by its start, and a message says that it is `called` this.
    No { called: &'static str, is_one: fn(&str) -> bool },
}

pub(crate) struct OutputFacts {
    /// What the setting `format` calls it, which is also its usual extension.
    pub name: &'static str,
    /// Whether a file with that extension gets it. If not, only the setting `format` chooses it.
    pub goes_by_extension: bool,
    pub other_extensions: &'static [&'static str],
    pub holds: Holds,
    pub most_cells: Option<usize>,
    /// A set of [`keeps`].
    pub keeps: u8,
    /// The settings that it uses, among those that only some formats do.
    pub uses: &'static [&'static str],
    /// The further settings that it uses when the setting `cut` turns it into another kind of file.
    pub uses_as_cut: &'static [&'static str],
    /// Why it never shows the solution, though it is a drawing.
    pub omits_solution: Option<&'static str>,
    pub read_back: ReadBack,
    pub is_binary: bool,
    pub is_animated: bool,
}

/// The facts of a text format that holds only squares. Other rows start from these.
const fn text(name: &'static str, keeps: u8, uses: &'static [&'static str]) -> OutputFacts {
    OutputFacts {
        name,
        goes_by_extension: true,
        other_extensions: &[],
        holds: Holds::Squares,
        most_cells: None,
        keeps,
        uses,
        uses_as_cut: &[],
        omits_solution: None,
        read_back: ReadBack::Yes,
        is_binary: false,
        is_animated: false,
    }
}

/// The facts of a format that loses nothing, on any grid.
const fn whole(name: &'static str, uses: &'static [&'static str]) -> OutputFacts {
    OutputFacts { holds: Holds::AnyGrid, ..text(name, keeps::ALL, uses) }
}

/// The settings that any drawing uses.
const DRAWN: &[&str] = &[key::DOORS];
/// The settings that a picture uses.
const PICTURED: &[&str] = &[key::DOORS, key::START_PICTURE, key::GOAL_PICTURE];
/// The settings that a format of tiles uses.
const GAME_LEVEL: &[&str] = &[key::DOORS, key::PASSAGE_TILES, key::WALL_TILES];

/// The facts of a Tiled map in either syntax. `is_one` knows such a file by its start.
const fn tiled(name: &'static str, is_one: fn(&str) -> bool) -> OutputFacts {
    let uses = &[key::DOORS, key::PASSAGE_TILES, key::WALL_TILES, key::TILESET];
    OutputFacts {
        most_cells: Some(1 << 22),
        read_back: ReadBack::No { called: "a Tiled map", is_one },
        ..text(name, keeps::DRAWING | keeps::SHARED_CELL | keeps::ITEMS, uses)
    }
}

enum_with_facts! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) enum OutputFormat: OutputFacts {
        Hex => text("hex", keeps::ENDPOINTS | keeps::SHARED_CELL, &[key::HANDOUT]),
        Ascii => OutputFacts { read_back: ReadBack::AsDrawing, ..text("ascii", keeps::DRAWING, DRAWN) },
        Unicode => OutputFacts { read_back: ReadBack::AsDrawing, ..text("unicode", keeps::DRAWING, DRAWN) },
        Blocks => text("blocks", keeps::DRAWING, GAME_LEVEL),
        Micromouse => OutputFacts {
            omits_solution: Some("which mms would take for walls"),
            read_back: ReadBack::AsDrawing,
            ..text("micromouse", keeps::DRAWING, &[])
        },
        Csv => text("csv", keeps::DRAWING | keeps::SHARED_CELL, &[]),
        Num => text("num", 0, &[]),
        // Earlier releases write hex to a `.maz` file, and scripts may rely on that.
        Maz => OutputFacts { goes_by_extension: false, is_binary: true, ..text("maz", 0, &[]) },
        Json => OutputFacts { other_extensions: &["jsonl", "ndjson"], ..whole("json", &[key::HANDOUT]) },
        Svg => OutputFacts {
            most_cells: Some(1 << 22),
            uses_as_cut: &[key::CELL_MM, key::WALL_MM, key::BALL_MM],
            ..whole("svg", &[key::DOORS, key::START_PICTURE, key::GOAL_PICTURE, key::CUT])
        },
        Png => OutputFacts { is_binary: true, ..whole("png", PICTURED) },
        Gif => OutputFacts {
            is_binary: true,
            is_animated: true,
            ..whole("gif", PICTURED)
        },
        Pdf => OutputFacts {
            most_cells: Some(1 << 22),
            read_back: ReadBack::AsScreenshot,
            is_binary: true,
            ..whole("pdf", &[key::DOORS, key::START_PICTURE, key::GOAL_PICTURE, key::PAPER, key::POSTER, key::AUTHOR, key::RULES])
        },
        Html => OutputFacts {
            other_extensions: &["htm"],
            most_cells: Some(1 << 18),
            read_back: ReadBack::No { called: "a web page", is_one: |start| start.starts_with("<!doctype html>") },
            is_animated: true,
            ..whole("html", DRAWN)
        },
        Tmx => tiled("tmx", |start| start.starts_with("<?xml") && start.contains("<map ")),
        Tmj => tiled("tmj", |start| start.starts_with(r#"{"type":"map","version":"1.10","orientation":"#)),
        Map => OutputFacts {
            most_cells: Some(1 << 24),
            ..text("map", keeps::DRAWING | keeps::SHARED_CELL, GAME_LEVEL)
        },
        Npy => OutputFacts {
            read_back: ReadBack::No { called: "a NumPy file", is_one: |start| start.contains("NUMPY\u{1}\0") },
            is_binary: true,
            ..text("npy", 0, &[])
        },
        Stl => OutputFacts {
            keeps: keeps::ALL & !keeps::ITEMS,
            holds: Holds::Models,
            read_back: ReadBack::No {
                called: "an STL",
                is_one: |start| start.starts_with("mazehost maze, in millimetres\0"),
            },
            is_binary: true,
            ..whole("stl", &[key::DOORS, key::CELL_MM, key::WALL_MM, key::HEIGHT_MM, key::BASE_MM, key::BALL_MM])
        },
        // A DXF is always a cut, so it is no mistake to ask for one.
        Dxf => OutputFacts {
            keeps: keeps::ALL & !keeps::ITEMS,
            holds: Holds::Models,
            read_back: ReadBack::No {
                called: "a DXF",
                is_one: |start| start.split_whitespace().take(2).eq(["0", "SECTION"]),
            },
            ..whole("dxf", &[key::DOORS, key::CELL_MM, key::WALL_MM, key::BALL_MM, key::CUT])
        },
        Glb => OutputFacts {
            keeps: keeps::ALL & !keeps::SETTINGS,
            omits_solution: Some("which is for the player to find"),
            read_back: ReadBack::No { called: "a 3D level", is_one: |start| start.starts_with("glTF\u{2}\0") },
            is_binary: true,
            ..whole("glb", DRAWN)
        },
    }
}
