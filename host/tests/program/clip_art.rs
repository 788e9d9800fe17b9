//! Pictures at the start and the goal.

use image::{Rgb, RgbImage};

use crate::support::Sandbox;
use crate::support::picture::{Picture, is_close};

const START: [u8; 3] = [0, 255, 255];
const GOAL: [u8; 3] = [255, 0, 255];
const PICTURES: &str = "--start-picture start.png --goal-picture goal.svg --seed 1 --theme print";

/// A sandbox with a square of each colour. One lies in a wide white margin.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let pixel = |x, y| Rgb(if (40..60).contains(&x) && (10..30).contains(&y) { START } else { [250; 3] });
    RgbImage::from_fn(100, 80, pixel).save(sandbox.path("start.png")).unwrap();
    let square = r##"<rect x="2" y="2" width="5" height="5" fill="#f0f"/>"##;
    sandbox.write(
        "goal.svg",
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{square}</svg>"#),
    );
    sandbox
}

/// The left, the top, the right and the bottom of the pixels of one colour.
#[track_caller]
fn bounds(picture: &Picture, colour: [u8; 3]) -> [u32; 4] {
    let pixels = || picture.0.enumerate_pixels().filter(|(.., pixel)| is_close(pixel.0, colour));
    let xs = || pixels().map(|(x, ..)| x);
    let ys = || pixels().map(|(_, y, _)| y);
    [xs().min(), ys().min(), xs().max(), ys().max()].map(Option::unwrap)
}

/// Both squares are whole, and large enough to be made out. The start is above the walls, and the goal below.
#[track_caller]
fn assert_stand_outside(picture: &Picture) {
    let [start, goal, walls] = [START, GOAL, [0; 3]].map(|colour| bounds(picture, colour));
    for [left, top, right, bottom] in [start, goal] {
        assert!(right - left > 30 && (right - left).abs_diff(bottom - top) <= 2, "{start:?} {goal:?}");
    }
    assert!(start[3] < walls[1] + 8 && goal[1] + 8 > walls[3], "{start:?} {goal:?} {walls:?}");
}

#[test]
fn they_stand_outside_the_doors_in_every_picture() {
    let sandbox = sandbox();
    for grid in ["square", "hexagon"] {
        let maze = format!("--grid {grid} --size 6x6 --mask none");
        sandbox.run(&format!("{maze} {PICTURES} -o a.png -o a.gif -o a.svg -o a.json")).exits(0);
        assert_stand_outside(&Picture::open(sandbox.path("a.png")));
        assert_stand_outside(&Picture::open(sandbox.path("a.gif")));
        assert_eq!(sandbox.read("a.svg").matches("<image class=").count(), 2);
        assert_eq!(sandbox.read("a.json"), sandbox.stdout(&format!("{maze} --seed 1 --format json")));
    }
}

#[test]
fn one_lies_in_its_cell_where_there_is_no_door() {
    let sandbox = sandbox();
    sandbox.run(&format!("--grid circle --rings 4 {PICTURES} -o a.png")).exits(0);
    let picture = Picture::open(sandbox.path("a.png"));
    let (width, height) = picture.0.dimensions();
    assert!(is_close(picture.pixel(width as usize / 2, height as usize / 2), GOAL));
    let [left, _, right, _] = bounds(&picture, GOAL);
    // The cell is 45 pixels across, and the corners of the square must stay inside it.
    assert!((24..=31).contains(&(right - left)), "{left} {right}");
}

#[test]
fn a_picture_that_will_not_do_is_refused() {
    let sandbox = sandbox();
    sandbox.write("words.png", "no picture");
    RgbImage::from_pixel(9, 9, Rgb([255; 3])).save(sandbox.path("white.png")).unwrap();
    for (flags, words) in [
        ("--start-picture lost.png -o a.svg", "lost.png"),
        ("--goal-picture words.png -o a.svg", "it is no picture"),
        ("--goal-picture white.png -o a.svg", "it is blank"),
        ("--start-picture start.png -o start.png", "the start picture"),
    ] {
        sandbox.run(flags).refuses(words);
    }
    sandbox.run("--start-picture start.png").exits(0).says("`start_picture` has no effect");
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn a_pdf_shows_them_and_stores_each_once() {
    let sandbox = sandbox();
    sandbox.run(&format!("--size 6x6 --mask none {PICTURES} --paper a5 --poster -o a.pdf")).exits(0);
    sandbox.shell("pdftoppm -r 100 -png -singlefile a.pdf page").exits(0);
    assert_stand_outside(&Picture::open(sandbox.path("page.png")));

    sandbox.write("list.csv", "name\nAl\nBo\nCy\n");
    sandbox.run(&format!("book --list list.csv {PICTURES}")).exits(0);
    let objects =
        sandbox.shell("pdfimages -list book.pdf | awk '$3 == \"image\" { print $11 }'").exits(0).stdout;
    let mut objects: Vec<_> = objects.lines().collect();
    assert_eq!(objects.len(), 12);
    objects.sort_unstable();
    objects.dedup();
    assert_eq!(objects.len(), 2);
}
