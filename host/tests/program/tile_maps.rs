//! Mazes in which each character or value is a whole tile.

use std::collections::VecDeque;

use mazehost::read::{InputFormat, ParsedMaze, Reader, Traced};
use mazehost::{AnyMaze, Maze, Solver};
use mazehost_plugin_api::Rng;
use serde_json::Value;

use crate::config::encodings;
use crate::support::picture::Picture;
use crate::support::terminal::{ARROWS, Terminal};
use crate::support::{Run, Sandbox};

const ROOM: &str = "######\n#S   #\n# ## #\n#   E#\n### ##\n";

/// `/` is a line break.
pub fn solve(map: &str, arguments: &str) -> Run {
    Sandbox::new().run_with_stdin(&format!("solve - --json {arguments}"), map.replace('/', "\n"))
}

#[track_caller]
pub fn assert_tiles(map: &str, arguments: &str, length: impl Into<Value>) -> Run {
    let run = solve(map, arguments);
    let length = length.into();
    assert_eq!(run.status, Some(length.is_null().into()), "{map}\n{}", run.stderr);
    assert_eq!(run.json().get("tile_length"), Some(&length), "{map}");
    run
}

#[test]
fn no_row_is_dropped_and_no_mark_is_moved() {
    assert_tiles("######/#S..E#/######", "", 3);
    assert_tiles("#####/#...#/#S#.#/#E#.#/#####", "", 1);
    assert_tiles(".##.#.E/#....##/..S.#../....#..", "", Value::Null);
    assert_tiles("###B#/### #/#   #/#A###", "", 5);
    assert_tiles("# ###/#A  #/### #/#B  #/### #", "", 6);
    assert_tiles("010/010/010", "--entry 0,0 --exit 2,0", Value::Null)
        .says("`1` is taken for wall, and `0` for floor; if that is wrong, pass `--wall 0`");
    assert_tiles("#####/#.SE#/#####", "", 1);
    assert_tiles("......E/.#####./S#.....", "", 8);
    assert_tiles("S..E", "", 3);
}

#[test]
fn a_lattice_is_cells_and_has_its_way_in_tiles_too() {
    let lattice = "# ###/#   #/### #/#   #/# ###";
    let found = assert_tiles(lattice, "", 8).json();
    assert_eq!((&found["width"], &found["length"]), (&2.into(), &3.into()));
    assert_eq!(assert_tiles(lattice, "--from tiles", 8).json()["length"], 8);
    assert_tiles(lattice, "--entry 1,0", 5).says("`x,y` counts cells; if that is wrong, pass `--from tiles`");
    solve(lattice, "--exit 3,3").refuses("pass `--from tiles`");
    assert_tiles("#####/#S  #/### #/#   #/# ###", "", 7);
    Sandbox::new().run_with_stdin("solve -", lattice.replace('/', "\n")).says("the shortest way is 8 tiles");
    assert_eq!(solve("D53/D56//0,0/0,1", "").json().get("tile_length"), None);
}

#[test]
fn each_convention_of_marks_is_known() {
    assert_tiles("%%%%%%/%G P %/%% %.%/%.   %/%%%%%%", "", 2);
    assert_tiles("xxxxxx/xs--fx/xxxxxx", "", 3);
    assert_tiles("XXXXXX/XAOOBX/XXXXXX", "", 3);
    assert_tiles("1,1,1,1/2,0,0,1/1,1,3,1", "", 3);
    assert_tiles("1E+00,1E+00,1E+00/  /2,0,0/１,１,３", "", 3);
    assert_tiles("1,1,1/2,,0/1,1,3", "", 3).says("line 2 has an empty value");
    assert_tiles("000000/0S  E0/000000", "", 3);
    assert_tiles("******/*S  E*/******", "", 3);
    assert_tiles("######/#S**E#/######", "", 3);
    assert_tiles("##  ##/#    #/###  #", "", 2).says("which gap");
    assert_tiles("######/#S#  /#    #/######", "", 6);
    assert_tiles("####//####", "", 3).says("line 2 is empty");
    assert_tiles("TTTTT/TS~ET/TTTTT", "--wall T", 2).says("each of `~` for floor");
    assert_tiles("TTTTT/TS~ET/TTTTT", "--wall T~", Value::Null);
    assert_tiles("1 1 0/0 1 1", "--wall 0 --entry 0,0 --exit 2,1", 3);
}

