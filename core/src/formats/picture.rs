//! Tells the kinds of picture apart, by how their files start.

use crate::text::decode;

/// How far into a file its kind must show. An SVG may open with a long comment.
const HEAD_LEN: usize = 1 << 16;

/// The lengths of the second header of a BMP, one for each version of the format.
const BMP_HEADER_LENS: [u8; 8] = [12, 16, 40, 52, 56, 64, 108, 124];

/// A kind of picture that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PictureKind {
    Png,
    Jpeg,
    Gif,
    WebP,
    Bmp,
    Svg,
}

impl PictureKind {
    /// All of them, as a sentence lists them.
    pub const IN_WORDS: &str = "PNG, JPEG, GIF, WebP, BMP or SVG";

    /// The extensions that their files have.
    #[cfg(feature = "config")]
    pub const EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "svg"];

    /// The kind of the file that starts with `bytes`.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let head = head_of(bytes);
        let has_at = |at: usize, mark: &[u8]| head.get(at..).is_some_and(|rest| rest.starts_with(mark));
        // Some signatures are plain letters, with which a text may start too. But a text has no zero byte.
        let is_binary = || head.contains(&0);
        if has_at(0, b"\x89PNG\r\n\x1a\n") {
            Some(Self::Png)
        } else if has_at(0, b"\xFF\xD8\xFF") {
            Some(Self::Jpeg)
        } else if (has_at(0, b"GIF87a") || has_at(0, b"GIF89a")) && is_binary() {
            Some(Self::Gif)
        } else if has_at(0, b"RIFF") && has_at(8, b"WEBP") && is_binary() {
            Some(Self::WebP)
        } else if has_at(0, b"BM") && BMP_HEADER_LENS.iter().any(|&len| has_at(14, &[len, 0, 0, 0])) {
            Some(Self::Bmp)
        } else {
            svg_root(&decode(head)).map(|_| Self::Svg)
        }
    }
}

/// As much of a file as its kind is told from.
pub(crate) fn head_of(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(HEAD_LEN)]
}

/// The text from the name of the outermost element on, if this is XML and that element is `svg`.
pub(crate) fn svg_root(text: &str) -> Option<&str> {
    let mut tag = text.trim_start_matches('\u{FEFF}').trim_start().strip_prefix('<')?;
    // Declarations and comments may come first, and a comment may hold tags of its own.
    while tag.starts_with(['?', '!']) {
        if let Some(comment) = tag.strip_prefix("!--") {
            (_, tag) = comment.split_once("-->")?;
        }
        (_, tag) = tag.split_once('<')?;
    }
    let name = tag.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next()?;
    (name == "svg" || name.ends_with(":svg")).then_some(tag)
}

/// What to call the file that starts with `bytes`, if it is a kind of picture that is not read.
pub(crate) fn unread_picture(bytes: &[u8]) -> Option<&'static str> {
    let brand = bytes.get(4..).and_then(|rest| rest.strip_prefix(b"ftyp")?.first_chunk());
    match (bytes, brand) {
        (_, Some(b"avif" | b"avis")) => Some("an AVIF picture"),
        (_, Some(b"heic" | b"heix" | b"hevc" | b"mif1" | b"msf1")) => Some("a HEIC picture"),
        ([b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..], _) => Some("a TIFF picture"),
        ([0, 0, 1, 0, 1..=255, 0, ..], _) => Some("an ICO icon"),
        ([b'%', b'P', b'D', b'F', b'-', ..], _) => Some("a PDF"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_starts_like_a_picture_is_none() {
        for text in [
            "BM\n",
            "BMW's maze of the month\n+--+\n|  |\n+--+\n",
            "GIF8\n",
            "GIF89a is the format that this was copied from\n",
            "RIFF to WEBPVP8\n",
            "RIFF of WEBP\n",
            "<svgs>",
            "<?xml version=\"1.0\"?><!-- <svg> --><map/>",
            "<!doctype html><html><svg/></html>",
            "A maze in <svg>",
        ] {
            assert_eq!(PictureKind::of(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn an_svg_is_known_as_people_save_it() {
        for text in [
            "<svg/>",
            "\n  <svg\nwidth=\"1\">",
            "\u{FEFF}<?xml version=\"1.0\"?>\r\n<!-- <b>Mine</b> -->\r\n<svg>",
            "<!DOCTYPE svg PUBLIC \"a\" \"b\" [\n<!ENTITY ns \"c\">\n]>\n<svg>",
            "<?xml-stylesheet href=\"a.css\"?><s:svg xmlns:s=\"d\">",
        ] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(PictureKind::of(bytes), Some(PictureKind::Svg), "{text}");
            }
        }
    }
}
