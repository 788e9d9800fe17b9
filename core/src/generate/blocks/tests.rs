//! What holds for every maze in blocks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use mazehost_plugin_api::{DisjointSets, Item, Rng};

use crate::analyse::Expect;
use crate::backend::{Declaration, Function};
use crate::generate::{MazeBuilder, Place, World};
use crate::maze::{Answers, Area, Direction, Maze, Point, Size};

/// Settings of all shapes: thin, of one block, and of so many that the smaller maze has blocks too.
fn builders() -> impl Iterator<Item = MazeBuilder> {
    let sizes =
        [(2, 1), (1, 2000), (1700, 3), (23, 23), (24, 25), (97, 61), (150, 140), (1100, 45), (830, 810)];
    let algorithms = ["dfs", "kruskal", "sidewinder", "recursive-division"].into_iter().cycle();
    sizes.into_iter().zip(algorithms).zip(0..).map(|(((width, height), algorithm), seed)| {
        let builder = Maze::builder().size(width, height).algorithm(algorithm).block(16).seed(seed);
        if seed % 3 == 1 { builder.entry(Place::Random).exit(Place::Random) } else { builder }
    })
}

fn random_area(size: Size, rng: &mut Rng) -> Area {
    let corner = Point { x: rng.below(size.width), y: rng.below(size.height) };
    let width = 1 + rng.below((size.width - corner.x).min(90));
    let height = 1 + rng.below((size.height - corner.y).min(90));
    Area { corner, size: Size { width, height } }
}

