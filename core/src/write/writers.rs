//! The code that writes each format.

use std::io::{self, Write};

use super::book::worksheet;
use super::subject::{Companion, WriteFile};
use super::{
    boxes, cut, footprint, game_level, gif, glb, html, json, maz, movingai, npy, num, pdf, png, stl, svg,
    text, tiled,
};
use crate::draw::Style;
use crate::draw::picture::poster::Poster;
use crate::formats::OutputFormat;
use crate::maze::{AnyMaze, Tiling};
use crate::problem::{Notice, Problem, Result};

type WritePoster = fn(&Poster, &mut dyn Write) -> io::Result<()>;

/// The functions of one format.
pub(super) struct Writer {
    pub write: WriteFile,
    /// Refuses a grid or a style that it could not write, before there is a maze.
    pub vet: fn(Tiling, &Style) -> Result<(), Problem>,
    /// What a user should know of how it shows one maze.
    #[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only saving gives notices"))]
    pub notices: fn(&AnyMaze, &Style) -> Vec<Notice>,
    #[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only a file has a folder to go in"))]
    pub companion: Option<Companion>,
    /// Writes several mazes in one picture, if the format can show that.
    pub write_poster: Option<WritePoster>,
}

const fn plain(write: WriteFile) -> Writer {
    Writer { write, vet: |_, _| Ok(()), notices: |_, _| Vec::new(), companion: None, write_poster: None }
}

const HEX: Writer = plain(|subject, out| subject.squares()?.write_hex(subject.style.answers(), out));
const JSON: Writer = plain(json::write);
const SVG: Writer = Writer { vet: svg::vet, write_poster: Some(svg::write_poster), ..plain(svg::write) };
const PNG: Writer = Writer { vet: png::vet, write_poster: Some(png::write_poster), ..plain(png::write) };
const PDF: Writer = Writer {
    vet: pdf::vet,
    notices: worksheet::notices,
    write_poster: Some(pdf::write_poster),
    ..plain(worksheet::write_pdf)
};

impl Writer {
    #[rustfmt::skip]
    pub fn of(format: OutputFormat) -> Self {
        match format {
            OutputFormat::Hex => HEX,
            OutputFormat::Ascii => plain(text::ascii),
            OutputFormat::Unicode => plain(text::unicode),
            OutputFormat::Blocks => Self { vet: game_level::vet, ..plain(text::blocks) },
            OutputFormat::Micromouse => plain(text::micromouse),
            OutputFormat::Csv => plain(boxes::write),
            OutputFormat::Num => plain(num::write),
            OutputFormat::Maz => Self { vet: maz::vet, ..plain(maz::write) },
            OutputFormat::Json => JSON,
            OutputFormat::Svg => SVG,
            OutputFormat::Png => PNG,
            OutputFormat::Gif => Self { vet: gif::vet, ..plain(gif::write) },
            OutputFormat::Pdf => PDF,
            OutputFormat::Html => plain(html::write),
            OutputFormat::Tmx => Self { vet: game_level::vet, companion: Some(tiled::TILESET), ..plain(tiled::write_tmx) },
            OutputFormat::Tmj => Self { vet: game_level::vet, companion: Some(tiled::TILESET), ..plain(tiled::write_tmj) },
            OutputFormat::Map => Self { vet: game_level::vet, companion: Some(movingai::SCENARIO), ..plain(movingai::write) },
            OutputFormat::Npy => plain(npy::write),
            OutputFormat::Stl => Self { vet: footprint::vet, ..plain(stl::write) },
            OutputFormat::Dxf => Self { vet: footprint::vet, ..plain(cut::dxf) },
            OutputFormat::Glb => Self { vet: |tiling, _| footprint::vet_size(tiling), ..plain(glb::write) },
        }
    }

    /// As [`of`](Self::of), for only the formats that the live page saves. Its engine then holds no other writer.
    pub fn of_page(format: OutputFormat) -> Option<Self> {
        match format {
            OutputFormat::Hex => Some(HEX),
            OutputFormat::Json => Some(JSON),
            OutputFormat::Svg => Some(SVG),
            OutputFormat::Png => Some(PNG),
            OutputFormat::Pdf => Some(PDF),
            _ => None,
        }
    }
}
