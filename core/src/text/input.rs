//! Gets the text of a file: reads its bytes within a limit, and decodes them.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 with or without a byte order mark, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    // In UTF-16, every second byte of ASCII text is zero.
    let unmarked = match bytes {
        [1..=255, 0, _, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, _, ..] => Some(UTF_16BE),
        _ => None,
    };
    let text = match marked.or(unmarked) {
        Some(encoding) => {
            let (text, _had_errors) = encoding.decode_with_bom_removal(bytes);
            text
        }
        None => std::str::from_utf8(bytes).map_or_else(|_| decode_mixed(bytes).into(), Cow::from),
    };
    // A lone carriage return ends lines on old Macs and in some spreadsheet exports.
    if text.contains('\n') || !text.contains('\r') { text } else { text.replace('\r', "\n").into() }
}

/// Decodes as Windows-1252 only the bytes that are not valid UTF-8, so that one comment in a legacy
/// encoding doesn't garble the other lines.
fn decode_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        let (legacy, _had_errors) = WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
        text += chunk.valid();
        text += &legacy;
    }
    text
}

/// Reads to the end, or returns `None` as soon as there proves to be more than `limit` bytes.
#[cfg(feature = "formats")]
pub(crate) fn read_at_most(input: impl Read, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    let is_too_long = fill_to(limit + 1, input, &mut bytes)?;
    Ok(if is_too_long { None } else { Some(bytes) })
}

/// Reads until `bytes` holds `len` bytes, and returns false if the input ended first. It never reserves
/// more memory than that, so that endless input meets the limit before memory runs out.
pub(crate) fn fill_to(len: u64, mut input: impl Read, bytes: &mut Vec<u8>) -> io::Result<bool> {
    while (bytes.len() as u64) < len {
        // The buffer doubles each time, as it would by itself, but stops at `len`.
        let missing = len - bytes.len() as u64;
        let wanted = missing.min(bytes.len().max(1 << 16) as u64);
        bytes.reserve_exact(wanted as usize);
        let got = input.by_ref().take(wanted).read_to_end(bytes)?;
        if (got as u64) < wanted {
            return Ok(false);
        }
    }
    Ok(true)
}
