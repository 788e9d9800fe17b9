//! Saves a maze in blocks, which may be far too large to hold.

use std::path::{Path, PathBuf};

use super::destination::format_for;
use super::resolve::{ResolvedPath, nearest_existing};
use super::{Destinations, OpenOutput, SaveOptions, commit, describe};
use crate::draw::Style;
use crate::generate::{Window, World, vet_held_size, vet_hex_size};
use crate::key;
use crate::maze::{Area, Size};
use crate::problem::{Problem, Remedy, Result};
use crate::write::Format;

impl Destinations {
    /// As [`new`](Self::new), for a maze in blocks or a window of one. Only hex holds any `size`.
    ///
    /// # Errors
    ///
    /// The same, or if there is no room for a hex file.
    pub fn for_blocks(paths: &[PathBuf], size: Size, options: &SaveOptions) -> Result<Self> {
        let area = Area::from(size);
        vet_hex_size(area)?;
        for path in paths {
            match format_for(path, size.into(), options)? {
                Format::HEX => vet_free_space(path, area)?,
                other => vet_held_size(area).map_err(|problem| {
                    let remedies = vec![Remedy::set(key::WINDOW, "X,Y,WxH"), "write hex alone".into()];
                    problem.context(format!("cannot write {other}")).with_remedies(remedies, "")
                })?,
            }
        }
        Self::new(paths, size.into(), options)
    }

    /// Whether all can be written while the maze is being made. A stream that is named twice can't take both at once.
    pub fn can_stream(&self) -> bool {
        let is_repeated = |at: usize| self.all[..at].iter().any(|earlier| earlier.path == self.all[at].path);
        self.formats().all(|format| format == Format::HEX) && !(0..self.all.len()).any(is_repeated)
    }

    /// Writes a `window` of `world`, or all of it, as hex while it is being made. Returns the names of the outputs
    /// that got all of it, and the length of the path unless it is a window.
    ///
    /// # Errors
    ///
    /// If the plugin or an output fails. No file changes then.
    pub fn stream(&self, world: &mut World, window: Option<Area>) -> Result<(Vec<String>, Option<u64>)> {
        let outputs = self.all.iter().map(|destination| OpenOutput::create(&destination.path));
        let mut outputs = outputs.collect::<Result<Vec<_>>>()?;
        let length = world.stream_hex(window, self.style.answers(), &mut |bytes| {
            outputs.iter_mut().try_for_each(|output| output.append(|out| out.write_all(bytes)))?;
            Ok(!outputs.iter().all(OpenOutput::is_closed))
        })?;
        Ok((commit(outputs)?, length))
    }
}

/// Refuses a hex file that would fill its disk, before hours are spent on it.
fn vet_free_space(path: &Path, area: Area) -> Result<(), Problem> {
    let Ok(ResolvedPath::File(file)) = ResolvedPath::of(path) else { return Ok(()) };
    // A file system that can't tell its size says that it has none.
    let Some(disk) = fs4::statvfs(nearest_existing(&file)).ok().filter(|disk| disk.total_space() > 0) else {
        return Ok(());
    };
    if area.cell_count() <= disk.free_space() {
        return Ok(());
    }
    let [needed, free] = [area.cell_count(), disk.free_space()].map(|bytes| bytes as f64 / 1e9);
    let message = format!("{} would take {needed:.1} GB, and its disk has {free:.1} GB free", describe(path));
    let problem = Problem::past_limit(message).remedy(Remedy::set(key::WINDOW, "X,Y,WxH"));
    Err(problem.remedy("choose a smaller size or another disk"))
}

impl Window {
    /// Writes a file in the format of its extension, as [`AnyMaze::save`](crate::AnyMaze::save) does.
    ///
    /// # Errors
    ///
    /// If it can't be written, or the style asks for a heat map. An earlier file then stays as it was.
    pub fn save(&self, path: impl AsRef<Path>, style: &Style) -> Result<()> {
        self.maze.save(path, style)
    }
}
