//! The description of a maze, as plain data.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Place;
use super::loops::Loops;
use crate::analyse::{Assignment, Expect, Rule};
use crate::backend::{Algorithm, DEFAULT_ALGORITHM, Info, Launch, OptionSetting};
use crate::key;
use crate::mask::{Mask, MaskScale, Masking, Outline, has_room_for_42};
use crate::maze::{Dimensions, GridKind, Origin, Point, Tiling};
use crate::problem::{Notice, NoticeKind, Problem, ProblemKind, Remedy, Result};

const USUAL_RINGS: usize = 10;
const USUAL_FLOORS: usize = 3;

/// All that decides a maze. Each field is the setting of that name; [`MazeBuilder`](super::MazeBuilder)
/// says what they mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the builder's methods describe each field")]
pub struct MazeSpec {
    pub width: usize,
    pub height: usize,
    pub grid: GridKind,
    pub rings: Option<usize>,
    pub floors: Option<usize>,
    pub crossings: Option<f64>,
    pub entry: Place,
    pub exit: Place,
    pub algorithm: String,
    pub options: Vec<OptionSetting>,
    pub seed: Option<u64>,
    pub perfect: Option<bool>,
    /// Whether an algorithm that makes loops overrules `perfect`, and is no error.
    pub perfect_gives_way: bool,
    pub loops: Option<f64>,
    pub braid: Option<f64>,
    /// `None` is the 42, but in an outline no mask.
    pub mask: Option<Mask>,
    pub mask_invert: bool,
    pub mask_scale: Option<MaskScale>,
    pub mask_at: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline: Option<Outline>,
}

