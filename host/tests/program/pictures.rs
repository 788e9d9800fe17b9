//! Each picture, read back by a reader that we did not write.

use std::collections::HashSet;

use image::AnimationDecoder;

use crate::support::Sandbox;
use crate::support::hex::Hex;
use crate::support::picture::{self, Picture, SIZES, tile_is_open};

pub const MAZES: [&str; 4] = [
    "--seed 1",
    "--seed 2 --loops 0.5 --entry random --exit random",
    "--seed 3 --size 1x9",
    "--seed 4 --size 30x20 --mask text:Hi --mask-invert --algo recursive-division",
];

/// Writes one maze as hex and as `output`.
pub fn draw(sandbox: &Sandbox, arguments: &str, output: &str) -> Hex {
    sandbox.run(&format!("{arguments} {SIZES} -o maze.txt -o {output}")).exits(0);
    Hex::parse(&sandbox.read("maze.txt"))
}

#[test]
fn png_and_svg_show_the_maze() {
    let sandbox = Sandbox::new();
    for (arguments, solution) in MAZES.iter().flat_map(|arguments| [(arguments, false), (arguments, true)]) {
        let maze = draw(&sandbox, &format!("{arguments} --solution {solution} -o maze.svg"), "maze.png");
        Picture::open(sandbox.path("maze.png")).assert_shows(&maze, solution);
        Picture::of_svg(&sandbox.bytes("maze.svg")).assert_shows(&maze, solution);
    }
    let reader = png::Decoder::new(std::io::Cursor::new(sandbox.bytes("maze.png"))).read_info().unwrap();
    assert_eq!(reader.info().color_type, png::ColorType::Indexed);
}

#[test]
fn a_gif_starts_uncarved_and_ends_solved() {
    let sandbox = Sandbox::new();
    for arguments in MAZES {
        let maze = draw(&sandbox, arguments, "maze.gif");
        let decoder =
            image::codecs::gif::GifDecoder::new(std::io::Cursor::new(sandbox.bytes("maze.gif"))).unwrap();
        let frames =
            decoder.into_frames().map(|frame| image::DynamicImage::from(frame.unwrap().into_buffer()));
        let frames: Vec<_> = frames.map(|frame| Picture(frame.into_rgb8())).collect();
        assert!(frames.len() > 10);
        assert!(maze.cells().all(|cell| frames[0].near(cell, 10, 0) != picture::BACKGROUND));
        frames.last().unwrap().assert_shows(&maze, true);
    }
}

#[test]
fn the_entry_and_the_exit_differ_in_shape() {
    let sandbox = Sandbox::new();
    let maze = draw(&sandbox, "--theme print -o maze.svg", "maze.png");
    for picture in [Picture::open(sandbox.path("maze.png")), Picture::of_svg(&sandbox.bytes("maze.svg"))] {
        let outline = |cell| {
            (0..256).map(|at| picture.near(cell, at % 16 - 8, at / 16 - 8)[0] < 128).collect::<Vec<_>>()
        };
        assert_eq!(picture.near(maze.entry, 0, 0), picture.near(maze.exit, 0, 0));
        assert_ne!(outline(maze.entry), outline(maze.exit));
    }
}

#[test]
fn a_heat_map_gives_each_distance_one_colour() {
    let sandbox = Sandbox::new();
    let maze = draw(&sandbox, "--seed 1 --algo prim --heatmap -o maze.svg", "maze.png");
    for picture in [Picture::open(sandbox.path("maze.png")), Picture::of_svg(&sandbox.bytes("maze.svg"))] {
        let distances =
            maze.distances().into_iter().filter(|(cell, _)| ![maze.entry, maze.exit].contains(cell));
        let pairs: HashSet<_> =
            distances.map(|(cell, distance)| (distance, picture.near(cell, 0, 0))).collect();
        assert_eq!(pairs.iter().map(|pair| pair.0).collect::<HashSet<_>>().len(), pairs.len());
        assert_eq!(pairs.iter().map(|pair| pair.1).collect::<HashSet<_>>().len(), pairs.len());
    }
}

