//! Strings pieces together into few long lines, since a router must lift its bit between any two.

use std::collections::BTreeMap;

use super::Corner;

/// The pieces that are in no line yet: for each corner, the corners that they join it to.
struct Network(BTreeMap<Corner, Vec<Corner>>);

/// Lines that cover each of `pieces` once. A line can only end where an odd number of pieces meet, or
/// where it began, so a network with no loop gets the fewest that are possible.
pub(super) fn of(pieces: Vec<[Corner; 2]>) -> Vec<Vec<Corner>> {
    let mut network = Network(BTreeMap::new());
    for [from, to] in pieces {
        network.0.entry(from).or_default().push(to);
        network.0.entry(to).or_default().push(from);
    }
    let corners: Vec<_> = network.0.keys().copied().collect();
    // Lines start at dead ends, then at forks, and at last on the loops that are left.
    let starts: [fn(usize) -> bool; 3] = [|ways| ways == 1, |ways| ways % 2 == 1, |ways| ways > 0];
    let mut trails = Vec::new();
    for is_start in starts {
        for &corner in &corners {
            if is_start(network.0[&corner].len()) {
                trails.push(network.take_trail(corner));
            }
        }
    }
    trails
}

impl Network {
    /// Goes from `start` as straight as it can, until no piece leads on.
    fn take_trail(&mut self, start: Corner) -> Vec<Corner> {
        let mut trail = vec![start];
        let mut before = start;
        let mut here = start;
        while let Some(next) = self.straightest(before, here) {
            for (end, other_end) in [(here, next), (next, here)] {
                self.0.entry(end).or_default().retain(|&corner| corner != other_end);
            }
            trail.push(next);
            before = here;
            here = next;
        }
        trail
    }

    fn straightest(&self, before: Corner, here: Corner) -> Option<Corner> {
        let heading = |from: Corner, to: Corner| f64::from(to.y - from.y).atan2(f64::from(to.x - from.x));
        let straightness = |next: Corner| (heading(here, next) - heading(before, here)).cos();
        self.0[&here].iter().copied().max_by(|&one, &other| straightness(one).total_cmp(&straightness(other)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trails(lines: &[&[(i32, i32)]]) -> Vec<Vec<(i32, i32)>> {
        let pairs = lines.iter().flat_map(|line| line.windows(2));
        let pieces = pairs.map(|pair| [pair[0], pair[1]].map(|(x, y)| Corner::new(x, y))).collect();
        of(pieces).iter().map(|trail| trail.iter().map(|corner| (corner.x, corner.y)).collect()).collect()
    }

    #[test]
    fn a_line_goes_straight_over_a_crossing() {
        let cross: [&[_]; 2] = [&[(0, 1), (1, 1), (2, 1)], &[(1, 0), (1, 1), (1, 2)]];
        assert_eq!(trails(&cross), cross);
    }

    #[test]
    fn a_loop_with_no_end_is_one_line() {
        let found = trails(&[&[(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]]);
        assert_eq!((found.len(), found[0].len()), (1, 5));
    }
}
