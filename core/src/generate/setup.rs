//! What all the mazes of a factory share: settings that have been checked, and the board that they give.

use std::borrow::Cow;
use std::sync::Arc;

use mazehost_plugin_api::harness::{Board, Brief, Task};

use super::advice::with_tried_remedies;
use super::blocks::blocks_need_a_world;
use super::endpoints::Endpoints;
use super::lineup::{Lineup, Member};
use super::loops::Loops;
use super::seed::{self, Purpose};
use super::{MazeSpec, Place};
use crate::backend::{Algorithm, Catalog, Info, Launch, OptionValue, Runner};
use crate::key;
use crate::mask::MaskLayout;
use crate::maze::{Origin, Outside, PlacedFeatures, Tiling};
use crate::problem::{Error, Notice, Notices, Problem, Result};

/// Settings that have been checked, against each other and against their plugins.
pub(super) struct Setup {
    pub tiling: Tiling,
    /// The open cells. Crossings and stairs differ from maze to maze, and are added by [`site`](Self::site).
    pub board: Board,
    pub outside: Option<Arc<Outside>>,
    crossings: Option<f64>,
    pub endpoints: Endpoints,
    pub loops: Loops,
    pub generator: BriefedPlugin,
    pub add_ons: Vec<BriefedPlugin>,
    pub origin: Arc<Origin>,
    pub notices: Notices,
}

/// What one plugin is told for every maze.
pub(super) struct BriefedPlugin {
    pub algorithm: Algorithm,
    pub info: Info,
    pub options: Vec<OptionValue>,
    pub brief: Brief,
}

/// What one maze is carved on: the board, with any crossings or stairs of its own.
pub(super) struct Site<'a> {
    pub board: Cow<'a, Board>,
    pub placed: PlacedFeatures,
}

impl Setup {
    /// Checks `spec` and starts its plugins, the algorithm first. It goes on after a problem, so that all are
    /// reported at once.
    pub fn new(spec: &MazeSpec, catalog: &Catalog, launch: &Launch) -> Result<(Self, Vec<Runner>)> {
        if spec.block.is_some() {
            return Err(blocks_need_a_world().into());
        }
        // The plugins come first, as what they say of themselves may change the settings.
        let mut plugin_problems = Vec::new();
        let mut plugin_notices = Vec::new();
        let lineup = Lineup::start(spec, catalog, launch, &mut plugin_problems, &mut plugin_notices);
        let members = lineup.as_ref().map_or(&[][..], |lineup| &lineup.members);
        let spec = &adapted(spec, members, &mut plugin_problems);
        let generator = members.first().map(|member| &member.info);
        let chooses_ends = generator.is_some_and(|info| info.chooses_ends);
        let is_exit_free = chooses_ends && spec.exit == Place::Corner;

        // A user hears of the maze first, and of the plugins after it.
        let mut problems = Vec::new();
        let mut notices = Vec::new();
        let layout = noting_problems(lay_out(spec, is_exit_free, &mut notices), &mut problems);
        let loops = noting_problems(spec.wanted_loops(), &mut problems);
        problems.append(&mut plugin_problems);
        notices.append(&mut plugin_notices);
        if let Some((layout, _)) = &layout {
            problems.extend(
                members.iter().filter_map(|member| member.pictures.vet(layout.tiling, &mut notices).err()),
            );
        }
        let Some((layout, endpoints)) = layout else { return Err(Error::settings(problems)) };
        let Some(loops) = loops.filter(|_| problems.is_empty()) else {
            return Err(Error::settings(problems));
        };
        // A plugin that won't start is only worth telling of once the settings are right.
        let Lineup { members, runners, changed_options } =
            lineup.map_err(|missing| missing.into_error(problems))?;

        let plugins: Vec<_> = members.iter().map(|member| &member.algorithm).collect();
        let origin = Arc::new(spec.origin(&plugins, &members[0].info, changed_options, catalog, launch));
        let mut roles = members.into_iter().map(|member| BriefedPlugin::new(member, layout.tiling));
        let mut generator = roles.next().expect("a lineup has an algorithm");
        generator.brief.is_entry_free = chooses_ends && spec.entry == Place::Corner;
        generator.brief.is_exit_free = is_exit_free;
        generator.brief.more_exits.clone_from(&endpoints.more_exits);
        let setup = Self {
            tiling: layout.tiling,
            crossings: spec.crossings,
            endpoints,
            // If it got this far with `perfect = false`, the algorithm's own loops are the answer to that.
            loops: if generator.info.walls_are_final { Loops::None } else { loops },
            generator,
            add_ons: roles.collect(),
            board: layout.board,
            outside: layout.outside,
            origin,
            notices: notices.into(),
        };
        Ok((setup, runners))
    }

