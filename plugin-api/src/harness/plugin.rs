//! A plugin that is ready to run in this process.

use std::ffi::CString;
use std::panic::AssertUnwindSafe;

use super::brief::Listener;
use super::{
    Answer, Board, Brief, CarveError, Extras, Info, Job, OptionKind, OptionValue, PluginError, StepLog,
};
use crate::extras::KnownExtras;
use crate::item::LentItem;
use crate::layout::SOLID;
use crate::run::{NEEDS_SQUARES, adopt_runtime, run, run_on_grid};
use crate::{Generator, Grid, Options, Rng};

/// What differs between two mazes on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Task {
    /// The seed of the random stream.
    pub seed: u64,
    /// The index of the entry in the buffer.
    pub entry: usize,
    /// The index of the exit, unless that is chosen after carving.
    pub exit: Option<usize>,
}

type Call = dyn Fn(&mut Job, &mut Extras) -> Result<(), CarveError> + Send + Sync;

/// An algorithm that is linked in, or that was loaded from a shared library.
pub struct Plugin {
    info: Info,
    call: Box<Call>,
}

impl Plugin {
    /// The plugin of a generator that is linked into this program.
    ///
    /// # Errors
    ///
    /// If the generator declares an impossible option.
    pub fn linked<G: Generator>() -> Result<Self, PluginError> {
        // SAFETY: only `Plugin::run` calls this, with a job and extras that keep their promises.
        Ok(Self::new(Info::of::<G>()?, |job, extras| unsafe { run::<G>(job, KnownExtras::read(extras)) }))
    }

    /// The plugin of a function, which is given a value for each option of `info`, and the table of each of
    /// its pictures.
    pub fn from_fn(
        info: Info,
        carve: impl Fn(&mut Grid, &mut Rng, &[OptionValue], &[&[u8]]) -> Result<(), CarveError>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let are_texts: Vec<_> = info.options.iter().map(|option| option.kind == OptionKind::Text).collect();
        let declared = info.traits();
        Self::new(info, move |job, extras| {
            let carve = AssertUnwindSafe(|grid: &mut Grid, rng: &mut Rng, options: Options| {
                let mut numbers = options.values.iter().copied().map(OptionValue::Number);
                let mut texts = options.texts.iter().map(|&text| OptionValue::Text(text.into()));
                let values = are_texts
                    .iter()
                    .filter_map(|&is_text| if is_text { texts.next() } else { numbers.next() });
                carve(grid, rng, &values.collect::<Vec<_>>(), options.pictures)
            });
            // SAFETY: only `Plugin::run` calls this, with a job and extras that keep their promises.
            unsafe {
                run_on_grid(job, KnownExtras::read(extras), declared, move |grid, rng, options| {
                    (*carve)(grid, rng, options)
                })
            }
        })
    }

    /// `call` is only ever given a job and extras that keep the promises on their fields.
    pub fn new(
        info: Info,
        call: impl Fn(&mut Job, &mut Extras) -> Result<(), CarveError> + Send + Sync + 'static,
    ) -> Self {
        Self { info, call: Box::new(call) }
    }

    /// Makes linked plugins report a panic as loaded ones do: with its place, and a backtrace if one
    /// is asked for. This replaces the panic hook, so it is for a process that only runs plugins.
    pub fn report_linked_panics() {
        adopt_runtime();
    }

