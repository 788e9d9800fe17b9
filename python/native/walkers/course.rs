//! A maze as a walker sees it.

use std::sync::Arc;

use mazehost::write::learning::{Pixels, Shown};
use mazehost::{AnyMaze, Direction, Item, Point, Size};

pub type Rgb = [u8; 3];

const WALL: Rgb = [0, 0, 0];
const FLOOR: Rgb = [255, 255, 255];

/// The eight pixels that each byte of a [`Course`] stands for, from its lowest bit on.
static PIXELS_OF_BYTE: [[Rgb; 8]; 256] = {
    let mut table = [[WALL; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            table[byte][bit] = FLOOR;
        }
        at += 1;
    }
    table
};

/// The walls of one maze, as a bit for each of its pixels. Whole pictures of some thousand mazes would not fit
/// in the processor's cache, and every step would wait for memory.
#[derive(Clone)]
pub struct Course {
    /// The columns and the rows of pixels.
    size: Size,
    /// Whether each pixel is floor, row by row, and then a spare byte.
    bits: Arc<[u8]>,
}

/// A rectangle of pixels, which may reach beyond the maze.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub left: isize,
    pub top: isize,
    pub size: Size,
}

/// The columns and the rows of pixels of a maze with so many cells.
pub fn in_pixels(cells: Size) -> Size {
    Pixels::new(cells).size()
}

fn pixel_of(cell: Point) -> Point {
    Point { x: 2 * cell.x + 1, y: 2 * cell.y + 1 }
}

impl Window {
    /// The window that shows `radius` cells each way from `cell`, with their walls.
    pub fn around(cell: Point, radius: usize) -> Self {
        let reach = 2 * radius as isize + 1;
        let centre = pixel_of(cell);
        let size = in_pixels(Size { width: 2 * radius + 1, height: 2 * radius + 1 });
        Self { left: centre.x as isize - reach, top: centre.y as isize - reach, size }
    }

    /// The window that shows so many `cells` from the top left.
    pub fn over(cells: Size) -> Self {
        Self { left: 0, top: 0, size: in_pixels(cells) }
    }

    pub fn pixel_count(self) -> usize {
        self.size.width * self.size.height
    }

    /// Gives `cell` this colour in `picture`, if the window shows it.
    pub fn mark(self, picture: &mut [Rgb], cell: Point, colour: Rgb) {
        let pixel = pixel_of(cell);
        let x = pixel.x.wrapping_sub_signed(self.left);
        let y = pixel.y.wrapping_sub_signed(self.top);
        if x < self.size.width && y < self.size.height {
            picture[y * self.size.width + x] = colour;
        }
    }
}

impl Course {
    pub fn of(maze: &mazehost::Maze) -> Self {
        let mut pixels = Pixels::new(maze.size());
        pixels.push(maze, Shown::Walls);
        let byte = |eight: &[Rgb]| eight.iter().rfold(0, |bits, pixel| bits << 1 | pixel[0] & 1);
        Self { size: pixels.size(), bits: pixels.rgb.chunks(8).map(byte).chain([0]).collect() }
    }

    /// Whether no wall stands on that `side` of `cell`.
    pub fn is_open(&self, cell: Point, side: Direction) -> bool {
        let wall = pixel_of(cell).step(side);
        self.byte_from(wall.y * self.size.width + wall.x) & 1 == 1
    }

    /// The bits of eight pixels, from the one at `place` on.
    fn byte_from(&self, place: usize) -> u8 {
        let pair = u16::from_le_bytes([self.bits[place / 8], self.bits[place / 8 + 1]]);
        (pair >> (place % 8)) as u8
    }

    /// Draws the floor that `window` shows on `picture`, which must be all wall.
    pub fn draw(&self, window: Window, picture: &mut [Rgb]) {
        if window == (Window { left: 0, top: 0, size: self.size }) {
            return self.draw_whole(picture);
        }
        let within = |start: isize, len: usize, limit: usize| {
            start.max(0) as usize..len.saturating_add_signed(start).min(limit)
        };
        let columns = within(window.left, window.size.width, self.size.width);
        for y in within(window.top, window.size.height, self.size.height) {
            let first = y.wrapping_sub_signed(window.top) * window.size.width
                + columns.start.wrapping_sub_signed(window.left);
            self.draw_row(y * self.size.width + columns.start, &mut picture[first..][..columns.len()]);
        }
    }

    /// In the whole picture, the rows follow one another as their bits do. That makes it the quickest to draw.
    fn draw_whole(&self, picture: &mut [Rgb]) {
        let (eights, left_over) = picture.as_chunks_mut();
        for (eight, &byte) in eights.iter_mut().zip(self.bits.iter()) {
            *eight = PIXELS_OF_BYTE[usize::from(byte)];
        }
        self.draw_row(8 * eights.len(), left_over);
    }

    /// Fills `row` with the pixels from the one at `place` on.
    fn draw_row(&self, place: usize, row: &mut [Rgb]) {
        let eight_from = |offset: usize| &PIXELS_OF_BYTE[usize::from(self.byte_from(place + offset))];
        let len = row.len();
        let Some(last) = row.last_chunk_mut() else { return row.copy_from_slice(&eight_from(0)[..len]) };
        // Whole eights are the quickest to copy, so the last one overlaps the one before.
        *last = *eight_from(len - 8);
        for (at, eight) in row.as_chunks_mut().0.iter_mut().enumerate() {
            *eight = *eight_from(8 * at);
        }
    }
}

fn text_of(item: &Item) -> &str {
    item.text.as_deref().unwrap_or_default()
}

/// The keys and the locks of `maze`, each with its colour. A key is yellow and a lock blue, and the two of one
/// text have the same tint. Locks come last, to be drawn over any key in their cell.
pub fn coloured_items(maze: &AnyMaze) -> impl Iterator<Item = (&Item, Rgb)> {
    let of_kind = |kind| maze.items().iter().filter(move |item| item.kind == kind);
    let mut texts: Vec<_> = of_kind(Item::LOCK).map(text_of).collect();
    texts.sort_unstable();
    texts.dedup();
    of_kind(Item::KEY).chain(of_kind(Item::LOCK)).filter_map(move |item| {
        let tint = 10 * texts.binary_search(&text_of(item)).ok()? as u8;
        Some((item, if item.kind == Item::KEY { [255, 255, tint] } else { [tint, 0, 255] }))
    })
}
