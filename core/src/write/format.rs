//! Chooses a format, checks that it can hold a maze, and writes one in it.

use std::fmt;
use std::io::Write;
use std::path::Path;
use std::str::FromStr;

use super::losses::losses;
use super::subject::Subject;
use super::writers::Writer;
use crate::draw::Style;
use crate::formats::{Holds, OutputFacts, OutputFormat, keeps};
use crate::generate::Window;
use crate::maze::{AnyMaze, Maze, Tiling};
use crate::problem::{Error, Problem, Result, look_up};
use crate::text::fold_name;

/// Extensions of formats that are not written, in groups, each with advice on what to use instead. An
/// unknown extension gets hex, but a hex file must not pass for one of these.
const OTHER_FORMATS: [(&str, &str); 6] = [
    (
        "jpg jpeg jfif jxl bmp webp tif tiff avif heic ico eps ps svgz psd xcf tga pbm pgm ppm pnm emf wmf",
        "for a picture, use .png, .svg, .gif or .pdf",
    ),
    ("apng mp4 webm mov avi mkv", "for an animation, use .gif or .html"),
    (
        "obj dwg gltf 3mf scad ply fbx dae step stp blend gcode",
        "for a model, use .stl or .glb, and for a cutter .dxf or .svg",
    ),
    ("tsx tsj tscn tres ldtk unity", "for a game level, use .tmx, .tmj, .glb, .json or .csv"),
    ("doc docx odt odg rtf ppt pptx odp epub tex", "for a document, use .pdf"),
    (
        "xls xlsx ods tsv xml yaml yml toml parquet arrow h5 hdf5 pkl pt sqlite zip gz tar tgz xz zst bz2 7z",
        "for data, use .json, .csv or .npy",
    ),
];

/// A way to write a maze. Get one from its name, or from the name of a file.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{Format, Maze};
///
/// let format: Format = "ascii".parse()?;
/// let mut text = Vec::new();
/// Maze::builder().size(3, 2).build()?.write(format, &mut text)?;
/// assert!(text.starts_with(b"+--+--+--+\n"));
///
/// assert!(Format::for_path("maze.png".as_ref())?.is_binary());
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Format(pub(super) OutputFormat);

impl Format {
    /// One of the [`losses`](Self::losses).
    #[doc(hidden)]
    pub const SEED_AND_SETTINGS: &str = "the seed and the settings";
    // The formats that a front end has to tell apart.
    #[doc(hidden)]
    pub const HEX: Self = Self(OutputFormat::Hex);
    #[doc(hidden)]
    pub const JSON: Self = Self(OutputFormat::Json);
    #[doc(hidden)]
    pub const BLOCKS: Self = Self(OutputFormat::Blocks);
    #[doc(hidden)]
    pub const CSV: Self = Self(OutputFormat::Csv);
    #[doc(hidden)]
    pub const PNG: Self = Self(OutputFormat::Png);
    #[doc(hidden)]
    pub const PDF: Self = Self(OutputFormat::Pdf);
    #[doc(hidden)]
    pub const HTML: Self = Self(OutputFormat::Html);

    fn all() -> impl Iterator<Item = Self> {
        OutputFormat::ALL.iter().copied().map(Self)
    }

