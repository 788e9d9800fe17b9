//! The settings of a maze, before they are checked.

use std::path::PathBuf;
use std::time::Duration;

use super::{Factory, MazeSpec, Place, World, seed};
use crate::backend::{Catalog, Isolation, Launch, OptionSetting, PluginOutput};
use crate::mask::{Mask, MaskScale, Outline};
use crate::maze::{AnyMaze, GridKind, Maze, Point};
use crate::problem::Result;

/// Describes a maze to generate. Start with [`Maze::builder`]; every setting has a default.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{Mask, Maze};
///
/// let builder = Maze::builder().size(30, 20).algorithm("prim").mask(Mask::None).braid(0.5).seed(7);
/// let maze = builder.build()?;
/// assert!(maze.stats().loops > 0);
/// assert_eq!(builder.build()?, maze);
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
#[non_exhaustive]
pub struct MazeBuilder {
    /// All that decides the maze.
    pub spec: MazeSpec,
    /// Where its algorithm is sought.
    #[doc(hidden)]
    pub catalog: Catalog,
    /// How that is run.
    #[doc(hidden)]
    pub launch: Launch,
}

impl Maze {
    /// Starts to describe a maze to generate.
    pub fn builder() -> MazeBuilder {
        MazeBuilder::default()
    }
}

impl From<MazeSpec> for MazeBuilder {
    fn from(spec: MazeSpec) -> Self {
        Self { spec, ..Self::default() }
    }
}

impl MazeBuilder {
    /// The columns and rows, 20 by 15 unless set or the algorithm has a size of its own. At least 2 cells in all,
    /// and at most 2^30. Other grids than squares have at most 2^24. A maze in [blocks](Self::block) may have
    /// any number, with up to [`World::LONGEST_SIDE`] on each side.
    pub fn size(mut self, width: usize, height: usize) -> Self {
        self.spec.width = width;
        self.spec.height = height;
        self.spec.is_size_chosen = true;
        self
    }

    /// What the cells are. Squares unless set. [`build_any`](Self::build_any) makes the others.
    pub fn grid(mut self, grid: GridKind) -> Self {
        self.spec.grid = grid;
        self
    }

    /// The rings round the centre of a circle, from 1 to 1000. Ten unless set.
    pub fn rings(mut self, rings: usize) -> Self {
        self.spec.rings = Some(rings);
        self
    }

    /// The levels of a grid of floors, each of the maze's [size](Self::size). Three unless set.
    pub fn floors(mut self, floors: usize) -> Self {
        self.spec.floors = Some(floors);
        self
    }

    /// The share of a weave's cells in which two passages cross. It is 0.15 unless set, and there is
    /// room for about 0.25.
    pub fn crossings(mut self, share: f64) -> Self {
        self.spec.crossings = Some(share);
        self
    }

    /// Where the maze is entered: `(x, y)` or a [`Place`]. The top left unless set.
    pub fn entry(mut self, entry: impl Into<Place>) -> Self {
        self.spec.entry = entry.into();
        self
    }

    /// Where the maze is left: `(x, y)` or a [`Place`]. The bottom right unless set.
    pub fn exit(mut self, exit: impl Into<Place>) -> Self {
        self.spec.exit = exit.into();
        self.spec.more_exits.clear();
        self
    }

    /// Several cells where the maze is left. The solution leads to the nearest.
    pub fn exits(mut self, exits: impl IntoIterator<Item: Into<Point>>) -> Self {
        let mut places = exits.into_iter().map(|exit| Place::from(exit.into()));
        self.spec.exit = places.next().unwrap_or(Place::Corner);
        self.spec.more_exits = places.collect();
        self
    }

    /// The name of an algorithm, or the path of a plugin file. `dfs` unless set.
    pub fn algorithm(mut self, algorithm: impl Into<String>) -> Self {
        self.spec.algorithm = algorithm.into();
        self
    }

    /// Hands the finished maze to the add-on of this name, or in this file, after any that were added before.
    ///
    /// ```
    /// # use mazehost_core as mazehost;
    /// let maze = mazehost::Maze::builder().add_on("letters").option("spell", "HELLO").build()?;
    /// assert!(maze.items().iter().any(|item| item.text.as_deref() == Some("H")));
    /// # Ok::<(), mazehost::Error>(())
    /// ```
    pub fn add_on(mut self, add_on: impl Into<String>) -> Self {
        self.spec.add_ons.push(add_on.into());
        self
    }

    /// Sets an option that the algorithm or an add-on declares. Where several do, the key is `NAME.KEY`.
    pub fn option(mut self, key: impl Into<String>, value: impl std::fmt::Display) -> Self {
        self.spec.options.push(OptionSetting {
            algorithm: None,
            key: key.into(),
            value: value.to_string(),
            must_exist: true,
        });
        self
    }

    /// The same seed and settings always give the same maze. A fresh one is drawn unless set.
    pub fn seed(mut self, seed: u64) -> Self {
        self.spec.seed = Some(seed);
        self
    }

