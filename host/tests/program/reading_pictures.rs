//! Mazes that are read from a PNG or a JPEG.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgb, RgbImage};
use mazehost::read::Reader;
use mazehost::{Direction, Mask, Maze, Point};

use crate::support::Sandbox;

const BLACK: Rgb<u8> = Rgb([0; 3]);
const WHITE: Rgb<u8> = Rgb([255; 3]);
const PEN: Rgb<u8> = Rgb([230, 25, 45]);

struct Dice(u64);

impl Dice {
    fn roll(&mut self, least: u32, most: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (self.0 >> 33) as u32 % (most - least + 1)
    }

    fn maze(&mut self) -> Maze {
        let width = self.roll(5, 18) as usize;
        let height = self.roll(5, 18) as usize;
        Maze::builder().size(width, height).mask(Mask::None).seed(self.0).build().unwrap()
    }
}

/// Black on white. It has a gap at the top left and the bottom right, or marks in those cells.
fn draw(maze: &Maze, [cell, wall, margin]: [u32; 3], has_marks: bool) -> RgbImage {
    let width = maze.width() as u32;
    let height = maze.height() as u32;
    let mut picture =
        RgbImage::from_pixel(width * cell + wall + 2 * margin, height * cell + wall + 2 * margin, WHITE);
    let mut fill = |x, y, across, down, colour| {
        let block = RgbImage::from_pixel(across, down, colour);
        imageops::replace(&mut picture, &block, i64::from(margin + x), i64::from(margin + y));
    };
    for (x, y) in (0..=width).flat_map(|x| (0..=height).map(move |y| (x, y))) {
        let has = |side| maze.has_wall((x as usize, y as usize), side);
        let is_gap = !has_marks && [(0, 0), (width - 1, height)].contains(&(x, y));
        if x < width && !is_gap && (y == height || has(Direction::North)) {
            fill(x * cell, y * cell, cell + wall, wall, BLACK);
        }
        if y < height && (x == width || has(Direction::West)) {
            fill(x * cell, y * cell, wall, cell + wall, BLACK);
        }
    }
    let inset = (cell - wall) / 6;
    for (x, y, colour) in [(0, 0, [0, 200, 0]), (width - 1, height - 1, [240, 0, 0])] {
        let side = if has_marks { cell - wall - 2 * inset } else { 0 };
        fill(x * cell + wall + inset, y * cell + wall + inset, side, side, Rgb(colour));
    }
    picture
}

fn png(picture: &RgbImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn jpeg(picture: &RgbImage, quality: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality as u8)).unwrap();
    bytes
}

fn open(sandbox: &Sandbox, name: &str) -> RgbImage {
    image::load_from_memory(&sandbox.bytes(name)).unwrap().into_rgb8()
}

fn reads_as(bytes: &[u8], maze: &Maze) -> bool {
    let read = Reader::default().parse(bytes, "picture").and_then(mazehost::read::ParsedMaze::into_maze);
    read.is_ok_and(|read| {
        read.as_square().is_some_and(|read| {
            (read.walls(), read.entry(), read.exits()) == (maze.walls(), maze.entry(), maze.exits())
        })
    })
}

