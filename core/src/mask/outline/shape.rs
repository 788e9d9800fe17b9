//! An outline as geometry, before it is laid on a grid.

use std::ops::RangeInclusive;

use crate::mask::bridges::Bridging;
#[cfg(feature = "formats")]
use crate::mask::stencil::Stencil;
use crate::maze::{Xy, distance};
#[cfg(feature = "formats")]
use crate::problem::{Problem, Result};

/// The straight pieces that stand for one curve.
const PIECES: u32 = 12;

#[derive(Clone)]
pub(super) struct Shape {
    interior: Interior,
    /// The top left corner of the box round it.
    corner: Xy,
    /// The width and the height of that box.
    pub size: Xy,
    /// The fewest corridors to one of its own units at which it can be recognised.
    pub least_scale: f64,
    /// The fewest at which none of its small parts and gaps is lost.
    pub clear_scale: f64,
    /// As many corridors to one of its own units as make a good puzzle.
    pub usual_scale: f64,
    pub bridging: Bridging,
    /// The corners of corridors that join its parts. They are one cell wide at any scale.
    ties: Vec<Vec<Xy>>,
}

/// What a shape covers.
#[derive(Clone)]
enum Interior {
    /// All that these lines enclose. The line round a hole runs the other way.
    Within(Vec<ClosedLine>),
    /// The solid dots of a picture or a grid.
    #[cfg(feature = "formats")]
    Dots(Stencil),
}

#[derive(Clone)]
struct ClosedLine {
    points: Vec<Xy>,
    /// From its leftmost `x` to its rightmost, so that most places need no test against its pieces.
    across: RangeInclusive<f64>,
}

/// The points of a Bézier curve of any degree, but for the first.
pub(super) fn curve<const N: usize>(handles: [Xy; N]) -> impl Iterator<Item = Xy> {
    (1..=PIECES).map(move |piece| {
        let share = f64::from(piece) / f64::from(PIECES);
        // De Casteljau's algorithm: each round moves every point towards the next, and has one point fewer.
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
pub(super) fn span(numbers: impl Iterator<Item = f64>) -> (f64, f64) {
    numbers.fold((f64::MAX, f64::MIN), |(least, most), number| (least.min(number), most.max(number)))
}

impl Shape {
    /// What `lines` enclose.
    pub fn within(lines: Vec<Vec<Xy>>, least_scale: f64, usual_scale: f64) -> Self {
        let (left, right) = span(lines.iter().flatten().map(|&(x, _)| x));
        let (top, bottom) = span(lines.iter().flatten().map(|&(_, y)| y));
        let closed_line = |points: Vec<Xy>| {
            let (left, right) = span(points.iter().map(|&(x, _)| x));
            ClosedLine { points, across: left..=right }
        };
        let interior = Interior::Within(lines.into_iter().map(closed_line).collect());
        Self {
            interior,
            corner: (left, top),
            size: (right - left, bottom - top),
            least_scale,
            clear_scale: least_scale,
            usual_scale,
            bridging: Bridging::Topmost,
            ties: Vec::new(),
        }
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
        // The scale follows from how many cells the shape should hold, so that a thin one gets a larger grid.
        let scale_to_hold = |cells: f64| (cells / count).sqrt();
        let least_scale = scale_to_hold(100.0).min(1.0);
        Ok(Self {
            interior: Interior::Dots(stencil),
            corner: (left, top),
            size,
            least_scale,
            clear_scale: least_scale,
            usual_scale: scale_to_hold(800.0),
            bridging: Bridging::Topmost,
            ties: Vec::new(),
        })
    }

    /// Adds `ties`, which may hang below it, and makes room for them.
    #[cfg(feature = "text-outlines")]
    pub fn tie(&mut self, ties: Vec<Vec<Xy>>) {
        let (_, lowest) = span(ties.iter().flatten().map(|&(_, y)| y));
        self.size.1 = self.size.1.max(lowest + 0.5 / self.clear_scale - self.corner.1);
        self.ties = ties;
    }

    /// The corners of each tie, from its middle.
    pub fn ties(&self) -> impl Iterator<Item = impl Iterator<Item = Xy>> {
        let (middle_x, middle_y) = self.middle();
        self.ties.iter().map(move |tie| tie.iter().map(move |&(x, y)| (x - middle_x, y - middle_y)))
    }

    fn middle(&self) -> Xy {
        (self.corner.0 + self.size.0 / 2.0, self.corner.1 + self.size.1 / 2.0)
    }

    /// The diameter of the smallest circle round its middle that holds it.
    pub fn diameter(&self) -> f64 {
        let middle = self.middle();
        let reach = |&place: &Xy| distance(middle, place);
        let radius = match &self.interior {
            Interior::Within(lines) => {
                let (_, farthest) = span(lines.iter().flat_map(|line| &line.points).map(reach));
                farthest
            }
            #[cfg(feature = "formats")]
            Interior::Dots(Stencil { width, solid, .. }) => {
                let centre = |at: usize| ((at % width) as f64 + 0.5, (at / width) as f64 + 0.5);
                let (_, farthest) =
                    span((0..solid.len()).filter(|&at| solid[at]).map(|at| reach(&centre(at))));
                farthest + 0.5
            }
        };
        2.0 * radius
    }

    /// Whether it covers the place that lies so far from its middle.
    pub fn covers(&self, (right, down): Xy) -> bool {
        let (middle_x, middle_y) = self.middle();
        let x = middle_x + right;
        let y = middle_y + down;
        match &self.interior {
            Interior::Within(lines) => {
                let near = lines.iter().filter(|line| line.across.contains(&x));
                near.map(|line| winding(&line.points, (x, y))).sum::<i32>() != 0
            }
            #[cfg(feature = "formats")]
            Interior::Dots(Stencil { width, height, solid, .. }) => {
                (0.0..*width as f64).contains(&x)
                    && (0.0..*height as f64).contains(&y)
                    && solid[y as usize * width + x as usize]
            }
        }
    }
}

/// How often `line` runs round a place. It counts the pieces that cross a ray from there to the right: one
/// up for each that runs downwards, and one down for each that runs upwards.
fn winding(line: &[Xy], (x, y): Xy) -> i32 {
    crossings(line, y).filter(|&(at, _)| at > x).map(|(_, turn)| turn).sum()
}

/// Each `x` at which the closed `line` crosses the height `y`, with 1 if it runs downwards there and else -1.
pub(super) fn crossings(line: &[Xy], y: f64) -> impl Iterator<Item = (f64, i32)> {
    let pieces = line.iter().zip(line.iter().cycle().skip(1));
    pieces.filter(move |(from, to)| (from.1 <= y) != (to.1 <= y)).map(move |(from, to)| {
        let x = from.0 + (y - from.1) / (to.1 - from.1) * (to.0 - from.0);
        (x, if to.1 > from.1 { 1 } else { -1 })
    })
}
