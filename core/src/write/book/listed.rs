//! Makes puzzles that each have settings of their own, as the rows of a list do.

use super::grading::{Aim, Failures, Order, make_all};
use super::placed::room_for_walls;
use super::sizing::{Capacity, NARROWEST_CORRIDOR, cells_of_squares, open_cells};
use super::worksheet::{is_wide, usual_slot_size};
use super::{Book, Level, levels, vet_cell_count};
use crate::draw::Style;
use crate::generate::{MazeBuilder, Series};
use crate::maze::{AnyMaze, Xy};
use crate::problem::{Notice, NoticeKind, Problem};
use crate::text::quoted;

/// A level has at least this many times the cells of the one below it, as far as the paper allows.
const STEP_BETWEEN_LEVELS: f64 = 1.25;
/// To keep that step for a long name, walls come as near as this many millimetres. A pencil still fits between them.
const TIGHTEST_CORRIDOR: f64 = 2.5;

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

/// A puzzle whose size is being chosen.
struct Sizing {
    index: usize,
    capacity: Capacity,
    cells: f64,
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
            cells += wish.builder.spec.tiling().map_or(0, |tiling| tiling.cell_count());
            vet_cell_count(cells)
                .map_err(|problem| vec![(index, problem.remedy("make several books").into())])?;
        }
        let order = |Wish { builder, position, seed }| {
            let aim =
                Option::map(seed, Aim::Seed).or(Option::map(position, Aim::Position)).unwrap_or(Aim::Any);
            Order { builders: vec![builder], aim }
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
            sizings.push(Sizing { index, capacity, cells: cells.min(capacity.cells_at(NARROWEST_CORRIDOR)) });
        }
        if self.is_for_pupils {
            self.even_out_levels(&mut sizings, wishes, series);
        }
        for Sizing { index, capacity, cells } in sizings {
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

    /// Gives all pupils of a level as many cells. A maze that is shaped as a long name can't have few cells, nor
    /// very many, so the longest name of a level sets its bounds.
    fn even_out_levels(&self, sizings: &mut [Sizing], wishes: &[Wish], series: &mut Series) {
        let fewest_cells = |sizing: &Sizing| {
            let mut spec = wishes[sizing.index].builder.spec.clone();
            sizing.capacity.size_to(&mut spec, 1.0);
            (open_cells(&spec).unwrap_or(0.0), sizing.index)
        };
        let mut cells_below = 0.0;
        for level in Level::ALL {
            let is_of_level = |sizing: &&mut Sizing| self.level(sizing.index) == Some(level);
            let pupils: Vec<_> = sizings.iter_mut().filter(is_of_level).collect();
            let longest = pupils.iter().map(|sizing| fewest_cells(sizing)).max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((fewest, longest)) = longest else { continue };
            let least_of = |cells: fn(&Sizing) -> f64| {
                pupils.iter().map(|sizing| cells(sizing)).fold(f64::INFINITY, f64::min)
            };
            let usual = least_of(|sizing| sizing.cells);
            let most = least_of(|sizing| sizing.capacity.cells_at(TIGHTEST_CORRIDOR));
            let cells = usual.max(fewest).max(most.min(STEP_BETWEEN_LEVELS * cells_below));
            if fewest > STEP_BETWEEN_LEVELS * usual.max(STEP_BETWEEN_LEVELS * cells_below) {
                series.note(self.raised_level(level, longest, fewest));
            }
            for sizing in pupils {
                sizing.cells = cells;
            }
            cells_below = cells;
        }
    }

    fn raised_level(&self, level: Level, index: usize, cells: f64) -> Notice {
        let owner =
            self.details[index].name.as_deref().map_or_else(|| format!("puzzle {}", index + 1), quoted);
        let message = format!(
            "the outline of {owner} needs {cells} cells to be recognised, so every {level} worksheet has about that many, to be as hard"
        );
        Notice::new(NoticeKind::Output, message).remedy("give that row a shorter `outline` for easier ones")
    }
}
