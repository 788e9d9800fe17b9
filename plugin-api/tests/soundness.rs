//! Whatever safe code hands the harness or a grid is refused, or stays inside the buffer.
//!
//! With debug assertions, an unchecked index that is out of bounds aborts the test.

#![cfg(feature = "check")]

use std::iter::once;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use mazehost_plugin_api::harness::{
    Board, CarveError, Info, Links, Malformed, OptionInfo, OptionKind, OptionValue, Plugin, Size, StepLog,
    Task, verify,
};
use mazehost_plugin_api::layout::{SOLID, traits};
use mazehost_plugin_api::{Cell, Dir, DisjointSets, Grid, Rng};

const SIZE: Size = Size { width: 4, height: 3 };
const TASK: Task = Task { seed: 1, entry: SIZE.index(0, 0), exit: None };

fn panics<T>(work: impl FnOnce() -> T) -> bool {
    catch_unwind(AssertUnwindSafe(work)).is_err()
}

fn squares() -> Board {
    Board::from_fn(SIZE, |x, y| (x, y) != (1, 1))
}

/// Links that join the opposite edges of the grid.
fn torus(size: Size) -> Arc<Links> {
    let Size { width, height } = size;
    Arc::new(Links::from_fn(size, |x, y| {
        let steps = [(0, height - 1), (1, 0), (0, 1), (width - 1, 0)];
        std::array::from_fn(|slot| {
            steps.get(slot).map(|(right, down)| ((x + right) % width, (y + down) % height))
        })
    }))
}

fn both_layouts() -> [Board; 2] {
    [squares(), squares().with_links(Some(torus(SIZE)))]
}

fn uncarved(board: &Board) -> Vec<u8> {
    let mut cells = Vec::new();
    board.reset(&mut cells);
    cells
}

fn info(options: Vec<OptionInfo>, may_leave_forest: bool, may_make_loops: bool) -> Info {
    let traits = traits::of(may_make_loops, false, false);
    Info::new(String::new(), String::new(), options, may_leave_forest, traits).unwrap()
}

/// A cell with any index, as a larger grid would give.
fn cell_at(index: usize) -> Cell {
    squares().edit(&mut uncarved(&squares()), index, None, |grid| grid.entry())
}

#[test]
fn a_size_that_would_wrap_or_not_fit_a_job_is_refused() {
    let max = usize::MAX;
    for (width, height) in [(max, 1), (1, max), (max / 2, 2), (max, 0), (1 << 16, 1 << 15)] {
        let size = Size { width, height };
        assert_eq!(Board::try_from_runs(size, []), Err(Malformed::TooLarge));
        assert_eq!(Links::try_from_tables(size, vec![0], vec![[0; 8]]), Err(Malformed::TooLarge));
        assert!(panics(|| Board::from_fn(size, |_, _| true)));
        assert!(panics(|| Links::from_fn(size, |_, _| [None; 8])));
    }
    assert!(Board::try_from_runs(Size { width: 1 << 15, height: 1 << 15 }, []).is_ok());
}

#[test]
fn a_run_is_accepted_only_within_one_row() {
    let limit = SIZE.buffer_len() + 3;
    for start in 0..limit {
        for end in start + 1..limit {
            let is_in_a_row = (0..SIZE.height).any(|y| SIZE.row(y).start <= start && end <= SIZE.row(y).end);
            assert_eq!(Board::try_from_runs(SIZE, once(start..end)).is_ok(), is_in_a_row, "{start}..{end}");
        }
    }
}

#[test]
fn runs_must_be_in_order_and_not_overlap() {
    for runs in [[11..13, 6..8], [8..10, 6..8], [6..9, 8..10]] {
        assert_eq!(Board::try_from_runs(SIZE, runs.clone()), Err(Malformed::MisplacedRun));
        assert!(panics(|| Board::from_runs(SIZE, runs)));
    }
    assert_eq!(Board::from_runs(SIZE, [6..8, 0..0, 8..10, 16..17]).cell_count(), 5);
}

#[test]
fn links_need_a_known_shape_for_each_byte() {
    let len = SIZE.buffer_len();
    let refusal = |shapes, offsets| Links::try_from_tables(SIZE, shapes, offsets).unwrap_err();
    assert_eq!(refusal(vec![0; len - 1], vec![[0; 8]]), Malformed::WrongShapeCount);
    assert_eq!(refusal(vec![0; len + 1], vec![[0; 8]]), Malformed::WrongShapeCount);
    assert_eq!(refusal(vec![1; len], vec![[0; 8]]), Malformed::UnknownShape);
    assert_eq!(refusal(vec![0; len], vec![]), Malformed::UnknownShape);
}

#[test]
fn a_link_is_accepted_only_within_the_buffer() {
    let len = SIZE.buffer_len();
    for index in 0..len {
        for offset in (-30..30).chain([i32::MIN, i32::MAX]) {
            let mut shapes = vec![0; len];
            shapes[index] = 1;
            let mut own = [0; 8];
            own[index % 8] = offset;
            let is_inside = (0..len as i64).contains(&(index as i64 + i64::from(offset)));
            let refusal = Links::try_from_tables(SIZE, shapes, vec![[0; 8], own]).err();
            assert_eq!(refusal, (!is_inside).then_some(Malformed::StrayLink), "{index} {offset}");
        }
    }
    assert!(panics(|| Links::from_fn(SIZE, |_, _| [Some((0, 99)); 8])));
}

#[test]
fn a_board_takes_only_links_of_its_size() {
    for (width, height) in [(2, 2), (9, 9), (3, 4)] {
        assert!(panics(|| squares().with_links(Some(torus(Size { width, height })))));
    }
}

