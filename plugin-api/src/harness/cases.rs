//! The boards that the conformance suite tries.

use std::ops::Range;

use super::samples::sample_picture;
use super::trial_ends::{OTHER_ENDS, other_ends, usual_ends};
use super::{Board, Brief, Info, OptionKind, OptionValue, SampleMaze, Size, Task};
use crate::Rng;

/// Smallest first, so that the first failure is the easiest to understand.
const SIZES: [(usize, usize); 18] = [
    (2, 1),
    (1, 2),
    (3, 1),
    (1, 3),
    (2, 2),
    (3, 2),
    (2, 3),
    (3, 3),
    (4, 4),
    (1, 17),
    (17, 1),
    (5, 5),
    (9, 7),
    (2, 33),
    (12, 11),
    (70, 4),
    (20, 15),
    (41, 33),
];

/// For a plugin that declines all of those: sides that are even, odd, round, and at or beside a power of two.
const MORE_SIDES: [usize; 16] = [6, 7, 8, 10, 15, 16, 17, 21, 25, 30, 31, 32, 33, 50, 64, 100];

/// The seeds from 1 to this are tried on each board.
const SEEDS: usize = 6;

/// Whether a cell is solid, given its column, its row and the grid.
type Pattern = fn(usize, usize, Size) -> bool;

const MASKS: [Pattern; 7] = [
    |_, _, _| false,
    // Each corner in turn catches an algorithm that starts there.
    |x, y, _| (x, y) == (0, 0),
    |x, y, size| (x + 1, y + 1) == (size.width, size.height) || (x + 1, y) == (size.width, 0),
    // Pillars, a winding corridor, a cup that opens downwards, and noise.
    |x, y, _| x % 2 == 1 && y % 2 == 1,
    |x, y, size| y % 2 == 1 && x != if y % 4 == 1 { size.width - 1 } else { 0 },
    |x, y, size| {
        (1..size.width - 1).contains(&x)
            && (1..size.height - 1).contains(&y)
            && (y == 1 || x == 1 || x + 2 == size.width)
    },
    |x, y, _| Rng::stream(x as u64, y as u64).below(4) == 0,
];

/// The cases from this number on have no mask, and [other ends](other_ends) than the usual ones.
const FIRST_WITH_OTHER_ENDS: usize = 1001;

/// Makes the board of some grid. It is given the size that was asked for, and a function that lays the
/// mask on a rectangle of any size.
pub type Lay<'a> = dyn Fn(Size, &dyn Fn(Size) -> Board) -> Board + 'a;

/// One maze to ask of a plugin.
#[derive(Clone, Debug)]
pub struct Case {
    /// Tells it from the other cases of its size and options, by its mask and its seed. From 1 up.
    pub number: usize,
    /// The size that was asked for. A circle's board, or that of several floors, has another.
    pub size: Size,
    /// The grid and its mask.
    pub board: Board,
    /// The seed, the entry and the exit.
    pub task: Task,
    /// What else the plugin is told.
    pub brief: Brief,
    /// The value of each option.
    pub options: Vec<OptionValue>,
}

impl Case {
    /// The case of this number for a plugin that says `info` of itself, with its default options.
    pub fn new(info: &Info, size: Size, board: Board, number: usize) -> Self {
        let turn = (number - 1) % SEEDS;
        let (mut task, mut brief) = match number.checked_sub(FIRST_WITH_OTHER_ENDS) {
            Some(choice) => (other_ends(&board, choice), Brief::default()),
            None => usual_ends(&board, info, turn),
        };
        if info.is_add_on {
            task.exit = task.exit.or_else(|| board.runs().flatten().find(|&exit| exit != task.entry));
            brief = SampleMaze::ALL[turn].brief(&board, task);
        }
        brief.pictures = sample_picture(board.size()).repeat(info.pictures.len());
        Self { number, size, board, task, brief, options: info.defaults() }
    }

    /// Whether a mask makes any cell solid.
    pub fn is_masked(&self) -> bool {
        (SEEDS + 1..FIRST_WITH_OTHER_ENDS).contains(&self.number)
    }

