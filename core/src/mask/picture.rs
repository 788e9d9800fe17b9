//! A PNG or a JPEG as upright pixels. The grey ones equal those of the `image` crate 0.25.10 on
//! x86-64, so that a seed keeps its maze.

use std::fmt::Display;
use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use super::jpeg_scans::whole_scans;
use super::stencil::MOST_DOTS;
use crate::problem::Problem;

/// A decoded picture, which is grey unless its type says otherwise.
pub(crate) struct Picture<P = [u8; 2]> {
    pub width: usize,
    pub height: usize,
    /// The pixels, row by row. A grey one is lightness and opacity, and one in colour is red, green, blue
    /// and opacity.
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

/// The functions that turn a decoder's samples into pixels. Each is told how many channels a pixel has.
#[derive(Clone, Copy)]
struct Converters<P> {
    from_8_bits: fn(&[u8], usize) -> Vec<P>,
    from_16_bits: fn(&[u8], usize) -> Vec<P>,
}

impl Picture {
    /// `None` if the bytes are neither a PNG nor a JPEG.
    pub fn decode(bytes: &[u8], most_pixels: usize) -> Option<Result<Self, Undecodable>> {
        let convert = Converters { from_8_bits: to_grey::<1>, from_16_bits: to_grey::<2> };
        Self::decode_with(bytes, most_pixels, convert)
    }
}

impl Picture<[u8; 4]> {
    /// `None` if the bytes are neither a PNG nor a JPEG.
    pub fn in_colour(bytes: &[u8]) -> Option<Result<Self, Undecodable>> {
        let convert = Converters { from_8_bits: to_colour::<1>, from_16_bits: to_colour::<2> };
        Self::decode_with(bytes, MOST_DOTS, convert)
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

    /// Undoes the turn or the mirroring that the Exif data tell of. Their orientation 1 is upright.
    fn upright(self, exif: Option<&[u8]>) -> Self {
        let Some(turn @ 2..=8) = exif.and_then(orientation) else { return self };
        let swaps_axes = turn >= 5;
        let mirrors_x = matches!(turn, 2 | 3 | 7 | 8);
        let mirrors_y = matches!(turn, 3 | 4 | 6 | 7);
        let (width, height) = if swaps_axes { (self.height, self.width) } else { (self.width, self.height) };
        let pixel = |x, y| {
            let (x, y) = if swaps_axes { (y, x) } else { (x, y) };
            let x = if mirrors_x { self.width - 1 - x } else { x };
            let y = if mirrors_y { self.height - 1 - y } else { y };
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
    // The default limit on memory is too little for one row of a very wide picture.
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
    let is_deep = frame.bit_depth == png::BitDepth::Sixteen;
    let to_pixels = if is_deep { convert.from_16_bits } else { convert.from_8_bits };
    let pixels = to_pixels(&samples, frame.color_type.samples());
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
    let pixels = (convert.from_8_bits)(&samples, colours.num_components());
    Ok(Picture { width, height, pixels }.upright(exif.as_deref()))
}

/// Grey pixels from big-endian samples of `BYTES` bytes. No digit of the weights and no step of rounding may
/// change, as each decides the lightness of some colour, and so a maze.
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

/// Pixels in colour from big-endian samples of `BYTES` bytes, of which only the highest is kept.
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
