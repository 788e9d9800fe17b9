//! A `MovingAI` map, with a tile for each cell, wall and post, and its scenario.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, Write};

use super::game_level::GameLevel;
use super::subject::{Companion, Subject};

pub(super) fn write(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let tiles = GameLevel::new(subject.squares()?, subject.style);
    let (width, height) = tiles.extent();
    writeln!(out, "type octile\nheight {height}\nwidth {width}\nmap")?;
    for y in 0..height {
        let row: String = tiles.row(y).map(|tile| if tile.is_blocked() { '@' } else { '.' }).collect();
        writeln!(out, "{row}")?;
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
    let (start_x, start_y) = tiles.centre(maze.entry());
    let lengths = octile_lengths(&tiles, (start_x, start_y));
    writeln!(out, "version 1")?;
    for (x, y) in maze.exits().iter().map(|&exit| tiles.centre(exit)) {
        let length = lengths[y * width + x];
        if length.is_finite() {
            let bucket = (length / 4.0).floor();
            writeln!(
                out,
                "{bucket}\t{name}\t{width}\t{height}\t{start_x}\t{start_y}\t{x}\t{y}\t{length:.8}"
            )?;
        }
    }
    Ok(())
}

/// The length of the shortest way from `start` to each tile, where a diagonal costs √2 and cuts no corner.
fn octile_lengths(tiles: &GameLevel, start: (usize, usize)) -> Vec<f64> {
    let (width, height) = tiles.extent();
    let is_free = |x: usize, y: usize| x < width && y < height && !tiles.at(x, y).is_blocked();
    let mut lengths = vec![f64::INFINITY; width * height];
    let (start_x, start_y) = start;
    lengths[start_y * width + start_x] = 0.0;
    // A float has no total order, so the queue holds its bits, which sort as it does if it isn't negative.
    let mut queue = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((bits, (x, y)))) = queue.pop() {
        for (dx, dy) in [(0, -1), (1, 0), (0, 1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let to_x = x.wrapping_add_signed(dx);
            let to_y = y.wrapping_add_signed(dy);
            let length = f64::from_bits(bits) + if dx * dy == 0 { 1.0 } else { std::f64::consts::SQRT_2 };
            if is_free(to_x, to_y)
                && is_free(to_x, y)
                && is_free(x, to_y)
                && length < lengths[to_y * width + to_x]
            {
                lengths[to_y * width + to_x] = length;
                queue.push(Reverse((length.to_bits(), (to_x, to_y))));
            }
        }
    }
    lengths
}
