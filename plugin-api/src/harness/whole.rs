//! Checks all that a plugin has made: its ends, its walls and its items.

use std::collections::HashSet;

use super::tile_map::verify_tiles;
use super::{Board, Brief, Carving, Info, Locks, Rule, Task, Violation, fault_in_item, verify};
use crate::Item;

/// What is known of a maze that keeps the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verified {
    /// The index of the entry.
    pub entry: usize,
    /// The indexes of the exits. If there are none, the exit is the farthest cell.
    pub exits: Vec<usize>,
    /// In a tile map, the indexes of the floor tiles that have no passage. `None` in any other maze.
    pub lone_floor: Option<Vec<usize>>,
    /// How many walls the host opened, to join the trees of a forest.
    pub opened: usize,
}

/// As `verify`, with the ends that the plugin chose and the items that it placed.
///
/// # Errors
///
/// The first rule found broken.
pub fn verify_whole(
    board: &Board,
    Carving { buffer: cells, answer, log }: &mut Carving,
    task: Task,
    brief: &Brief,
    info: &Info,
) -> Result<Verified, Violation> {
    let broken = |rule, index| Violation { rule, at: board.size().position(index) };
    let entry = answer.entry.unwrap_or(task.entry);
    let mut exits: Vec<_> = brief.fixed_exits(task).chain(answer.exits.iter().copied()).collect();
    if exits.len() > 1 {
        let mut seen = HashSet::new();
        exits.retain(|&exit| seen.insert(exit));
    }
    if let Some(&end) = answer.entry.iter().chain(&answer.exits).find(|&&end| !board.is_open(end)) {
        return Err(broken(Rule::MaskedEndpoint, end));
    }
    if exits.contains(&entry) {
        return Err(broken(Rule::SharedEndpoint, entry));
    }

    let mut verified = Verified { entry, exits, lone_floor: None, opened: 0 };
    let task = Task { entry, exit: verified.exits.first().copied(), ..task };
    if brief.is_tile_map(info.makes_tile_map) {
        verified.lone_floor = Some(verify_tiles(board, cells, entry, &verified.exits, brief.maze.is_some())?);
    } else if brief.maze.as_ref().is_some_and(|maze| maze.may_have_loops) {
        verify(board, cells, task, &info.allowing_loops(), None)?;
    } else {
        verified.opened = verify(board, cells, task, info, log.as_mut())?;
    }
    if let Some(&exit) = verified.exits.iter().find(|&&exit| board.passages_at(cells, exit) == 0) {
        return Err(broken(Rule::SolidEndpoint, exit));
    }

    let items = brief.items().iter().chain(&answer.items);
    if items.clone().next().is_some() {
        verify_items(board, cells, &verified, items).map_err(|(rule, index)| broken(rule, index))?;
    }
    Ok(verified)
}

fn verify_items<'a>(
    board: &Board,
    cells: &[u8],
    Verified { entry, exits, lone_floor, .. }: &Verified,
    items: impl Iterator<Item = &'a Item> + Clone,
) -> Result<(), (Rule, usize)> {
    let size = board.size();
    let is_lone_floor = |index| lone_floor.as_ref().is_some_and(|tiles| tiles.binary_search(&index).is_ok());
    for item in items.clone() {
        let index = item.cell.index();
        if !board.is_open(index) || (board.passages_at(cells, index) == 0 && !is_lone_floor(index)) {
            return Err((Rule::BuriedItem, index));
        }
        let (x, y) = size.position(index);
        let fits = |(width, height)| {
            (1..=size.width - x).contains(&width) && (1..=size.height - y).contains(&height)
        };
        if !item.size.is_none_or(fits) {
            return Err((Rule::OversizedItem, index));
        }
        if let Some(fault) = fault_in_item(&item.kind, &item.text, item.size) {
            return Err((Rule::MalformedItem(fault), index));
        }
    }

    let locks = Locks::of(items.clone());
    let Some(first_lock) = items.filter(|item| item.kind == Item::LOCK).map(|lock| lock.cell.index()).next()
    else {
        return Ok(());
    };
    let locks = locks.map_err(|_| (Rule::TooManyLocks, first_lock))?;
    // An exit that is yet to be chosen can't be tried here.
    if !exits.is_empty() && board.shortest_walk(cells, &locks, *entry, exits).is_none() {
        return Err((Rule::LockedOut, first_lock));
    }
    Ok(())
}

impl Locks {
    /// The keys and the locks among a plugin's items.
    pub(super) fn of<'a>(items: impl Iterator<Item = &'a Item> + Clone) -> Result<Self, super::TooManyLocks> {
        Self::among(items.map(|item| (item.kind.as_str(), item.text.as_str(), item.cell.index())))
    }
}

impl Board {
    /// As [`Locks::shortest_walk`], in a buffer of this board whose walls are known to agree.
    pub(super) fn shortest_walk(
        &self,
        cells: &[u8],
        locks: &Locks,
        entry: usize,
        exits: &[usize],
    ) -> Option<Vec<usize>> {
        let ways = |index: usize, each: &mut dyn FnMut(usize)| {
            let passages = self.passages_at(cells, index);
            (0..8).filter(|dir| passages >> dir & 1 != 0).for_each(|dir| each(self.beyond(index, dir)));
        };
        locks.shortest_walk(self.size().buffer_len(), &ways, entry, 0, exits)
    }
}
