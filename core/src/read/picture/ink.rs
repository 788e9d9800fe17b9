//! Tells what is drawn from the paper that it is drawn on.

use super::plane::{Patch, PixelRect, Plane, sample_of};

pub(super) type Colour = [u8; 3];

/// Colours that are nearer than this count as the same, so that noise and faint lines are ignored.
const NEAR: f32 = 60.0;

/// Where a picture has ink. The ink is the colour of the walls, and the paper is the colour of the margin.
pub(super) struct InkMap {
    /// The shade of each pixel, from 0 for paper to 255 for ink. Other colours count as paper.
    pub shades: Plane<u8>,
    /// Whether each pixel is of a strong colour that is neither ink nor paper.
    pub coloured: Plane<bool>,
    /// Whether each pixel is more ink than paper.
    pub solid: Plane<bool>,
    /// The drawing, without the words around it.
    pub area: PixelRect,
    /// The patches of ink that are larger than one pixel.
    pub patches: Vec<Patch>,
    pub colour: Colour,
    pub is_paper_dark: bool,
}

/// The vector from one colour to another.
fn towards(from: Colour, to: Colour) -> [f32; 3] {
    std::array::from_fn(|at| f32::from(to[at]) - f32::from(from[at]))
}

fn dot(one: [f32; 3], other: [f32; 3]) -> f32 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

