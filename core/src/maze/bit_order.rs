//! Recognises a hex file whose author gave the four bits of a digit another meaning.

use crate::maze::{Cells, Direction, Point, points};

/// Tries every meaning of the four bits, and describes one under which the walls nearly all agree.
pub(super) fn other_bit_order(cells: &Cells) -> Option<String> {
    let counts = PassageCounts::of(cells);
    let best = BitOrder::all().min_by_key(|&order| counts.faults(order))?;
    let usual_faults = counts.faults(BitOrder::USUAL);
    let is_far_better = usual_faults > 2 && 10 * counts.faults(best) < usual_faults;
    // A grid with no walls at all would fit any inverted order, as every wall would then stand.
    (is_far_better && !counts.has_no_wall_near_the_border()).then(|| best.describe())
}

/// One meaning of the four bits of a digit.
#[derive(Clone, Copy)]
struct BitOrder {
    /// The place of the bit for north, east, south and west.
    bits: [usize; 4],
    /// Whether a set bit means an open side, and not a wall.
    is_inverted: bool,
}

impl BitOrder {
    const USUAL: Self = Self { bits: [0, 1, 2, 3], is_inverted: false };

    fn all() -> impl Iterator<Item = Self> {
        let choices = (0..256).map(|code| [code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3]);
        let permutations = choices.filter(|bits: &[usize; 4]| (0..4).all(|bit| bits.contains(&bit)));
        permutations.flat_map(|bits| [false, true].map(|is_inverted| Self { bits, is_inverted }))
    }

    /// Whether, in this order, `side` is open in a cell that was read as having these `passages`.
    fn is_open(self, passages: usize, side: Direction) -> bool {
        (passages >> self.bits[side as usize] & 1 != 0) != self.is_inverted
    }

    fn describe(self) -> String {
        let [north, east, south, west] = self.bits.map(|bit| 1 << bit);
        let meaning = format!("north {north}, east {east}, south {south}, west {west}");
        match (self.bits, self.is_inverted) {
            ([3, 2, 1, 0], false) => format!(
                "the wall bits are in another order, {meaning}, \
                 or x and y are swapped so that each row is a column"
            ),
            ([0, 1, 2, 3], _) => "a set bit means an open side in this file, and should mean a wall".into(),
            (_, false) => format!(
                "the wall bits are in another order, {meaning}; \
                 they should be north 1, east 2, south 4, west 8"
            ),
            (_, true) => {
                format!("the wall bits are in another order, {meaning}, and a set bit means an open side")
            }
        }
    }
}

/// How often each set of passages occurs where, so that an order is judged without another pass over
/// the maze.
struct PassageCounts {
    /// By the side of the grid, and then by the passages of a cell on that side.
    on_border: [[usize; 16]; 4],
    /// By the passages of a cell, and then by those of the cell to its east.
    side_by_side: [[usize; 16]; 16],
    /// By the passages of a cell, and then by those of the cell to its south.
    stacked: [[usize; 16]; 16],
}

impl PassageCounts {
    fn of(cells: &Cells) -> Self {
        let mut counts =
            Self { on_border: [[0; 16]; 4], side_by_side: [[0; 16]; 16], stacked: [[0; 16]; 16] };
        let passages = |cell: Point| usize::from(cells.at(cell).walls() ^ 0xF);
        for cell in points(cells.size()) {
            for side in Direction::ALL {
                let other = cell.step(side);
                if !other.is_in(cells.size()) {
                    counts.on_border[side as usize][passages(cell)] += 1;
                } else if side == Direction::East {
                    counts.side_by_side[passages(cell)][passages(other)] += 1;
                } else if side == Direction::South {
                    counts.stacked[passages(cell)][passages(other)] += 1;
                }
            }
        }
        counts
    }

    /// How many gaps in the border, and walls that only one side has, the maze would have in this `order`.
    fn faults(&self, order: BitOrder) -> usize {
        let mut faults = 0;
        for (side, counts) in Direction::ALL.into_iter().zip(&self.on_border) {
            for (passages, count) in counts.iter().enumerate() {
                if order.is_open(passages, side) {
                    faults += count;
                }
            }
        }
        for (side, pairs) in [(Direction::East, &self.side_by_side), (Direction::South, &self.stacked)] {
            for (near, counts) in pairs.iter().enumerate() {
                for (far, count) in counts.iter().enumerate() {
                    if order.is_open(near, side) != order.is_open(far, side.opposite()) {
                        faults += count;
                    }
                }
            }
        }
        faults
    }

    /// Whether every cell along the border is open on all four sides.
    fn has_no_wall_near_the_border(&self) -> bool {
        self.on_border.iter().all(|counts| counts[..15] == [0; 15])
    }
}
