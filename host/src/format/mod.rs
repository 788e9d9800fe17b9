//! File formats. Each is one file here, and one row of the table.

mod boxes;
mod gif;
pub(crate) mod html;
pub(crate) mod json;
mod movingai;
mod npy;
#[cfg(feature = "cli")]
pub(crate) mod npz;
mod num;
pub(crate) mod pdf;
mod png;
#[cfg(feature = "cli")]
pub(crate) mod sheet;
mod svg;
mod table;
mod text;
mod tmx;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use self::table::{Row, TABLE, keeps};
use crate::draw::Style;
use crate::geometry::Size;
use crate::solve::Solver;
use crate::text::{look_up, quoted};
use crate::{Error, Maze, Result};

/// The extensions of formats that we don't write, which a hex file must not pass for, each kind
/// with what would do.
const OTHER_FORMATS: [(&str, &str); 6] = [
    (
        "jpg jpeg jfif jxl bmp webp tif tiff avif heic ico eps ps svgz psd xcf tga pbm pgm ppm pnm emf wmf",
        "for a picture, use .png, .svg, .gif or .pdf",
    ),
    ("apng mp4 webm mov avi mkv", "for an animation, use .gif or .html"),
    (
        "obj stl dxf dwg glb gltf 3mf scad ply fbx dae step stp blend gcode",
        "drawing and CAD programs read .svg",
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
    pub maze: &'a Maze,
    pub style: &'a Style,
    /// The solver that an animation shows.
    pub solver: &'a Solver,
    /// The name of the file, without its folder, for a companion file to go by.
    pub name: &'a str,
}

pub(crate) type Writer = fn(Subject, &mut dyn Write) -> io::Result<()>;

/// A way to write a maze. Get one from its name: `"svg".parse::<Format>()`.
#[derive(Clone, Copy)]
pub struct Format(&'static Row);

impl Format {
    /// The format that a file's name calls for.
    pub(crate) fn for_path(path: &Path) -> Result<Self, String> {
        Self::implied_by(path).unwrap_or(Ok(Self(&TABLE[0])))
    }

    /// The format that the extension of `path` names, if it names any, or why that is not written.
    pub(crate) fn implied_by(path: &Path) -> Option<Result<Self, String>> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        let other = OTHER_FORMATS.iter().find(|(all, _)| all.split(' ').any(|other| other == extension));
        match (extension.as_str(), other) {
            (_, Some((_, advice))) => {
                Some(Err(format!("mazehost doesn't write .{extension} files; {advice}")))
            }
            ("npz", _) => Some(Err(
                "an .npz file holds a whole data set of `mazehost batch`; a file of one maze is .npy".into(),
            )),
            ("jsonl" | "ndjson", _) => Some(Self::named("json")),
            ("htm", _) => Some(Self::named("html")),
            (name, _) => Self::named(name).ok().map(Ok),
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self, String> {
        look_up("format", name, TABLE, |row| row.name).map(Self)
    }

    pub(crate) fn is_binary(self) -> bool {
        self.0.is_binary
    }

    /// Whether it shows how the maze was made.
    pub(crate) fn is_animated(self) -> bool {
        self.0.is_animated
    }

    /// Refuses what is past this format's limits, before there is a maze.
    pub(crate) fn vet(self, size: Size, style: &Style) -> Result<()> {
        let vetted = match self.0.most_cells.filter(|&most| size.width * size.height > most) {
            Some(most) => Err(format!(
                "{}x{} is past its limit of {most} cells; choose a smaller maze, or hex or png",
                size.width, size.height
            )),
            None => (self.0.vet)(size, style),
        };
        vetted.map_err(|message| Error::refused(format!("cannot write {self}: {message}")))
    }

    /// Refuses a name by which the file and its companion could not refer to each other.
    pub(crate) fn vet_name(self, name: &str) -> Result<()> {
        match name.chars().find(|&c| self.0.companion.is_some_and(|companion| (companion.forbids)(c))) {
            Some(c) => Err(Error::refused(format!(
                "cannot write {self}: the files can't refer to each other with {} in their names; choose another name",
                quoted(&c.to_string())
            ))),
            None => Ok(()),
        }
    }

    /// Whether its readers would take a drawn solution for something else, so that it is left out.
    pub(crate) fn misreads_solution(self) -> bool {
        self.0.name == "micromouse"
    }

    pub(crate) fn writer(self) -> Writer {
        self.0.write
    }

    /// The name and the writer of the file that goes beside the one called `name`, if any does.
    pub(crate) fn companion(self, name: &str) -> Option<(String, Writer)> {
        self.0.companion.map(|companion| ((companion.name)(name), companion.write))
    }

    /// What `maze` has that this format has no place for.
    pub(crate) fn losses(self, maze: &Maze) -> Vec<&'static str> {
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
            (lacks(keeps::RECIPE) && maze.origin.is_some(), "the seed and the settings"),
        ];
        losses.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect()
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::named(name).map_err(Error::refused)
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
    /// Writes the maze in `format`, in the default style. Give `out` a buffer if it is a file.
    ///
    /// Of a format that has two files, such as `tmx`, this writes the main one.
    ///
    /// # Errors
    ///
    /// If the maze is past the format's limits, or `out` fails.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        let style = &Style::default();
        format.vet(self.size, style)?;
        let subject =
            Subject { maze: self, style, solver: <&Solver>::default(), name: &format!("maze.{format}") };
        format.writer()(subject, &mut out)
            .and_then(|()| out.flush())
            .map_err(|error| Error::io("write the maze", error))
    }
}
