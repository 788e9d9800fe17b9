//! A GIF or a WebP, which may be animated. The last frame counts, as that is where a maze is finished.

use std::io::Cursor;

use image::codecs::{gif::GifDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageFormat, Limits};

use super::{Undecodable, bitmap, checked_area};

/// The most pixels in all the frames together. Each frame is painted whole, however little it changes, so a
/// small file could otherwise take hours. The largest GIF that we write stays within it.
const MOST_PAINTED: u64 = 1 << 32;

pub(super) fn gif(bytes: &[u8]) -> Result<DynamicImage, Undecodable> {
    let mut decoder = GifDecoder::new(Cursor::new(bytes))?;
    let area = checked_area(decoder.dimensions())?;
    // A frame may claim to be far larger than the picture. This leaves room for the picture, a frame of
    // twice its size and the two together, at four bytes a pixel.
    let mut limits = Limits::default();
    limits.max_alloc = Some(4 * 4 * area);
    decoder.set_limits(limits)?;
    last_frame(decoder.into_frames(), MOST_PAINTED / area)
}

pub(super) fn webp(bytes: &[u8]) -> Result<DynamicImage, Undecodable> {
    let decoder = WebPDecoder::new(Cursor::new(bytes))?;
    if !decoder.has_animation() {
        return bitmap::decode(bytes, ImageFormat::WebP);
    }
    let area = checked_area(decoder.dimensions())?;
    last_frame(decoder.into_frames(), MOST_PAINTED / area)
}

pub(super) fn last_frame(frames: Frames, most_frames: u64) -> Result<DynamicImage, Undecodable> {
    let mut last = None;
    for (count, frame) in (1..).zip(frames) {
        if count > most_frames {
            return Err(Undecodable::Unsupported {
                why: format!("it is past the limit of {most_frames} frames for an animation of its size"),
                remedy: "save its last frame as a PNG",
            });
        }
        last = Some(frame?);
    }
    let last = last.ok_or_else(|| Undecodable::damaged("it has no frame"))?;
    Ok(last.into_buffer().into())
}
