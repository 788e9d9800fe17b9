use mazehost_plugin_api::harness::{Board, OptionValue, Plugin, Size, Task};
use mazehost_plugin_api::{Rng, assert_conforms};

use super::Scenic;

/// How many cells the solution has.
fn solution_len(board: &Board, task: Task, length: f64) -> usize {
    let mut cells = Vec::new();
    let plugin = Plugin::linked::<Scenic>().unwrap();
    plugin.carve(board, &[OptionValue::Number(length)], task, &mut cells, None).unwrap();
    board.edit(&mut cells, task.entry, None, |grid| {
        let mut lens = grid.table(0);
        let mut waiting = vec![(grid.entry(), 1)];
        while let Some((cell, len)) = waiting.pop() {
            assert_eq!(std::mem::replace(&mut lens[cell.index()], len), 0, "a loop");
            for dir in grid.passages(cell) {
                grid.build(cell, dir);
                waiting.push((grid.step(cell, dir), len + 1));
            }
        }
        assert!(grid.cells().all(|cell| lens[cell.index()] > 0), "an unreached cell");
        task.exit.map_or(*lens.iter().max().unwrap(), |exit| lens[exit])
    })
}

/// Open grids, and one with the 42 in it.
fn boards() -> [Board; 3] {
    const FORTY_TWO: [&[u8; 7]; 5] = [b"#...###", b"#.....#", b"###.###", b"..#.#..", b"..#.###"];
    let is_in_42 =
        |x: usize, y: usize| (6..13).contains(&x) && (5..10).contains(&y) && FORTY_TWO[y - 5][x - 6] == b'#';
    [
        Board::from_fn(Size { width: 20, height: 15 }, |x, y| !is_in_42(x, y)),
        Board::from_fn(Size { width: 40, height: 40 }, |_, _| true),
        Board::from_fn(Size { width: 70, height: 9 }, |_, _| true),
    ]
}

/// Corner to corner, to the next cell, and then between random cells.
fn tasks(board: &Board) -> Vec<Task> {
    let mut open = board.runs().flatten().collect::<Vec<_>>();
    let mut rng = Rng::new(1);
    let mut ends = vec![(open[0], open[open.len() - 1]), (open[0], open[1])];
    ends.extend((0..30).filter_map(|_| rng.take(&mut open).zip(rng.take(&mut open))));
    ends.into_iter().zip(0..).map(|((entry, exit), seed)| Task { seed, entry, exit: Some(exit) }).collect()
}

#[test]
fn it_conforms() {
    assert_conforms::<Scenic>();
}

#[test]
fn the_solution_has_its_share_to_within_a_cell_between_any_ends() {
    for board in boards() {
        for (task, length) in
            tasks(&board).into_iter().flat_map(|task| [0.2, 0.5, 0.8].map(|length| (task, length)))
        {
            let len = solution_len(&board, task, length);
            let wanted = length * board.cell_count() as f64;
            assert!(len.abs_diff(wanted.round() as usize) <= 1, "{len} for {wanted} with {task:?}");
        }
    }
}

#[test]
fn a_farthest_exit_keeps_near_the_share() {
    for board in boards() {
        for (task, length) in
            tasks(&board).into_iter().flat_map(|task| [0.3, 0.7].map(|length| (task, length)))
        {
            let share =
                solution_len(&board, Task { exit: None, ..task }, length) as f64 / board.cell_count() as f64;
            assert!((share - length).abs() < 0.05, "{share} for {length} with {task:?}");
        }
    }
}

#[test]
fn the_extremes_give_a_shortest_way_and_nearly_every_cell() {
    let [_, board, _] = boards();
    for task in tasks(&board) {
        let [(x, y), (to_x, to_y)] = [task.entry, task.exit.unwrap()].map(|end| board.size().position(end));
        assert_eq!(solution_len(&board, task, 0.0), x.abs_diff(to_x) + y.abs_diff(to_y) + 1);
        let share = solution_len(&board, task, 1.0) as f64 / board.cell_count() as f64;
        assert!(share > 0.9, "{share} with {task:?}");
    }
}
