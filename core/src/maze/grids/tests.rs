//! What holds on every grid.

use super::{Dimensions, Edge, GridKind, Tiling, Xy};
use crate::key;

fn samples() -> impl Iterator<Item = Tiling> {
    let sizes = [(2, 1), (2, 3), (3, 2), (5, 4), (6, 13), (7, 6)];
    GridKind::ALL.iter().flat_map(move |&kind| {
        sizes.map(|(width, height)| Tiling::of(kind, Dimensions { width, height, rings: height, floors: 2 }))
    })
}

fn are_close(a: Xy, b: Xy) -> bool {
    (a.0 - b.0).hypot(a.1 - b.1) < 1e-9
}

#[test]
fn neighbours_share_an_edge_in_opposite_slots() {
    for (tiling, cell) in samples().flat_map(|tiling| tiling.cells().map(move |cell| (tiling, cell))) {
        let edges: Vec<_> = tiling.edges(cell).collect();
        for (at, edge) in edges.iter().enumerate() {
            assert!(edges[..at].iter().all(|other| other.side != edge.side), "{tiling} {cell}");
            let Some(neighbour) = edge.neighbour else { continue };
            let back = tiling.edges(neighbour).find(|back| back.side == edge.side.opposite()).unwrap();
            assert_eq!(back.neighbour, Some(cell), "{tiling}");
            assert!(are_close(edge.from, back.to) && are_close(edge.to, back.from), "{tiling} {cell}");
        }
    }
}

#[test]
fn the_few_cells_that_stand_for_all_have_the_links_of_each() {
    for tiling in samples() {
        let Some(links) = tiling.links(&[]) else { continue };
        for cell in tiling.cells() {
            let shape = links.shapes()[cell.index(tiling.size())];
            assert_eq!(links.offsets()[shape as usize], tiling.offsets_around(cell), "{tiling} {cell}");
        }
    }
}

#[test]
fn cells_lie_inside_the_extent_and_go_clockwise_round_their_centres() {
    for tiling in samples() {
        let (width, height) = tiling.extent();
        assert_eq!(tiling.cells().count(), tiling.cell_count());
        for cell in tiling.cells() {
            let (x, y) = tiling.centre(cell);
            for Edge { from, to, .. } in tiling.edges(cell) {
                assert!((-1e-9..width + 1e-9).contains(&from.0) && (-1e-9..height + 1e-9).contains(&from.1));
                assert!((from.0 - x) * (to.1 - y) > (from.1 - y) * (to.0 - x), "{tiling} {cell}");
            }
        }
    }
}

#[test]
fn each_place_is_found_in_its_cell() {
    for (tiling, cell) in samples().flat_map(|tiling| tiling.cells().map(move |cell| (tiling, cell))) {
        let (x, y) = tiling.centre(cell);
        for Edge { from, .. } in tiling.edges(cell) {
            let inside = (from.0 + (x - from.0) * 0.1, from.1 + (y - from.1) * 0.1);
            assert_eq!(
                tiling.cells_near(inside).filter(|&near| tiling.holds(near, inside)).collect::<Vec<_>>(),
                [cell],
                "{tiling}"
            );
        }
    }
}

#[test]
fn a_tiling_is_made_again_from_its_dimensions() {
    for tiling in samples() {
        assert_eq!(Tiling::of(tiling.kind(), tiling.dimensions()), tiling);
        assert_eq!(tiling.checked(), Ok(tiling));
        assert!(tiling.corners().iter().all(|&corner| tiling.has(corner)), "{tiling}");
    }
}

#[test]
fn each_grid_is_stored_by_its_name_and_takes_only_known_settings() {
    for &kind in GridKind::ALL {
        assert_eq!(serde_json::to_value(kind).unwrap(), kind.name());
        assert_eq!(kind.name().parse(), Ok(kind));
        assert!(kind.definition().settings().iter().all(|setting| key::ALL.contains(setting)), "{kind}");
    }
}
