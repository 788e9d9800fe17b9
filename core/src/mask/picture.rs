//! A PNG or a JPEG as upright pixels. The grey ones equal those of the `image` crate 0.25.10 on
//! x86-64, so that a seed keeps its maze.

use std::fmt::Display;
use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use super::stencil::MOST_DOTS;
use crate::problem::Problem;

pub(crate) struct Picture<P = [u8; 2]> {
    pub width: usize,
    pub height: usize,
    /// Row by row: lightness, or red, green and blue; then opacity.
    pub pixels: Vec<P>,
}

#[derive(Debug)]
pub(crate) enum Undecodable {
    TooLarge,
    Damaged(String),
}

impl Undecodable {
    /// `kind` is what the picture was meant for, and `damage` makes the problem of a broken file.
    pub fn problem(self, kind: &str, damage: fn(String) -> Problem) -> Problem {
        match self {
            Self::TooLarge => {
                Problem::past_limit(format!("it is past the limit of 64 megapixels for {kind}"))
                    .remedy("scale it down")
            }
            Self::Damaged(how) => {
                damage(format!("the picture is damaged or cut short ({how})")).remedy("save it again")
            }
        }
    }
}

/// Makes pixels of samples with so many channels: of one byte each, and of two.
type Converters<P> = [fn(&[u8], usize) -> Vec<P>; 2];

impl Picture {
    /// `None` if the bytes are neither a PNG nor a JPEG.
    pub fn decode(bytes: &[u8], most_pixels: usize) -> Option<Result<Self, Undecodable>> {
        Self::decode_with(bytes, most_pixels, [to_grey::<1>, to_grey::<2>])
    }
}

impl Picture<[u8; 4]> {
    /// `None` if the bytes are neither a PNG nor a JPEG.
    pub fn in_colour(bytes: &[u8]) -> Option<Result<Self, Undecodable>> {
        Self::decode_with(bytes, MOST_DOTS, [to_colour::<1>, to_colour::<2>])
    }
}

impl<P: Copy> Picture<P> {
    fn decode_with(
        bytes: &[u8],
        most_pixels: usize,
        convert: Converters<P>,
    ) -> Option<Result<Self, Undecodable>> {
        match bytes {
            [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1A, b'\n', ..] => {
                Some(decode_png(bytes, most_pixels, convert))
            }
            [0xFF, 0xD8, 0xFF, ..] => Some(decode_jpeg(bytes, most_pixels, convert)),
            _ => None,
        }
    }

    fn upright(self, exif: Option<&[u8]>) -> Self {
        let Some(turn @ 2..=8) = exif.and_then(orientation) else { return self };
        let (width, height) = if turn < 5 { (self.width, self.height) } else { (self.height, self.width) };
        let pixel = |x, y| {
            let (x, y) = if turn < 5 { (x, y) } else { (y, x) };
            let x = if matches!(turn, 2 | 3 | 7 | 8) { self.width - 1 - x } else { x };
            let y = if matches!(turn, 3 | 4 | 6 | 7) { self.height - 1 - y } else { y };
            self.pixels[y * self.width + x]
        };
        Self { width, height, pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect() }
    }
}

fn orientation(exif: &[u8]) -> Option<u16> {
    // A fault in some other tag is no reason to leave the picture on its side.
    let read = exif::Reader::new().continue_on_error(true).read_raw(exif.to_vec());
    let tags = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    match &tags.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value {
        exif::Value::Short(values) if values.len() == 1 => Some(values[0]),
        _ => None,
    }
}

fn damaged(error: impl Display) -> Undecodable {
    Undecodable::Damaged(error.to_string().trim().into())
}

fn check_size(width: usize, height: usize, most_pixels: usize) -> Result<(), Undecodable> {
    match width.checked_mul(height) {
        Some(0) => Err(damaged("its header gives no size")),
        Some(pixels) if pixels <= most_pixels => Ok(()),
        _ => Err(Undecodable::TooLarge),
    }
}

fn decode_png<P: Copy>(
    bytes: &[u8],
    most_pixels: usize,
    convert: Converters<P>,
) -> Result<Picture<P>, Undecodable> {
    // The default is too little for one row of a very wide picture.
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: 512 << 20 });
    decoder.set_transformations(png::Transformations::EXPAND);
    let header = decoder.read_header_info().map_err(damaged)?;
    let width = header.width as usize;
    let height = header.height as usize;
    check_size(width, height, most_pixels)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let exif = reader.info().exif_metadata.clone();
    let mut samples = vec![0; reader.output_buffer_size().ok_or(Undecodable::TooLarge)?];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let pixels =
        convert[usize::from(frame.bit_depth == png::BitDepth::Sixteen)](&samples, frame.color_type.samples());
    Ok(Picture { width, height, pixels }.upright(exif.as_deref()))
}

fn decode_jpeg<P: Copy>(
    bytes: &[u8],
    most_pixels: usize,
    convert: Converters<P>,
) -> Result<Picture<P>, Undecodable> {
    let scans = whole_scans(bytes);
    // Strict mode would refuse padding between the headers.
    let lenient =
        DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(scans.as_deref().unwrap_or(bytes)), lenient);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width, height, most_pixels)?;
    if scans.is_none() {
        return Err(damaged("it is cut short"));
    }
    let exif = decoder.exif().cloned();
    let colours = match decoder.input_colorspace() {
        Some(own @ (ColorSpace::Luma | ColorSpace::LumaA | ColorSpace::RGBA)) => own,
        _ => ColorSpace::RGB,
    };
    // Lenient mode would paint grey whatever part of a scan is missing.
    decoder.set_options(lenient.set_strict_mode(true).jpeg_set_out_colorspace(colours));
    let mut samples = vec![0; width * height * colours.num_components()];
    decoder.decode_into(&mut samples).map_err(damaged)?;
    let pixels = convert[0](&samples, colours.num_components());
    Ok(Picture { width, height, pixels }.upright(exif.as_deref()))
}

