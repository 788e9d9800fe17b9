//! One verified maze from a plugin that is linked in, for a test of what that plugin claims.

use super::{
    Board, Brief, CarveError, Carving, Case, OptionKind, OptionValue, Plugin, SampleMaze, Size, verify_whole,
};
use crate::exchange::Exchange;
use crate::layout::state;
use crate::{Cell, Generator, Grid};

/// A maze to ask of one plugin. It has no mask, and its ends are the plugin's own or else opposite corners.
pub struct Trial {
    plugin: Plugin,
    /// The case, which a test may change.
    pub case: Case,
}

impl Trial {
    /// # Panics
    ///
    /// If `G` declares an impossible option.
    pub fn of<G: Generator>(width: usize, height: usize) -> Self {
        let plugin = Plugin::linked::<G>().unwrap_or_else(|error| panic!("{error}"));
        let size = Size { width, height };
        let case = Case::new(plugin.info(), size, Board::from_fn(size, |_, _| true), 1);
        Self { plugin, case }
    }

    /// Sets an option.
    ///
    /// # Panics
    ///
    /// If the plugin has none of this name, or it is no text and `value` is no number.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl std::fmt::Display) -> Self {
        let options = &self.plugin.info().options;
        let at = options.iter().position(|option| option.name == name).expect("it has such an option");
        self.case.options[at] = match options[at].kind {
            OptionKind::Text => OptionValue::Text(value.to_string()),
            _ => OptionValue::Number(value.to_string().parse().expect("the value is a number")),
        };
        self
    }

    /// As [`run`](Self::run), for an add-on that is handed a maze of this `kind`.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn run_on<T>(
        &mut self,
        kind: SampleMaze,
        seed: u64,
        look: impl FnOnce(&Grid) -> T,
    ) -> Result<T, String> {
        self.case.task.seed = seed;
        self.case.brief = kind.brief(&self.case.board, self.case.task);
        self.run(seed, look)
    }

    /// Makes the maze of `seed`, and shows it to `look` with its ends, its items and its solution.
    ///
    /// # Errors
    ///
    /// The reason, if the plugin declines.
    ///
    /// # Panics
    ///
    /// If the plugin fails, or breaks a rule.
    pub fn run<T>(&self, seed: u64, look: impl FnOnce(&Grid) -> T) -> Result<T, String> {
        let Case { board, options, brief, .. } = &self.case;
        let task = super::Task { seed, ..self.case.task };
        let mut carving = Carving::default();
        carving.answer = match self.plugin.run(board, options, task, brief, &mut carving.buffer, None) {
            Ok(answer) => answer,
            Err(CarveError::Declined(reason)) => return Err(reason),
            Err(CarveError::Failed(cause)) => panic!("{cause}"),
        };
        let verified = verify_whole(board, &mut carving, task, brief, self.plugin.info());
        let verified = verified.unwrap_or_else(|violation| panic!("{violation}"));

        let mut exchange = Exchange::default();
        exchange.items = [brief.items(), &carving.answer.items].concat();
        let locks = super::Locks::of(exchange.items.iter()).unwrap_or_default();
        let walk = board.shortest_walk(&carving.buffer, &locks, verified.entry, &verified.exits);
        let cell = |index: usize| Cell(index as u32);
        exchange.solution = walk.into_iter().flatten().map(cell).collect();
        exchange.exits = verified.exits.into_iter().map(cell).collect();
        exchange.state = u32::from(verified.lone_floor.is_some()) * state::IS_TILE_MAP;

        let passages = board.passages(&carving.buffer).collect();
        let maze = super::FinishedMaze { passages, lone_floor: verified.lone_floor, ..Default::default() };
        Brief { maze: Some(maze), ..Brief::default() }.lay(board, &mut carving.buffer);
        Ok(board.lend(&mut carving.buffer, verified.entry, None, &mut exchange, |grid| look(grid)))
    }
}