    /// The arguments of `mazehost` that make this case again, apart from `--algo` and `--grid`.
    pub fn arguments(&self, info: &Info) -> String {
        format!("--size {} {}", self.size, self.sizeless_arguments(info))
    }

    /// The [`arguments`](Self::arguments) but for `--size`, which a circle has no use for.
    pub fn sizeless_arguments(&self, info: &Info) -> String {
        let size = self.board.size();
        let seed = self.task.seed;
        let row = |y| {
            size.row(y).map(|index| if self.board.is_open(index) { '.' } else { '#' }).collect::<String>()
        };
        let rows = (0..size.height).map(row).collect::<Vec<_>>().join("/");
        // Every shell takes double quotes, and cmd on Windows no others.
        let mask = if self.is_masked() { format!(r#""grid:{rows}""#) } else { "none".into() };
        let address = |index| {
            let (x, y) = size.position(index);
            format!("{x},{y}")
        };
        let entry = if self.brief.is_entry_free { "auto".into() } else { address(self.task.entry) };
        let unnamed = if self.brief.is_exit_free { "auto" } else { "farthest" };
        let exit = self.task.exit.map_or(unnamed.into(), address);
        let options = self.option_arguments(info);
        format!("--seed {seed} --entry {entry} --exit {exit} --mask {mask}{options}")
    }

    /// The arguments of `mazehost plugin check` that try only this case, apart from the plugin.
    pub fn check_arguments(&self, info: &Info) -> String {
        format!("--size {} --case {}{}", self.size, self.number, self.option_arguments(info))
    }

    /// A `--opt` for each option that is not at its default, each with a space before it.
    fn option_arguments(&self, info: &Info) -> String {
        let mut words = Vec::new();
        for (option, value) in
            info.options.iter().zip(&self.options).filter(|(option, value)| option.default != **value)
        {
            let value = match (&option.kind, value) {
                (OptionKind::Choice(choices), OptionValue::Number(at)) => choices[*at as usize].clone(),
                (_, OptionValue::Number(number)) => number.to_string(),
                (_, OptionValue::Text(text)) => text.clone(),
            };
            let setting = format!("{}={value}", option.name);
            // Quotes are left out where they can be, as cmd on Windows knows no single ones.
            if setting.chars().all(|c| c.is_ascii_alphanumeric() || "-_.=".contains(c)) {
                words.push(format!(" --opt {setting}"));
            } else {
                words.push(format!(" --opt '{}'", setting.replace('\'', r"'\''")));
            }
        }
        words.concat()
    }
}

/// The defaults, then one option at a time: each other value of a flag or a choice, and both ends of a
/// number's range.
pub fn option_variants(info: &Info) -> Vec<Vec<OptionValue>> {
    let mut variants = vec![info.defaults()];
    for (at, option) in info.options.iter().enumerate() {
        // The largest number stands for a range with no end.
        let ends = |min: f64, max: f64| [min, max].into_iter().filter(|end| end.abs() < f64::MAX);
        let values = match option.kind {
            OptionKind::Flag => vec![0.0, 1.0],
            OptionKind::Choice(ref choices) => (0..choices.len()).map(|at| at as f64).collect(),
            OptionKind::Integer(min, max) => {
                ends(min.ceil(), max.floor()).map(|end| f64::from(end as i32)).collect()
            }
            OptionKind::Number(min, max) => ends(min, max).collect(),
            OptionKind::Text => Vec::new(),
        };
        for value in values.into_iter().map(OptionValue::Number).filter(|value| *value != option.default) {
            variants.push(info.defaults());
            variants.last_mut().expect("just pushed")[at] = value;
        }
    }
    variants
}

/// The cases to try: each board with each seed and each set of options.
#[derive(Clone, Debug)]
pub struct Suite {
    boards: Vec<BoardCases>,
    variants: Vec<Vec<OptionValue>>,
}

/// One board of a [`Suite`].
#[derive(Clone, Debug)]
struct BoardCases {
    board: Board,
    /// The size that was asked for.
    size: Size,
    /// The [number](Case::number) of each case on it.
    numbers: Range<usize>,
}

impl Suite {
    /// The sizes to try this plugin at, unless its user names some.
    pub fn usual_sizes(info: &Info) -> Vec<Size> {
        SIZES.into_iter().map(|(width, height)| Size { width, height }).chain(info.usual_size).collect()
    }

    /// The sizes to try a plugin at that declines the [usual ones](Self::usual_sizes).
    pub fn more_sizes() -> Vec<Size> {
        MORE_SIDES.map(|side| Size { width: side, height: side }).into()
    }

    /// Every mask on each of `sizes`.
    pub fn new(sizes: &[Size], variants: Vec<Vec<OptionValue>>) -> Self {
        Self::laid(sizes, variants, &|size, open| open(size))
    }

    /// As [`new`](Self::new), on the grid that `lay` makes.
    pub fn laid(sizes: &[Size], variants: Vec<Vec<OptionValue>>, lay: &Lay) -> Self {
        let mut sizes = sizes.to_vec();
        sizes.sort_by_key(|size| size.width * size.height);
        let mut boards: Vec<BoardCases> = Vec::new();
        for size in sizes {
            for (first, is_solid) in (1..).step_by(SEEDS).zip(MASKS) {
                let masked = |size| Board::from_fn(size, |x, y| !is_solid(x, y, size));
                let board = connected(&lay(size, &masked));
                if board.cell_count() >= 2 && boards.iter().all(|known| known.board != board) {
                    boards.push(BoardCases { board, size, numbers: first..first + SEEDS });
                }
            }
        }
        Self { boards, variants }
    }

    /// Adds cases with the ends in each corner, on each side and in the middle, for a plugin that is particular
    /// about those.
    #[must_use]
    pub fn with_other_ends(mut self) -> Self {
        let numbers = FIRST_WITH_OTHER_ENDS..FIRST_WITH_OTHER_ENDS + OTHER_ENDS;
        let unmasked = self.boards.iter().filter(|cases| cases.numbers.start == 1);
        let more: Vec<_> =
            unmasked.map(|cases| BoardCases { numbers: numbers.clone(), ..cases.clone() }).collect();
        self.boards.extend(more);
        self.boards.sort_by_key(|cases| cases.size.width * cases.size.height);
        self
    }

    /// Keeps only the case of this [number](Case::number), if there is one.
    pub fn only(self, number: usize) -> Option<Self> {
        let mut kept = self.boards.into_iter().find(|cases| cases.numbers.contains(&number))?;
        kept.numbers = number..number + 1;
        Some(Self { boards: vec![kept], ..self })
    }

    /// Keeps two seeds for each board: one with an exit, and one with none.
    #[must_use]
    pub fn brief(mut self) -> Self {
        for BoardCases { numbers, .. } in &mut self.boards {
            numbers.end = numbers.start + 2;
        }
        self
    }

    /// How many cases there are.
    pub fn case_count(&self) -> usize {
        self.boards.iter().map(|cases| cases.numbers.len()).sum::<usize>() * self.variants.len()
    }

    /// The cases, smallest first.
    pub(super) fn cases(&self, info: &Info) -> impl Iterator<Item = Case> {
        self.boards.iter().flat_map(move |BoardCases { board, size, numbers }| {
            numbers.clone().flat_map(move |number| {
                let case = Case::new(info, *size, board.clone(), number);
                self.variants.iter().map(move |options| Case { options: options.clone(), ..case.clone() })
            })
        })
    }
}

/// The cells that the last open cell can reach. A plugin is never given any others.
fn connected(open: &Board) -> Board {
    let size = open.size();
    let dirs = if open.links().is_some() { 0..8 } else { 0..4 };
    let mut reached = vec![false; size.buffer_len()];
    let mut waiting = Vec::from_iter(open.runs().flatten().last());
    while let Some(index) = waiting.pop() {
        if open.is_open(index) && !std::mem::replace(&mut reached[index], true) {
            waiting.extend(dirs.clone().map(|dir| open.beyond(index, dir)));
        }
    }
    Board::from_fn(size, |x, y| reached[size.index(x, y)]).with_links(open.links().cloned())
}
