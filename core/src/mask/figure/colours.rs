//! Which light parts of a picture belong to its shape, and which to its ground.

use super::area::{Area, extremes};
use super::ground::{Ground, NOISE};
use super::sketch::{Dot, Sketch, is_dark};

/// The least [tint](Ground::tint) of a colour.
const LEAST_TINT: u16 = 40;
/// The least contrast of a shape on a dark ground, and of a grey that is worth a notice.
const CLEAR_CONTRAST: u8 = 64;
/// Light dots this near to dark ones may be only their blurred edge, in percent of the picture's longer side.
const BLUR: usize = 2;
/// A part this near to the ground is parted from it by no more than a line, in the same unit.
const LINE: usize = 3;
/// A part of less than this share of another doesn't count beside it, in percent.
const TRACE: usize = 1;

/// The parts of a picture on a ground that is not dark.
pub(super) struct Colours {
    /// The shape, if it is not just the dark parts.
    pub shape: Option<Area>,
    /// Whether something that is light and plain to see is no part of the shape.
    pub leaves_out: bool,
}

impl Colours {
    pub fn of(sketch: &Sketch, ground: Ground, dark: &Area) -> Self {
        let is_visible = |dot: Dot| {
            let least = if ground == Ground::Transparent { 128 } else { NOISE };
            !is_dark(dot.colour) && ground.contrast(dot) >= least
        };
        let is_even = !matches!(ground, Ground::Uneven(_));
        let visible = sketch.area(is_visible);
        if !visible.reaches(TRACE, dark) {
            return Self { shape: None, leaves_out: false };
        }
        if is_even && !dark.reaches(TRACE, &visible) && has_sharp_edge(sketch, ground, &visible) {
            return Self { shape: Some(&visible | dark), leaves_out: false };
        }

        let blur = dark.grown(sketch.percent(BLUR));
        let counts = |light: &Area| light.without(&blur).shrunk(1).reaches(TRACE, dark);
        // White on a transparent ground may be just a plate under the dark parts, and grey their shadow.
        let takes_white =
            ground == Ground::Transparent && dark.grown(2).without(&(&visible | dark)).count() > 0;
        let light = sketch.area(|dot| is_visible(dot) && (takes_white || ground.tint(dot) >= LEAST_TINT));
        let is_plain_to_see = |dot| is_visible(dot) && is_even && ground.contrast(dot) >= CLEAR_CONTRAST;
        let noticeable = &light | &sketch.area(is_plain_to_see);

        // Whatever lies deep inside another colour is a hole, and so still shows.
        let near_ground = (!&(&light | dark)).grown(sketch.percent(LINE));
        let outer = |area: &Area| area.keeping(|patch| patch.meets(&near_ground));
        let outer_light = ground.cleared_from(&outer(&light));
        if !counts(&outer_light) || !has_sharp_edge(sketch, ground, &outer_light) {
            return Self { shape: None, leaves_out: counts(&noticeable) };
        }
        let shape = &outer_light | &ground.cleared_from(&outer(dark));
        Self { leaves_out: counts(&noticeable.without(&shape)), shape: Some(shape) }
    }
}

/// What stands out from a dark ground, unless that is only a speck.
pub(super) fn on_dark(sketch: &Sketch, ground: Ground) -> Option<Area> {
    let shape = sketch.area(|dot| ground.contrast(dot) >= CLEAR_CONTRAST);
    (shape.length() >= sketch.percent(10)).then_some(shape)
}

/// Whether most of the edge of `area` is a step in colour. One that fades away is a sky or a glow.
fn has_sharp_edge(sketch: &Sketch, ground: Ground, area: &Area) -> bool {
    const REACH: usize = 2;
    let contrasts: Vec<_> = sketch.dots.iter().map(|&dot| ground.contrast(dot)).collect();
    let highest = extremes(&contrasts, sketch.size, REACH, u8::max);
    let lowest = extremes(&contrasts, sketch.size, REACH, u8::min);
    let steps = Area::from_fn(sketch.size, |at| highest[at] - lowest[at] >= NOISE);
    let rim = area.rim();
    let beside_dark = sketch.dark().grown(REACH);
    (&rim & &(&steps | &beside_dark)).reaches(75, &rim)
}
