//! The fonts in a PDF, cut down to the glyphs that it uses.

mod instance;

use std::collections::BTreeMap;
use std::io;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId, Permissions, name_id};

use super::deflate;
use crate::draw::Style;
use crate::draw::picture::font::{Fonts, bad_font};
use crate::key;
use crate::problem::{Notice, NoticeKind, Problem, Remedy};
use crate::text::shaping::Glyph;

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
        let line = fonts.line(style.title.as_deref().unwrap_or("Mazes"));
        for glyph in line.glyphs.iter().filter(|glyph| glyph.font == 0) {
            trial.code(glyph);
        }
        trial.cut(&fonts).map_err(|error| bad_font(path, format!("it can't be embedded ({error})")))?;
    }
    Ok(())
}

/// What a user should know of embedding the font of a style.
pub(crate) fn notices(style: &Style) -> Vec<Notice> {
    let Some(path) = &style.print.font else { return Vec::new() };
    // A font that won't do is an error of its own.
    let Ok(fonts) = Fonts::of(style) else { return Vec::new() };
    let Some(ban) = ban_on_embedding(fonts.face(0)) else { return Vec::new() };
    let message =
        format!("the font {} {ban}; the PDF embeds a subset of its outlines all the same", path.display());
    let notice = Notice::new(NoticeKind::Output, message)
        .remedy("check its licence before you publish")
        .remedy(Remedy::set(key::FONT, "FILE"));
    vec![notice]
}

/// What the font's `fsType` has against a subset of its outlines in a document.
fn ban_on_embedding(face: &Face) -> Option<&'static str> {
    let table = face.tables().os2?;
    // Flags that contradict each other give no permission.
    if matches!(table.permissions(), Some(Permissions::Restricted) | None) {
        Some("forbids embedding")
    } else if !table.is_outline_embedding_allowed() {
        Some("forbids embedding anything but bitmaps")
    } else if !table.is_subsetting_allowed() {
        Some("forbids embedding only a part of it")
    } else {
        None
    }
}

/// Whether the outlines that are shown are not those in the font's file, but worked out from them.
fn is_instance(face: &Face) -> bool {
    face.has_non_default_variation_coordinates() || face.tables().cff2.is_some()
}

/// The glyphs of one font that are used so far.
#[derive(Default)]
pub(super) struct Subset {
    /// Which of the fonts it is, once a glyph is used.
    font: Option<usize>,
    codes: GlyphRemapper,
    /// What a reader copies for each code.
    letters: BTreeMap<u16, String>,
}

impl Subset {
    /// The code by which a page shows `glyph`.
    pub fn code(&mut self, glyph: &Glyph) -> u16 {
        self.font = Some(glyph.font);
        self.codes.remap(glyph.id.0)
    }

    /// Has `glyph` stand for `letters`, unless it already stands for some. Returns whether it now does.
    pub fn spell(&mut self, glyph: &Glyph, letters: &str) -> bool {
        let code = self.code(glyph);
        self.letters.entry(code).or_insert_with(|| letters.into()) == letters
    }

    /// The font with only these glyphs in it.
    fn cut(&self, fonts: &Fonts) -> Result<Vec<u8>, subsetter::Error> {
        let font = self.font.unwrap_or_default();
        let face = fonts.face(font);
        if is_instance(face) {
            return Ok(instance::compact_font(face, self.codes.remapped_gids().map(GlyphId)));
        }
        subsetter::subset(fonts.bytes(font), 0, &self.codes)
    }

    /// Writes the font, unless nothing uses it.
    pub fn embed(&self, fonts: &Fonts, pdf: &mut Pdf, next: &mut Ref) -> io::Result<Option<Ref>> {
        let Some(font) = self.font else { return Ok(None) };
        let bytes = self.cut(fonts).map_err(|error| io::Error::other(error.to_string()))?;
        let face = fonts.face(font);
        let name = subset_name(face, &bytes);
        let is_cff = face.tables().glyf.is_none() || is_instance(face);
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
        let width = |id| (own_advance(face, GlyphId(id)) * 1000.0) as f32;
        cid.widths().consecutive(0, self.codes.remapped_gids().map(width));
        cid.finish();
        let mut cmap = UnicodeCmap::new(Name(b"Letters"), IDENTITY);
        for (&code, letters) in &self.letters {
            cmap.pair_with_multiple(code, letters.chars());
        }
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
        if is_instance(face) {
            stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
        } else if is_cff {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        } else {
            stream.pair(Name(b"Length1"), bytes.len() as i32);
        }
        Ok(Some(font_ref))
    }
}

/// How far a reader moves on after a glyph unless it is told otherwise, in ems.
pub(super) fn own_advance(face: &Face, id: GlyphId) -> f64 {
    f64::from(face.glyph_hor_advance(id).unwrap_or(0)) / f64::from(face.units_per_em())
}

/// A name such as `KQBZTA+DejaVuSans`. The six letters tell a printer that the font is a subset, and which.
fn subset_name(face: &Face, subset: &[u8]) -> String {
    let hash = xxhash_rust::xxh3::xxh3_64(subset).to_le_bytes();
    // The full name of a variable font is that of its default weight, which an instance doesn't have.
    let kinds = if face.has_non_default_variation_coordinates() {
        &[name_id::TYPOGRAPHIC_FAMILY, name_id::FAMILY][..]
    } else {
        &[name_id::POST_SCRIPT_NAME]
    };
    let own = kinds.iter().find_map(|&kind| face.names().into_iter().find(|name| name.name_id == kind));
    // The name is ASCII, stored in bytes or in UTF-16. Keeping only graphic bytes reads it either way.
    let own = own.map_or(&b"Font"[..], |name| name.name).iter().copied().filter(u8::is_ascii_graphic);
    let tag = hash[..6].iter().map(|byte| b'A' + byte % 26);
    tag.chain(*b"+").chain(own.take(63)).map(char::from).collect()
}
