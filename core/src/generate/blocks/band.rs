//! The rows of a hex file that one row of blocks reaches into. They are all that is held of a huge maze.

use super::block::Block;
use super::layout::Layout;
use super::vet::{BLOCK_SIDES, smaller_part};
use crate::key;
use crate::maze::Area;
use crate::problem::{Problem, Remedy, Result};

/// Some systems grant any amount of memory, and end the program when it is used. So there is a limit of our own.
const MOST_BYTES: u64 = 1 << 32;

pub(super) struct Band {
    /// What is being written.
    area: Area,
    /// A ring of lines: row `y` of the area is line `y % line_count`.
    text: Vec<u8>,
    line_count: usize,
    /// How many rows of the area have been taken out.
    taken: usize,
}

impl Band {
    pub fn new(area: Area, layout: &Layout) -> Result<Self, Problem> {
        let line_count = layout.tallest_row().min(area.size.height);
        let bytes = line_count as u64 * (area.size.width as u64 + 1);
        let mut text = Vec::new();
        if bytes > MOST_BYTES || text.try_reserve_exact(bytes as usize).is_err() {
            let message = format!(
                "there is not enough memory for a row of blocks that is {} cells wide, which takes {} MB",
                area.size.width,
                bytes.div_ceil(1_000_000)
            );
            let problem = Problem::past_limit(message).remedy(smaller_part(area, layout.size()));
            let could_be_lower = line_count > 2 * BLOCK_SIDES.start();
            return Err(if could_be_lower { problem.remedy(Remedy::Lower(key::BLOCK)) } else { problem });
        }
        // The digits are written over these, and the last of each line stays.
        text.resize(bytes as usize, b'\n');
        Ok(Self { area, text, line_count, taken: 0 })
    }

    /// Writes the digits of `block`, and returns how many. The rows above its row of blocks must have been taken.
    pub fn paste(&mut self, block: &Block) -> u64 {
        let mut count = 0;
        for (first, run) in block.runs_in(self.area) {
            let start = first.y % self.line_count * self.line_len() + first.x;
            for (digit, sides) in self.text[start..].iter_mut().zip(run) {
                *digit = sides.hex_digit();
            }
            count += run.len() as u64;
        }
        count
    }

    /// Takes out the lines that lie above row `y` of the maze, in two parts.
    pub fn take_above(&mut self, y: usize) -> [&[u8]; 2] {
        let end = y.saturating_sub(self.area.corner.y).clamp(self.taken, self.area.size.height);
        let len = (end - self.taken) * self.line_len();
        let (wrapped, first) = self.text.split_at(self.taken % self.line_count * self.line_len());
        self.taken = end;
        [&first[..len.min(first.len())], &wrapped[..len.saturating_sub(first.len())]]
    }

    fn line_len(&self) -> usize {
        self.area.size.width + 1
    }
}
