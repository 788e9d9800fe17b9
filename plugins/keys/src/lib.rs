//! An add-on that locks the way through a maze, and hides each key before its lock.

mod hiding;
mod places;
mod territories;
#[cfg(test)]
mod tests;
mod walls;

use mazehost_plugin_api::{AddOn, Grid, Item, OptionSpec, Options, Rng};

use territories::Territories;

/// Places the items `key` and `lock`, and walls off every way round a lock.
pub struct Keys;

/// The host solves no maze with locks of more texts.
const MOST_KEYS: i32 = 16;

impl AddOn for Keys {
    const SUMMARY: &str =
        "Locks on the way that can't be walked round, each with a key off the way before it";
    const DESCRIPTION: &str = "The locks are spread along the direct way, at places that are narrow already. \
        Any loop that would lead round one is closed with a wall, though never inside a room. Each key is \
        hidden before its lock, far from the direct way and from the ways to the other keys.";
    const OPTIONS: &[OptionSpec] =
        &[OptionSpec::integer("keys", "how many keys and locks there are", 3, 1, MOST_KEYS)];

    fn apply(grid: &mut Grid, rng: &mut Rng, options: &Options) -> Result<(), String> {
        if grid.items().iter().any(|item| item.kind == Item::LOCK) {
            return Err("it has locks already; add keys only once, and raise `keys` for more".into());
        }
        if grid.items().iter().any(|item| item.kind == Item::LABEL) {
            return Err(
                "it has labels, and fetching keys would lead past the wrong ones; add keys before letters"
                    .into(),
            );
        }
        let hiding_places = hiding::hiding_places(grid);
        if hiding_places.is_empty() {
            return Err(
                "it has no wrong turn to hide a key in; choose another algorithm, or make it larger".into()
            );
        }
        let count = options.integer("keys") as usize;
        let too_many = || {
            let fewer = if count > 1 { "lower `keys`, " } else { "" };
            format!(
                "its way has too few narrow places and wrong turns for `keys={count}`; {fewer}try another seed, or make it larger"
            )
        };
        let territories = Territories::of(grid);
        let places = places::choose(grid, &territories, &hiding_places, count, rng).ok_or_else(too_many)?;
        walls::close_ways_round(grid, &territories, &places);
        let keys = hiding::hide_keys(grid, &territories, &places).ok_or_else(too_many)?;
        for ((key, place), letter) in keys.into_iter().zip(places).zip('A'..) {
            grid.place(Item::new(Item::KEY, key).with_text(letter));
            grid.place(Item::new(Item::LOCK, territories.way[place]).with_text(letter));
        }
        Ok(())
    }
}
