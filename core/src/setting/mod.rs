//! The parts that a row in a table of settings is made of. There are two such tables: the settings that
//! decide a maze are in `generate::spec`, and all others in `config::keys`.

pub mod values;

/// What sort of value a key takes, for a front end to choose its control or its syntax by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueKind {
    /// True or false.
    Switch,
    /// A number, or perhaps a word such as `auto`.
    Number,
    /// `x,y`, or perhaps a word such as `random`.
    Cell,
    /// Any text.
    Text,
    /// The path of a file. The key may be given several times.
    Files,
    /// The path of a folder. The key may be given several times.
    Folder,
    /// A name, or several with commas between them. The key may be given several times.
    Names,
}

/// What a user is told of a setting, and how a config may spell it.
#[derive(Clone, Copy)]
pub(crate) struct About {
    pub kind: ValueKind,
    /// What stands for the value in help.
    pub placeholder: &'static str,
    pub help: &'static str,
    pub aliases: &'static [&'static str],
    /// Whether this bad value, in a config, is only a notice. The default is then used.
    pub forgives: fn(&str) -> bool,
}

pub(crate) const fn about(kind: ValueKind, placeholder: &'static str, help: &'static str) -> About {
    About { kind, placeholder, help, aliases: &[], forgives: |_| false }
}

impl About {
    pub const fn also_called(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Makes every bad value in a config a notice. It suits a setting that the run can go on without, or a
    /// key that an earlier release ignored.
    pub const fn forgiving_all(self) -> Self {
        Self { forgives: |_| true, ..self }
    }

    /// Makes a bad value in a config a notice if it `is_unrelated` to this setting.
    ///
    /// It suits a key that release 1.0 ignored. A config that was written for another program may use the
    /// same name for something else, and must still open.
    pub const fn forgiving(self, is_unrelated: fn(&str) -> bool) -> Self {
        Self { forgives: is_unrelated, ..self }
    }
}
