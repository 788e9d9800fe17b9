//! Finds where the columns and the rows of a square grid lie, from the edges of its walls.

use std::ops::Range;

use super::ink::InkMap;

/// How one axis of a picture is divided into bands, which are its columns or its rows of tiles. They are
/// walls and the floors between them in turn, or else tiles of one size. All lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// Where the first band begins.
    pub start: f64,
    /// The width of two bands: a wall and a floor, or two tiles.
    pub period: f64,
    /// The width of the first band, and of every second one after it.
    pub wall: f64,
    /// The number of bands.
    pub count: usize,
}

impl Axis {
    /// Divides `span` into equal tiles of about `size`.
    fn of_tiles(span: &Range<usize>, size: f64) -> Self {
        let count = ((span.len() as f64 / size).round() as usize).max(1);
        let wall = span.len() as f64 / count as f64;
        Self { start: span.start as f64, period: 2.0 * wall, wall, count }
    }

    /// Divides `span` into cells of about `period`, with a wall at each end.
    fn of_lines(span: &Range<usize>, period: f64, wall: f64) -> Self {
        let cells = ((span.len() as f64 - wall) / period).round().max(1.0);
        let period = (span.len() as f64 - wall) / cells;
        Self { start: span.start as f64, period, wall, count: 2 * cells as usize + 1 }
    }

    /// Where a band begins.
    fn edge(self, band: usize) -> f64 {
        self.start + (band / 2) as f64 * self.period + (band % 2) as f64 * self.wall
    }

    pub fn middle(self, band: usize) -> f64 {
        self.edge(band).midpoint(self.edge(band + 1))
    }

    /// The pixels of the middle half of a band, which blur does not reach.
    pub fn core(self, band: usize) -> Range<usize> {
        let middle = self.middle(band);
        let reach = (self.edge(band + 1) - self.edge(band)) / 4.0;
        let start = ((middle - reach).round() as usize).min(middle as usize);
        start..((middle + reach).round() as usize).max(middle as usize + 1)
    }

    /// The pixels in which to look for the line of a band, since a thin line may lie a little beside its
    /// place. `len` is the length of the picture along this axis.
    pub fn around(self, band: usize, len: usize) -> Range<usize> {
        let slack = if self.wall > 4.0 { 0.0 } else { (self.period - self.wall) / 8.0 };
        if slack < 0.5 {
            return self.core(band);
        }
        (self.edge(band) - slack).round() as usize..((self.edge(band + 1) + slack).round() as usize).min(len)
    }

    /// The band that is nearest to a pixel. If `is_cell`, only the bands of floor are considered.
    pub fn band_at(self, pixel: usize, is_cell: bool) -> usize {
        let place = (pixel as f64 + 0.5 - self.start - self.wall / 2.0) / self.period;
        if is_cell {
            (2 * place as usize + 1).min(self.count - 2)
        } else {
            ((2.0 * place).round() as usize).min(self.count - 1)
        }
    }

    /// Whether walls and floors are equally wide.
    pub fn has_equal_bands(self) -> bool {
        (self.period / 2.0 - self.wall).abs() <= if self.period < 9.0 { 0.3 } else { 0.08 * self.period }
    }
}

/// Finds the longest period that explains where walls begin and end, and returns it with the width of a wall.
/// For each pixel from the start of the drawing, `edges` counts the walls that begin and that end there.
fn period_and_wall(edges: &[[u32; 2]]) -> Option<(f64, f64)> {
    let len = edges.len();
    let begun = (1..len).map(|at| (at, edges[at][0]));
    // A peak is a place with its count. Ends are measured from the far side, where they too fall on multiples
    // of the period.
    let mut peaks: Vec<_> = begun.clone().chain((1..len).map(|at| (len - at, edges[at][1]))).collect();
    peaks.retain(|peak| peak.1 > 0);
    peaks.sort_by_key(|peak| std::cmp::Reverse(peak.1));
    peaks.truncate(1024);
    let most = peaks.first()?.1;
    let total = peaks.iter().map(|peak| u64::from(peak.1)).sum::<u64>();
    // The last wall begins a whole number of periods from the start.
    let last = begun.rev().find(|peak| peak.1 > most / 4)?.0;
    // A period fits if at most one edge in 50 lies off its multiples.
    let fits = |&period: &f64| {
        let slack = (0.12 * period).max(1.2).min(0.3 * period);
        let is_off = |at: f64| (at - (at / period).round() * period).abs() > slack;
        let mut missed = 0;
        peaks.iter().filter(|peak| is_off(peak.0 as f64)).all(|peak| {
            missed += u64::from(peak.1);
            50 * missed <= total
        })
    };
    let period = (1..=last).map(|count| last as f64 / count as f64).find(fits)?;
    Some((period, (len - last) as f64))
}

/// Finds the columns and the rows. The caller must still check that the picture keeps to them.
pub(super) fn find_axes(ink: &InkMap) -> Option<[Axis; 2]> {
    let area = &ink.area;
    let mut across = vec![[0; 2]; area.xs.len()];
    let mut down = vec![[0; 2]; area.ys.len()];
    let mut above = ink.shades.rows(area).next()?;
    let is_solid = |shade: u8| shade > 127;
    for (row, row_edge) in ink.shades.rows(area).zip(&mut down) {
        for x in 0..row.len() {
            let left = x.saturating_sub(1);
            // The blurred side of a wall flickers about the threshold, so a soft edge must be two pixels
            // long.
            let count = |edge: &mut [u32; 2], [from, to]: [u8; 2], beside: [u8; 2]| {
                if is_solid(from) != is_solid(to)
                    && (from.abs_diff(to) > 48 || beside.map(is_solid) == [from, to].map(is_solid))
                {
                    edge[usize::from(is_solid(from))] += 1;
                }
            };
            count(&mut across[x], [row[left], row[x]], [above[left], above[x]]);
            count(row_edge, [above[x], row[x]], [above[left], row[left]]);
        }
        above = row;
    }
    let found = [period_and_wall(&across)?, period_and_wall(&down)?];
    let least = found[0].0.min(found[1].0);
    // A period of a pixel or two fits any picture. It shows to be false when corridors are many periods wide.
    if ink.solid.stripe_width(area, false) as f64 > 4.5 * least {
        return None;
    }
    let has_tiles = found.iter().any(|&(period, wall)| wall > 0.8 * period);
    Some([(&area.xs, found[0]), (&area.ys, found[1])].map(|(span, (own, wall))| {
        // One axis may happen to use only every second line of its grid.
        let times = (own / least).round();
        let period = if (own / least - times).abs() < 0.1 { own / times } else { own };
        if has_tiles { Axis::of_tiles(span, period) } else { Axis::of_lines(span, period, wall) }
    }))
}
