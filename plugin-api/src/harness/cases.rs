//! The boards that the conformance suite tries.

use super::{Board, Info, OptionKind, OptionValue, Size, Task};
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

/// One maze to ask of a plugin.
#[derive(Clone, Debug)]
pub struct Case {
    /// The grid and its mask.
    pub board: Board,
    /// The seed, the entry and the exit.
    pub task: Task,
    /// The value of each option.
    pub options: Vec<OptionValue>,
}

impl Case {
    /// The arguments of `mazehost` that make this case again, apart from `--algo`.
    pub fn arguments(&self, info: &Info) -> String {
        let (size, seed) = (self.board.size(), self.task.seed);
        let row = |y| {
            size.row(y).map(|index| if self.board.is_open(index) { '.' } else { '#' }).collect::<String>()
        };
        let rows = (0..size.height).map(row).collect::<Vec<_>>().join("/");
        let mask = if rows.contains('#') { format!("'grid:{rows}'") } else { "none".into() };
        let (x, y) = size.position(self.task.entry);
        let exit = self
            .task
            .exit
            .map(|exit| size.position(exit))
            .map_or("farthest".into(), |(x, y)| format!("{x},{y}"));
        let mut words =
            vec![format!("--size {size} --seed {seed} --entry {x},{y} --exit {exit} --mask {mask}")];
        for (option, value) in
            info.options.iter().zip(&self.options).filter(|(option, value)| option.default != **value)
        {
            let value = match (&option.kind, value) {
                (OptionKind::Choice(choices), OptionValue::Number(at)) => choices[*at as usize].clone(),
                (_, OptionValue::Number(number)) => number.to_string(),
                (_, OptionValue::Text(text)) => text.replace('\'', r"'\''"),
            };
            words.push(format!("--opt '{}={value}'", option.name));
        }
        words.join(" ")
    }
}

/// The defaults, then each other value of a flag or a choice, one option at a time.
pub fn option_variants(info: &Info) -> Vec<Vec<OptionValue>> {
    let mut variants = vec![info.defaults()];
    for (at, option) in info.options.iter().enumerate() {
        let count = match &option.kind {
            OptionKind::Flag => 2,
            OptionKind::Choice(choices) => choices.len(),
            OptionKind::Integer(..) | OptionKind::Number(..) | OptionKind::Text => 0,
        };
        for value in
            (0..count).map(|value| OptionValue::Number(value as f64)).filter(|value| *value != option.default)
        {
            variants.push(info.defaults());
            variants.last_mut().expect("just pushed")[at] = value;
        }
    }
    variants
}

pub(super) fn cases(variants: &[Vec<OptionValue>]) -> Vec<Case> {
    let mut boards = Vec::new();
    for (width, height) in SIZES {
        for board in MASKS.map(|is_solid| connected_board(Size { width, height }, is_solid)) {
            if board.cell_count() >= 2 && !boards.contains(&board) {
                boards.push(board);
            }
        }
    }
    let mut cases = Vec::new();
    for board in boards {
        let open: Vec<_> = board.runs().flatten().collect();
        let entries = [open[0], open[open.len() - 1], open[open.len() / 2]];
        for (seed, &entry) in (1..=6).zip(entries.iter().cycle()) {
            // Every other maze has its exit chosen after carving.
            let exit = entries.into_iter().find(|&exit| exit != entry && seed % 2 == 1);
            cases.extend(variants.iter().map(|options| Case {
                board: board.clone(),
                task: Task { seed, entry, exit },
                options: options.clone(),
            }));
        }
    }
    cases
}

/// The cells that the last open cell can reach. A plugin is never given any others.
fn connected_board(size: Size, is_solid: Pattern) -> Board {
    let open = Board::from_fn(size, |x, y| !is_solid(x, y, size));
    let (mut reached, mut waiting) =
        (vec![false; size.buffer_len()], Vec::from_iter(open.runs().flatten().last()));
    while let Some(index) = waiting.pop() {
        if open.is_open(index) && !std::mem::replace(&mut reached[index], true) {
            waiting.extend(size.offsets().map(|offset| index.wrapping_add_signed(offset)));
        }
    }
    Board::from_fn(size, |x, y| reached[size.index(x, y)])
}
