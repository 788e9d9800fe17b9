//! Mazes that are read from a picture.

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use mazehost::read::Reader;
use mazehost::{Maze, Point};

use crate::support::sketch::{BLACK, Border, Dice, Ends, GREEN, RED, Sketch, WHITE, jpeg, png};
use crate::support::{Run, Sandbox};

const PEN: Rgb<u8> = Rgb([230, 25, 45]);

/// Black on white. It has a gap at the top left and the bottom right, or marks in those cells.
fn draw(maze: &Maze, [cell, wall, margin]: [u32; 3], has_marks: bool) -> RgbImage {
    let ends = if has_marks { Ends::Marks { inset: (cell - wall) / 6 } } else { Ends::Gaps };
    Sketch { ends, ..Sketch::plain(cell, wall, margin) }.draw(maze)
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
    let run = sandbox.run("solve a.png").exits(0).says("pixels, after visiting");
    assert!(!run.stderr.contains("tile"));
    let json = sandbox.run("solve a.png --json").json();
    assert_eq!(json.get("tile_length"), None);
    assert_eq!(run.stdout, format!("{} pixels\n", json["length"]));
    assert_eq!(json["path"].as_str().unwrap().len(), json["length"]);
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
        sandbox.write("a.png", png(picture)).run("convert a.png -o a.svg").refuses("not a photo");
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

/// Tiles of 8 pixels. `#` is black, `S` green, `E` red, `-` a pale grey, and all else white.
fn tile_picture(rows: &[&str]) -> RgbImage {
    RgbImage::from_fn(8 * rows[0].len() as u32, 8 * rows.len() as u32, |x, y| {
        match rows[y as usize / 8].as_bytes()[x as usize / 8] {
            b'#' => BLACK,
            b'S' => GREEN,
            b'E' => RED,
            b'-' => Rgb([235; 3]),
            _ => WHITE,
        }
    })
}

fn swap_black_and_white(picture: &mut RgbImage) {
    for pixel in picture.pixels_mut().filter(|pixel| [BLACK, WHITE].contains(pixel)) {
        *pixel = if *pixel == BLACK { WHITE } else { BLACK };
    }
}

#[test]
fn with_no_outer_wall_the_floor_is_the_colour_that_joins_the_marks() {
    let sandbox = Sandbox::new();
    let mut picture = tile_picture(&["S#...#", ".#.#.#", "...#.#", "####.#", "E....#", "######"]);
    for name in ["dark.png", "light.png"] {
        sandbox.write(name, png(&picture));
        assert_eq!(sandbox.run(&format!("solve {name} --json")).exits(0).json()["tile_length"], 16);
        swap_black_and_white(&mut picture);
    }
}

#[test]
fn with_no_outer_wall_and_no_marks_the_user_names_the_colour() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", png(&tile_picture(&[".#...", ".#.#.", "...#.", "####.", "....."])));
    let solve = "solve a.png --json --from tiles --entry 0,0 --exit 0,4";
    sandbox.run(solve).refuses("which colour is the wall").says("--wall dark");
    assert_eq!(sandbox.run(&format!("{solve} --wall dark")).exits(0).json()["length"], 16);
    sandbox.run(&format!("{solve} --wall light")).refuses("the entry 0,0 is a wall");
}

#[test]
fn a_closed_maze_with_no_way_is_not_solved_through_its_outer_wall() {
    let sandbox = Sandbox::new();
    let mut picture = tile_picture(&["#######", "#S..#.#", "###.#.#", "#...#E#", "#######"]);
    for name in ["dark.png", "light.png"] {
        sandbox.write(name, png(&picture)).run(&format!("solve {name}")).exits(1).says("unsolvable");
        swap_black_and_white(&mut picture);
    }
}

#[test]
fn a_page_is_not_taken_for_the_outer_wall_when_the_true_walls_are_in_doubt() {
    let rows = [
        ".........",
        ".#######.",
        ".#S....#.",
        ".#####.#.",
        ".#E#...#.",
        ".#.#.###.",
        ".#.....#.",
        ".#######.",
        ".........",
    ];
    let mut picture = tile_picture(&rows);
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.write("a.png", png(&picture)).run("solve a.png --json").json()["tile_length"], 14);
    // A blue line across a corridor, which no tile explains. The black tiles would join the marks too.
    imageops::replace(&mut picture, &RgbImage::from_pixel(2, 8, Rgb([0, 0, 255])), 31, 16);
    assert_eq!(sandbox.write("a.png", png(&picture)).stdout("solve a.png"), "96 pixels\n");
}

