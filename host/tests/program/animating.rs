//! The steps that the viewer and a GIF play.

use mazehost::backend::Catalog;
use mazehost::draw::{Phase, Tile, Tiles, Timeline};
use mazehost::{Action, AnyMaze, Mask, Maze, Solver};

fn recorded(algorithm: &str, most_steps: usize) -> AnyMaze {
    let mut factory = Maze::builder().algorithm(algorithm).size(16, 14).mask(Mask::None).factory().unwrap();
    factory.make_recorded(5, most_steps).unwrap()
}

fn rows_of(tiles: &Tiles) -> Vec<Vec<Tile>> {
    let (width, height) = tiles.extent();
    (0..height).map(|y| (0..width).map(|x| tiles.at(x, y)).collect()).collect()
}

#[test]
fn every_carving_ends_as_its_maze_looks_even_if_its_log_is_cut_short() {
    for (algorithm, _) in Catalog::default().list(&mut Vec::new()).unwrap() {
        for most_steps in [1 << 20, 150, 20] {
            let maze = recorded(&algorithm.name, most_steps);
            let timeline = Timeline::new(&maze, Solver::default());
            let mut tiles = Tiles::at_start(&maze);
            for &step in &timeline.steps[timeline.span(Phase::Carving)] {
                tiles.apply(step);
            }
            tiles.set_head(None);
            assert_eq!(rows_of(&tiles), rows_of(&Tiles::new(&maze, &[])), "{} {most_steps}", algorithm.name);
        }
    }
}

#[test]
fn a_dungeon_digs_each_cell_that_it_fills_in_later() {
    let maze = recorded("dungeon", 1 << 20);
    let steps = &maze.history().unwrap().carving;
    let filled: Vec<_> =
        steps.iter().filter(|step| step.action == Action::Fill).map(|step| step.cell()).collect();
    assert!(filled.len() > 10);
    assert_eq!(filled.len(), maze.tiling().cells().filter(|&cell| maze.is_solid(cell)).count());
    assert!(filled.iter().all(|&cell| maze.is_solid(cell)));
}

#[test]
fn the_first_cell_of_a_maze_is_a_step_of_its_own() {
    for algorithm in ["wilson", "houston", "aldous-broder", "prim"] {
        assert_eq!(recorded(algorithm, 1 << 20).history().unwrap().carving[0].action, Action::Reach);
    }
}
