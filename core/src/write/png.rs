//! A PNG, written a row at a time: indexed for squares, and in full colour for smooth edges.

use std::io::{self, Write};

use png::chunk::IDAT;
use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};

use super::subject::Subject;
use crate::draw::picture::Metrics;
use crate::draw::picture::font::Fonts;
use crate::draw::picture::painter::{Painter, PixelFormat, is_quick_to_paint};
use crate::draw::picture::poster::{Poster, USUAL_ROOM};
use crate::draw::{ClipArt, Style};
use crate::key;
use crate::maze::Tiling;
use crate::problem::{Problem, Remedy, Result};
use crate::read::{PictureNote, PicturedItems};

/// The limits on the size of a picture, each as the exponent of a power of two.
struct Limits {
    longest_side: u32,
    pixels: u32,
}

const QUICK_LIMITS: Limits = Limits { longest_side: 20, pixels: 33 };
const SMOOTH_LIMITS: Limits = Limits { longest_side: 16, pixels: 29 };
const MOST_SMOOTH_CELLS: usize = 1 << 22;

pub(super) fn vet(tiling: Tiling, style: &Style) -> Result<(), Problem> {
    vet_smooth_cells(tiling, style, MOST_SMOOTH_CELLS)?;
    if style.title.is_some() || style.print.font.is_some() {
        Fonts::of(style)?;
    }
    let Limits { longest_side, pixels } =
        if is_quick_to_paint(tiling, style) { QUICK_LIMITS } else { SMOOTH_LIMITS };
    let (width, height) = Metrics::new(tiling, style, USUAL_ROOM)?.pixels();
    if width.max(height) > 1 << longest_side || width as u64 * height as u64 > 1 << pixels {
        return Err(Problem::past_limit(format!(
            "{width}x{height} pixels is past its limit of 2^{pixels} pixels, and 2^{longest_side} a side"
        ))
        .remedy(Remedy::Lower(key::CELL_SIZE))
        .remedy("choose a smaller maze"));
    }
    Ok(())
}

/// Refuses more than `most` cells in a picture that is slow to paint.
pub(super) fn vet_smooth_cells(tiling: Tiling, style: &Style, most: usize) -> Result<(), Problem> {
    if !is_quick_to_paint(tiling, style) && tiling.cell_count() > most {
        let cause =
            if style.has_clip_art() { "with a picture at its start or its goal" } else { "on this grid" };
        let problem = Problem::past_limit(format!("{tiling} is past its limit of {most} cells {cause}"));
        return Err(problem.remedy("choose a smaller maze, or json"));
    }
    Ok(())
}

pub(super) fn write(Subject { maze, style, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    write_poster(&Poster::of_maze(maze, style, USUAL_ROOM)?, out)
}

pub(super) fn write_poster(poster: &Poster, out: &mut dyn Write) -> io::Result<()> {
    let mut painter = Painter::for_still(poster)?;
    let header = Header {
        size: painter.size(),
        format: painter.pixel_format(),
        title: poster.style.title.as_deref(),
        grid: poster.metrics.tiling.kind().as_setting(),
        items: poster.mazes().filter_map(PicturedItems::of).max(),
    };
    encode(&header, out, |pixels| painter.paint(None, pixels))
}

/// The bytes of a file that holds only `art`.
pub(super) fn of_clip_art(art: &ClipArt) -> io::Result<Vec<u8>> {
    let unweighted = |&[red, green, blue, opacity]: &[u8; 4]| {
        let channel = |weighted: u8| (u16::from(weighted) * 255 / u16::from(opacity.max(1))).min(255) as u8;
        [channel(red), channel(green), channel(blue), opacity]
    };
    let samples: Vec<_> = art.pixels.iter().flat_map(unweighted).collect();
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, art.width as u32, art.height as u32);
    encoder.set_color(ColorType::Rgba);
    let mut writer = encoder.write_header().map_err(into_io_error)?;
    writer.write_image_data(&samples).map_err(into_io_error)?;
    writer.finish().map_err(into_io_error)?;
    Ok(file)
}

/// All that a file says before its pixels.
pub(super) struct Header<'a> {
    pub size: (usize, usize),
    pub format: PixelFormat,
    pub title: Option<&'a str>,
    /// The name of the grid, for reading the picture back. Its pixels alone don't tell of bridges and stairs.
    pub grid: Option<&'a str>,
    pub items: Option<PicturedItems>,
}

/// Writes a picture whose rows `paint` supplies.
pub(super) fn encode(
    header: &Header,
    out: &mut dyn Write,
    paint: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let (width, height) = header.size;
    let is_indexed = !matches!(header.format, PixelFormat::Full);
    let is_four_bit = matches!(header.format, PixelFormat::FourBit(_));
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(if is_indexed { ColorType::Indexed } else { ColorType::Rgb });
    encoder.set_depth(if is_four_bit { BitDepth::Four } else { BitDepth::Eight });
    if is_indexed {
        encoder.set_palette(header.format.palette());
    }
    // A larger picture is compressed less hard, to save time.
    encoder.set_deflate_compression(match width * height {
        pixels if pixels > 2 * USUAL_ROOM * USUAL_ROOM => DeflateCompression::FdeflateUltraFast,
        pixels if pixels > 1 << 22 && is_indexed => DeflateCompression::Level(3),
        _ => DeflateCompression::Level(6),
    });
    encoder.set_filter(Filter::Up);
    if let Some(grid) = header.grid {
        encoder.add_text_chunk(PictureNote::GRID.keyword.into(), grid.into()).map_err(into_io_error)?;
    }
    if let Some(items) = header.items {
        encoder
            .add_text_chunk(PictureNote::ITEMS.keyword.into(), items.word().into())
            .map_err(into_io_error)?;
    }
    if let Some(title) = header.title {
        encoder.add_itxt_chunk("Title".into(), title.into()).map_err(into_io_error)?;
    }
    let mut writer = encoder.write_header().map_err(into_io_error)?;
    if is_four_bit && width * height < 1 << 17 {
        let mut pixels = Vec::with_capacity(width.div_ceil(2) * height);
        paint(&mut pixels)?;
        let deflated = filter_and_deflate(&pixels, width.div_ceil(2));
        writer.write_chunk(IDAT, &deflated).map_err(into_io_error)?;
    } else {
        let mut pixels = writer.stream_writer_with_size(1 << 16).map_err(into_io_error)?;
        paint(&mut pixels)?;
        pixels.finish().map_err(into_io_error)?;
    }
    writer.finish().map_err(into_io_error)
}

/// Filters and deflates all the rows of a small picture in one go. A data set has thousands of those, and
/// the encoder's own stream clears a buffer for each row, which would take most of the time.
fn filter_and_deflate(pixels: &[u8], row_len: usize) -> Vec<u8> {
    /// The filter that stores each byte as its difference from the one above.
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
fn into_io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
