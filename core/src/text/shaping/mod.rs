//! Turns a line of text into glyphs and their places: in the order in which they are read, joined, kerned,
//! and with their marks.

mod runs;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use rustybuzz::{Direction, Face, Feature, ShapePlan, UnicodeBuffer};
use ttf_parser::{GlyphId, Tag};

pub(crate) use self::runs::is_right_to_left;
use self::runs::{Manner, Run, has, runs};

/// The empty box that every font has for the letters that it lacks.
const MISSING: GlyphId = GlyphId(0);
/// The weight at which a variable font is set. Its own default is often its thinnest.
const REGULAR_WEIGHT: f32 = 400.0;

/// One glyph of a line. Its lengths are in ems.
#[derive(Clone)]
pub(crate) struct Glyph {
    /// Which of the fonts it is from.
    pub font: usize,
    pub id: GlyphId,
    /// The bytes of the text that it shows. All the glyphs of a cluster, such as a letter and its marks, have
    /// the same.
    pub cluster: Range<usize>,
    pub is_right_to_left: bool,
    /// From the left end of the line to its origin.
    pub x: f64,
    /// From the baseline up to its origin.
    pub rise: f64,
    /// The room that it takes in the line. A mark takes none.
    pub advance: f64,
}

pub(crate) struct Line {
    /// From left to right.
    pub glyphs: Vec<Glyph>,
    /// In ems.
    pub width: f64,
}

/// Which letters may become one glyph.
#[derive(Clone, Copy)]
pub(crate) enum Ligatures {
    Usual,
    /// Only those that the script can't do without, such as the lam and alef of Arabic.
    #[cfg(feature = "text-outlines")]
    Required,
}

type Faces<'a> = Vec<Face<'a>>;

self_cell::self_cell!(
    /// Font files, and what was parsed from them.
    struct ParsedFonts {
        owner: Vec<Cow<'static, [u8]>>,
        #[covariant]
        dependent: Faces,
    }
);

/// Sets lines in a list of fonts. Each letter is taken from the first that has it.
pub(crate) struct Shaper {
    fonts: ParsedFonts,
    features: Vec<Feature>,
    memory: Mutex<Memory>,
}

/// What is slow to work out, and is asked for again and again in a book or an animation.
#[derive(Default)]
struct Memory {
    plans: HashMap<Manner, ShapePlan>,
    lines: HashMap<String, Arc<Line>>,
}

impl Shaper {
    /// Each of the `files` must be known to parse.
    pub fn new(files: Vec<Cow<'static, [u8]>>, ligatures: Ligatures) -> Self {
        let fonts = ParsedFonts::new(files, |files| files.iter().map(|file| regular_face(file)).collect());
        let features = match ligatures {
            Ligatures::Usual => Vec::new(),
            #[cfg(feature = "text-outlines")]
            Ligatures::Required => vec![Feature::new(Tag::from_bytes(b"liga"), 0, ..)],
        };
        Self { fonts, features, memory: Mutex::default() }
    }

    pub fn file(&self, font: usize) -> &[u8] {
        &self.fonts.borrow_owner()[font]
    }

    pub fn face(&self, font: usize) -> &ttf_parser::Face<'_> {
        &self.fonts.borrow_dependent()[font]
    }

    /// A character of `text` that can't be shown, as the fonts lack it.
    pub fn missing_letter(&self, text: &str) -> Option<char> {
        let line = self.line(text);
        let boxes = line.glyphs.iter().filter(|glyph| glyph.id == MISSING);
        let first = boxes.min_by_key(|glyph| glyph.cluster.start)?;
        let face = &self.fonts.borrow_dependent()[first.font];
        let mut letters = text[first.cluster.clone()].chars();
        letters.clone().find(|&letter| !has(face, letter)).or_else(|| letters.next())
    }

    pub fn line(&self, text: &str) -> Arc<Line> {
        let mut memory = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(line) = memory.lines.get(text) {
            return Arc::clone(line);
        }
        let mut line = Line { glyphs: Vec::new(), width: 0.0 };
        for run in runs(text, self.fonts.borrow_dependent()) {
            let plan = memory.plans.entry(run.manner).or_insert_with(|| self.plan(run.manner));
            self.append(text, &run, plan, &mut line);
        }
        let line = Arc::new(line);
        memory.lines.insert(text.into(), Arc::clone(&line));
        line
    }

    fn plan(&self, Manner { font, direction, script }: Manner) -> ShapePlan {
        ShapePlan::new(&self.fonts.borrow_dependent()[font], direction, script, None, &self.features)
    }

    /// Shapes one run of `text`, and puts it at the right end of `line`.
    fn append(&self, text: &str, Run { bytes, manner }: &Run, plan: &ShapePlan, line: &mut Line) {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text[bytes.clone()]);
        // A letter joins its neighbour even if that is from another font.
        buffer.set_pre_context(&text[..bytes.start]);
        buffer.set_post_context(&text[bytes.end..]);
        buffer.set_direction(manner.direction);
        if let Some(script) = manner.script {
            buffer.set_script(script);
        }
        let face = &self.fonts.borrow_dependent()[manner.font];
        let shaped = rustybuzz::shape_with_plan(face, plan, buffer);

        let start_of = |glyph: &rustybuzz::GlyphInfo| bytes.start + glyph.cluster as usize;
        let mut starts: Vec<_> = shaped.glyph_infos().iter().map(start_of).collect();
        starts.sort_unstable();
        let ems = |units: i32| f64::from(units) / f64::from(face.units_per_em());
        for (glyph, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let start = start_of(glyph);
            let next_start = starts.get(starts.partition_point(|&other| other <= start));
            line.glyphs.push(Glyph {
                font: manner.font,
                id: GlyphId(glyph.glyph_id as u16),
                cluster: start..next_start.copied().unwrap_or(bytes.end),
                is_right_to_left: manner.direction == Direction::RightToLeft,
                x: line.width + ems(position.x_offset),
                rise: ems(position.y_offset),
                advance: ems(position.x_advance),
            });
            line.width += ems(position.x_advance);
        }
    }
}

fn regular_face(file: &[u8]) -> Face<'_> {
    let mut face = Face::from_slice(file, 0).expect("the font is known to parse");
    // A font with no such axis stays as it is, and one that doesn't reach the weight comes as near as it can.
    face.set_variation(Tag::from_bytes(b"wght"), REGULAR_WEIGHT);
    face
}
