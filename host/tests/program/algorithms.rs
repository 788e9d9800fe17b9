//! Each plugin is the real algorithm: a wrong one shows in its statistics.

use std::collections::HashMap;

use mazehost::{Direction, Mask, Maze, MazeBuilder, Place};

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
    let (mut factory, mut counts) = (unmasked(algorithm, 3).factory().unwrap(), HashMap::new());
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
    for algorithm in ["aldous-broder", "wilson"] {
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
    let maze = crate::rules::make(&unmasked("bfs", 30).entry((10, 20)).seed(1));
    assert!(
        maze.distances().into_iter().all(|((x, y), distance)| distance == x.abs_diff(10) + y.abs_diff(20))
    );
    assert!(maze.dead_ends().count() > 200);
}
