//! Triangles, as the vertices and the indices that a game draws.

use std::collections::HashMap;

use super::Position;
use crate::write::facets::normal;

/// A position, a normal, and then the two coordinates of a texture.
pub(super) type Vertex = [f32; 8];

/// Its faces are flat, so two of them share a vertex only if they face the same way.
#[derive(Default)]
pub(super) struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// The corners of each triangle run anticlockwise when it is seen from outside.
    pub fn of(triangles: impl IntoIterator<Item = [Position; 3]>) -> Self {
        let mut mesh = Self::default();
        let mut known = HashMap::new();
        for triangle in triangles {
            let normal = normal(triangle);
            for vertex in triangle.map(|position| vertex(position, normal)) {
                let index = *known.entry(vertex.map(f32::to_bits)).or_insert_with(|| {
                    mesh.vertices.push(vertex);
                    mesh.vertices.len() as u32 - 1
                });
                mesh.indices.push(index);
            }
        }
        mesh
    }

    /// The least and the greatest of each coordinate of its positions.
    pub fn bounds(&self) -> [[f32; 3]; 2] {
        let coordinates = |axis: usize| self.vertices.iter().map(move |vertex| vertex[axis]);
        [f32::min, f32::max].map(|pick| [0, 1, 2].map(|axis| coordinates(axis).reduce(pick).unwrap_or(0.0)))
    }
}

/// A texture repeats each metre. It lies on a floor as on a map, and stands upright on a wall.
fn vertex([x, y, z]: Position, [east, up, south]: [f64; 3]) -> Vertex {
    let [across, down] = if up.abs() > 0.5 { [x, z] } else { [x * south - z * east, -y] };
    // Rounding drops the last bits of a sine, which differ between systems.
    // Adding zero turns a negative zero into the usual one, which has other bits.
    [x, y, z, east, up, south, across, down].map(|number| ((number * 1e6).round() / 1e6) as f32 + 0.0)
}
