//! A drawing of a buffer that may break any rule.

use std::fmt::Write;

use super::Size;
use crate::Dir;
use crate::layout::PASSAGES;

/// Draws the cells within `reach` of `focus`, which is marked `!!!`, with their coordinates.
///
/// A wall that only one side has is drawn with `?`, and a fully closed cell with `#`.
pub fn draw_around(size: Size, cells: &[u8], focus: (usize, usize), reach: usize) -> String {
    draw(size, cells, Some(focus), reach)
}

/// As [`draw_around`], or with no cell to mark, from the top left corner.
pub(super) fn draw(size: Size, cells: &[u8], marked: Option<(usize, usize)>, reach: usize) -> String {
    let focus = marked.unwrap_or((reach, reach));
    let columns = focus.0.saturating_sub(reach)..size.width.min(focus.0 + reach + 1);
    let rows = focus.1.saturating_sub(reach)..size.height.min(focus.1 + reach + 1);
    let is_open = |x: usize, y: usize, bit: u8| {
        (x < size.width && y < size.height).then(|| cells[size.index(x, y)] & bit != 0)
    };
    // Each side says whether the wall is open, or `None` if it lies outside the grid.
    let wall = |near: Option<bool>, far: Option<bool>, [closed, open, unsure]: [&'static str; 3]| {
        let sides = (near.or(far), far.or(near));
        match sides {
            (Some(true), Some(true)) => open,
            (Some(false), Some(false)) => closed,
            _ => unsure,
        }
    };
    let [north, east, south, west] = [Dir::NORTH, Dir::EAST, Dir::SOUTH, Dir::WEST].map(Dir::bit);
    let margin = rows.end.to_string().len();
    let mut text = " ".repeat(margin + 1);
    for x in columns.clone() {
        let _ = write!(text, " {:^3}", x % 1000);
    }
    for y in rows.start..=rows.end {
        text = format!("{}\n{:margin$} +", text.trim_end(), "");
        for x in columns.clone() {
            text +=
                wall(is_open(x, y, north), is_open(x, y.wrapping_sub(1), south), ["---+", "   +", "???+"]);
        }
        if y == rows.end {
            break;
        }
        let _ = write!(text, "\n{y:margin$} ");
        for x in columns.start..=columns.end {
            text += wall(is_open(x, y, west), is_open(x.wrapping_sub(1), y, east), ["|", " ", "?"]);
            text += match is_open(x, y, PASSAGES) {
                _ if Some((x, y)) == marked => "!!!",
                Some(false) if x < columns.end => "###",
                _ => "   ",
            };
        }
    }
    text
}
