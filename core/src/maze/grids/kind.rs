//! The kinds of grid: how the table of them becomes [`GridKind`], and what a kind alone can answer.

use std::fmt;
use std::str::FromStr;

use super::GridKind;
use crate::problem::{Problem, Result, look_up};

/// Declares the module of each row, and `GridKind` with a variant for each.
macro_rules! grids {
    ($($(#[$attribute:meta])* $variant:ident => $file:ident::$grid:ident,)+) => {
        $(mod $file;)+

        /// What a maze's cells are, and how they lie.
        ///
        /// ```
        /// # use mazehost_core as mazehost;
        /// use mazehost::{GridKind, Maze};
        ///
        /// assert_eq!("hexagon".parse(), Ok(GridKind::Hexagon));
        /// let maze = Maze::builder().grid(GridKind::Hexagon).build_any()?;
        /// assert_eq!(maze.tiling().kind().name(), "hexagon");
        /// # Ok::<(), mazehost::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum GridKind {
            $($(#[$attribute])* $variant,)+
        }

        impl GridKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub(crate) const NAMES: &[&str] = &[$(stringify!($file)),+];

            /// The definition of this kind of grid.
            #[inline]
            pub(crate) fn definition(self) -> &'static dyn GridDefinition {
                match self {
                    $(Self::$variant => &$file::$grid,)+
                }
            }
        }
    };
}
pub(super) use grids;

impl GridKind {
    /// The name that it is chosen by.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether this grid has a use for a setting that not every grid has, such as `width` or `rings`.
    #[doc(hidden)]
    pub fn takes(self, key: &str) -> bool {
        self.definition().settings().contains(&key)
    }

    /// The grids that [take](Self::takes) the setting `key`.
    pub(crate) fn taking(key: &str) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |kind| kind.takes(key))
    }

    /// The value of the setting `grid` that chooses it, or `None` for the default, which needs none.
    #[doc(hidden)]
    pub fn as_setting(self) -> Option<&'static str> {
        (self != Self::default()).then(|| self.name())
    }
}

impl FromStr for GridKind {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        look_up("grid", name, Self::ALL, |kind| kind.name()).copied()
    }
}

impl fmt::Display for GridKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
