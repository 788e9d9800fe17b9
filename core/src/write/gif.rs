//! An animated GIF of the carving and the solving. Each frame holds only what changed.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Extension, Frame, Repeat};

use super::png::vet_smooth_cells;
use super::subject::Subject;
use crate::draw::picture::Metrics;
use crate::draw::picture::font::Fonts;
use crate::draw::picture::painter::Painter;
use crate::draw::picture::poster::Poster;
use crate::draw::picture::scene::Moment;
use crate::draw::{Phase, Style, Tiles, Timeline};
use crate::key;
use crate::maze::{Side, Tiling};
use crate::problem::{Problem, Remedy, Result};
use crate::read::{PictureNote, PicturedItems};

/// The longer side, in pixels, that cells shrink to fit.
const ROOM: usize = 720;
const LONGEST_SIDE: usize = 4096;
/// The limit on grids with smooth edges, where each frame takes much longer to paint.
const MOST_CELLS: usize = 1 << 15;
/// How long a frame is shown, in hundredths of a second.
const FRAME_TIME: u16 = 4;
/// How long the finished maze is shown before the animation repeats, in the same unit.
const FINAL_PAUSE: u16 = 300;
/// The see-through index, for pixels that stay as they were. No colour has it.
const UNCHANGED: u8 = u8::MAX;

pub(super) fn vet(tiling: Tiling, style: &Style) -> Result<(), Problem> {
    vet_smooth_cells(tiling, style, MOST_CELLS)?;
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

/// Plays the maze's timeline.
pub(super) fn write(Subject { maze, style, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    let maze = &*maze.as_puzzle();
    let style = &*style.for_picture();
    let poster = Poster::of_maze(maze, style, ROOM)?;
    let mut painter = Painter::for_animation(&poster)?;
    let (width, height) = painter.size();
    let mut encoder = Encoder::new(out, width as u16, height as u16, painter.pixel_format().palette())
        .map_err(into_io_error)?;
    encoder.set_repeat(Repeat::Infinite).map_err(into_io_error)?;
    let grid = maze.tiling().kind().as_setting().map(|grid| PictureNote::GRID.as_gif_comment(grid));
    let items = PicturedItems::of(maze).map(|items| PictureNote::ITEMS.as_gif_comment(items.word()));
    for comment in grid.into_iter().chain(items) {
        encoder
            .write_raw_extension(Extension::Comment.into(), &[comment.as_bytes()])
            .map_err(into_io_error)?;
    }
    let mut shown = vec![UNCHANGED; width * height];
    let mut show = |tiles: &Tiles, route: &[Side], delay| {
        let mut pixels = Vec::with_capacity(shown.len());
        painter.paint(Some(Moment { tiles, route }), &mut pixels)?;
        let frame = Frame { delay, ..difference(&shown, &pixels, width) };
        shown = pixels;
        encoder.write_frame(&frame).map_err(into_io_error)
    };

    let timeline = Timeline::new(maze, style.solver);
    let mut tiles = Tiles::at_start(maze).with_doors(maze, style);
    let path = timeline.path.as_deref().unwrap_or_default();
    let mut walked = 0;
    // A maze from a file is finished from the first frame on.
    if timeline.span(Phase::Search).start == 0 {
        tiles.show_items(maze);
    }
    show(&tiles, &[], 10 * FRAME_TIME)?;
    for phase in Phase::ALL {
        if phase == Phase::Search {
            tiles.show_items(maze);
        }
        let steps_a_frame = (f64::from(FRAME_TIME) / 100.0 / timeline.auto_delay(phase)).round().max(1.0);
        for steps in timeline.steps[timeline.span(phase)].chunks(steps_a_frame as usize) {
            for &step in steps {
                tiles.apply(step);
            }
            if phase == Phase::Path {
                walked += steps.len();
            }
            show(&tiles, &path[..walked], FRAME_TIME)?;
        }
    }
    let mut finished = Tiles::new(maze, path);
    if style.heatmap {
        finished.heat(maze);
    }
    show(&finished.with_doors(maze, style).with_items(maze), path, FINAL_PAUSE)?;
    encoder.into_inner().map(drop).map_err(into_io_error)
}

/// A frame of the smallest box in which `new` differs from `old`, which is see-through where they agree.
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

fn into_io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
