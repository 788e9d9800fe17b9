//! A maze as a file has it, right or wrong.

use super::Direction::{East, North, South, West};
use super::solution::Solution;
use crate::formats::InputFormat;
use crate::key;
use crate::maze::{Annotations, AnyMaze, Cells, Direction, Point, Size, SourceTiles, Tiling, checked_size};
use crate::problem::{Error, Notice, NoticeKind, Problem, ProblemKind, Remedy, Result};
use crate::text::counted;

/// A maze as a file has it, which may break any rule. It can be [checked](crate::analyse::check) as
/// it is, or made into an [`AnyMaze`].
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::analyse::{Rule, check};
/// use mazehost::read::Reader;
///
/// let parsed = Reader::default().parse(b"D13\nD56\n", "theirs.txt")?;
/// assert_eq!(check(&parsed, None, None).violations[0].rule, Rule::WallMismatch);
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ParsedMaze {
    /// The file's name, for messages.
    pub(crate) name: String,
    pub(crate) format: InputFormat,
    /// Each cell's own open sides, whatever its neighbours say, and even into the border.
    pub(crate) cells: Cells,
    /// The entry and the exits may be missing, or lie outside the grid.
    pub(crate) entry: Option<Point>,
    pub(crate) exits: Vec<Point>,
    /// The file's own endpoints, where others have taken their place.
    pub(crate) replaced: Vec<Point>,
    /// Why the entry or the exits are missing, if the file is ambiguous about them.
    pub(crate) ambiguity: Option<String>,
    /// The path that the file claims, on squares.
    pub(crate) path: Option<Vec<Direction>>,
    /// The path that the file claims on any other grid, as a list of cells.
    pub(crate) path_cells: Option<Vec<Point>>,
    /// Where it lies in a maze in blocks, if the file says that it is a window of one.
    pub(crate) corner: Option<Point>,
    /// Cells that the file calls open, though they have no passage.
    pub(crate) isolated: Vec<Point>,
    pub(crate) annotations: Annotations,
    pub(crate) notices: Vec<Notice>,
}

impl ParsedMaze {
    /// A maze of squares with every wall standing.
    pub(crate) fn new(width: usize, height: usize) -> Result<Self, Problem> {
        Ok(Self::of_cells(Cells::closed(checked_size(width, height)?)))
    }

    pub(crate) fn of_cells(cells: Cells) -> Self {
        Self {
            name: String::new(),
            format: InputFormat::Json,
            cells,
            entry: None,
            exits: Vec::new(),
            replaced: Vec::new(),
            ambiguity: None,
            path: None,
            path_cells: None,
            corner: None,
            isolated: Vec::new(),
            annotations: Annotations::default(),
            notices: Vec::new(),
        }
    }

    /// Its grid.
    pub fn tiling(&self) -> Tiling {
        self.cells.tiling()
    }

    /// The columns and the rows that hold every address.
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// Whether each of its cells is a tile.
    pub fn is_tile_map(&self) -> bool {
        matches!(self.annotations.source_tiles, Some(SourceTiles::Map(_)))
    }

    /// See [`AnyMaze::is_pixel_map`].
    #[doc(hidden)]
    pub fn is_pixel_map(&self) -> bool {
        matches!(&self.annotations.source_tiles, Some(SourceTiles::Map(map)) if map.pixel_gaps.is_some())
    }

    /// What had to be assumed or ignored so far.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The format that the file was in.
    pub fn format(&self) -> InputFormat {
        self.format
    }

    /// The cells within `reach` of `focus` as text, if they are squares, with `?` for a wall that only
    /// one side has.
    #[doc(hidden)]
    pub fn draw_around(&self, focus: Point, reach: usize) -> Option<String> {
        (self.tiling().is_square() && focus.is_in(self.size())).then(|| self.cells.draw_around(focus, reach))
    }

    /// Puts `entry`, if there is one, and `exits`, if there are any, in place of the file's.
    pub fn set_endpoints(&mut self, entry: Option<Point>, exits: &[Point]) {
        let before: Vec<_> = self.endpoints().collect();
        self.entry = entry.map(|entry| self.moved_into_gap(key::ENTRY, entry)).or(self.entry);
        if !exits.is_empty() {
            self.exits = exits.iter().map(|&exit| self.moved_into_gap(key::EXIT, exit)).collect();
        }
        // Whoever names one end just where the file has the other has a file whose marks mean the opposite.
        if let Some(place) = self.entry.filter(|place| self.exits.contains(place))
            && entry.is_some() == exits.is_empty()
        {
            let other = if entry.is_some() { key::EXIT } else { key::ENTRY };
            let message = format!("the file's {other} is at {place} too, so the way has no moves");
            self.notices.push(Notice::guess(message, Remedy::set(other, "X,Y")));
        }
        if let Some(SourceTiles::Lattice { way_in, ways_out, .. }) = &mut self.annotations.source_tiles
            && (entry.is_some() || !exits.is_empty())
        {
            if entry.is_some() {
                *way_in = None;
            }
            if !exits.is_empty() {
                ways_out.clear();
            }
            let message = format!(
                "it is read as {} cells with walls between them, so `x,y` counts cells",
                self.cells.size()
            );
            self.notices.push(Notice::guess(message, Remedy::set(key::FROM, "tiles")));
        }
        // The file's path and settings are for the file's endpoints.
        if !before.is_empty() && !self.endpoints().eq(before.iter().copied()) {
            self.path = None;
            self.path_cells = None;
            self.annotations.origin = None;
            self.replaced.extend(before.into_iter().map(|(_, cell)| cell));
        }
    }

