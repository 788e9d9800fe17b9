//! Mazes that are drawn in many ways, and then scaled, blurred and compressed. Each must be read right or
//! refused, and nine in ten read right.

mod sketch;

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use mazehost_core::draw::THEMES;
use mazehost_core::read::{ParsedMaze, Reader};
use mazehost_core::{AnyMaze, GridKind, Mask, Maze, Point, Style, Xy};

use self::sketch::{BLACK, Border, Dice, Ends, Sketch, WHITE, jpeg, png};

const SAMPLES: u64 = 40;

/// A clean picture of a perfect maze.
struct Sample {
    maze: AnyMaze,
    picture: RgbImage,
    /// The pixel at which the grid starts, on both axes, and the pixels to one unit of it.
    origin: f64,
    cell: f64,
    /// How it was drawn.
    story: String,
}

fn by_others(dice: &mut Dice, [cell, wall]: [u32; 2]) -> Sample {
    let is_tiles = cell == 2 * wall;
    let (ink, paper) = dice.pick(&[
        (BLACK, WHITE),
        (BLACK, WHITE),
        (WHITE, BLACK),
        (Rgb([120; 3]), WHITE),
        (Rgb([20, 40, 120]), Rgb([255, 245, 215])),
        (Rgb([200, 200, 210]), Rgb([30, 30, 40])),
    ]);
    let thick = Border::Thick(dice.roll(1, 3));
    let border = dice.pick(&[
        Border::Plain,
        Border::Plain,
        Border::Framed,
        if is_tiles { Border::Open } else { thick },
    ]);
    let marks = Ends::Marks { inset: dice.roll(0, (cell - wall) / 4) };
    let sketch = Sketch {
        ink,
        paper,
        ends: if border == Border::Open || dice.one_in(2) { marks } else { Ends::Gaps },
        border,
        has_outlines: is_tiles && wall >= 6 && dice.one_in(3),
        ..Sketch::plain(cell, wall, dice.roll(0, 1) * dice.roll(1, 20))
    };
    let maze = dice.maze();
    let origin = f64::from(sketch.origin()) + f64::from(wall) / 2.0;
    Sample {
        picture: sketch.draw(&maze),
        maze: maze.into(),
        origin,
        cell: cell.into(),
        story: format!("{sketch:?}"),
    }
}

fn by_us(dice: &mut Dice, grid: GridKind) -> Sample {
    let mask = if dice.one_in(2) { Mask::None } else { Mask::default() };
    let builder = Maze::builder().grid(grid).mask(mask).seed(dice.0);
    let builder = match grid {
        GridKind::Circle => builder.rings(dice.roll(4, 8) as usize),
        _ => builder.size(dice.roll(8, 14) as usize, dice.roll(7, 11) as usize),
    };
    let maze = builder.build_any().unwrap();
    let cell = dice.roll(16, 26) * if matches!(grid, GridKind::Triangle | GridKind::Octagon) { 2 } else { 1 };
    let wall = dice.roll(2, 3);
    let mut style = Style::default();
    style.theme = dice.pick(&THEMES);
    style.cell_size = Some(cell as usize);
    style.wall_width = Some(wall as usize);
    style.doors = Some(dice.one_in(3));
    let mut bytes = Vec::new();
    maze.write_styled("png".parse().unwrap(), &style, &mut bytes).unwrap();
    Sample {
        maze,
        picture: image::load_from_memory(&bytes).unwrap().into_rgb8(),
        origin: f64::from(cell / 2) + f64::from(wall) / 2.0,
        cell: cell.into(),
        story: format!("{grid}, {}, cell {cell}, wall {wall}, doors {:?}", style.theme.name, style.doors),
    }
}

/// What happens to a picture on its way to us.
#[derive(Debug)]
struct Wear {
    percent: u32,
    filter: FilterType,
    blur: f32,
    jpeg_quality: Option<u32>,
}

impl Wear {
    fn roll(dice: &mut Dice, least_percent: u32) -> Self {
        Self {
            percent: if dice.one_in(4) { 100 } else { dice.roll(least_percent, 130) },
            filter: dice.pick(&[FilterType::Triangle, FilterType::CatmullRom, FilterType::Lanczos3]),
            blur: dice.pick(&[0.0, 0.0, 0.6, 1.0]),
            jpeg_quality: dice.one_in(2).then(|| dice.roll(30, 95)),
        }
    }

    /// The file, and how many times as large as before the picture is across and down.
    fn apply(&self, picture: &RgbImage) -> (Vec<u8>, Xy) {
        let [width, height] = [picture.width(), picture.height()].map(|len| len * self.percent / 100);
        let mut worn = imageops::resize(picture, width, height, self.filter);
        if self.blur > 0.0 {
            worn = imageops::blur(&worn, self.blur);
        }
        let bytes = self.jpeg_quality.map_or_else(|| png(&worn), |quality| jpeg(&worn, quality));
        (
            bytes,
            (f64::from(width) / f64::from(picture.width()), f64::from(height) / f64::from(picture.height())),
        )
    }
}

fn distance(one: Xy, other: Xy) -> f64 {
    (one.0 - other.0).hypot(one.1 - other.1)
}

