//! Where on the way the locks go.
//!
//! Each place has a cost for each lock, which is counted in new walls. The cheapest places for all the locks
//! together are found one lock after another: the best for a lock at some place is its own cost there, plus
//! the best for the lock before it at any earlier place.

use std::collections::HashSet;

use mazehost_plugin_api::{Cell, Grid, Rng};

use crate::hiding::WELL_HIDDEN;
use crate::territories::{Territories, WayRound};

/// The cost of a lock that is a whole gap away from where even spacing would put it.
const UNEVEN: f64 = 6.0;
/// The cost of a lock whose key could not be well hidden before it.
const BADLY_HIDDEN: f64 = 12.0;
/// Where a lock should lie varies by up to this share of a gap, to either side.
const JITTER: f64 = 0.25;
/// Two locks are at least so many moves apart.
const LEAST_GAP: usize = 2;

/// What one place on the way offers a lock.
#[derive(Clone, Copy, Default)]
struct Site {
    /// The passages that lead round it, and so would be closed.
    ways_round: isize,
    /// Those among them that can't be closed.
    fixed_ways_round: isize,
    /// How many cells before it could hold a key.
    hiding_places: usize,
    /// How many places before it have a wrong turn that hides a key well.
    deep_turns: usize,
}

/// The least cost of some locks, and the place of the last of them.
#[derive(Clone, Copy)]
struct Choice {
    cost: f64,
    place: usize,
}

/// The places of `count` locks, in order, or `None` if they don't fit.
pub fn choose(
    grid: &Grid,
    territories: &Territories,
    hiding_places: &[Cell],
    count: usize,
    rng: &mut Rng,
) -> Option<Vec<usize>> {
    let sites = sites(grid, territories, hiding_places);
    let taken: HashSet<_> = grid.taken_cells().into_iter().collect();
    let gap = sites.len() as f64 / (count + 1) as f64;
    // For each lock and each place, the best choice that has this lock there or earlier.
    let mut best: Vec<Vec<Option<Choice>>> = Vec::new();
    for number in 0..count {
        let shift = JITTER * (rng.below(101) as f64 / 50.0 - 1.0);
        let ideal = gap * (number as f64 + 1.0 + shift);
        let choice_at = |place: usize| {
            let site = sites[place];
            if site.fixed_ways_round > 0
                || site.hiding_places <= number
                || taken.contains(&territories.way[place])
            {
                return None;
            }
            let mut cost = site.ways_round as f64;
            if let Some(of_lock_before) = best.last() {
                cost += of_lock_before[place.checked_sub(LEAST_GAP)?]?.cost;
            }
            let gaps_off = (place as f64 - ideal) / gap;
            cost += UNEVEN * gaps_off * gaps_off;
            cost += if site.deep_turns > number { 0.0 } else { BADLY_HIDDEN };
            Some(Choice { cost, place })
        };
        let mut best_so_far: Option<Choice> = None;
        let mut of_lock = Vec::new();
        for place in 0..sites.len() {
            best_so_far =
                best_so_far.into_iter().chain(choice_at(place)).min_by(|a, b| a.cost.total_cmp(&b.cost));
            of_lock.push(best_so_far);
        }
        best.push(of_lock);
    }

    let mut places = Vec::new();
    let mut latest = sites.len() - 1;
    for of_lock in best.iter().rev() {
        let place = of_lock[latest]?.place;
        places.insert(0, place);
        latest = place.saturating_sub(LEAST_GAP);
    }
    Some(places)
}

fn sites(grid: &Grid, territories: &Territories, hiding_places: &[Cell]) -> Vec<Site> {
    // Each count is first noted only as its change from the place before.
    let mut sites = vec![Site::default(); territories.way.len() + 1];
    for WayRound { cell, dir, passes } in territories.crossings(grid) {
        let is_fixed = isize::from(!territories.can_part(grid, cell, grid.step(cell, dir)));
        for (place, change) in [(*passes.start(), 1), (passes.end() + 1, -1)] {
            sites[place].ways_round += change;
            sites[place].fixed_ways_round += change * is_fixed;
        }
    }
    let depths = grid.distances(&territories.way);
    let is_deep = |cell: Cell| depths[cell.index()] >= Some(WELL_HIDDEN);
    for &cell in hiding_places {
        if let Some(owner) = territories.owner(cell) {
            sites[owner + 1].hiding_places += 1;
            sites[owner + 1].deep_turns |= usize::from(is_deep(cell));
        }
    }

    sites.pop();
    for place in 1..sites.len() {
        let before = sites[place - 1];
        let site = &mut sites[place];
        site.ways_round += before.ways_round;
        site.fixed_ways_round += before.fixed_ways_round;
        site.hiding_places += before.hiding_places;
        site.deep_turns += before.deep_turns;
    }
    sites
}
