//! Masks from text, grids and pictures.

use image::{Rgba, RgbaImage};
use mazehost::{Mask, MaskScale, Maze};

use crate::rules::make;
use crate::support::hex::Hex;
use crate::support::{Sandbox, shipped_for_any_board};

fn mask_of(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let maze = Hex::parse(&sandbox.stdout(arguments));
    maze.assert_rules();
    maze.mask()
}

#[test]
fn every_algorithm_keeps_the_rules_around_text_and_inside_it() {
    for (algorithm, invert) in shipped_for_any_board().iter().flat_map(|name| [(name, false), (name, true)]) {
        for scale in [MaskScale::Times(1), MaskScale::Auto] {
            let text = Mask::Text("Où ?\nЖ8%".into());
            let builder = Maze::builder()
                .size(80, 60)
                .seed(5)
                .algorithm(algorithm)
                .mask(text)
                .mask_invert(invert)
                .mask_scale(scale);
            let perfect = make(&builder);
            perfect.assert_rules();
            assert_eq!(perfect.loops(), 0);
            make(&builder.loops(1.0)).assert_rules();
        }
    }
}

#[test]
fn text_is_drawn_in_letters() {
    let sandbox = Sandbox::new();
    let expected =
        [".......", ".#####.", "...#...", "...#...", "...#...", "...#...", "...#...", "...#...", "......."];
    assert_eq!(mask_of(&sandbox, "--size 7x9 --mask text:T"), expected);
    assert_eq!(mask_of(&sandbox, "--mask text:e\u{301}"), mask_of(&sandbox, "--mask text:é"));
    assert_ne!(mask_of(&sandbox, "--mask text:e"), mask_of(&sandbox, "--mask text:é"));
    sandbox.run("--mask text:迷").refuses("U+8FF7");
    sandbox.run("--mask text:").refuses("the text is empty");
}

#[test]
fn a_mask_that_does_not_fit_names_a_size_that_does() {
    let sandbox = Sandbox::new();
    sandbox.write("wide.txt", "#.".repeat(20) + "\n" + &".".repeat(40));
    for mask in [
        "--mask text:HELLO",
        r"--mask text:A\nB\nC",
        "--mask-scale 5",
        "--mask wide.txt",
        "--size 3x3 --mask-invert",
    ] {
        let run = sandbox.run(mask).refuses("it needs a maze of at least");
        let size = run.stderr.split('`').nth(1).unwrap();
        mask_of(&sandbox, &format!("{} {size}", mask.trim_start_matches("--size 3x3")));
    }
    sandbox.run("--size 2x2 --mask grid:##/##").refuses("leaves no room");
    sandbox.run("--mask none --mask-invert").refuses("no inside");
    sandbox.run("--mask-scale 0").refuses("mask_scale");
}

#[test]
fn the_42_is_enlarged() {
    let sandbox = Sandbox::new();
    let doubled = mask_of(&sandbox, "--size 16x12 --mask-scale 2");
    assert_eq!(doubled[1..3], [".##......######.", ".##......######."]);
    assert_eq!(mask_of(&sandbox, "--size 16x12 --mask-scale auto"), doubled);
}

#[test]
fn islands_are_joined_by_the_shortest_bridges() {
    let sandbox = Sandbox::new();
    let arguments = "--size 9x4 --mask-invert --mask grid:##..##..#/........./........./....##...";
    sandbox.run(arguments).says("4 islands, joined by 3 bridges of 6 cells");
    assert_eq!(mask_of(&sandbox, arguments), [".........", "####.####", "####.####", "####..###"]);
}

#[test]
fn a_picture_keeps_its_proportions_and_only_dark_is_solid() {
    let sandbox = Sandbox::new();
    let square = |background| {
        RgbaImage::from_fn(64, 64, |x, y| {
            if (16..48).contains(&x) && (16..48).contains(&y) { Rgba([20, 20, 60, 255]) } else { background }
        })
    };
    square(Rgba([0, 0, 0, 0])).save(sandbox.path("clear.png")).unwrap();
    image::DynamicImage::from(square(Rgba([255; 4]))).into_rgb8().save(sandbox.path("white.jpg")).unwrap();
    sandbox.copy(sandbox.path("white.jpg"), "misnamed.png");
    for file in ["clear.png", "white.jpg", "misnamed.png"] {
        assert_eq!(
            mask_of(&sandbox, &format!("--size 8x4 --mask {file}")),
            ["........", "...##...", "...##...", "........"]
        );
    }
    assert_eq!(
        mask_of(&sandbox, "--size 4x4 --mask clear.png --mask-invert"),
        ["####", "#..#", "#..#", "####"]
    );
    RgbaImage::from_pixel(5, 5, Rgba([0, 0, 0, 255])).save(sandbox.path("cropped.png")).unwrap();
    assert_eq!(mask_of(&sandbox, "--size 6x4 --mask cropped.png"), ["......", "..##..", "..##..", "......"]);
    RgbaImage::new(5, 5).save(sandbox.path("blank.png")).unwrap();
    sandbox.run("--mask blank.png --mask-invert").refuses("is dark enough");
    sandbox.run("--mask clear.png -o clear.png").refuses("is the mask");
}

#[test]
fn a_bad_mask_file_is_named_with_its_fault() {
    let sandbox = Sandbox::new();
    let mut enormous = Vec::new();
    let mut writer = png::Encoder::new(&mut enormous, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    drop(writer);
    sandbox
        .write("enormous.png", &enormous)
        .write("cut.png", &enormous[..20])
        .write("grid.txt", "..#\r\n.x.\r\n");
    sandbox.run("--mask enormous.png").refuses("64 megapixels");
    sandbox.run("--mask cut.png").refuses("cut.png: the picture is damaged");
    sandbox.run("--mask grid.txt").refuses("line 2, column 2");
    sandbox.run("--mask HELLO").refuses("text:WORDS");
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused() {
    let sandbox = Sandbox::new();
    let mut jpeg = std::io::Cursor::new(Vec::new());
    let disc = |x: u32, y: u32| {
        image::Luma([if x.abs_diff(100).pow(2) + y.abs_diff(100).pow(2) < 6400 { 0u8 } else { 255 }])
    };
    image::GrayImage::from_fn(200, 200, disc).write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    let jpeg = jpeg.into_inner();
    let whole = sandbox.write("m.jpg", &jpeg).stdout("--mask m.jpg --seed 1");
    assert_eq!(
        sandbox.write("m.jpg", [&jpeg[..], b"trailer"].concat()).stdout("--mask m.jpg --seed 1"),
        whole
    );
    for tenths in 1..10 {
        for end in [&b""[..], b"\xFF\xD9"] {
            sandbox.write("m.jpg", [&jpeg[..jpeg.len() * tenths / 10], end].concat());
            sandbox.run("--mask m.jpg").refuses("save it again");
        }
    }
}

#[test]
fn mask_at_places_the_top_left_corner() {
    let sandbox = Sandbox::new();
    let mask = |arguments: &str| Hex::parse(&sandbox.stdout(arguments)).mask();
    assert_eq!(mask("--size 5x3 --mask grid:##/#. --mask-at 2,1"), [".....", "..##.", "..#.."]);
    assert_eq!(mask("--size 20x15 --mask-at 6,5"), mask("--size 20x15"));
    sandbox.run("--size 20x15 --mask-at 14,5").refuses("at 14,5 it needs a maze of at least 21x10");
    sandbox.run("--mask-at -1,0").refuses("counted from 0");
    sandbox.run("--mask-at 1,1 --mask none").exits(0).says("`mask_at` is ignored");
}
