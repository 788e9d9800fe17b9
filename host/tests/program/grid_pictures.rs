//! The pictures of the grids that are not square, read back from their pixels.

use std::collections::{BTreeSet, HashSet};
use std::f64::consts::TAU;

use image::AnimationDecoder;
use serde::Deserialize;

use crate::support::Sandbox;
use crate::support::picture::{BACKGROUND, ENTRY, EXIT, MASK, PATH, Picture, WALL, is_close};

const GRIDS: [&str; 6] = [
    "hexagon --size 9x8",
    "triangle --size 13x6",
    "octagon --size 8x7",
    "circle --rings 6",
    "weave --size 10x9",
    "floors --size 8x8 --floors 2",
];
/// A unit is 40 pixels, and the grid starts 22 in.
const LOOKS: &str = "--cell-size 40 --wall-width 4";

type Xy = (f64, f64);
type Cell = (usize, usize);

#[derive(Deserialize)]
struct Maze {
    grid: String,
    cells: Vec<Cell>,
    centres: Vec<Xy>,
    passages: Vec<(usize, usize)>,
    path: Vec<Cell>,
}

fn draw(sandbox: &Sandbox, arguments: &str, outputs: &str) -> Maze {
    sandbox.run(&format!("--grid {arguments} {LOOKS} -o maze.json {outputs}")).exits(0);
    serde_json::from_str(&sandbox.read("maze.json")).unwrap()
}

fn between(a: Xy, b: Xy, share: f64) -> Xy {
    (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share)
}

impl Maze {
    fn colour(&self, picture: &Picture, (x, y): Xy) -> [u8; 3] {
        // Labels lie above the floors, which are 8 cells high.
        let top = if self.grid == "floors" { f64::from(picture.0.height()) - 342.0 } else { 22.0 };
        picture.pixel((22.0 + 40.0 * x) as usize, (top + 40.0 * y) as usize)
    }

    fn centre(&self, cell: Cell) -> Xy {
        self.centres[self.cells.iter().position(|&other| other == cell).unwrap()]
    }

    /// Whether the picture shows a way from one cell to a later one.
    fn shows_passage(&self, picture: &Picture, one: usize, other: usize) -> bool {
        let (x, y) = self.cells[one];
        let (other_x, other_y) = self.cells[other];
        let a = self.centres[one];
        let b = self.centres[other];
        let is_wall = |place| is_close(self.colour(picture, place), WALL);
        let is_clear = |from, to| !(0..=100).any(|step| is_wall(between(from, to, f64::from(step) / 100.0)));
        let apart = (a.0 - b.0).hypot(a.1 - b.1);
        match self.grid.as_str() {
            "octagon" => apart < if (x + y) % 2 == 0 { 1.82 } else { 1.29 } && is_clear(a, b),
            "circle" => {
                let len = |ring| self.cells.iter().filter(|cell| cell.1 == ring).count();
                if y == other_y {
                    return [1, len(y) - 1].contains(&(other_x - x)) && is_clear(a, b);
                }
                let inwards = between(b, self.centres[0], 1.0 / (other_y as f64 + 0.5));
                other_y == y + 1 && other_x * len(y) / len(other_y) == x && is_clear(b, inwards)
            }
            // Under a bridge, the corridor is floor right up to both rails.
            "weave" if (apart - 2.0).abs() < 0.01 => [(a, b), (b, a)].into_iter().all(|(from, to)| {
                is_clear(from, between(from, to, 0.29)) && is_wall(between(from, to, 1.0 / 3.0))
            }),
            "floors" if (other_x, other_y) == (x + 8, y) => {
                let points = |(x, y): Xy, up: f64| {
                    is_wall((x + 0.2, y + 0.2 * up)) && !is_wall((x + 0.2, y - 0.2 * up))
                };
                points(a, 1.0) && points(b, -1.0)
            }
            "floors" => apart < 1.01 && !is_wall(between(a, b, 0.5)),
            _ => apart < 1.01 && is_clear(a, b),
        }
    }

