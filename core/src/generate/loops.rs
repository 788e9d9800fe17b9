//! Opens loops in a perfect maze, without ever leaving a 3x3 block of a square grid fully open.
//!
//! This is one more algorithm on the plugins' own `Grid`. Its random draws must never change, or a seed
//! would give another maze.

use mazehost_plugin_api::{Cell, Dir, Dirs, Grid, Rng};

use crate::analyse::PLAYABLE_LOOPS;
use crate::key;
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};
use crate::text::counted;

/// Which loops the settings ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Loops {
    None,
    /// No removable dead end, and at least [`PLAYABLE_LOOPS`] loops.
    Playable,
    /// A share of the dead ends is removed (`braid`), and then a share of the walls that are left (`loops`).
    Fractions {
        braid: f64,
        loops: f64,
    },
}

impl Loops {
    /// Reads the settings of these names, and checks that they agree.
    pub fn new(perfect: Option<bool>, loops: Option<f64>, braid: Option<f64>) -> Result<Self, Vec<Problem>> {
        let mut problems = Vec::new();
        for (key, fraction) in [(key::LOOPS, loops), (key::BRAID, braid)] {
            let Some(fraction) = fraction else { continue };
            if !(0.0..=1.0).contains(&fraction) {
                problems.push(Problem::not_a_fraction(fraction).about(key));
            } else if fraction > 0.0 && perfect == Some(true) {
                let problem = Problem::conflict("a perfect maze has no loops").about(key);
                problems.push(problem.remedy(Remedy::Unset(key)).remedy(Remedy::set(key::PERFECT, false)));
            }
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        if perfect == Some(false) && braid.is_none() && loops.is_none() {
            return Ok(Self::Playable);
        }
        let braid = braid.unwrap_or(0.0);
        let loops = loops.unwrap_or(0.0);
        Ok(if braid + loops > 0.0 { Self::Fractions { braid, loops } } else { Self::None })
    }

    /// Opens the loops, and returns a notice for each aim that could not be met.
    pub fn open(self, grid: &mut Grid, rng: &mut Rng) -> Vec<Notice> {
        let mut notices = Vec::new();
        match self {
            Self::None => {}
            Self::Playable => {
                let (mut opened, kept) = braid_all(grid, rng);
                opened += remove_walls(grid, rng, PLAYABLE_LOOPS.saturating_sub(opened));
                if opened < PLAYABLE_LOOPS {
                    notices.push(format!("this grid has room for only {}", counted(opened, "loop")));
                }
                if kept > 0 {
                    let kept = counted(kept, "dead end");
                    notices.push(format!(
                        "this board keeps {kept}: one more passage would leave a 3x3 block fully open"
                    ));
                }
            }
            Self::Fractions { braid, loops } => {
                let shortfall = |key, done, wanted, what| {
                    format!(
                        "{key} removed {done} of the {wanted} {what} asked for: \
                         more would leave a 3x3 block fully open"
                    )
                };
                if braid > 0.0 {
                    let (done, wanted) = braid_some(grid, rng, braid);
                    if done < wanted {
                        notices.push(shortfall(key::BRAID, done, wanted, "dead ends"));
                    }
                }
                if loops > 0.0 {
                    let standing = grid.cells().map(|cell| spare_walls(grid, cell).len()).sum::<usize>() / 2;
                    let wanted = share(standing, loops);
                    let done = remove_walls(grid, rng, wanted);
                    if done < wanted {
                        notices.push(shortfall(key::LOOPS, done, wanted, "walls"));
                    }
                }
            }
        }
        notices.into_iter().map(|message| Notice::new(NoticeKind::FewerLoops, message)).collect()
    }
}

/// `fraction` of `total`, rounded, but never none when some were asked for.
fn share(total: usize, fraction: f64) -> usize {
    ((total as f64 * fraction).round() as usize).max(1).min(total)
}

/// The walls of `cell` that could be opened, as they have an open cell behind them.
fn spare_walls(grid: &Grid, cell: Cell) -> Dirs {
    grid.neighbours(cell) - grid.passages(cell)
}

fn is_dead_end(grid: &Grid, cell: Cell) -> bool {
    grid.passages(cell).len() == 1
}

/// Opens every dead end that can be opened. Returns how many walls that took, and how many dead ends
/// with a wall to spare had to stay.
fn braid_all(grid: &mut Grid, rng: &mut Rng) -> (usize, usize) {
    let mut opened = 0;
    let mut kept = 0;
    for cell in grid.dead_ends() {
        let is_opened = open_dead_end(grid, rng, cell, true) > 0;
        opened += usize::from(is_opened);
        kept += usize::from(!is_opened && !spare_walls(grid, cell).is_empty());
    }
    (opened, kept)
}

/// Returns how many dead ends were removed, and how many `fraction` asks for.
fn braid_some(grid: &mut Grid, rng: &mut Rng, fraction: f64) -> (usize, usize) {
    let mut dead_ends: Vec<_> =
        grid.dead_ends().filter(|&cell| !spare_walls(grid, cell).is_empty()).collect();
    let wanted = share(dead_ends.len(), fraction);
    if wanted < dead_ends.len() {
        rng.shuffle(&mut dead_ends);
    }
    let mut removed = 0;
    for cell in dead_ends {
        if removed < wanted && is_dead_end(grid, cell) {
            removed += open_dead_end(grid, rng, cell, wanted - removed > 1);
        }
    }
    (removed, wanted)
}

/// Opens one wall of a dead end, and returns how many dead ends that removed. With `pair_up` it
/// prefers a wall to another dead end, which keeps more of the maze standing.
fn open_dead_end(grid: &mut Grid, rng: &mut Rng, cell: Cell, pair_up: bool) -> usize {
    let spare = spare_walls(grid, cell);
    let to_dead_ends = spare
        .into_iter()
        .filter(|&dir| is_dead_end(grid, grid.step(cell, dir)))
        .fold(Dirs::default(), |dirs, dir| dirs | dir);
    let preferred = if pair_up { to_dead_ends } else { spare - to_dead_ends };
    for mut choices in [preferred, spare - preferred] {
        while let Some(dir) = rng.pick(choices) {
            if !would_open_block(grid, cell, dir) {
                grid.carve(cell, dir);
                return 1 + usize::from(to_dead_ends.contains(dir));
            }
            choices = choices - dir;
        }
    }
    0
}

/// Removes up to `wanted` random walls, and returns how many it could.
fn remove_walls(grid: &mut Grid, rng: &mut Rng, wanted: usize) -> usize {
    let mut walls = grid.shuffled_walls(rng);
    let mut removed = 0;
    while removed < wanted {
        let Some((cell, dir)) = walls.next() else { break };
        if !grid.passages(cell).contains(dir) && !would_open_block(grid, cell, dir) {
            grid.carve(cell, dir);
            removed += 1;
        }
    }
    removed
}

/// Whether removing this wall would leave a 3x3 block with no wall inside.
fn would_open_block(grid: &Grid, cell: Cell, dir: Dir) -> bool {
    if !grid.is_square() {
        return false;
    }
    let other = grid.step(cell, dir);
    // The passages of a cell as they would be with the wall removed.
    let passages = |at: Cell| {
        if at == cell {
            grid.passages(at) | dir
        } else if at == other {
            grid.passages(at) | dir.opposite()
        } else {
            grid.passages(at)
        }
    };
    // A block's twelve inner walls are the centre's four and two at each corner.
    let is_open_around = |centre: Cell| {
        let corner_is_open = |(up, side): (Dir, Dir)| {
            let corner = passages(grid.step(grid.step(centre, up), side));
            corner.contains(up.opposite()) && corner.contains(side.opposite())
        };
        let corners = [
            (Dir::NORTH, Dir::EAST),
            (Dir::NORTH, Dir::WEST),
            (Dir::SOUTH, Dir::EAST),
            (Dir::SOUTH, Dir::WEST),
        ];
        passages(centre).len() == 4 && corners.into_iter().all(corner_is_open)
    };
    // Inside an open block, both cells have a passage to the same side of this wall.
    let sides = (grid.passages(cell) & grid.passages(other)) - (dir | dir.opposite());
    sides.into_iter().any(|side| {
        [cell, other].into_iter().any(|end| is_open_around(end) || is_open_around(grid.step(end, side)))
    })
}

#[cfg(test)]
mod tests {
    use mazehost_plugin_api::harness::Board;

