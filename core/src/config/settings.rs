//! All that a config can say.

use std::collections::HashMap;
#[cfg(feature = "files")]
use std::path::Path;
use std::path::PathBuf;

use crate::backend::{Launch, PluginOutput};
use crate::draw::Style;
use crate::generate::{Factory, MazeBuilder, MazeSpec, World, vet_window};
use crate::key;
#[cfg(feature = "files")]
use crate::mask::Outline;
use crate::maze::{Area, Tiling};
use crate::problem::{Error, Location, Notice, NoticeKind, Problem, Remedy, Result};
use crate::write::Format;
#[cfg(feature = "files")]
use crate::write::files::SaveOptions;

/// A maze to make, and how to write and show it.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::config::Settings;
///
/// let folder = tempfile::tempdir()?;
/// let config = folder.path().join("config.txt");
/// std::fs::write(&config, "WIDTH=30\nHEIGHT=20\nSEED=1\n")?;
/// assert_eq!(Settings::load(&config)?.maze.build()?.width(), 30);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The maze.
    pub maze: MazeBuilder,
    /// Where to write it.
    pub outputs: Vec<PathBuf>,
    /// `None` goes by each output's extension.
    pub format: Option<Format>,
    /// How it looks.
    pub style: Style,
    /// Whether to open a viewer.
    pub animate: bool,
    /// The seconds that each step of an animation takes, or `None` to fit them all into a few seconds.
    pub render_delay: Option<f64>,
    /// Whether a config need not give the size, as that is known from elsewhere.
    #[doc(hidden)]
    pub is_size_optional: bool,
    /// The part to make of a maze in blocks, or `None` for all of it.
    #[doc(hidden)]
    pub window: Option<Area>,
    /// The config file, if one was read.
    pub(super) file: Option<PathBuf>,
    /// Where each key that was given came from: a line of the config, or `None` for the front end.
    pub(super) locations: HashMap<String, Option<Location>>,
    /// Whether the front end gave a width or a height by itself, and not as part of a size.
    pub(super) has_sides_apart: bool,
}

impl Settings {
    /// The defaults of a caller that needs no size from a config.
    #[doc(hidden)]
    pub fn sizeless() -> Self {
        Self { is_size_optional: true, ..Self::default() }
    }

    /// Whether `key` was set, in the config or over it.
    #[doc(hidden)]
    pub fn has(&self, key: &str) -> bool {
        self.locations.contains_key(key)
    }

    /// Whether `key` was set over the config.
    #[doc(hidden)]
    pub fn has_override(&self, key: &str) -> bool {
        self.locations.get(key).is_some_and(Option::is_none)
    }

    /// Chooses whichever of the width, the height or the rings was not set, so that it suits the outline.
    pub(super) fn fit_size_to_outline(&mut self) {
        let has_width = self.has(key::WIDTH);
        let has_height = self.has(key::HEIGHT);
        let spec = &mut self.maze.spec;
        let is_sized =
            if spec.grid.takes(key::RINGS) { spec.rings.is_some() } else { has_width && has_height };
        if !is_sized {
            spec.fit_outline(has_width.then_some(spec.width), has_height.then_some(spec.height));
        }
    }

    /// An algorithm with a size of its own takes a side that is at its default for one that was not set. So if
    /// the user set a side to that very default, the size is marked as chosen, or the algorithm would change it.
    pub(super) fn note_whether_size_is_chosen(&mut self) {
        let usual = MazeSpec::default();
        let spec = &self.maze.spec;
        self.maze.spec.is_size_chosen |= match (self.has(key::WIDTH), self.has(key::HEIGHT)) {
            (true, false) => spec.width == usual.width,
            (false, true) => spec.height == usual.height,
            (has_both, _) => has_both,
        };
    }

    /// These settings for one of several algorithms. Options that it doesn't declare are ignored, and it
    /// may make loops although the config says `perfect`, as if it had been chosen by an override. It
    /// takes the same size as the others, whichever it prefers.
    #[must_use]
    #[doc(hidden)]
    pub fn for_algorithm(&self, algorithm: &str) -> Self {
        let mut settings = self.clone();
        let spec = &mut settings.maze.spec;
        spec.perfect_gives_way |= algorithm != spec.algorithm && !self.has_override(key::PERFECT);
        spec.algorithm = algorithm.into();
        spec.is_size_chosen = true;
        for option in spec.options.iter_mut().filter(|option| option.algorithm.is_none()) {
            option.must_exist = false;
        }
        settings
    }

