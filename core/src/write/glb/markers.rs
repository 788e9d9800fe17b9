//! A node for each endpoint and each item. It stands on the ground, where a game would put its own thing.

use std::collections::HashMap;
use std::f64::consts::TAU;

use serde_json::json;

use super::document::{Document, Node};
use super::mesh::Mesh;
use super::sizes::RAMP_RISE;
use super::stairs::Stairwell;
use super::{Floor, Position, metres};
use crate::draw::{Emblem, Rgb, Theme};
use crate::maze::{AnyMaze, Item, Point};

/// A stand-in that shows where a node is: two pyramids, base to base. Its lengths are in metres.
#[derive(Clone, Copy)]
struct Token {
    corners: u32,
    radius: f64,
    height: f64,
}

/// The entry is a disc and an exit a diamond, as in a picture. Both are flat enough to walk over.
const DISC: Token = Token { corners: 24, radius: 0.7, height: 0.06 };
const DIAMOND: Token = Token { corners: 4, radius: 0.9, height: 0.06 };
const GEM: Token = Token { corners: 4, radius: 0.35, height: 1.0 };

impl Token {
    fn mesh(self) -> Mesh {
        let corner = |number: u32| {
            let (sin, cos) = (TAU * f64::from(number % self.corners) / f64::from(self.corners)).sin_cos();
            [self.radius * sin, self.height / 2.0, self.radius * cos]
        };
        let faces = |at| {
            [[corner(at), corner(at + 1), [0.0, self.height, 0.0]], [corner(at + 1), corner(at), [0.0; 3]]]
        };
        Mesh::of((0..self.corners).flat_map(faces))
    }

    /// Adds it to `document`, and returns the index of its mesh.
    fn add(self, name: &str, colour: Rgb, document: &mut Document) -> usize {
        let material = document.add_material(name, colour);
        document.add_mesh(name, &self.mesh(), material)
    }
}

/// Adds the nodes `endpoints` and `items` to `document`, and returns the indexes of those that it needs.
pub(super) fn add(maze: &AnyMaze, floors: &[Floor], theme: &Theme, document: &mut Document) -> Vec<usize> {
    let mut groups = vec![add_endpoints(maze, floors, theme, document)];
    if !maze.items().is_empty() {
        groups.push(add_items(maze, floors, theme, document));
    }
    groups
}

fn add_endpoints(maze: &AnyMaze, floors: &[Floor], theme: &Theme, document: &mut Document) -> usize {
    let disc = DISC.add("entry", theme.entry, document);
    let diamond = DIAMOND.add("exit", theme.exit, document);
    // The exit that the solution reaches comes first, and so has no number in its name.
    let nearest = maze.exit();
    let mut exits = maze.marked_exits().to_vec();
    exits.sort_by_key(|&exit| exit != nearest);
    let entry = maze.marked_entry().map(|entry| ("entry", entry, disc));
    let ends = entry.into_iter().chain(exits.into_iter().map(|exit| ("exit", exit, diamond)));
    let group = document.add_group("endpoints");
    for (role, cell, mesh) in ends {
        document.add_child(
            group,
            Node {
                name: role.into(),
                mesh: Some(mesh),
                translation: Some(standing_place(maze, floors, cell)),
                extras: Some(json!({ "kind": role, "at": cell })),
                ..Node::default()
            },
        );
    }
    group
}

fn add_items(maze: &AnyMaze, floors: &[Floor], theme: &Theme, document: &mut Document) -> usize {
    let mut colours = HashMap::new();
    for (cell, emblems) in Emblem::by_cell(maze) {
        colours.extend(emblems.into_iter().map(|emblem| ((cell, emblem.text.clone()), emblem.colour(theme))));
    }
    let mut gems = HashMap::new();
    let group = document.add_group("items");
    for item in maze.items() {
        let mut node = item_node(maze, floors, item);
        // An item with a size is an area, and nothing stands in it.
        if item.size.is_none() {
            let colour = colours.get(&(item.at, item.words().trim().into())).copied().unwrap_or(theme.head);
            node.mesh = Some(
                *gems.entry(colour).or_insert_with(|| GEM.add(&format!("item {colour}"), colour, document)),
            );
        }
        document.add_child(group, node);
    }
    group
}

fn item_node(maze: &AnyMaze, floors: &[Floor], item: &Item) -> Node {
    // Engines drop or replace most other characters, and so would change the name that a game looks for.
    let words = [item.kind.as_str(), item.words()]
        .into_iter()
        .flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name = if words.is_empty() { "item".into() } else { words.join("_") };
    let mut extras = json!(item);
    let mut place = standing_place(maze, floors, item.at);
    if let Some((columns, rows)) = item.size.filter(|_| maze.tiling().floor_plan().has_compass()) {
        let floor = &floors[maze.tiling().floor_of(item.at)];
        let cell = floor.footprint.measures.cell;
        let [width, depth] = [columns, rows].map(|cells| cells as f64 * cell);
        let middle = floor.footprint.beside(item.at, ((width - cell) / 2.0, (cell - depth) / 2.0));
        place = floor.position(floor.footprint.millimetres(middle), 0.0);
        extras["metres"] = json!([metres(width), metres(depth)]);
    }
    Node { name, translation: Some(place), extras: Some(extras), ..Node::default() }
}

/// The middle of `cell`, on top of its bridge or beside its stairs if it has those.
fn standing_place(maze: &AnyMaze, floors: &[Floor], cell: Point) -> Position {
    let floor = &floors[maze.tiling().floor_of(cell)];
    let footprint = &floor.footprint;
    let offset = Stairwell::at(footprint, cell).map_or((0.0, 0.0), |_| Stairwell::ASIDE);
    let height = footprint.layout.crossing(cell).map_or(0.0, |_| RAMP_RISE);
    floor.position(footprint.millimetres(footprint.beside(cell, offset)), height)
}