#[test]
fn what_stands_around_a_map_is_named() {
    assert_tiles("# my first maze/######/#S..E#/######/by hand", "", 3).says("line 1 is no row of the map");
    assert_tiles("5 3/######/#S..E#/######", "", 3).says("its header gives a size of 5 by 3");
    assert!(assert_tiles("3 6/######/#S..E#/######", "", 3).stderr.is_empty());
    assert_tiles("int maze[2][4] = {/{2, 0, 1, 1},/{1, 0, 0, 3}/};", "", 4);
}

#[test]
fn what_is_no_map_is_refused_with_its_cause() {
    solve("1,1,1/1,0/1,1,1", "").refuses("stdin:2:4: this row has 2 tiles, and the longest has 3");
    solve("1,1,1,1/2,0,25,3/1,1,1,1", "").refuses("stdin:2:5: `25` is not a tile");
    solve("#####/#S S#/#E  #/#####", "").refuses("both 1,1 and 3,1 are marked as the start");
    solve(ROOM, "--entry 0,0").refuses("the entry 0,0 is a wall");
    solve("0 0 0 0/0 1 1 0/0 0 0 0", "").refuses("it has no entry or exit");
    solve("type octile/height 3/width 2/map/../..", "").refuses("is the file cut short?");
    solve("node 1: 2 5/node 2: 1 3/node 3: 2", "").refuses("no maze format that is known");
    solve("1 2/2 3/3 14/14 15/15 9", "").exits(2);
    solve("%PDF-1.7/%%%%/1 0 obj", "").refuses("it is a PDF");
}

/// A map of `#`, `.`, `S` and `E`, with two corners of wall so that its size shows in any spelling.
fn random_map(rng: &mut Rng) -> Vec<Vec<char>> {
    let width = 3 + rng.below(9);
    let height = 3 + rng.below(9);
    let mut tiles: Vec<_> =
        (0..width * height - 2).map(|_| if rng.chance(0.35) { '#' } else { '.' }).collect();
    tiles[..3].copy_from_slice(&['S', 'E', '.']);
    rng.shuffle(&mut tiles);
    [&['#'], &tiles[..], &['#']].concat().chunks(width).map(Vec::from).collect()
}

fn plain_search(map: &[Vec<char>]) -> Option<usize> {
    let mut map = map.to_vec();
    let start = (0..map.len()).find_map(|y| Some((map[y].iter().position(|&tile| tile == 'S')?, y)))?;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some(((x, y), moves)) = queue.pop_front() {
        match map.get_mut(y).and_then(|row| row.get_mut(x)).map(|tile| std::mem::replace(tile, '#')) {
            Some('E') => return Some(moves),
            Some('S' | '.') => {
                let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
                queue.extend(around.map(|tile| (tile, moves + 1)));
            }
            _ => {}
        }
    }
    None
}

/// The tiles for wall, floor, start and goal, and what comes before, between and after those of a row.
const SPELLINGS: [([&str; 4], [&str; 3]); 12] = [
    (["#", ".", "S", "E"], ["", "", "\n"]),
    (["#", " ", "A", "B"], ["", "", "\r\n"]),
    (["█", " ", "S", "G"], ["    ", "", "\n"]),
    (["X", "O", "A", "B"], ["", "", "\n"]),
    (["@", "-", "S", "F"], ["", "", "\n"]),
    (["#", ".", "S", "E"], ["", " ", "\n"]),
    (["1", "0", "2", "3"], ["", "", "\n"]),
    (["1", "0", "2", "3"], ["", " ", "\n"]),
    (["1", "0", "S", "F"], ["", ",", ",\r\n"]),
    (["1", "0", "2", "3"], ["{", ", ", "},\n"]),
    (["1.0", "0.0", "2.0", "3.0"], ["", "\t", "\n"]),
    (["\"#\"", "\" \"", "\"S\"", "\"E\""], ["[", ",", "],"]),
];

