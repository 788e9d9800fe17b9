//! 3D levels, as a player who walks through them finds them.

use mazehost::{AnyMaze, Feature, Point};
use serde_json::{Value, json};

use crate::support::{Run, Sandbox, repository};

/// Each way to make a level, with the metres across its cells.
const LEVELS: [(&str, f64); 12] = [
    ("--seed 1 --size 10x8 --doors --add keys --add treasure", 2.4),
    ("--seed 1 --size 14x14 --outline heart", 2.4),
    ("--seed 1 --mask none --grid hexagon --size 5x4", 2.4 / 0.577),
    ("--seed 1 --mask none --grid triangle --size 7x4", 2.4 / 0.866),
    ("--seed 1 --mask none --grid octagon --size 4x4", 3.2),
    ("--seed 1 --mask none --grid circle --rings 2", 2.4),
    ("--seed 1 --mask none --grid weave --size 7x7 --crossings 0.5", 7.2),
    ("--seed 1 --mask none --grid weave --size 6x6 --loops 0.8", 7.2),
    ("--seed 1 --mask none --grid floors --size 4x3 --floors 3 --loops 0.5", 6.4),
    ("--seed 1 --mask none --algo dungeon --size 14x10", 2.4),
    ("convert map.txt --from tiles", 2.4),
    ("convert tower.json", 6.4),
];
/// Two flights of stairs, one straight above the other.
const TOWER: &str = r#"{"format": "mazehost", "version": 2, "grid": "floors", "width": 2, "height": 1, "floors": 3,
    "entry": [0, 0], "exit": [4, 0], "cells": [[0, 0], [2, 0], [4, 0]], "passages": [[0, 1], [1, 2]]}"#;

const PLAYER_HEIGHT: f64 = 2.0;
const PLAYER_RADIUS: f64 = 0.5;
const HIGHEST_STEP: f64 = 0.21;
const STRIDE: f64 = 0.2;

type Place = [f64; 3];

struct Level {
    json: Value,
    /// Those of all that is built, without the tokens of endpoints and items.
    triangles: Vec<[Place; 3]>,
}

impl Level {
    fn read(glb: &[u8]) -> Self {
        let word = |at: usize| <[u8; 4]>::try_from(&glb[at..at + 4]).unwrap();
        let json_len = u32::from_le_bytes(word(12)) as usize;
        let json: Value = serde_json::from_slice(&glb[20..][..json_len]).unwrap();
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let mut triangles = Vec::new();
        let nodes = json["nodes"].as_array().unwrap().iter();
        for node in nodes.filter(|node| node["mesh"].is_number() && node["translation"].is_null()) {
            let primitive = &json["meshes"][number(&node["mesh"])]["primitives"][0];
            let [positions, indices] = [&primitive["attributes"]["POSITION"], &primitive["indices"]]
                .map(|at| &json["accessors"][number(at)]);
            let view = |accessor: &Value| &json["bufferViews"][number(&accessor["bufferView"])];
            let start = |accessor| 28 + json_len + number(&view(accessor)["byteOffset"]);
            let place = |at: usize| {
                let index = u32::from_le_bytes(word(start(indices) + 4 * at)) as usize;
                let vertex = start(positions) + index * number(&view(positions)["byteStride"]);
                [0, 4, 8].map(|offset| f64::from(f32::from_le_bytes(word(vertex + offset))))
            };
            triangles
                .extend((0..number(&indices["count"])).step_by(3).map(|at| [at, at + 1, at + 2].map(place)));
        }
        Self { json, triangles }
    }

    fn node(&self, name: &str) -> &Value {
        self.json["nodes"].as_array().unwrap().iter().find(|node| node["name"] == name).expect(name)
    }

    /// The height of each face on an upright line, and whether it faces up.
    fn faces(&self, x: f64, z: f64) -> Vec<(f64, bool)> {
        // The line is moved a little, so that it meets no edge.
        let weight = |a: Place, b: Place| {
            (a[2] - z - 7e-4) * (b[0] - x - 3e-4) - (a[0] - x - 3e-4) * (b[2] - z - 7e-4)
        };
        let crossing = |&[a, b, c]: &[Place; 3]| {
            let weights = [weight(b, c), weight(c, a), weight(a, b)];
            let sum: f64 = weights.iter().sum();
            let height = (weights[0] * a[1] + weights[1] * b[1] + weights[2] * c[1]) / sum;
            weights.iter().all(|weight| weight * sum > 0.0).then_some((height, sum > 0.0))
        };
        self.triangles.iter().filter_map(crossing).collect()
    }