    #[track_caller]
    fn assert_walls(&self, picture: &Picture) {
        let pairs = (0..self.cells.len()).flat_map(|other| (0..other).map(move |one| (one, other)));
        let shown: BTreeSet<_> =
            pairs.filter(|&(one, other)| self.shows_passage(picture, one, other)).collect();
        assert_eq!(
            shown,
            self.passages.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect(),
            "{}",
            self.grid
        );
        assert!(is_close(self.colour(picture, self.centre(self.path[0])), ENTRY));
        assert!(is_close(self.colour(picture, self.centre(*self.path.last().unwrap())), EXIT));
    }

    /// The path's colour is in each of its cells, and in no other.
    #[track_caller]
    fn assert_path(&self, picture: &Picture) {
        for (cell, &(x, y)) in self.cells.iter().zip(&self.centres) {
            // In a circle the line may cut a corner, and on stairs a number covers the centre.
            let reach = if ["circle", "floors"].contains(&self.grid.as_str()) { 0.33 } else { 0.0 };
            let mut around = (0..32).map(|step| (f64::from(step) * TAU / 32.0).sin_cos());
            let is_shown = around.any(|(dx, dy)| {
                [PATH, ENTRY, EXIT]
                    .iter()
                    .any(|&ink| is_close(self.colour(picture, (x + reach * dx, y + reach * dy)), ink))
            });
            assert_eq!(is_shown, self.path.contains(cell), "{} {cell:?}", self.grid);
        }
    }
}

fn svg_and_png(sandbox: &Sandbox) -> [Picture; 2] {
    [Picture::of_svg(&sandbox.bytes("maze.svg")), Picture::open(sandbox.path("maze.png"))]
}

#[test]
fn the_passages_are_read_back_from_svg_and_png() {
    let sandbox = Sandbox::new();
    for (grid, more) in GRIDS.iter().flat_map(|grid| [(grid, "--seed 1"), (grid, "--seed 2 --loops 0.2")]) {
        let maze = draw(&sandbox, &format!("{grid} {more} --mask none"), "-o maze.svg -o maze.png");
        for picture in svg_and_png(&sandbox) {
            maze.assert_walls(&picture);
        }
    }
}

#[test]
fn the_solution_runs_through_its_own_cells_only() {
    let sandbox = Sandbox::new();
    for grid in GRIDS {
        let maze =
            draw(&sandbox, &format!("{grid} --seed 3 --mask none --solution"), "-o maze.svg -o maze.png");
        for picture in svg_and_png(&sandbox) {
            maze.assert_path(&picture);
        }
    }
}

#[test]
fn masks_and_heat_colour_the_cells() {
    let sandbox = Sandbox::new();
    let plain = draw(&sandbox, "hexagon --seed 1 --mask none", "");
    let masked = draw(&sandbox, "hexagon --seed 1 --heatmap", "-o maze.svg -o maze.png");
    assert!(masked.cells.len() < plain.cells.len());
    for picture in svg_and_png(&sandbox) {
        for (cell, &centre) in plain.cells.iter().zip(&plain.centres) {
            assert_eq!(is_close(plain.colour(&picture, centre), MASK), !masked.cells.contains(cell));
            assert_ne!(plain.colour(&picture, centre), BACKGROUND);
        }
        let shades: HashSet<_> =
            masked.path.iter().map(|&cell| masked.colour(&picture, masked.centre(cell))).collect();
        assert!(shades.len() > 20);
    }
}

#[test]
fn the_42_is_left_out_of_a_circle_too_coarse_to_show_it() {
    let sandbox = Sandbox::new();
    sandbox.run("--grid circle --rings 28 --seed 1 -o a.svg").exits(0).says("needs at least 29 rings");
    sandbox.run("--grid circle --rings 29 --seed 1 -o b.svg").exits(0);
    assert_eq!(["a.svg", "b.svg"].map(|name| sandbox.read(name).contains("class=\"mask\"")), [false, true]);
}

#[test]
fn a_circle_has_true_arcs_and_long_runs() {
    let svg = Sandbox::new().stdout(&format!("--grid circle --rings 8 --seed 1 --format svg {LOOKS}"));
    // The rim's 48 cells need a handful of arcs.
    assert!((4..=12).contains(&svg.matches("A360 360 ").count()), "{svg}");
}

