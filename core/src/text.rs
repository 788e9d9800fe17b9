//! Text as people type it, save it and read it.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 with or without a byte order mark, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let unmarked = match bytes {
        [1..=255, 0, _, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, _, ..] => Some(UTF_16BE),
        _ => None,
    };
    let text = match Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(unmarked) {
        Some(encoding) => encoding.decode_with_bom_removal(bytes).0,
        None => std::str::from_utf8(bytes).map_or_else(|_| decode_mixed(bytes).into(), Cow::from),
    };
    // A lone carriage return ends lines on old Macs and in some spreadsheet exports.
    if text.contains('\n') || !text.contains('\r') { text } else { text.replace('\r', "\n").into() }
}

/// One comment in a legacy encoding must not garble the UTF-8 on other lines.
fn decode_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
    }
    text
}

/// Reads to the end, or returns `None` as soon as there proves to be more than `limit` bytes.
#[cfg(feature = "formats")]
pub(crate) fn read_at_most(input: impl Read, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    Ok((!fill_to(limit + 1, input, &mut bytes)?).then_some(bytes))
}

/// Reads until `bytes` holds `len`, and returns false if the input ended first. It never takes more
/// memory than that, so that endless input meets the limit and not the end of memory.
pub(crate) fn fill_to(len: u64, mut input: impl Read, bytes: &mut Vec<u8>) -> io::Result<bool> {
    while (bytes.len() as u64) < len {
        let more = (len - bytes.len() as u64).min(bytes.len().max(1 << 16) as u64);
        bytes.reserve_exact(more as usize);
        if (input.by_ref().take(more).read_to_end(bytes)? as u64) < more {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Escapes whatever a terminal would obey, newlines included.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders_text = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders_text {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Someone else's text in backticks, safe to print and short enough to read.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("`{}...`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// A line of a message, without its middle if it quotes something too long to read.
pub fn shortened(line: &str) -> Cow<'_, str> {
    const EACH_END: usize = 400;
    match (line.char_indices().nth(EACH_END), line.char_indices().nth_back(EACH_END)) {
        (Some((head, _)), Some((tail, _))) if head < tail => {
            format!("{}...{}", &line[..head], &line[tail..]).into()
        }
        _ => line.into(),
    }
}

/// A name without its letter case, spaces, dashes and underscores.
pub(crate) fn fold(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase).collect()
}

/// The candidate that `typed` is most likely a slip for.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let scored = candidates
        .into_iter()
        .filter(|_| typed.len() < 64)
        .map(|name| (strsim::normalized_damerau_levenshtein(&typed, &fold(name)), name));
    scored
        .filter(|&(likeness, _)| likeness >= 0.6)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, name)| name)
}

/// Reads yes or no in any of the usual spellings.
pub fn boolean(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

/// Reads `3,4`, `(3, 4)` or `[3, 4]`.
pub(crate) fn pair(text: &str) -> Option<(i64, i64)> {
    let text = text.trim();
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let (x, y) = inside('(', ')').or(inside('[', ']')).unwrap_or(text).split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

/// `1 cell`, `2 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b or c`, where `conjunction` is "or".
pub(crate) fn listed(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// As [`listed`] with "or", for names that are constants, as help needs them.
#[cfg(feature = "config")]
macro_rules! choices {
    ($names:expr) => {
        const_str::concat!(
            const_str::join!($names.split_at($names.len() - 1).0, ", "),
            " or ",
            $names[$names.len() - 1]
        )
    };
}
#[cfg(feature = "config")]
pub(crate) use choices;

/// `word`, quoted for a shell if it needs to be. The result is safe to print.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.,/:=+".contains(c);
    match word.to_str().filter(|text| printable(text) == *text) {
        // zsh expands a leading `=`.
        Some(text) if text.starts_with(|c| c != '=') && text.chars().all(is_plain) => text.into(),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

/// A flag with its value, as it is typed in a shell.
pub fn shell_flag(flag: &str, value: impl AsRef<OsStr>) -> String {
    let looks_like_flag = value.as_ref().as_encoded_bytes().starts_with(b"-");
    format!("{}{}{}", shell_word(flag), if looks_like_flag { '=' } else { ' ' }, shell_word(value))
}

/// Writes `object` as JSON on one line, which is safe to print.
///
/// # Errors
///
/// If `out` fails.
pub fn write_json_line(object: &impl serde::Serialize, mut out: impl io::Write) -> io::Result<()> {
    object.serialize(&mut serde_json::Serializer::with_formatter(&mut out, SafeJson))?;
    out.write_all(b"\n")
}

/// Compact JSON that also escapes the control codes that JSON allows and terminals obey.
struct SafeJson;

impl serde_json::ser::Formatter for SafeJson {
    fn write_string_fragment<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if fragment.bytes().all(|byte| byte < 0x7F) {
            return out.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|c| {
            if c.is_control() { write!(out, "\\u{:04x}", u32::from(c)) } else { write!(out, "{c}") }
        })
    }
}
