//! Finds a line drawing, and fills it.

use super::LEAST_SIDE;
use super::area::{Area, Patch, extremes};
use super::sketch::{Sketch, lightness};

/// A stroke is thin up to this share of the length of what it draws, in percent.
const THIN: usize = 4;
/// The same in a drawing of three rooms or more, which can't be a ring or a letter.
const THIN_WITH_ROOMS: usize = 6;
/// The gaps in a line that are tried, in percent of its length.
const GAPS: [usize; 3] = [1, 4, 10];
/// The least share of a filled drawing that was blank, in percent.
const BLANK: usize = 40;
/// A solid part inside the lines that has this share of the whole is the shape, and they only ring it.
const RINGED_SHAPE: usize = 8;
/// A mark of less than this share of the largest part is left out, in percent.
const STRAY: usize = 2;

/// A line drawing, filled.
pub(super) struct Filled {
    pub shape: Area,
    /// Whether something beside it was left out, such as a frame or a caption.
    pub leaves_out: bool,
    /// Whether much of its line encloses nothing.
    pub is_open: bool,
}

/// The thin marks that are darker than the paper round them, however faint they are or dim that is.
pub(super) fn pen_strokes(sketch: &Sketch) -> Area {
    /// The least by which a stroke is darker than its paper. It must also be a quarter darker.
    const LEAST_DEPTH: u8 = 40;
    let lights: Vec<_> = sketch.dots.iter().map(|dot| lightness(dot.colour)).collect();
    // Letting the light spread wipes out the strokes. Letting the dark spread back restores all that is broad.
    let reach = sketch.percent(2);
    let paper = extremes(&extremes(&lights, sketch.size, reach, u8::max), sketch.size, reach + 1, u8::min);
    Area::from_fn(sketch.size, |at| {
        paper[at].saturating_sub(sketch.dots[at].darkest) >= LEAST_DEPTH.max(paper[at] / 4)
    })
}

/// All that `ink` encloses, if it is a line drawing.
pub(super) fn filled(ink: &Area) -> Option<Filled> {
    let whole = filled_as_one(ink)?;
    if !whole.shape.fills_its_box(97) {
        return Some(whole);
    }
    // A rectangle may be only the frame of a page.
    let rim = whole.shape.rim();
    let framed = ink & &ink.grown(1).keeping(|patch| !patch.meets(&rim));
    match filled_as_one(&framed) {
        Some(inner) if inner.shape.reaches(10, &whole.shape) => Some(Filled { leaves_out: true, ..inner }),
        None if framed.thick_parts(whole.shape.length() / 100).reaches(1, &whole.shape) => None,
        _ => Some(whole),
    }
}

fn filled_as_one(ink: &Area) -> Option<Filled> {
    // All is measured by the largest part, so that a long word is not taken for one drawing.
    let length = ink.grown(1).largest_patch().length();
    if ink.length() < LEAST_SIDE || ink.thick_parts(half_of(THIN_WITH_ROOMS, length)).reaches(90, ink) {
        return None;
    }
    // Closing a wider gap also fills the nooks between fins or legs, so it must gain much.
    let tries = GAPS.map(|gap| filled_across(ink, half_of(gap, length)));
    let fullest = tries.last()?;
    let everything = tries.iter().find(|tried| tried.reaches(80, fullest))?;
    let body = everything.largest_patch();
    let body_count = body.count();
    let shape = everything.keeping(|patch| 100 * patch.count() >= STRAY * body_count);

    let rooms = body.without(ink).patches().into_iter().filter(|room| 100 * room.count() >= body_count);
    let reach = half_of(if rooms.count() > 2 { THIN_WITH_ROOMS } else { THIN }, length);
    let solid = &ink.thick_parts(reach) & &shape;
    let rim = shape.rim();
    let is_ringed_shape =
        |patch: &Patch| 100 * patch.count() >= RINGED_SHAPE * body_count && !patch.meets(&rim);
    let is_drawing = shape.without(ink).reaches(BLANK, &shape)
        && !(&rim & &solid.grown(reach / 2)).reaches(50, &rim)
        && !solid.patches().iter().any(is_ringed_shape);
    is_drawing.then(|| Filled {
        leaves_out: everything.without(&shape).shrunk(1).count() > 0,
        is_open: shape.without(&shape.thick_parts(reach)).reaches(25, &(ink & &shape)),
        shape,
    })
}

/// Half of `percent` of `length`, which is how far a stroke or a gap of that width reaches from its middle.
fn half_of(percent: usize, length: usize) -> usize {
    (length * percent / 200).max(1)
}

/// `ink` and what it encloses, if gaps of up to twice `reach` count as closed.
fn filled_across(ink: &Area, reach: usize) -> Area {
    let rooms = ink.grown(reach).enclosed().grown(reach + 1);
    let filled = ink | &rooms;
    &filled | &filled.enclosed()
}

/// Whether nearly all of `ink` is thin lines.
pub(super) fn is_wiry(ink: &Area) -> bool {
    let length = ink.largest_patch().length();
    length >= LEAST_SIDE && !ink.thick_parts(half_of(THIN, length)).reaches(25, ink)
}
