//! What each character of a map means.

use std::collections::HashMap;

use super::spelling::MINUS_ONE;

/// The usual walls. Of those that a map holds, the commonest is its wall.
const WALLS: &str = "#█%@Xx1";
/// These are walls only if they far outnumber the usual ones, as they are often floor.
const RARER_WALLS: &str = "*■▓▒0";
/// The walls of a matrix, whose other digits may be marks.
const NUMBER_WALLS: [char; 3] = ['0', '1', MINUS_ONE];
const FLOORS: &str = " .-Oo0*·•_";
/// The floor of a matrix whose walls are -1.
const COSTS: &str = " 0123456789*•";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Wall,
    Floor,
    Start,
    Goal,
    /// The character is read as floor, with a notice.
    Unknown,
}

/// The characters that stand for each kind of tile in one map.
#[derive(Clone)]
pub(super) struct Legend {
    pub walls: String,
    floors: &'static str,
    starts: &'static str,
    goals: &'static str,
    /// The marks of every convention. Those that this map doesn't use are read as floor.
    possible_marks: &'static str,
}

/// One way to mark the start and the goal. Any of the characters will do for each.
#[derive(Clone, Copy, Default)]
struct Convention {
    starts: &'static str,
    goals: &'static str,
}

/// How often each character stands in a map.
pub(super) struct GlyphCounts {
    ascii: [usize; 128],
    others: HashMap<char, usize>,
}

impl FromIterator<char> for GlyphCounts {
    fn from_iter<I: IntoIterator<Item = char>>(glyphs: I) -> Self {
        let mut counts = Self { ascii: [0; 128], others: HashMap::new() };
        for glyph in glyphs {
            match counts.ascii.get_mut(glyph as usize) {
                Some(count) => *count += 1,
                None => *counts.others.entry(glyph).or_default() += 1,
            }
        }
        counts
    }
}

impl GlyphCounts {
    fn of(&self, glyph: char) -> usize {
        self.ascii.get(glyph as usize).or_else(|| self.others.get(&glyph)).copied().unwrap_or(0)
    }

    fn has_any(&self, glyphs: &str) -> bool {
        glyphs.chars().any(|glyph| self.of(glyph) > 0)
    }

    /// The commonest glyph that is none of `walls`.
    pub fn likely_floor(&self, walls: &str) -> Option<char> {
        let glyphs = ('\0'..='\x7F').chain(self.others.keys().copied());
        glyphs.filter(|&glyph| !walls.contains(glyph)).max_by_key(|&glyph| (self.of(glyph), glyph))
    }

    /// The glyphs of the walls: those that the user has `named`, or else the most likely ones.
    pub fn walls(&self, named: Option<&str>) -> String {
        match named {
            Some(named) if self.of(MINUS_ONE) > 0 => named.replace("-1", &MINUS_ONE.to_string()),
            Some(named) => named.into(),
            None => self.likely_walls(),
        }
    }

    fn likely_walls(&self) -> String {
        // In a matrix of 1 and -1 alone, the negative value is the wall however rare it is.
        let minus_ones = self.of(MINUS_ONE);
        if minus_ones > self.of('1') || minus_ones > 0 && self.of('0') == 0 {
            return MINUS_ONE.into();
        }
        let weight = |glyph: char| match glyph {
            // Zeros are walls only where spaces are the floor.
            '0' if 10 * self.of(' ') < self.of('0') => 0,
            _ => self.of(glyph) * if WALLS.contains(glyph) { 4 } else { 1 },
        };
        // `max_by_key` takes the last of equals, so the order is reversed for the first to win a tie.
        match WALLS.chars().chain(RARER_WALLS.chars()).rev().max_by_key(|&glyph| weight(glyph)) {
            Some('X' | 'x') => "Xx".into(),
            wall => wall.into_iter().collect(),
        }
    }
}

impl Legend {
    /// The legend of a `MovingAI` map, whose letters are kinds of ground.
    pub fn of_movingai(walls: Option<&str>) -> Self {
        Self {
            walls: walls.unwrap_or("@OTW").into(),
            floors: ".GS@OTW",
            starts: "",
            goals: "",
            possible_marks: "",
        }
    }

    /// A legend with no start and no goal yet. [`choose_marks`](Self::choose_marks) adds those once the rows
    /// are known, so that the letters of a title are not taken for marks.
    pub fn of_walls(walls: String) -> Self {
        let possible_marks = if walls.contains(NUMBER_WALLS) { "SEGFABPsegfab123" } else { "SEGFABPsegfab" };
        // Where a wall is negative, the other values are often the cost of a step.
        let floors = if walls.contains(MINUS_ONE) { COSTS } else { FLOORS };
        Self { walls, floors, starts: "", goals: "", possible_marks }
    }

    /// Takes the first convention whose marks are all there, or else the first that has any.
    pub fn choose_marks(&mut self, counts: &GlyphCounts) {
        let mut conventions = Vec::new();
        let is_pacman = self.walls.contains('%') && counts.has_any("P");
        if is_pacman {
            conventions.push(Convention { starts: "P", goals: "." });
        }
        conventions.push(Convention { starts: "Ss", goals: "EGFegf" });
        conventions.push(Convention { starts: "Aa", goals: "Bb" });
        // Beside one `X` for the exit, one `E` is the entrance.
        let is_single = |glyphs: &str| glyphs.chars().map(|glyph| counts.of(glyph)).sum::<usize>() == 1;
        if is_single("Ee") && is_single("Xx") && !self.walls.contains(['X', 'x']) {
            conventions.push(Convention { starts: "Ee", goals: "Xx" });
        }
        // Among costs, 2 and 3 are marks only if nothing else could be meant.
        let are_costs = self.has_costs() && (counts.of('2') > 1 || counts.has_any("456789"));
        if self.has_number_walls() && !are_costs {
            conventions.push(Convention { starts: "2", goals: "3" });
        }
        let marks_found = |convention: &Convention| {
            usize::from(counts.has_any(convention.starts)) + usize::from(counts.has_any(convention.goals))
        };
        // The order is reversed for the first to win a tie.
        let chosen = conventions.into_iter().rev().max_by_key(marks_found).unwrap_or_default();
        self.starts = chosen.starts;
        self.goals = chosen.goals;
    }

    /// Whether the walls are -1, so that any digit is floor.
    pub fn has_costs(&self) -> bool {
        self.walls.contains(MINUS_ONE)
    }

    pub fn has_number_walls(&self) -> bool {
        self.walls.contains(NUMBER_WALLS)
    }

    #[inline]
    pub fn meaning(&self, glyph: char) -> Meaning {
        let is_in = |glyphs: &str| glyphs.chars().any(|other| other == glyph);
        if is_in(&self.walls) {
            Meaning::Wall
        } else if is_in(self.starts) {
            Meaning::Start
        } else if is_in(self.goals) {
            Meaning::Goal
        } else if is_in(self.floors) {
            Meaning::Floor
        } else {
            Meaning::Unknown
        }
    }

    /// Whether `glyph` is a start or a goal in some maps, even if it means nothing in this one.
    pub fn is_mark(&self, glyph: char) -> bool {
        self.possible_marks.contains(glyph)
    }
}
