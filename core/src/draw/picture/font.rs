//! The fonts of a picture: the user's own, if there is one, and behind it the one that is built in.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use ttf_parser::{CFFError, Face, GlyphId};

use super::canvas::Inscription;
use super::smooth::GlyphPath;
use crate::draw::Style;
use crate::key;
use crate::maze::Xy;
use crate::problem::{Problem, Remedy, Result};
use crate::text::quoted;
use crate::text::shaping::{Ligatures, Line, Shaper};

/// Text is laid out for Helvetica, and most fonts are wider. So an em is this much of the size asked for.
pub(crate) const EM: f64 = 0.9;
const MOST_BYTES: u64 = 1 << 28;

/// The fonts in the order in which they are asked for a letter. A clone shares them.
#[derive(Clone)]
pub(crate) struct Fonts {
    shaper: Arc<Shaper>,
    /// What a message calls the first of them.
    name: String,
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
        let fonts = Self { shaper: Arc::new(Shaper::new(files, Ligatures::Usual)), name };
        let title = style.title.as_deref().unwrap_or_default();
        fonts.vet("the title", title).map_err(|problem| problem.remedy("change the title"))?;
        Ok(fonts)
    }

    /// Refuses `text` if it has a letter that no font has, or that can't be drawn. A message calls it `what`.
    pub fn vet(&self, what: &str, text: &str) -> Result<(), Problem> {
        let line = self.line(text);
        if let Some(glyph) = line.glyphs.iter().find(|glyph| is_unreadable(self.face(glyph.font), glyph.id)) {
            let letters = quoted(&text[glyph.cluster.clone()]);
            let message = format!("{what} has {letters}, whose outline in {} can't be read", self.name);
            return Err(
                Problem::bad_value(message).remedy("use the font's .ttf, or one of its static styles")
            );
        }
        let Some(letter) = self.shaper.missing_letter(text) else { return Ok(()) };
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
        self.shaper.file(font)
    }

    pub fn face(&self, font: usize) -> &Face<'_> {
        self.shaper.face(font)
    }

    pub fn line(&self, text: &str) -> Arc<Line> {
        self.shaper.line(text)
    }

    /// The width of `text` at this size.
    pub fn width(&self, text: &str, size: f64) -> f64 {
        self.line(text).width * size * EM
    }
}

/// Whether `glyph` would come out blank or in part. The parser doesn't read all that CFF2 allows.
fn is_unreadable(face: &Face, glyph: GlyphId) -> bool {
    let Some(table) = face.tables().cff2 else { return false };
    let traced = table.outline(face.variation_coordinates(), glyph, &mut GlyphPath::default());
    // A space has no box.
    traced.is_err_and(|error| error != CFFError::ZeroBBox)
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
    let tables = face.tables();
    if tables.glyf.is_none() && tables.cff.is_none() && tables.cff2.is_none() {
        return Err(bad_font(path, "it has no TrueType or CFF outlines"));
    }
    Ok(bytes)
}
