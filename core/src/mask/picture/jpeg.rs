//! Refuses a JPEG that is cut short. The `image` crate paints the missing part grey and reports nothing, so
//! half a maze or half a mask would pass for a whole one.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, options::DecoderOptions};

use super::Undecodable;

// The second byte of each marker that matters here. The first is always 0xFF.
const BASELINE_FRAME: u8 = 0xC0;
const PROGRESSIVE_FRAME: u8 = 0xC2;
const LOSSLESS_FRAME: u8 = 0xC3;
const FIRST_RESTART: u8 = 0xD0;
const END_OF_IMAGE: u8 = 0xD9;
const START_OF_SCAN: u8 = 0xDA;

/// The coefficients of a block of 8 by 8 pixels.
const COEFFICIENTS: i32 = 64;

/// Runs the decoder that `image` uses in its strict mode, which `image` has no switch for. The caller must
/// have checked the size of the picture.
pub(super) fn check_whole(bytes: &[u8]) -> Result<(), Undecodable> {
    let scans = whole_scans(bytes).ok_or_else(|| Undecodable::damaged("it is cut short"))?;
    // Strict mode would refuse padding between the headers, so it starts after them.
    let lenient =
        DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&scans[..]), lenient);
    decoder.decode_headers().map_err(Undecodable::damaged)?;
    decoder.set_options(lenient.set_strict_mode(true));
    decoder.decode().map(drop).map_err(Undecodable::damaged)
}

/// The JPEG up to the end of its last scan, and an end marker. `None` if scans are missing, which even the
/// decoder's strict mode lets pass: each of a component's coefficients must be sent down to its lowest bit.
fn whole_scans(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut at = 0;
    let mut missing_coefficients = 0;
    let mut is_progressive = false;
    loop {
        at = next_marker(bytes, at)?;
        let &[_, marker, length_high, length_low] = bytes[at..].first_chunk()?;
        let end = at + 2 + usize::from(u16::from_be_bytes([length_high, length_low]));
        match (marker, bytes.get(at + 4..end)?) {
            (END_OF_IMAGE, _) => return None,
            (BASELINE_FRAME..=LOSSLESS_FRAME, &[_, _, _, _, _, components, ..]) => {
                missing_coefficients = COEFFICIENTS * i32::from(components);
                is_progressive = marker == PROGRESSIVE_FRAME;
            }
            // The low half of `bits` is the lowest bit that a progressive scan sends, and only bit 0 counts.
            (START_OF_SCAN, &[components, .., first, last, bits])
                if !is_progressive || bits.trailing_zeros() >= 4 =>
            {
                let sent = if is_progressive { i32::from(last) - i32::from(first) + 1 } else { COEFFICIENTS };
                missing_coefficients -= i32::from(components) * sent.max(0);
                if missing_coefficients <= 0 {
                    let scans = &bytes[..next_marker(bytes, end).unwrap_or(bytes.len())];
                    let trap = if is_progressive { invalid_codes() } else { Vec::new() };
                    return Some([scans, &trap, &[0xFF, END_OF_IMAGE]].concat());
                }
            }
            _ => {}
        }
        at = end;
    }
}

/// Where the next segment starts. Stuffed bytes, padding and the markers that have no length are skipped.
fn next_marker(bytes: &[u8], from: usize) -> Option<usize> {
    let is_marker = |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0 | 1 | 0xD0..=0xD8 | 0xFF);
    Some(from + bytes.get(from..)?.windows(2).position(is_marker)?)
}

/// Bytes that make the decoder fail if it reads past the end of a progressive scan.
///
/// Left alone it would read zeros there and go on, but a run of ones is no valid code. It may skip to a
/// restart marker first, so the ones follow such a marker too.
fn invalid_codes() -> Vec<u8> {
    let ones = [0xFF, 0].repeat(16);
    [&ones[..], &[0xFF, FIRST_RESTART], &ones].concat()
}
