//! A maze and its timeline, packed for the page. `core/page/data.js` is the other side.

use serde_json::{Value, json};

use super::grid::CellNumbers;
use super::{beats, deflated};
use crate::draw::{Phase, Style, Timeline};
use crate::formats::OutputFormat;
use crate::key;
use crate::maze::{AnyMaze, Point};
use crate::write::losses::losses;

/// What the page says of a maze, even of one that is too large to animate.
pub(super) fn facts(maze: &AnyMaze) -> Value {
    json!({
        "kind": maze.tiling().kind().name(),
        "size": maze.tiling().describe_size(),
        "seed": maze.seed().map(|seed| seed.to_string()).unwrap_or_default(),
        "command": maze.command().unwrap_or_default(),
        "solid": name_of_solid_cells(maze),
        "deadEnds": maze.cell_counts().dead_ends,
        "length": maze.solution().map(<[_]>::len),
    })
}

/// What the page calls the solid cells of `maze`.
fn name_of_solid_cells(maze: &AnyMaze) -> &'static str {
    if maze.is_tile_map() {
        return "Wall";
    }
    // The rock between rooms is solid too, and can't be told from a mask.
    if maze.may_have_rooms() {
        return "Solid";
    }
    let mask = maze.annotations.origin.as_ref().and_then(|(origin, _)| origin.keys.get(key::MASK));
    match mask.and_then(Value::as_str) {
        None => "Solid",
        Some("42") => "The 42",
        Some(_) => "Mask",
    }
}

/// Packs a maze with its timeline. `grid` is the index of its grid among those of the page.
pub(super) fn maze(maze: &AnyMaze, grid: usize, style: &Style) -> Value {
    let timeline = Timeline::new(maze, style.solver);
    let numbers = CellNumbers::of(maze.tiling());
    let mut all_beats = Vec::new();
    let phase_ends = Phase::ALL.map(|phase| {
        beats::extend(&mut all_beats, maze, &timeline.steps[timeline.span(phase)]);
        all_beats.len()
    });
    // The count of steps includes those that were too many to keep in the log.
    let unkept =
        maze.history().map(|history| history.steps_taken.saturating_sub(history.carving.len() as u64));
    let mut packed = json!({
        "grid": grid,
        "entry": numbers.get(maze.entry),
        "exits": maze.exits.iter().map(|&exit| numbers.get(exit)).collect::<Vec<_>>(),
        "gaps": maze.gaps.iter().map(|&(cell, side)| [numbers.get(cell), side as usize]).collect::<Vec<_>>(),
        "solver": style.solver.name(),
        "found": timeline.path.as_ref().map(Vec::len),
        "steps": unkept.map(|unkept| phase_ends[0] as u64 + unkept),
        "ends": phase_ends,
        "beats": deflated(&beats::pack(&all_beats, maze, &numbers)),
    });
    for (key, fact) in facts(maze).as_object().into_iter().flatten() {
        packed[key] = fact.clone();
    }
    let doors = style.doors_of(maze);
    if maze.has_outline() || !doors.is_empty() {
        let outside: Vec<_> = maze.tiling().cells().map(|cell| u8::from(maze.is_outside(cell))).collect();
        packed["outside"] = deflated(&outside).into();
        packed["doors"] =
            doors.iter().map(|&(cell, side)| json!([numbers.get(cell), side.number()])).collect();
    }
    // Hex loses the settings too, but the page shows the command that has them.
    let lost = losses(OutputFormat::Hex, maze);
    let squares = maze.as_square();
    if let Some(squares) = squares {
        // The page both offers this as a file and reads the passages from it.
        packed["hex"] = deflated(squares.to_hex().as_bytes()).into();
        packed["lostInHex"] = json!(lost);
    } else {
        let passages: Vec<_> = maze.tiling().cells().map(|cell| maze.cells.at(cell).bits()).collect();
        packed["passages"] = deflated(&passages).into();
        packed["links"] = json!(far_links(maze, &numbers));
    }
    if squares.is_none() || !lost.is_empty() {
        let mut json = Vec::new();
        crate::write::json::append(maze, None, &mut json).expect("memory takes whatever is written");
        packed["json"] = deflated(&json).into();
    }
    packed
}

/// Each link between cells that don't touch, once: a cell, its side and the cell beyond.
fn far_links(maze: &AnyMaze, numbers: &CellNumbers) -> Vec<[usize; 3]> {
    let tiling = maze.tiling();
    let mut links = Vec::new();
    for cell in tiling.cells() {
        for (side, beyond) in maze.cells.neighbours(cell.index(maze.size())) {
            let beyond = Point::at(maze.size(), beyond);
            let is_onward = numbers.between(cell, beyond) > 0;
            if is_onward && !tiling.around(cell).any(|touching| touching == (side, Some(beyond))) {
                links.push([numbers.get(cell), side.number().into(), numbers.get(beyond)]);
            }
        }
    }
    links
}