#[test]
fn a_buffer_of_the_wrong_length_is_refused() {
    for board in both_layouts() {
        for len in [0, board.buffer_len() / 2, board.buffer_len() - 1, board.buffer_len() + 1] {
            let mut cells = vec![SOLID; len];
            assert!(panics(|| board.edit(&mut cells, TASK.entry, None, |_| ())));
            assert!(panics(|| verify(&board, &mut cells, TASK, &info(vec![], true, false), None)));
        }
    }
}

#[test]
fn a_walk_stays_inside_a_buffer_that_came_with_no_border() {
    let board = Board::from_fn(SIZE, |_, _| true);
    // The second has a passage on every side of every byte.
    for filler in [0, 0x0F] {
        for seed in 0..100 {
            board.edit(&mut vec![filler; board.buffer_len()], TASK.entry, None, |grid| {
                assert!(grid.unvisited_cells().map(Cell::index).eq(board.runs().flatten()));
                let goal = grid.at(3, 2).unwrap();
                grid.visit(goal);
                assert_eq!(grid.explore(grid.entry(), &mut Rng::new(seed)), goal);
            });
        }
    }
}

#[test]
fn verifying_any_bytes_gives_a_verdict() {
    let mut rng = Rng::new(1);
    for board in both_layouts() {
        for round in 0..2000 {
            let mut cells = uncarved(&board);
            board.edit(&mut cells, TASK.entry, None, |grid| {
                for (cell, dir) in grid.shuffled_walls(&mut rng).take(rng.below(14)) {
                    grid.carve(cell, dir);
                }
            });
            // Noise in the high bits of the flags leaves the walls agreeing, so that joining runs.
            let noise = if rng.coin() { 0xF0 } else { 0xFF };
            for byte in &mut cells[..SIZE.buffer_len()] {
                *byte ^= rng.bits() as u8 & noise;
            }
            let info = info(vec![], round & 1 == 0, round & 2 == 0);
            let _ = verify(&board, &mut cells, TASK, &info, None);
        }
    }
}

#[test]
fn cells_and_directions_of_another_grid_panic_or_stay_inside() {
    let uses: [fn(&mut Grid, Cell, Dir); 10] = [
        |grid, cell, dir| _ = grid.carve(cell, dir),
        |grid, cell, dir| grid.build(cell, dir),
        |grid, cell, dir| _ = grid.neighbour(cell, dir),
        |grid, cell, dir| grid.set_heading(cell, dir),
        |grid, cell, _| _ = grid.neighbours(cell),
        |grid, cell, _| _ = grid.passages(cell),
        |grid, cell, _| grid.set_mark(cell, true),
        |grid, cell, _| grid.extend_frontier(cell, &mut Vec::new()),
        |grid, cell, _| _ = grid.explore(cell, &mut Rng::new(1)),
        |grid, cell, _| _ = DisjointSets::new(grid).join(grid.entry(), cell),
    ];
    let len = SIZE.buffer_len();
    let dirs = [Dir::NORTH, both_layouts()[1].dir(6)];
    for board in both_layouts() {
        for index in (0..len + 2).chain([u32::MAX as usize - 3]) {
            let cell = cell_at(index);
            for (use_cell, dir) in uses.iter().flat_map(|use_cell| dirs.map(|dir| (use_cell, dir))) {
                board.edit(&mut uncarved(&board), TASK.entry, None, |grid| {
                    grid.visit(grid.entry());
                    let _ = grid.next_beside_visited(cell);
                    let has_panicked = panics(|| use_cell(grid, cell, dir));
                    assert!(has_panicked || index < len);
                });
            }
        }
    }
}

#[test]
fn a_plugin_is_never_given_an_endpoint_that_is_not_open() {
    let plugin = Plugin::new(info(vec![], false, false), |_, _| Err(CarveError::Declined("called".into())));
    for board in both_layouts() {
        let is_refused = |task| panics(|| plugin.carve(&board, &[], task, &mut Vec::new(), None));
        assert!(!is_refused(TASK));
        for index in [0, SIZE.index(1, 1), SIZE.buffer_len(), usize::MAX] {
            assert!(is_refused(Task { entry: index, ..TASK }));
            assert!(is_refused(Task { exit: Some(index), ..TASK }));
        }
    }
}

#[test]
fn a_plugin_is_never_given_a_value_of_the_wrong_type() {
    let is_called = |kind, value: OptionValue| {
        let option = OptionInfo { name: "x".into(), help: String::new(), kind, default: value.clone() };
        let plugin = Plugin::new(info(vec![option], false, false), |_, _| Ok(()));
        plugin.carve(&squares(), &[value], TASK, &mut Vec::new(), None).is_ok()
    };
    let choice = || OptionKind::Choice(vec!["a".into(), "b".into()]);
    assert!(is_called(choice(), OptionValue::Number(1.0)));
    assert!(!is_called(choice(), OptionValue::Number(2.0)));
    assert!(!is_called(OptionKind::Flag, OptionValue::Text("yes".into())));
    assert!(!is_called(OptionKind::Text, OptionValue::Number(1.0)));
}

#[test]
fn a_log_with_the_largest_cap_takes_steps() {
    let board = squares();
    let mut log = StepLog::new(usize::MAX);
    board.edit(&mut uncarved(&board), TASK.entry, Some(&mut log), |grid| grid.carve(grid.entry(), Dir::EAST));
    assert_eq!(log.steps.len(), 1);
}
