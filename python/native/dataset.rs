//! A data set, whose mazes are made when they are asked for.

use mazehost::config::values;
use mazehost::generate::{Filter, Lookup, MOST_STEPS, Record, Split, usable_jobs};
use mazehost::write::learning::{Arrays, Pixels};
use mazehost::{Notice, Size, Tiling, key};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{ensure_room, raise, refuse, warn};
use crate::learning;
use crate::making::{Tally, make_each};
use crate::maze::{CellTuple, Maze};
use crate::settings::{ReadySettings, Settings};
use crate::waiting::Spares;

#[pyclass(frozen, module = "_mazehost.native")]
pub struct Dataset {
    source: LookupSource,
    /// Empty arrays of the right shape for this set's mazes.
    layout: Arrays,
    /// One of its grids that is not square, if it has any.
    non_square: Option<Tiling>,
    has_only_tile_maps: bool,
    chunk_len: u64,
    /// The most threads that one call may use.
    jobs: usize,
    notices: Vec<Notice>,
    /// The lookups that are not in use. Each call takes one, so that several threads can make mazes at once.
    spares: Spares<(ReadySettings, Lookup)>,
}

/// All that a lookup is started from.
struct LookupSource {
    settings: Py<Settings>,
    sizes: Vec<Size>,
    algorithms: Vec<String>,
    set: mazehost::Dataset,
}

/// The keywords that describe the data set as a whole, and are not settings of its mazes.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Choice {
    count: u64,
    seed: u64,
    sizes: Vec<String>,
    algos: Vec<String>,
    min_length: Option<usize>,
    max_length: Option<usize>,
    min_difficulty: Option<usize>,
    unique: bool,
    max_draws: Option<u64>,
    split: Option<String>,
    /// A data set that release 1.1 pickled doesn't have this.
    #[pyo3(default)]
    jobs: Option<usize>,
}

impl LookupSource {
    fn start(&self, py: Python) -> PyResult<(ReadySettings, Lookup)> {
        let ready = self.settings.get().make_ready(py, &self.sizes, &self.algorithms)?;
        let settings = ready.settings.clone();
        let set = self.set.clone();
        let sizes = self.sizes.clone();
        let algorithms = self.algorithms.clone();
        let lookup = ready.run(py, false, move || set.lookup(settings.mix(&sizes, &algorithms)?))?;
        Ok((ready, lookup))
    }
}

impl Dataset {
    /// A spare lookup, or else a new one.
    fn take_lookup(&self, py: Python) -> PyResult<(ReadySettings, Lookup)> {
        match self.spares.take() {
            Some(spare) => Ok(spare),
            None => self.source.start(py),
        }
    }

    /// Adds the maze of each of `indexes` to `gathered`.
    fn gather<T: Send + 'static>(
        &self,
        py: Python,
        indexes: Vec<u64>,
        tally: Tally,
        mut gathered: T,
        add: impl Fn(&mut T, Record) + Send + 'static,
    ) -> PyResult<T> {
        let (ready, mut lookup) = self.take_lookup(py)?;
        let interrupt = ready.interrupt.clone();
        // With `unique` or a filter, many mazes may have to be made to find one.
        let is_many_mazes =
            indexes.len() > 1 || self.source.set.unique || self.source.set.filter != Filter::default();
        // In a unique set, each maze depends on those before it. An algorithm in Python stays on this thread.
        let jobs = if self.source.set.unique || ready.calls_python { 1 } else { self.jobs };
        let (lookup, gathered) = ready.run(py, is_many_mazes, move || {
            let take = |records: Vec<Record>| {
                for record in records {
                    add(&mut gathered, record);
                }
                !interrupt.is_set()
            };
            make_each(&mut lookup, &indexes, jobs, &tally, take).map(|()| (lookup, gathered))
        })?;
        self.spares.put((ready, lookup));
        Ok(gathered)
    }

    /// As [`gather`](Self::gather), into `forms`, such as "arrays", which hold only squares and no items.
    fn gather_without_items<T: Send + 'static>(
        &self,
        py: Python,
        indexes: Vec<u64>,
        tally: Tally,
        forms: &'static str,
        gathered: T,
        add: impl Fn(&mut T, &mazehost::Maze) + Send + 'static,
    ) -> PyResult<T> {
        let add_and_note = move |(gathered, lost_items): &mut (T, Option<Notice>), record: Record| {
            add(gathered, record.maze.as_square().expect("the grid was vetted"));
            if lost_items.is_none() {
                *lost_items = learning::lost_items(&record.maze, forms);
            }
        };
        let (gathered, lost_items) = self.gather(py, indexes, tally, (gathered, None), add_and_note)?;
        warn(py, &lost_items)?;
        Ok(gathered)
    }

    /// Extracts `indexes`, after [vetting](Self::vet) so many.
    fn vetted_indexes(&self, indexes: &Bound<PyAny>, bytes_a_cell: usize) -> PyResult<Vec<u64>> {
        self.vet(indexes.len()?, bytes_a_cell)?;
        indexes.extract()
    }
}

