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
    let most_frames = MOST_PAINTED / area;
    if has_more_frames(bytes, most_frames) {
        return Err(too_many_frames(most_frames));
    }
    last_frame(decoder.into_frames(), most_frames)
}

/// Counting the frames of a GIF takes no time beside painting them. Any damage is left for the painting to find.
fn has_more_frames(bytes: &[u8], most_frames: u64) -> bool {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let Ok(mut decoder) = options.read_info(bytes) else { return false };
    (0..=most_frames).all(|_| matches!(decoder.read_next_frame(), Ok(Some(_))))
}

fn too_many_frames(most_frames: u64) -> Undecodable {
    Undecodable::Unsupported {
        why: format!("it is past the limit of {most_frames} frames for an animation of its size"),
        remedy: "save its last frame as a PNG",
    }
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
            return Err(too_many_frames(most_frames));
        }
        last = Some(frame?);
    }
    let last = last.ok_or_else(|| Undecodable::damaged("it has no frame"))?;
    Ok(last.into_buffer().into())
}
