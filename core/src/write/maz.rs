//! Binary micromouse `.maz`: a byte of walls for each cell, column by column from the bottom left.

use std::io::{self, Write};

use super::subject::Subject;
use crate::draw::Style;
use crate::maze::{Size, Tiling};
use crate::problem::Problem;
use crate::read::maz::SIDE;

pub(super) fn vet(tiling: Tiling, _: &Style) -> Result<(), Problem> {
    if tiling.floor_size() == (Size { width: SIDE, height: SIDE }) {
        return Ok(());
    }
    let problem = Problem::conflict(format!("it holds only {SIDE}x{SIDE} cells, and this maze is {tiling}"));
    Err(problem.remedy("choose a maze of that size, or the format micromouse or num"))
}

pub(super) fn write(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let walls = subject.squares()?.walls();
    let column = |x: usize| walls.iter().copied().skip(x).step_by(SIDE).rev();
    out.write_all(&(0..SIDE).flat_map(column).collect::<Vec<_>>())
}
