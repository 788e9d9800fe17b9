//! Each kind of maze with each command and each format. A pair works, or is clearly refused.

use std::panic::{AssertUnwindSafe, catch_unwind};

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use serde_json::Value;

use crate::making::{assert_closed, facets};
use crate::page::data_of;
use crate::support::picture::{self, ENTRY, EXIT, PATH, Picture};
use crate::support::{Run, Sandbox};

const LEVEL: &str = "##########\n#S   #   #\n#    #   E\n#        #\n##########\n";
const LOOKS: &str = "--solution --cell-size 12";

/// The columns of the table: what makes the maze, and its size as `--sizes` takes it.
const SUBJECTS: [(&str, &str); 15] = [
    ("--grid square", "6x5"),
    ("--grid hexagon", "5x4"),
    ("--grid triangle", "7x4"),
    ("--grid octagon", "5x4"),
    ("--grid circle", "3"),
    ("--grid weave", "6x5"),
    ("--grid floors", "3x3"),
    ("--outline heart", "13x12"),
    ("--outline diamond --grid hexagon", "12x14"),
    ("--outline circle --grid circle", "6"),
    ("--outline heart --grid weave", "11x10"),
    ("--algo dungeon", "12x10"),
    ("level.txt", ""),
    ("--doors", "6x5"),
    ("--doors --grid triangle", "7x4"),
];

/// The cause and the remedy of each refusal in the table. A `+` there works.
const REFUSALS: [(char, &str, &str); 5] = [
    ('s', "holds only the square grid", "json"),
    ('f', "needs a flat grid", "choose the grid square"),
    ('d', "dungeon declines the", "choose from: "),
    ('c', "level.txt", "pass it to `mazehost view`, `solve` or `convert`"),
    ('r', "a circle has rings", "`--rings N`"),
];

/// Asserts that what a run left is right.
type Judge = fn(&Subject, &Run);

