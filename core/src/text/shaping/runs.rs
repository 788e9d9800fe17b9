//! Cuts a line into runs, each of one direction, one script and one font, as a shaper needs them.

use std::ops::Range;

use rustybuzz::{Direction, Face};
use ttf_parser::Tag;
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};

/// What all the characters of a run have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Manner {
    pub font: usize,
    pub direction: Direction,
    pub script: Option<rustybuzz::Script>,
}

pub(super) struct Run {
    /// Where it lies in the text.
    pub bytes: Range<usize>,
    pub manner: Manner,
}

/// Whether `text` as a whole is read from right to left, as its first letter decides.
pub(crate) fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

/// The runs of `text`, in the order in which they stand from left to right.
pub(super) fn runs(text: &str, faces: &[Face]) -> Vec<Run> {
    let mut all = Vec::new();
    for (bytes, direction) in stretches(text) {
        let mut runs: Vec<Run> = Vec::new();
        // Spaces, digits and punctuation go with the letters before them, or else with the first letter.
        let mut script = text[bytes.clone()].chars().find_map(script_of);
        for cluster in clusters(text, bytes) {
            let letters = &text[cluster.clone()];
            script = letters.chars().find_map(script_of).or(script);
            let manner = Manner { font: font_for(letters, faces), direction, script };
            match runs.last_mut() {
                Some(run) if run.manner == manner => run.bytes.end = cluster.end,
                _ => runs.push(Run { bytes: cluster, manner }),
            }
        }
        if direction == Direction::RightToLeft {
            runs.reverse();
        }
        all.append(&mut runs);
    }
    all
}

/// The parts of `text` that have one direction each, from left to right.
fn stretches(text: &str) -> Vec<(Range<usize>, Direction)> {
    if text.is_ascii() {
        return vec![(0..text.len(), Direction::LeftToRight)];
    }
    let (levels, stretches) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    let directed = |bytes: Range<usize>| {
        let is_reversed = levels[bytes.start].is_rtl();
        (bytes, if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight })
    };
    stretches.into_iter().map(directed).collect()
}

/// Each character in these `bytes` of `text`, together with the marks and the joiners that follow it.
fn clusters(text: &str, bytes: Range<usize>) -> Vec<Range<usize>> {
    let mut clusters: Vec<Range<usize>> = Vec::new();
    for (offset, character) in text[bytes.clone()].char_indices() {
        let start = bytes.start + offset;
        let end = start + character.len_utf8();
        let is_dependent = is_combining_mark(character) || character.script() == Script::Inherited;
        match clusters.last_mut() {
            Some(cluster) if is_dependent => cluster.end = end,
            _ => clusters.push(start..end),
        }
    }
    clusters
}

/// `None` for a character that many scripts share.
fn script_of(character: char) -> Option<rustybuzz::Script> {
    match character.script() {
        Script::Common | Script::Inherited | Script::Unknown => None,
        script => rustybuzz::Script::from_iso15924_tag(Tag::from_bytes_lossy(script.short_name().as_bytes())),
    }
}

/// The first font that has the letter of `cluster` and its marks, as a mark is placed only by its own font.
/// Failing that it is one with the letter, or any.
fn font_for(cluster: &str, faces: &[Face]) -> usize {
    let letter = cluster.chars().take(1);
    let marks = cluster.chars().filter(|&character| is_combining_mark(character));
    let has_letter = |face: &Face| letter.clone().all(|letter| has(face, letter));
    let has_all = |face: &Face| has_letter(face) && marks.clone().all(|mark| has(face, mark));
    faces.iter().position(has_all).or_else(|| faces.iter().position(has_letter)).unwrap_or_default()
}

pub(super) fn has(face: &Face, character: char) -> bool {
    face.glyph_index(character).is_some_and(|id| id != super::MISSING)
}
