//! Mazes in the shape of an outline, and doors in the outer wall.

use mazehost::{AnyMaze, GridKind, Mask, Maze, Outline, Style};

use crate::support::Sandbox;
use crate::support::hex::Hex;
use crate::support::picture::{BACKGROUND, PATH, Picture, SIZES, WALL, is_close};

const FLAT: [GridKind; 6] = [
    GridKind::Square,
    GridKind::Hexagon,
    GridKind::Triangle,
    GridKind::Octagon,
    GridKind::Circle,
    GridKind::Weave,
];

fn shaped(outline: Outline, grid: GridKind) -> AnyMaze {
    Maze::builder().grid(grid).outline(outline).fit_outline().seed(7).build_any().unwrap()
}

fn every_outline() -> impl Iterator<Item = Outline> {
    Outline::NAMED.into_iter().map(|row| row.1).chain([Outline::Text("Bi".into())])
}

#[test]
fn each_outline_on_each_flat_grid_is_a_tree_with_doors_far_apart() {
    for (outline, grid) in every_outline().flat_map(|outline| FLAT.map(|grid| (outline.clone(), grid))) {
        let name = format!("{outline} on {grid}");
        let maze = shaped(outline, grid);
        let tiling = maze.tiling();
        let inside: Vec<_> = tiling.cells().filter(|&cell| !maze.is_outside(cell)).collect();
        let mut reached = std::collections::HashSet::new();
        let mut waiting = vec![maze.entry()];
        while let Some(cell) = waiting.pop() {
            if reached.insert(cell) {
                waiting.extend(maze.ways_from(cell).map(|way| way.1));
            }
        }
        assert!(inside.len() > 300, "{name}");
        assert_eq!((reached.len(), maze.passages().count()), (inside.len(), inside.len() - 1), "{name}");
        let doors = Style::default().doors_of(&maze);
        assert!(
            [maze.entry(), maze.exit()].iter().all(|end| doors.iter().any(|door| door.0 == *end)),
            "{name}"
        );
        let from = tiling.centre(maze.entry());
        let to = tiling.centre(maze.exit());
        assert!((from.0 - to.0).hypot(from.1 - to.1) > 0.6 * tiling.extent().0, "{name}");
    }
}

#[test]
fn nothing_is_drawn_outside() {
    let sandbox = Sandbox::new();
    let mut style = Style::default();
    (style.cell_size, style.wall_width, style.heatmap, style.doors) = (Some(8), Some(2), true, Some(false));
    let on_squares = every_outline().map(|outline| (outline, GridKind::Square));
    for (outline, grid) in on_squares.chain(FLAT.map(|grid| (Outline::Ring, grid))) {
        let maze = shaped(outline, grid);
        maze.save(sandbox.path("a.png"), &style).unwrap();
        maze.save(sandbox.path("a.svg"), &style).unwrap();
        let outside: Vec<_> = maze.tiling().cells().filter(|&cell| maze.is_outside(cell)).collect();
        assert!(outside.len() > 30);
        for picture in [Picture::open(sandbox.path("a.png")), Picture::of_svg(&sandbox.bytes("a.svg"))] {
            for &cell in &outside {
                let (x, y) = maze.tiling().centre(cell);
                let pixel = picture.pixel((5.0 + 8.0 * x) as usize, (5.0 + 8.0 * y) as usize);
                assert!(is_close(pixel, BACKGROUND), "{cell} of {:?}", maze.command());
            }
        }
    }
}

#[test]
fn the_outside_survives_json_and_passes_the_check() {
    let sandbox = Sandbox::new();
    for grid in FLAT {
        let made = format!("--outline ring --mask grid:# --mask-at 5,12 --grid {grid} --seed 1");
        sandbox.run(&format!("{made} -o a.json -o a.svg")).exits(0);
        sandbox.run("convert a.json -o b.json -o b.svg").exits(0);
        assert_eq!(
            [sandbox.read("a.json"), sandbox.read("a.svg")],
            [sandbox.read("b.json"), sandbox.read("b.svg")]
        );
        sandbox.run("check a.json").exits(0);
    }
    assert!(!sandbox.stdout("--format json").contains("outside"));
    sandbox.write("bad.json", sandbox.read("a.json").replace("\"outside\":[", "\"outside\":[[0,0,999],"));
    sandbox.run("solve bad.json").says("[0,0,999] in `outside` is no run of cells");
}

#[test]
fn the_42_lies_in_an_outline_only_when_asked_for() {
    let masked = |maze: AnyMaze| {
        maze.tiling().cells().filter(|&cell| maze.is_solid(cell) && !maze.is_outside(cell)).count()
    };
    let builder = Maze::builder().outline(Outline::Heart).fit_outline().seed(1);
    assert_eq!(masked(builder.build_any().unwrap()), 0);
    let maze = builder.mask(Mask::FortyTwo).build_any().unwrap();
    let command = maze.command().unwrap().replace("mazehost ", "") + " --format json";
    assert_eq!(Sandbox::new().run(&command).json()["settings"]["mask"], "42");
    assert_eq!(masked(maze), 18);
}

