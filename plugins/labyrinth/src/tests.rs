use mazehost_plugin_api::harness::{Board, CarveError, Plugin, Size, Task};
use mazehost_plugin_api::{Cell, Grid, assert_conforms};

use super::Labyrinth;

fn rectangle(width: usize, height: usize) -> Board {
    Board::from_fn(Size { width, height }, |_, _| true)
}

/// The cells of the labyrinth in order, once it is seen to be one, or the reason for declining.
fn path(board: &Board, task: Task) -> Result<Vec<usize>, String> {
    let mut cells = Vec::new();
    match Plugin::linked::<Labyrinth>().unwrap().carve(board, &[], task, &mut cells, None) {
        Err(CarveError::Declined(reason)) => return Err(reason),
        outcome => outcome.unwrap(),
    }
    let path = board.edit(&mut cells, task.entry, None, |grid| {
        let mut cell = grid.entry();
        let mut path = vec![task.entry];
        while let Some(dir) = grid.passages(cell).into_iter().next() {
            assert_eq!(grid.passages(cell).len(), 1, "a fork with {task:?}");
            grid.build(cell, dir);
            cell = grid.step(cell, dir);
            path.push(cell.index());
        }
        path
    });
    assert_eq!(path.len(), board.cell_count(), "{task:?}");
    assert!(task.exit.is_none_or(|exit| path.last() == Some(&exit)), "{task:?}");
    Ok(path)
}

/// Collects the last cell of every path that goes on from `cell` through `left` more.
fn find_ends(grid: &mut Grid, cell: Cell, left: usize, ends: &mut Vec<usize>) {
    if left == 0 {
        return ends.push(cell.index());
    }
    grid.set_mark(cell, true);
    for dir in grid.neighbours(cell) {
        if !grid.is_marked(grid.step(cell, dir)) {
            find_ends(grid, grid.step(cell, dir), left - 1, ends);
        }
    }
    grid.set_mark(cell, false);
}

#[test]
fn it_conforms() {
    assert_conforms::<Labyrinth>();
}

#[test]
fn on_small_grids_it_declines_only_where_there_is_no_path() {
    let sizes = [(2, 1), (1, 5), (2, 2), (7, 2), (3, 3), (4, 3), (3, 8), (4, 4), (5, 4), (5, 5)];
    let holed =
        [(1, 1), (2, 2)].map(|hole| Board::from_fn(Size { width: 5, height: 5 }, |x, y| (x, y) != hole));
    for board in sizes.map(|(width, height)| rectangle(width, height)).into_iter().chain(holed) {
        for entry in board.runs().flatten() {
            let mut cells = Vec::new();
            let mut ends = Vec::new();
            board.reset(&mut cells);
            board.edit(&mut cells, entry, None, |grid| {
                find_ends(grid, grid.entry(), grid.cell_count() - 1, &mut ends);
            });
            for exit in board.runs().flatten().filter(|&exit| exit != entry).map(Some).chain([None]) {
                let exists = exit.map_or(!ends.is_empty(), |exit| ends.contains(&exit));
                let task = Task { seed: 1, entry, exit };
                assert_eq!(path(&board, task).is_ok(), exists, "{} {task:?}", board.size());
            }
        }
    }
}

#[test]
fn any_rectangle_has_one_from_its_corner() {
    let small = (1..16).flat_map(|width| (2..16).map(move |height| (width, height)));
    for (width, height) in small.chain([(2, 3000), (3000, 3), (3, 3001), (4, 2000), (2001, 5), (201, 200)]) {
        let board = rectangle(width, height);
        let task = Task { seed: 2, entry: board.size().index(0, 0), exit: None };
        assert_eq!(path(&board, task).err(), None, "{width}x{height}");
    }
}

#[test]
fn it_winds_round_holes_and_differs_with_the_seed() {
    let size = Size { width: 40, height: 30 };
    let board = Board::from_fn(size, |x, y| x % 10 < 6 || x % 10 > 7 || y % 10 < 3 || y % 10 > 6);
    let [first, second] = [1, 2].map(|seed| {
        path(&board, Task { seed, entry: size.index(0, 0), exit: Some(size.index(20, 15)) }).unwrap()
    });
    assert_ne!(first, second);
}

#[test]
fn each_refusal_names_a_remedy() {
    let reason = |rows: &[&str], (x, y), exit: Option<(usize, usize)>| {
        let size = Size { width: rows[0].len(), height: rows.len() };
        let board = Board::from_fn(size, |x, y| rows[y].as_bytes()[x] == b'.');
        let exit = exit.map(|(x, y)| size.index(x, y));
        path(&board, Task { seed: 1, entry: size.index(x, y), exit }).unwrap_err()
    };
    assert!(reason(&["...."; 4], (0, 0), Some((3, 3))).contains("move the exit by one cell"));
    assert!(reason(&["..."; 3], (1, 0), None).contains("move the entry by one cell"));
    assert!(reason(&["..."], (1, 0), None).contains("put the entry at one end"));
    assert!(reason(&["...."; 2], (1, 0), Some((1, 1))).contains("put the entry in a corner"));
    assert!(reason(&["...", "...", ".#."], (0, 0), None).contains("at 2,2; set the mask to `none`"));
    assert!(
        reason(&["#...", "....", "....", "...#"], (1, 0), None).contains("too many of one; set the mask")
    );
}
