//! One way to read a picture: its floor, and where the way through it starts and ends.

use super::doubt::Doubt;
use super::grid::Grid;
use super::plane::Plane;
use super::rect::Rect;
use super::rooms;
use super::spots::Spots;
use crate::maze::{FloorMap, Point, nearest};
use crate::problem::Problem;
use crate::read::tiles::MarkedMap;

/// Among pixels, a place is beside a mark within this many corridors.
const BESIDE_MARK: usize = 2;
/// An outer wall with more gaps than this may as well be the corridors along the inside of one.
const FEW_GAPS: usize = 4;
/// A mark is shut in if its room is less than this share of the floor.
const SHUT_IN: f64 = 0.05;
/// The room that the way runs through is at least this share of the floor.
const LARGEST_ROOM: f64 = 0.5;
/// A maze is believed to have no way only if the rooms of its endpoints are this share of the floor.
const ROOMS_OF_ENDS: f64 = 0.8;

/// What the tiles of a reading are.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    Grid(Grid),
    /// Each pixel is a tile, and a corridor is this many wide.
    Pixels {
        corridor: usize,
    },
}

/// What had to be guessed, which the user is told of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Guess {
    /// Nothing says which of the marks is the start.
    Start,
    /// The room in the middle is taken for the goal.
    MiddleRoom,
    /// The picture would be a maze with wall and floor swapped too.
    WallColour { is_dark: bool },
}

pub(super) struct Reading {
    pub layout: Layout,
    /// Whether each tile is floor. In a maze of lines, each post, side and cell is a tile.
    pub floor: Plane<bool>,
    /// The tiles that are marked.
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
    /// A tile in each gap of the outer wall. It is `None` if there is no such wall.
    pub gaps: Option<Vec<Point>>,
    /// Whether some mark lies outside the maze, and at none of its gaps.
    pub has_stray_mark: bool,
    pub guesses: Vec<Guess>,
}

impl Reading {
    pub fn new(layout: Layout, floor: Plane<bool>) -> Self {
        Self {
            layout,
            floor,
            starts: Vec::new(),
            goals: Vec::new(),
            gaps: None,
            has_stray_mark: false,
            guesses: Vec::new(),
        }
    }

    pub fn marks(&self) -> impl Iterator<Item = Point> {
        self.starts.iter().chain(&self.goals).copied()
    }

    /// How many tiles away from a mark is still beside it.
    fn mark_reach(&self) -> usize {
        match self.layout {
            Layout::Grid(_) => 1,
            Layout::Pixels { corridor } => BESIDE_MARK * corridor,
        }
    }

    /// The gaps that no mark stands in or beside.
    pub fn unmarked_gaps(&self) -> Vec<Point> {
        let reach = self.mark_reach();
        let is_marked = |gap: &Point| self.marks().any(|mark| steps_between(mark, *gap) <= reach);
        self.gaps.iter().flatten().copied().filter(|gap| !is_marked(gap)).collect()
    }

    pub fn is_walled(&self) -> bool {
        self.gaps.as_ref().is_some_and(|gaps| gaps.len() <= FEW_GAPS)
    }

    /// The tiles that the way runs between, or none if the picture does not tell.
    fn ends(&self) -> Vec<Point> {
        let mut ends: Vec<_> = self.marks().collect();
        if self.starts.is_empty() || self.goals.is_empty() {
            ends.extend(self.unmarked_gaps());
            if ends.len() != 2 {
                ends.clear();
            }
        }
        ends
    }

    pub fn has_ends(&self) -> bool {
        !self.ends().is_empty()
    }

    /// Whether floor leads from the first of its ends to another.
    pub fn has_way(&self) -> bool {
        let ends = self.ends();
        let Some((&start, goals)) = ends.split_first() else { return false };
        let reached = rooms::reached(&self.floor, &[start]);
        goals.iter().any(|goal| reached.at(goal.x, goal.y))
    }

    /// Settles the endpoints where marks and gaps alone don't. `are_marks_a_guess` if neither their colours
    /// nor their shapes are the usual ones.
    pub fn settle_ends(&mut self, are_marks_a_guess: bool) {
        let gaps = self.unmarked_gaps().len();
        match (self.marks().count(), gaps) {
            // Two gaps say more than one odd spot does.
            (1, 2) if are_marks_a_guess => {
                self.starts.clear();
                self.goals.clear();
            }
            (0, 1) | (1, 0) if self.goals.is_empty() && !are_marks_a_guess => {
                let corridor = match self.layout {
                    Layout::Grid(_) => None,
                    Layout::Pixels { corridor } => Some(corridor),
                };
                let is_unmarked =
                    |room: &Point| self.marks().all(|mark| steps_between(mark, *room) > self.mark_reach());
                let room = rooms::middle_room(&self.floor, corridor).filter(is_unmarked);
                self.goals.extend(room);
                self.guesses.extend(self.goals.first().map(|_| Guess::MiddleRoom));
            }
            (2, _) | (1, 1) if are_marks_a_guess => self.guesses.push(Guess::Start),
            _ => {}
        }
    }

