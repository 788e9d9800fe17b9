//! Every setting that a config can hold. Both syntaxes, the flags and their help are made from this.
//!
//! The settings that decide a maze have their rows beside the fields of `MazeSpec`. The others are here.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;

use super::Settings;
use crate::draw::{ClipArt, CutLines, THEMES};
use crate::formats::OutputFormat;
use crate::generate::{BLOCK_SIDES, MAZE_KEYS, ParseIntoSpec};
use crate::key;
use crate::problem::{Problem, Result, look_up};
use crate::setting::ValueKind::{Cell, Files, Folder, Names, Number, Switch, Text};
use crate::setting::values::{
    add_ons, area, auto_or, font, millimetres, none_or, paragraphs, refuse, seconds, switch, title, whole,
};
use crate::setting::{About, ValueKind, about};
use crate::text::{choices, fold_name};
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
    /// Whether the maze is made in blocks, and which part of it.
    Blocks,
    /// The user's pictures at the start and the goal.
    ClipArt,
}

/// Stores a value. It is given as text and, for the sake of paths, exactly as it was typed.
type ParseIntoSettings = fn(&mut Settings, &str, &OsStr) -> Result<(), Problem>;

/// How the value of a key is stored: in the `MazeSpec` of the settings, or elsewhere in them.
#[derive(Clone, Copy, Debug)]
enum Parser {
    IntoSpec(ParseIntoSpec),
    IntoSettings(ParseIntoSettings),
}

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
    parser: Parser,
}

impl Key {
    const fn new((topic, name, about, parser): KeyRow) -> Self {
        let About { kind, placeholder, help, aliases, forgives } = about;
        Self { name, aliases, kind, placeholder, help, topic, forgives, parser }
    }

    /// The key with this name or alias, in any letter case.
    pub fn named(typed: &str) -> Option<&'static Self> {
        let typed = fold_name(typed).replace("colour", "color");
        KEYS.iter().find(|key| key.aliases.iter().chain([&key.name]).any(|name| fold_name(name) == typed))
    }

    /// Stores a value in `settings`. `text` is `raw` as trimmed text.
    pub(super) fn apply(&self, settings: &mut Settings, text: &str, raw: &OsStr) -> Result<(), Problem> {
        match self.parser {
            Parser::IntoSpec(parse) => parse(&mut settings.maze.spec, text, raw),
            Parser::IntoSettings(parse) => parse(settings, text, raw),
        }
    }
}

/// Every setting: first those that decide the maze, and then the others.
pub static KEYS: &[Key] = &{
    // A constant can't chain iterators, so an array is filled with any key and then overwritten.
    let mut keys = [const { Key::new(OTHER_KEYS[0]) }; MAZE_KEYS.len() + OTHER_KEYS.len()];
    let mut at = 0;
    while at < keys.len() {
        keys[at] = if at < MAZE_KEYS.len() {
            let (name, about, parse) = MAZE_KEYS[at];
            Key::new((Topic::Maze, name, about, Parser::IntoSpec(parse)))
        } else {
            Key::new(OTHER_KEYS[at - MAZE_KEYS.len()])
        };
        at += 1;
    }
    keys
};

