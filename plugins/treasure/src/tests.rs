use std::collections::HashSet;

use mazehost_plugin_api::harness::{SampleMaze, Trial};
use mazehost_plugin_api::{AsGenerator, Cell, Grid, Item, assert_add_on_conforms};

use super::Treasure;

fn trial() -> Trial {
    Trial::of::<AsGenerator<Treasure>>(20, 15).with("treasure", 5).with("spawns", 3)
}

fn cells_of(grid: &Grid, kind: &str) -> Vec<Cell> {
    grid.items().iter().filter(|item| item.kind == kind).map(|item| item.cell).collect()
}

#[test]
fn it_conforms() {
    assert_add_on_conforms::<Treasure>();
}

#[test]
fn treasure_lies_in_the_deepest_dead_ends() {
    for seed in 0..30 {
        let checked = trial().run_on(SampleMaze::Perfect, seed, |grid| {
            let depths = grid.distances(grid.solution());
            let treasure = cells_of(grid, "treasure");
            let depth = |cell: Cell| depths[cell.index()].unwrap();
            assert!(treasure.len() == 5 && treasure.iter().all(|&cell| grid.passages(cell).len() == 1));
            assert_eq!(treasure.iter().copied().map(depth).max(), grid.dead_ends().map(depth).max());
            // No other dead end lies farther from the ways to the treasure than any treasure from the solution.
            let mut trodden = grid.solution().to_vec();
            for &end in &treasure {
                let to_end = grid.distances(&[end]);
                trodden.extend(
                    grid.cells().filter(|&cell| depth(cell) + to_end[cell.index()].unwrap() == depth(end)),
                );
            }
            let remoteness = grid.distances(&trodden).into_iter().flatten().max();
            assert!(remoteness <= treasure.into_iter().map(depth).min());
        });
        checked.unwrap();
    }
}

#[test]
fn where_there_is_no_dead_end_it_lies_in_rooms() {
    let mut trial = trial();
    let size = trial.case.size;
    trial.case.brief = SampleMaze::Looped.brief(&trial.case.board, trial.case.task);
    let maze = trial.case.brief.maze.as_mut().unwrap();
    let mut cells = Vec::new();
    trial.case.board.reset(&mut cells);
    let room = trial.case.board.edit(&mut cells, size.index(0, 0), None, |grid| {
        grid.open_all();
        Item::new("room", grid.at(8, 5).unwrap()).with_size(3, 3)
    });
    maze.passages = trial.case.board.passages(&cells).collect();
    maze.items = vec![room.clone()];
    let checked = trial.run(1, |grid| {
        let treasure = cells_of(grid, "treasure");
        assert_eq!(grid.position(treasure[0]), (9, 6));
        assert!(treasure.iter().all(|cell| grid.cells_under(&room).contains(cell)));
    });
    checked.unwrap();
}

#[test]
fn spawns_lie_in_the_far_half_and_all_things_apart_and_in_reach() {
    for (kind, seed) in SampleMaze::ALL.into_iter().cycle().zip(0..60) {
        let checked = trial().run_on(kind, seed, |grid| {
            let distances = grid.distances(&[grid.entry()]);
            let farthest = distances.iter().flatten().max().unwrap();
            let spawns = cells_of(grid, "spawn");
            assert!(
                spawns.len() == 3
                    && spawns.iter().all(|cell| 2 * distances[cell.index()].unwrap() >= *farthest)
            );
            let taken = grid.taken_cells();
            assert!(taken.iter().all(|cell| distances[cell.index()].is_some()));
            assert_eq!(taken.iter().collect::<HashSet<_>>().len(), taken.len());
        });
        checked.unwrap();
    }
}

#[test]
fn more_than_fit_are_declined_with_a_remedy() {
    let reason = |mut trial: Trial| trial.run_on(SampleMaze::Perfect, 1, |_| ()).unwrap_err();
    assert!(
        reason(trial().with("treasure", 299)).contains("only 298 of the 299 treasures; lower `treasure`")
    );
    assert!(reason(trial().with("treasure", 290).with("spawns", 20)).contains("lower `spawns`"));
}
