//! Draws a maze on stdout when that is a terminal.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};

use clap::builder::styling::{Ansi256Color, AnsiColor, Color, RgbColor, Style};
use mazehost_core::draw::{Emblem, Figure, Pen, Rgb, Theme, Tile, Tiles};
use mazehost_core::{AnyMaze, Point, Result, Side};

use super::console::{self, Console};
use crate::colours::{ColourSupport, nearest_of_256};
use crate::viewer::signs::{Sign, Signs, width};
use crate::viewer::still;

fn colour_of(rgb @ Rgb([red, green, blue]): Rgb, colours: ColourSupport) -> Color {
    if colours == ColourSupport::True {
        RgbColor(red, green, blue).into()
    } else {
        Ansi256Color(nearest_of_256(rgb)).into()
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
    let tiles = || Tiles::new(maze, path).with_doors(maze, style).with_items(maze);
    let (columns, lines) = console::size_of_terminal(&stdout);
    let too_large = || {
        console.note(format!(
            "the maze doesn't fit this {columns}x{lines} terminal; `mazehost view` can pan and zoom"
        ));
        Ok(())
    };
    let colours = ColourSupport::detect();
    let size = maze.size();
    if !maze.tiling().is_square() || maze.is_tile_map() {
        // The smallest way to draw it is braille, with 2x4 tiles a character, on two screens of lines.
        let most_across = 2 * columns;
        let most_down = 8 * lines;
        // A cell takes at least one tile, so this spares laying out the tiles of a huge maze.
        if maze.tiling().cell_count() > most_across * most_down {
            return too_large();
        }
        let tiles = tiles();
        let (across, down) = tiles.extent();
        if across > most_across || down > most_down {
            return too_large();
        }
        let window = (columns, lines.max(tiles.height().div_ceil(4)));
        return console::with_stdout(|out| {
            still::print(out, &tiles, &Signs::new(maze, &tiles), *theme, colours, window)
        });
    }

    // A maze of squares is drawn with lines, or else with half blocks, which are smaller. A drawing of up
    // to two screens can be scrolled, though one screen is better. One that is too wide would be garbled.
    let fits =
        |(width, height): (usize, usize), screens: usize| width <= columns && height <= screens * lines;
    let lines_fit = |screens| fits(Pen::UNICODE.extent(size), screens);
    let may_use_blocks = colours != ColourSupport::None && labels.is_empty();
    let blocks_fit = |screens| may_use_blocks && fits((2 * size.width + 1, size.height + 1), screens);
    // Only lines have room for the texts of items.
    let has_signs = Emblem::any_in(maze);
    if lines_fit(1) || (lines_fit(2) && (has_signs || !blocks_fit(1))) {
        let tiles = tiles();
        console::with_stdout(|out| draw_lines(out, &tiles, labels, &Signs::new(maze, &tiles), colours))
    } else if blocks_fit(2) && has_signs {
        let tiles = tiles();
        let window = (tiles.width(), size.height + 1);
        console::with_stdout(|out| {
            still::print(out, &tiles, &Signs::new(maze, &tiles), *theme, colours, window)
        })
    } else if blocks_fit(2) {
        console::with_stdout(|out| draw_half_blocks(out, &tiles(), theme, colours))
    } else {
        too_large()
    }
}

/// Draws the walls as lines, in the terminal's own colours, which suit its background.
fn draw_lines(
    out: &mut impl Write,
    tiles: &Tiles,
    labels: &HashMap<Point, &str>,
    signs: &Signs,
    colours: ColourSupport,
) -> io::Result<()> {
    // The pen hands over a piece for each tile of a row, and then the end of its line.
    let mut places = (0..tiles.height()).flat_map(|y| (0..=tiles.width()).map(move |x| (x, y)));
    Pen::UNICODE.draw(tiles, labels, |tile, text| {
        let (x, y) = places.next().unwrap_or_default();
        let sign = signs.at(x, y);
        let tile = if sign.is_some() { tiles.at(x, y) } else { tile };
        let text = sign.map_or(Cow::Borrowed(text), |sign| cell_with(sign, tile, text).into());
        let style = match (tile, sign) {
            _ if colours == ColourSupport::None => Style::new(),
            (Tile::Entry, _) => AnsiColor::Green.on_default().bold(),
            (Tile::Exit, _) => AnsiColor::Red.on_default().bold(),
            (_, Some(sign)) => style_of(sign, tile),
            (Tile::Solid, _) => AnsiColor::Blue.on_default(),
            (Tile::Path, _) => AnsiColor::Yellow.on_default(),
            _ => Style::new(),
        };
        write!(out, "{style}{text}{style:#}")
    })
}

/// What takes the place of the `usual` text of a cell that has a sign. The entry and an exit keep their letter.
fn cell_with(sign: &Sign, tile: Tile, usual: &str) -> String {
    let columns = width(usual);
    let mark = if matches!(tile, Tile::Entry | Tile::Exit) { usual.trim() } else { "" };
    let text = format!("{mark}{}", sign.text(columns - width(mark)));
    let spare = columns.saturating_sub(width(&text));
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}

fn style_of(sign: &Sign, tile: Tile) -> Style {
    match sign.emblem.figure {
        Figure::Key => AnsiColor::Cyan.on_default().bold(),
        Figure::Lock => AnsiColor::Cyan.on_default().bold().invert(),
        _ if tile == Tile::Path => AnsiColor::Yellow.on_default().bold(),
        _ => Style::new().bold(),
    }
}

fn draw_half_blocks(
    out: &mut impl Write,
    tiles: &Tiles,
    theme: &Theme,
    colours: ColourSupport,
) -> io::Result<()> {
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
