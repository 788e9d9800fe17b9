//! The pictures that a page has handed to its engine, which can open no file.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::shape::Shape;
use crate::mask::file::dots_in;
use crate::problem::{Notice, Problem, Result};

thread_local! {
    /// Each is decoded only once, as a page lays an outline out many times in search of a size.
    static SHAPES: RefCell<BTreeMap<PathBuf, (Shape, Vec<Notice>)>> = const { RefCell::new(BTreeMap::new()) };
}

/// From now on, `path` stands for a file of these bytes.
pub(crate) fn hand_over(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let mut notices = Vec::new();
    let shape = Shape::of_dots(dots_in(bytes, &mut notices)?)?;
    SHAPES.with_borrow_mut(|shapes| shapes.insert(path.into(), (shape, notices)));
    Ok(())
}

#[cfg(feature = "config")]
pub(crate) fn was_handed_over(path: &Path) -> bool {
    SHAPES.with_borrow(|shapes| shapes.contains_key(path))
}

pub(super) fn shape(path: &Path, notices: &mut Vec<Notice>) -> Result<Shape, Problem> {
    let kept = SHAPES.with_borrow(|shapes| shapes.get(path).cloned());
    let (shape, its_notices) = kept.ok_or_else(|| Problem::bad_value("the page was given no such file"))?;
    notices.extend(its_notices);
    Ok(shape)
}
