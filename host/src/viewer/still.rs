//! A whole maze as lines of text, for a terminal that the viewer has not taken over.

use std::io::{self, Write};

use crossterm::style::{ContentStyle, StyledContent};
use mazehost_core::draw::{Theme, Tiles};
use ratatui::backend::IntoCrossterm;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::camera::Camera;
use super::canvas::{self, Palette};
use crate::colours::Colours;

/// Draws `tiles` as large as fits these columns and lines.
pub(crate) fn print(
    out: &mut impl Write,
    tiles: &Tiles,
    (theme, colours): (Theme, Colours),
    window: (usize, usize),
) -> io::Result<()> {
    let mut camera = Camera::default();
    camera.frame(tiles);
    camera.window = window;
    camera.window = camera.zoom().characters_for(camera.view().1);
    let mut buffer = Buffer::empty(Rect::new(0, 0, camera.window.0 as u16, camera.window.1 as u16));
    canvas::draw(&mut buffer, &camera, Palette { theme, colours, keeps_walls: true }, |x, y| tiles.at(x, y));
    for line in buffer.content.chunks(camera.window.0) {
        for cell in line {
            let mut style = ContentStyle::new();
            if colours != Colours::None {
                style.foreground_color = Some(cell.fg.into_crossterm());
                style.background_color = Some(cell.bg.into_crossterm());
            }
            write!(out, "{}", StyledContent::new(style, cell.symbol()))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
