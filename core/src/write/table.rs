//! Every format that is written.

use super::{
    Writer, boxes, cut, gif, html, json, level, movingai, npy, num, pdf, plan, png, stl, svg, text, tmx,
};
use crate::draw::Style;
use crate::maze::Tiling;
use crate::problem::{Problem, Result};

/// What a format has a place for, beyond the walls.
pub(super) mod keeps {
    pub const ENDPOINTS: u8 = 1;
    /// More exits than one.
    pub const EXITS: u8 = 2;
    /// An exit in the entry's own cell.
    pub const SHARED_CELL: u8 = 4;
    pub const GAPS: u8 = 8;
    pub const SETTINGS: u8 = 16;
    pub const DRAWING: u8 = ENDPOINTS | EXITS | GAPS;
    /// For the eye, a picture loses nothing.
    pub const ALL: u8 = u8::MAX;
}

/// The grids that a format holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grids {
    Square,
    /// Its `vet` refuses a weave and floors.
    Flat,
    All,
}

type Vet = fn(Tiling, &Style) -> Result<(), Problem>;

/// A file that goes beside the main one.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only a file has a folder to go in"))]
pub(super) struct Companion {
    /// From the main file's name to its own.
    pub name: fn(&str) -> String,
    /// The characters that can't stand in a name, where one file refers to the other.
    pub forbids: fn(char) -> bool,
    pub write: Writer,
}

pub(super) struct Row {
    /// Also its extension.
    pub name: &'static str,
    pub write: Writer,
    pub keeps: u8,
    pub most_cells: Option<usize>,
    pub vet: Vet,
    #[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only a file has a folder to go in"))]
    pub companion: Option<Companion>,
    pub grids: Grids,
    pub is_binary: bool,
    pub is_animated: bool,
}

const fn row(name: &'static str, write: Writer, keeps: u8) -> Row {
    Row {
        name,
        write,
        keeps,
        most_cells: None,
        vet: |_, _| Ok(()),
        companion: None,
        grids: Grids::Square,
        is_binary: false,
        is_animated: false,
    }
}

/// A format that loses nothing, of any grid.
const fn whole(name: &'static str, write: Writer) -> Row {
    Row { grids: Grids::All, ..row(name, write, keeps::ALL) }
}

/// The first is the default.
#[rustfmt::skip]
pub(super) static TABLE: &[Row] = &[
    row("hex", |subject, out| subject.squares()?.write_hex(out), keeps::ENDPOINTS | keeps::SHARED_CELL),
    row("ascii", text::ascii, keeps::DRAWING),
    row("unicode", text::unicode, keeps::DRAWING),
    Row { vet: level::vet, ..row("blocks", text::blocks, keeps::DRAWING) },
    row("micromouse", text::micromouse, keeps::DRAWING),
    row("csv", boxes::write, keeps::DRAWING | keeps::SHARED_CELL),
    row("num", num::write, 0),
    whole("json", json::write),
    Row { vet: svg::vet, most_cells: Some(1 << 22), ..whole("svg", svg::write) },
    Row { vet: png::vet, is_binary: true, ..whole("png", png::write) },
    Row { vet: gif::vet, is_binary: true, is_animated: true, ..whole("gif", gif::write) },
    Row { vet: pdf::vet, is_binary: true, most_cells: Some(1 << 22), ..whole("pdf", super::book::worksheet::write_pdf) },
    Row { is_animated: true, most_cells: Some(html::MOST_CELLS), ..whole("html", html::write) },
    Row { vet: level::vet, companion: Some(tmx::TILESET), most_cells: Some(1 << 22),
          ..row("tmx", tmx::write, keeps::DRAWING | keeps::SHARED_CELL) },
    Row { vet: level::vet, companion: Some(movingai::SCENARIO), most_cells: Some(1 << 24),
          ..row("map", movingai::write, keeps::DRAWING | keeps::SHARED_CELL) },
    Row { is_binary: true, ..row("npy", npy::write, 0) },
    Row { vet: plan::vet, grids: Grids::Flat, is_binary: true, ..whole("stl", stl::write) },
    Row { vet: plan::vet, grids: Grids::Flat, ..whole("dxf", cut::dxf) },
];
