//! Our files in other people's programs. `make test-interop` runs these.

use std::collections::HashSet;

use crate::pictures::{MAZES, draw};
use crate::support::Sandbox;
use crate::support::hex::{Hex, step};
use crate::support::picture::{self, Picture, is_close, tile_is_open};

/// Runs a script with `NumPy` as `np`, and returns what it leaves in `result`.
fn numpy(sandbox: &Sandbox, script: &str) -> serde_json::Value {
    sandbox.write("read.py", format!("import json, numpy as np\n{script}\nprint(json.dumps(result))"));
    sandbox.shell("${PYTHON:-python3} read.py").exits(0).json()
}

fn connection_list(maze: &Hex) -> serde_json::Value {
    let (width, height) = maze.size();
    let plane = |side| {
        (0..height).map(|y| (0..width).map(|x| maze.is_open((x, y), side)).collect()).collect::<Vec<Vec<_>>>()
    };
    serde_json::json!([plane(2), plane(1)])
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn poppler_draws_the_maze() {
    let sandbox = Sandbox::new();
    for arguments in MAZES {
        let maze = draw(&sandbox, &format!("{arguments} --solution"), "maze.pdf");
        assert_eq!(sandbox.shell("pdftoppm -r 96 -png -singlefile maze.pdf page").exits(0).stderr, "");
        Picture::open(sandbox.path("page.png")).assert_shows(&maze, true);
    }
}

/// The walls and the path of the one maze of this size on a page, by the colours of the classic theme.
fn recover(
    page: &Picture,
    (width, height): (usize, usize),
    (across, down): (std::ops::Range<usize>, std::ops::Range<usize>),
) -> (Hex, HashSet<(usize, usize)>) {
    let is_wall = |x, y| is_close(page.pixel(x, y), picture::WALL);
    // Labels have the colour of walls, but only a border is so long.
    let long = |counts: Vec<(usize, usize)>| {
        let most = counts.iter().map(|count| count.1).max().unwrap();
        let lines: Vec<_> =
            counts.iter().filter(|count| count.1 * 10 > most * 7).map(|count| count.0).collect();
        (lines[0] as f64 + 1.5, lines[lines.len() - 1] as f64 - 0.5)
    };
    let (left, right) =
        long(across.clone().map(|x| (x, down.clone().filter(|&y| is_wall(x, y)).count())).collect());
    let (top, bottom) =
        long(down.clone().map(|y| (y, across.clone().filter(|&x| is_wall(x, y)).count())).collect());
    let at = |x: usize, y: usize| {
        let place = |from: f64, to: f64, tile: usize, cells: usize| {
            (from + (to - from) * tile as f64 / (2 * cells) as f64) as usize
        };
        page.pixel(place(left, right, x, width), place(top, bottom, y, height))
    };
    let walls = |x: usize, y: usize| {
        (0..4)
            .map(|side| (side, step((2 * x + 1, 2 * y + 1), side)))
            .filter(|&(_, (x, y))| is_close(at(x, y), picture::WALL))
            .map(|(side, _)| 1 << side)
            .sum::<u8>()
    };
    let rows = (0..height).map(|y| (0..width).map(|x| walls(x, y)).collect()).collect();
    let maze = Hex { rows, entry: (0, 0), exit: (width - 1, height - 1), path: String::new() };
    let path = maze.cells().filter(|&(x, y)| is_close(at(2 * x + 1, 2 * y + 1), picture::PATH)).collect();
    (maze, path)
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn each_answer_in_a_book_solves_its_own_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.run("book --count 6 --per-page 6 --size 8x8 --mask none --theme classic --seed 1").exits(0);
    sandbox.shell("pdftoppm -r 144 -png book.pdf page").exits(0);
    let [puzzles, answers] = ["page-1.png", "page-2.png"].map(|name| Picture::open(sandbox.path(name)));
    let mut seen = HashSet::new();
    for slot in 0..6 {
        let area = (slot % 2 * 595..(slot % 2 + 1) * 595, 135 + slot / 2 * 484..135 + (slot / 2 + 1) * 484);
        let (mut puzzle, hints) = recover(&puzzles, (8, 8), area.clone());
        let (answer, path) = recover(&answers, (8, 8), area);
        assert_eq!((&puzzle, hints.len()), (&answer, 0));
        assert!(
            puzzle.is_open((0, 0), 0) && puzzle.is_open((7, 7), 2),
            "the way in and the way out are openings"
        );
        puzzle.rows[0][0] |= 1;
        puzzle.rows[7][7] |= 4;
        let from_entry = puzzle.distances();
        let from_exit = Hex { entry: (7, 7), ..puzzle.clone() }.distances();
        assert_eq!(
            path,
            puzzle.cells().filter(|cell| from_entry[cell] + from_exit[cell] == from_entry[&(7, 7)]).collect()
        );
        assert!(puzzle.loops() == 0 && seen.insert(puzzle.rows));
    }
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn a_book_has_its_title_numbers_and_paper() {
    let sandbox = Sandbox::new();
    sandbox
        .shell(r"mazehost book --count 9 --per-page 4 --paper letter --ramp 30x30 --title 'Noël (œuf) \ 5€'")
        .exits(0);
    sandbox.shell("pdftotext book.pdf -").prints(r"Noël (œuf) \ 5€").prints("Puzzle 9").prints("Answer 9");
    sandbox.shell("pdfinfo book.pdf | tr -s ' '").prints("Pages: 5").prints("612 x 792");
}

#[test]
#[ignore = "needs Tiled; run `make test-interop`"]
fn tiled_draws_the_maze() {
    let sandbox = Sandbox::new();
    let maze = draw(&sandbox, MAZES[1], "maze.tmx");
    sandbox.shell("QT_QPA_PLATFORM=offscreen tmxrasterizer --hide-layer endpoints maze.tmx map.png").exits(0);
    let map = Picture::open(sandbox.path("map.png"));
    let colour = |x: usize, y: usize| map.pixel(20 * x + 10, 20 * y + 10);
    for (x, y) in (0..41).flat_map(|x| (0..31).map(move |y| (x, y))) {
        let is_open = ![picture::WALL, picture::MASK].contains(&colour(x, y));
        assert!(tile_is_open(&maze, x, y).is_none_or(|expected| expected == is_open), "{x},{y}");
    }
    assert_eq!(colour(2 * maze.exit.0 + 1, 2 * maze.exit.1 + 1), picture::EXIT);
}

#[test]
#[ignore = "needs Tiled; run `make test-interop`"]
fn tiled_finds_the_tileset_under_any_name() {
    let sandbox = Sandbox::new();
    let drawn = |name: &str| {
        let script = format!(
            "mazehost --seed 1 -o './{name}.tmx'; QT_QPA_PLATFORM=offscreen tmxrasterizer \"$PWD\"'/{name}.tmx' map.png"
        );
        sandbox.shell(&script).exits(0);
        sandbox.bytes("map.png")
    };
    let plain = drawn("plain");
    for name in ["level:1", ":a", "a#b?c%20 &<\"é"] {
        assert!(drawn(name) == plain, "{name}");
    }
}

#[test]
#[ignore = "needs NumPy; run `make test-interop`"]
fn numpy_reads_one_maze() {
    let sandbox = Sandbox::new();
    let maze = draw(&sandbox, MAZES[1], "maze.npy");
    assert_eq!(numpy(&sandbox, "result = np.load('maze.npy').tolist()"), connection_list(&maze));
}

#[test]
#[ignore = "needs NumPy; run `make test-interop`"]
fn numpy_reads_a_data_set() {
    let sandbox = Sandbox::new();
    let settings = "--size 30x20 --entry random --exit random --loops 0.1";
    sandbox
        .run(&format!("batch {settings} --count 900 --seed 1 --split all=1,none=0 -o {{split}}.npz"))
        .exits(0);
    let read = numpy(
        &sandbox,
        "
data, empty = dict(np.load('all.npz')), np.load('none.npz')
offsets = data['solution_offsets']
one = lambda i: [data[name][i].tolist() for name in ['seeds', 'connection_lists', 'starts', 'ends']] \\
    + [data['solutions'][offsets[i]:offsets[i + 1]].tolist()]
result = [[len(offsets), empty['connection_lists'].shape], one(0), one(500), one(899)]",
    );
    assert_eq!(read[0], serde_json::json!([901, [0, 2, 20, 30]]));
    for record in &read.as_array().unwrap()[1..] {
        let maze = Hex::parse(&sandbox.stdout(&format!("{settings} --seed {}", record[0])));
        let cells: Vec<_> =
            (0..=maze.path.len()).map(|moves| maze.walk(&maze.path[..moves])).map(|(x, y)| [y, x]).collect();
        assert_eq!(
            *record,
            serde_json::json!([record[0], connection_list(&maze), cells[0], cells.last(), cells])
        );
    }
}

/// A folder in which the recipe for GNU parallel on this page of the manual has been followed.
fn after_parallel_recipe(page: &str) -> Sandbox {
    let docs = std::fs::read_to_string(crate::support::repository().join("docs").join(page)).unwrap();
    let recipe = docs
        .split("```")
        .find_map(|block| block.strip_prefix("bash\n").filter(|block| block.starts_with("parallel")));
    let sandbox = Sandbox::new();
    sandbox.shell(recipe.unwrap()).exits(0);
    sandbox
}

#[test]
#[ignore = "needs GNU parallel; run `make test-interop`"]
fn the_gnu_parallel_recipes_of_the_docs_give_the_single_runs() {
    let sandbox = after_parallel_recipe("data-sets.md");
    assert!(sandbox.read("mazes.jsonl") == sandbox.stdout("batch --count 10000 --seed 1"));
    let sandbox = after_parallel_recipe("blocks.md");
    assert!(sandbox.read("maze.txt") == sandbox.stdout("--size 2000x3000 --block 64 --seed 1 --handout"));
}
