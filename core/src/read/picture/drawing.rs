//! Finds where in a picture the maze is drawn, and how wide its walls and corridors are.

use super::colours::{Colour, ColourPair};
use super::ink::Ink;
use super::plane::{Patch, Plane};
use super::rect::Rect;

/// A patch of ink is a wall, and not a word or an arrow, if it is this share as long as the longest.
pub(super) const LONG_PATCH: f64 = 1.0 / 3.0;
/// The floor runs along the inside of an outer wall for more than this share of its length. Where it does
/// less, it is passing through that wall, at a gap.
const ALONG_A_WALL: f64 = 0.4;
/// Blur may blend this many pixels at the edge of a wall or a page.
pub(super) const BLURRED_EDGE: usize = 2;

/// The part of a picture that shows a maze.
pub(super) struct Drawing<'a> {
    pub picture: &'a Plane<Colour>,
    pub ink: Ink,
    /// A shade above this counts as wall, where walls are only measured and not yet read.
    pub level: u8,
    /// The maze, without the words around it.
    pub area: Rect,
    /// The same, without what only overlaps its edge, such as an arrow in a door.
    pub bare_area: Rect,
    /// The usual width of a wall, in pixels.
    pub wall: usize,
    /// The usual width of a corridor, in pixels.
    pub corridor: usize,
    /// Whether the walls end in a margin of floor. If not, the picture's own edge is taken for wall.
    pub has_margin: bool,
}

impl<'a> Drawing<'a> {
    /// The drawing that the picture shows if its edge is a margin of floor, or else if its edge is wall. Returns
    /// `None` if it is blank.
    pub fn find(
        picture: &'a Plane<Colour>,
        colours: ColourPair,
        has_margin: bool,
        level: u8,
    ) -> Option<Self> {
        let ColourPair { edge, other } = colours;
        let ink = if has_margin { Ink::new(picture, other, edge) } else { Ink::new(picture, edge, other) };
        // What stands out from the edge shows where the maze is.
        let drawn = ink.shades.map(|shade| (shade > level) == has_margin);
        let (bare_area, area) = areas_of(&drawn)?;
        let wall = drawn.stripe_width(&area, has_margin).max(1);
        let corridor = drawn.stripe_width(&area, !has_margin).max(1);
        let [bare_area, area] = [bare_area, area]
            .map(|area| if has_margin { area } else { with_outer_wall(&area, &drawn, wall, corridor) });
        Some(Self { picture, ink, level, area, bare_area, wall, corridor, has_margin })
    }

    /// The whole picture.
    pub fn whole(&self) -> Rect {
        self.ink.shades.whole()
    }

    /// The larger of the widths of a wall and a corridor, which marks are measured against.
    pub fn pitch(&self) -> usize {
        self.wall.max(self.corridor)
    }
}

/// The rectangle around the long patches, and the one around those and all that overlap it.
pub(super) fn areas_of(solid: &Plane<bool>) -> Option<(Rect, Rect)> {
    let patches: Vec<Patch> = solid.clone().patches(true).filter(|patch| patch.pixels > 1).collect();
    let areas = || patches.iter().map(|patch| &patch.area);
    let longest = areas().map(Rect::longer_side).max()?;
    let is_long = |area: &&Rect| area.longer_side() as f64 >= LONG_PATCH * longest as f64;
    let long = areas().filter(is_long).cloned().reduce(|all, area| all.union(&area))?;
    let overlapping = areas().filter(|area| area.is_near(&long, 0));
    let whole = overlapping.fold(long.clone(), |all, area| all.union(area));
    Some((long, whole))
}

/// Widens `area`, which is that of the floor, by the outer wall around it.
fn with_outer_wall(area: &Rect, floor: &Plane<bool>, wall: usize, corridor: usize) -> Rect {
    let Rect { xs, ys } = area;
    let inset = usize::from(corridor.min(area.shorter_side()) > BLURRED_EDGE);
    let beyond = |side: Rect| if floor.share(&side, |is_floor| is_floor) > ALONG_A_WALL { wall } else { 0 };
    let [left, right] =
        [xs.start + inset, xs.end - 1 - inset].map(|x| beyond(Rect { xs: x..x + 1, ys: ys.clone() }));
    let [top, bottom] =
        [ys.start + inset, ys.end - 1 - inset].map(|y| beyond(Rect { xs: xs.clone(), ys: y..y + 1 }));
    // What is left of the picture belongs to the wall too, if it is too narrow to be a margin.
    let grown = |start: usize, end: usize, len: usize| {
        let is_no_margin = |left_over: usize| left_over <= wall / 2 + 1;
        let start = if is_no_margin(start) { 0 } else { start };
        let end = if is_no_margin(len.saturating_sub(end)) { len } else { end };
        start..end
    };
    Rect {
        xs: grown(xs.start.saturating_sub(left), xs.end + right, floor.width),
        ys: grown(ys.start.saturating_sub(top), ys.end + bottom, floor.height),
    }
}

#[cfg(test)]
mod tests {
    use super::super::ink::HALF;
    use super::*;

    #[test]
    fn a_title_is_left_out_and_an_arrow_in_a_door_is_not() {
        let rows = ["##.##.....", "..........", "...#......", "##.#.#####", "#........#", "##########"];
        let (bare, whole) = areas_of(&Ink::sketch(&rows).above(HALF)).unwrap();
        assert_eq!(bare, Rect { xs: 0..10, ys: 3..6 });
        assert_eq!(whole, Rect { xs: 0..10, ys: 2..6 });
    }

    #[test]
    fn the_outer_wall_is_added_only_where_the_floor_does_not_pass_through_it() {
        let mut rows = vec!["..........."; 11];
        rows[2..7].copy_from_slice(&[
            "...#.......",
            "...#####...",
            "...#...#...",
            "...#...#...",
            "...#####...",
        ]);
        let floor = Ink::sketch(&rows).above(HALF);
        let area = with_outer_wall(&Rect { xs: 3..8, ys: 2..7 }, &floor, 1, 1);
        assert_eq!(area, Rect { xs: 2..9, ys: 2..8 });
    }
}
