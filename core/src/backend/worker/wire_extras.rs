//! A plugin's [`Brief`] and its [`Answer`], on their way to the worker and back. Each list may be as long as
//! the maze is large, so it goes as a count and then its parts.

use std::io::{self, Read, Write};

use mazehost_plugin_api::harness::{Answer, Board, Brief, FinishedMaze};
use serde::{Deserialize, Serialize};

use super::wire::{read_u32, receive, send, write_u32};

/// A [`Brief`] without its lists.
#[derive(Serialize, Deserialize)]
pub(super) struct BriefHeader {
    is_entry_free: bool,
    is_exit_free: bool,
    stream: Option<u64>,
    maze: Option<FinishedMazeHeader>,
}

#[derive(Serialize, Deserialize)]
struct FinishedMazeHeader {
    is_tile_map: bool,
    may_have_loops: bool,
}

impl BriefHeader {
    pub fn of(&Brief { is_entry_free, is_exit_free, stream, ref maze, .. }: &Brief) -> Self {
        let header = |maze: &FinishedMaze| FinishedMazeHeader {
            is_tile_map: maze.lone_floor.is_some(),
            may_have_loops: maze.may_have_loops,
        };
        Self { is_entry_free, is_exit_free, stream, maze: maze.as_ref().map(header) }
    }
}

pub(super) fn send_brief(pipe: &mut impl Write, brief: &Brief) -> io::Result<()> {
    send_indexes(pipe, &brief.more_exits)?;
    send_bytes(pipe, &brief.pictures)?;
    let Some(maze) = &brief.maze else { return Ok(()) };
    send_bytes(pipe, &maze.passages)?;
    send_indexes(pipe, maze.lone_floor.as_deref().unwrap_or_default())?;
    send_list(pipe, &maze.solution, |pipe, &cell| write_u32(pipe, cell))?;
    send_list(pipe, &maze.items, send)
}

/// The host wrote these lists, so their counts are believed.
pub(super) fn receive_brief(pipe: &mut impl Read, header: &BriefHeader) -> io::Result<Brief> {
    let &BriefHeader { is_entry_free, is_exit_free, stream, .. } = header;
    let more_exits = receive_indexes(pipe, usize::MAX)?;
    let pictures = receive_bytes(pipe)?;
    let mut brief = Brief { is_entry_free, is_exit_free, more_exits, pictures, stream, maze: None };
    if let Some(FinishedMazeHeader { is_tile_map, may_have_loops }) = header.maze {
        let passages = receive_bytes(pipe)?;
        let lone_floor = Some(receive_indexes(pipe, usize::MAX)?).filter(|_| is_tile_map);
        let solution = receive_list(pipe, usize::MAX, read_u32)?;
        let items = receive_list(pipe, usize::MAX, receive)?;
        brief.maze = Some(FinishedMaze { passages, lone_floor, may_have_loops, solution, items });
    }
    Ok(brief)
}

pub(super) fn send_answer(pipe: &mut impl Write, answer: &Answer) -> io::Result<()> {
    send_indexes(pipe, answer.entry.as_slice())?;
    send_indexes(pipe, &answer.exits)?;
    send_list(pipe, &answer.items, send)
}

pub(super) fn receive_answer(pipe: &mut impl Read, board: &Board) -> io::Result<Answer> {
    let most = Answer::most_parts(board);
    let entry = receive_indexes(pipe, 1)?.pop();
    let exits = receive_indexes(pipe, most)?;
    Ok(Answer { entry, exits, items: receive_list(pipe, most, receive)? })
}

fn send_list<P: Write, T>(
    pipe: &mut P,
    list: &[T],
    send: impl Fn(&mut P, &T) -> io::Result<()>,
) -> io::Result<()> {
    write_u32(pipe, list.len() as u32)?;
    list.iter().try_for_each(|part| send(pipe, part))
}

fn receive_list<P: Read, T>(
    pipe: &mut P,
    most: usize,
    receive: impl Fn(&mut P) -> io::Result<T>,
) -> io::Result<Vec<T>> {
    let count = read_u32(pipe)? as usize;
    if count > most {
        return Err(io::ErrorKind::InvalidData.into());
    }
    (0..count).map(|_| receive(pipe)).collect()
}

fn send_indexes(pipe: &mut impl Write, indexes: &[usize]) -> io::Result<()> {
    send_list(pipe, indexes, |pipe, &index| write_u32(pipe, index as u32))
}

fn receive_indexes(pipe: &mut impl Read, most: usize) -> io::Result<Vec<usize>> {
    receive_list(pipe, most, |pipe| read_u32(pipe).map(|index| index as usize))
}

fn send_bytes(pipe: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    write_u32(pipe, bytes.len() as u32)?;
    pipe.write_all(bytes)
}

fn receive_bytes(pipe: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; read_u32(pipe)? as usize];
    pipe.read_exact(&mut bytes)?;
    Ok(bytes)
}
