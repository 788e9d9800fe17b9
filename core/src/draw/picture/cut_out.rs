//! Makes clip art of a picture file, as scissors would: its ground and its margin go.

use std::collections::VecDeque;
use std::fs::File;
use std::path::{Path, PathBuf};

use image::{RgbaImage, imageops};

use crate::draw::ClipArt;
use crate::formats::PictureKind;
use crate::mask::Picture;
use crate::problem::{Problem, Result};
use crate::text::read_at_most;

/// The most pixels along a side, which print at 300 to the inch on two inches.
const LONGEST_SIDE: usize = 600;
const FILE_LIMIT: u64 = 256 << 20;
/// A pixel with no channel below this is white. A JPEG's white is never quite clean.
const LEAST_WHITE: u8 = 235;
const CLEAR: [u8; 4] = [0; 4];

impl ClipArt {
    /// Reads a PNG, JPEG, GIF, WebP, BMP or SVG. Its margin is cropped, and a white ground is made clear.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is no such picture, or is blank.
    pub fn open(file: impl AsRef<Path>) -> Result<Self, Problem> {
        let file = file.as_ref();
        let cut_out = || {
            let mut picture = decode(file)?;
            clear_white_ground(&mut picture);
            let cropped = crop(&picture).ok_or_else(|| {
                Problem::bad_value("it is blank").remedy("name a picture that shows something")
            })?;
            Ok(Self { file: file.into(), ..cropped }.shrunk_to(LONGEST_SIDE))
        };
        cut_out().map_err(|problem: Problem| problem.context(file.display()))
    }

    /// A copy with at most `longest_side` pixels along each side.
    pub(crate) fn shrunk_to(&self, longest_side: usize) -> Self {
        let own_side = self.width.max(self.height);
        if own_side <= longest_side {
            return self.clone();
        }
        let [width, height] = [self.width, self.height].map(|side| (side * longest_side).div_ceil(own_side));
        let whole = RgbaImage::from_raw(self.width as u32, self.height as u32, self.pixels.concat());
        let whole = whole.expect("each pixel has four bytes");
        let small = imageops::thumbnail(&whole, width as u32, height as u32);
        Self { file: self.file.clone(), width, height, pixels: small.as_chunks().0.into() }
    }
}

fn decode(file: &Path) -> Result<Picture<[u8; 4]>, Problem> {
    let bytes = File::open(file)
        .and_then(|file| read_at_most(file, FILE_LIMIT))
        .map_err(|error| Problem::bad_value(error.to_string()).remedy("name a picture file"))?
        .ok_or_else(|| {
            Problem::past_limit("it is past the limit of 256 MiB for a picture").remedy("scale it down")
        })?;
    let decoded = Picture::enlarged(&bytes, 2 * LONGEST_SIDE).or_else(|| Picture::in_colour(&bytes));
    let decoded = decoded.ok_or_else(|| {
        Problem::bad_value("it is no picture").remedy(format!("name a {}", PictureKind::IN_WORDS))
    })?;
    decoded.map_err(|why| why.problem("a picture", Problem::bad_value))
}

/// Clears the white that reaches the edge, so that white within the figure stays. A picture that has clear
/// parts already is left alone, as all its white is meant.
fn clear_white_ground(Picture { width, height, pixels }: &mut Picture<[u8; 4]>) {
    if pixels.iter().any(|&[.., opacity]| opacity == 0) {
        return;
    }
    let (width, height) = (*width, *height);
    let top_and_bottom = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
    let left_and_right = (0..height).flat_map(|y| [(0, y), (width - 1, y)]);
    // Taking them in the order in which they were found keeps few of them waiting.
    let mut waiting: VecDeque<(usize, usize)> = top_and_bottom.chain(left_and_right).collect();
    while let Some((x, y)) = waiting.pop_front() {
        if x < width && y < height && pixels[y * width + x].iter().all(|&channel| channel >= LEAST_WHITE) {
            pixels[y * width + x] = CLEAR;
            waiting.extend([(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]);
        }
    }
}

/// The smallest box that holds all that shows, unless nothing does.
fn crop(picture: &Picture<[u8; 4]>) -> Option<ClipArt> {
    let shows = |&[.., opacity]: &[u8; 4]| opacity > 0;
    let rows = || picture.pixels.chunks(picture.width);
    let top = rows().position(|row| row.iter().any(shows))?;
    let bottom = rows().rposition(|row| row.iter().any(shows))?;
    let left = rows().filter_map(|row| row.iter().position(shows)).min()?;
    let right = rows().filter_map(|row| row.iter().rposition(shows)).max()?;
    let kept = rows().take(bottom + 1).skip(top).flat_map(|row| &row[left..=right]);
    let pixels = kept.copied().map(weighted).collect();
    Some(ClipArt { file: PathBuf::new(), width: right + 1 - left, height: bottom + 1 - top, pixels })
}

fn weighted([red, green, blue, opacity]: [u8; 4]) -> [u8; 4] {
    let weigh = |channel: u8| ((u16::from(channel) * u16::from(opacity) + 127) / 255) as u8;
    [weigh(red), weigh(green), weigh(blue), opacity]
}
