//! What a plugin says about itself.

use super::PluginError;
use crate::Generator;
use crate::options::kind;

/// A plugin's description of itself. The text is the plugin's own, so escape it before showing it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Info {
    /// One line.
    pub summary: String,
    /// One paragraph.
    pub description: String,
    /// The options, in the order in which their values are passed.
    pub options: Vec<OptionInfo>,
    /// Whether the host should join the trees that it leaves.
    pub may_leave_forest: bool,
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
    /// The default, as it crosses the ABI: a flag is 0 or 1, and a choice is its position.
    pub default: f64,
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
        let (min, max) = (min.max(f64::MIN), max.min(f64::MAX));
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
        Ok(Self { name, help, kind, default })
    }
}

impl Info {
    pub(super) fn of<G: Generator>() -> Result<Self, PluginError> {
        let options = G::OPTIONS.iter().map(|spec| {
            let choices = spec.choices.iter().map(ToString::to_string).collect();
            OptionInfo::new(
                spec.name.into(),
                spec.help.into(),
                spec.kind,
                [spec.default, spec.min, spec.max],
                choices,
            )
        });
        Ok(Self {
            summary: G::SUMMARY.into(),
            description: G::DESCRIPTION.into(),
            options: options.collect::<Result<_, _>>()?,
            may_leave_forest: G::MAY_LEAVE_FOREST,
        })
    }

    /// The default of each option.
    pub fn defaults(&self) -> Vec<f64> {
        self.options.iter().map(|option| option.default).collect()
    }
}
