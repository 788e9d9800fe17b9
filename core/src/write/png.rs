//! A PNG, written a row at a time: indexed for squares, and in full colour for smooth edges.

use std::io::{self, Write};

use png::chunk::IDAT;
use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};

use super::Subject;
use crate::draw::canvas::Canvas;
use crate::draw::font::Fonts;
use crate::draw::poster::Poster;
use crate::draw::smooth::{Banner, Painting};
use crate::draw::{Metrics, Style, raster};
use crate::key;
use crate::maze::{GridKind, Tiling, Xy};
use crate::problem::{Problem, Remedy, Result};
use crate::read::GRID_KEYWORD;

/// The longer side, in pixels, that cells shrink to fit.
pub(super) const ROOM: usize = 4096;
/// As powers of two: the longest side, the pixels and the cells.
const LIMITS: [u32; 3] = [20, 33, 30];
/// The same, for the slower painting of smooth edges.
const SMOOTH_LIMITS: [u32; 3] = [16, 29, 22];

pub(super) fn vet(tiling: Tiling, style: &Style) -> Result<(), Problem> {
    let [side, pixels, cells] = if tiling.is_square() { LIMITS } else { SMOOTH_LIMITS };
    vet_cells(tiling, 1 << cells)?;
    if style.title.is_some() || style.print.font.is_some() {
        Fonts::of(style)?;
    }
    let (width, height) = Metrics::new(tiling, style, ROOM)?.pixels();
    if width.max(height) > 1 << side || width as u64 * height as u64 > 1 << pixels {
        return Err(Problem::past_limit(format!(
            "{width}x{height} pixels is past its limit of 2^{pixels} pixels, and 2^{side} a side"
        ))
        .remedy(Remedy::Lower(key::CELL_SIZE))
        .remedy("choose a smaller maze"));
    }
    Ok(())
}

/// Refuses more than `most` cells, on any grid but the square one.
pub(super) fn vet_cells(tiling: Tiling, most: usize) -> Result<(), Problem> {
    if !tiling.is_square() && tiling.cell_count() > most {
        let problem = Problem::past_limit(format!("{tiling} is past its limit of {most} cells on this grid"));
        return Err(problem.remedy("choose a smaller maze, or json"));
    }
    Ok(())
}

pub(super) fn write(Subject { maze, style, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    if !maze.tiling().is_square() {
        let poster = Poster::new(maze, style, ROOM)?;
        return document(poster.frame(), maze.tiling(), style, out, |canvas| poster.draw(canvas));
    }
    let metrics = Metrics::new(maze.tiling(), style, ROOM).map_err(io::Error::other)?;
    if !style.heatmap && style.title.is_none() {
        let palette = raster::still_palette(&style.theme);
        return encode_in(metrics.pixels(), Colours::Palette(&palette), style, out, |pixels| {
            raster::paint_still(&style.tiles(maze), metrics, |row| pixels.write_all(row))
        });
    }
    let banner = Banner::new(style, metrics)?;
    encode_in(banner.above(metrics.pixels()), Colours::Palette(&banner.palette), style, out, |pixels| {
        banner.write(pixels)?;
        raster::paint(&style.tiles(maze), metrics, |row| pixels.write_all(row))
    })
}

/// Writes a smooth picture of a grid, with this top left corner and size.
pub(super) fn document(
    frame: (Xy, Xy),
    tiling: Tiling,
    style: &Style,
    out: &mut dyn Write,
    draw: impl FnOnce(&mut dyn Canvas) -> io::Result<()>,
) -> io::Result<()> {
    let fonts = Fonts::of(style).map_err(io::Error::other)?;
    let mut painting = Painting::new(frame, &fonts);
    draw(&mut painting)?;
    encode_in(painting.size(), Colours::Smooth(tiling.kind()), style, out, |pixels| {
        painting.paint(style.theme.background, |row| pixels.write_all(row.as_flattened()))
    })
}

/// Writes a picture whose rows `paint` supplies, in the [palette](raster::palette) of the style.
pub(super) fn encode(
    size: (usize, usize),
    style: &Style,
    out: &mut dyn Write,
    paint: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    encode_in(size, Colours::Palette(&raster::palette(&style.theme)), style, out, paint)
}

#[derive(Clone, Copy)]
enum Colours<'a> {
    /// With a [still](raster::still_palette) one, two pixels make a byte.
    Palette(&'a [u8]),
    /// Full colour. The grid is named in the file, as pixels don't tell a reader of bridges and stairs.
    Smooth(GridKind),
}

fn encode_in(
    (width, height): (usize, usize),
    colours: Colours,
    style: &Style,
    out: &mut dyn Write,
    paint: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    match colours {
        Colours::Palette(palette) => {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(palette);
        }
        Colours::Smooth(grid) => {
            encoder.set_color(ColorType::Rgb);
            encoder.add_text_chunk(GRID_KEYWORD.into(), grid.name().into()).map_err(unwrapped)?;
        }
    }
    let is_halved =
        matches!(colours, Colours::Palette(palette) if palette.len() == 3 * raster::STILL_COLOURS);
    encoder.set_depth(if is_halved { BitDepth::Four } else { BitDepth::Eight });
    encoder.set_deflate_compression(match colours {
        _ if width * height > 2 * ROOM * ROOM => DeflateCompression::FdeflateUltraFast,
        Colours::Palette(_) if width * height > 1 << 22 => DeflateCompression::Level(3),
        _ => DeflateCompression::Level(6),
    });
    encoder.set_filter(Filter::Up);
    if let Some(title) = &style.title {
        encoder.add_itxt_chunk("Title".into(), title.clone()).map_err(unwrapped)?;
    }
    let mut writer = encoder.write_header().map_err(unwrapped)?;
    if is_halved && width * height < 1 << 17 {
        let mut pixels = Vec::with_capacity(width.div_ceil(2) * height);
        paint(&mut pixels)?;
        writer.write_chunk(IDAT, &packed(&pixels, width.div_ceil(2))).map_err(unwrapped)?;
    } else {
        let mut pixels = writer.stream_writer_with_size(1 << 16).map_err(unwrapped)?;
        paint(&mut pixels)?;
        pixels.finish().map_err(unwrapped)?;
    }
    writer.finish().map_err(unwrapped)
}

/// The rows of a small picture, which comes by the thousand in a data set, filtered and deflated in one go.
/// The encoder's own stream clears a buffer for each row, which would take most of the time.
fn packed(pixels: &[u8], row_len: usize) -> Vec<u8> {
    const UP: u8 = 2;
    let blank = vec![0; row_len];
    let mut filtered = Vec::with_capacity(2 * pixels.len());
    let rows = pixels.chunks(row_len);
    for (row, above) in rows.clone().zip([&blank[..]].into_iter().chain(rows)) {
        filtered.push(UP);
        filtered.extend(row.iter().zip(above).map(|(byte, above)| byte.wrapping_sub(*above)));
    }
    miniz_oxide::deflate::compress_to_vec_zlib(&filtered, 1)
}

/// Keeps the kind of an I/O error, by which a closed pipe and a full disk are known.
fn unwrapped(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
