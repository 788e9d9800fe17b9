//! Origin shift.

use std::collections::VecDeque;

use mazehost_plugin_api::{Generator, Grid, Options, Rng, StepKind};

/// Keeps a whole maze in which every cell points towards an origin, and moves that origin at random.
pub struct OriginShift;

impl Generator for OriginShift {
    const SUMMARY: &str = "Origin shift: reshapes a maze that is perfect after every move";
    const DESCRIPTION: &str = "It starts from a plain maze in which every cell points the way to one \
        cell, the origin. The origin then points at a random neighbour, which drops its own pointer \
        and becomes the origin. One wall falls and another rises, so the maze stays perfect. It \
        stops when every cell has been the origin, and nothing is left of the plain maze.";

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        grid.name_groups("Has not been the origin yet");
        grid.explain(
            StepKind::Carve,
            "Carves a plain maze to start from, in which every cell points the way to the entry.",
        );
        carve_plain_maze(grid);

        grid.explain(StepKind::Cursor, "The origin moves along a passage, so no wall changes.");
        grid.explain(
            StepKind::Build,
            "The origin moves to a cell behind a wall. A new wall closes the way that led from there to the origin.",
        );
        grid.explain(
            StepKind::Carve,
            "The wall between the old origin and the new one falls, so the maze is perfect again.",
        );
        let mut origin = grid.entry();
        let mut was_origin = grid.table(false);
        was_origin[origin.index()] = true;
        let mut waiting = grid.cell_count() - 1;
        while waiting > 0 {
            let dir = rng.pick(grid.neighbours(origin)).expect("the open cells are connected");
            let next = grid.step(origin, dir);
            if grid.heading(next) == dir.opposite() {
                grid.show_cursor(next);
            } else {
                grid.build(next, grid.heading(next));
                grid.carve(origin, dir);
            }
            grid.set_heading(origin, dir);
            origin = next;
            if !was_origin[origin.index()] {
                was_origin[origin.index()] = true;
                waiting -= 1;
                grid.show_group(origin, None);
            }
        }
    }
}

/// Carves straight corridors round any mask, and heads every cell towards the entry.
fn carve_plain_maze(grid: &mut Grid) {
    let mut queue = VecDeque::from([grid.entry()]);
    while let Some(cell) = queue.pop_front() {
        for dir in grid.unvisited(cell) {
            let next = grid.carve(cell, dir);
            grid.set_heading(next, dir.opposite());
            grid.show_group(next, Some(3));
            queue.push_back(next);
        }
    }
}
