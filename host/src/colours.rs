//! What the terminal can show.

use mazehost_core::draw::Rgb;

use crate::system::enable_escape_codes;

/// How many colours the terminal is to be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColourSupport {
    None,
    /// The usual palette of 256 colours.
    Indexed,
    /// Any colour of 24 bits.
    True,
}

impl ColourSupport {
    pub fn detect() -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        if !variable("NO_COLOR").is_empty() || variable("TERM") == "dumb" || !enable_escape_codes() {
            return Self::None;
        }
        match variable("COLORTERM").as_str() {
            "truecolor" | "24bit" => Self::True,
            // A console of Windows that knows escape codes has every colour, and sets no variable to say so.
            _ if cfg!(windows) => Self::True,
            _ => Self::Indexed,
        }
    }
}

/// The palette of 256 has a cube of colours from this entry on, with six levels of red, green and blue.
const FIRST_OF_CUBE: u8 = 16;
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// After the cube come 24 greys, whose brightness runs from 8 to 238 in steps of 10.
const FIRST_GREY: u8 = 232;

/// The entry of a 256-colour terminal's palette that is nearest to `colour`.
pub(crate) fn nearest_of_256(Rgb(colour): Rgb) -> u8 {
    let brightness_of = |level: u8| CUBE_LEVELS[usize::from(level)];
    let nearest_level =
        |channel: u8| (0..6).min_by_key(|&level| brightness_of(level).abs_diff(channel)).unwrap_or(0);
    let [red, green, blue] = colour.map(nearest_level);
    let cube_error = squared_distance(colour, [red, green, blue].map(brightness_of));

    let brightness = colour.map(u16::from).iter().sum::<u16>() / 3;
    let grey = (brightness.saturating_sub(3) / 10).min(23) as u8;
    let grey_error = squared_distance(colour, [8 + 10 * grey; 3]);

    if cube_error <= grey_error { FIRST_OF_CUBE + 36 * red + 6 * green + blue } else { FIRST_GREY + grey }
}

fn squared_distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
