//! Joins loose pieces of line into long runs, which are smaller to store and have no seams.

use crate::draw::picture::canvas::SHAPES_IN_A_PATH;
use crate::draw::picture::polyline::{Node, Polyline, are_in_line, lengthen};
use crate::maze::Xy;

/// So many pieces are joined at a time, which keeps the memory small.
const BATCH: usize = 1 << 13;

/// Where a piece starts, and where it leads.
pub(super) type Piece = (Xy, Node);

/// The runs that `pieces` make, in pixels. Only pieces of one batch are joined, so they should come in
/// the order of their cells.
pub(super) fn join(mut pieces: impl Iterator<Item = Piece>) -> impl Iterator<Item = Polyline> {
    let batches = std::iter::repeat_with(move || pieces.by_ref().take(BATCH).collect::<Vec<_>>());
    batches.take_while(|batch| !batch.is_empty()).flat_map(|pieces| LoosePieces { pieces }.runs())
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

    /// For each end, the one by which its run goes on, and whether that is in line.
    fn pairs(&self) -> Vec<Option<(usize, bool)>> {
        // Ends meet if they fall in the same 64th of a pixel. The odd offset keeps usual places off its
        // edges.
        let key_of = |end: usize| {
            let ((x, y), _) = self.leaving(end);
            ((y * 64.0 + 0.37) as i64) << 32 | (x * 64.0 + 0.37) as i64
        };
        let mut ends: Vec<_> = (0..2 * self.pieces.len()).map(|end| (key_of(end), end)).collect();
        ends.sort_unstable_by_key(|&(key, _)| key);
        let mut pairs = vec![None; ends.len()];
        for meeting in ends.chunk_by(|(key, _), (next_key, _)| key == next_key) {
            // Ends that are in line are paired first, and then any that are left.
            for in_line in [true, false] {
                for (at, &(_, one)) in meeting.iter().enumerate() {
                    for &(_, other) in &meeting[at + 1..] {
                        let are_free = pairs[one].is_none() && pairs[other].is_none();
                        if are_free && (!in_line || self.are_in_line(one, other)) {
                            pairs[one] = Some((other, in_line));
                            pairs[other] = Some((one, in_line));
                        }
                    }
                }
            }
        }
        pairs
    }

    fn runs(&self) -> Vec<Polyline> {
        let pairs = self.pairs();
        let mut is_drawn = vec![false; self.pieces.len()];
        let mut runs = Vec::new();
        // Runs start at loose ends first. The pieces that are left after those form closed loops.
        let loose = (0..pairs.len()).filter(|&end| pairs[end].is_none());
        for start in loose.chain(0..pairs.len()) {
            let mut run = Polyline::new();
            let mut next = Some((start, false));
            while let Some((end, in_line)) = next.filter(|&(end, _)| !is_drawn[end / 2]) {
                let (from, to) = self.leaving(end);
                if run.is_empty() {
                    run.extend([from.into(), to]);
                } else {
                    lengthen(&mut run, to, in_line);
                }
                is_drawn[end / 2] = true;
                let far_end = end ^ 1;
                next = pairs[far_end];
                if run.len() > SHAPES_IN_A_PATH {
                    runs.push(std::mem::take(&mut run));
                }
            }
            if !run.is_empty() {
                runs.push(run);
            }
        }
        runs
    }
}
