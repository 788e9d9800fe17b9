//! The line of the solution, from the entry onwards. It breaks under bridges and on stairs.

use super::Scene;
use crate::draw::picture::canvas::POINTS_IN_A_LINE;
use crate::draw::picture::polyline::{Node, Polyline, are_in_line, lengthen, moved};
use crate::maze::{Direction, Point, Side, Visit, Xy};

impl Scene<'_> {
    pub(super) fn route_lines(&self) -> Vec<Polyline> {
        if self.route.is_empty() {
            return self.lines_of_visits(self.style.visits(self.maze));
        }
        let geometry = self.tiling.geometry();
        let bounds = self.tiling.bounds();
        let is_flat = self.tiling.overpasses().is_none();
        let mut lines = Lines::default();
        if let Some(door) = self.entry_door {
            lines.lead_to(door.middle.into());
        }
        let mut before = None;
        let mut cell = self.maze.entry();
        let mut moves = self.route.iter().copied().zip(self.maze.along(cell, self.route).skip(1));
        loop {
            let onward = moves.next();
            let after = onward.map(|(_, next)| next);
            let mut pass = |from, to| {
                for &(place, turn) in &geometry.waypoints(bounds, from, cell, to) {
                    lines.lead_to(Node { at: self.pixel(place), turn });
                }
            };
            if before == after {
                // A walk that turns back has come for a key, so it goes right to the middle of the cell.
                pass(before, None);
                pass(None, after);
            } else {
                pass(before, after);
            }
            let Some((side, next)) = onward else { break };
            if !is_flat {
                self.skip_what_is_hidden(&mut lines, cell, side, next);
            }
            before = Some(cell);
            cell = next;
        }
        if let Some(door) = self.exit_door.filter(|door| door.cell == cell) {
            lines.lead_to(door.middle.into());
        }
        lines.lift();
        lines.finished
    }

    /// The stretches of the solution that a window shows.
    fn lines_of_visits(&self, visits: &[Visit]) -> Vec<Polyline> {
        let mut lines = Lines::default();
        let mut next_cell = None;
        for &Visit { cell, way_in, way_out } in visits {
            let (x, y) = self.tiling.centre(cell);
            let middle_of = |side: Direction| {
                let (dx, dy) = side.delta();
                (x + dx as f64 / 2.0, y + dy as f64 / 2.0)
            };
            if next_cell != Some(cell) {
                lines.lift();
            }
            for place in [way_in.map(middle_of), Some((x, y)), way_out.map(middle_of)].into_iter().flatten() {
                lines.lead_to(self.pixel(place).into());
            }
            next_cell = way_out.map(|side| cell.step(side));
        }
        lines.lift();
        lines.finished
    }

    /// Breaks the line if the move from `cell` to `next` takes stairs, or passes under a bridge.
    fn skip_what_is_hidden(&self, lines: &mut Lines, cell: Point, side: Side, next: Point) {
        if self.tiling.stairs().contains(&side) {
            lines.lift();
        } else if !self.tiling.around(cell).any(|touching| touching == (side, Some(next))) {
            lines.lead_to(self.short_of_bridge(cell, next).into());
            lines.lift();
            lines.lead_to(self.short_of_bridge(next, cell).into());
        }
    }

    /// Where the line from `cell` ends, before the bridge that lies between it and `far_side`.
    fn short_of_bridge(&self, cell: Point, far_side: Point) -> Xy {
        let start = self.centre(cell);
        let to_rail = self.metrics.cell as f64 * (1.0 - self.tiling.look().narrowest / 2.0);
        // It keeps clear of the rail by a little more than its own round end.
        let clearance = 0.5 * self.metrics.wall as f64 + 0.6 * self.sizes.path_width;
        moved(start, Node::from(self.centre(far_side)).heading(start), (to_rail - clearance).max(0.1))
    }
}

/// Lines that are drawn point by point, and keep only their corners.
#[derive(Default)]
struct Lines {
    finished: Vec<Polyline>,
    current: Polyline,
}

impl Lines {
    #[inline]
    fn lead_to(&mut self, node: Node) {
        let is_at_node = |(x, y): Xy| (x - node.at.0).abs() + (y - node.at.1).abs() < 1e-6;
        let is_in_line = match self.current[..] {
            [.., last] if is_at_node(last.at) => return,
            [.., before, last] => are_in_line(last.at, Node { at: before.at, turn: -last.turn }, node),
            _ => false,
        };
        // A very long line is drawn in parts, each of which starts where the last one ends.
        if !is_in_line && self.current.len() > POINTS_IN_A_LINE {
            let end = self.current[self.current.len() - 1].at;
            self.lift();
            self.current.push(end.into());
        }
        lengthen(&mut self.current, node, is_in_line);
    }

    /// Ends the current line, so that the next point starts a new one.
    fn lift(&mut self) {
        let line = std::mem::take(&mut self.current);
        if line.len() > 1 {
            self.finished.push(line);
        }
    }
}
