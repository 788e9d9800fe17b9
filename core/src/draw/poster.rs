//! A maze of any grid on a canvas, alone or as a picture of its own.

use std::io;

use super::canvas::{Canvas, Ink, rectangle, text_size};
use super::scene::Scene;
use super::vector::Figure;
use super::{Metrics, Style, Tiles};
use crate::maze::{AnyMaze, Xy};

/// Draws `maze` with no background.
pub(crate) fn draw_maze(
    canvas: &mut dyn Canvas,
    maze: &AnyMaze,
    style: &Style,
    metrics: Metrics,
) -> io::Result<()> {
    match maze.as_square() {
        Some(squares) => Figure::new(squares, style, metrics).draw(canvas),
        None => Scene::new(maze, &style.tiles(maze), &style.theme, metrics).draw(canvas),
    }
}

/// A maze by itself, under its title if it has one.
pub(crate) struct Poster<'a> {
    maze: &'a AnyMaze,
    style: &'a Style,
    metrics: Metrics,
}

impl<'a> Poster<'a> {
    pub fn new(maze: &'a AnyMaze, style: &'a Style, room: usize) -> io::Result<Self> {
        Ok(Self { maze, style, metrics: Metrics::new(maze.tiling(), style, room).map_err(io::Error::other)? })
    }

    /// The size of the title, or 0.
    fn title_size(&self) -> f64 {
        let room = (self.metrics.pixels().0 - 2 * self.metrics.margin) as f64;
        self.style.title.as_ref().map_or(0.0, |title| text_size(title, room, (room / 20.0).max(14.0)))
    }

    /// The top left corner and the size. The maze starts at 0, and a title lies above it.
    pub fn frame(&self) -> (Xy, Xy) {
        let (width, height) = self.metrics.pixels();
        let band = (self.title_size() * 1.7).ceil();
        ((0.0, 0.0 - band), (width as f64, height as f64 + band))
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        self.draw_backdrop(canvas)?;
        draw_maze(canvas, self.maze, self.style, self.metrics)
    }

    /// Draws one moment of an animation.
    pub fn draw_moment(&self, canvas: &mut dyn Canvas, tiles: &Tiles) -> io::Result<()> {
        self.draw_backdrop(canvas)?;
        Scene::new(self.maze, tiles, &self.style.theme, self.metrics).draw(canvas)
    }

    fn draw_backdrop(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let (corner, (width, height)) = self.frame();
        let theme = &self.style.theme;
        canvas.path(
            "background",
            Ink::Fill(theme.background),
            &[rectangle(corner, (width, corner.1 + height))],
        )?;
        if let Some(title) = &self.style.title {
            canvas.text(
                title,
                theme.wall,
                (self.metrics.margin as f64, -0.3 * self.title_size()),
                self.title_size(),
            )?;
        }
        Ok(())
    }
}