/// The topic, the name, the help and the parser of a key. Unlike a [`Key`], it can be copied in a constant.
type KeyRow = (Topic, &'static str, About, Parser);

/// Makes a [`Parser`] from an assignment to a field of the settings.
macro_rules! set {
    ($($field:ident).+ = |$text:pat_param $(, $raw:ident)?| $value:expr) => {
        Parser::IntoSettings(|settings, $text, _raw| {
            $(let $raw = _raw;)?
            settings.$($field).+ = $value;
            Ok(())
        })
    };
}

/// The row of one of the user's own colours.
macro_rules! colour {
    ($part:ident) => {
        (
            Topic::Colours,
            concat!("colors.", stringify!($part)),
            about(Text, "COLOUR", "").forgiving_all(),
            set!(style.theme.$part = |text| text.parse()?),
        )
    };
}

/// The path of a PNG, which need not exist.
fn png_name(text: &str, raw: &OsStr) -> Result<PathBuf, Problem> {
    let path = PathBuf::from(raw);
    let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    is_png.then_some(path).ok_or_else(|| refuse(text, "is not the name of a PNG", "end it in .png"))
}

const FORMAT_HELP: &str =
    const_str::concat!(choices!(OutputFormat::NAMES), " [default: by extension, else hex]");

#[rustfmt::skip]
const OTHER_KEYS: &[KeyRow] = &[
    (Topic::Maze, key::ADD,
        about(Names, "NAME", "An add-on from `mazehost algos`, such as keys, or its file; may repeat").forgiving_all(),
        Parser::IntoSettings(|settings, text, _| {
            let list = &mut settings.maze.spec.add_ons;
            if text.eq_ignore_ascii_case("none") { list.clear() } else { list.extend(add_ons(text)?) }
            Ok(())
        })),

    (Topic::Blocks, key::BLOCK,
        about(Number, "N", "Carve in blocks of about N cells a side, 16 to 1024, on all cores and at any size").forgiving_all(),
        set!(maze.spec.block = |text| none_or(text, |text| whole(text, BLOCK_SIDES))?)),
    (Topic::Blocks, key::WINDOW,
        about(Cell, "X,Y,WxH", "Make only this part of a maze in blocks").forgiving_all(),
        set!(window = |text| none_or(text, area)?)),

    (Topic::Plugins, key::PLUGINS,
        about(Folder, "DIR", "A folder to search for plugins, ahead of the usual ones; may repeat"),
        Parser::IntoSettings(|settings, _, raw| { settings.maze.catalog.name_folder(raw.into()); Ok(()) })),
    (Topic::Plugins, key::SANDBOX,
        about(Switch, "BOOL", "Use only .wasm plugins and the bundled ones, and open no native file [default: false]").forgiving_all(),
        Parser::IntoSettings(|settings, text, _| {
            // A value that is mistyped was most likely meant to turn it on, and that is the safe side.
            let is_on = switch(text);
            if !matches!(is_on, Ok(false)) { settings.maze.catalog.sandbox() }
            is_on.map(drop)
        })),
    (Topic::Plugins, key::TIMEOUT,
        about(Number, "SECONDS", "Time for one maze; 0 is no limit [default: 10, growing with size]"),
        set!(maze.launch.timeout = |text| auto_or(text, seconds)?.map(Duration::from_secs_f64))),

    (Topic::Output, key::OUTPUT_FILE,
        about(Files, "FILE", "Where to write; repeat it for several formats [default: - for stdout]")
            .also_called(&["output"]),
        Parser::IntoSettings(|settings, _, raw| { settings.outputs.push(raw.into()); Ok(()) })),
    (Topic::Output, key::FORMAT,
        about(Text, "FORMAT", FORMAT_HELP),
        set!(format = |text| Some(Format::named(text)?))),
    (Topic::Output, key::HANDOUT,
        about(Switch, "BOOL", "Leave the solution and the seed out of hex and JSON [default: false]").forgiving_all(),
        set!(style.handout = |text| switch(text)?)),

    (Topic::Theme, key::THEME,
        about(Text, "THEME", "classic, biohazard, virus or print [default: classic; print in a book]").forgiving_all(),
        Parser::IntoSettings(|Settings { style, .. }, text, _| {
            style.theme = *look_up("theme", text, &THEMES, |theme| theme.name)?;
            style.is_theme_chosen = true;
            Ok(())
        })),
    colour!(background), colour!(wall), colour!(mask), colour!(path),
    colour!(entry), colour!(exit), colour!(head), colour!(search),

    (Topic::Pixels, key::CELL_SIZE,
        about(Number, "PIXELS", "From one wall to the next, 2 to 1000 [default: 24, less for a large maze]"),
        set!(style.cell_size = |text| auto_or(text, |text| whole(text, 2..=1000))?)),
    (Topic::Pixels, key::WALL_WIDTH,
        about(Number, "PIXELS", "Less than the cell size [default: an eighth of it]"),
        set!(style.wall_width = |text| auto_or(text, |text| whole(text, 1..=500))?)),
    (Topic::Solution, key::SOLUTION,
        about(Switch, "BOOL", "Draw the shortest path [default: false]").forgiving_all(),
        set!(style.solution = |text| switch(text)?)),
    (Topic::Extras, key::HEATMAP,
        about(Switch, "BOOL", "Shade each cell by its distance from the entry [default: false]").forgiving_all(),
        set!(style.heatmap = |text| switch(text)?)),
    (Topic::Extras, "title",
        about(Text, "TEXT", "The title of a picture, a page or a book"),
        set!(style.title = |text| Some(title(text)?))),

    (Topic::Extras, key::DOORS,
        about(Switch, "BOOL", "Open the outer wall at the entry and the exit [default: only in an outline]").forgiving_all(),
        set!(style.doors = |text| Some(switch(text)?))),
    (Topic::ClipArt, key::START_PICTURE,
        about(Text, "FILE", "A picture to draw at the entry, such as a mouse").forgiving_all(),
        set!(style.start_picture = |_, raw| Some(ClipArt::open(raw)?))),
    (Topic::ClipArt, key::GOAL_PICTURE,
        about(Text, "FILE", "A picture to draw at the exit, such as its cheese").forgiving_all(),
        set!(style.goal_picture = |_, raw| Some(ClipArt::open(raw)?))),
    (Topic::Extras, key::FONT,
        about(Text, "FILE", "A TrueType or OpenType font for the text of a PDF, a PNG or a GIF").forgiving_all(),
        set!(style.print.font = |_, raw| Some(font(raw)?))),
    (Topic::Paper, key::PAPER,
        about(Text, "PAPER", "a0 to a6, letter, or a trim size such as 6x9in; a PDF of one maze is then a worksheet").forgiving_all(),
        set!(style.print.paper = |text| Some(text.parse()?))),
    (Topic::Paper, key::POSTER,
        about(Switch, "BOOL", "Leave the name and the date off a worksheet [default: false]").forgiving_all(),
        set!(style.print.is_poster = |text| switch(text)?)),
    (Topic::Paper, key::AUTHOR,
        about(Text, "NAME", "The author of a book or a worksheet").forgiving_all(),
        set!(style.print.author = |text| Some(title(text)?))),
    (Topic::Paper, key::RULES,
        about(Text, "TEXT", "How to play, in your own words, or none [default: to suit the mazes]").forgiving_all(),
        set!(style.print.rules = |text| auto_or(text, paragraphs)?)),

    (Topic::Making, key::CELL_MM,
        about(Number, "MM", "From one wall to the next, in an STL, a DXF or a cut SVG [default: 8]"),
        set!(style.making.cell_mm = |text| Some(millimetres(text)?))),
    (Topic::Making, key::WALL_MM,
        about(Number, "MM", "The thickness of their walls [default: a fifth of a cell]"),
        set!(style.making.wall_mm = |text| Some(millimetres(text)?))),
    (Topic::Making, key::HEIGHT_MM,
        about(Number, "MM", "The height of the walls of an STL [default: 5]"),
        set!(style.making.height_mm = |text| Some(millimetres(text)?))),
    (Topic::Making, key::BASE_MM,
        about(Number, "MM", "The thickness of its base [default: 2]"),
        set!(style.making.base_mm = |text| Some(millimetres(text)?))),
    (Topic::Making, key::BALL_MM,
        about(Number, "MM", "Size them for a ball of this diameter, close the rim, and sink a cup at each end").forgiving_all(),
        set!(style.making.ball_mm = |text| Some(millimetres(text)?))),
    (Topic::Making, key::CUT,
        about(Switch, "LINES", "Write an SVG for a cutter. It and a DXF follow `walls`, `passages` or `centre` [default: walls]").forgiving_all(),
        Parser::IntoSettings(|Settings { style, .. }, text, _| {
            let lines = CutLines::of_setting(text)?;
            style.making.cut = lines.is_some();
            style.making.cut_lines = lines.unwrap_or_default();
            Ok(())
        })),
    (Topic::Making, key::PASSAGE_TILES,
        about(Number, "N", "The tiles across a passage, in blocks, tmx, tmj and map [default: 1]"),
        set!(style.making.passage_tiles = |text| Some(whole(text, 1..=64)?))),
    (Topic::Making, key::WALL_TILES,
        about(Number, "N", "The tiles across a wall there [default: 1]"),
        set!(style.making.wall_tiles = |text| Some(whole(text, 1..=64)?))),
    (Topic::Making, key::TILESET,
        about(Text, "FILE", "One PNG of tiles for all Tiled maps; it is written only if it doesn't exist").forgiving_all(),
        set!(style.tileset = |text, raw| Some(png_name(text, raw)?))),

    (Topic::Solver, "solver",
        about(Text, "NAME", "The solver to use, or to animate; see `mazehost solve --help` [default: bfs]").forgiving_all(),
        set!(style.solver = |text| text.parse()?)),

    (Topic::Animate, "animate",
        about(Switch, "BOOL", "Open the viewer when on a terminal [default: false]").forgiving_all(),
        set!(animate = |text| switch(text)?)),
    (Topic::Delay, "render_delay",
        about(Number, "SECONDS", "Time for one step in the viewer [default: auto]").forgiving_all(),
        set!(render_delay = |text| auto_or(text, seconds)?)),
];
