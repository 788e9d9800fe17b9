//! The ragged line between two blocks, which is a wall but for its door.

use std::ops::RangeInclusive;

use mazehost_plugin_api::Rng;

/// A corner of a cell, as a seam sees it. For a seam that runs east, `along` is the column and `across` the
/// row. For one that runs south it is the other way round.
#[derive(Clone, Copy)]
pub(super) struct Post {
    pub along: usize,
    pub across: usize,
}

/// A line of walls that never turns back. It runs straight for two or three cells, and then jogs aside.
///
/// Within `n` cells of either end it strays by at most `n / 2`, so seams that meet at a corner never touch again.
pub(super) struct Seam {
    /// Where it starts, along its way.
    start: usize,
    /// How far across it lies, for each cell along its way.
    across: Vec<usize>,
    /// The place in `across` of the one wall that may be a door.
    door: usize,
}

impl Seam {
    /// A seam that stays within `room`, which must hold both ends. Those may lie no further apart, across,
    /// than half of three cells less than its length.
    pub fn new(from: Post, to: Post, room: &RangeInclusive<usize>, rng: &mut Rng) -> Self {
        let len = to.along - from.along;
        let mut across = Vec::with_capacity(len);
        let mut level = from.across;
        while across.len() < len {
            let left = len - across.len();
            // No run is a single cell, as a notch that narrow would force a dead end on the plugin.
            let run = match left {
                ..=3 => left,
                4 => 2,
                _ => 2 + usize::from(rng.coin()),
            };
            let leeway_behind = across.len() / 2;
            let leeway_ahead = (left - run) / 2;
            let least = (*room.start())
                .max(from.across.saturating_sub(leeway_behind))
                .max(to.across.saturating_sub(leeway_ahead));
            let most = (*room.end()).min(from.across + leeway_behind).min(to.across + leeway_ahead);
            level = jogged(level, to.across, left, &(least..=most), rng);
            across.resize(across.len() + run, level);
        }
        Self { start: from.along, across, door: rng.below(len) }
    }

    /// The post at which each wall along its way starts.
    pub fn walls_along(&self) -> impl Iterator<Item = Post> {
        (self.start..).zip(&self.across).map(|(along, &across)| Post { along, across })
    }

    /// The post at which each wall of its jogs starts.
    pub fn walls_across(&self) -> impl Iterator<Item = Post> {
        (self.start + 1..).zip(self.across.array_windows()).flat_map(|(along, &[before, after])| {
            (before.min(after)..before.max(after)).map(move |across| Post { along, across })
        })
    }

    /// The post at which the wall of its door starts.
    pub fn door(&self) -> Post {
        Post { along: self.start + self.door, across: self.across[self.door] }
    }
}

/// Where a seam at `level` goes next. It leans towards its `goal`, the more so the fewer cells are `left`.
fn jogged(level: usize, goal: usize, left: usize, allowed: &RangeInclusive<usize>, rng: &mut Rng) -> usize {
    const JOGS: [usize; 6] = [1, 1, 1, 2, 2, 3];
    let jog = JOGS[rng.below(JOGS.len())];
    let [lower, higher] =
        [level.saturating_sub(jog), level + jog].map(|next| next.clamp(*allowed.start(), *allowed.end()));
    let goes_higher = level + rng.below(left) < goal + left / 2;
    let (first_choice, second_choice) = if goes_higher { (higher, lower) } else { (lower, higher) };
    // If it stayed where it can go no further, it would be a long straight wall.
    if first_choice == level { second_choice } else { first_choice }
}
