//! Hands a finished maze to an add-on, and takes back what it has made of it.

use mazehost_plugin_api::harness::{Brief, Carving, FinishedMaze, Rule, Violation, verify_whole};

use super::finish::Draft;
use super::loops::Loops;
use super::seed;
use super::setup::{Setup, Site};
use crate::backend::{Batch, Runner};
use crate::maze::{AnyMaze, Point, Routes};
use crate::problem::{Problem, ProblemKind, Result};

impl Setup {
    /// Runs the add-on at this `place` in the lineup, counted from 0, and verifies the result.
    pub(super) fn apply_add_on(
        &self,
        place: usize,
        runner: &mut Runner,
        site: &Site,
        draft: &mut Draft,
    ) -> Result<()> {
        let role = &self.add_ons[place];
        let board = &*site.board;
        let size = board.size();
        let task = draft.task();
        let may_have_loops = draft.maze.may_have_rooms() || self.loops != Loops::None;
        let brief = Brief {
            more_exits: draft.maze.exits[1..].iter().map(|exit| exit.index(size)).collect(),
            stream: Some(seed::stream_of_add_on(place)),
            maze: Some(as_handed_over(&draft.maze, may_have_loops, draft.plugin_items.clone())),
            ..role.brief.clone()
        };
        let most_steps = draft.logs.as_ref().map(|logs| logs.loops.cap);
        let batch = Batch { board, options: &role.options, tasks: &[task], brief: &brief, most_steps };
        runner.carve(batch, |_, mut carving| {
            let verified = verify_whole(board, &mut carving, task, &brief, &role.info).map_err(wrong_maze)?;
            let Carving { buffer, answer, log } = carving;
            if let Some((logs, log)) = draft.logs.as_mut().zip(log) {
                // Its hints are left out, as the captions of this part of an animation are the host's.
                log.steps.into_iter().filter(|step| !step.is_hint()).for_each(|step| logs.loops.push(step));
            }
            let maze = &mut draft.maze;
            let cells = Routes::of_plugin(self.tiling, board, buffer).into_cells();
            if cells != maze.cells {
                maze.solution.take();
            }
            maze.annotations.source_tiles = verified.lone_floor.map(|tiles| cells.as_tile_map(&tiles));
            maze.annotations.has_rooms |= role.info.may_make_loops;
            maze.cells = cells;
            maze.add_items_of_plugin(&answer.items)?;
            draft.plugin_items.extend(answer.items);
            Ok(())
        })
    }
}

fn wrong_maze(violation: Violation) -> Problem {
    let hint =
        if violation.rule == Rule::Cycle { ", and it has not declared that it may make loops" } else { "" };
    Problem::new(ProblemKind::WrongMaze, format!("{violation}{hint}"))
}

fn as_handed_over(
    maze: &AnyMaze,
    may_have_loops: bool,
    items: Vec<mazehost_plugin_api::Item>,
) -> FinishedMaze {
    let index = |cell: Point| cell.index(maze.size());
    FinishedMaze {
        passages: maze.cells.all().iter().map(|sides| sides.bits()).collect(),
        lone_floor: maze.is_tile_map().then(|| maze.lone_floor().map(index).collect()),
        may_have_loops,
        solution: maze.path().map(|cell| index(cell) as u32).collect(),
        items,
    }
}
