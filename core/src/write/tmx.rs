//! A Tiled map with a tile for each cell, wall and post, and the picture of its tileset.

use std::io::{self, Write};
use std::path::Path;

use quick_xml::escape::escape;

use super::game_level::GameLevel;
use super::png;
use super::subject::{Companion, Subject};
use crate::draw::picture::painter::PixelFormat;
use crate::draw::picture::{Metrics, raster};
use crate::draw::{Style, Tile};
use crate::maze::{AnyMaze, Item, Point};

/// The tiles in the order of the tileset, each with its class in Tiled.
const TILES: [(Tile, &str); 6] = [
    (Tile::Floor, "floor"),
    (Tile::Wall, "wall"),
    (Tile::Solid, "mask"),
    (Tile::Path, "path"),
    (Tile::Entry, "entry"),
    (Tile::Exit, "exit"),
];

/// The digit that a layer has where there is no tile.
const EMPTY: u8 = b'0';

/// The id of the last layer, which only a maze with items has.
const ITEM_LAYER: usize = 4;

fn tile_size(style: &Style) -> usize {
    style.cell_size.unwrap_or(16)
}

/// The map names its tileset in XML, which can't hold most control codes, nor U+FFFE and U+FFFF.
pub(super) const TILESET: Companion = Companion {
    name: tileset_name,
    forbids: |c| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'),
    write: write_tileset,
};

/// How the map refers to its tileset. Tiled takes a name with a colon for a URL or a resource, unless a
/// folder comes first.
fn tileset_source(name: &str) -> String {
    let file = tileset_name(name);
    if file.contains(':') { format!("./{file}") } else { file }
}

fn tileset_name(name: &str) -> String {
    format!("{}.tileset.png", Path::new(name).file_stem().unwrap_or_default().display())
}

