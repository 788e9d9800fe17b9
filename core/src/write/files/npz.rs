//! Many mazes as `NumPy` arrays in one `.npz`.
//!
//! A zip holds one array after another, so each grows in a nameless file until the end.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::maze::{Maze, Point, Size};
use crate::write::npy;

/// The values of some mazes, for every array but the offsets, which depend on all earlier mazes.
#[derive(Default)]
pub(crate) struct Rows {
    values: [Vec<u8>; 5],
    solution_lens: Vec<u64>,
}

impl Rows {
    pub fn push(&mut self, maze: &Maze) -> io::Result<()> {
        let row_and_column = |cell: Point| (cell.y as u64 | (cell.x as u64) << 32).to_le_bytes();
        let ([connections, starts, ends, seeds, solutions], path) =
            (&mut self.values, maze.solution().unwrap_or_default());
        starts.extend(row_and_column(maze.entry()));
        ends.extend(row_and_column(maze.exit()));
        seeds.extend(maze.seed().unwrap_or_default().to_le_bytes());
        maze.entry().along(path).for_each(|cell| solutions.extend(row_and_column(cell)));
        self.solution_lens.push(path.len() as u64 + 1);
        npy::write_connections(maze, connections)
    }
}

pub(crate) struct Arrays {
    size: Size,
    spools: Vec<File>,
    count: u64,
    solution_cells: u64,
}

impl Arrays {
    /// The values wait in `folder`.
    pub fn new(size: Size, folder: &Path) -> io::Result<Self> {
        let mut spools: Vec<_> = (0..6).map(|_| tempfile::tempfile_in(folder)).collect::<io::Result<_>>()?;
        spools[5].write_all(&0u64.to_le_bytes())?;
        Ok(Self { size, spools, count: 0, solution_cells: 0 })
    }

    pub fn append(&mut self, rows: &Rows) -> io::Result<()> {
        let mut offsets = Vec::new();
        for len in &rows.solution_lens {
            self.count += 1;
            self.solution_cells += len;
            offsets.extend(self.solution_cells.to_le_bytes());
        }
        self.spools
            .iter_mut()
            .zip(rows.values.iter().chain([&offsets]))
            .try_for_each(|(spool, bytes)| spool.write_all(bytes))
    }

    /// Sizes go before each array, and not after it, as readers that stream the file need them there.
    pub fn write(self, out: &File) -> io::Result<()> {
        let Self { size, spools, count, solution_cells } = self;
        let arrays: [(_, _, &[u64]); 6] = [
            ("connection_lists", npy::BOOL, &[count, 2, size.height as u64, size.width as u64]),
            ("starts", "<i4", &[count, 2]),
            ("ends", "<i4", &[count, 2]),
            ("seeds", "<u8", &[count]),
            ("solutions", "<i4", &[solution_cells, 2]),
            ("solution_offsets", "<i8", &[count + 1]),
        ];
        let mut zip = ZipWriter::new(out);
        for ((name, element, dimensions), mut spool) in arrays.into_iter().zip(spools) {
            zip.start_file(format!("{name}.npy"), SimpleFileOptions::default().large_file(true))?;
            npy::write_header(element, dimensions, &mut zip)?;
            spool.rewind()?;
            io::copy(&mut io::BufReader::with_capacity(1 << 18, spool), &mut zip)?;
        }
        Ok(zip.finish().map(drop)?)
    }
}
