//! The sizes of a model or a cut, and which of them can be made.

use super::ball::Ball;
use crate::draw::Style;
use crate::key;
use crate::maze::{GridKind, Model, Tiling};
use crate::problem::{Problem, Remedy, Result};
use crate::text::listed;

const MOST_CELLS: usize = 1 << 16;
/// The longest side, in cells. It keeps every coordinate exact in the 24 bits of an STL's numbers.
const LONGEST_SIDE: f64 = 1024.0;
/// The thinnest wall, as a share of a cell.
const THINNEST_WALL: f64 = 0.02;

/// The sizes of something that is built, in millimetres, with the defaults filled in.
#[derive(Clone, Copy)]
pub(in crate::write) struct Measures {
    pub cell: f64,
    pub wall: f64,
    pub height: f64,
    pub base: f64,
    /// The distance between the middles of the walls of the narrowest corridor, in cells.
    pub narrowest: f64,
    pub ball: Option<Ball>,
}

impl Measures {
    pub fn of(tiling: Tiling, Style { making, .. }: &Style) -> Self {
        let narrowest = narrowest(tiling);
        let ball = making.ball_mm.map(Ball);
        let wall = making.wall_mm.or(ball.map(Ball::wall));
        let cell_for_ball = ball.zip(wall).map(|(ball, wall)| tenths_up((ball.room() + wall) / narrowest));
        let cell = making.cell_mm.or(cell_for_ball).unwrap_or(8.0);
        Self {
            cell,
            wall: wall.unwrap_or(cell / 5.0),
            height: making.height_mm.or(ball.map(Ball::room)).unwrap_or(5.0),
            base: making.base_mm.or(ball.map(Ball::base)).unwrap_or(2.0),
            narrowest,
            ball,
        }
    }

    /// The clear width of the narrowest corridor. No wider ball could reach every cell.
    pub fn corridor(self) -> f64 {
        self.cell * self.narrowest - self.wall
    }

    /// The distance from the middle of the outer wall to the edge of the base.
    pub fn margin(self) -> f64 {
        self.wall * 0.75
    }
}

/// `length` rounded up to a tenth. A tenth that is only an error of arithmetic too long stays as it is.
fn tenths_up(length: f64) -> f64 {
    (length * 10.0 - 1e-6).ceil() / 10.0
}

/// `length` as a message gives it.
pub(super) fn rounded(length: f64) -> f64 {
    (length * 1000.0).round() / 1000.0
}

/// What a model of one floor of this grid is like, with no bridge and no stairs in it.
pub(super) fn model_of_floor(tiling: Tiling) -> Model {
    tiling.floor_plan().kind().definition().model().expect("a floor plan is flat")
}

/// The distance between the middles of the walls of the narrowest corridor, in cells.
pub(in crate::write) fn narrowest(tiling: Tiling) -> f64 {
    (model_of_floor(tiling).narrowest)(tiling.bounds())
}

fn vet_flat(kind: GridKind) -> Result<(), Problem> {
    let is_flat = |kind: &&GridKind| kind.definition().model().is_some();
    if is_flat(&&kind) {
        return Ok(());
    }
    Err(Problem::conflict(format!(
        "a model or a cut needs a flat grid, and {kind} has passages above others"
    ))
    .remedy(format!("choose the grid {}", listed(GridKind::ALL.iter().filter(is_flat), "or"))))
}

/// Refuses a grid that is too large to have a footprint.
pub(in crate::write) fn vet_size(tiling: Tiling) -> Result<(), Problem> {
    let (across, down) = tiling.extent();
    if tiling.cell_count() > MOST_CELLS || across.max(down) > LONGEST_SIDE {
        let message =
            format!("{tiling} is past its limit of {MOST_CELLS} cells, and {LONGEST_SIDE} corridors a side");
        return Err(Problem::past_limit(message).remedy("choose a smaller maze"));
    }
    Ok(())
}

/// Refuses a grid or sizes of which no model or cut can be made.
pub(in crate::write) fn vet(tiling: Tiling, style: &Style) -> Result<(), Problem> {
    vet_flat(tiling.kind())?;
    vet_size(tiling)?;
    let measures = Measures::of(tiling, style);
    let Measures { cell, wall, height, base, narrowest, ball } = measures;
    if let Some(ball) = ball {
        ball.vet(measures)?;
    }
    let corridor = cell * narrowest;
    // The settings refuse these, but the library takes any number. The least is a fifth of what the
    // settings take, since that is the default wall of the smallest cell.
    if ![cell, wall, height, base].iter().all(|length| (0.01..=1000.0).contains(length)) {
        return Err(
            Problem::bad_value("a length is out of range").remedy("use millimetres from 0.05 to 1000")
        );
    }
    if wall >= corridor {
        let corridor = rounded(corridor);
        let message =
            format!("a wall of {wall} mm leaves no room in the narrowest corridor, of {corridor} mm");
        return Err(Problem::conflict(message)
            .about(key::WALL_MM)
            .remedy(Remedy::Lower(key::WALL_MM))
            .remedy(Remedy::Raise(key::CELL_MM)));
    }
    if wall < cell * THINNEST_WALL {
        let message = format!("a wall of {} mm is under a fiftieth of a cell of {cell} mm", rounded(wall));
        return Err(Problem::past_limit(message)
            .about(key::WALL_MM)
            .remedy(Remedy::Raise(key::WALL_MM))
            .remedy(Remedy::Lower(key::CELL_MM)));
    }
    Ok(())
}
