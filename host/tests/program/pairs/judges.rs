//! Each function asserts that what a run left is right.

use std::cmp::Ordering::{Equal, Greater, Less};

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use serde_json::Value;

use super::subject::Subject;
use crate::page::data_of;
use crate::support::Run;
use crate::support::picture::{self, ENTRY, EXIT, PATH, Picture};

pub fn same_json(subject: &Subject, run: &Run) {
    assert_eq!(run.json(), subject.maze);
}

pub fn shortest_path(subject: &Subject, run: &Run) {
    assert_eq!(run.json()["length"], subject.length());
}

/// Only rooms leave a choice of ways.
pub fn some_path(subject: &Subject, run: &Run) {
    let found = run.json();
    let own = subject.maze.get("path").unwrap_or(&subject.maze["solution"]);
    assert!(found["length"].as_u64().unwrap() >= subject.length());
    assert!(subject.has_rooms() || found["path"] == *own);
}

pub fn stats(subject: &Subject, run: &Run) {
    let stats = run.json();
    assert_eq!(stats["solution_length"], subject.length());
    assert_eq!(stats["loops"] != 0, subject.has_rooms());
    let open = subject.maze["cells"].as_array().map_or_else(|| open_cells(&subject.maze).len(), Vec::len);
    assert_eq!(
        subject.count("reachable").cmp(&(open as u64)),
        if subject.has_stray_floor() { Less } else { Equal }
    );
}

pub fn data_set(subject: &Subject, _: &Run) {
    subject.sandbox.run("check out/a.jsonl").exits(0).prints("2 of 2 mazes valid");
    let lengths = subject.sandbox.run("stats out/a.jsonl --json").exits(0).json_lines();
    for (line, stats) in subject.sandbox.read("out/a.jsonl").lines().zip(lengths) {
        let maze: Value = serde_json::from_str(line).unwrap();
        assert_eq!((&maze["length"], &maze["grid"]), (&stats["solution_length"], &subject.maze["grid"]));
        assert_eq!(maze["outside"].is_array(), subject.flags.contains("--outline"));
    }
}

pub fn npz(subject: &Subject, _: &Run) {
    let shape = format!("'shape': (2, 2, {}, {}", subject.maze["height"], subject.maze["width"]);
    assert!(String::from_utf8_lossy(&subject.sandbox.bytes("out/a.npz")).contains(&shape));
    subject.assert_unread("a.npz", "a NumPy file");
}

/// The command of a puzzle makes that puzzle.
pub fn book(subject: &Subject, run: &Run) {
    let puzzles = run.json_lines();
    assert_eq!(puzzles.len(), 2);
    let again =
        subject.sandbox.shell(&format!("{} --format json", puzzles[1]["command"].as_str().unwrap())).json();
    assert_eq!((&again["length"], &again["grid"]), (&puzzles[1]["length"], &subject.maze["grid"]));
    subject.assert_pages(2);
}

pub fn page(subject: &Subject, _: &Run) {
    let data = data_of(&subject.sandbox.read("out/a.html"));
    assert_eq!(data["algorithms"][0]["mazes"][0]["length"], subject.length());
    subject.assert_unread("a.html", "a web page");
}

pub fn comparison(subject: &Subject, run: &Run) {
    let row = run.json();
    assert!(row["count"] == 2 && row["solution_length"].as_f64().unwrap() >= 1.0);
    assert!(subject.sandbox.read("out/a.svg").contains(row["name"].as_str().unwrap()));
}

/// The walls of each cell that is not solid. Blank rows round an outline may be lost.
fn open_cells(maze: &Value) -> String {
    let rows = maze["walls"].as_array().into_iter().flatten();
    rows.flat_map(|row| row.as_str().unwrap().chars()).filter(|&walls| walls != 'F').collect()
}

pub fn reads_back(subject: &Subject, _: &Run) {
    let file = format!("out/{}", subject.sandbox.list("out")[0]);
    let end = |name: &str| format!("--{name} {},{}", subject.maze[name][0], subject.maze[name][1]);
    let ends = if file == "out/a.num" { format!("{} {}", end("entry"), end("exit")) } else { String::new() };
    let back = subject.sandbox.run(&format!("convert {file} {ends} --format json")).exits(0).json();
    let length = if file == "out/a.json" { subject.length() } else { subject.direct_length() };
    assert_eq!((&back["length"], &back["passages"]), (&length.into(), &subject.maze["passages"]));
    // A door is read as a gap in the wall of its cell.
    let found = open_cells(&back);
    let own = open_cells(&subject.maze);
    assert_eq!(found.len(), own.len());
    assert!(found.chars().zip(own.chars()).filter(|(a, b)| a != b).count() <= subject.doors());

    let check = subject.sandbox.run(&format!("check {file}"));
    if subject.has_rooms() && back["rooms"] != true && back["tiles"] != true {
        check.exits(1).prints("open-area").says("can't say that rooms are meant");
    } else if subject.has_stray_floor() && file != "out/a.json" {
        check.exits(1).prints("unreachable");
    } else {
        check.exits(0);
    }
}