    /// Makes wall of each room that is filled with a colour or a shade and that nothing leads into, as a mask
    /// is. `is_tinted` tells such tiles.
    pub fn fill_masks(&mut self, is_tinted: &Plane<bool>) {
        let mut seeds: Vec<_> = self.marks().chain(self.gaps.iter().flatten().copied()).collect();
        seeds.extend(rooms::bare_rooms(&self.floor, is_tinted));
        if !seeds.is_empty() {
            self.floor = rooms::reached(&self.floor, &seeds);
        }
    }

    /// Fails if the way, or the lack of one, may be the work of a smudged mark.
    pub fn check_smudges(self, spots: &Spots) -> Result<Self, Doubt> {
        let is_shut_in = |mark: Point| {
            (rooms::reached(&self.floor, &[mark]).count() as f64) < SHUT_IN * self.floor.count() as f64
        };
        let is_on_loop = |mark: Point| {
            let reach = if let Layout::Pixels { corridor } = self.layout { corridor.div_ceil(2) } else { 0 };
            rooms::is_on_loop(&self.floor, &Rect::of(mark).grown(reach, &self.floor.whole()))
        };
        // Among pixels, what is left of a mark may block any way past it.
        let may_block = matches!(self.layout, Layout::Pixels { .. }) || self.marks().any(is_shut_in);
        let is_in_doubt = spots.are_smudged && may_block && self.has_ends() && !self.has_way()
            || spots.may_hide_walls && self.marks().any(is_on_loop);
        if is_in_doubt { Err(Doubt::Blurred) } else { Ok(self) }
    }

    pub fn is_mostly_one_room(&self) -> bool {
        rooms::is_mostly_one(&self.floor, LARGEST_ROOM)
    }

    /// Fails if the floor is in so many pieces that something must join them which is not seen.
    pub fn check_pieces(self) -> Result<Self, Doubt> {
        let all = self.floor.count() as f64;
        let ends = self.ends();
        let in_rooms_of_ends = || rooms::reached(&self.floor, &ends).count() as f64;
        let holds_together = match self.layout {
            _ if ends.is_empty() => self.is_mostly_one_room(),
            _ if !self.has_way() => in_rooms_of_ends() >= ROOMS_OF_ENDS * all,
            // A map of obstacles may have any number of pockets.
            Layout::Grid(Grid { has_lines: false, .. }) => true,
            _ => in_rooms_of_ends() >= LARGEST_ROOM * all,
        };
        if holds_together { Ok(self) } else { Err(Doubt::InPieces) }
    }

    /// The same tiles and marks, as the readers of text have them.
    pub fn marked_map(&self) -> Result<MarkedMap, Problem> {
        let mut map = FloorMap::open(self.floor.width, self.floor.height)?;
        for (y, row) in self.floor.values.chunks(self.floor.width).enumerate() {
            map.row_mut(y).copy_from_slice(row);
        }
        Ok(MarkedMap { map, starts: self.starts.clone(), goals: self.goals.clone() })
    }
}

/// The steps from one tile to another, if a diagonal step is one too.
pub(super) fn steps_between(one: Point, other: Point) -> usize {
    one.x.abs_diff(other.x).max(one.y.abs_diff(other.y))
}

/// Which of `places` is nearest to `place`, if any is within `reach`.
pub(super) fn nearest_within(
    places: impl Iterator<Item = Point>,
    place: Point,
    reach: usize,
) -> Option<Point> {
    nearest(places.filter(|&other| steps_between(other, place) <= reach), place)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A reading of pixels, with a mark at `S` and at `E`.
    fn reading(rows: &[&str]) -> Reading {
        let glyphs = Plane::sketch(rows, |glyph| glyph);
        let find = |mark| glyphs.whole().points().filter(|at| glyphs.at(at.x, at.y) == mark).collect();
        let floor = glyphs.map(|glyph| glyph != '#');
        Reading { starts: find('S'), goals: find('E'), ..Reading::new(Layout::Pixels { corridor: 1 }, floor) }
    }

    #[test]
    fn a_maze_in_two_parts_has_no_way_and_one_in_many_is_in_doubt() {
        assert_eq!(reading(&["S...#...E"]).check_pieces().map(|read| read.has_way()), Ok(false));
        assert_eq!(reading(&["S#..#..#E"]).check_pieces().err(), Some(Doubt::InPieces));
        assert_eq!(reading(&["S...E#..#"]).check_pieces().map(|read| read.has_way()), Ok(true));
    }
}
