//! Binary STL: the walls on a base, as one closed solid in millimetres.

use std::io::{self, Write};

use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use super::footprint::{Corner, Footprint, Island, without};
use super::subject::Subject;

/// A corner of the footprint, at some height.
type Vertex = (Corner, f64);
/// A triangle, whose vertices run anticlockwise when it is seen from outside.
type Facet = [Vertex; 3];

pub(super) fn write(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let footprint = Footprint::binary(subject);
    let walls = footprint.walls();
    let base = footprint.base();
    let floor = footprint.measures.base;
    let top = footprint.measures.base + footprint.measures.height;
    let underside = flat(&base, 0.0).map(|[a, b, c]| [c, b, a]);
    let facets: Vec<_> = underside
        .chain(sides(&base, 0.0, floor))
        .chain(flat(&without(&base, &walls), floor))
        .chain(sides(&walls, floor, top))
        .chain(flat(&walls, top))
        .collect();

    // A header that began with "solid" would pass for the text format.
    write!(out, "{:\0<80}", "mazehost maze, in millimetres")?;
    out.write_all(&(facets.len() as u32).to_le_bytes())?;
    facets.into_iter().try_for_each(|facet| {
        let places = facet.map(|(corner, z)| {
            let (x, y) = footprint.millimetres(corner);
            [x, y, z]
        });
        let numbers = normal(places).into_iter().chain(places.into_iter().flatten());
        // A record is twelve `f32`s, and two bytes that stay zero.
        let mut record = [0; 50];
        for (bytes, number) in record.as_chunks_mut().0.iter_mut().zip(numbers) {
            *bytes = (number as f32).to_le_bytes();
        }
        out.write_all(&record)
    })
}

/// The facets that cover `islands` at height `z`, facing up.
fn flat(islands: &[Island], z: f64) -> impl Iterator<Item = Facet> {
    islands.iter().flat_map(move |island| {
        let mesh = island.uncheck_triangulate().into_triangulation::<usize>();
        let triangles = mesh.indices.as_chunks().0.iter();
        triangles.map(|triangle: &[_; 3]| triangle.map(|at| (mesh.points[at], z))).collect::<Vec<_>>()
    })
}

/// The upright faces round `islands`.
fn sides(islands: &[Island], low: f64, high: f64) -> impl Iterator<Item = Facet> {
    let edges =
        islands.iter().flatten().flat_map(|contour| contour.iter().zip(contour.iter().cycle().skip(1)));
    edges.flat_map(move |(&a, &b)| [[(a, low), (b, low), (b, high)], [(a, low), (b, high), (a, high)]])
}

/// The unit vector that points out of a facet.
fn normal([a, b, c]: [[f64; 3]; 3]) -> [f64; 3] {
    let [one, other] = [b, c].map(|to| [0, 1, 2].map(|axis| to[axis] - a[axis]));
    let cross = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| one[i] * other[j] - one[j] * other[i]);
    let length = cross[0].hypot(cross[1]).hypot(cross[2]);
    cross.map(|part| part / length)
}