    /// How to save under these settings, without overwriting a file that they name as an input.
    #[cfg(feature = "files")]
    #[doc(hidden)]
    pub fn save_options(&self) -> SaveOptions {
        let outline = self.maze.spec.outline.as_ref().and_then(Outline::file);
        let inputs = [
            (self.file.as_deref(), "the config"),
            (self.maze.spec.mask_in_use().file(), "the mask"),
            (outline, "the outline"),
            (self.style.print.font.as_deref(), "the font"),
            (self.style.start_picture.as_ref().map(|art| &*art.file), "the start picture"),
            (self.style.goal_picture.as_ref().map(|art| &*art.file), "the goal picture"),
        ];
        // Only a plugin knows which of its options are pictures, so any that names a file counts as one.
        let options = self.maze.spec.options.iter().map(|option| Path::new(option.value.trim()));
        let pictures = options.filter(|file| file.extension().is_some() && file.is_file());
        let inputs = inputs.into_iter().chain(pictures.map(|file| (Some(file), "the file of an option")));
        SaveOptions {
            format: self.format,
            // A config's format is for the config's own output.
            extension_wins: self.has_override(key::OUTPUT_FILE) && !self.has_override(key::FORMAT),
            style: self.style.clone(),
            inputs: inputs.filter_map(|(file, role)| Some((file?.into(), role))).collect(),
        }
    }

    /// A notice if the mazes of all these grids have the 42 in them only because no mask was set. `subject`
    /// starts the sentence, and is such as "every maze has".
    #[doc(hidden)]
    pub fn default_mask_notice(
        &self,
        subject: &str,
        tilings: impl IntoIterator<Item = Tiling>,
    ) -> Option<Notice> {
        let spec = &self.maze.spec;
        if spec.mask.is_some() || !tilings.into_iter().all(|tiling| spec.has_42_on(tiling)) {
            return None;
        }
        let launch = Launch { output: PluginOutput::default(), ..self.maze.launch.clone() };
        let algorithm = self.maze.catalog.find(&spec.algorithm, &mut Vec::new()).ok();
        if algorithm
            .is_some_and(|algorithm| algorithm.info(&launch).is_ok_and(|info| info.has_no_default_mask))
        {
            return None;
        }
        let message = format!("{subject} the 42 in it, which is the default mask");
        Some(Notice::new(NoticeKind::Mask, message).remedy(Remedy::set(key::MASK, "none")))
    }

    /// Forgets the outputs and the format of the config, for a caller that writes something other than the
    /// config's own maze. Overrides are kept.
    #[doc(hidden)]
    pub fn drop_outputs_of_config(&mut self) {
        if !self.has_override(key::OUTPUT_FILE) {
            self.outputs.clear();
        }
        if !self.has_override(key::FORMAT) {
            self.format = None;
        }
    }

    /// As [`MazeBuilder::factory`].
    ///
    /// # Errors
    ///
    /// The same, each with the line of the config that caused it.
    pub fn factory(&self) -> Result<Factory> {
        if self.window.is_some() && self.maze.spec.block.is_none() {
            let problem = Problem::conflict("only a maze in blocks has windows").about(key::WINDOW);
            return Err(self.locate(problem.remedy("leave `window` out").into()));
        }
        self.maze.factory().map_err(|error| self.locate(error))
    }

    /// Whether they ask for a [`world`](Self::world), and not for a [`factory`](Self::factory).
    #[doc(hidden)]
    pub fn is_in_blocks(&self) -> bool {
        self.maze.spec.block.is_some() || self.window.is_some()
    }

    /// As [`MazeBuilder::world`].
    ///
    /// # Errors
    ///
    /// The same, or if the window lies outside it, each with the line of the config that caused it.
    pub fn world(&self) -> Result<World> {
        if self.window.is_some() && self.maze.spec.block.is_none() {
            let problem = Problem::conflict("only a maze in blocks has windows").about(key::WINDOW);
            let problem =
                problem.remedy(Remedy::set(key::BLOCK, 64)).remedy(Remedy::set(key::WINDOW, "none"));
            return Err(self.locate(problem.into()));
        }
        let world = self.maze.world().map_err(|error| self.locate(error))?;
        if let Some(window) = self.window {
            vet_window(window, world.size()).map_err(|problem| self.locate(problem.into()))?;
        }
        Ok(world)
    }

    /// Adds to each problem with a setting the line of the config that caused it. Advice on the size is put
    /// in the terms in which the size was given.
    #[doc(hidden)]
    pub fn locate(&self, error: Error) -> Error {
        error.map_problems(|problem| {
            let problem = if self.has_sides_apart { problem.map_remedies(with_sides_apart) } else { problem };
            match problem.key().and_then(|key| self.locations.get(key)) {
                Some(location) => problem.at(location.clone()),
                None => problem,
            }
        })
    }
}

/// `remedy` with a width and a height in place of any size, which can't be given beside those.
fn with_sides_apart(remedy: Remedy) -> Remedy {
    let settings = match remedy {
        Remedy::Set(key::SIZE, size) => vec![(key::SIZE, size)],
        Remedy::SetAll(all) => all,
        other => return other,
    };
    let apart = |(key, value): (&'static str, String)| match value.split_once('x') {
        Some((width, height)) if key == key::SIZE => {
            vec![(key::WIDTH, width.into()), (key::HEIGHT, height.into())]
        }
        _ => vec![(key, value)],
    };
    Remedy::SetAll(settings.into_iter().flat_map(apart).collect())
}
