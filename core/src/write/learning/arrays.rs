//! Many mazes as the arrays of an `.npz`.

use std::borrow::Cow;

use crate::generate::Mix;
use crate::key;
use crate::maze::{Direction, Maze, Point, Size};

const ARRAY_COUNT: usize = 8;
/// The index of `solution_offsets` among the arrays, which are in the order of [`Arrays::headers`].
const OFFSETS: usize = 5;

/// Gathers mazes into the arrays of a data set.
#[derive(Clone, Debug)]
pub struct Arrays {
    /// The size of each maze in the arrays. A smaller maze lies in the top left corner.
    frame: Size,
    /// Whether the mazes differ in size, so that an array has the size of each.
    has_sizes: bool,
    /// The characters in the longest name of an algorithm, if there are several.
    name_len: Option<usize>,
    /// The bytes of each array but the offsets, which depend on all earlier mazes.
    values: [Vec<u8>; ARRAY_COUNT],
    /// How many cells the path of each maze has.
    path_lens: Vec<u64>,
}

/// One array, as `NumPy` lays it out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Array {
    /// Its name in the `.npz`.
    pub name: &'static str,
    /// The type of its values, such as `<i4`.
    pub dtype: String,
    /// Its length along each axis.
    pub shape: Vec<u64>,
    /// Its values, in row order.
    pub bytes: Vec<u8>,
}

impl Arrays {
    /// Empty arrays, for mazes of one size.
    pub fn new(frame: Size) -> Self {
        Self { frame, has_sizes: false, name_len: None, values: Default::default(), path_lens: Vec::new() }
    }

    /// Empty arrays, for the mazes of `mix`. If its sizes or its algorithms differ, further arrays give the
    /// size or the algorithm of each maze.
    pub fn for_mix(mix: &Mix) -> Self {
        let sizes = || mix.tilings().map(crate::maze::Tiling::size);
        let frame = sizes().fold(Size { width: 0, height: 0 }, |frame, size| Size {
            width: frame.width.max(size.width),
            height: frame.height.max(size.height),
        });
        let longest = mix.algorithms().map(|algorithm| algorithm.as_typed().chars().count()).max();
        let name_len = longest.filter(|_| mix.algorithms().count() > 1);
        Self { has_sizes: sizes().any(|size| size != frame), name_len, ..Self::new(frame) }
    }

    /// The size that holds any of the mazes.
    pub fn frame(&self) -> Size {
        self.frame
    }

    /// Adds a maze.
    ///
    /// # Panics
    ///
    /// If it is larger than the [frame](Self::frame).
    pub fn push(&mut self, maze: &Maze) {
        assert!(
            maze.width() <= self.frame.width && maze.height() <= self.frame.height,
            "it must fit the frame"
        );
        // The bytes of two little-endian `i32`s, the row and then the column.
        let row_and_column = |cell: Point| (cell.y as u64 | (cell.x as u64) << 32).to_le_bytes();
        let [connections, starts, ends, seeds, solutions, _, sizes, algos] = &mut self.values;
        for side in [Direction::South, Direction::East] {
            let start = connections.len();
            connections.resize(start + self.frame.width * self.frame.height, 0);
            for (line, row) in connections[start..].chunks_mut(self.frame.width).zip(maze.cells.rows()) {
                line.iter_mut().zip(row).for_each(|(is_open, cell)| *is_open = cell.has(side).into());
            }
        }
        starts.extend(row_and_column(maze.entry()));
        ends.extend(row_and_column(maze.exit()));
        seeds.extend(maze.seed().unwrap_or_default().to_le_bytes());
        if let Some(path) = maze.solution() {
            solutions.reserve(8 * (path.len() + 1));
            maze.entry().along(path).for_each(|cell| solutions.extend_from_slice(&row_and_column(cell)));
        }
        self.path_lens.push(maze.solution().map_or(0, |path| path.len() as u64 + 1));
        if self.has_sizes {
            sizes.extend(row_and_column(Point { x: maze.width(), y: maze.height() }));
        }
        if let Some(len) = self.name_len {
            let name =
                maze.annotations.origin.as_ref().and_then(|(origin, _)| origin.keys.get(key::ALGO)?.as_str());
            let padded = name.unwrap_or_default().chars().chain(std::iter::repeat('\0')).take(len);
            algos.extend(padded.flat_map(|c| u32::from(c).to_le_bytes()));
        }
    }

    /// The arrays of all the mazes that were added.
    pub fn finish(mut self) -> Vec<Array> {
        self.values[OFFSETS] = self.bytes_after(0, 0)[OFFSETS].to_vec();
        let (count, path_cells) = self.counts();
        let headers = self.headers(count, path_cells);
        headers
            .into_iter()
            .zip(self.values)
            .filter_map(|(array, bytes)| Some(Array { bytes, ..array? }))
            .collect()
    }

    /// How many mazes it has, and how many cells their paths have.
    pub(crate) fn counts(&self) -> (u64, u64) {
        (self.path_lens.len() as u64, self.path_lens.iter().sum())
    }

    /// What its mazes add to each array of a set that has these [counts](Self::counts) so far.
    pub(crate) fn bytes_after(&self, count: u64, mut path_cells: u64) -> [Cow<'_, [u8]>; ARRAY_COUNT] {
        // The offsets of a whole set start with one zero, of eight bytes.
        let mut offsets = if count == 0 { vec![0; 8] } else { Vec::new() };
        for len in &self.path_lens {
            path_cells += len;
            offsets.extend(path_cells.to_le_bytes());
        }
        let mut bytes = self.values.each_ref().map(Cow::from);
        bytes[OFFSETS] = offsets.into();
        bytes
    }

    /// Each array that a set with these [counts](Self::counts) has, with no bytes.
    pub(crate) fn headers(&self, count: u64, path_cells: u64) -> [Option<Array>; ARRAY_COUNT] {
        let array = |name, dtype: &str, shape: &[u64]| {
            Some(Array { name, dtype: dtype.into(), shape: shape.into(), bytes: Vec::new() })
        };
        [
            array("connection_lists", "|b1", &[count, 2, self.frame.height as u64, self.frame.width as u64]),
            array("starts", "<i4", &[count, 2]),
            array("ends", "<i4", &[count, 2]),
            array("seeds", "<u8", &[count]),
            array("solutions", "<i4", &[path_cells, 2]),
            array("solution_offsets", "<i8", &[count + 1]),
            array("sizes", "<i4", &[count, 2]).filter(|_| self.has_sizes),
            self.name_len.and_then(|len| array("algos", &format!("<U{len}"), &[count])),
        ]
    }
}
