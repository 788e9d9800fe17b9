//! Finds the marks for the start and the goal.

use super::ink::{Colour, InkMap, contrast};
use super::plane::{Patch, Plane};
use crate::draw::THEMES;
use crate::maze::Point;

/// The pixel in the middle of each mark.
#[derive(Default)]
pub(super) struct Spots {
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
    /// Whether nothing but a guess says which is which.
    pub is_guess: bool,
}

/// The hue of a colour, in degrees from red.
fn hue(colour: Colour) -> f32 {
    let [red, green, blue] = colour.map(f32::from);
    (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees()
}

fn is_near(hue: f32, other: f32, degrees: f32) -> bool {
    ((hue - other + 540.0) % 360.0 - 180.0).abs() <= degrees
}

impl Spots {
    /// The coloured marks in or beside a maze whose corridors lie about `pitch` pixels apart.
    pub fn coloured(picture: &Plane<Colour>, ink: &InkMap, pitch: usize) -> Self {
        let mut left = ink.coloured.clone();
        let mut spots = Vec::new();
        for at in 0..left.values.len() {
            if !left.values[at] {
                continue;
            }
            let own = hue(picture.values[at]);
            let patch = left.take_patch(at, true, |at| is_near(hue(picture.values[at]), own, 20.0));
            let area = &patch.area;
            let middle = patch.area.middle();
            // Lines, large fields and the specks of a JPEG are no marks.
            if (pitch / 6..=3 * pitch).contains(&area.longer_side())
                && area.longer_side() <= 3 * area.shorter_side()
                && patch.fill() > 0.35
                && area.is_near(&ink.area, 2 * pitch)
            {
                let is_filled = ink.coloured.at(middle.x, middle.y);
                spots.push((
                    patch,
                    if is_filled { picture.at(middle.x, middle.y) } else { picture.values[at] },
                ));
            }
        }
        // These are the place and the colour of each spot whose colour `holds`, but for the much smaller
        // ones.
        let spots_where = |holds: &dyn Fn(Colour) -> bool| -> Vec<_> {
            let kind = || spots.iter().filter(|spot| holds(spot.1));
            let largest = kind().map(|spot| spot.0.pixels).max().unwrap_or(0);
            kind()
                .filter(|spot| 4 * spot.0.pixels > largest)
                .map(|spot| (spot.0.area.middle(), spot.1))
                .collect()
        };
        let places =
            |holds: &dyn Fn(Colour) -> bool| spots_where(holds).iter().map(|spot| spot.0).collect::<Vec<_>>();
        // The colours of our own themes are tried first, and then green for the start and red for the goal.
        let themed = THEMES.iter().map(|theme| {
            [theme.entry, theme.exit].map(|own| places(&|colour| contrast(colour, own.0) < 900))
        });
        let usual =
            [(120.0, 45.0), (0.0, 22.0)].map(|(own, by)| places(&|colour| is_near(hue(colour), own, by)));
        let is_whole = |pair: &[Vec<Point>; 2]| pair[0].len() == 1 && !pair[1].is_empty();
        if let Some([starts, goals]) = themed.chain([usual.clone()]).find(is_whole) {
            return Self { starts, goals, is_guess: false };
        }
        // Failing those, any two spots will do, and one that is clearly redder is the goal.
        let redness = |[red, green, _]: Colour| i32::from(red) - i32::from(green);
        let [starts, goals] = usual;
        match spots_where(&|_| true)[..] {
            [one, other] => {
                let (start, goal) =
                    if redness(one.1) > redness(other.1) + 30 { (other, one) } else { (one, other) };
                Self { starts: vec![start.0], goals: vec![goal.0], is_guess: true }
            }
            [_] => Self { starts, goals, is_guess: false },
            _ => Self::default(),
        }
    }

    /// Finds a disc for the start and a diamond for the goal, both in the ink of the walls. It rubs them out
    /// of `ink`, so that they are not read as walls.
    pub fn take_shapes(ink: &mut InkMap) -> Option<Self> {
        // Both shapes are about as wide as high, filled along their middle lines, and empty at the corners.
        let is_shape = |patch: &&Patch| {
            let area = &patch.area;
            let Point { x, y } = patch.area.middle();
            let xs = [area.xs.start, area.xs.end - 1];
            let ys = [area.ys.start, area.ys.end - 1];
            area.shorter_side() >= 6
                && area.longer_side() <= area.shorter_side() + 2
                && ink.area.union(area) == ink.area
                && area.xs.clone().filter(|&x| !ink.solid.at(x, y)).count() <= 2
                && area.ys.clone().filter(|&y| !ink.solid.at(x, y)).count() <= 2
                && xs.into_iter().all(|x| ys.into_iter().all(|y| !ink.solid.at(x, y)))
        };
        let mut shapes: Vec<_> = ink.patches.iter().filter(is_shape).take(3).cloned().collect();
        shapes.sort_by(|a, b| a.fill().total_cmp(&b.fill()));
        let [diamond, disc] = &shapes[..] else { return None };
        if diamond.fill() < 0.4 || disc.fill() < diamond.fill() + 0.08 {
            return None;
        }
        for shape in &shapes {
            let before = ink.solid.clone();
            ink.solid.take_patch(shape.first, true, |_| true);
            for at in (0..before.values.len()).filter(|&at| before.values[at] != ink.solid.values[at]) {
                before.beside(at).for_each(|next| ink.shades.values[next] = 0);
            }
        }
        Some(Self { starts: vec![disc.area.middle()], goals: vec![diamond.area.middle()], is_guess: false })
    }
}