#[test]
fn a_pale_post_is_walked_round() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", png(&tile_picture(&["#.###.#", "#.#...#", "#.-.###", "#.....#", "#######"])));
    assert_eq!(sandbox.run("solve a.png --json").exits(0).json()["tile_length"], 10);
}

#[test]
fn wall_tiles_may_have_outlines() {
    let maze = Dice(7).maze();
    for border in [Border::Plain, Border::Framed] {
        let sketch = Sketch { has_outlines: true, border, ..Sketch::plain(16, 8, 0) };
        assert!(reads_as(&png(&sketch.draw(&maze)), &maze), "{border:?}");
    }
}

/// Four rings round the pixel 100,100, with a gap in each: at the top in the outermost, and then at the bottom
/// and the top in turn.
fn round_maze() -> RgbImage {
    RgbImage::from_fn(200, 200, |x, y| {
        let x = f64::from(x) - 100.0;
        let y = f64::from(y) - 100.0;
        let is_on = |(radius, gap_side): (f64, f64)| {
            (x.hypot(y) - radius).abs() < 1.0 && (x.abs() > 7.0 || y * gap_side < 0.0)
        };
        if [(70.0, -1.0), (55.0, 1.0), (40.0, -1.0), (25.0, 1.0)].into_iter().any(is_on) {
            BLACK
        } else {
            WHITE
        }
    })
}

#[test]
fn one_gap_and_a_room_in_the_middle_need_no_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("round.png", png(&round_maze()));
    let found = sandbox.run("solve round.png --json").exits(0).says("the room in its middle, at 100,").json();
    // It is three half turns, which take four radii each in steps along the axes, and the way between them.
    assert!((480..560).contains(&found["length"].as_u64().unwrap()), "{}", found["length"]);

    let rows = [
        "#.#######",
        "#.......#",
        "#.#####.#",
        "#.#...#.#",
        "#.#.....#",
        "#.#...#.#",
        "#.#####.#",
        "#.......#",
        "#########",
    ];
    sandbox.write("square.png", png(&tile_picture(&rows)));
    sandbox.run("solve square.png").exits(0).says("the room in its middle");
}

#[test]
fn an_entry_in_or_before_a_doorway_is_moved_to_its_floor() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", png(&round_maze()));
    let length = |run: Run| run.exits(0).json()["length"].as_u64().unwrap();
    let unaided = length(sandbox.run("solve a.png --json"));
    for entry in ["100,29", "96,22", "110,10"] {
        let run =
            sandbox.run(&format!("solve a.png --json --entry {entry}")).says("moved to the nearest floor");
        assert!(length(run).abs_diff(unaided) < 10, "{entry}");
    }
    sandbox.run("solve a.png --entry 100,180").refuses("outside the maze").says("its nearest gap is at 100,");
}

#[test]
fn the_print_theme_is_read_on_every_flat_grid() {
    let sandbox = Sandbox::new();
    for (seed, grid) in (0..).zip(["hexagon", "triangle", "octagon", "circle"]) {
        let length = |theme: &str| {
            sandbox.stdout(&format!("--seed {seed} --grid {grid} --theme {theme} -o a.png"));
            sandbox.run("solve a.png --json").exits(0).json()["length"].as_u64().unwrap()
        };
        let in_colour = length("classic");
        assert!(50 * length("print").abs_diff(in_colour) < in_colour, "{grid}");
    }
}

#[test]
fn a_screenshot_of_bridges_or_stairs_is_refused() {
    let sandbox = Sandbox::new();
    for grid in ["weave", "floors"] {
        sandbox.stdout(&format!("--seed 1 --grid {grid} -o ours.png"));
        sandbox.write("screenshot.png", png(&open(&sandbox, "ours.png")));
        sandbox.run("solve screenshot.png").refuses("can't be read for sure");
    }
}

#[test]
fn an_svg_that_is_too_small_to_read_is_drawn_larger() {
    let sandbox = Sandbox::new();
    let walls = "M1 0H3V3M2 3H0V0M1 0V2M2 1V3";
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 5 5"><path d="{walls}" fill="none" stroke="black" stroke-width="0.1"/></svg>"#
    );
    assert_eq!(sandbox.write("a.svg", svg).stdout("solve a.svg"), "SSENNESS\n");
}

#[test]
fn a_wall_that_is_no_colour_is_not_ignored_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.run("-o a.png").exits(0);
    sandbox.run("stats a.png --wall drak").exits(0).says("`dark` or `light`");
}
