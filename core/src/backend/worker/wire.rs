//! What the host and its worker say to each other: JSON for headers, raw bytes for bulk.
//!
//! The worker first sends [`Ready`], and then `Result<Info, Refusal>`. Each [`CarveRequest`] is followed
//! by the board's runs and links and the lists of the brief. It is answered, for each task, with
//! `Result<MazeHeader, Refusal>`, the cells, the steps, and any ends and items.

use std::io::{self, Read, Write};
use std::ops::Range;
use std::sync::Arc;

use mazehost_plugin_api::harness::{Board, Brief, Links, LogEntry, Malformed, StepLog, Task};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::wire_extras::{BriefHeader, receive_brief, send_brief};
use crate::backend::{Batch, OptionValue};
use crate::maze::Size;
use crate::problem::{Problem, ProblemKind};

/// The most bytes in a header. Real ones are far shorter, but a plugin that writes to the pipe by
/// accident could make any length appear.
const LONGEST_HEADER: usize = 1 << 24;

/// As many as fill a pipe.
const SHAPES_AT_A_TIME: usize = 1 << 14;

/// Sent before the plugin is opened, so that no earlier failure is blamed on it.
#[derive(Serialize, Deserialize)]
pub(super) struct Ready;

/// Some mazes to carve on one board, whose runs and links follow as raw bytes.
#[derive(Serialize, Deserialize)]
pub(super) struct CarveRequest {
    pub size: Size,
    pub run_count: usize,
    /// How many rows of offsets the links have, or `None` for squares, which have no links.
    pub offset_count: Option<usize>,
    pub options: Vec<OptionValue>,
    pub tasks: Vec<Task>,
    pub brief: BriefHeader,
    pub most_steps: Option<usize>,
}

/// The header of the log, if there is one, and whether the plugin has chosen ends or placed items.
#[derive(Serialize, Deserialize)]
pub(super) struct MazeHeader(pub Option<LogHeader>, pub bool);

/// A [`StepLog`] without its steps, of which `kept` follow the cells as raw bytes.
#[derive(Serialize, Deserialize)]
pub(super) struct LogHeader {
    kept: usize,
    taken: u64,
    cut_short: bool,
}

pub(super) fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_vec(message)?;
    write_u32(pipe, json.len() as u32)?;
    pipe.write_all(&json)
}

pub(super) fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let len = read_u32(pipe)? as usize;
    if len > LONGEST_HEADER {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut json = vec![0; len];
    pipe.read_exact(&mut json)?;
    Ok(serde_json::from_slice(&json)?)
}

impl CarveRequest {
    pub fn send(
        pipe: &mut impl Write,
        Batch { board, options, tasks, brief, most_steps }: Batch,
    ) -> io::Result<()> {
        let request = Self {
            size: board.size(),
            run_count: board.runs().len(),
            offset_count: board.links().map(|links| links.offsets().len()),
            options: options.into(),
            tasks: tasks.into(),
            brief: BriefHeader::of(brief),
            most_steps,
        };
        send(pipe, &request)?;
        for run in board.runs() {
            write_u32(pipe, run.start as u32)?;
            write_u32(pipe, run.end as u32)?;
        }
        board.links().map_or(Ok(()), |links| send_links(pipe, links))?;
        send_brief(pipe, brief)
    }

    /// Fails with [`io::ErrorKind::InvalidData`] if the parts that arrive make no board.
    pub fn receive(pipe: &mut impl Read) -> io::Result<(Self, Board, Brief)> {
        let request: Self = receive(pipe)?;
        let board = receive_runs(pipe, request.size, request.run_count)?;
        let links = request.offset_count.map(|count| receive_links(pipe, request.size, count)).transpose()?;
        let brief = receive_brief(pipe, &request.brief)?;
        Ok((request, board.with_links(links.map(Arc::new)), brief))
    }
}

fn receive_runs(pipe: &mut impl Read, size: Size, run_count: usize) -> io::Result<Board> {
    let mut read_run = || -> io::Result<Range<usize>> {
        let start = read_u32(pipe)? as usize;
        let end = read_u32(pipe)? as usize;
        Ok(start..end)
    };
    // The runs go straight into the board, as a list of them could be larger than the maze.
    let mut failure = None;
    let runs = (0..run_count).map_while(|_| read_run().map_err(|error| failure = Some(error)).ok());
    let board = Board::try_from_runs(size, runs).map_err(invalid_data);
    failure.map_or(board, Err)
}

fn send_links(pipe: &mut impl Write, links: &Links) -> io::Result<()> {
    for shapes in links.shapes().chunks(SHAPES_AT_A_TIME) {
        let words: Vec<_> = shapes.iter().map(|shape| shape.to_le_bytes()).collect();
        pipe.write_all(words.as_flattened())?;
    }
    for offset in links.offsets().as_flattened() {
        write_u32(pipe, offset.cast_unsigned())?;
    }
    Ok(())
}

