//! Mazes on the grids that are not square, judged from their JSON alone.

use std::collections::{HashMap, HashSet, VecDeque};

use mazehost::analyse::Expect;
use mazehost::backend::Catalog;
use mazehost::generate::MOST_STEPS;
use mazehost::solve::Outcome;
use mazehost::{Action, AnyMaze, ErrorKind, GridKind, Mask, Maze, Place, ProblemKind, Solver};
use mazehost_plugin_api::Rng;
use serde::Deserialize;

use crate::support::Sandbox;

const GRIDS: &[GridKind] = GridKind::ALL.split_at(1).1;

type Address = (usize, usize);

#[derive(Deserialize)]
struct Document {
    grid: GridKind,
    width: Option<usize>,
    cells: Vec<Address>,
    centres: Vec<(f64, f64)>,
    passages: Vec<(usize, usize)>,
    entry: Address,
    exit: Address,
    path: Vec<Address>,
    length: usize,
}

fn json_of(maze: &AnyMaze) -> Vec<u8> {
    let mut json = Vec::new();
    maze.write("json".parse().unwrap(), &mut json).unwrap();
    json
}

impl Document {
    fn of(maze: &AnyMaze) -> Self {
        serde_json::from_slice(&json_of(maze)).unwrap()
    }

    /// By the addresses, as the manual describes them.
    fn are_neighbours(&self, one: Address, other: Address) -> bool {
        let ((x, y), (next_x, next_y)) = if one.1 <= other.1 { (one, other) } else { (other, one) };
        let steps = (x.abs_diff(next_x), next_y - y);
        let ring_len = |ring: usize| {
            [1, 6, 12, 24, 24, 24]
                .get(ring)
                .copied()
                .unwrap_or(48 << (usize::from(ring >= 12) + usize::from(ring >= 23)))
        };
        match (self.grid, steps) {
            (GridKind::Circle, (across, 0)) => across == 1 || across == ring_len(y) - 1,
            (GridKind::Circle, (_, 1)) => next_x * ring_len(y) / ring_len(next_y) == x,
            (GridKind::Floors, (across, 0)) if Some(across) == self.width => true,
            (GridKind::Floors, (1, 0)) => x / self.width.unwrap() == next_x / self.width.unwrap(),
            (GridKind::Triangle, (0, 1)) | (GridKind::Octagon, (1, 1)) => (x + y) % 2 == 0,
            (GridKind::Hexagon, (1, 1)) => (next_x > x) == (y % 2 == 1),
            (GridKind::Weave, (2, 0) | (0, 2)) | (_, (1, 0) | (0, 1)) => true,
            _ => false,
        }
    }

    fn ways(&self) -> HashMap<Address, Vec<Address>> {
        let mut ways = HashMap::<_, Vec<_>>::new();
        for (one, other) in self.passages.iter().map(|&(one, other)| (self.cells[one], self.cells[other])) {
            assert!(self.are_neighbours(one, other), "{one:?} {other:?}");
            ways.entry(one).or_default().push(other);
            ways.entry(other).or_default().push(one);
        }
        ways
    }

    /// The cells that a passage goes under, each of which must lead straight across it, and nowhere else.
    fn crossings(&self) -> usize {
        let ways = self.ways();
        let pairs = self.passages.iter().map(|&(one, other)| (self.cells[one], self.cells[other]));
        let tunnels =
            pairs.filter(|(a, b)| self.grid == GridKind::Weave && a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 2);
        tunnels
            .inspect(|(a, b)| {
                let x = a.0.midpoint(b.0);
                let y = a.1.midpoint(b.1);
                let across = if a.0 == b.0 { [(x - 1, y), (x + 1, y)] } else { [(x, y - 1), (x, y + 1)] };
                assert_eq!(ways[&(x, y)].iter().copied().collect::<HashSet<_>>(), across.into());
            })
            .count()
    }

