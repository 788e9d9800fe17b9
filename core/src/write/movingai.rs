//! A `MovingAI` map, with a tile for each cell, wall and post, and its scenario.

use std::collections::{HashMap, VecDeque};
use std::f64::consts::SQRT_2;
use std::io::{self, Write};

use super::game_level::GameLevel;
use super::subject::{Companion, Subject};
use crate::maze::{Exits, Size};

/// The column and the row of a tile.
type Place = (usize, usize);

pub(super) fn write(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let tiles = GameLevel::new(subject.squares()?, subject.style);
    let (width, height) = tiles.extent();
    writeln!(out, "type octile\nheight {height}\nwidth {width}\nmap")?;
    for y in 0..height {
        let mut row: Vec<_> = tiles.row(y).map(|tile| if tile.is_blocked() { b'@' } else { b'.' }).collect();
        row.push(b'\n');
        out.write_all(&row)?;
    }
    Ok(())
}

/// The scenario names its map in a line that is split at white space, so the name may have none. A name that
/// is not UTF-8 arrives with replacement characters, and would name no file.
pub(super) const SCENARIO: Companion = Companion {
    name: |name| format!("{name}.scen"),
    forbids: |c| c.is_whitespace() || c.is_control() || c == char::REPLACEMENT_CHARACTER,
    write: write_scenario,
};

/// Writes a search problem for each exit that can be reached.
fn write_scenario(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let maze = subject.squares()?;
    let name = subject.name;
    let tiles = GameLevel::new(maze, subject.style);
    let (width, height) = tiles.extent();
    writeln!(out, "version 1")?;
    let Some((start_x, start_y)) = maze.marked_entry().map(|entry| tiles.centre(entry)) else {
        return Ok(());
    };
    let goals: Vec<_> = maze.marked_exits().iter().map(|&exit| tiles.centre(exit)).collect();
    let lengths = octile_lengths(&tiles, (start_x, start_y), &goals);
    for (x, y) in goals {
        if let Some(length) = lengths.get(&(x, y)) {
            let bucket = (length / 4.0).floor();
            writeln!(
                out,
                "{bucket}\t{name}\t{width}\t{height}\t{start_x}\t{start_y}\t{x}\t{y}\t{length:.8}"
            )?;
        }
    }
    Ok(())
}

/// What the search knows of a tile.
#[derive(Clone, Copy, PartialEq)]
enum Found {
    Blocked,
    Nothing,
    /// A diagonal move to it is waiting. A straight one that is found later may still be shorter.
    Diagonal,
    Straight,
    Settled,
}

/// The length of the shortest way from `start` to each of the `goals` that has one, where a diagonal costs √2 and
/// cuts no corner.
///
/// This is Dijkstra's search. Moves of one cost are found in the order of their lengths, so two plain queues do
/// the job of a heap, and no length need be kept for a tile.
fn octile_lengths(tiles: &GameLevel, start: Place, goals: &[Place]) -> HashMap<Place, f64> {
    let (width, height) = tiles.extent();
    let size = Size { width, height };
    let mut found = vec![Found::Blocked; size.buffer_len()];
    for y in 0..height {
        for (found, tile) in found[size.row(y)].iter_mut().zip(tiles.row(y)) {
            *found = if tile.is_blocked() { Found::Blocked } else { Found::Nothing };
        }
    }
    let goals = Exits::of_indexes(goals.iter().map(|&(x, y)| size.index(x, y)));
    let mut lengths = HashMap::new();
    let mut straight = VecDeque::from([(0.0, size.index(start.0, start.1))]);
    let mut diagonal = VecDeque::new();
    let [north, east, south, west] = size.offsets();
    while let Some((length, index)) = pop_shorter(&mut straight, &mut diagonal) {
        if std::mem::replace(&mut found[index], Found::Settled) == Found::Settled {
            continue;
        }
        if goals.contains(index) {
            lengths.insert(size.position(index), length);
        }
        for (ahead, aside) in [(north, east), (east, south), (south, west), (west, north)] {
            let [next, beside, corner] =
                [ahead, aside, ahead + aside].map(|offset| index.wrapping_add_signed(offset));
            if found[next] == Found::Blocked {
                continue;
            }
            if matches!(found[next], Found::Nothing | Found::Diagonal) {
                found[next] = Found::Straight;
                straight.push_back((length + 1.0, next));
            }
            if found[corner] == Found::Nothing && found[beside] != Found::Blocked {
                found[corner] = Found::Diagonal;
                diagonal.push_back((length + SQRT_2, corner));
            }
        }
    }
    lengths
}

/// Takes the move with the least length from the front of either queue.
fn pop_shorter(one: &mut VecDeque<(f64, usize)>, other: &mut VecDeque<(f64, usize)>) -> Option<(f64, usize)> {
    let length = |queue: &VecDeque<(f64, usize)>| queue.front().map_or(f64::INFINITY, |&(length, _)| length);
    if length(one) <= length(other) { one.pop_front() } else { other.pop_front() }
}
