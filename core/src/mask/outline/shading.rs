//! An outline as a picture that a plugin is given: how dark each cell is.

use super::shape::Shape;
use super::{Outline, Role};
use crate::maze::{GridKind, Tiling};
use crate::problem::{Notice, Problem, Result};

/// The share of the grid's width or height that the picture takes. The rest keeps its edge off the outer wall.
const FILL: f64 = 0.88;
/// A picture has this many times the cells across that it would have as an outline, since no wall traces
/// its edge.
const DETAIL: f64 = 1.4;
/// Each cell is sampled at each pair of these distances from its centre, across and down.
const SAMPLES: [f64; 3] = [-0.3, 0.0, 0.3];

/// A picture that has been read, and can be fitted to any grid.
pub(crate) struct Shading(Shape);

impl Shading {
    pub fn of(outline: &Outline, notices: &mut Vec<Notice>) -> Result<Self, Problem> {
        outline.shape(Role::Shading, notices).map(Self)
    }

    /// A grid of this kind in which it shows well.
    pub fn suitable_grid(&self, kind: GridKind) -> Tiling {
        let scale = self.0.usual_scale * kind.definition().masks().outline_coarseness;
        self.0.grid_for(kind, scale * DETAIL / FILL)
    }

    /// Whether it can't be told from a blob on this grid.
    pub fn is_lost_in(&self, tiling: Tiling) -> bool {
        self.scale_in(tiling) < self.0.least_scale
    }

    /// Whether it loses much of its detail on this grid.
    pub fn is_coarse_in(&self, tiling: Tiling) -> bool {
        self.scale_in(tiling) < self.0.usual_scale
    }

    /// Its scale on this grid, as that of squares that would show as much.
    fn scale_in(&self, tiling: Tiling) -> f64 {
        FILL * self.0.scale_in(tiling) / tiling.masks().outline_coarseness
    }

    /// For each index, the share of its cell that the picture covers, from 0 to 255.
    pub fn darkness(&self, tiling: Tiling) -> Vec<u8> {
        let size = tiling.size();
        let scale = FILL * self.0.scale_in(tiling);
        let (width, height) = tiling.extent();
        let mut darkness = vec![0; size.buffer_len()];
        for cell in tiling.cells() {
            let (x, y) = tiling.centre(cell);
            let is_covered = |&(right, down): &(f64, f64)| {
                self.0.covers(((x + right - width / 2.0) / scale, (y + down - height / 2.0) / scale))
            };
            let samples = SAMPLES.into_iter().flat_map(|right| SAMPLES.map(|down| (right, down)));
            let covered = samples.filter(is_covered).count();
            darkness[cell.index(size)] = (covered * usize::from(u8::MAX) / SAMPLES.len().pow(2)) as u8;
        }
        darkness
    }
}
