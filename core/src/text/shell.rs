//! Spells the words of a command that a user can paste into a shell.

use std::ffi::OsStr;

use super::safe::printable;

/// `word`, quoted for a shell if it needs to be. The result is safe to print.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.,/:=+".contains(c);
    match word.to_str().filter(|text| printable(text) == *text) {
        // An empty word needs quotes, and so does one with a leading `=`, which zsh would expand.
        Some(text) if text.starts_with(|c| c != '=') && text.chars().all(is_plain) => text.into(),
        Some(text) if cfg!(windows) && suits_double_quotes(text) => format!("\"{text}\""),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        // Only the `$'...'` form of quoting can spell control codes and bytes that are not UTF-8.
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

/// Whether `text` stays as it is between double quotes in each shell of Windows: cmd, PowerShell and bash.
/// The first knows no single ones.
fn suits_double_quotes(text: &str) -> bool {
    let is_special = |c: char| "\"$`%!“”„".contains(c);
    !text.contains(is_special) && !text.contains(r"\\") && !text.ends_with('\\')
}

/// A flag with its value, as it is typed in a shell.
pub fn shell_flag(flag: &str, value: impl AsRef<OsStr>) -> String {
    let looks_like_flag = value.as_ref().as_encoded_bytes().starts_with(b"-");
    let separator = if looks_like_flag { '=' } else { ' ' };
    format!("{}{separator}{}", shell_word(flag), shell_word(value))
}
