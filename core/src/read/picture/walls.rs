//! Decides which pixels are wall, where there is no grid to say where walls may be.
//!
//! Scaling leaves a thin wall pale, so a pale pixel must count, or the way would cross that wall. But blur
//! also tints a narrow passage. So a level of shade is believed only if the next one gives the same maze: as
//! many pieces of wall, and as many rooms.

use super::drawing::Drawing;
use super::ink::{HALF, Ink};
use super::plane::{Patch, Plane, quantile, sample_of};
use super::rect::Rect;

/// The shades above which a pixel may be taken for wall, the palest first.
const LEVELS: [u8; 7] = [30, 45, 65, 92, HALF, 150, 175];
/// The floor is as dark as the darkest fill of it, leaving out this share of stray places.
const STRAY_FILLS: f64 = 0.02;
/// A level must lie this many shades above that.
const ABOVE_FLOOR: u8 = 12;
/// A piece of wall is at least half a corridor long, and this many pixels. A shorter one is a speck.
const SHORTEST_PIECE: usize = 4;
/// A room of less than this share of a square of corridor is a crevice, and does not count.
const SMALLEST_ROOM: f64 = 0.5;
/// A pale pixel is the blur of a wall, and not its crest, if a neighbour is this many times as dark.
const CREST: f64 = 1.25;
/// Blur is taken off the walls for up to this many pixels.
const WIDEST_BLUR: usize = 4;
/// Ink that is within this many pixels of a wall is its blur.
const NEAR_WALL: u16 = 2;
/// Other ink may take this many pixels for each of wall.
const MOST_LEFT_OUT: f64 = 0.15;
/// A paler level may widen the corridors by up to this factor.
const FAR_WIDER: usize = 2;
/// A break in a wall is a crack, and no passage, if it is narrower than twice this share of a corridor.
const CRACK: f64 = 1.0 / 8.0;
/// An arrow or a letter is at most this many corridors long, and this many times as long as wide...
const LONGEST_SIGN: usize = 2;
/// ...and it fills this share of its rectangle, which a bent piece of wall does not.
const SIGN_FILL: f64 = 0.25;
/// What joins up this many pieces of wall is wall too. A solution, or an arrow in a door, joins fewer.
const JOINED_BY_WALLS: usize = 3;

/// What of a maze does not change if its walls only grow thicker or thinner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Structure {
    pieces_of_wall: usize,
    rooms: usize,
}

/// The ink of a drawing alone, with `pad` pixels of floor all round.
pub(super) struct Sheet {
    shades: Plane<u8>,
    coloured: Plane<bool>,
    corridor: usize,
    /// Where the drawing lies on the sheet.
    pub area: Rect,
}

impl Sheet {
    pub fn new(drawing: &Drawing, pad: usize) -> Self {
        let own = &drawing.area;
        let area = Rect { xs: pad..pad + own.xs.len(), ys: pad..pad + own.ys.len() };
        let mut shades = Plane::filled(area.xs.end + pad, area.ys.end + pad, 0);
        shades.paste(&area, drawing.ink.shades.rows(own));
        let mut coloured = shades.map(|_| false);
        coloured.paste(&area, drawing.ink.coloured.rows(own));
        Self { shades, coloured, corridor: drawing.corridor, area }
    }

    pub fn above(&self, level: u8) -> Plane<bool> {
        self.shades.map(|shade| shade > level)
    }

    pub fn structure_at(&self, level: u8) -> Structure {
        self.structure(&self.above(level))
    }

    fn structure(&self, walls: &Plane<bool>) -> Structure {
        let is_piece = |patch: &Patch| patch.area.longer_side() >= (self.corridor / 2).max(SHORTEST_PIECE);
        let is_room = |room: &Patch| room.pixels as f64 >= SMALLEST_ROOM * self.corridor.pow(2) as f64;
        Structure {
            pieces_of_wall: walls.clone().patches(true).filter(is_piece).count(),
            rooms: walls.map(|is_wall| !is_wall).patches(false).filter(is_room).count(),
        }
    }

    /// The levels that are believed, the palest first. `darkest_floor` is from [`darkest_floor`].
    pub fn steady_levels(&self, darkest_floor: u8) -> impl Iterator<Item = u8> {
        let levels =
            LEVELS.into_iter().filter(move |&level| level >= darkest_floor.saturating_add(ABOVE_FLOOR));
        let mut paler: Vec<(u8, Structure)> = Vec::new();
        levels.filter_map(move |level| {
            let structure = self.structure_at(level);
            // Walls that were whole at a paler level, at no cost to the floor, have broken at this one.
            let has_broken = paler.iter().any(|(_, other)| {
                other.rooms == structure.rooms
                    && other.pieces_of_wall + JOINED_BY_WALLS <= structure.pieces_of_wall
            });
            let last = paler.last().copied().filter(|&(_, other)| other == structure && !has_broken);
            paler.push((level, structure));
            last.map(|(level, _)| level)
        })
    }

    /// The walls at `level`, with their cracks shut and their blur taken off.
    pub fn walls(&self, level: u8) -> Plane<bool> {
        let drawn = self.above(level);
        let reach = (CRACK * self.corridor as f64) as usize;
        let thickened = self.without_signs(&drawn).square_distances();
        let mut walls = thickened.zip_with(&drawn, |far, is_drawn| is_drawn || usize::from(far) <= reach);
        let is_blur = |at: usize| {
            let shade = self.shades.values[at];
            let is_darker = |next: usize| f64::from(self.shades.values[next]) > CREST * f64::from(shade);
            shade <= level || shade <= HALF && self.shades.beside(at).any(is_darker)
        };
        let spare = (0..walls.values.len()).filter(|&at| walls.values[at] && is_blur(at)).collect();
        wear_away(&mut walls, spare, reach + WIDEST_BLUR);
        walls
    }

