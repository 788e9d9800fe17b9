//! A picture file as upright pixels.

mod animation;
mod bitmap;
mod jpeg;
mod pixels;
mod svg;
#[cfg(test)]
mod tests;

use std::fmt::Display;

use image::{DynamicImage, ImageFormat};

pub(super) use self::svg::has_text;
use super::figure::Sketch;
use super::stencil::MOST_DOTS;
use crate::formats::PictureKind;
use crate::problem::Problem;
use crate::text::printable;

/// A decoded picture, which is grey unless its type says otherwise.
pub(crate) struct Picture<P = [u8; 2]> {
    pub width: usize,
    pub height: usize,
    /// The pixels, row by row. A grey one is lightness and opacity, and one in colour is red, green, blue
    /// and opacity.
    pub pixels: Vec<P>,
}

#[derive(Debug)]
pub(crate) enum Undecodable {
    TooLarge,
    Damaged(String),
    /// The file is sound, but holds something that is not read.
    Unsupported {
        why: String,
        remedy: &'static str,
    },
}

impl Undecodable {
    fn damaged(how: impl Display) -> Self {
        Self::Damaged(how.to_string().trim().into())
    }

    /// `kind` is what the picture was meant for, and `damage` makes the problem of a broken file.
    pub fn problem(self, kind: &str, damage: fn(String) -> Problem) -> Problem {
        match self {
            Self::TooLarge => {
                Problem::past_limit(format!("it is past the limit of 64 megapixels for {kind}"))
                    .remedy("scale it down")
            }
            Self::Damaged(how) => {
                let how = printable(&how);
                damage(format!("the picture is damaged or cut short ({how})")).remedy("save it again")
            }
            Self::Unsupported { why, remedy } => damage(why).remedy(remedy),
        }
    }
}

impl Picture {
    /// The picture in grey, and a sketch of its colours. `None` if the bytes are no picture. An SVG is drawn
    /// with `svg_side` pixels along its longer side.
    pub(super) fn in_grey(bytes: &[u8], svg_side: usize) -> Option<Result<(Self, Sketch), Undecodable>> {
        Some(decode(bytes, Some(svg_side))?.map(|image| (pixels::grey(&image), pixels::sketch(&image))))
    }
}

impl Picture<[u8; 4]> {
    /// `None` if the bytes are no picture. An SVG is drawn at its own size, or as large as the limit allows.
    pub fn in_colour(bytes: &[u8]) -> Option<Result<Self, Undecodable>> {
        Some(decode(bytes, None)?.map(|image| pixels::colour(&image)))
    }

    /// An SVG, drawn with `longest_side` pixels along its longer side, or as large as the limit allows.
    /// `None` if the bytes are no SVG.
    pub fn enlarged(bytes: &[u8], longest_side: usize) -> Option<Result<Self, Undecodable>> {
        if PictureKind::of(bytes)? != PictureKind::Svg {
            return None;
        }
        Some(decode(bytes, Some(longest_side))?.map(|image| pixels::colour(&image)))
    }
}

fn decode(bytes: &[u8], svg_side: Option<usize>) -> Option<Result<DynamicImage, Undecodable>> {
    Some(match PictureKind::of(bytes)? {
        PictureKind::Png => bitmap::decode(bytes, ImageFormat::Png),
        PictureKind::Jpeg => bitmap::decode(bytes, ImageFormat::Jpeg),
        PictureKind::Bmp => bitmap::decode(bytes, ImageFormat::Bmp),
        PictureKind::Gif => animation::gif(bytes),
        PictureKind::WebP => animation::webp(bytes),
        PictureKind::Svg => svg::draw(bytes, svg_side),
    })
}

/// The number of pixels, if a picture may have so many.
fn checked_area((width, height): (u32, u32)) -> Result<u64, Undecodable> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Undecodable::damaged("its header gives no size")),
        area if area <= MOST_DOTS as u64 => Ok(area),
        _ => Err(Undecodable::TooLarge),
    }
}
