//! A variable font at one weight, as a font of its own. PDF has no variable fonts, so the outlines are traced
//! into the Compact Font Format, which Adobe's Technical Notes 5176 and 5177 describe.

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::own_advance;

/// The units to an em that the format assumes.
const EM: f32 = 1000.0;
/// The version, the length of the header, and the bytes of an offset.
const HEADER: [u8; 4] = [1, 0, 4, 4];
/// The number of the first string that is not one of the format's own.
const FIRST_STRING: usize = 391;

// The keys of a dictionary.
const CHARSET: &[u8] = &[15];
const CHAR_STRINGS: &[u8] = &[17];
const PRIVATE: &[u8] = &[18];
const NOMINAL_WIDTH: &[u8] = &[21];
const REGISTRY_ORDERING_SUPPLEMENT: &[u8] = &[12, 30];
const CID_COUNT: &[u8] = &[12, 34];
const FONT_DICTS: &[u8] = &[12, 36];
const FONT_DICT_SELECTOR: &[u8] = &[12, 37];

// The operators of an outline.
const LINE_TO: u8 = 5;
const CURVE_TO: u8 = 8;
const END: u8 = 14;
const MOVE_TO: u8 = 21;

/// A font whose codes count the `glyphs` of `face` from 0.
pub(super) fn compact_font(face: &Face, glyphs: impl Iterator<Item = GlyphId>) -> Vec<u8> {
    let outlines: Vec<_> = glyphs.map(|glyph| outline(face, glyph)).collect();
    let count = outlines.len();
    // Format 0 of each is a plain list. Each glyph's code is its number, and all use the first dictionary.
    let charset: Vec<_> = [0].into_iter().chain((1..count as u16).flat_map(u16::to_be_bytes)).collect();
    let selector = vec![0; 1 + count];
    let private = entry(&[0], NOMINAL_WIDTH);
    let outlines = index(&outlines);

    // Every number takes five bytes, so the length of the front doesn't depend on the offsets in it.
    let front = |[charset, selector, outlines, font_dicts]: [usize; 4]| {
        let top = [
            entry(&[FIRST_STRING, FIRST_STRING + 1, 0], REGISTRY_ORDERING_SUPPLEMENT),
            entry(&[count], CID_COUNT),
            entry(&[charset], CHARSET),
            entry(&[selector], FONT_DICT_SELECTOR),
            entry(&[outlines], CHAR_STRINGS),
            entry(&[font_dicts], FONT_DICTS),
        ];
        let no_subroutines = vec![0, 0];
        let strings = index(&["Adobe", "Identity"]);
        [HEADER.into(), index(&["Instance"]), index(&[top.concat()]), strings, no_subroutines].concat()
    };
    let charset_at = front([0; 4]).len();
    let selector_at = charset_at + charset.len();
    let outlines_at = selector_at + selector.len();
    let private_at = outlines_at + outlines.len();
    let font_dicts_at = private_at + private.len();
    let font_dicts = index(&[entry(&[private.len(), private_at], PRIVATE)]);
    let front = front([charset_at, selector_at, outlines_at, font_dicts_at]);
    [front, charset, selector, outlines, private, font_dicts].concat()
}

/// One entry of a dictionary.
fn entry(numbers: &[usize], key: &[u8]) -> Vec<u8> {
    const WHOLE_NUMBER: u8 = 29;
    let encoded = |&number: &usize| [WHOLE_NUMBER].into_iter().chain((number as u32).to_be_bytes());
    numbers.iter().flat_map(encoded).chain(key.iter().copied()).collect()
}

/// A list: how many `items` there are, the bytes of an offset, where each starts and the last ends, and then
/// the items.
fn index(items: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut bytes = Vec::from((items.len() as u16).to_be_bytes());
    bytes.push(4);
    let mut offset = 1u32;
    bytes.extend(offset.to_be_bytes());
    for item in items {
        offset += item.as_ref().len() as u32;
        bytes.extend(offset.to_be_bytes());
    }
    bytes.extend(items.iter().flat_map(AsRef::as_ref));
    bytes
}

/// The program that draws `glyph`. It starts with the glyph's width.
fn outline(face: &Face, glyph: GlyphId) -> Vec<u8> {
    let mut pen = Pen { program: Vec::new(), scale: EM / f32::from(face.units_per_em()), at: (0.0, 0.0) };
    pen.number(own_advance(face, glyph) as f32 * EM);
    face.outline_glyph(glyph, &mut pen);
    pen.program.push(END);
    pen.program
}

struct Pen {
    program: Vec<u8>,
    /// From the units of the face to those of the new font.
    scale: f32,
    /// The last point, in the units of the face. Each point is written as a step from the one before.
    at: (f32, f32),
}

impl Pen {
    fn number(&mut self, number: f32) {
        const WITH_16_BITS_OF_FRACTION: u8 = 255;
        self.program.push(WITH_16_BITS_OF_FRACTION);
        self.program.extend(((number * 65536.0).round() as i32).to_be_bytes());
    }

    fn draw(&mut self, points: &[(f32, f32)], operator: u8) {
        for &(x, y) in points {
            self.number((x - self.at.0) * self.scale);
            self.number((y - self.at.1) * self.scale);
            self.at = (x, y);
        }
        self.program.push(operator);
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.draw(&[(x, y)], MOVE_TO);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.draw(&[(x, y)], LINE_TO);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        // The same curve as a cubic one has each handle two thirds of the way from its end to this handle.
        let handle = |(end_x, end_y): (f32, f32)| ((end_x + 2.0 * x1) / 3.0, (end_y + 2.0 * y1) / 3.0);
        self.draw(&[handle(self.at), handle((x, y)), (x, y)], CURVE_TO);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.draw(&[(x1, y1), (x2, y2), (x, y)], CURVE_TO);
    }

    /// The format closes each line by itself.
    fn close(&mut self) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_glyph_keeps_its_outline() {
        let face = Face::parse(dejavu::sans::regular(), 0).unwrap();
        let glyphs = ['\u{FFFD}', 'g', 'Å', 'ש'].map(|letter| face.glyph_index(letter).unwrap());
        let bytes = compact_font(&face, glyphs.into_iter());
        let font = ttf_parser::cff::Table::parse(&bytes).unwrap();
        for (code, glyph) in (0..).zip(glyphs) {
            let mut pen = Pen { program: Vec::new(), scale: 1.0, at: (0.0, 0.0) };
            let new = font.outline(GlyphId(code), &mut pen).unwrap();
            let old = face.glyph_bounding_box(glyph).unwrap();
            let [new, old] =
                [new, old].map(|rect| [rect.x_min, rect.y_min, rect.x_max, rect.y_max].map(f32::from));
            assert!(
                new.iter().zip(old).all(|(new, old)| (new - old * EM / 2048.0).abs() < 2.0),
                "{new:?} {old:?}"
            );
            assert_eq!(font.glyph_cid(GlyphId(code)), Some(code));
        }
    }
}
