//! Lays an outline on a grid, and finds the grid that suits it.

use std::collections::BTreeSet;

use mazehost_plugin_api::harness::Board;

use super::shape::Shape;
use super::{Outline, Role};
use crate::key;
use crate::mask::bridges::join_islands;
use crate::mask::regions::Regions;
use crate::maze::{Dimensions, GridKind, Point, Silhouette, Tiling, Xy, distance};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};

/// An island of fewer cells is a speck, and gets no bridge.
const SMALLEST_ISLAND: usize = 3;
/// No size past this is tried.
const LONGEST_SIDE: usize = 1 << 15;

/// The cells inside an outline.
pub(crate) struct OutlineCells {
    pub board: Board,
    /// Those that only tie one letter to the next.
    pub ties: BTreeSet<usize>,
}

impl Shape {
    /// Its scale when it is as large as fits: how many corridors one of the shape's own units takes.
    pub(super) fn scale_in(&self, tiling: Tiling) -> f64 {
        let (width, height) = tiling.extent();
        match tiling.masks().silhouette {
            Silhouette::Rectangle => (width / self.size.0).min(height / self.size.1),
            Silhouette::Disc => width / self.diameter(),
        }
    }

    /// The smallest grid of this kind in which it has `scale`.
    pub(super) fn grid_for(&self, kind: GridKind, scale: f64) -> Tiling {
        // The fewest columns, rows or rings whose `extent` holds a `length` of the shape.
        let fewest = |length: f64, extent: &dyn Fn(usize) -> f64| {
            (2..LONGEST_SIDE).find(|&count| extent(count) >= length * scale - 1e-6).unwrap_or(LONGEST_SIDE)
        };
        let grid = |width, height| Tiling::of(kind, Dimensions::of_size(width, height));
        match kind.definition().masks().silhouette {
            Silhouette::Rectangle => {
                // An odd width has a middle column, in which a tip can lie.
                let width = fewest(self.size.0, &|width| grid(width, 2).extent().0) | 1;
                let height = fewest(self.size.1, &|height| grid(2, height).extent().1);
                grid(width, height)
            }
            Silhouette::Disc => {
                let rings = fewest(self.diameter(), &|rings| grid(rings, rings).extent().0);
                grid(rings, rings)
            }
        }
    }

    /// The indexes of the cells that its ties run through.
    fn cells_of_ties(&self, tiling: Tiling, scale: f64) -> BTreeSet<usize> {
        let size = tiling.size();
        let (width, height) = tiling.extent();
        let mut cells = BTreeSet::new();
        let mut cell = Point { x: 0, y: 0 };
        for tie in self.ties() {
            for (number, (right, down)) in tie.enumerate() {
                let corner = (width / 2.0 + right * scale, height / 2.0 + down * scale);
                for next in walk(tiling, cell, corner) {
                    // The way to its first corner is no part of it.
                    cells.extend((number > 0).then(|| next.index(size)));
                    cell = next;
                }
            }
        }
        cells
    }
}

/// The cells from `start` to the one that is nearest to `goal`.
fn walk(tiling: Tiling, start: Point, goal: Xy) -> impl Iterator<Item = Point> {
    // It is rounded, as the centres on a circle come from sines, whose last digits differ between systems.
    let way_left = move |cell: Point| (distance(tiling.centre(cell), goal) * 1024.0) as u64;
    std::iter::successors(Some(start), move |&cell| {
        let neighbours = tiling.around(cell).filter_map(|(_, next)| next);
        neighbours.min_by_key(|&next| way_left(next)).filter(|&next| way_left(next) < way_left(cell))
    })
}

impl Outline {
    /// A grid of this kind in which it makes a good puzzle, and that has the `width` or `height` given.
    pub(crate) fn suitable_grid(
        &self,
        kind: GridKind,
        width: Option<usize>,
        height: Option<usize>,
    ) -> Option<Tiling> {
        let shape = self.shape(Role::Outline, &mut Vec::new()).ok()?;
        let scale = if width.or(height).is_some() && kind.takes(key::WIDTH) {
            let [width, height] = [width, height].map(|side| side.unwrap_or(LONGEST_SIDE).max(1));
            shape.scale_in(Tiling::of(kind, Dimensions::of_size(width, height)))
        } else {
            shape.usual_scale * kind.definition().masks().outline_coarseness
        };
        Some(shape.grid_for(kind, scale))
    }

