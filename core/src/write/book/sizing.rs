//! The size at which a puzzle suits its level and fills its room on the page. A room is in points.

use crate::draw::picture::Metrics;
use crate::generate::MazeSpec;
use crate::key;
use crate::maze::{Silhouette, Tiling, Xy};

/// The share of its page that a usual outline covers.
const COVERED_BY_AN_OUTLINE: f64 = 0.45;
pub(super) const POINTS_AN_INCH: f64 = 72.0;
pub(super) const POINTS_A_MM: f64 = POINTS_AN_INCH / 25.4;
/// The least distance from one wall to the next, in millimetres.
const NARROWEST_CORRIDOR: f64 = 3.2;
/// The area of a puzzle that has a page of A4 to itself.
const ROOM_ON_A4: f64 = 470.0 * 660.0;
/// The search for a size ends here, as no paper has room for so many cells on a side.
const LONGEST_SIDE: usize = 2000;
/// The fewest columns, rows or rings of a puzzle.
const SHORTEST_SIDE: usize = 3;

/// The corridor, in millimetres, that does in this room what `corridor_on_a4` does on a page of A4. A smaller page
/// has both fewer cells and smaller ones.
fn corridor_in((width, height): Xy, corridor_on_a4: f64) -> f64 {
    corridor_on_a4 * (width * height / ROOM_ON_A4).powf(0.25)
}

/// Sizes `spec` by the width of its corridors. This is for puzzles that are all of one grid and one shape.
pub(super) fn size_by_corridor(spec: &mut MazeSpec, room: Xy, corridor_on_a4: f64) {
    let (width, height) = room;
    // A circle or a shape covers only part of its page, so it needs narrower corridors to have as many
    // cells as a rectangle.
    let covered = if spec.outline.is_some() {
        COVERED_BY_AN_OUTLINE
    } else {
        match spec.grid.definition().masks().silhouette {
            Silhouette::Disc => std::f64::consts::FRAC_PI_4 * width.min(height) / width.max(height),
            Silhouette::Rectangle => 1.0,
        }
    };
    fill(spec, room, (corridor_in(room, corridor_on_a4) * covered.sqrt()).max(NARROWEST_CORRIDOR));
}

/// How many squares fill this room, if they are as wide as `corridor_on_a4` is on a page of A4.
pub(super) fn cells_of_squares(room: Xy, corridor_on_a4: f64) -> f64 {
    let (width, height) = room;
    width * height / (corridor_in(room, corridor_on_a4).max(NARROWEST_CORRIDOR) * POINTS_A_MM).powi(2)
}

/// How many cells a puzzle of some grid and shape has in some room. Puzzles that differ in those are about as hard
/// as each other if they have as many cells, whereas equal corridors give squares three times the cells of octagons.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    room: Xy,
    /// Its cells if its corridors were one millimetre wide.
    cells_at_a_millimetre: f64,
}

impl Capacity {
    /// Measures it on a fine grid. `None` if `spec` can't be laid out, which making its maze will report.
    pub fn of(spec: &MazeSpec, room: Xy) -> Option<Self> {
        let mut trial = spec.clone();
        fill(&mut trial, room, NARROWEST_CORRIDOR);
        let corridor = widest_corridor(trial.tiling().ok()?, room);
        Some(Self { room, cells_at_a_millimetre: open_cells(&trial)? * corridor.powi(2) })
    }

    /// Its cells with corridors of so many millimetres.
    pub fn cells_at(self, corridor: f64) -> f64 {
        self.cells_at_a_millimetre / corridor.powi(2)
    }

    /// Its cells with the narrowest corridors that a level chooses.
    pub fn cells_at_narrowest(self) -> f64 {
        self.cells_at(NARROWEST_CORRIDOR)
    }

    /// Gives `spec` about so many cells. An outline gets more if it could not be recognised otherwise.
    pub fn size_to(self, spec: &mut MazeSpec, cells: f64) {
        fill(spec, self.room, (self.cells_at_a_millimetre / cells).sqrt());
    }
}

/// The cells of `spec` that lie within its outline.
pub(super) fn open_cells(spec: &MazeSpec) -> Option<f64> {
    let tiling = spec.tiling().ok()?;
    let count = match &spec.outline {
        Some(outline) => outline.cells(tiling, &mut Vec::new()).ok()?.board.cell_count(),
        None => tiling.cell_count(),
    };
    Some(count as f64)
}

/// The size in points of a maze of this grid, if its narrowest corridors are so many millimetres wide.
fn size_on_paper(tiling: Tiling, corridor: f64) -> Xy {
    let metrics = Metrics::bare(tiling, 100);
    let scale = corridor * POINTS_A_MM / metrics.clearance();
    let (width, height) = metrics.pixels();
    (width as f64 * scale, height as f64 * scale)
}

/// The narrowest corridors of a maze of this grid that is as large as the room allows, in millimetres.
fn widest_corridor(tiling: Tiling, (room_width, room_height): Xy) -> f64 {
    let (width, height) = size_on_paper(tiling, 1.0);
    (room_width / width).min(room_height / height)
}

/// Gives `spec` the largest size that fits the room with corridors of so many millimetres.
fn fill(spec: &mut MazeSpec, room: Xy, corridor: f64) {
    let (room_width, room_height) = room;
    let mut trial = spec.clone();
    let mut grid_of = |width, height| {
        trial.width = width;
        trial.height = height;
        trial.rings = Some(height);
        trial.tiling().ok()
    };
    // Floors stand side by side, so even the narrowest may be too wide. Narrower corridors then let them fill the page.
    let smallest = grid_of(SHORTEST_SIDE, SHORTEST_SIDE).filter(|tiling| tiling.floor_count() > 1);
    let corridor =
        smallest.map_or(corridor, |tiling| corridor.min(widest_corridor(tiling, room) * (1.0 - 1e-9)));
    let mut fits_at = |width, height| {
        let size = grid_of(width, height).map(|tiling| size_on_paper(tiling, corridor));
        size.is_some_and(|(width, height)| width <= room_width && height <= room_height)
    };
    let longer_sides = || SHORTEST_SIDE + 1..LONGEST_SIDE;
    let height =
        longer_sides().take_while(|&height| fits_at(SHORTEST_SIDE, height)).last().unwrap_or(SHORTEST_SIDE);
    if spec.grid.takes(key::RINGS) {
        spec.rings = Some(height);
    } else {
        let width =
            longer_sides().take_while(|&width| fits_at(width, SHORTEST_SIDE)).last().unwrap_or(SHORTEST_SIDE);
        let height = (SHORTEST_SIDE + 1..=height)
            .rev()
            .find(|&height| fits_at(width, height))
            .unwrap_or(SHORTEST_SIDE);
        spec.rings = None;
        spec.resize(width, height);
    }
    spec.resize_around_outline();
}
