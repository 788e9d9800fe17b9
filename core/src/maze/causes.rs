//! The usual causes of a broken maze file.

use crate::formats::InputFormat;
use crate::maze::{Direction, ParsedMaze, Point, points};
use crate::problem::{Notice, NoticeKind};

const FROM_ONE: &str = "the entry and the exit are counted from 1, and should be counted from 0";

impl ParsedMaze {
    /// Makes the best of the file, for a caller that uses the maze and doesn't judge it. Endpoints that
    /// are counted from 1 are corrected, and any other likely mistake becomes a notice.
    pub fn interpret(&mut self) {
        self.count_from_zero();
        self.notices.extend(self.likely_cause().map(|cause| cause.context("it looks wrong; likely cause")));
    }

    /// The mistake that would explain the rules that this maze breaks.
    pub(crate) fn likely_cause(&self) -> Option<Notice> {
        if !self.tiling().has_compass() || self.annotations.source_tiles.is_some() {
            return None;
        }
        let has_bad_walls = self.one_sided_walls().next().is_some() || !self.gaps().is_empty();
        let cause = has_bad_walls.then(|| other_bit_order(self)).flatten();
        Some(Notice::new(NoticeKind::LikelyCause, cause.or_else(|| misread_endpoints(self).map(Into::into))?))
    }

    /// Counts the endpoints from 0, if the file's own path shows that it counts them from 1.
    fn count_from_zero(&mut self) {
        if let Some((entry, exit)) = counted_from_one(self) {
            (self.entry, self.exits) = (Some(entry), vec![exit]);
            self.notices.push(Notice::new(NoticeKind::Assumed, format!(
                "its path fits only if cells are counted from 1, so the entry is read as {entry} and the exit as {exit}")));
        }
    }
}

/// The entry and the exit of a hex file whose path joins them only once they are counted from 0.
fn counted_from_one(parsed: &ParsedMaze) -> Option<(Point, Point)> {
    let path = parsed.path.as_ref().filter(|_| parsed.format == InputFormat::Hex)?;
    let fits = |(entry, exit)| parsed.follow(entry, path.iter().copied()) == Ok(exit);
    let as_written = (parsed.entry?, *parsed.exits.first()?);
    Some((one_back(as_written.0)?, one_back(as_written.1)?)).filter(|&moved| fits(moved) && !fits(as_written))
}

fn one_back(Point { x, y }: Point) -> Option<Point> {
    Some(Point { x: x.checked_sub(1)?, y: y.checked_sub(1)? })
}

/// Tries every meaning of the four bits, and names one under which the walls nearly all agree.
fn other_bit_order(parsed: &ParsedMaze) -> Option<String> {
    // How often each digit lies on each border, and each pair of digits side by side or stacked.
    let mut on_border = [[0usize; 16]; 4];
    let mut pairs = [[[0usize; 16]; 16]; 2];
    for cell in points(parsed.size()) {
        let passages = |cell: Point| usize::from(parsed.cells.at(cell).walls() ^ 0xF);
        for side in Direction::ALL {
            match (cell.step(side), side) {
                (other, _) if !other.is_in(parsed.size()) => on_border[side as usize][passages(cell)] += 1,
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

fn misread_endpoints(parsed: &ParsedMaze) -> Option<&'static str> {
    const SWAPPED: &str = "x and y are swapped in the entry and the exit; the column comes first";
    let entry = parsed.entry?;
    let exit = *parsed.exits.first()?;
    let swap = |cell: Point| Point { x: cell.y, y: cell.x };
    let Some(path) = &parsed.path else {
        let is_usable = |cell: Point| !parsed.cells.at(cell).is_empty();
        let readings = [
            ([entry, exit].map(swap).into_iter().all(is_usable), SWAPPED),
            ([entry, exit].into_iter().all(|cell| one_back(cell).is_some_and(is_usable)), FROM_ONE),
        ];
        let is_lost = !entry.is_in(parsed.size()) || !exit.is_in(parsed.size());
        return readings.into_iter().find_map(|(fits, hint)| (fits && is_lost).then_some(hint));
    };
    let moves = || path.iter().copied();
    if parsed.follow(entry, moves()).is_ok_and(|end| parsed.exits.contains(&end)) {
        return None;
    }
    let mirrored = |side: Direction| Direction::ALL[3 - side as usize];
    let readings = [
        (counted_from_one(parsed).is_some(), FROM_ONE),
        (parsed.follow(swap(entry), moves()) == Ok(swap(exit)), SWAPPED),
        (
            parsed.follow(entry, moves().map(mirrored)) == Ok(exit),
            "x and y are swapped in the path: north stands for west, and south for east",
        ),
        (
            parsed.follow(exit, moves()) == Ok(entry),
            "the path runs from the exit to the entry; it should start at the entry",
        ),
        (
            parsed.follow(entry, moves().map(Direction::opposite)) == Ok(exit),
            "each move of the path points the opposite way",
        ),
        (parsed.follow(entry, moves().rev()) == Ok(exit), "the path's moves are listed from last to first"),
    ];
    readings.into_iter().find_map(|(fits, hint)| fits.then_some(hint))
}
