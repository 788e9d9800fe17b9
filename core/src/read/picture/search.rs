//! Tries one reading of a picture after another, until one stands.

use std::cell::LazyCell;

use super::candidate::{Candidate, Evidence};
use super::colours::{Colour, ColourPair};
use super::doubt::Doubt;
use super::drawing::Drawing;
use super::frame;
use super::ink::HALF;
use super::plane::Plane;
use super::reading::{Guess, Layout, Reading};

/// Walls are measured where they are solid. If that finds no maze, they may be pale, so a lower level follows.
const LEVELS: [u8; 2] = [HALF, 70];
/// A maze may lie in a frame on a page, but in no more than that.
const MOST_FRAMES: usize = 2;

/// The first reading that stands. The user may have said whether it `has_dark_walls`.
pub(super) fn search(picture: &Plane<Colour>, has_dark_walls: Option<bool>) -> Result<Reading, Doubt> {
    Search { picture, has_dark_walls, frames: 0 }.run().map(|(_, reading)| reading)
}

#[derive(Clone, Copy)]
struct Search<'a> {
    picture: &'a Plane<Colour>,
    has_dark_walls: Option<bool>,
    /// How many frames have been taken off the picture.
    frames: usize,
}

impl<'a> Search<'a> {
    fn run(self) -> Result<(Evidence, Reading), Doubt> {
        let pairs = ColourPair::candidates(self.picture);
        let framed = pairs.first().filter(|_| self.frames < MOST_FRAMES);
        let mut doubt = Doubt::NoMaze;
        for page in framed.into_iter().flat_map(|&pair| frame::take_off(self.picture, pair)) {
            match (Search { picture: &page.picture, frames: self.frames + 1, ..self }).run() {
                // What was taken for a frame may have been the maze's own outer wall. It was not, if a whole
                // maze with a margin lies inside.
                Ok((evidence, reading)) if evidence.is_walled_within_margin && !reading.has_stray_mark => {
                    return Ok((evidence, reading));
                }
                // With the frame around it, the maze would be no clearer.
                Err(why @ (Doubt::Blurred | Doubt::InPieces)) if page.had_frame => return Err(why),
                _ => {}
            }
        }
        for pair in pairs {
            match self.in_colours(pair) {
                Ok(found) => return Ok(found),
                Err(why) => doubt = doubt.max(why),
            }
        }
        Err(doubt)
    }

    /// A grid at each level, and then the pixels at each.
    fn in_colours(self, colours: ColourPair) -> Result<(Evidence, Reading), Doubt> {
        let candidates = LEVELS.map(|level| {
            [true, false].map(|has_margin| LazyCell::new(move || self.candidate(colours, has_margin, level)))
        });
        let read_grid = |own: &Candidate| own.read_grid(self.has_dark_walls.is_some());
        let read_pixels = |own: &Candidate| own.read_pixels();
        let mut doubt = Doubt::NoMaze;
        for read in [&read_grid as &ReadAs, &read_pixels] {
            for both in &candidates {
                match best(both.iter().filter_map(|candidate| candidate.as_ref()), read) {
                    Ok(found) => return Ok(found),
                    Err(why) => doubt = doubt.max(why),
                }
            }
        }
        Err(doubt)
    }

    fn candidate(self, colours: ColourPair, has_margin: bool, level: u8) -> Option<Candidate<'a>> {
        let drawing = Drawing::find(self.picture, colours, has_margin, level)?;
        let is_allowed = self.has_dark_walls.is_none_or(|is_dark| is_dark == drawing.ink.has_dark_walls());
        is_allowed.then(|| Candidate::new(drawing))
    }
}

/// The likelier of the readings that `read` makes with each of the two colours for the walls.
fn best<'a>(
    candidates: impl Iterator<Item = &'a Candidate<'a>>,
    read: &ReadAs,
) -> Result<(Evidence, Reading), Doubt> {
    let mut doubt = Doubt::NoMaze;
    let mut standing = Vec::new();
    for candidate in candidates {
        match read(candidate) {
            Ok(reading) if candidate.is_plausible(&reading) => {
                let evidence = candidate.evidence(&reading);
                standing.push((evidence, reading));
                if evidence.is_walled && candidate.has_thin_walls() {
                    break;
                }
            }
            Err(why) if !candidate.has_thick_walls() => doubt = doubt.max(why),
            _ => {}
        }
    }
    standing.sort_by_key(|(evidence, _)| *evidence);
    let (evidence, mut reading) = standing.pop().ok_or(doubt)?;
    let is_on_grid = matches!(reading.layout, Layout::Grid(_));
    let is_sure = (evidence.is_lattice || evidence.has_dark_outer_wall) && evidence.are_marks_on_floor;
    // A reading must not win only because the true one, in the other colour, is blurred.
    let may_pass_blurred =
        is_sure && is_on_grid || evidence.is_walled_within_margin || reading.gaps.is_none();
    if doubt == Doubt::Blurred && !may_pass_blurred {
        return Err(doubt);
    }
    // Nor must one whose way is missing or guessed, where the other colour lacks only an outer wall.
    let has_sure_way = evidence.has_way && !reading.guesses.contains(&Guess::MiddleRoom);
    if doubt == Doubt::EitherColour && !is_sure && !has_sure_way {
        return Err(doubt);
    }
    if !is_sure && standing.iter().any(|(other, _)| other.has_way && other.are_marks_on_floor) {
        reading.guesses.push(Guess::WallColour { is_dark: evidence.has_dark_walls });
    }
    Ok((evidence, reading))
}

type ReadAs<'a> = dyn Fn(&Candidate) -> Result<Reading, Doubt> + 'a;
