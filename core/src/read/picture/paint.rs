//! Draws a line on a picture.

use std::io;

use tiny_skia::{LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::colours::{Colour, distance};
use super::plane::Plane;
use crate::maze::Xy;

/// A picture with very narrow corridors is enlarged until they are this many pixels wide.
const ENLARGED_CORRIDOR: f64 = 4.0;
/// It is not enlarged past this many pixels a side.
const LONGEST_ENLARGED_SIDE: usize = 1024;
/// The line is red, or blue if red would hardly show on the floor.
const LINE_COLOURS: [Colour; 2] = [[230, 25, 45], [20, 110, 255]];
/// A line hardly shows on a colour that is nearer than this to its own.
const HARDLY_SHOWS: f32 = 120.0;
/// Corridors of fewer pixels than this have no room for a line.
const NARROW_CORRIDOR: f64 = 2.0;
/// The line is this share of a corridor wide, or up to half of a narrow one.
const LINE_WIDTH: f64 = 0.3;
/// In a corridor of fewer pixels than this, a smooth line would be a smear.
const SMOOTH_CORRIDOR: f64 = 3.0;
/// The line is drawn in pieces of this many points, as the time to draw one stroke grows faster than its length.
const PIECE: usize = 64;

/// `picture` as a PNG, with `line` along corridors that are `corridor` pixels wide.
pub(super) fn with_line(picture: &Plane<Colour>, line: &[Xy], corridor: f64) -> io::Result<Vec<u8>> {
    let fitting = (LONGEST_ENLARGED_SIDE / picture.width.max(picture.height)).max(1);
    let scale =
        if corridor < NARROW_CORRIDOR { ((ENLARGED_CORRIDOR / corridor) as usize).min(fitting) } else { 1 };
    let width = picture.width * scale;
    let height = picture.height * scale;
    let mut pixmap =
        Pixmap::new(width as u32, height as u32).ok_or_else(|| io::Error::other("it is too wide"))?;
    for (y, row) in pixmap.data_mut().as_chunks_mut().0.chunks_mut(width).enumerate() {
        for (x, pixels) in row.chunks_mut(scale).enumerate() {
            let [red, green, blue] = picture.at(x, y / scale);
            pixels.fill([red, green, blue, u8::MAX]);
        }
    }
    let is_hidden =
        |&&(x, y): &&Xy| distance(picture.at(x as usize, y as usize), LINE_COLOURS[0]) < HARDLY_SHOWS;
    let [red, green, blue] =
        LINE_COLOURS[usize::from(2 * line.iter().filter(is_hidden).count() > line.len())];
    let wide = corridor * scale as f64;
    let mut paint = Paint { anti_alias: wide >= SMOOTH_CORRIDOR, ..Paint::default() };
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    let stroke = Stroke {
        width: (wide * LINE_WIDTH).max(wide.min(ENLARGED_CORRIDOR) / 2.0).max(1.0) as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    for start in (0..line.len()).step_by(PIECE) {
        let mut piece = line[start..]
            .iter()
            .take(PIECE + 1)
            .map(|&(x, y)| ((x * scale as f64) as f32, (y * scale as f64) as f32));
        let mut path = PathBuilder::new();
        piece.next().into_iter().for_each(|(x, y)| path.move_to(x, y));
        piece.for_each(|(x, y)| path.line_to(x, y));
        if let Some(path) = path.finish() {
            pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixmap.data())?;
    writer.finish()?;
    Ok(bytes)
}
