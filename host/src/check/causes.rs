//! The usual causes of a broken maze file.

use super::Report;
use super::rules::follow;
use crate::read::Sketch;
use crate::{Direction, Point};

pub(super) fn guess(sketch: &Sketch, closed: &Sketch, report: &Report) -> Vec<String> {
    if (report.breaks("wall-mismatch") || report.breaks("border-gap"))
        && let Some(hint) = other_bit_order(sketch)
    {
        return vec![hint];
    }
    let is_lost = ["endpoint", "path-blocked", "path-astray"].iter().any(|rule| report.breaks(rule));
    Vec::from_iter(misread_path(closed).filter(|_| is_lost).map(String::from))
}

/// Tries every meaning of the four bits, and names one under which the walls nearly all agree.
fn other_bit_order(sketch: &Sketch) -> Option<String> {
    // How often each digit lies on each border, and each pair of digits side by side or stacked.
    let (mut on_border, mut pairs) = ([[0usize; 16]; 4], [[[0usize; 16]; 16]; 2]);
    for cell in (0..sketch.shape.height).flat_map(|y| (0..sketch.shape.width).map(move |x| Point { x, y })) {
        let passages = |cell: Point| usize::from(sketch.cells[cell.index(sketch.shape)]);
        for side in Direction::ALL {
            match (cell.step(side), side) {
                (other, _) if !other.is_in(sketch.shape) => on_border[side as usize][passages(cell)] += 1,
                (other, Direction::East | Direction::South) => {
                    pairs[side as usize - 1][passages(cell)][passages(other)] += 1;
                }
                _ => {}
            }
        }
    }
    let faults = |&(bits, is_inverted): &([usize; 4], bool)| {
        let is_open = |passages: usize, side: usize| (passages >> bits[side] & 1 != 0) != is_inverted;
        let gaps = (0..4 * 16).filter(|at| is_open(at % 16, at / 16)).map(|at| on_border[at / 16][at % 16]);
        let every_pair = (0..2 * 256).map(|at| (at / 256, at / 16 % 16, at % 16));
        let mismatches = every_pair
            .filter(|&(axis, near, far)| is_open(near, axis + 1) != is_open(far, (axis + 1) ^ 2))
            .map(|(axis, near, far)| pairs[axis][near][far]);
        gaps.chain(mismatches).sum::<usize>()
    };
    let orders = (0..256)
        .map(|code| [code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3])
        .filter(|bits| (0..4).all(|bit| bits.contains(&bit)));
    let usual = ([0, 1, 2, 3], false);
    let best = orders.flat_map(|bits| [(bits, false), (bits, true)]).min_by_key(faults)?;
    // A grid with no walls at all fits any order, once it is turned inside out.
    let is_blank = on_border.iter().all(|digits| digits[..15] == [0; 15]);
    (10 * faults(&best) < faults(&usual) && faults(&usual) > 2 && !is_blank).then(|| {
        let [north, east, south, west] = best.0.map(|bit| 1 << bit);
        let meaning = format!("north {north}, east {east}, south {south}, west {west}");
        match best {
            ([3, 2, 1, 0], false) => format!(
                "the wall bits are in another order, {meaning}, \
                 or x and y are swapped so that each row is a column"
            ),
            ([0, 1, 2, 3], _) => "a set bit means an open side in this file, and should mean a wall".into(),
            (_, false) => format!(
                "the wall bits are in another order, {meaning}; \
                 they should be north 1, east 2, south 4, west 8"
            ),
            (_, true) => {
                format!("the wall bits are in another order, {meaning}, and a set bit means an open side")
            }
        }
    })
}

fn misread_path(closed: &Sketch) -> Option<&'static str> {
    const SWAPPED: &str = "x and y are swapped in the entry and the exit; the column comes first";
    let (entry, exit) = (closed.entry?, *closed.exits.first()?);
    let swap = |cell: Point| Point { x: cell.y, y: cell.x };
    let Some(path) = &closed.path else {
        let is_usable = |cell: Point| cell.is_in(closed.shape) && closed.cells[cell.index(closed.shape)] != 0;
        return (is_usable(swap(entry))
            && is_usable(swap(exit))
            && !(entry.is_in(closed.shape) && exit.is_in(closed.shape)))
        .then_some(SWAPPED);
    };
    let moves = || path.iter().copied();
    let mirrored = |side: Direction| Direction::ALL[3 - side as usize];
    let readings = [
        (follow(closed, swap(entry), moves()) == Ok(swap(exit)), SWAPPED),
        (
            follow(closed, entry, moves().map(mirrored)) == Ok(exit),
            "x and y are swapped in the path: north stands for west, and south for east",
        ),
        (
            follow(closed, exit, moves()) == Ok(entry),
            "the path runs from the exit to the entry; it should start at the entry",
        ),
        (
            follow(closed, entry, moves().map(Direction::opposite)) == Ok(exit),
            "each move of the path points the opposite way",
        ),
        (follow(closed, entry, moves().rev()) == Ok(exit), "the path's moves are listed from last to first"),
    ];
    readings.into_iter().find_map(|(fits, hint)| fits.then_some(hint))
}
