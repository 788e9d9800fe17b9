//! A picture that is already where a tileset would go.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use png::Decoder;

use super::tileset::{paint, pixels, tile_size};
use crate::draw::Style;
use crate::key;
use crate::problem::{Problem, Remedy, Result};

/// The pixels across the tiles that the setting `cell_size` can ask for.
const TILE_SIZES: std::ops::RangeInclusive<usize> = 2..=1000;

pub(in crate::write) struct FoundTileset<'a> {
    path: &'a Path,
    size: (usize, usize),
    palette: Option<Vec<u8>>,
    title: Option<String>,
}

impl<'a> FoundTileset<'a> {
    /// `None` unless `path` is a PNG.
    pub fn at(path: &'a Path) -> Option<Self> {
        // To open a pipe would wait for its writer.
        let file = path.is_file().then(|| File::open(path))?.ok()?;
        let reader = Decoder::new(BufReader::new(file)).read_info().ok()?;
        let info = reader.info();
        let title = info.utf8_text.first().and_then(|chunk| chunk.get_text().ok());
        let palette = info.palette.as_deref().map(Vec::from);
        Some(Self { path, size: (info.width as usize, info.height as usize), palette, title })
    }

    /// Whether it is byte for byte what is written for some style, and so holds nobody's work.
    pub fn is_untouched(&self) -> bool {
        let Some((side, palette)) = self.tile_size().zip(self.palette.clone()) else { return false };
        let mut plain = Vec::new();
        let is_painted = paint(side, palette, self.title.as_deref(), &mut plain).is_ok();
        is_painted && fs::read(self.path).is_ok_and(|found| found == plain)
    }

    /// Refuses it if a map in `style` would cut it up in the wrong places.
    pub fn vet(&self, style: &Style) -> Result<(), Problem> {
        let needed = pixels(tile_size(style));
        if self.size == needed {
            return Ok(());
        }
        let [found, needed] = [self.size, needed].map(|(width, height)| format!("{width}x{height}"));
        let name = self.path.display();
        let message =
            format!("the tileset {name} is {found} pixels, and the map needs six tiles in a row of {needed}");
        let mut problem = Problem::conflict(message);
        if let Some(side) = self.tile_size() {
            problem = problem.remedy(Remedy::set(key::CELL_SIZE, side));
        }
        Err(problem.remedy("move it away to get a plain one"))
    }

    /// The pixels across its tiles, if it has the shape of a tileset.
    fn tile_size(&self) -> Option<usize> {
        let (_, height) = self.size;
        (TILE_SIZES.contains(&height) && self.size == pixels(height)).then_some(height)
    }
}
