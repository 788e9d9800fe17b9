//! Finds the coloured marks for the start and the goal.

use super::colours::{Colour, commonest, distance, hue};
use super::drawing::Drawing;
use super::erase::rub_out;
use super::ink::Ink;
use super::plane::{Patch, Plane};
use super::rect::Rect;
use crate::draw::THEMES;

/// The pixels of one mark differ in hue by at most this many degrees.
const SAME_HUE: f32 = 20.0;
/// The hue of a start, and how far from it one may be.
const GREEN: (f32, f32) = (120.0, 45.0);
/// The hue of a goal, and how far from it one may be. It must leave out orange, in which solutions are drawn.
const RED: (f32, f32) = (0.0, 22.0);
/// A picture is in one of our themes if its floor is this near to the theme's.
const THEME_FLOOR: f32 = 30.0;
/// Compression moves the colour of a small mark up to this far from the theme's.
const THEME_MARK: f32 = 70.0;
/// Of two marks of other colours, the goal is the one whose red outweighs its green by this much more.
const CLEARLY_REDDER: i32 = 30;

/// A speck of less than this share of a corridor is noise.
const SMALLEST_MARK: f64 = 1.0 / 6.0;
/// A mark that is not one of a green and a red pair must be this share of a corridor.
const SMALLEST_ODD_MARK: f64 = 0.25;
/// A patch whose colour is nearer than this to the wall's or the floor's is a fringe of that.
const OWN_COLOUR: f32 = 90.0;
/// A patch that is longer than this many corridors is a field.
const LARGEST_MARK: usize = 3;
/// A patch that is more than this many times as long as wide is a line.
const MOST_STRETCH: usize = 3;
/// A patch that fills less than this share of its rectangle is a bent line.
const LEAST_FILL: f64 = 0.3;
/// A mark may stand this many corridors outside the maze, as an arrow does.
pub(super) const MARK_REACH: usize = 2;
/// A smooth edge is up to this many pixels wide. A wider one is blur.
const SMOOTH_EDGE: f64 = 0.6;
/// A patch is a fringe, and no mark, if another of its kind is this many times as large.
const DWARFED: usize = 4;

/// Where the marks are.
#[derive(Clone, Default)]
pub(super) struct Spots {
    pub starts: Vec<Rect>,
    pub goals: Vec<Rect>,
    /// Whether nothing but a guess says which is which.
    pub is_guess: bool,
    /// Whether one of them has a soft edge, which may look like a wall around it.
    pub are_smudged: bool,
    /// Whether one is blurred and bolder than the walls, so that a wall beside it may be lost in its blur.
    pub may_hide_walls: bool,
}

#[derive(Clone)]
struct Spot {
    patch: Patch,
    colour: Colour,
}

fn is_near(hue: f32, (other, degrees): (f32, f32)) -> bool {
    let apart = (hue - other).abs();
    apart.min(360.0 - apart) <= degrees
}

impl Spots {
    /// Finds the coloured marks, and rubs them out of `drawing`, so that a dark one is not read as wall.
    pub fn take_coloured(drawing: &mut Drawing) -> Self {
        let picture = drawing.picture;
        let by_hue = Self::by_hue(drawing);
        // The colours of a theme may also be found in the blurred edges of other marks.
        let themed = Self::of_theme(drawing).filter(|themed| !by_hue.has_the_same_marks(themed));
        let mut spots = themed.unwrap_or(by_hue);
        for mark in spots.starts.iter().chain(&spots.goals) {
            let ink = &mut drawing.ink;
            let colour = colour_of(mark, picture, ink);
            let smudge = rub_out(mark, colour, picture, ink);
            spots.are_smudged |= smudge > 0.0;
            spots.may_hide_walls |=
                smudge > SMOOTH_EDGE && distance(ink.floor, colour) > distance(ink.floor, ink.wall);
        }
        spots
    }

    pub fn all(&self) -> impl Iterator<Item = &Rect> {
        self.starts.iter().chain(&self.goals)
    }

    fn of(starts: &[Spot], goals: &[Spot]) -> Self {
        let areas = |spots: &[Spot]| spots.iter().map(|spot| spot.patch.area.clone()).collect();
        Self { starts: areas(starts), goals: areas(goals), ..Self::default() }
    }

    /// Whether there is one start, and a goal.
    pub fn is_whole(&self) -> bool {
        self.starts.len() == 1 && !self.goals.is_empty()
    }

    /// Whether both have found the same start and goals for sure, though maybe not all the same pixels of them.
    fn has_the_same_marks(&self, other: &Self) -> bool {
        let lie_on = |marks: &[Rect], others: &[Rect]| {
            marks.iter().all(|mark| others.iter().any(|other| mark.is_near(other, 0)))
        };
        let are_same = |one: &[Rect], other: &[Rect]| lie_on(one, other) && lie_on(other, one);
        !self.is_guess && are_same(&self.starts, &other.starts) && are_same(&self.goals, &other.goals)
    }