    /// True, the default, leaves exactly one way between any two cells. False, with neither
    /// [`loops`](Self::loops) nor [`braid`](Self::braid), gives a board with no dead ends.
    pub fn perfect(mut self, perfect: bool) -> Self {
        self.spec.perfect = Some(perfect);
        self
    }

    /// Removes this fraction, from 0 to 1, of the walls still standing between open cells.
    pub fn loops(mut self, fraction: f64) -> Self {
        self.spec.loops = Some(fraction);
        self
    }

    /// Removes this fraction, from 0 to 1, of the dead ends.
    pub fn braid(mut self, fraction: f64) -> Self {
        self.spec.braid = Some(fraction);
        self
    }

    /// Which cells are solid. The "42" unless set.
    pub fn mask(mut self, mask: Mask) -> Self {
        self.spec.mask = Some(mask);
        self
    }

    /// True puts the maze inside the mask, and joins its islands with the shortest bridges.
    pub fn mask_invert(mut self, mask_invert: bool) -> Self {
        self.spec.mask_invert = mask_invert;
        self
    }

    /// Enlarges the mask. Unless set it keeps its size, but inverted text and the inverted 42 fill the maze.
    pub fn mask_scale(mut self, scale: MaskScale) -> Self {
        self.spec.mask_scale = Some(scale);
        self
    }

    /// The cell of the mask's top left corner. The mask is centred unless set.
    pub fn mask_at(mut self, corner: impl Into<Point>) -> Self {
        self.spec.mask_at = Some(corner.into());
        self
    }

    /// The shape that the maze fills, on any grid but floors. It has no 42 unless that is set as the
    /// [mask](Self::mask), and its endpoints lie far apart on its edge unless set.
    pub fn outline(mut self, outline: Outline) -> Self {
        self.spec.outline = Some(outline);
        self
    }

    /// Chooses a [size](Self::size) that suits the outline and the grid. Call it after setting those.
    pub fn fit_outline(mut self) -> Self {
        self.spec.fit_outline(None, None);
        self
    }

    /// Carves the maze in blocks of about this many cells a side, from 16 to 1024. It is another maze than the same
    /// seed gives without blocks, and has no 42. [`world`](Self::world) makes it.
    pub fn block(mut self, side: usize) -> Self {
        self.spec.block = Some(side);
        self
    }

    /// Searches `folder` for plugin files, ahead of the bundled algorithms and of folders added
    /// earlier. A shared library is native code and runs with your rights. A `.wasm` file needs the feature
    /// `wasm`, and can touch nothing but its maze.
    pub fn plugins(mut self, folder: impl Into<PathBuf>) -> Self {
        self.catalog.prepend(folder.into());
        self
    }

    /// Opens no shared library, so that only `.wasm` files and the bundled algorithms can run. No config
    /// that is merged later can undo this.
    pub fn sandbox(mut self) -> Self {
        self.catalog.sandbox();
        self
    }

    /// Where the plugin runs. In this process unless set.
    pub fn isolation(mut self, isolation: Isolation) -> Self {
        self.launch.isolation = isolation;
        self
    }

    /// How long a `.wasm` plugin, or any in a worker, may take over one maze. Zero means for ever. Unless
    /// set, it is ten seconds and grows with the size.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.launch.timeout = Some(timeout);
        self
    }

    /// Hands `take` each line that a `.wasm` plugin prints, or any in a worker. Unless set, they are dropped.
    pub fn plugin_output(mut self, take: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.launch.output = PluginOutput::to(take);
        self
    }

    /// Checks the settings and loads the plugin once, to make any number of mazes.
    ///
    /// # Errors
    ///
    /// If settings are wrong, naming all of them, or if the plugin won't load.
    pub fn factory(&self) -> Result<Factory> {
        Factory::new(&self.spec, &self.catalog, &self.launch)
    }

    /// Checks the settings of a maze in [blocks](Self::block) and loads the plugin, to make any part of it.
    ///
    /// # Errors
    ///
    /// If settings are wrong or need the whole maze at once, as a mask does, or if the plugin won't load.
    pub fn world(&self) -> Result<World> {
        World::new(&self.spec, &self.catalog, &self.launch)
    }

    /// Makes the maze, on the square grid.
    ///
    /// # Errors
    ///
    /// As for [`build_any`](Self::build_any), or if another grid is set.
    pub fn build(&self) -> Result<Maze> {
        self.build_any()?.try_into()
    }

    /// Makes the maze, on any grid.
    ///
    /// # Errors
    ///
    /// If settings are wrong, naming all of them, or if the plugin fails.
    pub fn build_any(&self) -> Result<AnyMaze> {
        let mut factory = self.factory()?;
        let mut maze = factory.make_any(self.spec.seed.unwrap_or_else(seed::fresh))?;
        maze.notices = [factory.typed_notices(), maze.typed_notices()].concat().into();
        Ok(maze)
    }
}
