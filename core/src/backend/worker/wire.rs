//! What the host and its worker say to each other: JSON for headers, raw bytes for bulk.
//!
//! The worker first sends [`Ready`], and then `Result<Info, Refusal>`. Each [`Request`] is followed
//! by the board's runs and links, and answered, for each task, with
//! `Result<Option<LogHeader>, Refusal>`, the cells and the steps.

use std::io::{self, Read, Write};
use std::sync::Arc;

use mazehost_plugin_api::harness::{Board, Links, LogEntry, StepLog, Task};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::backend::{Batch, OptionValue};
use crate::maze::Size;
use crate::problem::{Problem, ProblemKind};

/// No honest header comes near this; a plugin that scribbles on the pipe might.
const LONGEST_HEADER: usize = 1 << 24;

/// Sent before the plugin is opened, so that no earlier failure is blamed on it.
#[derive(Serialize, Deserialize)]
pub(super) struct Ready;

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub size: Size,
    pub run_count: usize,
    /// The rows of offsets in the links, unless the cells are squares.
    pub offset_count: Option<usize>,
    pub options: Vec<OptionValue>,
    pub tasks: Vec<Task>,
    pub most_steps: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct LogHeader {
    kept: usize,
    taken: u64,
    cut_short: bool,
}

pub(super) fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_vec(message)?;
    pipe.write_all(&(json.len() as u32).to_le_bytes())?;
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

impl Request {
    pub fn send(pipe: &mut impl Write, Batch { board, options, tasks, most_steps }: Batch) -> io::Result<()> {
        let size = board.size();
        let run_count = board.runs().len();
        let offset_count = board.links().map(|links| links.offsets.len());
        let options = options.into();
        let tasks = tasks.into();
        send(pipe, &Self { size, run_count, offset_count, options, tasks, most_steps })?;
        let runs = board.runs().flat_map(|run| [run.start as u32, run.end as u32]);
        let links = board.links().into_iter().flat_map(|links| {
            let offsets = links.offsets.as_flattened().iter().map(|offset| offset.cast_unsigned());
            links.shapes.iter().copied().chain(offsets)
        });
        runs.chain(links).try_for_each(|word| pipe.write_all(&word.to_le_bytes()))
    }

    pub fn receive(pipe: &mut impl Read) -> io::Result<(Self, Board)> {
        let request: Self = receive(pipe)?;
        let mut failure = Ok(());
        let mut run = || Ok(read_u32(pipe)? as usize..read_u32(pipe)? as usize);
        let runs =
            (0..request.run_count).map_while(|_| run().map_err(|error: io::Error| failure = Err(error)).ok());
        let board = Board::from_runs(request.size, runs);
        failure?;
        let links = request.offset_count.map(|count| receive_links(pipe, request.size, count)).transpose()?;
        Ok((request, board.with_links(links.map(Arc::new))))
    }
}

fn receive_links(pipe: &mut impl Read, size: Size, offset_count: usize) -> io::Result<Links> {
    let mut links = Links { shapes: vec![0; size.buffer_len()], offsets: vec![[0; 8]; offset_count] };
    for shape in &mut links.shapes {
        *shape = read_u32(pipe)?;
    }
    for offset in links.offsets.as_flattened_mut() {
        *offset = read_u32(pipe)?.cast_signed();
    }
    Ok(links)
}

/// A problem that the worker met, on its way to the host.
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
        pipe.write_all(&step.cell.to_le_bytes())
    })
}

pub(super) fn receive_steps(pipe: &mut impl Read, header: &LogHeader, log: &mut StepLog) -> io::Result<()> {
    if header.kept > log.cap {
        return Err(io::ErrorKind::InvalidData.into());
    }
    (log.taken, log.cut_short) = (header.taken, header.cut_short);
    for _ in 0..header.kept {
        let mut head = [0; 2];
        pipe.read_exact(&mut head)?;
        log.steps.push(LogEntry { kind: head[0], dir: head[1] & 7, cell: read_u32(pipe)? });
    }
    Ok(())
}

fn read_u32(pipe: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    pipe.read_exact(&mut bytes)?;
    Ok(u32::from_le_bytes(bytes))
}
