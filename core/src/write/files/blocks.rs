//! Saves a maze in blocks, which may be far too large to hold.

use std::path::{Path, PathBuf};

use super::destination::format_for;
use super::resolve::{ResolvedPath, nearest_existing};
use super::{Destinations, OpenOutput, SaveOptions, commit, describe};
use crate::draw::Style;
use crate::generate::{Window, World, smaller_part, vet_held_size, vet_hex_size};
use crate::maze::{Area, Size};
use crate::problem::{Problem, Result};
use crate::system::files::available_space;
use crate::write::Format;

impl Destinations {
    /// As [`new`](Self::new), for a `window` of `world` or all of it. Only hex holds any size.
    ///
    /// # Errors
    ///
    /// The same, or if there is no room for a hex file.
    pub fn for_blocks(
        paths: &[PathBuf],
        world: &World,
        window: Option<Area>,
        options: &SaveOptions,
    ) -> Result<Self> {
        let area = window.unwrap_or(world.size().into());
        vet_hex_size(area, world.size())?;
        for path in paths {
            let (vetted, other_remedy) = match format_for(path, area.size.into(), options)? {
                Format::HEX => (vet_free_space(path, area.size), "choose another disk"),
                _ => (vet_held_size(area), "write only hex"),
            };
            vetted.map_err(|problem| {
                let remedies = vec![smaller_part(area, world.size()), other_remedy.into()];
                problem.context(format!("cannot write {}", describe(path))).with_remedies(remedies, "")
            })?;
        }
        Self::new(paths, area.size.into(), options)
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

/// Refuses a hex file whose rows would fill its disk, before hours are spent on it.
fn vet_free_space(path: &Path, size: Size) -> Result<(), Problem> {
    let Ok(ResolvedPath::File(file)) = ResolvedPath::of(path) else { return Ok(()) };
    let Some(free) = available_space(nearest_existing(&file)) else { return Ok(()) };
    let needed = (size.width as u64 + 1) * size.height as u64;
    if needed <= free {
        return Ok(());
    }
    let [needed, free] = [needed, free].map(|bytes| bytes as f64 / 1e9);
    Err(Problem::past_limit(format!("it would take {needed:.1} GB, and its disk has {free:.1} GB free")))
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
