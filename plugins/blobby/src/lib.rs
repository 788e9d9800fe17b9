//! Blobby recursive division.

use mazehost_plugin_api::{Cell, Generator, Grid, Options, Rng, StepKind};

/// Starts with one open region, and keeps dividing regions where two growing blobs meet.
pub struct Blobby;

/// What a cell is to the region being divided.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Outside,
    Unclaimed,
    First,
    Second,
}

impl Generator for Blobby {
    const SUMMARY: &str = "Blobby division: builds ragged walls, and leaves regions within regions";
    const DESCRIPTION: &str = "This one builds walls and does not carve. Two blobs grow from random \
        cells until they fill an open region, and a wall with a single door rises where they meet. \
        Each blob is divided in the same way. The long walls wander like borders on a map.";

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        grid.name_groups("The two blobs");
        grid.explain(StepKind::Group, "A blob takes a cell. Two of them grow until they fill their region.");
        grid.explain(StepKind::Build, "Builds a wall where the two blobs meet, and leaves one door in it.");
        grid.open_all();
        let mut parts = grid.table(Part::Outside);
        let mut regions = vec![grid.cells().collect::<Vec<_>>()];
        while let Some(region) = regions.pop() {
            // Two cells can't hold a loop.
            if region.len() > 2 {
                regions.extend(divide(grid, rng, region, &mut parts));
            }
        }
    }
}

/// Builds a wall with one door across `region`, and returns the cells on each side.
fn divide(grid: &mut Grid, rng: &mut Rng, region: Vec<Cell>, parts: &mut [Part]) -> [Vec<Cell>; 2] {
    for cell in &region {
        parts[cell.index()] = Part::Unclaimed;
    }
    let first = rng.below(region.len());
    let second = (first + 1 + rng.below(region.len() - 1)) % region.len();
    let mut growing = vec![region[first], region[second]];
    claim(grid, parts, region[first], Part::First);
    claim(grid, parts, region[second], Part::Second);

    let mut border = Vec::new();
    while let Some(cell) = rng.take(&mut growing) {
        let own = parts[cell.index()];
        for dir in grid.passages(cell) {
            let next = grid.step(cell, dir);
            if parts[next.index()] == Part::Unclaimed {
                claim(grid, parts, next, own);
                growing.push(next);
            } else if (own, parts[next.index()]) == (Part::First, Part::Second) {
                border.push((cell, dir));
            }
        }
    }

    // One passage of the border stays open, as the door.
    let _door = rng.take(&mut border);
    for (cell, dir) in border {
        grid.build(cell, dir);
    }
    for &cell in &region {
        grid.show_group(cell, None);
    }
    let (first, second): (Vec<_>, _) = region
        .into_iter()
        .partition(|cell| std::mem::replace(&mut parts[cell.index()], Part::Outside) == Part::First);
    [second, first]
}

fn claim(grid: &mut Grid, parts: &mut [Part], cell: Cell, blob: Part) {
    parts[cell.index()] = blob;
    grid.show_group(cell, Some(usize::from(blob == Part::Second)));
}
