//! A maze and its timeline, packed for the page. `core/page/data.js` is the other side.

use serde_json::{Value, json};

use super::beats::{Aside, Playlist};
use super::grid::CellNumbers;
use super::{beat_bytes, deflated, items};
use crate::draw::{Phase, Style, Timeline};
use crate::formats::OutputFormat;
use crate::key;
use crate::maze::{Answers, AnyMaze, Side};
use crate::write::losses::losses;

/// What the page says of a maze, even of one that is too large to animate.
pub(super) fn facts(maze: &AnyMaze) -> Value {
    json!({
        "kind": maze.tiling().kind().name(),
        "size": maze.tiling().describe_size(),
        "seed": maze.seed().map(|seed| seed.to_string()).unwrap_or_default(),
        "command": maze.command().unwrap_or_default(),
        "deadEnds": maze.cell_counts().dead_ends,
        "length": maze.solution().map(<[_]>::len),
        "lostInHex": lost_in_hex(maze),
    })
}

/// Hex loses the settings too, but the page shows the command that has them.
fn lost_in_hex(maze: &AnyMaze) -> Vec<&'static str> {
    let mut lost = losses(OutputFormat::Hex, maze);
    if !maze.items().is_empty() {
        lost.push("items");
    }
    lost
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
        Some("42" | "yes") => "The 42",
        Some(_) => "Mask",
    }
}

/// Packs what it takes to draw a finished maze. `grid` is the index of its grid among those of the page.
pub(super) fn plan(maze: &AnyMaze, grid: usize, style: &Style) -> Value {
    let numbers = CellNumbers::of(maze.tiling());
    let mut packed = layout(maze, grid, style, &numbers);
    extend(&mut packed, passages(maze, &numbers));
    packed
}

/// All of a [`plan`] but its passages, which a page that has the maze's hex reads from that.
fn layout(maze: &AnyMaze, grid: usize, style: &Style, numbers: &CellNumbers) -> Value {
    let mut packed = json!({
        "grid": grid,
        "solid": name_of_solid_cells(maze),
        "isTileMap": maze.is_tile_map(),
        "loneFloor": maze.lone_floor().map(|tile| numbers.get(tile)).collect::<Vec<_>>(),
        "entry": numbers.get(maze.entry),
        "exits": maze.exits.iter().map(|&exit| numbers.get(exit)).collect::<Vec<_>>(),
        "gaps": maze.gaps.iter().map(|&(cell, side)| [numbers.get(cell), side as usize]).collect::<Vec<_>>(),
    });
    let doors = style.doors_of(maze);
    if maze.has_outline() || !doors.is_empty() {
        let outside: Vec<_> = maze.tiling().cells().map(|cell| u8::from(maze.is_outside(cell))).collect();
        packed["outside"] = deflated(&outside).into();
        packed["doors"] =
            doors.iter().map(|&(cell, side)| json!([numbers.get(cell), side.number()])).collect();
    }
    if !maze.items().is_empty() {
        packed["items"] = deflated(&items::pack(maze, numbers)).into();
    }
    packed
}

fn passages(maze: &AnyMaze, numbers: &CellNumbers) -> Value {
    let open_sides: Vec<_> = maze.tiling().cells().map(|cell| maze.cells.at(cell).bits()).collect();
    json!({ "passages": deflated(&open_sides), "links": far_links(maze, numbers) })
}

/// Moves the keys of one object into another.
fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

/// Packs a maze as [`plan`] does, with its facts, its timeline and its files.
pub(super) fn maze(maze: &AnyMaze, grid: usize, style: &Style) -> Value {
    let timeline = Timeline::new(maze, style.solver);
    let numbers = CellNumbers::of(maze.tiling());
    let history = maze.history();
    let mut playlist = Playlist::default();
    let phase_ends = Phase::ALL.map(|phase| {
        let narrated = history.filter(|_| phase == Phase::Carving);
        let captions = narrated.map_or(&[][..], |history| &history.narration.captions);
        playlist.extend(maze, &timeline.steps[timeline.span(phase)], captions);
        playlist.beats.len()
    });
    // The count of steps includes those that were too many to keep in the log.
    let steps =
        history.map(|history| if history.lacks_hints { history.steps_taken } else { phase_ends[0] as u64 });
    let mut packed = json!({
        "solver": style.solver.name(),
        "found": timeline.path.as_ref().map(Vec::len),
        "steps": steps,
        "lacksHints": history.is_some_and(|history| history.lacks_hints),
        "isCutShort": history.is_some_and(|history| history.is_cut_short),
        "groupsName": history.and_then(|history| history.narration.groups_name.as_deref()),
        "ends": phase_ends,
        "beats": deflated(&beat_bytes::pack(&playlist.beats, maze, &numbers)),
        "asides": deflated(&asides(&playlist, &numbers)),
    });
    extend(&mut packed, facts(maze));
    extend(&mut packed, layout(maze, grid, style, &numbers));
    let squares = maze.as_square();
    if let Some(squares) = squares {
        // The page both offers this as a file and reads the passages from it.
        packed["hex"] = deflated(squares.to_hex().as_bytes()).into();
    } else {
        extend(&mut packed, passages(maze, &numbers));
    }
    if squares.is_none() || maze.is_tile_map() || !lost_in_hex(maze).is_empty() {
        let mut json = Vec::new();
        crate::write::json::append(maze, None, Answers::Given, &mut json)
            .expect("memory takes whatever is written");
        packed["json"] = deflated(&json).into();
    }
    packed
}

/// A list in JSON. Each item has the beats since the item before, the kind of change, and what that applies to.
fn asides(playlist: &Playlist, numbers: &CellNumbers) -> Vec<u8> {
    let mut before = 0;
    let items = playlist.asides.iter().map(|&(position, aside)| {
        let wait = position - std::mem::replace(&mut before, position);
        match aside {
            Aside::Reach(cell) => format!(r#"[{wait},"reach",{}]"#, numbers.get(cell)),
            Aside::Group(cell, group) => format!(r#"[{wait},"group",{},{group}]"#, numbers.get(cell)),
            Aside::Fill(cell) => format!(r#"[{wait},"fill",{}]"#, numbers.get(cell)),
            Aside::Caption(act, text) => json!([wait, "caption", act as u8, text]).to_string(),
        }
    });
    format!("[{}]", items.collect::<Vec<_>>().join(",")).into()
}

/// Each link between cells that don't touch, once: a cell, its side and the cell beyond.
fn far_links(maze: &AnyMaze, numbers: &CellNumbers) -> Vec<[usize; 3]> {
    let tiling = maze.tiling();
    let mut links = Vec::new();
    for cell in tiling.cells() {
        for side in (0..tiling.slot_count()).map(Side::new) {
            let Some(beyond) = maze.neighbour(cell, side) else { continue };
            let is_onward = numbers.between(cell, beyond) > 0;
            if is_onward && !tiling.around(cell).any(|touching| touching == (side, Some(beyond))) {
                links.push([numbers.get(cell), side.number().into(), numbers.get(beyond)]);
            }
        }
    }
    links
}

#[cfg(all(test, feature = "bundled"))]
mod tests {
    use super::*;
    use crate::maze::Maze;

    #[test]
    fn no_link_leads_from_the_end_of_a_row_to_the_next_row() {
        let maze = Maze::builder().size(4, 3).seed(1).build().unwrap();
        assert_eq!(far_links(&maze, &CellNumbers::of(maze.tiling())), [[0; 3]; 0]);
    }
}
