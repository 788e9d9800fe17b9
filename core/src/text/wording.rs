//! Puts counts and lists into English, for messages and help.

use std::fmt::Display;

/// A count with its noun in the singular or the plural, such as `1 cell` or `2 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The items as a list in a sentence, such as `a, b or c` if `conjunction` is "or".
pub(crate) fn listed(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Does what [`listed`] does with "or", but at compile time, as the help of a setting is a constant.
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

/// The first of each of `items` that are equal, so that nothing is said twice. It is for short lists.
pub(crate) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
