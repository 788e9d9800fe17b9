//! Drawings in plain text.

use std::collections::HashMap;
use std::io::{self, Write};

use super::game_level::GameLevel;
use super::subject::Subject;
use crate::draw::{Pen, Style, Tile};

pub(super) fn ascii(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    lines(&Pen::ASCII, subject, out)
}

pub(super) fn unicode(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    lines(&Pen::UNICODE, subject, out)
}

/// The simulator mms counts every character but a space as a wall, so no solution is drawn.
pub(super) fn micromouse(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    lines(&Pen::MICROMOUSE, Subject { style: &Style::default(), ..subject }, out)
}

fn lines(pen: &Pen, Subject { maze, style, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    pen.draw(&style.tiles(maze).into_lattice(), &HashMap::new(), |_, text| out.write_all(text.as_bytes()))
}

pub(super) fn blocks(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let level = GameLevel::new(subject.squares()?, subject.style);
    let glyph = |tile| match tile {
        Tile::Wall | Tile::Solid => '█',
        Tile::Path => '.',
        Tile::Entry => 'S',
        Tile::Exit => 'E',
        _ => ' ',
    };
    let (_, height) = level.extent();
    for y in 0..height {
        let row: String = level.row(y).map(glyph).collect();
        writeln!(out, "{row}")?;
    }
    Ok(())
}
