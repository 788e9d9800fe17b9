//! What an item may be, whether it comes from a plugin or from a file.

use crate::Item;

const LONGEST: usize = 200;

/// What is wrong with an item of this kind, text and size, if anything is. The words go into XML and onto
/// terminals, so they may hold no code that those would choke on.
pub fn fault_in_item(kind: &str, text: &str, size: Option<(usize, usize)>) -> Option<&'static str> {
    let is_unprintable = |letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}');
    if kind.trim().is_empty() {
        Some("has no kind")
    } else if [kind, text].iter().any(|words| words.contains(is_unprintable)) {
        Some("has a line break or another control code in its kind or its text")
    } else if [kind, text].iter().any(|words| words.chars().count() > LONGEST) {
        Some("has a kind or a text of over 200 characters")
    } else if [Item::KEY, Item::LOCK].contains(&kind) && size.is_some_and(|size| size != (1, 1)) {
        Some("has a size, and a key or a lock lies in one cell")
    } else {
        None
    }
}