    /// The height of the ground within a step of a place, if a player has room to stand on it.
    fn footing(&self, [x, y, z]: Place) -> Option<f64> {
        let faces = self.faces(x, z);
        let grounds = faces.iter().filter(|&&(height, is_up)| is_up && (height - y).abs() < HIGHEST_STEP);
        let ground = grounds.map(|&(height, _)| height).reduce(f64::max)?;
        let above: Vec<_> = faces.iter().filter(|(height, _)| *height > ground + 1e-3).collect();
        // A solid above has a top and an underside. One that the place is inside of shows only its top.
        let is_outside = 2 * above.iter().filter(|(_, is_up)| *is_up).count() == above.len();
        let has_headroom = above.iter().all(|(height, _)| *height > ground + PLAYER_HEIGHT);
        (is_outside && has_headroom).then_some(ground)
    }

    /// Whether a player gets from one place to the other in a straight line, `aside` metres to one side of it.
    fn can_walk(&self, from: Place, to: Place, aside: f64) -> bool {
        let length = (to[0] - from[0]).hypot(to[2] - from[2]);
        let [east, south] = [0, 2].map(|axis| (to[axis] - from[axis]) / length);
        let strides = (length / STRIDE).ceil();
        let height = (0..=strides as u32).try_fold(from[1], |height, stride| {
            let along = length * f64::from(stride) / strides;
            self.footing([
                from[0] + east * along + south * aside,
                height,
                from[2] + south * along - east * aside,
            ])
        });
        height.is_some_and(|height| (height - to[1]).abs() < 0.01)
    }

    fn has_way(&self, route: &[Place]) -> bool {
        let is_wide = |leg: &[Place]| {
            [-PLAYER_RADIUS, PLAYER_RADIUS].iter().all(|&aside| self.can_walk(leg[0], leg[1], aside))
        };
        route.windows(2).all(is_wide)
    }
}

/// Writes each level as `m.glb`, and calls `check` with its name, its maze and the size of its cells.
fn each_level(sandbox: &Sandbox, check: impl Fn(&str, &AnyMaze, f64)) {
    sandbox.write("map.txt", "S.#..\n#.#.#\n#...E\n").write("tower.json", TOWER);
    for (command, cell) in LEVELS {
        sandbox.run(&format!("{command} -o m.glb -o m.json")).exits(0);
        check(command, &AnyMaze::read(&sandbox.bytes("m.json")[..]).unwrap(), cell);
    }
}

/// The middle of a cell, on its bridge if it has one.
fn middle(maze: &AnyMaze, cell: Point, metres: f64) -> Place {
    let tiling = maze.tiling();
    let (x, z) = tiling.centre(Point { x: cell.x % tiling.floor_size().width, ..cell });
    let is_bridge = maze.feature(cell).is_some_and(|feature| feature != Feature::Stairs);
    [x * metres, if is_bridge { 1.4 } else { 3.0 * tiling.floor_of(cell) as f64 }, z * metres]
}

fn moved([x, y, z]: Place, east: f64, south: f64) -> Place {
    [x + east, y, z + south]
}

/// A clear place in a cell. Where there are floors it is in a corner, as the middle may have stairs.
fn clear_place(maze: &AnyMaze, cell: Point, metres: f64) -> Place {
    let middle = middle(maze, cell, metres);
    if maze.tiling().floor_count() > 1 { moved(middle, 2.45, 2.0) } else { middle }
}

/// The corners of the way through a passage.
fn route(maze: &AnyMaze, cell: Point, next: Point, metres: f64) -> Vec<Place> {
    let tiling = maze.tiling();
    let [start, end] = [cell, next].map(|cell| clear_place(maze, cell, metres));
    if tiling.floor_of(cell) < tiling.floor_of(next) {
        let foot = moved(middle(maze, cell, metres), -2.45, 0.0);
        let head = moved(middle(maze, next, metres), 2.45, 0.0);
        return vec![start, moved(foot, 0.0, 2.0), foot, head, end];
    }
    // The opening between two rings may lie off the straight line.
    let arc = tiling.edges(cell).find(|edge| edge.neighbour == Some(next)).and_then(|edge| edge.curve);
    let opening =
        arc.map(|arc| arc.at(arc.start.midpoint(arc.end))).map(|(x, z)| [x * metres, 0.0, z * metres]);
    [Some(start), opening, Some(end)].into_iter().flatten().collect()
}