    /// Puts a missing entry in the first open cell, and a missing exit in the last, each with a notice.
    pub fn assume_endpoints(&mut self) {
        let size = self.size();
        let is_open = |cell: &usize| !self.cells[*cell].is_empty();
        let first = size.index(0, 0);
        let last = size.index(size.width - 1, size.height - 1);
        let mut entry = Point::at(size, (first..=last).find(is_open).unwrap_or(first));
        let mut exit = Point::at(size, (first..=last).rfind(is_open).unwrap_or(last));
        // Some grids are entered in their last row, as a circle is at its rim.
        let [usual_entry, usual_exit] = self.tiling().corners();
        if usual_entry.y > usual_exit.y {
            std::mem::swap(&mut entry, &mut exit);
        }
        let reason = self.ambiguity.as_ref().map(|ambiguity| format!(" ({ambiguity})")).unwrap_or_default();
        let assumed = |role, cell| {
            Notice::guess(format!("it has no {role}{reason}, so {cell} is used"), Remedy::set(role, "X,Y"))
        };
        if self.entry.is_none() {
            self.notices.push(assumed(key::ENTRY, entry));
            self.entry = Some(entry);
        }
        if self.exits.is_empty() {
            self.notices.push(assumed(key::EXIT, exit));
            self.exits.push(exit);
        }
    }

    /// The maze, in which a wall that only one side has is closed.
    ///
    /// # Errors
    ///
    /// If the entry or the exit is missing, or lies outside the grid.
    pub fn into_maze(mut self) -> Result<AnyMaze> {
        let entry = self.checked_entry().map_err(|problem| Error::input(&self.name, problem))?;
        let gaps = self.gaps();
        if let Some((first, count)) = self.close_walls() {
            let walls = counted(count, "wall");
            let message = format!("{walls} that only one side has, the first at {first}, counted as closed");
            self.notices.push(Notice::new(NoticeKind::Assumed, message));
        }
        let maze = AnyMaze::new(self.cells, entry, self.exits, self.annotations);
        Ok(AnyMaze { gaps, notices: self.notices.into(), ..maze })
    }

    /// The entry, if it and the exits are all there and inside the grid.
    fn checked_entry(&self) -> Result<Point, Problem> {
        let entry = match self.entry {
            Some(entry) if !self.exits.is_empty() => entry,
            _ => return Err(self.missing_endpoints()),
        };
        let size = self.size();
        if let Some(SourceTiles::Map(map)) = &self.annotations.source_tiles
            && let Some((role, tile)) =
                self.endpoints().find(|&(_, tile)| tile.is_in(size) && !map.is_floor(tile))
        {
            if let Some(gaps) = &map.pixel_gaps {
                return Err(gaps.off_the_floor(role, tile));
            }
            let problem =
                Problem::malformed(format!("the {role} {tile} is a wall; the column comes first, from 0"));
            let walls = if self.format == InputFormat::Picture { "dark|light" } else { "CHARS" };
            return Err(problem.remedy(Remedy::set(role, "X,Y")).remedy(Remedy::set(key::WALL, walls)));
        }
        match self.endpoints().find(|&(_, cell)| !self.tiling().has(cell)) {
            Some((role, cell)) => Err(self.endpoint_outside(role, cell)),
            None => Ok(entry),
        }
    }

    fn missing_endpoints(&self) -> Problem {
        let mut roles = Vec::new();
        if self.entry.is_none() {
            roles.push(key::ENTRY);
        }
        if self.exits.is_empty() {
            roles.push(key::EXIT);
        }
        let message = self.ambiguity.clone().unwrap_or_else(|| format!("it has no {}", roles.join(" or ")));
        let remedy = Remedy::SetAll(roles.into_iter().map(|role| (role, "X,Y".into())).collect());
        Problem::new(ProblemKind::Missing, message).remedy(remedy)
    }

    fn endpoint_outside(&self, role: &'static str, cell: Point) -> Problem {
        let name_it = Remedy::set(role, "X,Y");
        if !self.tiling().has_compass() {
            let outside = self.tiling().explain_outside(cell.y as i64);
            return Problem::malformed(format!("the {role} {cell} {outside}")).remedy(name_it);
        }
        let size = self.size();
        let hint = if Point::from((cell.y, cell.x)).is_in(size) {
            "so x and y may be swapped"
        } else {
            "which is counted from 0"
        };
        let problem = Problem::malformed(format!("the {role} {cell} is outside the {size} grid, {hint}"));
        if matches!(self.annotations.source_tiles, Some(SourceTiles::Lattice { .. })) {
            // The address may have been counted in tiles, of which there are twice as many each way.
            return problem.remedy(name_it).remedy(Remedy::set(key::FROM, "tiles"));
        }
        problem.remedy(name_it)
    }