pub(super) fn write(Subject { maze, style, name, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    let tiles = GameLevel::new(maze, style);
    let side = tile_size(style);
    let count = TILES.len();
    let (width, height) = tiles.extent();
    let first_item = maze.exits().len() + 2;
    let next_object = first_item + maze.items().len();
    let next_layer = if maze.items().is_empty() { ITEM_LAYER } else { ITEM_LAYER + 1 };
    let tile_size = format!(r#"tilewidth="{side}" tileheight="{side}""#);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" {tile_size} infinite="0" nextlayerid="{next_layer}" nextobjectid="{next_object}">"#
    )?;

    writeln!(out, " <properties>")?;
    for (role, cell) in [("entry", maze.entry()), ("exit", maze.exit())] {
        let (x, y) = tiles.centre(cell);
        writeln!(out, r#"  <property name="{role}_x" type="int" value="{x}"/>"#)?;
        writeln!(out, r#"  <property name="{role}_y" type="int" value="{y}"/>"#)?;
    }
    if let Some(title) = &style.title {
        writeln!(out, r#"  <property name="title" value="{}"/>"#, escape(title))?;
    }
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
        write!(out, r#"  <tile id="{id}" type="{class}"><properties>{property}</properties>"#)?;
        if tile.is_blocked() {
            let shape = format!(r#"<object id="1" x="0" y="0" width="{side}" height="{side}"/>"#);
            write!(out, r#"<objectgroup draworder="index">{shape}</objectgroup>"#)?;
        }
        writeln!(out, "</tile>")?;
    }
    writeln!(out, " </tileset>")?;

    write_layer(r#"id="1" name="maze""#, &tiles, digit, out)?;
    let solved = GameLevel::new(maze, &Style { solution: true, heatmap: false, ..style.clone() });
    let attributes = format!(r#"id="2" name="solution" visible="{}""#, u8::from(style.solution));
    write_layer(&attributes, &solved, |tile| if tile == Tile::Path { digit(tile) } else { EMPTY }, out)?;
    write_endpoints(maze, &tiles, side, out)?;
    if !maze.items().is_empty() {
        write_items(maze.items(), first_item, &tiles, side, out)?;
    }
    writeln!(out, "</map>")
}

/// The number of `tile` in a layer. A blocked tile that is not in the tileset lies outside the maze, and is
/// left empty. Any other that is not there is drawn as floor.
fn digit(tile: Tile) -> u8 {
    match TILES.iter().position(|&(known, _)| known == tile) {
        Some(at) => b'1' + at as u8,
        None if tile.is_blocked() => EMPTY,
        None => b'1',
    }
}

fn write_layer(
    attributes: &str,
    tiles: &GameLevel,
    digit: impl Fn(Tile) -> u8,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (width, height) = tiles.extent();
    writeln!(out, r#" <layer {attributes} width="{width}" height="{height}">"#)?;
    writeln!(out, r#"  <data encoding="csv">"#)?;
    for y in 0..height {
        let mut row: Vec<_> = tiles.row(y).flat_map(|tile| [digit(tile), b',']).collect();
        // The very last number has no comma after it.
        if y + 1 == height {
            row.pop();
        }
        out.write_all(&row)?;
        writeln!(out)?;
    }
    writeln!(out, "</data>\n </layer>")
}

/// Writes the entry and the exits as objects. Each covers its whole cell, so that a player can't slip past.
fn write_endpoints(maze: &AnyMaze, tiles: &GameLevel, side: usize, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#" <objectgroup id="3" name="endpoints">"#)?;
    let exits = maze.exits().iter().map(|&exit| ("exit", exit));
    for ((role, cell), id) in [("entry", maze.entry())].into_iter().chain(exits).zip(1..) {
        let bounds = bounds(cell, cell, tiles, side);
        writeln!(out, r#"  <object id="{id}" name="{role}" type="{role}" {bounds}/>"#)?;
    }
    writeln!(out, " </objectgroup>")
}

/// Writes each item as an object over its cells. Its text is its name, which the editor shows, and also a
/// property, which is what many engines hand to a game.
fn write_items(
    items: &[Item],
    first_id: usize,
    tiles: &GameLevel,
    side: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, r#" <objectgroup id="{ITEM_LAYER}" name="items">"#)?;
    for (item, id) in items.iter().zip(first_id..) {
        let (columns, rows) = item.size.unwrap_or((1, 1));
        let last = Point { x: item.at.x + columns - 1, y: item.at.y + rows - 1 };
        let bounds = bounds(item.at, last, tiles, side);
        let kind = escape(&item.kind);
        if let Some(text) = item.text.as_deref().map(escape) {
            let property = format!(r#"<properties><property name="text" value="{text}"/></properties>"#);
            writeln!(out, r#"  <object id="{id}" name="{text}" type="{kind}" {bounds}>{property}</object>"#)?;
        } else {
            writeln!(out, r#"  <object id="{id}" type="{kind}" {bounds}/>"#)?;
        }
    }
    writeln!(out, " </objectgroup>")
}

/// The attributes of an object that covers the cells from `first` at its top left to `last` at its bottom right.
fn bounds(first: Point, last: Point, tiles: &GameLevel, side: usize) -> String {
    let (first_columns, first_rows) = tiles.room(first);
    let (last_columns, last_rows) = tiles.room(last);
    let columns = first_columns.start..last_columns.end;
    let rows = first_rows.start..last_rows.end;
    let [x, y, width, height] =
        [columns.start, rows.start, columns.len(), rows.len()].map(|count| count * side);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

fn write_tileset(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let maze = subject.squares()?;
    let style = subject.style;
    let side = tile_size(style);
    let metrics = Metrics::bare(maze.tiling(), side);
    let header = png::Header {
        size: (TILES.len() * side, side),
        format: PixelFormat::EightBit(raster::palette(&style.theme)),
        title: style.title.as_deref(),
        grid: None,
        items: None,
    };
    png::encode(&header, out, |pixels| {
        for line in 0..side {
            for (tile, _) in TILES {
                let is_mark = matches!(tile, Tile::Entry | Tile::Exit);
                let background = if is_mark { Tile::Floor } else { tile };
                let mut row = vec![background.number(); side];
                if is_mark {
                    raster::paint_mark(&mut row, line, tile, metrics);
                }
                pixels.write_all(&row)?;
            }
        }
        Ok(())
    })
}
