//! Vector PDF, with its fonts embedded.

mod fonts;
mod images;
mod page;
mod text;

use std::io::{self, Write};

use mazehost_plugin_api::harness::in_parallel;
use pdf_writer::writers::Resources;
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

pub(super) use self::fonts::notices as font_notices;
use self::fonts::{NAMES, Subset};
use self::images::Images;
pub(super) use self::page::{Page, THINNEST_LINE};
use crate::draw::picture::Metrics;
use crate::draw::picture::font::Fonts;
use crate::draw::picture::poster::{Poster, USUAL_ROOM};
use crate::draw::{Rgb, Style};
use crate::maze::{Tiling, Xy};
use crate::problem::{Problem, Result};

const POINTS_A_PIXEL: f64 = 0.75;
/// The longest side of a page, in points. Readers refuse a larger one.
const LONGEST_SIDE: f64 = 14_400.0;

pub(crate) fn vet(tiling: Tiling, style: &Style) -> Result<(), Problem> {
    fonts::vet(style)?;
    Metrics::new(tiling, style, USUAL_ROOM).map(drop)
}

/// Writes one page, as large as the picture.
pub(super) fn write_poster(poster: &Poster, out: &mut dyn Write) -> io::Result<()> {
    let style = poster.style;
    let ((left, top), (width, height)) = poster.frame();
    let scale = POINTS_A_PIXEL.min(LONGEST_SIDE / width.max(height));
    let mut document = PdfDocument::new(style)?;
    document.page((width * scale, height * scale), |page| {
        page.ground = style.theme.background;
        page.within((-left * scale, -top * scale), scale, |page| poster.draw(page))
    })?;
    document.finish(style.title.as_deref(), out)
}

/// The level of a colour that is black, white or grey. Those are written as greys, since a press makes a black of
/// red, green and blue from three inks, and it comes out pale.
fn grey_of(Rgb([red, green, blue]): Rgb) -> Option<u8> {
    (red == green && green == blue).then_some(red)
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

/// The streams of one page. A huge page is deflated less hard, and in two halves at once, which a
/// reader joins.
fn deflate_content(content: &[u8]) -> Vec<Vec<u8>> {
    const HUGE: usize = 1 << 22;
    if content.len() <= HUGE {
        return vec![deflate(content)];
    }
    // Any line break is a safe place to split, as text is written with its own line breaks escaped.
    let middle = content.len() / 2;
    let Some(to_line_end) = content[middle..].iter().position(|&byte| byte == b'\n') else {
        return vec![deflate(content)];
    };
    let (first, second) = content.split_at(middle + to_line_end);
    let deflate_quickly = |half| miniz_oxide::deflate::compress_to_vec_zlib(half, 1);
    let (first, second) = in_parallel(|| deflate_quickly(first), || deflate_quickly(second));
    vec![first, second]
}

/// A PDF to which pages are being added.
pub(crate) struct PdfDocument {
    pdf: Pdf,
    /// The number of the next object.
    next: Ref,
    pages: Vec<Ref>,
    fonts: Fonts,
    subsets: [Subset; NAMES.len()],
    images: Images,
    author: Option<String>,
}

impl PdfDocument {
    /// The object that lists the pages.
    const TREE: Ref = Ref::new(1);
    /// The object that lists the fonts and the clip art. All pages share it, and it is written last, when those are known.
    const RESOURCES: Ref = Ref::new(2);

    pub fn new(style: &Style) -> io::Result<Self> {
        let fonts = Fonts::of(style).map_err(io::Error::other)?;
        Ok(Self {
            pdf: Pdf::new(),
            next: Ref::new(3),
            pages: Vec::new(),
            fonts,
            subsets: Default::default(),
            images: Images::default(),
            author: style.print.author.clone(),
        })
    }

    /// Adds a page of this size, in points, with what `draw` puts on it.
    pub fn page(&mut self, size: Xy, draw: impl FnOnce(&mut Page) -> io::Result<()>) -> io::Result<()> {
        let mut canvas = Page::new(size, &self.fonts, &mut self.subsets, &mut self.images);
        draw(&mut canvas)?;
        let streams = deflate_content(&canvas.content.finish());
        let id = self.next.bump();
        let parts = streams.iter().map(|_| self.next.bump()).collect::<Vec<_>>();
        let (width, height) = size;
        let bounds = Rect::new(0.0, 0.0, width as f32, height as f32);
        let mut page = self.pdf.page(id);
        page.parent(Self::TREE).media_box(bounds).trim_box(bounds).contents_array(parts.iter().copied());
        page.pair(Name(b"Resources"), Self::RESOURCES);
        page.finish();
        for (part, stream) in parts.into_iter().zip(&streams) {
            self.pdf.stream(part, stream).filter(Filter::FlateDecode);
        }
        self.pages.push(id);
        Ok(())
    }

    pub fn finish(mut self, title: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
        let mut used = Vec::new();
        for (name, subset) in NAMES.into_iter().zip(&self.subsets) {
            if let Some(font) = subset.embed(&self.fonts, &mut self.pdf, &mut self.next)? {
                used.push((name, font));
            }
        }
        let images = self.images.embed(&mut self.pdf, &mut self.next);
        let mut resources = self.pdf.indirect(Self::RESOURCES).start::<Resources>();
        resources.fonts().pairs(used);
        if !images.is_empty() {
            resources.x_objects().pairs(images.iter().map(|(name, image)| (Name(name.as_bytes()), *image)));
        }
        resources.finish();
        self.pdf.pages(Self::TREE).count(self.pages.len() as i32).kids(self.pages);
        self.pdf.catalog(self.next.bump()).pages(Self::TREE);
        let mut info = self.pdf.document_info(self.next.bump());
        info.creator(TextStr("mazehost")).title(TextStr(title.unwrap_or("Maze")));
        if let Some(author) = &self.author {
            info.author(TextStr(author));
        }
        info.finish();
        out.write_all(&self.pdf.finish())
    }
}
