//! What the page may ask for.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error;

use mazehost_core::backend::{CLASSICS, Catalog};
use mazehost_core::config::{RawSetting, Settings};
use mazehost_core::write::WebPage;
use mazehost_core::{AnyMaze, GridKind, MazeSpec, Solver, Tiling, key};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::plugins;

/// The page could not draw a larger maze often enough to animate it.
const MOST_ANIMATED_CELLS: usize = 40_000;
/// The most steps of a carving that are recorded. Past this many, the hints among them are dropped.
const MOST_STEPS: usize = 1 << 20;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// The keys of a config, with their values.
type Keys = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum PageRequest {
    /// What there is to choose from.
    Choices,
    /// The maze of these keys, in the form that the page shows it from.
    Maze(Keys),
    /// The maze of these keys as a file, in the `format` that is among them.
    File(Keys),
    /// Nothing, if these keys are right and fit together. An algorithm may still decline them.
    Check(Keys),
    /// Nothing, if the maze of these keys can be made.
    Try(Keys),
    /// The size that the algorithm of these keys takes if they give none, as keys.
    Size(Keys),
    /// Whether the mask of these keys reaches the edge of their outline, or lies wholly beyond it.
    Clips(Keys),
    /// Nothing, if the file is a picture. From then on, keys may give it by this name.
    Picture(String),
    /// What the file of this name says of itself, if it is a plugin. From then on, keys may name the plugin.
    Plugin(String),
}

thread_local! {
    /// The last maze is kept, as a large one is asked for twice: first for its stats, and then for its
    /// picture. Any file that is opened ends that, as it may replace one that the maze was made from.
    static LAST_MAZE: RefCell<Option<(MazeSpec, AnyMaze)>> = const { RefCell::new(None) };
}

pub fn answer(request: &[u8]) -> Result<Vec<u8>> {
    let line_end = request.iter().position(|&byte| byte == b'\n').ok_or("a request is a whole line")?;
    let (line, attached) = request.split_at(line_end + 1);
    match serde_json::from_slice(line)? {
        PageRequest::Choices => Ok(choices()?.to_string().into()),
        PageRequest::Maze(keys) => Ok(maze(keys)?.to_string().into()),
        PageRequest::File(keys) => file(keys),
        PageRequest::Check(keys) => Ok(settings(keys)?.factory().map(|_| Vec::new())?),
        PageRequest::Try(keys) => Ok(settings(keys)?.maze.build_any().map(|_| Vec::new())?),
        PageRequest::Size(keys) => Ok(size_of(settings(keys)?.factory()?.tiling()).to_string().into()),
        PageRequest::Clips(keys) => Ok(clips(keys)?.to_string().into()),
        PageRequest::Picture(name) => {
            LAST_MAZE.take();
            Ok(WebPage::hand_over_picture(&name, attached).map(|()| Vec::new())?)
        }
        PageRequest::Plugin(file_name) => {
            LAST_MAZE.take();
            Ok(plugins::open(&file_name, attached)?.to_string().into())
        }
    }
}

fn choices() -> Result<Value> {
    let mut shipped = Catalog::default().list_with_add_ons(&mut Vec::new())?;
    // The classics come first, in their own order.
    let rank = |name: &str| CLASSICS.iter().position(|&classic| classic == name).unwrap_or(usize::MAX);
    shipped.sort_by_key(|(plugin, _)| rank(&plugin.name));
    let shipped = shipped.iter().map(|(plugin, _)| plugins::describe(plugin));
    let shipped = shipped.collect::<mazehost_core::Result<Vec<_>>>()?;
    let solvers: Vec<_> = Solver::ALL.iter().map(|solver| solver.name()).collect();
    let sizes: BTreeMap<_, _> = GridKind::ALL.iter().map(|&grid| (grid.name(), usual_size(grid))).collect();
    Ok(json!({
        "plugins": shipped,
        "grids": GridKind::ALL,
        "solvers": solvers,
        "usualSizes": sizes,
    }))
}

fn size_of(tiling: Tiling) -> Value {
    let size = tiling.floor_size();
    match tiling.rings() {
        Some(rings) => json!({ key::RINGS: rings }),
        None => json!({ key::WIDTH: size.width, key::HEIGHT: size.height }),
    }
}

/// The columns and the rows that the page starts with, or for a circle the rings that a config would.
fn usual_size(grid: GridKind) -> Vec<usize> {
    if grid.takes(key::RINGS) {
        let mut spec = MazeSpec::default();
        spec.grid = grid;
        return spec.tiling().ok().and_then(Tiling::rings).into_iter().collect();
    }
    let [_, size, _] = WebPage::usual_sizes(grid);
    vec![size.width, size.height]
}

fn settings(keys: Keys) -> Result<Settings> {
    let given = keys.into_iter().map(|(key, value)| RawSetting::new(key, value));
    let mut usual = Settings::default();
    usual.maze.catalog = plugins::catalog();
    Ok(usual.merge(None, given.collect()).finish()?)
}

fn maze(keys: Keys) -> Result<Value> {
    // The old maze is freed first, so that two are never in memory at once.
    LAST_MAZE.take();
    let settings = settings(keys)?;
    let mut factory = settings.factory()?;
    let seed = settings.maze.spec.seed.ok_or("a seed is needed")?;
    let is_animated = factory.tiling().cell_count() <= MOST_ANIMATED_CELLS;
    let maze = if is_animated { factory.make_recorded(seed, MOST_STEPS) } else { factory.make_any(seed) }?;
    let mut supplied = WebPage::supply(&maze, &settings.style);
    let notices = factory.typed_notices().iter().chain(maze.typed_notices());
    supplied["notices"] = notices.map(mazehost_core::Notice::statement).collect();
    LAST_MAZE.set(Some((settings.maze.spec, maze)));
    Ok(supplied)
}

fn clips(mut keys: Keys) -> Result<bool> {
    // The default algorithm declines nothing, and leaves no cell solid but those of the mask.
    keys.retain(|name, _| name != key::ALGO && name != key::ADD && !name.starts_with("options."));
    let mut builder = settings(keys)?.maze;
    // A file may have taken its name.
    builder.catalog = Catalog::default();
    let maze = builder.build_any()?;
    let tiling = maze.tiling();
    let is_at_edge =
        |cell| tiling.around(cell).any(|(_, beyond)| beyond.is_none_or(|beyond| maze.is_outside(beyond)));
    let masked: Vec<_> =
        tiling.cells().filter(|&cell| maze.is_solid(cell) && !maze.is_outside(cell)).collect();
    Ok(masked.is_empty() || masked.into_iter().any(is_at_edge))
}

fn file(keys: Keys) -> Result<Vec<u8>> {
    let settings = settings(keys)?;
    let mut bytes = Vec::new();
    let format = settings.format.ok_or("a format is needed")?;
    LAST_MAZE.with_borrow_mut(|last| {
        // The kept maze is of no use if it was made from other settings.
        last.take_if(|(spec, _)| *spec != settings.maze.spec);
        let (_, maze) = match last {
            Some(last) => last,
            None => last.insert((settings.maze.spec.clone(), settings.maze.build_any()?)),
        };
        maze.write_for_page(format, &settings.style, &mut bytes)
    })?;
    Ok(bytes)
}