#[pymethods]
impl Dataset {
    #[new]
    fn new(py: Python, settings: Py<Settings>, choice: Choice) -> PyResult<Self> {
        let mut set = mazehost::Dataset::new(choice.count, choice.seed);
        set.filter.min_length = choice.min_length;
        set.filter.max_length = choice.max_length;
        set.filter.min_difficulty = choice.min_difficulty;
        set.unique = choice.unique;
        set.max_draws = choice.max_draws;
        let split = choice.split.as_deref().map(str::parse::<Split>).transpose();
        set.split = split.map_err(|problem| raise(problem.about(key::SPLIT)))?;
        let sizes = choice.sizes.iter().map(|size| values::size_or_side(size)).collect::<Result<_, _>>();
        let sizes = sizes.map_err(|problem| raise(problem.about(key::SIZES)))?;
        let jobs = usable_jobs(choice.jobs);
        let source = LookupSource { settings, sizes, algorithms: choice.algos, set };
        let (ready, mut lookup) = source.start(py)?;
        let mix = lookup.mix();
        let mut notices = mix.notices();
        notices.extend(
            ready
                .settings
                .default_mask_notice("every maze has", mix.tilings())
                .filter(|_| mix.takes_default_mask()),
        );
        let layout = Arrays::for_mix(mix);
        let chunk_len = mix.chunk_len();
        let non_square = mix.tilings().find(|tiling| !tiling.is_square());
        let has_only_tile_maps = mix.makes_only_tile_maps();
        let spares = Spares::new();
        spares.put((ready, lookup));
        Ok(Self { source, layout, non_square, has_only_tile_maps, chunk_len, jobs, notices, spares })
    }

    /// Warns of what holds for the whole set.
    fn warn(&self, py: Python) -> PyResult<()> {
        self.source.settings.get().warn(py)?;
        warn(py, &self.notices)
    }

    /// Checks that the mazes are square, and that `count` of them would fit in memory.
    fn vet(&self, count: usize, bytes_a_cell: usize) -> PyResult<()> {
        if let Some(tiling) = self.non_square {
            return Err(learning::needs_squares(tiling));
        }
        let (width, height) = self.frame();
        ensure_room(count, width * height * bytes_a_cell)
    }

    /// The columns and the rows that hold any of its mazes.
    fn frame(&self) -> CellTuple {
        let Size { width, height } = self.layout.frame();
        (width, height)
    }

    fn has_only_tile_maps(&self) -> bool {
        self.has_only_tile_maps
    }

    /// How many mazes to ask for at once.
    fn chunk_len(&self) -> u64 {
        self.chunk_len
    }

    /// `maze`, which is at `index`, with the steps of its carving.
    fn recorded(&self, py: Python, index: u64, maze: &Maze) -> PyResult<Maze> {
        let (ready, mut lookup) = self.take_lookup(py)?;
        let seed = maze.maze.seed().unwrap_or_default();
        let again =
            ready.run(py, false, move || lookup.mix().factory(index).make_recorded(seed, MOST_STEPS))?;
        maze.carved_again(again)
    }

    /// The names of the splits, in alphabetical order.
    fn split_names(&self) -> Vec<&str> {
        self.source.set.split.iter().flat_map(Split::names).collect()
    }

    /// The mazes of `indexes`, each with the place of its split among `split_names`.
    fn mazes(&self, py: Python, indexes: Vec<u64>, tally: Tally) -> PyResult<Vec<(Maze, Option<usize>)>> {
        self.gather(py, indexes, tally, Vec::new(), |all, record| {
            all.push((record.maze.into(), record.split));
        })
    }

    /// The indexes of each split.
    fn splits(&self, py: Python, indexes: &Bound<PyAny>, tally: Tally) -> PyResult<Vec<Vec<u64>>> {
        if self.source.set.split.is_none() {
            return Err(refuse("split", r#"this set has none; pass `split={"train": 0.9, "test": 0.1}`"#));
        }
        ensure_room(indexes.len()?, 64)?;
        let empty = vec![Vec::new(); self.split_names().len()];
        self.gather(py, indexes.extract()?, tally, empty, |all, record| {
            all[record.split.unwrap_or(0)].push(record.index);
        })
    }

    fn arrays<'py>(
        &self,
        py: Python<'py>,
        indexes: &Bound<PyAny>,
        tally: Tally,
    ) -> PyResult<Bound<'py, PyDict>> {
        let arrays = self.layout.clone();
        let indexes = self.vetted_indexes(indexes, 6)?;
        let arrays = self.gather_without_items(py, indexes, tally, "arrays", arrays, Arrays::push)?;
        learning::arrays(py, arrays)
    }

    fn pixels<'py>(
        &self,
        py: Python<'py>,
        indexes: &Bound<PyAny>,
        tally: Tally,
        endpoints: bool,
        solution: bool,
    ) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let indexes = self.vetted_indexes(indexes, 14)?;
        let shown = learning::shown(endpoints, solution)?;
        let count = indexes.len();
        let mut pixels = Pixels::new(self.layout.frame());
        pixels.rgb.reserve_exact(count * pixels.size().width * pixels.size().height);
        let pixels =
            self.gather_without_items(py, indexes, tally, "pixels", pixels, move |pixels, maze| {
                pixels.push(maze, shown);
            })?;
        learning::pixels(py, pixels, Some(count))
    }
}
