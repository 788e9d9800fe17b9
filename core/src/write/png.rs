//! An indexed PNG, written a row at a time.

use std::io::{self, Write};

use png::{ColorType, Compression, Encoder, Filter};

use super::Subject;
use crate::draw::{Metrics, Style, raster};
use crate::maze::Tiling;
use crate::problem::{Problem, Remedy, Result};

/// The longer side, in pixels, that cells shrink to fit.
pub(super) const ROOM: usize = 4096;
const LONGEST_SIDE: usize = 1 << 20;
const MOST_PIXELS: u64 = 1 << 33;

pub(super) fn vet(tiling: Tiling, style: &Style) -> Result<(), Problem> {
    let (width, height) = Metrics::new(tiling.size(), style, ROOM)?.pixels();
    if width.max(height) > LONGEST_SIDE || width as u64 * height as u64 > MOST_PIXELS {
        return Err(Problem::past_limit(format!(
            "{width}x{height} pixels is past its limit of 2^33 pixels, and 2^20 a side"
        ))
        .remedy(Remedy::Lower("cell_size"))
        .remedy("choose a smaller maze"));
    }
    Ok(())
}

pub(super) fn write(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let (maze, style) = (subject.squares()?, subject.style);
    let metrics = Metrics::new(maze.size(), style, ROOM).map_err(io::Error::other)?;
    encode(metrics.pixels(), style, out, |pixels| {
        raster::paint(&style.tiles(maze), metrics, |row| pixels.write_all(row))
    })
}

/// Writes a picture whose rows `paint` supplies, in the [palette](raster::palette) of the style.
pub(super) fn encode(
    (width, height): (usize, usize),
    style: &Style,
    out: &mut dyn Write,
    paint: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(raster::palette(&style.theme));
    encoder.set_compression(if width * height > 2 * ROOM * ROOM {
        Compression::Fast
    } else {
        Compression::Balanced
    });
    encoder.set_filter(Filter::Up);
    if let Some(title) = &style.title {
        encoder.add_itxt_chunk("Title".into(), title.clone()).map_err(unwrapped)?;
    }
    let mut writer = encoder.write_header().map_err(unwrapped)?;
    let mut pixels = writer.stream_writer_with_size(1 << 16).map_err(unwrapped)?;
    paint(&mut pixels)?;
    pixels.finish().map_err(unwrapped)?;
    writer.finish().map_err(unwrapped)
}

/// Keeps the kind of an I/O error, by which a closed pipe and a full disk are known.
fn unwrapped(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
