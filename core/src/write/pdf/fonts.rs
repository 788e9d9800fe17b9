//! The fonts in a PDF, cut down to the glyphs that it uses.

use std::collections::BTreeMap;
use std::io;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{Face, name_id};

use super::deflate;
use crate::draw::Style;
use crate::draw::picture::font::{Fonts, Glyph, bad_font};
use crate::problem::{Notice, Problem};

/// What a page calls each of the fonts.
pub(super) const NAMES: [Name; 2] = [Name(b"F0"), Name(b"F1")];
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// Refuses a style whose font lacks a letter of its title, or can't be embedded.
pub(super) fn vet(style: &Style) -> Result<(), Problem> {
    let fonts = Fonts::of(style)?;
    // Cutting the user's font down to the title shows whether it can be embedded at all.
    if let Some(path) = &style.print.font {
        let mut trial = Subset::default();
        for glyph in fonts.glyphs(style.title.as_deref().unwrap_or("Mazes")) {
            if glyph.font == 0 {
                trial.code(glyph);
            }
        }
        trial
            .cut(fonts.bytes(0))
            .map_err(|error| bad_font(path, format!("it can't be embedded ({error})")))?;
    }
    Ok(())
}

/// What a user should know of embedding the font of a style.
pub(crate) fn notices(_: &Style) -> Vec<Notice> {
    Vec::new()
}

/// The glyphs of one font that are used so far.
#[derive(Default)]
pub(super) struct Subset {
    codes: GlyphRemapper,
    glyphs: BTreeMap<u16, Glyph>,
}

impl Subset {
    /// The code by which a page shows `glyph`.
    pub fn code(&mut self, glyph: Glyph) -> [u8; 2] {
        let code = self.codes.remap(glyph.id.0);
        self.glyphs.entry(code).or_insert(glyph);
        code.to_be_bytes()
    }

    /// The bytes of `font`, with only these glyphs left in it.
    pub fn cut(&self, font: &[u8]) -> Result<Vec<u8>, subsetter::Error> {
        subsetter::subset(font, 0, &self.codes)
    }

    /// Writes the font, unless nothing uses it.
    pub fn embed(&self, fonts: &Fonts, pdf: &mut Pdf, next: &mut Ref) -> io::Result<Option<Ref>> {
        let Some(font) = self.glyphs.values().next().map(|glyph| glyph.font) else { return Ok(None) };
        let bytes = self.cut(fonts.bytes(font)).map_err(|error| io::Error::other(error.to_string()))?;
        let face = &fonts.faces()[font];
        let name = subset_name(face, &bytes);
        let is_cff = face.tables().glyf.is_none();
        let name = Name(name.as_bytes());
        let font_ref = next.bump();
        let cid_font_ref = next.bump();
        let descriptor_ref = next.bump();
        let cmap_ref = next.bump();
        let file_ref = next.bump();
        pdf.type0_font(font_ref)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(cid_font_ref)
            .to_unicode(cmap_ref);

        let mut cid = pdf.cid_font(cid_font_ref);
        cid.subtype(if is_cff { CidFontType::Type0 } else { CidFontType::Type2 });
        cid.base_font(name).system_info(IDENTITY).font_descriptor(descriptor_ref);
        if !is_cff {
            cid.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let mut widths = cid.widths();
        let mut cmap = UnicodeCmap::new(Name(b"Letters"), IDENTITY);
        for (&code, glyph) in &self.glyphs {
            widths.consecutive(code, [(glyph.advance * 1000.0) as f32]);
            cmap.pair(code, glyph.letter);
        }
        widths.finish();
        cid.finish();
        pdf.cmap(cmap_ref, &deflate(&cmap.finish())).filter(Filter::FlateDecode);

        let units = |length: i16| f32::from(length) * 1000.0 / f32::from(face.units_per_em());
        let bounds = face.global_bounding_box();
        pdf.font_descriptor(descriptor_ref)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                units(bounds.x_min),
                units(bounds.y_min),
                units(bounds.x_max),
                units(bounds.y_max),
            ))
            .italic_angle(face.italic_angle())
            .ascent(units(face.ascender()))
            .descent(units(face.descender()))
            .cap_height(units(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(80.0)
            .pair(Name(if is_cff { b"FontFile3" } else { b"FontFile2" }), file_ref);
        let deflated = deflate(&bytes);
        let mut stream = pdf.stream(file_ref, &deflated);
        stream.filter(Filter::FlateDecode);
        if is_cff {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        } else {
            stream.pair(Name(b"Length1"), bytes.len() as i32);
        }
        Ok(Some(font_ref))
    }
}

/// A name such as `KQBZTA+DejaVuSans`. The six letters tell a printer that the font is a subset, and which.
fn subset_name(face: &Face, subset: &[u8]) -> String {
    let hash = xxhash_rust::xxh3::xxh3_64(subset).to_le_bytes();
    let own = face.names().into_iter().find(|name| name.name_id == name_id::POST_SCRIPT_NAME);
    // The name is ASCII, stored in bytes or in UTF-16. Keeping only graphic bytes reads it either way.
    let own = own.map_or(&b"Font"[..], |name| name.name).iter().copied().filter(u8::is_ascii_graphic);
    let tag = hash[..6].iter().map(|byte| b'A' + byte % 26);
    tag.chain(*b"+").chain(own.take(63)).map(char::from).collect()
}
