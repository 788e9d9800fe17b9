//! Every setting, defined once.

use std::ffi::OsStr;
use std::time::Duration;

use self::ValueKind::{Cell, Files, Folder, Number, Switch, Text};
use super::Settings;
use super::values::{
    auto_or, count, font, mask, millimetres, outline, place, point, seconds, side, switch, title, whole,
};
use crate::draw::THEMES;
use crate::generate::seed;
use crate::mask::{MaskScale, Outline};
use crate::maze::GridKind;
use crate::problem::{Problem, Result, fraction, look_up};
use crate::text::{closest, fold};
use crate::write::Format;

/// What a key is about. A front end offers the topics that suit it, and a config may hold any key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// What decides the maze.
    Maze,
    /// Where plugins are found, and how they are run.
    Plugins,
    /// Where to write, and in which format.
    Output,
    /// The theme.
    Theme,
    /// The user's own colours.
    Colours,
    /// The sizes in a picture.
    Pixels,
    /// Whether the path is drawn.
    Solution,
    /// What else is drawn.
    Extras,
    /// The size of a page.
    Paper,
    /// The sizes of a model, a cut or a game level.
    Making,
    /// The solver.
    Solver,
    /// Whether the viewer opens.
    Animate,
    /// How fast it plays.
    Delay,
}

/// What sort of value a key takes, for a front end to choose its control or its syntax by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueKind {
    /// True or false.
    Switch,
    /// A number, or perhaps a word such as `auto`.
    Number,
    /// `x,y`, or perhaps a word such as `random`.
    Cell,
    /// Any text.
    Text,
    /// The path of a file. The key may be given several times.
    Files,
    /// The path of a folder. The key may be given several times.
    Folder,
}

/// Stores a value, given as text and, for the sake of paths, exactly as it was typed.
type Apply = fn(&mut Settings, &str, &OsStr) -> Result<(), Problem>;

/// One setting.
#[derive(Debug)]
pub struct Key {
    /// As a config spells it.
    pub name: &'static str,
    /// Other names that mean the same.
    pub aliases: &'static [&'static str],
    /// What sort of value it takes.
    pub kind: ValueKind,
    /// What stands for the value in help.
    pub placeholder: &'static str,
    /// One line on what it does.
    pub help: &'static str,
    /// What it is about.
    pub topic: Topic,
    /// Whether this bad value, in a config, is only a notice.
    pub(super) forgives: fn(&str) -> bool,
    pub(super) apply: Apply,
}

const fn key(
    topic: Topic,
    name: &'static str,
    kind: ValueKind,
    placeholder: &'static str,
    help: &'static str,
    apply: Apply,
) -> Key {
    Key { name, aliases: &[], kind, placeholder, help, topic, forgives: |_| false, apply }
}

impl Key {
    const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    const fn looks_only(self) -> Self {
        Self { forgives: |_| true, ..self }
    }

    /// For a key that release 1.0 ignored, so that a config may use its name for something else.
    const fn unless_foreign(self, is_foreign: fn(&str) -> bool) -> Self {
        Self { forgives: is_foreign, ..self }
    }

    /// The key with this name or alias, in any letter case.
    pub fn named(typed: &str) -> Option<&'static Self> {
        let typed = fold(typed).replace("colour", "color");
        KEYS.iter().find(|key| key.aliases.iter().chain([&key.name]).any(|name| fold(name) == typed))
    }
}

fn is_no_number(text: &str) -> bool {
    !text.starts_with(|c: char| c.is_ascii_digit())
}

/// Makes an [`Apply`] from an assignment to a field of the settings.
macro_rules! set {
    ($($field:ident).+ = |$text:pat_param $(, $raw:ident)?| $value:expr) => {
        |settings, $text, _raw| {
            $(let $raw = _raw;)?
            settings.$($field).+ = $value;
            Ok(())
        }
    };
}

/// The key of one of the user's own colours.
macro_rules! colour {
    ($part:ident) => {
        key(
            Topic::Colours,
            concat!("colors.", stringify!($part)),
            Text,
            "COLOUR",
            "",
            set!(style.theme.$part = |text| text.parse()?),
        )
        .looks_only()
    };
}

