//! Few enough colours for a GIF, with the blends that smooth edges need.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::draw::{Emblem, Rgb, Style, Theme, Tile};

/// At most 255 colours, which leaves an index for what is see-through.
pub(crate) struct BlendPalette {
    colours: Vec<Rgb>,
    /// The indexes that are never the nearest to a colour, as they mean something of their own.
    barred: Vec<u8>,
    /// The index of the nearest colour, for each colour that has been asked for so far.
    nearest: HashMap<[u8; 3], u8>,
}

/// The colours between two, which are so many `steps` apart.
fn blends(from: Rgb, to: Rgb, steps: u8) -> impl Iterator<Item = Rgb> {
    (1..steps).map(move |step| from.mix(to, f32::from(step) / f32::from(steps)))
}

/// Each colour of an emblem, and its blends with the background.
fn emblem_colours(theme: &Theme, steps: u8) -> impl Iterator<Item = Rgb> {
    Emblem::colours(theme).flat_map(move |colour| blends(theme.background, colour, steps).chain([colour]))
}

/// The colours of the pictures at the start and the goal, the most common first. Of those that are much alike,
/// one stands for all.
fn clip_art_colours(style: &Style) -> impl Iterator<Item = Rgb> {
    let pictures = [&style.start_picture, &style.goal_picture].into_iter().flatten();
    let mut counts = BTreeMap::new();
    for colour in pictures.flat_map(|art| art.on(style.theme.background)) {
        let (count, _) = counts.entry(colour.0.map(|channel| channel / 16)).or_insert((0, colour));
        *count += 1;
    }
    let mut counts: Vec<(usize, Rgb)> = counts.into_values().collect();
    counts.sort_by_key(|&(count, _)| Reverse(count));
    counts.into_iter().map(|(_, colour)| colour)
}

impl BlendPalette {
    pub fn new(style: &Style, has_items: bool) -> Self {
        let theme = &style.theme;
        // The colour of every ground, but of the shades of heat only one in `every`.
        let shades = |every: u8| {
            let is_kept = move |tile: &Tile| !matches!(tile, Tile::Heat(level) if level % every != 0);
            Tile::all().filter(is_kept).map(|tile| tile.colour(theme)).chain([theme.gap()])
        };
        // Items and clip art take their places from the shades of heat.
        let mut colours: Vec<_> = shades(if has_items || style.has_clip_art() { 8 } else { 2 }).collect();
        colours.extend(shades(16).flat_map(|under| blends(under, theme.wall, 6)));
        colours.extend(shades(64).flat_map(|under| blends(under, theme.path, 4)));
        for mark in [theme.entry, theme.exit, theme.head, theme.wall] {
            colours.extend(blends(theme.background, mark, 8));
        }
        if has_items {
            colours.push(Tile::Room.colour(theme));
            colours.extend(emblem_colours(theme, 5));
        }
        colours.extend(clip_art_colours(style));
        colours.truncate(usize::from(u8::MAX));
        Self { colours, barred: Vec::new(), nearest: HashMap::new() }
    }

    /// The palette of a raster, which is given as bytes, with the colours of items after it.
    pub fn after(raster: &[u8], theme: &Theme, barred: Vec<u8>) -> Self {
        let mut colours: Vec<_> = raster.as_chunks().0.iter().copied().map(Rgb).collect();
        colours.extend(emblem_colours(theme, 8));
        colours.extend(blends(theme.background, theme.path, 6));
        colours.resize(usize::from(Tile::Room.number()), theme.background);
        colours.push(Tile::Room.colour(theme));
        Self { colours, barred, nearest: HashMap::new() }
    }

    /// Red, green and blue for each index.
    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| colour.0).collect()
    }

    pub fn colour(&self, index: u8) -> Rgb {
        self.colours[usize::from(index)]
    }

    /// The index of the colour that is nearest to `pixel`.
    #[inline]
    pub fn nearest(&mut self, pixel: [u8; 3]) -> u8 {
        let error = |&index: &u8| -> u32 {
            let channels = self.colours[usize::from(index)].0.into_iter().zip(pixel);
            channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        let allowed = (0..self.colours.len() as u8).filter(|index| !self.barred.contains(index));
        *self.nearest.entry(pixel).or_insert_with(|| allowed.min_by_key(error).unwrap_or(0))
    }

    /// Puts the index of the nearest colour to each of `pixels` at the start of `indexes`.
    pub fn index(&mut self, pixels: &[[u8; 3]], indexes: &mut [u8]) {
        let mut start = 0;
        for run in pixels.chunk_by(PartialEq::eq) {
            indexes[start..][..run.len()].fill(self.nearest(run[0]));
            start += run.len();
        }
    }
}
