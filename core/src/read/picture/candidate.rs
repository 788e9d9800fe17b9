//! A picture with one of its two colours taken for the walls, and what speaks for that choice.

use super::doubt::Doubt;
use super::drawing::Drawing;
use super::ink::HALF;
use super::reading::Reading;
use super::rect::Rect;
use super::spots::Spots;
use super::{grids, pixels, rooms, shapes};

/// Walls that are this many times as wide as their corridors are likelier to be the floor.
const THICK_WALLS: f64 = 1.5;
/// A mark does not fit a corridor that is less than this share of its width.
const SNUG_MARK: f64 = 0.5;
/// A mark stands on a wall if this share of the pixels around it are wall. A dead end has up to 7 of 8.
const WALLED_IN: f64 = 0.92;
/// A floor is in one piece if its largest room is this share of it.
const ONE_PIECE: f64 = 0.9;
/// So few tiles may look like cells with walls between them by chance.
const CHANCE_LATTICE: usize = 25;

/// A drawing with one of its colours for the walls, and with its marks found and rubbed out.
pub(super) struct Candidate<'a> {
    drawing: Drawing<'a>,
    spots: Spots,
}

/// What speaks for a reading. Each field outweighs all that follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(clippy::struct_excessive_bools, reason = "they are compared in order")]
pub(super) struct Evidence {
    pub has_ends: bool,
    /// Whether it is cells with walls between them, and its marks stand in cells.
    pub is_lattice: bool,
    /// This outweighs a way, as two marks that touch the outer wall are always joined by it.
    pub has_dark_outer_wall: bool,
    pub are_marks_on_floor: bool,
    pub has_way: bool,
    pub is_walled: bool,
    pub has_slim_walls: bool,
    pub is_walled_within_margin: bool,
    pub is_one_piece: bool,
    pub has_dark_walls: bool,
}

impl<'a> Candidate<'a> {
    pub fn new(mut drawing: Drawing<'a>) -> Self {
        let coloured = Spots::take_coloured(&mut drawing);
        let are_colours_sure = coloured.is_whole() && !coloured.is_guess;
        let shapes = if are_colours_sure { None } else { shapes::take(&mut drawing) };
        let spots =
            shapes.filter(|shapes| !shapes.is_guess || coloured.all().next().is_none()).unwrap_or(coloured);
        Self { drawing, spots }
    }

    pub fn has_thick_walls(&self) -> bool {
        self.drawing.wall as f64 > THICK_WALLS * self.drawing.corridor as f64
    }

    pub fn has_thin_walls(&self) -> bool {
        self.drawing.corridor as f64 > THICK_WALLS * self.drawing.wall as f64
    }

    /// A wide page around the floor is no outer wall that anyone drew.
    fn is_outer_wall_drawn(&self) -> bool {
        self.drawing.has_margin || self.drawing.area == self.drawing.whole()
    }

    /// Whether what is taken for the outer wall is light or wide, as a page is.
    fn may_have_page_for_wall(&self) -> bool {
        let is_wall_drawn = self.drawing.ink.has_dark_walls() && self.is_outer_wall_drawn();
        !self.drawing.has_margin && !is_wall_drawn
    }

    /// If `is_wall_known`, the user has named its colour.
    pub fn read_grid(&self, is_wall_known: bool) -> Result<Reading, Doubt> {
        let reading = grids::read(&self.drawing, &self.spots, is_wall_known)?;
        // A ring inside a page is likelier an outer wall than a corridor all round.
        let is_ring = reading.floor.whole().shrunk(1).rim().all(|tile| reading.floor.at(tile.x, tile.y));
        if is_ring && self.may_have_page_for_wall() && !is_wall_known {
            Err(Doubt::EitherColour)
        } else {
            Ok(reading)
        }
    }

    pub fn read_pixels(&self) -> Result<Reading, Doubt> {
        // Any drawing on a page would pass for a maze in which the page is the outer wall.
        if self.may_have_page_for_wall() && !self.has_thin_walls() {
            return Err(Doubt::NoMaze);
        }
        pixels::read(&self.drawing, &self.spots)
    }

    /// Whether a reading that explains the pixels may also be what was meant.
    pub fn is_plausible(&self, reading: &Reading) -> bool {
        let fits = |mark: &Rect| SNUG_MARK * mark.shorter_side() as f64 <= self.drawing.corridor as f64;
        let may_have_thick_walls =
            || reading.has_way() && self.spots.all().all(fits) && self.are_marks_on_floor();
        !self.has_thick_walls() || may_have_thick_walls()
    }

    fn are_marks_on_floor(&self) -> bool {
        /// A mark of this many pixels across may have a blurred edge, which is passed over.
        const BLURRED_MARK: usize = 5;

        let shades = &self.drawing.ink.shades;
        self.spots.all().all(|mark| {
            let around = mark.grown(1 + usize::from(mark.shorter_side() >= BLURRED_MARK), &shades.whole());
            let walls = around.rim().filter(|at| shades.at(at.x, at.y) > HALF).count();
            (walls as f64) < WALLED_IN * around.rim().count() as f64
        })
    }

    pub fn evidence(&self, reading: &Reading) -> Evidence {
        let drawing = &self.drawing;
        let has_dark_walls = drawing.ink.has_dark_walls();
        let is_walled = reading.is_walled();
        Evidence {
            has_ends: reading.has_ends(),
            is_lattice: is_walled
                && reading.floor.values.len() > CHANCE_LATTICE
                && reading.marked_map().is_ok_and(|map| map.lattice_misfit().is_none()),
            has_dark_outer_wall: is_walled && has_dark_walls && self.is_outer_wall_drawn(),
            are_marks_on_floor: self.are_marks_on_floor(),
            has_way: reading.has_way(),
            is_walled,
            has_slim_walls: !self.has_thick_walls(),
            is_walled_within_margin: is_walled && drawing.has_margin,
            is_one_piece: rooms::is_mostly_one(&reading.floor, ONE_PIECE),
            has_dark_walls,
        }
    }
}