/// In a command, `MAZE` is the subject's settings, `UNSIZED` the same without the size, and `FILE` its file.
/// `WRITE` is both the main job and `convert`.
#[rustfmt::skip]
const TABLE: &[(&str, &str, Judge)] = &[
    // The seven grids, the outlines, dungeon, the tile map, and doors.
    ("+++++++ ++++ + c ++", "MAZE --format json", same_json),
    ("+++++++ ++++ + + ++", "solve FILE --json --solver bfs", shortest_path),
    ("+++++++ ++++ + + ++", "solve FILE --json --solver astar", shortest_path),
    ("+++++++ ++++ + + ++", "solve FILE --json --solver dead-end-fill", shortest_path),
    ("+++++++ ++++ + + ++", "solve FILE --json --solver tremaux", some_path),
    ("+++++++ ++++ + + ++", "solve FILE --json --solver left-wall", some_path),
    ("+++++++ ++++ + + ++", "solve FILE --json --solver right-wall", some_path),
    ("+++++++ ++++ + + ++", "solve FILE --json --solver backtrack --trace", some_path),
    ("+++++++ ++++ + + ++", "solve FILE -o out/a.svg", svg),
    ("+++++++ ++++ + + ++", "check FILE --json", |_, run| assert_eq!(run.json()["valid"], true)),
    ("+++++++ ++++ + + ++", "stats FILE --json", stats),
    ("+++++++ ++++ + c ++", "batch MAZE --count 2 -o out/a.jsonl", data_set),
    ("+++++++ ++++ + c ++", "batch UNSIZED --count 2 --sizes SIZE,15 -o out/a.jsonl", data_set),
    ("+dddddd +ddd + c +d", "batch ANY --count 2 --algos prim,dungeon -o out/a.jsonl", data_set),
    ("+ssssss +sss + c +s", "batch MAZE --count 2 -o out/a.npz", npz),
    ("+++++ff +++f + c ++", "batch MAZE --count 2 -o out/{index}.stl", |subject, _| subject.assert_solid("1.stl")),
    ("+++++++ ++++ + c ++", "book MAZE --count 2 --json -o out/a.pdf", book),
    ("+++++++ ++++ + c ++", "book UNSIZED --count 2 --difficulty easy --json -o out/a.pdf", book),
    ("+++++++ ++++ + c ++", "web MAZE --count 1 -o out/a.html", page),
    ("++++r++ ++r+ + c ++", "web UNSIZED --count 1 --sizes SQUARE -o out/a.html", page),
    ("+++++++ ++++ + c ++", "compare ANY --algos ALGO --count 2 --json -o out/a.svg", comparison),
    ("+ssssss +sss + + +s", "WRITE --format hex -o out/a.txt", reads_back),
    ("+ssssss +sss + + +s", "WRITE --format ascii -o out/a.txt", reads_back),
    ("+ssssss +sss + + +s", "WRITE --format unicode -o out/a.txt", reads_back),
    ("+ssssss +sss + + +s", "WRITE --format blocks -o out/a.txt", reads_back),
    ("+ssssss +sss + + +s", "WRITE --format micromouse -o out/a.txt", reads_back),
    ("+ssssss +sss + + +s", "WRITE -o out/a.csv", reads_back),
    ("+ssssss +sss + + +s", "WRITE -o out/a.num", reads_back),
    ("+++++++ ++++ + + ++", "WRITE -o out/a.json", reads_back),
    ("+++++++ ++++ + + ++", "WRITE LOOKS -o out/a.svg", svg),
    ("+++++++ ++++ + + ++", "WRITE LOOKS -o out/a.png", png),
    ("+++++++ ++++ + + ++", "WRITE LOOKS -o out/a.gif", gif),
    ("+++++++ ++++ + + ++", "WRITE -o out/a.pdf", |subject, _| subject.assert_pages(1)),
    ("+++++++ ++++ + + ++", "WRITE --paper a4 -o out/a.pdf", |subject, _| subject.assert_pages(1)),
    ("+++++++ ++++ + + ++", "WRITE -o out/a.html", page),
    ("+ssssss +sss + + +s", "WRITE -o out/a.tmx", tmx),
    ("+ssssss +sss + + +s", "WRITE -o out/a.map", moving_ai),
    ("+ssssss +sss + + +s", "WRITE -o out/a.npy", npy),
    ("+++++ff +++f + + ++", "WRITE -o out/a.stl", |subject, _| subject.assert_solid("a.stl")),
    ("+++++ff +++f + + ++", "WRITE --cut -o out/a.dxf -o out/a.svg", cut),
];

/// A subject in a folder of its own, with its maze as JSON to judge the results by.
struct Subject {
    sandbox: Sandbox,
    flags: &'static str,
    size: &'static str,
    maze: Value,
    stats: Value,
}

impl Subject {
    fn new((flags, size): (&'static str, &'static str)) -> Self {
        let mut subject =
            Self { sandbox: Sandbox::new(), flags, size, maze: Value::Null, stats: Value::Null };
        subject.sandbox.write("level.txt", LEVEL);
        let make = if subject.is_tile_map() { "convert FILE -o maze.json" } else { "MAZE -o maze.json" };
        subject.sandbox.run(&subject.fill(make)).exits(0);
        subject.maze = serde_json::from_str(&subject.sandbox.read("maze.json")).unwrap();
        subject.stats = subject.sandbox.run("stats maze.json --json").json();
        subject
    }

    fn is_tile_map(&self) -> bool {
        self.flags == "level.txt"
    }

    fn has_rooms(&self) -> bool {
        self.is_tile_map() || self.flags.contains("dungeon")
    }

    fn doors(&self) -> usize {
        if self.flags.contains("--doors") || self.flags.contains("--outline") { 2 } else { 0 }
    }

