//! Many mazes as `NumPy` arrays in one `.npz`.
//!
//! A zip holds one array after another, so each grows in a nameless file until the end.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::write::learning::Arrays;
use crate::write::npy;

/// The arrays of one `.npz`, while they grow.
pub(crate) struct Spools {
    /// Arrays with no mazes in them, which give the names, types and shapes.
    layout: Arrays,
    /// The values of each array so far, or `None` for an array that this set doesn't have.
    files: Vec<Option<File>>,
    /// How many mazes there are so far.
    count: u64,
    /// How many cells their paths have.
    path_cells: u64,
}

impl Spools {
    /// Makes the nameless files in `folder`.
    pub fn new(layout: &Arrays, folder: &Path) -> io::Result<Self> {
        let spool = |array: Option<_>| array.map(|_| tempfile::tempfile_in(folder)).transpose();
        let files = layout.headers(0, 0).into_iter().map(spool).collect::<io::Result<_>>()?;
        Ok(Self { layout: layout.clone(), files, count: 0, path_cells: 0 })
    }

    pub fn append(&mut self, arrays: &Arrays) -> io::Result<()> {
        let (count, path_cells) = arrays.counts();
        if count > 0 {
            self.spool(arrays)?;
            self.count += count;
            self.path_cells += path_cells;
        }
        Ok(())
    }

    fn spool(&self, arrays: &Arrays) -> io::Result<()> {
        let bytes = arrays.bytes_after(self.count, self.path_cells);
        for (file, bytes) in self.files.iter().zip(bytes) {
            if let Some(mut file) = file.as_ref() {
                file.write_all(&bytes)?;
            }
        }
        Ok(())
    }

    /// Writes the zip. `out` is a file so that each array's size can be filled in ahead of it, which is
    /// where readers that stream a zip need it.
    pub fn write(self, out: &File) -> io::Result<()> {
        // The array of offsets starts with a zero, even if there are no mazes.
        if self.count == 0 {
            self.spool(&self.layout)?;
        }
        let mut zip = ZipWriter::new(out);
        // A zip names the system that wrote it. With one name for all, a data set has one checksum everywhere.
        let options = SimpleFileOptions::default().large_file(true).system(zip::System::Unix);
        for (array, file) in self.layout.headers(self.count, self.path_cells).into_iter().zip(self.files) {
            let Some((array, mut file)) = array.zip(file) else { continue };
            zip.start_file(format!("{}.npy", array.name), options)?;
            npy::write_header(&array.dtype, &array.shape, &mut zip)?;
            file.rewind()?;
            io::copy(&mut io::BufReader::with_capacity(1 << 18, file), &mut zip)?;
        }
        zip.finish()?;
        Ok(())
    }
}
