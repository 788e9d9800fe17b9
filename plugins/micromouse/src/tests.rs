use std::collections::HashSet;

use mazehost_plugin_api::harness::Trial;
use mazehost_plugin_api::{Dir, Dirs, Grid, assert_conforms};

use super::Micromouse;

const CLOCKWISE: [Dir; 4] = [Dir::NORTH, Dir::EAST, Dir::SOUTH, Dir::WEST];

/// Whether a mouse that turns this many quarters clockwise whenever it can ever gets to the goal.
fn follower_arrives(grid: &Grid, turn: usize) -> bool {
    let mut cell = grid.entry();
    let mut heading = 0;
    let mut seen = HashSet::new();
    while seen.insert((cell, heading)) {
        let ways = [turn, 0, 4 - turn, 2].map(|quarters| (heading + quarters) % 4);
        heading = ways.into_iter().find(|&way| grid.passages(cell).contains(CLOCKWISE[way])).unwrap();
        cell = grid.step(cell, CLOCKWISE[heading]);
    }
    seen.iter().any(|(cell, _)| grid.exits().contains(cell))
}

fn assert_keeps_the_rules(grid: &Grid) {
    let (width, height) = (grid.width(), grid.height());
    let passages = |x, y| grid.passages(grid.at(x, y).unwrap());
    assert_eq!(grid.position(grid.entry()), (0, height - 1));
    assert_eq!(passages(0, height - 1), Dirs::from(Dir::NORTH));

    let mut goal: Vec<_> = grid.exits().iter().map(|&exit| grid.position(exit)).collect();
    goal.sort_unstable();
    let (x, y) = (width / 2, height / 2);
    assert_eq!(goal, [(x - 1, y - 1), (x - 1, y), (x, y - 1), (x, y)]);
    // Four passages lie inside the goal, and each has two sides.
    assert_eq!(goal.iter().map(|&(x, y)| passages(x, y).len()).sum::<usize>(), 8 + 1);

    let is_bare = |&(x, y): &(usize, usize)| {
        let (before, after) = (passages(x - 1, y - 1), passages(x, y));
        before.contains(Dir::EAST)
            && before.contains(Dir::SOUTH)
            && after.contains(Dir::NORTH)
            && after.contains(Dir::WEST)
    };
    let bare_posts: Vec<_> =
        (1..width).flat_map(|x| (1..height).map(move |y| (x, y))).filter(is_bare).collect();
    assert_eq!(bare_posts, [(x, y)]);

    let distances = grid.distances(&[grid.entry()]);
    assert!(grid.cells().all(|cell| distances[cell.index()].is_some()));
    assert!(!follower_arrives(grid, 1) && !follower_arrives(grid, 3));
    let loops = grid.cells().map(|cell| grid.passages(cell).len()).sum::<usize>() / 2 + 1 - grid.cell_count();
    assert!(loops >= 2, "the goal itself is one");
}

#[test]
fn it_conforms() {
    assert_conforms::<Micromouse>();
}

#[test]
fn every_contest_rule_is_kept_at_every_even_size() {
    for (width, height, seeds) in
        [(6, 6, 100), (6, 20, 30), (10, 8, 30), (16, 16, 100), (32, 32, 10), (50, 34, 2)]
    {
        for shortcuts in [0.0, 0.12, 1.0] {
            let trial = Trial::of::<Micromouse>(width, height).with("shortcuts", shortcuts);
            (0..seeds).for_each(|seed| trial.run(seed, assert_keeps_the_rules).unwrap());
        }
    }
}

#[test]
fn the_route_is_about_as_long_as_in_a_contest() {
    let trial = Trial::of::<Micromouse>(16, 16);
    let mut lengths: Vec<_> =
        (0..100).map(|seed| trial.run(seed, |grid| grid.solution().len()).unwrap()).collect();
    lengths.sort_unstable();
    assert!(lengths[10] >= 45 && lengths[50] >= 70, "{lengths:?}");
}

#[test]
fn an_odd_or_a_tiny_size_is_declined_with_one_that_works() {
    for (width, height) in [(20, 15), (4, 16)] {
        assert!(Trial::of::<Micromouse>(width, height).run(1, |_| ()).unwrap_err().contains("16x16"));
    }
}
