//! Joins loose pieces of line into long runs, which are smaller to store and have no seams.

use std::io;
use std::ops::Range;
use std::sync::mpsc;

use crate::draw::picture::canvas::{Canvas, Ink, POINTS_IN_A_LINE, in_parts};
use crate::draw::picture::polyline::{Node, Polyline, are_in_line, in_64ths, lengthen};
use crate::maze::{Point, Tiling, Xy};

/// The pieces of so many addresses are joined at a time, which keeps the memory small.
const BATCH: usize = 1 << 13;
/// In a large maze, the thread that draws joins one batch of so many, and a second thread the others.
const BATCHES_IN_A_TURN: usize = 6;

/// Where a piece starts, and where it leads.
pub(super) type Piece = (Xy, Node);

/// Draws the pieces of wall that `add_pieces` gives for each cell, as runs. Only those of one batch are joined.
pub(super) fn draw_walls(
    canvas: &mut dyn Canvas,
    ink: Ink,
    tiling: Tiling,
    add_pieces: impl Fn(Point, &mut Vec<Piece>) + Sync,
) -> io::Result<()> {
    let width = tiling.size().width;
    let count = width * tiling.size().height;
    let batches = || (0..count).step_by(BATCH).map(|first| first..count.min(first + BATCH)).enumerate();
    let is_own = |number: usize| number.is_multiple_of(BATCHES_IN_A_TURN);
    let join = |joiner: &mut Joiner, batch: Range<usize>| {
        let cells = batch.map(|address| Point { x: address % width, y: address / width });
        cells.filter(|&cell| tiling.has(cell)).for_each(|cell| add_pieces(cell, &mut joiner.pieces));
        joiner.join_pieces()
    };
    std::thread::scope(|scope| {
        let (sender, from_helper) = mpsc::sync_channel(2);
        let help = move || {
            let mut joiner = Joiner::default();
            let mut others = batches().filter(|&(number, _)| !is_own(number));
            others.try_for_each(|(_, batch)| sender.send(join(&mut joiner, batch)))
        };
        // If there is no helper, nothing comes from it, and this thread joins every batch.
        let wants_helper = count > BATCH && !cfg!(target_family = "wasm");
        drop(wants_helper.then(|| std::thread::Builder::new().spawn_scoped(scope, help)));
        let mut joiner = Joiner::default();
        batches().try_for_each(|(number, batch)| {
            let joined = if is_own(number) { None } else { from_helper.recv().ok() };
            in_parts(canvas, "walls", ink, joined.unwrap_or_else(|| join(&mut joiner, batch)).iter())
        })
    })
}

/// Lines that lie one after the other in a single list.
struct Runs {
    nodes: Vec<Node>,
    lines: Vec<Range<usize>>,
}

impl Runs {
    /// Moves `line` here.
    fn take(&mut self, line: &mut Polyline) {
        let start = self.nodes.len();
        self.nodes.extend_from_slice(line);
        self.lines.push(start..self.nodes.len());
        line.clear();
    }

    fn iter(&self) -> impl Iterator<Item = Polyline> {
        self.lines.iter().map(|line| Polyline::from_slice(&self.nodes[line.clone()]))
    }
}

/// Joins one batch of pieces after another, in the same memory. The ends of piece `n` are numbered `2n` and `2n + 1`.
#[derive(Default)]
struct Joiner {
    pieces: Vec<Piece>,
    /// The place of each end, as one number.
    places: Vec<u64>,
    /// A hash table of the latest end in each place. The standard one takes several times as long.
    latest_ends: Vec<u32>,
    /// For each end, the last one before it that lies in the same place, or else itself.
    earlier_ends: Vec<u32>,
    /// The ends that have an earlier one.
    meeting_ends: Vec<u32>,
    /// For each end, the one by which its run goes on, and whether that is in line.
    pairs: Vec<Option<(u32, bool)>>,
}

impl Joiner {
    /// Turns the pieces into runs.
    fn join_pieces(&mut self) -> Runs {
        self.find_meetings();
        self.pair_ends();
        let runs = self.follow_runs();
        self.pieces.clear();
        runs
    }

    /// The piece that has this end, as seen from there.
    fn leaving(&self, end: usize) -> Piece {
        let (from, to) = self.pieces[end / 2];
        let ends = [from, to.at];
        (ends[end % 2], Node { at: ends[1 - end % 2], turn: [to.turn, -to.turn][end % 2] })
    }

    /// Whether two ends that meet are of one straight line, or of one circle.
    fn are_in_line(&self, one: usize, other: usize) -> bool {
        let [(at, one), (_, other)] = [one, other].map(|end| self.leaving(end));
        are_in_line(at, one, other)
    }

