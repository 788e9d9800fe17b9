//! What the conformance suite makes up for a plugin to work on: a picture, and finished mazes.

use std::collections::HashSet;

use super::{Board, Brief, FinishedMaze, Locks, Size, Task};
use crate::layout::VISITED;
use crate::{Cell, DisjointSets, Grid, Item, Rng};

/// How dark each index is in a picture of two discs, which fills any size.
pub(super) fn sample_picture(size: Size) -> Vec<u8> {
    let mut darkness = vec![0; size.buffer_len()];
    for y in 0..size.height {
        for (x, index) in size.row(y).enumerate() {
            let across = (x as f64 + 0.5) / size.width as f64;
            let down = (y as f64 + 0.5) / size.height as f64;
            let is_within = |(middle_x, middle_y, radius): (f64, f64, f64)| {
                (across - middle_x).powi(2) + (down - middle_y).powi(2) < radius.powi(2)
            };
            darkness[index] =
                u8::MAX * u8::from([(0.38, 0.55, 0.3), (0.82, 0.22, 0.13)].into_iter().any(is_within));
        }
    }
    darkness
}

/// The kinds of maze that an add-on must cope with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SampleMaze {
    /// One way between any two cells.
    Perfect,
    /// Many loops.
    Looped,
    /// A few loops, no dead ends, and many cells that are solid.
    Dungeon,
    /// A tile map, with floor that is out of reach. On other grids than squares it is a perfect maze.
    Tiles,
    /// A perfect maze with a second exit.
    TwoExits,
    /// A perfect maze that has a key and a lock already.
    Locked,
}

impl SampleMaze {
    /// Every kind.
    pub const ALL: [Self; 6] =
        [Self::Perfect, Self::Dungeon, Self::Looped, Self::Tiles, Self::TwoExits, Self::Locked];

    /// The brief of an add-on that is handed a maze of this kind.
    ///
    /// # Panics
    ///
    /// If the task has no exit, or the board's open cells are not connected.
    pub fn brief(self, board: &Board, task: Task) -> Brief {
        let exit = task.exit.expect("a finished maze has an exit");
        let mut rng = Rng::new(task.seed);
        let mut cells = Vec::new();
        board.reset(&mut cells);
        let loops = match self {
            Self::Looped => 0.3,
            Self::Dungeon => 0.05,
            _ => 0.0,
        };
        board.edit(&mut cells, task.entry, None, |grid| {
            carve_with_loops(grid, &mut rng, loops);
            if self == Self::Dungeon {
                fill_dead_ends(grid, [task.entry, exit]);
            }
        });

        let mut exits = vec![exit];
        let solve = |cells: &[u8], locks: &Locks, exits: &[usize]| {
            board.shortest_walk(cells, locks, task.entry, exits).expect("the board is connected")
        };
        let direct = solve(&cells, &Locks::default(), &exits);
        let on_the_way: HashSet<_> = direct.iter().collect();
        let off_the_way = board.runs().flatten().filter(|index| !on_the_way.contains(index)).last();
        let mut maze = FinishedMaze { may_have_loops: loops > 0.0, ..FinishedMaze::default() };
        match (self, off_the_way) {
            (Self::Tiles, _) if board.links().is_none() => {
                maze.lone_floor = Some(scatter_tiles(board, &mut cells, &direct, &mut rng));
                maze.may_have_loops = true;
            }
            (Self::TwoExits, Some(other)) => exits.push(other),
            (Self::Locked, _) if direct.len() > 3 => {
                let key = Item::new(Item::KEY, Cell(direct[1] as u32));
                let lock = Item::new(Item::LOCK, Cell(direct[direct.len() - 2] as u32));
                maze.items = [key, lock].map(|item| item.with_text("A")).into();
            }
            _ => {}
        }
        let locks = Locks::of(maze.items.iter()).expect("there is one lock at most");
        maze.solution = solve(&cells, &locks, &exits).into_iter().map(|index| index as u32).collect();
        maze.passages = board.passages(&cells).collect();
        Brief { more_exits: exits.split_off(1), maze: Some(maze), ..Brief::default() }
    }
}

/// Kruskal's algorithm, which opens this share of the other walls too.
fn carve_with_loops(grid: &mut Grid, rng: &mut Rng, share: f64) {
    let mut sets = DisjointSets::new(grid);
    for (cell, dir) in grid.shuffled_walls(rng) {
        if sets.join(cell, grid.step(cell, dir)) || rng.chance(share) {
            grid.carve(cell, dir);
        }
    }
}

fn fill_dead_ends(grid: &mut Grid, ends: [usize; 2]) {
    for mut cell in grid.cells() {
        while grid.passages(cell).len() == 1 && !ends.contains(&cell.index()) {
            let dir = grid.passages(cell).into_iter().next().expect("it has one");
            grid.build(cell, dir);
            cell = grid.step(cell, dir);
        }
    }
}

/// Makes floor of `way` and of about half of the other tiles. Returns the floor tiles that have no passage.
fn scatter_tiles(board: &Board, cells: &mut Vec<u8>, way: &[usize], rng: &mut Rng) -> Vec<usize> {
    board.reset(cells);
    board.runs().flatten().filter(|_| rng.chance(0.55)).for_each(|index| cells[index] |= VISITED);
    for &index in way {
        cells[index] |= VISITED;
    }
    super::tile_map::verify_tiles(board, cells, way[0], &[], false).expect("the way is floor")
}
