//! Finds the blank ground round a maze that is drawn in an outline, such as a heart, and in its holes. Read
//! as cells, that ground would add loops, and be a short cut from one door to the other.

use std::collections::HashSet;

use crate::maze::{Cells, Direction, Outside, Point, Size, points};

/// A set of cells.
pub(super) struct Area {
    size: Size,
    /// Whether the cell at each index is one of them.
    is_in: Vec<bool>,
}

impl Area {
    fn empty(size: Size) -> Self {
        Self { size, is_in: vec![false; size.buffer_len()] }
    }

    /// All that can be reached from `starts`.
    pub fn reached(cells: &Cells, starts: &[Point]) -> Self {
        Self::flooded(cells, starts, |_| false)
    }

    /// All that can be reached from `starts` without entering a cell that is barred.
    fn flooded(cells: &Cells, starts: &[Point], is_barred: impl Fn(Point) -> bool) -> Self {
        let mut area = Self::empty(cells.size());
        area.spread(cells, starts, is_barred);
        area
    }

    /// Adds what [`flooded`](Self::flooded) would find, and returns the cells that are new.
    fn spread(&mut self, cells: &Cells, starts: &[Point], is_barred: impl Fn(Point) -> bool) -> Vec<Point> {
        let mut added = Vec::new();
        let mut waiting = starts.to_vec();
        while let Some(cell) = waiting.pop() {
            if cell.is_in(self.size) && !self.has(cell) && !is_barred(cell) {
                self.is_in[cell.index(self.size)] = true;
                added.push(cell);
                waiting.extend(ways_on(cells, cell));
            }
        }
        added
    }

    pub fn has(&self, cell: Point) -> bool {
        cell.is_in(self.size) && self.is_in[cell.index(self.size)]
    }

    fn cells(&self) -> impl Iterator<Item = Point> {
        points(self.size).filter(|&cell| self.has(cell))
    }

    /// The top left cell of each square of four that it holds.
    fn squares(&self) -> impl Iterator<Item = Point> {
        self.cells().filter(|&cell| {
            let east = cell.step(Direction::East);
            self.has(east) && self.has(cell.step(Direction::South)) && self.has(east.step(Direction::South))
        })
    }
}

/// Where the open sides of `cell` lead. That may be past the edge of the grid.
fn ways_on(cells: &Cells, cell: Point) -> impl Iterator<Item = Point> {
    cells.at(cell).iter().map(move |side| cell.step(side.compass()))
}

/// The cells that are blank ground. It is `None` unless such ground lies at the edge of the grid, with a
/// maze within it. `ends` are the entry and then the exits, which are the only cells that may have a door.
pub(super) fn find(cells: &Cells, ends: &[Point]) -> Option<Outside> {
    let size = cells.size();
    let has_gap = |&cell: &Point| ways_on(cells, cell).any(|next| !next.is_in(size));
    let gaps: Vec<_> = points(size).filter(has_gap).collect();
    let mut search = Search { cells, ends, ground: Area::flooded(cells, &gaps, |cell| ends.contains(&cell)) };
    if !search.is_ground_round_a_maze() {
        return None;
    }
    search.add_holes_behind_doors();
    search.add_closed_holes();
    Some(Outside::from_fn(size.into(), |cell| search.ground.has(cell)))
}

struct Search<'a> {
    cells: &'a Cells,
    ends: &'a [Point],
    /// The ground that has been found so far.
    ground: Area,
}