pub fn svg(subject: &Subject, _: &Run) {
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

pub fn png(subject: &Subject, run: &Run) {
    assert_solved(&Picture::open(subject.sandbox.path("out/a.png")).0);
    let solve = || subject.sandbox.run("solve out/a.png");
    match subject.maze["grid"].as_str() {
        None if subject.is_tile_map() => {}
        None => reads_back(subject, run),
        Some("weave") => _ = solve().refuses("a weave, whose bridges are not read").says("JSON"),
        Some("floors") => _ = solve().refuses("floors, whose stairs are not read").says("JSON"),
        Some(_) if subject.item_count() > 0 => _ = solve().refuses("a picture with items in it").says("JSON"),
        Some(_) => _ = solve().exits(0),
    }
}

pub fn gif(subject: &Subject, _: &Run) {
    let frames =
        GifDecoder::new(std::io::Cursor::new(subject.sandbox.bytes("out/a.gif"))).unwrap().into_frames();
    assert_solved(&image::DynamicImage::from(frames.last().unwrap().unwrap().into_buffer()).into_rgb8());
}

pub fn tmx(subject: &Subject, _: &Run) {
    let map = tiled::Loader::new().load_tmx_map(subject.sandbox.path("out/a.tmx")).unwrap();
    let path = map.layers().find(|layer| layer.name == "solution").unwrap().as_tile_layer().unwrap();
    let places =
        (0..map.height).flat_map(|y| (0..map.width).map(move |x| (x.cast_signed(), y.cast_signed())));
    let between = places.filter(|&(x, y)| path.get_tile(x, y).is_some()).count();
    let moves = (between + 1 - subject.doors()) as u64;
    // A walk that fetches keys passes some tiles twice.
    assert_eq!(
        moves.cmp(&(subject.length() * subject.tiles_a_move())),
        if subject.has_locks() { Less } else { Equal }
    );
    assert!(moves >= subject.direct_length() * subject.tiles_a_move());
    subject.assert_unread("a.tmx", "a Tiled map");
}

pub fn moving_ai(subject: &Subject, _: &Run) {
    let scenario = subject.sandbox.read("out/a.map.scen");
    let [x, y, to_x, to_y] = [6, 7, 8, 9].map(|at| scenario.split_whitespace().nth(at).unwrap());
    let solved = subject.sandbox.run(&format!("solve out/a.map --json --entry {x},{y} --exit {to_x},{to_y}"));
    assert_eq!(solved.json()["length"], subject.direct_length() * subject.tiles_a_move());
}

pub fn npy(subject: &Subject, _: &Run) {
    let bytes = subject.sandbox.bytes("out/a.npy");
    let array = &bytes[10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]]))..];
    let passages: u64 = array.iter().copied().map(u64::from).sum();
    let in_reach = subject.count("reachable") - 1 + subject.count("loops");
    assert_eq!(passages.cmp(&in_reach), if subject.has_stray_floor() { Greater } else { Equal });
    subject.assert_unread("a.npy", "a NumPy file");
}

pub fn cut(subject: &Subject, _: &Run) {
    let outlines = subject.sandbox.read("out/a.dxf").lines().filter(|&line| line == "POLYLINE").count();
    assert!(outlines > 0);
    assert_eq!(outlines, subject.sandbox.read("out/a.svg").matches('Z').count());
    subject.assert_unread("a.dxf", "a DXF");
}

pub fn tmj(subject: &Subject, _: &Run) {
    let map: Value = serde_json::from_str(&subject.sandbox.read("out/a.tmj")).unwrap();
    let layer = map["layers"].as_array().unwrap().iter().find(|layer| layer["name"] == "items");
    assert_eq!(layer.map_or(0, |layer| layer["objects"].as_array().unwrap().len()), subject.item_count());
}

pub fn glb(subject: &Subject, _: &Run) {
    let bytes = subject.sandbox.bytes("out/a.glb");
    let length = u32::from_le_bytes(*bytes[12..].first_chunk().unwrap()) as usize;
    let level: Value = serde_json::from_slice(&bytes[20..][..length]).unwrap();
    let marked = level["nodes"].as_array().unwrap().iter().filter(|node| node["extras"]["kind"].is_string());
    assert_eq!(marked.count(), 2 + subject.item_count());
}

pub fn handout(subject: &Subject, _: &Run) {
    let maze: Value = serde_json::from_str(&subject.sandbox.read("out/a.json")).unwrap();
    assert!(maze["seed"].is_null() && maze["length"].is_null());
    assert_eq!(subject.sandbox.run("solve out/a.json --json").json()["length"], subject.length());
}

pub fn contest(subject: &Subject, run: &Run) {
    let result = run.json();
    assert!(result["outcome"] == "solved" && result["length"] == subject.length());
}

/// The maze is the same beneath what was added.
pub fn with_treasure(subject: &Subject, run: &Run) {
    let maze = run.json();
    assert_eq!((&maze["walls"], &maze["passages"]), (&subject.maze["walls"], &subject.maze["passages"]));
    let items = maze["items"].as_array().unwrap();
    assert!(items[items.len() - 2..].iter().all(|item| item["kind"] == "treasure"));
    valid(subject, run);
}

pub fn with_lock(subject: &Subject, run: &Run) {
    let maze = run.json();
    assert!(maze["items"].as_array().unwrap().iter().any(|item| item["kind"] == "lock"));
    assert!(maze["length"].as_u64().unwrap() > subject.length());
    valid(subject, run);
}

pub fn valid(subject: &Subject, run: &Run) {
    subject.sandbox.run_with_stdin("check -", &run.stdout).exits(0);
}
