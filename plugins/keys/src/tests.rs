use std::collections::HashSet;

use mazehost_plugin_api::harness::{SampleMaze, Trial};
use mazehost_plugin_api::{AsGenerator, Cell, Grid, assert_add_on_conforms};

use super::Keys;

fn trial(keys: usize) -> Trial {
    Trial::of::<AsGenerator<Keys>>(24, 18).with("keys", keys)
}

/// The cells that the entry reaches without entering `lock`.
fn reached_without(grid: &Grid, lock: Cell) -> HashSet<Cell> {
    let mut reached = HashSet::from([grid.entry()]);
    let mut waiting = vec![grid.entry()];
    while let Some(cell) = waiting.pop() {
        let beside = grid.passages(cell).into_iter().map(|dir| grid.step(cell, dir));
        waiting.extend(beside.filter(|&next| next != lock && reached.insert(next)));
    }
    reached
}

fn assert_keeps_its_claim(grid: &Grid, count: usize) {
    let from_entry = grid.distances(&[grid.entry()]);
    let to_exit = grid.distances(grid.exits());
    let by_way_of = |cell: Cell| from_entry[cell.index()].unwrap() + to_exit[cell.index()].unwrap();
    let locks: Vec<_> = grid.items().iter().filter(|item| item.kind == "lock").collect();
    assert_eq!(locks.iter().map(|lock| &lock.text).collect::<HashSet<_>>().len(), count);
    for lock in locks {
        let key = grid.items().iter().find(|item| item.kind == "key" && item.text == lock.text).unwrap();
        let before = reached_without(grid, lock.cell);
        assert!(grid.exits().iter().all(|exit| !before.contains(exit)), "a lock can be walked round");
        assert!(before.contains(&key.cell), "a key lies behind its lock");
        assert!(by_way_of(key.cell) > by_way_of(grid.entry()), "a key lies on the direct way");
        assert!(grid.solution().contains(&key.cell));
    }
}

#[test]
fn it_conforms() {
    assert_add_on_conforms::<Keys>();
}

#[test]
fn no_lock_can_be_walked_round_and_each_key_lies_before_it_and_off_the_way() {
    for kind in [SampleMaze::Perfect, SampleMaze::Looped, SampleMaze::Dungeon, SampleMaze::Tiles] {
        for count in [1, 3, 7] {
            for seed in 0..15 {
                let checked = trial(count).run_on(kind, seed, |grid| assert_keeps_its_claim(grid, count));
                assert_eq!(checked, Ok(()), "{kind:?}, {count} keys, seed {seed}");
            }
        }
    }
}

#[test]
fn every_one_of_several_exits_lies_behind_the_locks() {
    let mut trial = trial(2);
    let size = trial.case.size;
    for seed in 0..15 {
        trial.case.brief = SampleMaze::Looped.brief(&trial.case.board, trial.case.task);
        trial.case.brief.more_exits = vec![size.index(23, 12), size.index(18, 17)];
        trial.run(seed, |grid| assert_keeps_its_claim(grid, 2)).unwrap();
    }
}

#[test]
fn keys_lie_apart() {
    for kind in [SampleMaze::Perfect, SampleMaze::Dungeon, SampleMaze::Tiles] {
        let is_well_spread = |grid: &Grid| {
            let keys: Vec<_> =
                grid.items().iter().filter(|item| item.kind == "key").map(|item| item.cell).collect();
            (1..keys.len()).all(|at| grid.distances(&keys[..at])[keys[at].index()] > Some(2))
        };
        let good = (0..30).filter(|&seed| trial(3).run_on(kind, seed, is_well_spread).unwrap()).count();
        assert!(good >= 29, "{kind:?}: {good}");
    }
}

#[test]
fn a_perfect_maze_keeps_its_walls() {
    let mut trial = trial(3);
    let passages =
        trial.run_on(SampleMaze::Perfect, 1, |grid| grid.cells().map(|cell| grid.passages(cell).len()).sum());
    assert_eq!(passages, Ok(2 * (24 * 18 - 1)));
}

#[test]
fn each_refusal_names_a_remedy() {
    let mut small = Trial::of::<AsGenerator<Keys>>(3, 3).with("keys", 5);
    assert!(Trial::of::<AsGenerator<Keys>>(9, 1).run(1, |_| ()).unwrap_err().contains("no wrong turn"));
    assert!(small.run_on(SampleMaze::Perfect, 1, |_| ()).unwrap_err().contains("lower `keys`"));
    assert!(trial(1).run_on(SampleMaze::Locked, 1, |_| ()).unwrap_err().contains("has locks already"));
}
