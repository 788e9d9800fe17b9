//! Turns the samples of a decoded picture into grey or coloured pixels.
//!
//! The `image` crate could do this too, but its weights and its rounding depend on its version and on the
//! processor. Each of them decides the lightness of some colour, and so the maze of some mask.

use image::DynamicImage;

use super::Picture;
use crate::mask::figure::Sketch;
use crate::maze::Size;

/// How much red, green and blue count towards lightness. No digit may change.
const WEIGHTS: [f32; 3] = [0.212_647_84, 0.715_179_2, 0.072_173_04];

pub(super) fn grey(image: &DynamicImage) -> Picture {
    convert(image, to_grey::<1>, to_grey::<2>)
}

pub(super) fn colour(image: &DynamicImage) -> Picture<[u8; 4]> {
    convert(image, to_colour::<1>, to_colour::<2>)
}

/// It is made a row at a time, so that a huge picture is not held in memory once more.
pub(super) fn sketch(image: &DynamicImage) -> Sketch {
    let size = Size { width: image.width() as usize, height: image.height() as usize };
    let rows = image.as_bytes().chunks(size.width * usize::from(image.color().bytes_per_pixel()));
    Sketch::new(size, rows.map(converter(image, to_colour::<1>, to_colour::<2>)))
}

/// A function from samples to pixels, which is told how many channels a pixel has.
type Converter<P> = fn(&[u8], usize) -> Vec<P>;

/// What turns samples of `image` into pixels. None of the formats that are read has more than 16 bits in one.
fn converter<P>(
    image: &DynamicImage,
    from_8_bits: Converter<P>,
    from_16_bits: Converter<P>,
) -> impl Fn(&[u8]) -> Vec<P> {
    let channels = image.color().channel_count();
    let is_deep = image.color().bytes_per_pixel() > channels;
    let to_pixels = if is_deep { from_16_bits } else { from_8_bits };
    move |samples| to_pixels(samples, channels.into())
}

fn convert<P>(image: &DynamicImage, from_8_bits: Converter<P>, from_16_bits: Converter<P>) -> Picture<P> {
    let pixels = converter(image, from_8_bits, from_16_bits)(image.as_bytes());
    Picture { width: image.width() as usize, height: image.height() as usize, pixels }
}

/// The number in a sample of one byte, or of two in the processor's own order.
fn value<const BYTES: usize>(sample: [u8; BYTES]) -> u16 {
    if let [first, second] = sample[..] { u16::from_ne_bytes([first, second]) } else { sample[0].into() }
}

/// Grey pixels from samples of `BYTES` bytes. No step of rounding may change.
fn to_grey<const BYTES: usize>(samples: &[u8], channels: usize) -> Vec<[u8; 2]> {
    let step = 1.0 / if BYTES == 1 { 255.0 } else { 65535.0 };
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

/// Pixels in colour from samples of `BYTES` bytes, of which only the highest is kept.
fn to_colour<const BYTES: usize>(samples: &[u8], channels: usize) -> Vec<[u8; 4]> {
    let high = |sample: [u8; BYTES]| (value(sample) >> (8 * (BYTES - 1))) as u8;
    let colour = |pixel: &[[u8; BYTES]]| match *pixel {
        [r, g, b, opacity] => [high(r), high(g), high(b), high(opacity)],
        [r, g, b] => [high(r), high(g), high(b), 255],
        [grey, opacity] => [high(grey), high(grey), high(grey), high(opacity)],
        _ => [high(pixel[0]), high(pixel[0]), high(pixel[0]), 255],
    };
    samples.as_chunks().0.chunks_exact(channels).map(colour).collect()
}
