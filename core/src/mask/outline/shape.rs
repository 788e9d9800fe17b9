//! An outline as geometry, before it is laid on a grid.

#[cfg(feature = "formats")]
use crate::mask::stencil::Stencil;
use crate::maze::{Xy, distance};
#[cfg(feature = "formats")]
use crate::problem::{Problem, Result};

/// The straight pieces that stand for one curve.
const PIECES: u32 = 12;

pub(super) struct Shape {
    area: Area,
    /// The top left corner of the box round it.
    corner: Xy,
    /// The width and the height of that box.
    pub size: Xy,
    /// The corridors to a unit of its own: the fewest that show it, and as many as make a good puzzle.
    pub least: f64,
    pub usual: f64,
}

enum Area {
    /// Closed lines, each with its leftmost and rightmost `x`. A hole runs the other way round.
    Within(Vec<(Vec<Xy>, Xy)>),
    #[cfg(feature = "formats")]
    Dots(Stencil),
}

/// The points of a Bézier curve of any degree, but for the first.
pub(super) fn curve<const N: usize>(handles: [Xy; N]) -> impl Iterator<Item = Xy> {
    (1..=PIECES).map(move |piece| {
        let share = f64::from(piece) / f64::from(PIECES);
        let mut points = handles;
        for at in (1..N).rev().flat_map(|count| 0..count) {
            let (x, y) = points[at];
            let (to_x, to_y) = points[at + 1];
            points[at] = (x + (to_x - x) * share, y + (to_y - y) * share);
        }
        points[0]
    })
}

/// The least and the greatest of `numbers`.
fn span(numbers: impl Iterator<Item = f64>) -> Xy {
    numbers.fold((f64::MAX, f64::MIN), |(least, most), number| (least.min(number), most.max(number)))
}

impl Shape {
    /// What `lines` enclose.
    pub fn within(lines: Vec<Vec<Xy>>, least: f64, usual: f64) -> Self {
        let (left, right) = span(lines.iter().flatten().map(|point| point.0));
        let (top, bottom) = span(lines.iter().flatten().map(|point| point.1));
        let with_span = |line: Vec<Xy>| {
            let across = span(line.iter().map(|point| point.0));
            (line, across)
        };
        let area = Area::Within(lines.into_iter().map(with_span).collect());
        Self { area, corner: (left, top), size: (right - left, bottom - top), least, usual }
    }

    /// The solid dots of `stencil`, without the margin round them.
    #[cfg(feature = "formats")]
    pub fn of_dots(stencil: Stencil) -> Result<Self, Problem> {
        let dots = || (0..stencil.solid.len()).filter(|&at| stencil.solid[at]);
        let count = dots().count() as f64;
        if count == 0.0 {
            return Err(Problem::bad_value("no part of it is dark enough to hold a maze")
                .remedy("draw the shape in a dark colour"));
        }
        let (left, right) = span(dots().map(|at| (at % stencil.width) as f64));
        let (top, bottom) = span(dots().map(|at| (at / stencil.width) as f64));
        let size = (right - left + 1.0, bottom - top + 1.0);
        // By the cells that it holds, so that a thin shape gets a larger grid.
        let holding = |cells: f64| (cells / count).sqrt();
        let least = holding(100.0).min(1.0);
        Ok(Self { area: Area::Dots(stencil), corner: (left, top), size, least, usual: holding(800.0) })
    }

    fn middle(&self) -> Xy {
        (self.corner.0 + self.size.0 / 2.0, self.corner.1 + self.size.1 / 2.0)
    }

    /// The diameter of the smallest circle round its middle that holds it.
    pub fn diameter(&self) -> f64 {
        let middle = self.middle();
        let reach = |&place: &Xy| distance(middle, place);
        2.0 * match &self.area {
            Area::Within(lines) => span(lines.iter().flat_map(|line| &line.0).map(reach)).1,
            #[cfg(feature = "formats")]
            Area::Dots(Stencil { width, solid, .. }) => {
                let centre = |at: usize| ((at % width) as f64 + 0.5, (at / width) as f64 + 0.5);
                span((0..solid.len()).filter(|&at| solid[at]).map(|at| reach(&centre(at)))).1 + 0.5
            }
        }
    }

    /// Whether it covers the place that lies so far from its middle.
    pub fn covers(&self, (right, down): Xy) -> bool {
        let x = self.middle().0 + right;
        let y = self.middle().1 + down;
        match &self.area {
            Area::Within(lines) => {
                let near = lines.iter().filter(|(_, (left, right))| (*left..=*right).contains(&x));
                near.map(|(line, _)| winding(line, (x, y))).sum::<i32>() != 0
            }
            #[cfg(feature = "formats")]
            Area::Dots(Stencil { width, height, solid, .. }) => {
                (0.0..*width as f64).contains(&x)
                    && (0.0..*height as f64).contains(&y)
                    && solid[y as usize * width + x as usize]
            }
        }
    }
}

/// How often `line` runs round a place.
fn winding(line: &[Xy], (x, y): Xy) -> i32 {
    let pieces = line.iter().zip(line.iter().cycle().skip(1));
    pieces
        .filter(|(from, to)| (from.1 <= y) != (to.1 <= y))
        .filter(|(from, to)| from.0 + (y - from.1) / (to.1 - from.1) * (to.0 - from.0) > x)
        .map(|(from, to)| if to.1 > from.1 { 1 } else { -1 })
        .sum()
}
