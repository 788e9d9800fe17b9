//! Gets the text of a file: reads its bytes within a limit, and decodes them.

use std::borrow::Cow;
use std::io::{self, Read};

/// The bytes from 0x80 to 0x9F of Windows-1252. Every other has its number in Unicode too. A library of
/// encodings would bring its tables for East Asia into the live page, which has no room for them.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";

/// Decodes UTF-8, UTF-16 with or without a byte order mark, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest),
        [0xFF, 0xFE, rest @ ..] => decode_utf16(rest, u16::from_le_bytes).into(),
        [0xFE, 0xFF, rest @ ..] => decode_utf16(rest, u16::from_be_bytes).into(),
        // In UTF-16, every second byte of ASCII text is zero.
        [1..=255, 0, _, 0, ..] => decode_utf16(bytes, u16::from_le_bytes).into(),
        [0, 1..=255, 0, _, ..] => decode_utf16(bytes, u16::from_be_bytes).into(),
        _ => std::str::from_utf8(bytes).map_or_else(|_| decode_mixed(bytes).into(), Cow::from),
    };
    // A lone carriage return ends lines on old Macs and in some spreadsheet exports.
    if text.contains('\n') || !text.contains('\r') { text } else { text.replace('\r', "\n").into() }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    let characters = char::decode_utf16(pairs.iter().copied().map(unit));
    let characters = characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER));
    characters.chain(odd_byte.iter().map(|_| char::REPLACEMENT_CHARACTER)).collect()
}

/// Decodes as Windows-1252 only the bytes that are not valid UTF-8, so that one comment in a legacy
/// encoding doesn't garble the other lines.
fn decode_mixed(bytes: &[u8]) -> String {
    let legacy = |&byte: &u8| match byte {
        0x80..0xA0 => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)).expect("it has 32 characters"),
        _ => char::from(byte),
    };
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(legacy));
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

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn each_encoding_is_told_by_its_bytes() {
        let cases: [(&[u8], &str); 7] = [
            (b"\xEF\xBB\xBFa\xC3\xA9\xFF", "aé\u{FFFD}"),
            (b"\xFF\xFEa\0\x3D\xD8\x1F\xDC", "a🐟"),
            (b"\xFE\xFF\0a\xD8\x3D\0b", "a\u{FFFD}b"),
            (b"a\0\xE9\0b", "aé\u{FFFD}"),
            (b"\0a\0\xE9", "aé"),
            (b"\xC3\xA9 \x80 \x93\xE9 \x9F", "é € “é Ÿ"),
            (b"a\rb", "a\nb"),
        ];
        for (bytes, text) in cases {
            assert_eq!(decode(bytes), text);
        }
    }
}