    /// Checks that every cell is reached and that the path is a shortest one. Returns the loops.
    fn loops(&self) -> usize {
        let ways = self.ways();
        let mut distances = HashMap::from([(self.entry, 0)]);
        let mut queue = VecDeque::from([self.entry]);
        while let Some(cell) = queue.pop_front() {
            for &next in &ways[&cell] {
                if !distances.contains_key(&next) {
                    distances.insert(next, distances[&cell] + 1);
                    queue.push_back(next);
                }
            }
        }
        assert_eq!((distances.len(), self.centres.len()), (self.cells.len(), self.cells.len()));
        assert_eq!((self.path[0], self.path[self.length]), (self.entry, self.exit));
        assert_eq!((self.length, self.path.len()), (distances[&self.exit], self.length + 1));
        assert!(self.path.windows(2).all(|pair| ways[&pair[0]].contains(&pair[1])));
        self.crossings();
        self.passages.len() + 1 - self.cells.len()
    }
}

fn algorithms_for_any_grid() -> Vec<String> {
    let listed =
        Catalog::default().list(&mut Vec::new()).unwrap().into_iter().map(|(algorithm, _)| algorithm);
    let launch = Maze::builder().launch;
    listed
        .filter(|algorithm| {
            let info = algorithm.info(&launch).unwrap();
            // No picture fits the smallest grids.
            info.squares_only().is_none() && info.pictures.is_empty()
        })
        .map(|algorithm| algorithm.name)
        .collect()
}

#[test]
fn every_algorithm_carves_a_tree_of_true_neighbours_with_any_mask_and_loops() {
    let mut rng = Rng::new(15);
    let algorithms = algorithms_for_any_grid();
    assert!(algorithms.len() >= 11, "{algorithms:?}");
    for (&grid, algorithm) in GRIDS.iter().flat_map(|grid| algorithms.iter().map(move |name| (grid, name))) {
        for round in 0..12 {
            let is_small = round < 4;
            let [width, height] =
                [2, 1].map(|least| if is_small { least + rng.below(4) } else { 14 + rng.below(24) });
            let builder =
                Maze::builder().grid(grid).algorithm(algorithm).size(width, height).seed(rng.bits());
            let builder = match grid {
                GridKind::Circle => builder.rings(if is_small { height } else { 10 + height / 2 }),
                GridKind::Floors => builder.floors(1 + rng.below(3)),
                GridKind::Weave => builder.crossings(rng.below(40) as f64 / 100.0),
                _ => builder,
            };
            let builder = match round % 4 {
                _ if is_small => builder.mask(Mask::None),
                0 => builder.entry(Place::Random).exit(Place::Random),
                1 => builder.mask(Mask::Grid("###./#.../#.#./###.".into())).exit(Place::Farthest),
                2 => builder.mask(Mask::Grid("##..#/##..#/.#.../###.#".into())).mask_invert(true),
                _ => builder.mask(Mask::Grid("#.#.#/...../.#.#./...../#.#.#".into())),
            };
            let maze = builder.build_any().unwrap_or_else(|error| panic!("{error}\n{:?}", builder.spec));
            assert_eq!(Document::of(&maze).loops(), 0, "{}", maze.command().unwrap());

            let looped = [builder.clone().loops(0.2), builder.clone().braid(0.5), builder.perfect(false)];
            let looped = looped[round % 3].build_any().unwrap();
            let loops = Document::of(&looped).loops();
            assert!(loops > 0 || is_small || round % 4 == 2, "{}", looped.command().unwrap());
            assert_eq!(looped.stats().loops, loops);
            let open: HashSet<_> = looped.passages().collect();
            assert!(maze.passages().all(|passage| open.contains(&passage)));
            assert_eq!(AnyMaze::read(&json_of(&looped)[..]).unwrap(), looped);
        }
    }
}

