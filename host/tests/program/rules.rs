//! The four maze rules, and what each kind of loop promises.

use mazehost::{Mask, Maze, MazeBuilder, Place};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::support::hex::Hex;
use crate::support::shipped_for_any_board;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(42),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn make(builder: &MazeBuilder) -> Hex {
    Hex::parse(&builder.build().unwrap().to_hex())
}

fn make_unless_declined(builder: &MazeBuilder) -> Option<Hex> {
    match builder.build() {
        Ok(maze) => Some(Hex::parse(&maze.to_hex())),
        Err(error) => {
            assert!(error.to_string().contains("declines this maze"), "{error}");
            None
        }
    }
}

fn sizes() -> impl Strategy<Value = (usize, usize)> {
    prop_oneof![
        (Just(1), 2..30usize),
        (2..30usize, Just(1)),
        Just((2, 2)),
        Just((9, 7)),
        (2..24usize, 2..24usize),
        (9..80usize, 7..12usize)
    ]
}

/// Any shipped algorithm that takes every board, on any size, with any mask and any endpoints.
pub fn boards() -> impl Strategy<Value = MazeBuilder> {
    boards_for(shipped_for_any_board())
}

fn boards_for(algorithms: Vec<String>) -> impl Strategy<Value = MazeBuilder> {
    let places = (
        select(vec![Place::Corner, Place::Random]),
        select(vec![Place::Corner, Place::Random, Place::Farthest]),
    );
    (select(algorithms), sizes(), 0..3, any::<u64>(), places).prop_map(
        |(algorithm, (width, height), mask, seed, (entry, exit))| {
            let is_solid = |at: usize| {
                at > 1
                    && (seed ^ (at as u64).wrapping_mul(0x9E37_79B9)).wrapping_mul(0x2545_F491_4F6C_DD1D)
                        >> 62
                        == 0
            };
            let keeps_two = |x, y| if width > 1 { y * width + x } else { y };
            let noise: Vec<String> = (0..height)
                .map(|y| (0..width).map(|x| if is_solid(keeps_two(x, y)) { '#' } else { '.' }).collect())
                .collect();
            let mask = [Mask::FortyTwo, Mask::None, Mask::Grid(noise.join("/"))][mask as usize].clone();
            Maze::builder()
                .algorithm(algorithm)
                .size(width, height)
                .mask(mask)
                .seed(seed)
                .entry(entry)
                .exit(exit)
        },
    )
}

fn removable_dead_ends(maze: &Hex) -> usize {
    maze.dead_ends().filter(|&cell| maze.spare_walls(cell).next().is_some()).count()
}

fn has_wall_that_could_go(maze: &Hex, mut cells: impl Iterator<Item = (usize, usize)>) -> bool {
    cells.any(|cell| maze.spare_walls(cell).any(|side| maze.could_open(cell, side)))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_perfect_maze_is_a_spanning_tree(board in boards()) {
        let maze = make(&board);
        maze.assert_rules();
        assert_eq!(maze.loops(), 0);
    }

    #[test]
    fn a_playable_board_has_loops_and_no_removable_dead_end(board in boards()) {
        let maze = make(&board.perfect(false));
        maze.assert_rules();
        assert!(!has_wall_that_could_go(&maze, maze.dead_ends()));
        assert!(maze.loops() >= 2 || !has_wall_that_could_go(&maze, maze.cells()));
    }

    #[test]
    fn loops_remove_their_share_of_the_same_trees_walls(board in boards(), share in 0.01..=1.0) {
        let tree = make(&board);
        let looped = board.loops(share).build().unwrap();
        let maze = Hex::parse(&looped.to_hex());
        maze.assert_rules();
        assert!(tree.cells().all(|cell| (0..4).all(|side| !tree.is_open(cell, side) || maze.is_open(cell, side))));
        let standing = tree.cells().map(|cell| tree.spare_walls(cell).count()).sum::<usize>() / 2;
        if looped.notices().iter().any(|notice| notice.contains("3x3")) {
            assert!(!has_wall_that_could_go(&maze, maze.cells()));
        } else {
            assert!((maze.loops() as f64 - share * standing as f64).abs() < 1.0);
        }
    }

    #[test]
    fn braid_removes_its_share_of_dead_ends(board in boards(), share in 0.01..=0.9) {
        let before = removable_dead_ends(&make(&board));
        let maze = make(&board.braid(share));
        maze.assert_rules();
        let removed = before - removable_dead_ends(&maze);
        assert!((removed as f64 - share * before as f64).abs() < 2.0, "{removed} of {before}");
    }

    #[test]
    fn the_farthest_exit_is_measured_after_loops(board in boards()) {
        let maze = make(&board.exit(Place::Farthest).braid(0.5).loops(0.1));
        maze.assert_rules();
        assert_eq!(maze.distances().into_values().max(), Some(maze.path.len()));
    }
}

proptest! {
    // A declined board is not counted, and too many of them fail the test.
    #![proptest_config(seeded(100))]

    #[test]
    fn a_labyrinth_leads_through_every_open_cell(board in boards_for(vec!["labyrinth".into()])) {
        let maze = make_unless_declined(&board).ok_or(TestCaseError::reject("declined"))?;
        maze.assert_rules();
        assert_eq!(maze.mask(), make(&board.algorithm("dfs")).mask());
        assert_eq!(maze.path.len(), maze.passages());
    }

    #[test]
    fn a_dungeon_has_a_room_and_no_dead_end(board in boards_for(vec!["dungeon".into()])) {
        let maze = make_unless_declined(&board).ok_or(TestCaseError::reject("declined"))?;
        maze.assert_rules_with_rooms();
        assert!(maze.has_open_block());
        assert!(maze.dead_ends().all(|cell| cell == maze.entry || cell == maze.exit));
        let tree = make(&board.algorithm("dfs"));
        assert!(maze.cells().all(|cell| maze.is_solid(cell) || !tree.is_solid(cell)));
    }
}

#[test]
fn the_42_is_centred_and_needs_9x7() {
    let maze = make(&Maze::builder().size(10, 8));
    assert_eq!(
        maze.mask(),
        [
            "..........",
            ".#...###..",
            ".#.....#..",
            ".###.###..",
            "...#.#....",
            "...#.###..",
            "..........",
            ".........."
        ]
    );
    for (width, height) in [(8, 7), (9, 6)] {
        let maze = Maze::builder().size(width, height).build().unwrap();
        assert!(maze.notices()[0].contains("left out"));
        assert!(!Hex::parse(&maze.to_hex()).mask().concat().contains('#'));
    }
}

#[test]
fn a_playable_board_tells_of_each_dead_end_that_it_keeps() {
    let mut factory =
        Maze::builder().algorithm("prim").size(3, 3).entry(Place::Random).perfect(false).factory().unwrap();
    let told = (0..2000).map(|seed| factory.make(seed).unwrap()).filter(|maze| {
        let is_told = maze.notices().iter().any(|notice| notice.contains("keeps 1 dead end"));
        assert_eq!(is_told, Hex::parse(&maze.to_hex()).dead_ends().count() > 0);
        is_told
    });
    assert!(told.count() > 0);
}
