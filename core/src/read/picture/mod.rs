//! Mazes in a picture: on a square grid of tiles or of lines, or else as bare pixels.
//!
//! One principle holds throughout. **A reading stands only if its walls explain the pixels, and its floor
//! crosses no wall that the picture shows.** If it does not, the next reading is tried, and in the end the
//! picture is refused with the most telling [`Doubt`]. So the modules that find things may guess freely, and
//! those that check them are strict.
//!
//! A PNG of squares that we wrote is read exactly, by `own`. For any other picture, `search` goes through:
//!
//! 1. `frame` and `colours`, which take off a frame and find the colours of wall and floor. Each of the two is
//!    tried as the wall.
//! 2. `ink` and `drawing`, which measure how much wall each pixel is, and where the maze lies.
//! 3. `spots` and `shapes`, which find the marks for the start and the goal, and rub them out.
//! 4. `grids`, which tries each `grid` that `rhythm` suggests. `lines` and `cells`, or `tiles` and `seams`,
//!    read it and check it against the pixels.
//! 5. `pixels`, if no grid stands. `walls` decides and checks which pixels are wall, and `corridors` finds
//!    the maze within them.
//!
//! If a reading stands in each of the two colours, the evidence of `candidate` chooses. The result is a
//! `Reading`, which `maze` makes a maze of.

mod axis;
mod border;
mod candidate;
mod cells;
mod centred;
mod colours;
mod corridors;
mod doubt;
mod drawing;
mod erase;
mod frame;
mod grid;
mod grids;
mod ink;
mod lines;
mod maze;
mod outline;
mod own;
mod paint;
mod pixels;
mod placing;
mod plane;
mod reading;
mod rect;
mod rhythm;
mod rooms;
mod seams;
mod search;
mod shapes;
mod spots;
mod tiles;
mod walls;

use self::colours::{Colour, lightness};
use self::doubt::{DARK, Doubt, LIGHT};
use self::grid::Grid;
use self::ink::HALF;
use self::plane::Plane;
use self::reading::{Layout, Reading};
use super::pictured_items::{PicturedItems, with_items_hidden};
use super::{PictureNote, READ_JSON_INSTEAD, Reader};
use crate::formats::PictureKind;
use crate::key;
use crate::mask::{Picture, Undecodable};
use crate::maze::{AnyMaze, GridKind, ParsedMaze, Point, Side, tile_of};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};

/// An SVG that can't be read at its own size is drawn again, with this many pixels along its longer side.
const ENLARGED_SVG: usize = 2400;
/// Transparent parts are laid on black if nothing opaque is darker than this, and else on white.
const LIGHT_DRAWING: u32 = 200;

/// Lays the transparent parts of a picture on a ground that the rest shows against.
fn opaque(decoded: Result<Picture<[u8; 4]>, Undecodable>) -> Result<Plane<Colour>, Problem> {
    let Picture { width, height, pixels } =
        decoded.map_err(|why| why.problem("a picture", Problem::malformed))?;
    let is_dark = |&[red, green, blue, opacity]: &[u8; 4]| {
        opacity > HALF && lightness([red, green, blue]) < LIGHT_DRAWING
    };
    let is_faint = |&[.., opacity]: &[u8; 4]| opacity <= HALF;
    let under = if pixels.iter().any(is_dark) || pixels.iter().all(is_faint) { 255 } else { 0 };
    let flat = |[red, green, blue, opacity]: [u8; 4]| match u32::from(opacity) {
        255 => [red, green, blue],
        share => [red, green, blue].map(|own| ((u32::from(own) * share + under * (255 - share)) / 255) as u8),
    };
    Ok(Plane { width, height, values: pixels.into_iter().map(flat).collect() })
}

/// The reading that stands, and the pixels that it is a reading of.
fn find(bytes: &[u8], reader: &Reader) -> Result<(Reading, Plane<Colour>), Problem> {
    let bytes = &*with_items_hidden(bytes);
    let picture = opaque(Picture::in_colour(bytes).ok_or_else(|| {
        Problem::malformed(format!("it is no {}", PictureKind::IN_WORDS)).remedy(Remedy::Unset(key::FROM))
    })?)?;
    let has_dark_walls = match reader.walls.as_deref() {
        Some(DARK) => Some(true),
        Some(LIGHT) => Some(false),
        _ => None,
    };
    let own = own::read(bytes);
    if own.is_none() {
        refuse_painted_emblems(bytes)?;
    }
    let found = own.map_or_else(|| search::search(&picture, has_dark_walls), Ok);
    if !found.as_ref().is_ok_and(Reading::has_way)
        && picture.width.max(picture.height) < ENLARGED_SVG
        && let Some(enlarged) = Picture::enlarged(bytes, ENLARGED_SVG)
    {
        let enlarged = opaque(enlarged)?;
        // The size that the file gives is kept if it is no worse, as the user's `x,y` count its pixels.
        let is_better = |other: &Reading| found.is_err() || other.has_way();
        if let Some(reading) = search::search(&enlarged, has_dark_walls).ok().filter(is_better) {
            return Ok((reading, enlarged));
        }
    }
    Ok((found.map_err(Doubt::problem)?, picture))
}

