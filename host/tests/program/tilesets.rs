//! Tiled maps as JSON, and the tilesets that maps share and that users repaint.

use serde_json::{Value, json};

use crate::support::Sandbox;

const LEVEL: &str = "--seed 1 --size 9x7 --add keys --passage-tiles 2 --title <\"&é>";

fn tmj(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_str(&sandbox.read(name)).unwrap()
}

/// Writes a picture of one colour, as a paint program might, and returns its bytes.
fn repaint(sandbox: &Sandbox, name: &str, width: u32, height: u32) -> Vec<u8> {
    let mut picture = resvg::tiny_skia::Pixmap::new(width, height).unwrap();
    picture.fill(resvg::tiny_skia::Color::WHITE);
    sandbox.write(name, picture.encode_png().unwrap()).bytes(name)
}

#[test]
fn a_tmj_says_what_a_tmx_does_and_shares_its_tileset() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LEVEL} -o a.tmx -o ./a.tmj")).exits(0);
    assert_eq!(sandbox.list("."), ["a.tileset.png", "a.tmj", "a.tmx"]);
    let json = tmj(&sandbox, "a.tmj");
    let xml = tiled::Loader::new().load_tmx_map(sandbox.path("a.tmx")).unwrap();
    assert_eq!(json["layers"].as_array().unwrap().len(), 4);
    for (layer, twin) in xml.layers().zip(json["layers"].as_array().unwrap()) {
        assert_eq!(json!([layer.name, layer.visible]), json!([twin["name"], twin["visible"]]));
        if let Some(tiles) = layer.as_tile_layer() {
            let places = (0..xml.height as i32).flat_map(|y| (0..xml.width as i32).map(move |x| (x, y)));
            let numbers = places.map(|(x, y)| tiles.get_tile(x, y).map_or(0, |tile| tile.id() + 1));
            assert_eq!(twin["data"], numbers.collect::<Value>());
        } else {
            let objects = layer.as_object_layer().unwrap().objects();
            let objects = objects.map(|it| json!([it.id(), it.name, it.user_type, it.x as u32, it.y as u32]));
            let twins = twin["objects"].as_array().unwrap().iter();
            assert!(objects.eq(twins.map(|it| json!([it["id"], it["name"], it["type"], it["x"], it["y"]]))));
        }
    }
    assert_eq!(json["properties"][4], json!({ "name": "title", "type": "string", "value": "<\"&é>" }));
    let tileset = &json["tilesets"][0];
    assert_eq!(tileset["image"], "a.tileset.png");
    assert_eq!(
        tileset["tiles"][1]["properties"],
        json!([{ "name": "blocked", "type": "bool", "value": true }])
    );
    sandbox.run("solve a.tmj").refuses("it is a Tiled map, which is not read");
}

#[test]
fn the_levels_of_a_batch_share_one_tileset() {
    let sandbox = Sandbox::new();
    let batch =
        "batch --count 30 --jobs 4 --tileset art/tiles.png -o levels/{index}.tmj -o art/{index}/a.tmx";
    sandbox.run(batch).exits(0).says("written to art/tiles.png, ");
    assert_eq!(sandbox.list("levels").len(), 30);
    assert_eq!(tmj(&sandbox, "levels/29.tmj")["tilesets"][0]["image"], "../art/tiles.png");
    assert_eq!(sandbox.list("art/07"), ["a.tmx"]);
    assert!(sandbox.read("art/07/a.tmx").contains(r#"source="../tiles.png""#));

    let art = repaint(&sandbox, "art/tiles.png", 96, 16);
    sandbox.run(batch).exits(0);
    assert!(sandbox.stdout("--tileset art/tiles.png --format tmj").contains(r#""image":"art/tiles.png""#));
    assert_eq!(sandbox.bytes("art/tiles.png"), art);
}

#[test]
fn the_tileset_of_one_map_is_replaced_only_until_it_is_repainted() {
    let sandbox = Sandbox::new();
    sandbox.run("--title One -o a.tmx").exits(0);
    let first = sandbox.bytes("a.tileset.png");
    sandbox.run("--theme virus --cell-size 20 -o a.tmx").exits(0);
    assert_ne!(sandbox.bytes("a.tileset.png"), first);

    let art = repaint(&sandbox, "a.tileset.png", 96, 16);
    sandbox.run("-o a.tmx").exits(0).says("a.tileset.png has been repainted, so it stays");
    assert_eq!(sandbox.bytes("a.tileset.png"), art);
}

#[test]
fn a_tileset_that_would_be_lost_or_cut_up_wrongly_is_refused() {
    let sandbox = Sandbox::new();
    repaint(&sandbox, "fine.png", 96, 16);
    repaint(&sandbox, "large.png", 192, 32);
    sandbox.write("text.png", "no picture");
    for (arguments, words) in [
        ("--tileset large.png -o a.tmj", "pass `--cell-size 32`"),
        ("--tileset text.png -o a.tmj", "can't be read as a PNG"),
        ("--tileset tiles.tsx -o a.tmj", "is not the name of a PNG"),
        ("--tileset fine.png -o a.tmj -o fine.png", "is the tileset, which would be lost"),
        ("--tileset fine.png -o fine.png -o a.tmj", "is the tileset, which would be lost"),
        ("--tileset new.png -o new.png -o a.tmj", "two outputs would be written to new.png"),
        ("batch --count 2 --tileset {index}.png -o {index}.tmj", "name one file for all the levels"),
    ] {
        sandbox.run(arguments).refuses(words);
    }
    assert_eq!(sandbox.list("."), ["fine.png", "large.png", "text.png"]);
    sandbox.run("--tileset large.png --cell-size 32 -o a.tmj").exits(0);
    sandbox.run("--tileset new.png -o a.svg").exits(0).says("`tileset` has no effect");
}

#[test]
#[ignore = "needs Tiled; run `make test-interop`"]
fn tiled_draws_a_tmj_with_a_shared_tileset_as_it_does_a_tmx() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LEVEL} --solution -o a.tmx")).exits(0);
    sandbox.run(&format!("{LEVEL} --solution --tileset art/tiles.png -o levels/a.tmj")).exits(0);
    let script =
        "export QT_QPA_PLATFORM=offscreen; tmxrasterizer a.tmx x.png; tmxrasterizer levels/a.tmj j.png";
    sandbox.shell(script).exits(0);
    assert!(sandbox.bytes("x.png") == sandbox.bytes("j.png"));
}
