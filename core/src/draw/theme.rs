//! Colours, and the themes that are made of them.

use std::fmt;

use crate::problem::{Problem, Result};
use crate::text::quoted;

/// Red, green and blue. Get one from text too: `"#24304a".parse::<Rgb>()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    const fn hex(value: u32) -> Self {
        Self([(value >> 16) as u8, (value >> 8) as u8, value as u8])
    }

    /// The colour `amount` of the way, from 0 to 1, to `other`.
    #[must_use]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(std::array::from_fn(|at| {
            (f32::from(self.0[at]) * (1.0 - amount) + f32::from(other.0[at]) * amount).round() as u8
        }))
    }

    /// Whether white shows better on it than black.
    #[doc(hidden)]
    pub fn is_dark(self) -> bool {
        self.brightness() < Self([128; 3]).brightness()
    }

    /// It grows as the colour looks lighter, for which green counts most.
    pub(crate) fn brightness(self) -> u32 {
        let [red, green, blue] = self.0.map(u32::from);
        3 * red + 6 * green + blue
    }
}

impl std::str::FromStr for Rgb {
    type Err = Problem;

    /// Reads `#rgb` or `#rrggbb`, with or without the `#`.
    fn from_str(text: &str) -> Result<Self, Problem> {
        let digits: Option<Vec<_>> =
            text.strip_prefix('#').unwrap_or(text).chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r * 17, g * 17, b * 17])),
            Some(&[r1, r0, g1, g0, b1, b0]) => Ok(Self([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0])),
            _ => Err(Problem::bad_value(format!("{} is not a colour", quoted(text)))
                .remedy("write it as \"#rrggbb\"")),
        }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

impl serde::Serialize for Rgb {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The colour of each part of a picture. Start from one of [`THEMES`].
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::draw::Theme;
///
/// let mut theme = Theme::PRINT;
/// theme.path = "#d02020".parse()?;
/// assert_eq!(theme.path.0, [0xD0, 0x20, 0x20]);
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is named for what it colours")]
pub struct Theme {
    pub name: &'static str,
    pub background: Rgb,
    pub wall: Rgb,
    pub mask: Rgb,
    pub path: Rgb,
    pub entry: Rgb,
    pub exit: Rgb,
    /// The walker, in an animation.
    pub head: Rgb,
    /// Cells that wait for their turn, or that a solver has looked at.
    pub search: Rgb,
    /// The heat map, from the entry to the farthest cell.
    pub heat: [Rgb; 3],
}

impl Theme {
    /// Black on white.
    pub const PRINT: Self = THEMES[3];

    /// Whether it is meant for a screen, and not for paper.
    #[doc(hidden)]
    pub fn is_for_screens(&self) -> bool {
        self.name != Self::PRINT.name
    }

    /// The ground between the corridors of a weave.
    #[cfg(feature = "formats")]
    pub(super) fn gap(&self) -> Rgb {
        // On paper the solution is grey too, and must stand out from it.
        self.background.mix(self.wall, if self.is_for_screens() { 0.3 } else { 0.14 })
    }
}

const fn theme(name: &'static str, colours: [u32; 8], [near, middle, far]: [u32; 3]) -> Theme {
    let [background, wall, mask, path, entry, exit, head, search] = colours;
    Theme {
        name,
        background: Rgb::hex(background),
        wall: Rgb::hex(wall),
        mask: Rgb::hex(mask),
        path: Rgb::hex(path),
        entry: Rgb::hex(entry),
        exit: Rgb::hex(exit),
        head: Rgb::hex(head),
        search: Rgb::hex(search),
        heat: [Rgb::hex(near), Rgb::hex(middle), Rgb::hex(far)],
    }
}

/// The themes that are built in. The first is the default, and the last is for paper.
#[expect(clippy::unreadable_literal, reason = "colours read best as six digits")]
pub const THEMES: [Theme; 4] = [
    theme(
        "classic",
        [0xfbf8f1, 0x24304a, 0x5b7cfa, 0xf08a24, 0x14a05a, 0xdb2b4b, 0xa626d3, 0xbfe0f2],
        [0xfff6bd, 0x9bdfa6, 0x35a9a8],
    ),
    theme(
        "biohazard",
        [0x0b1207, 0x6fae2a, 0xffd814, 0xf2fff0, 0x22d3ee, 0xff4530, 0xff5ce1, 0x2b4a14],
        [0x0f2a1c, 0x1d5a55, 0x8a5a10],
    ),
    theme(
        "virus",
        [0x150821, 0xa348c9, 0xff4d8d, 0x4df0e0, 0xa6ff4d, 0xffb020, 0xffffff, 0x3d2270],
        [0x141a4a, 0x1f5580, 0x8a2440],
    ),
    theme(
        "print",
        [0xffffff, 0x000000, 0xc8c8c8, 0x808080, 0x000000, 0x000000, 0x404040, 0xdddddd],
        [0xffffff, 0xd4d4d4, 0xa8a8a8],
    ),
];
