//! Rubs a coloured mark out of a picture, so that neither it nor its blur is read as a wall.

use super::colours::{Colour, distance};
use super::ink::{Ink, SURELY_WALL, as_shade, dot, towards};
use super::plane::Plane;
use super::rect::Rect;
use crate::maze::Point;

/// Blur and compression spread a mark by up to this many pixels.
pub(super) const HALO: usize = 3;
/// A pixel is of the mark itself if more than this share of it is the mark's colour.
const MOSTLY_MARK: f32 = 0.6;
/// A pixel is a blend if at least this share of it is, but less than that.
const PARTLY_MARK: f32 = 0.15;
/// The blur of a mark fades away from it by at least this distance of colour in each pixel.
const FADING: f32 = 2.0;

/// Returns how many pixels wide its soft edge was. A wall may be hidden in that, or a false one seen there.
pub(super) fn rub_out(mark: &Rect, colour: Colour, picture: &Plane<Colour>, ink: &mut Ink) -> f64 {
    let middle = mark.middle();
    let boldness = |at: Point| distance(ink.floor, picture.at(at.x, at.y));
    let mut blends = 0;
    for at in mark.grown(HALO, &picture.whole()).points() {
        let (of_wall, of_mark) = unmix(picture.at(at.x, at.y), colour, ink);
        let shade = ink.shades.at(at.x, at.y);
        let is_mark = mark.contains(at) && of_mark > MOSTLY_MARK && as_shade(of_wall) <= SURELY_WALL;
        let is_blur = of_mark > 0.0 && boldness(at) + FADING < boldness(step_towards(at, middle, mark));
        blends += usize::from(is_blur && (PARTLY_MARK..MOSTLY_MARK).contains(&of_mark));
        if is_mark || of_mark > PARTLY_MARK {
            ink.coloured.set(at, false);
        }
        if is_mark {
            ink.shades.set(at, 0);
        } else if is_blur {
            ink.shades.set(at, shade.min(as_shade(of_wall)));
        }
    }
    blends as f64 / (2 * (mark.xs.len() + mark.ys.len())) as f64
}

/// The neighbour of `at` that lies nearer to the `middle` of `mark`.
fn step_towards(at: Point, middle: Point, mark: &Rect) -> Point {
    let dx = middle.x as f64 - at.x as f64;
    let dy = middle.y as f64 - at.y as f64;
    let across = dx / mark.xs.len() as f64;
    let down = dy / mark.ys.len() as f64;
    let longer = across.abs().max(down.abs()).max(f64::EPSILON);
    Point {
        x: (at.x as f64 + (across / longer).round()) as usize,
        y: (at.y as f64 + (down / longer).round()) as usize,
    }
}

/// The shares of the wall's colour and of the mark's that, laid on the floor, come nearest to `pixel`.
fn unmix(pixel: Colour, mark: Colour, ink: &Ink) -> (f32, f32) {
    let [pixel, wall, mark] = [pixel, ink.wall, mark].map(|colour| towards(ink.floor, colour));
    let overlap = dot(wall, mark);
    let spread = (dot(wall, wall) * dot(mark, mark) - overlap * overlap).max(1.0);
    let of_wall = (dot(pixel, wall) * dot(mark, mark) - dot(pixel, mark) * overlap) / spread;
    let of_mark = (dot(pixel, mark) * dot(wall, wall) - dot(pixel, wall) * overlap) / spread;
    (of_wall, of_mark)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dark_mark_and_its_blur_go_and_the_wall_beside_it_stays() {
        let green = [0, 110, 0];
        let picture = Plane::sketch(&["#gggb.."; 3], |glyph| match glyph {
            '#' => [0; 3],
            'g' => green,
            'b' => [127, 182, 127],
            _ => [255; 3],
        });
        let mut ink = Ink::new(&picture, [0; 3], [255; 3]);
        assert!(rub_out(&Rect { xs: 1..4, ys: 0..3 }, green, &picture, &mut ink) > 0.0);
        assert_eq!(ink.shades.values[7..14], [255, 0, 0, 0, 0, 0, 0]);
    }
}
