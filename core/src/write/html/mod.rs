//! One self-contained page that replays step logs on a canvas. Its source is in `core/page`.

mod beat_bytes;
mod beats;
mod grid;
mod items;
mod pack;

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::subject::Subject;
use crate::backend::Info;
use crate::draw::{Style, THEMES};
use crate::maze::{AnyMaze, GridKind, Size, Tiling};
use crate::problem::Result;

macro_rules! sources {
    ($($file:literal),+) => { [$(include_str!(concat!("../../../page/", $file))),+] };
}

/// The page's scripts, each after those that it imports. They are joined into one, so the names that they
/// declare must not clash.
const MODULES: &[&str] = &sources![
    "dom.js",
    "keys.js",
    "grid.js",
    "ways.js",
    "data.js",
    "colour.js",
    "replay.js",
    "survey.js",
    "captions.js",
    "clock.js",
    "board.js",
    "marks.js",
    "emblems.js",
    "spots.js",
    "items.js",
    "hints.js",
    "corridors.js",
    "paint.js",
    "scene.js",
    "legend.js",
    "slime.js",
    "steering.js",
    "locks.js",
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
    "address.js",
    "selection.js",
    "race.js",
    "show.js",
    "still.js",
    "typing.js",
    "recipe.js",
    "panel.js",
    "frames.js",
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
    page.add(maze);
    page.write(out)
}

/// One HTML file that animates mazes, races their algorithms, and lets them be played.
#[doc(hidden)]
pub struct WebPage<'a> {
    style: &'a Style,
    /// The grids of the mazes. Each is packed once, however many mazes have it.
    grids: Vec<Tiling>,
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
        Self { style, grids: Vec::new(), algorithms: Vec::new(), engine: None }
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
        let grid = self.grids.iter().position(|&grid| grid == maze.tiling()).unwrap_or_else(|| {
            self.grids.push(maze.tiling());
            self.grids.len() - 1
        });
        let packed = pack::maze(maze, grid, self.style);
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
    #[expect(clippy::missing_panics_doc, reason = "the template is part of the program")]
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let [template] = sources!["page.html"];
        let [style] = sources!["page.css"];
        let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
        let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
        // With no `<`, nothing in the data can end its element.
        let data = self.data().to_string().replace('<', r"\u003c");
        let title = quick_xml::escape::escape(self.title());
        // The blanks are filled in one pass, so that text that was filled in is never taken for a blank.
        let mut rest = template;
        for (blank, text) in
            [("{{title}}", &*title), ("{{style}}", style), ("{{data}}", &data), ("{{script}}", &script)]
        {
            let (before, after) = rest.split_once(blank).expect("the template has its blanks in this order");
            write!(out, "{before}{text}")?;
            rest = after;
        }
        out.write_all(rest.as_bytes())
    }

    fn title(&self) -> &str {
        self.style.title.as_deref().unwrap_or("How mazes grow")
    }

    fn data(&self) -> Value {
        let own = self.style.theme;
        let mut themes = Vec::new();
        for &built_in in THEMES.iter().filter(|theme| theme.is_for_screens() || theme.name == own.name) {
            // The style's own theme may have colours that the user has changed.
            themes.push(if built_in.name == own.name { own } else { built_in });
        }
        json!({
            "title": self.title(),
            "themes": themes,
            "theme": (self.style.is_theme_chosen || own != THEMES[0]).then_some(own.name),
            "heatmap": self.style.heatmap,
            "grids": self.grids.iter().copied().map(grid::pack).collect::<Vec<_>>(),
            "gridKeys": keys_of_each_grid(),
            "algorithms": self.algorithms,
            "engine": self.engine,
        })
    }
}

/// A live page offers a field such as `rings` only with a grid that takes it.
fn keys_of_each_grid() -> BTreeMap<&'static str, &'static [&'static str]> {
    GridKind::ALL.iter().map(|kind| (kind.name(), kind.definition().settings())).collect()
}

fn deflated(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6))
}
