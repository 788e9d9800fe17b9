//! Makes puzzles that each have settings of their own, as the rows of a list do.

use super::fairness::{Sizing, even_out_levels};
use super::grading::{Aim, Failures, PuzzleRequest, make_all};
use super::placed::room_for_walls;
use super::sizing::{Capacity, cells_of_squares};
use super::worksheet::{is_wide, usual_slot_size};
use super::{Book, Level, levels, vet_cell_count};
use crate::draw::Style;
use crate::generate::{MazeBuilder, Series};
use crate::maze::{AnyMaze, Tiling, Xy};
use crate::problem::Problem;

/// What one row of a list says of the page of its puzzle.
#[derive(Clone, Debug)]
pub(crate) struct PuzzleDetails {
    pub style: Style,
    pub level: Option<Level>,
    pub chapter: Option<String>,
    pub name: Option<String>,
    /// Whether the puzzle itself shows its solution.
    pub is_example: bool,
}

/// What one row of a list says of its maze.
#[derive(Clone)]
pub(crate) struct Wish {
    pub builder: MazeBuilder,
    /// Where it stands among the levels, if that is to choose its size.
    pub position: Option<f64>,
    /// Its own seed, which is not that of the book.
    pub seed: Option<u64>,
}

impl Book<'_> {
    /// A puzzle for each of `wishes`, which go with the [`details`](Self::details) of this book.
    pub(crate) fn make_wishes(
        &self,
        mut wishes: Vec<Wish>,
        series: &mut Series,
    ) -> Result<Vec<AnyMaze>, Failures> {
        self.choose_sizes(&mut wishes, series).map_err(|problem| vec![(0, problem.into())])?;
        let mut cells = 0;
        for (index, wish) in wishes.iter().enumerate() {
            cells += wish.builder.spec.tiling().map_or(0, Tiling::cell_count);
            vet_cell_count(cells)
                .map_err(|problem| vec![(index, problem.remedy("make several books").into())])?;
        }
        let order = |wish: Wish| {
            let aim = wish.seed.map(Aim::Seed).or(wish.position.map(Aim::Position));
            PuzzleRequest { builders: vec![wish.builder], aim: aim.unwrap_or(Aim::Any) }
        };
        make_all(&wishes.into_iter().map(order).collect::<Vec<_>>(), series, usize::MAX)
    }

    fn choose_sizes(&self, wishes: &mut [Wish], series: &mut Series) -> Result<(), Problem> {
        let mut sizings = Vec::new();
        for (index, Wish { builder, position, .. }) in wishes.iter().enumerate() {
            let Some(position) = *position else { continue };
            let spec = &builder.spec;
            let grid_of_outline =
                spec.outline.as_ref().and_then(|outline| outline.suitable_grid(spec.grid, None, None));
            let room = self.room_for(index, grid_of_outline.is_some_and(is_wide))?;
            let Some(capacity) = Capacity::of(spec, room) else { continue };
            let cells = cells_of_squares(self.room_for(index, false)?, levels::corridor_at(position));
            let cells = cells.min(capacity.cells_at_narrowest());
            sizings.push(Sizing { index, spec: spec.clone(), capacity, cells });
        }
        if self.is_for_pupils {
            for notice in even_out_levels(&mut sizings, self.details) {
                series.note(notice);
            }
        }
        for Sizing { index, capacity, cells, .. } in sizings {
            capacity.size_to(&mut wishes[index].builder.spec, cells);
        }
        Ok(())
    }

    /// The room for the walls of puzzle `index`.
    fn room_for(&self, index: usize, is_wide: bool) -> Result<Xy, Problem> {
        let slot = if self.is_for_pupils {
            usual_slot_size(self.paper, self.margin, is_wide)
        } else {
            self.slot_size(self.details.len())?
        };
        Ok(room_for_walls(slot, self.style_of(index)))
    }
}