impl Sample {
    /// Whether `read` is the maze, in cells, in tiles or in pixels.
    fn is_read_right(&self, read: &AnyMaze, scale: Xy) -> bool {
        let maze = &self.maze;
        let may_be_reversed =
            read.typed_notices().iter().any(|notice| notice.to_string().contains("taken to be"));
        let (Some(moves), Some(expected)) = (read.solution(), maze.solution()) else { return false };
        if read.is_pixel_map() {
            let unscaled =
                |pixel: usize, scale: f64| ((pixel as f64 + 0.5) / scale - self.origin) / self.cell;
            let mut way: Vec<_> =
                read.path().map(|at| (unscaled(at.x, scale.0), unscaled(at.y, scale.1))).collect();
            let is_right = self.is_the_way(&way);
            way.reverse();
            return is_right || may_be_reversed && self.is_the_way(&way);
        }
        if read.is_tile_map() {
            return moves.len() == 2 * expected.len();
        }
        let ends = [read.entry(), read.exit()];
        let has_ends =
            ends == [maze.entry(), maze.exit()] || may_be_reversed && ends == [maze.exit(), maze.entry()];
        has_ends && read.as_square().map(Maze::walls) == maze.as_square().map(Maze::walls)
    }

    /// Whether `way` runs from the entry to the exit by every cell of the solution. One that crossed a wall,
    /// or went round the outside, would miss some.
    fn is_the_way(&self, way: &[Xy]) -> bool {
        let tiling = self.maze.tiling();
        let is_near = |cell: Point, place: Xy, slack: f64| {
            let centre = tiling.centre(cell);
            let reach = tiling.edges(cell).map(|edge| distance(centre, edge.from)).fold(0.0, f64::max);
            distance(centre, place) <= reach + slack
        };
        // An arrow stands up to half a cell outside its door.
        is_near(self.maze.entry(), way[0], 0.5)
            && is_near(self.maze.exit(), way[way.len() - 1], 0.5)
            && self.maze.path().all(|cell| way.iter().any(|&place| is_near(cell, place, 0.1)))
    }
}

/// Returns the share that is read right.
#[track_caller]
fn assert_none_is_misread(seeds: &[u64], least_percent: u32, draw: fn(&mut Dice) -> Sample) -> f64 {
    let mut misread = Vec::new();
    let mut refused = 0;
    for seed in seeds.iter().copied() {
        let mut dice = Dice(seed);
        let sample = draw(&mut dice);
        let wear = Wear::roll(&mut dice, least_percent);
        let (bytes, scale) = wear.apply(&sample.picture);
        let story = format!("seed {seed}: {}, {wear:?}", sample.story);
        match Reader::default().parse(&bytes, "picture").and_then(ParsedMaze::into_maze) {
            Ok(read) if sample.is_read_right(&read, scale) => {}
            Ok(_) => misread.push(story),
            Err(error) => {
                println!("{story}: {error}");
                refused += 1;
            }
        }
    }
    assert_eq!(misread, [""; 0]);
    1.0 - f64::from(refused) / seeds.len() as f64
}

#[track_caller]
fn assert_nine_in_ten_are_read(draw: fn(&mut Dice) -> Sample) {
    let share = assert_none_is_misread(&(0..SAMPLES).collect::<Vec<_>>(), 60, draw);
    assert!(share >= 0.9, "only {share} are read");
}

fn lines(dice: &mut Dice) -> Sample {
    let sizes = [dice.roll(10, 22), dice.roll(1, 4)];
    by_others(dice, sizes)
}

fn tiles(dice: &mut Dice) -> Sample {
    let tile = dice.roll(5, 10);
    by_others(dice, [2 * tile, tile])
}

fn our_squares(dice: &mut Dice) -> Sample {
    by_us(dice, GridKind::Square)
}

fn our_other_grids(dice: &mut Dice) -> Sample {
    let grid = dice.pick(&[GridKind::Hexagon, GridKind::Triangle, GridKind::Octagon, GridKind::Circle]);
    by_us(dice, grid)
}

fn any_kind(dice: &mut Dice) -> Sample {
    dice.pick(&[lines, tiles, our_squares, our_other_grids])(dice)
}

#[test]
fn lines_by_others_are_read_right_or_refused() {
    assert_nine_in_ten_are_read(lines);
}

#[test]
fn tiles_by_others_are_read_right_or_refused() {
    assert_nine_in_ten_are_read(tiles);
}

#[test]
fn squares_of_our_own_are_read_right_or_refused() {
    assert_nine_in_ten_are_read(our_squares);
}

#[test]
fn other_grids_of_our_own_are_read_right_or_refused() {
    assert_nine_in_ten_are_read(our_other_grids);
}

#[test]
fn pictures_shrunk_past_reading_are_never_misread() {
    let share = assert_none_is_misread(&(0..SAMPLES).collect::<Vec<_>>(), 15, any_kind);
    assert!(share >= 0.5, "only {share} are read");
}

#[test]
fn small_marks_blurred_shapes_and_dark_pages_mislead_nobody() {
    assert_none_is_misread(&[1689], 60, lines);
    assert_none_is_misread(&[442, 729, 868, 2830, 3748, 4685], 60, tiles);
    assert_none_is_misread(&[1549, 1714], 60, our_other_grids);
    assert_none_is_misread(&[283, 667, 703, 4039], 15, any_kind);
}