    fn fill(&self, command: &str) -> String {
        let (size, square) = match self.size {
            "" => (String::new(), "9x9"),
            size if size.contains('x') => (format!("--size {size}"), size),
            rings => (format!("--rings {rings}"), "9x9"),
        };
        let settings = format!("{} --mask none --seed 3", self.flags);
        let file = if self.is_tile_map() { "level.txt" } else { "maze.json" };
        let doors = if self.flags.contains("--doors") { "--doors" } else { "" };
        let blanks = [
            ("MAZE", format!("{settings} {size}")),
            ("UNSIZED", settings.clone()),
            ("ANY", format!("{} {size}", settings.replace("--algo dungeon", ""))),
            ("ALGO", if self.has_rooms() { "dungeon" } else { "dfs" }.into()),
            ("CONVERT", format!("convert {file} {doors}")),
            ("FILE", file.into()),
            ("SIZE", if self.is_tile_map() { "9" } else { self.size }.into()),
            ("SQUARE", square.into()),
            ("LOOKS", LOOKS.into()),
        ];
        blanks.iter().fold(command.into(), |command, (blank, words)| command.replace(blank, words))
    }

    fn try_out(&self, mark: char, command: &str, judge: Judge) {
        let before = self.sandbox.list("");
        let run = self.sandbox.run(command);
        if let Some((_, cause, remedy)) = REFUSALS.iter().find(|refusal| refusal.0 == mark) {
            run.refuses(cause).says(remedy);
            assert_eq!(self.sandbox.list(""), before);
        } else {
            judge(self, &run.exits(0));
        }
    }

    /// The commands that don't do as this column of the table says.
    fn failures(&self, column: usize) -> Vec<String> {
        let writers = if self.is_tile_map() { &["CONVERT"][..] } else { &["MAZE", "CONVERT"] };
        let mut failures = Vec::new();
        for &(marks, command, judge) in TABLE {
            let mark = marks.replace(' ', "").chars().nth(column).unwrap();
            let mut commands: Vec<_> =
                writers.iter().map(|writer| self.fill(&command.replace("WRITE", writer))).collect();
            commands.dedup();
            for command in commands {
                if catch_unwind(AssertUnwindSafe(|| self.try_out(mark, &command, judge))).is_err() {
                    failures.push(format!("{}: {command}", self.flags));
                }
                let _ = std::fs::remove_dir_all(self.sandbox.path("out"));
            }
        }
        failures
    }

    fn count(&self, name: &str) -> u64 {
        self.stats[name].as_u64().unwrap()
    }

    fn length(&self) -> u64 {
        self.maze["length"].as_u64().unwrap()
    }

    /// Moves from tile to tile, for each from cell to cell.
    fn tiles_a_move(&self) -> u64 {
        if self.is_tile_map() { 1 } else { 2 }
    }

    fn assert_unread(&self, name: &str, kind: &str) {
        self.sandbox.run(&format!("solve out/{name}")).refuses(&format!("it is {kind}, which is not read; "));
    }

    fn assert_solid(&self, name: &str) {
        assert_closed(&facets(&self.sandbox.bytes(&format!("out/{name}"))), self.flags);
        self.assert_unread(name, "an STL");
    }

    fn assert_pages(&self, least: usize) {
        let pdf = String::from_utf8_lossy(&self.sandbox.bytes("out/a.pdf")).into_owned();
        assert!(pdf.starts_with("%PDF-") && pdf.trim_end().ends_with("%%EOF"));
        assert!(pdf.matches("/MediaBox").count() >= least);
    }
}

#[test]
fn each_pair_works_or_is_refused() {
    let every_other = |first: usize| {
        let columns = SUBJECTS.into_iter().enumerate().skip(first).step_by(2);
        columns.flat_map(|(column, subject)| Subject::new(subject).failures(column)).collect::<Vec<_>>()
    };
    let failures = std::thread::scope(|scope| {
        let odd = scope.spawn(|| every_other(1));
        [every_other(0), odd.join().unwrap()].concat()
    });
    assert!(failures.is_empty(), "these failed:\n{}", failures.join("\n"));
}

