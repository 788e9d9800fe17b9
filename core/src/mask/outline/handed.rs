//! The pictures that a page has handed to its engine, which can open no file.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Role;
use super::shape::Shape;
use crate::mask::file::Source;
use crate::problem::{Notice, Problem, Result};

/// A shape, with what there is to tell of it.
type Reading = Result<(Shape, Vec<Notice>), Problem>;

/// What one file gives in each [`Role`].
struct Readings {
    outline: Reading,
    shading: Reading,
}

thread_local! {
    /// Each is decoded only once, as a page lays an outline out many times in search of a size.
    static SHAPES: RefCell<BTreeMap<PathBuf, Readings>> = const { RefCell::new(BTreeMap::new()) };
}

/// From now on, `path` stands for a file of these bytes.
pub(crate) fn hand_over(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let source = Source::of(bytes)?;
    let read = |role| {
        let mut notices = Vec::new();
        let shape = Shape::of_dots(source.dots(role, &mut notices)?)?;
        Ok((shape, notices))
    };
    // What makes no outline is of no use to a plugin either.
    let readings = Readings { outline: Ok(read(Role::Outline)?), shading: read(Role::Shading) };
    SHAPES.with_borrow_mut(|shapes| shapes.insert(path.into(), readings));
    Ok(())
}

#[cfg(feature = "config")]
pub(crate) fn was_handed_over(path: &Path) -> bool {
    SHAPES.with_borrow(|shapes| shapes.contains_key(path))
}

pub(super) fn shape(path: &Path, role: Role, notices: &mut Vec<Notice>) -> Result<Shape, Problem> {
    let in_role = |readings: &Readings| match role {
        Role::Outline => readings.outline.clone(),
        Role::Shading => readings.shading.clone(),
    };
    let kept = SHAPES.with_borrow(|shapes| shapes.get(path).map(in_role));
    let (shape, its_notices) =
        kept.ok_or_else(|| Problem::bad_value("the page was given no such file"))??;
    notices.extend(its_notices);
    Ok(shape)
}
