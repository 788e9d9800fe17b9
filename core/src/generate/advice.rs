//! Tries the advice on a mask or an outline before it is given.
//!
//! Each step of a layout knows only what it needs itself. The size at which an outline shows may be too small
//! for the mask, and the size at which a mask fits may leave no room around it. So each remedy is followed
//! here as a user would follow it, along with the advice that the next failure gives, until the maze can be
//! laid out. A remedy that leads nowhere is dropped.

use super::endpoints::Endpoints;
use super::setup::lay_mask;
use super::{MazeSpec, Place};
use crate::key;
use crate::mask::{MaskLayout, MaskScale, Outline};
use crate::problem::{Problem, Remedy, Result};

/// How many remedies in a row are followed.
const MOST_REMEDIES_IN_A_ROW: usize = 8;
/// A grid of more cells is taken on trust, as laying it out several times would keep the error waiting.
const MOST_CELLS_TRIED: usize = 1 << 20;

/// `problem`, which `spec` has with its mask or its outline, with only such remedies as work.
pub(super) fn with_tried_remedies(problem: Problem, spec: &MazeSpec) -> Problem {
    let mut tried = Vec::new();
    for remedy in problem.remedies() {
        let remedy =
            if spec.following(remedy).is_some() { completed(remedy, spec) } else { Some(remedy.clone()) };
        if let Some(remedy) = remedy.filter(|remedy| !tried.iter().any(|earlier| includes(remedy, earlier))) {
            tried.push(remedy);
        }
    }
    let otherwise = format!("choose another {}", problem.key().unwrap_or(key::MASK));
    problem.with_remedies(tried, &otherwise)
}

/// `first` together with all else that must change for it to work, or `None` if that can't be found.
fn completed(first: &Remedy, spec: &MazeSpec) -> Option<Remedy> {
    let mut steps = vec![first.clone()];
    let mut spec = spec.following(first)?;
    let layout = loop {
        let problem = match try_layout(&spec) {
            // Advice that has failed once is not trusted with a grid that is too large to try.
            Ok(None) if steps.len() > 1 => return None,
            Ok(layout) => break layout,
            Err(_) if steps.len() == MOST_REMEDIES_IN_A_ROW => return None,
            Err(problem) => problem,
        };
        let is_new = |remedy: &&Remedy| {
            sets_size(remedy) || !steps.iter().any(|step| keys_of(step) == keys_of(remedy))
        };
        let mut remedies = problem.remedies().iter().filter(is_new);
        let (step, changed) = remedies.find_map(|remedy| Some((remedy.clone(), spec.following(remedy)?)))?;
        steps.push(step);
        spec = changed;
    };
    // A cell that suited the old size is seldom meant for the new one, even if it would do.
    let is_resized = steps.iter().any(sets_size);
    if is_resized
        || layout
            .is_some_and(|layout| Endpoints::new(&layout, spec.entry, spec.exit, &spec.more_exits).is_err())
    {
        let ends = [(key::ENTRY, spec.entry), (key::EXIT, spec.exit)];
        let named = ends.into_iter().filter(|(_, place)| matches!(place, Place::At(..)));
        steps.extend(named.map(|(key, _)| Remedy::set(key, "auto")));
    }
    merged(steps)
}

/// The layout of `spec`, or `None` if it is taken on trust.
fn try_layout(spec: &MazeSpec) -> Result<Option<MaskLayout>, Problem> {
    let tiling = spec.tiling()?;
    // A pipe can't be read a second time.
    let files = [spec.mask_in_use().file(), spec.outline.as_ref().and_then(Outline::file)];
    let has_pipe = files.into_iter().flatten().any(|file| file.exists() && !file.is_file());
    if has_pipe || tiling.cell_count() > MOST_CELLS_TRIED {
        return Ok(None);
    }
    lay_mask(spec, tiling, &mut Vec::new()).map(Some)
}

