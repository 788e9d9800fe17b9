//! The description of a maze, as plain data, and what follows from it before any maze is made.

mod assignment;
mod declare;
mod origin;
mod table;

pub use self::table::MazeSpec;
#[cfg(feature = "config")]
pub(crate) use self::table::{MAZE_KEYS, ParseIntoSpec};
use self::table::{USUAL_FLOORS, USUAL_RINGS};
use super::Place;
use super::loops::Loops;
use crate::analyse::Rule;
use crate::backend::Info;
use crate::key;
use crate::mask::{Mask, Masking, has_room_for_42};
use crate::maze::{Dimensions, GridKind, Size, Tiling};
use crate::problem::{Notice, NoticeKind, Problem, ProblemKind, Remedy, Result};

impl MazeSpec {
    /// The grid.
    ///
    /// # Errors
    ///
    /// If no maze can have it.
    pub fn tiling(&self) -> Result<Tiling, Problem> {
        self.unchecked_tiling().checked()
    }

    fn unchecked_tiling(&self) -> Tiling {
        let rings = self.rings.unwrap_or(USUAL_RINGS);
        let floors = self.floors.unwrap_or(USUAL_FLOORS);
        Tiling::of(self.grid, Dimensions { width: self.width, height: self.height, rings, floors })
    }

    /// A notice for each setting that is set, and that this grid has no use for.
    pub(super) fn unused_by_grid(&self) -> impl Iterator<Item = Notice> {
        let unused =
            self.recorded().into_iter().map(|(key, _)| key).filter(|key| self.is_for_other_grids(key));
        unused.map(|key| {
            let notice =
                Notice::new(NoticeKind::Ignored, format!("the grid is {}, so `{key}` is ignored", self.grid));
            GridKind::taking(key).map(|grid| Remedy::set(key::GRID, grid)).fold(notice, Notice::remedy)
        })
    }

    /// Whether only some grids have a use for the setting `key`, and this is none of them.
    fn is_for_other_grids(&self, key: &str) -> bool {
        GridKind::taking(key).next().is_some() && !self.grid.takes(key)
    }

    /// Changes the size. An exit that was named as the far corner stays in the corner.
    #[doc(hidden)]
    pub fn resize(&mut self, width: usize, height: usize) {
        let is_only_exit = self.more_exits.is_empty();
        if is_only_exit && self.exit == self.far_corner() && (width, height) != (self.width, self.height) {
            self.exit = Place::Corner;
        }
        self.width = width;
        self.height = height;
        self.is_size_chosen = true;
    }

    /// If no size was set, takes that which suits a plugin's picture, or else the algorithm's usual one. If only
    /// one side was set, the other follows in proportion.
    pub(super) fn take_size_of_plugin(&mut self, for_picture: Option<Tiling>, info: &Info) {
        if self.outline.is_some() {
            return;
        }
        if self.grid.takes(key::RINGS) {
            self.rings = self.rings.or(for_picture.map(|tiling| tiling.dimensions().rings));
            return;
        }
        let preferred = for_picture.map(Tiling::floor_size).or(info.usual_size);
        let Some(Size { width, height }) = preferred.filter(|_| !self.is_size_chosen) else { return };
        let usual = Self::default();
        match (self.width == usual.width, self.height == usual.height) {
            (true, true) => {
                self.width = width;
                self.height = height;
            }
            (false, true) => self.height = height.saturating_mul(self.width).div_ceil(width),
            (true, false) => self.width = width.saturating_mul(self.height).div_ceil(height),
            (false, false) => {}
        }
    }

    /// Takes the rings of `tiling` if it is a circle, and else [resizes](Self::resize) to one of its floors.
    #[doc(hidden)]
    pub fn resize_to(&mut self, tiling: Tiling) {
        let Dimensions { width, height, rings, .. } = tiling.dimensions();
        if tiling.kind().takes(key::RINGS) {
            self.rings = Some(rings);
        } else {
            self.resize(width, height);
        }
    }

    /// Chooses the size, or the rings, in which the outline makes a good puzzle. A `width` or a `height`
    /// that is given stays, and the other follows from it. A named exit stays too, as it is for the new size.
    #[doc(hidden)]
    pub fn fit_outline(&mut self, width: Option<usize>, height: Option<usize>) {
        let grid = self.outline.as_ref().and_then(|outline| outline.suitable_grid(self.grid, width, height));
        let Some(suitable) = grid.map(Tiling::dimensions) else { return };
        if self.grid.takes(key::RINGS) {
            self.rings = Some(suitable.rings);
        } else {
            self.width = width.unwrap_or(suitable.width);
            self.height = height.unwrap_or(suitable.height);
        }
    }

