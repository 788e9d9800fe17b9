use mazehost_plugin_api::assert_conforms;
use mazehost_plugin_api::harness::Trial;

use super::Cave;

#[test]
fn it_conforms() {
    assert_conforms::<Cave>();
}

#[test]
fn it_is_a_tile_map_in_one_piece_however_much_rock_there_is() {
    for rock in [0.3, 0.47, 0.55, 0.65, 1.0] {
        for seed in 0..10 {
            let is_one_piece = Trial::of::<Cave>(48, 32).with("rock", rock).run(seed, |grid| {
                let distances = grid.distances(&[grid.entry()]);
                grid.is_tile_map()
                    && grid.cells().all(|cell| grid.is_floor(cell) == distances[cell.index()].is_some())
            });
            assert_eq!(is_one_piece, Ok(true), "{rock} {seed}");
        }
    }
}

#[test]
fn the_rounds_smooth_noise_into_wide_chambers() {
    let share_in_the_open = |rounds| {
        let share = Trial::of::<Cave>(60, 40).with("rounds", rounds).run(1, |grid| {
            let floor: Vec<_> = grid.cells().filter(|&cell| grid.is_floor(cell)).collect();
            assert!((800..1800).contains(&floor.len()), "{}", floor.len());
            floor.iter().filter(|&&cell| grid.passages(cell).len() == 4).count() as f64 / floor.len() as f64
        });
        share.unwrap()
    };
    assert!(share_in_the_open(0) < 0.2 && share_in_the_open(4) > 0.5);
}
