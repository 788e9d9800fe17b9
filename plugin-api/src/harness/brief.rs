//! What a plugin is told beyond its task, and what it answers beyond its walls.

use std::ffi::c_void;

use super::{Board, CarveError, PluginError, StepLog, Task};
use crate::Item;
use crate::job::RawItem;
use crate::layout::{VISITED, state, told};

/// What a plugin is told beyond its [`Task`]. The default tells it nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Brief {
    /// Whether it may choose the entry.
    pub is_entry_free: bool,
    /// Whether it may choose the exits. The task then has none.
    pub is_exit_free: bool,
    /// The indexes of the exits after the task's own.
    pub more_exits: Vec<usize>,
    /// For each picture option in turn, how dark each index is.
    pub pictures: Vec<u8>,
    /// The number of its random stream, unless it has the seed's own.
    pub stream: Option<u64>,
    /// What an add-on is handed.
    pub maze: Option<FinishedMaze>,
}

/// A maze as an add-on is handed it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FinishedMaze {
    /// For each index, a bit for each open side.
    pub passages: Vec<u8>,
    /// In a tile map, the indexes of the floor tiles that have no passage. `None` in any other maze.
    pub lone_floor: Option<Vec<usize>>,
    /// Whether it may have loops, or cells that are solid though the mask leaves them open.
    pub may_have_loops: bool,
    /// The indexes of the cells of its solution.
    pub solution: Vec<u32>,
    /// Its items.
    pub items: Vec<Item>,
}

/// What a plugin has told the host, not yet checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// The index of the entry that it chose.
    pub entry: Option<usize>,
    /// The indexes of the exits that it chose.
    pub exits: Vec<usize>,
    /// The items that it placed.
    pub items: Vec<Item>,
}

/// All that a plugin made of one task, not yet checked.
#[derive(Clone, Debug, Default)]
pub struct Carving {
    /// The cells.
    pub buffer: Vec<u8>,
    /// The ends and the items.
    pub answer: Answer,
    /// Its steps, if they were wanted.
    pub log: Option<StepLog>,
}

impl Brief {
    /// Replaces the contents of `cells` with what the plugin starts from: an uncarved grid, or a finished maze.
    ///
    /// # Panics
    ///
    /// If that maze is not of the board's size.
    pub fn lay(&self, board: &Board, cells: &mut Vec<u8>) {
        board.reset(cells);
        let Some(maze) = &self.maze else { return };
        let first_passages = cells.len() - board.size().buffer_len();
        for index in board.runs().flatten().filter(|&index| maze.passages[index] != 0) {
            cells[index] |= VISITED;
            cells[first_passages + index] |= maze.passages[index];
        }
        for &index in maze.lone_floor.iter().flatten().filter(|&&index| board.is_open(index)) {
            cells[index] |= VISITED;
        }
    }

    /// The exits that the user or an earlier plugin has fixed.
    pub(super) fn fixed_exits(&self, task: Task) -> impl Iterator<Item = usize> {
        task.exit.into_iter().chain(self.more_exits.iter().copied())
    }

    pub(super) fn items(&self) -> &[Item] {
        self.maze.as_ref().map_or(&[], |maze| &maze.items)
    }

    /// Whether the maze is a tile map, given whether the plugin says that it makes one.
    pub(super) fn is_tile_map(&self, makes_tile_map: bool) -> bool {
        self.maze.as_ref().map_or(makes_tile_map, |maze| maze.lone_floor.is_some())
    }

    pub(super) fn state(&self, makes_tile_map: bool) -> u32 {
        (u32::from(self.is_entry_free) * state::ENTRY_IS_FREE)
            | (u32::from(self.is_exit_free) * state::EXIT_IS_FREE)
            | (u32::from(self.is_tile_map(makes_tile_map)) * state::IS_TILE_MAP)
    }
}

/// Gathers what a plugin tells the host.
pub(super) struct Listener {
    answer: Answer,
    /// How much more it may tell. A plugin that never stops would otherwise fill the memory.
    room: Option<usize>,
}

impl Listener {
    pub fn new(board: &Board) -> Self {
        Self { answer: Answer::default(), room: Some(Answer::most_parts(board)) }
    }

    /// # Safety
    ///
    /// `listener` must point to a `Listener` that nothing else is using, and `item` to an item whose strings
    /// are null or C strings.
    pub unsafe extern "C" fn hear(listener: *mut c_void, what: u32, item: *const RawItem) {
        // SAFETY: the caller's promise.
        let (Self { answer, room }, item) = unsafe { (&mut *listener.cast::<Self>(), &*item) };
        *room = room.and_then(|room| room.checked_sub(1));
        match what {
            _ if room.is_none() => {}
            told::ENTRY => answer.entry = Some(item.cell as usize),
            told::EXIT => answer.exits.push(item.cell as usize),
            // SAFETY: the caller's promise.
            told::ITEM => answer.items.push(unsafe { item.read() }),
            _ => {}
        }
    }

    /// What the plugin told, but for any end that was not its to choose.
    pub fn into_answer(
        self,
        board: &Board,
        task: Task,
        brief: &Brief,
        chooses_ends: bool,
    ) -> Result<Answer, CarveError> {
        let Self { mut answer, room } = self;
        if room.is_none() {
            let most = Answer::most_parts(board);
            return Err(CarveError::Failed(PluginError(format!("it gave more than {most} exits and items"))));
        }
        // Only a plugin in C gets this far, as the helpers there can't see its traits.
        if !chooses_ends && (answer.entry.is_some() || !answer.exits.is_empty()) {
            let cause = "it chooses an end, which only a generator with the trait MH_CHOOSES_ENDS may do";
            return Err(CarveError::Failed(PluginError(cause.into())));
        }
        if !brief.is_entry_free {
            answer.entry = None;
        }
        if !brief.is_exit_free {
            answer.exits.clear();
        }
        // Neither of these is a fault of the plugin's, as the user has named one of the two ends.
        if brief.fixed_exits(task).any(|exit| Some(exit) == answer.entry) {
            return Err(CarveError::Declined(
                "it starts where the exit is; move the exit, or name an entry".into(),
            ));
        }
        if !brief.is_entry_free && answer.exits.contains(&task.entry) {
            return Err(CarveError::Declined(
                "it ends where the entry is; move the entry, or name an exit".into(),
            ));
        }
        Ok(answer)
    }
}

impl Answer {
    /// The most ends and items that a plugin may give on this board.
    pub fn most_parts(board: &Board) -> usize {
        4 * board.cell_count() + 1000
    }
}
