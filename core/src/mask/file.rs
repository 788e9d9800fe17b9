//! A mask from a file. Its content, and not its name, tells whether it is a picture or a grid of text.

use std::fs::File;
use std::path::Path;

use super::picture::Picture;
use super::stencil::{MOST_DOTS, Stencil};
use crate::maze::{Point, Size};
use crate::problem::{Problem, Result};
use crate::text::{decode, read_at_most};

const FILE_LIMIT: u64 = 256 << 20;

pub(super) enum Content {
    Grid(Stencil),
    /// A picture, which is already scaled to the maze.
    Picture(Stencil),
}

/// Reads the file. If it can't be read, `choices` is the advice on what else the setting could be.
fn bytes_of(path: &Path, choices: &str) -> Result<Vec<u8>, Problem> {
    File::open(path)
        .and_then(|file| read_at_most(file, FILE_LIMIT))
        .map_err(|error| Problem::bad_value(error.to_string()).remedy(choices))?
        .ok_or_else(|| Problem::past_limit("it is past the limit of 256 MiB for a mask file"))
}

/// The dots of a grid, or of a picture that is scaled down no further than a maze could show.
pub(super) fn dots(path: &Path) -> Result<Stencil, Problem> {
    let bytes = bytes_of(path, "an outline is a shape such as `heart`, `text:WORDS`, or the path of a file")?;
    let Some(picture) = Picture::decode(&bytes, MOST_DOTS) else { return grid(&bytes) };
    let picture = picture.map_err(|why| why.problem("an outline", Problem::bad_value))?;
    Ok(fit(&picture, Size { width: picture.width.min(2048), height: picture.height.min(2048) }))
}

/// Reads a mask for a frame of this `size`. It will lie at `corner`, or else in the middle.
pub(super) fn read(path: &Path, size: Size, corner: Option<Point>, invert: bool) -> Result<Content, Problem> {
    let bytes = bytes_of(path, "a mask is `42`, `none`, `text:WORDS`, or the path of a file")?;
    let Some(picture) = Picture::decode(&bytes, MOST_DOTS) else { return grid(&bytes).map(Content::Grid) };
    let picture = picture.map_err(|why| why.problem("a mask picture", Problem::bad_value))?;
    if let Some(Point { x, y }) = corner {
        // A maze that lies around the picture needs a corridor to its right and below it.
        let corridor = usize::from(!invert);
        let room = |cells: usize, before: usize| cells.saturating_sub(before).saturating_sub(corridor).max(1);
        let room = Size { width: room(size.width, x), height: room(size.height, y) };
        return Ok(Content::Picture(fit(&picture, room)));
    }
    let has_a_pixel_for_each_cell = picture.width == size.width && picture.height == size.height;
    let may_shrink = !invert && !has_a_pixel_for_each_cell && size.width.min(size.height) > 2;
    let mut stencil = fit(&picture, size);
    // A tightly cropped shape would cut the maze around it apart.
    if may_shrink && touches_border(&stencil, size) {
        stencil = fit(&picture, Size { width: size.width - 2, height: size.height - 2 });
    }
    Ok(Content::Picture(stencil))
}

fn grid(bytes: &[u8]) -> Result<Stencil, Problem> {
    let text = decode(bytes);
    if text.contains('\0') {
        return Err(Problem::bad_value("it is neither a PNG, a JPEG nor a text grid")
            .remedy("save it as one of those"));
    }
    Stencil::parse(&text)
}

/// Whether a solid dot would lie on the border, if the stencil were centred in `size`.
fn touches_border(Stencil { width, height, solid, .. }: &Stencil, size: Size) -> bool {
    let is_at_edge =
        |place: usize, len: usize, room: usize| [0, room - 1].contains(&(place + (room - len) / 2));
    (0..solid.len()).any(|at| {
        solid[at]
            && (is_at_edge(at % width, *width, size.width) || is_at_edge(at / width, *height, size.height))
    })
}

/// The picture, as large as fits with its proportions. A cell is solid if its pixels are mostly dark.
fn fit(picture: &Picture, size: Size) -> Stencil {
    let columns = picture.width;
    let rows = picture.height;
    let scale = (size.width as f64 / columns as f64).min(size.height as f64 / rows as f64);
    let [width, height] = [columns, rows].map(|pixels| ((pixels as f64 * scale).round() as usize).max(1));
    let pixels_of = |cell: usize, cells: usize, pixels: usize| {
        let first = cell * pixels / cells;
        first..((cell + 1) * pixels / cells).max(first + 1)
    };
    let is_dark = |x: usize, y: usize| {
        let across = pixels_of(x, width, columns);
        let down = pixels_of(y, height, rows);
        let ink = |x: usize, y: usize| {
            let [light, opacity] = picture.pixels[y * columns + x].map(usize::from);
            (255 - light) * opacity
        };
        let total: usize = down.clone().flat_map(|y| across.clone().map(move |x| ink(x, y))).sum();
        2 * total > 255 * 255 * across.len() * down.len()
    };
    let solid = (0..width * height).map(|at| is_dark(at % width, at / width)).collect();
    Stencil { width, height, solid, has_slopes: false }
}
