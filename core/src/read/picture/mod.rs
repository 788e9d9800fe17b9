//! Mazes in a PNG or a JPEG: on a square grid of tiles or of lines, or else as bare pixels.
//!
//! A PNG that we wrote is read exactly, by `own`. Any other picture goes through these steps:
//!
//! 1. `ink` tells the walls, which are the ink, from the paper.
//! 2. `axis` looks for columns and rows, and `grid` reads a map of tiles off them.
//! 3. If there is no such grid, `pixels` takes each pixel of the corridors for a tile.
//! 4. `spots` finds the marks for the start and the goal.

mod axis;
mod grid;
mod ink;
mod own;
mod paint;
mod pixels;
mod plane;
mod spots;

use self::grid::PictureGrid;
use self::ink::{Colour, InkMap, lightness};
pub(crate) use self::own::GRID_KEYWORD;
use self::pixels::PixelMaze;
use self::plane::Plane;
use self::spots::Spots;
use super::marks::{Gap, Marks, TileOffset};
use super::tiles::MarkedMap;
use crate::formats::InputFormat;
use crate::key;
use crate::mask::Picture;
use crate::maze::{AnyMaze, FloorMap, ParsedMaze, Point, Side, tile_of};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};

/// The form in which a maze was found in a picture.
enum FoundMaze {
    Grid(PictureGrid),
    Pixels(PixelMaze),
}

/// Decodes a picture into opaque pixels. Transparent parts are laid on white, or on black if all the rest
/// is light.
fn decode(bytes: &[u8]) -> Result<Plane<Colour>, Problem> {
    let Picture { width, height, pixels } = Picture::in_colour(bytes)
        .ok_or_else(|| Problem::malformed("it is neither a PNG nor a JPEG").remedy(Remedy::Unset(key::FROM)))?
        .map_err(|why| why.problem("a picture", Problem::malformed))?;
    let is_dark =
        |&[red, green, blue, opacity]: &[u8; 4]| opacity > 127 && lightness([red, green, blue]) < 200;
    let under = if pixels.iter().any(is_dark) { 255 } else { 0 };
    let flat = |[red, green, blue, opacity]: [u8; 4]| match u32::from(opacity) {
        255 => [red, green, blue],
        share => [red, green, blue].map(|own| ((u32::from(own) * share + under * (255 - share)) / 255) as u8),
    };
    Ok(Plane { width, height, values: pixels.into_iter().map(flat).collect() })
}

fn find(bytes: &[u8], picture: &Plane<Colour>) -> Result<(FoundMaze, Spots), Problem> {
    let own = own::read(bytes).map(|(grid, spots)| (FoundMaze::Grid(grid), spots));
    own.or_else(|| search(picture, 0)).ok_or_else(|| {
        Problem::malformed(
            "no maze is found in this picture; it has no grid of tiles or lines inside an outer wall, \
             nor corridors between long walls of one colour",
        )
        .remedy("crop it to the maze, and use a download or a screenshot, not a photo")
    })
}

/// Looks for a maze in a picture that is not our own. A closed rectangle around the drawing may be a frame or
/// the edge of a page, so what is inside it is searched first. `frames` counts those already taken off.
fn search(picture: &Plane<Colour>, frames: usize) -> Option<(FoundMaze, Spots)> {
    let mut ink = InkMap::find(picture)?;
    if frames < 2
        && let Some(found) = ink.unframed(picture).and_then(|page| search(&page, frames + 1))
    {
        return Some(found);
    }
    // What was taken for a frame may have been the maze's outer wall, so the tests are stricter inside one.
    let is_framed = frames > 0;
    if !ink.is_drawing() || is_framed && ink.is_paper_dark {
        return None;
    }
    let shapes = Spots::take_shapes(&mut ink);
    let on_grid = |grid: PictureGrid, ink: &InkMap| {
        let pitch = grid.axes[0].period / if grid.has_lines { 1.0 } else { 2.0 };
        (FoundMaze::Grid(grid), Spots::coloured(picture, ink, pitch.ceil() as usize))
    };
    let plain = PictureGrid::find(&ink).filter(|grid| !is_framed || grid.gaps() <= 2 && ink.cover() < 0.6);
    // A maze with no margin has its walls taken for the paper, so ink and paper may have to be swapped. That
    // is not tried if there is little ink, as thin lines are never the floor.
    let is_thin = ink.cover() < 0.33;
    let may_swap = !is_thin && !is_framed && plain.as_ref().is_none_or(|grid| grid.seems_swapped(&ink));
    let swapped =
        may_swap.then(|| ink.swapped()).and_then(|ink| Some(on_grid(PictureGrid::find(&ink)?, &ink)));
    let (found, spots) = swapped.or_else(|| Some(on_grid(plain?, &ink))).or_else(|| {
        let pixels = (is_thin || !is_framed).then(|| PixelMaze::find(&ink))??;
        let spots = Spots::coloured(picture, &ink, pixels.corridor);
        Some((FoundMaze::Pixels(pixels), spots))
    })?;
    Some((found, shapes.unwrap_or(spots)))
}

fn tile_map(floor: &Plane<bool>) -> Result<FloorMap, Problem> {
    let mut map = FloorMap::open(floor.width, floor.height)?;
    floor.values.chunks(floor.width).enumerate().for_each(|(y, row)| map.row_mut(y).copy_from_slice(row));
    Ok(map)
}