#[test]
fn random_maps_in_each_spelling_agree_with_a_plain_search() {
    let mut rng = Rng::new(16);
    for round in 0..3000 {
        let map = random_map(&mut rng);
        let (glyphs, [before, between, after]) = SPELLINGS[round % SPELLINGS.len()];
        let spell = |tile: &char| glyphs["#.SE".find(*tile).unwrap()];
        let rows = map
            .iter()
            .map(|row| format!("{before}{}{after}", row.iter().map(spell).collect::<Vec<_>>().join(between)));
        let trims = rng.coin();
        let text: String = rows
            .map(|row| if trims && row.ends_with(" \n") { format!("{}\n", row.trim_end()) } else { row })
            .collect();
        let text = match (before, rng.below(3)) {
            ("[", _) => format!("[{}]", text.trim_end_matches(',')),
            ("", 0) => format!("{} {}\n{text}", map.len(), map[0].len()),
            _ => text,
        };
        let read =
            |text: &str| AnyMaze::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let maze = read(&text);
        assert_eq!(maze.tile_length(), plain_search(&map), "\n{text}");

        let (Some(path), true) = (maze.solution(), maze.is_tile_map()) else { continue };
        assert!(
            Solver::ALL
                .iter()
                .all(|solver| solver.solve(&maze).path().is_none_or(|own| own.len() >= path.len()))
        );
        let Some(Traced::Text { text: solved, marks }) =
            Reader::default().trace(text.as_bytes(), &maze, Some(path)).unwrap()
        else {
            panic!("{text}")
        };
        assert_eq!(marks.len(), path.len() - 1, "\n{solved}");
        let mut reader = Reader::default();
        reader.walls = Some(format!(
            "{}{}",
            glyphs[0].trim_matches('"').replace(".0", ""),
            glyphs[1].trim_matches('"').replace(".0", "").trim()
        ));
        // With the floor as wall too, only the marks are left to walk on.
        if glyphs[1].trim_matches('"') != " " {
            let walked = reader
                .parse(solved.as_bytes(), "solved")
                .and_then(ParsedMaze::into_maze)
                .unwrap_or_else(|error| panic!("{error}\n{solved}"));
            assert_eq!(walked.tile_length(), Some(path.len()), "\n{solved}");
        }
    }
}

#[test]
fn a_map_is_the_same_in_every_encoding() {
    for bytes in encodings(ROOM) {
        assert_eq!(AnyMaze::read(&bytes[..]).unwrap().tile_length(), Some(5));
    }
}

#[test]
fn the_way_is_drawn_into_the_users_own_text() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "Level one\r\n#####\r\n#S#\r\n# #\r\n#\r\n####E\r\n");
    sandbox.run("solve map.txt --wall # -o solved.txt").exits(0).says("written to solved.txt");
    assert_eq!(sandbox.read("solved.txt"), "Level one\r\n#####\r\n#S#\r\n#*#\r\n#****\r\n####E\r\n");
    sandbox.write("map.csv", "1, 0, 1\n1, 0, 1\n1, 0, 1\n1, 0, 1\n");
    assert_eq!(sandbox.stdout("solve map.csv -o -"), "1, *, 1\n".repeat(4));
    sandbox.run("solve map.csv -o map.csv").refuses("the maze being solved");
    sandbox.write("cells.txt", "# ###\n#   #\n### #\n");
    assert_eq!(sandbox.stdout("solve cells.txt -o -"), "#*###\n#***#\n###*#\n");
    sandbox.run("solve cells.txt -o solved.svg").exits(0);
    assert!(sandbox.read("solved.svg").contains("class=\"solution\""));
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn a_terminal_shows_the_users_own_text_and_plays_a_map_as_one() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "Level one\r\n#####\r\n#S#\r\n# #\r\n#\r\n####E\r\n");
    Terminal::start(&sandbox, "NO_COLOR=1 mazehost solve map.txt").shows("Level one\n#####\n#S#\n#*#\n#****");

    sandbox.write("room.txt", "S    #\n     #\n     #\n#### E\n");
    let mut game = Terminal::start(&sandbox, "NO_COLOR=1 mazehost play room.txt");
    game.shows("0 moves")
        .shows("@@        ██")
        .press(&[ARROWS[1]; 4].concat())
        .press(&[ARROWS[2]; 3].concat());
    game.press(ARROWS[1]).shows("a perfect run");
}

