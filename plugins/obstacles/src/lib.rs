//! A tile map of scattered walls, with a start and a goal that lie far apart.
//!
//! A draw is a count of walls, their places, a start and a goal, all uniform. The first draw whose ends lie far
//! enough apart is kept, and every other is thrown away whole. To keep the walls and try other ends would be
//! quicker, but would favour the maps that have few such pairs.

#[cfg(test)]
mod tests;
mod tiles;

use std::ops::RangeInclusive;

use mazehost_plugin_api::{Cell, Generator, Grid, OptionSpec, Options, Rng, StepKind};

use tiles::Tiles;

/// Scatters walls until the start and the goal happen to lie far enough apart.
pub struct Obstacles;

/// It gives up after this much [work](Tiles::work), which takes a few seconds. At 30x30 with a distance of 111
/// that is over twenty times what a maze takes on average.
const MOST_WORK: u64 = 1_000_000_000;
/// A large map is drawn this often, whatever work that is.
const FEWEST_DRAWS: u64 = 200;
/// If the user asks for no distance, only the mask or the named ends can be in the way, and so many draws tell.
const MOST_EASY_DRAWS: u64 = 20_000;

impl Generator for Obstacles {
    const SUMMARY: &str = "Obstacles: a tile map of scattered walls, as in Maze-Hard";
    const DESCRIPTION: &str = "Walls are scattered at random, and two floor tiles are drawn as the start and \
        the goal. If no way joins those, or the shortest is too short, all of it is thrown away and drawn \
        again. Only the map that is kept is shown.";
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::integer(
            "distance",
            "the fewest moves from the start to the goal; 0 suits it to the grid",
            0,
            0,
            1_000_000,
        ),
        OptionSpec::number("min-walls", "the least share of the tiles that are walls", 0.3, 0.0, 1.0),
        OptionSpec::number("max-walls", "the greatest share of the tiles that are walls", 0.5, 0.0, 1.0),
    ];
    const MAKES_TILE_MAP: bool = true;
    const CHOOSES_ENDS: bool = true;
    const NO_DEFAULT_MASK: bool = true;
    const USUAL_SIZE: Option<(usize, usize)> = Some((30, 30));

    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        if let Err(reason) = Request::new(grid, options).and_then(|request| request.fulfil(grid, rng)) {
            grid.decline(reason);
        }
    }
}

/// What the options ask for on one grid.
struct Request {
    walls: RangeInclusive<usize>,
    distance: usize,
    most_draws: u64,
}

impl Request {
    fn new(grid: &Grid, options: &Options) -> Result<Self, String> {
        let [least, most] = ["min-walls", "max-walls"].map(|name| options.number(name));
        if least > most {
            return Err(format!(
                "its `min-walls`, {least}, is above its `max-walls`, {most}; lower the one, or raise the other"
            ));
        }
        let tiles = grid.cell_count();
        let has_named_ends = !grid.is_entry_free() && !grid.exits().is_empty();
        let (distance, most_draws) = match options.integer("distance") as usize {
            0 if has_named_ends => (1, MOST_EASY_DRAWS),
            0 => (tiles.isqrt(), MOST_EASY_DRAWS),
            // A small grid has so few maps that it needs fewer draws to tell.
            distance => (distance, (tiles as u64).saturating_pow(3)),
        };
        let [least, most] = [least, most].map(|share| (share * tiles as f64).round() as usize);
        // The way and the ends must be floor.
        let room = tiles.checked_sub(distance + grid.exits().len().max(1)).filter(|&room| room >= least);
        let Some(room) = room else {
            return Err(format!(
                "the walls leave no room for a way of length {distance} among {tiles} tiles; \
                 lower `distance` or `min-walls`, or make it larger"
            ));
        };
        Ok(Self { walls: least..=most.min(room), distance, most_draws })
    }

    fn fulfil(&self, grid: &mut Grid, rng: &mut Rng) -> Result<(), String> {
        let cells: Vec<_> = grid.cells().collect();
        let mut tiles = Tiles::new(grid);
        let mut ends = Vec::new();
        let mut draws = 0;
        while draws < FEWEST_DRAWS || (draws < self.most_draws && tiles.work() < MOST_WORK) {
            draws += 1;
            draw_ends(grid, rng, &cells, &mut ends);
            let walls = self.walls.start() + rng.below(self.walls.end() - self.walls.start() + 1);
            tiles.scatter(rng, walls, &ends);
            let (&start, goals) = ends.split_last().expect("there is a start");
            if tiles.are_far_apart(start, goals, self.distance) {
                grid.choose_entry(start);
                for &goal in goals {
                    grid.choose_exit(goal);
                }
                grid.explain(
                    StepKind::Carve,
                    "Lays the floor of the first map whose ends lay far enough apart.",
                );
                cells
                    .iter()
                    .filter(|&&cell| tiles.is_floor(cell))
                    .for_each(|&cell| grid.set_floor(cell, true));
                return Ok(());
            }
        }
        Err(format!(
            "none of {draws} maps had a way of at least {} moves between its ends; \
             lower `distance`, change `min-walls` and `max-walls`, or make it larger",
            self.distance
        ))
    }
}

/// Fills `ends` with the goals and then the start. Those that the user has named stay, and the rest are drawn.
fn draw_ends(grid: &Grid, rng: &mut Rng, cells: &[Cell], ends: &mut Vec<Cell>) {
    let mut other_than = |taken: &[Cell]| loop {
        let cell = cells[rng.below(cells.len())];
        if !taken.contains(&cell) {
            break cell;
        }
    };
    let start = if grid.is_entry_free() { other_than(grid.exits()) } else { grid.entry() };
    ends.clear();
    ends.extend(grid.exits());
    if grid.is_exit_free() {
        ends.push(other_than(&[start]));
    }
    ends.push(start);
}
