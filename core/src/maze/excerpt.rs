//! A maze that is only a window of a larger one.
//!
//! Its passages run out through its edge, as gaps. It has no solution of its own, and the ends of the whole
//! maze are seldom in view, so whatever draws or writes an end asks for the [marked](AnyMaze::marked_entry) ones.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Annotations, AnyMaze, Cells, Direction, ParsedMaze, Point, Size};

/// What a window shows of the maze that it is cut from. Cells are counted from the window's own corner.
#[derive(Debug)]
pub(crate) struct Excerpt {
    /// Where the window lies in the whole maze.
    #[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only JSON tells of it"))]
    pub corner: Point,
    pub entry: Option<Point>,
    pub exit: Option<Point>,
    /// The cells in view that lie on the solution. Each stretch of it is in order.
    pub path: Vec<Visit>,
}

/// How a path passes one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Visit {
    pub cell: Point,
    /// The side by which it comes in, unless it starts here.
    pub way_in: Option<Direction>,
    /// The side by which it leaves, unless it ends here.
    pub way_out: Option<Direction>,
}

impl ParsedMaze {
    /// The window that the file holds, if it says that it is one. Its part of the solution is not in the file.
    #[doc(hidden)]
    pub fn as_window(&self) -> Option<AnyMaze> {
        let in_view = |end: Option<Point>| end.filter(|cell| cell.is_in(self.size()));
        let excerpt = Excerpt {
            corner: self.corner?,
            entry: in_view(self.entry),
            exit: in_view(self.exits.first().copied()),
            path: Vec::new(),
        };
        let is_sound = self.one_sided_walls().next().is_none();
        is_sound.then(|| AnyMaze::of_window(self.cells.clone(), excerpt, self.annotations.clone()))
    }
}

impl AnyMaze {
    /// A window with these `cells`, of which those at the edge may open into the border.
    pub(crate) fn of_window(mut cells: Cells, excerpt: Excerpt, annotations: Annotations) -> Self {
        let size = cells.size();
        let mut gaps = Vec::new();
        for (cell, side) in outer_sides(size) {
            let sides = &mut cells[cell.index(size)];
            if sides.has(side) {
                sides.set(side, false);
                gaps.push((cell, side));
            }
        }
        gaps.sort_unstable_by_key(|&(cell, side)| (cell.y, cell.x, side));
        // Every maze has an entry and an exit, so one that is out of view has a stand-in that is never shown.
        let entry = excerpt.entry.unwrap_or_default();
        let exits = vec![excerpt.exit.unwrap_or_default()];
        let annotations = Annotations { excerpt: Some(Arc::new(excerpt)), ..annotations };
        Self { gaps, solution: None.into(), ..Self::new(cells, entry, exits, annotations) }
    }

    pub(crate) fn excerpt(&self) -> Option<&Excerpt> {
        self.annotations.excerpt.as_deref()
    }

    /// Whether a passage of this window leaves it on that `side` of `cell`.
    pub(crate) fn runs_out(&self, cell: Point, side: Direction) -> bool {
        !cell.step(side).is_in(self.size())
            && self.gaps.binary_search_by_key(&(cell.y, cell.x, side), |&(at, way)| (at.y, at.x, way)).is_ok()
    }

    /// The entry, unless this is a window that doesn't show it.
    pub(crate) fn marked_entry(&self) -> Option<Point> {
        self.excerpt().map_or(Some(self.entry), |excerpt| excerpt.entry)
    }

    /// The exits, unless this is a window that doesn't show them.
    pub(crate) fn marked_exits(&self) -> &[Point] {
        self.excerpt().map_or(&self.exits, |excerpt| excerpt.exit.as_slice())
    }

    /// The [exit](Self::exit) that the solution reaches, unless this is a window that doesn't show it.
    #[cfg(feature = "formats")]
    pub(crate) fn marked_exit(&self) -> Option<Point> {
        self.excerpt().map_or_else(|| Some(self.exit()), |excerpt| excerpt.exit)
    }

    /// The cells for a format that closes the gaps of any other maze. A window keeps them, so that it fits its
    /// neighbours.
    pub(crate) fn cells_to_write(&self) -> Cow<'_, Cells> {
        if self.excerpt().is_some() { self.cells_with_gaps() } else { Cow::Borrowed(&self.cells) }
    }

    /// A maze that can be played. A window gets ends of its own for that, far apart in its largest piece.
    #[cfg(feature = "formats")]
    pub(crate) fn as_puzzle(&self) -> Cow<'_, Self> {
        if self.excerpt().is_none() {
            return Cow::Borrowed(self);
        }
        let size = self.size();
        let largest = self.cells.regions(None).into_iter().max_by_key(|region| region.len);
        let mut routes = super::Routes::from(self.cells.clone());
        let (entry, _) = routes.farthest(largest.map_or(size.index(0, 0), |region| region.first));
        let (exit, _) = routes.farthest(entry);
        let exits = vec![Point::at(size, exit)];
        let puzzle = Self::new(self.cells.clone(), Point::at(size, entry), exits, Annotations::default());
        Cow::Owned(Self { gaps: self.gaps.clone(), ..puzzle })
    }
}

/// Each side of a cell that lies on the outer wall of a maze of this size.
fn outer_sides(Size { width, height }: Size) -> impl Iterator<Item = (Point, Direction)> {
    use Direction::{East, North, South, West};
    let across = (0..width).flat_map(move |x| [((x, 0), North), ((x, height - 1), South)]);
    let down = (0..height).flat_map(move |y| [((0, y), West), ((width - 1, y), East)]);
    across.chain(down).map(|(cell, side)| (cell.into(), side))
}
