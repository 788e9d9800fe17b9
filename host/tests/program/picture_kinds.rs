//! Each kind of picture file, as a maze, a mask and an outline.

use image::codecs::gif::GifEncoder;
use image::{Frame, Rgb, RgbImage, Rgba, RgbaImage};

use crate::support::Sandbox;

const DISC: &str = r#"<circle cx="12" cy="12" r="8"/>"#;

fn icon(elements: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{elements}</svg>"#)
}

/// A sandbox with one maze in each kind of picture, named `m`.
fn with_mazes() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("--seed 1 --size 6x5 --cell-size 12 -o m.txt -o m.png -o m.gif -o m.svg").exits(0);
    let picture = image::open(sandbox.path("m.png")).unwrap();
    picture.save(sandbox.path("m.bmp")).unwrap();
    picture.save(sandbox.path("m.webp")).unwrap();
    sandbox
}

#[test]
fn a_maze_is_read_from_each_kind_and_its_path_is_drawn_on_it() {
    let sandbox = with_mazes();
    let size = |name: &str| image::image_dimensions(sandbox.path(name)).unwrap();
    for name in ["m.gif", "m.svg", "m.bmp", "m.webp"] {
        assert_eq!(sandbox.stdout(&format!("convert {name} --format hex")), sandbox.read("m.txt"), "{name}");
        sandbox.run(&format!("solve {name} -o solved.png")).exits(0);
        assert_eq!(size("solved.png"), size("m.png"), "{name}");
    }
    sandbox.run("solve m.svg -o solved.svg").exits(0);
    assert!(sandbox.read("solved.svg").len() > sandbox.read("m.svg").len());
}

#[test]
fn each_kind_is_refused_if_it_is_cut_short() {
    let sandbox = with_mazes();
    for name in ["m.png", "m.gif", "m.svg", "m.bmp", "m.webp"] {
        let bytes = sandbox.bytes(name);
        sandbox.write("cut", &bytes[..bytes.len() * 2 / 3]);
        for command in ["solve", "--mask", "--outline"] {
            sandbox.run(&format!("{command} cut")).refuses("the picture is damaged or cut short");
        }
    }
}