#[test]
fn wilson_and_aldous_broder_draw_every_tree_of_hexagons_evenly() {
    // The six cells have nine links, and by Kirchhoff's theorem 55 spanning trees.
    const TREES: usize = 55;
    const EACH: usize = 200;
    for algorithm in ["wilson", "aldous-broder"] {
        let builder =
            Maze::builder().grid(GridKind::Hexagon).size(3, 2).mask(Mask::None).algorithm(algorithm);
        let mut factory = builder.factory().unwrap();
        let mut counts = HashMap::<Vec<_>, f64>::new();
        for seed in 0..(TREES * EACH) as u64 {
            *counts.entry(factory.make_any(seed).unwrap().passages().collect()).or_default() += 1.0;
        }
        let chi_squared: f64 = counts.values().map(|count| (count - EACH as f64).powi(2) / EACH as f64).sum();
        // With 54 degrees of freedom, a fair draw passes 92 once in a thousand.
        assert_eq!(counts.len(), TREES);
        assert!(chi_squared < 92.0, "{algorithm}: {chi_squared}");
    }
}

#[test]
fn every_solver_finds_the_way_and_three_a_shortest_one() {
    for (&grid, seed) in GRIDS.iter().flat_map(|grid| (0..10).map(move |seed| (grid, seed))) {
        let builder = Maze::builder().grid(grid).algorithm("kruskal").entry(Place::Random).seed(seed);
        let perfect = builder.build_any().unwrap();
        let looped = builder.loops(0.3).build_any().unwrap();
        for &solver in Solver::ALL {
            assert_eq!(solver.solve(&perfect).path(), perfect.solution(), "{solver} on {grid}");
            let Outcome::Solved(path) = solver.solve(&looped).outcome else {
                assert!(matches!(solver, Solver::LeftWall | Solver::RightWall));
                continue;
            };
            let cells: Vec<_> = looped.along(looped.entry(), &path).collect();
            assert!(cells.windows(2).all(|pair| looped.ways_from(pair[0]).any(|(_, next)| next == pair[1])));
            assert_eq!(cells.last(), Some(&looped.exit()));
            let is_shortest = path.len() == looped.solution().unwrap().len();
            assert!(is_shortest || !matches!(solver, Solver::Bfs | Solver::AStar | Solver::DeadEndFill));
        }
    }
}

#[test]
fn a_history_replays_to_the_maze_and_leaves_it_the_same() {
    for &grid in GRIDS {
        let mut factory = Maze::builder().grid(grid).algorithm("wilson").braid(0.4).factory().unwrap();
        let maze = factory.make_recorded(3, MOST_STEPS).unwrap();
        assert_eq!(maze, factory.make_any(3).unwrap());
        let history = maze.history().unwrap();
        let mut open = HashSet::new();
        for step in history.carving.iter().chain(&history.loops) {
            let (Action::Carve(side) | Action::Build(side)) = step.action else { continue };
            let mut ends = [step.cell(), maze.neighbour(step.cell(), side).unwrap()];
            ends.sort_by_key(|cell| (cell.y, cell.x));
            let has_changed = if step.action == Action::Carve(side) {
                open.insert(ends.into())
            } else {
                open.remove(&ends.into())
            };
            assert!(has_changed, "{grid}");
        }
        assert_eq!(open, maze.passages().collect(), "{grid}");
        assert!(maze.check(Some(Expect::Loops)).is_valid());
    }
}

#[test]
fn a_weave_has_its_share_of_crossings_or_says_so() {
    let weave = |share| {
        Maze::builder()
            .grid(GridKind::Weave)
            .size(30, 20)
            .mask(Mask::None)
            .crossings(share)
            .seed(1)
            .build_any()
            .unwrap()
    };
    for (share, crossings) in [(0.0, 0), (0.05, 30), (0.2, 120)] {
        assert_eq!((Document::of(&weave(share)).crossings(), weave(share).notices().len()), (crossings, 0));
    }
    let placed = Document::of(&weave(0.5)).crossings();
    assert_eq!(
        weave(0.5).notices(),
        [format!("there is room for only {placed} of the 300 crossings asked for")]
    );
}

