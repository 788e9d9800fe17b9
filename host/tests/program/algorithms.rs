//! Each plugin is the real algorithm: a wrong one shows in its statistics.

use std::collections::HashMap;

use mazehost::{Direction, Mask, Maze, MazeBuilder, Place};

use crate::rules::make;
use crate::support::Sandbox;
use crate::support::hex::Hex;

fn unmasked(algorithm: &str, side: usize) -> MazeBuilder {
    Maze::builder().algorithm(algorithm).size(side, side).mask(Mask::None)
}

fn dead_end_share(builder: &MazeBuilder) -> f64 {
    let mut factory = builder.factory().unwrap();
    let dead_ends = |maze: Maze| {
        (0..10_000)
            .filter(|at| {
                Direction::ALL.iter().filter(|&&side| maze.has_wall((at % 100, at / 100), side)).count() == 3
            })
            .count()
    };
    (0..50).map(|seed| dead_ends(factory.make(seed).unwrap())).sum::<usize>() as f64 / 500_000.0
}

#[test]
fn dead_end_shares_match_the_literature() {
    let shares = [
        ("dfs", 0.100, 0.005),
        ("kruskal", 0.306, 0.005),
        ("hunt-kill", 0.100, 0.010),
        ("aldous-broder", 0.294, 0.005),
        ("prim", 0.356, 0.005),
        ("wilson", 0.294, 0.005),
        ("houston", 0.294, 0.005),
        ("origin-shift", 0.294, 0.005),
        ("eller", 0.295, 0.015),
        ("sidewinder", 0.277, 0.005),
        ("binary-tree", 0.250, 0.005),
    ];
    let weighted = dead_end_share(&unmasked("prim", 100).option("weighted", true));
    assert!((weighted - 0.306).abs() <= 0.005, "weighted prim: {weighted}");
    for (algorithm, expected, tolerance) in shares {
        let share = dead_end_share(&unmasked(algorithm, 100).entry(Place::Random));
        assert!((share - expected).abs() <= tolerance, "{algorithm}: {share}");
    }
}

/// Pearson's statistic against an even draw of the 192 spanning trees of a 3x3 grid.
fn chi_square(algorithm: &str) -> f64 {
    const EXPECTED: u32 = 100;
    let mut factory = unmasked(algorithm, 3).factory().unwrap();
    let mut counts = HashMap::new();
    for seed in 0..192 * u64::from(EXPECTED) {
        *counts.entry(factory.make(seed).unwrap().to_hex()).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 192);
    counts.values().map(|&count| (f64::from(count) - f64::from(EXPECTED)).powi(2) / f64::from(EXPECTED)).sum()
}

#[test]
fn random_walks_draw_every_tree_evenly() {
    // With 191 degrees of freedom, an even draw passes this 999 times in 1000.
    const CRITICAL: f64 = 257.1;
    for algorithm in ["aldous-broder", "wilson", "origin-shift"] {
        assert!(chi_square(algorithm) < CRITICAL, "{algorithm}");
    }
    assert!(chi_square("kruskal") > CRITICAL, "the test must be able to see a bias");
}

#[test]
fn growing_tree_spans_depth_first_to_breadth_first() {
    let picking = |pick| unmasked("growing-tree", 30).option("pick", pick).seed(3).build().unwrap();
    assert_eq!(picking("newest"), unmasked("dfs", 30).seed(3).build().unwrap());
    assert_eq!(picking("oldest").solution().unwrap().len(), 58);
    let [random, mixed] =
        ["random", "mixed"].map(|pick| dead_end_share(&unmasked("growing-tree", 100).option("pick", pick)));
    assert!(0.11 < mixed && mixed < random, "{mixed} {random}");
}

#[test]
fn bfs_reaches_each_cell_by_a_shortest_way_and_is_no_comb() {
    let maze = make(&unmasked("bfs", 30).entry((10, 20)).seed(1));
    assert!(
        maze.distances().into_iter().all(|((x, y), distance)| distance == x.abs_diff(10) + y.abs_diff(20))
    );
    assert!(maze.dead_ends().count() > 200);
}

#[test]
fn houston_spans_wilson_to_aldous_broder() {
    let switching = |share| make(&unmasked("houston", 31).option("switch", share).seed(3)).rows;
    let from_centre = |algorithm| make(&unmasked(algorithm, 31).entry((15, 15)).seed(3)).rows;
    assert_eq!(switching(0.0), from_centre("wilson"));
    assert_eq!(switching(1.0), from_centre("aldous-broder"));
    assert!(switching(0.3) != switching(0.0) && switching(0.3) != switching(1.0));
}

#[test]
fn fractal_repeats_its_top_left_square_at_every_scale() {
    let maze = make(&unmasked("fractal", 32).seed(1));
    for side in [2, 4, 8, 16] {
        for (x, y) in maze.cells() {
            for (wall, along) in [(1, x), (2, y)] {
                let is_seam = along % side == side - 1;
                assert!(is_seam || maze.is_open((x, y), wall) == maze.is_open((x % side, y % side), wall));
            }
        }
    }
}

#[test]
fn blobby_divides_without_long_straight_walls() {
    let longest_wall = |algorithm| {
        let maze = make(&unmasked(algorithm, 100).seed(1));
        let longest_under = |y| {
            let doors: Vec<_> = (0..100).map(|x| maze.is_open((x, y), 2)).collect();
            doors.split(|&is_door| is_door).map(<[_]>::len).max()
        };
        (0..99).filter_map(longest_under).max().unwrap()
    };
    let [blobby, straight] = ["blobby", "recursive-division"].map(longest_wall);
    assert!(blobby < 25 && straight > 35, "{blobby} {straight}");
}

#[test]
fn labyrinth_declines_the_42_and_its_remedies_work() {
    let sandbox = Sandbox::new();
    sandbox.run("--algo labyrinth --mask 42").refuses("set the mask to `none`");
    for (remedy, solid) in [("", 0), ("--mask-scale 2", 4 * 18)] {
        let maze = Hex::parse(&sandbox.stdout(&format!("--algo labyrinth --seed 1 {remedy}")));
        assert_eq!(maze.path.len() + 1, 20 * 15 - solid);
    }
}
