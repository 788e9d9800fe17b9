//! The usual causes of a broken maze file.

use super::bit_order::other_bit_order;
use crate::formats::InputFormat;
use crate::maze::{Direction, ParsedMaze, Point};
use crate::problem::{Notice, NoticeKind};

const FROM_ONE: &str = "the entry and the exit are counted from 1, and should be counted from 0";
const SWAPPED: &str = "x and y are swapped in the entry and the exit; the column comes first";
const ONE_SIDED: &str = "each wall is opened in one cell, and not in its neighbour too";

impl ParsedMaze {
    /// Makes the best of the file, for a caller that uses the maze and doesn't judge it. Endpoints that
    /// are counted from 1 are corrected, and any other likely mistake becomes a notice.
    pub fn interpret(&mut self) {
        self.count_from_zero();
        if let Some(cause) = self.likely_cause() {
            self.notices.push(cause.context("it looks wrong; likely cause"));
        }
    }

    /// The mistake that would explain the rules that this maze breaks.
    pub(crate) fn likely_cause(&self) -> Option<Notice> {
        if !self.tiling().has_compass() || self.annotations.source_tiles.is_some() {
            return None;
        }
        let has_bad_walls = self.one_sided_walls().next().is_some() || !self.gaps().is_empty();
        if has_bad_walls && let Some(cause) = other_bit_order(&self.cells) {
            return Some(Notice::new(NoticeKind::LikelyCause, cause));
        }
        let cause = if has_bad_walls && self.has_only_one_sided_openings() {
            ONE_SIDED
        } else {
            misread_endpoints(self)?
        };
        Some(Notice::new(NoticeKind::LikelyCause, cause))
    }

    /// Whether it has several openings, and none is open from both of its sides.
    fn has_only_one_sided_openings(&self) -> bool {
        let open_sides: usize = self.cells.all().iter().map(|sides| sides.len()).sum();
        let one_sided = self.one_sided_walls().count();
        one_sided > 1 && open_sides == one_sided + self.gaps().len()
    }

    /// Whether the file claims a path of moves that doesn't lead from its entry to an exit.
    #[doc(hidden)]
    pub fn has_wrong_path(&self) -> bool {
        let Some((entry, path)) = self.entry.zip(self.path.as_ref()) else { return false };
        !self.follow(entry, path.iter().copied()).is_ok_and(|end| self.exits.contains(&end))
    }

    /// Counts the endpoints from 0, if the file's own path shows that it counts them from 1.
    fn count_from_zero(&mut self) {
        if let Some((entry, exit)) = counted_from_one(self) {
            self.entry = Some(entry);
            self.exits = vec![exit];
            let message = format!(
                "its path fits only if cells are counted from 1, \
                 so the entry is read as {entry} and the exit as {exit}"
            );
            self.notices.push(Notice::new(NoticeKind::Assumed, message));
        }
    }
}

/// The entry and the exit of a hex file whose path joins them only once they are counted from 0.
fn counted_from_one(parsed: &ParsedMaze) -> Option<(Point, Point)> {
    if parsed.format != InputFormat::Hex {
        return None;
    }
    let path = parsed.path.as_ref()?;
    let path_joins = |entry, exit| parsed.follow(entry, path.iter().copied()) == Ok(exit);
    let written_entry = parsed.entry?;
    let written_exit = *parsed.exits.first()?;
    let entry = one_back(written_entry)?;
    let exit = one_back(written_exit)?;
    (path_joins(entry, exit) && !path_joins(written_entry, written_exit)).then_some((entry, exit))
}

/// The cell that is meant by an address that is counted from 1.
fn one_back(Point { x, y }: Point) -> Option<Point> {
    Some(Point { x: x.checked_sub(1)?, y: y.checked_sub(1)? })
}

/// The usual slip that would explain endpoints outside the grid, or a path that doesn't join them.
fn misread_endpoints(parsed: &ParsedMaze) -> Option<&'static str> {
    let entry = parsed.entry?;
    let exit = *parsed.exits.first()?;
    let swap = |cell: Point| Point { x: cell.y, y: cell.x };
    let Some(path) = &parsed.path else {
        if entry.is_in(parsed.size()) && exit.is_in(parsed.size()) {
            return None;
        }
        let is_usable = |cell: Point| !parsed.cells.at(cell).is_empty();
        if is_usable(swap(entry)) && is_usable(swap(exit)) {
            return Some(SWAPPED);
        }
        return (is_usable(one_back(entry)?) && is_usable(one_back(exit)?)).then_some(FROM_ONE);
    };
    if !parsed.has_wrong_path() {
        return None;
    }
    let moves = || path.iter().copied();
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
