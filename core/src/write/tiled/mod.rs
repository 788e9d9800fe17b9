//! A map for the editor Tiled, with a tile for each cell, wall and post. One description of it is written
//! as XML or as JSON.

#[cfg(feature = "files")]
mod found;
mod tileset;
mod tmj;
mod tmx;

use std::io::{self, Write};

pub(super) use self::tileset::TILESET;
use self::tileset::{TILES, Tileset};
#[cfg(feature = "files")]
pub(super) use self::{found::FoundTileset, tileset::write_tileset};
use super::game_level::GameLevel;
use super::subject::Subject;
use crate::draw::{Style, Tile};
use crate::maze::{AnyMaze, Item, Point};

/// The number that a layer has where there is no tile.
const EMPTY: u8 = 0;

pub(super) fn write_tmx(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    tmx::write(&Map::of(subject), out)
}

pub(super) fn write_tmj(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    tmj::write(&Map::of(subject), out)
}

/// All that a file says. Layers and objects are numbered from 1, in their order.
struct Map<'a> {
    /// Its columns and its rows of tiles.
    extent: (usize, usize),
    properties: Vec<Property<'a>>,
    tileset: Tileset,
    layers: Vec<Layer<'a>>,
    next_object_id: usize,
}

struct Layer<'a> {
    name: &'static str,
    /// Whether it is shown, if that depends on the style.
    is_visible: Option<bool>,
    contents: Contents<'a>,
}

enum Contents<'a> {
    Tiles(Box<TileGrid>),
    Objects(Vec<Object<'a>>),
}

struct TileGrid {
    level: GameLevel,
    /// The number that stands for a tile. It has one digit.
    number: fn(Tile) -> u8,
}

/// A rectangle that means something to a game.
struct Object<'a> {
    id: usize,
    name: Option<&'a str>,
    class: Option<&'a str>,
    /// Its `x`, its `y`, its width and its height, in pixels.
    bounds: [usize; 4],
    properties: Vec<Property<'a>>,
}

struct Property<'a> {
    name: &'static str,
    value: Value<'a>,
}

#[derive(Clone, Copy, serde::Serialize)]
#[serde(untagged)]
enum Value<'a> {
    Int(usize),
    Bool(bool),
    String(&'a str),
}

impl Value<'_> {
    /// What Tiled calls its type.
    fn type_name(self) -> &'static str {
        match self {
            Self::Int(_) => "int",
            Self::Bool(_) => "bool",
            Self::String(_) => "string",
        }
    }
}

impl TileGrid {
    /// Writes the numbers with commas between them, in a line for each row. Both syntaxes take that.
    fn write_rows(&self, out: &mut dyn Write) -> io::Result<()> {
        let (_, height) = self.level.extent();
        for y in 0..height {
            let mut row: Vec<_> =
                self.level.row(y).flat_map(|tile| [b'0' + (self.number)(tile), b',']).collect();
            // The very last number has no comma after it.
            if y + 1 == height {
                row.pop();
            }
            out.write_all(&row)?;
            writeln!(out)?;
        }
        Ok(())
    }
}

impl<'a> Map<'a> {
    fn of(subject @ Subject { maze, style, .. }: Subject<'a>) -> Self {
        let level = GameLevel::new(maze, style);
        let tileset = Tileset::of(subject);
        let extent = level.extent();
        let properties = properties(maze, style, &level);

        let mut objects = Objects { level: &level, tile_size: tileset.tile_size, next_id: 1 };
        let exits = maze.marked_exits().iter().map(|&exit| ("exit", exit));
        let ends = maze.marked_entry().map(|entry| ("entry", entry)).into_iter().chain(exits);
        let endpoints = ends.map(|(role, cell)| objects.endpoint(role, cell)).collect();
        let items: Vec<_> = maze.items().iter().map(|item| objects.item(item)).collect();
        let next_object_id = objects.next_id;

        let solved = GameLevel::new(maze, &Style { solution: true, heatmap: false, ..style.clone() });
        let tiles = |level, number| Contents::Tiles(Box::new(TileGrid { level, number }));
        let mut layers = vec![
            Layer { name: "maze", is_visible: None, contents: tiles(level, number) },
            Layer {
                name: "solution",
                is_visible: Some(style.solution),
                contents: tiles(solved, number_if_path),
            },
            Layer { name: "endpoints", is_visible: None, contents: Contents::Objects(endpoints) },
        ];
        if !items.is_empty() {
            layers.push(Layer { name: "items", is_visible: None, contents: Contents::Objects(items) });
        }
        Self { extent, properties, tileset, layers, next_object_id }
    }

    fn next_layer_id(&self) -> usize {
        self.layers.len() + 1
    }
}

fn properties<'a>(maze: &AnyMaze, style: &'a Style, level: &GameLevel) -> Vec<Property<'a>> {
    let mut places = Vec::new();
    for (names, end) in
        [(["entry_x", "entry_y"], maze.marked_entry()), (["exit_x", "exit_y"], maze.marked_exit())]
    {
        let Some((x, y)) = end.map(|cell| level.centre(cell)) else { continue };
        places.extend(
            names.into_iter().zip([x, y]).map(|(name, place)| Property { name, value: Value::Int(place) }),
        );
    }
    let title = style.title.as_deref().map(|title| Property { name: "title", value: Value::String(title) });
    places.into_iter().chain(title).collect()
}

/// The number of `tile` in a layer. A blocked tile that is not in the tileset lies outside the maze, and is
/// left empty. Any other that is not there is drawn as floor.
fn number(tile: Tile) -> u8 {
    match TILES.iter().position(|&(known, _)| known == tile) {
        Some(at) => at as u8 + 1,
        None if tile.is_blocked() => EMPTY,
        None => number(Tile::Floor),
    }
}

fn number_if_path(tile: Tile) -> u8 {
    if tile == Tile::Path { number(tile) } else { EMPTY }
}

/// Makes the objects of one map, and numbers them.
struct Objects<'a> {
    level: &'a GameLevel,
    tile_size: usize,
    next_id: usize,
}

impl Objects<'_> {
    /// It covers its whole cell, so that a player can't slip past.
    fn endpoint(&mut self, role: &'static str, cell: Point) -> Object<'static> {
        Object { name: Some(role), class: Some(role), ..self.over(cell, cell) }
    }

    /// Its text is its name, which the editor shows, and also a property, which is what many engines hand to
    /// a game.
    fn item<'a>(&mut self, item: &'a Item) -> Object<'a> {
        let (columns, rows) = item.size.unwrap_or((1, 1));
        let last = Point { x: item.at.x + columns - 1, y: item.at.y + rows - 1 };
        let name = item.text.as_deref();
        let text = name.map(|text| Property { name: "text", value: Value::String(text) });
        Object { name, class: Some(&item.kind), properties: Vec::from_iter(text), ..self.over(item.at, last) }
    }

    /// An object that covers the cells from `first` at its top left to `last` at its bottom right.
    fn over(&mut self, first: Point, last: Point) -> Object<'static> {
        let (first_columns, first_rows) = self.level.room(first);
        let (last_columns, last_rows) = self.level.room(last);
        let columns = first_columns.start..last_columns.end;
        let rows = first_rows.start..last_rows.end;
        let bounds =
            [columns.start, rows.start, columns.len(), rows.len()].map(|tiles| tiles * self.tile_size);
        let id = self.next_id;
        self.next_id += 1;
        Object { id, name: None, class: None, bounds, properties: Vec::new() }
    }
}
