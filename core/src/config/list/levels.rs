//! Where the rows of a list stand among the levels.

use std::collections::BTreeMap;

use super::columns::Cells;
use crate::write::{Level, Levels};

/// The level of each row that has one, and its position among all levels. The rows of one level get steadily
/// harder, but for those of pupils, who must have the same.
pub(super) fn places_among_levels(
    rows: &[(usize, Cells)],
    levels: Option<Levels>,
    has_names: bool,
) -> Vec<Option<(Level, f64)>> {
    let level_of =
        |index: usize| rows[index].1.level.or(levels.map(|levels| levels.level(index, rows.len())));
    let row_levels: Vec<_> = (0..rows.len()).map(level_of).collect();
    let mut counts = BTreeMap::new();
    for &level in row_levels.iter().flatten() {
        *counts.entry(level).or_insert(0) += 1;
    }
    let mut earlier = BTreeMap::new();
    let mut place = |level: Level| {
        let rank = *earlier.entry(level).and_modify(|rank| *rank += 1).or_insert(0);
        if has_names { middle_of(level) } else { (level, Levels::from(level).position(rank, counts[&level])) }
    };
    row_levels.into_iter().map(|level| level.map(&mut place)).collect()
}

/// `level`, and the position of its middle.
pub(super) fn middle_of(level: Level) -> (Level, f64) {
    (level, Levels::from(level).position(0, 1))
}