    use super::*;
    use crate::maze::Size;

    /// Opens `loops` in a comb, and returns the dead ends, the loops and the notices.
    fn opened(width: usize, height: usize, loops: Loops) -> (usize, usize, usize) {
        let board = Board::from_fn(Size { width, height }, |_, _| true);
        let mut buffer = Vec::new();
        board.reset(&mut buffer);
        board.edit(&mut buffer, board.size().index(0, 0), None, |grid| {
            for cell in grid.cells().skip(1) {
                grid.carve(cell, grid.neighbours(cell).earliest().unwrap());
            }
            let notices = loops.open(grid, &mut Rng::new(1));
            let passages = grid.cells().map(|cell| grid.passages(cell).len()).sum::<usize>() / 2;
            (
                grid.cells().filter(|&cell| is_dead_end(grid, cell)).count(),
                passages + 1 - width * height,
                notices.len(),
            )
        })
    }

    #[test]
    fn each_setting_opens_what_it_says() {
        assert_eq!(opened(10, 6, Loops::None), (10, 0, 0));
        assert_eq!(opened(10, 6, Loops::Playable), (0, 5, 0));
        assert_eq!(opened(10, 6, Loops::Fractions { braid: 0.4, loops: 0.0 }).0, 6);
        assert_eq!(opened(10, 6, Loops::Fractions { braid: 0.0, loops: 0.2 }).1, 9);
    }

    #[test]
    fn a_shortfall_is_a_notice() {
        assert_eq!(opened(2, 2, Loops::Playable), (0, 1, 1));
        // The fourth wall would leave the whole block open.
        let (_, loops, notices) = opened(3, 3, Loops::Fractions { braid: 0.0, loops: 1.0 });
        assert_eq!((loops, notices), (3, 1));
    }
}
