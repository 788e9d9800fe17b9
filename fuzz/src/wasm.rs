//! What must hold for any `.wasm` plugin: it gives a sound maze, or an error.

use std::sync::LazyLock;
use std::time::Duration;

use mazehost::backend::wasm::{Call, Engine, Listener};
use mazehost::backend::{Function, PluginError};
use mazehost::{ErrorKind, GridKind, Mask, Maze, MazeBuilder};

const PLUGIN: u32 = 3;
const CELLS: u32 = 6;

/// Runs a module: these bytes, or else the manual's example with the changes that they spell.
pub fn module(bytes: &[u8]) {
    static EXAMPLE: LazyLock<Vec<u8>> =
        LazyLock::new(|| wat::parse_str(include_str!("../../examples/wat/burrow.wat")).unwrap());
    let mut module = bytes.to_vec();
    if !bytes.starts_with(b"\0asm") {
        module.clone_from(&EXAMPLE);
        for &[low, high, byte] in bytes.as_chunks().0 {
            module[usize::from(u16::from_le_bytes([low, high])) % EXAMPLE.len()] = byte;
        }
    }
    let file = tempfile::Builder::new().suffix(".wasm").tempfile().unwrap();
    std::fs::write(&file, module).unwrap();
    let builder = Maze::builder().algorithm(file.path().to_str().unwrap()).timeout(Duration::from_millis(20));
    make(builder, bytes.len());
}

/// Takes the bytes for all that a module sends: a choice of grid, its traits, and then its messages.
pub fn messages(bytes: &[u8]) {
    let Some((&[choice, low_traits, high_traits], script)) = bytes.split_first_chunk() else { return };
    let traits = u32::from(low_traits & 3) | u32::from(high_traits) << 16;
    let Ok(function) = Function::of_wasm(Script { traits, bytes: script.into() }) else { return };
    let mut builder = Maze::builder();
    builder.catalog.register("script", function);
    make(builder.clone().algorithm("script"), choice.into());
    make(builder.add_on("script"), choice.into());
}

fn make(builder: MazeBuilder, choice: usize) {
    let grid = GridKind::ALL[choice % GridKind::ALL.len()];
    let builder = builder.grid(grid).size(2 + choice / 8 % 3, 1 + choice / 32 % 3).rings(1).mask(Mask::None);
    match builder.factory().and_then(|mut factory| factory.make_recorded(1, 200)) {
        Ok(maze) => {
            assert!(maze.solution().is_some());
            for format in ["json", "svg", "html", "gif"] {
                let mut style = mazehost::Style::default();
                style.cell_size = Some(4);
                drop(maze.write_styled(format.parse().unwrap(), &style, &mut Vec::new()));
            }
        }
        Err(error) => {
            assert!(matches!(error.kind(), ErrorKind::Plugin | ErrorKind::Settings), "{error}");
            assert!(!error.to_string().contains("interpreter panic"));
        }
    }
}

/// A module that only sends messages. Each has a byte for its kind, one for its length, and then its bytes.
struct Script {
    traits: u32,
    bytes: Vec<u8>,
}

impl Engine for Script {
    fn run(&self, call: Call, listener: &mut Listener) -> Result<(), PluginError> {
        if call.job.is_none() {
            let _ = listener.hear(PLUGIN, &[&self.traits.to_le_bytes()[..], &[0; 14]].concat());
        }
        let mut rest = &self.bytes[..];
        while let Some((&[tag, len], after)) = rest.split_first_chunk() {
            let (message, after) = after.split_at(after.len().min(len.into()));
            rest = after;
            // The top bit says which of the two calls it is for.
            let _ = match (u32::from(tag & 0x0F), call.job) {
                (_, job) if job.is_some() == (tag >= 0x80) => continue,
                (CELLS, Some(job)) => listener.hear(CELLS, &changed_cells(job, message)),
                (kind, _) => listener.hear(kind, message),
            };
        }
        Ok(())
    }

    fn print(&self, line: &str) {
        assert!(!line.contains(char::is_control));
    }
}

/// The job's cells with some bits flipped, as random bytes would seldom even have the right length.
fn changed_cells(job: &[u8], flips: &[u8]) -> Vec<u8> {
    let [start, len] = [32, 36].map(|at| u32::from_le_bytes(job[at..at + 4].try_into().unwrap()) as usize);
    let mut cells = job[start..start + len].to_vec();
    for &[index, bits] in flips.as_chunks().0 {
        cells[usize::from(index) % len] ^= bits;
    }
    cells
}
