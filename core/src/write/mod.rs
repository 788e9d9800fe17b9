//! File formats. Each is one file here, and one row of the table.

mod book;
mod boxes;
mod command;
mod cut;
#[cfg(feature = "files")]
pub mod files;
mod gif;
mod html;
mod json;
pub mod learning;
mod level;
mod movingai;
mod npy;
mod num;
mod pdf;
mod plan;
mod png;
mod sheet;
mod stl;
mod svg;
mod table;
mod text;
mod tmx;
#[cfg(feature = "files")]
mod unused;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

pub use self::book::{Book, Choice, Level, Levels, PuzzleEntry};
pub use self::html::WebPage;
pub use self::sheet::Sheet;
use self::table::{Grids, Row, TABLE, keeps};
use crate::draw::Style;
use crate::maze::{AnyMaze, Maze, Tiling};
use crate::problem::{Error, Problem, Result, look_up};

/// The extensions of formats that we don't write, which a hex file must not pass for, each kind
/// with what would do.
const OTHER_FORMATS: [(&str, &str); 6] = [
    (
        "jpg jpeg jfif jxl bmp webp tif tiff avif heic ico eps ps svgz psd xcf tga pbm pgm ppm pnm emf wmf",
        "for a picture, use .png, .svg, .gif or .pdf",
    ),
    ("apng mp4 webm mov avi mkv", "for an animation, use .gif or .html"),
    (
        "obj dwg glb gltf 3mf scad ply fbx dae step stp blend gcode",
        "for a model, use .stl, and for a cutter .dxf or .svg",
    ),
    ("tmj tsx tsj tscn tres ldtk unity", "for a game level, use .tmx, .json or .csv"),
    ("doc docx odt odg rtf ppt pptx odp epub tex", "for a document, use .pdf"),
    (
        "xls xlsx ods tsv xml yaml yml toml parquet arrow h5 hdf5 pkl pt sqlite zip gz tar tgz xz zst bz2 7z",
        "for data, use .json, .csv or .npy",
    ),
];

/// What a format is asked to write.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub maze: &'a AnyMaze,
    pub style: &'a Style,
    /// The name of the file, without its folder, for a companion file to go by.
    pub name: &'a str,
}

impl<'a> Subject<'a> {
    /// For a format that holds only squares, and has been vetted.
    pub fn squares(self) -> io::Result<&'a Maze> {
        self.maze.as_square().ok_or_else(|| io::Error::other("this format holds only squares"))
    }
}

pub(crate) type Writer = fn(Subject, &mut dyn Write) -> io::Result<()>;