fn same_json(subject: &Subject, run: &Run) {
    assert_eq!(run.json(), subject.maze);
}

fn shortest_path(subject: &Subject, run: &Run) {
    assert_eq!(run.json()["length"], subject.length());
}

/// Only rooms leave a choice of ways.
fn some_path(subject: &Subject, run: &Run) {
    let found = run.json();
    let own = subject.maze.get("path").unwrap_or(&subject.maze["solution"]);
    assert!(found["length"].as_u64().unwrap() >= subject.length());
    assert!(subject.has_rooms() || found["path"] == *own);
}

fn stats(subject: &Subject, run: &Run) {
    let stats = run.json();
    assert_eq!(stats["solution_length"], subject.length());
    assert_eq!(stats["loops"] != 0, subject.has_rooms());
    let open = subject.maze["cells"].as_array().map_or_else(|| open_cells(&subject.maze).len(), Vec::len);
    assert_eq!(stats["reachable"], open);
}

fn data_set(subject: &Subject, _: &Run) {
    subject.sandbox.run("check out/a.jsonl").exits(0).prints("2 of 2 mazes valid");
    let lengths = subject.sandbox.run("stats out/a.jsonl --json").exits(0).json_lines();
    for (line, stats) in subject.sandbox.read("out/a.jsonl").lines().zip(lengths) {
        let maze: Value = serde_json::from_str(line).unwrap();
        assert_eq!((&maze["length"], &maze["grid"]), (&stats["solution_length"], &subject.maze["grid"]));
        assert_eq!(maze["outside"].is_array(), subject.flags.contains("--outline"));
    }
}

fn npz(subject: &Subject, _: &Run) {
    let shape = format!("'shape': (2, 2, {}, {}", subject.maze["height"], subject.maze["width"]);
    assert!(String::from_utf8_lossy(&subject.sandbox.bytes("out/a.npz")).contains(&shape));
    subject.assert_unread("a.npz", "a NumPy file");
}

/// The command of a puzzle makes that puzzle.
fn book(subject: &Subject, run: &Run) {
    let puzzles = run.json_lines();
    assert_eq!(puzzles.len(), 2);
    let again =
        subject.sandbox.shell(&format!("{} --format json", puzzles[1]["command"].as_str().unwrap())).json();
    assert_eq!((&again["length"], &again["grid"]), (&puzzles[1]["length"], &subject.maze["grid"]));
    subject.assert_pages(2);
}

fn page(subject: &Subject, _: &Run) {
    let data = data_of(&subject.sandbox.read("out/a.html"));
    assert_eq!(data["algorithms"][0]["mazes"][0]["length"], subject.length());
    subject.assert_unread("a.html", "a web page");
}

fn comparison(subject: &Subject, run: &Run) {
    let row = run.json();
    assert!(row["count"] == 2 && row["solution_length"].as_f64().unwrap() >= 1.0);
    assert!(subject.sandbox.read("out/a.svg").contains(row["name"].as_str().unwrap()));
}

/// The walls of each cell that is not solid. Blank rows round an outline may be lost.
fn open_cells(maze: &Value) -> String {
    let rows = maze["walls"].as_array().into_iter().flatten();
    rows.flat_map(|row| row.as_str().unwrap().chars()).filter(|&walls| walls != 'F').collect()
}

fn reads_back(subject: &Subject, _: &Run) {
    let file = format!("out/{}", subject.sandbox.list("out")[0]);
    let end = |name: &str| format!("--{name} {},{}", subject.maze[name][0], subject.maze[name][1]);
    let ends = if file == "out/a.num" { format!("{} {}", end("entry"), end("exit")) } else { String::new() };
    let back = subject.sandbox.run(&format!("convert {file} {ends} --format json")).exits(0).json();
    assert_eq!((&back["length"], &back["passages"]), (&subject.maze["length"], &subject.maze["passages"]));
    // A door is read as a gap in the wall of its cell.
    let found = open_cells(&back);
    let own = open_cells(&subject.maze);
    assert_eq!(found.len(), own.len());
    assert!(found.chars().zip(own.chars()).filter(|(a, b)| a != b).count() <= subject.doors());

    let check = subject.sandbox.run(&format!("check {file}"));
    if subject.has_rooms() && back["rooms"] != true && back["tiles"] != true {
        check.exits(1).prints("open-area").says("can't say that rooms are meant");
    } else {
        check.exits(0);
    }
}

