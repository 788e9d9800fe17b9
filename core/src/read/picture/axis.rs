//! Where the columns or the rows of a square grid lie in a picture.

use std::ops::Range;

use super::rhythm::Rhythm;

/// A picture may be cropped into its outer wall, so that may begin this share of a period before the drawing.
const CROPPED_WALL: f64 = 0.3;
/// A wall is thick if it takes this share of a period.
const THICK_WALL: f64 = 0.3;
/// Walls and floors are equally wide if they differ from half a period by at most this share of one.
const EQUAL_BANDS: f64 = 0.08;
/// Below this period, that share is so little that rounding alone would decide.
const SMALL_PERIOD: f64 = 9.0;
/// At such a period they may differ by this many pixels.
const SMALL_EQUAL_BANDS: f64 = 0.3;

/// How one axis of a picture is divided into bands, which are its columns or its rows of tiles. They are
/// walls and the floors between them in turn, or else tiles of one size. All lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Divides `span` into tiles. Either a period of `rhythm` is a wall and a floor of one size, or it is a
    /// single tile, at whose edge walls both begin and end.
    pub fn of_tiles(span: &Range<usize>, Rhythm { period, phase, wall, .. }: Rhythm) -> Self {
        let slack = if period < SMALL_PERIOD { SMALL_EQUAL_BANDS } else { EQUAL_BANDS * period };
        let has_equal_bands = (period / 2.0 - wall).abs() <= slack;
        let size = if has_equal_bands { period / 2.0 } else { period };
        // Blur, or a line round each tile, makes a wall seem wider or narrower on both sides.
        let excess = wall - (wall / size).round() * size;
        let edge = phase + excess / 2.0;
        let nearest_edge = |pixel: usize| ((pixel as f64 - edge) / size).round();
        let first = nearest_edge(span.start);
        let count = (nearest_edge(span.end) - first) as usize;
        Self { start: edge + first * size, period: 2.0 * size, wall: size, count }
    }

    /// Divides `span` into cells, with a wall at each end.
    pub fn of_lines(span: &Range<usize>, Rhythm { period, phase, wall, .. }: Rhythm) -> Self {
        // An outer wall that is thicker than the others reaches further out, so this rounds inwards.
        let cropped = CROPPED_WALL * period;
        let first = ((span.start as f64 - cropped - phase) / period).ceil();
        let last = ((span.end as f64 + cropped - wall - phase) / period).floor();
        Self { start: phase + first * period, period, wall, count: 2 * (last - first) as usize + 1 }
    }

    /// Where a band begins.
    pub fn edge(self, band: usize) -> f64 {
        self.start + (band / 2) as f64 * self.period + (band % 2) as f64 * self.wall
    }

    pub fn middle(self, band: usize) -> f64 {
        self.edge(band).midpoint(self.edge(band + 1))
    }

    /// The width of a band of floor.
    pub fn corridor(self) -> f64 {
        self.period - self.wall
    }

    pub fn has_thick_walls(self) -> bool {
        self.wall >= THICK_WALL * self.period
    }

    /// The pixels of the middle `share` of a band. `len` is the length of the picture along this axis.
    pub fn core(self, band: usize, share: f64, len: usize) -> Range<usize> {
        let reach = share * (self.edge(band + 1) - self.edge(band)) / 2.0;
        pixels_around(self.middle(band), reach, len)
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
}

/// The pixels within `reach` of `middle`, or else the nearest, of the `len` that there are.
pub(super) fn pixels_around(middle: f64, reach: f64, len: usize) -> Range<usize> {
    let nearest = (middle as usize).min(len - 1);
    let start = ((middle - reach).round() as usize).min(nearest);
    let end = ((middle + reach).round() as usize).clamp(nearest + 1, len);
    start..end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thick_or_a_cropped_outer_wall_adds_and_loses_no_cell() {
        let rhythm = Rhythm { period: 10.0, phase: 20.0, wall: 2.0, is_straight: true };
        for span in [20..72, 14..78, 21..70] {
            assert_eq!(
                Axis::of_lines(&span, rhythm),
                Axis { start: 20.0, period: 10.0, wall: 2.0, count: 11 }
            );
        }
    }

    #[test]
    fn tiles_are_found_whether_or_not_they_alternate() {
        let tiles = Axis { start: 4.0, period: 16.0, wall: 8.0, count: 9 };
        assert_eq!(
            Axis::of_tiles(&(4..76), Rhythm { period: 16.0, phase: 3.5, wall: 9.0, is_straight: true }),
            tiles
        );
        assert_eq!(
            Axis::of_tiles(&(4..76), Rhythm { period: 8.0, phase: 4.5, wall: 7.0, is_straight: true }),
            tiles
        );
    }
}
