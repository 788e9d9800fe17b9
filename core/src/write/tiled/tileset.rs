//! The tiles of a Tiled map, and their picture: six squares in a row.

use std::io::{self, Write};
use std::path::Path;

use super::{Object, Property, Value};
use crate::draw::picture::painter::PixelFormat;
use crate::draw::picture::{Metrics, raster};
use crate::draw::{Style, Tile};
use crate::maze::Size;
use crate::write::png;
use crate::write::subject::{Companion, Subject};

/// The tiles in the order of the tileset, each with its class in Tiled.
pub(super) const TILES: [(Tile, &str); 6] = [
    (Tile::Floor, "floor"),
    (Tile::Wall, "wall"),
    (Tile::Solid, "mask"),
    (Tile::Path, "path"),
    (Tile::Entry, "entry"),
    (Tile::Exit, "exit"),
];

/// A map may name its tileset in XML, which can't hold most control codes, nor U+FFFE and U+FFFF.
pub(in crate::write) const TILESET: Companion = Companion {
    name: usual_name,
    forbids: |c| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'),
    write: |subject, out| write_tileset(subject.style, out),
};

/// The tileset, as a map describes it.
pub(super) struct Tileset {
    /// The way from the map to the picture.
    pub source: String,
    /// The pixels across a tile.
    pub tile_size: usize,
}

/// What a map says of one tile.
pub(super) struct TileType {
    pub id: usize,
    pub class: &'static str,
    pub properties: [Property<'static>; 1],
    /// The shape that a player bumps into.
    pub collision: Option<Object<'static>>,
}

impl Tileset {
    pub const NAME: &str = "mazehost";

    pub fn of(Subject { style, name, tileset, .. }: Subject) -> Self {
        let file = tileset.map_or_else(|| usual_name(name), Into::into);
        // Tiled takes a name with a colon for a URL or a resource, unless a folder comes first.
        let is_like_url = file.contains(':') && Path::new(&file).is_relative();
        let source = if is_like_url { format!("./{file}") } else { file };
        Self { source, tile_size: tile_size(style) }
    }

    /// The width and the height of the picture.
    pub fn pixels(&self) -> (usize, usize) {
        pixels(self.tile_size)
    }

    pub fn tiles(&self) -> impl Iterator<Item = TileType> {
        let bounds = [0, 0, self.tile_size, self.tile_size];
        let whole_tile = move || Object { id: 1, name: None, class: None, bounds, properties: Vec::new() };
        TILES.into_iter().enumerate().map(move |(id, (tile, class))| TileType {
            id,
            class,
            properties: [Property { name: "blocked", value: Value::Bool(tile.is_blocked()) }],
            collision: tile.is_blocked().then(whole_tile),
        })
    }
}

/// The name of the tileset of a map that shares none.
fn usual_name(map: &str) -> String {
    format!("{}.tileset.png", Path::new(map).file_stem().unwrap_or_default().display())
}

pub(super) fn tile_size(style: &Style) -> usize {
    style.cell_size.unwrap_or(16)
}

pub(super) fn pixels(tile_size: usize) -> (usize, usize) {
    (TILES.len() * tile_size, tile_size)
}

pub(in crate::write) fn write_tileset(style: &Style, out: &mut dyn Write) -> io::Result<()> {
    paint(tile_size(style), raster::palette(&style.theme), style.title.as_deref(), out)
}

pub(super) fn paint(
    side: usize,
    palette: Vec<u8>,
    title: Option<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let metrics = Metrics::bare(Size { width: 1, height: 1 }.into(), side);
    let format = PixelFormat::EightBit(palette);
    let header = png::Header { size: pixels(side), format, title, grid: None, items: None };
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