    /// The entry and then each exit, with its role: "entry" or "exit".
    pub(crate) fn endpoints(&self) -> impl Iterator<Item = (&'static str, Point)> {
        let entry = self.entry.iter().map(|&cell| (key::ENTRY, cell));
        let exits = self.exits.iter().map(|&cell| (key::EXIT, cell));
        entry.chain(exits)
    }

    /// Opens the north or west side of `cell` from both sides. It may lie just past the grid.
    pub(crate) fn open(&mut self, cell: Point, side: Direction) {
        let size = self.size();
        for (cell, side) in [(cell, side), (cell.step(side), side.opposite())] {
            if cell.is_in(size) {
                self.cells[cell.index(size)].set(side, true);
            }
        }
    }

    /// The openings in the outer wall, in reading order. Only a grid with a compass has any.
    pub(crate) fn gaps(&self) -> Vec<(Point, Direction)> {
        if !self.tiling().has_compass() {
            return Vec::new();
        }
        let Size { width, height } = self.size();
        let across = |y, side| (0..width).map(move |x| (Point { x, y }, side));
        let down = (0..height).flat_map(|y| [(Point { x: 0, y }, West), (Point { x: width - 1, y }, East)]);
        let border = across(0, North).chain(down).chain(across(height - 1, South));
        border.filter(|&(cell, side)| self.cells.at(cell).has(side)).collect()
    }

    /// The walls that only one side has, each as an east or a south side. Only a grid with a compass has any.
    pub(crate) fn one_sided_walls(&self) -> impl Iterator<Item = (Point, Direction)> {
        let Size { width, height } = self.size();
        let rows_to_search = if self.tiling().has_compass() { 0..height } else { 0..0 };
        rows_to_search.flat_map(move |y| {
            let row = self.cells.row(y);
            let below = if y + 1 < height { self.cells.row(y + 1) } else { &[] };
            let east = row.iter().zip(&row[1..]).map(|(here, east)| here.has(East) != east.has(West));
            let south = row.iter().zip(below).map(|(here, south)| here.has(South) != south.has(North));
            // This loop is tuned. Most rows have no such wall, which a pass with no early exit finds out with
            // vector instructions. Only the other rows are then searched for where the walls lie.
            let has_any = east.clone().fold(false, |any, wrong| any | wrong)
                | south.clone().fold(false, |any, wrong| any | wrong);
            let cells_to_search = if has_any { width } else { 0 };
            let located =
                move |side| move |(x, wrong): (usize, bool)| wrong.then_some((Point { x, y }, side));
            let on_east = east.take(cells_to_search).enumerate().filter_map(located(East));
            let on_south = south.take(cells_to_search).enumerate().filter_map(located(South));
            on_east.chain(on_south)
        })
    }

    /// Closes the gaps, and each wall that only one side has. Returns the first of those and their number.
    pub(crate) fn close_walls(&mut self) -> Option<(Point, usize)> {
        let size = self.size();
        let one_sided: Vec<_> =
            self.one_sided_walls().map(|(cell, side)| (cell.index(size) as u32, side)).collect();
        for (cell, side) in self.gaps() {
            self.cells[cell.index(size)].set(side, false);
        }
        for &(cell, side) in &one_sided {
            self.cells.set_wall(cell as usize, side, false);
        }
        one_sided.first().map(|&(cell, _)| (Point::at(size, cell as usize), one_sided.len()))
    }

    /// Where `path` ends, or the number of the move that a wall stops and the cell that it starts from.
    pub(crate) fn follow(
        &self,
        start: Point,
        path: impl Iterator<Item = Direction>,
    ) -> Result<Point, (usize, Point)> {
        path.enumerate().try_fold(start, |cell, (at, side)| {
            let next = cell.step(side);
            let is_open = self.cells.at(cell).has(side) && self.cells.at(next).has(side.opposite());
            if is_open { Ok(next) } else { Err((at, cell)) }
        })
    }
}

impl From<&AnyMaze> for ParsedMaze {
    fn from(maze: &AnyMaze) -> Self {
        let (path, path_cells) = match maze.solved() {
            Some(Solution::Directions(path)) => (Some(path.clone()), None),
            Some(Solution::Sides(_)) => (None, Some(maze.path().collect())),
            None => (None, None),
        };
        Self {
            entry: Some(maze.entry),
            exits: maze.exits.clone(),
            path,
            path_cells,
            annotations: maze.annotations.clone(),
            ..Self::of_cells(maze.cells_with_gaps().into_owned())
        }
    }
}
