//! Every setting, defined once. This table feeds the config files, the flags, help and the man page.

use std::ffi::OsStr;
use std::time::Duration;

use super::Settings;
use super::values::{auto_or, fraction, mask, place, point, seconds, side, title, whole};
use crate::draw::{Rgb, THEMES};
use crate::solve::Solver;
use crate::text::{boolean, fold, look_up};
use crate::{Format, MaskScale, seed};

/// Which commands have a key's flag. A config may hold any key, whatever the command.
pub(crate) mod group {
    pub const MAZE: u16 = 1 << 0;
    pub const PLUGINS: u16 = 1 << 1;
    pub const OPTIONS: u16 = 1 << 2;
    pub const OUTPUT: u16 = 1 << 3;
    pub const THEME: u16 = 1 << 4;
    pub const PIXELS: u16 = 1 << 5;
    pub const SOLUTION: u16 = 1 << 6;
    pub const EXTRAS: u16 = 1 << 7;
    pub const SOLVER: u16 = 1 << 8;
    pub const ANIMATE: u16 = 1 << 9;
    pub const DELAY: u16 = 1 << 10;
    /// All that decides a maze.
    pub const MAKING: u16 = MAZE | PLUGINS | OPTIONS;
    /// All that decides how a picture looks.
    pub const LOOKS: u16 = THEME | PIXELS | SOLUTION | EXTRAS;
    pub const ALL: u16 = u16::MAX;
}

/// What the value of a true-or-false key is called.
pub(crate) const BOOL: &str = "BOOL";

/// Stores a value, given as text and, for the sake of paths, exactly as it was typed.
type Apply = fn(&mut Settings, &str, &OsStr) -> Result<(), String>;

pub(crate) struct Key {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub value_name: &'static str,
    pub help: &'static str,
    pub group: u16,
    /// Whether a bad value in a config is only a warning.
    pub looks_only: bool,
    pub apply: Apply,
}

const fn key(
    group: u16,
    name: &'static str,
    value_name: &'static str,
    help: &'static str,
    apply: Apply,
) -> Key {
    Key { name, aliases: &[], value_name, help, group, looks_only: false, apply }
}

impl Key {
    const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    const fn looks_only(self) -> Self {
        Self { looks_only: true, ..self }
    }

    pub fn named(typed: &str) -> Option<&'static Self> {
        let typed = fold(typed).replace("colour", "color");
        KEYS.iter().find(|key| key.aliases.iter().chain([&key.name]).any(|name| fold(name) == typed))
    }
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
            0,
            concat!("colors.", stringify!($part)),
            "",
            "",
            set!(style.theme.$part = |text| Rgb::parse(text)?),
        )
        .looks_only()
    };
}

use group::{ANIMATE, DELAY, EXTRAS, MAZE, OUTPUT, PIXELS, PLUGINS, SOLUTION, SOLVER, THEME};

