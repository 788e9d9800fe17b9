//! The settings of a maze, before they are checked.

use std::path::PathBuf;
use std::time::Duration;

use super::loops::Loops;
use super::{Factory, Place};
use crate::plugin::{Catalog, Launch, OptionSetting};
use crate::{Isolation, Mask, MaskScale, Maze, Point, Result, seed};

/// Describes a maze to generate. Start with [`Maze::builder`]; every setting has a default.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct MazeBuilder {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) entry: Place,
    pub(crate) exit: Place,
    pub(crate) algorithm: String,
    pub(crate) options: Vec<OptionSetting>,
    pub(crate) seed: Option<u64>,
    pub(crate) perfect: Option<bool>,
    pub(crate) loops: Option<f64>,
    pub(crate) braid: Option<f64>,
    pub(crate) mask: Mask,
    pub(crate) mask_invert: bool,
    pub(crate) mask_scale: Option<MaskScale>,
    pub(crate) mask_at: Option<Point>,
    pub(crate) catalog: Catalog,
    pub(crate) launch: Launch,
}

impl Default for MazeBuilder {
    fn default() -> Self {
        Self {
            width: 20,
            height: 15,
            entry: Place::Corner,
            exit: Place::Corner,
            algorithm: crate::plugin::DEFAULT_ALGORITHM.into(),
            options: Vec::new(),
            seed: None,
            perfect: None,
            loops: None,
            braid: None,
            mask: Mask::default(),
            mask_invert: false,
            mask_scale: None,
            mask_at: None,
            catalog: Catalog::default(),
            launch: Launch::default(),
        }
    }
}

impl MazeBuilder {
    /// The columns and rows, 20 by 15 unless set. At least 2 cells in all, and at most 2^30.
    pub fn size(self, width: usize, height: usize) -> Self {
        Self { width, height, ..self }
    }

    /// Where the maze is entered: `(x, y)` or a [`Place`]. The top left unless set.
    pub fn entry(self, entry: impl Into<Place>) -> Self {
        Self { entry: entry.into(), ..self }
    }

    /// Where the maze is left: `(x, y)` or a [`Place`]. The bottom right unless set.
    pub fn exit(self, exit: impl Into<Place>) -> Self {
        Self { exit: exit.into(), ..self }
    }

    /// The name of an algorithm, or the path of a plugin file. `dfs` unless set.
    pub fn algorithm(self, algorithm: impl Into<String>) -> Self {
        Self { algorithm: algorithm.into(), ..self }
    }

    /// Sets an option that the algorithm declares.
    pub fn option(mut self, key: impl Into<String>, value: impl std::fmt::Display) -> Self {
        self.options.push(OptionSetting {
            algorithm: None,
            key: key.into(),
            value: value.to_string(),
            must_exist: true,
        });
        self
    }

    /// The same seed and settings always give the same maze. A fresh one is drawn unless set.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// True, the default, leaves exactly one way between any two cells. False, with neither
    /// [`loops`](Self::loops) nor [`braid`](Self::braid), gives a board with no dead ends.
    pub fn perfect(self, perfect: bool) -> Self {
        Self { perfect: Some(perfect), ..self }
    }

    /// Removes this fraction, from 0 to 1, of the walls still standing between open cells.
    pub fn loops(self, fraction: f64) -> Self {
        Self { loops: Some(fraction), ..self }
    }

    /// Removes this fraction, from 0 to 1, of the dead ends.
    pub fn braid(self, fraction: f64) -> Self {
        Self { braid: Some(fraction), ..self }
    }

    /// Which cells are solid. The "42" unless set.
    pub fn mask(self, mask: Mask) -> Self {
        Self { mask, ..self }
    }

    /// True puts the maze inside the mask, and joins its islands with the shortest bridges.
    pub fn mask_invert(self, mask_invert: bool) -> Self {
        Self { mask_invert, ..self }
    }

    /// Enlarges the mask. Unless set it keeps its size, but inverted text and the inverted 42 fill the maze.
    pub fn mask_scale(self, scale: MaskScale) -> Self {
        Self { mask_scale: Some(scale), ..self }
    }

    /// The cell of the mask's top left corner. The mask is centred unless set.
    pub fn mask_at(self, corner: impl Into<Point>) -> Self {
        Self { mask_at: Some(corner.into()), ..self }
    }

    /// Searches `folder` for plugin files, ahead of the bundled algorithms and of folders added
    /// earlier. A plugin is native code and runs with your rights.
    pub fn plugins(mut self, folder: impl Into<PathBuf>) -> Self {
        self.catalog.prepend(folder.into());
        self
    }

    /// Where the plugin runs. In this process unless set.
    pub fn isolation(mut self, isolation: Isolation) -> Self {
        self.launch.isolation = isolation;
        self
    }

    /// How long a plugin in a worker may take over one maze. Zero means for ever. Unless set, it
    /// is ten seconds and grows with the size.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.launch.timeout = Some(timeout);
        self
    }

    pub(crate) fn has_loops(&self) -> bool {
        Loops::new(self).is_ok_and(|loops| loops != Loops::None)
    }

    /// These settings for one of several algorithms, which takes only the options that it declares.
    pub(crate) fn for_algorithm(&self, algorithm: &str) -> Self {
        let mut settings = self.clone().algorithm(algorithm);
        for option in settings.options.iter_mut().filter(|option| option.algorithm.is_none()) {
            option.must_exist = false;
        }
        settings
    }

    /// Checks the settings and loads the plugin once, to make any number of mazes.
    ///
    /// # Errors
    ///
    /// If settings are wrong, naming all of them, or if the plugin won't load.
    pub fn factory(&self) -> Result<Factory> {
        Factory::new(self)
    }

    /// Makes the maze.
    ///
    /// # Errors
    ///
    /// If settings are wrong, naming all of them, or if the plugin fails.
    pub fn build(&self) -> Result<Maze> {
        let mut factory = self.factory()?;
        let mut maze = factory.make(self.seed.unwrap_or_else(seed::fresh))?;
        maze.notices.splice(..0, factory.notices().iter().cloned());
        Ok(maze)
    }
}
