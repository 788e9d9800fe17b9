//! The settings of one row: its own cells over the flags, over the config.

use std::collections::HashMap;
use std::ffi::OsString;

use super::columns::Cells;
use crate::config::precedence::drop_overruled;
use crate::config::{ConfigFile, Draft, Key, RawSetting, Settings, values};
use crate::draw::ClipArt;
use crate::key;
use crate::mask::Mask;
use crate::problem::{Notice, Problem};
use crate::text::{fold_name, printable};
use crate::write::Levels;

/// What stands for the name of a row in any setting.
const NAME_BLANK: &str = "{name}";

/// What a row of a [`PuzzleList`](super::PuzzleList) takes for each cell that is empty.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct ListDefaults {
    /// What holds unless something else is given.
    pub base: Settings,
    /// It beats the base.
    pub config: Option<ConfigFile>,
    /// They beat the config.
    pub overrides: Vec<RawSetting>,
    /// Some keys, each with the values that the rows take by turns.
    pub turns: Vec<(&'static str, Vec<String>)>,
    /// The levels, which run from the first row to the last.
    pub levels: Option<Levels>,
}

/// The pictures that have been read, by their files, as a whole class may have the same.
pub(super) type ClipArtCache = HashMap<OsString, Result<ClipArt, Problem>>;

impl ListDefaults {
    /// The settings of the book itself. One that has a name to fill in can only be meant for the rows.
    pub(super) fn of_book(&self, cells: Vec<RawSetting>) -> Draft {
        let without_blank = |given: RawSetting| Some(given).filter(|given| !has_blank(given));
        self.sizeless_base().merge_adapted(self.config.as_ref(), self.under(cells), without_blank)
    }

    /// Refuses an override that has one of the `headings` in braces. Only the name is filled in, so any other
    /// would be printed as it is.
    pub(super) fn vet_blanks(&self, headings: &[String]) -> Result<(), Problem> {
        for given in &self.overrides {
            let text = given.value.to_string_lossy();
            let in_braces = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
            let mut unfilled = in_braces.filter(|word| !["", "name", "answers"].contains(word));
            if let Some(word) =
                unfilled.find(|word| headings.iter().any(|heading| heading.eq_ignore_ascii_case(word)))
            {
                let message =
                    format!("only {NAME_BLANK} is filled in, in lower case, and not {{{}}}", printable(word));
                let problem = Problem::bad_value(message).about(&given.key).remedy("leave that out");
                return Err(
                    problem.remedy("name its column after the setting or the option, such as `spell`")
                );
            }
        }
        Ok(())
    }

    /// The settings of row `index`. What is wrong or odd in them adds to `problems` and `notices`.
    pub(super) fn of_row(
        &self,
        index: usize,
        cells: &Cells,
        cache: &mut ClipArtCache,
        problems: &mut Vec<Problem>,
        notices: &mut Vec<Notice>,
    ) -> Option<Settings> {
        let mut own = cells.settings.clone();
        for (key, values) in self.turns.iter().filter(|(key, values)| !values.is_empty() && !cells.has(key)) {
            own.push(RawSetting::new(*key, &values[index % values.len()]));
        }
        let mut pictures = HashMap::new();
        let draft = self.sizeless_base().merge_adapted(self.config.as_ref(), self.under(own), |given| {
            let given =
                with_name(given, cells.name.as_deref()).map_err(|problem| problems.push(problem)).ok()?;
            match Key::named(&given.key).map(|key| key.name) {
                Some(key @ (key::START_PICTURE | key::GOAL_PICTURE)) => {
                    pictures.insert(key, given.value);
                    None
                }
                _ => Some(given),
            }
        });
        notices.extend_from_slice(draft.notices());
        let mut picture = |key| {
            let file = pictures.remove(key).filter(|file| !file.is_empty())?;
            let art = cache.entry(file).or_insert_with_key(|file| ClipArt::open(file));
            art.clone().map_err(|problem| problems.push(problem.about(key))).ok()
        };
        let start_picture = picture(key::START_PICTURE);
        let goal_picture = picture(key::GOAL_PICTURE);
        let mut settings =
            draft.finish().map_err(|error| problems.extend_from_slice(error.problems())).ok()?;
        settings.style.start_picture = start_picture;
        settings.style.goal_picture = goal_picture;
        if !settings.maze.spec.mask_invert {
            settings.maze.spec.mask.get_or_insert(Mask::None);
        }
        self.loosen_options(&mut settings, cells);
        Some(settings)
    }

    fn sizeless_base(&self) -> Settings {
        Settings { is_size_optional: true, ..self.base.clone() }
    }

    /// The overrides that `own` settings leave in force, followed by those.
    fn under(&self, own: Vec<RawSetting>) -> Vec<RawSetting> {
        let own: Vec<_> = own.into_iter().flat_map(size_as_sides).collect();
        let mut overrides: Vec<_> = self.overrides.iter().cloned().flat_map(size_as_sides).collect();
        drop_overruled(&mut overrides, &own);
        let own_options: Vec<_> = own.iter().filter_map(option_name).collect();
        overrides.retain(|given| option_name(given).is_none_or(|name| !own_options.contains(&name)));
        overrides.extend(own);
        overrides
    }

    /// Where rows differ in their plugins, an option of the overrides goes only to the plugins that have it.
    fn loosen_options(&self, settings: &mut Settings, cells: &Cells) {
        let has_turns = self.turns.iter().any(|(key, values)| *key == key::ALGO && !values.is_empty());
        if !has_turns && !cells.has(key::ALGO) && !cells.has(key::ADD) {
            return;
        }
        let own_options: Vec<_> = cells.settings.iter().filter_map(option_name).collect();
        for option in settings.maze.spec.options.iter_mut().filter(|option| option.algorithm.is_none()) {
            option.must_exist &= own_options.contains(&fold_name(&option.key));
        }
    }
}

fn has_blank(given: &RawSetting) -> bool {
    given.value.to_string_lossy().contains(NAME_BLANK)
}

/// `given`, with `name` wherever it has the blank for one.
pub(super) fn with_name(given: RawSetting, name: Option<&str>) -> Result<RawSetting, Problem> {
    match name {
        _ if !has_blank(&given) => Ok(given),
        Some(name) => {
            Ok(RawSetting { value: given.value.to_string_lossy().replace(NAME_BLANK, name).into(), ..given })
        }
        None => Err(Problem::bad_value(format!("it has {NAME_BLANK} in it, and this row has no name"))
            .about(given.key)
            .remedy("give it one, in a column called `name`")),
    }
}

/// A size as a width and a height, so that a row can overrule one of them. A size that won't parse stays, to be reported.
fn size_as_sides(given: RawSetting) -> Vec<RawSetting> {
    match values::size(&given.value.to_string_lossy()) {
        Ok(size) if given.key == RawSetting::SIZE => {
            vec![
                RawSetting::new(key::WIDTH, size.width.to_string()),
                RawSetting::new(key::HEIGHT, size.height.to_string()),
            ]
        }
        _ => vec![given],
    }
}

/// The option that `given` sets, if it sets one, without the name of any plugin.
fn option_name(given: &RawSetting) -> Option<String> {
    let text = given.value.to_string_lossy();
    let (path, _) = text.split_once('=').filter(|_| given.key == RawSetting::OPTION)?;
    path.rsplit('.').next().map(fold_name)
}
