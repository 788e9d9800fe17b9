use std::collections::HashSet;

use mazehost_plugin_api::harness::{SampleMaze, Trial};
use mazehost_plugin_api::{AsGenerator, Cell, Grid, assert_add_on_conforms};

use super::Letters;

fn trial() -> Trial {
    Trial::of::<AsGenerator<Letters>>(20, 15)
}

fn label_in<'a>(grid: &'a Grid, cell: Cell) -> Option<&'a str> {
    let mut items = grid.items().iter().filter(|item| item.cell == cell);
    let item = items.next()?;
    assert!(items.next().is_none(), "two items in one cell");
    (item.kind == "label").then_some(&item.text)
}

/// The labels along the solution, and the others.
fn labels(grid: &Grid) -> (Vec<String>, Vec<String>) {
    let texts = |cells: &mut dyn Iterator<Item = Cell>| {
        cells.filter_map(|cell| label_in(grid, cell)).map(Into::into).collect()
    };
    let off_the_way = &mut grid.cells().filter(|cell| !grid.solution().contains(cell));
    (texts(&mut grid.solution().iter().copied()), texts(off_the_way))
}

#[test]
fn it_conforms() {
    assert_add_on_conforms::<Letters>();
}

#[test]
fn the_solution_spells_the_words_among_decoys_of_the_same_script() {
    for (words, letters) in [("HELLO", 5), ("go on", 4), ("Re\u{301}MI", 4), ("ПРИВЕТ", 6), ("AAA", 3)]
    {
        let mut trial = trial().with("spell", words);
        for (kind, seed) in SampleMaze::ALL.into_iter().cycle().zip(0..30) {
            let (spelled, decoys) = trial.run_on(kind, seed, labels).unwrap();
            assert_eq!((spelled.concat(), spelled.len()), (words.replace(' ', ""), letters));
            let looks_at_home = |decoy: &String| {
                decoy.starts_with(char::is_alphabetic) && (decoy.is_ascii() || !words.is_ascii())
            };
            assert!(decoys.len() >= letters && decoys.iter().all(looks_at_home), "{decoys:?}");
        }
    }
}

#[test]
fn the_solution_counts_and_no_decoy_belongs_to_the_count() {
    let mut trial = trial().with("count-by", 5);
    for (kind, seed) in SampleMaze::ALL.into_iter().cycle().zip(0..30) {
        let (counted, decoys) = trial.run_on(kind, seed, labels).unwrap();
        assert!(
            counted.len() >= 3 && counted.iter().zip(1..).all(|(label, nth)| *label == (5 * nth).to_string())
        );
        assert!(!decoys.is_empty() && decoys.iter().all(|decoy| decoy.parse::<u32>().unwrap() % 5 != 0));
    }
}

#[test]
fn no_wrong_turn_shows_the_label_that_is_sought_there() {
    for (option, value) in [("spell", "BANANARAMA"), ("count-by", "1"), ("spell", "")] {
        for seed in 0..20 {
            let checked = trial().with(option, value).run_on(SampleMaze::Perfect, seed, |grid| {
                let mut seen: HashSet<_> = grid.solution().iter().copied().collect();
                for (at, &fork) in grid.solution().iter().enumerate() {
                    let sought = grid.solution()[at + 1..].iter().find_map(|&cell| label_in(grid, cell));
                    let mut waiting = vec![fork];
                    while let Some(cell) = waiting.pop() {
                        assert!(cell == fork || sought.is_none() || label_in(grid, cell) != sought);
                        waiting.extend(
                            grid.passages(cell)
                                .into_iter()
                                .map(|dir| grid.step(cell, dir))
                                .filter(|&next| seen.insert(next)),
                        );
                    }
                }
            });
            checked.unwrap();
        }
    }
}

#[test]
fn every_shortest_way_passes_all_the_letters_and_no_decoy() {
    let mut trial = trial().with("spell", "HI");
    let mut mazes_with_room = 0;
    for (kind, seed) in [SampleMaze::Looped, SampleMaze::Dungeon].into_iter().cycle().zip(0..40) {
        let checked = trial.run_on(kind, seed, |grid| {
            let from_entry = grid.distances(&[grid.entry()]);
            let to_exit = grid.distances(grid.exits());
            let by_way_of = |cell: &Cell| Some(from_entry[cell.index()]? + to_exit[cell.index()]?);
            let on_a_way: Vec<_> =
                grid.cells().filter(|cell| by_way_of(cell) == by_way_of(&grid.entry())).collect();
            let labelled: Vec<_> = on_a_way.iter().filter(|&&cell| label_in(grid, cell).is_some()).collect();
            assert_eq!(labelled.len(), 2);
            let is_unavoidable = |cell: &&Cell| {
                on_a_way.iter().filter(|other| from_entry[other.index()] == from_entry[cell.index()]).count()
                    == 1
            };
            // The two ends are unavoidable, but hold no label.
            let has_room = on_a_way.iter().filter(is_unavoidable).count() >= 4;
            assert!(!has_room || labelled.iter().all(is_unavoidable), "{kind:?} {seed}");
            has_room
        });
        mazes_with_room += usize::from(checked.unwrap());
    }
    assert!(mazes_with_room >= 30, "{mazes_with_room}");
}

#[test]
fn each_refusal_names_a_remedy() {
    let reason = |mut trial: Trial| trial.run_on(SampleMaze::Perfect, 1, |_| ()).unwrap_err();
    assert!(reason(trial().with("spell", "A".repeat(300))).contains("of the 300 letters; spell fewer"));
    assert!(reason(trial().with("spell", "A").with("count-by", 2)).contains("not both"));
}
