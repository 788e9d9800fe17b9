//! The things that lie in a maze's cells.

use mazehost_plugin_api::harness::fault_in_item;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::keyring::locks_among;
use super::{AnyMaze, Point, Tiling};
use crate::problem::{Problem, ProblemKind, Result};

/// A thing in a cell, such as a key or a letter. Plugins place them, and [`AnyMaze::items`] lists them.
///
/// A [lock](Self::LOCK) can be entered only after a [key](Self::KEY) with the same text. No other kind
/// changes the way through, and any word will do as a kind.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{Item, Maze};
///
/// // One corridor, which is entered in its second cell.
/// let mut maze = Maze::from_walls(4, 1, &[0xD, 0x5, 0x5, 0x7], (1, 0), (3, 0))?;
/// maze.set_items([Item::new("key", (0, 0)).with_text("A"), Item::new("lock", (2, 0)).with_text("A")])?;
/// assert_eq!(mazehost::letters(maze.solution().unwrap()), "WEEE");
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "an item, such as {\"kind\": \"key\", \"at\": [3, 4]}")]
pub struct Item {
    /// What it is.
    pub kind: String,
    /// Its cell, or its top left cell if it has a size.
    pub at: Point,
    /// What is written on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The columns and the rows that it covers, as a room does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<(usize, usize)>,
    /// Whatever else a file says of it, which is written out again.
    #[serde(flatten)]
    other_fields: Map<String, Value>,
}

impl Item {
    /// The kind that opens each lock with the same text.
    pub const KEY: &str = mazehost_plugin_api::Item::KEY;
    /// The kind whose cell can be entered only after a key with the same text.
    pub const LOCK: &str = mazehost_plugin_api::Item::LOCK;
    /// The kind that is drawn as its text alone.
    pub const LABEL: &str = mazehost_plugin_api::Item::LABEL;

    /// An item with no text and no size.
    pub fn new(kind: impl Into<String>, at: impl Into<Point>) -> Self {
        Self { kind: kind.into(), at: at.into(), text: None, size: None, other_fields: Map::new() }
    }

    /// The same with a text.
    #[must_use]
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// The same with a size.
    #[must_use]
    pub fn with_size(self, width: usize, height: usize) -> Self {
        Self { size: Some((width, height)), ..self }
    }

    /// Its text, which is empty if it has none.
    pub(crate) fn words(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    fn vet(&self, tiling: Tiling) -> Result<(), Problem> {
        tiling.vet_cell("item", self.at)?;
        if let Some(fault) = fault_in_item(&self.kind, self.words(), self.size) {
            let problem = Problem::malformed(format!("the item at {} {fault}", self.at));
            return Err(problem.remedy("change that item, or take it out"));
        }
        let Some((width, height)) = self.size else { return Ok(()) };
        let last = |start: usize, length: usize| start.checked_add(length.checked_sub(1)?);
        let far_corner = last(self.at.x, width).zip(last(self.at.y, height)).map(Point::from);
        if !far_corner.is_some_and(|corner| corner.is_in(tiling.size())) {
            let message = format!("the item at {} is {width}x{height}, which doesn't fit the grid", self.at);
            return Err(Problem::malformed(message).remedy("count its columns and its rows from 1"));
        }
        Ok(())
    }
}

/// Refuses items that no maze of this grid can hold.
pub(crate) fn vet_items(items: &[Item], tiling: Tiling) -> Result<(), Problem> {
    items.iter().try_for_each(|item| item.vet(tiling))?;
    let locks = locks_among(items, tiling.size());
    locks.map(drop).map_err(|limit| Problem::past_limit(limit.to_string()).remedy("take some out"))
}

impl AnyMaze {
    /// The things in its cells, in the order in which they were placed.
    pub fn items(&self) -> &[Item] {
        &self.annotations.items
    }

    /// Adds items that a plugin placed and the host has verified. Fails if locks then leave no way out.
    pub(crate) fn add_items_of_plugin(
        &mut self,
        placed: &[mazehost_plugin_api::Item],
    ) -> Result<(), Problem> {
        let size = self.size();
        self.annotations.items.extend(placed.iter().map(|item| Item {
            text: (!item.text.is_empty()).then(|| item.text.clone()),
            size: item.size,
            ..Item::new(&item.kind, Point::at(size, item.cell.index()))
        }));
        if self.has_locks() {
            self.solution.take();
            // Verifying could not tell this if the exit was yet to be chosen, or walls were yet to change.
            if self.solution().is_none() {
                let message = "its maze has no way out, as a key can't be fetched before its lock";
                return Err(Problem::new(ProblemKind::WrongMaze, message));
            }
        }
        Ok(())
    }
}
