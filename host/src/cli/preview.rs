//! Draws a maze on stdout when that is a terminal.

use std::collections::HashMap;
use std::io::{self, Write};

use clap::builder::styling::{Ansi256Color, AnsiColor, Color, RgbColor, Style};
use mazehost_core::draw::{Pen, Rgb, Theme, Tile, Tiles};
use mazehost_core::{AnyMaze, Point, Result, Side};
use terminal_size::{Height, Width, terminal_size_of};

use super::console::{self, Console};
use crate::colours::{Colours, to_256};
use crate::viewer::still;

fn colour_of(Rgb([r, g, b]): Rgb, colours: Colours) -> Color {
    if colours == Colours::True {
        RgbColor(r, g, b).into()
    } else {
        Ansi256Color(to_256(Rgb([r, g, b]))).into()
    }
}

/// Draws `maze` and `path` if stdout is a terminal, or says that they don't fit.
pub(super) fn show(
    maze: &AnyMaze,
    path: &[Side],
    labels: &HashMap<Point, &str>,
    style: &mazehost_core::Style,
    console: Console,
) -> Result<()> {
    let Some(stdout) = console::terminal() else { return Ok(()) };
    let theme = &style.theme;
    let tiles = || Tiles::new(maze, path).with_doors(maze, style);
    let (columns, lines) = terminal_size_of(&stdout)
        .map_or((80, 24), |(Width(columns), Height(lines))| (columns.into(), lines.into()));
    let too_large = || {
        console.note(format!(
            "the maze doesn't fit this {columns}x{lines} terminal; `mazehost view` can pan and zoom"
        ));
    };
    let colours = Colours::detect();
    let size = maze.size();
    if !maze.tiling().is_square() || maze.is_tile_map() {
        // Braille is the smallest that it is drawn in.
        let fits = |(width, height)| width <= 2 * columns && height <= 8 * lines;
        let Some(tiles) = (maze.tiling().cell_count() <= 16 * columns * lines)
            .then(tiles)
            .filter(|tiles| fits(tiles.extent()))
        else {
            too_large();
            return Ok(());
        };
        let window = (columns, lines.max(tiles.height().div_ceil(4)));
        return console::with_stdout(|out| still::print(out, &tiles, (*theme, colours), window));
    }
    let large = Pen::UNICODE.extent(size);
    let small = (2 * size.width + 1, size.height + 1);
    let has_small = colours != Colours::None && labels.is_empty();
    let fits = |(width, height): (usize, usize), room| width <= columns && height <= room;
    // A drawing a little taller than the window can be scrolled; a wider one would be garbled.
    if fits(large, lines) || fits(large, 2 * lines) && !(has_small && fits(small, lines)) {
        console::with_stdout(|out| draw_lines(out, &tiles(), labels, colours))
    } else if has_small && fits(small, 2 * lines) {
        console::with_stdout(|out| draw_half_blocks(out, &tiles(), theme, colours))
    } else {
        too_large();
        Ok(())
    }
}

/// Uses the terminal's own colours, which suit its background.
fn draw_lines(
    out: &mut impl Write,
    tiles: &Tiles,
    labels: &HashMap<Point, &str>,
    colours: Colours,
) -> io::Result<()> {
    Pen::UNICODE.draw(tiles, labels, |tile, text| {
        let style = match tile {
            _ if colours == Colours::None => Style::new(),
            Tile::Solid => AnsiColor::Blue.on_default(),
            Tile::Path => AnsiColor::Yellow.on_default(),
            Tile::Entry => AnsiColor::Green.on_default().bold(),
            Tile::Exit => AnsiColor::Red.on_default().bold(),
            _ => Style::new(),
        };
        write!(out, "{style}{text}{style:#}")
    })
}

fn draw_half_blocks(out: &mut impl Write, tiles: &Tiles, theme: &Theme, colours: Colours) -> io::Result<()> {
    for y in (0..tiles.height()).step_by(2) {
        for x in 0..tiles.width() {
            let colour = |y| (y < tiles.height()).then(|| colour_of(tiles.at(x, y).colour(theme), colours));
            let style = Style::new().fg_color(colour(y)).bg_color(colour(y + 1));
            write!(out, "{style}▀{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
