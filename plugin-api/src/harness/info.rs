//! What a plugin says about itself.

use super::{PluginError, Size};
use crate::Generator;
use crate::layout::traits;
use crate::options::kind;
use crate::run::{NEEDS_SQUARES, traits_of};

/// A plugin's description of itself. The text is the plugin's own, so escape it before showing it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
#[expect(clippy::struct_excessive_bools, reason = "they mirror `Generator`")]
pub struct Info {
    /// One line.
    pub summary: String,
    /// One paragraph.
    pub description: String,
    /// The options, in the order in which their values are passed.
    pub options: Vec<OptionInfo>,
    /// Whether the host should join the trees that it leaves.
    pub may_leave_forest: bool,
    /// Whether its maze may have loops, rooms and cells that stay solid.
    pub may_make_loops: bool,
    /// Whether its exit is the farthest cell, unless the user names one.
    pub exit_is_farthest: bool,
    /// Whether it chooses the entry and the exits, where the user has named none.
    pub chooses_ends: bool,
    /// Whether it makes a tile map.
    pub makes_tile_map: bool,
    /// Whether the host must open no loops and no crossings in its maze.
    pub walls_are_final: bool,
    /// Whether it is handed a finished maze.
    pub is_add_on: bool,
    /// Whether it gets a mask only if the user asks for one.
    pub has_no_default_mask: bool,
    /// The size that it gets if the user gives none.
    pub usual_size: Option<Size>,
    /// The names of those text options that are pictures, in the order in which their tables are passed.
    pub pictures: Vec<String>,
    /// All its [traits].
    declared: u32,
}

/// One declared option.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct OptionInfo {
    /// What users type before the `=`.
    pub name: String,
    /// One line on what it does.
    pub help: String,
    /// The values that it takes.
    pub kind: OptionKind,
    /// The default.
    pub default: OptionValue,
}

/// The value of an option, as it crosses the ABI.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub enum OptionValue {
    /// Of any option but text: a flag is 0 or 1, and a choice is its position.
    Number(f64),
    /// Of a text option.
    Text(String),
}

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub enum OptionKind {
    /// True or false.
    Flag,
    /// A whole number from the first to the second.
    Integer(f64, f64),
    /// A number from the first to the second.
    Number(f64, f64),
    /// One of these words.
    Choice(Vec<String>),
    /// Any one line.
    Text,
}

impl OptionKind {
    /// Whether `value` is text where text is wanted, one of the choices, or else a number.
    pub(super) fn is_type_of(&self, value: &OptionValue) -> bool {
        match (self, value) {
            (Self::Choice(choices), OptionValue::Number(at)) => (0.0..choices.len() as f64).contains(at),
            (_, OptionValue::Number(_)) => *self != Self::Text,
            (_, OptionValue::Text(_)) => *self == Self::Text,
        }
    }
}

impl OptionInfo {
    /// Reads a declaration.
    ///
    /// # Errors
    ///
    /// If its type is unknown, or its default is not allowed.
    pub fn new(
        name: String,
        help: String,
        kind: u32,
        [default, min, max]: [f64; 3],
        choices: Vec<String>,
    ) -> Result<Self, PluginError> {
        // JSON has no infinity, and the largest number is as good a bound.
        let min = min.max(f64::MIN);
        let max = max.min(f64::MAX);
        let (allowed, kind) = match kind {
            kind::FLAG => (0.0..=1.0, OptionKind::Flag),
            kind::INTEGER => (min..=max, OptionKind::Integer(min, max)),
            kind::NUMBER => (min..=max, OptionKind::Number(min, max)),
            kind::CHOICE => (0.0..=choices.len() as f64 - 1.0, OptionKind::Choice(choices)),
            _ => return Err(PluginError(format!("its option `{name}` has the unknown type {kind}"))),
        };
        if !allowed.contains(&default) {
            return Err(PluginError(format!(
                "the default of its option `{name}` is not among the values it allows"
            )));
        }
        Ok(Self { name, help, kind, default: OptionValue::Number(default) })
    }

    /// Reads the declaration of a text option.
    pub fn text(name: String, help: String, default: String) -> Self {
        Self { name, help, kind: OptionKind::Text, default: OptionValue::Text(default) }
    }
}

