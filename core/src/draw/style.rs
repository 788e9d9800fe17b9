//! The choices of how a maze looks.

use std::path::PathBuf;

use super::{BuildSizes, ClipArt, Print, THEMES, Theme, Tiles};
use crate::maze::{AnyMaze, Side, Visit};
use crate::solve::Solver;

/// How a maze is drawn.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::draw::Theme;
/// use mazehost::{Maze, Style};
///
/// let mut style = Style::default();
/// style.theme = Theme::PRINT;
/// style.solution = true;
/// style.title = Some("Rainy day".into());
///
/// let mut svg = Vec::new();
/// Maze::builder().build()?.write_styled("svg".parse()?, &style, &mut svg)?;
/// assert!(String::from_utf8(svg)?.contains("Rainy day"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Style {
    /// The colours.
    pub theme: Theme,
    /// Whether the user has chosen the theme. If not, a web page may follow dark mode.
    #[doc(hidden)]
    pub is_theme_chosen: bool,
    /// Pixels from one wall to the next, or `None` to suit the maze.
    pub cell_size: Option<usize>,
    /// The thickness of a wall in pixels, or `None` for an eighth of a cell.
    pub wall_width: Option<usize>,
    /// Whether the shortest path is drawn.
    pub solution: bool,
    /// Whether hex and JSON leave out the solution and the seed, so that the maze can be set as a task.
    pub handout: bool,
    /// Whether each cell is shaded by its distance from the entry.
    pub heatmap: bool,
    /// One line above the picture.
    pub title: Option<String>,
    /// The solver that an animation shows.
    pub solver: Solver,
    /// Whether the outer wall opens at the entry and the exit. Unless set, it does in an outline, and in a
    /// picture that has a picture at either end.
    pub doors: Option<bool>,
    /// A picture at the entry.
    pub start_picture: Option<ClipArt>,
    /// A picture at the exit.
    pub goal_picture: Option<ClipArt>,
    /// The paper and the font.
    pub print: Print,
    /// The sizes of a model, a cut or a game level.
    pub making: BuildSizes,
    /// The picture of the tiles of a Tiled map, which many levels may share. Saving a level writes it only if
    /// there is no such file yet. With `None`, each level has its own.
    pub tileset: Option<PathBuf>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            theme: THEMES[0],
            is_theme_chosen: false,
            cell_size: None,
            wall_width: None,
            solution: false,
            handout: false,
            heatmap: false,
            title: None,
            solver: Solver::default(),
            doors: None,
            start_picture: None,
            goal_picture: None,
            print: Print::default(),
            making: BuildSizes::default(),
            tileset: None,
        }
    }
}

impl Style {
    /// The tiles of `maze`, with what this style shows.
    #[doc(hidden)]
    pub fn tiles(&self, maze: &AnyMaze) -> Tiles {
        let mut tiles = Tiles::new(maze, self.route(maze));
        tiles.set_visits(self.visits(maze));
        if self.heatmap && maze.excerpt().is_none() {
            tiles.heat(maze);
        }
        tiles.with_doors(maze, self)
    }

    /// The same for a picture, which shows the items too.
    #[cfg(feature = "formats")]
    pub(super) fn pictured_tiles(&self, maze: &AnyMaze) -> Tiles {
        self.for_picture().tiles(maze).with_items(maze)
    }

    #[cfg(feature = "formats")]
    pub(crate) fn has_clip_art(&self) -> bool {
        self.start_picture.is_some() || self.goal_picture.is_some()
    }

    /// This style as a picture follows it: clip art stands outside a door, so it opens the doors.
    #[cfg(feature = "formats")]
    pub(crate) fn for_picture(&self) -> std::borrow::Cow<'_, Self> {
        let mut style = std::borrow::Cow::Borrowed(self);
        if self.has_clip_art() && self.doors.is_none() {
            style.to_mut().doors = Some(true);
        }
        style
    }

    /// The keys of those of its settings that are set, and that only some formats use.
    #[cfg(feature = "files")]
    pub(crate) fn keys_for_some_formats(&self) -> impl Iterator<Item = &'static str> {
        use crate::key;
        // Every field is named, so that a new one can't be forgotten here.
        let BuildSizes {
            cell_mm,
            wall_mm,
            height_mm,
            base_mm,
            ball_mm,
            cut,
            cut_lines: _,
            passage_tiles,
            wall_tiles,
        } = self.making;
        let settings = [
            (key::DOORS, self.doors == Some(true)),
            (key::HANDOUT, self.handout),
            (key::START_PICTURE, self.start_picture.is_some()),
            (key::GOAL_PICTURE, self.goal_picture.is_some()),
            (key::PAPER, self.print.paper.is_some()),
            (key::POSTER, self.print.is_poster),
            (key::AUTHOR, self.print.author.is_some()),
            (key::RULES, self.print.rules.is_some()),
            (key::CELL_MM, cell_mm.is_some()),
            (key::WALL_MM, wall_mm.is_some()),
            (key::HEIGHT_MM, height_mm.is_some()),
            (key::BASE_MM, base_mm.is_some()),
            (key::BALL_MM, ball_mm.is_some()),
            (key::CUT, cut),
            (key::PASSAGE_TILES, passage_tiles.is_some()),
            (key::WALL_TILES, wall_tiles.is_some()),
            (key::TILESET, self.tileset.is_some()),
        ];
        settings.into_iter().filter_map(|(key, is_set)| is_set.then_some(key))
    }

    #[cfg(feature = "formats")]
    pub(crate) fn answers(&self) -> crate::maze::Answers {
        use crate::maze::Answers;
        if self.handout { Answers::Withheld } else { Answers::Given }
    }

    /// The moves from the entry that this style shows.
    pub(super) fn route<'a>(&self, maze: &'a AnyMaze) -> &'a [Side] {
        if self.solution { maze.solution().unwrap_or_default() } else { &[] }
    }

    /// The stretches of the solution that this style shows, if `maze` is a window.
    pub(super) fn visits<'a>(&self, maze: &'a AnyMaze) -> &'a [Visit] {
        maze.excerpt().filter(|_| self.solution).map_or(&[], |excerpt| &excerpt.path)
    }
}