    fn find_meetings(&mut self) {
        const EMPTY: u32 = u32::MAX;
        let Self { pieces, places, latest_ends, earlier_ends, meeting_ends, .. } = self;
        let place_of = |(x, y): Xy| (in_64ths(y) << 32 | in_64ths(x)).cast_unsigned();
        places.clear();
        places.extend(pieces.iter().flat_map(|&(from, to)| [place_of(from), place_of(to.at)]));
        let bits = (2 * places.len()).next_power_of_two().ilog2().max(1);
        latest_ends.clear();
        latest_ends.resize(1 << bits, EMPTY);
        earlier_ends.clear();
        meeting_ends.resize(places.len(), 0);
        let mut meetings = 0;
        for (end, &place) in (0..).zip(&*places) {
            let mut slot = (place.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - bits)) as usize;
            // An empty slot counts as holding this very end, so the only branch is for another place, which is rare.
            while places[latest_ends[slot].min(end) as usize] != place {
                slot = (slot + 1) & (latest_ends.len() - 1);
            }
            let earlier = std::mem::replace(&mut latest_ends[slot], end).min(end);
            earlier_ends.push(earlier);
            meeting_ends[meetings] = end;
            meetings += usize::from(earlier != end);
        }
        meeting_ends.truncate(meetings);
    }

    fn pair_ends(&mut self) {
        self.pairs.clear();
        self.pairs.resize(self.earlier_ends.len(), None);
        // Ends that are in line are paired first, and then any that are left.
        for in_line in [true, false] {
            for one in self.meeting_ends.iter().map(|&end| end as usize) {
                let mut other = one;
                while self.pairs[one].is_none() && self.earlier_ends[other] as usize != other {
                    other = self.earlier_ends[other] as usize;
                    if self.pairs[other].is_none() && (!in_line || self.are_in_line(one, other)) {
                        self.pairs[one] = Some((other as u32, in_line));
                        self.pairs[other] = Some((one as u32, in_line));
                    }
                }
            }
        }
    }

    fn follow_runs(&self) -> Runs {
        let mut runs = Runs { nodes: Vec::with_capacity(2 * self.pieces.len()), lines: Vec::new() };
        let mut is_drawn = vec![false; self.pieces.len()];
        let mut run = Polyline::new();
        // Runs start at loose ends first. The pieces that are left after those form closed loops.
        let loose = (0..self.pairs.len()).filter(|&end| self.pairs[end].is_none());
        for start in loose.chain((0..self.pairs.len()).step_by(2)) {
            let mut next = Some((start, false));
            while let Some((end, in_line)) = next.filter(|&(end, _)| !is_drawn[end / 2]) {
                let (from, to) = self.leaving(end);
                let is_first = run.is_empty();
                if is_first {
                    run.push(from.into());
                }
                lengthen(&mut run, to, in_line && !is_first);
                is_drawn[end / 2] = true;
                let far_end = end ^ 1;
                next = self.pairs[far_end].map(|(end, in_line)| (end as usize, in_line));
                if run.len() > POINTS_IN_A_LINE {
                    runs.take(&mut run);
                }
            }
            if !run.is_empty() {
                runs.take(&mut run);
            }
        }
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::picture::Frame;
    use crate::draw::picture::canvas::Inscription;
    use crate::draw::{ClipArt, Rgb};
    use crate::maze::{Size, distance};

    /// A canvas that adds up the lines, and their length.
    #[derive(Default)]
    struct Ruler {
        lines: usize,
        length: f64,
    }

    impl Canvas for Ruler {
        fn path(&mut self, _: &str, _: Ink, shapes: &[Polyline]) -> io::Result<()> {
            self.lines += shapes.len();
            let pieces = shapes.iter().flat_map(|line| line.windows(2));
            self.length += pieces.map(|piece| distance(piece[0].at, piece[1].at)).sum::<f64>();
            Ok(())
        }

        fn disc(&mut self, _: &str, _: Rgb, _: Xy, _: f64) -> io::Result<()> {
            unreachable!()
        }

        fn text(&mut self, _: &str, _: Rgb, _: Xy, _: f64) -> io::Result<()> {
            unreachable!()
        }

        fn inscribe(&mut self, _: &str, _: Rgb, _: Inscription) -> io::Result<()> {
            unreachable!()
        }

        fn clip_art(&mut self, _: &str, _: &ClipArt, _: Frame) -> io::Result<()> {
            unreachable!()
        }
    }

    #[test]
    fn each_piece_of_many_batches_is_drawn_once_and_straight_lines_stay_whole() {
        // Each batch has 32 whole rows, which it draws as a line each, and a stretch of each of the columns.
        let size = Size { width: BATCH / 32, height: 32 * 8 };
        let mut ruler = Ruler::default();
        let add_pieces = |cell: Point, pieces: &mut Vec<Piece>| {
            let (x, y) = (cell.x as f64, cell.y as f64);
            pieces.extend([((x, y), (x + 1.0, y).into()), ((x + 0.5, y), (x + 0.5, y + 1.0).into())]);
        };
        draw_walls(&mut ruler, Ink::Round(Rgb([0; 3]), 1.0), size.into(), add_pieces).unwrap();
        assert_eq!(ruler.length as usize, 2 * size.width * size.height);
        assert_eq!(ruler.lines, 8 * (32 + size.width));
    }
}