    /// Places the crossings or the stairs of one maze, if its grid has any.
    pub fn site(&self, task: Task) -> Site<'_> {
        let Some(overpasses) = self.tiling.overpasses() else {
            return Site { board: Cow::Borrowed(&self.board), placed: PlacedFeatures::default() };
        };
        let mut rng = seed::stream(task.seed, Purpose::Features);
        let placed = overpasses.place(self.tiling.bounds(), &self.board, task, self.crossings, &mut rng);
        let board = self.board.clone().with_links(self.tiling.links(&placed.features));
        Site { board: Cow::Owned(board), placed }
    }
}

impl BriefedPlugin {
    pub fn new(Member { algorithm, info, options, pictures }: Member, tiling: Tiling) -> Self {
        Self {
            algorithm,
            info,
            options,
            brief: Brief { pictures: pictures.tables(tiling), ..Brief::default() },
        }
    }
}

/// `spec` as it applies to these plugins. One that refuses it adds a problem, and changes nothing.
fn adapted(spec: &MazeSpec, members: &[Member], problems: &mut Vec<Problem>) -> MazeSpec {
    let mut spec = spec.clone();
    if let Some(generator) = members.first() {
        let for_picture = members.iter().find_map(|member| member.pictures.suitable_grid(spec.grid));
        spec.take_size_of_plugin(for_picture, &generator.info);
    }
    for Member { algorithm, info, .. } in members {
        match spec.adapted_to(&algorithm.name, info) {
            Ok(adapted) => spec = adapted,
            Err(problem) => problems.push(problem),
        }
    }
    spec
}

/// What `result` holds, or else `None`, with its problems added to `problems`.
pub(super) fn noting_problems<T>(result: Result<T, Vec<Problem>>, problems: &mut Vec<Problem>) -> Option<T> {
    result.map_err(|found| problems.extend(found)).ok()
}

/// Lays the outline and the mask on the grid, and places the endpoints.
fn lay_out(
    spec: &MazeSpec,
    is_exit_free: bool,
    notices: &mut Vec<Notice>,
) -> Result<(MaskLayout, Endpoints), Vec<Problem>> {
    let tiling = spec.tiling().map_err(|problem| vec![problem])?;
    if let Some(share) = spec.crossings.filter(|share| !(0.0..=1.0).contains(share)) {
        return Err(vec![Problem::not_a_fraction(share).about(key::CROSSINGS)]);
    }
    notices.extend(spec.unused_by_grid());
    let layout =
        lay_mask(spec, tiling, notices).map_err(|problem| vec![with_tried_remedies(problem, spec)])?;
    // If the plugin is free to choose an exit and doesn't, it is the farthest cell.
    let exit = if is_exit_free && spec.more_exits.is_empty() { Place::Farthest } else { spec.exit };
    Endpoints::new(&layout, spec.entry, exit, &spec.more_exits).map(|endpoints| (layout, endpoints))
}

/// Lays the outline and the mask on the grid.
pub(super) fn lay_mask(
    spec: &MazeSpec,
    tiling: Tiling,
    notices: &mut Vec<Notice>,
) -> Result<MaskLayout, Problem> {
    let shape = spec.outline.as_ref().map(|outline| outline.cells(tiling, notices)).transpose();
    let shape = shape.map_err(|problem| problem.about(key::OUTLINE))?;
    MaskLayout::new(tiling, &spec.masking(), shape.as_ref(), notices)
        .map_err(|problem| problem.about(key::MASK))
}
