//! Game levels: wide passages, thick walls, and what a Tiled map holds.

use crate::support::Sandbox;
use crate::support::picture::{self, Picture};

const BEND: &str = "D3\nD6\n\n0,0\n0,1\nESW\n";
const WIDE: &str = "--passage-tiles 3 --wall-tiles 2";
const SOLVED: &str = "\
████████████
████████████
██        ██
██ S..... ██
██      . ██
███████ . ██
███████ . ██
██      . ██
██ E..... ██
██        ██
████████████
████████████
";

/// Writes the bend with wide passages.
fn bend(arguments: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bend.txt", BEND).run(&format!("convert bend.txt {WIDE} {arguments}")).exits(0);
    sandbox
}

/// Each tile of the solved bend.
fn tiles() -> impl Iterator<Item = (usize, usize, char)> {
    SOLVED.lines().enumerate().flat_map(|(y, row)| row.chars().enumerate().map(move |(x, tile)| (x, y, tile)))
}

#[test]
fn passages_and_walls_widen_but_the_path_and_the_marks_do_not() {
    assert_eq!(bend("--solution --format blocks -o level.txt").read("level.txt"), SOLVED);
}

#[test]
fn a_wide_map_has_its_own_scenario() {
    let sandbox = bend("-o level.map");
    let rows = SOLVED.replace([' ', 'S', 'E'], ".").replace('█', "@");
    assert_eq!(sandbox.read("level.map"), format!("type octile\nheight 12\nwidth 12\nmap\n{rows}"));
    // Nine straight steps and two diagonals.
    assert_eq!(sandbox.read("level.map.scen"), "version 1\n2\tlevel.map\t12\t12\t3\t3\t3\t8\t11.82842712\n");
}

#[test]
fn each_tile_of_a_tile_map_grows_alike() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "####\n#SE#\n####\n");
    let level = sandbox.stdout("convert map.txt --from tiles --passage-tiles 2 --solution --format blocks");
    assert_eq!(level, "████████\n████████\n██S.E ██\n██    ██\n████████\n████████\n");
}

#[test]
fn a_level_of_too_many_tiles_is_refused() {
    for format in ["blocks", "tmx", "map"] {
        let arguments = format!("--size 200x200 --passage-tiles 64 --format {format}");
        Sandbox::new().run(&arguments).refuses("13001x13001 tiles are past its limit");
    }
}

#[test]
fn tiled_finds_collision_shapes_endpoints_and_a_hidden_solution() {
    let sandbox = bend("-o level.tmx");
    let map = tiled::Loader::new().load_tmx_map(sandbox.path("level.tmx")).unwrap();
    let layers: Vec<_> = map.layers().map(|layer| (layer.name.clone(), layer.visible)).collect();
    assert_eq!(layers, [("maze".into(), true), ("solution".into(), false), ("endpoints".into(), true)]);
    let square = |side| tiled::ObjectShape::Rect { width: side, height: side };
    let [maze, solution] = [0, 1].map(|at| map.get_layer(at).unwrap().as_tile_layer().unwrap());
    for (x, y, expected) in tiles() {
        let placed = maze.get_tile(x as i32, y as i32).unwrap();
        let tile = placed.get_tile().unwrap();
        let shape = tile.collision.as_ref().map(|shapes| shapes.object_data()[0].shape.clone());
        assert_eq!(shape, (expected == '█').then(|| square(16.0)), "{x},{y}");
        assert_eq!(placed.id(), "_█__SE".chars().position(|tile| tile == expected).unwrap_or(0) as u32);
        let on_path = solution.get_tile(x as i32, y as i32).map(|tile| tile.id());
        assert_eq!(on_path, (expected == '.').then_some(3), "{x},{y}");
    }
    let objects = map.get_layer(2).unwrap().as_object_layer().unwrap().objects();
    let objects: Vec<_> =
        objects.map(|end| (end.user_type.clone(), end.x, end.y, end.shape.clone())).collect();
    assert_eq!(
        objects,
        [("entry".into(), 32.0, 32.0, square(48.0)), ("exit".into(), 32.0, 112.0, square(48.0))]
    );
    assert_eq!(map.properties["exit_y"], tiled::PropertyValue::IntValue(8));
}

#[test]
#[ignore = "needs Tiled; run `make test-interop`"]
fn tiled_draws_each_layer_alone() {
    let sandbox = bend("--theme classic -o level.tmx");
    let drawn = |layer: &str| {
        let command = format!("tmxrasterizer --ignore-visibility --show-layer {layer} level.tmx level.png");
        sandbox.shell(&format!("QT_QPA_PLATFORM=offscreen {command}")).exits(0);
        Picture::open(sandbox.path("level.png"))
    };
    let [maze, solution, endpoints] = ["maze", "solution", "endpoints"].map(drawn);
    for (x, y, tile) in tiles() {
        let colour = |picture: &Picture| picture.pixel(16 * x + 8, 16 * y + 8);
        assert_eq!(colour(&maze) == picture::WALL, tile == '█', "{x},{y}");
        assert_eq!(colour(&solution) == picture::PATH, tile == '.', "{x},{y}");
        let is_endpoint = (2..5).contains(&x) && ((2..5).contains(&y) || (7..10).contains(&y));
        assert_eq!(colour(&endpoints) != [0; 3], is_endpoint, "{x},{y}");
    }
}
