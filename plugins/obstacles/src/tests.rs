use mazehost_plugin_api::harness::Trial;
use mazehost_plugin_api::{Grid, Rng, assert_conforms};

use super::Obstacles;

fn walls_and_length(grid: &Grid) -> (usize, usize) {
    (grid.cells().filter(|&cell| !grid.is_floor(cell)).count(), grid.solution().len() - 1)
}

/// The recipe as it is published: a count, a shuffle, two floor tiles and one search, until a draw passes.
fn plain_rejection(rng: &mut Rng, side: usize, walls: (usize, usize), distance: usize) -> (usize, usize) {
    let mut tiles: Vec<_> = (0..side * side).collect();
    loop {
        let count = walls.0 + rng.below(walls.1 - walls.0 + 1);
        rng.shuffle(&mut tiles);
        let mut is_free = vec![true; tiles.len()];
        tiles[..=count].iter().for_each(|&tile| is_free[tile] = false);
        let mut ring = vec![tiles[count]];
        let mut moves = 0;
        while !ring.is_empty() && !ring.contains(&tiles[count + 1]) {
            let beside = |tile: usize| {
                let (x, y) = (tile % side, tile / side);
                [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]
            };
            let inside = ring.into_iter().flat_map(beside).filter(|&(x, y)| x < side && y < side);
            ring = inside
                .map(|(x, y)| y * side + x)
                .filter(|&tile| std::mem::take(&mut is_free[tile]))
                .collect();
            moves += 1;
        }
        if !ring.is_empty() && moves >= distance {
            return (count, moves);
        }
    }
}

/// How many standard errors lie between the means of two samples of one size.
fn gap_between_means(one: &[f64], other: &[f64]) -> f64 {
    let mean = |sample: &[f64]| sample.iter().sum::<f64>() / sample.len() as f64;
    let variance = |sample: &[f64]| {
        mean(&sample.iter().map(|value| value * value).collect::<Vec<_>>()) - mean(sample).powi(2)
    };
    (mean(one) - mean(other)).abs() / ((variance(one) + variance(other)) / one.len() as f64).sqrt()
}

#[test]
fn it_conforms() {
    assert_conforms::<Obstacles>();
}

#[test]
fn its_mazes_are_distributed_as_those_of_plain_rejection() {
    let trial = Trial::of::<Obstacles>(10, 10).with("distance", 18);
    let mut rng = Rng::new(1);
    let ours: Vec<_> = (0..2000).map(|seed| trial.run(seed, walls_and_length).unwrap()).collect();
    let plain: Vec<_> = (0..2000).map(|_| plain_rejection(&mut rng, 10, (30, 50), 18)).collect();
    for part in 0..2 {
        let measure = |&maze: &(usize, usize)| <[usize; 2]>::from(maze)[part] as f64;
        let [ours, plain] = [&ours, &plain].map(|mazes| mazes.iter().map(measure).collect::<Vec<_>>());
        assert!(gap_between_means(&ours, &plain) < 3.5);
    }
}

#[test]
fn the_walls_and_the_distance_are_as_asked_at_any_width() {
    // Rows of under a word, of exactly one, and of several.
    for (width, height, distance) in [(30, 30, 70), (63, 9, 60), (64, 9, 60), (127, 12, 80), (5, 40, 25)] {
        let trial = Trial::of::<Obstacles>(width, height).with("distance", distance);
        for seed in 0..10 {
            let (walls, length) = trial.run(seed, walls_and_length).unwrap();
            let share = walls as f64 / (width * height) as f64;
            assert!((0.299..=0.501).contains(&share) && length >= distance, "{width}: {share} {length}");
        }
    }
    let exact = Trial::of::<Obstacles>(30, 30).with("min-walls", 0.25).with("max-walls", 0.25);
    assert!((0..20).all(|seed| exact.run(seed, walls_and_length).unwrap().0 == 225));
}

#[test]
fn it_makes_a_maze_of_maze_hard() {
    let (walls, length) =
        Trial::of::<Obstacles>(30, 30).with("distance", 111).run(1, walls_and_length).unwrap();
    assert!((270..=450).contains(&walls) && length >= 111);
}

#[test]
fn what_cannot_be_drawn_is_declined_with_a_remedy() {
    let reason = |trial: Trial| trial.run(1, |_| ()).unwrap_err();
    assert!(reason(Trial::of::<Obstacles>(30, 30).with("distance", 700)).contains("no room for a way"));
    assert!(reason(Trial::of::<Obstacles>(6, 6).with("distance", 24)).contains("lower `distance`"));
    assert!(reason(Trial::of::<Obstacles>(6, 6).with("min-walls", 0.6)).contains("is above its `max-walls`"));
}
