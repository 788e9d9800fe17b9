//! Finds the two colours that a maze is drawn in.

use super::plane::{Plane, median, quantile, sample_of};

pub(super) type Colour = [u8; 3];

/// Colours that are nearer than this count as the same, so that noise and faint lines are ignored.
pub(super) const SAME_COLOUR: f32 = 60.0;
/// A colour is strong if its channels differ by more than this.
const STRONG_SPREAD: u8 = 70;
/// The first pixels of a wall may be a blend, so its colour is looked for in this many.
const BLENDED_PIXELS: usize = 4;
/// This share of the pixels at the dark end, and at the light end, may be a title or noise.
const STRAY_SHARE: f64 = 0.05;

/// The colours of wall and floor. Nothing says yet which is which.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ColourPair {
    /// The colour of the picture's edge, which is its margin or else its outer wall.
    pub edge: Colour,
    pub other: Colour,
}

pub(super) fn distance(one: Colour, other: Colour) -> f32 {
    let squares = one.into_iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2));
    (squares.sum::<u32>() as f32).sqrt()
}

pub(super) fn lightness(colour: Colour) -> u32 {
    colour.into_iter().map(u32::from).sum::<u32>() / 3
}

pub(super) fn is_strong([red, green, blue]: Colour) -> bool {
    red.max(green).max(blue) - red.min(green).min(blue) > STRONG_SPREAD
}

/// The hue of a colour, in degrees from red. It lies between -60 and 300.
pub(super) fn hue(colour: Colour) -> f32 {
    let [red, green, blue] = colour.map(f32::from);
    let spread = (red.max(green).max(blue) - red.min(green).min(blue)).max(1.0);
    let (primary, aside) = if red >= green.max(blue) {
        (0.0, green - blue)
    } else if green >= blue {
        (120.0, blue - red)
    } else {
        (240.0, red - green)
    };
    primary + 60.0 * aside / spread
}

/// The middle one of the largest group of like colours.
pub(super) fn commonest(colours: impl Iterator<Item = Colour>) -> Option<Colour> {
    /// Each channel is cut into this many ranges, and colours are alike if they lie in the same three.
    const RANGES: usize = 4;

    let mut groups = vec![Vec::new(); RANGES.pow(3)];
    for colour in colours {
        let [red, green, blue] = colour.map(|channel| usize::from(channel) * RANGES / 256);
        groups[(red * RANGES + green) * RANGES + blue].push(colour);
    }
    let mut largest = groups.into_iter().max_by_key(Vec::len)?;
    largest.sort_by_key(|&colour| lightness(colour));
    largest.get(largest.len() / 2).copied()
}

impl ColourPair {
    /// The pairs that the maze may be drawn in, the likeliest first. A blank picture has none.
    pub fn candidates(picture: &Plane<Colour>) -> Vec<Self> {
        let lines = sampled_lines(picture);
        let Some(edge) = commonest(lines.iter().flat_map(|line| [line[0], line[line.len() - 1]])) else {
            return Vec::new();
        };
        match (Self::met_first(edge, &lines), Self::dark_and_light(edge, &lines)) {
            // The two at the edge may be only two shades of the wall, such as a tile and its outline.
            (Some(met), Some(extremes)) if distance(met.other, extremes.edge) < SAME_COLOUR => {
                vec![extremes, met]
            }
            (Some(met), Some(extremes)) if distance(met.other, extremes.other) > SAME_COLOUR => {
                vec![met, extremes]
            }
            (met, extremes) => met.or(extremes).into_iter().collect(),
        }
    }

    fn contrast(self) -> f32 {
        distance(self.edge, self.other)
    }

    /// The colour of the edge, and the usual colour that is met first on the way in from there.
    fn met_first(edge: Colour, lines: &[Vec<Colour>]) -> Option<Self> {
        let boldness = |colour: Colour| distance(edge, colour) as u32;
        let first_met = |line: &mut dyn Iterator<Item = Colour>| {
            let inner = line.skip_while(|&colour| distance(edge, colour) <= SAME_COLOUR);
            // What follows the wall may be bolder still, so this stops where the blend does.
            let mut found: Option<(u32, Colour)> = None;
            for colour in inner.take(BLENDED_PIXELS) {
                if found.is_some_and(|(before, _)| boldness(colour) <= before) {
                    break;
                }
                found = Some((boldness(colour), colour));
            }
            found
        };
        let mut met = Vec::new();
        for line in lines {
            met.extend(first_met(&mut line.iter().copied()));
            met.extend(first_met(&mut line.iter().rev().copied()));
        }
        // Scaling leaves some walls paler than others, so their colour is taken from the bolder half.
        let (usual, _) = median(&mut met)?;
        let other = commonest(met.into_iter().filter(|&(own, _)| own >= usual).map(|(_, colour)| colour))?;
        Some(Self { edge, other })
    }

    /// The usual dark colour and the usual light one of the whole picture.
    fn dark_and_light(edge: Colour, lines: &[Vec<Colour>]) -> Option<Self> {
        let colours = || lines.iter().flatten().copied();
        let mut lightnesses: Vec<_> = colours().map(lightness).collect();
        let darkest = quantile(&mut lightnesses, STRAY_SHARE)?;
        let lightest = quantile(&mut lightnesses, 1.0 - STRAY_SHARE)?;
        let is_dark = |colour: &Colour| lightness(*colour) < darkest.midpoint(lightest);
        let dark = commonest(colours().filter(is_dark))?;
        let light = commonest(colours().filter(|colour| !is_dark(colour)))?;
        let pair = if is_dark(&edge) {
            Self { edge: dark, other: light }
        } else {
            Self { edge: light, other: dark }
        };
        (pair.contrast() > SAME_COLOUR).then_some(pair)
    }
}

/// Some rows and some columns, spread over the whole picture.
fn sampled_lines(picture: &Plane<Colour>) -> Vec<Vec<Colour>> {
    let Plane { width, height, .. } = *picture;
    let rows = sample_of(&(0..height)).map(|y| (0..width).map(|x| picture.at(x, y)).collect());
    let columns = sample_of(&(0..width)).map(|x| (0..height).map(|y| picture.at(x, y)).collect());
    rows.chain(columns).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLACK: Colour = [0; 3];
    const GREY: Colour = [70; 3];
    const WHITE: Colour = [255; 3];

    fn picture(rows: &[&str]) -> Plane<Colour> {
        Plane::sketch(rows, |glyph| match glyph {
            '#' => BLACK,
            '+' => GREY,
            _ => WHITE,
        })
    }

    #[test]
    fn the_margin_is_paired_with_what_is_met_first() {
        let pairs = ColourPair::candidates(&picture(&[".....", ".###.", ".#.#.", ".###.", "....."]));
        assert_eq!(pairs, [ColourPair { edge: WHITE, other: BLACK }]);
    }

    #[test]
    fn the_outline_of_a_tile_is_not_paired_with_its_inside_first() {
        let wall = ["++++++++++++++", "+############+", "+############+", "+############+", "+############+"];
        let mut rows = wall.to_vec();
        rows.extend(["+####....####+"; 4]);
        rows.extend(wall.iter().rev());
        assert_eq!(ColourPair::candidates(&picture(&rows))[0], ColourPair { edge: BLACK, other: WHITE });
    }

    #[test]
    fn a_blank_picture_has_no_pair() {
        assert_eq!(ColourPair::candidates(&picture(&["...", "..."])), []);
    }
}
