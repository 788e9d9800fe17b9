//! The choices of how a maze looks.

use super::{Making, Print, THEMES, Theme, Tiles};
use crate::maze::{AnyMaze, Side};
use crate::solve::Solver;

/// How a maze is drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// The colours.
    pub theme: Theme,
    /// If not, a web page may follow dark mode.
    pub is_theme_chosen: bool,
    /// Pixels from one wall to the next, or `None` to suit the maze.
    pub cell_size: Option<usize>,
    /// In pixels, or `None` for an eighth of a cell.
    pub wall_width: Option<usize>,
    /// Whether the shortest path is drawn.
    pub solution: bool,
    /// Whether each cell is shaded by its distance from the entry.
    pub heatmap: bool,
    /// One line above the picture.
    pub title: Option<String>,
    /// The solver that an animation shows.
    pub solver: Solver,
    /// Whether the outer wall opens at the entry and the exit. Unless set, it does in an outline.
    pub doors: Option<bool>,
    /// The paper and the font.
    pub print: Print,
    /// The sizes of a model, a cut or a game level.
    pub making: Making,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            theme: THEMES[0],
            is_theme_chosen: false,
            cell_size: None,
            wall_width: None,
            solution: false,
            heatmap: false,
            title: None,
            solver: Solver::default(),
            doors: None,
            print: Print::default(),
            making: Making::default(),
        }
    }
}

impl Style {
    /// The tiles of `maze`, with what this style shows.
    pub fn tiles(&self, maze: &AnyMaze) -> Tiles {
        let mut tiles = Tiles::new(maze, self.route(maze));
        if self.heatmap {
            tiles.heat(maze);
        }
        tiles.with_doors(maze, self)
    }

    /// The moves from the entry that this style shows.
    pub(super) fn route<'a>(&self, maze: &'a AnyMaze) -> &'a [Side] {
        maze.solution().filter(|_| self.solution).unwrap_or_default()
    }
}