    /// What the plugin says about itself.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// As [`run`](Self::run), for a generator of which only the walls are wanted.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn carve(
        &self,
        board: &Board,
        options: &[OptionValue],
        task: Task,
        cells: &mut Vec<u8>,
        log: Option<&mut StepLog>,
    ) -> Result<(), CarveError> {
        let pictures = vec![0; self.info.pictures.len() * board.size().buffer_len()];
        self.run(board, options, task, &Brief { pictures, ..Brief::default() }, cells, log).map(drop)
    }

    /// Makes one maze in `cells`, replacing what was there. The result is not yet checked.
    ///
    /// # Errors
    ///
    /// The plugin's reason, if it panics, gives up or declines the job. Also if a value is not of its
    /// option's type.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each option and one table for each picture, and each cell that the task
    /// and the brief name is open.
    pub fn run(
        &self,
        board: &Board,
        options: &[OptionValue],
        task: Task,
        brief: &Brief,
        cells: &mut Vec<u8>,
        log: Option<&mut StepLog>,
    ) -> Result<Answer, CarveError> {
        let len = board.size().buffer_len();
        assert_eq!(brief.pictures.len(), self.info.pictures.len() * len, "each picture needs a table");
        assert_eq!(options.len(), self.info.options.len(), "each option needs a value");
        if let Some(reason) = self.info.squares_only().filter(|_| board.links().is_some()) {
            return Err(CarveError::Declined(reason.into()));
        }
        let (numbers, texts) = self.numbers_and_texts(options)?;
        let texts: Vec<_> = texts.iter().map(|text| text.as_ptr()).collect();
        let exits: Vec<_> = brief.fixed_exits(task).map(|exit| exit as u32).collect();
        let solution = brief.maze.as_ref().map_or(&[][..], |maze| &maze.solution);
        let lent_items: Vec<_> = brief.items().iter().map(LentItem::of).collect();
        let items: Vec<_> = lent_items.iter().map(|item| item.raw).collect();
        brief.lay(board, cells);

        // A plugin in C uses these as indexes, with no check.
        let is_open = |index: usize| cells[..len].get(index).is_some_and(|flags| flags & SOLID == 0);
        let mut named = exits.iter().chain(solution).chain(items.iter().map(|item| &item.cell));
        assert!(
            is_open(task.entry) && named.all(|&cell| is_open(cell as usize)),
            "the endpoints must be open cells"
        );

        let mut job = board.job(cells, task.entry, log);
        job.options = numbers.as_ptr();
        job.option_count = numbers.len() as u32;
        job.random = brief.stream.map_or(Rng::new(task.seed), |number| Rng::stream(task.seed, number)).state;
        let mut listener = Listener::new(board);
        let mut extras = Extras {
            exit: task.exit.unwrap_or(0) as u32,
            text_count: texts.len() as u32,
            texts: texts.as_ptr(),
            tell: Listener::hear,
            listener: (&raw mut listener).cast(),
            exits: exits.as_ptr(),
            exit_count: exits.len() as u32,
            pictures: brief.pictures.as_ptr(),
            picture_count: self.info.pictures.len() as u32,
            solution: solution.as_ptr(),
            solution_len: solution.len() as u32,
            items: items.as_ptr(),
            item_count: items.len() as u32,
            state: brief.state(self.info.makes_tile_map),
            ..board.extras()
        };
        (self.call)(&mut job, &mut extras)?;
        if board.links().is_some() && brief.maze.is_none() && self.seems_to_need_compass(board, cells) {
            return Err(CarveError::Declined(NEEDS_SQUARES.into()));
        }
        listener.into_answer(board, task, brief, self.info.chooses_ends)
    }

    /// The values of the options, in the two lists that cross the ABI.
    fn numbers_and_texts(&self, options: &[OptionValue]) -> Result<(Vec<f64>, Vec<CString>), CarveError> {
        let mut numbers = Vec::new();
        let mut texts = Vec::new();
        for (option, value) in self.info.options.iter().zip(options) {
            // A plugin in C reads as many numbers and texts as it declared, whatever it is given.
            if !option.kind.is_type_of(value) {
                let cause = format!("its option `{}` can't take the value {value:?}", option.name);
                return Err(CarveError::Failed(PluginError(cause)));
            }
            match value {
                OptionValue::Number(number) => numbers.push(*number),
                OptionValue::Text(text) => {
                    texts.push(CString::new(text.replace('\0', "")).unwrap_or_default());
                }
            }
        }
        Ok((numbers, texts))
    }

    /// Whether the plugin left a linked grid with every wall standing, or with none, although a maze
    /// can't be so. That is what comes of looking only for compass directions, which such a grid lacks.
    fn seems_to_need_compass(&self, board: &Board, cells: &[u8]) -> bool {
        let passages = &cells[board.size().buffer_len()..];
        let open_cells = || board.runs().flatten();
        if open_cells().all(|index| passages[index] == 0) {
            // A plugin that may leave a forest could have left two cells apart on purpose.
            return board.cell_count() > 2 || !self.info.may_leave_forest;
        }
        let has_wall = |index: usize| {
            (0..8).any(|slot| passages[index] >> slot & 1 == 0 && board.is_open(board.beyond(index, slot)))
        };
        let sides = || open_cells().map(|index| passages[index].count_ones() as usize).sum::<usize>();
        let has_loop = || sides() >= 2 * board.cell_count();
        !self.info.may_make_loops && !open_cells().any(has_wall) && has_loop()
    }
}
