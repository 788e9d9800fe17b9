//! A maze in blocks, and its windows.

use mazehost::{Size, key};
use pyo3::prelude::*;

use crate::errors::{refuse, warn};
use crate::maze::{CellTuple, Maze};
use crate::settings::{ReadySettings, Settings};
use crate::waiting::{Spares, exception_for};

const USUAL_BLOCK_SIDE: usize = 64;
/// A window of no more cells is made before anyone could interrupt it.
const FEW_CELLS_IN_WINDOW: usize = 1 << 16;

#[pyclass(frozen, module = "_mazehost.native")]
pub struct World {
    source: WorldSource,
    size: Size,
    ends: (CellTuple, CellTuple),
    /// The copies that are not in use. Each call takes one, so that several threads can ask for windows at once.
    spares: Spares<(ReadySettings, mazehost::World)>,
}

/// All that a copy of the world is started from.
struct WorldSource {
    settings: Py<Settings>,
    seed: u64,
    jobs: Option<usize>,
}

impl WorldSource {
    fn start(&self, py: Python) -> PyResult<(ReadySettings, mazehost::World)> {
        let side = self.settings.get().merged.maze.spec.block.unwrap_or(USUAL_BLOCK_SIDE);
        let ready = self.settings.get().make_ready(py, &[Size { width: side, height: side }], &[])?;
        let mut settings = ready.settings.clone();
        let length = |key, set| if ready.settings.has(key) { set } else { mazehost::World::LONGEST_SIDE };
        let spec = &mut settings.maze.spec;
        spec.width = length(key::WIDTH, spec.width);
        spec.height = length(key::HEIGHT, spec.height);
        spec.block = Some(side);
        spec.seed = Some(self.seed);
        let mut world = ready.run(py, false, move || settings.world())?;
        if let Some(jobs) = ready.most_jobs(self.jobs) {
            world.set_jobs(jobs);
        }
        Ok((ready, world))
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(py: Python, settings: Py<Settings>, seed: u64, jobs: Option<usize>) -> PyResult<Self> {
        if settings.get().merged.has_override(key::WINDOW) {
            return Err(refuse(key::WINDOW, "a `World` is the whole maze; call its method `window`"));
        }
        settings.get().warn(py)?;
        let source = WorldSource { settings, seed, jobs };
        let (ready, world) = source.start(py)?;
        warn(py, &world.notices())?;
        let size = world.size();
        let ends = (world.entry().into(), world.exit().into());
        let spares = Spares::new();
        spares.put((ready, world));
        Ok(Self { source, size, ends, spares })
    }

    fn size(&self) -> (usize, usize) {
        (self.size.width, self.size.height)
    }

    fn ends(&self) -> (CellTuple, CellTuple) {
        self.ends
    }

    /// The window as a maze to draw or write, and its cells that lie on the solution.
    fn window(
        &self,
        py: Python,
        corner: CellTuple,
        width: usize,
        height: usize,
    ) -> PyResult<(Maze, Vec<CellTuple>)> {
        let (ready, mut world) = self.spares.take().map_or_else(|| self.source.start(py), Ok)?;
        let known_notices = world.notices();
        let is_large = width.saturating_mul(height) > FEW_CELLS_IN_WINDOW;
        // The world comes back even if the window is refused, so that its blocks are not lost.
        let (window, world) =
            ready.run(py, is_large, move || Ok((world.window(corner, width, height), world)))?;
        let notices = world.notices();
        self.spares.put((ready, world));
        let window = window.map_err(exception_for)?;
        warn(py, notices.iter().filter(|notice| !known_notices.contains(notice)))?;
        let path = window.path().map(Into::into).collect();
        Ok((window.into_maze().into(), path))
    }
}