#[test]
fn a_gif_starts_uncarved_and_ends_solved() {
    let sandbox = Sandbox::new();
    for grid in ["hexagon --size 5x4", "circle --rings 2", "weave --size 5x5"] {
        let maze = draw(&sandbox, &format!("{grid} --seed 1"), "-o maze.gif");
        let decoder =
            image::codecs::gif::GifDecoder::new(std::io::Cursor::new(sandbox.bytes("maze.gif"))).unwrap();
        let frames =
            decoder.into_frames().map(|frame| image::DynamicImage::from(frame.unwrap().into_buffer()));
        let frames: Vec<_> = frames.map(|frame| Picture(frame.into_rgb8())).collect();
        assert!(frames.len() > 10);
        assert!(maze.centres.iter().all(|&centre| maze.colour(&frames[0], centre) != BACKGROUND));
        assert!(maze.passages.iter().all(|&(a, b)| !maze.shows_passage(&frames[0], a.min(b), a.max(b))));
        maze.assert_walls(frames.last().unwrap());
        maze.assert_path(frames.last().unwrap());
    }
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn a_pdf_shows_the_passages_and_a_book_its_puzzles() {
    let sandbox = Sandbox::new();
    for grid in GRIDS {
        let maze = draw(&sandbox, &format!("{grid} --seed 1 --mask none"), "-o maze.pdf");
        sandbox.shell("pdftoppm -r 96 -png -singlefile maze.pdf page").exits(0);
        maze.assert_walls(&Picture::open(sandbox.path("page.png")));
        sandbox.run(&format!("book --grid {grid} --seed 1 --count 3")).exits(0);
        sandbox.shell("pdftotext book.pdf -").prints("Puzzle 3").prints("Answer 3");
    }
}

#[test]
fn a_book_of_circles_grows_by_rings() {
    let builder = mazehost::Maze::builder().grid(mazehost::GridKind::Circle).rings(3).seed(1);
    let series = builder.build_series(3, mazehost::Tiling::circle(7).unwrap(), &mut Vec::new()).unwrap();
    assert_eq!(series.iter().map(|maze| maze.tiling().rings().unwrap()).collect::<Vec<_>>(), [3, 5, 7]);
    let sandbox = Sandbox::new();
    sandbox.run("book --grid circle --rings 3 --ramp 7 --count 3 --seed 1").exits(0).says("3 puzzles");
    sandbox.run("book --grid circle --ramp 9x9").refuses("--ramp 20");
    sandbox.run("book --grid hexagon --ramp 9").refuses("WIDTHxHEIGHT");
}

#[test]
fn a_sheet_is_the_same_in_svg_and_png() {
    let sandbox = Sandbox::new();
    for name in ["maze.svg", "maze.png"] {
        sandbox.run(&format!("compare --grid circle --algos dfs,prim --count 1 --seed 1 -o {name}")).exits(0);
    }
    let [svg, png] = svg_and_png(&sandbox);
    assert_eq!(svg.0.dimensions(), png.0.dimensions());
    let is_far = |a: &[u8; 3], b: &[u8; 3]| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > 90);
    // Below the labels, for which this reader of SVG has no font.
    let pairs = || svg.0.pixels().zip(png.0.pixels()).skip(30 * png.0.width() as usize);
    assert!(pairs().filter(|(a, b)| is_far(&a.0, &b.0)).count() < 200);
    assert!(pairs().filter(|(_, pixel)| is_far(&pixel.0, &BACKGROUND)).count() > 10_000);
}

#[test]
fn each_picture_refuses_what_is_past_its_limit() {
    let huge =
        mazehost::Maze::builder().grid(mazehost::GridKind::Hexagon).size(2049, 2048).spec.tiling().unwrap();
    for name in ["svg", "pdf", "png", "gif"] {
        let refusal = name.parse::<mazehost::Format>().unwrap().vet(huge, &mazehost::Style::default());
        assert!(refusal.unwrap_err().to_string().contains("past its limit"), "{name}");
    }
    let sandbox = Sandbox::new();
    sandbox.run("--grid triangle --size 200x200 -o a.gif").refuses("32768 cells");
    sandbox.run("--grid circle --rings 70 --cell-size 200 -o a.png").refuses("2^29 pixels");
    sandbox.run("--grid weave --cell-size 12 --wall-width 8 -o a.svg").refuses("leaves no room");
}
