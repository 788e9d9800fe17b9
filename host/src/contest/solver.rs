//! The protocol `text`: a program reads a whole maze, and prints a path.

use std::ops::ControlFlow;

use mazehost_core::analyse::Walk;
use mazehost_core::read::{InputFormat, Reader};
use mazehost_core::text::{decode, quoted};
use mazehost_core::{AnyMaze, Format, Point, Result, Style};
use serde_json::json;

use super::process::{Conduct, Ending, Launcher};
use super::run::{Verdict, still_running};
use super::streams::{Input, Referee};
use super::{Entrant, Outcome};

/// An answer may have so many bytes, and more for each cell, up to the most. That is room for a walk that
/// lists each cell twice.
const LEAST_ANSWER: usize = 1 << 20;
const ANSWER_PER_CELL: usize = 32;
const MOST_ANSWER: usize = 1 << 24;
/// No cell takes more bytes than this in a replay.
const REPLAY_PER_CELL: usize = 16;

/// The format in which a program gets `maze`, if the user has `chosen` that or none.
pub(crate) fn handout_format(chosen: Option<Format>, maze: &AnyMaze) -> Format {
    chosen.unwrap_or(if maze.as_square().is_some() { Format::HEX } else { Format::JSON })
}

pub(crate) fn handout_style() -> Style {
    let mut style = Style::default();
    style.handout = true;
    style
}

/// Gathers what a program prints.
struct Answer {
    bytes: Vec<u8>,
    most_bytes: usize,
}

impl Referee for Answer {
    fn hear(&mut self, printed: &[u8], _: &mut Vec<u8>) -> ControlFlow<()> {
        if self.bytes.len() + printed.len() > self.most_bytes {
            self.bytes.clear();
            return ControlFlow::Break(());
        }
        self.bytes.extend_from_slice(printed);
        ControlFlow::Continue(())
    }
}

pub(super) fn run(
    entrant: &Entrant,
    maze: &AnyMaze,
    format: Option<Format>,
    replay_room: Option<usize>,
    launcher: Launcher,
) -> Result<(Conduct, Verdict)> {
    let format = handout_format(format, maze);
    let mut handout = Vec::new();
    maze.write_styled(format, &handout_style(), &mut handout)?;
    let as_tiles = (format == Format::BLOCKS && !maze.is_tile_map()).then(|| read_as_tiles(&handout));
    let most_bytes = MOST_ANSWER.min(LEAST_ANSWER + ANSWER_PER_CELL * maze.tiling().cell_count());
    let (conduct, answer) =
        launcher.run(entrant, Input::Whole(handout), Answer { bytes: Vec::new(), most_bytes })?;

    // A student may well print the path in colour.
    let answer = anstream::adapter::strip_str(&decode(&answer.bytes)).to_string();
    let mut walk = maze.follow(&answer);
    if let Some(tiles) = as_tiles.flatten() {
        walk = better_reading(walk, tiles.follow(&answer));
    }
    let (outcome, fault) = match (conduct.crash(entrant), &conduct.ending, &walk.score.fault) {
        (Some(crash), ..) => (Outcome::Crashed, Some(crash)),
        (_, Ending::TimedOut, _) => (Outcome::TimedOut, Some(still_running(launcher.timeout))),
        (_, Ending::CutOff, _) => (Outcome::Wrong, Some(format!("it printed more than {most_bytes} bytes"))),
        (_, _, None) => (Outcome::Solved, None),
        _ if answer.trim().is_empty() => (Outcome::Unsolved, Some("it printed no path".into())),
        (_, _, Some(fault)) if !walk.score.found => {
            (Outcome::Wrong, Some(explain_stray_words(&answer, fault)))
        }
        (_, _, Some(fault)) => (Outcome::Wrong, Some(fault.clone())),
    };
    let length = Some(walk.cells.len() - 1);
    let replay = replay_room.map(|room| replay(&walk, room));
    Ok((conduct, Verdict { outcome, length, fault, mouse: None, replay }))
}

/// The fault of an answer in which no path was found. Most often one is there, among other moves or cells.
fn explain_stray_words(answer: &str, fault: &str) -> String {
    let mut lines = answer.trim().lines();
    let first = lines.next().unwrap_or_default();
    if super::mouse::is_command(first) {
        return format!("it printed {}, as a mouse does; pass `--protocol mms`", quoted(first));
    }
    let first = quoted(first);
    let printed = match lines.next_back() {
        Some(last) => format!("lines from {first} to {}", quoted(last)),
        None => format!("{first}: {fault}"),
    };
    format!("it printed {printed}; a solver prints the path alone, or last and after `Answer:`")
}

fn read_as_tiles(blocks: &[u8]) -> Option<AnyMaze> {
    let mut reader = Reader::default();
    reader.format = Some(InputFormat::Tiles);
    reader.parse(blocks, "").ok()?.into_maze().ok()
}

/// In `blocks`, a wall is as wide as a cell, so a program may well count a move for each character. Its answer
/// is therefore read both ways, and the reading that gets further stands. The result is in cells.
fn better_reading(in_cells: Walk, mut in_tiles: Walk) -> Walk {
    let progress = |walk: &Walk| (walk.score.solved, walk.cells.len());
    if progress(&in_cells) >= progress(&in_tiles) {
        return in_cells;
    }
    let entry = in_cells.cells[0];
    let entry_tile = in_tiles.cells[0];
    let cell_at = |tile: &Point| {
        let is_cell = tile.x % 2 == entry_tile.x % 2 && tile.y % 2 == entry_tile.y % 2;
        let x = (entry.x + tile.x / 2).checked_sub(entry_tile.x / 2)?;
        let y = (entry.y + tile.y / 2).checked_sub(entry_tile.y / 2)?;
        is_cell.then_some(Point { x, y })
    };
    let last_tile = in_tiles.cells[in_tiles.cells.len() - 1];
    in_tiles.cells = in_tiles.cells.iter().filter_map(cell_at).collect();
    in_tiles.cells.dedup();
    let last_cell = in_tiles.cells[in_tiles.cells.len() - 1];
    let onward = |aim: i64, tile: usize, cell: usize| cell as i64 + aim.saturating_sub(tile as i64).signum();
    in_tiles.refused = in_tiles
        .refused
        .map(|(x, y)| (onward(x, last_tile.x, last_cell.x), onward(y, last_tile.y, last_cell.y)));
    in_tiles.score.fault = in_tiles.score.fault.map(|fault| format!("counted in characters, {fault}"));
    in_tiles
}

fn replay(walk: &Walk, room: usize) -> Vec<u8> {
    let cells = &walk.cells[..walk.cells.len().min(room / REPLAY_PER_CELL)];
    let is_cut_short = cells.len() < walk.cells.len();
    let refused = walk.refused.filter(|_| !is_cut_short);
    json!({ "cells": cells, "refused": refused, "isCutShort": is_cut_short }).to_string().into()
}
