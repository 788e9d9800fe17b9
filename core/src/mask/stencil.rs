//! A pattern of solid cells, before it is placed in a grid.

use mazehost_plugin_api::harness::Board;

use super::MaskScale;
use super::frame::Frame;
use crate::key;
use crate::maze::{Point, Size};
use crate::problem::{Problem, Remedy, Result};
use crate::text::quoted;

/// The most dots of a stencil, or pixels of a picture: 64 megapixels.
pub(super) const MOST_DOTS: usize = 1 << 26;

#[derive(Clone, Debug, Default)]
pub(super) struct Stencil {
    pub width: usize,
    pub height: usize,
    /// Whether each dot is solid, row by row.
    pub solid: Vec<bool>,
    /// Whether dots that touch at a corner are one slanting stroke, as in letters.
    pub has_slopes: bool,
}

impl Stencil {
    /// Reads rows of `#` and `.`. A space is open too, and short rows are open at the end.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let rows: Vec<_> = text
            .trim_end()
            .split(['\n', '/'])
            .map(str::trim_end)
            .enumerate()
            .skip_while(|(_, row)| row.is_empty())
            .collect();
        for (line, row) in &rows {
            if let Some((column, stray)) =
                row.chars().enumerate().find(|(_, c)| !matches!(c, '#' | '.' | ' '))
            {
                let stray = quoted(&stray.to_string());
                return Err(Problem::bad_value(format!(
                    "line {}, column {} holds {stray}; a mask grid holds only `#` (solid) and `.` (open)",
                    line + 1,
                    column + 1
                )));
            }
        }
        let width = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
        let height = rows.len();
        if width == 0 {
            return Err(Problem::bad_value("it is empty")
                .remedy("draw it with `#` (solid) and `.` (open)")
                .remedy("use `none`"));
        }
        if width * height > MOST_DOTS {
            return Err(Problem::past_limit(format!(
                "its {width}x{height} cells are past the limit of 64 megapixels"
            )));
        }
        let cells = |row: &str| (0..width).map(|x| row.as_bytes().get(x) == Some(&b'#')).collect::<Vec<_>>();
        Ok(Self {
            width,
            height,
            solid: rows.iter().flat_map(|(_, row)| cells(row)).collect(),
            has_slopes: false,
        })
    }

    /// The `wanted` scale as a number, or why the stencil doesn't fit `frame` at that scale.
    ///
    /// It must leave `margin` squares free all around. At a `corner` of the user's choice it may touch the
    /// border, but an automatic scale still keeps the margin to its right and below it.
    pub fn scale_for(
        &self,
        frame: Frame,
        corner: Option<Point>,
        wanted: Option<MaskScale>,
        margin: usize,
        invert: bool,
    ) -> Result<usize, Problem> {
        let size = frame.size;
        let (left, top) = corner.map_or((margin, margin), Into::into);
        let after = if corner.is_some() && wanted != Some(MaskScale::Auto) { 0 } else { margin };
        let fitting = |cells: usize, before: usize, dots: usize| {
            cells.saturating_sub(before).saturating_sub(after) / dots
        };
        let largest = fitting(size.width, left, self.width).min(fitting(size.height, top, self.height));
        let scale = match wanted {
            Some(MaskScale::Times(0)) => {
                return Err(Problem::bad_value("a scale of 0 leaves nothing of it").remedy("use 1 or more"));
            }
            Some(MaskScale::Times(times)) => times,
            Some(MaskScale::Auto) => largest.max(1),
            None => 1,
        };
        if scale <= largest {
            return Ok(scale);
        }
        let needed = |scale: usize| {
            let side = |before: usize, dots: usize| {
                dots.saturating_mul(scale).saturating_add(before).saturating_add(after)
            };
            Size { width: side(left, self.width), height: side(top, self.height) }
        };
        // Inside strokes that are one cell wide there is hardly a choice of mazes, so more room is advised.
        let roomy = if invert && wanted == Some(MaskScale::Auto) { 2 } else { scale };
        let tiling = frame.tiling;
        let grown = frame.grown_to(needed(roomy));
        let message = if tiling.has_compass() {
            let at = corner.map(|corner| format!("at {corner} ")).unwrap_or_default();
            format!("{at}it needs a maze of at least {}, and this one is {size}", needed(scale))
        } else {
            format!("it is too large for this grid ({tiling})")
        };
        let mut problem = Problem::bad_value(message).remedy(grown.advise_size());
        if scale > 1 {
            problem = problem.remedy(Remedy::set(key::MASK_SCALE, largest.max(1)));
        }
        if corner.is_some() {
            problem = problem.remedy(Remedy::Unset(key::MASK_AT));
        }
        Err(problem)
    }

    /// Whether a cell of the enlarged pattern is solid, with the steps of its slopes filled in.
    fn covers(&self, x: usize, y: usize, scale: usize) -> bool {
        let dot = |x: usize, y: usize| x < self.width && y < self.height && self.solid[y * self.width + x];
        let column = x / scale;
        let row = y / scale;
        if dot(column, row) {
            return true;
        }
        // The dots before and after this one along an axis, each with how many cells away it is.
        let neighbours = |dot: usize, cell: usize| {
            [(dot.wrapping_sub(1), cell % scale), (dot.wrapping_add(1), scale - 1 - cell % scale)]
        };
        // Where two solid dots touch only at a corner of this one, a triangle in that corner joins them.
        neighbours(column, x).into_iter().any(|(other_column, across)| {
            neighbours(row, y).into_iter().any(|(other_row, down)| {
                let is_in_triangle = across + down + 1 < scale;
                is_in_triangle
                    && dot(other_column, row)
                    && dot(column, other_row)
                    && !dot(other_column, other_row)
            })
        })
    }

    /// The open cells when this lies, enlarged, at `corner` or else in the middle of `size`. It must fit.
    pub fn placed(&self, size: Size, corner: Option<Point>, scale: usize, invert: bool) -> Board {
        let middle = || ((size.width - self.width * scale) / 2, (size.height - self.height * scale) / 2);
        let (left, top) = corner.map_or_else(middle, Into::into);
        if self.has_slopes {
            return Board::from_fn(size, |x, y| {
                let is_covered = x >= left && y >= top && self.covers(x - left, y - top, scale);
                is_covered == invert
            });
        }
        let open_runs = |y: usize| {
            let pattern = y
                .checked_sub(top)
                .and_then(|row| self.solid.chunks(self.width.max(1)).nth(row / scale))
                .unwrap_or_default();
            // The columns at which open runs start and end, by turns. Unless inverted, the row starts open.
            let mut turns = if invert { Vec::new() } else { vec![0] };
            let is_solid = |x: usize| pattern.get(x) == Some(&true);
            let changes = (0..=pattern.len()).filter(|&x| is_solid(x) != is_solid(x.wrapping_sub(1)));
            turns.extend(changes.map(|x| left + x * scale));
            // This ends the last run if that is still open, and is left over if not.
            turns.push(size.width);
            (0..turns.len() / 2)
                .map(move |run| size.index(turns[2 * run], y)..size.index(turns[2 * run + 1], y))
        };
        Board::from_runs(size, (0..size.height).flat_map(open_runs))
    }
}
