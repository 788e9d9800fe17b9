//! What the labels say, on the solution and off it.

use mazehost_plugin_api::{Options, Rng};
use unicode_segmentation::UnicodeSegmentation;

/// A count, or the alphabet, has a label in about one of so many cells.
const USUAL_SPACING: usize = 3;
/// How far a decoy may be from the number that would be right in its place.
const WIDEST_MISS: u64 = 3;

pub enum Sequence {
    /// Each is one letter as a reader sees it, with its accents.
    Letters(Vec<String>),
    Count {
        step: u64,
        len: usize,
    },
}

impl Sequence {
    /// The sequence that the options ask for, on a solution with `room` free cells.
    pub fn new(options: &Options, room: usize) -> Result<Self, String> {
        let letters = options.text("spell").graphemes(true).filter(|letter| !letter.trim().is_empty());
        let letters: Vec<String> = letters.map(Into::into).collect();
        let usual_len = room.div_ceil(USUAL_SPACING).max(1);
        let sequence = match (options.integer("count-by") as u64, letters.is_empty()) {
            (0, true) => Self::Letters(('A'..='Z').take(usual_len).map(Into::into).collect()),
            (0, false) => Self::Letters(letters),
            (step, true) => Self::Count { step, len: usual_len },
            _ => return Err("it can spell or count, but not both; leave out `spell` or `count-by`".into()),
        };
        match sequence.len() {
            len if len <= room => Ok(sequence),
            1 => Err("its solution has no free cell for a label; make it larger".into()),
            len => Err(format!(
                "its solution has room for only {room} of the {len} letters; spell fewer, or make it larger"
            )),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Letters(letters) => letters.len(),
            Self::Count { len, .. } => *len,
        }
    }

    /// The label with this number, from 0.
    pub fn label(&self, number: usize) -> String {
        match self {
            Self::Letters(letters) => letters[number % letters.len()].clone(),
            Self::Count { step, .. } => ((number as u64 + 1) * step).to_string(),
        }
    }

    /// A label that looks at home where the one numbered `in_place_of` would be. It is never the one numbered
    /// `sought`, which someone who has taken this wrong turn is looking for.
    pub fn decoy(&self, sought: usize, in_place_of: usize, rng: &mut Rng) -> String {
        let mut choices = match self {
            Self::Letters(letters) => look_alikes(&letters[rng.below(letters.len())], letters, rng),
            // A number far past the last would give a long wrong turn away.
            &Self::Count { step, len } => near_misses(((in_place_of % len) as u64 + 1) * step, step),
        };
        let sought = self.label(sought).to_lowercase();
        choices.retain(|choice| choice.to_lowercase() != sought);
        rng.take(&mut choices).unwrap_or_else(|| "?".into())
    }
}

/// Two letters of the word, and those that lie beside `letter` in its alphabet.
fn look_alikes(letter: &str, word: &[String], rng: &mut Rng) -> Vec<String> {
    let mut choices = vec![letter.to_owned(), word[rng.below(word.len())].clone()];
    let Some(model) = letter.chars().next() else { return choices };
    let traits =
        |other: char| [other.is_alphabetic(), other.is_uppercase(), other.is_numeric(), other.is_ascii()];
    let beside =
        [-1, 1].into_iter().filter_map(|offset| char::from_u32(u32::from(model).checked_add_signed(offset)?));
    choices.extend(
        beside.filter(|&other| other.is_alphanumeric() && traits(other) == traits(model)).map(Into::into),
    );
    choices
}

/// The numbers near `right` that the count leaves out. A count by ones leaves none out, so any other will do.
fn near_misses(right: u64, step: u64) -> Vec<String> {
    let near = right.saturating_sub(WIDEST_MISS).max(1)..=right + WIDEST_MISS;
    near.filter(|&number| number != right && (step == 1 || number % step != 0))
        .map(|number| number.to_string())
        .collect()
}
