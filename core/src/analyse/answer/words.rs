//! The English of an answer. All lists are in lower case.

use crate::maze::Direction;

/// The words for each direction, in the order of [`Direction::ALL`]. The first letter of each is accepted
/// too.
pub(crate) const MOVE_WORDS: [[&str; 2]; 4] =
    [["up", "north"], ["right", "east"], ["down", "south"], ["left", "west"]];

/// The signs for each direction, in the same order.
const ARROWS: [&str; 4] = ["^↑⬆⇑⇧▲🡑", ">→➡⇒⇨▶🡒⟶➔➜", "↓⬇⇓⇩▼🡓", "<←⬅⇐⇦◀🡐⟵"];
const LATEX_ARROWS: [&str; 4] = ["uparrow", "rightarrow", "downarrow", "leftarrow"];

/// Commands of LaTeX that only set what is round them.
pub(super) const LATEX_LAYOUT: &str =
    "text textbf textit texttt textrm mathrm mathbf mathit mathtt mathsf displaystyle quad qquad times to";

/// Words that are spelled with the first letters of moves, and are no moves.
pub(super) const NO_RUNS_OF_LETTERS: &str = "else end ended ends led less need needed needs rule rules run runs sure under unless us use used uses we well";

const COUNTS: &str = "one two three four five six seven eight nine ten eleven twelve";
const REPEATS: &str = "once twice thrice";

/// What joins a move to the one before.
pub(super) const LINKS: &str = "then and next after afterwards finally lastly followed";
/// What a path may open with in the middle of a sentence.
pub(super) const VERBS: &str = "go move walk head take";
/// What a path's length is counted in.
pub(super) const UNITS: &str = "moves steps";
/// What else may stand among the moves, and change nothing. `turn` and `until` would change them.
pub(super) const FILLERS: &str = "first step continue proceed going moving cell cells square squares tile \
    tiles space spaces unit units time times x more for to towards toward from at by a the we you i you're \
    you'll will get arrive start starting entry exit goal end reach";
/// After these, `S` and `E` are the marks of a drawing, and a cell is a place and not a move.
pub(super) const BEFORE_A_PLACE: &str = "from to at start entry exit goal end reach reaches reached reaching";

/// What an answer calls itself.
pub(super) const NAMES_OF_A_PATH: &str =
    "answer solution path route way moves steps directions sequence cells result output";
/// What announces a path without a name for it.
pub(super) const CONCLUSIONS: &str = "so therefore thus hence";
/// What a path may follow in the middle of a sentence.
pub(super) const OPENERS: &str = "is are be it's that's here's use sure ok okay so therefore thus hence";
/// What says of a path that it is not the answer, or only one of several, as in "Path B".
pub(super) const DENIALS: &str = "not no never don't doesn't isn't can't cannot won't avoid wrong incorrect \
    invalid blocked fails rejected try tried attempt option candidate example another other alternative reverse b c";
/// What says of a path that it is not all of the answer.
pub(super) const PARTS: &str = "first next last remaining rest part partial";

/// What a remark opens with in the same sentence as the path.
pub(super) const ASIDES: &str = "which this that it in with total length reaches reaching reached arrives arriving leads gives takes gets \
    ends done because";
/// What a sentence opens with if it only describes the path.
pub(super) const DESCRIPTIONS: &str = "this that these those it it's that's each every all following";
/// After one of these, all that follows may describe the path.
pub(super) const HEADINGS: &str =
    "explanation explain reasoning why verify verification check trace breakdown";
/// After one of these, any move may be meant in place of the path, or as more of it.
pub(super) const DOUBTS: &str = "wait actually hmm oops sorry correction revised fix mistake meant instead \
    rather maybe perhaps alternatively continues forgot";
/// In a sentence with a doubt, one of these takes the path back.
pub(super) const FAILURES: &str = "hits wrong incorrect invalid blocked fails mistake correction";
/// Moves that we can't follow.
pub(super) const VAGUE_MOVES: &str = "forward forwards back backward backwards straight repeat turn reverse \
    northeast northwest southeast southwest";
/// After these, a word for a direction has another sense, as in "the right path" and "it ends up there".
pub(super) const BEFORE_NO_MOVE: &str =
    "the top bottom upper lower is it's that's all ends end adds things it";

/// Whether `word` is in `list`, in any letter case.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    place_in(word, list.split_ascii_whitespace()).is_some()
}

fn place_in<'a>(word: &str, list: impl IntoIterator<Item = &'a str>) -> Option<usize> {
    list.into_iter().position(|listed| listed.eq_ignore_ascii_case(word))
}

/// The direction of a word such as `north` or `upwards`.
pub(super) fn direction_of_word(word: &str) -> Option<Direction> {
    let is_named = |name: &&str| {
        let (stem, ending) = word.split_at_checked(name.len()).unwrap_or_default();
        stem.eq_ignore_ascii_case(name) && (ending.is_empty() || is_among(ending, "ward wards"))
    };
    MOVE_WORDS.iter().position(|names| names.iter().any(is_named)).map(|at| Direction::ALL[at])
}

pub(super) fn direction_of_letter(letter: char) -> Option<Direction> {
    let has_initial = |name: &&str| name.starts_with(letter.to_ascii_lowercase());
    MOVE_WORDS.iter().position(|names| names.iter().any(has_initial)).map(|at| Direction::ALL[at])
}

pub(super) fn direction_of_arrow(sign: char) -> Option<Direction> {
    ARROWS.iter().position(|signs| signs.contains(sign)).map(|at| Direction::ALL[at])
}

pub(super) fn direction_of_latex(command: &str) -> Option<Direction> {
    place_in(command, LATEX_ARROWS).map(|at| Direction::ALL[at])
}

/// How many moves a word such as `three` or `twice` asks for.
pub(super) fn count_of_word(word: &str) -> Option<i64> {
    let count_in = |list: &str| place_in(word, list.split(' ')).map(|at| at as i64 + 1);
    // As a count, `again` needs a move beside it. Alone, it would stand for a move that is not named.
    count_in(COUNTS).or_else(|| count_in(REPEATS)).or(word.eq_ignore_ascii_case("again").then_some(1))
}