    pub(super) fn facts(self) -> &'static OutputFacts {
        self.0.facts()
    }

    pub(super) fn writer(self) -> Writer {
        Writer::of(self.0)
    }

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
        if let Some((_, advice)) =
            OTHER_FORMATS.iter().find(|(all, _)| all.split(' ').any(|other| other == extension))
        {
            let problem = Problem::bad_value(format!("mazehost doesn't write .{extension} files"));
            return Some(Err(problem.remedy(*advice)));
        }
        if extension == "npz" {
            let problem = Problem::bad_value("an .npz file holds a whole data set of `mazehost batch`");
            return Some(Err(problem.remedy("a file of one maze is .npy")));
        }
        let folded = fold_name(&extension);
        let has_extension = |format: &Self| {
            format.facts().name == folded || format.facts().other_extensions.contains(&extension.as_str())
        };
        Self::all().filter(|format| format.facts().goes_by_extension).find(has_extension).map(Ok)
    }

    pub(crate) fn named(name: &str) -> Result<Self, Problem> {
        look_up("format", name, OutputFormat::ALL, |format| format.facts().name).copied().map(Self)
    }

    /// Whether it is not meant to be read as text.
    pub fn is_binary(self) -> bool {
        self.facts().is_binary
    }

    /// Whether it shows how the maze was made.
    #[doc(hidden)]
    pub fn is_animated(self) -> bool {
        self.facts().is_animated
    }

    /// Whether it takes its tiles from a picture.
    #[cfg(feature = "files")]
    pub(super) fn has_tileset(self) -> bool {
        self.facts().uses.contains(&crate::key::TILESET)
    }

    /// Whether it can hold a grid of this kind.
    pub(super) fn holds(self, tiling: Tiling) -> bool {
        match self.facts().holds {
            Holds::Squares => tiling.is_square(),
            Holds::Models => tiling.kind().definition().model().is_some(),
            Holds::AnyGrid => true,
        }
    }

    /// Refuses what is past this format's limits, before there is a maze.
    ///
    /// # Errors
    ///
    /// If a maze of this grid can't be written in this style.
    pub fn vet(self, tiling: Tiling, style: &Style) -> Result<()> {
        self.vet_for(&self.writer(), tiling, style)
    }

    fn vet_for(self, writer: &Writer, tiling: Tiling, style: &Style) -> Result<()> {
        let vetted = self.vet_grid(tiling, style).and_then(|()| (writer.vet)(tiling, style));
        vetted.map_err(|problem| problem.context(format!("cannot write {self}")).into())
    }

    fn vet_grid(self, tiling: Tiling, style: &Style) -> Result<(), Problem> {
        let facts = self.facts();
        // A format that holds only models is left to its writer, which gives a better reason.
        if facts.holds == Holds::Squares && !self.holds(tiling) {
            let others = Self::all().filter(|other| other.holds(tiling));
            let names: Vec<_> = others.map(|other| other.facts().name).collect();
            let message = format!("it holds only the square grid, and this one is {}", tiling.kind());
            return Err(Problem::conflict(message).remedy(format!("choose from: {}", names.join(", "))));
        }
        // A cut has a lower limit of its own, which is the one to name.
        let is_cut = style.making.cut && !facts.uses_as_cut.is_empty();
        if !is_cut
            && let Some(most) = facts.most_cells
            && tiling.cell_count() > most
        {
            let roomier = if Self::HEX.holds(tiling) { "hex or png" } else { "json" };
            let problem = Problem::past_limit(format!("{tiling} is past its limit of {most} cells"));
            return Err(problem.remedy(format!("choose a smaller maze, or {roomier}")));
        }
        Ok(())
    }

    /// What `maze` has that this format has no place for.
    #[doc(hidden)]
    pub fn losses(self, maze: &AnyMaze) -> Vec<&'static str> {
        let mut losses = losses(self.0, maze);
        if self.facts().keeps & keeps::SETTINGS == 0 && maze.seed().is_some() {
            losses.push(Self::SEED_AND_SETTINGS);
        }
        losses
    }

    /// A notice if `maze` has items, and this format has no place for them.
    #[cfg(feature = "files")]
    #[doc(hidden)]
    pub fn lost_items(self, maze: &AnyMaze, style: &Style) -> Option<crate::problem::Notice> {
        super::losses::lost_items(self.0, maze, style.making.cut)
    }

    /// A notice if a file in this format wouldn't say where `maze` starts and ends.
    #[cfg(feature = "files")]
    #[doc(hidden)]
    pub fn lost_endpoints(self, maze: &AnyMaze) -> Option<crate::problem::Notice> {
        super::losses::lost_endpoints(self.0, maze)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::named(name).map_err(Error::from)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.facts().name)
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.facts().name)
    }
}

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

impl Window {
    /// As [`AnyMaze::write_styled`]. The entry, the exit and the solution are shown as far as they are in view.
    ///
    /// # Errors
    ///
    /// If the window is past the format's limits, the style asks for a heat map, or `out` fails.
    pub fn write_styled(&self, format: Format, style: &Style, out: &mut dyn Write) -> Result<()> {
        self.maze.write_styled(format, style, out)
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
        self.write_with(&format.writer(), format, style, out)
    }

    /// As [`write_styled`](Self::write_styled), for the engine of the live page, which has no room for all formats.
    ///
    /// # Errors
    ///
    /// The same, or if the page doesn't save this format.
    #[doc(hidden)]
    pub fn write_for_page(&self, format: Format, style: &Style, out: &mut dyn Write) -> Result<()> {
        let writer = Writer::of_page(format.0)
            .ok_or_else(|| Problem::bad_value(format!("the page doesn't save {format}")))?;
        self.write_with(&writer, format, style, out)
    }

    fn write_with(&self, writer: &Writer, format: Format, style: &Style, out: &mut dyn Write) -> Result<()> {
        format.vet_for(writer, self.tiling(), style)?;
        // A stream has no folder, so it names its tileset just as the style does.
        let tileset = style.tileset.as_deref().map(Path::to_string_lossy);
        let name = &format!("maze.{format}");
        let subject = Subject { maze: self, style, name, tileset: tileset.as_deref() };
        let written = (writer.write)(subject, out).and_then(|()| out.flush());
        written.map_err(|error| Error::io("write the maze", error))
    }
}
