//! A Tiled map as JSON. Its tileset is embedded and its layers are plain arrays, as Phaser needs them.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::tileset::{TILES, TileType, Tileset};
use super::{Contents, Layer, Map, Object, Property};

pub(super) fn write(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = map.extent;
    let fields = json!({
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": width,
        "height": height,
        "tilewidth": map.tileset.tile_size,
        "tileheight": map.tileset.tile_size,
        "infinite": false,
        "nextlayerid": map.next_layer_id(),
        "nextobjectid": map.next_object_id,
        "properties": properties(&map.properties),
        "tilesets": [tileset(&map.tileset)],
    });
    write_with_array(&fields, "layers", out, |out| {
        for (layer, id) in map.layers.iter().zip(1..) {
            if id > 1 {
                writeln!(out, ",")?;
            }
            write_layer(layer, id, out)?;
        }
        Ok(())
    })?;
    writeln!(out)
}

/// Writes an object with these `fields`, and then an array that `fill` writes. A layer may have millions of
/// tiles, which would take gigabytes as values.
fn write_with_array(
    fields: &Json,
    name: &str,
    out: &mut dyn Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut unclosed = fields.to_string();
    unclosed.pop();
    writeln!(out, r#"{unclosed},"{name}":["#)?;
    fill(out)?;
    write!(out, "]}}")
}

fn write_layer(
    Layer { name, is_visible, contents }: &Layer,
    id: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let is_visible = is_visible.unwrap_or(true);
    match contents {
        Contents::Tiles(tiles) => {
            let (width, height) = tiles.level.extent();
            let mut fields = layer("tilelayer", id, name, is_visible);
            fields["width"] = width.into();
            fields["height"] = height.into();
            write_with_array(&fields, "data", out, |out| tiles.write_rows(out))
        }
        Contents::Objects(objects) => write!(out, "{}", object_layer(id, name, is_visible, objects)),
    }
}

/// The fields that every layer has.
fn layer(kind: &str, id: usize, name: &str, is_visible: bool) -> Json {
    json!({ "type": kind, "id": id, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": is_visible })
}

fn object_layer(id: usize, name: &str, is_visible: bool, objects: &[Object]) -> Json {
    let mut fields = layer("objectgroup", id, name, is_visible);
    fields["draworder"] = "topdown".into();
    fields["objects"] = objects.iter().map(object).collect();
    fields
}

fn tileset(tileset: &Tileset) -> Json {
    let (width, height) = tileset.pixels();
    json!({
        "firstgid": 1,
        "name": Tileset::NAME,
        "image": tileset.source,
        "imagewidth": width,
        "imageheight": height,
        "tilewidth": tileset.tile_size,
        "tileheight": tileset.tile_size,
        "tilecount": TILES.len(),
        "columns": TILES.len(),
        "margin": 0,
        "spacing": 0,
        "tiles": tileset.tiles().map(tile).collect::<Json>(),
    })
}

fn tile(TileType { id, class, properties: own, collision }: TileType) -> Json {
    let mut fields = json!({ "id": id, "type": class, "properties": properties(&own) });
    if let Some(shape) = collision {
        fields["objectgroup"] = object_layer(1, "", true, &[shape]);
    }
    fields
}

fn object(Object { id, name, class, bounds: [x, y, width, height], properties: own }: &Object) -> Json {
    let mut fields = json!({
        "id": id,
        "name": name.unwrap_or_default(),
        "type": class.unwrap_or_default(),
        "x": x,
        "y": y,
        "width": width,
        "height": height,
        "rotation": 0,
        "visible": true,
    });
    if !own.is_empty() {
        fields["properties"] = properties(own);
    }
    fields
}

fn properties(all: &[Property]) -> Json {
    all.iter()
        .map(|Property { name, value }| json!({ "name": name, "type": value.type_name(), "value": value }))
        .collect()
}
