//! The plugins of a maze: its algorithm, and then each add-on. They are found, started and given their options.

use serde_json::{Map, Value};

use super::MazeSpec;
use crate::backend::{
    Algorithm, Catalog, Info, Launch, OptionSetting, OptionValue, Pictures, Runner, option_values, share_out,
};
use crate::key;
use crate::problem::{Error, Notice, NoticeKind, Problem, ProblemKind, Remedy, Result};

/// One plugin of a lineup, with all that the settings say to it.
pub(super) struct Member {
    pub algorithm: Algorithm,
    pub info: Info,
    pub options: Vec<OptionValue>,
    pub pictures: Pictures,
}

pub(super) struct Lineup {
    /// The algorithm comes first.
    pub members: Vec<Member>,
    /// One for each member.
    pub runners: Vec<Runner>,
    /// The options that differ from their defaults, each by a key that gives it again.
    pub changed_options: Map<String, Value>,
}

/// Why there is no lineup.
pub(super) enum Missing {
    /// A name stands for no plugin of its kind. That is among the problems.
    Name,
    /// A plugin won't start.
    Start(Error),
}

impl Missing {
    /// The error to report, given the `problems` that were found in the settings.
    pub fn into_error(self, problems: Vec<Problem>) -> Error {
        match self {
            Self::Name => Error::settings(problems),
            Self::Start(error) => error,
        }
    }
}

impl Lineup {
    /// Whatever is wrong with the settings is added to `problems`. If the plugins are there, a lineup is
    /// returned all the same, as what they say of themselves may change other settings.
    pub fn start(
        spec: &MazeSpec,
        catalog: &Catalog,
        launch: &Launch,
        problems: &mut Vec<Problem>,
        notices: &mut Vec<Notice>,
    ) -> Result<Self, Missing> {
        let mut found = vec![catalog.find(&spec.algorithm, notices)];
        found.extend(spec.add_ons.iter().map(|name| catalog.find_add_on(name, notices)));
        problems.extend(found.iter().filter_map(|found| found.clone().err()));
        let algorithms: Vec<_> = found.into_iter().collect::<Result<_, _>>().map_err(|_| Missing::Name)?;

        let mut lineup = Self { members: Vec::new(), runners: Vec::new(), changed_options: Map::new() };
        for algorithm in algorithms {
            let (runner, info) = Runner::start(algorithm.clone(), launch.clone()).map_err(Missing::Start)?;
            if let Err(problem) = vet_kind(&algorithm, &info, !lineup.members.is_empty()) {
                problems.push(problem);
                return Err(Missing::Name);
            }
            problems.extend(algorithm.vet_grid(&info, spec.grid).err());
            lineup.members.push(Member {
                algorithm,
                options: info.defaults(),
                info,
                pictures: Pictures::default(),
            });
            lineup.runners.push(runner);
        }
        lineup.set_options(spec, problems, notices);
        notices.extend(spec.options.iter().filter_map(|option| lineup.notice_if_astray(option, catalog)));
        Ok(lineup)
    }

    /// A notice for an option that was just typed for a plugin that is not here. One for another algorithm gets
    /// none, as a run of several may well have that.
    fn notice_if_astray(&self, option: &OptionSetting, catalog: &Catalog) -> Option<Notice> {
        let name = option.algorithm.as_ref().filter(|_| option.must_exist)?;
        if self.members.iter().any(|member| member.algorithm.answers_to(name)) {
            return None;
        }
        let notice = |reason| {
            Notice::new(NoticeKind::Ignored, format!("`{}` is ignored, as {reason}", option.label()))
        };
        match catalog.find(name, &mut Vec::new()) {
            Err(_) => {
                Some(notice("no plugin has that name").remedy("choose one that `mazehost algos` lists"))
            }
            Ok(plugin) if plugin.is_known_as_add_on() => {
                Some(notice("that add-on is not in use").remedy(Remedy::set(key::ADD, plugin.name)))
            }
            Ok(_) => None,
        }
    }

    fn set_options(&mut self, spec: &MazeSpec, problems: &mut Vec<Problem>, notices: &mut Vec<Notice>) {
        let plugins: Vec<_> = self.members.iter().map(|member| (&member.algorithm, &member.info)).collect();
        let shares = share_out(&spec.options, &plugins, problems);
        let of_add_ons = plugins[1..].iter().flat_map(|(_, info)| &info.options);
        let of_add_ons: Vec<_> = of_add_ons.map(|option| option.name.clone()).collect();
        for (member, settings) in self.members.iter_mut().zip(shares) {
            let (values, changed) = match option_values(&member.algorithm, &member.info, &settings, notices) {
                Ok(values) => values,
                Err(found) => {
                    problems.extend(found);
                    continue;
                }
            };
            for (key, value) in changed {
                let needs_name = member.info.is_add_on || of_add_ons.contains(&key);
                let key = if needs_name { format!("{}.{key}", member.algorithm.name) } else { key };
                self.changed_options.insert(key, value);
            }
            match Pictures::read(&member.info, &values, notices) {
                Ok(pictures) => member.pictures = pictures,
                Err(problem) => problems.push(problem),
            }
            member.options = values;
        }
    }
}

/// Refuses an add-on that was named as the algorithm, and the other way round.
fn vet_kind(plugin: &Algorithm, info: &Info, is_wanted_as_add_on: bool) -> Result<(), Problem> {
    let name = &plugin.name;
    match (info.is_add_on, is_wanted_as_add_on) {
        // A command that runs every algorithm passes over one that declines.
        (true, false) => {
            Err(Problem::new(ProblemKind::Declined, format!("{name} is an add-on, and carves no maze"))
                .about(key::ALGO)
                .remedy(Remedy::set(key::ADD, plugin.as_typed())))
        }
        (false, true) => Err(Problem::conflict(format!("{name} is an algorithm, and no add-on"))
            .about(key::ADD)
            .remedy(Remedy::set(key::ALGO, plugin.as_typed()))),
        _ => Ok(()),
    }
}