/// The JPEG up to the end of its last scan, and an end marker. `None` if scans are missing, which even
/// strict mode lets pass: each of a component's 64 coefficients must be sent down to its lowest bit.
fn whole_scans(bytes: &[u8]) -> Option<Vec<u8>> {
    let is_marker = |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0 | 1 | 0xD0..=0xD8 | 0xFF);
    let next_marker = |from: usize| Some(from + bytes.get(from..)?.windows(2).position(is_marker)?);
    let mut at = 0;
    let mut missing = 0;
    let mut is_progressive = false;
    loop {
        at = next_marker(at)?;
        let &[_, marker, high, low] = bytes[at..].first_chunk()?;
        let end = at + 2 + usize::from(u16::from_be_bytes([high, low]));
        match (marker, bytes.get(at + 4..end)?) {
            (0xD9, _) => return None,
            (0xC0..=0xC3, &[_, _, _, _, _, components, ..]) => {
                (missing, is_progressive) = (64 * i32::from(components), marker == 0xC2);
            }
            (0xDA, &[components, .., first, last, bits]) if !is_progressive || bits.trailing_zeros() >= 4 => {
                let sent = if is_progressive { i32::from(last) - i32::from(first) + 1 } else { 64 };
                missing -= i32::from(components) * sent.max(0);
                if missing <= 0 {
                    let scans = &bytes[..next_marker(end).unwrap_or(bytes.len())];
                    // Strict mode reads zeros past the end of a progressive scan, but trips over ones, which
                    // are no valid code. It may skip to a restart marker first, so they follow one too.
                    let ones = [0xFF, 0].repeat(16);
                    let trap =
                        if is_progressive { [&ones[..], &[0xFF, 0xD0], &ones].concat() } else { vec![] };
                    return Some([scans, &trap, &[0xFF, 0xD9]].concat());
                }
            }
            _ => {}
        }
        at = end;
    }
}

/// From big-endian samples of `BYTES` bytes. Each digit and rounding step decides some colour's lightness.
fn to_grey<const BYTES: usize>(samples: &[u8], channels: usize) -> Vec<[u8; 2]> {
    const WEIGHTS: [f32; 3] = [0.212_647_84, 0.715_179_2, 0.072_173_04];
    let step = 1.0 / if BYTES == 1 { 255.0 } else { 65535.0 };
    let value = |sample: [u8; BYTES]| sample.iter().fold(0, |sum, &byte| sum << 8 | u16::from(byte));
    let share = |sample| f32::from(value(sample)) * step;
    let byte = |share: f32| (share * 255.0).round() as u8;
    let light = |r, g, b| byte(share(r) * WEIGHTS[0] + share(g) * WEIGHTS[1] + share(b) * WEIGHTS[2]);
    let narrow = |sample: [u8; BYTES]| {
        if BYTES == 1 { sample[0] } else { ((u32::from(value(sample)) + 128) / 257) as u8 }
    };
    let grey = |pixel: &[[u8; BYTES]]| match *pixel {
        [r, g, b, opacity] => [light(r, g, b), byte(share(opacity))],
        [r, g, b] => [light(r, g, b), 255],
        [grey, opacity] => [narrow(grey), narrow(opacity)],
        _ => [narrow(pixel[0]), 255],
    };
    samples.as_chunks().0.chunks_exact(channels).map(grey).collect()
}

fn to_colour<const BYTES: usize>(samples: &[u8], channels: usize) -> Vec<[u8; 4]> {
    let colour = |pixel: &[[u8; BYTES]]| match *pixel {
        [r, g, b, opacity] => [r[0], g[0], b[0], opacity[0]],
        [r, g, b] => [r[0], g[0], b[0], 255],
        [grey, opacity] => [grey[0], grey[0], grey[0], opacity[0]],
        _ => [pixel[0][0], pixel[0][0], pixel[0][0], 255],
    };
    samples.as_chunks().0.chunks_exact(channels).map(colour).collect()
}

#[cfg(test)]
mod tests {
    use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
    use image::{ColorType, DynamicImage, ImageDecoder, ImageEncoder, ImageReader};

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

    fn assert_as_image(bytes: &[u8]) {
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().unwrap();
        let mut decoder = reader.into_decoder().unwrap();
        let orientation = decoder.orientation().unwrap();
        let mut expected = DynamicImage::from_decoder(decoder).unwrap();
        expected.apply_orientation(orientation);
        let picture = Picture::decode(bytes, 29 * 18).unwrap().unwrap();
        assert_eq!((picture.width as u32, picture.height as u32), (expected.width(), expected.height()));
        assert_eq!(picture.pixels.as_flattened(), expected.into_luma_alpha8().into_raw());
        assert!(matches!(Picture::decode(bytes, 29 * 18 - 1), Some(Err(Undecodable::TooLarge))));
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
                let cut = Picture::decode(&[&jpeg[..len], end].concat(), 29 * 18);
                assert!(matches!(cut, Some(Err(Undecodable::Damaged(_)))), "cut at {len}");
            }
        }
    }
}
