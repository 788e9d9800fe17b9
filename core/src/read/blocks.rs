//! Block text: walls are whole characters, on a grid of (2w+1) by (2h+1).

use super::marks::{Marks, words};
use crate::maze::{Direction, ParsedMaze, Point};
use crate::problem::{Problem, Result};

const WALLS: [char; 3] = ['#', '█', '1'];

/// The wall character, if `line` could be the top or the bottom border.
fn border_of(line: &str) -> Option<char> {
    let line = line.trim();
    let wall = line.chars().next().filter(|first| WALLS.contains(first))?;
    let walls = line.matches(wall).count();
    (walls >= 2 && line.ends_with(wall) && line.chars().all(|c| c == wall || " \t,.0SEGseg*".contains(c)))
        .then_some(wall)
}

pub(super) fn recognises(lines: &[&str]) -> bool {
    match lines.iter().enumerate().find_map(|(at, line)| Some((at, border_of(line)?))) {
        // Ones and zeros could be a hex file too, but that has other digits, or coordinates.
        Some((at, '1')) => {
            at == 0
                && lines.iter().all(|line| {
                    !line.contains(|c: char| c.is_ascii_hexdigit() && !"01Ee".contains(c))
                        && line.matches(',').count() != 1
                })
        }
        Some((at, wall)) => {
            lines[at + 1..].iter().take(2).any(|line| line.contains(wall) && !line.contains(['=', ':']))
        }
        None => false,
    }
}

/// The grid of blocks within the text.
struct Blocks<'a> {
    /// Each with its number.
    lines: Vec<(usize, &'a str)>,
    wall: char,
    margin: usize,
    /// The characters from one block to the next: 2 if they are doubled, or parted by commas.
    pitch: usize,
    width: usize,
}

impl<'a> Blocks<'a> {
    fn find(text: &'a str) -> Result<Self, Problem> {
        let mut lines: Vec<_> =
            (1..).zip(text.lines()).skip_while(|(_, line)| border_of(line).is_none()).collect();
        let no_border = || Problem::malformed_at(1, 1, "no line is a top border made of `#`, `█` or `1`");
        let (top, wall) =
            lines.first().and_then(|&(_, top)| Some((top, border_of(top)?))).ok_or_else(no_border)?;
        // A row that is open from end to end is blank, but it is as long as the others.
        lines.retain(|(_, line)| !line.trim().is_empty() || line.len() == top.chars().count());
        while lines.last().is_some_and(|(_, line)| !line.contains(wall)) {
            lines.pop();
        }
        let (margin, span) = (top.chars().take_while(|&c| c != wall).count(), top.trim().chars().count());
        let is_parted = wall == '1' && !top.contains("11") && span > 3;
        let pitch = if is_parted {
            1 + top.trim().chars().skip(1).take_while(|c| " \t,".contains(*c)).count()
        } else {
            2 - span % 2
        };
        Ok(Self { lines, wall, margin, pitch, width: span.div_ceil(pitch) })
    }

    fn malformed(&self, x: usize, y: usize, message: &str) -> Problem {
        Problem::malformed_at(self.lines[y].0, self.margin + x * self.pitch + 1, message)
    }

    /// Whether each block of row `y` is a wall.
    fn row(&self, y: usize) -> Result<Vec<bool>, Problem> {
        let walls: Vec<_> = self.lines[y].1.chars().map(|c| c == self.wall).collect();
        let end = self.margin + self.width * self.pitch;
        let is_stray =
            |at: usize| !(self.margin..end).contains(&at) || !walls[at - (at - self.margin) % self.pitch];
        if let Some(at) = (0..walls.len()).find(|&at| walls[at] && is_stray(at)) {
            return Err(Problem::malformed_at(
                self.lines[y].0,
                at + 1,
                "this wall doesn't line up with the top border; a maze of w by h cells takes 2w+1 by 2h+1 blocks",
            ));
        }
        // Only a gap in the border can have been trimmed away.
        if walls.len() + self.pitch * if y.is_multiple_of(2) { 1 } else { 4 }
            <= end - usize::from(self.pitch > 1 && self.wall != '1')
            && (y.is_multiple_of(2) || self.wall == '1')
        {
            return Err(Problem::malformed_at(
                self.lines[y].0,
                walls.len() + 1,
                "this line is shorter than the top border",
            ));
        }
        Ok((0..self.width).map(|x| walls.get(self.margin + x * self.pitch) == Some(&true)).collect())
    }
}

pub(super) fn read(text: &str, _: Option<usize>) -> Result<ParsedMaze, Problem> {
    const OFF_GRID: &str =
        "this passage lies off the grid; cells stand at every second block, with their walls between them";
    let blocks = Blocks::find(text)?;
    let (width, height) = (blocks.width, blocks.lines.len());
    if width % 2 == 0 || height % 2 == 0 {
        return Err(blocks.malformed(
            0,
            height - 1,
            &format!("it is {width} by {height} blocks, and a maze of w by h cells takes 2w+1 by 2h+1"),
        ));
    }
    let rows = (0..height).map(|y| blocks.row(y)).collect::<Result<Vec<_>, _>>()?;
    let (mut parsed, mut marks) = (ParsedMaze::new(width / 2, height / 2)?, Marks::default());
    let is_wall = |x: usize, y: usize| rows.get(y).and_then(|row| row.get(x)) == Some(&true);
    for (y, (_, line)) in blocks.lines.iter().enumerate() {
        let line: Vec<_> = line.chars().map(|c| if c == blocks.wall || c == '0' { ' ' } else { c }).collect();
        for x in (0..width).filter(|&x| !is_wall(x, y)) {
            let (across, down) = (
                [is_wall(x.wrapping_sub(1), y), is_wall(x + 1, y)],
                [is_wall(x, y.wrapping_sub(1)), is_wall(x, y + 1)],
            );
            match (x % 2, y % 2) {
                (1, 1) => {}
                (1, 0) if down == [false; 2] => parsed.open((x / 2, y / 2).into(), Direction::North),
                (0, 1) if across == [false; 2] => parsed.open((x / 2, y / 2).into(), Direction::West),
                (0, 0) if across != down.map(|wall| !wall) || across[0] != across[1] => {}
                _ => return Err(blocks.malformed(x, y, OFF_GRID)),
            }
        }
        for (column, word) in words(&line).filter(|(_, word)| word.len() == 1) {
            let cell = Point {
                x: (column.saturating_sub(blocks.margin) / blocks.pitch / 2).min(width / 2 - 1),
                y: (y / 2).min(height / 2 - 1),
            };
            marks.in_cell(&word.chars().collect::<Vec<_>>(), cell);
        }
    }
    let first = blocks.lines[0].0.cast_signed();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| line.contains(['I', 'O', 'i', 'o'])) {
        let place = |column: usize| {
            (
                (column.cast_signed() - blocks.margin.cast_signed()) / blocks.pitch.cast_signed(),
                number - first,
            )
        };
        marks
            .beside(&line.chars().map(|c| if c == blocks.wall { ' ' } else { c }).collect::<Vec<_>>(), place);
    }
    marks.settle(&mut parsed);
    Ok(parsed)
}
