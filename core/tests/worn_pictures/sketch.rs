//! Mazes as other people's programs draw them.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, Rgb, RgbImage};
use mazehost_core::{Direction, Mask, Maze};

pub const BLACK: Rgb<u8> = Rgb([0; 3]);
pub const WHITE: Rgb<u8> = Rgb([255; 3]);
pub const GREEN: Rgb<u8> = Rgb([0, 200, 0]);
pub const RED: Rgb<u8> = Rgb([240, 0, 0]);

pub struct Dice(pub u64);

impl Dice {
    pub fn roll(&mut self, least: u32, most: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (self.0 >> 33) as u32 % (most - least + 1)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(0, choices.len() as u32 - 1) as usize]
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.roll(1, count) == 1
    }

    pub fn maze(&mut self) -> Maze {
        let width = self.roll(5, 18) as usize;
        let height = self.roll(5, 18) as usize;
        Maze::builder().size(width, height).mask(Mask::None).seed(self.0).build().unwrap()
    }
}

/// What shows the entry, at the top left, and the exit, at the bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ends {
    Gaps,
    /// A green and a red square, this many pixels from the walls.
    Marks {
        inset: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Border {
    Plain,
    /// The outer wall is this many pixels thicker than the others, outwards.
    Thick(u32),
    /// A line round the picture, with a margin on each side of it.
    Framed,
    /// There is no outer wall, and no margin.
    Open,
}

/// All sizes are in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Sketch {
    pub cell: u32,
    pub wall: u32,
    pub margin: u32,
    pub ink: Rgb<u8>,
    pub paper: Rgb<u8>,
    pub ends: Ends,
    pub border: Border,
    /// Whether each block of wall has a paler outline.
    pub has_outlines: bool,
}

impl Sketch {
    pub fn plain(cell: u32, wall: u32, margin: u32) -> Self {
        let border = Border::Plain;
        Self { cell, wall, margin, ink: BLACK, paper: WHITE, ends: Ends::Gaps, border, has_outlines: false }
    }

    /// Where the top left post begins, on both axes.
    pub fn origin(&self) -> i32 {
        match self.border {
            Border::Plain => self.margin as i32,
            Border::Thick(more) => (self.margin + more) as i32,
            Border::Framed => (self.margin + self.cell + 8) as i32,
            Border::Open => -(self.wall as i32),
        }
    }

    pub fn draw(&self, maze: &Maze) -> RgbImage {
        let length =
            |cells: usize| (cells as i32 * self.cell as i32 + self.wall as i32 + 2 * self.origin()) as u32;
        let width = length(maze.width());
        let height = length(maze.height());
        RgbImage::from_fn(width, height, |x, y| {
            let from_edge = x.min(y).min(width - 1 - x).min(height - 1 - y);
            if self.border == Border::Framed && (4..6).contains(&from_edge) {
                return self.ink;
            }
            let [across, down] =
                [(x, maze.width()), (y, maze.height())].map(|(at, cells)| self.band(at, cells));
            across.zip(down).map_or(self.paper, |(across, down)| self.colour(maze, across, down))
        })
    }

    /// The row or the column of tiles that a pixel lies in, and how far it is from the edge of that.
    fn band(&self, pixel: u32, cells: usize) -> Option<(usize, u32)> {
        let last = (cells as u32 * self.cell + self.wall - 1) as i32;
        let more = if let Border::Thick(more) = self.border { more as i32 } else { 0 };
        let at = Some(pixel as i32 - self.origin()).filter(|at| (-more..=last + more).contains(at))?;
        let at = at.clamp(0, last) as u32;
        let within = at % self.cell;
        let (start, end) = if within < self.wall { (0, self.wall) } else { (self.wall, self.cell) };
        Some((2 * (at / self.cell) as usize + usize::from(start > 0), (within - start).min(end - 1 - within)))
    }

    fn colour(&self, maze: &Maze, (x, from_side): (usize, u32), (y, from_top): (usize, u32)) -> Rgb<u8> {
        let right = 2 * maze.width();
        let bottom = 2 * maze.height();
        let depth = from_side.min(from_top);
        let is_gap = self.ends == Ends::Gaps && [(1, 0), (right - 1, bottom)].contains(&(x, y));
        let is_wall = match (x % 2, y % 2) {
            (1, 1) => false,
            (1, 0) => !is_gap && (y == bottom || maze.has_wall((x / 2, y / 2), Direction::North)),
            (0, 1) => x == right || maze.has_wall((x / 2, y / 2), Direction::West),
            _ => true,
        };
        let is_marked = matches!(self.ends, Ends::Marks { inset } if depth >= inset);
        match (x, y) {
            _ if is_wall && self.has_outlines && depth == 0 => {
                Rgb(std::array::from_fn(|at| self.ink[at] / 4 * 3 + self.paper[at] / 4))
            }
            _ if is_wall => self.ink,
            (1, 1) if is_marked => GREEN,
            _ if is_marked && (x, y) == (right - 1, bottom - 1) => RED,
            _ => self.paper,
        }
    }
}

pub fn png(picture: &RgbImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn jpeg(picture: &RgbImage, quality: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality as u8)).unwrap();
    bytes
}
