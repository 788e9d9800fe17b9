//! What settings ask of a maze that someone else made from them.

use super::MazeSpec;
use crate::analyse::{Assignment, Expect};
use crate::backend::Info;
use crate::generate::Place;
use crate::generate::loops::Loops;
use crate::mask::Mask;

impl MazeSpec {
    /// As [`assignment`](Self::assignment), given what the algorithm says of itself.
    #[doc(hidden)]
    pub fn assignment_for(&self, info: &Info) -> Assignment {
        let mut assignment = self.adapted_to(&self.algorithm, info).as_ref().unwrap_or(self).assignment();
        if info.chooses_ends {
            assignment.entry.take_if(|_| self.entry == Place::Corner);
            assignment.exit.take_if(|_| self.exit == Place::Corner);
        }
        if info.may_make_loops {
            // Any cell may stay solid, so neither a 42 nor a landmark need show.
            assignment.has_rooms = true;
            assignment.wants_42 = false;
            assignment.expect.take_if(|expect| *expect != Expect::Perfect);
        }
        assignment
    }

    /// What these settings ask of a maze that someone else made from them.
    #[doc(hidden)]
    pub fn assignment(&self) -> Assignment {
        let tiling = self.unchecked_tiling();
        let is_moved = self.mask_invert || self.mask_at.is_some();
        let mask = self.mask_in_use();
        let is_usual_mask = *mask == Mask::None || (*mask == Mask::FortyTwo && !is_moved);
        let has_own_mask = self.outline.is_some() || !is_usual_mask;
        // An endpoint that is not named is due in its corner, unless a mask or the other endpoint may
        // be there.
        let due_at = |place: Place, corner: Place, other: Place| {
            let takes_corner = place == Place::Corner && !has_own_mask && other != corner;
            let due = if takes_corner { corner } else { place };
            match due {
                Place::At(x, y) => Some((x, y)),
                _ => None,
            }
        };
        let expect = match self.wanted_loops() {
            Ok(Loops::None) if self.perfect.is_none() && self.loops.or(self.braid).is_none() => None,
            Ok(Loops::None) => Some(Expect::Perfect),
            Ok(Loops::Playable) => Some(Expect::Playable),
            // Only a config that asks for loops can be in conflict.
            Ok(Loops::Fractions { .. }) | Err(_) => Some(Expect::Loops),
        };
        let [entry_corner, exit_corner] = tiling.corners();
        Assignment {
            tiling,
            entry: due_at(self.entry, entry_corner.into(), self.exit),
            // Of several exits a file may hold any one, as the nearest depends on its walls.
            exit: due_at(self.exit, exit_corner.into(), self.entry).filter(|_| self.more_exits.is_empty()),
            wants_42: self.has_42_on(tiling),
            has_rooms: false,
            has_own_mask,
            expect,
        }
    }
}
