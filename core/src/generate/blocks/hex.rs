//! Writes a hex file while its maze is being made, so that memory follows the width and not the area.

use std::io::Write;

use super::band::Band;
use super::routes::{KeptRoutes, USUAL_ROOM};
use super::vet::vet_hex_size;
use super::world::World;
use crate::maze::{Answers, Area, letters};
use crate::problem::{Error, Result};

/// Takes the next bytes of a file, and returns whether more are wanted.
pub(crate) type Sink<'a> = dyn FnMut(&[u8]) -> Result<bool> + Send + 'a;

impl World {
    /// Writes the whole maze as a hex file, of which only one row of blocks is in memory at a time.
    ///
    /// # Errors
    ///
    /// If no disk could hold the file, or if the plugin or `out` fails.
    pub fn write_hex(&mut self, mut out: impl Write + Send) -> Result<()> {
        let failed = |error| Error::io("write the maze", error);
        self.stream_whole(Answers::Given, USUAL_ROOM, &mut |bytes| {
            out.write_all(bytes).map(|()| true).map_err(failed)
        })?;
        out.flush().map_err(failed)
    }

    /// Writes the hex file of `window`, or of the whole maze. Returns the length of the path, unless it is a window.
    #[cfg(feature = "files")]
    pub(crate) fn stream_hex(
        &mut self,
        window: Option<Area>,
        answers: Answers,
        sink: &mut Sink,
    ) -> Result<Option<u64>> {
        let Some(window) = window else { return self.stream_whole(answers, USUAL_ROOM, sink).map(Some) };
        super::vet::vet_window(window, self.size())?;
        self.stream_rows(window, &mut KeptRoutes::new(0), sink).map(|_| None)
    }

    pub(super) fn stream_whole(
        &mut self,
        answers: Answers,
        room_for_routes: usize,
        sink: &mut Sink,
    ) -> Result<u64> {
        let mut routes = KeptRoutes::new(room_for_routes);
        let ends = format!("\n{}\n{}\n", self.entry(), self.exit());
        let mut length = 0;
        if self.stream_rows(self.size().into(), &mut routes, sink)? && sink(ends.as_bytes())? {
            let is_given = answers == Answers::Given;
            routes.walk(&mut self.plan, &mut self.crew, |moves| {
                length += moves.len() as u64;
                if is_given { sink(letters(moves).as_bytes()) } else { Ok(true) }
            })?;
            if is_given {
                sink(b"\n")?;
            }
        }
        Ok(length)
    }

    /// Returns whether `sink` wants more.
    fn stream_rows(&mut self, area: Area, routes: &mut KeptRoutes, sink: &mut Sink) -> Result<bool> {
        vet_hex_size(area, self.size())?;
        let layout = self.plan.layout;
        let mut band = Band::new(area, &layout)?;
        let mut write_above = |band: &mut Band, y| -> Result<bool> {
            let [first, second] = band.take_above(y);
            Ok(first.is_empty() || (sink(first)? && sink(second)?))
        };
        let progress = self.progress.clone();
        let wants_more = self.carve_area(area, |block| {
            let wants_more = write_above(&mut band, layout.top_of_row(block.place.y))?;
            progress(band.paste(&block));
            routes.keep_route_of(block);
            Ok(wants_more)
        })?;
        Ok(wants_more && write_above(&mut band, area.rows().end)?)
    }
}