/// Refuses our own picture of a maze with crossings or stairs. Its pixels don't show those passages, so it
/// would be read with a wrong way through, or with none.
fn refuse_hidden_passages(bytes: &[u8]) -> Result<(), Problem> {
    let grid = PictureNote::GRID.read(bytes).and_then(|name| name.parse::<GridKind>().ok());
    let Some(overpasses) = grid.and_then(|kind| kind.definition().overpasses()) else {
        return Ok(());
    };
    let words = overpasses.words();
    Err(Problem::malformed(format!(
        "it is a picture of {}, whose {} are not read",
        words.maze, words.passages
    ))
    .remedy(READ_JSON_INSTEAD))
}

/// Refuses our own picture if it has keys, letters or the like among its pixels. A search would take those
/// for walls, or for the marks of the ends.
fn refuse_painted_emblems(bytes: &[u8]) -> Result<(), Problem> {
    let is_svg = PictureKind::of(bytes) == Some(PictureKind::Svg);
    if is_svg || PicturedItems::in_picture(bytes) != Some(PicturedItems::Emblems) {
        return Ok(());
    }
    Err(Problem::malformed("it is a picture with items in it, which can't be told from its walls")
        .remedy(READ_JSON_INSTEAD))
}

/// Reads the maze in a picture.
pub(super) fn read(bytes: &[u8], reader: &Reader) -> Result<ParsedMaze, Problem> {
    refuse_hidden_passages(bytes)?;
    let (reading, _) = find(bytes, reader)?;
    let mut parsed = maze::from_reading(&reading, reader.format)?;
    if reader.walls.as_deref().is_some_and(|walls| ![DARK, LIGHT].contains(&walls)) {
        let notice = Notice::new(
            NoticeKind::Ignored,
            "the walls of a picture are `dark` or `light`, so `wall` is ignored",
        );
        parsed.notices.push(notice.remedy(Remedy::Unset(key::WALL)));
    }
    if PicturedItems::in_picture(bytes) == Some(PicturedItems::Emblems) {
        let notice = Notice::new(
            NoticeKind::Ignored,
            "the items in the picture are not read, so no lock bars the way",
        );
        parsed.notices.push(notice.remedy(READ_JSON_INSTEAD));
    }
    Ok(parsed)
}

/// The tiles that `path` covers, from the gap at its start to the one at its end.
fn tiles_along(maze: &AnyMaze, path: &[Side]) -> Vec<Point> {
    if maze.has_tiles() {
        return maze.tiles_along(path);
    }
    let cells: Vec<_> = maze.along(maze.entry(), path).collect();
    let gap = |cell: Option<&Point>| {
        maze.gaps.iter().find(|gap| Some(&gap.0) == cell).map(|&(cell, side)| tile_of(cell).step(side))
    };
    gap(cells.first())
        .into_iter()
        .chain(cells.iter().copied().map(tile_of))
        .chain(gap(cells.last()))
        .collect()
}

/// Draws `path` on the picture that `reader` read `maze` from, and returns that as a PNG.
pub(super) fn trace(
    bytes: &[u8],
    reader: &Reader,
    maze: &AnyMaze,
    path: Option<&[Side]>,
) -> Result<Vec<u8>, Problem> {
    /// Corridors are measured along rows and columns, so a slanted one is only about this share as wide.
    const SLANT: f64 = 0.8;

    let (Reading { layout, floor, .. }, picture) = find(bytes, reader)?;
    let tiles = path.map(|path| tiles_along(maze, path)).unwrap_or_default();
    if !tiles.iter().all(|&tile| floor.whole().contains(tile)) {
        return Err(Problem::conflict("the maze was not read from it"));
    }
    let (line, corridor) = match layout {
        Layout::Grid(Grid { axes: [across, down], .. }) => {
            let line = tiles.iter().map(|tile| (across.middle(tile.x), down.middle(tile.y)));
            (line.collect(), across.corridor().min(down.corridor()))
        }
        Layout::Pixels { corridor } => (centred::centred(&tiles, &floor, corridor), SLANT * corridor as f64),
    };
    paint::with_line(&picture, &line, corridor)
        .map_err(|error| Problem::past_limit(format!("the path can't be drawn on it ({error})")))
}
