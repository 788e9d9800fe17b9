//! The file format of glTF 2.0: JSON that lists nodes and meshes, and then the bytes of those meshes.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::Position;
use super::mesh::{Mesh, Vertex};
use crate::draw::Rgb;

// glTF takes these numbers from OpenGL.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// Things refer to each other by their places in these lists.
#[derive(Default)]
pub(super) struct Document {
    nodes: Vec<Node>,
    meshes: Vec<Value>,
    materials: Vec<Value>,
    accessors: Vec<Value>,
    views: Vec<Value>,
    bytes: Vec<u8>,
    /// Each name that a node has, with the last number that was put after it.
    names: HashMap<String, usize>,
}

#[derive(Default, Serialize)]
pub(super) struct Node {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translation: Option<Position>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<usize>,
    /// What an engine hands to the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Value>,
}

impl Document {
    /// Adds a node, and returns its index. If its name is taken, it gets a number from 2 after that.
    fn add_node(&mut self, node: Node) -> usize {
        let mut name = node.name.clone();
        while self.names.contains_key(&name) {
            let count = self.names.entry(node.name.clone()).or_default();
            *count += 1;
            name = format!("{}_{count}", node.name);
        }
        self.names.insert(name.clone(), 1);
        push(&mut self.nodes, Node { name, ..node })
    }

    /// Adds a node that only holds others, and returns its index.
    pub fn add_group(&mut self, name: &str) -> usize {
        self.add_node(Node { name: name.into(), ..Node::default() })
    }

    /// Adds a node to a group.
    pub fn add_child(&mut self, group: usize, node: Node) {
        let child = self.add_node(node);
        self.nodes[group].children.push(child);
    }

    /// Adds a matt material, unless there is one like it, and returns its index.
    pub fn add_material(&mut self, name: &str, Rgb(channels): Rgb) -> usize {
        let [red, green, blue] = channels.map(linear);
        let surface = json!({ "baseColorFactor": [red, green, blue, 1], "metallicFactor": 0 });
        let material = json!({ "name": name, "pbrMetallicRoughness": surface });
        let known = self.materials.iter().position(|known| *known == material);
        known.unwrap_or_else(|| push(&mut self.materials, material))
    }

    /// Adds a mesh that has triangles, and returns its index.
    pub fn add_mesh(&mut self, name: &str, mesh: &Mesh, material: usize) -> usize {
        let numbers = mesh.vertices.iter().flatten().map(|number| number.to_le_bytes());
        let vertices = self.add_view(numbers, ARRAY_BUFFER);
        self.views[vertices]["byteStride"] = size_of::<Vertex>().into();
        let [position, normal, texture] = [(0, "VEC3"), (3, "VEC3"), (6, "VEC2")]
            .map(|(first, shape)| self.add_accessor(vertices, first, mesh.vertices.len(), FLOAT, shape));
        let [least, greatest] = mesh.bounds();
        self.accessors[position]["min"] = least.into();
        self.accessors[position]["max"] = greatest.into();

        let indices =
            self.add_view(mesh.indices.iter().map(|index| index.to_le_bytes()), ELEMENT_ARRAY_BUFFER);
        let indices = self.add_accessor(indices, 0, mesh.indices.len(), UNSIGNED_INT, "SCALAR");
        let attributes = json!({ "POSITION": position, "NORMAL": normal, "TEXCOORD_0": texture });
        let primitive = json!({ "attributes": attributes, "indices": indices, "material": material });
        push(&mut self.meshes, json!({ "name": name, "primitives": [primitive] }))
    }

    fn add_view(&mut self, numbers: impl Iterator<Item = [u8; 4]>, target: u32) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(numbers.flatten());
        let len = self.bytes.len() - start;
        push(
            &mut self.views,
            json!({ "buffer": 0, "byteOffset": start, "byteLength": len, "target": target }),
        )
    }

    /// Says how to read `count` values from a view. The first starts after so many numbers.
    fn add_accessor(&mut self, view: usize, first: usize, count: usize, number: u32, shape: &str) -> usize {
        let accessor = json!({
            "bufferView": view,
            "byteOffset": first * size_of::<f32>(),
            "componentType": number,
            "count": count,
            "type": shape,
        });
        push(&mut self.accessors, accessor)
    }

    /// Writes the file, with one scene that holds the nodes `roots`.
    pub fn write(self, scene: &str, roots: &[usize], out: &mut dyn Write) -> io::Result<()> {
        /// The bytes of the file's header, and of those of its two chunks.
        const HEADERS: usize = 12 + 8 + 8;

        let contents = json!({
            "asset": { "version": "2.0", "generator": "mazehost" },
            "scene": 0,
            "scenes": [{ "name": scene, "nodes": roots }],
            "nodes": self.nodes,
            "meshes": self.meshes,
            "materials": self.materials,
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{ "byteLength": self.bytes.len() }],
        });
        let mut text = contents.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let whole_len = u32::try_from(HEADERS + text.len() + self.bytes.len())
            .map_err(|_| io::Error::other("a .glb can't be larger than 4 GiB; take some items out"))?;
        out.write_all(b"glTF")?;
        out.write_all(&2_u32.to_le_bytes())?;
        out.write_all(&whole_len.to_le_bytes())?;
        for (kind, chunk) in [(b"JSON", text), (b"BIN\0", self.bytes)] {
            out.write_all(&(chunk.len() as u32).to_le_bytes())?;
            out.write_all(kind)?;
            out.write_all(&chunk)?;
        }
        Ok(())
    }
}

/// Adds `item` to `list`, and returns its index.
fn push<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}

/// The light of one channel of an sRGB colour, from 0 to 1, to four decimals.
fn linear(channel: u8) -> f64 {
    let share = f64::from(channel) / 255.0;
    let light = if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) };
    (light * 1e4).round() / 1e4
}