    /// Drops the rows or columns that the outline leaves empty, or adds those that it needs to be recognised.
    #[cfg(feature = "formats")]
    pub(crate) fn resize_around_outline(&mut self) {
        if let Some(snug) =
            self.outline.as_ref().and_then(|outline| outline.snug_grid(self.unchecked_tiling()))
        {
            self.resize_to(snug);
        }
    }

    /// The mask, or its default. An outline or blocks have no 42 by default, unless some setting adjusts the mask.
    pub(crate) fn mask_in_use(&self) -> &Mask {
        let is_plain = self.outline.is_none() && self.block.is_none();
        let default = if is_plain || self.adjusts_mask() { &Mask::FortyTwo } else { &Mask::None };
        self.mask.as_ref().unwrap_or(default)
    }

    fn adjusts_mask(&self) -> bool {
        self.mask_invert || self.mask_at.is_some() || self.mask_scale.is_some()
    }

    /// Whether its maze would be squares with a solid 42, on this grid.
    pub(crate) fn has_42_on(&self, tiling: Tiling) -> bool {
        *self.mask_in_use() == Mask::FortyTwo
            && !self.mask_invert
            && Rule::ConfigMask.applies_to(tiling)
            && has_room_for_42(tiling.size())
    }

    /// Whether loops will be opened.
    #[doc(hidden)]
    pub fn has_loops(&self) -> bool {
        self.wanted_loops().is_ok_and(|loops| loops != Loops::None)
    }

    pub(super) fn wanted_loops(&self) -> Result<Loops, Vec<Problem>> {
        Loops::new(self.perfect, self.loops, self.braid)
    }

    /// These settings as they apply to a plugin that says this of itself.
    pub(super) fn adapted_to(&self, algorithm: &str, info: &Info) -> Result<Self, Problem> {
        let mut spec = self.clone();
        if !info.is_add_on {
            if info.exit_is_farthest && !info.chooses_ends && spec.exit == Place::Corner {
                spec.exit = Place::Farthest;
            }
            if info.has_no_default_mask && !spec.adjusts_mask() {
                spec.mask.get_or_insert(Mask::None);
            }
            if info.walls_are_final {
                spec.refuse_loops(algorithm, info)?;
            }
        }
        if info.may_make_loops && spec.perfect == Some(true) {
            if spec.perfect_gives_way {
                return Ok(Self { perfect: None, ..spec });
            }
            let problem = Problem::new(
                ProblemKind::Declined,
                format!("{algorithm} makes loops or rooms, which a perfect maze can't have"),
            );
            return Err(problem
                .about(key::PERFECT)
                .remedy("leave `perfect` out")
                .remedy(if info.is_add_on { "leave the add-on out" } else { "choose another algorithm" }));
        }
        Ok(spec)
    }

    /// For an algorithm whose walls are final. If it makes loops of its own, those do for `perfect = false`.
    fn refuse_loops(&mut self, algorithm: &str, info: &Info) -> Result<(), Problem> {
        let needs_loops = self.perfect == Some(false) && !info.may_make_loops;
        if needs_loops && self.perfect_gives_way {
            self.perfect = None;
        }
        let asking = [
            (key::LOOPS, self.loops > Some(0.0)),
            (key::BRAID, self.braid > Some(0.0)),
            (key::PERFECT, needs_loops && !self.perfect_gives_way),
        ];
        let Some((key, _)) = asking.into_iter().find(|&(_, asks)| asks) else { return Ok(()) };
        let message = if info.makes_tile_map {
            format!("{algorithm} makes a tile map, which has no walls between its cells to remove")
        } else {
            format!("the maze of {algorithm} would be spoiled by removing walls for loops")
        };
        Err(Problem::new(ProblemKind::Declined, message).about(key).remedy(Remedy::Unset(key)))
    }

    fn far_corner(&self) -> Place {
        let [_, exit_corner] = self.unchecked_tiling().corners();
        exit_corner.into()
    }

    pub(super) fn masking(&self) -> Masking<'_> {
        Masking {
            mask: self.mask_in_use(),
            invert: self.mask_invert,
            scale: self.mask_scale,
            corner: self.mask_at,
            entry: self.entry.address(),
        }
    }
}
