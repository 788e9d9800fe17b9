//! Tells a margin from floor. The rows and columns of spaces round a walled maze are only a margin, and those
//! round an open map are as much floor as any other space.

use super::layout::MapLayout;
use super::spelling::Spelling;
use super::{FoundMap, MarkedMap};
use crate::maze::{FloorMap, Point, Size, points};
use crate::problem::{Notice, NoticeKind};
use crate::read::outside::Area;
use crate::read::text_line::TextLine;

/// If a map has spaces only on its left, this many of them are an indent, even though the map is open.
const USUAL_INDENT: usize = 4;
/// An outer wall that lacks a corner has floor in at most one of this many tiles.
const TILES_PER_GAP: usize = 4;

/// The spaces that a text spells out above, below and to the right of its rows.
#[derive(Clone, Default)]
pub(super) struct Padding<'a> {
    above: Vec<TextLine<'a>>,
    below: Vec<TextLine<'a>>,
    /// The length to which most rows are filled up with spaces, if that is more than any of them needs.
    length: Option<usize>,
}

impl<'a> Padding<'a> {
    /// The padding of `rows`, which have the lines `before` and `after` them.
    pub fn of(before: &[TextLine<'a>], rows: &[TextLine<'a>], after: &[TextLine<'a>]) -> Self {
        let length = |line: &TextLine| line.text.chars().count();
        let needed = rows.iter().map(|row| row.text.trim_end().chars().count()).max().unwrap_or(0);
        let longest = rows.iter().map(length).max().unwrap_or(0);
        let is_usual = 2 * rows.iter().filter(|row| length(row) == longest).count() > rows.len();
        // An empty line or a short one is what any file may start or end with, so it is no row.
        let is_row = |line: &&TextLine| line.text.len() >= needed && line.text.bytes().all(|c| c == b' ');
        let above = before.iter().rev().take_while(is_row).count();
        Self {
            above: before[before.len() - above..].into(),
            below: after.iter().take_while(is_row).copied().collect(),
            length: (is_usual && longest > needed).then_some(longest),
        }
    }

    fn is_empty(&self) -> bool {
        self.above.is_empty() && self.below.is_empty() && self.length.is_none()
    }
}

impl MapLayout<'_> {
    /// The same with the spaces round it as tiles, if it has any and its floor is spaces.
    fn with_margin(&self) -> Option<Self> {
        let Spelling::Characters { margin, pitch: 1 } = self.spelling else { return None };
        let padding = self.padding.as_ref().filter(|padding| margin > 0 || !padding.is_empty())?;
        let has_tab = self.rows.iter().any(|row| row.text.starts_with('\t'));
        (!has_tab).then(|| Self {
            rows: [&padding.above[..], &self.rows, &padding.below].concat(),
            spelling: Spelling::PLAIN,
            least_width: padding.length.unwrap_or(0),
            ..self.clone()
        })
    }

    /// How many spaces stand before the rows, if they have none on any other side.
    fn bare_indent(&self) -> Option<usize> {
        let Spelling::Characters { margin, .. } = self.spelling else { return None };
        self.padding.as_ref().is_none_or(Padding::is_empty).then_some(margin)
    }
}

impl FoundMap<'_> {
    /// The same map with its margin as tiles, if it has one.
    fn with_margin(&self) -> Option<Self> {
        let layout = self.layout.with_margin()?;
        let (marked, notices) = layout.read().ok()?;
        Some(Self { layout, marked, notices, is_lattice: false })
    }

    /// For a maze whose outside was walled up. The blank rows and columns round an outline are cells of its
    /// grid, so its addresses hold only if they are counted.
    pub(super) fn with_whole_grid(self) -> Self {
        if self.layout.bare_indent().is_some_and(|indent| indent >= USUAL_INDENT) {
            return self;
        }
        let Some(mut whole) = self.with_margin() else { return self };
        if whole.marked.wall_up_outside() { whole } else { self }
    }

    /// For a map that is no lattice. Makes floor of its margin, unless that is only a margin.
    pub(super) fn with_outer_floor(mut self) -> Self {
        let Some(mut whole) = self.with_margin() else { return self };
        let indent = self.layout.bare_indent();
        let stated = self.layout.stated;
        let is_stated = |found: &Self| stated.is_some_and(|stated| stated.fits(found.marked.map.size()));
        if is_stated(&whole) {
            return whole;
        }
        if is_stated(&self) || self.marked.is_sealed() {
            return self;
        }
        if has_outer_wall(&self.marked.map) && self.marked.has_marks_by_walls() {
            // An obstacle on open ground may look like an outer wall. It is one if it keeps the marks apart,
            // and they don't stand in it as in doors.
            let is_obstacle = indent.is_none()
                && !self.marked.has_marks_in_doors()
                && !self.marked.has_way()
                && whole.marked.has_way();
            if !is_obstacle {
                return self;
            }
        } else if indent.is_some_and(|indent| indent >= USUAL_INDENT) {
            let message = "the spaces before its rows are taken for an indent";
            let notice = Notice::new(NoticeKind::Assumed, message);
            self.notices.push(notice.remedy("if they are floor, put a `.` in place of the first"));
            return self;
        }
        let notice =
            Notice::new(NoticeKind::Assumed, "its outer rows or columns of spaces are taken for floor");
        whole.notices.push(notice.remedy("if they are only a margin, remove them"));
        whole
    }
}

