//! The triangles of solids that stand on a footprint.

use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use super::footprint::{Corner, Island};

/// A corner of the footprint, at some height in millimetres.
pub(super) type Vertex = (Corner, f64);
/// A triangle, whose vertices run anticlockwise when it is seen from outside.
pub(super) type Facet = [Vertex; 3];

/// The facets that cover `islands` at height `z`, facing up.
pub(super) fn top(islands: &[Island], z: f64) -> impl Iterator<Item = Facet> {
    islands.iter().flat_map(move |island| {
        let mesh = island.uncheck_triangulate().into_triangulation::<usize>();
        let triangles = mesh.indices.as_chunks().0.iter();
        triangles.map(|triangle: &[_; 3]| triangle.map(|at| (mesh.points[at], z))).collect::<Vec<_>>()
    })
}

/// The same, facing down.
pub(super) fn underside(islands: &[Island], z: f64) -> impl Iterator<Item = Facet> {
    top(islands, z).map(|[a, b, c]| [c, b, a])
}

/// The upright faces round `islands`.
pub(super) fn sides(islands: &[Island], low: f64, high: f64) -> impl Iterator<Item = Facet> {
    let edges =
        islands.iter().flatten().flat_map(|contour| contour.iter().zip(contour.iter().cycle().skip(1)));
    edges.flat_map(move |(&a, &b)| [[(a, low), (b, low), (b, high)], [(a, low), (b, high), (a, high)]])
}

/// The closed solids that have the shape of `islands` from one height to another.
pub(super) fn prism(islands: &[Island], low: f64, high: f64) -> Vec<Facet> {
    underside(islands, low).chain(sides(islands, low, high)).chain(top(islands, high)).collect()
}

/// The unit vector that points out of a triangle.
pub(super) fn normal([a, b, c]: [[f64; 3]; 3]) -> [f64; 3] {
    let [one, other] = [b, c].map(|to| [0, 1, 2].map(|axis| to[axis] - a[axis]));
    let cross = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| one[i] * other[j] - one[j] * other[i]);
    let length = cross[0].hypot(cross[1]).hypot(cross[2]);
    cross.map(|part| part / length)
}
