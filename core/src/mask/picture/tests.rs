use std::io::Cursor;

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
use image::{ColorType, ImageDecoder, ImageEncoder, ImageReader};

use super::*;

fn encode_noise(mut encoder: impl ImageEncoder, colours: ColorType, turn: u8) {
    let mut state = u64::from(turn);
    let noise = std::iter::repeat_with(|| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    });
    let samples: Vec<u8> = noise.take(29 * 18 * usize::from(colours.bytes_per_pixel())).collect();
    let exif = [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[turn][..], &[0; 7]].concat();
    encoder.set_exif_metadata(exif).unwrap();
    encoder.write_image(&samples, 29, 18, colours.into()).unwrap();
}

/// The grey of release 1.1 is that of `image` 0.25.10 on x86-64.
fn assert_as_image(bytes: &[u8]) {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().unwrap();
    let mut decoder = reader.into_decoder().unwrap();
    let orientation = decoder.orientation().unwrap();
    let mut expected = DynamicImage::from_decoder(decoder).unwrap();
    expected.apply_orientation(orientation);
    let (picture, _) = Picture::in_grey(bytes, 1).unwrap().unwrap();
    assert_eq!((picture.width as u32, picture.height as u32), (expected.width(), expected.height()));
    assert_eq!(picture.pixels.as_flattened(), expected.into_luma_alpha8().into_raw());
}

#[test]
fn pixels_equal_those_of_image() {
    use ColorType::{L8, L16, La8, La16, Rgb8, Rgb16, Rgba8, Rgba16};
    for turn in 0..=9 {
        for colours in [L8, La8, Rgb8, Rgba8, L16, La16, Rgb16, Rgba16] {
            let mut png = Vec::new();
            let mut jpeg = Vec::new();
            encode_noise(PngEncoder::new(&mut png), colours, turn);
            assert_as_image(&png);
            if matches!(colours, L8 | Rgb8) {
                encode_noise(JpegEncoder::new(&mut jpeg), colours, turn);
                assert_as_image(&jpeg);
            }
        }
    }
}

#[test]
fn a_jpeg_needs_all_its_scans_and_no_more() {
    let mut jpeg = Vec::new();
    encode_noise(JpegEncoder::new(&mut jpeg), ColorType::Rgb8, 1);
    assert_as_image(&[&jpeg[..], b"trailing"].concat());
    assert_as_image(&[&jpeg[..20], &[0; 9], &jpeg[20..]].concat());
    assert_as_image(&jpeg[..jpeg.len() - 2]);
    for len in 3..jpeg.len() - 2 {
        for end in [&[][..], &[0xFF, 0xD9]] {
            let cut = Picture::in_colour(&[&jpeg[..len], end].concat());
            assert!(matches!(cut, Some(Err(Undecodable::Damaged(_)))), "cut at {len}");
        }
    }
}

#[test]
fn the_limit_is_64_megapixels() {
    assert!(checked_area((8192, 8192)).is_ok());
    assert!(matches!(checked_area((8192, 8193)), Err(Undecodable::TooLarge)));
}

#[test]
fn an_animation_may_have_only_so_many_frames() {
    let frames = |count| {
        let frame = |_| Ok(image::Frame::new(image::RgbaImage::new(1, 1)));
        image::Frames::new(Box::new((0..count).map(frame)))
    };
    assert!(animation::last_frame(frames(3), 3).is_ok());
    assert!(matches!(animation::last_frame(frames(u64::MAX), 3), Err(Undecodable::Unsupported { .. })));
}

#[test]
fn an_svg_is_drawn_at_the_size_that_is_asked_for_within_the_limit() {
    let svg =
        |size: &str| format!(r#"<svg {size}><rect width="9" height="9" fill="red" opacity="0.5"/></svg>"#);
    let size = |picture: Picture<[u8; 4]>| (picture.width, picture.height);
    let small = svg(r#"viewBox="0 0 24 12""#);
    let own = Picture::in_colour(small.as_bytes()).unwrap().unwrap();
    assert_eq!(own.pixels[0], [255, 0, 0, 128]);
    assert_eq!(size(own), (24, 12));
    assert_eq!(size(Picture::enlarged(small.as_bytes(), 100).unwrap().unwrap()), (100, 50));
    let long = svg(r#"width="1e9" height="1e5" viewBox="0 0 1e4 1""#);
    assert_eq!(size(Picture::in_colour(long.as_bytes()).unwrap().unwrap()), (65_536, 7));
    assert!(Picture::enlarged(b"\xFF\xD8\xFF", 100).is_none());
}