    /// The marks in the colours of one of our themes, which stand out even from a heat map of their hue.
    fn of_theme(drawing: &Drawing) -> Option<Self> {
        let in_colour = |own: Colour| {
            let is_own = |is_coloured, colour| is_coloured && distance(colour, own) < THEME_MARK;
            let pixels = drawing.ink.coloured.zip_with(drawing.picture, is_own);
            let spots: Vec<_> = pixels.patches(true).filter_map(|patch| Spot::new(patch, drawing)).collect();
            larger_ones(&spots, |_| true)
        };
        let themes = THEMES.iter().filter(|theme| theme.is_for_screens());
        themes
            .filter(|theme| distance(theme.background.0, drawing.ink.floor) < THEME_FLOOR)
            .map(|theme| Self::of(&in_colour(theme.entry.0), &in_colour(theme.exit.0)))
            .find(Self::is_whole)
    }

    /// Green for the start and red for the goal. Failing those, any two marks will do, or any one.
    fn by_hue(drawing: &Drawing) -> Self {
        let picture = drawing.picture;
        let mut left = drawing.ink.coloured.clone();
        let mut spots = Vec::new();
        for at in 0..left.values.len() {
            if left.values[at] {
                let own = (hue(picture.values[at]), SAME_HUE);
                let patch = left.take_patch(at, true, |at| is_near(hue(picture.values[at]), own));
                spots.extend(Spot::new(patch, drawing));
            }
        }
        let [greens, reds] =
            [GREEN, RED].map(|own| joined(larger_ones(&spots, |colour| is_near(hue(colour), own))));
        let usual = Self::of(&greens, &reds);
        if usual.is_whole() {
            return usual;
        }
        let redness = |spot: &Spot| i32::from(spot.colour[0]) - i32::from(spot.colour[1]);
        let mut any = joined(larger_ones(&spots, |_| true));
        any.retain(|spot| spot.patch.area.longer_side() as f64 >= SMALLEST_ODD_MARK * drawing.pitch() as f64);
        match &any[..] {
            [one, other] => {
                if redness(one) > redness(other) + CLEARLY_REDDER {
                    any.reverse();
                }
                Self { is_guess: true, ..Self::of(&any[..1], &any[1..]) }
            }
            [only] if is_near(hue(only.colour), GREEN) => Self::of(&any, &[]),
            [only] => Self { is_guess: !is_near(hue(only.colour), RED), ..Self::of(&[], &any) },
            _ => Self::default(),
        }
    }
}

impl Spot {
    /// Returns `None` for a line, a large field, a speck, or a patch that is far from the maze.
    fn new(patch: Patch, drawing: &Drawing) -> Option<Self> {
        let area = &patch.area;
        let pitch = drawing.pitch();
        let sizes = (SMALLEST_MARK * pitch as f64).ceil() as usize..=LARGEST_MARK * pitch;
        let is_mark = sizes.contains(&area.longer_side())
            && area.longer_side() <= MOST_STRETCH * area.shorter_side()
            && patch.fill() > LEAST_FILL
            && area.is_near(&drawing.area, MARK_REACH * pitch);
        let Ink { wall, floor, .. } = drawing.ink;
        let colour = is_mark.then(|| colour_of(area, drawing.picture, &drawing.ink))?;
        let stands_out = distance(colour, wall).min(distance(colour, floor)) > OWN_COLOUR;
        stands_out.then_some(Self { patch, colour })
    }
}

/// The usual colour of the coloured pixels in `area`. Its middle counts first, as a small mark is mostly edge.
fn colour_of(area: &Rect, picture: &Plane<Colour>, ink: &Ink) -> Colour {
    let usual_in = |part: &Rect| {
        let coloured = part.points().filter(|at| ink.coloured.at(at.x, at.y));
        commonest(coloured.map(|at| picture.at(at.x, at.y)))
    };
    usual_in(&area.shrunk(area.shorter_side() / 4)).or_else(|| usual_in(area)).unwrap_or(ink.floor)
}

/// Makes one of each two spots that overlap. Compression shifts the hue at the edge of a mark, and so splits it.
fn joined(mut spots: Vec<Spot>) -> Vec<Spot> {
    spots.dedup_by(|Spot { patch: later, .. }, Spot { patch: earlier, .. }| {
        let overlap = earlier.area.is_near(&later.area, 0);
        if overlap {
            earlier.area = earlier.area.union(&later.area);
        }
        overlap
    });
    spots
}

/// The spots whose colour `holds`, but for the much smaller ones.
fn larger_ones(spots: &[Spot], holds: impl Fn(Colour) -> bool) -> Vec<Spot> {
    let of_kind = || spots.iter().filter(|spot| holds(spot.colour));
    let largest = of_kind().map(|spot| spot.patch.pixels).max().unwrap_or(0);
    of_kind().filter(|spot| DWARFED * spot.patch.pixels > largest).cloned().collect()
}
