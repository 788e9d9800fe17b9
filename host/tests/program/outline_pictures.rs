//! What is taken for the shape in the picture of an outline.

use crate::support::Sandbox;
use crate::support::hex::Hex;

const FISH: &str = "M20 100C60 30 130 40 150 95L185 60V140L150 105C130 160 60 170 20 100Z";
const INSIDE_A_FISH: &str = "M50 85h6v6h-6zM90 80q15 20 0 40M110 80q15 20 0 40";

fn path(steps: &str, paint: &str) -> String {
    format!(r#"<path d="{steps}" {paint}/>"#)
}

fn solid(steps: &str, colour: &str) -> String {
    path(steps, &format!(r#"fill="{colour}""#))
}

fn drawn(steps: &str, colour: &str) -> String {
    path(steps, &format!(r#"fill="none" stroke="{colour}" stroke-width="2""#))
}

fn ground(colour: &str) -> String {
    solid("M0 0H200V200H0Z", colour)
}

fn ring(width: usize) -> String {
    format!(r#"<circle cx="100" cy="100" r="80" fill="none" stroke="black" stroke-width="{width}"/>"#)
}

/// The `shapes` of an SVG as pixels, which are quicker to study than the SVG itself.
fn pixels(shapes: &[String]) -> image::RgbaImage {
    use resvg::{tiny_skia, usvg};
    let svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200">{}</svg>"#, shapes.concat());
    let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &usvg::Resolvers::default()).unwrap();
    let mut pixmap = tiny_skia::Pixmap::new(200, 200).unwrap();
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    image::RgbaImage::from_raw(200, 200, pixmap.take_demultiplied()).unwrap()
}

/// The outline in `file` on a grid of 30x30, as rows with a `.` for each cell inside it, and the notices.
fn outline_in(sandbox: &Sandbox, file: &str) -> (String, String) {
    let run = sandbox.run(&format!("--outline {file} --size 30x30 --seed 1")).exits(0);
    (Hex::parse(&run.stdout).mask().join("\n"), run.stderr)
}

fn outline_of(shapes: &[String]) -> (String, String) {
    let sandbox = Sandbox::new();
    pixels(shapes).save(sandbox.path("a.png")).unwrap();
    outline_in(&sandbox, "a.png")
}

/// The edge may fall a cell differently here and there.
#[track_caller]
fn assert_alike(one: &str, other: &str) {
    let differences = one.chars().zip(other.chars()).filter(|(one, other)| one != other).count();
    assert!(differences < 45, "{differences} cells differ:\n{one}\n{other}");
}

#[test]
fn a_line_drawing_is_filled() {
    let (fish, _) = outline_of(&[solid(FISH, "black")]);
    let lines = |colour| drawn(FISH, colour) + &drawn(INSIDE_A_FISH, colour);
    let with_a_gap = drawn(&FISH.replace("20 100Z", "24 106"), "black");
    let frame = drawn("M5 5H195V195H5Z", "black");
    for shapes in [
        [ground("white"), lines("black")],
        [ground("white"), lines("#aaa")],
        [ground("white"), lines("yellow")],
        [ground("#123"), lines("white")],
        [String::new(), lines("white")],
        [String::new(), with_a_gap],
        [frame, lines("black")],
    ] {
        let (filled, notices) = outline_of(&shapes);
        assert_alike(&filled, &fish);
        assert!(notices.contains("taken for a line drawing"), "{notices}");
    }
    let sandbox = Sandbox::new();
    pixels(&[drawn("M20 20V180H180V60", "black")]).save(sandbox.path("open.png")).unwrap();
    sandbox.run("--outline open.png").exits(0).says("thin lines that enclose nothing");
}

#[test]
fn a_photograph_of_a_page_gives_the_drawing_on_it() {
    let (fish, _) = outline_of(&[solid(FISH, "black")]);
    let sandbox = Sandbox::new();
    for table in ["white", "#432", "#c96"] {
        let page =
            pixels(&[ground(table), solid("M8 14L190 8L194 186L12 192Z", "white"), drawn(FISH, "#333")]);
        // The light falls off to the left, where the paper is darker than mid-grey.
        let lit =
            |x, y| [0, 1, 2].map(|channel| (u32::from(page[(x, y)][channel]) * (200 + x) / 450) as u8).into();
        image::RgbImage::from_fn(200, 200, lit).save(sandbox.path("a.jpg")).unwrap();
        assert_alike(&outline_in(&sandbox, "a.jpg").0, &fish);
    }
}

#[test]
fn a_light_shape_is_told_from_its_ground() {
    let (fish, _) = outline_of(&[solid(FISH, "black")]);
    let dark_tail = solid("M145 100L185 60V140Z", "navy");
    for shapes in [
        [String::new(), solid(FISH, "white")],
        [ground("white"), solid(FISH, "yellow")],
        [ground("white"), solid(FISH, "#ccc")],
        [ground("gold"), solid(FISH, "white")],
        [ground("white"), solid(FISH, "yellow") + &dark_tail],
        [String::new(), solid(FISH, "white") + &dark_tail],
    ] {
        let (shape, notices) = outline_of(&shapes);
        assert_alike(&shape, &fish);
        assert!(!notices.contains("picture"), "{notices}");
    }
    let (shape, notices) = outline_of(&[ground("navy"), solid(FISH, "white")]);
    assert_alike(&shape, &fish);
    assert!(notices.contains("dark all round"), "{notices}");
}

#[test]
fn what_is_no_part_of_a_dark_shape_leaves_its_maze_as_it_is() {
    let fish = solid(FISH, "black");
    let (alone, _) = outline_of(&[ground("white"), fish.clone()]);
    let shadow = format!(r#"<g transform="translate(10 14)">{}</g>"#, solid(FISH, "#bbb"));
    for (behind, is_told) in [
        (ground("white") + &drawn("M5 5H195V195H5Z", "#aaa"), false),
        (ground("white") + &shadow, true),
        (solid("M10 10H195V190H10Z", "white"), true),
    ] {
        let (shape, notices) = outline_of(&[behind, fish.clone()]);
        assert_alike(&shape, &alone);
        assert_eq!(notices.contains("taken for ground or for holes"), is_told, "{notices}");
    }
}

#[test]
fn a_bold_ring_keeps_its_hole_whatever_colour_that_has() {
    let middle = |rows: &str| rows.lines().nth(15).unwrap().as_bytes()[15];
    assert_eq!(middle(&outline_of(&[ring(3)]).0), b'.');
    assert_eq!(middle(&outline_of(&[ring(10)]).0), b'#');
    let (badge, notices) =
        outline_of(&[solid("M20 20H180V180H20Z", "navy"), solid("M60 60H140V140H60Z", "yellow")]);
    assert_eq!(middle(&badge), b'#');
    assert!(notices.contains("taken for ground or for holes"), "{notices}");
}

#[test]
fn a_mask_and_the_picture_of_a_plugin_take_only_the_dark_and_say_so() {
    let sandbox = Sandbox::new();
    let square = solid("M20 60H90V140H20Z", "navy");
    pixels(std::slice::from_ref(&square)).save(sandbox.path("dark.png")).unwrap();
    pixels(&[square, solid("M110 60H180V140H110Z", "yellow")]).save(sandbox.path("both.png")).unwrap();
    for flag in ["--mask ", "--algo picture --opt picture="] {
        let [dark, both] =
            ["dark", "both"].map(|name| sandbox.run(&format!("--seed 1 {flag}{name}.png")).exits(0));
        assert_eq!(dark.stdout, both.stdout);
        assert!(!dark.stderr.contains("light ones"));
        both.says("its light ones are left out");
    }
}
