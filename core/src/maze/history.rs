//! How a maze was made, from the logs of its plugin and of the host.

use std::collections::BTreeSet;

use mazehost_plugin_api::harness::{Info, StepLog};

use super::narration::Narration;
use super::{Action, Cells, Point, Step, step_of};

/// How a maze was made. [`Factory::make_recorded`](crate::Factory::make_recorded) keeps it.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
#[cfg_attr(
    not(feature = "formats"),
    expect(dead_code, reason = "only the web page reads the last three fields")
)]
pub struct History {
    /// The algorithm's name.
    pub algorithm: String,
    /// The plugin's own account of its algorithm, in a line.
    pub summary: String,
    /// The same in a paragraph.
    pub description: String,
    /// The algorithm's steps, from a grid with every wall standing. With `loops`, they give the maze.
    pub carving: Vec<Step>,
    /// The steps that opened loops afterwards, and those of add-ons.
    pub loops: Vec<Step>,
    /// How many steps the algorithm took, those too many to keep included.
    pub steps_taken: u64,
    pub(crate) narration: Narration,
    /// Whether the steps were so many that the hints were left out.
    pub(crate) lacks_hints: bool,
    /// Whether even the changes of walls were too many, so that the last steps jump to the result.
    pub(crate) is_cut_short: bool,
}

/// The steps of one maze as they were logged.
pub(crate) struct Logs {
    /// The plugin's steps, and the host's joining of pieces and opening of crossings.
    pub carving: StepLog,
    /// The opening of loops, and then the walls that add-ons changed.
    pub loops: StepLog,
}

impl History {
    /// If playing the `logs` would not end in `finished`, the steps that are missing are added to the
    /// carving. `open_grid` is the board with no inner wall, in which only the mask is solid.
    pub(crate) fn new(
        algorithm: &str,
        info: &Info,
        logs: &Logs,
        open_grid: &Cells,
        finished: &Cells,
    ) -> Self {
        let mut player = Player { open_grid, finished, walls: finished.blank(), grouped: BTreeSet::new() };
        let mut narration = Narration::default();
        let mut carving = Vec::new();
        for &entry in &logs.carving.steps {
            narration.read(entry, carving.len());
            if let Some(step) = step_of(entry, open_grid) {
                player.play(step, &mut carving);
            }
        }
        narration.end(carving.len());

        let mut loops = Vec::new();
        for step in logs.loops.steps.iter().filter_map(|&entry| step_of(entry, open_grid)) {
            player.play(step, &mut loops);
        }
        for step in player.missing_steps() {
            player.play(step, &mut carving);
        }
        Self {
            algorithm: algorithm.into(),
            summary: info.summary.clone(),
            description: info.description.clone(),
            carving,
            loops,
            steps_taken: logs.carving.taken,
            narration,
            lacks_hints: logs.carving.has_dropped_hints(),
            is_cut_short: logs.carving.cut_short,
        }
    }
}

/// Follows the walls through a maze's steps.
struct Player<'a> {
    open_grid: &'a Cells,
    finished: &'a Cells,
    walls: Cells,
    /// The indexes of the cells that have the colour of a group.
    grouped: BTreeSet<usize>,
}

impl Player<'_> {
    /// Takes `step` and adds it to `steps`, with an [`Action::Fill`] for each cell that it leaves solid.
    fn play(&mut self, step: Step, steps: &mut Vec<Step>) {
        steps.push(step);
        let size = self.walls.size();
        let cell = step.cell().index(size);
        match step.action {
            Action::Carve(side) => self.walls.set_wall(cell, side, true),
            Action::Build(side) => {
                self.walls.set_wall(cell, side, false);
                for cell in [cell, self.walls.beyond(cell, side)] {
                    if self.walls[cell].is_empty() && self.finished[cell].is_empty() {
                        steps.push(Step::new(Action::Fill, Point::at(size, cell)));
                    }
                }
            }
            Action::OpenAll => self.walls = self.open_grid.clone(),
            Action::Group(_) => drop(self.grouped.insert(cell)),
            Action::Ungroup => drop(self.grouped.remove(&cell)),
            _ => {}
        }
    }

    /// The steps from here to the finished maze. A log may be cut short, leave steps out, or end with
    /// cells that are still coloured.
    fn missing_steps(&self) -> Vec<Step> {
        let Self { open_grid, finished, walls, grouped } = self;
        let wrong =
            open_grid.inner_sides().filter(|&(cell, side)| walls[cell].has(side) != finished[cell].has(side));
        let steps = wrong.map(|(cell, side)| {
            let action = if finished[cell].has(side) { Action::Carve(side) } else { Action::Build(side) };
            Step::new(action, Point::at(walls.size(), cell))
        });
        let ungrouping =
            grouped.iter().map(|&cell| Step::new(Action::Ungroup, Point::at(walls.size(), cell)));
        steps.chain(ungrouping).collect()
    }
}