    /// The grid that it fills at the size that it has in `tiling`, or the smallest that shows it.
    #[cfg(feature = "formats")]
    pub(crate) fn snug_grid(&self, tiling: Tiling) -> Option<Tiling> {
        let shape = self.shape(Role::Outline, &mut Vec::new()).ok()?;
        let clear = shape.clear_scale * tiling.masks().outline_coarseness;
        Some(shape.grid_for(tiling.kind(), shape.scale_in(tiling).max(clear)))
    }

    /// The cells inside it, in one piece.
    pub(crate) fn cells(&self, tiling: Tiling, notices: &mut Vec<Notice>) -> Result<OutlineCells, Problem> {
        let kind = tiling.kind();
        if !tiling.stairs().is_empty() {
            return Err(Problem::conflict("it needs a flat grid, and this one has floors")
                .remedy("choose another grid")
                .remedy(Remedy::Unset(key::OUTLINE)));
        }
        let shape = self.shape(Role::Outline, notices)?;
        let scale = shape.scale_in(tiling);
        let least = shape.least_scale * tiling.masks().outline_coarseness;
        let clear = shape.clear_scale * tiling.masks().outline_coarseness;
        let too_small = |scale| {
            Problem::bad_value(format!("this grid ({tiling}) is too small to show the shape"))
                .remedy(shape.grid_for(kind, scale).advise_size())
        };
        if scale < least - 1e-6 {
            return Err(too_small(clear));
        }
        if scale < clear - 1e-6 {
            let message = format!("the outline may be hard to read on so few cells ({tiling})");
            let advice = shape.grid_for(kind, clear).advise_size();
            notices.push(Notice::new(NoticeKind::Unusual, message).remedy(advice));
        }
        let size = tiling.size();
        let (width, height) = tiling.extent();
        let is_covered = |cell: Point| {
            let (x, y) = tiling.centre(cell);
            shape.covers(((x - width / 2.0) / scale, (y - height / 2.0) / scale))
        };
        let fewest_neighbours = tiling.masks().fewest_neighbours_in_outline;
        // Such a cell would stick out of the edge like the tooth of a saw.
        let is_tooth = |cell| {
            let covered_neighbours =
                || tiling.around(cell).filter(|(_, next)| next.is_some_and(is_covered)).count();
            fewest_neighbours > 0 && covered_neighbours() < fewest_neighbours
        };
        let flat = tiling.floor_plan();
        let is_inside = |cell| is_covered(cell) && !is_tooth(cell);
        let mut ties = shape.cells_of_ties(flat, scale);
        ties.retain(|&index| !is_inside(Point::at(size, index)));
        let covered = Board::from_fn(size, |x, y| {
            let cell = Point { x, y };
            tiling.has(cell) && (is_inside(cell) || ties.contains(&cell.index(size)))
        });
        let islands = without_specks(&covered.with_links(flat.links(&[])));
        if islands.cell_count() == 0 {
            return Err(too_small(2.0 * scale));
        }
        // Only a file gets a notice of its bridges. Nobody is surprised that letters need joining.
        let mut discarded = Vec::new();
        let notices = if self.file().is_some() { notices } else { &mut discarded };
        Ok(OutlineCells { board: join_islands(flat, islands, shape.bridging, "outline", notices), ties })
    }
}

fn without_specks(board: &Board) -> Board {
    let regions = Regions::of(board);
    let mut sizes = vec![0; board.runs().len()];
    for (run, island) in regions.runs() {
        sizes[island] += run.len();
    }
    let kept = regions.runs().filter(|&(_, island)| sizes[island] >= SMALLEST_ISLAND);
    Board::from_runs(board.size(), kept.map(|(run, _)| run)).with_links(board.links().cloned())
}