/// The square of the distance between two colours.
pub(super) fn contrast(one: Colour, other: Colour) -> u32 {
    one.into_iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

pub(super) fn lightness(colour: Colour) -> u32 {
    colour.into_iter().map(u32::from).sum::<u32>() / 3
}

/// The paper is the usual colour of the picture's edge. The ink is the usual colour that is met first on the
/// way in from there.
fn paper_and_ink(picture: &Plane<Colour>) -> Option<(Colour, Colour)> {
    let width = picture.width;
    let height = picture.height;
    let rows = sample_of(&(0..height)).map(|y| (0..width).map(|x| picture.at(x, y)).collect());
    let columns = sample_of(&(0..width)).map(|x| (0..height).map(|y| picture.at(x, y)).collect());
    let mut lines: Vec<Vec<_>> = rows.chain(columns).collect();
    let mut edge: Vec<_> = lines.iter().flat_map(|line| [line[0], line[line.len() - 1]]).collect();
    edge.sort_by_key(|&colour| lightness(colour));
    let paper = edge[edge.len() / 2];
    let mut inks = Vec::new();
    for line in &mut lines {
        // Each line is entered from both of its ends.
        for _ in 0..2 {
            let inner = line.iter().skip_while(|&&colour| contrast(paper, colour) as f32 <= NEAR * NEAR);
            // The first pixels may be a blend of the two.
            inks.extend(inner.take(4).copied().max_by_key(|&colour| contrast(paper, colour)));
            line.reverse();
        }
    }
    inks.sort_by_key(|&colour| contrast(paper, colour));
    Some((paper, *inks.get(inks.len() * 2 / 3)?))
}

/// The rectangle around the long patches and all that overlap them, which leaves out a title.
fn area_of_drawing(patches: &[Patch]) -> Option<PixelRect> {
    let longest = patches.iter().map(|patch| patch.area.longer_side()).max()?;
    let areas = || patches.iter().map(|patch| &patch.area);
    let long =
        areas().filter(|area| 3 * area.longer_side() >= longest).cloned().reduce(|a, b| a.union(&b))?;
    Some(areas().filter(|area| area.is_near(&long, 0)).fold(long.clone(), |all, area| all.union(area)))
}

impl InkMap {
    /// Returns `None` if the picture is blank.
    pub fn find(picture: &Plane<Colour>) -> Option<Self> {
        let (paper, ink) = paper_and_ink(picture)?;
        let way = towards(paper, ink);
        let full = contrast(paper, ink) as f32;
        let mut coloured = picture.map(|_| false);
        let mut flags = coloured.values.iter_mut();
        let shades = picture.map(|colour @ [red, green, blue]| {
            // Blends of paper and ink lie on a line between the two colours. `along` is how far along that
            // line this colour lies, and `aside` is the square of its distance from the line.
            let step = towards(paper, colour);
            let along = dot(step, way) / full;
            let aside = dot(step, step) - along * along * full;
            let is_aside = aside > NEAR * NEAR;
            let is_far = aside > 2.0 * NEAR * NEAR;
            let is_strong = red.max(green).max(blue) - red.min(green).min(blue) > 70;
            if let Some(flag) = flags.next() {
                *flag = is_aside && is_strong;
            }
            if is_far || is_aside && (is_strong || along > 1.5) { 0 } else { (along * 255.0) as u8 }
        });
        let solid = shades.map(|shade| shade > 127);
        let patches: Vec<_> = solid.clone().patches(true).filter(|patch| patch.pixels > 1).collect();
        let area = area_of_drawing(&patches)?;
        let is_paper_dark = lightness(paper) < lightness(ink);
        Some(Self { shades, coloured, solid, area, patches, colour: ink, is_paper_dark })
    }

    /// Whether it is mostly ink and paper, as a photo is not.
    pub fn is_drawing(&self) -> bool {
        self.shades.share(&self.area, |shade| (64..192).contains(&shade)) < 0.35
    }

    /// If the drawing's edge is a closed rectangle, it may be a page or a frame. This then returns `picture`
    /// with that edge and all outside it painted in ink, so that a new search takes that colour for paper.
    pub fn unframed(&self, picture: &Plane<Colour>) -> Option<Plane<Colour>> {
        let PixelRect { xs, ys } = Some(&self.area).filter(|area| area.shorter_side() > 16)?;
        let rows = [ys.start, ys.end - 1].map(|y| PixelRect { xs: xs.clone(), ys: y..y + 1 });
        let columns = [xs.start, xs.end - 1].map(|x| PixelRect { xs: x..x + 1, ys: ys.clone() });
        if rows.iter().chain(&columns).any(|side| self.solid.share(side, |is_solid| !is_solid) > 0.0) {
            return None;
        }
        let mut page = picture.map(|_| self.colour);
        let inner = PixelRect { xs: xs.start + 1..xs.end - 1, ys: ys.start + 1..ys.end - 1 };
        for (y, row) in inner.ys.clone().zip(picture.rows(&inner)) {
            page.values[y * page.width..][inner.xs.clone()].copy_from_slice(row);
        }
        Some(page)
    }

    /// The share of the drawing that is ink.
    pub fn cover(&self) -> f64 {
        self.solid.share(&self.area, |is_solid| is_solid)
    }

    /// Swaps ink and paper. That is right for a maze with no margin, where the picture's edge is a wall.
    pub fn swapped(&self) -> Self {
        let mut shades = self.shades.map(|shade| !shade);
        let coloured = self.coloured.clone();
        for (shade, _) in shades.values.iter_mut().zip(&coloured.values).filter(|pair| *pair.1) {
            *shade = 0;
        }
        let solid = shades.map(|shade| shade > 127);
        // The area so far is that of the floor, which reaches through the outer wall only where that has a
        // gap. On every other side it is widened by the thickness of a wall.
        let PixelRect { xs, ys } = &self.area;
        let wall = solid.stripe_width(&self.area, true).max(1);
        let blur = usize::from(self.solid.stripe_width(&self.area, true) > 2 && self.area.shorter_side() > 2);
        let beyond =
            |side: PixelRect| if self.solid.share(&side, |is_floor| is_floor) > 0.4 { wall } else { 0 };
        let [left, right] =
            [xs.start + blur, xs.end - 1 - blur].map(|x| beyond(PixelRect { xs: x..x + 1, ys: ys.clone() }));
        let [top, bottom] =
            [ys.start + blur, ys.end - 1 - blur].map(|y| beyond(PixelRect { xs: xs.clone(), ys: y..y + 1 }));
        let grown = |start: usize, end: usize, len: usize| {
            let is_edge = |margin: usize| margin <= wall / 2 + 1;
            (if is_edge(start) { 0 } else { start })..if is_edge(len.saturating_sub(end)) { len } else { end }
        };
        let area = PixelRect {
            xs: grown(xs.start.saturating_sub(left), xs.end + right, solid.width),
            ys: grown(ys.start.saturating_sub(top), ys.end + bottom, solid.height),
        };
        Self {
            shades,
            coloured,
            solid,
            area,
            patches: Vec::new(),
            is_paper_dark: !self.is_paper_dark,
            ..*self
        }
    }
}
