//! A program builds a maze from its own walls, tiles or passages, and changes one.

use mazehost::Direction::{East, North, South, West};
use mazehost::analyse::Expect;
use mazehost::{AnyMaze, Direction, ErrorKind, Format, GridKind, Mask, Maze, Outline, Point, Style};

fn written(maze: &AnyMaze, format: &str) -> Vec<u8> {
    let mut style = Style::default();
    style.solution = true;
    let mut bytes = Vec::new();
    maze.write_styled(format.parse::<Format>().unwrap(), &style, &mut bytes).unwrap();
    bytes
}

fn tile_map(rows: &[&str], entry: (usize, usize), exit: (usize, usize)) -> mazehost::Result<Maze> {
    let is_wall: Vec<_> = rows.concat().chars().map(|tile| tile == '#').collect();
    Maze::from_tiles(rows[0].len(), rows.len(), &is_wall, entry, exit)
}

#[test]
fn a_maze_is_made_again_from_its_walls() {
    for seed in 0..20 {
        let maze = Maze::builder().seed(seed).loops(0.1).build().unwrap();
        let own = Maze::from_walls(20, 15, &maze.walls(), maze.entry(), maze.exit()).unwrap();
        assert_eq!((&own, own.stats(), own.seed()), (&maze, maze.stats(), None));
    }
}

#[test]
fn a_maze_on_any_grid_is_made_again_from_its_passages() {
    for &grid in GridKind::ALL {
        let maze = Maze::builder().grid(grid).seed(3).build_any().unwrap();
        let own = AnyMaze::from_passages(maze.tiling(), maze.passages(), maze.entry(), maze.exit()).unwrap();
        assert_eq!((&own, own.stats()), (&maze, maze.stats()), "{grid}");
        assert_eq!(written(&own, "svg"), written(&maze, "svg"), "{grid}");
    }
}

#[test]
fn own_tiles_are_the_maze_that_their_file_is() {
    let own = tile_map(&["...#", ".#.#", ".#.."], (0, 2), (3, 2)).unwrap();
    let read = Maze::read("...#\n.#.#\nS#.E\n".as_bytes()).unwrap();
    assert!(own.is_tile_map());
    assert_eq!(own.solution(), Some(&[North, North, East, East, South, South, East][..]));
    assert_eq!(written(&own, "json"), written(&read, "json"));
}

#[test]
fn a_missing_outer_wall_is_a_gap_that_can_be_closed() {
    let mut maze = Maze::from_walls(2, 1, &[0xC, 0x7], (0, 0), (1, 0)).unwrap();
    assert!(written(&maze, "ascii").starts_with(b"+  +--+\n"));
    maze.close_wall((0, 0), North).unwrap();
    assert!(written(&maze, "ascii").starts_with(b"+--+--+\n"));
}