impl Search<'_> {
    /// Tells ground from an ordinary maze that was flooded through a spare gap in its border.
    fn is_ground_round_a_maze(&self) -> bool {
        let ground = &self.ground;
        if ground.cells().next().is_none() || self.ends.iter().any(|&end| self.doors(end) > 1) {
            return false;
        }
        let is_bare = self.is_bare(ground.cells(), |next| self.is_known_outside(next));
        let inside = Area::flooded(self.cells, self.ends, |cell| ground.has(cell));
        // Something may be drawn on the ground, as long as the doors leave no doubt where the maze is.
        let has_every_door = self.ends.iter().all(|&end| self.doors(end) == 1);
        is_bare && inside.cells().count() > self.ends.len() || has_every_door && self.has_way_without(ground)
    }

    /// Adds each hole that an endpoint opens into. It must be wide, since a narrow one looks just like a
    /// corridor.
    fn add_holes_behind_doors(&mut self) {
        // Only the entry and the first exit are ever given a door.
        for &end in self.ends.iter().take(2) {
            if self.doors(end) > 0 {
                continue;
            }
            let behind = |next| Area::flooded(self.cells, &[next], |cell| self.ends.contains(&cell));
            if let Some(hole) = ways_on(self.cells, end).map(behind).find(|area| self.is_hole(area)) {
                for cell in hole.cells() {
                    self.ground.is_in[cell.index(hole.size)] = true;
                }
            }
        }
    }

    fn is_hole(&self, area: &Area) -> bool {
        let has_one_door_at_most = |&end: &Point| {
            let is_ground = |next: &Point| area.has(*next) || self.is_known_outside(*next);
            ways_on(self.cells, end).filter(is_ground).count() <= 1
        };
        self.is_bare(area.cells(), |next| area.has(next))
            && area.squares().next().is_some()
            && !self.is_room(area)
            && self.ends.iter().all(has_one_door_at_most)
            && self.has_way_without(area)
    }

    /// A room of a dungeon is bare too. But it may lie against the outer wall, as no hole does, and else it
    /// is a rectangle, but for its corridors, with solid cells beside it.
    fn is_room(&self, area: &Area) -> bool {
        let beside = || area.cells().flat_map(|cell| Direction::ALL.map(|side| cell.step(side)));
        let columns: HashSet<_> = area.squares().map(|cell| cell.x).collect();
        let rows: HashSet<_> = area.squares().map(|cell| cell.y).collect();
        let is_rectangle = area.squares().count() == columns.len() * rows.len();
        beside().any(|cell| self.is_known_outside(cell))
            || is_rectangle && beside().any(|cell| self.cells.at(cell).is_empty())
    }

    /// Adds each bare area that no endpoint leads to.
    fn add_closed_holes(&mut self) {
        let size = self.ground.size;
        let mut seen = Area::flooded(self.cells, self.ends, |cell| self.ground.has(cell));
        for cell in points(size).filter(|&cell| !self.cells.at(cell).is_empty()) {
            let added = seen.spread(self.cells, &[cell], |cell| self.ground.has(cell));
            let part: HashSet<_> = added.into_iter().collect();
            if self.is_bare(part.iter().copied(), |next| part.contains(&next)) {
                for cell in part {
                    self.ground.is_in[cell.index(size)] = true;
                }
            }
        }
    }

    fn is_known_outside(&self, cell: Point) -> bool {
        !cell.is_in(self.ground.size) || self.ground.has(cell)
    }

    /// How many sides of `end` open onto the ground, or onto what lies past the edge of the grid.
    fn doors(&self, end: Point) -> usize {
        ways_on(self.cells, end).filter(|&next| self.is_known_outside(next)).count()
    }

    /// Whether no wall stands between any cell of `area` and a neighbour that belongs with it.
    fn is_bare(&self, mut area: impl Iterator<Item = Point>, belongs: impl Fn(Point) -> bool) -> bool {
        area.all(|cell| {
            Direction::ALL.into_iter().all(|side| self.cells.at(cell).has(side) || !belongs(cell.step(side)))
        })
    }

    /// Whether the entry reaches an exit without crossing the ground or `area`.
    fn has_way_without(&self, area: &Area) -> bool {
        let (entry, exits) = self.ends.split_at(1);
        let reached = Area::flooded(self.cells, entry, |cell| area.has(cell) || self.ground.has(cell));
        exits.iter().any(|&exit| reached.has(exit))
    }
}

/// Makes the cells of `outside` solid, which also shuts the doors that lead there.
pub(super) fn wall_up(cells: &mut Cells, outside: &Outside) {
    let size = cells.size();
    for cell in points(size).filter(|&cell| outside.has(cell)) {
        for side in Direction::ALL {
            cells.set_wall(cell.index(size), side, false);
        }
    }
}