impl Default for MazeSpec {
    fn default() -> Self {
        Self {
            width: 20,
            height: 15,
            grid: GridKind::default(),
            rings: None,
            floors: None,
            crossings: None,
            entry: Place::Corner,
            exit: Place::Corner,
            algorithm: DEFAULT_ALGORITHM.into(),
            options: Vec::new(),
            seed: None,
            perfect: None,
            perfect_gives_way: false,
            loops: None,
            braid: None,
            mask: None,
            mask_invert: false,
            mask_scale: None,
            mask_at: None,
            outline: None,
        }
    }
}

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

    /// The settings that only some grids have a use for, each with its value if it is set.
    fn of_some_grids(&self) -> [(&'static str, Option<Value>); 3] {
        [
            (key::RINGS, self.rings.map(Value::from)),
            (key::FLOORS, self.floors.map(Value::from)),
            (key::CROSSINGS, self.crossings.map(Value::from)),
        ]
    }

    /// A notice for each setting that this grid has no use for.
    pub(super) fn unused_by_grid(&self) -> impl Iterator<Item = Notice> {
        let unused =
            self.of_some_grids().into_iter().filter(|(key, value)| value.is_some() && !self.grid.takes(key));
        unused.map(|(key, _)| {
            let notice =
                Notice::new(NoticeKind::Ignored, format!("the grid is {}, so `{key}` is ignored", self.grid));
            GridKind::taking(key).map(|grid| Remedy::set(key::GRID, grid)).fold(notice, Notice::remedy)
        })
    }

    /// Changes the size. An exit that was named as the far corner stays in the corner.
    pub fn resize(&mut self, width: usize, height: usize) {
        if self.exit == self.far_corner() && (width, height) != (self.width, self.height) {
            self.exit = Place::Corner;
        }
        (self.width, self.height) = (width, height);
    }

    /// Takes the rings of `tiling` if it is a circle, and else [resizes](Self::resize) to one of its floors.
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

    /// Drops the rows or columns that the outline leaves empty, or adds those that it needs to show.
    #[cfg(feature = "formats")]
    pub(crate) fn hug_outline(&mut self) {
        if let Some(snug) =
            self.outline.as_ref().and_then(|outline| outline.snug_grid(self.unchecked_tiling()))
        {
            self.resize_to(snug);
        }
    }

    /// The mask, or its default. To invert, move or enlarge the mask asks for the 42 even in an outline.
    pub(crate) fn mask_in_use(&self) -> &Mask {
        let is_adjusted = self.mask_invert || self.mask_at.is_some() || self.mask_scale.is_some();
        let default = if self.outline.is_none() || is_adjusted { &Mask::FortyTwo } else { &Mask::None };
        self.mask.as_ref().unwrap_or(default)
    }

    /// Whether its maze would be squares with a solid 42, on this grid.
    pub(crate) fn has_42_on(&self, tiling: Tiling) -> bool {
        *self.mask_in_use() == Mask::FortyTwo
            && !self.mask_invert
            && Rule::ConfigMask.applies_to(tiling)
            && has_room_for_42(tiling.size())
    }

    /// Whether loops will be opened.
    pub fn has_loops(&self) -> bool {
        Loops::new(self).is_ok_and(|loops| loops != Loops::None)
    }

    /// These settings as they apply to a plugin that says this of itself.
    pub(super) fn adapted_to(&self, algorithm: &str, info: &Info) -> Result<Self, Problem> {
        let mut spec = self.clone();
        if info.exit_is_farthest && spec.exit == Place::Corner {
            spec.exit = Place::Farthest;
        }
        if info.may_make_loops
            && spec.perfect.take_if(|perfect| *perfect).is_some()
            && !spec.perfect_gives_way
        {
            let problem = Problem::new(
                ProblemKind::Declined,
                format!("{algorithm} makes loops or rooms, which a perfect maze can't have"),
            );
            return Err(problem
                .about(key::PERFECT)
                .remedy("leave `perfect` out")
                .remedy("choose another algorithm"));
        }
        Ok(spec)
    }

    /// As [`assignment`](Self::assignment), given what the algorithm says of itself.
    pub fn assignment_for(&self, info: &Info) -> Assignment {
        let mut assignment = self.adapted_to(&self.algorithm, info).as_ref().unwrap_or(self).assignment();
        if info.may_make_loops {
            // Any cell may stay solid, so neither a 42 nor a landmark need show.
            (assignment.has_rooms, assignment.wants_42) = (true, false);
            assignment.expect.take_if(|expect| *expect != Expect::Perfect);
        }
        assignment
    }

    /// What these settings ask of a maze that someone else made from them.
    pub fn assignment(&self) -> Assignment {
        let tiling = self.unchecked_tiling();
        let is_moved = self.mask_invert || self.mask_at.is_some();
        let mask = self.mask_in_use();
        let has_own_mask =
            self.outline.is_some() || *mask != Mask::None && (*mask != Mask::FortyTwo || is_moved);
        // A default gives way to a mask, and to the other endpoint.
        let cell = |place, corner, other| match if place == Place::Corner && !has_own_mask && other != corner
        {
            corner
        } else {
            place
        } {
            Place::At(x, y) => Some((x, y)),
            _ => None,
        };
        let expect = match Loops::new(self) {
            Ok(Loops::None) if self.perfect.is_none() && self.loops.or(self.braid).is_none() => None,
            Ok(Loops::None) => Some(Expect::Perfect),
            Ok(Loops::Playable) => Some(Expect::Playable),
            // Only a config that asks for loops can be in conflict.
            Ok(Loops::Fractions { .. }) | Err(_) => Some(Expect::Loops),
        };
        Assignment {
            tiling,
            entry: cell(self.entry, tiling.corners()[0].into(), self.exit),
            exit: cell(self.exit, self.far_corner(), self.entry),
            wants_42: self.has_42_on(tiling),
            has_rooms: false,
            has_own_mask,
            expect,
        }
    }

    fn far_corner(&self) -> Place {
        self.unchecked_tiling().corners()[1].into()
    }

    pub(super) fn masking(&self) -> Masking<'_> {
        let entry = match self.entry {
            Place::At(x, y) => x.try_into().ok().zip(y.try_into().ok()).map(Point::from),
            _ => None,
        };
        Masking {
            mask: self.mask_in_use(),
            invert: self.mask_invert,
            scale: self.mask_scale,
            corner: self.mask_at,
            entry,
        }
    }

    /// What a maze keeps of these settings. `options` are those that differ from their defaults.
    pub(super) fn origin(
        &self,
        algorithm: &Algorithm,
        options: Map<String, Value>,
        launch: &Launch,
    ) -> Origin {
        let place = |place: Place| (place != Place::Corner).then(|| place.to_string().into());
        let keys: [(&str, Option<Value>); _] = [
            ("algo", Some(algorithm.as_typed().into())),
            ("options", (!options.is_empty()).then_some(options.into())),
            ("entry", place(self.entry)),
            ("exit", place(self.exit)),
            ("perfect", self.perfect.map(Value::from)),
            ("loops", self.loops.map(Value::from)),
            ("braid", self.braid.map(Value::from)),
            ("outline", self.outline.as_ref().map(|outline| outline.to_string().into())),
            ("mask", Some(self.mask_in_use().to_string().into())),
            ("mask_invert", self.mask_invert.then_some(true.into())),
            ("mask_scale", self.mask_scale.map(|scale| scale.to_string().into())),
            ("mask_at", self.mask_at.map(|corner| corner.to_string().into())),
        ];
        let grid = ("grid", self.grid.as_setting().map(Value::from));
        let of_grid = self.of_some_grids().map(|(key, value)| (key, value.filter(|_| self.grid.takes(key))));
        let keys: Map<_, _> = [grid]
            .into_iter()
            .chain(of_grid)
            .chain(keys)
            .filter_map(|(key, value)| Some((key.to_owned(), value?)))
            .collect();
        let local = [
            ("mask", self.mask_in_use().file().map(Into::into)),
            ("outline", self.outline.as_ref().and_then(Outline::file).map(Into::into)),
            ("plugins", algorithm.folder_to_name().map(Into::into)),
            ("timeout", launch.timeout.map(|limit| limit.as_secs_f64().to_string().into())),
        ];
        Origin {
            local: local.into_iter().filter_map(|(key, value)| Some((key, value?))).collect(),
            ..keys.into()
        }
    }
}
