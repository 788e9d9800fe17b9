//! Makes a maze of a reading, with notices of what it was found to be and what was guessed.

use super::corridors::GAP_REACH;
use super::doubt::{DARK, LIGHT};
use super::grid::Grid;
use super::reading::{Guess, Layout, Reading};
use crate::formats::InputFormat;
use crate::key;
use crate::maze::{ParsedMaze, PixelGaps};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};
use crate::read::marks::{Gap, Marks, TileOffset};

/// `from` may insist on tiles.
pub(super) fn from_reading(reading: &Reading, from: Option<InputFormat>) -> Result<ParsedMaze, Problem> {
    let (mut parsed, made_of) = match reading.layout {
        Layout::Grid(grid) => from_grid(reading, grid, from)?,
        Layout::Pixels { corridor } => from_pixels(reading, corridor)?,
    };
    parsed.notices.insert(0, Notice::new(NoticeKind::Assumed, format!("the picture has {made_of}")));
    let guesses: Vec<_> = reading.guesses.iter().filter_map(|&guess| notice_of(guess, &parsed)).collect();
    parsed.notices.extend(guesses);
    if parsed.entry.is_none() || parsed.exits.is_empty() {
        let why = "it shows no start and goal: neither two marks, nor two gaps in its outer wall, \
                   nor one gap and a room in the middle";
        parsed.ambiguity = Some(why.into());
    }
    Ok(ParsedMaze { format: InputFormat::Picture, ..parsed })
}

fn notice_of(guess: Guess, parsed: &ParsedMaze) -> Option<Notice> {
    Some(match guess {
        Guess::Start => {
            let message =
                format!("nothing says which end is the start, so it is taken to be {}", parsed.entry?);
            Notice::new(NoticeKind::Assumed, message)
        }
        Guess::MiddleRoom => {
            let message =
                format!("the room in its middle, at {}, is taken for the goal", parsed.exits.first()?);
            Notice::new(NoticeKind::Assumed, message)
        }
        Guess::WallColour { is_dark } => {
            let [taken, other] = if is_dark { [DARK, LIGHT] } else { [LIGHT, DARK] };
            let message = format!("either of its colours could be the wall, and the {taken} one is taken");
            Notice::guess(message, Remedy::set(key::WALL, other))
        }
    })
}

/// Returns the maze, and words for what it was found to be made of, which complete "the picture has ...".
fn from_grid(
    reading: &Reading,
    grid: Grid,
    from: Option<InputFormat>,
) -> Result<(ParsedMaze, String), Problem> {
    let mut marked = reading.marked_map()?;
    let size = marked.map.size();
    if from != Some(InputFormat::Tiles) {
        marked.wall_up_outside();
    }
    if grid.has_lines {
        // Lines have posts only where they meet, and a lattice may not lack just any.
        for y in (0..size.height).step_by(2) {
            marked.map.row_mut(y).iter_mut().step_by(2).for_each(|post| *post = false);
        }
    }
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
fn from_pixels(reading: &Reading, corridor: usize) -> Result<(ParsedMaze, String), Problem> {
    let mut marked = reading.marked_map()?;
    let mut marks = Marks::default();
    marks.starts = std::mem::take(&mut marked.starts);
    marks.goals = std::mem::take(&mut marked.goals);
    let middles = reading.gaps.clone().unwrap_or_default();
    marked.map.pixel_gaps = Some(PixelGaps { middles, corridor, reach: GAP_REACH * corridor });
    // `into_tiles` looks for gaps at the edge of the picture, which is not the outer wall. So what it made of
    // them is dropped, and the real gaps are used.
    let mut parsed = marked.into_tiles(Marks::default());
    parsed.entry = None;
    parsed.ambiguity = None;
    parsed.notices.clear();
    let gap = |cell| Gap { cell, place: TileOffset::default() };
    let gaps: Vec<_> = reading.unmarked_gaps().into_iter().map(gap).collect();
    marks.assign_endpoints_among(&gaps, &mut parsed);
    Ok((parsed, "no square grid, so its pixels are searched, and `x,y` and lengths count pixels".into()))
}