#[test]
fn the_methods_for_squares_refuse_another_grid() {
    let builder = Maze::builder().grid(GridKind::Hexagon);
    let error = builder.build().unwrap_err();
    assert_eq!(
        (error.problems()[0].kind(), error.problems()[0].key()),
        (ProblemKind::Conflict, Some("grid"))
    );
    assert_eq!(Maze::read(&json_of(&builder.build_any().unwrap())[..]).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn the_program_gives_the_librarys_maze_as_json_and_its_command_gives_it_again() {
    let sandbox = Sandbox::new();
    for &grid in GRIDS {
        let maze = Maze::builder().grid(grid).rings(4).floors(2).crossings(0.1).seed(9).build_any().unwrap();
        let command = maze.command().unwrap();
        assert_eq!(sandbox.stdout(command.strip_prefix("mazehost ").unwrap()).as_bytes(), json_of(&maze));
    }
}

#[test]
fn each_command_reads_version_2() {
    let sandbox = Sandbox::new();
    for &grid in GRIDS {
        sandbox.run(&format!("--grid {grid} --seed 2 --mask none -o maze.json")).exits(0);
        let document: Document = serde_json::from_slice(&sandbox.bytes("maze.json")).unwrap();
        let solved = sandbox.run("solve maze.json --json").exits(0).json();
        assert_eq!(
            (&solved["grid"], &solved["path"]),
            (&grid.name().into(), &serde_json::json!(document.path))
        );
        let addresses: Vec<_> = document.path.iter().map(|(x, y)| format!("{x},{y}")).collect();
        assert_eq!(sandbox.stdout("solve maze.json").trim_end(), addresses.join(" "));
        let stats = sandbox.run("stats maze.json --json").exits(0).json();
        assert_eq!((&stats["reachable"], &stats["solid"]), (&document.cells.len().into(), &0.into()));
        sandbox.run("check maze.json --expect perfect").exits(0);
        assert_eq!(sandbox.stdout("convert maze.json"), sandbox.read("maze.json"));
        let lines = sandbox.run(&format!("batch --grid {grid} --count 3 --unique")).exits(0).json_lines();
        assert!(lines.len() == 3 && lines.iter().all(|line| line["version"] == 2));
    }
}

#[test]
fn a_wrong_file_of_version_2_is_refused_or_faulted() {
    const GOOD: &str = r#"{"format":"mazehost","version":2,"grid":"triangle","width":2,"height":2,"entry":[0,0],
        "exit":[1,1],"cells":[[0,0],[1,0],[0,1],[1,1]],"passages":[[0,1],[0,2],[2,3]],"path":[[0,0],[0,1],[1,1]]}"#;
    let check = |from: &str, to: &str| Sandbox::new().run_with_stdin("check -", GOOD.replace(from, to));
    check("", "").exits(0);
    check("[2,3]]", "[1,3]]").refuses("a passage joins 1,0 and 1,1, which are not neighbours");
    check("[2,3]]", "[2,4]]").refuses("past the 4 in `cells`");
    check("[1,0],[0,1]", "[2,0],[0,1]").refuses("the cell 2,0 is outside the 2x2 triangle grid");
    check("\"width\":2,", "").refuses("needs `width`");
    check("\"width\":2,", "\"width\":99999999,").refuses("limit of 2^24 cells");
    check("triangle", "pentagon").refuses("pentagon");
    check("[[0,1],[0,2]", "[[0,2]").exits(1).prints("1,0 is among the cells, and has no passage");
    check("[[0,0],[0,1],[1,1]]", "[[0,0],[1,0],[1,1]]")
        .exits(1)
        .prints("move 2 of the path goes from 1,0 to 1,1");
    check("[[0,0],[0,1],[1,1]]", "[[0,1],[1,1]]").exits(1).prints("the path starts at 0,1");
    check("[[0,0],[0,1],[1,1]]", "[[0,0],[0,1]]").exits(1).prints("path-astray");
    check("[[0,0],[0,1],[1,1]]", "[[0,0],[1,0],[0,0],[0,1],[1,1]]").exits(1).prints("path-not-shortest");
}

#[test]
fn what_a_grid_cannot_do_is_refused_with_what_would() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("--grid hexagon -o maze.txt", "choose from: json, svg, png, gif, pdf, html"),
        ("--grid weave --format ascii", "it holds only the square grid"),
        ("batch --grid circle --count 2 -o set.npz", "name a .jsonl file"),
        ("--grid circle --algo eller", "it needs square cells; choose from: aldous-broder, bfs"),
        ("--grid hexagon --size 4097x4096", "limit of 2^24 cells"),
        ("--grid floors --floors 1000000", "limit of 2^24 cells"),
        ("--grid floors --floors 99999999999", "limit of 2^24 cells"),
        ("--grid hexagon --width 99999999999", "2^24 on other grids"),
        ("--grid circle --rings 1001", "limit of 1000 rings"),
        ("--grid circle --rings 99999999999", "limit of 1000 rings"),
        ("--grid circle --rings 18446744073709551615 --outline star", "limit of 1000 rings"),
        ("--grid circle --rings 18446744073709551616", "is far too large"),
        ("--grid circle --rings 0", "use a whole number from 1\n"),
        ("batch --count 1 --grid circle --sizes 99999999999", "limit of 1000 rings; lower `--sizes`"),
        ("--mask-scale 99999999999", "`--mask-scale 2`"),
        ("--mask-scale 18446744073709551615", "`--mask-scale 2`"),
        ("--grid circle --entry 6,1", "in ring 1, x runs from 0 to 5; the nearest cell that would do is 5,1"),
        ("--grid circle --exit 0,11", "y is the ring, from 0 at the centre to 10"),
        ("--grid triangle --size 1x5", "falls apart"),
        ("--grid hexagn", "did you mean `hexagon`?"),
    ] {
        sandbox.run(arguments).refuses(words);
    }
    assert!(sandbox.list(".").is_empty());
}