#[test]
fn the_users_own_colours_go_over_the_theme() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "width = 9\nheight = 7\ntheme = 'virus'\n[colors]\nwall = '#123456'\n");
    sandbox.write("b.txt", "WIDTH=9\nHEIGHT=7\nCOLORS.WALL=#123456\nTHEME=virus\n");
    for config in ["a.toml", "b.txt"] {
        draw(&sandbox, config, "maze.png");
        let picture = Picture::open(sandbox.path("maze.png"));
        assert_eq!([picture.pixel(0, 0), picture.pixel(11, 11)], [[0x15, 0x08, 0x21], [0x12, 0x34, 0x56]]);
    }
}

#[test]
fn straight_walls_are_merged() {
    let svg = Sandbox::new().stdout(&format!("--size 9x1 --format svg {SIZES}"));
    assert!(svg.contains(r#"d="M12 12H192M12 32H192M12 12V32M192 12V32""#), "{svg}");
}

#[test]
fn a_title_stays_text() {
    let sandbox = Sandbox::new();
    let title = r#"</text><script>&"é'"#;
    sandbox.run(&format!("--title {title} -o a.svg -o a&b.tmx")).exits(0);
    let svg = sandbox.read("a.svg");
    let document = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(document.descendants().find(|node| node.has_tag_name("text")).unwrap().text(), Some(title));
    let map = tiled::Loader::new().load_tmx_map(sandbox.path("a&b.tmx")).unwrap();
    assert_eq!(map.properties["title"], tiled::PropertyValue::StringValue(title.into()));
    assert!(map.tilesets()[0].image.as_ref().unwrap().source.exists());
    sandbox.run("--title a\u{1b}b -o a.svg").refuses("printable characters");
}

#[test]
fn tiled_finds_each_wall_blocked() {
    let sandbox = Sandbox::new();
    let maze = draw(&sandbox, MAZES[1], "levels/one.tmx");
    let map = tiled::Loader::new().load_tmx_map(sandbox.path("levels/one.tmx")).unwrap();
    assert_eq!((map.width, map.height), (41, 31));
    let layer = map.get_layer(0).unwrap().as_tile_layer().unwrap();
    let tile = |x: usize, y: usize| layer.get_tile(x as i32, y as i32).unwrap().get_tile().unwrap();
    for (x, y) in (0..41).flat_map(|x| (0..31).map(move |y| (x, y))) {
        if let Some(is_open) = tile_is_open(&maze, x, y) {
            assert_eq!(
                tile(x, y).properties["blocked"],
                tiled::PropertyValue::BoolValue(!is_open),
                "{x},{y}"
            );
        }
    }
    assert_eq!(tile(2 * maze.entry.0 + 1, 2 * maze.entry.1 + 1).user_type, "entry");
}

#[test]
fn a_size_that_is_zero_or_absurd_is_refused() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("--cell-size 0 -o a.png", "from 2 to 1000"),
        ("--cell-size 99999999999 -o a.svg", "from 2 to 1000"),
        ("--wall-width 0 -o a.png", "from 1 to 500"),
        ("--cell-size 8 --wall-width 8 -o a.pdf", "leaves no room"),
        ("--size 5000x5000 --cell-size 1000 -o a.png", "past its limit"),
        ("--size 5000x5000 -o a.svg", "past its limit"),
        ("--size 3000x10 -o a.gif", "past its limit"),
        ("-o a.JPG", "doesn't write .jpg"),
        ("-o a.npz", "mazehost batch"),
        ("--title 迷路 -o a.pdf", "U+8FF7"),
    ] {
        sandbox.run(arguments).refuses(words);
    }
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's ulimit")]
fn a_png_is_written_without_holding_its_pixels() {
    // The picture has 400 million pixels, and the limit is 100 MB.
    let script = "ulimit -d 100000; mazehost --in-process --size 200x200 --cell-size 100 -o big.png";
    let sandbox = Sandbox::new();
    sandbox.shell(script).exits(0);
    assert_eq!(image::image_dimensions(sandbox.path("big.png")).unwrap(), (20_112, 20_112));
}
