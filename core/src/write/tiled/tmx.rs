//! A Tiled map as XML.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::tileset::{TILES, Tileset};
use super::{Contents, Layer, Map, Object, Property, TileGrid, Value};

pub(super) fn write(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = map.extent;
    let tile_size = tile_size(&map.tileset);
    let next_layer = map.next_layer_id();
    let next_object = map.next_object_id;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" {tile_size} infinite="0" nextlayerid="{next_layer}" nextobjectid="{next_object}">"#
    )?;
    writeln!(out, " <properties>")?;
    for each in &map.properties {
        writeln!(out, "  {}", property(each))?;
    }
    writeln!(out, " </properties>")?;
    write_tileset(&map.tileset, out)?;
    for (layer, id) in map.layers.iter().zip(1..) {
        write_layer(layer, id, out)?;
    }
    writeln!(out, "</map>")
}

/// The attributes that give the size of a tile.
fn tile_size(Tileset { tile_size, .. }: &Tileset) -> String {
    format!(r#"tilewidth="{tile_size}" tileheight="{tile_size}""#)
}

fn write_tileset(tileset: &Tileset, out: &mut dyn Write) -> io::Result<()> {
    let name = Tileset::NAME;
    let count = TILES.len();
    let tile_size = tile_size(tileset);
    let (width, height) = tileset.pixels();
    writeln!(
        out,
        r#" <tileset firstgid="1" name="{name}" {tile_size} tilecount="{count}" columns="{count}">"#
    )?;
    writeln!(out, r#"  <image source="{}" width="{width}" height="{height}"/>"#, escape(&tileset.source))?;
    for tile in tileset.tiles() {
        write!(out, r#"  <tile id="{}" type="{}">{}"#, tile.id, tile.class, properties(&tile.properties))?;
        if let Some(shape) = &tile.collision {
            write!(out, r#"<objectgroup draworder="index">{}</objectgroup>"#, object(shape))?;
        }
        writeln!(out, "</tile>")?;
    }
    writeln!(out, " </tileset>")
}

fn write_layer(
    Layer { name, is_visible, contents }: &Layer,
    id: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let visible = attribute("visible", is_visible.map(|is_visible| if is_visible { "1" } else { "0" }));
    let attributes = format!(r#"id="{id}" name="{name}"{visible}"#);
    match contents {
        Contents::Tiles(tiles) => write_tiles(&attributes, tiles, out),
        Contents::Objects(objects) => {
            writeln!(out, " <objectgroup {attributes}>")?;
            for each in objects {
                writeln!(out, "  {}", object(each))?;
            }
            writeln!(out, " </objectgroup>")
        }
    }
}

fn write_tiles(attributes: &str, tiles: &TileGrid, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = tiles.level.extent();
    writeln!(out, r#" <layer {attributes} width="{width}" height="{height}">"#)?;
    writeln!(out, r#"  <data encoding="csv">"#)?;
    tiles.write_rows(out)?;
    writeln!(out, "</data>\n </layer>")
}

fn object(Object { id, name, class, bounds: [x, y, width, height], properties: own }: &Object) -> String {
    let name = attribute("name", *name);
    let class = attribute("type", *class);
    let start =
        format!(r#"<object id="{id}"{name}{class} x="{x}" y="{y}" width="{width}" height="{height}""#);
    if own.is_empty() { format!("{start}/>") } else { format!("{start}>{}</object>", properties(own)) }
}

fn properties(all: &[Property]) -> String {
    format!("<properties>{}</properties>", all.iter().map(property).collect::<String>())
}

fn property(&Property { name, value }: &Property) -> String {
    // A property with no type is a string.
    let (type_name, text) = match value {
        Value::Int(number) => (Some(value.type_name()), number.to_string()),
        Value::Bool(is_true) => (Some(value.type_name()), is_true.to_string()),
        Value::String(text) => (None, text.into()),
    };
    format!(r#"<property name="{name}"{} value="{}"/>"#, attribute("type", type_name), escape(text))
}

/// An attribute with a space before it, or nothing if it has no value.
fn attribute(name: &str, value: Option<&str>) -> String {
    value.map(|value| format!(r#" {name}="{}""#, escape(value))).unwrap_or_default()
}
