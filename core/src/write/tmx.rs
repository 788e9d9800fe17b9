//! A Tiled map with a tile for each cell, wall and post, and the picture of its tileset.

use std::io::{self, Write};
use std::path::Path;

use quick_xml::escape::escape;

use super::table::Companion;
use super::{Subject, png};
use crate::draw::{Metrics, Style, Tile, raster};

/// In the order of the tileset, each with its class in Tiled.
const TILES: [(Tile, &str); 6] = [
    (Tile::Floor, "floor"),
    (Tile::Wall, "wall"),
    (Tile::Solid, "mask"),
    (Tile::Path, "path"),
    (Tile::Entry, "entry"),
    (Tile::Exit, "exit"),
];

fn tile_size(style: &Style) -> usize {
    style.cell_size.unwrap_or(16)
}

/// XML has no way to hold most control codes, nor the two characters after U+FFFD.
pub(super) const TILESET: Companion = Companion {
    name: tileset_name,
    forbids: |c| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'),
    write: write_tileset,
};

/// Tiled takes a name with a colon for a URL or a resource, unless a folder comes first.
fn tileset_source(name: &str) -> String {
    let file = tileset_name(name);
    if file.contains(':') { format!("./{file}") } else { file }
}

fn tileset_name(name: &str) -> String {
    format!("{}.tileset.png", Path::new(name).file_stem().unwrap_or_default().display())
}

pub(super) fn write(Subject { maze, style, name, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    let (tiles, side, count) = (style.tiles(maze), tile_size(style), TILES.len());
    let (width, height) = (tiles.width(), tiles.height());
    let tile_size = format!(r#"tilewidth="{side}" tileheight="{side}""#);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" {tile_size} infinite="0">"#
    )?;

    writeln!(out, " <properties>")?;
    for (role, cell) in [("entry", maze.entry()), ("exit", maze.exit())] {
        for (axis, place) in [("x", tiles.centre(cell).0), ("y", tiles.centre(cell).1)] {
            writeln!(out, r#"  <property name="{role}_{axis}" type="int" value="{place}"/>"#)?;
        }
    }
    style
        .title
        .iter()
        .try_for_each(|title| writeln!(out, r#"  <property name="title" value="{}"/>"#, escape(title)))?;
    writeln!(out, " </properties>")?;

    writeln!(
        out,
        r#" <tileset firstgid="1" name="mazehost" {tile_size} tilecount="{count}" columns="{count}">"#
    )?;
    writeln!(
        out,
        r#"  <image source="{}" width="{}" height="{side}"/>"#,
        escape(tileset_source(name)),
        count * side
    )?;
    for (id, (tile, class)) in TILES.into_iter().enumerate() {
        let property = format!(r#"<property name="blocked" type="bool" value="{}"/>"#, tile.is_blocked());
        writeln!(out, r#"  <tile id="{id}" type="{class}"><properties>{property}</properties></tile>"#)?;
    }
    writeln!(out, " </tileset>")?;

    writeln!(out, r#" <layer id="1" name="maze" width="{width}" height="{height}">"#)?;
    writeln!(out, r#"  <data encoding="csv">"#)?;
    let digit = |tile| b'1' + TILES.iter().position(|&(known, _)| known == tile).unwrap_or(0) as u8;
    for y in 0..height {
        let row: Vec<_> = tiles.row(y).flat_map(|tile| [digit(tile), b',']).collect();
        out.write_all(&row[..row.len() - usize::from(y + 1 == height)])?;
        writeln!(out)?;
    }
    writeln!(out, "</data>\n </layer>\n</map>")
}

fn write_tileset(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let (maze, style) = (subject.squares()?, subject.style);
    let side = tile_size(style);
    let metrics = Metrics { tiling: maze.tiling(), cell: side, wall: 0, margin: 0 };
    png::encode((TILES.len() * side, side), style, out, |pixels| {
        (0..side).flat_map(|line| TILES.map(|(tile, _)| (line, tile))).try_for_each(|(line, tile)| {
            let is_mark = matches!(tile, Tile::Entry | Tile::Exit);
            let mut row = vec![if is_mark { Tile::Floor } else { tile }.number(); side];
            if is_mark {
                raster::paint_mark(&mut row, line, tile, metrics);
            }
            pixels.write_all(&row)
        })
    })
}
