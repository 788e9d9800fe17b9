//! A pattern of solid cells, before it is placed in a grid.

use mazehost_plugin_api::host::Board;

use crate::geometry::Shape;
use crate::text::quoted;

#[derive(Clone, Debug, Default)]
pub(super) struct Stencil {
    pub width: usize,
    pub height: usize,
    /// Row by row; true is solid.
    pub solid: Vec<bool>,
}

impl Stencil {
    /// Reads rows of `#` and `.`. A space is open too, and short rows are open at the end.
    pub fn parse(text: &str) -> Result<Self, String> {
        let rows: Vec<_> = text
            .trim_end()
            .split(['\n', '/'])
            .map(str::trim_end)
            .enumerate()
            .skip_while(|(_, row)| row.is_empty())
            .collect();
        for (line, row) in &rows {
            if let Some((column, stray)) =
                row.chars().enumerate().find(|(_, c)| !matches!(c, '#' | '.' | ' '))
            {
                let stray = quoted(&stray.to_string());
                return Err(format!(
                    "line {}, column {} holds {stray}; a mask grid holds only `#` (solid) and `.` (open)",
                    line + 1,
                    column + 1
                ));
            }
        }
        let (width, height) = (rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0), rows.len());
        if width == 0 {
            return Err("it is empty; draw it with `#` (solid) and `.` (open), or use `none`".into());
        }
        if width * height > 1 << 26 {
            return Err(format!("its {width}x{height} cells are past the limit of 64 megapixels"));
        }
        let cells = |row: &str| (0..width).map(|x| row.as_bytes().get(x) == Some(&b'#')).collect::<Vec<_>>();
        Ok(Self { width, height, solid: rows.iter().flat_map(|(_, row)| cells(row)).collect() })
    }

    /// The open cells when this lies, enlarged, in the middle of `shape`. It must fit.
    pub fn centred(&self, shape: Shape, scale: usize, invert: bool) -> Board {
        let (left, top) = ((shape.width - self.width * scale) / 2, (shape.height - self.height * scale) / 2);
        let open_runs = |y: usize| {
            let pattern = y
                .checked_sub(top)
                .and_then(|row| self.solid.chunks(self.width.max(1)).nth(row / scale))
                .unwrap_or_default();
            // The columns where the row turns from background to pattern, and back.
            let mut turns = if invert { Vec::new() } else { vec![0] };
            let is_solid = |x: usize| pattern.get(x) == Some(&true);
            turns.extend(
                (0..=pattern.len())
                    .filter(|&x| is_solid(x) != is_solid(x.wrapping_sub(1)))
                    .map(|x| left + x * scale),
            );
            turns.push(shape.width);
            (0..turns.len() / 2)
                .map(move |run| shape.index(turns[2 * run], y)..shape.index(turns[2 * run + 1], y))
        };
        Board::from_runs(shape, (0..shape.height).flat_map(open_runs))
    }
}
