//! Every setting that decides a maze, declared once: its field, its default, its key and its record.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::declare::maze_settings;
use crate::backend::{DEFAULT_ALGORITHM, OptionSetting};
use crate::generate::Place;
#[cfg(feature = "config")]
use crate::generate::seed;
use crate::key;
use crate::mask::{Mask, MaskScale, Outline};
use crate::maze::{GridKind, Point};
#[cfg(feature = "config")]
use crate::problem::fraction;
#[cfg(feature = "config")]
use crate::setting::{
    ValueKind::{Cell, Number, Switch, Text},
    about, values,
};
#[cfg(feature = "config")]
use crate::text::{choices, closest};

pub(super) const USUAL_RINGS: usize = 10;
pub(super) const USUAL_FLOORS: usize = 3;

/// Marks a setting that the table records nothing of. A maze has its size and its seed anyway, and the
/// algorithm is recorded by the name under which it was found.
const KEPT_ELSEWHERE: Option<Value> = None;

// Some formats of serde go by the order of the fields, so a new one comes last.
maze_settings! {
    /// All that decides a maze, as plain data that serde can store. The methods of
    /// [`MazeBuilder`](crate::MazeBuilder) say more of each field.
    ///
    /// ```
    /// # use mazehost_core as mazehost;
    /// use mazehost::{Maze, MazeBuilder, MazeSpec};
    ///
    /// let builder = Maze::builder().size(12, 8).algorithm("prim").seed(3);
    /// let stored = serde_json::to_string(&builder.spec)?;
    ///
    /// let spec: MazeSpec = serde_json::from_str(&stored)?;
    /// assert_eq!(MazeBuilder::from(spec).build()?, builder.build()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    #[non_exhaustive]
    pub struct MazeSpec {
        /// The columns.
        width: usize = 20 => {
            key: key::WIDTH,
            about: about(Number, "CELLS", "Columns [default: 20]"),
            parse: |text, _| values::side(text)?,
            record: |_| KEPT_ELSEWHERE,
        };

        /// The rows.
        height: usize = 15 => {
            key: key::HEIGHT,
            about: about(Number, "CELLS", "Rows [default: 15]"),
            parse: |text, _| values::side(text)?,
            record: |_| KEPT_ELSEWHERE,
        };

        /// What the cells are.
        grid: GridKind = GridKind::default() => {
            key: key::GRID,
            about: about(Text, "GRID", const_str::concat!(choices!(GridKind::NAMES), " [default: square]"))
                .forgiving(|text| closest(text, GridKind::NAMES.iter().copied()).is_none()),
            parse: |text, _| text.parse()?,
            record: |spec| spec.grid.as_setting().map(Value::from),
        };

        /// The rings of a circle, or `None` for ten.
        rings: Option<usize> = None => {
            key: key::RINGS,
            about: about(Number, "N", "The rings of a circle, in place of a size [default: 10]")
                .forgiving(is_no_number),
            parse: |text, _| Some(values::count(text)?),
            record: |spec| spec.rings.map(Value::from),
        };

        /// The levels of a grid of floors, or `None` for three.
        floors: Option<usize> = None => {
            key: key::FLOORS,
            about: about(Number, "N", "The levels of a grid of floors [default: 3]")
                .forgiving(is_no_number),
            parse: |text, _| Some(values::count(text)?),
            record: |spec| spec.floors.map(Value::from),
        };

        /// The share of a weave's cells that cross, or `None` for 0.15.
        crossings: Option<f64> = None => {
            key: key::CROSSINGS,
            about: about(Number, "FRACTION", "The share of a weave's cells that cross, up to about 0.25 [default: 0.15]")
                .forgiving(is_no_number),
            parse: |text, _| Some(fraction(text)?),
            record: |spec| spec.crossings.map(Value::from),
        };

        /// Where the maze is entered.
        entry: Place = Place::Corner => {
            key: key::ENTRY,
            about: about(Cell, "X,Y", "A cell, counted from 0, `random` or `auto` [default: top left]"),
            parse: |text, _| Place::parse(text)?,
            record: |spec| (spec.entry != Place::Corner).then(|| as_text(spec.entry)),
        };

        /// Where it is left.
        exit: Place = Place::Corner => {
            key: key::EXIT,
            about: about(Cell, "X,Y", "A cell, which may repeat, or `random`, `farthest` or `auto` [default: bottom right]"),
            parse: |text, _| Place::parse(text)?,
            record: |spec| spec.recorded_exits(),
        };

        /// The name of an algorithm, or the path of a plugin file.
        algorithm: String = DEFAULT_ALGORITHM.into() => {
            key: key::ALGO,
            about: about(Text, "NAME", "An algorithm from `mazehost algos`, or a plugin file [default: dfs]")
                .also_called(&["algorithm", "generator", "gen_algo", "gen_algorithm", "generation_algorithm"]),
            parse: |text, _| text.into(),
            record: |_| KEPT_ELSEWHERE,
        };

        /// The algorithm's own options. See [`MazeBuilder::option`](crate::MazeBuilder::option).
        #[doc(hidden)]
        options: Vec<OptionSetting> = Vec::new();

        /// The seed, or `None` to draw a fresh one.
        seed: Option<u64> = None => {
            key: key::SEED,
            about: about(Text, "SEED", "A number or any text; the same seed gives the same maze [default: fresh]"),
            parse: |text, _| seed::parse(text),
            record: |_| KEPT_ELSEWHERE,
        };

        /// Whether there must be exactly one way between any two cells.
        perfect: Option<bool> = None => {
            key: key::PERFECT,
            about: about(Switch, "BOOL", "False gives a board with loops and no dead ends [default: true]"),
            parse: |text, _| Some(values::switch(text)?),
            record: |spec| spec.perfect.map(Value::from),
        };

        /// Whether `perfect = true` is dropped for an algorithm that makes loops, where it would be an error.
        /// A front end sets this when its user names an algorithm over a config that says `perfect`.
        #[doc(hidden)]
        perfect_gives_way: bool = false;

        /// The share of the inner walls to remove.
        loops: Option<f64> = None => {
            key: key::LOOPS,
            about: about(Number, "FRACTION", "Remove this share of the inner walls, from 0 to 1"),
            parse: |text, _| Some(fraction(text)?),
            record: |spec| spec.loops.map(Value::from),
        };

        /// The share of the dead ends to remove.
        braid: Option<f64> = None => {
            key: key::BRAID,
            about: about(Number, "FRACTION", "Remove this share of the dead ends, from 0 to 1"),
            parse: |text, _| Some(fraction(text)?),
            record: |spec| spec.braid.map(Value::from),
        };

        /// Which cells are solid. `None` stands for the 42, or for no mask if there is an outline.
        mask: Option<Mask> = None => {
            key: key::MASK,
            about: about(Text, "MASK", "`42`, `none`, `text:WORDS`, or a file: a picture, or a grid of # and . [default: 42]"),
            parse: |text, raw| Some(values::mask(text, raw)),
            record: |spec| Some(as_text(spec.mask_in_use())),
        };

        /// Whether the maze lies inside the mask, and not around it.
        mask_invert: bool = false => {
            key: key::MASK_INVERT,
            about: about(Switch, "BOOL", "Put the maze inside the mask, and not around it [default: false]"),
            parse: |text, _| values::switch(text)?,
            record: |spec| spec.mask_invert.then_some(Value::Bool(true)),
        };

        /// How far the mask is enlarged.
        mask_scale: Option<MaskScale> = None => {
            key: key::MASK_SCALE,
            about: about(Number, "N", "Enlarge text, a grid or the 42, or `auto` to fill the maze [default: 1]"),
            parse: |text, _| Some(values::auto_or(text, values::count)?.map_or(MaskScale::Auto, MaskScale::Times)),
            record: |spec| spec.mask_scale.map(as_text),
        };

        /// The cell of the mask's top left corner, or `None` to centre it.
        mask_at: Option<Point> = None => {
            key: key::MASK_AT,
            about: about(Cell, "X,Y", "The cell of the mask's top left corner [default: centred]"),
            parse: |text, _| Some(values::point(text)?),
            record: |spec| spec.mask_at.map(as_text),
        };

        /// The shape that the maze fills.
        #[serde(skip_serializing_if = "Option::is_none")]
        outline: Option<Outline> = None => {
            key: key::OUTLINE,
            about: about(Text, "SHAPE", "The maze's shape: circle, heart, star, diamond, triangle, hexagon, ring, `text:WORDS` or a picture")
                .forgiving(|text| closest(text, Outline::NAMED.map(|(name, _)| name)).is_none()),
            parse: |text, raw| values::outline(text, raw)?,
            record: |spec| spec.outline.as_ref().map(as_text),
        };

        /// The exits after the first. If there are any, each exit must be a cell.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        more_exits: Vec<Place> = Vec::new();

        /// The names of the add-ons, or the paths of their files, in the order in which they run.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        add_ons: Vec<String> = Vec::new();

        /// Whether both sides were asked for. If not, one that is at its default gives way to the algorithm's own.
        #[doc(hidden)]
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        is_size_chosen: bool = false;

        /// About how many cells a side each block has, or `None` for a maze that is carved whole.
        #[serde(skip_serializing_if = "Option::is_none")]
        block: Option<usize> = None;
    }
}

impl MazeSpec {
    fn recorded_exits(&self) -> Option<Value> {
        if self.more_exits.is_empty() {
            return (self.exit != Place::Corner).then(|| as_text(self.exit));
        }
        Some([self.exit].iter().chain(&self.more_exits).map(as_text).collect())
    }
}

/// A value as a config would spell it.
fn as_text(value: impl std::fmt::Display) -> Value {
    value.to_string().into()
}

#[cfg(feature = "config")]
fn is_no_number(text: &str) -> bool {
    !text.starts_with(|c: char| c.is_ascii_digit())
}
