//! The growing tree algorithm.

#![expect(clippy::inline_always, reason = "plain squares then get a copy of their own, an eighth faster")]

use std::collections::VecDeque;

use mazehost_plugin_api::{Generator, Grid, OptionSpec, Options, Rng, StepKind};

/// Keeps a list of active cells, and grows from whichever its `pick` option says.
pub struct GrowingTree;

impl Generator for GrowingTree {
    const SUMMARY: &str = "Growing tree: anywhere between depth-first search and Prim";
    const DESCRIPTION: &str = "A list holds the cells that may still have a free neighbour. At each \
        step one of them is picked and grows into a neighbour, or leaves the list if it has none. \
        Picking the newest gives long corridors, and picking at random gives short branches.";
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::choice(
            "pick",
            "which active cell grows next",
            &["mixed", "newest", "oldest", "middle", "random"],
        ),
        OptionSpec::number(
            "mix",
            "with pick=mixed, how often the newest is picked and not a random one",
            0.5,
            0.0,
            1.0,
        ),
    ];

    #[inline(always)]
    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        grid.explain(
            StepKind::Frontier,
            "The new cell joins the frontier, which is the list of cells that may grow.",
        );
        grid.explain(
            StepKind::Cursor,
            "The cell that was picked has no free neighbour, so it leaves the list.",
        );
        let mix = options.number("mix");
        match options.choice("pick") {
            "newest" => grow(grid, rng, |_, len| len - 1),
            "oldest" => grow(grid, rng, |_, _| 0),
            "middle" => grow(grid, rng, |_, len| len / 2),
            "random" => grow(grid, rng, Rng::below),
            _ => grow(grid, rng, |rng, len| {
                std::hint::select_unpredictable(rng.chance(mix), len - 1, rng.below(len))
            }),
        }
    }
}

/// `pick` is given the length of the list, and returns a place in it, from the oldest cell at 0.
#[inline(always)]
fn grow(grid: &mut Grid, rng: &mut Rng, pick: impl Fn(&mut Rng, usize) -> usize) {
    let mut active = VecDeque::from([grid.entry()]);
    while !active.is_empty() {
        let at = pick(rng, active.len());
        if let Some(dir) = rng.pick(grid.unvisited(active[at])) {
            let next = grid.carve(active[at], dir);
            grid.show_frontier(next);
            active.push_back(next);
        } else {
            grid.show_cursor(active[at]);
            // Closing the gap would take time, so the oldest cell fills it. The newest keep their order.
            if at + 1 == active.len() {
                active.pop_back();
            } else {
                active.swap_remove_front(at);
            }
        }
    }
}