fn receive_links(pipe: &mut impl Read, size: Size, offset_count: usize) -> io::Result<Links> {
    let len = size.checked_buffer_len().map_err(invalid_data)?;
    // At most, each cell has a row of offsets to itself.
    if offset_count > len {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut shapes = Vec::with_capacity(len);
    while shapes.len() < len {
        let mut words = vec![[0; 4]; SHAPES_AT_A_TIME.min(len - shapes.len())];
        pipe.read_exact(words.as_flattened_mut())?;
        shapes.extend(words.into_iter().map(u32::from_le_bytes));
    }
    let mut offsets = vec![[0; 8]; offset_count];
    for offset in offsets.as_flattened_mut() {
        *offset = read_u32(pipe)?.cast_signed();
    }
    Links::try_from_tables(size, shapes, offsets).map_err(invalid_data)
}

fn invalid_data(error: Malformed) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, error)
}

/// A problem that the worker met, on its way to the host: its kind, its message and its remedies.
#[derive(Serialize, Deserialize)]
pub(super) struct Refusal(ProblemKind, String, Vec<String>);

impl From<&Problem> for Refusal {
    fn from(problem: &Problem) -> Self {
        Self(
            problem.kind(),
            problem.message().into(),
            problem.remedies().iter().map(ToString::to_string).collect(),
        )
    }
}

impl From<Refusal> for Problem {
    fn from(Refusal(kind, message, remedies): Refusal) -> Self {
        remedies.into_iter().fold(Self::new(kind, message), Self::remedy)
    }
}

impl LogHeader {
    pub fn of(log: &StepLog) -> Self {
        Self { kept: log.steps.len(), taken: log.taken, cut_short: log.cut_short }
    }
}

pub(super) fn send_steps(pipe: &mut impl Write, log: &StepLog) -> io::Result<()> {
    log.steps.iter().try_for_each(|step| {
        pipe.write_all(&[step.kind, step.dir])?;
        write_u32(pipe, step.cell)
    })
}

pub(super) fn receive_steps(pipe: &mut impl Read, header: &LogHeader, log: &mut StepLog) -> io::Result<()> {
    if header.kept > log.cap {
        return Err(io::ErrorKind::InvalidData.into());
    }
    log.taken = header.taken;
    log.cut_short = header.cut_short;
    for _ in 0..header.kept {
        let mut kind_and_dir = [0; 2];
        pipe.read_exact(&mut kind_and_dir)?;
        let [kind, dir] = kind_and_dir;
        let cell = read_u32(pipe)?;
        log.steps.push(LogEntry { kind, dir: dir & 7, cell });
    }
    Ok(())
}

pub(super) fn write_u32(pipe: &mut impl Write, word: u32) -> io::Result<()> {
    pipe.write_all(&word.to_le_bytes())
}

pub(super) fn read_u32(pipe: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    pipe.read_exact(&mut bytes)?;
    Ok(u32::from_le_bytes(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size { width: 2, height: 1 };

    /// Two cells that are linked to each other.
    fn pair() -> Board {
        let neighbours = |x: usize, _| std::array::from_fn(|slot| (slot == 2 * x).then_some((1 - x, 0)));
        Board::from_fn(SIZE, |_, _| true).with_links(Some(Arc::new(Links::from_fn(SIZE, neighbours))))
    }

    fn sent(board: &Board) -> Vec<u8> {
        let mut bytes = Vec::new();
        CarveRequest::send(
            &mut bytes,
            Batch { board, options: &[], tasks: &[], brief: &Brief::default(), most_steps: None },
        )
        .unwrap();
        bytes
    }

    fn received(mut bytes: &[u8]) -> Result<Board, io::ErrorKind> {
        CarveRequest::receive(&mut bytes).map(|(_, board, _)| board).map_err(|error| error.kind())
    }

    #[test]
    fn a_board_arrives_as_it_was_sent() {
        for board in [pair(), pair().with_links(None)] {
            assert_eq!(received(&sent(&board)), Ok(board));
        }
    }

    #[test]
    fn a_run_a_shape_or_an_offset_out_of_range_is_refused() {
        let bytes = sent(&pair());
        let header_len = 4 + read_u32(&mut &bytes[..]).unwrap() as usize;
        // The first word is the start of the run, which would only make the run empty.
        // The last two are the lengths of the brief's lists.
        for at in (header_len + 4..bytes.len() - 8).step_by(4) {
            let mut damaged = bytes.clone();
            damaged[at..at + 4].copy_from_slice(&1000u32.to_le_bytes());
            assert_eq!(received(&damaged), Err(io::ErrorKind::InvalidData), "byte {at}");
        }
    }

    #[test]
    fn a_request_that_is_cut_short_is_refused() {
        let bytes = sent(&pair());
        for len in 0..bytes.len() {
            assert_eq!(received(&bytes[..len]), Err(io::ErrorKind::UnexpectedEof));
        }
    }
}
