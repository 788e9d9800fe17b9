//! Vector PDF. Text is in Helvetica, which every reader has.

use std::io::{self, Write};

use encoding_rs::WINDOWS_1252;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::Subject;
use super::png::ROOM;
use crate::draw::canvas::{Canvas, Ink};
use crate::draw::outline::{Outline, straight};
use crate::draw::poster::Poster;
use crate::draw::{Metrics, Rgb, Style};
use crate::maze::{Tiling, Xy};
use crate::problem::{Problem, Result};
use crate::text::quoted;

const POINTS_A_PIXEL: f64 = 0.75;
/// In points. Readers refuse a larger page.
const LONGEST_SIDE: f64 = 14_400.0;
const FONT: Name = Name(b"F");

pub(crate) fn vet(tiling: Tiling, style: &Style) -> Result<(), Problem> {
    style.title.as_deref().map(encode).transpose()?;
    Metrics::new(tiling, style, ROOM).map(drop)
}

/// One page, as large as the picture.
pub(super) fn write(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let (maze, style) = (subject.maze, subject.style);
    let poster = Poster::new(maze, style, ROOM)?;
    document(poster.frame(), style.title.as_deref(), out, |canvas| poster.draw(canvas))
}

/// Writes a picture with this top left corner and size, in pixels.
pub(super) fn document(
    ((left, top), (width, height)): (Xy, Xy),
    title: Option<&str>,
    out: &mut dyn Write,
    draw: impl FnOnce(&mut dyn Canvas) -> io::Result<()>,
) -> io::Result<()> {
    let scale = POINTS_A_PIXEL.min(LONGEST_SIDE / width.max(height));
    let (mut document, mut page) = (Document::new(), Page::new((width * scale, height * scale)));
    page.within((-left * scale, -top * scale), scale, |page| draw(page))?;
    document.add(page);
    document.finish(title, out)
}

fn encode(text: &str) -> Result<Vec<u8>, Problem> {
    match text.chars().find(|c| WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).2) {
        Some(missing) => Err(Problem::bad_value(format!(
            "the title has {} (U+{:04X}), which the PDF font lacks; it has the letters of western Europe",
            quoted(&missing.to_string()),
            u32::from(missing)
        ))),
        None => Ok(WINDOWS_1252.encode(text).0.into_owned()),
    }
}

pub(crate) struct Document {
    pdf: Pdf,
    next: Ref,
    pages: Vec<Ref>,
}

impl Document {
    const TREE: Ref = Ref::new(1);
    const HELVETICA: Ref = Ref::new(2);

    pub fn new() -> Self {
        let mut pdf = Pdf::new();
        pdf.type1_font(Self::HELVETICA)
            .base_font(Name(b"Helvetica"))
            .encoding_predefined(Name(b"WinAnsiEncoding"));
        Self { pdf, next: Ref::new(3), pages: Vec::new() }
    }

    pub fn add(&mut self, Page { content, size: (width, height) }: Page) {
        let (id, stream) = (self.next.bump(), self.next.bump());
        let mut page = self.pdf.page(id);
        page.parent(Self::TREE).media_box(Rect::new(0.0, 0.0, width as f32, height as f32)).contents(stream);
        page.resources().fonts().pair(FONT, Self::HELVETICA);
        page.finish();
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&content.finish(), 6);
        self.pdf.stream(stream, &packed).filter(Filter::FlateDecode);
        self.pages.push(id);
    }

    pub fn finish(mut self, title: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
        self.pdf.pages(Self::TREE).count(self.pages.len() as i32).kids(self.pages);
        self.pdf.catalog(self.next.bump()).pages(Self::TREE);
        self.pdf
            .document_info(self.next.bump())
            .creator(TextStr("mazehost"))
            .title(TextStr(title.unwrap_or("Maze")));
        out.write_all(&self.pdf.finish())
    }
}

/// A canvas measured in points from the top left.
pub(crate) struct Page {
    content: Content,
    size: Xy,
}

fn channels(colour: Rgb) -> [f32; 3] {
    colour.0.map(|channel| f32::from(channel) / 255.0)
}

impl Page {
    pub fn new(size: Xy) -> Self {
        let mut content = Content::new();
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, size.1 as f32]);
        Self { content, size }
    }

    /// Lets `draw` work with its origin at `corner`, in units of `scale` points.
    pub fn within(
        &mut self,
        corner: Xy,
        scale: f64,
        draw: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.content
            .save_state()
            .transform([scale, 0.0, 0.0, scale, corner.0, corner.1].map(|number| number as f32));
        draw(self)?;
        self.content.restore_state();
        Ok(())
    }

    fn fill_with(&mut self, colour: Rgb) -> &mut Content {
        let [red, green, blue] = channels(colour);
        self.content.set_fill_rgb(red, green, blue)
    }

    fn stroke_with(&mut self, colour: Rgb, width: f64, cap: LineCapStyle) -> &mut Content {
        let [red, green, blue] = channels(colour);
        self.content.set_stroke_rgb(red, green, blue).set_line_width(width as f32).set_line_cap(cap)
    }
}

impl Canvas for Page {
    fn path(&mut self, _: &str, ink: Ink, shapes: &[Outline]) -> io::Result<()> {
        let content = match ink {
            Ink::Fill(colour) => self.fill_with(colour),
            Ink::Patch(colour, width) => {
                self.fill_with(colour);
                self.stroke_with(colour, width, LineCapStyle::RoundCap)
                    .set_line_join(LineJoinStyle::RoundJoin)
            }
            Ink::Square(colour, width) => self.stroke_with(colour, width, LineCapStyle::ProjectingSquareCap),
            Ink::Round(colour, width) => self
                .stroke_with(colour, width, LineCapStyle::RoundCap)
                .set_line_join(LineJoinStyle::RoundJoin),
        };
        for outline in shapes {
            content.move_to(outline[0].at.0 as f32, outline[0].at.1 as f32);
            for (from, to) in outline.iter().zip(&outline[1..]) {
                if to.is_arc() {
                    for [x1, y1, x2, y2, x, y] in to.beziers(from.at) {
                        content.cubic_to(x1, y1, x2, y2, x, y);
                    }
                } else {
                    content.line_to(to.at.0 as f32, to.at.1 as f32);
                }
            }
            if matches!(ink, Ink::Patch(..)) {
                content.close_path();
            }
        }
        match ink {
            Ink::Fill(_) => content.fill_nonzero(),
            Ink::Patch(..) => content.fill_nonzero_and_stroke().set_line_join(LineJoinStyle::MiterJoin),
            Ink::Square(..) | Ink::Round(..) => content.stroke(),
        };
        Ok(())
    }

    fn disc(&mut self, part: &str, colour: Rgb, (x, y): Xy, radius: f64) -> io::Result<()> {
        const CORNERS: u8 = 64;
        let angles =
            (0..CORNERS).map(|corner| f64::from(corner) * std::f64::consts::TAU / f64::from(CORNERS));
        self.path(
            part,
            Ink::Fill(colour),
            &[straight(angles.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin())))],
        )
    }

    fn text(&mut self, text: &str, colour: Rgb, (x, y): Xy, size: f64) -> io::Result<()> {
        let bytes = encode(text).map_err(io::Error::other)?;
        let content = self.fill_with(colour).begin_text().set_font(FONT, size as f32);
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x as f32, y as f32]).show(Str(&bytes)).end_text();
        Ok(())
    }
}