    /// Whether most walls are paler than `level`. It then leaves out much that is darker than the floor, or
    /// leaves corridors far wider than the drawing's.
    pub fn leaves_out_walls(&self, level: u8, darkest_floor: u8) -> bool {
        let walls = self.above(level);
        let faintest = darkest_floor.saturating_add(ABOVE_FLOOR).max(LEVELS[0]);
        let is_apart = |far, is_coloured: bool| far > NEAR_WALL && !is_coloured;
        let apart = walls.square_distances().zip_with(&self.coloured, is_apart);
        let left_out = apart.zip_with(&self.shades, |is_apart, shade| is_apart && shade > faintest);
        left_out.count() as f64 > MOST_LEFT_OUT * walls.count() as f64
            || walls.stripe_width(&self.area, false) > FAR_WIDER * self.corridor
    }

    /// `walls` and all that has a third colour, if that is walls too.
    pub fn with_coloured_walls(&self, walls: &Plane<bool>) -> Option<Plane<bool>> {
        let both = walls.zip_with(&self.coloured, |is_wall, is_coloured| is_wall || is_coloured);
        // A heat map covers all the floor, which walls and masks don't.
        if !(1..self.area.pixels() / 2).contains(&self.coloured.count()) {
            return None;
        }
        let joined =
            self.structure(walls).pieces_of_wall.saturating_sub(self.structure(&both).pieces_of_wall);
        (joined >= JOINED_BY_WALLS).then_some(both)
    }

    /// `walls` without each patch that is as small and stout as an arrow or a letter.
    pub fn without_signs(&self, walls: &Plane<bool>) -> Plane<bool> {
        let is_sign = |patch: &Patch| {
            let longest = LONGEST_SIGN * self.corridor.min(patch.area.shorter_side());
            patch.area.longer_side() <= longest && patch.fill() > SIGN_FILL
        };
        let mut bare = walls.clone();
        for sign in walls.clone().patches(true).filter(is_sign) {
            bare.take_patch(sign.first, true, |_| true);
        }
        bare
    }
}

/// The shade of the darkest fill that the floor has, as in a heat map or a mask.
pub(super) fn darkest_floor(ink: &Ink, area: &Rect, corridor: usize) -> u8 {
    let mut fills = Vec::new();
    for y in sample_of(&area.ys) {
        for x in sample_of(&area.xs) {
            // No wall is as wide as a corridor, so the palest pixel of such a square is floor.
            let square = Rect::of((x, y).into()).grown(corridor.div_ceil(2).min(WIDEST_BLUR * 2), area);
            let palest = ink.shades.rows(&square).flatten().copied().min();
            fills.extend(palest.filter(|&shade| shade <= HALF));
        }
    }
    quantile(&mut fills, 1.0 - STRAY_FILLS).unwrap_or(0)
}

/// Takes the pixels `spare` off `walls`, a layer at a time, but none that would open a way through them.
/// None of those pixels may lie at the edge of the plane.
fn wear_away(walls: &mut Plane<bool>, mut spare: Vec<usize>, layers: usize) {
    let width = walls.width;
    // A pass wears one side of a wall away, so the two directions take turns.
    for _ in 0..2 * layers {
        spare.retain(|&at| {
            let around = [
                at + 1,
                at + 1 - width,
                at - width,
                at - 1 - width,
                at - 1,
                at - 1 + width,
                at + width,
                at + 1 + width,
            ];
            let is_wall = |nth: usize| walls.values[around[nth % 8]];
            // This counts the separate stretches of wall that meet at the pixel. It is 0 inside a wall too.
            let stretches = [0, 2, 4, 6]
                .into_iter()
                .filter(|&side| !is_wall(side) && (is_wall(side + 1) || is_wall(side + 2)));
            let is_needed = stretches.count() != 1;
            walls.values[at] = is_needed;
            is_needed
        });
        spare.reverse();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(rows: &[&str], corridor: usize) -> Sheet {
        let Ink { shades, coloured, .. } = Ink::sketch(rows);
        Sheet { area: shades.whole(), shades, coloured, corridor }
    }

    #[test]
    fn blur_is_worn_away_and_a_pale_link_is_kept() {
        let rows = [".........", ".333.333.", ".3#333#3.", ".333.333.", "........."];
        let walls = sheet(&rows, 4).walls(30);
        assert_eq!(walls.clone().patches(true).count(), 1);
        assert!(!walls.at(1, 2) && !walls.at(2, 1) && walls.at(4, 2));
    }

    #[test]
    fn a_crack_is_shut_and_a_passage_is_not() {
        let blank = ".".repeat(40);
        let rows = [&blank, &blank, "..########..########........##########..", &blank, &blank];
        let walls = sheet(&rows, 8).walls(HALF);
        assert_eq!(walls.patches(true).count(), 2);
    }

    #[test]
    fn a_level_at_which_a_wall_breaks_is_not_steady() {
        let rows = ["............", ".####2#####.", "............"];
        assert_eq!(sheet(&rows, 4).steady_levels(0).collect::<Vec<_>>(), [30, 65, 92, HALF, 150]);
    }
}
