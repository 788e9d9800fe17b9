//! A mask from a file, told from its content to be a picture or a grid.

use std::fs::File;
use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, GrayAlphaImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::stencil::{MOST_DOTS, Stencil};
use crate::Point;
use crate::geometry::Size;
use crate::text::{decode, read_at_most};

const FILE_LIMIT: u64 = 256 << 20;

pub(super) enum Content {
    Grid(Stencil),
    /// Already scaled to the maze.
    Picture(Stencil),
}

pub(super) fn read(path: &Path, size: Size, corner: Option<Point>, invert: bool) -> Result<Content, String> {
    let bytes = File::open(path)
        .and_then(|file| read_at_most(file, FILE_LIMIT))
        .map_err(|error| format!("{error}; a mask is `42`, `none`, `text:WORDS`, or the path of a file"))?
        .ok_or("it is past the limit of 256 MiB for a mask file")?;
    if let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(&bytes) {
        let picture = decode_picture(&bytes, format)?;
        if let Some(Point { x, y }) = corner {
            let room = |cells: usize, before: usize| {
                cells.saturating_sub(before).saturating_sub(usize::from(!invert)).max(1)
            };
            let room = Size { width: room(size.width, x), height: room(size.height, y) };
            return Ok(Content::Picture(fit(&picture, room)));
        }
        let is_pixel_a_cell =
            (picture.width() as usize, picture.height() as usize) == (size.width, size.height);
        let mut stencil = fit(&picture, size);
        // A tightly cropped shape would cut the maze around it apart.
        if !invert && !is_pixel_a_cell && size.width.min(size.height) > 2 && touches_border(&stencil, size) {
            stencil = fit(&picture, Size { width: size.width - 2, height: size.height - 2 });
        }
        return Ok(Content::Picture(stencil));
    }
    let text = decode(&bytes);
    if text.contains('\0') {
        return Err("it is neither a PNG, a JPEG nor a text grid; save it as one of those".into());
    }
    Stencil::parse(&text).map(Content::Grid)
}

fn decode_picture(bytes: &[u8], format: ImageFormat) -> Result<GrayAlphaImage, String> {
    const TOO_LARGE: &str = "it is past the limit of 64 megapixels for a mask picture; scale it down";
    let damaged = |error: ImageError| match error {
        ImageError::Limits(_) => TOO_LARGE.into(),
        _ => format!("the picture is damaged ({}); save it again", error.to_string().trim()),
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(Limits::default());
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_DOTS as u64 {
        return Err(TOO_LARGE.into());
    }
    if format == ImageFormat::Jpeg {
        check_whole_jpeg(bytes)?;
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_luma_alpha8())
}

/// Left to itself, the decoder paints grey whatever part of the picture is missing.
fn check_whole_jpeg(bytes: &[u8]) -> Result<(), String> {
    let lenient =
        DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), lenient);
    let decoded = decoder.decode_headers().and_then(|()| {
        decoder.set_options(lenient.set_strict_mode(true));
        decoder.decode()
    });
    decoded.map(drop).map_err(|error| {
        format!("the picture is cut short or damaged ({}); save it again", error.to_string().trim())
    })
}

fn touches_border(Stencil { width, height, solid, .. }: &Stencil, size: Size) -> bool {
    let is_at_edge =
        |place: usize, len: usize, room: usize| [0, room - 1].contains(&(place + (room - len) / 2));
    (0..solid.len()).any(|at| {
        solid[at]
            && (is_at_edge(at % width, *width, size.width) || is_at_edge(at / width, *height, size.height))
    })
}

/// The picture, as large as fits with its proportions. A cell is solid if its pixels are mostly dark.
fn fit(picture: &GrayAlphaImage, size: Size) -> Stencil {
    let (columns, rows) = (picture.width() as usize, picture.height() as usize);
    let scale = (size.width as f64 / columns as f64).min(size.height as f64 / rows as f64);
    let [width, height] = [columns, rows].map(|pixels| ((pixels as f64 * scale).round() as usize).max(1));
    let pixels_of = |cell: usize, cells: usize, pixels: usize| {
        let first = cell * pixels / cells;
        first..((cell + 1) * pixels / cells).max(first + 1)
    };
    let is_dark = |x: usize, y: usize| {
        let (across, down) = (pixels_of(x, width, columns), pixels_of(y, height, rows));
        let ink = |x: usize, y: usize| {
            let [light, opacity] = picture.get_pixel(x as u32, y as u32).0.map(usize::from);
            (255 - light) * opacity
        };
        let total: usize = down.clone().flat_map(|y| across.clone().map(move |x| ink(x, y))).sum();
        2 * total > 255 * 255 * across.len() * down.len()
    };
    let solid = (0..width * height).map(|at| is_dark(at % width, at / width)).collect();
    Stencil { width, height, solid, has_slopes: false }
}
