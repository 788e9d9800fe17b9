//! Many mazes as `NumPy` arrays in one `.npz`.
//!
//! A zip holds one array after another, so each grows in a nameless file until the end.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::write::learning::Arrays;
use crate::write::npy;

pub(crate) struct Spools {
    /// With no mazes in it.
    layout: Arrays,
    /// For each array, if this set has it.
    files: Vec<Option<File>>,
    count: u64,
    path_cells: u64,
}

impl Spools {
    /// The values wait in `folder`.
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
        let mut spooled =
            self.files.iter().zip(bytes).filter_map(|(file, bytes)| Some((file.as_ref()?, bytes)));
        spooled.try_for_each(|(mut file, bytes)| file.write_all(&bytes))
    }

    /// Sizes go before each array, and not after it, as readers that stream the file need them there.
    pub fn write(self, out: &File) -> io::Result<()> {
        // Even no mazes have a first offset.
        if self.count == 0 {
            self.spool(&self.layout)?;
        }
        let mut zip = ZipWriter::new(out);
        for (array, file) in self.layout.headers(self.count, self.path_cells).into_iter().zip(self.files) {
            let Some((array, mut file)) = array.zip(file) else { continue };
            zip.start_file(format!("{}.npy", array.name), SimpleFileOptions::default().large_file(true))?;
            npy::write_header(&array.dtype, &array.shape, &mut zip)?;
            file.rewind()?;
            io::copy(&mut io::BufReader::with_capacity(1 << 18, file), &mut zip)?;
        }
        Ok(zip.finish().map(drop)?)
    }
}
