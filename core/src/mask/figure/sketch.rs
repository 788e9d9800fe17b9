//! A picture in few enough dots to be studied quickly.

use super::area::Area;
use crate::maze::Size;

/// The most dots along a side.
const LONGEST_SIDE: usize = 800;

/// What a square of pixels looks like on white paper.
#[derive(Clone, Copy)]
pub(super) struct Dot {
    pub colour: [u8; 3],
    pub opacity: u8,
    /// The lightness of its darkest pixel, in which a hairline still shows.
    pub darkest: u8,
}

pub(in crate::mask) struct Sketch {
    pub(super) size: Size,
    /// Row by row.
    pub(super) dots: Vec<Dot>,
}

pub(super) fn lightness([red, green, blue]: [u8; 3]) -> u8 {
    ((54 * u32::from(red) + 183 * u32::from(green) + 19 * u32::from(blue)) / 256) as u8
}

pub(super) fn is_dark(colour: [u8; 3]) -> bool {
    lightness(colour) < 128
}

/// The pixels of one dot, as far as they have been seen.
#[derive(Clone, Copy)]
struct Tally {
    /// Red, green, blue and opacity.
    sums: [u64; 4],
    pixels: u64,
    darkest: u8,
}

impl Tally {
    const EMPTY: Self = Self { sums: [0; 4], pixels: 0, darkest: u8::MAX };

    fn add(&mut self, [red, green, blue, opacity]: [u8; 4]) {
        let on_white = |channel: u8| 255 - (u32::from(255 - channel) * u32::from(opacity) / 255) as u8;
        let colour = [on_white(red), on_white(green), on_white(blue)];
        self.sums[0] += u64::from(colour[0]);
        self.sums[1] += u64::from(colour[1]);
        self.sums[2] += u64::from(colour[2]);
        self.sums[3] += u64::from(opacity);
        self.pixels += 1;
        self.darkest = self.darkest.min(lightness(colour));
    }

    fn dot(self) -> Dot {
        let [red, green, blue, opacity] = self.sums.map(|sum| (sum / self.pixels) as u8);
        Dot { colour: [red, green, blue], opacity, darkest: self.darkest }
    }
}

impl Sketch {
    /// A sketch of a picture of this size, from its `rows` of red, green, blue and opacity.
    pub fn new(Size { width, height }: Size, rows: impl Iterator<Item = Vec<[u8; 4]>>) -> Self {
        let side = width.max(height).div_ceil(LONGEST_SIDE);
        let size = Size { width: width.div_ceil(side), height: height.div_ceil(side) };
        let mut tallies = vec![Tally::EMPTY; size.width * size.height];
        for (y, row) in rows.enumerate() {
            for (tally, pixels) in tallies[y / side * size.width..].iter_mut().zip(row.chunks(side)) {
                for &pixel in pixels {
                    tally.add(pixel);
                }
            }
        }
        Self { size, dots: tallies.into_iter().map(Tally::dot).collect() }
    }

    pub(super) fn area(&self, has: impl Fn(Dot) -> bool) -> Area {
        Area::from_fn(self.size, |at| has(self.dots[at]))
    }

    pub(super) fn dark(&self) -> Area {
        self.area(|dot| is_dark(dot.colour))
    }

    pub(super) fn longer_side(&self) -> usize {
        self.size.width.max(self.size.height)
    }

    /// The dots in so many hundredths of its longer side, and at least one.
    pub(super) fn percent(&self, percent: usize) -> usize {
        (self.longer_side() * percent / 100).max(1)
    }
}
