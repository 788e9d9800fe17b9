//! A mask from a file. Its content, and not its name, tells whether it is a picture or a grid of text.

use std::cell::Cell;
use std::fs::File;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_128;

use super::figure::{self, Sketch};
use super::outline::Role;
use super::picture::{Picture, has_text};
use super::stencil::Stencil;
use crate::formats::{PictureKind, unread_picture};
use crate::maze::{Point, Size};
use crate::problem::{Notice, NoticeKind, Problem, Result};
use crate::system::remedy_for_name;
use crate::text::{decode, read_at_most};

const FILE_LIMIT: u64 = 256 << 20;
/// The most dots along a side of an outline. An SVG is drawn this large, so that a small icon is smooth too.
const FINEST: usize = 2048;
/// How finely an SVG is drawn for a mask: this many pixels along each cell of the maze's longer side.
const SVG_PIXELS_A_CELL: usize = 8;
/// The [`ink`] of a pixel that is black and opaque.
const FULL_INK: usize = 255 * 255;

pub(super) enum Content {
    Grid(Stencil),
    /// A picture, which is already scaled to the maze.
    Picture(Stencil),
}

/// Reads the file. If it can't be read, `choices` is the advice on what else the setting could be.
fn bytes_of(path: &Path, choices: &str) -> Result<Vec<u8>, Problem> {
    let remedy = remedy_for_name(&path.to_string_lossy()).unwrap_or(choices);
    File::open(path)
        .and_then(|file| read_at_most(file, FILE_LIMIT))
        .map_err(|error| Problem::bad_value(error.to_string()).remedy(remedy))?
        .ok_or_else(|| Problem::past_limit("it is past the limit of 256 MiB for a mask file"))
}

/// The picture in `bytes`, or `None` if they are none. `purpose` is what a message calls it.
fn picture(bytes: &[u8], svg_side: usize, purpose: &str) -> Result<Option<(Picture, Sketch)>, Problem> {
    Picture::in_grey(bytes, svg_side).transpose().map_err(|why| why.problem(purpose, Problem::bad_value))
}

fn undrawn_text() -> Problem {
    Problem::bad_value("the text in the SVG is not drawn")
        .remedy("turn the text into paths, or export the SVG as a PNG")
}

/// Tells of the text of an SVG, and refuses it if its dark parts show nothing else.
fn vet_text(bytes: &[u8], picture: &Picture, notices: &mut Vec<Notice>) -> Result<(), Problem> {
    if has_text(bytes) {
        // With no edge between dark and light, the text was all that there was to see.
        let is_dark = |&pixel: &[u8; 2]| 2 * ink(pixel) > FULL_INK;
        if picture.pixels.iter().all(is_dark) || !picture.pixels.iter().any(is_dark) {
            return Err(undrawn_text());
        }
        notices.push(undrawn_text().into_notice(NoticeKind::Mask));
    }
    Ok(())
}

/// Tells of the light parts of a picture of which only the dark ones are taken. A message calls it `what`.
fn vet_colours(sketch: &Sketch, what: &str, notices: &mut Vec<Notice>) {
    if figure::has_light_parts(sketch) {
        let message = format!("only the dark parts of {what} count, so its light ones are left out");
        notices.push(Notice::new(NoticeKind::Mask, message).remedy("paint them dark"));
    }
}

/// The dots of a grid, or of a picture that is scaled down no further than a maze could show.
pub(super) fn dots(path: &Path, role: Role, notices: &mut Vec<Notice>) -> Result<Stencil, Problem> {
    let bytes = bytes_of(path, "an outline is a shape such as `heart`, `text:WORDS`, or the path of a file")?;
    let key = (xxh3_128(&bytes), role);
    let last = if let Some(last) = LAST_READ.take().filter(|last| last.key == key) {
        last
    } else {
        let mut notices = Vec::new();
        let dots = Source::of(&bytes)?.dots(role, &mut notices)?;
        LastRead { key, dots, notices }
    };
    notices.extend_from_slice(&last.notices);
    let dots = last.dots.clone();
    LAST_READ.set(Some(last));
    Ok(dots)
}

struct LastRead {
    /// The hash of the file, and what it was read for.
    key: (u128, Role),
    dots: Stencil,
    notices: Vec<Notice>,
}

thread_local! {
    /// A picture is slow to study, and is asked for several times for each puzzle of a book.
    static LAST_READ: Cell<Option<LastRead>> = const { Cell::new(None) };
}

/// The file of an outline, with its picture if it is one.
pub(super) struct Source<'a> {
    bytes: &'a [u8],
    picture: Option<(Picture, Sketch)>,
}

impl<'a> Source<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Self, Problem> {
        Ok(Self { bytes, picture: picture(bytes, FINEST, "an outline")? })
    }

    pub fn dots(&self, role: Role, notices: &mut Vec<Notice>) -> Result<Stencil, Problem> {
        let Some((picture, sketch)) = &self.picture else { return grid(self.bytes) };
        if role == Role::Shading {
            vet_colours(sketch, "the picture", notices);
        } else if let Some(shape) = figure::shape(sketch, notices) {
            notices.extend(has_text(self.bytes).then(|| undrawn_text().into_notice(NoticeKind::Mask)));
            return Ok(shape);
        }
        vet_text(self.bytes, picture, notices)?;
        Ok(fit(picture, Size { width: picture.width.min(FINEST), height: picture.height.min(FINEST) }))
    }
}

/// Reads a mask for a frame of this `size`. It will lie at `corner`, or else in the middle.
pub(super) fn read(
    path: &Path,
    size: Size,
    corner: Option<Point>,
    invert: bool,
    notices: &mut Vec<Notice>,
) -> Result<Content, Problem> {
    let bytes = bytes_of(path, "a mask is `42`, `none`, `text:WORDS`, or the path of a file")?;
    let svg_side = SVG_PIXELS_A_CELL * size.width.max(size.height);
    let Some((picture, sketch)) = picture(&bytes, svg_side, "a mask picture")? else {
        return grid(&bytes).map(Content::Grid);
    };
    vet_text(&bytes, &picture, notices)?;
    vet_colours(&sketch, "the mask", notices);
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
    if let Some(kind) = unread_picture(bytes) {
        return Err(
            Problem::bad_value(format!("it is {kind}, which is not read")).remedy("export it as a PNG")
        );
    }
    let text = decode(bytes);
    if text.contains('\0') {
        let message = format!("it is neither a text grid nor a {}", PictureKind::IN_WORDS);
        return Err(Problem::bad_value(message).remedy("save it as one of those"));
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

/// How dark a grey pixel looks on white paper.
fn ink([light, opacity]: [u8; 2]) -> usize {
    usize::from(255 - light) * usize::from(opacity)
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
        let ink_at = |x: usize, y: usize| ink(picture.pixels[y * columns + x]);
        let total: usize = down.clone().flat_map(|y| across.clone().map(move |x| ink_at(x, y))).sum();
        2 * total > FULL_INK * across.len() * down.len()
    };
    let solid = (0..width * height).map(|at| is_dark(at % width, at / width)).collect();
    Stencil { width, height, solid, has_slopes: false }
}
