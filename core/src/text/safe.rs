//! Makes other people's text fit for a terminal: free of control codes, and short enough to read.

use std::borrow::Cow;
use std::io;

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
        // The serializer has already escaped the control codes below a space. The others start at DEL.
        if fragment.bytes().all(|byte| byte < 0x7F) {
            return out.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|c| {
            if c.is_control() { write!(out, "\\u{:04x}", u32::from(c)) } else { write!(out, "{c}") }
        })
    }
}