impl Info {
    pub(super) fn of<G: Generator>() -> Result<Self, PluginError> {
        let options = G::OPTIONS.iter().filter(|spec| !spec.is_text()).map(|spec| {
            let choices = spec.choices.iter().map(ToString::to_string).collect();
            OptionInfo::new(
                spec.name.into(),
                spec.help.into(),
                spec.kind,
                [spec.default, spec.min, spec.max],
                choices,
            )
        });
        let texts = G::OPTIONS.iter().filter(|spec| spec.is_text());
        let texts = texts
            .map(|spec| Ok(OptionInfo::text(spec.name.into(), spec.help.into(), spec.default_text.into())));
        let options = options.chain(texts).collect::<Result<_, _>>()?;
        let pictures = G::OPTIONS.iter().filter(|spec| spec.is_picture()).map(|spec| spec.name.into());
        Self::new(G::SUMMARY.into(), G::DESCRIPTION.into(), options, G::MAY_LEAVE_FOREST, traits_of::<G>())?
            .with_usual_size(G::USUAL_SIZE.unwrap_or_default())
            .with_pictures(pictures.collect())
    }

    /// Reads a plugin's declarations. `declared` holds its [traits].
    ///
    /// # Errors
    ///
    /// If it needs something that this host doesn't know.
    pub fn new(
        summary: String,
        description: String,
        options: Vec<OptionInfo>,
        may_leave_forest: bool,
        declared: u32,
    ) -> Result<Self, PluginError> {
        let has = |bit: u32| declared & bit != 0;
        if declared & traits::NEEDS & !(traits::MAY_MAKE_LOOPS | traits::EXIT_IS_FARTHEST) != 0 {
            let ours = env!("CARGO_PKG_VERSION");
            return Err(PluginError(format!(
                "it needs a later plugin ABI than this host's {ours}; upgrade mazehost"
            )));
        }
        let is_add_on = has(traits::IS_ADD_ON);
        if is_add_on && (may_leave_forest || has(traits::CHOOSES_ENDS | traits::MAKES_TILE_MAP)) {
            return Err(PluginError(
                "it is an add-on, and so can't choose the ends, make a tile map or leave a forest".into(),
            ));
        }
        Ok(Self {
            summary,
            description,
            options,
            may_leave_forest,
            may_make_loops: has(traits::MAY_MAKE_LOOPS | traits::MAKES_TILE_MAP),
            exit_is_farthest: has(traits::EXIT_IS_FARTHEST),
            chooses_ends: has(traits::CHOOSES_ENDS),
            makes_tile_map: has(traits::MAKES_TILE_MAP),
            walls_are_final: has(traits::WALLS_ARE_FINAL | traits::MAKES_TILE_MAP),
            is_add_on,
            has_no_default_mask: has(traits::NO_DEFAULT_MASK),
            usual_size: None,
            pictures: Vec::new(),
            declared,
        })
    }

    /// The same with this usual width and height. A side of 0 stands for no usual size.
    #[must_use]
    pub fn with_usual_size(self, (width, height): (usize, usize)) -> Self {
        Self { usual_size: (width > 0 && height > 0).then_some(Size { width, height }), ..self }
    }

    /// The same, where the text options of these names are pictures.
    ///
    /// # Errors
    ///
    /// If a name is not that of a text option.
    pub fn with_pictures(self, pictures: Vec<String>) -> Result<Self, PluginError> {
        let is_text =
            |name| self.options.iter().any(|option| option.name == name && option.kind == OptionKind::Text);
        match pictures.iter().find(|name| !is_text(name.as_str())) {
            Some(name) => Err(PluginError(format!("its picture `{name}` is not among its text options"))),
            None => Ok(Self { pictures, ..self }),
        }
    }

    /// The text of each of its [`pictures`](Self::pictures), among the `values` of all its options.
    pub fn picture_texts<'a>(
        &'a self,
        values: &'a [OptionValue],
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.pictures.iter().map(move |name| {
            let value = self.options.iter().zip(values).find(|(option, _)| option.name == *name);
            match value {
                Some((_, OptionValue::Text(text))) => (name.as_str(), text.as_str()),
                _ => (name.as_str(), ""),
            }
        })
    }

    pub(super) fn traits(&self) -> u32 {
        self.declared
    }

    pub(super) fn allowing_loops(&self) -> Self {
        Self { may_make_loops: true, ..self.clone() }
    }

    /// Why it takes no grid but squares, if it says so. It may still decline one when it is tried.
    pub fn squares_only(&self) -> Option<&'static str> {
        if self.declared & traits::KNOWS_GRIDS == 0 {
            return Some(
                "it was built for square cells only; `mazehost plugin update` and a rebuild may give it the other grids",
            );
        }
        if self.makes_tile_map {
            return Some("it makes a tile map, so it needs square cells");
        }
        (self.declared & traits::NEEDS_SQUARES != 0).then_some(NEEDS_SQUARES)
    }

    /// The default of each option.
    pub fn defaults(&self) -> Vec<OptionValue> {
        self.options.iter().map(|option| option.default.clone()).collect()
    }
}
