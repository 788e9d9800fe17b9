//! Finds the distances at which the edges of walls repeat, across the picture and down it.
//!
//! Each edge is a turn of a dial, which goes round once in a period. If the period is right, all the edges at
//! which walls begin point the same way, and so do all at which they end.

use std::f64::consts::TAU;

use super::drawing::Drawing;
use super::rect::Rect;

/// A period is worth a try if the edges agree this well on it, where 1 is perfectly.
const LEAST_AGREEMENT: f64 = 0.55;
/// A shorter period must agree this much better than every longer one. Half of a true period fits as well as
/// that does, and would read each cell as four.
const BETTER_BY: f64 = 0.02;
/// At most this many periods are tried on each axis.
const MOST_PERIODS: usize = 5;
/// A wall and a floor take at least a pixel each.
const SHORTEST_PERIOD: f64 = 2.0;
/// So many periods are tested for each that would fit a whole number of times.
const TESTS_PER_FIT: f64 = 8.0;
/// Only this many of the places with the most edges are looked at, for speed.
const MOST_PLACES: usize = 512;
/// An inner edge counts this many times as much as one of the outer wall, which is often thicker.
const INNER_WEIGHT: u32 = 8;
/// A step of less than this many shades may be the flicker of a blurred side.
const SHARP_STEP: u8 = 48;
/// An edge lies on its line if it is within this share of a period of it, or within the next number of pixels.
const ON_LINE: f64 = 0.05;
const ON_LINE_PIXELS: f64 = 1.1;
/// The walls are straight if this share of the edges do.
const STRAIGHT: f64 = 0.75;
/// A period is taken for a whole number of pixels if that moves no wall by more than this many.
const ROUNDING_DRIFT: f64 = 0.3;

/// Where the walls of one axis lie, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rhythm {
    pub period: f64,
    /// A place at which a wall begins.
    pub phase: f64,
    /// From there to the next place at which one ends, which is less than a period.
    pub wall: f64,
    /// Whether the edges lie on straight lines. Those of hexagons have a rhythm too, but they zigzag.
    pub is_straight: bool,
}

/// For each pixel of one axis, how many walls begin there, and how many end.
type Edges = Vec<[u32; 2]>;

/// The rhythms across and down that `area` may have, the longest periods first.
pub(super) fn candidates(drawing: &Drawing, area: &Rect) -> [Vec<Rhythm>; 2] {
    let [across, down] = count_edges(drawing, area);
    [rhythms(&across, area.xs.start), rhythms(&down, area.ys.start)]
}

fn count_edges(drawing: &Drawing, area: &Rect) -> [Edges; 2] {
    let mut across = vec![[0; 2]; area.xs.len()];
    let mut down = vec![[0; 2]; area.ys.len()];
    let is_wall = |shade: u8| shade > drawing.level;
    let count = |edges: &mut Edges, at: usize, [from, to]: [u8; 2], beside: [u8; 2]| {
        // A soft edge counts only if it is two pixels long.
        if is_wall(from) != is_wall(to)
            && (from.abs_diff(to) > SHARP_STEP || beside.map(is_wall) == [from, to].map(is_wall))
        {
            let is_outer = at.min(edges.len() - at) < drawing.wall + drawing.corridor / 2;
            edges[at][usize::from(is_wall(from))] += if is_outer { 1 } else { INNER_WEIGHT };
        }
    };
    let mut above = None;
    for (y, row) in drawing.ink.shades.rows(area).enumerate() {
        let above = above.replace(row).unwrap_or(row);
        for x in 0..row.len() {
            let left = x.saturating_sub(1);
            count(&mut across, x, [row[left], row[x]], [above[left], above[x]]);
            count(&mut down, y, [above[x], row[x]], [above[left], row[left]]);
        }
    }
    [across, down]
}

/// The edges of one kind, each as its place and its share of them all.
struct Dial(Vec<(f64, f64)>);

impl Dial {
    fn new(counts: impl Iterator<Item = u32>) -> Self {
        let mut places: Vec<_> = counts.enumerate().filter(|&(_, count)| count > 0).collect();
        places.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        places.truncate(MOST_PLACES);
        let total: f64 = places.iter().map(|&(_, count)| f64::from(count)).sum();
        Self(places.into_iter().map(|(at, count)| (at as f64, f64::from(count) / total)).collect())
    }

