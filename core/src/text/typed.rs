//! Understands names and values in the many ways that people type them.

/// A name without its letter case, spaces, dashes and underscores. Names are compared in this form.
pub(crate) fn fold_name(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase).collect()
}

/// The candidate that `typed` is most likely a typo of. The first wins a tie.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// A word of this many bytes is no typo of any name, and would be slow to compare.
    const TOO_LONG: usize = 64;
    /// Likeness runs from 0, for nothing in common, to 1 for the same word.
    const LEAST_LIKENESS: f64 = 0.6;

    let typed = fold_name(typed);
    if typed.len() >= TOO_LONG {
        return None;
    }
    let mut best = None;
    let mut best_likeness = 0.0;
    for name in candidates {
        let likeness = strsim::normalized_damerau_levenshtein(&typed, &fold_name(name));
        if likeness >= LEAST_LIKENESS && likeness > best_likeness {
            best = Some(name);
            best_likeness = likeness;
        }
    }
    best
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
pub(crate) fn number_pair(text: &str) -> Option<(i64, i64)> {
    let text = text.trim();
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let (x, y) = inside('(', ')').or(inside('[', ']')).unwrap_or(text).split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}