/// Every setting. This table feeds both config syntaxes and every front end.
#[rustfmt::skip]
pub static KEYS: &[Key] = &[
    key(Topic::Maze, "width", Number, "CELLS", "Columns [default: 20]", set!(maze.spec.width = |text| side(text)?)),
    key(Topic::Maze, "height", Number, "CELLS", "Rows [default: 15]", set!(maze.spec.height = |text| side(text)?)),
    key(Topic::Maze, "grid", Text, "GRID", "square, hexagon, triangle, octagon, circle, weave or floors [default: square]",
        set!(maze.spec.grid = |text| text.parse()?))
        .unless_foreign(|text| closest(text, GridKind::ALL.iter().map(|grid| grid.name())).is_none()),
    key(Topic::Maze, "rings", Number, "N", "The rings of a circle, in place of a size [default: 10]",
        set!(maze.spec.rings = |text| Some(count(text)?))).unless_foreign(is_no_number),
    key(Topic::Maze, "floors", Number, "N", "The levels of a grid of floors [default: 3]",
        set!(maze.spec.floors = |text| Some(count(text)?))).unless_foreign(is_no_number),
    key(Topic::Maze, "crossings", Number, "FRACTION", "The share of a weave's cells that cross, up to about 0.25 [default: 0.15]",
        set!(maze.spec.crossings = |text| Some(fraction(text)?))).unless_foreign(is_no_number),
    key(Topic::Maze, "entry", Cell, "X,Y", "A cell, counted from 0, `random` or `auto` [default: top left]",
        set!(maze.spec.entry = |text| place(text)?)),
    key(Topic::Maze, "exit", Cell, "X,Y", "A cell, `random`, `farthest` or `auto` [default: bottom right]",
        set!(maze.spec.exit = |text| place(text)?)),
    key(Topic::Maze, "algo", Text, "NAME", "An algorithm from `mazehost algos`, or a plugin file [default: dfs]",
        set!(maze.spec.algorithm = |text| text.into()))
        .or(&["algorithm", "generator", "gen_algo", "gen_algorithm", "generation_algorithm"]),
    key(Topic::Maze, "seed", Text, "SEED", "A number or any text; the same seed gives the same maze [default: fresh]",
        set!(maze.spec.seed = |text| seed::parse(text))),
    key(Topic::Maze, "perfect", Switch, "BOOL", "False gives a board with loops and no dead ends [default: true]",
        set!(maze.spec.perfect = |text| Some(switch(text)?))),
    key(Topic::Maze, "loops", Number, "FRACTION", "Remove this share of the inner walls, from 0 to 1",
        set!(maze.spec.loops = |text| Some(fraction(text)?))),
    key(Topic::Maze, "braid", Number, "FRACTION", "Remove this share of the dead ends, from 0 to 1",
        set!(maze.spec.braid = |text| Some(fraction(text)?))),
    key(Topic::Maze, "outline", Text, "SHAPE",
        "The maze's shape: circle, heart, star, diamond, triangle, hexagon, ring, `text:WORDS` or a picture",
        set!(maze.spec.outline = |text, raw| outline(text, raw)?))
        .unless_foreign(|text| closest(text, Outline::NAMED.map(|row| row.0)).is_none()),
    key(Topic::Maze, "mask", Text, "MASK",
        "`42`, `none`, `text:WORDS`, or a file: a picture, or a grid of # and . [default: 42]",
        set!(maze.spec.mask = |text, raw| Some(mask(text, raw)))),
    key(Topic::Maze, "mask_invert", Switch, "BOOL", "Put the maze inside the mask, and not around it [default: false]",
        set!(maze.spec.mask_invert = |text| switch(text)?)),
    key(Topic::Maze, "mask_scale", Number, "N", "Enlarge text, a grid or the 42, or `auto` to fill the maze [default: 1]",
        set!(maze.spec.mask_scale = |text| Some(auto_or(text, count)?.map_or(MaskScale::Auto, MaskScale::Times)))),
    key(Topic::Maze, "mask_at", Cell, "X,Y", "The cell of the mask's top left corner [default: centred]",
        set!(maze.spec.mask_at = |text| Some(point(text)?))),

    key(Topic::Plugins, "plugins", Folder, "DIR", "A folder to search for plugins, ahead of the usual ones; may repeat",
        |settings, _, raw| { settings.maze.catalog.name_folder(raw.into()); Ok(()) }),
    key(Topic::Plugins, "timeout", Number, "SECONDS", "Time for one maze; 0 is no limit [default: 10, growing with size]",
        set!(maze.launch.timeout = |text| auto_or(text, seconds)?.map(Duration::from_secs_f64))),

    key(Topic::Output, "output_file", Files, "FILE", "Where to write; repeat it for several formats [default: - for stdout]",
        |settings, _, raw| { settings.outputs.push(raw.into()); Ok(()) })
        .or(&["output"]),
    key(Topic::Output, "format", Text, "FORMAT",
        "hex, ascii, unicode, blocks, micromouse, csv, num, json, svg, png, gif, pdf, html, tmx, map, npy, stl or dxf \
         [default: by extension, else hex]",
        set!(format = |text| Some(Format::named(text)?))),

    key(Topic::Theme, "theme", Text, "THEME", "classic, biohazard, virus or print [default: classic; print in a book]",
        |Settings { style, .. }, text, _| {
            (style.theme, style.is_theme_chosen) = (*look_up("theme", text, &THEMES, |theme| theme.name)?, true);
            Ok(())
        }).looks_only(),
    colour!(background), colour!(wall), colour!(mask), colour!(path),
    colour!(entry), colour!(exit), colour!(head), colour!(search),

    key(Topic::Pixels, "cell_size", Number, "PIXELS", "From one wall to the next, 2 to 1000 [default: 24, less for a large maze]",
        set!(style.cell_size = |text| auto_or(text, |text| whole(text, 2..=1000))?)),
    key(Topic::Pixels, "wall_width", Number, "PIXELS", "Less than the cell size [default: an eighth of it]",
        set!(style.wall_width = |text| auto_or(text, |text| whole(text, 1..=500))?)),
    key(Topic::Solution, "solution", Switch, "BOOL", "Draw the shortest path [default: false]",
        set!(style.solution = |text| switch(text)?)).looks_only(),
    key(Topic::Extras, "heatmap", Switch, "BOOL", "Shade each cell by its distance from the entry [default: false]",
        set!(style.heatmap = |text| switch(text)?)).looks_only(),
    key(Topic::Extras, "title", Text, "TEXT", "The title of a picture, a page or a book",
        set!(style.title = |text| Some(title(text)?))),

    key(Topic::Extras, "doors", Switch, "BOOL", "Open the outer wall at the entry and the exit [default: only in an outline]",
        set!(style.doors = |text| Some(switch(text)?))).looks_only(),
    key(Topic::Extras, "font", Text, "FILE", "A TrueType or OpenType font for the text of a PDF, a PNG or a GIF",
        set!(style.print.font = |_, raw| Some(font(raw)?))).looks_only(),
    key(Topic::Paper, "paper", Text, "PAPER", "a4, letter, or a trim size such as 6x9in; a PDF of one maze is then a worksheet",
        set!(style.print.paper = |text| Some(text.parse()?))).looks_only(),

    key(Topic::Making, "cell_mm", Number, "MM", "From one wall to the next, in an STL, a DXF or a cut SVG [default: 8]",
        set!(style.making.cell_mm = |text| Some(millimetres(text)?))),
    key(Topic::Making, "wall_mm", Number, "MM", "The thickness of their walls [default: a fifth of a cell]",
        set!(style.making.wall_mm = |text| Some(millimetres(text)?))),
    key(Topic::Making, "height_mm", Number, "MM", "The height of the walls of an STL [default: 5]",
        set!(style.making.height_mm = |text| Some(millimetres(text)?))),
    key(Topic::Making, "base_mm", Number, "MM", "The thickness of its base [default: 2]",
        set!(style.making.base_mm = |text| Some(millimetres(text)?))),
    key(Topic::Making, "cut", Switch, "BOOL", "Write an SVG as the outlines of the walls, for a cutter [default: false]",
        set!(style.making.cut = |text| switch(text)?)).looks_only(),
    key(Topic::Making, "passage_tiles", Number, "N", "The tiles across a passage, in blocks, tmx and map [default: 1]",
        set!(style.making.passage_tiles = |text| Some(whole(text, 1..=64)?))),
    key(Topic::Making, "wall_tiles", Number, "N", "The tiles across a wall there [default: 1]",
        set!(style.making.wall_tiles = |text| Some(whole(text, 1..=64)?))),

    key(Topic::Solver, "solver", Text, "NAME", "The solver to use, or to animate; see `mazehost solve --help` [default: bfs]",
        set!(style.solver = |text| text.parse()?)).looks_only(),

    key(Topic::Animate, "animate", Switch, "BOOL", "Open the viewer when on a terminal [default: false]",
        set!(animate = |text| switch(text)?)).looks_only(),
    key(Topic::Delay, "render_delay", Number, "SECONDS", "Time for one step of an animation [default: auto]",
        set!(render_delay = |text| auto_or(text, seconds)?)).looks_only(),
];
