//! An animated GIF of the carving and the solving. Each frame holds only what changed.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::Subject;
use super::png::vet_cells;
use crate::draw::font::Fonts;
use crate::draw::poster::Poster;
use crate::draw::smooth::{Banner, Painting, Palette};
use crate::draw::{Metrics, Phase, Style, Tiles, Timeline, raster};
use crate::key;
use crate::maze::Tiling;
use crate::problem::{Problem, Remedy, Result};

const ROOM: usize = 720;
const LONGEST_SIDE: usize = 4096;
/// On other grids than squares, where each frame takes much longer to paint.
const MOST_CELLS: usize = 1 << 15;
/// In hundredths of a second.
const FRAME_TIME: u16 = 4;
const FINAL_PAUSE: u16 = 300;
/// No colour has this index.
const UNCHANGED: u8 = u8::MAX;

pub(super) fn vet(tiling: Tiling, style: &Style) -> Result<(), Problem> {
    vet_cells(tiling, MOST_CELLS)?;
    Fonts::of(style)?;
    let (width, height) = Metrics::new(tiling, style, ROOM)?.pixels();
    if width.max(height) > LONGEST_SIDE {
        return Err(Problem::past_limit(format!(
            "{width}x{height} pixels is past its limit of {LONGEST_SIDE} a side"
        ))
        .remedy(Remedy::Lower(key::CELL_SIZE))
        .remedy("choose a smaller maze"));
    }
    Ok(())
}

pub(super) fn write(subject @ Subject { maze, style, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    if maze.tiling().is_square() {
        let metrics = Metrics::new(maze.tiling(), style, ROOM).map_err(io::Error::other)?;
        let banner = Banner::new(style, metrics)?;
        return animate(subject, banner.above(metrics.pixels()), &banner.palette, out, |tiles, pixels| {
            banner.write(pixels)?;
            raster::paint(tiles, metrics, |row| pixels.write_all(row))
        });
    }
    let fonts = Fonts::of(style).map_err(io::Error::other)?;
    let poster = Poster::new(maze, style, ROOM)?;
    let mut palette = Palette::new(&style.theme);
    animate(subject, Painting::new(poster.frame(), &fonts).size(), &palette.bytes(), out, |tiles, pixels| {
        let mut painting = Painting::new(poster.frame(), &fonts);
        poster.draw_moment(&mut painting, tiles)?;
        painting.paint(style.theme.background, |row| {
            palette.index(row, pixels);
            Ok(())
        })
    })
}

/// Plays the maze's timeline. `paint` supplies each frame, as indexes into `palette`.
fn animate(
    Subject { maze, style, .. }: Subject,
    (width, height): (usize, usize),
    palette: &[u8],
    out: &mut dyn Write,
    mut paint: impl FnMut(&Tiles, &mut Vec<u8>) -> io::Result<()>,
) -> io::Result<()> {
    let mut encoder = Encoder::new(out, width as u16, height as u16, palette).map_err(unwrapped)?;
    encoder.set_repeat(Repeat::Infinite).map_err(unwrapped)?;
    let mut shown = vec![UNCHANGED; width * height];
    let mut show = |tiles: &Tiles, delay| {
        let mut pixels = Vec::with_capacity(shown.len());
        paint(tiles, &mut pixels)?;
        let frame = Frame { delay, ..difference(&shown, &pixels, width) };
        shown = pixels;
        encoder.write_frame(&frame).map_err(unwrapped)
    };

    let timeline = Timeline::new(maze, style.solver);
    let mut tiles = Tiles::at_start(maze).with_doors(maze, style);
    show(&tiles, 10 * FRAME_TIME)?;
    for phase in Phase::ALL {
        let steps_a_frame = (f64::from(FRAME_TIME) / 100.0 / timeline.auto_delay(phase)).round().max(1.0);
        for steps in timeline.steps[timeline.span(phase)].chunks(steps_a_frame as usize) {
            for &step in steps {
                tiles.apply(step);
            }
            show(&tiles, FRAME_TIME)?;
        }
    }
    let mut finished = Tiles::new(maze, timeline.path.as_deref().unwrap_or_default());
    if style.heatmap {
        finished.heat(maze);
    }
    show(&finished.with_doors(maze, style), FINAL_PAUSE)?;
    encoder.into_inner().map(drop).map_err(unwrapped)
}

/// The box in which `new` differs from `old`, see-through where they agree.
fn difference(old: &[u8], new: &[u8], width: usize) -> Frame<'static> {
    let rows = || old.chunks(width).zip(new.chunks(width));
    let top = rows().position(|(old, new)| old != new).unwrap_or(0);
    let bottom = rows().rposition(|(old, new)| old != new).unwrap_or(0) + 1;
    let changed = || rows().take(bottom).skip(top);
    let differ = |(old, new): (&u8, &u8)| old != new;
    let left = changed().filter_map(|(old, new)| old.iter().zip(new).position(differ)).min().unwrap_or(0);
    let right =
        changed().filter_map(|(old, new)| old.iter().zip(new).rposition(differ)).max().unwrap_or(0) + 1;
    let mut buffer = Vec::with_capacity((right - left) * (bottom - top));
    for (old, new) in changed() {
        buffer.extend(
            old[left..right]
                .iter()
                .zip(&new[left..right])
                .map(|(old, &new)| if *old == new { UNCHANGED } else { new }),
        );
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left) as u16,
        height: (bottom - top) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        buffer: buffer.into(),
        ..Frame::default()
    }
}

fn unwrapped(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