#[rustfmt::skip]
pub(crate) static KEYS: &[Key] = &[
    key(MAZE, "width", "CELLS", "Columns [default: 20]", set!(maze.width = |text| side(text)?)),
    key(MAZE, "height", "CELLS", "Rows [default: 15]", set!(maze.height = |text| side(text)?)),
    key(MAZE, "entry", "X,Y", "A cell, counted from 0, or `random` [default: top left]",
        set!(maze.entry = |text| place(text)?)),
    key(MAZE, "exit", "X,Y", "A cell, `random` or `farthest` [default: bottom right]",
        set!(maze.exit = |text| place(text)?)),
    key(MAZE, "algo", "NAME", "An algorithm from `mazehost algos`, or a plugin file [default: dfs]",
        set!(maze.algorithm = |text| text.into()))
        .or(&["algorithm", "generator", "gen_algo", "gen_algorithm", "generation_algorithm"]),
    key(MAZE, "seed", "SEED", "A number or any text; the same seed gives the same maze [default: fresh]",
        set!(maze.seed = |text| seed::parse(text))),
    key(MAZE, "perfect", BOOL, "False gives a board with loops and no dead ends [default: true]",
        set!(maze.perfect = |text| Some(boolean(text)?))),
    key(MAZE, "loops", "FRACTION", "Remove this share of the inner walls, from 0 to 1",
        set!(maze.loops = |text| Some(fraction(text)?))),
    key(MAZE, "braid", "FRACTION", "Remove this share of the dead ends, from 0 to 1",
        set!(maze.braid = |text| Some(fraction(text)?))),
    key(MAZE, "mask", "MASK",
        "`42`, `none`, `text:WORDS`, or a file: a picture, or a grid of # and . [default: 42]",
        set!(maze.mask = |text, raw| mask(text, raw))),
    key(MAZE, "mask_invert", BOOL, "Put the maze inside the mask, and not around it [default: false]",
        set!(maze.mask_invert = |text| boolean(text)?)),
    key(MAZE, "mask_scale", "N", "Enlarge text, a grid or the 42, or `auto` to fill the maze [default: 1]",
        set!(maze.mask_scale = |text| Some(auto_or(text, side)?.map_or(MaskScale::Auto, MaskScale::Times)))),
    key(MAZE, "mask_at", "X,Y", "The cell of the mask's top left corner [default: centred]",
        set!(maze.mask_at = |text| Some(point(text)?))),

    key(PLUGINS, "plugins", "DIR", "One more folder to search for plugins, ahead of the usual ones",
        |settings, _, raw| { settings.maze.catalog.prepend(raw.into()); Ok(()) }),
    key(PLUGINS, "timeout", "SECONDS", "Time for one maze; 0 is no limit [default: 10, growing with size]",
        set!(maze.launch.timeout = |text| auto_or(text, seconds)?.map(Duration::from_secs_f64))),

    key(OUTPUT, "output_file", "FILE", "Where to write; repeat it for several formats [default: - for stdout]",
        |settings, _, raw| { settings.outputs.push(raw.into()); Ok(()) })
        .or(&["output"]),
    key(OUTPUT, "format", "FORMAT",
        "hex, ascii, unicode, blocks, micromouse, csv, num, json, svg, png, gif, pdf, html, tmx, map or npy \
         [default: by extension, else hex]",
        set!(format = |text| Some(Format::named(text)?))),

    key(THEME, "theme", "THEME", "classic, biohazard, virus or print [default: classic; print in a book]",
        |Settings { style, .. }, text, _| {
            (style.theme, style.is_theme_chosen) = (*look_up("theme", text, &THEMES, |theme| theme.name)?, true);
            Ok(())
        }).looks_only(),
    colour!(background), colour!(wall), colour!(mask), colour!(path),
    colour!(entry), colour!(exit), colour!(head), colour!(search),

    key(PIXELS, "cell_size", "PIXELS", "From one wall to the next, 2 to 1000 [default: 24, less for a large maze]",
        set!(style.cell_size = |text| auto_or(text, |text| whole(text, 2..=1000))?)),
    key(PIXELS, "wall_width", "PIXELS", "Less than the cell size [default: an eighth of it]",
        set!(style.wall_width = |text| auto_or(text, |text| whole(text, 1..=500))?)),
    key(SOLUTION, "solution", BOOL, "Draw the shortest path [default: false]",
        set!(style.solution = |text| boolean(text)?)).looks_only(),
    key(EXTRAS, "heatmap", BOOL, "Shade each cell by its distance from the entry [default: false]",
        set!(style.heatmap = |text| boolean(text)?)).looks_only(),
    key(EXTRAS, "title", "TEXT", "The title of a picture, a page or a book",
        set!(style.title = |text| Some(title(text)?))),

    key(SOLVER, "solver", "NAME", "The solver to use, or to animate; see `mazehost solve --help` [default: bfs]",
        set!(solver = |text| Solver::named(text)?)).looks_only(),

    key(ANIMATE, "animate", BOOL, "Open the viewer when on a terminal [default: false]",
        set!(animate = |text| boolean(text)?)).looks_only(),
    key(DELAY, "render_delay", "SECONDS", "Time for one step of an animation [default: auto]",
        set!(render_delay = |text| auto_or(text, seconds)?)).looks_only(),
];
