//! Reads what a module makes of a job.

use mazehost_plugin_api::harness::PluginError;
use mazehost_plugin_api::layout::{step, told};
use mazehost_plugin_api::wasm::message;

use super::job::LentJob;
use super::reader::{Reader, cut_short, out_of_place};

/// Showing a step that opens every wall takes as long as the maze is large, and no clock runs by then.
const MOST_OPENINGS: usize = 100;

/// Takes the messages of `mazehost_carve`. The maze is checked later, as that of any plugin is.
pub(super) struct Answer<'a> {
    job: LentJob<'a>,
    has_cells: bool,
    /// How many steps have opened every wall.
    openings: usize,
    /// How many more bytes of items the host will keep.
    room: usize,
}

impl<'a> Answer<'a> {
    /// The items may have `room` bytes in all.
    pub fn new(job: LentJob<'a>, room: usize) -> Self {
        Self { job, has_cells: false, openings: 0, room }
    }

    pub fn take(&mut self, kind: u32, bytes: &[u8]) -> Result<(), PluginError> {
        let taken = match kind {
            message::CELLS => return self.take_cells(bytes),
            message::STEPS => self.take_steps(bytes),
            message::ENTRY => self.take_end(told::ENTRY, Reader(bytes)),
            message::EXIT => self.take_end(told::EXIT, Reader(bytes)),
            message::ITEM => {
                let too_much = || PluginError("its items need more memory than it may have".into());
                self.room = self.room.checked_sub(bytes.len()).ok_or_else(too_much)?;
                self.take_item(Reader(bytes))
            }
            _ => return Err(out_of_place(kind, "mazehost_carve")),
        };
        taken.ok_or_else(|| cut_short(kind))
    }

    fn take_cells(&mut self, bytes: &[u8]) -> Result<(), PluginError> {
        let cells = self.job.cells_mut();
        if bytes.len() != cells.len() {
            let cause = format!("it sent {} bytes of cells, and its job had {}", bytes.len(), cells.len());
            return Err(PluginError(cause));
        }
        cells.copy_from_slice(bytes);
        self.has_cells = true;
        Ok(())
    }

    fn take_steps(&mut self, bytes: &[u8]) -> Option<()> {
        let (steps, []) = bytes.as_chunks::<6>() else { return None };
        for &[cell @ .., kind, dir] in steps {
            self.openings += usize::from(kind == step::OPEN_ALL);
            self.job.record(kind, u32::from_le_bytes(cell), dir);
        }
        Some(())
    }

    fn take_end(&mut self, which: u32, mut fields: Reader) -> Option<()> {
        self.job.tell(which, [fields.u32()?, 0, 0], c"", c"");
        Some(())
    }

    fn take_item(&mut self, mut fields: Reader) -> Option<()> {
        let cell_and_size = [fields.u32()?, fields.u32()?, fields.u32()?];
        self.job.tell(told::ITEM, cell_and_size, fields.c_text()?, fields.c_text()?);
        Some(())
    }

    pub fn finish(self) -> Result<(), PluginError> {
        if self.openings > MOST_OPENINGS {
            return Err(PluginError(format!("its steps open every wall more than {MOST_OPENINGS} times")));
        }
        if self.has_cells { Ok(()) } else { Err(PluginError("it returned without sending its cells".into())) }
    }
}
