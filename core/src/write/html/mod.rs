//! One self-contained page that replays step logs on a canvas. Its source is in `core/page`.

mod beat_bytes;
mod beats;
mod document;
mod grid;
mod items;
mod pack;
mod report;

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use self::document::{Document, Looks, sources};
use self::grid::Grids;
pub use self::report::ReportPage;
use super::subject::Subject;
use crate::backend::Info;
use crate::draw::Style;
use crate::maze::{AnyMaze, GridKind, Size};
use crate::problem::Result;

/// The page's own scripts, each after those that it imports.
const MODULES: &[&str] = &sources![
    "captions.js",
    "hints.js",
    "scene.js",
    "slime.js",
    "steering.js",
    "pocket.js",
    "game.js",
    "snapshot.js",
    "recordings.js",
    "config.js",
    "files.js",
    "plugin-host.js",
    "worker.js",
    "engine.js",
    "fields.js",
    "advice.js",
    "complaints.js",
    "making.js",
    "live.js",
    "supplier.js",
    "selection.js",
    "race.js",
    "show.js",
    "still.js",
    "typing.js",
    "recipe.js",
    "panel.js",
    "stage.js",
    "save.js",
    "share.js",
    "opening.js",
    "placing.js",
    "dropping.js",
    "main.js"
];

pub(super) fn write(Subject { maze, style, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    let mut page = WebPage::new(style);
    page.add(&maze.as_puzzle());
    page.write(out)
}

/// One HTML file that animates mazes, races their algorithms, and lets them be played.
#[doc(hidden)]
pub struct WebPage<'a> {
    style: &'a Style,
    grids: Grids,
    algorithms: Vec<AlgorithmEntry>,
    /// The engine, deflated and in base64. A page that has one makes its own mazes.
    engine: Option<String>,
}

/// What the page is told of one algorithm, with its packed mazes.
#[derive(serde::Serialize)]
struct AlgorithmEntry {
    name: String,
    summary: String,
    description: String,
    mazes: Vec<Value>,
}

impl<'a> WebPage<'a> {
    /// A page with no maze yet.
    pub fn new(style: &'a Style) -> Self {
        Self { style, grids: Grids::default(), algorithms: Vec::new(), engine: None }
    }

    /// A page that makes any maze itself. `engine` is the crate `mazehost-engine`, built for WebAssembly.
    pub fn live(style: &'a Style, engine: &[u8]) -> Self {
        Self {
            engine: Some(BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(engine, 10))),
            ..Self::new(style)
        }
    }

    /// A small, a middling and a large size, each of about the shape of a screen when it is drawn. A circle
    /// goes by its rings instead.
    pub fn usual_sizes(grid: GridKind) -> [Size; 3] {
        grid.definition().look().page_sizes.map(|(width, height)| Size { width, height })
    }

    /// Whether an algorithm that says `info` of itself is best shown at a size that it chooses.
    pub fn has_own_size(info: &Info) -> bool {
        info.usual_size.is_some() || !info.pictures.is_empty()
    }

    /// Has the engine of a live page, which can open no file, take `bytes` for the picture that is called `name`.
    ///
    /// # Errors
    ///
    /// If they hold no shape that a maze could have.
    pub fn hand_over_picture(name: &str, bytes: &[u8]) -> Result<()> {
        Ok(crate::mask::handed::hand_over(name.as_ref(), bytes)?)
    }

    /// What the engine of a live page answers with: `maze` and its grid, packed as the page needs them.
    /// A maze with no [history](AnyMaze::history) is only described, and the page shows a still picture.
    pub fn supply(maze: &AnyMaze, style: &Style) -> Value {
        match maze.history() {
            Some(_) => json!({ "maze": pack::maze(maze, 0, style), "grid": grid::pack(maze.tiling()) }),
            None => json!({ "maze": pack::facts(maze) }),
        }
    }

    /// Adds a maze, which should have its [history](AnyMaze::history).
    /// Every algorithm must get the same grid, sizes and seeds, one algorithm after the other.
    pub fn add(&mut self, maze: &AnyMaze) {
        let (name, summary, description) = match &maze.history {
            Some(history) => {
                (history.algorithm.as_str(), history.summary.as_str(), history.description.as_str())
            }
            None => (
                "Maze",
                "From a file",
                "How it was carved is not known, so the animation starts with the search.",
            ),
        };
        let packed = pack::maze(maze, self.grids.index_of(maze.tiling()), self.style);
        match self.algorithms.last_mut() {
            Some(last) if last.name == name => last.mazes.push(packed),
            _ => self.algorithms.push(AlgorithmEntry {
                name: name.into(),
                summary: summary.into(),
                description: description.into(),
                mazes: vec![packed],
            }),
        }
    }

    /// Takes out the mazes of the algorithm that is called `name`.
    pub fn remove(&mut self, name: &str) {
        self.algorithms.retain(|algorithm| algorithm.name != name);
    }

    /// Writes the page.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let [body] = sources!["page.html"];
        let looks = Looks::new(self.style, "How mazes grow");
        let contents = json!({
            "heatmap": self.style.heatmap,
            "grids": self.grids.iter().map(grid::pack).collect::<Vec<_>>(),
            "gridKeys": keys_of_each_grid(),
            "algorithms": self.algorithms,
            "engine": self.engine,
        });
        Document { body, own_css: "", own_modules: MODULES }.write(&looks, &contents, out)
    }
}

/// A live page offers a field such as `rings` only with a grid that takes it.
fn keys_of_each_grid() -> BTreeMap<&'static str, &'static [&'static str]> {
    GridKind::ALL.iter().map(|kind| (kind.name(), kind.definition().settings())).collect()
}

fn deflated(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6))
}