/// Returns the maze, and words for what it was found to be made of, which complete "the picture has ...".
fn from_grid(
    grid: &PictureGrid,
    spots: &Spots,
    from: Option<InputFormat>,
) -> Result<(ParsedMaze, String), Problem> {
    let tiles = |spots: &[Point]| spots.iter().map(|&spot| grid.tile_at(spot)).collect();
    let mut marked =
        MarkedMap { map: tile_map(&grid.floor)?, starts: tiles(&spots.starts), goals: tiles(&spots.goals) };
    for tile in marked.starts.iter().chain(&marked.goals) {
        marked.map.row_mut(tile.y)[tile.x] = true;
    }
    if from != Some(InputFormat::Tiles) {
        marked.wall_up_outside();
    }
    let size = marked.map.size();
    if from == Some(InputFormat::Tiles) || marked.lattice_misfit().is_some() {
        return Ok((marked.into_tiles(Marks::default()), format!("{size} tiles")));
    }
    let mut parsed = marked.into_lattice(Marks::default())?;
    let cells = parsed.size();
    if grid.has_lines {
        parsed.annotations.source_tiles = None;
        return Ok((parsed, format!("{cells} cells with lines for walls")));
    }
    Ok((parsed, format!("{size} tiles, which are {cells} cells and their walls")))
}

/// As [`from_grid`], for a maze in which each pixel is a tile.
fn from_pixels(pixels: &PixelMaze, spots: &Spots) -> Result<(ParsedMaze, String), Problem> {
    let on_floor =
        |spots: &[Point]| spots.iter().take(100).filter_map(|&spot| pixels.floor_near(spot)).collect();
    let mut marks = Marks::default();
    (marks.starts, marks.goals) = (on_floor(&spots.starts), on_floor(&spots.goals));
    let is_marked = |gap: &Point| {
        let mut all = marks.starts.iter().chain(&marks.goals);
        all.any(|mark| mark.x.abs_diff(gap.x).max(mark.y.abs_diff(gap.y)) <= 2 * pixels.corridor)
    };
    let gaps: Vec<_> = pixels
        .gaps
        .iter()
        .filter(|gap| !is_marked(gap))
        .map(|&cell| Gap { cell, place: TileOffset::default() })
        .collect();
    let mut marked = MarkedMap { map: tile_map(&pixels.floor)?, starts: Vec::new(), goals: Vec::new() };
    marked.map.has_pixels = true;
    // `into_tiles` looks for gaps at the edge of the picture, which is not the outer wall. So what it made of
    // them is dropped, and the real gaps are used.
    let mut parsed = marked.into_tiles(Marks::default());
    (parsed.entry, parsed.ambiguity, parsed.notices) = (None, None, Vec::new());
    marks.assign_endpoints_among(&gaps, &mut parsed);
    Ok((parsed, "no square grid, so its pixels are searched, and `x,y` and lengths count pixels".into()))
}

/// Refuses our own picture of a maze with crossings or stairs. Its pixels don't show those passages, so it
/// would be read with a wrong way through, or with none.
fn refuse_hidden_passages(bytes: &[u8]) -> Result<(), Problem> {
    let Some(overpasses) = own::named_grid(bytes).and_then(|kind| kind.definition().overpasses()) else {
        return Ok(());
    };
    let words = overpasses.words();
    Err(Problem::malformed(format!(
        "it is a picture of {}, whose {} are not read",
        words.maze, words.passages
    ))
    .remedy("write the maze as JSON too, and read that"))
}

/// Reads the maze in a picture. `from` may insist on tiles.
pub(super) fn read(bytes: &[u8], from: Option<InputFormat>) -> Result<ParsedMaze, Problem> {
    refuse_hidden_passages(bytes)?;
    let (found, spots) = find(bytes, &decode(bytes)?)?;
    let (mut parsed, made_of) = match &found {
        FoundMaze::Grid(grid) => from_grid(grid, &spots, from)?,
        FoundMaze::Pixels(pixels) => from_pixels(pixels, &spots)?,
    };
    parsed.notices.insert(0, Notice::new(NoticeKind::Assumed, format!("the picture has {made_of}")));
    if let Some(entry) = parsed.entry.filter(|_| spots.is_guess) {
        let message =
            format!("its marks are not green and red, so the one at {entry} is taken for the start");
        parsed.notices.push(Notice::new(NoticeKind::Assumed, message));
    }
    if parsed.entry.is_none() || parsed.exits.is_empty() {
        parsed.ambiguity =
            Some("it shows neither a start and a goal in colour, nor just two gaps in its outer wall".into());
    }
    Ok(ParsedMaze { format: InputFormat::Picture, ..parsed })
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

/// Draws `path` on the picture that `maze` was read from, and returns that as a PNG.
pub(super) fn trace(bytes: &[u8], maze: &AnyMaze, path: Option<&[Side]>) -> Result<Vec<u8>, Problem> {
    let picture = decode(bytes)?;
    let (found, _) = find(bytes, &picture)?;
    let tiles = path.map(|path| tiles_along(maze, path)).unwrap_or_default();
    let (FoundMaze::Grid(PictureGrid { floor, .. }) | FoundMaze::Pixels(PixelMaze { floor, .. })) = &found;
    if !tiles.iter().all(|tile| tile.x < floor.width && tile.y < floor.height) {
        return Err(Problem::conflict("the maze was not read from it"));
    }
    let (line, corridor) = match found {
        FoundMaze::Grid(PictureGrid { axes: [across, down], .. }) => {
            let line = tiles.iter().map(|tile| (across.middle(tile.x), down.middle(tile.y)));
            (line.collect(), (across.period - across.wall).min(down.period - down.wall))
        }
        FoundMaze::Pixels(pixels) => (pixels.centred(&tiles), pixels.corridor as f64 * 0.8),
    };
    paint::with_line(&picture, &line, corridor)
        .map_err(|error| Problem::past_limit(format!("the path can't be drawn on it ({error})")))
}
