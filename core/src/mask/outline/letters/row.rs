//! One line of text as closed lines. Its letters are spaced by their ink, so that every gap is the same.

use ttf_parser::Face;
use unicode_script::{Script, UnicodeScript};

use super::tracing::trace;
use crate::mask::outline::shape::span;
use crate::maze::Xy;
use crate::text::shaping::{Glyph, Shaper};

/// The room in a text, in ems.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// Between two letters that are not joined.
    gap: f64,
    /// The width of a space.
    space: f64,
    line_height: f64,
    /// How far a dot or an accent is raised from its letter.
    lift: f64,
}

impl Spacing {
    /// Letters stand close, so that their bridges are short, but never touch.
    pub const CLOSE: Self = Self { gap: 0.075, space: 0.2, line_height: 1.05, lift: 0.0 };
    /// Letters stand almost a stroke apart, so that each is seen by itself.
    pub const WIDE: Self = Self { gap: 0.15, space: 0.3, line_height: 1.3, lift: 0.05 };
}

/// The closed lines round a letter and its marks, or round letters that are joined.
pub(super) type Piece = Vec<Vec<Xy>>;

/// A line of text that is centred on `x = 0`.
pub(super) struct Row {
    /// From left to right.
    pub pieces: Vec<Piece>,
    pub baseline: f64,
    /// Whether it has a word in a script whose letters are joined.
    pub is_cursive: bool,
}

impl Row {
    /// Sets the `line` that has this `number`, counted from 0.
    pub fn set(shaper: &Shaper, line: &str, number: usize, spacing: Spacing) -> Self {
        let face = shaper.face(0);
        let baseline = number as f64 * spacing.line_height;
        let mut pieces = Vec::new();
        let mut right = 0.0;
        for group in groups(shaper, line) {
            let offset = |glyph: &Glyph| glyph.x - group[0].x;
            let sides = group.iter().filter_map(|glyph| ink(face, glyph, offset(glyph)));
            let (ink_left, ink_right) = span(sides.flatten());
            if ink_left > ink_right {
                right += spacing.space;
                continue;
            }
            let traced = |glyph: &Glyph| {
                let mut edges =
                    trace(face, glyph.id, (right - ink_left + offset(glyph), baseline - glyph.rise));
                if group.len() == 1 {
                    lift_accents(&mut edges, baseline, spacing.lift);
                }
                edges
            };
            pieces.push(group.iter().flat_map(traced).collect::<Piece>());
            right += ink_right - ink_left + spacing.gap;
        }
        for (x, _) in pieces.iter_mut().flatten().flatten() {
            *x -= right / 2.0;
        }
        let is_cursive = line.chars().filter(|&letter| is_cursive(letter)).count() > 1;
        Self { pieces, baseline, is_cursive }
    }
}

/// The left and the right end of the ink of `glyph` if its origin is at `x`, or `None` if it is blank.
fn ink(face: &Face, glyph: &Glyph, x: f64) -> Option<[f64; 2]> {
    let bounds = face.glyph_bounding_box(glyph.id)?;
    Some([bounds.x_min, bounds.x_max].map(|side| x + f64::from(side) / f64::from(face.units_per_em())))
}

/// The glyphs of `line`, in groups that must stay as they stand to each other. A blank is a group of its own.
fn groups(shaper: &Shaper, line: &str) -> Vec<Vec<Glyph>> {
    let ink = |glyph: &Glyph| ink(shaper.face(0), glyph, glyph.x);
    let belong_together = |left: &Glyph, right: &Glyph| left.cluster == right.cluster && ink(right).is_some();
    let mut groups: Vec<Vec<Glyph>> = Vec::new();
    let mut last_letter: Option<[f64; 2]> = None;
    for cluster in shaper.line(line).glyphs.chunk_by(belong_together) {
        let may_join = line[cluster[0].cluster.clone()].starts_with(is_cursive);
        let letter = cluster.iter().filter(|glyph| may_join && glyph.advance > 0.0).find_map(ink);
        let is_joined = last_letter.zip(letter).is_some_and(|([_, end], [start, _])| start <= end);
        match groups.last_mut() {
            Some(group) if is_joined => group.extend_from_slice(cluster),
            _ => groups.push(cluster.into()),
        }
        last_letter = letter;
    }
    groups
}

fn is_cursive(letter: char) -> bool {
    /// The stroke that stretches a word belongs to no one script.
    const TATWEEL: char = '\u{640}';
    letter == TATWEEL || letter.is_alphabetic() && matches!(letter.script(), Script::Arabic | Script::Nko)
}

/// The height of the top of what stands on the `baseline`. Any edge that lies wholly above is an accent.
pub(super) fn top_of_letter(edges: &[Vec<Xy>], baseline: f64) -> Option<f64> {
    let standing = edges.iter().map(|edge| heights(edge)).filter(|&(_, bottom)| bottom >= baseline);
    standing.map(|(top, _)| top).reduce(f64::min)
}

/// The heights of the top and of the bottom of `edge`.
pub(super) fn heights(edge: &[Xy]) -> (f64, f64) {
    span(edge.iter().map(|&(_, y)| y))
}

fn lift_accents(edges: &mut [Vec<Xy>], baseline: f64, lift: f64) {
    let Some(top) = top_of_letter(edges, baseline) else { return };
    for (_, y) in edges.iter_mut().filter(|edge| heights(edge).1 < top).flatten() {
        *y -= lift;
    }
}
