//! Joins loose pieces of line into long runs, which are smaller to store and have no seams.

use std::io;
use std::ops::Range;

use mazehost_plugin_api::harness::in_parallel;

use crate::draw::picture::canvas::{Canvas, Ink, SHAPES_IN_A_PATH, in_parts};
use crate::draw::picture::polyline::{Node, Polyline, are_in_line, lengthen};
use crate::maze::{Point, Tiling, Xy};

/// The pieces of so many addresses are joined at a time, which keeps the memory small.
const BATCH: usize = 1 << 12;
/// How two threads share the batches of a large maze.
const OWN_BATCHES: usize = 2;
const HELPER_BATCHES: usize = 4;

/// Where a piece starts, and where it leads.
pub(super) type Piece = (Xy, Node);

/// Draws the pieces of wall that `add_pieces` gives for each cell, as runs. Only those of one batch are joined.
pub(super) fn draw_walls(
    canvas: &mut dyn Canvas,
    ink: Ink,
    tiling: Tiling,
    add_pieces: impl Fn(Point, &mut Vec<Piece>) + Sync,
) -> io::Result<()> {
    let size = tiling.size();
    let count = size.width * size.height;
    let runs_in = move |addresses: Range<usize>| {
        let mut runs = Vec::new();
        let mut loose = LoosePieces { pieces: Vec::new() };
        for first in addresses.clone().step_by(BATCH) {
            let batch = first..addresses.end.min(first + BATCH);
            loose.pieces.clear();
            for cell in batch.map(|number| Point { x: number % size.width, y: number / size.width }) {
                if tiling.has(cell) {
                    add_pieces(cell, &mut loose.pieces);
                }
            }
            loose.add_runs(&mut runs);
        }
        runs
    };
    let mut draw = |runs: Vec<Polyline>| in_parts(canvas, "walls", ink, runs.into_iter());
    if count <= BATCH {
        return draw(runs_in(0..count));
    }
    // In each turn a second thread joins most of the batches, while this one draws what that joined last time.
    let mut waiting = Vec::new();
    for start in (0..count).step_by(BATCH * (OWN_BATCHES + HELPER_BATCHES)) {
        let middle = count.min(start + BATCH * OWN_BATCHES);
        let end = count.min(middle + BATCH * HELPER_BATCHES);
        let own_part = || draw(waiting).and_then(|()| draw(runs_in(start..middle)));
        let (drawn, joined) = in_parallel(own_part, || runs_in(middle..end));
        drawn?;
        waiting = joined;
    }
    draw(waiting)
}

/// One batch of pieces. The ends of piece `n` are numbered `2n` and `2n + 1`.
struct LoosePieces {
    pieces: Vec<Piece>,
}

impl LoosePieces {
    /// The piece that has this end, as seen from there.
    fn leaving(&self, end: usize) -> Piece {
        let (from, to) = self.pieces[end / 2];
        if end.is_multiple_of(2) { (from, to) } else { (to.at, Node { at: from, turn: -to.turn }) }
    }

    /// Whether two ends that meet are of one straight line, or of one circle.
    fn are_in_line(&self, one: usize, other: usize) -> bool {
        let [(at, one), (_, other)] = [one, other].map(|end| self.leaving(end));
        are_in_line(at, one, other)
    }

    /// For each end, the last end before it that lies in the same place, or else itself.
    fn earlier_ends(&self) -> Vec<u32> {
        const EMPTY: u32 = u32::MAX;
        // Ends meet if they fall in the same 64th of a pixel. The odd offset keeps usual places off its edges.
        let key_of =
            |(x, y): Xy| (((y * 64.0 + 0.37) as i64) << 32 | (x * 64.0 + 0.37) as i64).cast_unsigned();
        let keys: Vec<_> = self.pieces.iter().flat_map(|&(from, to)| [key_of(from), key_of(to.at)]).collect();
        // This is a hash table of the latest end in each place. The standard one takes several times as long.
        let bits = (2 * keys.len()).next_power_of_two().ilog2().max(1);
        let mut latest = vec![EMPTY; 1 << bits];
        let earlier_end = |(end, &key): (u32, &u64)| {
            let mut slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - bits)) as usize;
            while keys.get(latest[slot] as usize).is_some_and(|&other| other != key) {
                slot = (slot + 1) & (latest.len() - 1);
            }
            std::mem::replace(&mut latest[slot], end).min(end)
        };
        (0..).zip(&keys).map(earlier_end).collect()
    }

    /// For each end, the one by which its run goes on, and whether that is in line.
    fn pairs(&self) -> Vec<Option<(u32, bool)>> {
        let earlier_ends = self.earlier_ends();
        let mut pairs = vec![None; earlier_ends.len()];
        let mut meeting_ends = vec![0; earlier_ends.len() + 1];
        let mut count = 0;
        for (end, &earlier) in earlier_ends.iter().enumerate() {
            meeting_ends[count] = end;
            count += usize::from(earlier as usize != end);
        }
        // Ends that are in line are paired first, and then any that are left.
        for in_line in [true, false] {
            for &one in &meeting_ends[..count] {
                let mut other = one;
                while pairs[one].is_none() && earlier_ends[other] as usize != other {
                    other = earlier_ends[other] as usize;
                    if pairs[other].is_none() && (!in_line || self.are_in_line(one, other)) {
                        pairs[one] = Some((other as u32, in_line));
                        pairs[other] = Some((one as u32, in_line));
                    }
                }
            }
        }
        pairs
    }

    fn add_runs(&self, runs: &mut Vec<Polyline>) {
        let pairs = self.pairs();
        let mut is_drawn = vec![false; self.pieces.len()];
        let mut run = Polyline::new();
        // Runs start at loose ends first. The pieces that are left after those form closed loops.
        let loose = (0..pairs.len()).filter(|&end| pairs[end].is_none());
        for start in loose.chain((0..pairs.len()).step_by(2)) {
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
                next = pairs[far_end].map(|(end, in_line)| (end as usize, in_line));
                if run.len() > SHAPES_IN_A_PATH {
                    runs.push(std::mem::take(&mut run));
                }
            }
            if !run.is_empty() {
                runs.push(Polyline::from_slice(&run));
                run.clear();
            }
        }
    }
}
