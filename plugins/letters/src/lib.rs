//! An add-on that leaves letters or numbers in order along the solution, and decoys on the wrong turns.

mod routes;
mod sequence;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use mazehost_plugin_api::{AddOn, Cell, Grid, Item, OptionSpec, Options, Rng};

use routes::Traffic;
use sequence::Sequence;

/// Spells a word, or counts, along the solution.
pub struct Letters;

impl AddOn for Letters {
    const SUMMARY: &str = "Letters or numbers in order along the solution, with decoys on the wrong turns";
    const DESCRIPTION: &str = "The letters of a word, or the numbers of a count, are spread evenly along the \
        solution. The wrong turns get labels at the same spacing, which look right but never come next. With \
        no option, it uses the alphabet.";
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::text("spell", "the words that the solution spells", ""),
        OptionSpec::integer("count-by", "count in steps of this size; 0 doesn't count", 0, 0, 1000),
    ];

    fn apply(grid: &mut Grid, rng: &mut Rng, options: &Options) -> Result<(), String> {
        let mut is_taken = grid.table(false);
        for cell in grid.taken_cells() {
            is_taken[cell.index()] = true;
        }
        // A walk that fetches keys passes some cells twice, and each can hold only one label.
        let is_first_visit = |cell: &Cell| !std::mem::replace(&mut is_taken[cell.index()], true);
        let mut way: Vec<_> = grid.solution().iter().copied().filter(is_first_visit).collect();
        let sequence = Sequence::new(options, way.len())?;
        let traffic = routes::traffic(grid);
        let is_unavoidable = |cell: &Cell| traffic[cell.index()] == Traffic::EveryShortestWay;
        // On open ground, such as that of a cave, too few cells may be on every shortest way.
        if way.iter().copied().filter(is_unavoidable).count() >= sequence.len() {
            way.retain(is_unavoidable);
        }
        let spacing = Spacing { cells: way.len(), labels: sequence.len() };

        for number in 0..sequence.len() {
            grid.place(
                Item::new(Item::LABEL, way[spacing.place_of(number)]).with_text(sequence.label(number)),
            );
        }
        let mut spots = wrong_turns(grid, &way);
        spots.retain(|Spot { cell, .. }| {
            !is_taken[cell.index()] && traffic[cell.index()] == Traffic::NoShortestWay
        });
        // Where the wrong turns are short, few of them reach as far as the next label would be.
        let (mut decoys, mut spare): (Vec<_>, Vec<_>) =
            spots.into_iter().partition(|spot| spacing.has_label_at(spot.place));
        while decoys.len() < sequence.len().min(spare.len() / 4 + 1)
            && let Some(spot) = rng.take(&mut spare)
        {
            decoys.push(spot);
        }
        for Spot { cell, passed, place } in decoys {
            let text = sequence.decoy(spacing.labels_before(passed), spacing.labels_before(place), rng);
            grid.place(Item::new(Item::LABEL, cell).with_text(text));
        }
        Ok(())
    }
}

/// So many labels, spread evenly over so many cells. The pattern goes on past the last of them.
#[derive(Clone, Copy)]
struct Spacing {
    cells: usize,
    labels: usize,
}

impl Spacing {
    /// The place, among the cells, of the label with this number.
    fn place_of(self, number: usize) -> usize {
        ((2 * number + 1) as u64 * self.cells as u64 / (2 * self.labels) as u64) as usize
    }

    /// How many labels lie at places below this one.
    fn labels_before(self, place: usize) -> usize {
        ((2 * place as u64 * self.labels as u64).div_ceil(self.cells as u64) / 2) as usize
    }

    fn has_label_at(self, place: usize) -> bool {
        self.labels_before(place + 1) > self.labels_before(place)
    }
}

/// A cell on a wrong turn.
struct Spot {
    cell: Cell,
    /// How many cells of the way someone has passed when they turn off towards it.
    passed: usize,
    /// The place that it would have, if the way went on through it.
    place: usize,
}

/// Each cell that is off the solution. `way` holds the cells of the solution that may have a label.
fn wrong_turns(grid: &Grid, way: &[Cell]) -> Vec<Spot> {
    let mut is_seen = grid.table(false);
    let mut queue = VecDeque::new();
    let mut passed = 0;
    for &cell in grid.solution() {
        passed += usize::from(way.get(passed) == Some(&cell));
        if !std::mem::replace(&mut is_seen[cell.index()], true) {
            queue.push_back((cell, passed, passed));
        }
    }
    let mut spots = Vec::new();
    while let Some((cell, passed, place)) = queue.pop_front() {
        for dir in grid.passages(cell) {
            let next = grid.step(cell, dir);
            if !std::mem::replace(&mut is_seen[next.index()], true) {
                spots.push(Spot { cell: next, passed, place });
                queue.push_back((next, passed, place + 1));
            }
        }
    }
    spots
}
