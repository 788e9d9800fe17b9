//! The shape of each outline. No sines are taken, as their last digits differ between systems.

use super::shape::{Shape, curve};
use super::{Outline, Role};
use crate::maze::Xy;
use crate::problem::{Notice, Problem, Result};

/// The height of a triangle with sides of 1.
const HEIGHT: f64 = 0.866_025;

impl Outline {
    /// Its geometry. Each shape that is built in is one unit wide, so its two numbers are the fewest
    /// corridors across that show it, and as many as make a good puzzle.
    #[cfg_attr(
        not(feature = "formats"),
        expect(clippy::unnecessary_wraps, reason = "text and files can fail"),
        allow(unused_variables, clippy::ptr_arg, reason = "only a file has notices")
    )]
    pub(super) fn shape(&self, role: Role, notices: &mut Vec<Notice>) -> Result<Shape, Problem> {
        let figure =
            |right_half: &[Xy], least, usual| Shape::within(vec![mirrored(right_half)], least, usual);
        Ok(match self {
            Self::Circle => Shape::within(vec![circle(0.5)], 9.0, 29.0),
            Self::Ring => {
                Shape::within(vec![circle(0.5), circle(0.21).into_iter().rev().collect()], 13.0, 33.0)
            }
            Self::Heart => figure(&half_heart(), 11.0, 33.0),
            // The star is plumper than a pentagram, so that its points hold corridors.
            Self::Star => figure(
                &[(0.0, -0.526), (0.153, -0.21), (0.5, -0.162), (0.247, 0.08), (0.309, 0.425), (0.0, 0.26)],
                17.0,
                43.0,
            ),
            // The side corners are a hair blunt, or cells on the edge would be in or out by rounding.
            Self::Diamond => figure(&[(0.0, -0.5), (0.5, -0.001), (0.5, 0.001), (0.0, 0.5)], 9.0, 35.0),
            Self::Triangle => figure(&[(0.0, 0.0), (0.5, HEIGHT)], 9.0, 39.0),
            Self::Hexagon => figure(&[(0.25, 0.0), (0.5, HEIGHT / 2.0), (0.25, HEIGHT)], 11.0, 31.0),
            #[cfg(feature = "text-outlines")]
            Self::Text(words) => super::letters::shape(words, role)?,
            #[cfg(all(feature = "formats", not(feature = "text-outlines")))]
            Self::Text(_) => {
                return Err(Problem::bad_value("this build has no font for outlines")
                    .remedy("build it with the feature `text-outlines`"));
            }
            #[cfg(feature = "formats")]
            Self::File(path) if !crate::system::HAS_FILES => super::handed::shape(path, role, notices)?,
            #[cfg(feature = "formats")]
            Self::File(path) => crate::mask::file::dots(path, role, notices)
                .and_then(Shape::of_dots)
                .map_err(|problem| problem.context(path.display()))?,
        })
    }
}

/// A closed line, from its right half and the mirror image of that.
fn mirrored(right_half: &[Xy]) -> Vec<Xy> {
    right_half.iter().copied().chain(right_half.iter().rev().map(|&(x, y)| (-x, y))).collect()
}

fn circle(radius: f64) -> Vec<Xy> {
    // With handles of this length, a cubic curve is all but a quarter of a circle.
    let handle = 0.552_285 * radius;
    let upper = curve([(0.0, -radius), (handle, -radius), (radius, -handle), (radius, 0.0)]);
    let lower = curve([(radius, 0.0), (radius, handle), (handle, radius), (0.0, radius)]);
    mirrored(&[(0.0, -radius)].into_iter().chain(upper).chain(lower).collect::<Vec<_>>())
}

fn half_heart() -> Vec<Xy> {
    let curves = [
        [(0.0, 0.19), (0.04, 0.07), (0.13, 0.0), (0.25, 0.0)],
        [(0.25, 0.0), (0.4, 0.0), (0.5, 0.11), (0.5, 0.27)],
        [(0.5, 0.27), (0.5, 0.52), (0.22, 0.68), (0.0, 0.908)],
    ];
    [curves[0][0]].into_iter().chain(curves.into_iter().flat_map(curve)).collect()
}