#[test]
fn a_mask_that_is_too_large_names_a_grid_that_holds_it() {
    for &grid in GRIDS {
        let builder = Maze::builder().grid(grid).mask(Mask::Text("HELLO".into()));
        let error = builder.build_any().unwrap_err();
        let mazehost::Remedy::Set(key, value) = &error.problems()[0].remedies()[0] else { panic!("{error}") };
        Sandbox::new().run(&format!("--grid {grid} --mask text:HELLO --{key} {value}")).exits(0);
    }
}

#[test]
fn settings_of_another_grid_are_notices() {
    let sandbox = Sandbox::new();
    sandbox.run("--rings 5").exits(0).says("the grid is square, so `rings` is ignored");
    sandbox.run("--grid circle --size 9x9").exits(0).says("a circle has no width or height");
    sandbox.write("round.toml", "grid = \"circle\"\nrings = 29");
    let round = sandbox.run("round.toml").exits(0).json();
    assert!(round["cells"].as_array().unwrap().len() < mazehost::Tiling::circle(29).unwrap().cell_count());
    sandbox.run("round.toml --rings 28").exits(0).says("the 42 needs at least 29 rings");

    // Release 1.0 ignored these keys.
    sandbox.write("old.txt", "WIDTH=9\nHEIGHT=7\nSEED=1\nGRID=True\nFLOORS=none");
    assert_eq!(sandbox.stdout("old.txt"), sandbox.stdout("--size 9x7 --seed 1"));
    sandbox.write("slip.txt", "WIDTH=9\nHEIGHT=7\nGRID=hexgon").run("slip.txt").refuses("did you mean");
}

/// The lists of a large maze are made in parts, on two threads. Here whole parts are empty too.
#[test]
fn the_json_of_a_large_maze_is_read_back_as_it_was_written() {
    let sandbox = Sandbox::new();
    for flags in ["--grid hexagon --size 300x400", "--grid weave --size 90x1500 --outline circle"] {
        sandbox.run(&format!("{flags} --seed 1 -o a.json")).exits(0);
        sandbox.run("check a.json --expect perfect").exits(0);
        assert!(sandbox.stdout("convert a.json --format json") == sandbox.read("a.json"), "{flags}");
    }
}