/// One remedy that does what `steps` do one after another, or `None` if no remedy can say that.
fn merged(mut steps: Vec<Remedy>) -> Option<Remedy> {
    if steps.len() == 1 {
        return steps.pop();
    }
    let mut settings: Vec<(&str, String)> = Vec::new();
    for step in steps {
        let (key, value) = match step {
            Remedy::Set(key, value) => (key, value),
            Remedy::Unset(key @ key::MASK_INVERT) => (key, "false".into()),
            Remedy::Unset(key @ key::OUTLINE) => (key, "none".into()),
            _ => return None,
        };
        settings.retain(|&(earlier, _)| earlier != key);
        settings.push((key, value));
    }
    Some(match &settings[..] {
        [(key, value)] => Remedy::set(key, value),
        _ => Remedy::SetAll(settings),
    })
}

/// Whether following `remedy` means following `other` too, so that it is of no use beside that.
fn includes(remedy: &Remedy, other: &Remedy) -> bool {
    match (remedy, other) {
        (Remedy::SetAll(all), Remedy::Set(key, value)) => all.contains(&(key, value.clone())),
        _ => remedy == other,
    }
}

/// The settings that `remedy` gives a value or takes one from.
fn keys_of(remedy: &Remedy) -> Vec<&'static str> {
    match remedy {
        Remedy::Set(key, _) | Remedy::Unset(key) => vec![key],
        Remedy::SetAll(all) => all.iter().map(|&(key, _)| key).collect(),
        _ => Vec::new(),
    }
}

/// Whether `remedy` names a size, or a number of rings.
pub(crate) fn sets_size(remedy: &Remedy) -> bool {
    keys_of(remedy).iter().any(|key| [key::SIZE, key::RINGS].contains(key))
}

/// Whether the mask, the outline and the endpoints find their places in each of `specs`.
pub(crate) fn all_can_be_laid_out(specs: impl Iterator<Item = MazeSpec>) -> bool {
    // A long series has few different sizes.
    let mut tried = Vec::new();
    for spec in specs {
        if tried.contains(&spec) {
            continue;
        }
        let has_ends =
            |layout: MaskLayout| Endpoints::new(&layout, spec.entry, spec.exit, &spec.more_exits).is_ok();
        if !try_layout(&spec).is_ok_and(|layout| layout.is_none_or(has_ends)) {
            return false;
        }
        tried.push(spec);
    }
    true
}

impl MazeSpec {
    /// These settings once `remedy` is followed. `None` unless it is an exact change to the layout.
    pub(crate) fn following(&self, remedy: &Remedy) -> Option<Self> {
        let mut spec = self.clone();
        match remedy {
            Remedy::Set(key::SIZE, size) => {
                let (width, height) = size.split_once('x')?;
                spec.width = width.parse().ok()?;
                spec.height = height.parse().ok()?;
            }
            Remedy::Set(key::RINGS, rings) => spec.rings = Some(rings.parse().ok()?),
            Remedy::Set(key::MASK_SCALE, scale) => {
                spec.mask_scale = Some(scale.parse().map_or(MaskScale::Auto, MaskScale::Times));
            }
            Remedy::Set(key::MASK_INVERT, invert) => spec.mask_invert = invert.parse().ok()?,
            Remedy::Unset(key::MASK_INVERT) => spec.mask_invert = false,
            Remedy::Unset(key::MASK_AT) => spec.mask_at = None,
            Remedy::Set(key::OUTLINE, _) | Remedy::Unset(key::OUTLINE) => spec.outline = None,
            Remedy::Set(key::ENTRY, _) => spec.entry = Place::Corner,
            Remedy::Set(key::EXIT, _) => {
                spec.exit = Place::Corner;
                spec.more_exits.clear();
            }
            Remedy::SetAll(all) => {
                return all
                    .iter()
                    .try_fold(spec, |spec, (key, value)| spec.following(&Remedy::set(key, value)));
            }
            _ => return None,
        }
        Some(spec)
    }
}