    /// Where the edges point on average, as a place within the first period.
    fn phase(&self, period: f64) -> f64 {
        let sum_of =
            |part: fn(f64) -> f64| self.0.iter().map(|(at, share)| share * part(TAU * at / period)).sum();
        f64::atan2(sum_of(f64::sin), sum_of(f64::cos)) / TAU * period
    }

    /// The share of the edges that lie on the lines of `period`.
    fn share_on_lines(&self, period: f64) -> f64 {
        let phase = self.phase(period);
        let slack = (ON_LINE * period).max(ON_LINE_PIXELS);
        let is_on_line = |at: f64| (at - phase + slack).rem_euclid(period) <= 2.0 * slack;
        self.0.iter().filter(|(at, _)| is_on_line(*at)).map(|(_, share)| share).sum()
    }

    /// How well the edges agree at each of the first `count` multiples of `frequency`, from 0.
    fn agreements(&self, frequency: f64, count: usize) -> Vec<f64> {
        let mut sums = vec![(0.0, 0.0); count];
        for &(at, share) in &self.0 {
            // Each next frequency turns this edge on by the same angle, which saves a sine for each.
            let (sin, cos) = (TAU * at * frequency).sin_cos();
            let mut hand = (share, 0.0);
            for sum in &mut sums {
                *sum = (sum.0 + hand.0, sum.1 + hand.1);
                hand = (hand.0 * cos - hand.1 * sin, hand.0 * sin + hand.1 * cos);
            }
        }
        sums.into_iter().map(|(x, y)| x.hypot(y)).collect()
    }
}

/// `offset` is the pixel of the picture at which `edges` start.
fn rhythms(edges: &Edges, offset: usize) -> Vec<Rhythm> {
    let len = edges.len() as f64;
    let [begins, ends] = [0, 1].map(|kind| Dial::new(edges.iter().map(|counts| counts[kind])));
    let step = 1.0 / (TESTS_PER_FIT * len);
    let tests = (1.0 / SHORTEST_PERIOD / step) as usize + 2;
    let both = begins.agreements(step, tests).into_iter().zip(ends.agreements(step, tests));
    let agreements: Vec<_> = both.map(|(begins, ends)| begins.midpoint(ends)).collect();

    let mut found = Vec::new();
    let mut needed = LEAST_AGREEMENT;
    for (at, &[before, own, after]) in (1..).zip(agreements.array_windows()) {
        if own <= before || own < after || own < needed {
            continue;
        }
        needed = own + BETTER_BY;
        // The true peak lies between the tests, at the top of the parabola through these three.
        let peak = f64::from(at) + (after - before) / (2.0 * (2.0 * own - before - after));
        let exact = 1.0 / (peak * step);
        let drift = (exact - exact.round()).abs() * len / exact;
        let period = if drift < ROUNDING_DRIFT { exact.round() } else { exact };
        let phase = begins.phase(period);
        let wall = (ends.phase(period) - phase).rem_euclid(period);
        let is_straight = begins.share_on_lines(period).midpoint(ends.share_on_lines(period)) >= STRAIGHT;
        found.push(Rhythm { period, phase: phase + offset as f64, wall, is_straight });
    }
    found.split_off(found.len().saturating_sub(MOST_PERIODS))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Walls that are 2 pixels wide, at these multiples of `period` after pixel 3.
    fn rhythms_of(period: f64, walls: impl Iterator<Item = u32>) -> Vec<Rhythm> {
        let mut edges = vec![[0; 2]; 400];
        for wall in walls {
            let at = (3.0 + f64::from(wall) * period).round() as usize;
            edges[at][0] += 10;
            edges[at + 2][1] += 10;
        }
        rhythms(&edges, 0)
    }

    #[test]
    fn a_period_is_found_between_whole_pixels_and_its_half_is_not() {
        let found = rhythms_of(12.4, 0..30);
        assert_eq!(found.len(), 1);
        let Rhythm { period, phase, wall, .. } = found[0];
        assert!((period - 12.4).abs() < 0.02 && (phase - 3.0).abs() < 0.3 && (wall - 2.0).abs() < 0.1);
    }

    #[test]
    fn a_few_walls_between_the_others_add_the_shorter_period() {
        let periods =
            rhythms_of(10.0, (0..36).step_by(2).chain([7])).into_iter().map(|found| found.period.round());
        assert_eq!(periods.collect::<Vec<_>>(), [20.0, 10.0]);
    }
}
