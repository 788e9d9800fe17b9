//! Measures how much wall there is in each pixel, once a colour is chosen for the walls.

use super::colours::{Colour, SAME_COLOUR, distance, is_strong, lightness};
use super::plane::Plane;

/// The shade of a pixel that is half wall and half floor. A darker one is solid.
pub(super) const HALF: u8 = 127;
/// A shade above this is no longer the bare floor, but a fill, a blend or a faint line.
pub(super) const TINTED: u8 = 30;
/// A shade above this is wall even where it has a strong colour.
pub(super) const SURELY_WALL: u8 = 165;

/// A colour is a blend of wall and floor if it lies within this distance of the line between the two.
const BLEND_NOISE: f32 = 40.0;
/// Compression drains the colour from a thin wall, and moves it up to this far off that line.
const FADED_WALL: f32 = 85.0;
/// A colour is black if no channel is above this.
const BLACK: u8 = 40;
/// A channel in which wall and floor differ by less than this share of their largest difference is too noisy
/// to measure by.
const TELLING_CHANNEL: f32 = 0.4;

/// A picture as shades of the colour of its walls, which is the ink.
#[derive(Clone)]
pub(super) struct Ink {
    pub wall: Colour,
    pub floor: Colour,
    /// How much of each pixel is wall, from 0 to 255.
    pub shades: Plane<u8>,
    /// Whether each pixel is of a third colour, as a mark, a solution or a heat map is.
    pub coloured: Plane<bool>,
}

impl Ink {
    pub fn new(picture: &Plane<Colour>, wall: Colour, floor: Colour) -> Self {
        let scale = Scale::new(wall, floor);
        // Most pixels have the colour of the one before, so the last answer is kept.
        let mut last = (floor, (0, false));
        let measured = picture.map(|colour| {
            if colour != last.0 {
                last = (colour, scale.measure(colour));
            }
            last.1
        });
        let shades = measured.map(|(shade, _)| shade);
        let coloured = measured.map(|(_, is_coloured)| is_coloured);
        Self { wall, floor, shades, coloured }
    }

    pub fn has_dark_walls(&self) -> bool {
        lightness(self.wall) < lightness(self.floor)
    }

    /// Whether each pixel is darker than `level`.
    pub fn above(&self, level: u8) -> Plane<bool> {
        self.shades.map(|shade| shade > level)
    }

    /// Whether each pixel is anything but the bare floor.
    pub fn tinted(&self) -> Plane<bool> {
        self.shades.zip_with(&self.coloured, is_tinted)
    }
}

/// Whether a pixel is anything but the bare floor.
pub(super) fn is_tinted(shade: u8, is_coloured: bool) -> bool {
    is_coloured || shade > TINTED
}

/// The line from the colour of the floor to that of the walls, on which all blends of the two lie.
struct Scale {
    wall: Colour,
    floor: Colour,
    way: [f32; 3],
    length: f32,
}

impl Scale {
    fn new(wall: Colour, floor: Colour) -> Self {
        Self { wall, floor, way: towards(floor, wall), length: distance(floor, wall) }
    }

    /// The shade of `colour`, and whether it is a third colour.
    fn measure(&self, colour: Colour) -> (u8, bool) {
        let step = towards(self.floor, colour);
        let along = dot(step, self.way) / self.length;
        let aside = (dot(step, step) - along * along).max(0.0).sqrt();
        if aside <= BLEND_NOISE || distance(colour, self.wall) <= FADED_WALL {
            return (as_shade(along / self.length), false);
        }
        // Black is wall beside dark walls of any colour, as where cells are left uncarved.
        if colour.iter().all(|&channel| channel <= BLACK) && lightness(self.wall) < lightness(self.floor) {
            return (u8::MAX, false);
        }
        let is_past_wall = |(&step, &way): (&f32, &f32)| step * way.signum() > way.abs() + BLEND_NOISE;
        let is_far_aside = aside > SAME_COLOUR;
        if is_far_aside && step.iter().zip(&self.way).any(is_past_wall) {
            // No amount of wall gives this colour, as with a white solution between green walls.
            return (0, true);
        }
        // A wall that is blended with a third colour still moves every channel, so the channel that has moved
        // least tells how much wall there can be.
        let largest = self.way.into_iter().map(f32::abs).fold(0.0, f32::max);
        let telling =
            step.into_iter().zip(self.way).filter(|(_, way)| way.abs() >= TELLING_CHANNEL * largest);
        let least = telling.map(|(step, way)| step / way).fold(1.0, f32::min);
        (as_shade(least), is_far_aside && is_strong(colour))
    }
}

pub(super) fn as_shade(share: f32) -> u8 {
    (share * 255.0) as u8
}

/// The vector from one colour to another.
pub(super) fn towards(from: Colour, to: Colour) -> [f32; 3] {
    std::array::from_fn(|at| f32::from(to[at]) - f32::from(from[at]))
}

pub(super) fn dot(one: [f32; 3], other: [f32; 3]) -> f32 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

#[cfg(test)]
impl Ink {
    /// Black on white, where `#` is wall, a digit is that many tenths of it, and `r` is red.
    pub fn sketch(rows: &[&str]) -> Self {
        let picture = Plane::sketch(rows, |glyph| match (glyph, glyph.to_digit(10)) {
            (_, Some(tenths)) => [255 - (tenths * 255 / 10) as u8; 3],
            ('#', _) => [0; 3],
            ('r', _) => [255, 0, 0],
            _ => [255; 3],
        });
        Self::new(&picture, [0; 3], [255; 3])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_still_shows_where_a_mark_has_bled_into_it() {
        let scale = Scale::new([0; 3], [255; 3]);
        assert_eq!(scale.measure([255, 0, 0]), (0, true));
        assert!(scale.measure([100, 0, 0]).0 > HALF);
    }

    #[test]
    fn black_is_wall_beside_blue_walls() {
        assert_eq!(Scale::new([0, 0, 255], [255; 3]).measure([10; 3]), (255, false));
    }

    #[test]
    fn a_colour_beyond_the_walls_is_no_wall_unless_it_is_a_bolder_shade_of_them() {
        assert_eq!(Scale::new([110, 175, 40], [10, 20, 5]).measure([240, 255, 240]), (0, true));
        assert_eq!(Scale::new([150; 3], [255; 3]).measure([0; 3]), (255, false));
    }
}