#[test]
fn a_map_stays_a_map_in_each_command() {
    let sandbox = Sandbox::new();
    sandbox.write("room.txt", "S    #\n     #\n     #\n#### E\n");
    sandbox.run("check room.txt").exits(0).prints("valid (tiles, 6x4)");
    assert_eq!(sandbox.run("stats room.txt --json").json()["solid"], 7);
    sandbox.run("convert room.txt -o room.json -o room.png -o room.map --cell-size 20").exits(0);
    sandbox.run("check room.json").exits(0);
    assert_eq!(sandbox.stdout("convert room.json --format blocks"), "S    █\n     █\n     █\n████ E\n");
    assert!(sandbox.read("room.map").ends_with("width 6\nmap\n.....@\n.....@\n.....@\n@@@@..\n"));

    let picture = Picture::open(sandbox.path("room.png"));
    let floor = picture.pixel(61, 41);
    let wall = picture.pixel(121, 21);
    assert_eq!((floor, wall), ([0xfb, 0xf8, 0xf1], [0x24, 0x30, 0x4a]));
    assert_eq!((picture.pixel(61, 10), picture.pixel(121, 10)), (floor, wall), "a map has no frame");
}

#[test]
fn our_own_movingai_map_reads_back_with_its_scenarios_endpoints() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 12x9 --seed 1 -o maze.map -o maze.json").exits(0);
    let cells = sandbox.run("solve maze.json --json").json()["length"].as_u64().unwrap();
    let found = sandbox.run("solve maze.map --entry 1,1 --exit 23,17 --json").exits(0).json();
    assert_eq!(found["tile_length"], 2 * cells);
    assert_tiles("type octile/height 2/width 3/map/SGT/W..", "--entry 0,0 --exit 2,1", 3);
}

#[test]
fn a_binary_maz_runs_from_the_bottom_left_to_the_centre() {
    let maze = Maze::builder().size(16, 16).mask(mazehost::Mask::None).seed(3).build().unwrap();
    let bytes: Vec<_> = (0..256).map(|at| maze.walls()[(15 - at % 16) * 16 + at / 16]).collect();
    assert_eq!(Reader::default().parse(&bytes, "a.maz").unwrap().format(), InputFormat::Maz);
    let read = Maze::read(&bytes[..]).unwrap();
    assert_eq!((read.walls(), read.entry(), read.exits().len()), (maze.walls(), (0, 15).into(), 4));
    Sandbox::new()
        .run_with_stdin("solve - --from maz", &bytes[1..])
        .refuses("has 256 bytes, and this has 255");
}

#[test]
fn stats_and_check_take_a_data_set() {
    let sandbox = Sandbox::new();
    // More than the head of a file, which is looked at by itself.
    sandbox.run("batch --count 2000 --size 20x20 --seed 1 -o set.jsonl").exits(0);
    let (set, stats) =
        (sandbox.read("set.jsonl"), sandbox.run("stats set.jsonl --json").exits(0).json_lines());
    let lengths = set.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["length"].clone());
    assert!(set.len() > 1 << 20 && lengths.eq(stats.iter().map(|stats| stats["solution_length"].clone())));
    sandbox.run("stats set.jsonl").exits(0).prints("2000 mazes, 0 unsolvable");
    sandbox.run("check set.jsonl --expect perfect").exits(0).prints("2000 of 2000 mazes valid");

    let lines: Vec<_> = set.lines().take(3).collect();
    sandbox.write(
        "bad.jsonl",
        [lines[0], &lines[1].replace("\"solution\":\"", "\"solution\":\"N"), &lines[2][..99]].join("\n"),
    );
    sandbox
        .run("check bad.jsonl")
        .exits(2)
        .prints("bad.jsonl:2: 1 fault")
        .prints("1 of 3 mazes valid")
        .says("bad.jsonl:3:");
    assert_eq!(sandbox.run("check bad.jsonl --json").json_lines()[1]["line"], 2);
    sandbox.run("solve set.jsonl").refuses("only `stats` and `check` take a whole data set");
}