/// Draws random mazes with the cell, the wall and the margin that `sizes` rolls.
#[track_caller]
fn assert_read_back(is_blurred: bool, sizes: fn(&mut Dice) -> [u32; 3]) {
    let misread = (0..60).filter_map(|seed| {
        let mut dice = Dice(seed);
        let maze = dice.maze();
        let sizes = sizes(&mut dice);
        let look = dice.roll(0, 2);
        let mut picture = draw(&maze, sizes, look == 0);
        if look == 1 {
            imageops::invert(&mut picture);
        }
        let percent = dice.roll(85, 170);
        let quality = dice.roll(50, 95);
        let bytes = if is_blurred {
            let [width, height] = [picture.width(), picture.height()].map(|len| len * percent / 100);
            jpeg(&imageops::resize(&picture, width, height, FilterType::Triangle), quality)
        } else {
            png(&picture)
        };
        (!reads_as(&bytes, &maze))
            .then(|| format!("seed {seed}: {sizes:?}, look {look}, {percent}%, quality {quality}"))
    });
    assert_eq!(misread.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn tiles_are_read_at_any_scale_and_margin() {
    assert_read_back(false, |dice| {
        let tile = dice.roll(1, 6);
        [2 * tile, tile, dice.roll(0, 1) * dice.roll(1, 20)]
    });
}

#[test]
fn lines_are_read_at_any_scale_and_margin() {
    assert_read_back(false, |dice| [dice.roll(7, 30), dice.roll(1, 4), dice.roll(0, 1) * dice.roll(1, 20)]);
}

#[test]
fn scaled_jpegs_of_tiles_are_read() {
    assert_read_back(true, |dice| {
        let tile = dice.roll(6, 11);
        [2 * tile, tile, dice.roll(0, 1) * dice.roll(3, 20)]
    });
}

#[test]
fn scaled_jpegs_of_lines_are_read() {
    assert_read_back(true, |dice| [dice.roll(12, 22), dice.roll(2, 4), dice.roll(0, 1) * dice.roll(3, 20)]);
}

#[test]
fn our_own_pictures_read_back_whole() {
    let sandbox = Sandbox::new();
    let mut dice = Dice(1);
    for theme in ["classic", "biohazard", "virus", "print"] {
        for extra in ["", "--solution", "--heatmap --solution --title Maze", "--heatmap --perfect=false"] {
            let cell = if extra.is_empty() { 2 } else { dice.roll(3, 30) };
            let flags =
                format!("--theme {theme} --cell-size {cell} --wall-width {} {extra}", dice.roll(1, cell - 1));
            sandbox.stdout(&format!("--seed {cell} --entry random --exit random {flags} -o a.png -o a.json"));
            assert!(
                reads_as(&sandbox.bytes("a.png"), &Maze::read(&sandbox.bytes("a.json")[..]).unwrap()),
                "{flags}"
            );
        }
    }
}

#[test]
fn only_tiles_have_a_length_in_tiles() {
    let sandbox = Sandbox::new();
    let maze = Dice(3).maze();
    sandbox.write("tiles.png", png(&draw(&maze, [2, 1, 0], false)));
    sandbox.write("lines.png", png(&draw(&maze, [16, 2, 1], false)));
    let moves = maze.solution().unwrap().len();
    let tiles = sandbox.run("solve tiles.png --json").exits(0).says("tiles, which are").json();
    assert_eq!((&tiles["length"], &tiles["tile_length"]), (&moves.into(), &(2 * moves + 2).into()));
    assert_eq!(sandbox.run("solve tiles.png --json --from tiles").json()["length"], 2 * moves + 2);
    let lines = sandbox.run("solve lines.png --json").exits(0).says("lines for walls").json();
    assert_eq!((&lines["length"], lines.get("tile_length")), (&moves.into(), None));
}

#[test]
fn the_path_is_drawn_on_the_picture_itself() {
    let sandbox = Sandbox::new();
    let maze = Dice(4).maze();
    let picture = draw(&maze, [16, 2, 5], false);
    sandbox.write("maze.png", png(&picture)).stdout("solve maze.png -o solved.png");
    let solved = open(&sandbox, "solved.png");
    assert_eq!(solved.dimensions(), picture.dimensions());
    assert!(picture.pixels().zip(solved.pixels()).all(|(before, after)| *before != BLACK || before == after));
    let path: Vec<_> = maze.path().collect();
    for (x, y) in (0..maze.width()).flat_map(|x| (0..maze.height()).map(move |y| (x, y))) {
        let colour = solved[(16 * x as u32 + 14, 16 * y as u32 + 14)];
        assert_eq!(colour, if path.contains(&Point::from((x, y))) { PEN } else { WHITE });
    }
}

#[test]
fn other_grids_are_searched_as_pixels() {
    let sandbox = Sandbox::new();
    for flags in ["circle", "circle --theme print --title Round", "hexagon --theme virus", "triangle"] {
        sandbox.stdout(&format!("--seed 2 --grid {flags} -o maze.png"));
        sandbox.stdout(&format!("--seed 2 --grid {flags} --solution -o answer.png"));
        sandbox.run("solve maze.png -o solved.png").exits(0).says("count pixels");
        let [plain, answer, solved] =
            ["maze.png", "answer.png", "solved.png"].map(|name| open(&sandbox, name));
        let drawn: Vec<_> = solved.enumerate_pixels().filter(|pixel| *pixel.2 == PEN).collect();
        let is_by_answer = |x: u32, y: u32| {
            (x - 8..=x + 8).any(|x| (y - 8..=y + 8).any(|y| plain[(x, y)] != answer[(x, y)]))
        };
        let astray = drawn.iter().filter(|&&(x, y, _)| !is_by_answer(x, y)).count();
        assert!(drawn.len() > 500 && 50 * astray < drawn.len(), "{flags}: {astray} of {}", drawn.len());
    }
}

#[test]
fn pixels_pass_for_neither_tiles_nor_cells() {
    let sandbox = Sandbox::new();
    sandbox.stdout("--grid hexagon --size 6x5 --seed 1 -o a.png");
    assert!(!sandbox.run("solve a.png").exits(0).says("pixels, after visiting").stderr.contains("tile"));
    assert_eq!(sandbox.run("solve a.png --json").json().get("tile_length"), None);
    for command in ["stats a.png", "check a.png"] {
        sandbox.run(command).refuses("a.png: the picture has no square grid").says("mazehost solve");
    }
}

#[test]
fn a_search_of_pixels_never_goes_round_the_outside() {
    // Three rings, whose gaps are at the top and the bottom. A bar may part the two halves.
    let rings = |is_parted: bool| {
        RgbImage::from_fn(200, 200, |x, y| {
            let x = f64::from(x) - 100.0;
            let y = f64::from(y) - 100.0;
            let is_ring = [50.0, 65.0, 80.0].iter().any(|radius| (x.hypot(y) - radius).abs() < 1.0);
            let is_bar = y.abs() < 1.0 && x.abs() < if is_parted { 80.0 } else { 65.0 };
            if is_ring && x.abs() > 7.0 || is_bar { BLACK } else { WHITE }
        })
    };
    let sandbox = Sandbox::new();
    sandbox.write("open.png", png(&rings(false))).write("parted.png", png(&rings(true)));
    sandbox.run("solve open.png").exits(0).says("which gap is the way in");
    sandbox.run("solve parted.png").exits(1).says("unsolvable");
    assert_eq!(sandbox.run("solve parted.png --entry 100,60 --exit 100,90 --json").json()["length"], 30);
}

#[test]
fn pictures_of_other_things_are_refused() {
    let sandbox = Sandbox::new();
    let mut dice = Dice(5);
    let noise = RgbImage::from_fn(120, 90, |_, _| Rgb([(); 3].map(|()| dice.roll(0, 255) as u8)));
    let pictures = [
        RgbImage::from_pixel(50, 40, WHITE),
        RgbImage::from_pixel(1, 1, BLACK),
        RgbImage::from_fn(61, 61, |_, _| if dice.roll(0, 1) == 0 { BLACK } else { WHITE }),
        RgbImage::from_fn(60, 60, |x, y| if x % 59 == 0 || y % 59 == 0 { BLACK } else { WHITE }),
        RgbImage::from_fn(200, 200, |x, y| Rgb([x as u8, y as u8, 90])),
        imageops::resize(&noise, 600, 450, FilterType::Triangle),
        noise,
    ];
    for picture in &pictures {
        sandbox.write("a.png", png(picture)).run("convert a.png -o a.svg").refuses("no maze is found");
    }
    sandbox.write("cut.png", &png(&pictures[6])[..200]).run("solve cut.png").refuses("cut short");
}

#[test]
fn a_page_around_the_maze_is_left_out() {
    let maze = Dice(6).maze();
    let picture = draw(&maze, [14, 2, 20], false);
    let mut screen = RgbImage::from_pixel(400, 400, Rgb([40, 40, 60]));
    imageops::replace(&mut screen, &picture, 30, 50);
    assert!(reads_as(&png(&screen), &maze));
}
