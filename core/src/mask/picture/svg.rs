//! Draws the shapes of an SVG. No font is loaded, and no file or address that the SVG names is opened.

use std::sync::atomic::{AtomicBool, Ordering};

use image::{DynamicImage, RgbaImage};
use quick_xml::events::Event;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Size, Tree};

use super::Undecodable;
use crate::formats::PictureKind;
use crate::mask::stencil::MOST_DOTS;
use crate::text::decode;

/// How deep elements may lie within each other. The parser and the painter both recurse, and would run out of
/// stack.
const DEEPEST: u32 = 100;
/// The most pixels along one side, so that a long thin drawing stays within the limit on pixels too.
const LONGEST_SIDE: f64 = 65_536.0;

/// Draws it with `longest_side` pixels along its longer side, or else at its own size.
pub(super) fn draw(bytes: &[u8], longest_side: Option<usize>) -> Result<DynamicImage, Undecodable> {
    let text = decode(bytes);
    let survey = Survey::of(&text);
    if survey.depth > DEEPEST {
        let why = format!("its elements are nested past the limit of {DEEPEST} deep");
        return Err(Undecodable::Unsupported { why, remedy: "export it as a PNG" });
    }
    let tree = parse(&text)?;
    let (width, height) = size_in_pixels(tree.size(), longest_side);
    let mut pixmap = Pixmap::new(width, height).ok_or(Undecodable::TooLarge)?;
    let scale =
        Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    resvg::render(&tree, scale, &mut pixmap.as_mut());
    if pixmap.pixels().iter().all(|pixel| pixel.alpha() == 0) {
        return Err(blank(&survey));
    }
    let image = RgbaImage::from_raw(width, height, pixmap.take_demultiplied());
    Ok(image.expect("a pixmap has four bytes for each pixel").into())
}

/// Whether the bytes are an SVG with text in it, which is not drawn.
pub(in crate::mask) fn has_text(bytes: &[u8]) -> bool {
    PictureKind::of(bytes) == Some(PictureKind::Svg) && Survey::of(&decode(bytes)).has_text
}

fn blank(survey: &Survey) -> Undecodable {
    let (why, remedy) = if survey.has_text {
        ("it shows nothing but text, which is not drawn", "turn its text into paths, or export it as a PNG")
    } else {
        ("it shows no shape", "export it as a PNG")
    };
    Undecodable::Unsupported { why: why.into(), remedy }
}

/// Refuses an SVG that holds or names another picture, as it would be drawn without that.
fn parse(text: &str) -> Result<Tree, Undecodable> {
    let has_picture = AtomicBool::new(false);
    let leave_out = || {
        has_picture.store(true, Ordering::Relaxed);
        None
    };
    let mut resolvers = Resolvers::default();
    resolvers.image_href.resolve_data = Box::new(|_, _, _, _| leave_out());
    resolvers.image_href.resolve_string = Box::new(|_, _, _| leave_out());
    // Elements that refer to each other lie deeper than the file itself shows.
    let options = Options { max_depth: 2 * DEEPEST, ..Options::default() };
    let text = text.trim_start_matches('\u{FEFF}').trim_start();
    let tree = Tree::from_str(text, &options, &resolvers).map_err(Undecodable::damaged)?;
    if has_picture.load(Ordering::Relaxed) {
        return Err(Undecodable::Unsupported {
            why: "it holds or links to another picture, which is not drawn".into(),
            remedy: "use that picture itself, or export the SVG as a PNG",
        });
    }
    Ok(tree)
}

fn size_in_pixels(own: Size, longest_side: Option<usize>) -> (u32, u32) {
    let width = f64::from(own.width());
    let height = f64::from(own.height());
    let longer = width.max(height);
    let wanted = longest_side.map_or(1.0, |side| side as f64 / longer);
    // Rounding may add half a pixel to each side, which the limit must have room for.
    let most_pixels = MOST_DOTS as f64 - LONGEST_SIDE;
    let scale = wanted.min(LONGEST_SIDE / longer).min((most_pixels / (width * height)).sqrt());
    let pixels = |length: f64| ((length * scale).round() as u32).max(1);
    (pixels(width), pixels(height))
}

/// What must be known of an SVG that the parser doesn't tell.
#[derive(Default)]
struct Survey {
    depth: u32,
    has_text: bool,
}

impl Survey {
    /// It stops at a fault in the XML, which the parser then reports.
    fn of(text: &str) -> Self {
        let mut survey = Self::default();
        let mut depth = 0;
        let mut reader = quick_xml::Reader::from_str(text);
        loop {
            match reader.read_event() {
                Ok(Event::Start(tag)) => {
                    depth += 1;
                    survey.depth = survey.depth.max(depth);
                    survey.has_text |= tag.local_name().as_ref() == "text";
                }
                Ok(Event::End(_)) => depth -= 1,
                Ok(Event::Eof) | Err(_) => return survey,
                Ok(_) => {}
            }
        }
    }
}