#[test]
fn wrong_parts_are_refused_with_the_cause() {
    let weave = Maze::builder().grid(GridKind::Weave).size(5, 5).spec.tiling().unwrap();
    let two_bridges_in_a_row = [((0, 1), (2, 1)), ((1, 1), (3, 1))];
    let refusals = [
        (Maze::from_walls(2, 2, &[15; 3], (0, 0), (1, 1)), "a maze of 2x2 needs 4 numbers, and not 3"),
        (Maze::from_walls(0, 5, &[], (0, 0), (1, 1)), "at least 2 cells"),
        (Maze::from_walls(usize::MAX, 2, &[], (0, 0), (1, 1)), "past the limit"),
        (Maze::from_walls(2, 1, &[15, 16], (0, 0), (1, 0)), "the walls of 1,0 are 16"),
        (Maze::from_walls(2, 1, &[13, 15], (0, 0), (1, 0)), "only one of 0,0 and 1,0 has the wall"),
        (Maze::from_walls(2, 1, &[13, 7], (0, 0), (0, 1)), "the exit 0,1 is outside the 2x1 grid"),
        (tile_map(&["#.", ".."], (0, 0), (1, 1)), "the entry 0,0 is a wall"),
        (Maze::from_tiles(3, 3, &[false], (0, 0), (1, 1)), "needs 9 tiles, and not 1"),
        (
            Maze::from_passages(2, 2, [((0, 0), (1, 1))], (0, 0), (1, 1)),
            "0,0 and 1,1, which are not neighbours",
        ),
        (Maze::from_passages(2, 2, [((0, 0), (0, 0))], (0, 0), (1, 1)), "not neighbours"),
        (Maze::from_passages(2, 2, [((1, 0), (2, 0))], (0, 0), (1, 1)), "the cell 2,0 is outside"),
    ];
    for (result, cause) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let error = AnyMaze::from_passages(weave, two_bridges_in_a_row, (0, 0), (4, 4)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
}

#[test]
fn the_solution_and_the_stats_follow_each_change_on_any_grid() {
    for &grid in GridKind::ALL {
        let original = Maze::builder().grid(grid).seed(5).build_any().unwrap();
        let moves: Vec<_> = original.path().zip(original.solution().unwrap().iter().copied()).collect();
        for &(cell, side) in moves.iter().step_by(7) {
            let mut maze = original.clone();
            maze.close_wall(cell, side).unwrap();
            assert_eq!((maze.solution(), maze.seed(), maze.command()), (None, None, None), "{grid}");
            assert!(maze.stats().reachable < original.stats().reachable && !maze.check(None).is_valid());
            assert_eq!(AnyMaze::read(&written(&maze, "json")[..]).unwrap(), maze, "{grid} {cell}");

            maze.open_wall(cell, side).unwrap();
            assert_eq!(
                (&maze, maze.solution(), maze.stats()),
                (&original, original.solution(), original.stats())
            );
            assert!(maze.check(Some(Expect::Perfect)).is_valid());
        }

        let mut maze = original.clone();
        maze.set_entry(moves[2].0).unwrap();
        maze.set_exits([original.exit(), moves[6].0, moves[6].0]).unwrap();
        assert_eq!((maze.exits().len(), maze.exit()), (2, moves[6].0));
        assert_eq!(maze.solution().unwrap(), &original.solution().unwrap()[2..6]);
    }
}

#[test]
fn an_opened_wall_is_a_short_cut() {
    let mut maze = Maze::from_walls(2, 2, &[0xD, 0x3, 0xD, 0x6], (0, 0), (0, 1)).unwrap();
    assert_eq!(maze.solution(), Some(&[East, South, West][..]));
    maze.open_wall((0, 1), North).unwrap();
    assert_eq!((maze.solution(), maze.stats().loops), (Some(&[South][..]), 1));
    assert_eq!(maze.to_hex(), "93\nC6\n\n0,0\n0,1\nS\n");
}

#[test]
fn a_call_that_fails_or_changes_nothing_keeps_the_seed() {
    let original = Maze::builder().seed(1).build().unwrap();
    let mut maze = original.clone();
    let refusals = [
        (maze.open_wall((0, 0), North), "0,0 has no neighbour on that side"),
        (maze.close_wall((20, 0), West), "the cell 20,0 is outside"),
        (maze.set_entry((0, usize::MAX)), "is outside the 20x15 grid"),
        (maze.set_exits([(1, 1), (1, 15)]), "the exit 1,15 is outside"),
        (maze.set_exits(Vec::<Point>::new()), "a maze needs an exit"),
        (maze.set_tile((1, 1), true), "is no tile map"),
    ];
    for (result, cause) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    maze.close_wall((0, 0), North).unwrap();
    maze.open_wall((0, 0), original.solution().unwrap()[0]).unwrap();
    maze.set_entry(original.entry()).unwrap();
    assert_eq!((&maze, maze.seed()), (&original, Some(1)));

    // Stairs are no side of a square.
    assert!(AnyMaze::from(maze).open_wall((3, 3), mazehost::Side::UP).is_err());
}

#[test]
fn a_tile_becomes_a_wall_and_floor_again() {
    let original = tile_map(&["...", ".#.", "..."], (0, 0), (2, 0)).unwrap();
    let mut maze = original.clone();
    maze.set_tile((1, 0), true).unwrap();
    assert_eq!(maze, tile_map(&[".#.", ".#.", "..."], (0, 0), (2, 0)).unwrap());
    assert_eq!((maze.stats().solution_length, original.stats().solution_length), (Some(6), Some(2)));
    maze.set_tile((1, 0), false).unwrap();
    assert_eq!(written(&maze, "blocks"), written(&original, "blocks"));

    assert!(maze.set_tile((0, 0), true).unwrap_err().to_string().contains("is the entry or an exit"));
    assert!(maze.set_entry((1, 1)).unwrap_err().to_string().contains("is a wall"));
    assert!(maze.open_wall((1, 0), South).unwrap_err().to_string().contains("set_tile"));
}

/// Changes reach into masks and past outlines, and leave mazes that no generator would make.
#[test]
fn a_maze_that_was_changed_at_random_is_written_and_read_back() {
    let builder = Maze::builder().size(13, 11).seed(2);
    let mazes = [
        builder.build().unwrap(),
        builder.clone().outline(Outline::Heart).build().unwrap(),
        builder.clone().mask(Mask::Text("I".into())).mask_invert(true).build().unwrap(),
        Maze::read(&written(&builder.build().unwrap(), "blocks")[..]).unwrap(),
    ];
    let mut rng = mazehost_plugin_api::Rng::new(1);
    for mut maze in mazes {
        for _ in 0..6 {
            let mut any_cell = || (rng.below(13), rng.below(11));
            maze.set_entry(any_cell()).unwrap();
            maze.set_exits([any_cell()]).unwrap();
            for _ in 0..30 {
                let cell = (1 + rng.below(11), 1 + rng.below(9));
                let side = Direction::ALL[rng.below(4)];
                if rng.coin() { maze.open_wall(cell, side) } else { maze.close_wall(cell, side) }.unwrap();
            }
            let read = Maze::read(&written(&maze, "json")[..]).unwrap();
            assert_eq!((&read, read.solution()), (&maze, maze.solution()));
            for format in ["svg", "png", "unicode", "html", "dxf"] {
                assert_eq!(written(&maze, format), written(&read, format), "{format}");
            }
        }
    }
}

#[test]
fn a_square_has_no_neighbour_above_it() {
    let maze = mazehost::Maze::builder().seed(1).build().unwrap();
    assert_eq!(maze.neighbour(mazehost::Point { x: 1, y: 1 }, mazehost::Side::UP), None);
}
