//! What the terminal can show.

use mazehost_core::draw::Rgb;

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

/// The nearest entry of a 256-colour terminal's palette.
pub(crate) fn to_256(colour: Rgb) -> u8 {
    const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let colour_of = |entry: u8| match usize::from(entry - 16) {
        at @ 0..216 => [CUBE[at / 36], CUBE[at / 6 % 6], CUBE[at % 6]],
        at => [(at - 216) as u8 * 10 + 8; 3],
    };
    let level = |value: u8| (0..6).min_by_key(|&at| CUBE[usize::from(at)].abs_diff(value)).unwrap_or(0);
    let [r, g, b] = colour.0;
    let grey = (colour.0.map(u16::from).iter().sum::<u16>() / 3).saturating_sub(3) / 10;
    let error = |&entry: &u8| {
        colour_of(entry).into_iter().zip(colour.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    std::cmp::min_by_key(16 + 36 * level(r) + 6 * level(g) + level(b), 232 + grey.min(23) as u8, error)
}
