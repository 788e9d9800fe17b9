//! A whole picture: one maze under its title, or several side by side under their labels.
//!
//! Every picture format is handed one of these. SVG and PDF draw it on their canvas, and PNG and GIF
//! have it [painted](super::painter).

use std::io;

use super::Metrics;
use super::canvas::{Canvas, Ink, Shifted, rectangle};
use super::caption::Caption;
use super::scene::{Moment, Scene, draw_maze};
use crate::draw::{Emblem, Style};
use crate::key;
use crate::maze::{AnyMaze, Xy};
use crate::problem::{Problem, Remedy};

/// The cells of a still picture shrink to keep its longer side within about so many pixels.
pub(crate) const USUAL_ROOM: usize = 4096;

pub(crate) struct Poster<'a> {
    pub style: &'a Style,
    pub metrics: Metrics,
    /// The width and the height in pixels, without the title.
    pub(super) size: (usize, usize),
    pub(super) title: Option<Caption<'a>>,
    pub(super) panels: Vec<Panel<'a>>,
}

/// One maze of a poster.
pub(super) struct Panel<'a> {
    pub maze: &'a AnyMaze,
    /// The top left of the maze's own picture.
    pub corner: (usize, usize),
    pub label: Option<Caption<'a>>,
}

impl<'a> Poster<'a> {
    /// One maze, with a longer side of about `room` pixels unless the style gives sizes.
    pub fn of_maze(maze: &'a AnyMaze, style: &'a Style, room: usize) -> io::Result<Self> {
        if style.heatmap && maze.excerpt().is_some() {
            let problem = Problem::conflict("a heat map needs the whole maze, and this is a window of it");
            return Err(io::Error::other(
                problem.remedy(Remedy::Unset(key::HEATMAP)).remedy(Remedy::Unset(key::WINDOW)),
            ));
        }
        let measure = if Emblem::any_in(maze) { Metrics::for_emblems } else { Metrics::new };
        let metrics = measure(maze.tiling(), style, room).map_err(io::Error::other)?;
        Ok(Self {
            title: style.title.as_deref().map(|title| Caption::title(title, metrics)),
            panels: vec![Panel { maze, corner: (0, 0), label: None }],
            ..Self::blank(style, metrics, metrics.pixels())
        })
    }

    /// An empty poster of this size, to [add](Self::add) mazes to.
    pub fn blank(style: &'a Style, metrics: Metrics, size: (usize, usize)) -> Self {
        Self { style, metrics, size, title: None, panels: Vec::new() }
    }

    /// Adds a maze at `corner`, under a label that may be `width` pixels wide.
    pub fn add(&mut self, maze: &'a AnyMaze, corner: (usize, usize), label: &'a str, width: usize) {
        self.panels.push(Panel { maze, corner, label: Some(Caption::label(label, self.metrics, width)) });
    }

    /// The top left corner and the size. The mazes start at 0, and a title lies above that.
    pub fn frame(&self) -> (Xy, Xy) {
        let (width, height) = self.size;
        let band = self.title.map_or(0.0, |title| title.band);
        // The band is subtracted and not negated, as a negated 0 would be written as "-0".
        ((0.0, 0.0 - band), (width as f64, height as f64 + band))
    }

    pub(super) fn has_text(&self) -> bool {
        self.title.is_some() || self.panels.iter().any(|panel| panel.label.is_some())
    }

    pub fn mazes(&self) -> impl Iterator<Item = &'a AnyMaze> {
        self.panels.iter().map(|panel| panel.maze)
    }

    pub(super) fn has_items(&self) -> bool {
        self.mazes().any(|maze| !maze.items().is_empty())
    }

    /// Draws the finished mazes.
    pub fn draw(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        self.draw_at(canvas, None)
    }

    /// Draws one `moment` of the animation of its only maze, or with none the finished mazes.
    pub(super) fn draw_at(&self, canvas: &mut dyn Canvas, moment: Option<Moment>) -> io::Result<()> {
        let theme = &self.style.theme;
        let ((left, top), (width, height)) = self.frame();
        let whole = rectangle((left, top), (width, top + height));
        canvas.path("background", Ink::Fill(theme.background), &[whole])?;
        if let Some(title) = self.title {
            title.draw(canvas, theme.wall)?;
        }
        for panel in &self.panels {
            match panel.corner {
                // Shifting copies every shape, which would slow a large picture.
                (0, 0) => self.draw_panel(canvas, panel, moment)?,
                (x, y) => {
                    let mut shifted = Shifted { canvas: &mut *canvas, origin: (x as f64, y as f64) };
                    self.draw_panel(&mut shifted, panel, moment)?;
                }
            }
        }
        Ok(())
    }

    fn draw_panel(&self, canvas: &mut dyn Canvas, panel: &Panel, moment: Option<Moment>) -> io::Result<()> {
        let theme = &self.style.theme;
        if let Some(label) = panel.label {
            label.draw(canvas, theme.wall)?;
        }
        match moment {
            Some(moment) => Scene::new(panel.maze, moment, self.style, self.metrics).draw(canvas),
            None => draw_maze(canvas, panel.maze, self.style, self.metrics),
        }
    }
}
