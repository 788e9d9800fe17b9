//! Finds where one frame of an animation differs from the one before, so that only that is painted again.
//!
//! The picture is cut into patches. Each gets a fingerprint of all that is drawn on it, so this needs to know
//! nothing of what a scene shows.

use std::io;
use std::ops::Range;

use super::{frame_of, strokes};
use crate::draw::picture::Frame;
use crate::draw::picture::canvas::{Canvas, Ink, Inscription};
use crate::draw::picture::polyline::{Node, Polyline, in_64ths};
use crate::draw::{ClipArt, Rgb};
use crate::maze::Xy;

/// The side of a patch, in pixels.
const PATCH: usize = 8;

/// A canvas that only takes the fingerprints of one frame.
pub(crate) struct Survey {
    patches: Patches,
    fingerprints: Vec<u64>,
    /// That of the text and the clip art. They seldom change, and all is painted again if they do.
    overall: u64,
}

/// The patches in which two frames differ.
pub(crate) struct Changes {
    patches: Patches,
    is_changed: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Patches {
    /// The top left of the picture.
    corner: Xy,
    across: usize,
    down: usize,
}

impl Patches {
    /// The numbers of the patches that `frame` touches, as a range for each row of them.
    fn under(self, frame: Frame) -> impl Iterator<Item = Range<usize>> {
        let span = |from: f64, to: f64, count: usize| {
            (from as usize / PATCH).min(count)..(to as usize / PATCH + 1).min(count)
        };
        let Frame { left, top, right, bottom } = frame.moved((-self.corner.0, -self.corner.1));
        let columns = span(left, right, self.across);
        span(top, bottom, self.down)
            .map(move |row| row * self.across + columns.start..row * self.across + columns.end)
    }
}

fn mixed(fingerprint: u64, more: u64) -> u64 {
    (fingerprint.rotate_left(29) ^ more).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

fn of_numbers(numbers: impl IntoIterator<Item = f64>) -> u64 {
    numbers.into_iter().fold(1, |fingerprint, number| mixed(fingerprint, number.to_bits()))
}

fn of_colour(Rgb([red, green, blue]): Rgb) -> u64 {
    u32::from_le_bytes([red, green, blue, 1]).into()
}

/// It is the same whichever way a piece runs, as that may change when lines are joined anew. For the same reason,
/// a place counts only to a 64th of a pixel.
fn of_nodes(nodes: &[Node]) -> u64 {
    let of_node = |node: &Node| {
        let [x, y] = [node.at.0, node.at.1].map(|pixels| in_64ths(pixels).cast_unsigned());
        mixed(mixed(mixed(1, x), y), 0)
    };
    let bend: f64 = nodes[1..].iter().map(|node| node.turn.abs()).sum();
    nodes.iter().map(of_node).fold((bend * 1e6) as u64, u64::wrapping_add)
}

impl Survey {
    /// A blank survey of a picture with this top left corner and size.
    pub fn new((corner, (width, height)): (Xy, Xy)) -> Self {
        let [across, down] = [width, height].map(|pixels| (pixels.ceil() as usize).div_ceil(PATCH));
        Self { patches: Patches { corner, across, down }, fingerprints: vec![0; across * down], overall: 0 }
    }

    /// Where this differs from the survey of the frame `before`. The first frame differs everywhere.
    pub fn changes_since(&self, before: Option<&Self>) -> Changes {
        let is_changed = match before.filter(|before| before.overall == self.overall) {
            Some(before) => {
                self.fingerprints.iter().zip(&before.fingerprints).map(|(now, then)| now != then).collect()
            }
            None => vec![true; self.fingerprints.len()],
        };
        Changes { patches: self.patches, is_changed }
    }

    fn note(&mut self, frame: Frame, fingerprint: u64) {
        for row in self.patches.under(frame) {
            self.fingerprints[row].iter_mut().for_each(|sum| *sum = sum.wrapping_add(fingerprint));
        }
    }

    fn note_overall(&mut self, text: &str, numbers: [f64; 3]) {
        let of_text = text.bytes().map(u64::from).fold(of_numbers(numbers), mixed);
        self.overall = mixed(self.overall, of_text);
    }
}

impl Canvas for Survey {
    fn path(&mut self, _: &str, ink: Ink, shapes: &[Polyline]) -> io::Result<()> {
        for nodes in strokes(ink, shapes) {
            self.note(frame_of(nodes, ink), mixed(of_nodes(nodes), of_colour(ink.colour())));
        }
        Ok(())
    }

    fn disc(&mut self, _: &str, colour: Rgb, (x, y): Xy, radius: f64) -> io::Result<()> {
        let frame = Frame::around((x, y), (0.0, 0.0)).grown(radius + 1.0);
        self.note(frame, mixed(of_numbers([x, y, radius]), of_colour(colour)));
        Ok(())
    }

    fn text(&mut self, text: &str, _: Rgb, (x, y): Xy, size: f64) -> io::Result<()> {
        self.note_overall(text, [x, y, size]);
        Ok(())
    }

    fn inscribe(
        &mut self,
        _: &str,
        _: Rgb,
        Inscription { text, middle, size, .. }: Inscription,
    ) -> io::Result<()> {
        self.note_overall(text, [middle.0, middle.1, size]);
        Ok(())
    }

    fn clip_art(&mut self, part: &str, _: &ClipArt, frame: Frame) -> io::Result<()> {
        self.note_overall(part, [frame.left, frame.top, frame.right]);
        Ok(())
    }
}

impl Changes {
    pub fn touch(&self, frame: Frame) -> bool {
        self.patches.under(frame).any(|row| self.is_changed[row].contains(&true))
    }

    /// The runs of changed pixels in row `y` of the picture, counted from its top. The last may reach past its edge.
    pub fn in_row(&self, y: usize) -> impl Iterator<Item = Range<usize>> {
        let row = &self.is_changed[y / PATCH * self.patches.across..][..self.patches.across];
        let mut end = 0;
        row.chunk_by(PartialEq::eq).filter_map(move |run| {
            let start = end;
            end += run.len() * PATCH;
            run[0].then_some(start..end)
        })
    }
}
