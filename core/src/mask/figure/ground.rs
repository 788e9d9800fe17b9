//! What lies behind the shape in a picture, as its border shows it.

use super::area::Area;
use super::sketch::{Dot, Sketch, is_dark};

const WHITE: [u8; 3] = [u8::MAX; 3];
/// A colour that is nearer than this to another in each channel passes for it, as in the noise of a JPEG.
pub(super) const NOISE: u8 = 24;
/// The share of the border that shows a white or transparent ground, in percent. A shape that is cropped
/// tightly covers the rest.
const BLANK_BORDER: usize = 10;
/// The share of the border that shows a light ground to be even, in percent.
const EVEN_BORDER: usize = 90;
/// The same for a dark ground. It is more, as the dark could be the shape itself.
const DARK_BORDER: usize = 98;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Transparent,
    Light([u8; 3]),
    Dark([u8; 3]),
    /// About this colour, as the paper in a photograph is.
    Uneven([u8; 3]),
}

impl Ground {
    pub fn of(sketch: &Sketch) -> Self {
        let is_border = Area::border(sketch.size).dots;
        let border: Vec<_> =
            sketch.dots.iter().zip(is_border).filter_map(|(dot, is)| is.then_some(*dot)).collect();
        let covers = |ground: Self, percent: usize| {
            100 * border.iter().filter(|&&dot| ground.contrast(dot) < NOISE).count() >= percent * border.len()
        };
        let median = [0, 1, 2].map(|channel| {
            let mut values: Vec<_> = border.iter().map(|dot| dot.colour[channel]).collect();
            *values.select_nth_unstable(border.len() / 2).1
        });
        let even = if is_dark(median) {
            (Self::Dark(median), DARK_BORDER)
        } else {
            (Self::Light(median), EVEN_BORDER)
        };
        let candidates = [(Self::Transparent, BLANK_BORDER), even, (Self::Light(WHITE), BLANK_BORDER)];
        let found = candidates.into_iter().find(|&(ground, percent)| covers(ground, percent));
        found.map_or(Self::Uneven(if is_dark(median) { WHITE } else { median }), |(ground, _)| ground)
    }

    /// How far `dot` stands out from it, from 0 to 255.
    pub fn contrast(self, dot: Dot) -> u8 {
        match self {
            Self::Transparent => dot.opacity,
            _ => self.differences(dot).into_iter().map(i16::unsigned_abs).fold(0, u16::max) as u8,
        }
    }

    /// How far the hue of `dot` is from grey, and from its own. A shadow changes all channels alike, and so has
    /// none.
    pub fn tint(self, dot: Dot) -> u16 {
        let spread =
            |[red, green, blue]: [i16; 3]| red.max(green).max(blue).abs_diff(red.min(green).min(blue));
        spread(self.differences(dot)).min(spread(dot.colour.map(i16::from)))
    }

    /// Whether it is as a drawing program leaves it, and so no table that a page lies on.
    pub fn is_blank(self) -> bool {
        self.contrast(Dot { colour: WHITE, opacity: 0, darkest: u8::MAX }) < NOISE
            && !matches!(self, Self::Uneven(_))
    }

    /// `area` without what reaches in from the border of a photograph, which is the table or a shadow.
    pub fn cleared_from(self, area: &Area) -> Area {
        let Self::Uneven(_) = self else { return area.clone() };
        let border = Area::border(area.size);
        area.keeping(|patch| !patch.meets(&border))
    }

    fn differences(self, dot: Dot) -> [i16; 3] {
        let own = match self {
            Self::Transparent => WHITE,
            Self::Light(colour) | Self::Dark(colour) | Self::Uneven(colour) => colour,
        };
        let difference = |channel: usize| i16::from(dot.colour[channel]) - i16::from(own[channel]);
        [difference(0), difference(1), difference(2)]
    }
}
