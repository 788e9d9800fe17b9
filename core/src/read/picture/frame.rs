//! Takes a frame, or the ground around a page, off a picture.

use super::colours::{Colour, ColourPair};
use super::drawing::{BLURRED_EDGE, areas_of};
use super::ink::{HALF, Ink};
use super::plane::Plane;
use super::rect::Rect;

/// A rectangle whose shorter side has no more pixels than this has no room for a maze and a margin.
const SMALLEST_FRAME: usize = 16;
/// A frame is at least this dark all round. Compression may fade a thin one so far.
const FADED_FRAME: u8 = 50;
/// The margin of a page is at least this pure all round, which it is not where even a pale wall crosses it.
const PURE_MARGIN: u8 = 215;
/// At least this share of a page is bare. A rectangle with less of its colour inside is an outer wall.
const LEAST_BARE: f64 = 0.35;

/// A picture with something taken off it.
pub(super) struct Page {
    pub picture: Plane<Colour>,
    /// Whether that was a frame, and not the ground around a page.
    pub had_frame: bool,
}

/// If all that is drawn lies in a closed rectangle, the ways to take that off. It may be a page that is itself
/// the margin, or a thin frame with a margin inside it. Each result is painted in that margin out to its edge,
/// so that its pixels keep their places.
pub(super) fn take_off(picture: &Plane<Colour>, colours: ColourPair) -> impl Iterator<Item = Page> {
    let ink = Ink::new(picture, colours.other, colours.edge);
    let area = areas_of(&ink.above(HALF)).map(|(area, _)| area);
    let page = area.as_ref().and_then(|area| page_within(area, &ink)).map(|page| (page, false));
    let inside = area.as_ref().and_then(|area| inside_of_frame(area, &ink)).map(|inside| (inside, true));
    page.into_iter().chain(inside).map(move |(kept, had_frame)| {
        let mut painted = picture.map(|_| if had_frame { colours.edge } else { colours.other });
        painted.paste(&kept, picture.rows(&kept));
        Page { picture: painted, had_frame }
    })
}

/// `area`, and each rectangle that lies one pixel inside the last.
fn inwards(area: &Rect) -> impl Iterator<Item = Rect> {
    (0..).map(|by| area.shrunk(by)).take_while(|area| area.shorter_side() > SMALLEST_FRAME)
}

/// The outermost rectangle in `area` whose rim has only shades that `hold`. Blur may spoil the first few.
fn first_rim(area: &Rect, ink: &Ink, hold: fn(u8) -> bool) -> Option<Rect> {
    inwards(area).take(BLURRED_EDGE + 2).find(|area| has_rim(area, ink, hold))
}

fn has_rim(area: &Rect, ink: &Ink, hold: fn(u8) -> bool) -> bool {
    area.rim().all(|at| hold(ink.shades.at(at.x, at.y)))
}

fn page_within(area: &Rect, ink: &Ink) -> Option<Rect> {
    let is_pure = |shade| shade >= PURE_MARGIN;
    let page = first_rim(area, ink, is_pure).filter(|page| *page != ink.shades.whole())?;
    let is_floor_of_it = ink.shades.share(&page, |shade| shade > HALF) >= LEAST_BARE;
    (is_floor_of_it && has_rim(&page.shrunk(BLURRED_EDGE), ink, is_pure)).then_some(page)
}

fn inside_of_frame(area: &Rect, ink: &Ink) -> Option<Rect> {
    let is_frame = |shade| shade >= FADED_FRAME;
    let frame = first_rim(area, ink, is_frame)?;
    let past_frame = inwards(&frame).find(|area| !has_rim(area, ink, is_frame))?;
    first_rim(&past_frame, ink, |shade| shade < FADED_FRAME)
}