#[test]
fn a_player_gets_through_every_passage_and_no_wall() {
    let sandbox = Sandbox::new();
    each_level(&sandbox, |name, maze, metres| {
        let level = Level::read(&sandbox.bytes("m.glb"));
        for (cell, next) in maze.passages() {
            assert!(level.has_way(&route(maze, cell, next, metres)), "{name}: from {cell} to {next}");
        }
        let tiling = maze.tiling();
        for cell in tiling.cells().filter(|&cell| !maze.is_solid(cell)) {
            let touching = tiling.around(cell).filter_map(|(_, next)| next);
            for next in touching.filter(|&next| maze.ways_from(cell).all(|(_, reached)| reached != next)) {
                let [from, to] = [cell, next].map(|cell| clear_place(maze, cell, metres));
                assert!(!level.can_walk(from, to, 0.0), "{name}: from {cell} to {next}");
            }
        }
        for end in ["entry", "exit"] {
            let place: Place = serde_json::from_value(level.node(end)["translation"].clone()).unwrap();
            assert!(level.footing(place).is_some(), "{name}: {end}");
        }
    });
}

#[test]
fn each_endpoint_and_item_has_a_node_with_a_name_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 4x3 --mask none --exit 3,0 --exit 3,2 -o m.json").exits(0);
    let mut maze: Value = serde_json::from_str(&sandbox.read("m.json")).unwrap();
    maze["items"] = json!([
        { "kind": "key", "at": [1, 0], "text": "A" },
        { "kind": "key", "at": [2, 0], "text": "A" },
        { "kind": "exit", "at": [1, 1] },
        { "kind": "label", "at": [1, 2], "text": "\"é\" <b>/\\", "worth": 5 },
        { "kind": "room", "at": [2, 1], "size": [2, 1] },
    ]);
    sandbox.write("m.json", maze.to_string()).run("convert m.json --title Keep -o m.glb").exits(0);
    let level = Level::read(&sandbox.bytes("m.glb"));
    let names = |group| {
        let children = level.node(group)["children"].as_array().unwrap().iter();
        children
            .map(|at| level.json["nodes"][at.as_u64().unwrap() as usize]["name"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(names("endpoints"), ["entry", "exit", "exit_2"]);
    assert_eq!(names("items"), ["key_A", "key_A_2", "exit_3", "label_é_b", "room"]);
    assert_eq!(level.node("label_é_b")["extras"], maze["items"][3]);
    assert_eq!(level.node("room")["extras"]["metres"], json!([4.8, 2.4]));
    for (name, place) in [("entry", [1.2, 0.0, 1.2]), ("key_A_2", [6.0, 0.0, 1.2]), ("room", [7.2, 0.0, 3.6])]
    {
        assert_eq!(level.node(name)["translation"], json!(place), "{name}");
    }
    assert_eq!(level.json["scenes"][0]["name"], "Keep");
    sandbox.run("solve m.glb").refuses("it is a 3D level, which is not read");
    sandbox.run("--size 300x300 -o m.glb").refuses("past its limit of 65536 cells");
}

#[test]
#[ignore = "needs Node; run `make test-interop`"]
fn the_validator_of_khronos_finds_no_fault() {
    let sandbox = Sandbox::new();
    let script = "require(process.argv[1]).validateBytes(new Uint8Array(require('fs').readFileSync('m.glb')))
        .then(report => console.log(JSON.stringify(report.issues)))";
    let validator = repository().join("web/node_modules/gltf-validator");
    each_level(&sandbox, |name, _, _| {
        let run = Run::of(sandbox.program("node").args(["-e", script]).arg(&validator));
        let issues = run.exits(0).json();
        assert!(issues["numErrors"] == 0 && issues["numWarnings"] == 0, "{name}: {issues}");
    });
}