/// A way to write a maze. Get one from its name: `"svg".parse::<Format>()`.
#[derive(Clone, Copy)]
pub struct Format(&'static Row);

impl Format {
    const HEX: Self = Self(&TABLE[0]);

    /// The format that a file's name calls for, which is hex unless its extension names another.
    ///
    /// # Errors
    ///
    /// If the extension names a format that is not written.
    pub fn for_path(path: &Path) -> Result<Self, Problem> {
        Self::implied_by(path).unwrap_or(Ok(Self::HEX))
    }

    /// The format that the extension of `path` names, if it names any, or why that is not written.
    pub(crate) fn implied_by(path: &Path) -> Option<Result<Self, Problem>> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        let other = OTHER_FORMATS.iter().find(|(all, _)| all.split(' ').any(|other| other == extension));
        match (extension.as_str(), other) {
            (_, Some((_, advice))) => Some(Err(Problem::bad_value(format!(
                "mazehost doesn't write .{extension} files"
            ))
            .remedy(*advice))),
            ("npz", _) => {
                Some(Err(Problem::bad_value("an .npz file holds a whole data set of `mazehost batch`")
                    .remedy("a file of one maze is .npy")))
            }
            ("jsonl" | "ndjson", _) => Some(Self::named("json")),
            ("htm", _) => Some(Self::named("html")),
            (name, _) => Self::named(name).ok().map(Ok),
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self, Problem> {
        look_up("format", name, TABLE, |row| row.name).map(Self)
    }

    /// Whether it is not meant to be read as text.
    pub fn is_binary(self) -> bool {
        self.0.is_binary
    }

    /// Whether it shows how the maze was made.
    pub fn is_animated(self) -> bool {
        self.0.is_animated
    }

    /// Refuses what is past this format's limits, before there is a maze.
    ///
    /// # Errors
    ///
    /// If a maze of this grid can't be written in this style.
    pub fn vet(self, tiling: Tiling, style: &Style) -> Result<()> {
        // A cut has a lower limit of its own, which is the one to name.
        let is_cut = style.making.cut && self.0.name == "svg";
        let vetted = match self.0.most_cells.filter(|&most| !is_cut && tiling.cell_count() > most) {
            _ if !tiling.is_square() && self.0.grids == Grids::Square => Err(needs_squares(tiling)),
            Some(most) => Err(Problem::past_limit(format!("{tiling} is past its limit of {most} cells"))
                .remedy(format!(
                    "choose a smaller maze, or {}",
                    if tiling.is_square() { "hex or png" } else { "json" }
                ))),
            None => (self.0.vet)(tiling, style),
        };
        vetted.map_err(|problem| problem.context(format!("cannot write {self}")).into())
    }

    /// What `maze` has that this format has no place for.
    pub fn losses(self, maze: &AnyMaze) -> Vec<&'static str> {
        let mut losses = self.losses_of_maze(maze);
        if self.0.keeps & keeps::SETTINGS == 0 && maze.origin.is_some() {
            losses.push("the seed and the settings");
        }
        losses
    }

    /// The same, but for how it was made.
    fn losses_of_maze(self, maze: &AnyMaze) -> Vec<&'static str> {
        let lacks = |what: u8| self.0.keeps & what == 0;
        let losses = [
            (lacks(keeps::ENDPOINTS), "the entry and the exit"),
            (
                !lacks(keeps::ENDPOINTS) && lacks(keeps::EXITS) && maze.exits.len() > 1,
                "all exits but the nearest",
            ),
            (
                !lacks(keeps::ENDPOINTS) && lacks(keeps::SHARED_CELL) && maze.exits.contains(&maze.entry),
                "the exit that is also the entry",
            ),
            (lacks(keeps::GAPS) && !maze.gaps.is_empty(), "the gaps in the border"),
        ];
        losses.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect()
    }
}

/// For a format that can't hold this grid.
fn needs_squares(tiling: Tiling) -> Problem {
    let holds = |row: &&Row| {
        row.grids == Grids::All || row.grids == Grids::Flat && tiling.kind().grid().model().is_some()
    };
    let names: Vec<_> = TABLE.iter().filter(holds).map(|row| row.name).collect();
    Problem::conflict(format!("it holds only the square grid, and this one is {}", tiling.kind()))
        .remedy(format!("choose from: {}", names.join(", ")))
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::named(name).map_err(Error::from)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name)
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.name)
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name
    }
}

impl Eq for Format {}

impl Maze {
    /// As [`AnyMaze::write`].
    ///
    /// # Errors
    ///
    /// If the maze is past the format's limits, or `out` fails.
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        AnyMaze::write(self, format, out)
    }
}

impl AnyMaze {
    /// Writes the maze in `format`, in the default style. Give `out` a buffer if it is a file.
    ///
    /// Of a format that has two files, such as `tmx`, this writes the main one.
    ///
    /// # Errors
    ///
    /// If the maze is past the format's limits, or `out` fails.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        self.write_styled(format, &Style::default(), &mut out)
    }

    /// As [`write`](Self::write), in a style of your own.
    ///
    /// # Errors
    ///
    /// If the maze is past the format's limits, or `out` fails.
    pub fn write_styled(&self, format: Format, style: &Style, out: &mut dyn Write) -> Result<()> {
        format.vet(self.tiling(), style)?;
        (format.0.write)(Subject { maze: self, style, name: &format!("maze.{format}") }, out)
            .and_then(|()| out.flush())
            .map_err(|error| Error::io("write the maze", error))
    }
}
