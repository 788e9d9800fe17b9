//! A user's picture that stands at one end of a maze.
#![cfg_attr(not(feature = "formats"), allow(dead_code, reason = "only a format can draw it"))]

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::Rgb;
use crate::maze::Xy;

/// A small picture for the start or the goal of a maze, such as a mouse or its cheese.
#[derive(Clone, PartialEq, Eq)]
pub struct ClipArt {
    pub(crate) file: PathBuf,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Row by row. Each is red, green and blue, weighted by the opacity after them.
    pub(crate) pixels: Arc<[[u8; 4]]>,
}

impl ClipArt {
    /// Its width and its height, if the longer of them is `side`.
    pub(crate) fn fitted(&self, side: f64) -> Xy {
        let scale = side / self.width.max(self.height) as f64;
        (self.width as f64 * scale, self.height as f64 * scale)
    }

    /// How far from its middle anything shows, as a share of its longer side.
    pub(crate) fn reach(&self) -> f64 {
        let from_middle =
            |place: usize, length: usize| (place as f64 + 0.5 - length as f64 / 2.0).abs() + 0.5;
        let shown = self.pixels.iter().enumerate().filter(|(_, [.., opacity])| *opacity > 0);
        let squares = shown.map(|(at, _)| {
            from_middle(at % self.width, self.width).powi(2)
                + from_middle(at / self.width, self.height).powi(2)
        });
        squares.fold(1.0, f64::max).sqrt() / self.width.max(self.height) as f64
    }

    /// The colour of each pixel where it lies on a `ground`.
    pub(crate) fn on(&self, Rgb(ground): Rgb) -> impl Iterator<Item = Rgb> {
        self.pixels.iter().map(move |&[red, green, blue, opacity]| {
            let showing_through = |channel: u8| (u16::from(channel) * u16::from(!opacity) / 255) as u8;
            let own = [red, green, blue];
            Rgb([0, 1, 2].map(|at| own[at].saturating_add(showing_through(ground[at]))))
        })
    }
}

impl fmt::Debug for ClipArt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("ClipArt").field(&self.file).finish()
    }
}