#[test]
fn a_picture_is_an_outline() {
    let sandbox = Sandbox::new();
    let is_dark = |x, y| (10..50).contains(&x) && (10..90).contains(&y) && (x < 30 || y >= 70);
    let ell = image::GrayImage::from_fn(99, 99, |x, y| [if is_dark(x, y) { 0 } else { 255 }].into());
    ell.save(sandbox.path("ell.png")).unwrap();
    let maze = sandbox.run("--outline ell.png --size 10x20 --format json").json();
    assert_eq!(maze["outside"], serde_json::json!((0..15).map(|y| [5, y, 5]).collect::<Vec<_>>()));
}

/// The rows of a text outline, with a `.` for each cell inside it.
fn rows_of(text: &str) -> Vec<String> {
    Hex::parse(&Sandbox::new().stdout(&format!("--outline text:{text} --seed 1"))).mask()
}

/// How many separate strokes `row` crosses.
fn strokes(row: &str) -> usize {
    row.split('#').filter(|run| !run.is_empty()).count()
}

#[test]
fn bare_stems_are_joined_only_under_the_line() {
    for name in ["Li", "Jill", "ILI", "lil"] {
        let rows = rows_of(name);
        // These rows are the small letters, from their top down to the baseline.
        let baseline = if name == "ILI" { 20 } else { 22 };
        for row in &rows[baseline - 13..baseline] {
            assert_eq!(strokes(row), name.len(), "{}", rows.join("\n"));
        }
    }
    let li = shaped(Outline::Text("Li".into()), GridKind::Square);
    assert!(li.exit().y < 23 && li.exit().x > li.tiling().size().width - 6, "{}", li.exit());
    // The size that showed the name with close letters is still taken.
    Sandbox::new().run("--outline text:Jill --size 19x16").exits(0).says("may be hard to read");
}

#[test]
fn hebrew_and_arabic_outlines_run_from_right_to_left() {
    // Lamed is the one tall letter of Hebrew, and the alef of Arabic is taller than its beh.
    for (text, is_tall_on_the_right) in [("לב", true), ("בל", false), ("اب", true), ("با", false)] {
        let rows = rows_of(text);
        assert_eq!(rows[2].find('.').unwrap() > rows[2].len() / 2, is_tall_on_the_right, "{text}");
    }
    // Joined letters share a stroke along the baseline, where a bridge would be one cell thick.
    let rows = rows_of("ببب");
    assert!(rows.iter().filter(|row| row.contains(&".".repeat(row.len() / 2))).count() > 2);
    Sandbox::new().run("--outline text:迷").refuses("outlines take no other font");
}

#[test]
fn what_cannot_be_outlined_is_refused_with_a_remedy() {
    let sandbox = Sandbox::new();
    sandbox.run("--outline hart").refuses("did you mean `heart`?");
    sandbox.run("--outline heart --grid floors").refuses("needs a flat grid");
    sandbox.run("--outline star --size 9x9").refuses("too small to show the shape").says("17x17");
    sandbox.run("--outline star --size 17x17").exits(0);
    sandbox.run("--outline text:").refuses("the text is empty");
    sandbox.run("--outline heart --entry 0,0").refuses("is outside the outline");
    sandbox
        .write("old.txt", "WIDTH=9\nHEIGHT=9\nOUTLINE=thick\n")
        .run("old.txt")
        .exits(0)
        .says("unknown outline");
}

#[test]
fn doors_open_pictures_and_let_the_solution_out() {
    let sandbox = Sandbox::new();
    for (flags, colour) in [("", WALL), ("--doors", BACKGROUND), ("--doors --solution", PATH)] {
        sandbox.run(&format!("--size 5x4 --seed 1 {SIZES} {flags} -o a.png -o a.svg")).exits(0);
        for picture in [Picture::open(sandbox.path("a.png")), Picture::of_svg(&sandbox.bytes("a.svg"))] {
            assert!(
                [picture.pixel(22, 12), picture.pixel(102, 91)].iter().all(|&pixel| is_close(pixel, colour)),
                "{flags}"
            );
        }
    }
}

#[test]
fn doors_change_what_is_drawn_and_not_the_hex_file() {
    let sandbox = Sandbox::new();
    let output = |flags: &str, format: &str| {
        sandbox.run(&format!("--size 5x4 --seed 1 {flags} --format {format} -o out")).exits(0);
        sandbox.bytes("out")
    };
    for format in
        ["ascii", "unicode", "blocks", "tmx", "pdf", "gif", "html", "gif --grid hexagon", "svg --grid floors"]
    {
        assert_ne!(output("--doors", format), output("", format), "{format}");
    }
    assert_eq!(output("--doors", "hex"), output("", "hex"));
    sandbox.run("--doors --entry 2,2").exits(0).says("the entry 2,2 is not on the outer wall");
}

#[test]
fn drawings_with_doors_read_back() {
    let sandbox = Sandbox::new();
    let inverted = "--size 31x21 --mask text:O --mask-invert --doors";
    let filling = ["--doors", "--outline heart", "--outline ring --solution"];
    for flags in filling.into_iter().chain(["--outline star --size 30x40", inverted]) {
        let hex = sandbox.stdout(&format!("{flags} --seed 3"));
        for format in ["ascii", "unicode", "png", "blocks"] {
            sandbox.run(&format!("{flags} --seed 3 --format {format} -o drawn")).exits(0);
            assert_eq!(sandbox.stdout("convert drawn --format hex"), hex, "{flags} as {format}");
        }
    }
}