#[test]
fn each_kind_is_the_same_mask_and_outline_as_a_png() {
    let sandbox = Sandbox::new();
    let is_dark = |x, y| (4..20).contains(&x) && (8..16).contains(&y);
    let bar = RgbImage::from_fn(24, 24, |x, y| Rgb([if is_dark(x, y) { 0 } else { 255 }; 3]));
    for name in ["bar.png", "bar.gif", "bar.bmp", "bar.webp"] {
        bar.save(sandbox.path(name)).unwrap();
    }
    sandbox.write("bar.svg", icon(r#"<rect x="4" y="8" width="16" height="8"/>"#));
    for flags in ["--size 12x12 --mask", "--size 20x10 --outline"] {
        let maze = |kind: &str| sandbox.stdout(&format!("--seed 1 {flags} bar.{kind}"));
        for kind in ["gif", "bmp", "webp", "svg"] {
            assert_eq!(maze(kind), maze("png"), "{flags} {kind}");
        }
    }
    sandbox.run("--outline missing.svg").refuses(if cfg!(windows) { "(os error 2)" } else { "No such file" });
}

#[test]
fn an_animation_gives_its_last_frame_laid_over_the_others() {
    let sandbox = Sandbox::new();
    let dot = |at| RgbaImage::from_fn(5, 3, |x, y| Rgba([0, 0, 0, if (x, y) == (at, 1) { 255 } else { 0 }]));
    let mut bytes = Vec::new();
    GifEncoder::new(&mut bytes).encode_frames([dot(1), dot(3)].map(Frame::new)).unwrap();
    // This encoder clears each frame away. The fourth byte of a frame's control block can say to keep it.
    let control = bytes.windows(3).position(|start| start == b"\x21\xF9\x04").unwrap();
    let maze = |mask: &str| sandbox.stdout(&format!("--seed 1 --size 5x3 --mask {mask}"));
    sandbox.write("cleared.gif", &bytes);
    assert_eq!(maze("cleared.gif"), maze("grid:...../...#./....."));
    bytes[control + 3] = 0b101;
    sandbox.write("kept.gif", &bytes);
    assert_eq!(maze("kept.gif"), maze("grid:...../.#.#./....."));
}

#[test]
fn a_small_icon_gives_a_smooth_outline() {
    let sandbox = Sandbox::new();
    sandbox.write("disc.svg", icon(DISC));
    let solid = |outline: &str| {
        let hex = sandbox.stdout(&format!("--seed 1 --size 101x101 --outline {outline}"));
        hex.lines().take(101).flat_map(str::chars).map(|walls| walls == 'F').collect::<Vec<_>>()
    };
    let differing = solid("disc.svg").into_iter().zip(solid("circle")).filter(|(a, b)| a != b).count();
    assert!(differing < 40, "{differing}");
}

#[test]
fn what_an_svg_has_that_is_not_drawn_is_told() {
    let sandbox = Sandbox::new();
    let run = |elements: &str| sandbox.write("a.svg", icon(elements)).run("--mask a.svg");
    let text = r#"<text y="20">Hi</text>"#;
    run(text).refuses("nothing but text, which is not drawn; turn its text into paths");
    for paper in ["white", "black"] {
        run(&format!(r#"<rect width="24" height="24" fill="{paper}"/>{text}"#)).refuses("text in the SVG");
    }
    run(&format!("{DISC}{text}")).exits(0).says("the text in the SVG is not drawn");
    run("").refuses("it shows no shape");
    sandbox.write("disc.svg", icon(DISC));
    for link in ["disc.svg", "data:image/png;base64,AAAA"] {
        run(&format!(r#"{DISC}<image href="{link}"/>"#)).refuses("holds or links to another picture");
    }
    let nested = |depth| format!("{}{DISC}{}", "<g>".repeat(depth), "</g>".repeat(depth));
    run(&nested(99)).exits(0);
    run(&nested(50_000)).refuses("nested past the limit");
}

#[test]
fn an_svg_in_utf_16_is_read() {
    let sandbox = Sandbox::new();
    let text = format!("\u{FEFF}<?xml version=\"1.0\" encoding=\"UTF-16\"?>\r\n<!-- Mine -->{}", icon(DISC));
    sandbox.write("wide.svg", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.write("plain.svg", icon(DISC));
    assert_eq!(sandbox.stdout("--seed 1 --mask wide.svg"), sandbox.stdout("--seed 1 --mask plain.svg"));
}

#[test]
fn a_header_past_the_limit_is_refused() {
    let sandbox = Sandbox::new();
    let fields = [54, 0, 54, 40, 60_000, 60_000, (24 << 16) + 1, 0, 0, 0, 0, 0, 0u32];
    sandbox.write("a.bmp", [&b"BM"[..], fields.map(u32::to_le_bytes).as_flattened()].concat());
    sandbox.write(
        "a.gif",
        b"GIF89a\xFF\xFF\xFF\xFF\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;",
    );
    for name in ["a.bmp", "a.gif"] {
        sandbox.run(&format!("solve {name}")).refuses("64 megapixels");
    }
}

#[test]
fn other_kinds_of_picture_are_refused_by_name() {
    let sandbox = Sandbox::new();
    for (bytes, kind) in [
        (&b"II*\0\x08\0\0\0"[..], "a TIFF picture"),
        (b"MM\0*\0\0\0\x08", "a TIFF picture"),
        (b"\0\0\0\x1cftypavif\0\0\0\0", "an AVIF picture"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "a HEIC picture"),
        (b"\0\0\x01\0\x01\0\x10\x10", "an ICO icon"),
        (b"%PDF-1.7\n", "a PDF"),
    ] {
        sandbox.write("file", bytes);
        for command in ["solve", "--mask", "--outline"] {
            let run = sandbox.run(&format!("{command} file"));
            run.refuses(&format!("it is {kind}, which is not read; export it as a PNG"));
        }
    }
}

#[test]
fn a_text_whose_title_starts_like_a_picture_is_read_as_text() {
    let sandbox = Sandbox::new();
    let drawing = sandbox.stdout("--seed 1 --size 4x3 --format ascii");
    for title in ["BMX track", "GIF89a", "RIFF to WEBPVP8"] {
        sandbox.run_with_stdin("solve -", format!("{title}\n{drawing}")).exits(0);
    }
}

#[test]
fn our_own_pictures_of_bridges_and_stairs_are_refused() {
    let sandbox = Sandbox::new();
    for (grid, hidden) in [("weave", "whose bridges are not read"), ("floors", "whose stairs are not read")] {
        sandbox.run(&format!("--size 4x4 --grid {grid} -o a.svg -o a.gif")).exits(0);
        sandbox.run("solve a.svg").refuses(hidden);
        sandbox.run("solve a.gif").refuses(hidden);
    }
}
