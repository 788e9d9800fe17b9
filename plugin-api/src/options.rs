//! Options that a plugin declares, and their values in one run.

/// The type of an option, as it crosses the ABI. Every value but text crosses as an `f64`.
pub(crate) mod kind {
    pub const FLAG: u32 = 0;
    pub const INTEGER: u32 = 1;
    pub const NUMBER: u32 = 2;
    pub const CHOICE: u32 = 3;
    pub const TEXT: u32 = 4;
}

/// Declares one option. The host checks what users type against it.
#[derive(Clone, Copy, Debug)]
pub struct OptionSpec {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) kind: u32,
    pub(crate) default: f64,
    pub(crate) min: f64,
    pub(crate) max: f64,
    pub(crate) choices: &'static [&'static str],
    pub(crate) default_text: &'static str,
    /// A picture crosses as a text option, so that an older host gets as far as being refused.
    is_picture: bool,
}

impl OptionSpec {
    /// A number from `min` to `max`.
    pub const fn number(name: &'static str, help: &'static str, default: f64, min: f64, max: f64) -> Self {
        Self {
            name,
            help,
            kind: kind::NUMBER,
            default,
            min,
            max,
            choices: &[],
            default_text: "",
            is_picture: false,
        }
    }

    /// A whole number from `min` to `max`.
    pub const fn integer(name: &'static str, help: &'static str, default: i32, min: i32, max: i32) -> Self {
        Self { kind: kind::INTEGER, ..Self::number(name, help, default as f64, min as f64, max as f64) }
    }

    /// True or false.
    pub const fn flag(name: &'static str, help: &'static str, default: bool) -> Self {
        Self { kind: kind::FLAG, ..Self::integer(name, help, default as i32, 0, 1) }
    }

    /// One of several words. The first is the default.
    pub const fn choice(name: &'static str, help: &'static str, choices: &'static [&'static str]) -> Self {
        Self { kind: kind::CHOICE, choices, ..Self::integer(name, help, 0, 0, choices.len() as i32 - 1) }
    }

    /// Any one line of text. The host checks nothing, so [`decline`](crate::Generator::decline) what
    /// makes no sense.
    pub const fn text(name: &'static str, help: &'static str, default: &'static str) -> Self {
        Self { kind: kind::TEXT, default_text: default, ..Self::flag(name, help, false) }
    }

    /// A picture: the name of a shape such as `heart`, `text:WORDS`, or the path of a file. The host reads it,
    /// and fits it to the grid. The `default` may be empty, for a blank picture.
    pub const fn picture(name: &'static str, help: &'static str, default: &'static str) -> Self {
        Self { is_picture: true, ..Self::text(name, help, default) }
    }

    pub(crate) const fn is_picture(&self) -> bool {
        self.is_picture
    }

    pub(crate) const fn is_text(&self) -> bool {
        self.kind == kind::TEXT
    }
}

/// The values of a plugin's options. Read them once, before the main loop.
///
/// Each method panics if no option of that name and type was declared.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub(crate) specs: &'static [OptionSpec],
    /// The value of each option that is not text, in the order of their declarations.
    pub(crate) values: &'a [f64],
    /// The value of each text option, likewise.
    pub(crate) texts: &'a [&'a str],
    /// The table of each picture option, likewise.
    pub(crate) pictures: &'a [&'a [u8]],
}

impl<'a> Options<'a> {
    /// The value of an option declared with [`OptionSpec::number`].
    #[track_caller]
    pub fn number(&self, name: &str) -> f64 {
        self.find(name, kind::NUMBER).1
    }

    /// The value of an option declared with [`OptionSpec::integer`].
    #[track_caller]
    pub fn integer(&self, name: &str) -> i32 {
        self.find(name, kind::INTEGER).1 as i32
    }

    /// The value of an option declared with [`OptionSpec::flag`].
    #[track_caller]
    pub fn flag(&self, name: &str) -> bool {
        self.find(name, kind::FLAG).1 != 0.0
    }

    /// The value of an option declared with [`OptionSpec::choice`].
    #[track_caller]
    pub fn choice(&self, name: &str) -> &'static str {
        let (spec, value) = self.find(name, kind::CHOICE);
        spec.choices[value as usize]
    }

    /// The value of an option declared with [`OptionSpec::text`].
    #[track_caller]
    pub fn text(&self, name: &str) -> &str {
        let (spec, at) = self.declared(name, kind::TEXT);
        self.texts.get(at).unwrap_or(&spec.default_text)
    }

    /// How dark each cell is in an option declared with [`OptionSpec::picture`]: the share of it that the shape
    /// covers, from 0 to 255. It is a [table](crate::Grid::table), to be indexed by [`Cell::index`](crate::Cell::index).
    ///
    /// # Panics
    ///
    /// If no such option was declared.
    #[track_caller]
    pub fn picture(&self, name: &str) -> &'a [u8] {
        let at = self.specs.iter().filter(|spec| spec.is_picture).position(|spec| spec.name == name);
        let Some(at) = at else { panic!("OPTIONS declares no picture option `{name}`") };
        self.pictures[at]
    }

    #[track_caller]
    fn find(&self, name: &str, kind: u32) -> (&'static OptionSpec, f64) {
        let (spec, at) = self.declared(name, kind);
        (spec, self.values.get(at).copied().unwrap_or(spec.default))
    }

    /// The declaration, and the place of its value in `texts` or in `values`.
    #[track_caller]
    fn declared(&self, name: &str, kind: u32) -> (&'static OptionSpec, usize) {
        let mut alike = self.specs.iter().filter(|spec| spec.is_text() == (kind == kind::TEXT)).zip(0..);
        let Some(found) = alike.find(|(spec, _)| spec.name == name && spec.kind == kind) else {
            panic!("OPTIONS declares no option `{name}` of this type");
        };
        found
    }
}
