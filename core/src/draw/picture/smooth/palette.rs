//! Few enough colours for a GIF, with the blends that smooth edges need.

use std::collections::HashMap;

use crate::draw::{Rgb, Theme, Tile};

/// At most 255 colours, which leaves an index for what is see-through.
pub(crate) struct BlendPalette {
    colours: Vec<Rgb>,
    /// The index of the nearest colour, for each colour that has been asked for so far.
    nearest: HashMap<[u8; 3], u8>,
}

impl BlendPalette {
    pub fn new(theme: &Theme) -> Self {
        let blends = |from: Rgb, to: Rgb, steps: u8| {
            (1..steps).map(move |step| from.mix(to, f32::from(step) / f32::from(steps)))
        };
        // The colour of every ground, but of the shades of heat only one in `every`.
        let shades = |every: u8| {
            let is_kept = move |tile: &Tile| !matches!(tile, Tile::Heat(level) if level % every != 0);
            Tile::all().filter(is_kept).map(|tile| tile.colour(theme)).chain([theme.gap()])
        };
        let mut colours: Vec<_> = shades(2).collect();
        colours.extend(shades(16).flat_map(|under| blends(under, theme.wall, 6)));
        colours.extend(shades(64).flat_map(|under| blends(under, theme.path, 4)));
        for mark in [theme.entry, theme.exit, theme.head, theme.wall] {
            colours.extend(blends(theme.background, mark, 8));
        }
        colours.truncate(usize::from(u8::MAX));
        Self { colours, nearest: HashMap::new() }
    }

    /// Red, green and blue for each index.
    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| colour.0).collect()
    }

    /// Adds the index of the nearest colour to `indexes`, for each of `pixels`.
    pub fn index(&mut self, pixels: &[[u8; 3]], indexes: &mut Vec<u8>) {
        for run in pixels.chunk_by(PartialEq::eq) {
            let error = |&index: &usize| -> u32 {
                let channels = self.colours[index].0.into_iter().zip(run[0]);
                channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
            };
            let search = || (0..self.colours.len()).min_by_key(error).unwrap_or(0) as u8;
            let nearest = *self.nearest.entry(run[0]).or_insert_with(search);
            indexes.extend(std::iter::repeat_n(nearest, run.len()));
        }
    }
}
