//! The steps of a timeline as the page's beats. `core/page/data.js` is the other side.
//!
//! A beat is one thing done to one cell or wall, and a race counts them. So a hint that only tells more
//! of the move beside it is no beat of its own.

use super::grid::CellNumbers;
use crate::maze::{Action, AnyMaze, Point, Side, Step};

/// What a beat does. The variants are in the order of the page's `ACT`.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Carve,
    Build,
    OpenAll,
    Cursor,
    Queue,
    Visit,
    Discard,
    Walk,
    Reject,
    Scan,
    Trail,
    Erase,
    Pop,
    /// A carve, and then the trail grows to the cell beyond.
    Advance,
    /// The cell leaves the trail, and then a passage is carved from it.
    Follow,
}

#[derive(Clone, Copy)]
pub(super) struct Beat {
    act: Act,
    cell: Point,
    side: Option<Side>,
}

/// Where a beat happens, as seen from the beat before.
enum RelativePlace {
    /// In the same cell.
    Same,
    /// In the cell beyond the side of the beat before.
    Onward,
    /// In a neighbour. This beat has no side of its own, so the bits for one say which neighbour.
    Beside,
    /// Anywhere else. The difference between the numbers of the two cells follows.
    Far,
}

impl From<Step> for Beat {
    fn from(step: Step) -> Self {
        let (act, side) = match step.action {
            Action::Carve(side) => (Act::Carve, Some(side)),
            Action::Build(side) => (Act::Build, Some(side)),
            Action::Walk(side) => (Act::Walk, Some(side)),
            Action::Reject(side) => (Act::Reject, Some(side)),
            Action::OpenAll => (Act::OpenAll, None),
            Action::Frontier => (Act::Queue, None),
            Action::Visit => (Act::Visit, None),
            Action::Discard => (Act::Discard, None),
            Action::Scan => (Act::Scan, None),
            Action::Trail => (Act::Trail, None),
            Action::Erase => (Act::Erase, None),
            Action::Pop => (Act::Pop, None),
            Action::Cursor | Action::TurningPoint | Action::DeadEnd => (Act::Cursor, None),
        };
        Self { act, cell: step.cell(), side }
    }
}

/// Adds the beats of `steps`, which are one phase. Two steps that are one move become one beat.
pub(super) fn extend(beats: &mut Vec<Beat>, maze: &AnyMaze, steps: &[Step]) {
    let mut steps = steps.iter().map(|&step| Beat::from(step)).peekable();
    while let Some(beat) = steps.next() {
        let beyond = || maze.neighbour(beat.cell, beat.side?);
        let joined = match beat.act {
            Act::Carve => steps
                .next_if(|next| next.act == Act::Trail && Some(next.cell) == beyond())
                .map(|_| Beat { act: Act::Advance, ..beat }),
            Act::Pop => steps
                .next_if(|next| next.act == Act::Carve && next.cell == beat.cell)
                .map(|carve| Beat { act: Act::Follow, ..carve }),
            _ => None,
        };
        beats.push(joined.unwrap_or(beat));
    }
}

/// Packs each beat into two bytes. The first is its act. The second has its side in the low three bits,
/// and its place above those.
pub(super) fn pack(beats: &[Beat], maze: &AnyMaze, numbers: &CellNumbers) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut before = Point::default();
    let mut onward = None;
    for &Beat { act, cell, side } in beats {
        let (place, packed_side) = if cell == before {
            (RelativePlace::Same, side)
        } else if Some(cell) == onward {
            (RelativePlace::Onward, side)
        } else if side.is_none()
            && let Some(way) = (0..8).map(Side::new).find(|&way| maze.neighbour(before, way) == Some(cell))
        {
            (RelativePlace::Beside, Some(way))
        } else {
            (RelativePlace::Far, side)
        };
        let is_far = matches!(place, RelativePlace::Far);
        bytes.extend([act as u8, (place as u8) << 3 | packed_side.map_or(0, Side::number)]);
        if is_far {
            push_difference(&mut bytes, numbers.between(before, cell));
        }
        before = cell;
        onward = side.and_then(|side| maze.neighbour(cell, side));
    }
    bytes
}

/// Appends a number at seven bits a byte, the lowest first. The very lowest bit is the sign, and the top
/// bit of a byte says that another follows.
fn push_difference(bytes: &mut Vec<u8>, difference: isize) {
    let mut rest = difference.unsigned_abs() << 1 | usize::from(difference < 0);
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}
