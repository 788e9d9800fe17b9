//! What the host and its worker say to each other: JSON for headers, raw bytes for bulk.
//!
//! The worker first sends [`Ready`], and then `Result<Info, LoadFailure>`. Each [`Request`] is followed
//! by the board's runs, and answered, for each order, with `Result<Option<LogHeader>, String>`, the cells and the steps.

use std::io::{self, Read, Write};

use mazehost_plugin_api::harness::{Board, Step, StepLog, Task};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::geometry::Size;

/// No honest header comes near this; a plugin that scribbles on the socket might.
const LONGEST_HEADER: usize = 1 << 24;

/// Sent before the plugin is opened, so that no earlier failure is blamed on it.
#[derive(Serialize, Deserialize)]
pub(super) struct Ready;

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub size: Size,
    pub run_count: usize,
    pub options: Vec<f64>,
    pub tasks: Vec<Task>,
    pub step_cap: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct LogHeader {
    kept: usize,
    taken: u64,
    cut_short: bool,
}

pub(super) fn send(socket: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_vec(message)?;
    socket.write_all(&(json.len() as u32).to_le_bytes())?;
    socket.write_all(&json)
}

pub(super) fn receive<T: DeserializeOwned>(socket: &mut impl Read) -> io::Result<T> {
    let len = read_u32(socket)? as usize;
    if len > LONGEST_HEADER {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut json = vec![0; len];
    socket.read_exact(&mut json)?;
    Ok(serde_json::from_slice(&json)?)
}

pub(super) fn send_runs(socket: &mut impl Write, board: &Board) -> io::Result<()> {
    board
        .runs()
        .flat_map(|run| [run.start, run.end])
        .try_for_each(|index| socket.write_all(&(index as u32).to_le_bytes()))
}

pub(super) fn receive_board(socket: &mut impl Read, request: &Request) -> io::Result<Board> {
    let mut failure = Ok(());
    let mut run = || Ok(read_u32(socket)? as usize..read_u32(socket)? as usize);
    let runs =
        (0..request.run_count).map_while(|_| run().map_err(|error: io::Error| failure = Err(error)).ok());
    let board = Board::from_runs(request.size, runs);
    failure.map(|()| board)
}

impl LogHeader {
    pub fn of(log: &StepLog) -> Self {
        Self { kept: log.steps.len(), taken: log.taken, cut_short: log.cut_short }
    }
}

pub(super) fn send_steps(socket: &mut impl Write, log: &StepLog) -> io::Result<()> {
    log.steps.iter().try_for_each(|step| {
        socket.write_all(&[step.kind, step.dir])?;
        socket.write_all(&step.cell.to_le_bytes())
    })
}

pub(super) fn receive_steps(socket: &mut impl Read, header: &LogHeader, log: &mut StepLog) -> io::Result<()> {
    if header.kept > log.cap {
        return Err(io::ErrorKind::InvalidData.into());
    }
    (log.taken, log.cut_short) = (header.taken, header.cut_short);
    for _ in 0..header.kept {
        let mut head = [0; 2];
        socket.read_exact(&mut head)?;
        log.steps.push(Step { kind: head[0], dir: head[1] & 3, cell: read_u32(socket)? });
    }
    Ok(())
}

fn read_u32(socket: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    socket.read_exact(&mut bytes)?;
    Ok(u32::from_le_bytes(bytes))
}