impl MarkedMap {
    fn reached_from_start(&self) -> Area {
        Area::reached(&self.map.cells(), &self.starts)
    }

    fn has_way(&self) -> bool {
        let reached = self.reached_from_start();
        self.goals.iter().any(|&goal| reached.has(goal))
    }

    /// Whether the start and a goal lie in one space from which no way leads to the edge of the map.
    fn is_sealed(&self) -> bool {
        let size = self.map.size();
        let reached = self.reached_from_start();
        self.goals.iter().any(|&goal| reached.has(goal))
            && !points(size).any(|tile| is_in_border(tile, size) && reached.has(tile))
    }

    /// Whether no mark stands farther outside the outermost walls than just before a door.
    fn has_marks_by_walls(&self) -> bool {
        let Some((first, last)) = corners_of_walls(&self.map) else { return false };
        let is_near = |&Point { x, y }: &Point| {
            (first.x..=last.x + 2).contains(&(x + 1)) && (first.y..=last.y + 2).contains(&(y + 1))
        };
        self.starts.iter().chain(&self.goals).all(is_near)
    }

    /// Whether each mark stands in the rectangle of the outermost walls, as in a door.
    fn has_marks_in_doors(&self) -> bool {
        let Some((first, last)) = corners_of_walls(&self.map) else { return false };
        self.starts.iter().chain(&self.goals).all(|&Point { x, y }| {
            let is_within = (first.x..=last.x).contains(&x) && (first.y..=last.y).contains(&y);
            is_within && (x == first.x || x == last.x || y == first.y || y == last.y)
        })
    }
}

fn is_in_border(Point { x, y }: Point, size: Size) -> bool {
    x == 0 || y == 0 || x + 1 == size.width || y + 1 == size.height
}

/// The top left and the bottom right of the smallest rectangle that holds every wall.
fn corners_of_walls(map: &FloorMap) -> Option<(Point, Point)> {
    let walls = points(map.size()).filter(|&tile| !map.is_floor(tile));
    walls.map(|wall| (wall, wall)).reduce(|(first, last), (Point { x, y }, _)| {
        (Point { x: first.x.min(x), y: first.y }, Point { x: last.x.max(x), y })
    })
}

/// Whether the outermost walls are a rectangle with floor inside it, and no more than doors in its sides.
fn has_outer_wall(map: &FloorMap) -> bool {
    let Some((first, last)) = corners_of_walls(map) else { return false };
    let row = |y| (first.x..=last.x).map(|x| map.row(y)[x]).collect();
    let column = |x| (first.y..=last.y).map(|y| map.row(y)[x]).collect();
    let sides: [Vec<_>; 4] = [row(first.y), row(last.y), column(first.x), column(last.x)];
    let floors = |side: &Vec<bool>| side.iter().filter(|&&is_floor| is_floor).count();
    let has_corners = sides.iter().all(|side| !side[0] && !side[side.len() - 1]);
    let has_few_gaps =
        TILES_PER_GAP * sides.iter().map(floors).sum::<usize>() <= sides.iter().map(Vec::len).sum();
    let has_floor_inside = (first.y + 1..last.y).any(|y| (first.x + 1..last.x).any(|x| map.row(y)[x]));
    has_floor_inside
        && sides.iter().all(|side| 2 * floors(side) <= side.len())
        && (has_corners || has_few_gaps)
}
