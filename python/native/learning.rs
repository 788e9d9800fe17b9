//! Arrays, pixels and tokens, as Python's own objects.

use mazehost::write::learning::{Arrays, Pixels, Shown, Token};
use mazehost::{AnyMaze, Notice, NoticeKind, Point, Size, Tiling, key};
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString};

use crate::errors::refuse;

/// The string for a cell whose row and column are both below this is made once, and shared by all mazes.
const SHARED_SIDE: usize = 64;

pub fn needs_squares(tiling: Tiling) -> PyErr {
    refuse(
        key::GRID,
        format!("this is only for the square grid, and not for {}; use `passages`", tiling.kind()),
    )
}

/// The walls still show a room, so a program that prints a dungeon need not be warned each time.
pub fn has_only_rooms(maze: &AnyMaze) -> bool {
    maze.items().iter().all(|item| item.kind == "room")
}

/// A notice if `maze` has items, which `forms` leave out. `forms` is a plural, such as "arrays".
pub fn lost_items(maze: &AnyMaze, forms: &str) -> Option<Notice> {
    if has_only_rooms(maze) {
        return None;
    }
    let path = if maze.has_locks() { ", though the path still fetches the keys" } else { "" };
    let message = format!("{forms} have no place for items, so those are left out{path}");
    Some(Notice::new(NoticeKind::Output, message).remedy("take them from `Maze.placed_items`"))
}

pub fn shown(endpoints: bool, solution: bool) -> PyResult<Shown> {
    match (endpoints, solution) {
        (false, false) => Ok(Shown::Walls),
        (true, false) => Ok(Shown::Endpoints),
        (true, true) => Ok(Shown::Solution),
        (false, true) => {
            Err(refuse("show_endpoints", "a solution has endpoints; pass `show_solution=False` too"))
        }
    }
}

pub fn arrays(py: Python<'_>, arrays: Arrays) -> PyResult<Bound<'_, PyDict>> {
    let all = PyDict::new(py);
    for array in arrays.finish() {
        let values = PyArray1::from_vec(py, array.bytes).call_method1("view", (array.dtype,))?;
        all.set_item(array.name, values.call_method1("reshape", (array.shape,))?)?;
    }
    Ok(all)
}

/// The pixels as an array of rows, columns and channels. With a `count` of mazes, an axis for those comes
/// first.
pub fn pixels(py: Python<'_>, pixels: Pixels, count: Option<usize>) -> PyResult<Bound<'_, PyArrayDyn<u8>>> {
    let Size { width, height } = pixels.size();
    let shape = match count {
        Some(count) => vec![count, height, width, 3],
        None => vec![height, width, 3],
    };
    PyArray1::from_vec(py, pixels.rgb.into_flattened()).reshape(shape)
}

pub fn tokens<'py>(py: Python<'py>, tokens: &[Token]) -> PyResult<Bound<'py, PyList>> {
    static SHARED: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let shared = SHARED.get_or_init(py, || {
        let cells = (0..SHARED_SIDE).flat_map(|y| (0..SHARED_SIDE).map(move |x| Token::Cell(Point { x, y })));
        let marks = (0..Token::MARKS.len() as u8).map(Token::Mark);
        marks.chain(cells).map(|token| PyString::new(py, &token.to_string()).unbind()).collect()
    });
    let string = |token: &Token| match *token {
        Token::Mark(place) => shared[usize::from(place)].bind(py).clone(),
        Token::Cell(Point { x, y }) if x.max(y) < SHARED_SIDE => {
            shared[Token::MARKS.len() + y * SHARED_SIDE + x].bind(py).clone()
        }
        Token::Cell(_) => PyString::new(py, &token.to_string()),
    };
    PyList::new(py, tokens.iter().map(string))
}