fn svg(subject: &Subject, _: &Run) {
    let svg = subject.sandbox.read("out/a.svg");
    resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    for [red, green, blue] in [ENTRY, EXIT, PATH] {
        assert!(svg.contains(&format!("#{red:02x}{green:02x}{blue:02x}")));
    }
}

fn assert_solved(picture: &image::RgbImage) {
    for colour in [ENTRY, EXIT, PATH] {
        assert!(picture.pixels().any(|pixel| picture::is_close(pixel.0, colour)), "{colour:?}");
    }
}

fn png(subject: &Subject, run: &Run) {
    assert_solved(&Picture::open(subject.sandbox.path("out/a.png")).0);
    let solve = || subject.sandbox.run("solve out/a.png");
    match subject.maze["grid"].as_str() {
        None if subject.is_tile_map() => {}
        None => reads_back(subject, run),
        Some("weave") => _ = solve().refuses("a weave, whose bridges are not read").says("JSON"),
        Some("floors") => _ = solve().refuses("floors, whose stairs are not read").says("JSON"),
        Some(_) => _ = solve().exits(0),
    }
}

fn gif(subject: &Subject, _: &Run) {
    let frames =
        GifDecoder::new(std::io::Cursor::new(subject.sandbox.bytes("out/a.gif"))).unwrap().into_frames();
    assert_solved(&image::DynamicImage::from(frames.last().unwrap().unwrap().into_buffer()).into_rgb8());
}

fn tmx(subject: &Subject, _: &Run) {
    let map = tiled::Loader::new().load_tmx_map(subject.sandbox.path("out/a.tmx")).unwrap();
    let path = map.layers().find(|layer| layer.name == "solution").unwrap().as_tile_layer().unwrap();
    let places =
        (0..map.height).flat_map(|y| (0..map.width).map(move |x| (x.cast_signed(), y.cast_signed())));
    let between = places.filter(|&(x, y)| path.get_tile(x, y).is_some()).count();
    assert_eq!((between + 1 - subject.doors()) as u64, subject.length() * subject.tiles_a_move());
    subject.assert_unread("a.tmx", "a Tiled map");
}

fn moving_ai(subject: &Subject, _: &Run) {
    let scenario = subject.sandbox.read("out/a.map.scen");
    let [x, y, to_x, to_y] = [6, 7, 8, 9].map(|at| scenario.split_whitespace().nth(at).unwrap());
    let solved = subject.sandbox.run(&format!("solve out/a.map --json --entry {x},{y} --exit {to_x},{to_y}"));
    assert_eq!(solved.json()["length"], subject.length() * subject.tiles_a_move());
}

fn npy(subject: &Subject, _: &Run) {
    let bytes = subject.sandbox.bytes("out/a.npy");
    let array = &bytes[10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]]))..];
    let passages: u64 = array.iter().copied().map(u64::from).sum();
    assert_eq!(passages, subject.count("reachable") - 1 + subject.count("loops"));
    subject.assert_unread("a.npy", "a NumPy file");
}

fn cut(subject: &Subject, _: &Run) {
    let outlines = subject.sandbox.read("out/a.dxf").lines().filter(|&line| line == "POLYLINE").count();
    assert!(outlines > 0);
    assert_eq!(outlines, subject.sandbox.read("out/a.svg").matches('Z').count());
    subject.assert_unread("a.dxf", "a DXF");
}
