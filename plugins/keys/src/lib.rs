//! An add-on that locks the way through a maze, and hides each key before its lock.

mod territories;
#[cfg(test)]
mod tests;
mod walls;

use mazehost_plugin_api::{AddOn, Cell, Grid, Item, OptionSpec, Options, Rng};

use territories::Territories;

/// Places the items `key` and `lock`, and walls off every way round a lock.
pub struct Keys;

/// The host solves no maze with locks of more texts.
const MOST_KEYS: i32 = 16;
/// A lock that is a whole gap away from its even spacing is as bad as one that needs so many new walls.
const UNEVENNESS: f64 = 6.0;

impl AddOn for Keys {
    const SUMMARY: &str =
        "Locks on the way that can't be walked round, each with a key off the way before it";
    const DESCRIPTION: &str = "The locks are spread along the direct way, at places that are narrow already. \
        Any loop that would lead round one is closed with a wall, though never inside a room. Each key is \
        hidden before its lock, where fetching it takes the longest detour.";
    const OPTIONS: &[OptionSpec] =
        &[OptionSpec::integer("keys", "how many keys and locks there are", 3, 1, MOST_KEYS)];

    fn apply(grid: &mut Grid, rng: &mut Rng, options: &Options) -> Result<(), String> {
        if grid.items().iter().any(|item| item.kind == "lock") {
            return Err("it has locks already; add keys only once, and raise `keys` for more".into());
        }
        let count = options.integer("keys") as usize;
        let too_many = || {
            let remedy = if count == 1 {
                "make it larger, or give it more wrong turns"
            } else {
                "lower `keys`, or make it larger"
            };
            format!("its way has too few narrow places and side turns for `keys={count}`; {remedy}")
        };
        let territories = Territories::of(grid);
        let places = choose_places(&territories.costs(grid), count, rng).ok_or_else(too_many)?;
        walls::close_ways_round(grid, &territories, &places);

        let mut hiding_places = hiding_places(grid);
        let mut stage_start = 0;
        for (&place, letter) in places.iter().zip('A'..) {
            // The best place lies after the lock before this one, but any earlier one will do.
            let is_in = |stage: &std::ops::Range<usize>, cell| {
                territories.owner(cell).is_some_and(|owner| stage.contains(&owner))
            };
            let best_in = |stage| hiding_places.iter().rposition(|&cell| is_in(&stage, cell));
            let at = best_in(stage_start..place).or_else(|| best_in(0..place)).ok_or_else(too_many)?;
            grid.place(Item::new("key", hiding_places.remove(at)).with_text(letter));
            grid.place(Item::new("lock", territories.way[place]).with_text(letter));
            stage_start = place;
        }
        Ok(())
    }
}

/// Whether each cell holds an end, or an item other than a room.
fn taken_cells(grid: &Grid) -> Vec<bool> {
    let mut is_taken = grid.table(false);
    for cell in grid.taken_cells() {
        is_taken[cell.index()] = true;
    }
    is_taken
}

/// The free cells that lie on no shortest way, with the longest detour last.
fn hiding_places(grid: &Grid) -> Vec<Cell> {
    let from_entry = grid.distances(&[grid.entry()]);
    let to_exit = grid.distances(grid.exits());
    let by_way_of = |cell: Cell| Some(from_entry[cell.index()]? + to_exit[cell.index()]?);
    let direct = by_way_of(grid.entry());
    let is_taken = taken_cells(grid);
    let mut cells: Vec<_> =
        grid.cells().filter(|&cell| by_way_of(cell) > direct && !is_taken[cell.index()]).collect();
    cells.sort_by_key(|&cell| by_way_of(cell));
    cells
}

/// What a lock would cost at one place of the way.
struct Cost {
    /// The walls that it needs, or `None` if it can't be there.
    walls: Option<usize>,
    /// How many cells before it could hold a key.
    hiding_places: usize,
}

/// The places of `count` locks, in order and never side by side, that need few walls and are evenly spread.
fn choose_places(costs: &[Cost], count: usize, rng: &mut Rng) -> Option<Vec<usize>> {
    let gap = costs.len() as f64 / (count + 1) as f64;
    // For each lock and each place: the least total cost so far with that lock there or earlier, and where.
    let mut best: Vec<Vec<Option<(f64, usize)>>> = Vec::new();
    for number in 0..count {
        let ideal = gap * (number as f64 + 0.75 + rng.below(100) as f64 / 200.0);
        let total_at = |place: usize| {
            let walls = costs[place].walls.filter(|_| costs[place].hiding_places > number)?;
            let (before, _) =
                best.last().map_or(Some((0.0, 0)), |earlier| earlier[place.checked_sub(2)?])?;
            let gaps_off = (place as f64 - ideal) / gap;
            Some((before + walls as f64 + UNEVENNESS * gaps_off * gaps_off, place))
        };
        let least_so_far = (0..costs.len()).scan(None, |least: &mut Option<(f64, usize)>, place| {
            *least = least.take().into_iter().chain(total_at(place)).min_by(|a, b| a.0.total_cmp(&b.0));
            Some(*least)
        });
        best.push(least_so_far.collect());
    }

    let mut places = Vec::new();
    let mut latest = costs.len() - 1;
    for of_lock in best.iter().rev() {
        let (_, place) = of_lock[latest]?;
        places.insert(0, place);
        latest = place.saturating_sub(2);
    }
    Some(places)
}
