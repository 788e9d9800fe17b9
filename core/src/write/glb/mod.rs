//! A 3D level that a player can walk through, as binary glTF: in metres, with `y` up.

mod bridge;
mod document;
mod markers;
mod mesh;
mod sizes;
mod stairs;

use std::io::{self, Write};

use self::document::{Document, Node};
use self::mesh::Mesh;
use self::sizes::STOREY;
use super::facets::{Facet, prism};
use super::footprint::{Footprint, Layout, Radix, Rim, difference};
use super::subject::Subject;
use crate::draw::{Rgb, Style};
use crate::maze::{AnyMaze, Point, Side, Xy};

/// A place in the level, in metres: to the east, upwards and to the south.
type Position = [f64; 3];

/// How far the top of a solid cell stands above its walls, in millimetres. It has a colour of its own.
const CAP: f64 = 50.0;

pub(super) fn write(Subject { maze, style, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    let floors = Floor::all_of(maze, &style.doors_of(maze));
    let mut document = Document::default();
    let mut roots: Vec<_> = floors.iter().map(|floor| floor.build(style, &mut document)).collect();
    roots.extend(markers::add(maze, &floors, &style.theme, &mut document));
    document.write(style.title.as_deref().unwrap_or("maze"), &roots, out)
}

/// The width, the depth and the height of the level above its ground, and then the width of its narrowest
/// corridor, all in metres.
#[cfg(feature = "files")]
pub(super) fn dimensions(maze: &AnyMaze) -> ([f64; 3], f64) {
    let ground_floor = Floor::new(maze, 0, &[]).footprint;
    let (width, depth) = ground_floor.base_size();
    let height = (maze.tiling().floor_count() - 1) as f64 * STOREY + ground_floor.measures.height;
    ([width, depth, height].map(metres), metres(ground_floor.measures.corridor()))
}

/// It is rounded to a micrometre, as the last bits of a sine differ between systems.
fn metres(millimetres: f64) -> f64 {
    (millimetres * 1e3).round() / 1e6
}

/// One floor of the level. Most mazes have no other.
struct Floor<'a> {
    footprint: Footprint<'a>,
    number: usize,
    /// Where the top left corner of its grid lies in the footprint, in millimetres.
    origin: Xy,
}

impl<'a> Floor<'a> {
    fn all_of(maze: &'a AnyMaze, doors: &[(Point, Side)]) -> Vec<Self> {
        (0..maze.tiling().floor_count()).map(|number| Self::new(maze, number, doors)).collect()
    }

    fn new(maze: &'a AnyMaze, number: usize, doors: &[(Point, Side)]) -> Self {
        let tiling = maze.tiling();
        let measures = sizes::measures(tiling);
        // A tile map has no outer wall of its own, and a player would walk off its edge.
        let rim = if maze.is_tile_map() { Rim::Closed } else { Rim::WithDoors(doors.into()) };
        let layout = Layout::new(maze, number, rim);
        let footprint = Footprint::new(layout, measures, Radix::Binary);
        // A footprint has the floors side by side, as a picture does, and the level has them in a stack.
        let left_of = |floor: usize| tiling.centre(Point { x: floor * tiling.floor_size().width, y: 0 }).0;
        let left = (left_of(number) - left_of(0)) * measures.cell + measures.margin();
        let top = tiling.extent().1 * measures.cell + measures.margin();
        Self { footprint, number, origin: (left, top) }
    }

    /// Where a place in the footprint lies, at a height above this floor. All three are in millimetres.
    fn position(&self, (x, y): Xy, height: f64) -> Position {
        [x - self.origin.0, self.number as f64 * STOREY + height, self.origin.1 - y].map(metres)
    }

    /// Adds a node for the floor to `document`, with one in it for each kind of part, and returns its index.
    fn build(&self, style: &Style, document: &mut Document) -> usize {
        let group = document.add_group(&format!("floor_{}", self.number));
        for (part, colour, facets) in self.parts(style).into_iter().filter(|(.., facets)| !facets.is_empty())
        {
            let place = |(corner, height)| self.position(self.footprint.millimetres(corner), height);
            let mesh = Mesh::of(facets.into_iter().map(|facet| facet.map(place)));
            let material = document.add_material(part, colour);
            let name = format!("{part}_{}", self.number);
            let mesh = Some(document.add_mesh(&name, &mesh, material));
            document.add_child(group, Node { name, mesh, ..Node::default() });
        }
        group
    }

    /// The name, the colour and the facets of each kind of part.
    fn parts(&self, Style { theme, .. }: &Style) -> [(&'static str, Rgb, Vec<Facet>); 5] {
        let footprint = &self.footprint;
        let measures = footprint.measures;
        let mut holes = Vec::new();
        let mut bridges = Vec::new();
        let mut flights = Vec::new();
        let mut ground = Vec::new();
        for cell in footprint.layout.cells() {
            if let Some(crossing) = bridge::Crossing::at(footprint, cell) {
                holes.push(crossing.trench());
                ground.extend(crossing.underpass());
                bridges.extend(crossing.bridge());
            }
            if let Some(stairwell) = stairs::Stairwell::at(footprint, cell) {
                holes.extend(stairwell.hole());
                flights.extend(stairwell.facets());
            }
        }
        ground.extend(prism(&difference(&footprint.base(), &holes), -measures.base, 0.0));
        // The solid cells of a tile map are its walls, and the floor above hides those of any but the top one.
        let maze = footprint.layout.maze;
        let shows_mask = !maze.is_tile_map() && self.number + 1 == maze.tiling().floor_count();
        let mask = if shows_mask { footprint.solid_cores() } else { Vec::new() };
        [
            ("ground", theme.background, ground),
            ("walls", theme.wall, prism(&footprint.walls(), 0.0, measures.height)),
            ("mask", theme.mask, prism(&mask, measures.height, measures.height + CAP)),
            ("bridges", theme.search, bridges),
            ("stairs", theme.search, flights),
        ]
    }
}
