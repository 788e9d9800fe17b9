//! Letters that read as another letter once a short bridge joins them.

use unicode_normalization::UnicodeNormalization;

/// Letters that are hardly more than one upright stroke: Latin, Greek, Cyrillic and Hebrew.
const STEMS: &str = "IiıJjlŁłΙιІіЈјוןי";
/// Letters that reach for the next with a bare arm or foot.
const ARMS: &str = "FLTΓΤГТדר";
/// Capitals that have nothing on their left but a stem or an arm.
const BARE_ON_THE_LEFT: &str = "LTΤТ";

/// Whether two neighbours in `text` would become one letter: `Li` a U, `il` or `TI` a gate, `rn` an m.
pub(super) fn has_weld(text: &str) -> bool {
    // An accent doesn't change what is under it.
    let letters: Vec<_> = text.chars().filter_map(|letter| letter.nfd().next()).collect();
    letters.array_windows().any(|&[left, right]| is_weld(left, right))
}

fn is_weld(left: char, right: char) -> bool {
    // A double l is so common that it is read rightly even when joined, and such words keep the mazes of their seeds.
    if [left, right] == ['l', 'l'] {
        false
    } else if STEMS.contains(right) {
        STEMS.contains(left) || ARMS.contains(left)
    } else if STEMS.contains(left) {
        BARE_ON_THE_LEFT.contains(right)
    } else {
        [left, right] == ['r', 'n']
    }
}
