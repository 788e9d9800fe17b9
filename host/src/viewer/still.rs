//! A whole maze as lines of text, for a terminal that the viewer has not taken over.

use std::io::{self, Write};

use crossterm::style::{ContentStyle, StyledContent};
use mazehost_core::draw::{Theme, Tiles};
use ratatui::backend::IntoCrossterm;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::camera::Camera;
use super::canvas::{self, TerminalPalette};
use super::signposts;
use super::signs::{Signs, width};
use crate::colours::ColourSupport;

/// Draws `tiles` and their `signs` as large as fits the columns and the lines of `window`.
pub(crate) fn print(
    out: &mut impl Write,
    tiles: &Tiles,
    signs: &Signs,
    theme: Theme,
    colours: ColourSupport,
    window: (usize, usize),
) -> io::Result<()> {
    let mut camera = Camera::default();
    camera.set_maze(tiles);
    camera.window = window.into();
    // The window is shrunk to fit the maze, so that no margin is printed.
    camera.window = camera.zoom().characters_for(camera.view().size);
    let mut buffer = Buffer::empty(Rect::new(0, 0, camera.window.x as u16, camera.window.y as u16));
    let palette = TerminalPalette { theme, colours, keeps_walls: true };
    let area = canvas::draw(&mut buffer, &camera, palette, |x, y| tiles.at(x, y));
    signposts::draw(&mut buffer, (&camera, area), palette, signs, |x, y| tiles.at(x, y), |_| true);
    for line in buffer.content.chunks(camera.window.x) {
        let mut cells = line.iter();
        while let Some(cell) = cells.next() {
            // A wide character covers the next column too.
            if width(cell.symbol()) > 1 {
                cells.next();
            }
            let mut style = ContentStyle::new();
            if colours != ColourSupport::None {
                style.foreground_color = Some(cell.fg.into_crossterm());
                style.background_color = Some(cell.bg.into_crossterm());
            }
            write!(out, "{}", StyledContent::new(style, cell.symbol()))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
