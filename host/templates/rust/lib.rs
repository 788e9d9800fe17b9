//! A mazehost plugin. Replace the body of `carve` with your own algorithm.

use mazehost_plugin_api::{Generator, Grid, OptionSpec, Options, Rng, export};

struct Algorithm;

export!(Algorithm);

impl Generator for Algorithm {
    const SUMMARY: &str = "A depth-first walk that likes to go straight";
    const DESCRIPTION: &str = "A walker steps into cells that it has not seen, and tends to keep \
        its heading. When it is boxed in, it backs up until it can branch off.";
    const OPTIONS: &[OptionSpec] =
        &[OptionSpec::number("straight", "how often it goes straight on", 0.5, 0.0, 1.0)];

    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        let straight = options.number("straight");
        let mut trail = vec![grid.entry()];
        let mut heading = None;
        while let Some(&cell) = trail.last() {
            // The grid never offers a way into the border or the mask.
            let ways = grid.unvisited(cell);
            heading =
                heading.filter(|&dir| ways.contains(dir) && rng.chance(straight)).or_else(|| rng.pick(ways));
            if let Some(dir) = heading {
                trail.push(grid.carve(cell, dir));
            } else {
                grid.show_cursor(cell);
                trail.pop();
            }
        }
    }
}

#[test]
fn conforms() {
    mazehost_plugin_api::assert_conforms::<Algorithm>();
}
