//! What the terminal can show.

/// How many colours the terminal is to be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colours {
    None,
    Indexed,
    True,
}

impl Colours {
    pub fn detect() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        match variable("COLORTERM").as_str() {
            _ if !variable("NO_COLOR").is_empty() || variable("TERM") == "dumb" => Self::None,
            "truecolor" | "24bit" => Self::True,
            _ => Self::Indexed,
        }
    }
}
