//! A plugin that needs all that ABI 1.1 added: it digs one route, and leaves the rest solid.

use mazehost_plugin_api::{Dir, Generator, Grid, OptionSpec, Options, Rng, export};

struct Picky;

export!(Picky);

impl Generator for Picky {
    const SUMMARY: &str = "Digs the route that it is told to";
    const OPTIONS: &[OptionSpec] =
        &[OptionSpec::text("route", "the moves from the entry; the rest is ignored", "ESWN")];
    const MAY_MAKE_LOOPS: bool = true;
    const EXIT_IS_FARTHEST: bool = true;

    fn decline(grid: &Grid, _: &Options) -> Option<String> {
        (grid.width() % 2 == 1).then(|| "it needs an even width".into())
    }

    fn carve(grid: &mut Grid, _: &mut Rng, options: &Options) {
        println!("the exit is {:?}", grid.exit().map(|exit| grid.position(exit)));
        let mut cell = grid.entry();
        for side in options.text("route").chars().filter_map(|letter| "NESW".find(letter)) {
            cell = grid.carve(cell, [Dir::NORTH, Dir::EAST, Dir::SOUTH, Dir::WEST][side]);
        }
    }
}
