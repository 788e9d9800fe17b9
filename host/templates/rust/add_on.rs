//! A mazehost add-on. Replace the body of `apply` with your own idea.

use mazehost_plugin_api::{AddOn, Grid, Item, OptionSpec, Options, Rng, export_add_on};

struct Coins;

export_add_on!(Coins);

impl AddOn for Coins {
    const SUMMARY: &str = "Coins along the solution";
    const DESCRIPTION: &str = "Each cell of the solution but its ends may get a coin, by chance.";
    const OPTIONS: &[OptionSpec] = &[OptionSpec::number("share", "how often a cell gets a coin", 0.2, 0.0, 1.0)];

    fn apply(grid: &mut Grid, rng: &mut Rng, options: &Options) -> Result<(), String> {
        let share = options.number("share");
        let solution = grid.solution().to_vec();
        for &cell in &solution[1..solution.len() - 1] {
            if rng.chance(share) {
                grid.place(Item::new("coin", cell).with_text("$"));
            }
        }
        Ok(())
    }
}

#[test]
fn conforms() {
    mazehost_plugin_api::assert_add_on_conforms::<Coins>();
}
