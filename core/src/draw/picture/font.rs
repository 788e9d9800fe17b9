//! The fonts of a picture: the user's own, if there is one, and behind it the one that is built in.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ttf_parser::{Face, GlyphId};

use super::canvas::Inscription;
use crate::draw::Style;
use crate::key;
use crate::maze::Xy;
use crate::problem::{Problem, Remedy, Result};
use crate::text::quoted;

/// Text is laid out for Helvetica, and most fonts are wider. So an em is this much of the size asked for.
pub(crate) const EM: f64 = 0.9;
const MOST_BYTES: u64 = 1 << 28;
/// The empty box that every font has for the letters that it lacks.
const MISSING: GlyphId = GlyphId(0);

/// Font files that are known to parse, in the order in which they are asked for a letter.
#[derive(Clone)]
pub(crate) struct Fonts {
    files: Vec<Cow<'static, [u8]>>,
    /// What a message calls the first of them.
    name: String,
}

/// One letter of a line.
#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub letter: char,
    /// Which of the fonts it is from.
    pub font: usize,
    /// Its number in that font, which is [`MISSING`] if no font has the letter.
    pub id: GlyphId,
    /// How far it moves the next letter along, in ems.
    pub advance: f64,
}

impl Fonts {
    /// The fonts of `style`, which must have each letter of its title.
    pub fn of(style: &Style) -> Result<Self, Problem> {
        let mut files = Vec::new();
        if let Some(path) = &style.print.font {
            files.push(Cow::Owned(read(path)?));
        }
        files.push(Cow::Borrowed(dejavu::sans::regular()));
        let font = style.print.font.as_ref();
        let name = font.map_or_else(|| "the built-in font".into(), |path| path.display().to_string());
        let fonts = Self { files, name };
        let title = style.title.as_deref().unwrap_or_default();
        fonts.vet("the title", title).map_err(|problem| problem.remedy("change the title"))?;
        Ok(fonts)
    }

    /// Refuses `text` if it has a letter that no font has. A message calls it `what`.
    pub fn vet(&self, what: &str, text: &str) -> Result<(), Problem> {
        let Some(Glyph { letter, .. }) = self.glyphs(text).into_iter().find(|glyph| glyph.id == MISSING)
        else {
            return Ok(());
        };
        let problem = Problem::bad_value(format!(
            "{what} has {} (U+{:04X}), which {} lacks",
            quoted(&letter.to_string()),
            u32::from(letter),
            self.name
        ));
        Err(problem.remedy(Remedy::set(key::FONT, "FILE")))
    }

    /// Where the baseline of `inscription` starts, and its size. Fails if no font has one of its letters.
    pub fn fit(&self, inscription: Inscription) -> io::Result<(Xy, f64)> {
        let vetted = self.vet("an item", inscription.text);
        vetted.map_err(|problem| {
            io::Error::other(problem.remedy("write SVG, whose reader has its own fonts"))
        })?;
        Ok(inscription.fitted(self.width(inscription.text, 1.0)))
    }

    pub fn bytes(&self, font: usize) -> &[u8] {
        &self.files[font]
    }

    pub fn faces(&self) -> Vec<Face<'_>> {
        self.files.iter().map(|bytes| Face::parse(bytes, 0).expect("it parsed when it was read")).collect()
    }

    /// A glyph for each character, from left to right.
    pub fn glyphs(&self, text: &str) -> Vec<Glyph> {
        let faces = self.faces();
        let glyph = |letter| {
            let glyph_in = |font: usize| faces[font].glyph_index(letter).filter(|&id| id != MISSING);
            let found = (0..faces.len()).find_map(|font| Some((font, glyph_in(font)?)));
            let (font, id) = found.unwrap_or((faces.len() - 1, MISSING));
            let advance = f64::from(faces[font].glyph_hor_advance(id).unwrap_or(0));
            Glyph { letter, font, id, advance: advance / f64::from(faces[font].units_per_em()) }
        };
        text.chars().map(glyph).collect()
    }

    /// The width of `text` at this size.
    pub fn width(&self, text: &str, size: f64) -> f64 {
        self.glyphs(text).iter().map(|glyph| glyph.advance).sum::<f64>() * size * EM
    }
}

/// Why the font at `path` won't do.
pub(crate) fn bad_font(path: &Path, cause: impl std::fmt::Display) -> Problem {
    Problem::bad_value(format!("the font {} won't do: {cause}", path.display()))
        .remedy("name another .ttf or .otf file")
}

fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
        .map_err(|error| bad_font(path, error))?;
    let face =
        Face::parse(&bytes, 0).map_err(|_| bad_font(path, "it is not a whole TrueType or OpenType font"))?;
    if face.tables().glyf.is_none() && face.tables().cff.is_none() {
        return Err(bad_font(path, "it has no TrueType or CFF outlines"));
    }
    Ok(bytes)
}