fn streamed(world: &mut World, room_for_routes: usize) -> String {
    let mut bytes = Vec::new();
    let mut sink = |more: &[u8]| {
        bytes.extend_from_slice(more);
        Ok(true)
    };
    world.stream_whole(Answers::Given, room_for_routes, &mut sink).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn it_is_one_perfect_maze_with_a_shortest_path() {
    for builder in builders() {
        let maze = builder.world().unwrap().maze().unwrap();
        assert_eq!(maze.check(Some(Expect::Perfect)).violations, [], "{:?}", builder.spec);
        assert_eq!(Maze::read(maze.to_hex().as_bytes()).unwrap().solution(), maze.solution());
    }
}

#[test]
fn with_loops_its_path_is_still_a_shortest_one() {
    for builder in builders().filter(|builder| builder.spec.width.min(builder.spec.height) > 20).take(5) {
        for (builder, expect) in
            [(builder.clone().perfect(false), Expect::Playable), (builder.loops(0.2), Expect::Loops)]
        {
            let maze = builder.world().unwrap().maze().unwrap();
            assert_eq!(maze.check(Some(expect)).violations, [], "{:?}", builder.spec);
            assert_eq!(
                maze.way_out_from(maze.entry()).map(|path| path.len()),
                maze.solution().map(<[_]>::len)
            );
        }
    }
}

#[test]
fn the_file_is_the_same_however_it_is_made() {
    for builder in builders() {
        let mut world = builder.world().unwrap();
        world.set_jobs(1);
        let held = world.maze().unwrap().to_hex();
        for (jobs, room_for_routes) in [(1, 0), (3, 2000), (2, usize::MAX)] {
            world.set_jobs(jobs);
            assert!(streamed(&mut world, room_for_routes) == held, "{:?}", builder.spec);
        }
    }
}

#[test]
fn a_window_has_the_walls_and_the_path_of_the_whole_maze() {
    let mut rng = Rng::new(1);
    for builder in builders().chain([Maze::builder().size(200, 150).block(40).braid(0.5).loops(0.1).seed(1)])
    {
        let mut world = builder.world().unwrap();
        let maze = world.maze().unwrap();
        for area in std::iter::repeat_with(|| random_area(maze.size(), &mut rng)).take(12) {
            let window = world.window(area.corner, area.size.width, area.size.height).unwrap();
            let mut sides = area.points().flat_map(|cell| Direction::ALL.map(|side| (cell, side)));
            assert!(
                sides.all(|(cell, side)| window.has_wall(cell, side) == maze.has_wall(cell, side)),
                "{area}"
            );
            let [mut seen, mut wanted]: [Vec<_>; 2] =
                [window.path().collect(), maze.path().filter(|&cell| area.local(cell).is_some()).collect()];
            seen.sort_by_key(|cell| (cell.y, cell.x));
            wanted.sort_by_key(|cell| (cell.y, cell.x));
            assert_eq!(seen, wanted, "{area}");
        }
    }
}

#[test]
fn windows_of_the_largest_maze_fit_each_other_and_its_border() {
    let side = World::LONGEST_SIDE;
    let builder = Maze::builder().size(side, side).block(16).seed(5);
    let mut rng = Rng::new(2);
    for corner in
        [(0, 0), (side - 60, side - 60), (1 << 30, 1 << 29), (rng.below(side - 60), rng.below(side - 60))]
    {
        let whole = builder.world().unwrap().window(corner, 60, 60).unwrap().to_hex();
        let half = |x| builder.world().unwrap().window((corner.0 + x, corner.1), 30, 60).unwrap().to_hex();
        let [left, right] = [0, 30].map(half);
        assert!(
            whole.lines().eq(left.lines().zip(right.lines()).map(|(left, right)| [left, right].concat()))
        );
        // Reading says so if two cells disagree about a wall.
        let read = Maze::read(format!("{whole}\n0,0\n1,1\n").as_bytes()).unwrap();
        assert!(
            read.notices().iter().all(|notice| !notice.contains("only one side")),
            "{:?}",
            read.notices()
        );
    }
    let last = builder.world().unwrap().window((side - 1, side - 1), 1, 1).unwrap();
    assert!(last.has_wall(last.corner(), Direction::East) && last.has_wall(last.corner(), Direction::South));
    assert!(last.path().eq([last.corner()]));
}

#[test]
fn the_ends_change_no_wall() {
    let builder = Maze::builder().size(70, 60).block(16).seed(9);
    let [usual, moved] = [builder.clone(), builder.entry((40, 7)).exit((41, 7))]
        .map(|each| each.world().unwrap().maze().unwrap());
    assert_eq!(usual.walls(), moved.walls());
    assert_eq!(moved.path().last(), Some((41, 7).into()));
}

#[test]
fn no_column_or_row_has_many_more_walls_than_the_others() {
    const SIDE: usize = 640;
    for block in [16, 64] {
        let maze = Maze::builder()
            .size(SIDE, SIDE)
            .block(block)
            .algorithm("kruskal")
            .seed(1)
            .world()
            .unwrap()
            .maze()
            .unwrap();
        for line in 1..SIDE {
            let upright = (0..SIDE).filter(|&y| maze.has_wall((line, y), Direction::West)).count();
            let level = (0..SIDE).filter(|&x| maze.has_wall((x, line), Direction::North)).count();
            // Half of all walls stand, and along a straight seam nearly all would.
            assert!(upright.max(level) < SIDE * 2 / 3, "line {line} has {upright} and {level} walls");
        }
    }
}

#[test]
fn a_plugin_that_carves_a_block_in_another_way_the_second_time_is_caught() {
    let calls = AtomicU64::new(0);
    let fickle = Function::new(Declaration::default(), move |grid, _, _| {
        // The first two calls are the trial, which it passes.
        let mut rng = Rng::new(calls.fetch_add(1, Relaxed).max(1));
        let mut sets = DisjointSets::new(grid);
        for (cell, dir) in grid.shuffled_walls(&mut rng) {
            if sets.join(cell, grid.step(cell, dir)) {
                grid.carve(cell, dir);
            }
        }
        grid.place(Item::new("coin", grid.entry()));
        Ok(())
    });
    let mut builder = Maze::builder().size(60, 60).block(16).algorithm("fickle").seed(1);
    builder.catalog.register("fickle", fickle);
    let mut world = builder.world().unwrap();
    let error = world.stream_whole(Answers::Given, 0, &mut |_| Ok(true)).unwrap_err();
    assert!(error.to_string().contains("one seed gave two different blocks"), "{error}");
    assert!(world.notices()[0].message().starts_with("the items of fickle are left out"));
}
