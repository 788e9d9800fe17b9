//! What each character of a map means.

use std::collections::HashMap;

/// The usual walls. Of those that a map holds, the commonest is its wall.
const WALLS: &str = "#█%@Xx1";
/// These are walls only if they far outnumber the usual ones, as they are often floor.
const RARER_WALLS: &str = "*■▓▒0";
const FLOORS: &str = " .-Oo0*·•_";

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

    /// The characters that are most likely the walls.
    pub fn likely_walls(&self) -> String {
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
        let possible_marks = if walls.contains(['0', '1']) { "SEGFABPsegfab123" } else { "SEGFABPsegfab" };
        Self { walls, floors: FLOORS, starts: "", goals: "", possible_marks }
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
        if self.walls.contains(['0', '1']) {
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
